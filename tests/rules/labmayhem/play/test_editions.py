"""Where the second edition follows the rulebook, and the first plays on as it began."""

import pytest

from games.engine import command
from games.engine.match import Match
from tests.rules.labmayhem.duel import (
    BLAST,
    COAL,
    DUST,
    GUARD,
    HOUND,
    MOURNER,
    OIL,
    ORE,
    OWL,
    OX,
    RULES,
    SNARE,
    cards_of,
    duel,
    nexus,
    reagent,
    servant,
    spell,
)

RAT = servant("Rat", "1/1/0/1", "cost: C")
SPRITE = servant("Sprite", "1/1/0/1", "starter: yes", "familiar resource: make C")
HAWKER = servant("Hawker", "2/2/0/3", "cost: 2A", "effect: draw 1")
MOTH = servant("Moon Moth", "1/1/0/2", "cost: A")
FLASH = spell("Flash", "deal 2 to target servant", "trap: C")
TWICE = spell("Twice", "deal 1 to target servant; deal 2 to it")


@pytest.mark.parametrize("change", ["familiar s1", "dismiss"])
def test_h17_the_familiar_can_change_before_the_room_and_reagents(change):
    given = {"mine": [OX], "familiar": OWL, "hand": [DUST, COAL, RAT]}
    game = duel(**given).play(change, "room Dust", "reagents Coal", "assemble Rat")
    assert RAT in cards_of(game.mine.entourage)
    duel(**given, edition=1).refuses(change, "room Dust", saying="one room a turn")


def test_h17_a_starter_produces_if_it_is_the_familiar_when_production_comes():
    assert "s2" in duel(mine=[SPRITE], hand=[RAT]).play("familiar s1", "assemble Rat")
    duel(familiar=SPRITE, hand=[RAT]).refuses("dismiss", "assemble Rat", saying="costs C")
    assert "s2" in duel(familiar=SPRITE, hand=[RAT]).play("expend", "dismiss", "assemble Rat")


def test_h17_an_effect_reagent_does_not_hold_up_a_change_of_familiar():
    game = duel(familiar=OWL, rooms=[(DUST, reagent("Mortar", "fortify 1"))]).play("dismiss")
    assert (game.mine.familiar, game.mine.rooms[0].reagent) == (None, "Mortar")


@pytest.mark.parametrize(
    "second", ["assemble Moon Moth", "play moon", command("assemble", card="Moon Moth")]
)
def test_payment_reads_the_whole_message(second):
    game = duel(hand=[HAWKER, MOTH], ingredients="AAAN")
    again = game.match.copy()
    played = game.match.play(0, ["assemble Hawker", second])
    assert played.echo == ["assemble Hawker saving A", "assemble Moon Moth"]
    for recorded in played.commands:
        again.play(0, [recorded])
    assert again.save() == game.match.save()


def test_payment_is_settled_before_a_drawn_card_could_sway_it():
    game = duel(hand=[HAWKER], ingredients="AAAN", lab=[MOTH, DUST]).play("assemble Hawker")
    game.refuses("assemble Moon Moth", saying="you have N")


def test_payment_allows_for_a_debt_a_later_target_an_ability_and_what_is_made_on_the_way():
    anything = servant("Any", "1/1/0/1", "cost: 2")
    study, stoke = spell("Study", "draw 1"), spell("Stoke", "make C")
    dart = spell("Dart", "deal 1 to target servant", "cost: CA")
    game = duel(hand=[anything, study, stoke, dart], ingredients="CAA").play("assemble Any")
    assert "s1" not in game.play("assemble Study", "assemble Stoke", "assemble Dart on s1")
    pump = nexus("Pump", "pay A: fortify 1")
    game = duel(mine=[pump], hand=[HAWKER], ingredients="AAAN")
    assert game.play("assemble Hawker", "activate n1").mine.fortification == 1


@pytest.mark.parametrize("kind", "AN")
@pytest.mark.parametrize(
    "later",
    [
        ["assemble Dart on e1 with {kind}"],
        ["assemble Pump", "activate n1b"],
        ["assemble Sexton on Grub", "assemble Grub"],
        ["assemble Whisk on s1", "assemble Grub"],
        ["assemble Dart Frog"],
    ],
)
def test_payment_allows_for_an_exact_payment_and_for_cards_that_the_message_brings(kind, later):
    grub = servant("Grub", "1/1/0/1", f"cost: {kind}")
    hand = [
        spell("Study", "draw 1", "cost: 1"),
        spell("Dart", "deal 1 to target servant", "cost: 1"),
        servant("Dart Frog", "1/1/0/1", f"cost: {kind}"),
        nexus("Pump", "pay 9: draw 1", f"pay {kind}: fortify 1"),
        spell("Sexton", "return target servant in your scrapheap to hand"),
        spell("Whisk", "return target servant to hand"),
    ]
    game = duel(mine=[grub], theirs=[OX], hand=hand, scrapheap=[grub], ingredients="AN")
    game.play("assemble Study", *(line.format(kind=kind) for line in later))
    assert game.mine.ingredients == ""


