"""In Chromium: a report arrives, a moderator mends the game, and it is played to the end."""

from playwright.sync_api import expect

from games.models import Game
from tests.browser.one_screen import open_drawer
from tests.support.moderators import staff
from tests.support.tables import good_move, player, players, seen_by, start, waiting

NARROW = {"width": 360, "height": 740}


def fits(page):
    return page.evaluate("document.documentElement.scrollWidth <= innerWidth")


def take(page, action, reason):
    page.get_by_label("Reason").fill(reason)
    assert fits(page)
    page.get_by_role("button", name=action).click()
    assert fits(page)


def type_a_move(page, game, user):
    page.goto(f"/games/{game.pk}")
    open_drawer(page, "desk")
    page.get_by_label("Type a command").fill(good_move(game, user))
    page.locator("#command-form button").click()
    expect(page.locator("main")).to_contain_text("You played")


def post_a_move(page, game, user):
    """The same form from the same session, without the cost of drawing fifty pages."""
    csrf = next(cookie["value"] for cookie in page.context.cookies() if "csrf" in cookie["name"])
    form = {"text": good_move(game, user), "prompt": seen_by(game, user).prompt_id}
    sent = page.request.post(
        f"/games/{game.pk}/command", form=form, headers={"X-CSRFToken": csrf}, max_redirects=0
    )
    assert sent.status == 302


def test_a_reported_game_is_paused_given_a_substitute_resumed_and_finished(browse):
    (ada, ben), zed = players(2), player("Zed")
    game = start([ada, ben], name="Friday table", options={"rounds": "1"})
    hers, his, console = browse(ada), browse(zed), browse(staff(), viewport=NARROW)

    hers.goto(f"/games/{game.pk}")
    hers.goto(hers.locator("a", has_text="Report a problem").get_attribute("href"))
    hers.get_by_label("Stalling or absence").check()
    hers.get_by_label("What happened?").fill("Ben has gone to sea.")
    hers.get_by_role("button", name="Send the report").click()
    expect(hers.get_by_text("Waiting", exact=True)).to_be_visible()

    console.goto("/moderation")
    assert fits(console)
    console.get_by_role("link", name="Friday table: stalling or absence").click()
    expect(console.get_by_text("Ben has gone to sea.")).to_be_visible()
    expect(console.locator("main")).not_to_contain_text("Ada")
    report = console.url
    console.get_by_role("link", name="Manage Friday table").click()
    console.get_by_role("link", name="Pause").click()
    take(console, "Pause", "While we find a substitute.")
    hers.goto(f"/games/{game.pk}")
    expect(hers.locator("main")).to_contain_text("Reason: While we find a substitute.")

    console.get_by_role("link", name="Replace a player").click()
    console.get_by_label("Ben").check()
    console.get_by_label("email address").fill(zed.email)
    take(console, "Replace a player", "Ben is at sea.")
    expect(console.get_by_text("Substitute invited")).to_be_visible()
    his.goto(f"/games/{game.pk}")
    his.get_by_role("button", name="Take the seat").click()
    expect(his.locator("main")).to_contain_text("Zed takes over seat 2 from Ben.")

    console.get_by_role("link", name="Resume").click()
    take(console, "Resume", "Zed has the seat.")
    console.goto(report)
    console.get_by_label("Upheld", exact=True).check()
    console.get_by_label("Reply").fill("Zed has taken over.")
    console.get_by_role("button", name="Close and reply").click()
    expect(console.get_by_text("No report or game needs you")).to_be_visible()
    hers.goto("/standing")
    expect(hers.get_by_text("Zed has taken over.")).to_be_visible()

    pages = {ada: hers, zed: his}
    for _ in range(2):
        type_a_move(pages[waiting(game)[0]], game, waiting(game)[0])
    while asked := waiting(game):
        post_a_move(pages[asked[0]], game, asked[0])
    assert Game.objects.get(pk=game.pk).ending == "played"
    his.goto(f"/games/{game.pk}")
    expect(his.locator("main")).to_contain_text("Game over")
