"""A reply with one meaning plays, and no other does. The replies are model-written."""

from contextlib import suppress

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

    def __init__(self, game, wanted):
        self.game = game
        while not wanted(self._look()):
            tables.play(game, self.player, tables.good_move(game, self.player))
        game.refresh_from_db()
        self.vocabulary = vocabulary_for(self.player, game)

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


def attacker_and_target(actions):
    """Each the only one of its name."""
    if "attack" not in actions:
        return None
    field = actions["attack"].fields[0]
    mine, theirs = (
        [c for c in open_choices(choices) if sum(o.aliases == c.aliases for o in choices) == 1]
        for choices in (field.choices, field.targets)
    )
    enemies = [choice for choice in theirs if choice.value[1:].isdigit()]
    return mine and enemies and (mine[0], enemies[0])


def test_replies_to_choose_a_card(turn):
    tables.play(turn.game, turn.player, turn.move)
    seated = Seated(turn.game, lambda actions: "discard" in actions)
    assert seated.misread(ASKED_FOR_A_CARD, **seated.cards()) == []


def test_replies_on_a_turn_with_several_actions(clock):
    seated = Seated(tables.start(3), lambda actions: "trade" in actions)
    assert seated.misread(ON_TURN, **seated.cards()) == []


def test_replies_that_attack(clock):
    seated = Seated(tables.start(2, rules="labmayhem"), attacker_and_target)
    mine, theirs = attacker_and_target(seated.actions)
    names = {"servant": mine.aliases[0], "enemy": theirs.aliases[0]}
    assert seated.misread(READY_TO_ATTACK, s=mine.value, e=theirs.value, **names) == []
