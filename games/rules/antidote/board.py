"""A view as a document, narrow enough for mail on a phone."""

from collections.abc import Iterator

from games.engine import Block, Board, Cards, Chip, Section, Table, Text, listed, who
from games.rules.antidote.cards import CARDS, Card, Formula
from games.rules.antidote.play.calls import offer_in_words, way_of
from games.rules.antidote.play.scoring import signed
from games.rules.antidote.prompts.order_forms import orders_in_words
from games.rules.antidote.seating import LEFT, RIGHT, name_of, receiver
from games.rules.antidote.view import CallView, Secrets, Spot, View

HAND = "Your hand"


def board_of(view: View) -> Board:
    private = tuple(_private(view, view.me)) if view.me and not view.over else ()
    return Board(private, tuple(_public(view)))


def neighbours(view: View) -> list[str]:
    """Who is on the reader's left, and who on their right."""
    seats = (receiver(view.players, view.mine.seat, "pass", way) for way in (LEFT, RIGHT))
    return [name_of(view.players, seat) for seat in seats]


def _chip(thing: Card | Formula, detail: str = "") -> Chip:
    return Chip(thing.name, thing.colour, thing.symbol, detail)


def _spot_chip(spot: Spot) -> Chip:
    if spot.card is None:
        return Chip(spot.called, symbol="?")
    name = f"{spot.called} ({spot.card.name})" if spot.face_down else spot.called
    return Chip(name, spot.card.colour, spot.card.symbol)


def _private(view: View, me: Secrets) -> Iterator[Section]:
    hand: list[Block] = [Cards(tuple(map(_chip, me.hand)))]
    if me.sealed:
        hand.append(Cards((_chip(me.sealed),), "Sealed"))
    left, right = neighbours(view)
    hand.append(Text(f"On your left is {left}, and on your right {right}."))
    yield Section(HAND, tuple(hand))

    suspects = tuple(_chip(note.formula) for note in me.notebook if not note.seen)
    cleared = tuple(_chip(note.formula, f"X {note.seen}") for note in me.notebook if note.seen)
    notes: list[Block] = [
        Cards(suspects, "The antidote must be" if len(suspects) == 1 else "May be the antidote"),
        Cards(cleared, "Ruled out", "nothing yet", minor=True),
    ]
    if leads := [
        _chip(CARDS[card], f"went to {name_of(view.players, seat)}")
        for card, seat in me.gone.items()
        if CARDS[card].formula in me.suspects
    ]:
        notes.append(Cards(tuple(leads), "Left your hand", minor=True))
    yield Section("Your notebook", tuple(notes))

    if orders := orders_in_words(me.orders):
        yield Section("Your standing orders", tuple(map(Text, orders)))


def _public(view: View) -> Iterator[Section]:
    if not view.over:
        yield Section(f"Round {view.round} of {view.rounds}", tuple(_position(view)))
    if view.results or view.seats[0].team:
        yield Section("Scores" if view.results else "Teams", tuple(_scores(view)))
    workstations = tuple(
        Cards(tuple(map(_spot_chip, seat.workstation)), seat.name)
        for seat in view.seats
        if seat.workstation
    )
    yield Section("Workstations", workstations or (Text("Nobody has discarded yet."),))
    if view.cabinet:
        yield Section("Supply cabinet", (Cards(tuple(map(_spot_chip, view.cabinet))),))
    if view.results:
        last = view.results[-1]
        rows = zip(map(who, range(view.players)), last.last_cards, last.points, strict=True)
        table = Table(
            ("Player", "Last card", "Points"), tuple((n, c, signed(p)) for n, c, p in rows)
        )
        antidote = next(formula for formula in view.formulas if formula.name == last.antidote)
        blocks = (Cards((_chip(antidote),), "The antidote was"), table)
        yield Section(f"How round {len(view.results)} ended", blocks, minor=True)


def _position(view: View) -> Iterator[Text]:
    call = view.call
    asked = view.me is not None and view.me.seat in view.waiting  # the question says as much
    now = _call_in_words(view, call) if call else f"It is {who(view.active)}'s turn."
    yield Text(now, minor=asked)
    if call:
        answered = [who(seat) for seat in call.asked if seat in call.answered]
        waiting = f"Waiting for {listed([who(seat) for seat in view.waiting])}."
        yield Text(f"{waiting} Answered: {listed(answered)}." if answered else waiting, minor=asked)
    size = view.seats[0].hand_size
    left = "the next discard ends" if size == 2 else f"{size - 1} more discards end"
    yield Text(f"Each player holds {size} cards, so {left} the round.")
    if view.quiet_limit and 0 < (turns := view.quiet_limit - view.quiet_turns) <= view.players:
        more = "1 more turn" if turns == 1 else f"{turns} more turns"
        yield Text(f"A discard is forced after {more} without one.")
    names = ", ".join(seat.name for seat in view.seats)
    yield Text(f"Seats, each passing left to the next: {names}.", minor=True)


def _call_in_words(view: View, call: CallView) -> str:
    caller = who(view.active)
    if call.verb == "trade":
        return f"{caller} {offer_in_words(call.promised, call.wanted, call.asked)}."
    if call.verb == "discard":
        return (
            f"{caller}'s turn is a forced discard."
            if call.forced
            else f"{caller} called a discard."
        )
    return f"{caller} called a pass {way_of(call.verb, call.direction)}."


def _scores(view: View) -> Iterator[Block]:
    seats = sorted((seat for seat in view.seats if not seat.dummy), key=lambda seat: -seat.total)
    if teams := {seat.team: seat.total for seat in seats if seat.team}:
        rows = tuple(
            (team, ", ".join(seat.name for seat in seats if seat.team == team), signed(total))
            for team, total in teams.items()
        )
        yield Table(("Team", "Players", "Total"), rows)
    if view.results:
        rows = tuple(
            (seat.name, " ".join(map(signed, seat.points)), signed(sum(seat.points)))
            for seat in seats
        )
        yield Table(("Player", "By round", "Total"), rows)
