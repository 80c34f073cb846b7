"""Makes a form act once, however often it is sent: a repeat gets the first one's answer.

Django masks the CSRF token afresh for each page. So the same cookies, path and fields are a double
tap or a reload, while the same form on a new page is a new wish.
"""

import hashlib
import secrets
import time
import zlib
from base64 import urlsafe_b64encode
from collections.abc import Callable, Mapping
from datetime import timedelta
from functools import lru_cache
from typing import Any, NamedTuple, TypeVar

import msgspec
from cryptography.fernet import Fernet
from django.conf import settings
from django.db import connection
from django.http import HttpRequest, HttpResponse, HttpResponseRedirect
from django.middleware.csrf import CSRF_TOKEN_LENGTH
from django.template.loader import render_to_string
from django.urls import Resolver404, resolve
from django.utils import timezone
from django.utils.crypto import salted_hmac

from accounts.middleware import Handler
from accounts.models import Submission

View = TypeVar("View", bound=Callable[..., HttpResponse])

PAGE_KEPT = timedelta(days=1)  # a reload sends its form again, however late
REDIRECT_KEPT = timedelta(minutes=10)  # any later, whoever goes back to the form means it
CLAIM_LASTS = timedelta(minutes=5)  # then the process that had it is taken for dead
LONGEST_WAIT = 20.0  # seconds for which a repeat waits for the first
_LOOK_EVERY = 0.05
_SECRET = "turnpost.new_secret"


class Answer(msgspec.Struct, frozen=True):
    status: int
    headers: dict[str, str]
    cookies: list[str]
    content: bytes
    salt: str  # stands in `content` wherever `new_secret` did


class Fingerprint(NamedTuple):
    """An answer can hold cookies or cards, so its seal is a key that only the request has."""

    form: str
    digest: str
    seal: Fernet


def repeatable(view: View) -> View:
    """Spares a busy view the guard's queries. The view must make a repeat harmless by itself."""
    view.repeatable = True  # type: ignore[attr-defined]
    return view


def new_secret(request: HttpRequest) -> str:
    """A secret to show once, or empty for an unguarded request.

    It is left out of the answer that is kept, and worked out again from the repeat itself.
    """
    return str(request.META.get(_SECRET, ""))


def act_once(get_response: Handler) -> Handler:
    """It stands outside the session and message middleware, so that their cookies are repeated."""

    def respond(request: HttpRequest) -> HttpResponse:
        if not _is_guarded(request):
            return get_response(request)
        form = _form_digest(request)
        mark = _fingerprint(form, request.COOKIES)
        if earlier := _claim_or_repeat(mark):
            return earlier
        salt = secrets.token_hex(16)
        request.META[_SECRET] = _secret_of(form, salt)
        response, wrote = _noting_writes(get_response, request)
        is_redirect = 300 <= response.status_code < 400
        if response.streaming or response.status_code >= 400 or not (wrote or is_redirect):
            Submission.objects.filter(pk=mark.digest).delete()
            return response
        lasts = REDIRECT_KEPT if is_redirect else PAGE_KEPT
        _keep(mark, response, salt, lasts)
        # Signing in or out changes the cookies, and a second tap may already carry the new ones.
        cookies = request.COOKIES | {name: new.value for name, new in response.cookies.items()}
        if (later := _fingerprint(form, cookies)).digest != mark.digest:
            _keep(later, response, salt, lasts)
        return response

    return respond


def _is_guarded(request: HttpRequest) -> bool:
    """A program that sends no token, or its cookie's unmasked one, has no page to tell by."""
    if request.method != "POST":
        return False
    try:
        view = _view_at(request.path_info)
    except Resolver404:
        return False
    if getattr(view, "csrf_exempt", False) or getattr(view, "repeatable", False):
        return False
    return bool(len(request.POST.get("csrfmiddlewaretoken", "")) == CSRF_TOKEN_LENGTH)


@lru_cache(maxsize=1024)
def _view_at(path: str) -> Callable[..., HttpResponse]:
    """Django resolves the path only later, and a table's moves all go to the same one."""
    return resolve(path).func


def _form_digest(request: HttpRequest) -> str:
    """Of the fields and not the body, in which a browser draws new boundaries each time."""
    files = []
    for field, uploads in request.FILES.lists():
        for upload in uploads:
            content = hashlib.sha256()
            for chunk in upload.chunks():
                content.update(chunk)
            upload.seek(0)
            files.append((field, upload.name, content.hexdigest()))
    form = (request.get_full_path(), sorted(request.POST.lists()), files)
    return hashlib.sha256(ascii(form).encode()).hexdigest()


def _fingerprint(form: str, cookies: Mapping[str, str]) -> Fingerprint:
    names = (settings.SESSION_COOKIE_NAME, settings.CSRF_COOKIE_NAME)
    sender = [cookies.get(name, "") for name in names]
    both = salted_hmac("submission", ascii((form, sender)), algorithm="sha512").digest()
    return Fingerprint(form, both[:32].hex(), Fernet(urlsafe_b64encode(both[32:])))


def _secret_of(form: str, salt: str) -> str:
    digest = salted_hmac("new secret", form + salt, algorithm="sha256").digest()
    return urlsafe_b64encode(digest).decode().rstrip("=")


def _claim_or_repeat(mark: Fingerprint) -> HttpResponse | None:
    """None if this request is the one to act. The row's primary key decides between processes."""
    Submission.objects.filter(expires_at__lt=timezone.now()).delete()
    give_up_at = time.monotonic() + LONGEST_WAIT
    while True:
        claim = {"expires_at": timezone.now() + CLAIM_LASTS}
        submission, is_first = Submission.objects.get_or_create(pk=mark.digest, defaults=claim)
        if is_first:
            return None
        if submission.answer:
            return _response_from(mark, submission.answer)
        if time.monotonic() >= give_up_at:
            return HttpResponse(render_to_string("409.html"), status=409)
        time.sleep(_LOOK_EVERY)


def _noting_writes(get_response: Handler, request: HttpRequest) -> tuple[HttpResponse, bool]:
    """A page that changed nothing, such as a preview or a refusal, is better worked out again."""
    wrote = False

    def note(execute: Callable[..., Any], sql: str, *arguments: Any) -> Any:
        nonlocal wrote
        wrote = wrote or sql.startswith(("INSERT", "UPDATE", "DELETE"))
        return execute(sql, *arguments)

    with connection.execute_wrapper(note):
        response = get_response(request)
    return response, wrote


def _keep(mark: Fingerprint, response: HttpResponse, salt: str, lasts: timedelta) -> None:
    cookies = [cookie.OutputString() for cookie in response.cookies.values()]
    content = response.content.replace(_secret_of(mark.form, salt).encode(), salt.encode())
    answer = Answer(response.status_code, dict(response.items()), cookies, content, salt)
    sealed = mark.seal.encrypt(zlib.compress(msgspec.msgpack.encode(answer))).decode()
    Submission(pk=mark.digest, answer=sealed, expires_at=timezone.now() + lasts).save()


def _response_from(mark: Fingerprint, sealed: str) -> HttpResponse:
    answer = msgspec.msgpack.decode(zlib.decompress(mark.seal.decrypt(sealed)), type=Answer)
    location = answer.headers.get("Location")
    response = HttpResponseRedirect(location) if location else HttpResponse()
    response.status_code = answer.status
    secret = _secret_of(mark.form, answer.salt)
    response.content = answer.content.replace(answer.salt.encode(), secret.encode())
    for name, value in answer.headers.items():
        response[name] = value
    for cookie in answer.cookies:
        response.cookies.load(cookie)
    return response
