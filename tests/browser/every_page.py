"""A busy site, and one example of each of its pages, found by following links."""

import re
from collections import deque
from html import unescape
from urllib.parse import urljoin, urlsplit

from django.test import Client
from django.urls import Resolver404, resolve

from accounts.links import sign_in_url
from games.engine.options import settled
from games.leagues.seasons import entries, lifecycle, rounds
from games.leagues.seasons.plan import Plan
from games.models import ChatMessage, Game, Membership, Playgroup
from games.moderation import reports
from games.play import chat
from games.play.clocks.arithmetic import Clock
from games.play.lobby import invitations, lobbies
from games.play.lobby.practice import start_practice
from games.play.transaction import locked_game
from games.rules import registered
from tests.support import tables
from tests.support.worker import work
from turnpost.mail_settings import FILE_BACKEND

MISSING = "/no-such-page"
# Django's admin and the API's reference are other people's designs.
NOT_OURS = ("/admin", "/api/", "/static/")


def busy_site(settings, mail_folder):
    """Returns its busiest player, and the paths that no link of theirs leads to."""
    settings.DEMO, settings.EMAIL_BACKEND = True, FILE_BACKEND
    settings.EMAIL_FILE_PATH = mail_folder
    ada, ben, *_ = people = tables.players(9)
    ada.is_staff, ada.time_zone = True, "Europe/Lisbon"
    ada.save()
    group = Playgroup.objects.create(name="Thursday Night Chemists", is_open=True)
    for user in people:
        role = Membership.Role.OWNER if user == ada else Membership.Role.MEMBER
        group.memberships.create(user=user, role=role)
    _games(people, group)
    _league(people[:6], group)
    join_path = _lobbies(people, group)
    reports.file(people[3], ChatMessage.objects.get(), "spam", "Too much laughing.")
    for rules in registered().values():
        if rules.decks:
            ready = rules.decks.ready_decks(rules.decks.standard_set(), settled(rules.options, {}))
            ada.decks.create(rules=rules.slug, name="First try", text=next(iter(ready.values())))
    work()
    sign_in_path = urlsplit(sign_in_url(ben, mailed_to=ben.email)).path
    return ada, [join_path, sign_in_path, "/accounts/signup/", "/offline", MISSING]


def _games(people, group):
    full = tables.start(people, name="The winter marathon", group=group, is_public=True)
    while people[0] not in (asked := tables.waiting(full)) or full.moves.count() < 24:
        tables.play(full, asked[0], tables.good_move(full, asked[0]))
    for rules in registered().values():
        start_practice(people[0], rules)


def _league(people, group):
    terms = lobbies.Terms(rules="antidote", capacity=0, name="Winter cup", options={"rounds": "1"})
    season = lifecycle.new_season(group, people[0], terms, Plan(table_size=3, rounds=2))
    for user in people:
        entries.enter(season.pk, user)
    rounds.start_now(season.pk, people[0])
    tables.play_to_the_end(people[0].seats.latest("pk").game)


def _lobbies(people, group):
    ada, ben, cleo = people[:3]
    terms = lobbies.Terms(rules="antidote", capacity=6, name="Friday fumes")
    hosted = lobbies.create_table(ada, terms, group=group)
    with locked_game(hosted.pk) as table:
        invitations.join_by_link(table, ben, hosted.join_code)
        lobbies.add_bot(table, ada)
        invitations.invite(table, ada, "someone.with.a.very.long.address@mail.example.org")
        chat.say(table, table.seat_of(ben), "Ready when you are. " + "Ha" * 40)
    clock = Clock("bank", limit=3 * 86400, increment=43200, weekends_off=True)
    terms = lobbies.Terms(rules="labmayhem", capacity=2, name="Grudge match", clock=clock)
    lobbies.create_table(ada, terms)
    offered = lobbies.create_table(cleo, terms)
    with locked_game(offered.pk) as table:
        invitations.invite(table, cleo, ada)
    return f"/join/{offered.join_code}"


def pages_for(user, starts=("/",), *, known=()):
    """Each kind of page that a reader can reach, as its path and status, by its kind."""
    client, found, queue = Client(), {}, deque(starts)
    if user:
        client.force_login(user)
    seen = set(known)
    while queue:
        path = queue.popleft()
        if (kind := _kind_of(path)) in seen:
            continue
        seen.add(kind)
        response = client.get(path)
        if response.status_code == 302:
            links = [response["Location"]]
        elif response["Content-Type"].startswith("text/html"):
            found[kind] = (path, response.status_code)
            links = re.findall(r'<a\s[^>]*?href="([^"#]+)', response.text)
        else:
            continue
        onward = (urljoin(path, unescape(link)) for link in links)
        queue += [link for link in onward if link.startswith("/") and not link.startswith(NOT_OURS)]
    return found


def _kind_of(link):
    """A page's route; but a game's page differs with its rules, stage, size and guests."""
    path = urlsplit(link).path
    try:
        match = resolve(path)
    except Resolver404:
        return path
    if match.url_name == "game":
        game = Game.objects.get(pk=match.kwargs["game_id"])
        size = "large" if game.capacity > 4 else "small"
        invited = " with guests" if game.invitations.exists() else ""
        return f"/games {game.rules} {game.status} {size}{invited}"
    return path if match.url_name == "rules" else match.route or "/"
