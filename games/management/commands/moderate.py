"""`turnpost moderate`."""

import re
from typing import Any

from django.core.management.base import CommandParser
from django.db import transaction

from accounts.addresses import clean_address, find_account
from accounts.models import User
from accounts.plain_text import one_line
from games.engine.boards.rendering import as_text
from games.engine.refusals import Refusal, listed
from games.management.operator import OperatorCommand
from games.models import Game
from games.moderation import actions, identities, sanctions, suppressions
from games.moderation.handlers import Particulars
from games.moderation.models import Sanction
from games.play import projection, repairs
from games.play.clocks.arithmetic import local_time
from games.play.clocks.durations import seconds_in
from games.play.matches import seat_names

_SANCTIONS = {
    "warn": Sanction.Kind.WARNING,
    "mute": Sanction.Kind.MUTE,
    "suspend": Sanction.Kind.SUSPENSION,
    "ban": Sanction.Kind.BAN,
}
_FOR_GAMES = ["show", *actions.ACTIONS]
_FOR_PEOPLE = [*_SANCTIONS, "lift", "trust", "distrust", "unsuppress", "rename", "readdress"]
_READ_FOR_PEOPLE = {
    "mute": ("seconds",),
    "suspend": ("seconds",),
    "rename": ("name",),
    "readdress": ("address",),
}
# Each option by the field of `Order` that it fills.
_OPTIONS = {
    "seat": "--player",
    "seconds": "--for",
    "substitute": "--with",
    "point": "--to",
    "places": "--places",
    "scores": "--scores",
    "name": "--name",
    "address": "--address",
}


class Command(OperatorCommand):
    help = "Takes a moderator's action on a game or a person. It is announced and audited."

    def add_arguments(self, parser: CommandParser) -> None:
        add = parser.add_argument
        add("target", metavar="GAME", help="a game's id or URL, an address, or “all” to unsuppress")
        add("action", help=f"{', '.join(_FOR_GAMES)}; for a person: {', '.join(_FOR_PEOPLE)}")
        add("--reason", default="", help="needed for all but show; those concerned read it")
        add("--player", dest="seat", metavar="WHO", help="a name, an address or a seat from 1")
        add("--for", dest="seconds", metavar="LENGTH", help="extend, mute, suspend: such as 12h")
        add("--with", dest="substitute", help="replace: an address to invite, or “bot”")
        add("--to", dest="point", type=int, metavar="POINT", help="rewind: a point that show lists")
        add("--places", help="adjudicate, correct: each seat's place, such as 2,1,2")
        add("--scores", help="adjudicate, correct: each seat's score")
        add("--name", help="rename: their new display name")
        add("--address", help="readdress: their new address, in place of one that is lost")
        add("--as", dest="moderator", metavar="EMAIL", help="act with this account's powers")

    def handle(self, *args: Any, **given: Any) -> None:
        target, action = one_line(given["target"]), one_line(given["action"]).lower()
        moderator = _account(given["moderator"]) if given["moderator"] else None
        everyone = (target.lower(), action) == ("all", "unsuppress")
        known = _FOR_PEOPLE if "@" in target or everyone else _FOR_GAMES
        if action not in known:
            raise Refusal(f"“{action[:40]}” is no action for that. Choose {listed(known, 'or')}.")
        _refuse_stray_options(action, given)
        seconds = seconds_in(given["seconds"]) if given["seconds"] else None
        if everyone:
            self.stdout.write(suppressions.lift_all(moderator, given["reason"]))
            return
        if action == "unsuppress":
            self.stdout.write(suppressions.lift(moderator, clean_address(target), given["reason"]))
            return
        if action in ("rename", "readdress"):
            change = identities.rename if action == "rename" else identities.change_address
            if not (new := given["name"] or given["address"]):
                raise Refusal(f"Say what to, with --{_READ_FOR_PEOPLE[action][0]}.")
            if not given["reason"].strip():
                raise Refusal("Say why, with --reason. They will read it.")
            self.stdout.write(change(moderator, _account(target), new, given["reason"]))
            return
        if "@" in target:
            said = _about_person(moderator, _account(target), action, given["reason"], seconds)
            self.stdout.write(said)
            return
        game = _game(target)
        if action == "show":
            self.stdout.write("\n".join(_shown(game)))
            return
        order = _order(game, action, seconds, given)
        done = actions.act(game.pk, moderator, action, given["reason"], order)
        self.stdout.write(f"{done.line} {done.warning}".strip())
        for hand in done.hands:
            self.stdout.write(f"\n{hand.player}\n{as_text(hand.sections)}")


