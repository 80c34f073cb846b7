"""The forms, examples and one-tap moves that are printed for a prompt."""

from games.engine.commands import command
from games.engine.parsing.hints import MOST_TAPS, hints, one_taps, typeable
from games.engine.prompts import Action, Choice, Pick, Prompt, keyword

PLAYERS = (Choice("p1", "Ann"), Choice("p2", "Sam"), Choice("p3", "Sam"))
PLAYER = Pick(name="player", choices=(*PLAYERS, Choice("p4", "Dee", barred="No.")))


def offering(*actions, default=None):
    return Prompt("id", "decision", "Go.", actions, default)


def test_a_move_is_printed_with_labels_unless_they_are_ambiguous():
    prompt = offering(Action("poke", "", (PLAYER,)))
    assert typeable(prompt, command("poke", player="p1")) == "poke Ann"
    assert typeable(prompt, command("poke", player="p2")) == "poke p2"


def test_a_hint_has_the_form_and_the_examples():
    example = command("queue", action="poke", player="p1")
    form = (keyword("action", "poke"), PLAYER)
    (hint,) = hints(offering(Action("queue", "Later.", form, examples=(example,), anytime=True)))
    assert (hint.usage, hint.examples, hint.anytime) == (
        "queue poke PLAYER",
        ("queue poke Ann",),
        True,
    )


def test_one_taps_are_every_open_choice_and_the_default_once():
    poke = Action("poke", "", (PLAYER,), one_tap=True)
    prompt = offering(poke, default=command("poke", player="p1"))
    assert one_taps(prompt) == ["poke Ann", "poke p2", "poke p3"]


def test_the_default_is_a_tap_even_when_no_action_is():
    assert one_taps(offering(Action("done", ""), default=command("done"))) == ["done"]


def test_too_many_taps_give_way_to_the_examples():
    many = Pick(name="n", choices=tuple(Choice(f"s{n}", f"s{n}") for n in range(MOST_TAPS + 1)))
    action = Action("poke", "", (many,), examples=(command("poke", n="s3"),), one_tap=True)
    assert one_taps(offering(action)) == ["poke s3"]