@pytest.mark.parametrize("line", ["when this enters play: make C", "effect: make C for each nexus"])
def test_payment_first_spares_what_nothing_will_make(line):
    hand = [servant("Stoker", "1/1/0/1", "cost: 2", line), servant("Imp", "1/1/0/1", "cost: CA")]
    game = duel(mine=[nexus("Hut")], hand=hand, ingredients="CAN")
    assert game.play("assemble Stoker", "assemble Imp").hand == []


def test_h39_two_traps_spring_from_one_reagent():
    def defence(edition):
        game = duel(mine=[HOUND, HOUND], their_rooms=[(FLASH, OIL), FLASH, DUST], edition=edition)
        return game.play("attack s1, s2 -> lab", "end").play("spring r1 on e1")

    assert defence(2).play("spring r2 on e2", "end").mine.servants == ()
    defence(1).refuses("spring r2 on e2", saying="cannot pay")


@pytest.mark.parametrize("kind", "CM")
@pytest.mark.parametrize("fuel", [[COAL, ORE], [reagent("Alloy", "CM")]])
def test_a_trap_is_paid_for_so_that_the_next_can_be(kind, fuel):
    traps = [spell("Wall", "fortify 1", "trap: 1"), spell("Moat", "fortify 2", f"trap: {kind}")]
    game = duel(mine=[OX], their_rooms=[*traps, *[(DUST, held) for held in fuel]])
    game.play("attack s1 -> lab", "end").play("spring Wall", "spring Moat")
    assert game.theirs.fortification == 3


@pytest.mark.parametrize("room", ["r3", "r4"])
def test_a_trap_leaves_the_reagent_that_a_later_line_names(room):
    game = duel(mine=[OX], their_rooms=[FLASH, FLASH, (DUST, COAL), (DUST, COAL)])
    game.play("attack s1 -> lab", "end")
    assert game.play("spring r1 on e1", f"spring r2 on e1 with {room}")["s1"].damage == 4


def test_the_first_edition_keeps_its_rooms_shielded_and_its_defenders_tied():
    game = duel(mine=[HOUND], their_lab=0, their_rooms=[OX], their_fortification=2, edition=1)
    assert len(game.play("attack s1 -> er1", "end").theirs.rooms) == 1
    game = duel(mine=[HOUND] * 3, theirs=[OX], their_rooms=[(SNARE, COAL)], edition=1)
    game.play("attack s1, s2 -> e1, s3 -> lab", "end").refuses("block s1 -> e3")
    game.play("spring r1 on e1").refuses("block s1 -> e3")


def test_h14_fortification_still_shields_rooms_from_effects():
    game = duel(hand=[BLAST], their_lab=0, their_rooms=[OX], their_fortification=3)
    assert (len(game.play("assemble Blast").theirs.rooms), game.theirs.fortification) == (1, 0)


@pytest.mark.parametrize(
    ("edition", "mending", "winner"), [(2, False, True), (2, True, False), (1, False, False)]
)
def test_h15_wearing_fortification_down_for_good_is_no_stalemate(edition, mending, winner):
    fire = nexus("Fire", "at the end of your turn: deal 1 to enemy lab")
    works = [nexus("Works", "at the start of your turn: fortify 1")] if mending else []
    rooms = {"rooms": [DUST], "their_rooms": [DUST], "lab": 0, "their_lab": 0}
    game = duel(mine=[fire], theirs=works, their_fortification=24, edition=edition, **rooms)
    while not game.result:
        game.next_turn()
    assert game.result.places == ((1, 2) if winner else (1, 1))


@pytest.mark.parametrize(("edition", "lab"), [(2, 30), (1, 29)])
def test_h44_the_trigger_of_a_cost_comes_before_the_effect(edition, lab):
    altar = nexus("Altar", "pay sacrifice a servant: deal 1 to your lab")
    assert duel(mine=[altar, MOURNER], edition=edition).play("activate n1").mine.lab == lab


