import pytest
from django.utils import timezone

from games.models import Notice
from games.moderation.actions import act
from games.notices import inbox
from games.notices.preferences import Ways
from games.play.commands import messages
from tests.notices.post import choose, first_turn, tell
from tests.support import tables
from tests.support.worker import work

pytestmark = pytest.mark.django_db


def unread(client):
    work()
    return client.get("/inbox/count").json()["unread"]


def test_a_turn_is_listed_and_counted_until_it_is_played(client):
    game, user = first_turn()
    client.force_login(user)
    assert unread(client) == 1
    assert "Your turn" in client.get("/inbox").text
    assert unread(client) == 1
    user.seats.update(seen_at=timezone.now())
    tables.play(game, user, "pass left " + tables.seen_by(game, user).view.me.hand[0].name)
    assert unread(client) == 0
    assert "Your turn" not in client.get("/inbox").text


def test_opening_a_notice_reads_it_and_only_its_reader_can(client):
    ada, ben = tables.players(2)
    tell(ada, path="/groups", text="<script>alert(1)</script>")
    path = f"/inbox/{Notice.objects.get().pk}"
    client.force_login(ben)
    assert client.post(path).status_code == 404
    client.force_login(ada)
    assert "<script>alert" not in client.get("/inbox").text
    assert client.get(path).status_code == 405
    assert client.post(path).url == "/groups"
    assert unread(client) == 0


def test_marking_all_read_spares_what_came_after_the_page_was_drawn(client):
    client.force_login(ada := tables.player())
    tell(ada)
    newest = Notice.objects.get().pk
    tell(ada)
    client.post("/inbox/read", {"newest": newest})
    assert unread(client) == 1


def test_chat_counts_until_the_table_is_seen_unless_it_is_turned_off(client):
    game, user = first_turn()
    user.notices.all().delete()
    talker = next(other for other in tables.players(3) if other != user)
    client.force_login(user)
    messages.obey(game.pk, talker, ["say hello"], "")
    assert unread(client) == 1
    user.seats.update(seen_at=timezone.now())
    assert unread(client) == 0
    choose(user, chat=Ways("off", inbox=False))
    messages.obey(game.pk, talker, ["say again"], "")
    assert unread(client) == 0


def test_the_count_and_the_banner_cost_one_query(django_assert_num_queries):
    _, user = first_turn()
    user.suppressions.create(address=user.email, reason="bounce")
    with django_assert_num_queries(1):
        assert inbox.glance(user) == inbox.Glance(1, user.email)


def test_a_visitor_has_no_inbox(client):
    assert client.get("/inbox/count").status_code == 401
    assert client.get("/inbox").status_code == 302


def test_notices_are_kept_for_a_year(clock):
    tell(ada := tables.player(), headline="Old")
    clock.run(days=200)
    tell(ada, headline="New")
    clock.run(days=200)
    assert [notice.headline for notice in Notice.objects.all()] == ["New"]


def test_a_headline_is_not_repeated_by_its_text(client):
    client.force_login(ada := tables.player())
    for text in ("It has begun.", "It has begun. Good luck.", "It has begun to rain."):
        tell(ada, headline="It has begun", text=text)
    shown = [notice["text"] for notice in client.get("/inbox").context["notices"]]
    assert shown == ["It has begun to rain.", "Good luck.", ""]


def test_the_inbox_is_not_kept_by_the_browser(client):
    client.force_login(tables.player())
    assert "no-store" in client.get("/inbox")["Cache-Control"]


def test_a_result_that_comes_with_other_news_is_shown_once(client):
    act(tables.start(2).pk, None, "void", "Dealt twice.")
    client.force_login(tables.player())
    page = client.get("/inbox").text
    assert (page.count("Game over"), page.count("counts for nobody")) == (1, 1)
