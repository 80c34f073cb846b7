"""Reading card sets, their faults, and the rules text written from them."""

import re
from contextlib import suppress

import pytest
from hypothesis import given, settings, strategies

from games.engine.refusals import Faults
from games.rules.labmayhem.cards import reading
from games.rules.labmayhem.cards.abilities import EVENTS
from games.rules.labmayhem.cards.clauses import VERBS
from games.rules.labmayhem.cards.definitions import DISCIPLINES, KEYWORDS, KINDS
from games.rules.labmayhem.cards.faces import browse, faces_of
from games.rules.labmayhem.cards.reading import read_set, standard_text
from games.rules.labmayhem.rules import LabMayhem
from tests.rules.labmayhem.duel import (
    DOOM,
    GUARD,
    SHRINE,
    SNARE,
    SPROUT,
    card_set,
    servant,
)

STANDARD = read_set(standard_text())
ABILITIES = [ability for each in STANDARD.playable for ability in each.abilities]
EFFECTS = [effect for ability in ABILITIES for effect in (*ability.effects, *ability.tolls)]


def faults(text):
    with pytest.raises(Faults) as raised:
        read_set(text)
    return [str(fault) for fault in raised.value.faults]


@pytest.mark.parametrize(
    ("line", "text"),
    [
        (
            "effect: draw two cards. then discard 1",
            "When you assemble this, draw 2 cards. Discard a card.",
        ),
        ("pay 1, C, dispatch: create 2 sprout", "1C, dispatch: Create 2 1/1/0/1 Sprout tokens."),
        (
            "Familiar — at the end of each turn: make CC",
            "Familiar — At the end of each turn, make CC.",
        ),
        (
            "familiar rummage: enemy draws 1",
            "Familiar — Instead of rummaging, the enemy draws a card.",
        ),
        ("resource: M for each enemy nexus", "In your Alchemy step, make M for each enemy nexus."),
        ("when this blocks: stun that", "When this blocks a servant, stun the attacker."),
        ("keywords: Eager, immune to nexus", "Eager. Immune to nexuses."),
        (
            "always: if at least 3 cards in your hand, each other servant gains mobile",
            "If there are at least 3 cards in your hand, each other servant gains mobile.",
        ),
        (
            "when an astrology servant is damaged: you may deal that much to enemy lab",
            "When an Astrology servant is damaged, you may deal that much damage to the enemy lab.",
        ),
        (
            "pay A: target servant becomes 0/1/-/- until your next turn; stun it for 2 recalls",
            "A: Target servant becomes 0/1/-/- until your next turn. Stun it for 2 Recall steps.",
        ),
    ],
)
def test_rules_text_is_written_from_the_definition(line, text):
    assert faces_of(read_set(card_set(servant("Test", "1/1/0/1", line))))["Test"].text == (text,)


@pytest.mark.parametrize(
    ("line", "fault"),
    [
        ("cost: 2X", "“2x” is not a cost"),
        ("stats: 1/1/0/1", "has “stats” already"),
        ("keywords: eagre", "Did you mean “eager”?"),
        ("trap: 0", "A trap cannot be free"),
        ("efect: draw 1", "Did you mean “effect”?"),
        ("effect: deal 2", "Try “deal 2 to target servant”"),
        ("effect: deal 100 to enemy lab", "is not an effect"),
        ("effect: __import__('os').system('true')", "is not the verb of an effect"),
        ("effect: heal 1 from enemy lab", "“heal” needs a card"),
        ("effect: scrap target servent", "Did you mean “servant”?"),
        ("effect: scrap it", "“it” is what an earlier clause named"),
        ("effect: draw that many", "needs a trigger on damage"),
        ("effect: create 1 Hound", "no token “hound”"),
        ("effect: draw 1 for each servant in your hand", "Rooms and hands are secret"),
        ("effect: " + "; ".join(["scrap target servant"] * 3), "at most 2 targets"),
        ("effect: " + "; ".join(["draw 1"] * 7), "from 1 to 6 clauses"),
        ("always: host gains eager", "Only a transmutation in play has a host"),
        ("reagent: return this to hand", "“this” names nothing"),
        ("always: draw 1", "After “always”"),
        ("pay 0: draw 1", "needs a price"),
        ("pay dispatch for each servant: draw 1", "“dispatch” is not an effect"),
        ("familiar pay dispatch: draw 1", "cannot pay by dispatching"),
        ("when this dies: draw 1", "“dies” is not something that can happen"),
        ("flavor: {p0} loses", "curly brackets"),
        ("just some words", "“heading: text”"),
        ("flavor: " + "long " * 101, "at most 500 characters"),
    ],
)
def test_a_fault_names_its_card_and_line(line, fault):
    text = card_set(servant("Test", "1/1/0/1", line))
    [found] = faults(text)
    assert found.startswith(f"Line {len(text.splitlines())}: Test: ")
    assert fault in found


