"""A Lab Mayhem turn on a small phone: few taps, no costly slips, and a recap of what was missed."""

import pytest
from playwright.sync_api import expect

from games.engine.commands import command
from games.rules.labmayhem.play import moving
from tests.browser.labmayhem_taps import Fingers, assert_all_in_sight, duel, match_of, rearrange
from tests.browser.one_screen import SMALL_PHONE
from tests.browser.test_labmayhem import cards, play_until
from tests.support import tables

_SERVANT = ("type: servant", "stats: 2/1/0/3", "starter: yes")
GNOMES, _gnomes = cards("Grandmother", 8, *_SERVANT)
DARTS, _darts = cards("Dart", 3, "type: spellbomb", "trap: C", "effect: deal 1 to target servant")
STILL = "[Still]\ntype: servant\ncost: C\nstats: 0/0/0/1\nreagent: C\nfamiliar resource: make C\n"
DECK = f"Starter: {GNOMES[0]}\n" + "".join(f"4 {name}\n" for name in GNOMES + DARTS)


class Table:
    """Ada is about to discard. She has two empty rooms, and reagents in her scrapheap."""

    def __init__(self, browse):
        self.browse = browse
        self.ada, self.ben = tables.players(2)
        card_set = _gnomes + _darts + STILL
        self.game = duel(DECK, DECK, me=self.ada, opponent=self.ben, card_set=card_set)

    def begin_turn(self, rooms=GNOMES[:2]):
        play_until(self.game, self.ada, self.ben, lambda view: view.turn)
        if tables.waiting(self.game) == [self.ben]:
            play_until(self.game, self.ada, self.ben, lambda view: view.waiting_for == 0)

        def lay_out(game):
            game.table.pieces = [piece for piece in game.table.pieces if piece.zone == "familiar"]
            game.sides[0].hand, game.sides[0].scrapheap = GNOMES[1:5], GNOMES[5:]
            for name in rooms:
                moving.add_room(game, 0, name)

        rearrange(self.game, self.ada, lay_out)
        return self

    def play(self, user, *lines):
        tables.play(self.game, user, *lines)

    def open(self, motion="reduce"):
        self.page = self.browse(
            self.ada, viewport=SMALL_PHONE, has_touch=True, reduced_motion=motion
        )
        self.page.goto(self.game.get_absolute_url())
        return Fingers(self.page)

    @property
    def view(self):
        return match_of(self.game).view(0)


@pytest.fixture
def table(browse):
    return Table(browse)


def test_an_ordinary_turn_takes_six_taps(table):
    fingers = table.begin_turn().open()
    turn = table.view.turn
    fingers.play(command("discard", cards=GNOMES[1]))
    fingers.play(command("room", card=GNOMES[2]))
    fingers.held(GNOMES[3])
    fingers.press("Refill and assemble")
    fingers.until('[data-spot="s2"]')
    fingers.play(command("end"))
    assert fingers.taps == 6
    own = table.view.own
    assert (len(own.rooms), [servant.card for servant in own.entourage]) == (3, [GNOMES[3]])
    assert table.view.turn == turn + 1


def test_no_slip_ends_the_turn_or_loses_a_card(table):
    fingers = table.begin_turn().open()
    page, before = table.page, table.view
    fingers.hold(f"hand {GNOMES[1]} 1")
    expect(page.locator(":popover-open .face")).to_contain_text(GNOMES[1])
    page.keyboard.press("Escape")
    fingers.press("Read my cards")
    fingers.held(GNOMES[2])
    expect(page.locator(":popover-open .face")).to_contain_text(GNOMES[2])
    assert table.view == before
    fingers.press("Discard")
    fingers.until('[value="undo"]')

    # On a wide screen a sheet leaves the bar in sight, behind its backdrop.
    page.set_viewport_size({"width": 900, "height": 720})
    end = page.locator('#resting [value="end"]').bounding_box()
    for press in (page.touchscreen.tap, page.mouse.click):
        fingers.held(GNOMES[3])
        press(end["x"] + end["width"] - 5, end["y"] + 5)
        expect(page.locator(":popover-open")).to_have_count(0)

    page.set_viewport_size(SMALL_PHONE)
    end = page.locator('#resting [value="end"]').bounding_box()
    fingers.press("End turn")
    expect(page.locator("#doubt")).to_contain_text(f"You could still assemble {GNOMES[1]}")
    page.touchscreen.tap(end["x"] + 12, end["y"] + 5)  # the second half of a double tap
    expect(page.locator(":popover-open, #game[aria-busy]")).to_have_count(0)
    assert table.view.asked == "turn"
    fingers.play(command("end"))
    assert table.view.waiting_for == 1


