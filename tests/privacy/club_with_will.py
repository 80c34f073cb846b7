"""A club in which the service names Will and others type his name. It runs on 0.1.0 as well.

`club_0.1.0.zip` is the backup that 0.1.0 made after `fill()`, and `club_0.1.0.json` its `words()`.
"""

from accounts.models import User
from games.audit import audit_log
from games.leagues.groups import playgroups
from games.leagues.seasons import entries, lifecycle, rounds
from games.leagues.seasons.plan import Plan
from games.models import ChatMessage, Game, Notice, Playgroup, Seat
from games.moderation import reports, sanctions
from games.moderation.actions import act
from games.moderation.handlers import Particulars
from games.moderation.models import Report, Sanction
from games.play.commands import messages
from games.play.lobby import invitations, lobbies
from games.play.transaction import locked_game
from tests.support.moderators import group_of, staff
from tests.support.tables import log_of, player, players, seen_by, start
from tests.support.worker import work

TYPED = "Will, I will ask Will {@accounts.user:1} {@}"
ADDRESS = "Will@example.org"


def fill():
    will, (ada, ben), mo = player("Will"), players(2), staff()
    text = f"{TYPED} at {ADDRESS}."
    group = group_of(will, ada, ben, name=TYPED)
    game = start([will, ada, ben], group=group, name=TYPED)
    messages.obey(game.pk, ada, [f"say {text}", "extend Will", "help", "games"], "", by_mail=True)
    messages.obey(game.pk, will, ["say Bye.", "pause"], "")
    game.seats.filter(user=ada).update(notes=text)
    act(game.pk, will, "pause", text)
    act(game.pk, mo, "resume", text)
    act(game.pk, mo, "replace", text, Particulars(seat=0))
    for host, guest in [(will, ben), (ada, will)]:
        terms = lobbies.Terms(rules="antidote", capacity=2, name=TYPED)
        with locked_game(lobbies.create_table(host, terms).pk) as table:
            invitations.invite(table, host, guest)
        with locked_game(table.game.pk) as table:
            (invitations.decline if guest == will else invitations.accept)(table, guest)
    terms = lobbies.Terms(rules="antidote", capacity=2, name=TYPED)
    league = lifecycle.open_season(group.pk, will, terms, Plan(table_size=2, rounds=1))
    for user in (will, ada):
        entries.enter(league.pk, user)
    rounds.start_now(league.pk, will)
    duel = Game.objects.get(fixture__isnull=False)
    places = [1 if seat.user == will else 2 for seat in duel.seats.order_by("number")]
    act(duel.pk, mo, "adjudicate", text, Particulars(places=places))
    playgroups.set_role(group.pk, will, ben, "organiser")
    reports.file(ada, will, "abuse", text)
    reports.close(mo, reports.file(ben, will, "abuse", text), "upheld", text)
    reports.appeal(ada, sanctions.impose(mo, ada, "warning", text), text)
    sanctions.impose(mo, will, "warning", text)
    work()


def words():
    """Every line that Ada, Ben, a group's webhook or a moderator can read."""
    ada, will = User.objects.get(name="Ada"), User.objects.earliest("pk")
    found = {f"audit {n}": f"{x.deed} / {x.reason}" for n, x in enumerate(_audit_lines())}
    for game in Game.objects.exclude(started_at=None):
        found[f"summary {game.pk}"] = seen_by(game, ada).table.summary
        found |= {f"log {game.pk} {n}": x for n, x in enumerate(log_of(game, ada).split("\n"))}
    for rows, fields in [
        (Notice.objects.exclude(user=will), ("headline", "text")),
        (ChatMessage.objects.exclude(author=will), ("text",)),
        (Seat.objects.filter(user=ada), ("notes",)),
        (Game.objects.all(), ("name",)),
        (Playgroup.objects.all(), ("name",)),
        (Report.objects.all(), ("text", "reply")),
        (Sanction.objects.exclude(user=will), ("reason",)),
    ]:
        for row in rows:
            for field in fields:
                found[f"{type(row).__name__} {row.pk} {field}"] = getattr(row, field)
    return {key: text for key, text in found.items() if "Will" in text or "Deleted" in text}


def _audit_lines():
    return reversed(audit_log.lines(audit_log.entries()))
