"""League standings."""

import msgspec
from django.http import Http404, HttpRequest
from ninja import Query, Router

from games.api import schemas
from games.api.access import caller
from games.api.problems import PROBLEMS
from games.api.views.tables import Id
from games.leagues.seasons.published import standings_for

router = Router(tags=["leagues"])


@router.get(
    "/leagues/{league_id}/standings", response={200: schemas.Standings, PROBLEMS: schemas.Problem}
)
def standings(
    request: HttpRequest, league_id: Id, page: Query[schemas.Paging]
) -> dict[str, object]:
    """The table by division and position."""
    table = standings_for(league_id, caller(request))
    if table is None:
        raise Http404
    rows = table.rows[page.offset : page.offset + page.limit]
    return msgspec.structs.asdict(table) | {"items": rows, "count": len(table.rows)}
