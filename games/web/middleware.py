"""The Content-Security-Policy: a page runs and loads nothing but this site's own files."""

from collections.abc import Callable

from django.http import HttpRequest, HttpResponse

Handler = Callable[[HttpRequest], HttpResponse]

POLICY = "; ".join(
    [
        "default-src 'self'",
        "img-src 'self' data:",
        "object-src 'none'",
        "base-uri 'none'",
        "form-action 'self'",
        "frame-ancestors 'none'",
    ]
)


def content_security_policy(get_response: Handler) -> Handler:
    """A response that has a policy of its own keeps it."""

    def respond(request: HttpRequest) -> HttpResponse:
        response = get_response(request)
        # A browser copies a 304's headers onto the page it kept, which may have its own policy.
        if response.status_code != 304:
            response.headers.setdefault("Content-Security-Policy", POLICY)
        return response

    return respond
