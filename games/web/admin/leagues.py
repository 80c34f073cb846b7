"""The admin of seasons and ratings, which only their own services change."""

from games.leagues.models import (
    Entrant,
    Fixture,
    GroupInvitation,
    League,
    Rating,
    RatingPool,
    Removal,
    Round,
)
from games.models import NewResult
from games.web.admin.base import window

window(
    League,
    "name season group rules status due_at fault",
    more="organiser round_count stored_plan stored_terms starts_at ends_at finished_at",
    search="=id name group__name",
    filters="status rules",
)
window(Entrant, "entered_at user league division withdrawn_at", search="user__name league__name")
window(Round, "number league knockout started_at closes_at closed_at", search="league__name")
window(Fixture, "kind round game", search="round__league__name", filters="kind")
window(Rating, "at user rules game mu sigma games", search="user__name", filters="rules")
window(RatingPool, "rules")
window(NewResult, "job game")
window(GroupInvitation, "sent_at group address sender status", search="address", filters="status")
window(Removal, "group user", search="user__name group__name")
