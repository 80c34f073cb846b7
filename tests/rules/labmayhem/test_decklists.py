"""Deck lists as people type and save them, and the ready decks."""

import re
import textwrap

import pytest

from games.engine.refusals import Faults
from games.rules.labmayhem.cards.reading import standard_text
from games.rules.labmayhem.decklists import deck_facts, read_deck
from games.rules.labmayhem.ready import deck_blurb, shipped_lists
from tests.rules.labmayhem.duel import (
    BULK,
    RULES,
    card_set,
    servant,
)

ODD = [servant(name, "1/1/0/1") for name in ("Xylo Cat", "Golem 2", "Séance, Again", "Smith's Ox")]
SET = card_set(*BULK, *ODD)
REST = "".join(f"4 {name}\n" for name in BULK[:10])


def check(text, format="constructed", cards=SET):
    return RULES.decks.check_deck(text, cards, {"format": format})


def faults(text, **given):
    with pytest.raises(Faults) as raised:
        check(text, **given)
    return [str(fault) for fault in raised.value.faults]


@pytest.mark.parametrize("name", ODD)
@pytest.mark.parametrize(
    "form",
    [
        *("4 *", "4x *", "4 x *", "4X*", "x4 *", "4× *", "* x4", "* ×4", "* 4", "* 4x", "*: 4"),
        *("4\t*", "*\t4", "4,*", '"4","*"', "*;4", "4;*;servant;;", "4.0,*", "- 4 *", "4 - *"),
        *("* (4)", "* (x4)", "4 * (my favourite)", "4 * [2 spare]", "4 * # why not", "| 4 | * |"),
        *("\ufeff 4\u00a0*\u200b ", "*\n*\n\n2 *", "4 *\n0 Ox", "４ *"),
        *("4 * (M21) 12", "4 * (PLST) MH2-12 *F* #ramp #!draw", "4x * (lea) 3★ *E*", "4 * *F*"),
        *("four *", "4.00E+00,*", "4E+00,*", "*;4,00"),
    ],
)
def test_a_line_is_read_however_it_is_written(form, name):
    typed = re.sub(r"(?<![FE])\*(?![FE]\*)", name.upper().replace("'", "’").replace("É", "E"), form)
    assert check(f"{typed}\n{REST}").text == check(f"4 {name}\n{REST}").text


@pytest.mark.parametrize(
    "heading",
    [
        "COMBUSTION (4)",
        "Servants: 30",
        "Count,Name",
        "== Nexuses ==",
        "My best deck",
        "Total 44",
        "sep=;",
        "Deck: Rush 2",
        "12 spellbombs",
        "-----",
    ],
)
def test_headings_and_titles_are_passed_over(heading):
    text = f"{heading}\r\n\r\n4 Hound\r\n" + REST.replace("\n", "\r")
    assert check(text).text == check(f"4 Hound\n{REST}").text


WHOLE = f"2 Séance, Again\n2 Golem 2\n{REST}"


@pytest.mark.parametrize("joint", [", ", ",", "; ", ", and "])
@pytest.mark.parametrize("opening", ["", "Deck: "])
def test_a_list_can_be_on_one_line(joint, opening):
    assert check(opening + joint.join(WHOLE.splitlines())) == check(WHOLE)


def test_a_line_that_mail_has_wrapped_is_read_whole():
    line = ", ".join(f"4 {name}" for name in [*BULK[:10], "Xylo Cat"])
    for width in range(40, 80):
        assert check(textwrap.fill(line, width)) == check(line), width


def test_a_slip_on_one_line_is_named_and_survives_an_edit():
    line = "3 Huond, 4 Ox, 2 Owl"
    assert faults(line)[0] == "Line 1: There is no card “Huond”. Did you mean Hound?"
    edited = RULES.decks.edit(line, SET, {}, "add", "Owl")
    assert set(edited.splitlines()) == {"3 Huond", "4 Ox", "3 Owl"}


