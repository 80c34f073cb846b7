"""The tables of play. Only `games.play` writes a game, its seats, moves and events."""

from games.models.audit import AuditEntry, Capacity, KnownName
from games.models.decks import CardSet, Deck, PinnedCardSet
from games.models.game import Game, Invitation
from games.models.group import Membership, Playgroup
from games.models.heartbeat import ClockJump, Heartbeat
from games.models.new_result import NewResult
from games.models.notice import Notice
from games.models.pending import PendingDeletion, PendingVacation
from games.models.record import ChatMessage, Event, Move
from games.models.seat import Seat

__all__ = [
    "AuditEntry",
    "Capacity",
    "CardSet",
    "ChatMessage",
    "ClockJump",
    "Deck",
    "Event",
    "Game",
    "Heartbeat",
    "Invitation",
    "KnownName",
    "Membership",
    "Move",
    "NewResult",
    "Notice",
    "PendingDeletion",
    "PendingVacation",
    "PinnedCardSet",
    "Playgroup",
    "Seat",
]
