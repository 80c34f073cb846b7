"""Lab Mayhem in Chromium at phone size: a whole game by tapping, and the other ways to play it."""

import gzip

import pytest
from axe_playwright_python.sync_playwright import Axe
from playwright.sync_api import expect

from games.engine.commands import command
from games.rules.labmayhem.ready import shipped_lists
from tests.browser.labmayhem_taps import Fingers, advice, assert_all_in_sight, duel, match_of
from tests.browser.one_screen import SMALL_PHONE, dismiss, open_drawer
from tests.support import tables

AXE = {"preload": False, "resultTypes": ["violations"]}
TAPPING = {"has_touch": True, "reduced_motion": "reduce"}
WORDS = "Alfa Bravo Charlie Delta Echo Golf Hotel India Kilo Lima Mike"


def cards(prefix, count, *lines):
    names = [f"{prefix} {word}" for word in WORDS.split()[:count]]
    body = "\n".join(("cost: C", "reagent: CC, recycles", *lines))
    return names, "".join(f"[{name}]\n{body}\n" for name in names)


# Cards of our own, so that these games stay short and the same while the standard set is balanced.
GIANTS, _giants = cards("Giant", 7, "type: servant", "stats: 6/3/0/6", "keywords: eager")
DARTS, _darts = cards("Dart", 4, "type: spellbomb", "trap: C", "effect: deal 1 to target servant")
IMPS, _imps = cards("Imp", 11, "type: servant", "stats: 1/1/0/2", "keywords: eager")
CARD_SET = _giants + _darts + _imps
MINE, THEIRS = ("".join(f"4 {name}\n" for name in names) for names in (GIANTS + DARTS, IMPS))


def secrets_of(game):
    """The other deck's cards that have never been shown."""
    public = tables.log_of(game) + " ".join(match_of(game).view(None).faces)
    return [name for name in IMPS if name not in public]


def fits(page):
    return page.evaluate("document.documentElement.scrollWidth <= innerWidth")


def play_until(game, ada, ben, reached):
    """The bot's moves for both seats, made without a browser."""
    while not reached(match_of(game).view(0)):
        user = tables.waiting(game)[0]
        tables.play(game, user, tables.good_move(game, user))


@pytest.fixture
def ada(db):
    return tables.player("Ada")


def test_a_whole_game_is_played_by_tapping_and_shows_no_secret(browse, ada):
    game = duel(MINE, THEIRS, me=ada, card_set=CARD_SET, is_public=True)
    page, sources, verbs = browse(ada, viewport=SMALL_PHONE, **TAPPING), [], set()
    page.on(
        "response", lambda answer: answer.ok and "/games/" in answer.url and sources.append(answer)
    )
    page.goto(f"/games/{game.pk}")
    assert "Win by" in dismiss(page)
    assert len(secrets_of(game)) > 5
    while (match := match_of(game)).waiting:
        assert_all_in_sight(page, "#tip", "#hand")
        move = advice(match)
        Fingers(page).play(move)
        verbs.add(move.verb)
        shown = "".join(answer.text() for answer in sources if answer.status == 200)
        sources.clear()
        assert "mayhem" in shown
        assert [name for name in secrets_of(game) if name in shown] == []
    assert verbs >= {"room", "reagents", "assemble", "attack"}
    expect(page.locator(".result")).to_contain_text("Ada wins")
    assert fits(page)

    page.goto(f"/games/{game.pk}/replay?step=12")
    expect(page.locator("#hand .held").first).to_be_visible()
    expect(page.locator("#hands .face").first).to_contain_text("Imp")
    expect(page.locator("#mayhem [name=line]")).to_have_count(0)


@pytest.fixture
def skirmish(ada):
    """Ada's giant is ready to attack, and Ben's one imp stayed at home."""
    ben = tables.player("Ben")
    game = duel(MINE, THEIRS, me=ada, opponent=ben, card_set=CARD_SET, is_public=True)
    play_until(game, ada, ben, lambda view: view.turn)
    for _ in range(2):
        user = tables.waiting(game)[0]
        hand = sorted(held.card for held in tables.seen_by(game, user).view.hand)
        orders = [f"room {hand[0]}", f"reagents {hand[1]}", f"assemble {hand[-1]}", "end"]
        tables.play(game, user, *orders)
    if tables.waiting(game) == [ben]:
        tables.play(game, ben, "end")
    return game, ben


