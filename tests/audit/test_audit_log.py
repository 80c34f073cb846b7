"""The audit log: the database keeps it as written, yet a name can be erased from it."""

import psycopg
import pytest
from django.core.management import call_command
from django.db import IntegrityError, connection, transaction
from hypothesis import HealthCheck, given, settings
from hypothesis import strategies as st

from accounts.mentions import mention
from accounts.plain_text import one_line
from games.audit import audit_log
from games.models import AuditEntry, KnownName
from tests.support.moderators import group_of, staff
from tests.support.site import Site
from tests.support.tables import player

pytestmark = pytest.mark.django_db

REWRITES = [
    "UPDATE moderation_auditentry SET reason = ''",
    "DELETE FROM moderation_auditentry",
    "UPDATE moderation_knownname SET text = 'Ben'",
]


def warn(user, reason="Rude, says ada@example.org.", **where):
    deed = f"warned {mention(user)}"
    entry = audit_log.record(None, "operator", "warn", deed, reason, subject=user, **where)
    return audit_log.lines([entry])[0]


@pytest.mark.parametrize(
    "sql", [*REWRITES, "REPLACE INTO moderation_auditentry SELECT * FROM moderation_auditentry"]
)
@pytest.mark.skipif(connection.vendor != "sqlite", reason="the next test is for PostgreSQL")
def test_sqlite_refuses_to_rewrite_it(sql):
    warn(player())
    with pytest.raises(IntegrityError, match="append-only"), transaction.atomic():
        connection.cursor().execute(sql)


def test_postgres_refuses_to_rewrite_it(postgres, tmp_path):
    url = postgres.new_database()
    script = (
        "from django.core.management import call_command as run\n"
        "run('migrate'); run('flush', interactive=False); run('signin', 'ada@example.org')\n"
        "run('moderate', 'ada@example.org', 'ban', reason='Spam from ada@example.org.')"
    )
    with Site(tmp_path, DATABASE_URL=url) as site:
        site.run("shell", "-c", script)
    with psycopg.connect(url, autocommit=True) as database:
        for sql in [*REWRITES, "TRUNCATE moderation_auditentry"]:
            with pytest.raises(psycopg.IntegrityError, match="append-only"):
                database.execute(sql)


@pytest.mark.django_db(transaction=True)
def test_emptying_the_whole_site_works_and_leaves_the_guard_in_place():
    warn(player())
    call_command("flush", interactive=False)
    assert not AuditEntry.objects.exists()
    warn(player())
    with pytest.raises(IntegrityError):
        AuditEntry.objects.all().delete()


def test_an_entry_outlives_its_group():
    group = group_of(staff())
    warn(player(), group_id=group.pk)
    group.delete()
    assert [line.deed for line in audit_log.lines(audit_log.entries())] == ["warned Ada"]


def test_a_new_name_changes_no_reason_and_erasing_an_address_leaves_the_rest():
    ada, ben = player(), player("Ben")
    warn(ada, "ADA wrote to Ben@example.org from Canada.")
    ada.name = "Not"
    ada.save()
    assert (
        audit_log.lines(audit_log.entries())[0].reason
        == "ADA wrote to Ben@example.org from Canada."
    )
    KnownName.objects.filter(user__in=[ada, ben]).delete()
    reason = audit_log.lines(audit_log.entries())[0].reason
    assert reason == "ADA wrote to Deleted player from Canada."


@settings(derandomize=True, max_examples=40, deadline=None, suppress_health_check=list(HealthCheck))
@given(st.text(max_size=8), st.text(max_size=20), st.text(max_size=20))
def test_any_reason_reads_back_as_it_was_written(name, before, after):
    user = player("Ada")
    user.name = name
    user.save()
    reason = f"{before} {user.name} \x021\x03 {{@accounts.user:{user.pk}}} {{@}} {after}"
    assert warn(user, reason).reason == one_line(reason)
