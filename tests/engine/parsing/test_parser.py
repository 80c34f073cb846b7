"""The command parser, against one prompt that uses every kind of field."""

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from games.engine.chance import random_command
from games.engine.commands import command
from games.engine.dice import Dice
from games.engine.names import named
from games.engine.parsing.fitting import fitting_action
from games.engine.parsing.hints import typeable
from games.engine.parsing.parser import parse
from games.engine.parsing.spelling import spell, usage
from games.engine.prompts import (
    Action,
    Assign,
    Choice,
    Divide,
    Number,
    Order,
    Pick,
    Prompt,
    seat_choice,
)
from games.engine.refusals import Refusal


def choices(*names):
    return tuple(Choice(name, name) for name in names)


HAND = choices(
    "Rubiximab 2", "Rubiximab X", "Serum-N 3", "Osler's Oil 1", "W2 Rose 5", "C9-Tonic 4", "Syringe"
)
CARD = Pick(name="card", choices=HAND, missing="You hold no *.", offer="You hold *.")
MINE = (Choice("s1", "Cinder Hound"), Choice("s2", "Cinder Hound"), Choice("s12", "Salt and Ash"))
THEIRS = (Choice("e1", "Slag Warden"), Choice("lab", "the lab"), Choice("e2", "Mole", barred="No."))
GOODS = (Choice("Coal", "Coal", copies=2), Choice("Restless Ore", "Restless Ore"))
LETTERS = (Choice("C", "C", ("Combustion",), copies=2), Choice("M", "M"))
PLAYERS = Order(
    name="players", choices=tuple(map(seat_choice, (1, 2, 3))), leads=("with",), least=0
)
KIND = Pick(name="want", choices=choices("X", "number"), leads=("for",), least=0)
RAW = Prompt(
    "1",
    "1",
    "Your turn.",
    (
        Action("discard", "", (CARD,), aliases=("drop",)),
        Action("pass", "", (Pick(name="way", choices=choices("left", "right")), CARD)),
        Action("trade", "", (CARD, PLAYERS, KIND)),
        Action("keep", "", (Pick(name="cards", choices=HAND + MINE, most=3),)),
        Action("attack", "", (Assign(name="servants", choices=MINE, targets=THEIRS),)),
        Action("divide", "", (Divide(name="foe", choices=THEIRS, total=3),)),
        Action("spend", "", (Pick(name="goods", choices=GOODS, most=5),)),
        Action("pay", "", (Pick(name="letters", choices=LETTERS, most=5),)),
        Action("order", "", (Order(name="steps", choices=choices(*map(str, range(1, 13)))),)),
        Action("bid", "", (Number(name="amount", low=0, high=5),)),
        Action("end", ""),
    ),
    default=command("end"),
    unavailable={"accept": "Nobody has offered you a trade."},
)
PROMPT = named(RAW, ["Me", "Zoë Adler", "Bo", "Bob"])


@pytest.mark.parametrize(
    ("typed", "meant"),
    [
        ("DISCARD rubiximab 2.", "discard Rubiximab 2"),
        ("disc rub2", "discard Rubiximab 2"),
        ("drop the 2 of Rubiximab, thanks", "discard Rubiximab 2"),
        ("Please discard\u00a0Osler’s oil 1!", "discard Osler's Oil 1"),
        ("discard: serum–n 3", "discard Serum-N 3"),
        ("discard serumn3", "discard Serum-N 3"),
        ("*discard rose*", "discard W2 Rose 5"),
        ("discard 2", "discard Rubiximab 2"),
        ("discard x", "discard Rubiximab X"),
        ("discard c9", "discard C9-Tonic 4"),
        ("pass l rub x", "pass left Rubiximab X"),
        ("pass Syringe left", "pass left Syringe"),
        ("pass right, Syringe", "pass right Syringe"),
        ("trade syr with zoe, bo for x", "trade Syringe with p2, p3 for X"),
        ("trade syr for number with Bob and p2", "trade Syringe with p4, p2 for number"),
        ("trade rub x", "trade Rubiximab X"),
        ("keep Salt and Ash, rub 2", "keep s12, Rubiximab 2"),
        ("keep s1 s2", "keep s1, s2"),
        ("attack s1, s2 -> e1, s12 → lab", "attack s1 -> e1, s2 -> e1, s12 -> lab"),
        ("attack s1 —> slag s2 -> lab", "attack s1 -> e1, s2 -> lab"),
        ("attack s1 and s2 to the lab", "attack s1 -> lab, s2 -> lab"),
        ("attack e1 with s1, s2, lab with s12", "attack s1 -> e1, s2 -> e1, s12 -> lab"),
        ("attack s2 -> e1, the rest -> lab", "attack s2 -> e1, s1 -> lab, s12 -> lab"),
        ("attack lab with all", "attack s1 -> lab, s2 -> lab, s12 -> lab"),
        ("spend 2 coal and one ore", "spend Coal, Coal, Restless Ore"),
        ("spend Coal ×2", "spend Coal, Coal"),
        ("spend 2x coal, ore x1", "spend Coal, Coal, Restless Ore"),
        ("spend all", "spend Coal, Coal, Restless Ore"),
        ("spend rest", "spend Restless Ore"),
        ("pay CCM", "pay C, C, M"),
        ("pay combustion, m", "pay C, M"),
        ("order 12", "order 12"),
        ("divide 2 to e1 and 1 to lab", "divide 2 -> e1, 1 -> lab"),
        ("divide e1=3, lab 0", "divide 3 -> e1"),
        ("bid three", "bid 3"),
        ("bid 0", "bid 0"),
        ("End.", "end"),
    ],
)
def test_a_command_is_read_as_people_type_it(typed, meant):
    found = parse(PROMPT, typed)
    assert spell(fitting_action(PROMPT, found), found) == meant


