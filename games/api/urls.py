"""Routes of the API."""

from collections.abc import Callable
from functools import wraps
from typing import Any

from django.http import HttpResponse
from django.urls import path
from django.views.generic import RedirectView
from ninja import NinjaAPI
from ninja.openapi.docs import Swagger

from games.api.access import CALLS_A_MINUTE, PersonalToken
from games.api.problems import explain_failures
from games.api.views import leagues, tables, tokens

# Swagger UI styles its elements inline. Scripts still come from this site alone.
_DOCS_POLICY = "default-src 'self'; style-src 'self' 'unsafe-inline'; img-src 'self' data:"


def _with_docs_policy(view: Callable[..., HttpResponse]) -> Callable[..., HttpResponse]:
    @wraps(view)
    def respond(*args: Any, **kwargs: Any) -> HttpResponse:
        response = view(*args, **kwargs)
        response["Content-Security-Policy"] = _DOCS_POLICY
        return response

    return respond


api = NinjaAPI(
    title="Turnpost",
    version="1",
    description=(
        "Play your games from a program. Make a token at /settings/api and send it as "
        f"`Authorization: Bearer TOKEN`. An account may make {CALLS_A_MINUTE} calls a minute."
    ),
    urls_namespace="api",
    auth=PersonalToken(),
    docs=Swagger(settings={"validatorUrl": None}),
    docs_decorator=_with_docs_policy,
)
explain_failures(api)
api.add_router("", tables.router)
api.add_router("", leagues.router)

urlpatterns = [
    path("api/v1/", api.urls),
    path("api/docs", RedirectView.as_view(url="/api/v1/docs"), name="api_docs"),
    path("settings/api", tokens.tokens, name="api_tokens"),
]
