import re
from datetime import timedelta

import pytest
from django.core import mail
from django.core.files.uploadedfile import SimpleUploadedFile
from django.db import connection
from django.test.utils import CaptureQueriesContext
from django.utils import timezone

from accounts.models import User
from games.leagues.groups import playgroups
from games.leagues.models import League
from games.leagues.scoring.tie_breaks import TieBreak
from games.leagues.seasons import entries, published, rounds
from games.leagues.seasons.entry_links import entry_path
from games.leagues.seasons.plan import Format, Overrun
from games.models import Playgroup
from games.play.clocks.arithmetic import Clock
from games.rules import rules_named
from tests.leagues.season import (
    declare,
    finish_round,
    finish_season,
    fresh,
    group_of,
    live_games,
    open_season,
    start_season,
    sweep,
    table_of,
)
from tests.support.tables import player, players, start
from tests.support.worker import work
from tests.web.leagues.reading import browser, words

pytestmark = pytest.mark.usefixtures("clock")

SEASON_PAGES = ["", "/rounds", "/rounds?round=1", "/crosstable", "/rules", "/standings.csv"]
GROUP_PAGES = ["", "/games", "/games?show=live", "/members"]


def untouched(form):
    """What a browser posts if nothing is changed."""
    posted = {}
    for field in form:
        first = next(iter(getattr(field.field, "choices", ())), [""])[0]
        if (value := field.value()) is not False:
            posted[field.name] = first if value is None else value
    return posted


def test_an_organiser_sets_up_twelve_friends_and_never_touches_it_again(clock):
    ada = browser(player())
    group = ada.post("/groups/new", {"name": "Thursday club"}).url
    form = ada.get(f"{group}/leagues/new").context["form"]
    season = ada.post(f"{group}/leagues/new", untouched(form)).url
    rows = "".join(f"Zoë {n}\tp{n}@example.org\r\n" for n in range(11))
    file = SimpleUploadedFile("club.txt", f"Our club\r\n\r\nNAME\tEmail\r\n{rows}".encode("utf-16"))
    preview = ada.post(f"{group}/invite", {"file": file})
    assert "Send 11 invitations" in words(preview)
    assert User.objects.count() == 1
    ada.post(f"{group}/invite", {"roster": preview.context["text"], "send": ""})
    work()
    assert len(mail.outbox) == 11
    for message in mail.outbox:
        link, friend = re.search(r"/groups/invitations/\w+", message.body)[0], browser()
        ticked = re.findall(r'name="season" value="(\w+)" checked', friend.get(link).text)
        assert "You are in" in words(friend.post(link, {"season": ticked}, follow=True))
        assert "_auth_user_id" not in friend.session
    assert "12 entered" in words(ada.get(season))
    clock.skip(days=3, minutes=1)
    sweep()
    assert finish_season(League.objects.get()).rounds.count() == 3
    first = table_of(League.objects.get())[0]
    assert first.points == 9
    assert re.search(rf"First place [\w, ]*{first.player}", words(ada.get(season)))


def test_a_bad_row_is_named_and_the_list_is_kept_for_mending():
    group = group_of([player()])
    page = browser(player()).post(
        f"/groups/{group.pk}/invite", {"roster": "\na@example.org\n<b>Ben", "send": ""}
    )
    assert "Line 3: “&lt;b&gt;Ben” has no email address" in page.text
    assert "a@example.org\n&lt;b&gt;Ben</textarea>" in page.text
    assert not group.invitations.exists()
    workbook = {"file": SimpleUploadedFile("club.xlsx", b"PK\x03\x04")}
    assert "Save it as CSV" in words(browser(player()).post(f"/groups/{group.pk}/invite", workbook))


def test_a_groups_link_admits_a_newcomer_to_sign_up():
    league = open_season(1)
    link, visitor = f"/groups/join/{league.group.join_code}", browser()
    assert "Sign up to join" in words(visitor.get(f"{link}."))
    assert 'name="email"' not in visitor.get("/accounts/signup/").text
    assert 'name="email"' in visitor.post(link, follow=True).text
    browser(player("Ben")).post(link, {"season": league.pk})
    assert league.entrants.count() == 2
    assert visitor.get("/groups/join/%00").status_code == 410


def test_a_members_link_enters_them_once_and_only_by_post():
    ada, ben = players(2)
    league = open_season([ada], group=group_of([ada, ben]))
    link, visitor = entry_path(league, ben), browser()
    assert "Enter as Ben" in words(visitor.get(link))
    assert league.entrants.count() == 1
    assert visitor.post(link.replace(f"/{ben.pk}.", f"/{ada.pk}.")).status_code == 410
    assert "You are in" in words(visitor.post(link, follow=True))
    playgroups.leave(league.group_id, ben)
    assert visitor.post(link).status_code == 410


