"""Antidote in Chromium at phone size: by tapping, by keyboard, and with JavaScript off."""

import re
from html import unescape

import pytest
from axe_playwright_python.sync_playwright import Axe
from playwright.sync_api import expect

from games.engine.dice import Dice
from games.models import Game
from games.play import matches
from games.rules.antidote.cards import FORMULAS, SYRINGE
from games.rules.antidote.judgement import worst_first
from games.rules.antidote.prompts.shortcuts import moves_next
from tests.browser.one_screen import SMALL_PHONE, assert_one_screen, dismiss, open_drawer
from tests.support.tables import good_move, log_of, play, players, seen_by, start, waiting

pytestmark = pytest.mark.django_db(transaction=True)

# Preloading would copy the styles into the page, which its security policy forbids.
AXE = {"preload": False, "resultTypes": ["violations"]}
PHONE = {"has_touch": True, "reduced_motion": "reduce", "viewport": SMALL_PHONE}
TABLE = (".plate", ".vault p", ".fan input", "#offers button")


@pytest.fixture(autouse=True)
def _the_same_deal(monkeypatch):
    monkeypatch.setattr(matches, "mixed_seed", lambda secret, values: "tapping")


def sit(browse, game, user, **options):
    page = browse(user, **PHONE | options)
    page.goto(game.get_absolute_url())
    return page


def catch_up(page):
    """Polls now, as on coming back to the tab, instead of waiting for the timer."""
    with page.expect_response(re.compile("/live")) as poll:
        page.evaluate("document.dispatchEvent(new Event('visibilitychange'))")
    if poll.value.status == 200:
        token = re.search(r'data-token="(\w+)"', poll.value.text())[1]
        expect(page.locator("#game")).to_have_attribute("data-token", token)


def tap_card(page, name):
    page.locator(f'#hand [value="{name}"]').first.tap()


def send(page, selector):
    with page.expect_response(re.compile("/move")) as sent:
        page.tap(selector)
    assert sent.value.status == 302, sent.value.text()
    expect(page.locator("#game")).not_to_have_attribute("aria-busy", "true")


def tap_out(page, move):
    """Plays a command with taps alone."""
    verb, way = move.verb, move.maybe("direction")
    button = f"#offers [data-verb={verb}]" + (f"[data-direction={way}]" if way else "")
    if verb not in ("syringe", "decline"):
        tap_card(page, move.one("card"))
    if verb not in ("trade", "syringe", "cabinet"):
        return send(page, button)
    page.tap(button)
    if verb == "trade":
        for partner in move.many("players"):
            page.tap(f"[data-partner][value={partner}]")
        for term in {"wanted", "promised"} & move.values.keys():
            page.tap(f'#terms [name={term}][value="{move.one(term)}"]')
    elif player := move.maybe("player"):
        page.tap(f"[data-player={player}]")
    else:
        page.locator(f'.target[data-spot="{move.maybe("take") or move.one("card")}"]').first.tap()
    return send(page, "#confirm")


def match_of(game):
    return matches.open_match(Game.objects.get(pk=game.pk), ())


def secrets_from(game, user):
    """The cards in other hands that this player has never been shown."""
    match, told = match_of(game), log_of(game, user)
    held = {card for seat in match.state.seats for card in seat.hand}
    return {card for card in held - {SYRINGE} if card not in told}


def test_three_players_finish_a_round_by_tapping(browse):
    game, users = start(3, options={"rounds": "1"}), players(3)
    pages = {user: sit(browse, game, user) for user in users}
    openings, checked, bars = [], 0, set()
    while asked := waiting(game):
        page, match, seat = pages[asked[0]], match_of(game), users.index(asked[0])
        catch_up(page)
        assert_one_screen(page, *TABLE)
        bars.add(page.locator("#dock").bounding_box()["y"])
        source, secrets = unescape(page.content()), secrets_from(game, asked[0])
        assert not [card for card in secrets if card in source]
        checked += len(secrets)
        view, prompt = match.view(seat), match.prompt(seat)
        move = match.rules.bot(view, prompt, Dice(str(checked)))
        if view.call is None:  # each action once, then discards to end the round
            untried = [a for a in prompt.actions if not a.anytime and a.summary not in openings]
            openings += [action.summary for action in untried[:1]]
            move = untried[0].examples[-1] if untried else prompt.default
        tap_out(page, move)
    told = log_of(game)
    assert all(deed in told for deed in ("passes", "offers", "random card", "uses a syringe"))
    assert checked > 100
    assert len(bars) == 1
    for page in pages.values():
        catch_up(page)
        expect(page.locator("#result")).to_contain_text("Game over")
        expect(page.locator("#result:modal .drinks")).to_be_in_viewport()

    page.locator("#result").get_by_role("link", name="Replay").tap()
    page.tap("#on")
    expect(page.locator("#count")).to_contain_text("2 of")
    page.keyboard.press("ArrowRight")
    expect(page).to_have_url(re.compile("step=3"))


