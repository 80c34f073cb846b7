"""Reports and appeals, from filing to the answer. No moderator learns who filed a report."""

from datetime import timedelta

from django.db import transaction
from django.db.models import F, Q, QuerySet
from django.utils import timezone

from accounts.mentions import mention
from accounts.models import User
from accounts.plain_text import one_line
from games.audit import audit_log
from games.engine.refusals import Refusal
from games.models import Capacity, ChatMessage, Game, Membership
from games.moderation import powers, restitution, sanctions
from games.moderation.models import Report, Sanction
from games.moderation.powers import Forbidden

LONGEST_TEXT = 4000
MOST_A_DAY = 20  # from one person


def _clean_text(typed: str) -> str:
    text = "\n".join(map(one_line, typed[: LONGEST_TEXT * 2].splitlines())).strip()
    if len(text) > LONGEST_TEXT or len(typed) > LONGEST_TEXT * 2:
        raise Refusal(f"Keep it to {LONGEST_TEXT} characters.")
    return text


@transaction.atomic
def file(
    reporter: User,
    target: ChatMessage | Game | User,
    category: str,
    text: str,
    *,
    staff_only: bool = False,
) -> Report:
    """The caller checks that the reporter can see what they report."""
    # Their row is the lock that makes a doubled click one report.
    reporter.refresh_from_db(from_queryset=User.objects.select_for_update(no_key=True))
    report = Report(reporter=reporter, category=category, staff_only=staff_only)
    if isinstance(target, ChatMessage):
        report.about, report.message = Report.About.MESSAGE, target
        report.subject, report.game_id = target.author, target.game_id
    elif isinstance(target, Game):
        report.about, report.game = Report.About.GAME, target
    else:
        report.about, report.subject = Report.About.PLAYER, target
    report.text = _clean_text(text)
    if category not in Report.Category.values:
        raise Refusal("Choose what kind of trouble it is.")
    if not report.text and report.message is None:
        raise Refusal("Say what happened, so that a moderator can look into it.")
    if report.subject == reporter:
        raise Refusal("You cannot report yourself.")
    same = {"subject": report.subject, "game": report.game_id, "message": report.message}
    if reporter.reports.filter(outcome="", **same).exists():
        raise Refusal("You have already reported this. You will hear back once it is dealt with.")
    today = reporter.reports.filter(filed_at__gt=timezone.now() - timedelta(days=1))
    if today.count() >= MOST_A_DAY:
        raise Refusal(f"You can send {MOST_A_DAY} reports a day.")
    return _queue(report)


@transaction.atomic
def appeal(user: User, sanction: Sanction, text: str) -> Report:
    sanction.refresh_from_db(from_queryset=Sanction.objects.select_for_update())
    if sanction.user != user:
        raise Forbidden("You can appeal only against a sanction of your own.")
    if sanction.lifted_at:
        raise Refusal("That has already been lifted.")
    if Report.objects.filter(sanction=sanction).exists():
        raise Refusal("You have already appealed against this.")
    if not (text := _clean_text(text)):
        raise Refusal("Say why you think that the decision was wrong.")
    return _queue(
        Report(
            reporter=user,
            subject=user,
            about=Report.About.APPEAL,
            sanction=sanction,
            game_id=sanction.game_id,
            message_id=sanction.message_id,
            text=text,
            staff_only=True,
        )
    )


def _queue(report: Report) -> Report:
    report.save(force_insert=True)
    headline = "An appeal is waiting" if report.sanction_id else "A report is waiting"
    for moderator in handlers(report):
        _point_out(report, moderator, headline)
    return report


def _point_out(report: Report, moderator: User, headline: str) -> None:
    sanctions.tell(moderator, headline, "", report.get_absolute_url())


def handlers(report: Report) -> list[User]:
    """Who may decide it: never its subject, and for an appeal not its author if another can."""
    able = Q(is_staff=True)
    if report.game and report.game.group_id and not report.staff_only:
        organisers = Membership.objects.filter(
            group=report.game.group_id, role__in=Membership.ORGANISING
        )
        able |= Q(pk__in=organisers.values("user"))
    found = User.objects.filter(able).order_by("name")
    people = [user for user in found if user.may_play and user.pk != report.subject_id]
    if report.sanction:
        return [user for user in people if user.pk != report.sanction.by_id] or people
    return people


def listing() -> QuerySet[Report]:
    """Reports with all that a list shows of them, and nothing more of a game than its name."""
    return Report.objects.select_related("subject", "assignee").annotate(game_name=F("game__name"))


def visible_to(moderator: User) -> QuerySet[Report]:
    found = listing().exclude(subject=moderator)
    if powers.is_staff(moderator):
        return found
    return found.filter(staff_only=False, game__group__in=powers.organised_groups(moderator))


def _open_for(moderator: User, report: Report) -> Capacity:
    report.refresh_from_db(from_queryset=Report.objects.select_for_update())
    if moderator not in handlers(report):
        raise Forbidden("Another moderator must decide this one.")
    if report.outcome:
        raise Refusal("This has already been closed.")
    return Capacity.STAFF if moderator.is_staff else Capacity.ORGANISER


@transaction.atomic
def assign(moderator: User, report: Report, assignee: User | None) -> None:
    capacity = _open_for(moderator, report)
    if assignee and assignee not in handlers(report):
        raise Refusal("That person cannot decide this one.")
    if assignee == report.assignee:
        return
    report.assignee = assignee
    report.save(update_fields=["assignee"])
    deed = f"assigned report {report.pk} to {mention(assignee) if assignee else 'nobody'}"
    audit_log.record(moderator, capacity, "assign", deed, subject=assignee)
    if assignee and assignee != moderator:
        _point_out(report, assignee, "A report was assigned to you")


@transaction.atomic
def close(moderator: User, report: Report, outcome: str, reply: str) -> None:
    """Answers whoever filed it. An upheld appeal lifts its sanction, and undoes its work."""
    capacity = _open_for(moderator, report)
    if outcome not in Report.Outcome.values:
        raise Refusal("Choose an outcome.")
    report.outcome, report.reply = outcome, audit_log.clean_reason(reply)
    report.assignee, report.closed_at = moderator, timezone.now()
    report.save(update_fields=["outcome", "reply", "assignee", "closed_at"])
    what, verdict = "appeal" if report.sanction else "report", report.get_outcome_display().lower()
    # With neither the reply nor the game, since either could give the reporter away.
    audit_log.record(moderator, capacity, "close", f"closed {what} {report.pk}: {verdict}")
    if report.sanction and outcome == Report.Outcome.UPHELD and not report.sanction.lifted_at:
        reason = f"The appeal was upheld. {report.reply}"[:1000]
        sanctions.lift(moderator, report.sanction, reason, on_appeal=True)
    elif report.reporter:
        headline = f"Your {what} has been answered"
        text = f"The outcome of your {what}: {verdict}.\n\n{report.reply}"
        sanctions.tell(report.reporter, headline, text)
    if report.sanction and outcome == Report.Outcome.UPHELD:
        restitution.give_back(report.sanction)
