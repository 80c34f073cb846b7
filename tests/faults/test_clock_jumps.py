"""A system clock that jumps ahead and is corrected, or steps back, costs nobody anything."""

from contextlib import suppress
from datetime import timedelta
from io import StringIO

import pytest
import requests
from allauth.core import ratelimit
from django.core import mail
from django.core.management import CommandError, call_command
from django.test import RequestFactory
from django.utils import timezone

from accounts.models import User
from games.inbound.models import Bookmark, InboundMail
from games.inbound.transports import imap
from games.leagues.models import League
from games.models import Event, Game, Notice, Seat
from games.moderation import sanctions
from games.notices.delivery import leases
from games.notices.models import Delivery
from games.notices.preferences import Ways
from games.notices.routing import route
from games.play.clocks import allowances, vacations
from games.play.transaction import locked_game
from games.upkeep import backups
from tests.inbound.post_room import deliver
from tests.leagues import season
from tests.notices.post import choose, first_turn, mail_to, send_through, tell
from tests.support import mail_client, tables
from tests.support.moderators import staff
from tests.support.servers import free_port, wait_for
from tests.support.site import Site
from tests.support.worker import work

HOUR, DAY, YEAR = timedelta(hours=1), timedelta(days=1), timedelta(days=365)

ahead = pytest.mark.parametrize("size", [2 * DAY, YEAR], ids=["days", "year"])


def jump(clock, by):
    clock.outage(seconds=by.total_seconds())


def about(moment, expected):
    return abs(moment - expected) < timedelta(minutes=5)


def current_round(league):
    return season.fresh(league).rounds.latest("number")


@ahead
def test_a_round_is_neither_played_out_nor_left_ending_next_year(clock, size):
    league = season.start_season(4, ends_at=timezone.now() + 9 * DAY, rounds=3)
    closes_at, games = current_round(league).closes_at, season.live_games(league)
    jump(clock, size)
    assert season.live_games(league) == games
    jump(clock, -size)
    assert about(current_round(league).closes_at, closes_at)
    assert about(season.fresh(league).ends_at, league.ends_at)
    clock.run_to(closes_at + HOUR)
    assert current_round(league).number == 2


@ahead
def test_a_round_that_is_dealt_during_the_jump_comes_back_too(clock, size):
    league = season.start_season(4, ends_at=timezone.now() + 9 * DAY, rounds=3)
    jump(clock, size)
    season.finish_round(league)
    length = current_round(league).closes_at - timezone.now()
    jump(clock, -size)
    assert current_round(league).number == 2
    assert about(current_round(league).closes_at, timezone.now() + length)
    assert about(season.fresh(league).ends_at, league.ends_at)
    clock.run_to(timezone.now() + length + HOUR)
    assert current_round(league).number == 3


@ahead
def test_sign_ups_close_on_their_day(clock, size):
    people = tables.players(4)
    before = season.open_season(people)
    jump(clock, size)
    during = season.open_season(people, group=before.group)
    jump(clock, -size)
    clock.run_to(before.starts_at - HOUR)
    assert {season.fresh(each).status for each in (before, during)} == {League.Status.SIGN_UP}
    clock.run(hours=2)
    assert {season.fresh(each).status for each in (before, during)} == {League.Status.RUNNING}


def test_sign_ups_that_end_in_an_outage_get_the_time_that_they_had_left(clock):
    league = season.open_season(4)
    clock.run_to(league.starts_at - 5 * HOUR)
    clock.outage(days=1)
    clock.run(hours=4)
    assert season.fresh(league).status == League.Status.SIGN_UP
    clock.run(hours=2)
    assert season.fresh(league).status == League.Status.RUNNING


@ahead
def test_mail_that_is_being_retried_is_neither_given_up_nor_put_off(clock, settings, smtp, size):
    send_through(smtp, settings)
    smtp.refusal = "451 Try later"
    game, user = first_turn()
    work()
    jump(clock, size)
    assert game.seats.get(user=user).untold
    smtp.refusal = ""
    jump(clock, -size)
    assert len(smtp.mail_to(user.email)) == 1
    assert about(game.seats.get(user=user).deadline, timezone.now() + 2 * DAY)


