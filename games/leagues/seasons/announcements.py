"""What a season tells its players, its organisers and its group's webhooks."""

from collections.abc import Iterable, Sequence
from datetime import datetime

import msgspec

from accounts.mentions import mention
from accounts.models import User
from games.engine.refusals import listed
from games.leagues.access import organisers_of
from games.leagues.models import Entrant, League, Round, ToldPlacing
from games.leagues.scoring.bracket import path_of
from games.leagues.scoring.results import Kind
from games.leagues.seasons import standings_mail, wording
from games.leagues.seasons.entry_links import entry_path
from games.leagues.seasons.outcome import SeasonOutcome, next_has_begun, outcome_of
from games.leagues.seasons.record import Record
from games.models import Game, Notice, Seat
from games.play import outbox
from games.play.clocks.arithmetic import local_time
from games.rules import rules_named


def _notice(league: League, user: User | None, headline: str, *paragraphs: str) -> Notice:
    """With no user it is for the group's webhooks."""
    return Notice(
        user=user,
        group=None if user else league.group,
        kind=Notice.Kind.LEAGUE,
        headline=f"{league}: {headline}",
        text="\n\n".join(filter(None, paragraphs)),
        path=league.get_absolute_url(),
    )


def _players(league: League) -> list[User]:
    return [e.user for e in league.entrants.filter(withdrawn_at=None).select_related("user")]


def entries_open(league: League) -> None:
    members = User.objects.filter(memberships__group=league.group, is_active=True)
    if league.organiser:
        members = members.exclude(blocks__blocked=league.organiser)
    if league.previous is None:
        members = members.exclude(pk=league.organiser_id or 0)
    notices = [_notice(league, None, "entries are open")]
    about = (
        f"{league.group} is starting a season of {rules_named(league.rules).title}."
        f" {wording.shape(league)}. The clock: {league.terms.clock}."
    )
    for user in members:
        starts = local_time(league.starts_at, user.time_zone)
        notice = _notice(
            league,
            user,
            "will you play?",
            about,
            f"It starts {starts}. To play, open the link and confirm. If not, do nothing.",
        )
        notice.path = entry_path(league, user)
        notices.append(notice)
    outbox.post(notices)


def amended(league: League, organiser: User, headings: Sequence[str]) -> None:
    stated = dict(wording.stated_rules(league)) | {
        "Name": f"{league.name}.",
        "Cards": "The card set has changed." if league.card_set_id else "",
    }
    current = league.rounds.order_by("number").last()

    def dates(zone: str) -> str:
        first = f"It starts {local_time(league.starts_at, zone)}."
        if current:
            first = f"{current} closes by {local_time(current.closes_at, zone)}."
        if league.ends_at is None:
            return first
        return f"{first} The season is over by {local_time(league.ends_at, zone)}."

    paragraphs = [
        f"{mention(organiser)} has changed the season's terms.",
        *(f"{heading}: {stated[heading]}" for heading in headings if stated.get(heading)),
        "A game in progress keeps its clock." if current and "Clock" in headings else "",
    ]
    notices = [
        _notice(league, user, "new terms", *paragraphs, dates(user.time_zone))
        for user in _players(league)
        if user != organiser
    ]
    outbox.post([*notices, _notice(league, None, "new terms")])


def deck_dropped(league: League, entrant: Entrant) -> None:
    text = (
        f"“{entrant.deck_name}” is not legal under the season's new terms. Choose another deck, or"
        " you get a ready one by lot."
    )
    notice = _notice(league, entrant.user, "choose another deck", text)
    notice.path += "/deck"
    outbox.post([notice])


def too_few_players(league: League) -> None:
    text = "Too few have entered, so the season waits. It starts a day after there are enough."
    readers = {*organisers_of(league.group), *_players(league)}
    outbox.post(_notice(league, user, "waiting for players", text) for user in readers)


def season_began(record: Record, last: Record | None = None) -> None:
    league = record.league
    opening = f"The season has begun, with {len(record.entrants)} players. {wording.shape(league)}."
    last_season = outcome_of(last or Record(league.previous)).placings if league.previous else []
    earned = {each.user_id: each.next_division for each in last_season if not each.withdrawn}
    notices = [_notice(league, None, "the season has begun")]
    for entrant in record.entrants.values():
        division = _division_of(record, entrant, earned.get(entrant.user_id, entrant.division))
        paragraphs = opening, division, _next_for(record, entrant)
        notices.append(_notice(league, entrant.user, "the season has begun", *paragraphs))
    outbox.post(notices)


def _division_of(record: Record, entrant: Entrant, earned: int) -> str:
    count = len(record.divisions)
    said = f"You play in division {entrant.division} of {count}."
    if earned > count:
        return f"{said} Too few have entered to make a division {earned}."
    if earned > entrant.division:
        return f"{said} You were due in division {earned}, but there was a place to fill above it."
    return said if count > 1 else ""