def test_every_page_keeps_names_as_text_and_a_private_group_from_outsiders():
    ada, *_ = people = [player("Ada"), player("Eve"), *players(4)[1:]]
    User.objects.filter(name="Eve").update(name="<i>Eve")
    league = start_season(people, format=Format.SWISS, rounds=3, knockout=2)
    finish_round(league)
    finish_round(league)
    entries.withdraw(league.pk, people[-1])
    paths = [f"/leagues/{league.pk}{page}" for page in SEASON_PAGES]
    paths += [f"/groups/{league.group_id}{page}" for page in GROUP_PAGES] + [f"/players/{ada.pk}"]
    theirs = [f"/groups/{league.group_id}/{page}" for page in ("invite", "settings", "leagues/new")]
    theirs += [f"/leagues/{league.pk}/{page}" for page in ("organise", "terms")]
    organiser, member, outsider, visitor = map(browser, (ada, people[2], player("Zed"), None))
    for path in paths + theirs:
        page = organiser.get(path)
        assert page.status_code == 200
        assert "<i>" not in page.text or path.endswith(".csv")
        assert "eve@example.org" not in page.text
        assert outsider.get(path).status_code == 404
        assert visitor.get(path).url.startswith("/accounts/login/")
    assert {member.get(path).status_code for path in theirs} == {403}
    assert published.standings_for(league.pk, player("Zed")) is None
    assert "Thursday" not in outsider.get("/groups").text
    Playgroup.objects.update(is_open=True)
    for path in paths:
        assert league.group.join_code not in words(visitor.get(path))
    assert "Winter: round" not in visitor.get(f"/groups/{league.group_id}").text


def test_a_row_opens_to_its_arithmetic():
    league = finish_season(start_season(3, format=Format.ROUND_ROBIN, points=(3, 1)))
    page = browser(player()).get(f"/leagues/{league.pk}?player={player().pk}")
    assert "1st of 2 against Ben 3" in words(page)
    assert re.search(
        r"Sonneborn-Berger (4 \(Ben\) \+ 2 \(Cleo\)|2 \(Cleo\) \+ 4 \(Ben\)) = 6", words(page)
    )
    assert page.text.count("<polyline") == 3
    grid = words(browser(player()).get(f"/leagues/{league.pk}/crosstable"))
    assert "1 Ada W W 6 2 Ben L W 4 3 Cleo L L 2" in grid


def test_a_seasons_pages_make_as_many_queries_for_thirty_as_for_four():
    def queries(count):
        league, client = start_season(count, format=Format.SWISS), browser(player())
        finish_round(league)
        finish_round(league)
        with CaptureQueriesContext(connection) as made:
            for page in SEASON_PAGES:
                assert client.get(f"/leagues/{league.pk}{page}").status_code == 200
        return len(made)

    assert queries(4) == queries(30)


def test_a_profile_shows_an_outsider_nothing_private():
    ada, ben, cleo = players(3)
    declare(start([ada, ben], is_public=True, name="In the park"))
    declare(start([ada, cleo], group=open_season([ada, cleo]).group, name="At home"))
    sweep()
    outside = browser(player("Zed")).get(f"/players/{ada.pk}").text
    inside = browser(cleo).get(f"/players/{ada.pk}").text
    assert "In the park" in outside
    assert f"/report?player={ada.pk}" in outside
    assert f"/players/{ada.pk}/block" in outside
    for private in ("At home", "Cleo", "Thursday club", "Winter", "<polyline"):
        assert private in inside
        assert private not in outside
    assert browser(ben).get(f"/players/{cleo.pk}").status_code == 404
    assert browser(ben).get(f"/players/{10**30}").status_code == 404


@pytest.mark.parametrize(
    ("changes", "message"),
    [
        ({"points": "3, 1, 0"}, "give 4 numbers"),
        ({"starts_on": "2020-01-01"}, "That day has passed"),
        ({"starts_on": "01/02/2027"}, "Enter a valid date"),
        ({"ends_on": "2027-01-05"}, "must come after the start"),
        ({"ends_on": "9999-12-31"}, "Check the year"),
        ({"name": "a\0b"}, "Null characters"),
        ({"clock": "bank", "bank": 3600}, "needs an increment"),
    ],
)
def test_a_wrong_choice_is_named_and_opens_no_season(changes, message):
    path, ada = f"/groups/{group_of([player()]).pk}/leagues/new", browser(player())
    assert message in words(ada.post(path, untouched(ada.get(path).context["form"]) | changes))
    assert not League.objects.exists()


