"""Reports and appeals."""

import pytest

from games.audit import audit_log
from games.engine.refusals import Refusal
from games.models import Notice
from games.moderation import reports, sanctions
from games.moderation.powers import Forbidden
from tests.support.moderators import group_of, staff
from tests.support.tables import player, players, start

pytestmark = pytest.mark.django_db


def test_a_report_reaches_its_moderators_and_its_reporter_hears_back_unnamed():
    ada, ben, cleo = players(3)
    mo, olga, otto = staff(), player("Olga"), player("Otto")
    group_of(otto, ada, ben)
    game = start([ada, ben, cleo], group=group_of(olga, ada, ben, cleo))
    report = reports.file(cleo, game.chat.create(author=ben, text="Idiot"), "abuse", "")
    assert {n.user for n in Notice.objects.filter(path=report.get_absolute_url())} == {mo, olga}
    assert [reports.visible_to(user).count() for user in (mo, olga, otto, ben)] == [1, 1, 0, 0]
    reports.assign(mo, report, olga)
    reports.close(olga, report, "upheld", "Thank you, Cleo.")
    assert cleo.notices.latest("id").text.endswith("upheld.\n\nThank you, Cleo.")
    assert "Cleo" not in str(audit_log.lines(audit_log.entries()))
    with pytest.raises(Refusal, match="already been closed"):
        reports.close(mo, report, "dismissed", "No.")


def test_nobody_sees_or_decides_a_report_about_themselves():
    mo = staff()
    report = reports.file(player(), mo, "abuse", "Rude.")
    assert not reports.visible_to(mo)
    assert not mo.notices.all()
    with pytest.raises(Forbidden):
        reports.close(mo, report, "dismissed", "I was not.")
    with pytest.raises(Refusal, match="cannot decide"):
        reports.assign(staff("Max"), report, mo)


def test_a_report_can_be_kept_from_the_organisers():
    olga, ada = player("Olga"), player()
    game = start([olga, ada], group=group_of(olga, ada))
    report = reports.file(ada, game, "cheating", "Olga cheats.", staff_only=True)
    assert not reports.visible_to(olga)
    assert reports.handlers(report) == []


def test_reports_are_checked_and_limited(monkeypatch):
    ada, ben, cleo, dev = players(4)
    monkeypatch.setattr(reports, "MOST_A_DAY", 2)
    assert reports.file(ada, ben, "spam", " One\0\r\ntwo \ud800").text == "One\ntwo"
    reports.file(ada, cleo, "spam", "Spam.")
    for target, category, text, why in [
        (ben, "spam", "Again.", "already reported"),
        (ada, "spam", "Me.", "yourself"),
        (dev, "spam", " \n", "what happened"),
        (dev, "odd", "Spam.", "kind of trouble"),
        (dev, "spam", "x" * 4001, "4000"),
        (dev, "spam", "Spam.", "2 reports a day"),
    ]:
        with pytest.raises(Refusal, match=why):
            reports.file(ada, target, category, text)


def test_an_appeal_goes_to_another_moderator_and_upholding_it_lifts_the_ban():
    mo, ada = staff(), player()
    ban = sanctions.impose(mo, ada, "ban", "Spam.")
    with pytest.raises(Forbidden):
        reports.appeal(player("Ben"), ban, "Not mine.")
    appeal = reports.appeal(ada, ban, "It was not me.")
    with pytest.raises(Refusal, match="already appealed"):
        reports.appeal(ada, ban, "Really.")
    assert reports.handlers(appeal) == [mo]
    max_ = staff("Max")
    with pytest.raises(Forbidden):
        reports.close(mo, appeal, "dismissed", "It was.")
    reports.close(max_, appeal, "upheld", "So it seems.")
    assert player().may_play
    assert "The appeal was upheld. So it seems." in ada.notices.latest("id").text
