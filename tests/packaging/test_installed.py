"""The built wheel, installed outside the checkout beside a third game's own package."""

import re
import shutil
import subprocess
import sys
import sysconfig
import venv
import zipfile
from pathlib import Path

import pytest

from tests.support import mail_client
from tests.support.servers import wait_for
from tests.support.site import CHECKOUT, Site
from tests.support.visitor import Visitor

PACKAGES = ("turnpost", "accounts", "games", "templates")
NEW_TABLE = {"capacity": 2, "clock": "fixed", "limit": 3600, "bank": 3600, "increment": 3600}
NEW_TABLE |= {"reminder": 86400, "absence": "standin", "seating": "joined"}


@pytest.fixture(scope="module")
def built(tmp_path_factory):
    """Built from copies, as setuptools leaves its work beside the source."""
    folder, clean = tmp_path_factory.mktemp("built"), shutil.ignore_patterns("__pycache__")
    for package in PACKAGES:
        shutil.copytree(CHECKOUT / package, folder / "source" / package, ignore=clean)
    for name in ("pyproject.toml", "README.md"):
        shutil.copy(CHECKOUT / name, folder / "source")
    shutil.copytree(Path(__file__).parent / "third_game", folder / "third", ignore=clean)
    pip = [sys.executable, "-m", "pip", "--quiet"]
    build = ["wheel", "--no-deps", "--no-build-isolation", "./source", "./third"]
    subprocess.run([*pip, *build], cwd=folder, check=True)

    venv.create(folder / "venv")
    # The dependencies are borrowed from this environment, so that the test needs no network.
    (site_packages,) = (folder / "venv").glob("lib/*/site-packages")
    install = ["--python", folder / "venv/bin/python", "install", "--no-deps", "--no-index"]
    subprocess.run([*pip, *install, *folder.glob("*.whl")], check=True)
    (site_packages / "borrowed.pth").write_text(sysconfig.get_path("purelib"))
    return folder


def test_the_wheel_holds_every_file_of_the_source(built):
    files = [path for package in PACKAGES for path in (CHECKOUT / package).rglob("*")]
    wanted = {str(f.relative_to(CHECKOUT)) for f in files if f.is_file() and f.suffix != ".pyc"}
    with zipfile.ZipFile(next(built.glob("turnpost-[0-9]*.whl"))) as wheel:
        assert wanted - set(wheel.namelist()) == set()


def test_the_demo_plays_a_move(built, tmp_path):
    with Site(tmp_path, installed=built / "venv/bin") as site:
        site.serve("demo")
        link = wait_for(lambda: re.search(r"http\S+/link/\S+", site.log.read_text()), "the link")
        visitor = Visitor(link[0])
        pages = {
            path: visitor.page(site.url + path)
            for path in re.findall(r'"(/games/\w+)"', visitor.home)
        }
        (path,) = [
            path for path, page in pages.items() if "High Card" in page.partition("</title>")[0]
        ]
        assert len(pages) == 4  # a practice game of each kind, and the table for two friends
        for asset in {a for page in pages.values() for a in re.findall(r'"(/static/[^"]+)"', page)}:
            assert visitor.page(site.url + asset)
        card = re.search(r'name="pick.card" value="(\w+)"', pages[path])[1]
        assert f"You played: show {card}" in visitor.type_command(site.url + path, f"show {card}")


def test_the_third_game_keeps_the_contract(built, tmp_path):
    check = (
        "from games.engine.testing import check_contract; from games.engine import Setup;"
        "from games.rules import rules_named as named;"
        "print(sum(bool(check_contract(named('highcard'), Setup(2 + n % 2, str(n))).result)"
        " for n in range(10)))"
    )
    assert (
        subprocess.check_output([built / "venv/bin/python", "-c", check], cwd=tmp_path) == b"10\n"
    )