def round_closed(record: Record, closed: Round) -> None:
    league, outcome = record.league, outcome_of(record)
    headline = f"standings after {wording.round_name(closed)}"
    if league.status == League.Status.FINISHED:
        headline = standings_mail.title_news(record, outcome)
        _remember(league, outcome)
    notices = [_notice(league, None, headline)]
    for division, placings in outcome.divisions.items():
        table = standings_mail.table(record, outcome, division)
        for placing in (each for each in placings if not each.withdrawn):
            entrant = record.entrants[placing.player]
            result = standings_mail.own_round(record, placing, closed.number)
            own = f"{result} {standings_mail.own_place(outcome, placing)}".strip()
            after = _next_for(record, entrant)
            notices.append(_notice(league, entrant.user, headline, own, table, after))
    outbox.post(notices)


def final_standings_changed(record: Record) -> None:
    """Tells whoever was last told something else: everyone, if the title has changed hands."""
    league, outcome = record.league, outcome_of(record)
    before = set(league.last_told)
    _remember(league, outcome)
    changed = {told.player for told in set(league.last_told) - before}
    held_it = {told.player for told in before if told.champion}
    new_title = held_it != {placing.player for placing in outcome.champions}
    if not changed:
        return
    headline, opening = "corrected standings", "A result has been changed since the season ended."
    if new_title:
        headline = f"after a correction, {standings_mail.title_news(record, outcome)}"
        holders = listed([record.mentions[placing.player] for placing in outcome.champions])
        opening += f" The title goes to {holders or 'nobody'}."
    stands = ""
    if len(outcome.divisions) > 1 and next_has_begun(league):
        stands = "The next season has begun, so its divisions stand."
    notices = [_notice(league, None, headline)]
    for division, placings in outcome.divisions.items():
        table = standings_mail.table(record, outcome, division)
        for placing in placings:
            user = record.entrants[placing.player].user
            if (new_title or placing.player in changed) and not placing.withdrawn:
                own = standings_mail.own_place(outcome, placing)
                notices.append(_notice(league, user, headline, opening, own, table, stands))
    members = set(league.group.memberships.values_list("user", flat=True))
    outbox.post(notice for notice in notices if notice.user is None or notice.user_id in members)


def _remember(league: League, outcome: SeasonOutcome) -> None:
    """The caller holds the lock, which saves it."""
    league.announced = msgspec.to_builtins(
        [
            ToldPlacing(p.player, p.position, str(p.points), p.champion, p.next_division)
            for p in outcome.placings
        ]
    )


def _next_for(record: Record, entrant: Entrant) -> str:
    current = record.rounds[-1]
    if current.closed_at:
        return "The season is over. Thank you for playing."
    outcome = record.latest_draw.get(entrant.pk)
    name = wording.round_name(current)
    if outcome and outcome.knockout:
        stage, _ = path_of(entrant.pk, record.brackets[entrant.division])[-1]
        name = f"the {stage.title.lower()}"
    if outcome is None or not outcome.is_table:
        what = f"a {outcome.kind}" if outcome and outcome.kind != Kind.REST else "no game"
        return f"You have {what} in {name}."
    others = listed([record.mentions[player] for player in outcome.players if player != entrant.pk])
    closes = local_time(current.closes_at, entrant.user.time_zone)
    return f"In {name} you play with {others}. It closes by {closes}."


def _tell_tables(
    league: League, current: Round, games: Sequence[Game], headline: str, verb: str
) -> None:
    seats = Seat.objects.filter(game__in=games).exclude(status__in=Seat.GONE)
    seated = User.objects.filter(pk__in=seats.values("user"), is_active=True)
    outbox.post(
        _notice(
            league,
            user,
            headline,
            f"{current} {verb} {local_time(current.closes_at, user.time_zone)}, and your game is"
            f" not over yet. {wording.OVERRUN_RULES[league.plan.overrun]}",
        )
        for user in seated
    )


def round_closing(league: League, current: Round, games: Sequence[Game]) -> None:
    _tell_tables(league, current, games, f"{wording.round_name(current)} closes soon", "closes")


def round_extended(league: League, current: Round, games: Sequence[Game]) -> None:
    headline = f"more time for {wording.round_name(current)}"
    _tell_tables(league, current, games, headline, "now closes")


def games_overran(league: League, current: Round, games: Iterable[Game], until: datetime) -> None:
    names = listed([f"“{game.name}”" for game in games])
    outbox.post(
        _notice(
            league,
            user,
            "a game needs your decision",
            f"{current} has run out of time with these still going: {names}.",
            f"Decide them or extend the round by {local_time(until, user.time_zone)}."
            " After that the season's rule finishes them.",
        )
        for user in organisers_of(league.group)
    )


def withdrawn(league: League, user: User, why: str) -> None:
    way_back = "Its page says whether you can enter again."
    if user.pk in league.barred:
        way_back = "You can enter again only if an organiser lets you back."
    text = f"{why} from the season. Your results stand. {way_back}"
    outbox.post([_notice(league, user, "you have been withdrawn", text)])


def readmitted(league: League, user: User, organiser: User) -> None:
    text = f"{mention(organiser)} has let you back. To play, enter the season again."
    outbox.post([_notice(league, user, "you can enter again", text)])


def cancelled(league: League, organiser: User) -> None:
    text = (
        f"{mention(organiser)} has cancelled the season."
        " Any game in progress can still be finished."
    )
    notices = [_notice(league, user, "cancelled", text) for user in _players(league)]
    outbox.post([*notices, _notice(league, None, "cancelled")])
