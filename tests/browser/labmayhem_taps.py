"""Plays Lab Mayhem commands as a person would: by tapping the table, never by typing."""

from collections import Counter

from playwright.sync_api import expect

from games.engine.dice import Dice
from games.engine.events import Log
from games.models import Game
from games.play import matches, moves
from games.play.lobby import deck_choice, invitations, lobbies
from games.play.transaction import locked_game
from games.rules.labmayhem.play.position import GameInPlay
from tests.browser.one_screen import assert_one_screen

_CRAMPED = """() => {
  const all = (selector) => [...document.querySelectorAll(selector)];
  const spills = (it) =>
    it.scrollHeight > it.clientHeight + 1 || it.scrollWidth > it.clientWidth + 1;
  const isBroken = (name) => [...name.textContent.matchAll(/[^\\s-]+/g)].some((word) => {
    const range = new Range();
    range.setStart(name.firstChild, word.index);
    range.setEnd(name.firstChild, word.index + word[0].length);
    return range.getClientRects().length > 1;
  });
  const names = all(".tile-name, .standing");
  const faults = [...[...all(".rank, .hand"), ...names].filter(spills), ...names.filter(isBroken)];
  return faults.map((it) => `${it.className}: ${it.textContent.trim().slice(0, 30)}`);
}"""


def duel(mine, theirs, *, me, opponent=None, secret="a fixed deal", **terms):
    """A game with a known deal, from two deck lists. With no opponent, a bot plays."""
    game = lobbies.create_table(me, lobbies.Terms(rules="labmayhem", capacity=2, **terms))
    Game.objects.filter(pk=game.pk).update(secret=secret)
    with locked_game(game.pk) as table:
        if opponent:
            invitations.join_by_link(table, opponent, table.game.join_code)
        else:
            lobbies.add_bot(table, me)
        for seat, deck in zip(table.seats, (mine, theirs), strict=True):
            deck_choice.choose_list(table, seat, deck)
        lobbies.start(table, me)
    return game


def match_of(game):
    return matches.open_match(Game.objects.get(pk=game.pk), ["Ada", "Ben"])


def advice(match, seat=0):
    return match.rules.bot(match.view(seat), match.prompt(seat), Dice("taps"))


def assert_all_in_sight(page, *more):
    """The question, the buttons and every card are on the screen, with no name cut or broken."""
    assert_one_screen(page, ".bar-buttons > button", "#field .pile", *more)
    cramped = page.evaluate(_CRAMPED)
    assert not cramped, cramped


class Fingers:
    def __init__(self, page):
        self.page = page
        self.taps = 0

    def tap(self, selector):
        self.page.locator(selector).first.tap(position={"x": 12, "y": 14})
        self.taps += 1

    def hold(self, key):
        """A long touch with no `contextmenu`, as on iOS."""
        card = self.page.locator(f'[data-spot="{key}"]')
        card.dispatch_event("pointerdown", {"pointerType": "touch"})
        self.page.locator(".sheet:popover-open").wait_for()
        card.dispatch_event("pointerup", {"pointerType": "touch"})
        card.dispatch_event("click")

    def until(self, selector):
        """Waits for the server to have answered, and for this to be on the page."""
        self.page.locator(f"#game:not([aria-busy]) {selector}").first.wait_for(state="attached")

    def spot(self, key):
        self.tap(f'#mayhem [data-spot="{key}"]')

    def held(self, name):
        self.tap(f'[data-held="{name}"]:not(.chosen)')

    def press(self, label):
        self.tap(f'#mayhem :is(:popover-open, .bar) button:visible:text-matches("^{label}")')

    def choose(self, *values):
        for value in values:
            self.tap(
                f'.choosable:not(.chosen):is([data-spot="{value}"], [data-held="{value}"],'
                f' [value^="tray {value} "])'
            )

    def confirm(self):
        self.tap("#draft .bar-buttons .primary")

    def further(self, label):
        self.tap("#resting .more")
        self.tap(f'#sheet-further button:text-matches("^{label}")')

    def play(self, move):
        """Returns once the server has answered all that the taps sent."""
        before = self.page.locator("#tap [name=prompt]").get_attribute("value")
        getattr(self, f"_{move.verb}", self._answer)(move)
        self.until(f'#tap [name=prompt]:not([value="{before}"])')
        expect(self.page.locator("#toast .error")).to_have_count(0)

    def _answer(self, move):
        self.choose(*move.many("cards"), *move.many("choice"))
        self.confirm()

    def _discard(self, move):
        if self.page.locator("#mayhem[data-at-once]").count():
            return self.choose(move.one("cards"))
        return self._answer(move)

    def _start(self, move):
        self.press(f"Go {move.one('choice')}")

    def _use(self, move):
        self.press("Do it")

    def _skip(self, move):
        self.press("Skip it")

    def _end(self, move):
        self.tap('#resting [value="end"]')
        if self.page.locator("#sheet-doubt:popover-open").count():
            self.press("End it anyway")

    def _room(self, move):
        self.held(move.one("card"))
        self.press("Lay as a room")

    def _reagents(self, move):
        self.press("Reagents")
        for name in move.many("cards"):
            in_scrapheap = f'[value^="tray {name} "]:not(.chosen)'
            self.tap(in_scrapheap) if self.page.locator(in_scrapheap).count() else self.held(name)
        for name in move.many("hand"):
            self.held(name)
        self.confirm()

    def _keep(self, move):
        if self.page.locator('#mayhem[data-asked="mulligan"]').count():
            return self.confirm()
        self.further("Keep reagents back")
        self.choose(*move.many("reagents"))
        return self.confirm()

    def _expend(self, move):
        if not self.page.locator("#workshop-near .room.full").count():
            return self.further("Produce before changing familiar")
        self.further("Expend only")
        self.choose(*move.many("reagents"))
        return self.confirm()

    def _priority(self, move):
        self.further("Whom to scrap first")
        self.choose(*move.many("servants"))
        self.confirm()

    def _aim(self, move):
        for target in move.many("target") + move.many("second"):
            self.choose(target)
            self.confirm()

    def _assemble(self, move):
        self.held(move.one("card"))
        self.press("Assemble…?$")
        self._aim(move)

    def _activate(self, move):
        self.spot(move.one("ability"))
        self.press("Use its ability")
        self._aim(move)

    def _spring(self, move):
        self.spot(move.one("room"))
        self.press("Spring the trap")
        self._aim(move)

    def _familiar(self, move):
        self.spot(move.one("servant"))
        self.press("Make it your familiar")

    def _dismiss(self, move):
        self.tap("#workshop-near .familiar .tile")
        self.press("Send to your entourage")

    def _cleanup(self, move):
        self.further("Cleanup orders")
        for field in ("dismiss", "servants", "condition"):
            if field != "dismiss" or self.page.locator('[value^="tray dismiss"]').count():
                self.choose(*move.many(field))
                self.confirm()

    def _divide(self, move):
        for handle in Counter(move.shares("shares")).elements():
            self.spot(handle)
        self.confirm()

    def line_up(self, move):
        self.press(move.verb.capitalize())
        for servant, target in move.targets("servants").items():
            self.spot(servant)
            if self.page.locator('[data-tag="?"]').count():
                self.spot(target)

    def _attack(self, move):
        self.line_up(move)
        self.confirm()

    _block = _attack


def rearrange(game, user, change):
    """Edits the position in place. A standing order, which changes nothing else, saves it."""
    with locked_game(game.pk) as table:
        table.match.state.commit(Log())
        change(GameInPlay(table.match.state, Log()))
        moves.play(table, table.seat_of(user), ["standing triggers ask"], "")
