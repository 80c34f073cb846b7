"""A reply with one meaning plays, and no other does. The replies are model-written."""

from contextlib import suppress

import pytest

from games.engine.prompts import open_choices
from games.engine.refusals import Refusal
from games.inbound.dispatch.known_words import vocabulary_for
from games.inbound.reading.command_lines import commands_in
from games.inbound.reading.own_words import own_words
from games.play import matches, projection
from tests.support import tables

DISCARD, ATTACK = "discard {card}", "attack {s} -> {e}"
NOTHING = ""

ASKED_FOR_A_CARD = {
    "{card}": DISCARD,
    "Hi Sam,\n\n{card}.\n\nCheers,\n{name}": DISCARD,
    "{card} please": DISCARD,
    "descarto {card}": DISCARD,
    "Ich werfe {card} ab": DISCARD,
    "Je défausse la carte {card}": DISCARD,
    "Scarto {card}, grazie": DISCARD,
    "{card}を捨てます": DISCARD,
    "Сбрасываю {card}": DISCARD,
    "I'll go with {card}": DISCARD,
    "Jag slänger {card}": DISCARD,
    "I'm discarding {card} this time": DISCARD,
    "don't discard {card}": NOTHING,
    "¿descarto {card}?": NOTHING,
    "no descarto {card}": NOTHING,
    "{card} nicht abwerfen": NOTHING,
    "keep {card}": NOTHING,
    "{card}?": NOTHING,
    "nice {card}!": NOTHING,
    "{card}は捨てない": NOTHING,
    "Your hand\n{card}\n{other}": NOTHING,
    "Anything but\n{card}": NOTHING,
    "discard {card} (if Ben does too)": NOTHING,
    "If nobody minds,\ndiscard {card}": NOTHING,
    "Pass on my regards": NOTHING,
}
ON_TURN = {
    "Discarding {card}": DISCARD,
    "Passing {card} to the left": "pass left {card}",
    "paso {card} a la derecha": "pass right {card}",
    "discard%20{escaped}": DISCARD,
    "discard {card}\n\nJ. Weiss\nTrade Desk, Acme Ltd\n+44 20 7946 0000": DISCARD,
    "discard {card}\nShare Plans Manager | Acme": DISCARD,
    "{card}": NOTHING,
    "Discarding {card} was a mistake": NOTHING,
    "Ben discards {card}": NOTHING,
    "discard {card}?! :)": NOTHING,
}
READY_TO_ATTACK = {
    "{servant} attacks {enemy}": ATTACK,
    "{s} attacks {e}\nend": f"{ATTACK}; end",
    "{s} greift {e} an": ATTACK,
    "I attack {enemy} with everything": "attack all -> {e}",
    "Attacking {e} with {s}; end;": f"{ATTACK}; end",
    "attack {s} -> {e}\nend\n\nJo Weiss\nBlock Management, Acme Ltd": f"{ATTACK}; end",
    "nice {enemy}!": NOTHING,
    "if {s} attacks {e}, do I win": NOTHING,
    "{s} never attacks {e}\nend": NOTHING,
}


class Seated:
    """A player at the first position of a game that `wanted` accepts."""

    def __init__(self, rules, wanted):
        self.game = tables.start(3 if rules == "antidote" else 2, rules=rules)
        while not wanted(self._look()):
            tables.play(self.game, self.player, tables.good_move(self.game, self.player))
            if not tables.waiting(self.game):
                self.game = tables.start(2, rules=rules)
        self.game.refresh_from_db()
        self.vocabulary = vocabulary_for(self.player, self.game)

    def _look(self):
        self.player = tables.waiting(self.game)[0]
        prompt = tables.seen_by(self.game, self.player).prompt
        self.actions = {action.verb: action for action in prompt.actions if not action.anytime}
        return self.actions

    def played(self, text):
        """What the rules would make of the reply, on a copy of the game."""
        seats = projection.seats_of(self.game)
        match = matches.open_match(self.game, matches.seat_names(seats)).copy()
        seat = next(seat.number for seat in seats if seat.user == self.player)
        with suppress(Refusal):
            return match.play(seat, commands_in(own_words(text), self.vocabulary)).commands
        return []

    def misread(self, replies, **names):
        wrong = []
        for reply, meant in replies.items():
            expected = self.played(meant.format(**names))
            assert bool(expected) == bool(meant), meant
            if self.played(reply.format(name=self.player.name, **names)) != expected:
                wrong.append(reply)
        return wrong

    def cards(self):
        labels = [choice.label for choice in self.actions["discard"].fields[0].choices]
        card, other = [label for label in labels if " " in label][:2]
        return {"card": card, "other": other, "escaped": card.replace(" ", "%20")}


@pytest.fixture
def asked(turn):
    tables.play(turn.game, turn.player, turn.move)
    seated = Seated.__new__(Seated)
    seated.game = turn.game
    seated._look()
    seated.game.refresh_from_db()
    seated.vocabulary = vocabulary_for(seated.player, seated.game)
    return seated


def plain_targets(actions):
    field = actions["attack"].fields[0] if "attack" in actions else None
    if field is None or any(len({c.label.partition(" ")[2] for c in cs}) < len(cs) for cs in (field.choices, field.targets)):
        return None
    enemies = [c for c in open_choices(field.targets) if c.value[1:].isdigit()]
    return enemies and (open_choices(field.choices)[0], enemies[0])


def test_replies_to_choose_a_card(asked):
    assert asked.misread(ASKED_FOR_A_CARD, **asked.cards()) == []


def test_replies_on_a_turn_with_several_actions(clock):
    seated = Seated("antidote", lambda actions: "trade" in actions)
    assert seated.misread(ON_TURN, **seated.cards()) == []


def test_replies_that_attack(clock):
    seated = Seated("labmayhem", plain_targets)
    mine, theirs = plain_targets(seated.actions)
    print(mine, theirs)
    names = {"s": mine.value, "e": theirs.value}
    names |= {"servant": mine.label.replace(mine.value, "").strip(" ()"), "enemy": theirs.label.replace(theirs.value, "").strip(" ()")}
    assert seated.misread(READY_TO_ATTACK, **names) == []
