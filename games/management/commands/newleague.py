"""`turnpost newleague`."""

from collections.abc import Sequence
from functools import partial
from typing import Any

from django.conf import settings
from django.core.management.base import CommandParser
from django.db import transaction
from msgspec.structs import replace

from accounts.addresses import account_for, find_account, mark_verified
from accounts.models import User
from accounts.uploads import bytes_at, read_path
from games.engine.refusals import Refusal
from games.leagues.access import locked_league
from games.leagues.groups import invitations, playgroups, roster
from games.leagues.groups.roster.files import MOST_FILE_BYTES, contents_of
from games.leagues.models import Entrant, League
from games.leagues.scoring.tie_breaks import TieBreak
from games.leagues.seasons import lifecycle, plan, rounds, wording
from games.leagues.seasons.plan import Format, Overrun, Plan
from games.leagues.seasons.round_length import too_short, usual_round_length
from games.management.operator import OperatorCommand, option_pairs
from games.models import Membership, Playgroup
from games.play.clocks.arithmetic import Clock
from games.play.clocks.durations import seconds_in
from games.play.clocks.pace import expected_length
from games.play.lobby.lobbies import Terms
from games.play.pacing import giving_way
from games.rules import rules_named


class Command(OperatorCommand):
    help = "Starts a season for a roster at once, creating missing accounts, and prints its URL."

    def add_arguments(self, parser: CommandParser) -> None:
        add = parser.add_argument
        add("rules")
        kinds = "CSV, .xlsx, .ods or vCard"
        add("--roster", required=True, metavar="FILE", help=f"{kinds}; its first person is owner")
        for part in ("address", "name", "last-name", "zone"):
            add(f"--{part}-column", default="", metavar="COLUMN", help="its heading or number")
        add("--table-size", type=int, metavar="N")
        add("--rounds", type=int, metavar="N")
        add("--format", choices=[each.value for each in Format])
        add("--name", default="", help="of the league, and of its group if that is new")
        add("--group", metavar="ID", help="add the roster to this group, and not to a new one")
        add("--turn-limit", default="48h", help="such as 90s, 30m, 48h or 3d")
        add("--round-length", help="the longest that a round may take; default: two games' time")
        add("--overrun", choices=[each.value for each in Overrun], default=Overrun.BOTS.value)
        add("--points", help="by place, such as 5,3,2,0")
        add("--tie-break", action="append", default=[], choices=[each.value for each in TieBreak])
        add("--knockout", type=int, default=0, metavar="N", help="for the top 2, 4, 8 or 16")
        add("--divisions", type=int, default=1, metavar="N")
        add("--option", action="append", default=[], metavar="NAME=VALUE")
        add("--card-set", metavar="FILE")
        add("--encoding", default="", help="of the files, such as windows-1250; else it is guessed")
        add("--lock-decks", action="store_true")

    def handle(self, *args: Any, **given: Any) -> None:
        rules = rules_named(given["rules"])
        read = partial(read_path, encoding=given["encoding"], warn=self.stderr.write)
        listed = self._roster(given)
        if given["card_set"] and rules.decks is None:
            raise Refusal(f"{rules.title} has no card sets.")
        terms = Terms(
            rules=rules.slug,
            capacity=0,
            name=given["name"],
            options=option_pairs(given["option"]),
            clock=Clock(limit=seconds_in(given["turn_limit"])),
            card_set=read(given["card_set"]) if given["card_set"] else "",
        )
        chosen = _plan(given, plan.usual_table_size(rules), len(listed.people))
        size = plan.settled(chosen, rules).table_size
        game_length = expected_length(rules, size, terms.options, terms.clock)
        typed = given["round_length"]
        longest = usual_round_length(game_length) if typed is None else seconds_in(typed)
        chosen = replace(chosen, round_length=longest)
        group = _group(given["group"], terms.name or f"{rules.title} league")
        _check(terms, chosen, listed.people)
        # A transaction each. Should this be cut short, a second run finds the accounts.
        people = list(dict.fromkeys(map(_account, giving_way(listed.people))))
        league = _start(group, people, terms, chosen)
        rounds.carry_on(league.pk)
        if warning := too_short(longest, game_length):
            self.stderr.write(warning)
        self.stdout.write(
            f"Started “{league}” with {len(people)} players. {wording.shape(league)}."
        )
        self.stdout.write(settings.SITE_URL + league.get_absolute_url())

    def _roster(self, given: dict[str, Any]) -> roster.Roster:
        data = bytes_at(given["roster"], MOST_FILE_BYTES)
        contents = contents_of(data, encoding=given["encoding"], warn=self.stderr.write)
        columns = {part: given[f"{part}_column"] for part in roster.Columns.__struct_fields__}
        listed = roster.read_roster(contents.text, roster.Columns(**columns))
        for note in filter(None, [contents.note, *map(str, listed.notes), listed.missing_names]):
            self.stderr.write(note)
        return listed


def _check(terms: Terms, chosen: Plan, people: Sequence[roster.Person]) -> None:
    """Before any account is made, so that a refusal leaves none."""
    lifecycle.set_terms(draft := League(), terms, chosen)
    known = {find_account(person.address) or person.address for person in people}
    if len(known) > (most := draft.plan.most_players):
        raise Refusal(f"This format takes {most} players. Use divisions, or Swiss.")
    rounds.require_enough(draft, sum(isinstance(each, str) or each.may_play for each in known))


@transaction.atomic
def _start(group: Playgroup, people: list[User], terms: Terms, chosen: Plan) -> League:
    if group._state.adding:
        playgroups.describe(group, group.name, "", is_open=False)
    if not group.memberships.exists():
        group.memberships.create(user=people[0], role=Membership.Role.OWNER)
    members = [Membership(group=group, user=user) for user in people]
    Membership.objects.bulk_create(members, ignore_conflicts=True)
    with locked_league(lifecycle.new_season(group, None, terms, chosen).pk) as league:
        Entrant.objects.bulk_create(Entrant(league=league, user=user) for user in people)
        rounds.draw_first_round(league)
    return league


@transaction.atomic
def _account(person: roster.Person) -> User:
    """The roster also names an account that an invitation made and nobody has used."""
    user = account_for(person.address, name=person.name)
    if person.name and invitations.is_newcomer(user) and not user.is_introduced:
        user.name = person.name
        user.save(update_fields=["name"])
    invitations.offer_zone(user, person.zone)
    mark_verified(user, person.address)
    return user


def _plan(given: dict[str, Any], usual_size: int, players: int) -> Plan:
    for name in ("table_size", "rounds"):
        if given[name] is not None and given[name] < 1:
            raise Refusal(f"--{name.replace('_', '-')} must be at least 1.")
    size, count = given["table_size"] or 0, given["rounds"] or 0
    return Plan(
        format=Format(given["format"] or plan.usual_format(size or usual_size, players, count)),
        table_size=size,
        rounds=count,
        overrun=Overrun(given["overrun"]),
        points=plan.points_in(given["points"]) if given["points"] else (),
        tie_breaks=tuple(map(TieBreak, given["tie_break"])),
        knockout=given["knockout"],
        divisions=given["divisions"],
        lock_decks=given["lock_decks"],
    )


def _group(typed: str | None, name: str) -> Playgroup:
    if typed is None:
        return Playgroup(name=name)
    group = Playgroup.objects.filter(pk=typed.rstrip("/").rpartition("/")[2]).first()
    if group is None:
        raise Refusal(f"There is no group “{typed}”.")
    return group