@pytest.mark.parametrize(
    ("typed", "says"),
    [
        ("discard Rubiximab 4", "You hold no Rubiximab 4. You hold Rubiximab 2 and Rubiximab X."),
        ("pass left Rubiximab 4", "You hold no Rubiximab 4."),
        ("trade Serum-N 4 with Bob", "You hold no Serum-N 4."),
        ("trade Serum-N 4", "You hold no Serum-N 4."),
        ("trade Syringe with Carl", "“Carl” is not a choice here."),
        ("discard Rubixmab 2", "Did you mean Rubiximab 2?"),
        ("discard rub", "could be Rubiximab 2 or Rubiximab X"),
        ("discard rub 2, syringe", "at most 1"),
        ("discard", "needs more: card"),
        ("pass left", "needs more: card"),
        ("dsicard syringe", "Did you mean discard?"),
        ("d syringe", "could be discard or divide"),
        ("accept Syringe", "Nobody has offered you a trade."),
        ("keep Cinder Hound", "Cinder Hound (s1) or Cinder Hound (s2)"),
        ("keep rub 4", "“rub 4” is not a choice"),
        ("keep s1, s1", "2 times"),
        ("attack s1 -> e2", "No."),
        ("attack s1 -> e1, s1 -> lab", "two targets"),
        ("attack s1", "Give each a target for servants, as in “s1 -> e1”"),
        ("spend 3 coal", "3 times; 2 is the most"),
        ("keep 2 Serum", "“2 Serum” is not a choice"),
        ("divide 2 -> e1", "exactly 3"),
        ("bid 6", "from 0 to 5"),
        ("bid -1", "from 0 to 5"),
        ("end of story", "is more than “end” takes"),
        ("keep " + "s1 " * 400, "at most 1000 characters"),
        ("...", "no command"),
    ],
)
def test_a_refusal_names_the_cause(typed, says):
    with pytest.raises(Refusal) as refusal:
        parse(PROMPT, typed)
    assert says in str(refusal.value)


def test_usage_shows_optional_fields_in_brackets():
    assert usage(PROMPT.actions[2]) == "trade CARD [with PLAYERS, …] [for WANT]"


@settings(max_examples=150, derandomize=True, deadline=None)
@given(st.lists(st.text(max_size=12), min_size=4, max_size=4), st.text(max_size=4))
def test_a_printed_command_parses_back_whatever_the_players_are_called(names, seed):
    prompt, dice = named(RAW, names), Dice(seed)
    move = random_command(dice.choice(prompt.actions), dice)
    assert parse(prompt, typeable(prompt, move)) == move


WORDS = ["rub", "2", "x", ",", "->", "with", "for", "and", "s1", "e1", "left", "bo", "-", "²", "to"]
WORDS += ["all", "coal"]


@settings(max_examples=400, derandomize=True, deadline=None)
@given(
    st.sampled_from([action.verb for action in RAW.actions]),
    st.lists(st.sampled_from(WORDS) | st.text(max_size=4), max_size=9),
)
def test_any_text_gives_a_legal_command_or_a_refusal(verb, words):
    try:
        found = parse(PROMPT, " ".join([verb, *words]))
    except Refusal:
        return
    assert fitting_action(PROMPT, found).verb == verb