@pytest.mark.parametrize("size", [HOUR, YEAR], ids=["hour", "year"])
def test_nothing_waits_for_a_clock_that_stepped_back(clock, settings, size):
    settings.IMAP_URL = f"imap://nobody:secret@127.0.0.1:{free_port()}"
    imap.poll()
    ada, ben = tables.players(2)
    tell(ada)
    route()
    with leases.leased(leases.due("email"), 1):
        pass  # its worker has died
    tell(ben)
    route()
    Bookmark.objects.update(fault="")
    jump(clock, -size)
    assert len(mail_to(ben)) == 1
    assert Bookmark.objects.get().fault
    assert not mail_to(ada)  # for all the site knows, that worker is still sending it
    clock.run(seconds=11)
    assert len(mail_to(ada)) == 1


def test_turn_mail_is_not_kept_for_a_move_that_seems_yet_to_come(clock):
    game, user = first_turn()
    game.seats.update(moved_online_at=timezone.now())
    assert not mail_to(user)
    jump(clock, -HOUR)
    clock.run(minutes=6)
    assert len(mail_to(user)) == 1


@ahead
def test_a_digest_and_a_sleepers_mail_go_at_their_hours(clock, size):
    ada, ben = tables.players(2)
    choose(ada, league=Ways("digest"))
    User.objects.filter(pk=ben.pk).update(sleep_from="11:00", sleep_until="15:00")
    jump(clock, size)
    tell(ada), tell(ben), work()
    jump(clock, -size)
    assert not mail.outbox
    clock.run(hours=4)
    assert (len(mail_to(ada)), len(mail_to(ben))) == (0, 1)
    clock.run(hours=20)
    assert len(mail_to(ada)) == 1


@ahead
def test_sanctions_and_vacations_keep_their_length(clock, size):
    ada, ben, cleo, dev = tables.players(4)
    sanctions.impose(None, ada, "suspension", "Rude.", seconds=5 * 86400)
    jump(clock, size)
    sanctions.impose(None, ben, "suspension", "Rude.", seconds=5 * 86400)
    sanctions.impose(None, cleo, "ban", "Worse.")
    vacations.take(dev, 5 * DAY)
    jump(clock, -size)
    ada, ben, cleo, dev = User.objects.order_by("pk")
    for ends in (ada.suspended_until, ben.suspended_until, ben.sanctions.get().until):
        assert about(ends, timezone.now() + 5 * DAY)
    assert about(dev.away_until, timezone.now() + 5 * DAY)
    assert cleo.sanctions.get().ends_at is None


def test_an_agreed_pause_outlasts_a_jump(clock):
    game = tables.start(2)
    with locked_game(game.pk) as table:
        allowances.pause(table, Game.Pause.AGREED)
    jump(clock, YEAR)
    jump(clock, -YEAR)
    clock.run(days=29)
    assert Game.objects.get().pause
    clock.run(days=2)
    assert not Game.objects.get().pause


def test_a_jump_deletes_nothing_and_what_is_old_still_goes(clock):
    tell(tables.player())
    deliver(mail_client.compose("spam@elsewhere.example", "play@turnpost.test", "Buy"))
    jump(clock, 2 * YEAR)
    assert (Notice.objects.count(), InboundMail.objects.count()) == (1, 1)
    clock.run(days=366)
    assert (Notice.objects.count(), InboundMail.objects.count()) == (0, 0)


def test_what_happened_during_the_jump_gets_its_true_time(clock):
    jump(clock, YEAR)
    tables.start(2)
    clock.run(hours=3)
    jump(clock, -YEAR)
    game = Game.objects.get()
    moments = [game.started_at, Event.objects.first().at, Delivery.objects.first().finished_at]
    assert all(timezone.now() - 4 * HOUR < moment <= timezone.now() for moment in moments)
    assert about(game.created_at, timezone.now() - 3 * HOUR)


def test_an_answer_across_the_jump_did_not_take_a_year(clock):
    game, user = first_turn()
    clock.run(hours=2)
    jump(clock, YEAR)
    tables.play(game, user, tables.good_move(game, user))
    jump(clock, -YEAR)
    assert round(game.seats.get(user=user).seconds_taken / 3600) == 2


