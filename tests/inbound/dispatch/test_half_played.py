"""A reply is played whole, or refused with the line that was not understood."""

import random
import textwrap

import pytest

from games.engine.refusals import Refusal
from games.inbound.dispatch.known_words import vocabulary_for
from games.inbound.models import InboundMail
from games.inbound.reading.command_lines import commands_in
from games.inbound.reading.own_words import own_words
from games.models import Move
from games.play.commands import messages
from tests.inbound.post_room import deliver, last_text_for, mail_for
from tests.support import mail_client, tables
from tests.support.worker import work

ABOUT_A_CARD = [
    "{card} vielleicht spielen",
    "Je ne joue pas {card}",
    "jugaría la carta «{card}», por favor",
    "»{card}« behalten",
    "сыграть {card}",
    "{card}を出さない",
    "打出{card}吧",
    "pelaan kortin {card}",
    "العب {card}",
    "Thanks, and {card} too",
    "Ada plays {card}",
    "Maybe {card}?",
    "{card}",
]
ABOUT_THE_BOARD = [
    "s6 hits e10",
    "S6 haut E10 um",
    "s6でe10を攻撃",
    "s1, s2 -> lab",
    "alles auf er2",
    "tout sur le lab",
    "I storm the lab with everything",
    "I'll attack with all my servants",
    "Moss Bearilla hyökkään",
    "mossbear rein",
]
ABOUT_NOTHING = ["Angriff!", "全員で攻撃", "атакую всеми", "j'attaque avec tout", "Help, I am lost"]
GREETINGS = [
    "Hi all,",
    "Hallo zusammen,",
    "Bonjour Ben,",
    "こんにちは",
    "Sorry, was in the lab",
    "",
]
CLOSINGS = [
    "Thanks for the Lab Mayhem game!",
    "Lab Mayhem macht Spaß",
    "Good night",
    "Well done!",
    "Good game. Well done.",
    "I will keep trying",
    "Stay safe",
    "Pass on my regards",
    "Viele Grüße\n{name}",
    "Mit freundlichen Grüßen,\nDr. Byron\nMoss Bear Brewing\nLondon E10 5NP",
    "{name} Byron\nHead of Syringe Sales, Flat S6",
    "Cheers,\n{name}\nRoom 214, Physics Building",
    "Kind regards\n{name}\nTrade Marketing Director",
    "Gruß, {name}\nRubiximab fan club",
    "よろしくお願いします",
    "-- \nMoss Bear, s6",
    "Q3 is busy, 1 or 2 weeks 🙂",
]


class Table:
    """A game at the start of a player's own turn."""

    def __init__(self, rules):
        self.game = tables.start(2, rules=rules)
        while True:
            self.player = tables.waiting(self.game)[0]
            seen = tables.seen_by(self.game, self.player)
            if seen.prompt.actions[0].verb == "discard":
                break
            tables.play(self.game, self.player, tables.good_move(self.game, self.player))
        self.card = seen.prompt.actions[0].fields[0].choices[0].label
        self.moves = [f"discard {self.card}"]
        if rules == "labmayhem":
            self.moves += ["reagents", "end"]
        self.game.refresh_from_db()
        self.vocabulary = vocabulary_for(self.player, self.game)

    def read(self, *lines, joint="\n"):
        return commands_in(own_words(joint.join(lines)), self.vocabulary)

    def refusal(self, *lines, joint="\n"):
        try:
            return f"No refusal: {len(self.read(*lines, joint=joint))} commands"
        except Refusal as refusal:
            return str(refusal)

    def send(self, *lines, style="gmail"):
        work()
        return deliver(mail_client.reply(mail_for(self.player)[-1], "\n".join(lines), style))


@pytest.fixture(params=["antidote", "labmayhem"])
def table(request, clock):
    return Table(request.param)


@pytest.fixture
def mayhem(clock):
    return Table("labmayhem")


def unrefused(table, lines, places):
    return [
        (line, place, joint)
        for line in lines
        for place in places
        for joint in ("\n", "\n\n", "; ", ";")
        if "Nothing was played"
        not in table.refusal(*table.moves[:place], line, *table.moves[place:], joint=joint)
    ]


def test_a_line_that_names_a_card_refuses_the_reply_wherever_it_stands(table):
    lines = [line.format(card=table.card) for line in ABOUT_A_CARD]
    assert unrefused(table, lines, range(len(table.moves) + 1)) == []
    assert f"“{lines[0]}” was not understood" in table.refusal(lines[0])
    assert f"“discard {table.card}”" in table.refusal(lines[0])


def test_a_line_about_the_board_refuses_the_reply_wherever_it_stands(mayhem):
    assert unrefused(mayhem, ABOUT_THE_BOARD, range(4)) == []


