"""A small site with one of everything, and one person of every kind to visit it."""

import json
import re
import socket
from typing import NamedTuple
from urllib.parse import quote, urlencode

import pytest
from django.conf import settings as site_settings
from django.core.cache import cache
from django.db import connection, transaction
from django.test import Client

from accounts import api_tokens
from accounts.links import sign_in_url
from games.leagues.groups import invitations
from games.leagues.groups.roster import Person
from games.leagues.seasons import entries, lifecycle
from games.leagues.seasons.entry_links import entry_path
from games.leagues.seasons.plan import Format, Plan
from games.models import Game
from games.moderation import reports, sanctions
from games.moderation.actions import act
from games.notices.preferences import preferences_of
from games.play.lobby import invitation_links, lobbies, open_tables
from games.play.lobby.invitations import invite
from games.play.transaction import locked_game
from games.rules import rules_named
from tests.support.moderators import group_of
from tests.support.tables import good_move, player, seen_by, start, waiting

PEOPLE = (
    "visitor",  # signed out
    "stranger",
    "spectator",  # in the group, with no seat
    "player",  # whom the game waits for, and whose things the paths name
    "host",
    "rival",  # the organiser of another group, in which the players are too
    "organiser",
    "staff",
    "suspended",  # and otherwise staff, an organiser and seated
)

_WRITE = re.compile(r'(?:INSERT(?: OR \w+)? INTO|UPDATE|DELETE FROM) "(\w+)"')
_FOOTPRINTS = {"used_at", "last_login"}  # columns that any visit may touch
_BOOKKEEPING = {"django_session", "accounts_submission"}
_READ_MARKS = {"seen_at", "read_at"}  # and those that a GET may


class Page(NamedTuple):
    status_code: int
    sent_away: bool  # by htmx's kind of redirect, which has the status 200
    text: str
    location: str
    second_tap: str  # what went wrong when a form that changed something was sent again


@pytest.fixture
def world(clock, settings, monkeypatch):
    """Webhooks name a port that the test holds, though no duty runs to post anything there."""
    settings.ALLOW_PRIVATE_WEBHOOKS = True
    # Copying each template's context, which no walk reads, is much of a test client's work.
    monkeypatch.setattr("django.test.client.store_rendered_templates", lambda *a, **k: None)
    with socket.socket() as held:
        held.bind(("127.0.0.1", 0))
        yield World(f"http://127.0.0.1:{held.getsockname()[1]}/hook")


