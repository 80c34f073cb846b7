"""A locked game and all the changes being made to it, written together or not at all."""

from copy import deepcopy
from datetime import datetime
from functools import cached_property
from typing import Any

import msgspec
from django.db.models import Model
from django.utils import timezone

from accounts.mentions import mention
from accounts.models import User
from games.engine.events import Event as RulesEvent
from games.engine.match import AnyMatch, Played
from games.engine.names import with_names
from games.engine.refusals import Refusal, Stale
from games.engine.rules import AnyRules
from games.models import Event, Game, Invitation, Move, Notice, Seat
from games.play import matches, outbox
from games.play.clocks import heartbeat
from games.play.clocks.arithmetic import Clock, Span
from games.rules import rules_named

ANNOUNCEMENT = "service"  # the kind of a log line that the service wrote, and not the rules
_JSON_CONTAINERS = (dict, list)


class LockedGame:
    """Get one from `locked_game`. Changes to `game` and `seats` are saved at the end."""

    def __init__(self, game: Game, seats: list[Seat]) -> None:
        self.game, self.seats = game, seats
        self.now: datetime = timezone.now()
        self.moves: list[Move] = []
        self.events: list[Event] = []
        self.notices: list[Notice] = []
        self.repeated: list[str] = []  # parts of an answer that repeat what its reader typed
        self.result_changed = False
        self._public_change = False
        self._loaded = {id(row): _values(row) for row in (game, *seats)}

    @property
    def rules(self) -> AnyRules:
        return rules_named(self.game.rules)

    @property
    def names(self) -> list[str]:
        return matches.seat_names(self.seats)

    @property
    def mentions(self) -> list[str]:
        """`names` for text that is saved. Each stays with its person if the seat is handed on."""
        return [
            mention(seat.user) + name.removeprefix(seat.user.name) if seat.user else name
            for seat, name in zip(self.seats, self.names, strict=True)
        ]

    @cached_property
    def clock(self) -> Clock:
        return msgspec.convert(self.game.clock, Clock)

    @cached_property
    def match(self) -> AnyMatch:
        return matches.open_match(self.game, self.names)

    @cached_property
    def outages(self) -> list[Span]:
        return heartbeat.outages(self.now)

    @property
    def is_playing(self) -> bool:
        return self.game.status == Game.Status.PLAYING

    @property
    def players(self) -> list[Seat]:
        """The seats of people who are still part of the game, even if a bot holds one."""
        return [seat for seat in self.seats if seat.user and seat.status not in Seat.GONE]

    def find_seat(self, user: User) -> Seat | None:
        return next((seat for seat in self.seats if seat.user_id == user.pk), None)

    def is_muted(self, user: User) -> bool:
        """On the whole site, or at this table."""
        seat = self.find_seat(user)
        return user.is_muted or bool(seat and seat.muted_until and seat.muted_until > self.now)

    def seat_of(self, user: User) -> Seat:
        """The seat that this user may act for."""
        seat = self.find_seat(user)
        if seat is None:
            raise Refusal("You have no seat at this table.")
        if not (seat.user and seat.user.may_play):
            raise Refusal("Your account is suspended, so you cannot play.")
        return seat

    def require_playing(self) -> None:
        if self.game.status == Game.Status.LOBBY:
            raise Refusal("This game has not started yet.")
        if not self.is_playing:
            raise Stale("The game is over.")

    def record(
        self, kind: Move.Kind, played: Played, seat: Seat | None = None, user: User | None = None
    ) -> Move:
        """Keeps a change that was just made to `match` as the game's next move."""
        self.game.move_count += 1
        self.game.state = self.match.save()
        move = Move(
            game_id=self.game.pk,
            number=self.game.move_count,
            kind=kind,
            seat=seat.number if seat else None,
            user=user,
            commands=msgspec.to_builtins(played.commands),
            snapshot=matches.snapshot(self.game.state),
            revealed=played.secret_seen,
            made_at=self.now,
        )
        self.moves.append(move)
        for event in played.events:
            self._log(event)
        if seat:
            seat.stamp += 1
        by_play = kind in (Move.Kind.PLAYER, Move.Kind.BOT)
        if played.secret_seen or played.is_public or not by_play:
            for each in self.seats:
                if each.asks_takeback and seat and seat is not each:
                    text = "Play has gone on, so your request to take back a move has lapsed."
                    self.tell(each.user, Notice.Kind.TABLE, "Your move stands", text)
                each.open_move = None
        return move

    def _log(self, event: RulesEvent) -> None:
        for reader in event.audience or (None,):
            self.events.append(
                Event(
                    game_id=self.game.pk,
                    move=self.game.move_count,
                    seat=reader,
                    kind=event.kind,
                    text=event.text,
                    at=self.now,
                )
            )
            if reader is None:
                self.changed_in_public()
                continue
            self.seats[reader].stamp += 1
            if event.kind == "notice" and self.seats[reader].is_human:
                text = with_names(event.text, self.mentions)
                self.tell(
                    self.seats[reader].user,
                    Notice.Kind.TABLE,
                    "There is news for you",
                    text,
                    private=True,
                )

    def announce(self, text: str) -> None:
        """Adds to the public log. Name players with `who`, and wrap typed text in `literal`."""
        self._log(RulesEvent(with_names(text, self.mentions), None, ANNOUNCEMENT))

    def changed_in_public(self) -> None:
        """Makes open pages refresh. `announce` and public events do so by themselves."""
        self._public_change = True

    def tell(
        self,
        user: User | None,
        kind: Notice.Kind,
        headline: str,
        text: str = "",
        *,
        decision: str = "",
        answers_mail: bool = False,
        private: bool = False,
    ) -> None:
        """Queues a notice, merged with any others for the same reader. None is the game's group.

        `private` keeps even its headline from webhooks, where a spectator would not know of it.
        """
        if user is None and self.game.group_id is None:
            return
        self.notices.append(
            Notice(
                user=user,
                group_id=None if user else self.game.group_id,
                game_id=self.game.pk,
                kind=kind,
                headline=with_names(headline, self.mentions),
                text=text,
                path=self.game.get_absolute_url(),
                decision=decision,
                answers_mail=answers_mail,
                private_kinds=[kind] if private else [],
                created_at=self.now,
            )
        )

    def tell_players(self, kind: Notice.Kind, line: str, *, but: User | None = None) -> None:
        """Announces a line in the log and sends it to everyone who is still playing."""
        self.announce(line)
        for seat in self.players:
            if seat.user != but:
                self.tell(seat.user, kind, line, with_names(line, self.mentions))

    def add_seat(self, seat: Seat) -> None:
        seat.save()
        self.seats.append(seat)
        self._loaded[id(seat)] = _values(seat)
        self.changed_in_public()

    def withdraw_invitations(self, **which: int) -> int:
        """Returns how many were still open."""
        still_open = self.game.invitations.filter(status=Invitation.Status.OPEN, **which)
        return still_open.update(status=Invitation.Status.WITHDRAWN)

    def save(self) -> None:
        """At most five queries, however many seats, moves and events there are."""
        if self._public_change:
            self.game.stamp += 1
            self.game.active_at = self.now
        Game.objects.write(
            changed=[(row, self._changes(row)) for row in (self.game, *self.seats)],
            new=[*self.moves, *self.events, *outbox.to_save(outbox.merged(self.notices))],
        )
        self.moves, self.events = [], []

    def write_record(self) -> None:
        """Saves the moves and events so far, for a change that must read them back."""
        Game.objects.write(new=[*self.moves, *self.events])
        self.moves, self.events = [], []

    def _changes(self, row: Model) -> dict[str, Any]:
        loaded = self._loaded[id(row)]
        now = row.__dict__
        return {name: now[name] for name, value in loaded.items() if now[name] != value}


def _values(row: Model) -> dict[str, Any]:
    """JSON is copied, or a change made in place would change both sides of the comparison."""
    return {
        name: deepcopy(value) if type(value) in _JSON_CONTAINERS else value
        for name, value in row.__dict__.items()
        if name[0] != "_"
    }
