"""The admin of games: their public facts, and nothing that can be edited."""

from django.db.models import Q, QuerySet
from django.http import HttpRequest

from games.engine.names import with_names
from games.models import (
    CardSet,
    ChatMessage,
    ClockJump,
    Deck,
    Event,
    Game,
    Heartbeat,
    Invitation,
    Move,
    PinnedCardSet,
    Seat,
)
from games.play.matches import seat_names
from games.upkeep.models import Schedule
from games.web.admin.base import RestrictedAdmin, not_live, window


def _named(text: str, game: Game) -> str:
    return with_names(text, seat_names(list(game.seats.all())))


class Events(RestrictedAdmin):
    def get_queryset(self, request: HttpRequest) -> QuerySet[Event]:
        return super().get_queryset(request).prefetch_related("game__seats__user")

    def line(self, event: Event) -> str:
        return _named(event.text, event.game)


class Games(RestrictedAdmin):
    ordering = ("-active_at",)

    def result(self, game: Game) -> str:
        return _named(game.summary, game)

    def view_on_site(self, obj: Game) -> str:
        return f"/moderation/games/{obj.pk}"


class DeckAdmin(RestrictedAdmin):
    """A list with no pages, since a page's title is the deck's name, which can give it away."""

    list_display_links = None

    def get_object(self, request: HttpRequest, object_id: str, from_field: object = None) -> None:
        return None


window(
    Game,
    "name rules status group host active_at",
    more="id is_public is_practice easy_bots capacity options clock absence seating pause"
    " paused_at fault ending result created_at started_at ended_at",
    search="=id name group__name seats__user__name",
    filters="status rules ending pause",
    base=Games,
)
window(
    Seat,
    "number game user status deadline place",
    more="team score asked_at expires_at untold missed_in_a_row muted_until",
    search="=game__id game__name user__name",
    filters="status untold",
)
window(
    Move, "made_at game kind seat user rewound", search="=game__id", filters="kind", rows=not_live()
)
window(
    Event,
    "at game kind line",
    search="=game__id text",
    rows=not_live() & Q(seat=None),
    base=Events,
)
window(ChatMessage, "at game author text hidden", search="text author__name", filters="hidden")
window(Invitation, "sent_at game user sender status", more="seat", search="user__name game__name")
window(Deck, "owner rules", search="owner__name", filters="rules", base=DeckAdmin)
window(CardSet, "name rules owner group saved_at", search="name owner__name", filters="rules")
window(PinnedCardSet, "digest")
window(Heartbeat, "at mailbox_read_at outages")
window(ClockJump, "left_at landed_at is_doubted")
window(Schedule, "backed_up_at backup_due_at backup_fault summary_due_at")
