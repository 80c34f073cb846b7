"""What the Lab Mayhem table shows at a glance, and its battle preview."""

import re

import pytest

from games.play.lobby import lobbies
from tests.support import tables
from tests.web.decks.samples import NAMES

_HEXER = """type: servant
cost: C
stats: 1/3/0/5
starter: yes
keywords: eager
reagent: CCC, recycles
pay C: stun this for 2 recalls; place 1 +1/+1/+0/+1 counter on this; deal 2 to this
"""
_COAT = "type: transmutation\ncost: C\nalways: host gets +0/+0/+2/+0\nreagent: CCC, recycles\n"
CARD_SET = f"[Hexer]\n{_HEXER}" + "".join(f"[{name}]\n{_COAT}" for name in NAMES)
DECK = "1 Hexer\n" + "".join(f"4 {name}\n" for name in NAMES).replace("4", "3", 1)


@pytest.fixture
def hexed(client, db):
    """The player to move has a servant that is hurt, stunned, and has a counter and a coat."""
    people = tables.players(2)
    terms = lobbies.Terms(rules="labmayhem", capacity=2, card_set=CARD_SET, is_public=True)
    game = lobbies.start_at_once(terms, people, decks=(DECK, DECK))
    while (view := tables.seen_by(game, user := tables.waiting(game)[0]).view).asked != "turn":
        tables.play(game, user, tables.good_move(game, user))
    room, reagent, coat = (held.card for held in view.hand[:3])
    tables.play(game, user, f"room {room}", f"reagents {reagent}", "dismiss")
    tables.play(game, user, f"assemble {coat} on s1", "activate s1")
    client.force_login(user)
    return game, user, coat


def test_damage_counters_stuns_and_attachments_are_on_the_card_for_anyone(client, hexed):
    game, user, coat = hexed
    tables.play(game, user, "end")
    client.logout()
    page = client.get(f"/games/{game.pk}").text
    marks = re.findall(r'class="mark (\w+)"[^>]*>([^<]+)', page)
    assert marks == [("damage", "2 dmg"), ("stun", "Stun 2"), ("counter", "▲ ×1")]
    assert f"Attached: </span>{coat}" in page
    assert 'class="gauge armor up"' in page
    assert 'name="line"' not in page


def test_a_preview_says_what_would_happen_and_ignores_nonsense(client, hexed):
    path = f"/games/{hexed[0].pk}/battle"
    assert client.get(path, {"verb": "attack", "s1": "lab"}).json()["fates"] == {"lab": "−2"}
    for verb in ("attack", "block"):
        answer = client.get(path, {"verb": verb, "s1": "\0", "s9": "lab", "t1": "e1"}).json()
        assert answer["fates"] == {}


def test_a_game_without_battles_has_no_preview(client, db):
    assert client.get(f"/games/{tables.start(is_public=True).pk}/battle").status_code == 404