def test_a_clock_that_is_wrongly_set_back_rewrites_no_history(clock):
    game = tables.start(2)
    clock.run(hours=3)
    jump(clock, -50 * YEAR)
    jump(clock, 50 * YEAR)
    assert Game.objects.get().started_at == game.started_at
    assert timezone.now() + DAY < Seat.objects.exclude(deadline=None).get().deadline


def test_a_limit_that_was_met_during_the_jump_does_not_last_a_year(clock):
    def allowed():
        return ratelimit.consume(RequestFactory().post("/"), action="login")

    jump(clock, YEAR)
    assert not all(allowed() for _ in range(40))
    jump(clock, -YEAR)
    assert allowed()


@pytest.mark.django_db(transaction=True)
def test_backups_from_the_future_do_not_crowd_out_the_new(clock, settings, tmp_path):
    settings.BACKUPS_KEPT, settings.BACKUP_DIR = 2, tmp_path
    work()
    jump(clock, YEAR)
    jump(clock, -YEAR)
    clock.run(days=1)
    assert [path.stem for path in backups.kept()] == ["nightly-2027-01-04", "nightly-2027-01-05"]


def said_of_the_clock(client, *options):
    out = StringIO()
    with suppress(CommandError):
        call_command("doctor", *options, stdout=out)
    (line,) = [line for line in out.getvalue().splitlines() if line[9:].startswith("Clock")]
    assert client.get("/healthz").status_code == 200
    everything = client.get("/healthz?all")
    assert everything.json()["clock"] == ("down" if line.startswith("PROBLEM") else "ok")
    assert everything.status_code == (503 if line.startswith("PROBLEM") else 200)
    return line


def test_the_host_is_told_of_a_jump_until_it_is_corrected(clock, client):
    mo = staff()
    clock.outage(days=3)
    assert said_of_the_clock(client).startswith("ok")
    jump(clock, YEAR)
    assert "ahead by 365 days" in said_of_the_clock(client)
    jump(clock, -YEAR)
    assert said_of_the_clock(client).startswith("ok")
    subjects = [message["Subject"] for message in mail_to(mo)]
    assert len(subjects) == 2
    assert "Check the site's clock" in subjects[0]
    assert "has been corrected" in subjects[1]


def test_the_host_is_told_of_a_step_back_until_the_clock_catches_up(clock, client):
    jump(clock, -HOUR)
    assert "back by 1 hour," in said_of_the_clock(client)
    clock.run(minutes=61)
    assert said_of_the_clock(client).startswith("ok")
    jump(clock, -YEAR)
    jump(clock, YEAR)
    assert said_of_the_clock(client).startswith("ok")


def test_a_host_whose_site_was_really_off_can_say_so(clock, client):
    clock.outage(days=60)
    assert said_of_the_clock(client).startswith("PROBLEM")
    assert said_of_the_clock(client, "--clock-is-right").startswith("ok")


def test_a_running_site_sends_mail_through_each_jump(tmp_path, smtp):
    def set_clock(offset, state):
        (tmp_path / "offset").write_text(str(int(offset.total_seconds())))
        well = {"sweep": "ok", "clock": state}.items()
        wait_for(lambda: well <= requests.get(f"{site.url}/healthz").json().items(), state)

    def told(words):
        return sum(words in mail["Subject"] for mail in smtp.mail_to("mo@example.org"))

    with Site(tmp_path, EMAIL_URL=smtp.url) as site:
        (tmp_path / "offset").touch()
        site.spawn("-m", "tests.faults.jumping_clock", "serve", "--port", site.port)
        site.wait_until_healthy()
        site.run("signin", "--staff", "mo@example.org")
        set_clock(YEAR, "down")
        wait_for(lambda: told("Check the site's clock") == 1, "news of the jump")
        set_clock(timedelta(), "ok")
        wait_for(lambda: told("has been corrected"), "news of the correction")
        set_clock(-HOUR, "down")
        wait_for(lambda: told("Check the site's clock") == 2, "news of the step back")