def test_the_third_game_is_played_by_mail_and_on_the_web(built, tmp_path, smtp):
    mail = {"EMAIL_URL": smtp.url, "REPLY_ADDRESS": "play@turnpost.test"}
    with Site(tmp_path, installed=built / "venv/bin", **mail) as site:
        site.serve()
        url = site.run("newgame", "highcard", "ada@example.org", "ben@example.org").stdout.split()[
            -1
        ]
        ben = Visitor(site.run("signin", "ben@example.org").stdout.strip())

        def turns():
            mails = smtp.mail_to("ada@example.org")
            taps = [(m, t) for m in mails for t in mail_client.taps(m) if t.command[:4] == "show"]
            return list({mail["Reply-To"]: (mail, tap) for mail, tap in taps}.values())

        for trick in range(3):
            turn = wait_for(lambda trick=trick: turns()[trick:], "Ada's turn mail")[0]
            site.run("receive", stdin=mail_client.tapped(*turn).as_bytes())
            card = re.search(r'name="pick.card" value="(\w+)"', ben.page(url))[1]
            page = ben.type_command(url, f"show {card}")
        assert "took the most" in page
        wait_for(
            lambda: "Game over" in mail_client.text_of(smtp.mail_to("ada@example.org")[-1]),
            "the last mail",
        )


def test_the_third_game_has_deck_pages_and_its_own_table(built, tmp_path):
    with Site(tmp_path, installed=built / "venv/bin") as site:
        site.serve()
        site.run("newgame", "antidote", "ada@example.org", "--bots", "2")
        ada = Visitor(site.run("signin", "ada@example.org").stdout.strip())
        decks = f"{site.url}/decks"
        assert "?rules=highcard" in ada.page(decks)
        assert "Nobles" in ada.page(f"{decks}?rules=highcard")
        assert "Emperor" in ada.page(f"{decks}/ready?rules=highcard&name=Nobles")
        assert "Squire" in ada.page(f"{decks}/sets/standard/download?rules=highcard")
        found = ada.page(f"{site.url}/cards/highcard?q=pa")
        assert re.findall(r'plain-card">The (\w+)', found) == ["Pawn", "Page"]

        new_set = f"{decks}/sets/new?rules=highcard"
        assert "at least 5 cards" in ada.send_form(new_set, text="Ant", name="Zoo")
        assert "The Elk" in ada.send_form(new_set, text="Ant\nBee\nCat\nDog\nElk", name="Zoo")

        mine = {"rules": "highcard", "name": "Mine", "text": "duke\npawn\npage\nearl\nqueen"}
        assert "There is no Jester" in ada.send_form(f"{decks}/new", **mine | {"text": "jester"})
        assert "“Mine” is saved." in ada.send_form(f"{decks}/new", **mine, save="")
        assert not [name for name in ("Mine", "Zoo") if name in ada.page(decks)]

        new_table = f"{site.url}/tables/new?rules=highcard"
        lobby = ada.send_form(new_table, **NEW_TABLE)
        choose = site.url + re.search(r'href="(/games/\w+/deck)"', lobby)[1]
        own = re.search(r'value="(own \w+)"', ada.page(choose))[1]
        assert "Your deck is chosen" in ada.send_form(choose, deck=own)
        url = choose.removesuffix("/deck")
        ada.send_form(f"{url}/lobby", do="add-bot")
        ada.send_form(f"{url}/lobby", do="start")

        table = ada.page(url)
        assert "0 cards lie face up." in table
        hand = set(re.findall(r'name="line" value="show (\w+)"', table))
        assert len(hand) == 3
        assert hand < {"Duke", "Pawn", "Page", "Earl", "Queen"}
        assert "/static/highcard/table.css" in table
        assert ".high-card" in ada.page(f"{site.url}/static/highcard/table.css")
        assert "Pawn\nPage\nEarl\nDuke\nQueen" in ada.page(choose)
        assert "The Emperor" in ada.page(f"{url}/cards")
