"""Every failure of the API as one shape: a status, a `code` and a `detail` sentence."""

from django.http import Http404, HttpRequest, HttpResponse, JsonResponse
from ninja import NinjaAPI
from ninja.errors import HttpError, Throttled, ValidationError

from games.engine.refusals import Refusal, Stale

PROBLEMS = frozenset({400, 401, 403, 404, 422, 429})
_HTTP_CODES = {401: "unauthorized", 403: "forbidden"}


def _problem(status: int, code: str, detail: str) -> HttpResponse:
    return JsonResponse({"code": code, "detail": detail}, status=status)


def _explain(request: HttpRequest, error: Exception | type[Exception]) -> HttpResponse:
    if isinstance(error, Refusal):
        return _problem(409 if isinstance(error, Stale) else 422, error.code, str(error))
    if isinstance(error, ValidationError):
        faults = [f"{'.'.join(map(str, fault['loc']))}: {fault['msg']}" for fault in error.errors]
        return _problem(422, "invalid", "; ".join(faults[:5]))
    if isinstance(error, Throttled):
        response = _problem(429, "throttled", "Too many calls this minute.")
        response["Retry-After"] = str(error.wait)
        return response
    if isinstance(error, HttpError):
        status = error.status_code
        return _problem(status, _HTTP_CODES.get(status, "invalid"), str(error))
    return _problem(404, "not_found", "There is no such thing, or you may not see it.")


def explain_failures(api: NinjaAPI) -> None:
    for kind in (Refusal, ValidationError, HttpError, Http404):
        api.add_exception_handler(kind, _explain)