def test_a_half_made_choice_and_half_typed_chat_survive_a_live_update(browse):
    game = start(3)
    caller = waiting(game)[0]
    reader, third = (user for user in players(3) if user != caller)
    play(game, caller, f"discard {seen_by(game, caller).view.me.hand[0].name}")
    page, hand = sit(browse, game, reader), seen_by(game, reader).view.me.hand
    tap_card(page, hand[3].name)
    open_drawer(page, "orders")
    page.tap("#order-forms > summary")
    page.tap("#orders-rank > summary")
    page.locator("#orders-rank .ranking button").nth(1).tap()
    open_drawer(page, "chat")
    page.locator("#chat-text").press_sequentially("good lu")
    play(game, third, good_move(game, third))

    expect(page.locator(".chair.answered")).to_have_count(2, timeout=8000)  # by its own timer
    page.keyboard.type("ck")
    expect(page.locator("#chat-text")).to_have_value("good luck")
    expect(page.locator("#hand :checked")).to_have_value(hand[3].name)
    expect(page.locator('#orders-rank [data-rank="1"]')).to_have_count(1)
    page.keyboard.press("Enter")
    expect(page.locator(".remarks")).to_contain_text("good luck")
    expect(page.locator("#chat-text")).to_have_value("")
    page.keyboard.press("Escape")
    send(page, "#offers [data-verb=discard]")
    assert hand[3] not in seen_by(game, reader).view.me.hand


def test_a_games_script_can_fill_a_form_for_the_player_to_finish(browse):
    game = start(2)
    user = waiting(game)[0]
    page, card = sit(browse, game, user), seen_by(game, user).view.me.hand[2].name
    page.evaluate(
        "(card) => turnpost.table.fill(turnpost.table.actions('pass', {card})[0], {card})", card
    )
    page.locator("#moves-pass").get_by_label("right").tap()
    send(page, "#moves-pass button")
    expect(page.locator("#toast")).to_contain_text(f"You played: pass right {card}.")


def test_a_hidden_tab_does_not_poll(browse):
    game, page, polls = start(2), browse(players(1)[0]), []
    page.clock.install(time=0)
    page.clock.pause_at(3600)  # or a slow machine would reach the next poll by itself
    page.goto(game.get_absolute_url())
    page.on("request", lambda request: polls.append(request.url))
    page.evaluate("Object.defineProperty(document, 'hidden', {value: true, configurable: true})")
    page.clock.run_for(60_000)
    page.evaluate("delete document.hidden")
    catch_up(page)
    assert sum("/live" in url for url in polls) == 1


def test_a_move_with_javascript_off(browse):
    game = start(3)
    user = waiting(game)[0]
    page = sit(browse, game, user, java_script_enabled=False)
    card = seen_by(game, user).view.me.hand[0].name
    page.click("#moves-pass > summary")
    form = page.locator("#moves-pass form")
    form.get_by_label("left").check()
    form.get_by_label(card).check()
    form.get_by_role("button", name="Pass").click()
    expect(page.locator("#toast")).to_contain_text(f"You played: pass left {card}.")


def test_a_syringe_by_keyboard_alone(browse):
    game = start(9)
    user = waiting(game)[0]
    page = sit(browse, game, user)
    page.locator("#hand input").first.focus()
    page.keyboard.press("ArrowRight")
    for _ in range(5):
        page.keyboard.press("Tab")
    expect(page.locator(":focus")).to_contain_text("Syringe")
    for _ in ("open it", "the first player", "confirm"):
        page.keyboard.press("Enter")
    expect(page.locator("#toast")).to_contain_text("Done.")
    assert f"{user.name} draws a random card" in log_of(game)