def test_h44_an_effect_whose_target_the_trigger_removed_does_nothing():
    bomb = servant("Bomb", "0/0/0/1", "when this is scrapped: scrap each enemy servant")
    altar = nexus("Altar", "pay sacrifice a servant: deal 3 to target servant; fortify 1")
    game = duel(mine=[altar, bomb], theirs=[OX]).play("activate n1 on e1")
    assert (game.asked, game.mine.fortification, "deals" in game.log()) == ("turn", 1, False)


@pytest.mark.parametrize(("order", "hand"), [("1", []), ("2", [DUST])])
def test_h44_when_you_assemble_this_is_ordered_with_other_triggers(order, hand):
    gate = nexus("Gate", "when a friendly servant enters play: fortify 1")
    clerk = servant("Clerk", "1/1/0/1", "effect: draw 1 for each fortification")
    assert duel(mine=[gate], hand=[clerk]).play("assemble Clerk", f"order {order}").hand == hand
    assert duel(mine=[gate], hand=[clerk], edition=1).play("assemble Clerk").asked == "turn"


def test_r149_the_attackers_trigger_comes_before_the_effect_of_a_servant_sprung():
    gate = nexus("Gate", "when an enemy servant enters play: fortify 1")
    jack = servant("Jack", "1/1/0/1", "trap: C", "effect: deal 1 to enemy lab")
    game = duel(mine=[gate, HOUND], their_rooms=[(jack, COAL)]).play("attack s1 -> lab", "end")
    assert game.play("spring Jack").mine.lab == 30


def test_r117_a_dismissal_after_the_attack_is_pointed_to_cleanup():
    game = duel(mine=[HOUND], familiar=OWL)
    game.refuses("attack s1 -> lab", "dismiss", "end", saying="“cleanup dismiss”")


def test_r132_a_nexus_can_be_healed():
    crack, mend = spell("Crack", "deal 3 to target nexus"), spell("Mend", "heal 2 from each nexus")
    well = nexus("Well", "at the end of your turn: heal 1 from this")
    game = duel(mine=[well], hand=[crack, mend]).play("assemble Crack on n1", "assemble Mend")
    assert (game["n1"].damage, game.play("end")["n1"].damage) == (1, 0)


@pytest.mark.parametrize(
    ("edition", "answer", "damage"), [(2, "e1", (0, 3)), (2, "none", (3, 0)), (1, "e1", (2, 1))]
)
def test_h41_a_protector_takes_every_clause_or_none(edition, answer, damage):
    game = duel(theirs=[OX, GUARD], hand=[TWICE], edition=edition).play("assemble Twice on e1")
    game.play(f"protect {answer.replace('e1', 's1')}")
    assert (game.asked, (game["e1"].damage, game["e2"].damage)) == ("turn", damage)


@pytest.mark.parametrize(("life", "saved"), [(4, True), (3, False)])
def test_a_standing_protector_reckons_with_every_clause(life, saved):
    guard = servant("Squire", f"0/0/0/{life}", "keywords: protector")
    game = duel(theirs=[OWL, guard], hand=[TWICE]).play("standing protectors save", seat=1)
    assert ("e1" in game.play("assemble Twice on e1"), "e2" in game) == (saved, True)


@pytest.mark.parametrize("heading", ["effect", "when this is assembled"])
@pytest.mark.parametrize("first", "12")
def test_h46_a_precursor_is_ordered_with_the_other_assembly_triggers(heading, first):
    seer = servant("Seer", "1/1/0/1", "keywords: precursor", f"{heading}: draw 1")
    star = servant("Star", "1/1/0/1", "discipline: A")
    game = duel(hand=[seer], lab=[OX, star, DUST]).play("assemble Seer")
    labels = {c.value: c.label for c in game.match.prompt(0).actions[0].fields[0].choices}
    game.play(f"order {first}")
    assert game.hand == ([OX, star] if "Precursor" in labels[first] else [OX])


def test_h46_but_not_where_the_order_cannot_matter():
    seer = servant("Seer", "1/1/0/1", "keywords: precursor", "effect: fortify 1")
    game = duel(hand=[seer]).play("assemble Seer")
    assert (game.asked, game.hand, game.mine.fortification) == ("turn", [DUST], 1)


def test_a_saved_game_keeps_its_edition():
    game = duel(familiar=OWL, hand=[DUST], edition=1)
    loaded = Match.load(RULES, game.match.save(), game.match.card_set)
    assert (RULES.edition, loaded.rules.edition, loaded.state.edition) == (2, 1, 1)
