"""High Card's rules: all show a card at once, and the highest scores."""

from msgspec import Struct

from games.engine import (
    Action,
    Board,
    Cards,
    Chip,
    Choice,
    Dice,
    Pick,
    Prompt,
    Result,
    Rules,
    Section,
    Table,
    command,
    who,
)
from highcard.decks import Decks

HAND = 3


class State(Struct):
    hands: list[list[str]]
    aside: list[str]
    sealed: dict[int, str]
    shown: list[str]
    points: list[int]
    ranks: list[str]


class View(Struct):
    hand: list[str] | None
    shown: list[str]
    points: list[int]


class HighCard(Rules[State, View]):
    slug = "highcard"
    title = "High Card"
    blurb = "Three tricks. The highest card takes each."
    player_counts = range(2, 4)
    state_type = State
    verbs = frozenset({"show"})
    decks = Decks()

    def start(self, setup, log):
        dice = Dice(setup.seed)
        decks = [dice.shuffled(deck.split()) for deck in setup.decks]
        hands, aside = [deck[:HAND] for deck in decks], [c for deck in decks for c in deck[HAND:]]
        log.public("The cards are dealt.")
        return State(hands, aside, {}, [], [0] * setup.players, setup.card_set.split())

    def waiting(self, state):
        return tuple(seat for seat in range(len(state.hands)) if seat not in state.sealed)

    def prompt(self, state, seat):
        trick = f"trick {self.turns(state)}"
        if seat in state.sealed:
            return Prompt(f"{trick} sealed", trick, "Wait for the others.", ())
        hand = sorted(state.hands[seat], key=state.ranks.index)
        card = Pick(name="card", choices=tuple(Choice(name, name) for name in hand))
        show = Action("show", "Show a card.", (card,), one_tap=True)
        return Prompt(trick, trick, "Choose a card.", (show,), command("show", card=hand[0]))

    def play(self, state, seat, command, log):
        state.sealed[seat] = command.one("card")
        state.hands[seat].remove(state.sealed[seat])
        log.public(f"{who(seat)} has chosen.")
        if self.waiting(state):
            return
        log.reveal()
        winner = max(sorted(state.sealed), key=lambda each: state.ranks.index(state.sealed[each]))
        log.public(f"{who(winner)} takes the trick with the {state.sealed[winner]}.")
        state.points[winner] += 1
        state.shown += [card for _, card in sorted(state.sealed.items())]
        state.sealed = {}

    def result(self, state):
        if sum(state.points) < HAND:
            return None
        places = tuple(1 + sum(other > mine for other in state.points) for mine in state.points)
        return Result(f"{who(places.index(1))} took the most.", places, tuple(state.points))

    def turns(self, state):
        return min(sum(state.points) + 1, HAND)

    def view(self, state, seat):
        hand = None if seat is None else sorted(state.hands[seat], key=state.ranks.index)
        return View(hand, list(state.shown), list(state.points))

    def board(self, view):
        hand = Section("Your hand", (Cards(tuple(map(Chip, view.hand or ()))),))
        scores = tuple((who(seat), str(points)) for seat, points in enumerate(view.points))
        shown = Cards(tuple(map(Chip, view.shown)), "Shown")
        table = Section("The table", (Table(("Player", "Tricks"), scores), shown))
        return Board(() if view.hand is None else (hand,), (table,))

    def bot(self, view, prompt, dice):
        return command("show", card=dice.choice(view.hand))

    def cards(self, state):
        held = [card for hand in state.hands for card in hand]
        return [*held, *state.aside, *state.sealed.values(), *state.shown]

    def redeal(self, state, seat, dice):
        piles = [state.aside, *(hand for n, hand in enumerate(state.hands) if n != seat)]
        sealers = [other for other in state.sealed if other != seat]
        hidden = [card for pile in piles for card in pile] + [state.sealed[n] for n in sealers]
        hidden = dice.shuffled(hidden)
        for pile in piles:
            pile[:] = [hidden.pop() for _ in pile]
        state.sealed |= {other: hidden.pop() for other in sealers}