class World:
    """`names` fills paths and forms. `secrets` has texts, each with those who may be shown it."""

    def __init__(self, hook_url):
        self.hook_url, self.names, self.secrets = hook_url, {}, {}
        self.users = {name: player(name.title()) for name in PEOPLE[1:]}
        self._groups()
        self._games()
        self._decks()
        self._league()
        self._belongings()
        self._moderation()
        self.credentials, self.visited = {"visitor": ("", "")}, {}
        self.client = Client(raise_request_exception=False)
        for name, user in self.users.items():
            self.client.cookies.clear()
            self.client.force_login(user)
            session = self.client.cookies[site_settings.SESSION_COOKIE_NAME].value
            self.credentials[name] = (session, api_tokens.issue(user))
        self.names["api_token"] = self.users["player"].api_tokens.get().pk

    def _people(self, names):
        return [self.users[name] for name in names.split()]

    def _groups(self):
        self.group = group_of(*self._people("organiser spectator player host"), name="Privy Club")
        self.group.memberships.create(user=self.users["suspended"], role="organiser")
        rivals = group_of(*self._people("rival player host"), name="Rivals")
        self.names |= {"group_id": self.group.pk, "rival_group": rivals.pk}

    def _games(self):
        me, host, _ = seated = self._people("player host suspended")
        while waiting(game := start(seated, group=self.group, name="Privy table")) != [me]:
            game.delete()  # the deal decides who begins
        Game.objects.filter(pk=game.pk).update(host=host)
        over = start([host, me], group=self.group, name="Privy old table")
        act(over.pk, None, "void", "Dealt twice.")
        terms = lobbies.Terms(rules="antidote", capacity=4, name="Open lobby")
        waiting_room = lobbies.create_table(host, terms, group=self.group)
        with locked_game(waiting_room.pk) as table:
            lobbies.take_seat(table, me)
        with locked_game(lobbies.create_table(host, terms, group=self.group).pk) as listed:
            lobbies.take_seat(listed, me)
            open_tables.list_table(listed, host)
            guest = invite(listed, host, "friend@example.org").user
        self.game, move, prompt = game, good_move(game, me), seen_by(game, me).prompt_id
        self.names |= {
            "slug": "antidote",
            "game_id": game.pk,
            "over": over.pk,
            "lobby": waiting_room.pk,
            "public": start([host, me], is_public=True).pk,
            "listed": listed.game.pk,
            "table_invitation": invitation_links.code_for(listed.game.pk, guest),
            "forged_invitation": f"{listed.game.pk}-{guest.pk}-{'0' * 32}",
            "join_code": waiting_room.join_code,
            "seat": game.seats.get(user=me).number,
            "move": quote(move),
            "prompt": quote(prompt),
            "json_move": urlencode({"json": json.dumps({"prompt_id": prompt, "commands": [move]})}),
            "message_id": game.chat.create(author=self.users["suspended"], text="Table talk").pk,
            "table_form": "capacity=2&clock=fixed&limit=3600&bank=3600&increment=3600"
            "&reminder=86400&absence=standin&seating=joined&"
            + urlencode({f"option_{name}": value for name, value in game.options.items()}),
        }
        game.seats.filter(user=me).update(notes="Privy notes")
        members = {"spectator", "player", "host", "organiser", "suspended"}
        self.secrets |= {
            "the seed": (game.secret, set()),
            "a seat's luck": (game.seats.get(user=me).luck, {"player"}),
            "a seat's notes": ("Privy notes", {"player"}),
            "a private table": ("Privy table", members | {"staff"}),
            "a private group": ("Privy Club", members | {"staff"}),
            "a join link": (waiting_room.join_code, {"player", "host"}),
            "a table's invitation": (self.names["table_invitation"], set()),
            "a group's link": (self.group.join_code, {"organiser"}),
        }

    def _decks(self):
        me, host = self._people("player host")
        decks = rules_named("labmayhem").decks
        cards = decks.standard_set()
        terms = lobbies.Terms(rules="labmayhem", capacity=2)
        waiting_room = lobbies.create_table(host, terms, group=self.group)
        with locked_game(waiting_room.pk) as table:
            lobbies.take_seat(table, me)
        self.names |= {
            "duel": start([me, host], rules="labmayhem", group=self.group).pk,
            "duel_lobby": waiting_room.pk,
            "deck_id": me.decks.create(rules="labmayhem", name="Privy deck").pk,
            "set_id": self.group.card_sets.create(rules="labmayhem", name="Set", text=cards).pk,
            "ready_deck": quote(next(iter(decks.ready_decks(cards, waiting_room.options)))),
            "cards": quote(cards),
        }
        self.secrets["a deck's name"] = ("Privy deck", {"player"})

    def _league(self):
        me, organiser, spectator, suspended = self._people("player organiser spectator suspended")
        terms = lobbies.Terms(rules="labmayhem", capacity=2)
        league = lifecycle.open_season(self.group.pk, organiser, terms, Plan(format=Format.SWISS))
        entries.enter(league.pk, me)
        invitations.invite(self.group.pk, organiser, [Person(1, "Guest", "guest@example.org")])
        invitation = self.group.invitations.get()
        self.names |= {
            "league_id": league.pk,
            "entry_token": entry_path(league, spectator).rpartition("/")[2],
            "suspended_entry_token": entry_path(league, suspended).rpartition("/")[2],
            "group_code": self.group.join_code,
            "invitation_id": invitation.pk,
            "invitation_code": invitation.code,
            "unseen_user": spectator.pk,
            "season_form": "format=tables&starts_on=2027-02-01&round_length=86400&overrun=bots"
            "&knockout=0&divisions=1&promoted=2",
        }
        self.secrets["an invitation's link"] = (invitation.code, set())

    def _belongings(self):
        me = self.users["player"]
        mine = {name: preferences_of(user) for name, user in self.users.items()}["player"]
        player("Bouncer").suppressions.create(address="old@example.org", reason="bounce")
        hook = self.group.webhooks.create(style="json", url=f"{self.hook_url}/privy")
        self.names |= {
            "user_id": me.pk,
            "address": me.email,
            "token": sign_in_url(self.users["stranger"]).rpartition("/")[2],
            "uidb36": "1",
            "key": "wrong",
            "name": "letter",
            "app_label": "games",
            "notice_id": me.notices.latest("id").pk,
            "device_id": me.push_devices.create(label="Phone", endpoint=self.hook_url).pk,
            "webhook_id": me.webhooks.create(style="json", url=self.hook_url).pk,
            "group_webhook": hook.pk,
            "webhook_form": urlencode({"url": f"{self.hook_url}/new", "style": "json"}),
            "unsubscribe_code": mine.unsubscribe_code,
            "calendar_code": mine.calendar_code,
        }
        self.secrets |= {
            "an address": (me.email, {"player", "staff"}),
            "a webhook's URL": (hook.url, set()),
            "a calendar's address": (mine.calendar_code, {"player"}),
        }

    def _moderation(self):
        me, organiser, staff, suspended = self._people("player organiser staff suspended")
        for user in (staff, suspended):
            user.is_staff = True
            user.save()
        sanctions.impose(None, suspended, "ban", "Spam.")
        warned = sanctions.impose_at_table(organiser, self.game.pk, 0, "warning", "Slow.")
        self.names |= {
            "sanction_id": sanctions.impose(staff, me, "warning", "Privy warning").pk,
            "table_sanction": warned.pk,
        }
        report = reports.file(self.users["host"], self.game.chat.get(), "abuse", "Privy report")
        self.names["report_id"] = report.pk
        # So that the walk's own report is not refused as the same one again.
        self.users["host"].reports.update(reporter=None)
        self.secrets |= {
            "a warning": ("Privy warning", {"player", "staff"}),
            "a report": ("Privy report", {"organiser", "staff"}),
        }

    def visit(self, person, method, path, data):
        """The page, and the tables that it changed. The changes are then undone."""
        request = (person, method, path, str(data) if method == "POST" else "")
        if request not in self.visited:
            self.visited[request] = self._visit(person, method, path, data)
        return self.visited[request]

    def _visit(self, person, method, path, data):
        session, token = self.credentials[person]
        self.client.cookies.clear()
        cache.clear()
        options = {"data": data} if method == "POST" else {}
        if path.startswith("/api/v1/") and token:
            options["headers"] = {"Authorization": f"Bearer {token}"}
        if "/refresh" in path:
            options["headers"] = {"HX-Request": "true"}
        if session and not re.match(r"/api/v1/(?!docs|openapi|$)", path):
            self.client.cookies[site_settings.SESSION_COOKIE_NAME] = session
        if "json" in options.get("data", ()):
            options |= {"data": data["json"], "content_type": "application/json"}
        written = set()

        def note_writes(execute, sql, *arguments):
            written.update(_WRITE.findall(sql[:100]))
            return execute(sql, *arguments)

        ignored = _FOOTPRINTS | (_READ_MARKS if method == "GET" else set())

        def send():
            with connection.execute_wrapper(note_writes):
                response = getattr(self.client, method.lower())(path, **options)
            return response, {table: _rows(table, ignored) for table in written - _BOOKKEEPING}

        with transaction.atomic():
            response, after = send()
            second_tap = ""
            if after and method == "POST" and "csrfmiddlewaretoken" in data:
                again, after_again = send()
                if after_again != after:
                    second_tap = "acts again"
                elif _outcome(again) != _outcome(response) and not path.startswith("/api/v1/"):
                    second_tap = "gets another answer"  # the API owes a repeat its 409
            transaction.set_rollback(True)
        page = Page(
            response.status_code,
            "HX-Redirect" in response or "HX-Refresh" in response,
            "" if response.streaming else response.content.decode(errors="replace"),
            response.get("Location", ""),
            second_tap,
        )
        return page, sorted(t for t, rows in after.items() if rows != _rows(t, ignored))

    def secrets_in(self, page, person, path, data):
        """A path that holds a secret code is that code's own page, and may show what it opens."""
        if re.search(r"[a-z2-7]{26}|-[0-9a-f]{32}|/enter/", path):
            return []
        text = page.text + page.location
        return [
            what
            for what, (secret, readers) in self.secrets.items()
            if person not in readers and secret in text and secret not in data.values()
        ]


def _outcome(response):
    return response.status_code, response.get("Location")


def _rows(table, ignored):
    with connection.cursor() as cursor:
        cursor.execute(f'SELECT * FROM "{table}"')
        kept = [n for n, column in enumerate(cursor.description) if column[0] not in ignored]
        return sorted(([row[n] for n in kept] for row in cursor.fetchall()), key=repr)