def test_every_fault_is_reported_at_once():
    found = faults("cost: 1\n[s1]\ntype: spellbomb\ncost: 3\n[Ox]\ntype: x\n[OX]\n")
    assert [fault.split(":")[0] for fault in found[:3]] == ["Line 1", "Line 2", "Line 2"]
    for part in ("mistaken for", "“discipline”", "“effect”", "this name already", "needs 11 cards"):
        assert any(part in fault for fault in found)


def test_a_set_past_the_limits_is_refused_briefly():
    assert faults("x" * (reading.LONGEST_SET + 1)) == [
        "A card set can be at most 400,000 characters."
    ]
    assert faults("[A]\n" * 1001) == ["Line 1001: A set can have at most 1000 cards."]
    assert len(faults("nonsense\n" * 10_000)) == reading.MOST_FAULTS + 1


def test_a_set_reads_the_same_however_it_was_typed_and_saved():
    def messy(line):
        heading, colon, rest = line.partition(": ")
        keep = not colon or heading in ("flavor", "set")
        return line if keep else f"\t{heading.upper()} :\u00a0 {rest.title().replace('-', '−')}  "

    text = "\ufeff" + "\r\n\r\n".join(map(messy, standard_text().splitlines()))
    assert read_set(text).cards == STANDARD.cards


@settings(derandomize=True, max_examples=150, deadline=None, database=None)
@given(strategies.lists(strategies.sampled_from(sorted(set(re.split(r"( |\n)", standard_text()))))))
def test_any_jumble_of_words_is_read_or_refused(words):
    with suppress(Faults):
        cards = read_set(card_set(servant("Test", "1/1/0/1", "effect: " + " ".join(words))))
        assert faces_of(cards)["Test"].text


def test_the_standard_set_has_every_discipline_type_and_property():
    cards = STANDARD.playable
    assert len(cards) >= 120
    for letter in DISCIPLINES:
        own = [each for each in cards if each.disciplines == letter]
        assert {each.kind for each in own} == set(KINDS)
        assert any(each.starter for each in own)
        assert any(each.trap for each in own)
        assert any(each.reagent.effects for each in own)
    assert sum(len(each.disciplines) == 2 for each in cards) >= 12


def test_every_keyword_effect_ability_and_trigger_is_on_a_standard_card():
    keywords = {word.split()[0] for each in STANDARD.playable for word in each.keywords}
    assert keywords | {effect.word for effect in EFFECTS} >= {*KEYWORDS, "immune"}
    assert {effect.verb for effect in EFFECTS} == set(VERBS)
    kinds = {"effect", "static", "trigger", "activated", "resource", "rummage"}
    assert {ability.kind for ability in ABILITIES} == kinds
    assert {ability.event for ability in ABILITIES} == {"", "turn starts", "turn ends", *EVENTS}
    for feature in ("per", "until", "optional", "condition", "if_so", "enemy"):
        assert any(getattr(effect, feature) for effect in EFFECTS)


def test_standard_cards_suit_play_by_mail():
    assert all(effect.amount for effect in EFFECTS if effect.verb == "stun")
    triggers = [ability for ability in ABILITIES if ability.kind == "trigger"]
    assert not any(t.targets or any(effect.optional for effect in t.effects) for t in triggers)


def test_the_browser_searches_and_filters():
    text = card_set(servant("Fern", "1/1/0/1", "discipline: N", "cost: 2"))

    def names(*search, **filters):
        return [face.name for face in browse(text, *search, **filters)]

    assert names("SCRAP target") == [DOOM, SNARE]
    assert names(discipline="N") == names(cost=2) == names("natural") == ["Fern"]
    assert (names(kind="nexus"), names(trait="trap"), names(trait="protector")) == (
        [SHRINE],
        [SNARE],
        [GUARD],
    )
    assert (names("sprout"), names("sprout", tokens=True)) == ([], [SPROUT])


def test_the_cards_in_the_manual_are_sound():
    examples = re.findall(r"```text\n(.*?)```", LabMayhem.decks.set_guide(), re.DOTALL)
    assert (
        len(read_set("".join(examples) + card_set()).cards) >= len(read_set(card_set()).cards) + 5
    )