@pytest.mark.parametrize(("scheme", "width"), [("light", 360), ("dark", 1280)])
def test_nine_long_names_fit_with_no_serious_accessibility_fault(browse, scheme, width):
    users = players(9)
    for number, user in enumerate(users):
        user.name = f"{number}{'W' * 39}"
        user.save()
    game = start(users)
    default_moves(game, 27)
    user, size = waiting(game)[0], {"width": width, "height": 800}
    page = sit(browse, game, user, color_scheme=scheme, viewport=size)
    tap_card(page, seen_by(game, user).view.me.hand[0].name)
    page.tap("#offers [data-verb=trade]")
    page.evaluate("document.querySelectorAll('#play details').forEach((it) => (it.open = true))")
    assert page.evaluate("document.documentElement.scrollWidth") == width
    found = Axe().run(page, context="#play", options=AXE).response["violations"]
    serious = [fault for fault in found if fault["impact"] in ("serious", "critical")]
    assert not [(fault["id"], fault["nodes"][0]["html"]) for fault in serious]

    page.tap("#back-out")
    swap = next(a for a in seen_by(game, user).prompt.actions if a.verb == "cabinet").examples[0]
    tap_out(page, swap)
    assert "from the cabinet" in log_of(game)


def default_moves(game, count):
    for _ in range(count):
        user = waiting(game)[0]
        play(game, user, seen_by(game, user).prompt.default)


def test_nine_full_workstations_the_cabinet_and_the_teams_fit_one_screen(browse):
    game = start(9)
    default_moves(game, 9 * 9)
    page = sit(browse, game, waiting(game)[0])
    expect(page.locator(".chair .tile")).to_have_count(9 * 9)
    assert_one_screen(page, *TABLE, ".chair .tile", "#cabinet .tile", "#teams li")


def test_the_end_of_a_round_takes_over_until_it_is_dismissed(browse):
    game = start(2, options={"rounds": "2"})
    default_moves(game, 2 * 9 - 1)
    page = sit(browse, game, waiting(game)[0])
    default_moves(game, 1)
    catch_up(page)
    expect(page.locator("#round-end:modal")).to_be_visible()
    page.reload()
    assert f"The antidote was {match_of(game).state.results[0].antidote}" in dismiss(page)
    page.reload()
    assert not dismiss(page)
    page.get_by_role("button", name="Scores").tap()
    assert "Round 1" in dismiss(page)


def test_a_switch_shows_what_is_in_force_and_that_this_question_is_left_to_the_player(browse):
    game = start(3)
    default_moves(game, 1)
    user = waiting(game)[0]
    page = sit(browse, game, user)
    open_drawer(page, "orders")
    send(page, "#switch-worthless")
    expect(page.get_by_role("switch", name="Give up worthless cards")).to_be_checked()
    assert seen_by(game, user).view.mine.orders.worthless
    page.touchscreen.tap(200, 60)  # beside the drawer
    expect(page.locator("#tabs .on")).to_have_text("1 on")
    assert_one_screen(page, *TABLE, ".tip.caveat", "#toast .flash")
    page.tap(".tip.caveat a")
    send(page, "#switch-worthless")
    assert not seen_by(game, user).view.mine.orders.worthless


def test_each_formula_has_its_own_colour_and_symbol_on_the_page(browse):
    game = start(9)
    page = sit(browse, game, players(1)[0])
    drawn = page.locator(".notebook li").evaluate_all(
        """(rows) => rows.map((row) => [
            getComputedStyle(row).getPropertyValue("--hue"),
            document.querySelector(row.querySelector("use").getAttribute("href")).innerHTML,
        ])"""
    )
    assert [colour for colour, _ in drawn] == [formula.colour for formula in FORMULAS]
    assert len({shape for _, shape in drawn}) == len(FORMULAS)


def test_whoever_moves_next_leaves_both_orders_by_tapping(browse):
    game = start(players(3))
    [caller] = waiting(game)
    play(game, caller, seen_by(game, caller).prompt.default)
    views = {user: seen_by(game, user).view for user in waiting(game)}
    [user] = [user for user, view in views.items() if moves_next(view)]
    answer, *_, kept = (card.name for card in worst_first(views[user].mine))
    page = sit(browse, game, user)
    tap_card(page, kept)
    send(page, "#ahead [data-direction=left]")
    send(page, "#routine")
    orders = seen_by(game, user).view.mine.orders
    assert (orders.worthless, orders.queued.one("card")) == (True, kept)
    expect(page.locator("#ahead, #routine")).to_have_count(0)
    tap_card(page, answer)
    send(page, "#offers [data-verb=discard]")
    [last] = waiting(game)
    play(game, last, seen_by(game, last).prompt.default)
    assert f"{user.name} calls a pass to the left" in log_of(game)
