"""What the board, the view and the preview of a battle show."""

import pytest

from games.engine.boards.rendering import as_html, as_text
from games.engine.refusals import Refusal
from games.rules.labmayhem.cards.reading import read_set, standard_text
from games.rules.labmayhem.preview import in_words, preview
from games.rules.labmayhem.rulebook import RULEBOOK
from tests.rules.labmayhem.duel import (
    CAPE,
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
    SHRINE,
    SNARE,
    WARDEN,
    ZAP,
    duel,
    servant,
    spell,
)


def test_the_board_has_the_text_of_every_card_in_hand_and_in_play():
    game = duel(mine=[MOURNER], theirs=[GUARD], hand=[CAPE, CAPE, ZAP], rooms=[(SNARE, OIL)])
    board = game.play("assemble Cape on s1").match.board(0)
    private, public = as_text(board.private), as_text(board.public)
    assert "Zap — 0 spellbomb. Deal 2 damage to target servant. [Reagent: C, recycles]" in private
    assert "r1 Snare — 5 spellbomb. Trap C. Scrap target attacking servant." in private
    assert (
        "s1 Mourner — Vandalism 1, Combat 1, Armor 0, Life 3. (printed 0/0/0/2) "
        "When this is scrapped from play, fortify 1." in public
    )
    assert "t1 Cape — (on s1) The host gets +1/+1/+0/+1." in public
    assert "e1 Guard — Vandalism 0, Combat 0, Armor 1, Life 9. Protector." in public
    assert "Snare" not in public


def test_like_servants_share_a_row_until_they_differ():
    game = duel(mine=[OX, OX, OX], hand=[CAPE]).play("assemble Cape on s2")
    rows = game.match.board(0).public[-1].blocks[0].cards
    assert [row.name for row in rows] == ["s1, s3 Ox", "s2 Ox", "t1 Cape"]


def test_a_board_with_every_card_on_the_table_fits_a_mail():
    cards = sorted(read_set(standard_text()).playable, key=lambda card: -len(card.abilities))
    wordy = [
        servant(c.name, "1/1/1/1", *["pay 2C: deal 2 to target enemy servant"] * 2) for c in cards
    ]
    board = duel(mine=wordy[:44], theirs=wordy[44:88]).match.board(0)
    assert len(as_html(board.private + board.public).encode()) < 30_000


def test_the_view_says_what_you_can_afford():
    hand = [servant(f"Costs {cost}", "1/1/0/1", f"cost: {cost}") for cost in ("C", "1M", "T", "9")]
    game = duel(rooms=[(DUST, COAL)], scrapheap=[ORE], hand=[*hand, ZAP])
    assert [held.affordable for held in game.view.hand] == ["now", "with reagents", "", "", ""]


def test_a_preview_matches_the_battle_that_follows():
    game = duel(mine=[HOUND] * 4, theirs=[WARDEN, HOUND, SHRINE], their_fortification=1)
    attacks = {"s1": "e1", "s2": "e2", "s3": "en1", "s4": "lab"}
    seen = preview(game.view, attacks)
    game.play("attack s1 -> e1, s2 -> e2, s3 -> en1, s4 -> lab")
    assert preview(game.view) == seen
    assert "Hound (e2) falls" in in_words(game.view, seen)
    game.play("end")
    assert (set(seen.lost), seen.lab_cards, seen.fortification) == ({"s2", "e2"}, 1, 1)
    assert game.theirs.scrapheap == (HOUND, DUST)
    assert {at: game[at].damage for at in ("s1", "e1", "en1")}.items() <= seen.damage.items()


def test_a_preview_knows_an_illegal_attack_a_planned_block_and_a_win():
    game = duel(mine=[HOUND, HOUND], theirs=[OX, OX])
    assert preview(game.view, {"s1": "e1", "s2": "lab"}).unattacked == ("e2",)
    game.play("attack s1 -> e1", "end").play("block s2 -> e1")
    assert preview(game.match.view(1)).lost == ("e1",)
    assert preview(game.view).lost == ()
    assert preview(duel(mine=[OX], their_lab=0, their_rooms=[DUST]).view, {"s1": "er1"}).wins


def test_card_looks_up_any_card_of_the_set_and_explains_its_keywords():
    state = duel().match.state
    assert "Protector: Once a turn" in as_text([RULES.look_up(state, "card", "GUARD")])
    assert "Mourner" in as_text([RULES.look_up(state, "card", "morner")])
    with pytest.raises(Refusal, match="no card “Xyzzy”"):
        RULES.look_up(state, "card", "Xyzzy")


def test_progress_follows_the_weaker_workshop():
    labs = [RULES.progress(duel(their_lab=lab, their_rooms=[DUST]).view) for lab in (30, 15, 0)]
    assert 0 < labs[0] < labs[1] < labs[2] < 1


def test_the_coach_follows_a_turn():
    game = duel(mine=[HOUND], hand=[OX, COAL, servant("Rat", "1/1/0/1", "cost: C")])
    steps = {
        "room Ox": "as a room",
        "reagents Coal": "could pay for Rat",
        "assemble Rat": "assemble Rat",
    }
    for line, tip in (steps | {"attack s1 -> lab": "Nothing guards", "end": "declared"}).items():
        assert tip in RULES.coach(game.view, game.match.prompt(0))
        game.play(line)


def test_the_rules_page_credits_the_publisher_and_marks_house_rules():
    page = as_text(RULEBOOK)
    assert "Lixivium Games" in page
    assert "unofficial" in page
    assert page.count("| House rule: ") > 10


def test_the_board_says_what_is_resolving_but_not_for_the_rummage_of_every_turn():
    def board(game):
        return as_text(game.match.board(0).public)

    assert "resolving" not in board(duel(familiar=OWL, hand=[OX]).next_turn().play("end"))
    game = duel(hand=[spell("Slip", "discard 1"), OX, OWL]).play("assemble Slip")
    assert "Slip is resolving: Discard a card." in board(game)
