"""While a move can be undone, no page or row tells anyone but its player of it."""

from games.models import Game, Notice
from games.play import projection
from games.play.history import replay
from games.play.lobby import lobbies
from tests.rules.labmayhem.test_whole_games import KEPT_CARDS, KEPT_DECKS
from tests.support import tables


def test_the_opponent_and_spectators_learn_of_a_turn_only_once_it_stands(db):
    people = tables.players(2)
    terms = lobbies.Terms(rules="labmayhem", capacity=2, card_set=KEPT_CARDS, is_public=True)
    game = lobbies.start_at_once(terms, people, decks=KEPT_DECKS)
    while (view := tables.seen_by(game, mover := tables.waiting(game)[0]).view).asked != "turn":
        tables.play(game, mover, tables.good_move(game, mover))
    [other] = [person for person in people if person != mover]

    def known_to(user):
        seen = projection.position(Game.objects.get(pk=game.pk), user)
        logs = projection.log(seen), projection.log_from(seen, 0, 500)
        told = Notice.objects.exclude(user=mover).count()
        return seen, logs, replay.frame(seen, 999), projection.current_stamp(game.pk, user), told

    def log_of(user):
        return "\n".join(line.text for line in known_to(user)[1][0])

    before = known_to(other), known_to(None)
    room, reagent = (held.card for held in view.hand[:2])
    tables.play(game, mover, f"room {room}", f"reagents hand {reagent}")
    assert log_of(mover).endswith(f"{mover.name} places a reagent: {reagent}.")
    assert (known_to(other), known_to(None)) == before
    tables.play(game, mover, "undo")
    assert (known_to(other), known_to(None)) == before
    tables.play(game, mover, "end")
    for reader in (mover, other, None):
        assert (log_of(reader).count("plays a room"), "a reagent" in log_of(reader)) == (1, False)