@pytest.mark.parametrize(
    "form",
    [
        "About\nName Hound, Ox and 2 Owls\n\nDeck\n{}\nSideboard\n2 Ox (M21) 4\n1 Unheard Of",
        "Companion\n1 Owl\n\nDeck\n{}",
        "{}\nSIDEBOARD:\n4 Bulk A",
        "{}// Sideboard (2)\n2 Ox",
        "{}SB: 2 Ox",
        "{}Sideboard: 2 Ox, 1 Owl",
        "{}Sideboard: 2 Ox",
        "{}2,Ox,Sideboard",
        "{}\n2 Ox\n4 Bulk A",
    ],
)
def test_a_sideboard_is_left_out_with_a_note(form):
    found, whole = check(form.format(WHOLE)), check(WHOLE)
    assert (found.text, found.warnings[1:]) == (whole.text, whole.warnings)
    assert re.match(r"The sideboard \(lines? \d+.*\) was left out", found.warnings[0])


def test_spare_cards_are_no_sideboard_unless_they_stand_apart():
    assert faults(f"{WHOLE}2 Ox") == ["A deck has exactly 44 cards, and this has 46. Take out 2."]


def test_the_canonical_form_reads_back_as_itself():
    text = check(f"starter familiar: owl\n3 hound\nowl\n{REST}").text
    assert text.startswith("Starter: Owl\n4 Bulk A\n")
    assert check(text).text == text


def test_every_fault_comes_with_its_line_and_its_reason():
    assert faults(f"3 Huond\n5 Ox\nSprout\nStarter: Ox\nQwerty\n{REST}") == [
        "Line 1: There is no card “Huond”. Did you mean Hound?",
        "Line 2: That makes 5 copies of Ox. A deck can have at most 4.",
        "Line 3: Sprout is a token, and cannot be in a deck.",
        "Line 4: Ox is not a starter familiar.",
        "Line 5: There is no card “Qwerty”. Write one card a line: “4 Name”.",
        "A deck has exactly 44 cards, and this has 45. Take out 1.",
    ]


@pytest.mark.parametrize(
    ("row", "fault"),
    [
        ("4,Hound,2", "The count of Hound could be 2 or 4."),
        ("?,Hound", "“?” is not a count of Hound."),
        ("Hound;2.5", "“2.5” is not a count of Hound."),
        ("4,Hound,Ox", "This names more than one card."),
        ("#REF!,Hound", "#REF! is a spreadsheet error."),
        ("4,#N/A", "#N/A is a spreadsheet error."),
        ("4,", "This has a count and no card."),
    ],
)
def test_a_doubtful_row_is_not_guessed_at(row, fault):
    assert faults(f"{row}\n{REST}")[0].startswith(f"Line 1: {fault}")


def test_singleton_allows_one_of_each():
    assert "A singleton deck has one of each" in faults("2 Ox", format="singleton")[0]


def test_a_huge_or_hopeless_list_is_refused_briefly():
    assert faults("4 Ox\n" * 5000) == ["A deck list can be at most 20,000 characters."]
    assert len(faults("1 zzz\n" * 3000)) < 60


def test_a_builder_gets_the_facts_of_an_unfinished_list():
    dear = servant("Dear", "1/1/0/1", "cost: 1TT", "reagent: draw 1")
    cards = card_set(dear)
    listed = read_deck("3 Dear\n2 Oil\nSnare", cards)
    facts = deck_facts(listed.counts, cards)
    assert (listed.size, facts.curve[3], facts.curve[4], facts.traps) == (6, 3, 0, 1)
    assert (facts.needs, facts.once, facts.recycled) == ({"T": 6}, {"C": 4}, {"C": 1})
    assert "gives Toxicology" in listed.warnings[-1]


def test_every_shipped_deck_is_legal_and_ready():
    ready = RULES.decks.ready_decks(standard_text(), {})
    assert len(ready) == len(shipped_lists()) >= 6
    for name, text in ready.items():
        assert check(text, cards=standard_text()).warnings == ()
        assert deck_blurb(name)


@pytest.mark.parametrize(
    ("cards", "format"),
    [(standard_text(), "singleton"), (SET, "constructed")],
    ids=["singleton", "custom"],
)
def test_there_are_ready_decks_for_singleton_and_for_a_custom_set(cards, format):
    ready = RULES.decks.ready_decks(cards, {"format": format})
    assert (
        [check(text, format, cards).text for text in ready.values()] == list(ready.values()) != []
    )


def test_a_set_too_small_for_singleton_says_so():
    with pytest.raises(Faults, match="needs 44 different cards"):
        RULES.decks.ready_decks(SET, {"format": "singleton"})