def _refuse_stray_options(action: str, given: dict[str, Any]) -> None:
    """Ignored, `pause --for 2d` or `ban --for 7d` would last for ever."""
    for_people = _READ_FOR_PEOPLE.get(action, ())
    reads = actions.ACTIONS[action].reads if action in actions.ACTIONS else for_people
    stray = [flag for name, flag in _OPTIONS.items() if name not in reads and given[name]]
    if stray:
        raise Refusal(f"“{action}” takes no {listed(stray, 'or')}. Nothing was done.")


def _account(address: str) -> User:
    if user := find_account(clean_address(address)):
        return user
    raise Refusal(f"There is no account for {clean_address(address)}.")


def _game(typed: str) -> Game:
    in_url = re.search(r"/games/(\w+)", typed)
    if game := Game.objects.filter(pk=(in_url[1] if in_url else typed).lower()).first():
        return game
    raise Refusal(f"There is no game “{typed[:80]}”. Give its id or its URL.")


def _order(game: Game, action: str, seconds: int | None, given: dict[str, Any]) -> Particulars:
    substitute = one_line(given["substitute"] or "")
    if action == "replace" and not substitute:
        raise Refusal("Say who takes the seat: --with ADDRESS, or --with bot.")
    if action == "rewind" and given["point"] is None and game.status == Game.Status.PLAYING:
        raise Refusal(f"Say where to with --to POINT. “moderate {game.pk} show” lists the points.")
    if action in ("adjudicate", "correct") and not given["places"]:
        names = listed(seat_names(projection.seats_of(game)))
        raise Refusal(f"Give the places of {names} in that order, as in --places 2,1.")
    return Particulars(
        seat=_seat_named(game, given["seat"]) if given["seat"] else None,
        seconds=seconds,
        substitute=None if substitute.lower() in ("", "bot") else substitute,
        point=given["point"],
        places=_numbers(given["places"] or ""),
        scores=_numbers(given["scores"]) if given["scores"] else None,
    )


def _seat_named(game: Game, typed: str) -> int:
    seats, wanted = projection.seats_of(game), one_line(typed).casefold()
    names = seat_names(seats)
    owner = _account(typed) if "@" in wanted else None
    found = [
        seat.number
        for seat, name in zip(seats, names, strict=True)
        if wanted in (name.casefold(), str(seat.number + 1), f"p{seat.number + 1}")
        or (owner and seat.user == owner)
    ]
    if len(found) != 1:
        choices = listed([f"{n} ({name})" for n, name in enumerate(names, 1)], "or")
        raise Refusal(f"“{wanted[:80]}” does not name one seat. Choose {choices}.")
    return found[0]


def _numbers(typed: str) -> list[int]:
    parts = re.findall(r"[^\s,;]+", typed)
    if not all(re.fullmatch(r"-?\d{1,9}", part) for part in parts):
        raise Refusal(f"“{one_line(typed)[:80]}” is not a list of whole numbers, such as 2,1,3.")
    return [int(part) for part in parts]


def _shown(game: Game) -> list[str]:
    seats = projection.seats_of(game)
    table = projection.table_facts(game, seats)
    lines = [f"{table.name} ({table.title}): {'paused' if table.pause else table.status}"]
    lines += filter(None, [table.summary, game.fault and f"Set aside: {game.fault}"])
    for seat in table.seats:
        due = f" until {local_time(seat.deadline, 'UTC')}" if seat.deadline else ""
        waiting = f", waited for{due}" if seat.waiting else ""
        lines.append(f"Seat {seat.number + 1}: {seat.name} ({seat.status}{waiting})")
    if table.status == Game.Status.PLAYING:
        for point in repairs.rewind_points(game, seats):
            seen = " [hidden cards were seen since]" if point.cards_seen_since else ""
            at, waiting = local_time(point.at, "UTC"), listed(point.waiting)
            lines.append(f"Point {point.number}, {at}: {point.after} Next: {waiting}.{seen}")
    return lines


@transaction.atomic
def _about_person(
    moderator: User | None, user: User, action: str, reason: str, seconds: int | None
) -> str:
    if action in _SANCTIONS:
        return f"{sanctions.impose(moderator, user, _SANCTIONS[action], reason, seconds)}."
    if action == "lift":
        running = [s for s in user.sanctions.filter(game=None) if s.until and s.stands]
        if not running:
            raise Refusal(f"{user.name} is not muted, suspended or banned.")
        for sanction in running:
            sanctions.lift(moderator, sanction, reason)
        return f"Lifted the {listed([s.kind for s in running])} of {user.name}."
    sanctions.trust_with_hands(moderator, user, action == "trust", reason)
    return f"{user.name} may {'now' if action == 'trust' else 'no longer'} reveal hands."
