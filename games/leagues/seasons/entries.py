"""Entering a season, early or late; choosing a deck for it; and withdrawing."""

from contextlib import suppress
from datetime import timedelta

from django.db.models import QuerySet
from django.utils import timezone

from accounts.mentions import mention
from accounts.models import User
from accounts.plain_text import one_line
from games.audit.organisers import record_decision
from games.engine.decks import CheckedDeck
from games.engine.dice import Dice
from games.engine.refusals import Refusal
from games.leagues.access import locked_league, require_good_standing, require_organiser, role_in
from games.leagues.models import Entrant, League
from games.leagues.scoring.results import Conduct
from games.leagues.seasons import announcements
from games.leagues.seasons.draws import schedule_size
from games.leagues.seasons.plan import layouts_of
from games.leagues.seasons.record import Record
from games.models import Game, Seat
from games.play.clocks import absence
from games.play.transaction import locked_game
from games.rules import rules_named

ABSENCES_BEFORE_WITHDRAWAL = 2
LAST_CALL = timedelta(days=1)  # from finding enough players to a start that was put off


def fewest_players(league: League) -> int:
    return min(layouts_of(rules_named(league.rules)))


def takes_entries(league: League) -> bool:
    """Until the last round before any knockout has been drawn."""
    running = league.status == League.Status.RUNNING
    to_come = running and league.rounds.count() < league.round_count
    return to_come or league.status == League.Status.SIGN_UP


def enter(league_id: str, user: User) -> Entrant:
    """Only ever at the player's own wish. Entering twice changes nothing."""
    require_good_standing(user)
    with locked_league(league_id) as league:
        entrants = list(league.entrants.defer("deck"))
        entrant = _entrant_for(league, user, entrants)
        if entrant.pk and not entrant.withdrawn_at:
            return entrant
        if league.lacks_players and len(entrants) + 1 >= fewest_players(league):
            league.due_at = timezone.now() + LAST_CALL
            league.put_off_end(league.due_at - league.starts_at)
            league.starts_at = league.due_at
        entrant.withdrawn_at = None
        entrant.save()
        return entrant


def why_not_enter(league: League, user: User) -> str:
    """What `enter` would answer, so that a page offers no button that is refused."""
    try:
        _entrant_for(league, user, list(league.entrants.defer("deck")))
    except Refusal as refusal:
        return str(refusal)
    return ""


def why_over(league: League) -> str:
    """Empty for a season that is to come or under way."""
    if league.status == League.Status.CANCELLED:
        return "This season was cancelled."
    return "This season is over." if league.status == League.Status.FINISHED else ""


def _entrant_for(league: League, user: User, entrants: list[Entrant]) -> Entrant:
    """Their row, new or old, with its place in the draw. It saves nothing."""
    if not role_in(league.group, user):
        raise Refusal("Join the group first: its seasons are for its members.")
    if over := why_over(league):
        raise Refusal(f"{over} It is too late to enter.")
    entrant = next((e for e in entrants if e.user_id == user.pk), None)
    if entrant and not entrant.withdrawn_at:
        return entrant
    if not takes_entries(league):
        raise Refusal("It is too late to enter this season.")
    if user.pk in league.barred:
        raise Refusal("An organiser withdrew you from this season, and only one can let you back.")
    if sum(not e.withdrawn_at for e in entrants) >= league.plan.most_players:
        raise Refusal(f"This season is full, with {league.plan.most_players} players.")
    entrant = entrant or Entrant(league=league, user=user)
    if league.status == League.Status.RUNNING:
        _fit_in(league, entrant, entrants)
    return entrant


def _fit_in(league: League, entrant: Entrant, entrants: list[Entrant]) -> None:
    if entrant.pk is None:
        entrant.division = max(other.division for other in entrants)
    division = [other for other in entrants if other.division == entrant.division]
    size = schedule_size(division)
    if not league.plan.format.legs:
        entrant.seed = entrant.seed if entrant.pk else size
        return
    taken = {other.seed for other in division if not other.withdrawn_at}
    # Back in any place but their own, a player would meet some opponents again.
    places = [entrant.seed] if entrant.pk else reversed(range(size + size % 2))
    free = [place for place in places if place not in taken]
    if not free:
        raise Refusal("This round robin has no free place. One opens if somebody withdraws.")
    entrant.seed = free[0]


def withdraw(league_id: str, user: User, *, by: User | None = None) -> None:
    """At the player's own wish, or `by` an organiser, which bars them until `readmit`."""
    with locked_league(league_id) as league:
        if by:
            require_organiser(league.group, by)
        entrant = league.entrants.filter(user=user, withdrawn_at=None).first()
        if entrant is None or league.status not in League.LIVE:
            raise Refusal(f"{user.name} is not playing in this season.")
        take_out(league, entrant)
        if by and by != user:
            league.barred = [*league.barred, user.pk]
            why = f"{mention(by)}, an organiser, has withdrawn you"
            announcements.withdrawn(league, user, why)
            record_decision(
                by, league.group, "withdraw", f"Withdrew a player from “{league}”.", subject=user
            )


