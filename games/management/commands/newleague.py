"""`turnpost newleague`."""

from functools import partial
from typing import Any

from django.conf import settings
from django.core.management.base import CommandParser
from django.db import transaction
from msgspec.structs import replace

from accounts.addresses import account_for, find_account
from accounts.models import User
from accounts.uploads import read_path
from games.engine.refusals import Refusal
from games.leagues.access import locked_league
from games.leagues.groups import invitations, playgroups, roster
from games.leagues.models import Entrant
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
from games.rules import rules_named


class Command(OperatorCommand):
    help = "Starts a season for a roster at once, creating missing accounts, and prints its URL."

    def add_arguments(self, parser: CommandParser) -> None:
        add = parser.add_argument
        add("rules")
        add("--roster", required=True, metavar="FILE", help="CSV; its first person owns the group")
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
        listed = roster.read_roster(read(given["roster"], most=roster.MOST_BYTES))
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
        with transaction.atomic():
            people = list(dict.fromkeys(map(_account, listed.people)))
            group = _group(given["group"], terms.name or f"{rules.title} league")
            for user in people:
                role = (
                    Membership.Role.MEMBER if group.memberships.exists() else Membership.Role.OWNER
                )
                group.memberships.get_or_create(user=user, defaults={"role": role})
            with locked_league(lifecycle.new_season(group, None, terms, chosen).pk) as league:
                if len(people) > (most := league.plan.most_players):
                    raise Refusal(f"This format takes {most} players. Use divisions, or Swiss.")
                Entrant.objects.bulk_create(Entrant(league=league, user=user) for user in people)
                rounds.begin(league)
        if warning := too_short(longest, game_length):
            self.stderr.write(warning)
        for note in listed.notes:
            self.stderr.write(str(note))
        self.stdout.write(
            f"Started “{league}” with {len(people)} players. {wording.shape(league)}."
        )
        self.stdout.write(settings.SITE_URL + league.get_absolute_url())


def _account(person: roster.Person) -> User:
    """The roster also names an account that an invitation made and nobody has used."""
    known = find_account(person.address)
    if known and person.name and invitations.is_newcomer(known):
        known.name = person.name
        known.save(update_fields=["name"])
    return account_for(person.address, name=person.name, vouched=True)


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
        return playgroups.describe(Playgroup(), name, "", is_open=False)
    group = Playgroup.objects.filter(pk=typed.rstrip("/").rpartition("/")[2]).first()
    if group is None:
        raise Refusal(f"There is no group “{typed}”.")
    return group
