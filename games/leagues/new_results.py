"""Carries word of a changed result from a game's transaction to its season and the ratings."""

from django.db import transaction
from django.utils import timezone

from games.leagues.models import League
from games.models import NewResult
from games.play.wakeups import wake

ADVANCE = "leagues.rounds"  # a duty
BATCH = 200

_READS_RESULTS = (League.Status.RUNNING, League.Status.FINISHED)


def any_for_seasons() -> bool:
    return NewResult.objects.filter(job=NewResult.Job.SEASON).exists()


def nudge_seasons() -> int:
    news = NewResult.objects.filter(job=NewResult.Job.SEASON)
    batch = dict(news.values_list("pk", "game__fixture__round__league")[:BATCH])
    for league_id in set(batch.values()):
        with transaction.atomic():
            # This waits for a worker that is busy with the season, so the nudge outlasts its save.
            League.objects.filter(pk=league_id, status__in=_READS_RESULTS).update(
                due_at=timezone.now()
            )
            news.filter(pk__in=[pk for pk, of in batch.items() if of == league_id]).delete()
            wake(ADVANCE)
    return len(batch)
