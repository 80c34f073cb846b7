"""What surrounds every page: navigation, the policy, error pages and the guides."""

import re
from pathlib import Path

import pytest
from django.conf import settings
from django.http import HttpResponse
from django.template import Context, Template
from django.test import Client
from django.utils.html import escape
from django.views.defaults import permission_denied, server_error

from games.models import Playgroup
from games.rules import registered
from games.web.icons import ICONS
from games.web.middleware import POLICY, content_security_policy


def test_moderation_shows_to_organisers_and_the_mailbox_in_the_demo(ada, visit, settings):
    client = visit(ada)
    assert not re.search('href="/(moderation|mailbox)"', client.get("/rules").text)
    Playgroup.objects.create(name="Club").memberships.create(user=ada, role="organiser")
    settings.DEMO = True
    found = re.findall('href="/(moderation|mailbox)"', client.get("/rules").text)
    assert sorted(found) == ["mailbox", "moderation"]


def test_pages_get_the_strict_policy_unless_they_have_their_own(client, db, rf):
    for path in ("/", "/no-such-page"):
        assert client.get(path)["Content-Security-Policy"] == POLICY
    own = HttpResponse(headers={"Content-Security-Policy": "sandbox"})
    assert (
        content_security_policy(lambda _: own)(rf.get("/"))["Content-Security-Policy"] == "sandbox"
    )


def test_a_signed_out_player_is_offered_the_way_back_to_their_game(game, client):
    for path in (game.get_absolute_url(), "/games/nosuchgame"):
        page = client.get(path, follow=True).text
        assert f'name="next" value="{path}"' in page
        assert game.name not in page


def test_errors_say_what_happened(db, rf, client):
    assert "had expired" in Client(enforce_csrf_checks=True).post("/practice").text
    assert "could not read" in client.get("/", headers={"Host": "elsewhere.example"}).text
    assert "not open to you" in permission_denied(rf.get("/"), Exception()).text


def test_the_page_for_a_fault_needs_no_database(rf):
    assert "Your games are safe" in server_error(rf.get("/")).text


@pytest.mark.parametrize("rules", registered().values(), ids=registered())
def test_a_rules_page_holds_the_whole_rulebook(client, db, rules):
    page = client.get(f"/rules/{rules.slug}").text
    for section in rules.rulebook():
        for block in section.blocks:
            words = [card.name for card in getattr(block, "cards", ())]
            words += [cell for row in getattr(block, "rows", ()) for cell in row]
            words += getattr(block, "text", "").splitlines()
            assert [text for text in (section.title, *words) if escape(text) not in page] == []
    assert client.get("/rules/chess").status_code == 404


def test_the_email_guide_warns_where_replies_are_not_read(client, db, settings):
    assert "not set up to receive" not in client.get("/help/email").text
    settings.REPLY_ADDRESS = ""
    assert "not set up to receive" in client.get("/help/email").text


def test_every_icon_that_a_template_names_is_drawn():
    templates = Path(settings.BASE_DIR, "templates").rglob("*.html")
    named = {name for t in templates for name in re.findall(r'{% icon "(.*?)"', t.read_text())}
    assert "mail" in named
    assert named - set(ICONS) == set()


def test_an_avatar_keeps_a_name_as_text():
    drawn = Template("{% load design %}{% avatar name %}").render(Context({"name": "<b> ada"}))
    assert ">&lt;A</span>" in drawn
