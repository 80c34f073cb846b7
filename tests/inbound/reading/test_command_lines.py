import textwrap

import pytest

from games.engine.refusals import Refusal
from games.inbound.reading.pieces import Pieces
from tests.inbound.reading.reader import MOVE, read_text

SMALL_TALK = [
    "Thanks",
    "Hi Sam",
    "Pass on my regards",
    "Pass on my regards to everyone at home.",
    "Play well!",
    "End of the week is busy for me",
    "Clear skies here today",
    "Games are fun",
    "Pause for thought",
    "Vacation was great, thanks for asking",
    "Help, I am losing!",
    "I say we gang up on Ben",
    "Frank",
    "Tea",
    "James",
    "Sharon Clark",
    "James Smith",
    "Frank Miller",
    "Ada Lovelace",
    "Andy",
    "At Ben’s house now",
    "Dear Ben,",
    "A hard one",
    "Resume of my week: awful",
    "trade@example.org",
    "Extend my best wishes",
    "Dec",
    "🙂",
]


@pytest.mark.parametrize("talk", SMALL_TALK)
@pytest.mark.parametrize(
    "shape", ["{talk}\n\n{move}", "{move}\n\n{talk}", "{talk}\n{move}\n{talk}"]
)
def test_small_talk_does_not_wreck_a_move(talk, shape):
    assert read_text(shape.format(talk=talk, move=MOVE)) == [MOVE]


@pytest.mark.parametrize(
    ("typed", "commands"),
    [
        ("Discard Rubiximab 2.", ["Discard Rubiximab 2."]),
        ("“discard Rubiximab 2”", ["discard Rubiximab 2”"]),
        ("1. discard Rubiximab 2\n2. end", [MOVE, "end"]),
        ("- *discard Rubiximab 2*", [f"{MOVE}*"]),
        ("discard\xa0Rubiximab\xa02", [MOVE]),
        ("Hi Sam, discard Rubiximab 2", [MOVE]),
        ("OK, I’ll discard Rubiximab 2", [MOVE]),
        ("Please discard Rubiximab 2", [MOVE]),
        ("My move: discard Rubiximab 2", [MOVE]),
        ("discard Rubiximab 2. Good luck, all!", [f"{MOVE}."]),
        ("discard Rubiximab 2. Say hello. Nice day!", [f"{MOVE}.", "Say hello. Nice day!"]),
        ("discard Rubiximab 2; end", [MOVE, "end"]),
        ("discard Rubiximab 2. Ben is lying", [f"{MOVE}."]),
        ("discard Rubiximab 2, then end", [MOVE, "end"]),
        ("play Dr. Moss", ["play Dr. Moss"]),
        ("disc rub 2", ["disc rub 2"]),
        ("d rub 2", ["d rub 2"]),
        ("attack s1 -> e1,\ns2 -> e2\nend", ["attack s1 -> e1, s2 -> e2", "end"]),
        ("Thanks!\n\ndiscard Rubiximab 2", [MOVE]),
        ("Status please", ["Status please"]),
        ("vacation for 5 days", ["vacation for 5 days"]),
        ("extend Ben", ["extend Ben"]),
        ("resign confirm", ["resign confirm"]),
    ],
)
def test_a_command_is_found_as_people_type_it(typed, commands):
    assert read_text(typed) == commands


@pytest.mark.parametrize(
    "slip", ["dsicard Rubiximab 2", "discrad rubixmab 2", "discard Foo", "atack s1 -> e1"]
)
def test_a_slip_goes_to_the_parser_with_its_batch_so_that_the_batch_is_refused(slip):
    assert read_text(f"Hi\n\n{slip}\n\nend\n\nAda") == [slip, "end"]


@pytest.mark.parametrize("slip", ["dsicard", "stauts", "pass it over"])
def test_a_doubtful_line_is_taken_when_there_is_nothing_else(slip):
    assert read_text(f"Hello\n{slip}\nThanks") == [slip]


def test_a_job_title_below_the_sign_off_is_no_command():
    assert read_text(f"{MOVE}\n\nKind regards,\nAda\nTrade Marketing Director") == [MOVE]


@pytest.mark.parametrize(
    ("typed", "commands"),
    [
        ("Yes, I'd love to!", ["yes"]),
        ("No thanks", ["No thanks"]),
        ("No worries, I'll look tonight", []),
        ("Start without me", []),
        ("Leave it with me", []),
        ("Start the game please", ["Start the game please"]),
    ],
)
def test_a_guest_is_not_taken_at_the_first_word_of_a_sentence(typed, commands):
    assert read_text(typed, in_play=False) == commands


def test_a_bare_deck_line_takes_the_list_down_to_the_sign_off():
    typed = "Hi\njoin\nDeck:\n---- Servants ----\n4x Newt\n\nLove Potion\n\nCheers,\nAda"
    expected = ["join", "deck", "---- Servants ----", "4x Newt", "", "Love Potion", ""]
    assert read_text(typed, in_play=False) == expected


@pytest.mark.parametrize("width", [70, 72, 76, 78])
def test_a_wrapped_say_stays_one_message(width):
    said = (
        "say That was a fine round and I think that the next time we play I really ought to "
        "pass on the chance to trade with Ben, who has been lying to all of us since Monday."
    )
    assert read_text(f"{textwrap.fill(said, width)}\n\n{MOVE}") == [said, MOVE]


def test_a_move_under_a_short_say_is_not_said():
    assert read_text(f"say good luck\n{MOVE}") == ["say good luck", MOVE]


def test_a_line_that_could_be_chat_or_a_move_is_neither_said_nor_played():
    with pytest.raises(Refusal, match="Put an empty line"):
        read_text(f"say after all that has gone on at this table I think Ben should really\n{MOVE}")


def test_the_end_of_a_wrapped_sentence_is_no_command():
    typed = f"I have thought about it all day long and I am sure that I do not want to\n{MOVE}"
    with pytest.raises(Refusal, match="Put an empty line"):
        read_text(typed)


@pytest.mark.parametrize("middle", ["play the one that I drew", "atack", "edn"])
def test_a_doubtful_line_between_two_moves_is_not_skipped(middle):
    assert read_text(f"{MOVE}\n{middle}\nend") == [MOVE, middle, "end"]


def test_a_mistyped_move_below_a_long_say_is_not_said_to_the_table():
    said = "say after all that has gone on at this table I think Ben should give up."
    assert read_text(f"{said}\ndsicard Rubiximab 2") == [said, "dsicard Rubiximab 2"]


def test_a_long_line_of_moves_is_not_searched_whole_for_each_of_them(monkeypatch):
    lengths, is_in = [], Pieces.is_in
    monkeypatch.setattr(
        Pieces, "is_in", lambda p, text: lengths.append(len(text)) or is_in(p, text)
    )
    with pytest.raises(Refusal, match="100 commands"):
        read_text("end; " * 20_000)
    assert 0 < sum(lengths) < 300_000


def test_too_many_commands_are_refused():
    with pytest.raises(Refusal, match="100 commands"):
        read_text("end; " * 10_000)
