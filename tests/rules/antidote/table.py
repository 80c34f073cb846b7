"""A table of Antidote that tests can arrange and then play by typing, as players do."""

import pytest

from games.engine.boards.rendering import as_text
from games.engine.match import Match
from games.engine.names import with_names
from games.engine.refusals import Refusal
from games.engine.rules import Setup
from games.rules.antidote.rules import Antidote
from games.rules.antidote.state import Seat

NAMES = ["Ann", "Bob", "Cy", "Dee", "Eve", "Fay", "Gus", "Hal", "Ivy"]
SPARES = ["Osler's Oil", "C9-Tonic", "Bootheide"]


class Table:
    def __init__(self, match, events=()):
        self.match, self.events = match, list(events)

    @property
    def state(self):
        return self.match.state

    @property
    def waiting(self):
        return [NAMES[seat] for seat in self.match.waiting]

    def play(self, name, *lines, answering=None):
        played = self.match.play(NAMES.index(name), lines, answering)
        self.events += played.events
        return played

    def refusal(self, name, *lines):
        before = self.match.save()
        with pytest.raises(Refusal) as caught:
            self.play(name, *lines)
        assert self.match.save() == before
        return str(caught.value)

    def others_answer(self):
        """Everyone who is asked now gives their default answer."""
        for seat in self.match.waiting:
            self.events += self.match.play_default(seat).events

    def finish_round(self):
        playing = self.state.round
        while self.state.round == playing and not self.match.result:
            self.others_answer()

    def prompt(self, name):
        return self.match.prompt(NAMES.index(name))

    def view(self, name=None):
        return self.match.view(name and NAMES.index(name))

    def hand(self, name):
        return [card.name for card in self.view(name).me.hand]

    def workstation(self, name, seen_by=None):
        spots = self.view(seen_by).seats[NAMES.index(name)].workstation
        return [spot.card.name if spot.card else spot.called for spot in spots]

    def board(self, name=None):
        board = self.match.board(name and NAMES.index(name))
        return as_text(board.private + board.public)

    def log(self, name=None, kind=None):
        seat = name and NAMES.index(name)
        heard = [e for e in self.events if e.reaches(seat) and kind in (None, e.kind)]
        return [with_names(event.text, NAMES) for event in heard]

    def notices(self, name):
        return self.log(name, "notice")


def dealt(players, seed="test", **options):
    return Table(*Match.start(Antidote(), Setup(players, seed, options), NAMES[:players]))


def arranged(*hands, players=None, antidote="Rubiximab", **options):
    """Ann is to play. Each hand is a list of names with commas; any other seat gets numbers."""
    players = players or len(hands)
    state = dealt(players, **options).state
    state.antidote, state.active, state.starter = antidote, 0, 0
    hands = [hand.split(", ") for hand in hands]
    for number in range(len(state.seats)):
        filler = [f"{formula} {number + 1}" for formula in SPARES][: len(hands[0])]
        seat = state.seats[number] = Seat()
        for card in hands[number] if number < len(hands) else filler:
            seat.receive(card, "dealt to you")
    return Table(Match(Antidote(), state, "", NAMES[:players]))


def three(**options):
    return arranged(
        "Serum-N 1, Serum-N X, Rubiximab 2, Syringe",
        "Osler's Oil 1, Osler's Oil X, Rubiximab 3, Syringe",
        "Rubiximab 1, C9-Tonic 1, C9-Tonic 2, C9-Tonic 3",
        **options,
    )


def alliance(players):
    return arranged("Serum-N 1, Serum-N X, Syringe", players=players)
