"""`turnpost checkgames`."""

from typing import Any

from django.core.management.base import CommandError
from django.db.models import Count

from games.engine.match import AnyMatch, Match
from games.engine.parsing.hints import one_taps
from games.engine.saving import UnreadableState
from games.management.operator import OperatorCommand
from games.management.progress import progress_bar
from games.models import Game
from games.play import faults
from games.rules import registered, rules_named
from turnpost.backup.archive import applied_migrations


class Command(OperatorCommand):
    help = "Opens every live game with this code and changes nothing. Run it before an upgrade."
    needs_database = False  # it reads only columns that every version has

    def handle(self, *args: Any, **given: Any) -> None:
        if not applied_migrations():
            raise CommandError("This database holds no site.")
        live = Game.objects.filter(status=Game.Status.PLAYING)
        sizes = dict(live.values_list("pk").annotate(Count("seats")))
        broken = 0
        rows = live.values_list("pk", "rules", "state", "card_set__text").iterator(chunk_size=50)
        with progress_bar("Opening", "games", len(sizes)) as bar:
            for game_id, slug, state, card_set in rows:
                try:
                    match = Match.load(rules_named(slug), bytes(state), card_set or "")
                    _try_out(match, sizes.get(game_id, 0))
                except Exception as error:
                    plain = isinstance(error, UnreadableState) or slug not in registered()
                    reason = str(error) if plain else faults.report(f"Opening {game_id}", error)
                    bar.clear()
                    self.stdout.write(f"{game_id}: {reason}")
                    broken += 1
                bar.update()
        if broken:
            raise CommandError(f"{broken} of {len(sizes)} live games do not open with this code.")
        self.stdout.write(f"All {len(sizes)} live games open with this code.")


def _try_out(match: AnyMatch, players: int) -> None:
    match.board(None)
    for seat in range(players):
        match.board(seat)
        one_taps(match.prompt(seat))
    for seat in match.waiting:
        match.copy().play_default(seat)
