from datetime import UTC, datetime, timedelta

import pytest

from games.engine.refusals import Refusal
from games.play.clocks import vacations
from games.play.clocks.arithmetic import Clock
from tests.notices.post import forget_mail, mail_to, text_of
from tests.support import tables

DAY = timedelta(days=1)


def test_the_summary_names_each_clock_that_runs_on(clock):
    ada = tables.player()
    tables.start([ada], bots=1, name="Friendly")
    tables.start([ada], bots=1, name="Roomy", clock=Clock(vacation_days=5))
    tables.start([ada], bots=1, name="Idle", clock=Clock("relaxed", vacation_days=0))
    tables.start([ada], bots=1, name="League", clock=Clock(vacation_days=0), absence="forfeit")
    tables.start([ada], bots=1, name="Tight", clock=Clock(vacation_days=2))
    taken, league, tight = vacations.summary(ada, vacations.take(ada, 5 * DAY)).splitlines()
    assert "does not stop every clock" in taken
    assert all(words in league for words in ("League allows no vacation", "due by", "forfeits"))
    assert "Tight stops your clock only until Wed 6 Jan" in tight
    later = vacations.take(ada, DAY, datetime(2027, 3, 1, tzinfo=UTC))
    assert "Roomy allows you no more vacation" in vacations.summary(ada, later)


def test_the_page_says_so_too_and_cancels_any_vacation(clock, client):
    tables.start([ada := tables.player()], bots=1, name="League", clock=Clock(vacation_days=0))
    for month in (2, 3, 4):
        vacations.take(ada, DAY, datetime(2027, month, 1, tzinfo=UTC))
    client.force_login(ada)
    page = client.get("/settings/vacation")
    assert "League allows no vacation" in page.text
    assert page.text.count("Cancel it") == 3
    key = page.context["booked"][1]["key"]
    page = client.post("/settings/vacation/end", {"begins": key}, follow=True)
    assert [span["begins"].month for span in page.context["booked"]] == [2, 4]
    assert "<b>28 days</b> left in 2027 and <b>30 days</b> left in 2028." in page.text


def test_opponents_hear_of_a_vacation_and_of_its_end(clock):
    ada, ben = tables.player(), tables.player("Ben", time_zone="Asia/Tokyo")
    tables.start([ada, ben])
    forget_mail()
    vacations.take(ada, 5 * DAY)
    [news] = mail_to(ben)
    assert "Ada is on vacation until Sat 9 Jan, 21:00" in " ".join(text_of(news).split())
    clock.run(hours=1)
    vacations.end(ada)
    assert "Ada is back from vacation" in text_of(mail_to(ben)[-1])


def test_booking_and_cancelling_cannot_flood_an_opponent(clock):
    ada, ben = tables.players(2)
    tables.start([ada, ben])
    forget_mail()
    for _ in range(6):
        vacations.take(ada, DAY, datetime(2027, 3, 1, tzinfo=UTC))
        vacations.end(ada)
    assert len(mail_to(ben)) == vacations.MOST_NEWS_A_DAY


@pytest.mark.parametrize("zone", ["Pacific/Auckland", "America/Los_Angeles"])
def test_the_allowance_follows_the_players_own_year(clock, zone):
    ada = tables.player(time_zone=zone)
    vacations.take(ada, 30 * DAY, datetime(2027, 12, 2, tzinfo=ada.zone))
    assert [vacations.allowance_left(ada, year) for year in (2027, 2028)] == [0 * DAY, 30 * DAY]
    with pytest.raises(Refusal, match="left in 2027"):
        vacations.take(ada, DAY, datetime(2027, 6, 1, tzinfo=ada.zone))