def readmit(league_id: str, user: User, organiser: User) -> None:
    """Lets them enter again. Whether they do is their choice."""
    with locked_league(league_id) as league:
        require_organiser(league.group, organiser)
        if user.pk not in league.barred:
            return
        league.barred = [pk for pk in league.barred if pk != user.pk]
        if why_not := why_not_enter(league, user):
            raise Refusal(f"{user.name} could not enter now, and would be told: {why_not}")
        announcements.readmitted(league, user, organiser)
        text = f"Let a player back into “{league}”."
        record_decision(organiser, league.group, "readmit", text, subject=user)


def live_games(user: User, league_ids: list[str]) -> QuerySet[Game]:
    """In the order in which they are locked."""
    games = Game.objects.filter(fixture__round__league__in=league_ids, seats__user=user)
    return games.filter(status=Game.Status.PLAYING).order_by("pk")


def take_out(league: League, entrant: Entrant) -> None:
    """Results so far stand, and a game in progress is forfeited. The caller holds the lock."""
    if league.status == League.Status.SIGN_UP:
        entrant.delete()
        return
    entrant.withdrawn_at = timezone.now()
    entrant.save(update_fields=["withdrawn_at"])
    forfeit(league, entrant)


def forfeit(league: League, entrant: Entrant) -> None:
    live = live_games(entrant.user, [league.pk])
    for game_id, drawn in list(live.values_list("pk", "fixture__entrants")):
        with locked_game(game_id) as table:
            seat = table.find_seat(entrant.user)
            # A seat that they hold as somebody's substitute is not theirs to give up.
            own = seat is not None and drawn[seat.number] == entrant.pk
            if seat and own and table.is_playing and seat.status not in Seat.GONE:
                absence.leave(table, seat, Seat.Status.FORFEITED)


def drop_departed(league: League) -> None:
    members = league.group.memberships.filter(user__is_active=True).values("user")
    for entrant in league.entrants.filter(withdrawn_at=None).exclude(user__in=members):
        take_out(league, entrant)


def drop_absent(record: Record, closed: int) -> None:
    """Someone who has stopped answering would slow every round that is left."""
    league = record.league
    if closed >= league.round_count:
        return
    for row in (row for division in record.divisions for row in record.still_in(division)):
        games = [credit for credit in row.season if credit.outcome.game]
        latest = games[-ABSENCES_BEFORE_WITHDRAWAL:]
        absences = sum(credit.finish.conduct == Conduct.ABSENT for credit in latest)
        if absences == ABSENCES_BEFORE_WITHDRAWAL and latest[-1].outcome.round == closed:
            entrant = record.entrants[row.player]
            take_out(league, entrant)
            why = f"You were absent from {absences} games in a row, which withdraws you"
            announcements.withdrawn(league, entrant.user, why)


def decks_on_offer(league: League, user: User) -> dict[str, str]:
    """The ready decks and the player's saved ones, by name; none in a game without decks."""
    decks = rules_named(league.rules).decks
    if decks is None:
        return {}
    saved = user.decks.filter(rules=league.rules).order_by("name")
    ready = decks.ready_decks(league.card_set_text, league.terms.options)
    return ready | {deck.name: deck.text for deck in saved}


def deck_is_locked(league: League, entrant: Entrant) -> bool:
    return league.plan.lock_decks and league.status != League.Status.SIGN_UP and bool(entrant.deck)


def choose_deck(league_id: str, user: User, name: str, text: str) -> CheckedDeck:
    """Keeps a copy, so that editing a saved deck afterwards changes nothing here."""
    with locked_league(league_id) as league:
        entrant = league.entrants.filter(user=user, withdrawn_at=None).first()
        decks = rules_named(league.rules).decks
        if decks is None or entrant is None or league.status not in League.LIVE:
            raise Refusal("You have no deck to choose for this season.")
        if deck_is_locked(league, entrant):
            raise Refusal("Decks are locked for this season, so yours cannot change.")
        checked = decks.check_deck(text, league.card_set_text, league.terms.options)
        entrant.deck, entrant.deck_name = checked.text, one_line(name)[:80]
        entrant.save(update_fields=["deck", "deck_name"])
        return checked


def drop_illegal_decks(league: League) -> None:
    """After the game, its options or its cards have changed. The caller holds the lock."""
    decks = rules_named(league.rules).decks
    for entrant in league.entrants.exclude(deck="").select_related("user"):
        if decks:
            with suppress(Refusal):
                decks.check_deck(entrant.deck, league.card_set_text, league.terms.options)
                continue
            announcements.deck_dropped(league, entrant)
        entrant.deck = entrant.deck_name = ""
        entrant.save(update_fields=["deck", "deck_name"])


def decks_for(league: League, players: list[int]) -> dict[int, str]:
    """Whoever has chosen no deck is given a ready one by lot, and keeps it."""
    decks = rules_named(league.rules).decks
    if decks is None:
        return {}
    entrants = list(league.entrants.filter(pk__in=players))
    if without := [entrant for entrant in entrants if not entrant.deck]:
        ready = list(decks.ready_decks(league.card_set_text, league.terms.options).items())
        for entrant in without:
            name, entrant.deck = Dice(f"{league.pk}:{entrant.pk}").choice(ready)
            entrant.deck_name = name[:80]
        for name, deck in {(entrant.deck_name, entrant.deck) for entrant in without}:
            given = [e.pk for e in without if (e.deck_name, e.deck) == (name, deck)]
            league.entrants.filter(pk__in=given).update(deck=deck, deck_name=name)
    return {entrant.pk: entrant.deck for entrant in entrants}
