"""How a battle would go, for a table on which attackers or blockers are being chosen."""

from django.http import Http404, HttpRequest, JsonResponse
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_safe

from games.rules.labmayhem.preview import in_words, preview
from games.rules.labmayhem.view import View
from games.rules.labmayhem.web.scene import fates_of
from games.web.access import position_or_404


@require_safe
@never_cache
def battle_preview(request: HttpRequest, game_id: str) -> JsonResponse:
    """`?verb=attack&s1=e2&s3=lab`, or the same with `block`. It reads the reader's view alone."""
    view = position_or_404(request, game_id).view
    if not isinstance(view, View):
        raise Http404
    own = {servant.handle for servant in view.own.servants}
    aims = {handle: str(request.GET[handle]) for handle in request.GET if handle in own}
    blocking = request.GET.get("verb") == "block"
    outcome = preview(view, blocks=aims) if blocking else preview(view, attacks=aims)
    return JsonResponse(
        {
            "words": in_words(view, outcome),
            "fates": fates_of(view, outcome),
            "unattacked": [view.pieces()[handle].card for handle in outcome.unattacked],
        }
    )