def test_a_season_with_decks_is_set_up_and_a_deck_chosen_in_private():
    ada, ben = players(2)
    path, client = f"/groups/{group_of([ada, ben]).pk}/leagues/new?rules=labmayhem", browser(ada)
    season = client.post(path, untouched(client.get(path).context["form"]) | {"lock_decks": 1}).url
    assert "Line 1" in words(client.post(f"{season}/deck", {"text": "4 No Such Card"}))
    chosen = untouched(client.get(f"{season}/deck").context["form"])
    assert chosen["deck"] in words(client.post(f"{season}/deck", chosen, follow=True))
    assert chosen["deck"] not in words(browser(ben).post(f"{season}/enter", follow=True))
    client.post(f"{season}/organise", {"act": "start"})
    assert "can no longer change" in words(client.get(f"{season}/deck"))


def test_an_organiser_is_offered_only_bots_for_their_own_game(clock):
    ada, _ = people = players(2)
    league = open_season(people, rounds=1, overrun=Overrun.ORGANISER, round_length=3600)
    client, path = browser(ada), f"/leagues/{league.pk}/organise"
    client.post(path, {"act": "start"})
    clock.skip(hours=2)
    page = words(client.get(path))
    assert "Bots play it out" in page
    assert "A draw" not in page
    assert "Set places" not in page


def test_an_organisers_ruling_reaches_the_audit_log(clock):
    ada, ben, cleo = people = players(3)
    league = open_season(people, rounds=1, overrun=Overrun.ORGANISER, round_length=3600)
    client, path = browser(ada), f"/leagues/{league.pk}/organise"
    client.post(f"/leagues/{league.pk}/withdraw")
    client.post(path, {"act": "start"})
    clock.skip(hours=2)
    assert "Decide" in words(client.get(path))
    ruling = {"game": live_games(league)[0].pk, "ruling": "draw", "reason": "Both were away"}
    client.post(path, {"act": "decide"} | ruling)
    assert "Both were away" in words(client.get(f"/groups/{league.group_id}/audit"))
    sweep()
    assert "Ben and Cleo" in words(browser(ben).get(f"/leagues/{league.pk}")).replace(
        "Cleo and Ben", "Ben and Cleo"
    )
    assert "season 2" in words(client.post(path, {"act": "next"}, follow=True))
    members = f"/groups/{league.group_id}/members"
    assert "no longer" in words(client.post(f"{members}/{cleo.pk}", {"to": "removed"}, follow=True))


def test_a_profile_tells_its_players_results_and_not_the_readers():
    ada, ben = players(2)
    declare(start([ada, ben]))
    assert "Won" in words(browser(ben).get(f"/players/{ada.pk}")).partition("Latest games")[2]


@pytest.mark.parametrize("started", [False, True])
def test_saving_the_terms_untouched_changes_nothing(started):
    cards = rules_named("labmayhem").decks.standard_set() + "\n"
    league = open_season(
        2,
        "labmayhem",
        ends_at=timezone.now() + timedelta(days=40),
        terms={"clock": Clock("bank", 5000, 90, True, 0), "card_set": cards},
        format=Format.SWISS,
        round_length=5000,
        points=(2.5, 1),
        tie_breaks=(TieBreak.WINS,),
        lock_decks=True,
        renews=True,
    )
    if started:
        rounds.start_now(league.pk, league.organiser)
    ada, path = browser(player()), f"/leagues/{league.pk}/terms"
    before = League.objects.values().get()
    posted = untouched(ada.get(path).context["form"])
    assert ada.post(path, posted).status_code == 302
    assert League.objects.values().get() == before
    ada.post(path, posted | {"name": "Spring", "points": "9, 0"})
    assert fresh(league).name == "Spring"
    assert fresh(league).plan.points == ((2.5, 1) if started else (9, 0))


def test_terms_typed_before_the_start_are_not_half_saved_after_it():
    league, ada = open_season(2), browser(player())
    path = f"/leagues/{league.pk}/terms"
    posted = untouched(ada.get(path).context["form"]) | {"name": "Spring", "rounds": 9}
    rounds.start_now(league.pk, league.organiser)
    assert "nothing was changed" in words(ada.post(path, posted))
    assert fresh(league).name == "Winter"


@pytest.mark.parametrize("encoding", ["macintosh", "cp850", "utf-16le"])
def test_a_misread_roster_is_read_again_without_choosing_the_file_again(encoding):
    ada = browser(player())
    url = ada.post("/groups/new", {"name": "Thursday club"}).url + "/invite"
    file = SimpleUploadedFile("club.csv", "Zoë Roth,zoe@example.org".encode(encoding))
    page = ada.post(url, {"file": file})
    assert "Zoë Roth" not in words(page)
    for choice in ("utf-8", encoding):
        original = re.search(r'name="original" value="([^"]+)"', page.text)[1]
        page = ada.post(url, {"original": original, "encoding": choice})
    assert f'value="{encoding}" selected' in page.text
    assert [verdict.person.name for verdict in page.context["verdicts"]] == ["Zoë Roth"]
    assert "Choose it once more" in words(ada.post(url, {"original": "é!"}))
