"""`turnpost demo`: the printed link signs in, and a move is played from the mailbox page."""

import re
from html import unescape

import requests

from tests.support.servers import wait_for
from tests.support.site import Site


def submit(browser, page, action, **fields):
    token = re.search(r'name="csrfmiddlewaretoken" value="(\w+)"', page.text)[1]
    sent = browser.post(action, {"csrfmiddlewaretoken": token, **fields})
    sent.raise_for_status()
    return sent


def test_a_move_is_played_from_the_demos_mailbox(tmp_path):
    with Site(tmp_path) as site, requests.Session() as browser:
        site.serve("demo")
        printed = wait_for(lambda: re.search(r"^ +(http\S+)", site.log.read_text(), re.M), "a link")
        submit(browser, browser.get(printed[1]), printed[1])

        def offers_a_move():
            page = browser.get(f"{site.url}/mailbox")
            return page if re.search(r'name="words"\s+value=', page.text) else None

        page = wait_for(offers_a_move, "the first turn mail")
        action = re.search(r'action="(/mailbox/[^"]+)"', page.text)[1]
        move = unescape(re.search(r'name="words"\s+value="([^"]+)"', page.text)[1])
        submit(browser, page, site.url + action, words=move)
        wait_for(
            lambda: f"You played: {move}" in unescape(browser.get(f"{site.url}/mailbox?text").text),
            "the answer",
        )

        submit(browser, page, f"{site.url}/demo/players", address="friend@demo.invalid")
        wait_for(
            lambda: "Newcomer invites you" in browser.get(f"{site.url}/mailbox").text,
            "the second player's invitation",
        )