def test_any_line_between_two_moves_refuses_the_reply(mayhem):
    assert unrefused(mayhem, ABOUT_NOTHING, [1, 2]) == []


def test_antidotes_cards_are_known_by_their_formula_and_in_short(clock):
    table = Table("antidote")
    lines = ["Rubiximab behalten", "la Syringe sur Ben", "oslers oil weg", "Handel mit p2"]
    assert unrefused(table, lines, [0, 1]) == []


@pytest.mark.parametrize(
    "lines",
    [
        ["Moss Bear rein. End auto"],
        ["reagents (and I attack with s6)", "end"],
        ["reagents. Dann Angriff. End."],
        ["reagents", "Good luck!", "s6 hits e10"],
        ["reagents", "Thanks", "Ada", "PS: Moss Bear rein"],
        ["reagents", "Best to be bold", "attack everything"],
        ["reagents", "say hello", "Angriff", "card Moss Bear", "end"],
        ["Hallo,", "wie geht es?", "Moss Bear rein", "say hello"],
        ["say hello", "Moss Bear rein"],
        ["reagents", "und dann greife ich mit allem an, was ich habe, so hart es nur geht", "end"],
        ["say That was a fine round, and I hope that the next will be as good.", "Moss Bear rein"],
    ],
)
def test_no_other_way_of_writing_it_drops_a_move(mayhem, lines):
    assert "Nothing was played" in mayhem.refusal(*lines)


@pytest.mark.parametrize(
    ("line", "move"),
    [
        ("s6 attacks e10", "attack s6 -> e10"),
        ("Walking Orchard attacks Moss Bear", "attack Walking Orchard -> Moss Bear"),
        ("I attack the lab with everything", "attack the lab with everything"),
        ("Moss Bear spielen", "play Moss Bear"),
    ],
)
def test_a_sentence_with_one_meaning_is_a_move_among_the_others(mayhem, line, move):
    assert mayhem.read("reagents", line, "end") == ["reagents", move, "end"]


def test_a_whole_turn_on_one_line_is_read_wherever_it_is_wrapped(mayhem):
    turn = ["assemble Moss Bear on s1", "reagents", "attack s1, s2 -> lab", "end auto"] * 2
    for pad in range(30):
        moves = [f"discard Newt{'x' * pad}", *turn, "say good luck to you"]
        assert mayhem.read(textwrap.fill("; ".join(moves), 76, break_on_hyphens=False)) == moves


def test_greetings_and_signatures_are_harmless(table):
    for greeting in GREETINGS:
        for closing in CLOSINGS:
            signed = closing.format(name=table.player.name)
            assert table.read(greeting, *table.moves, signed) == table.moves


def test_gaps_rules_and_chat_may_stand_between_moves(mayhem):
    lines = ["reagents", "", "* * *", "and then", "say Moss Bear is next", "end (sorry Ben)"]
    assert mayhem.read(*lines) == ["reagents", "say Moss Bear is next", "end"]


def test_no_line_between_moves_is_ever_dropped(mayhem):
    dice = random.Random(12)
    for _ in range(300):
        words = ["".join(dice.choices("aeiourstnäñжш攻击", k=dice.randint(1, 7))) for _ in range(3)]
        line = " ".join(words[: dice.randint(1, 3)])
        refusal = mayhem.refusal("reagents", line, "end", joint=dice.choice(["\n", "\n\n", "; "]))
        assert f"“{line}" in refusal or refusal == "No refusal: 3 commands", line


@pytest.mark.parametrize(
    ("line", "suggested"),
    [
        ("I storm the lab with everything", "“attack s1, s2 -> lab”"),
        ("s6 hits e10", "“attack s1 -> e1”"),
        ("Moss Bear rein", "“assemble Moss Bear”"),
    ],
)
def test_the_answer_quotes_the_line_and_the_mended_reply_plays(mayhem, line, suggested):
    before = Move.objects.count()
    stored = mayhem.send(*mayhem.moves[:2], line, "end")
    assert (stored.outcome, Move.objects.count()) == (InboundMail.Outcome.REFUSED, before)
    answer = last_text_for(mayhem.player)
    assert f"“{line}” was not understood" in answer
    assert suggested in answer
    mayhem.send(mayhem.moves[0])
    assert Move.objects.count() == before + 1


def test_talk_about_the_cards_is_harmless_once_the_game_is_over(clock):
    table = Table("antidote")
    messages.obey(table.game.pk, table.player, ["resign", "resign confirm"], "")
    table.game.refresh_from_db()
    vocabulary = vocabulary_for(table.player, table.game)
    assert commands_in(["That Syringe!", "rematch"], vocabulary) == ["rematch"]