def test_a_second_mulligan_says_that_it_draws_one_fewer(table):
    play_until(table.game, table.ada, table.ben, lambda view: view.asked == "mulligan")
    table.play(table.ada, f"mulligan {table.view.hand[0].card}")
    fingers = table.open()
    expect(table.page.locator("#question")).to_contain_text("draws one fewer")
    for held in table.view.hand[:2]:
        fingers.held(held.card)
    expect(table.page.locator("#draft")).to_contain_text("You lose 2 cards for good, and draw 1")
    assert_all_in_sight(table.page, ".held")


def test_a_reagent_is_kept_for_a_trap_and_a_familiar_produces_first(table):
    table.begin_turn(rooms=[DARTS[0], GNOMES[0]]).play(table.ada, f"discard {GNOMES[1]}")
    fingers = table.open()
    fingers.held(GNOMES[3])
    fingers.press("Assemble, and keep for trap")
    fingers.until('[data-spot="s2"]')
    assert sum(bool(room.reagent) for room in table.view.own.rooms) == 1

    table.play(table.ada, "undo all", f"discard {GNOMES[1]}")
    rearrange(table.game, table.ada, lambda game: setattr(game.familiar(0), "card", "Still"))
    table.page.reload()
    fingers.play(command("expend"))
    fingers.play(command("dismiss"))
    assert (table.view.own.familiar, table.view.spendable) == (None, "C")


def test_a_crowded_table_and_a_full_hand_are_all_in_sight(table):
    table.begin_turn(rooms=GNOMES).play(table.ada, f"discard {GNOMES[1]}")

    def crowd(game):
        game.sides[0].hand = GNOMES[:7]
        for seat in (0, 1):
            for name in GNOMES[:7]:
                moving.put_in_play(game, seat, name).arrived = 0

    rearrange(table.game, table.ada, crowd)
    fingers = table.open()
    assert_all_in_sight(table.page, ".held", ".tile", ".room")
    bar = table.page.locator("#resting .bar-buttons").bounding_box()
    fingers.press("Attack")
    assert table.page.locator("#draft .bar-buttons").bounding_box() == bar


def test_the_opponents_turn_and_battle_play_back_and_can_be_skipped(table):
    table.begin_turn().play(table.ada, f"discard {GNOMES[1]}", "end")

    def arm(game):
        game.sides[1].hand, game.sides[1].scrapheap = [*GNOMES[1:4], DARTS[0]], GNOMES[5:]
        moving.put_in_play(game, 1, GNOMES[4]).arrived = 0

    rearrange(table.game, table.ben, arm)
    turn = [f"discard {GNOMES[1]}", f"room {DARTS[0]}", "reagents", f"assemble {GNOMES[2]}"]
    table.play(table.ben, *turn, f"attack {GNOMES[4]} -> lab", "end")
    fingers = table.open(motion="no-preference")
    page = table.page
    page.locator("#recap .still").wait_for()
    page.locator("#recap:empty").wait_for(state="attached")
    assert_all_in_sight(page, ".held")

    page.clock.install()
    page.clock.pause_at(2**40 / 100)
    fingers.tap("#watch")
    fingers.tap('#recap button:text("Skip")')
    expect(page.locator("#recap")).to_be_empty()

    page.emulate_media(reduced_motion="reduce")
    fingers.tap("#watch")
    captions = [page.inner_text(".caption")]
    while page.locator('#recap button:text("Next")').count():
        fingers.tap('#recap button:text("Next")')
        captions.append(page.inner_text(".caption"))
    assert f"assembles {GNOMES[2]}" in captions[-3]
    assert "attacks" in captions[-2]
    expect(page.locator('#recap [data-spot="own-lab"] .fate')).to_have_text("−2")
    expect(page.locator("#recap .shaft.attack")).to_have_count(1)