def test_an_attack_is_previewed_and_outlives_an_update_and_can_be_undone(browse, ada, skirmish):
    game, ben = skirmish
    page = browse(ada, **TAPPING)
    page.goto(f"/games/{game.pk}")
    fingers = Fingers(page)
    fingers.line_up(command("attack", servants={"s1": "e1"}))
    expect(page.locator('[data-spot="e1"] .fate')).to_have_text("Falls")
    expect(page.locator('[data-spot="s1"] .fate')).to_have_text("−1")
    expect(page.locator(".arrows .shaft")).to_have_count(1)

    tables.play(game, ben, "offer draw")
    page.evaluate("dispatchEvent(new Event('online'))")
    expect(page.locator("#log")).to_contain_text("draw")
    expect(page.locator("#bar")).to_contain_text("offered a draw")
    expect(page.locator('[data-spot="e1"] .fate')).to_have_text("Falls")

    fingers.press("Orders")
    fingers.press("Take back")
    expect(page.locator('#resting [data-verb="attack"]')).to_be_visible()
    assert not match_of(game).view(0).battle


def test_a_trap_is_sprung_and_damage_divided_by_tapping(browse, ada, skirmish):
    game, ben = skirmish
    hand = sorted(held.card for held in tables.seen_by(game, ada).view.hand)
    tables.play(game, ada, f"room {hand[0]}", f"reagents {hand[1]}", "keep", "end")
    imps = [held.card for held in tables.seen_by(game, ben).view.hand]
    tables.play(game, ben, f"reagents {imps[0]}", f"assemble {imps[1]}")
    tables.play(game, ben, "attack s1, s2 -> e1", "end auto")
    page = browse(ada, **TAPPING)
    page.goto(f"/games/{game.pk}")
    expect(page.locator(".arrows .shaft.attack")).to_have_count(2)
    fingers = Fingers(page)
    fingers.play(command("spring", room="r1", target="e1"))
    expect(page.locator('[data-spot="e1"] .mark.damage')).to_have_text("1 dmg")
    page.set_viewport_size({"width": 360, "height": 520})
    fingers.play(command("end"))
    expect(page.locator('[data-spot="e1"].choosable')).to_be_in_viewport(ratio=0.9)
    fingers.play(command("divide", shares={"e1": 1, "e2": 2}))
    if match_of(game).view(0).asked == "order":
        fingers.play(command("order"))
    assert not match_of(game).view(0).enemy.servants


def test_starters_abilities_and_their_questions_are_answered_by_tapping(browse, ada):
    ability = "when this is assembled: you may deal 1 to target servant"
    lines = ("type: servant", "stats: 1/1/0/9", "starter: yes", "keywords: eager")
    names, card_set = cards("Elf", 11, *lines, ability, "pay C: fortify 2")
    deck = "".join(f"4 {name}\n" for name in names)
    ben = tables.player("Ben")
    game = duel(deck, f"Starter: {names[0]}\n{deck}", me=ada, opponent=ben, card_set=card_set)
    page = browse(ada, **TAPPING)
    page.goto(f"/games/{game.pk}")
    fingers = Fingers(page)
    expect(page.locator(".tray .face")).to_have_count(11)
    fingers.play(command("starter", choice=names[1]))
    play_until(game, ada, ben, lambda view: view.asked == "turn")
    hand = [held.card for held in match_of(game).view(0).hand]
    tables.play(game, ada, f"room {hand[0]}", f"reagents {hand[1]}", "dismiss")
    page.reload()
    for move in (
        command("assemble", card=hand[2]),
        command("use"),
        command("target", choice="s1"),
        command("activate", ability="s2"),
        command("familiar", servant="s1"),
    ):
        fingers.play(move)
    own = match_of(game).view(0).own
    assert (own.familiar.card, own.familiar.damage, own.fortification) == (names[1], 1, 2)


def test_a_mulligan_and_a_room_by_keyboard_alone(browse, ada):
    game = duel(MINE, THEIRS, me=ada, card_set=CARD_SET)
    play_until(game, ada, None, lambda view: view.asked == "mulligan")
    page = browse(ada, reduced_motion="reduce")
    page.goto(f"/games/{game.pk}")
    dismiss(page)
    page.locator(".held").first.focus()
    for key in ("Enter", "ArrowRight", "Space", "ArrowLeft", "ArrowLeft", "Tab"):
        page.keyboard.press(key)
    page.get_by_role("button", name="Mulligan (2)").and_(page.locator(":focus")).press("Enter")
    Fingers(page).until("[data-mulliganed]")
    expect(page.get_by_role("button", name="Keep this hand").last).to_be_focused()
    assert len(match_of(game).view(0).set_aside) == 2
    page.keyboard.press("Enter")
    Fingers(page).until(":is([data-asked=turn], [data-asked=defence])")
    play_until(game, ada, None, lambda view: view.asked == "turn")
    page.reload()
    page.locator(".held").first.focus()
    for key in ("Enter", "Tab", "Tab", "Enter"):
        page.keyboard.press(key)
    Fingers(page).until("#workshop-near .room")
    expect(page.locator("#workshop-near .room")).to_have_count(1)


def test_several_picks_are_sent_in_the_order_that_they_were_ticked(browse, ada):
    game = duel(MINE, THEIRS, me=ada, card_set=CARD_SET)
    play_until(game, ada, None, lambda view: view.asked == "mulligan")
    page = browse(ada, **TAPPING)
    page.goto(f"/games/{game.pk}")
    open_drawer(page, "desk")
    page.tap('#desk [href="#moves"]')
    page.tap("#moves-mulligan > summary")
    boxes = page.locator("#moves-mulligan [type=checkbox]")
    ticked = [boxes.last, boxes.first]
    names = [box.get_attribute("value") for box in ticked]
    assert len(set(names)) == 2
    for box in ticked:
        box.tap()
    page.tap("#moves-mulligan button")
    expect(page.locator("#toast")).to_contain_text(f"You played: mulligan {', '.join(names)}.")


def test_cards_open_and_are_played_without_script(browse, ada, skirmish):
    game, _ = skirmish
    page = browse(ada, java_script_enabled=False, reduced_motion="reduce")
    page.goto(f"/games/{game.pk}")
    page.locator(".held").first.click()
    page.get_by_role("button", name="Lay as a room").click()
    expect(page.locator("#workshop-near .room")).to_have_count(2)
    page.locator("#moves-attack > summary").click()
    page.locator('[name="assign.servants.s1"]').select_option("e1")
    page.locator("#moves-attack button.primary").click()
    expect(page.locator(".aim")).to_contain_text("attacks Imp")
    expect(page.locator('[data-spot="e1"] .fate')).to_have_text("Falls")


def test_a_crowded_table_is_light_and_fits_the_narrowest_phone_for_anyone(browse, ada):
    first, second = list(shipped_lists().values())[:2]
    game = duel(first, second, me=ada, is_public=True)
    play_until(game, ada, None, lambda view: view.turn > 9 or view.waiting_for is None)
    for reader in (ada, None):
        narrow = {"width": 360, "height": 740}
        page, answers = browse(reader, viewport=narrow, reduced_motion="reduce"), []
        page.on("response", answers.append)
        page.goto(f"/games/{game.pk}")
        weight = sum(
            len(gzip.compress(answer.body())) for answer in answers if answer.status == 200
        )
        print(f"The page and all that it loads: {weight:,} bytes compressed")
        assert 30_000 < weight < 150_000
        assert fits(page)
        assert page.locator("#hand").count() == bool(reader)
        if reader:
            found = Axe().run(page, context="#board", options=AXE).response["violations"]
            assert [(it["id"], it["nodes"][0]["html"]) for it in found] == []
        page.locator("#workshop-far .scrapheap").click()
        expect(page.locator(":popover-open .face").first).to_be_visible()
