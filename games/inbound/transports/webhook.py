"""Anymail's webhooks: always behind the secret, and with room for the largest mail."""

import json
from collections.abc import Callable
from contextlib import suppress
from email.message import Message
from io import BytesIO
from typing import Any

from anymail.inbound import AnymailInboundMessage
from anymail.utils import get_request_basic_auth
from django.conf import settings
from django.core.files.uploadedfile import SimpleUploadedFile
from django.core.files.uploadhandler import FileUploadHandler
from django.http import HttpRequest, HttpResponse, QueryDict, multipartparser
from django.utils.crypto import constant_time_compare
from django.utils.datastructures import MultiValueDict
from django.views.decorators.csrf import csrf_exempt

from games.inbound.arrivals import Envelope, receive
from games.inbound.models import InboundMail
from games.inbound.reading.message import mime
from games.inbound.reading.message.charsets import decoded
from games.inbound.reading.message.headers import VERBATIM
from games.models.codes import secret_code

LARGEST_POST = 64 * mime.MEGABYTE  # a provider may send a mail both whole and in parts

_WHOLE_MAIL_FIELDS = ("email", "body-mime")  # SendGrid's and Mailgun's

View = Callable[..., HttpResponse]


def store_event(sender: object, event: Any, **details: object) -> None:
    message = event.message
    if message is None:
        return
    # Some providers give an empty string for a sender that they do not know.
    sender = message.envelope_sender or None
    envelope = Envelope(InboundMail.Way.WEBHOOK, sender, message.envelope_recipient or "")
    if isinstance(event.esp_event, HttpRequest) and (raw := _whole_mail(event.esp_event)):
        message = AnymailInboundMessage.parse_raw_mime_bytes(raw)
    _relabel_recoded_text(message)
    receive(message.as_bytes(policy=VERBATIM), envelope)


def _whole_mail(request: HttpRequest) -> bytes:
    """Its very bytes. Anymail takes a form's field for UTF-8, which 8-bit mail need not be."""
    if request.content_type == "multipart/form-data":
        files = [file for name in _WHOLE_MAIL_FIELDS for file in request.FILES.getlist(name)]
        return b"".join(file.read() for file in files)
    form = QueryDict(request.body, encoding="latin-1")
    return "".join(form.get(name, "") for name in _WHOLE_MAIL_FIELDS).encode("latin-1")


def _relabel_recoded_text(message: Message) -> None:
    """A mail that is posted inside JSON arrives as UTF-8, but still names its sender's charset."""
    for part in message.walk():
        data = part.get_payload(decode=True) if part.get_content_maintype() == "text" else None
        if isinstance(data, bytes) and not data.isascii():
            with suppress(UnicodeDecodeError):
                data.decode()
                part.set_param("charset", "utf-8")


def guarded(view: View, *, takes_mail: bool) -> View:
    @csrf_exempt
    def checked(request: HttpRequest, *args: Any, **kwargs: Any) -> HttpResponse:
        if not _knows_the_secret(request):
            # Amazon's SNS sends its password only when it is challenged.
            return HttpResponse(status=401, headers={"WWW-Authenticate": 'Basic realm="anymail"'})
        if not takes_mail:
            return view(request, *args, **kwargs)
        if not _read_large_body(request):
            return _refuse("The provider's request was too large.")
        try:
            return view(request, *args, **kwargs)
        except RecursionError:
            return _refuse("The mail's parts are nested too deep for the provider's library.")

    return checked


def _knows_the_secret(request: HttpRequest) -> bool:
    secret = settings.ANYMAIL.get("WEBHOOK_SECRET", "")
    return bool(secret) and constant_time_compare(get_request_basic_auth(request) or "", secret)


def _refuse(why: str) -> HttpResponse:
    """With 200, as a provider would send a mail again for hours after any error."""
    InboundMail.objects.create(
        fingerprint=secret_code(),
        way=InboundMail.Way.WEBHOOK,
        outcome=InboundMail.Outcome.UNREADABLE,
        detail=why,
    )
    return HttpResponse(f"Refused. {why}", content_type="text/plain")


def _read_large_body(request: HttpRequest) -> bool:
    """Django's limit on a body is one setting for the whole site, so this route reads its own."""
    if int(request.META.get("CONTENT_LENGTH") or 0) > LARGEST_POST:
        return False
    body = request.read(LARGEST_POST)
    vars(request).update(_body=body, _stream=BytesIO(body))
    request.upload_handlers = [_LargeFields(request)]
    return True


class _LargeFields(FileUploadHandler):
    """Mailgun and SendGrid put the whole mail in one form field, which Django would refuse."""

    def handle_raw_input(  # type: ignore[override]
        self, input_data: Any, meta: Any, length: int, boundary: Any, encoding: str | None = None
    ) -> tuple[QueryDict, MultiValueDict[str, SimpleUploadedFile]]:
        posted: dict[str, bytes] = {}
        files: MultiValueDict[str, SimpleUploadedFile] = MultiValueDict()
        stream = multipartparser.LazyStream(multipartparser.ChunkIter(input_data))
        for _, headers, part in multipartparser.Parser(stream, boundary):
            named: Any = headers.get("content-disposition", ("", {}))[1]
            name, content = named.get("name", b"").decode(errors="replace"), part.read()
            if "filename" in named or name in _WHOLE_MAIL_FIELDS:
                # Attachments are dropped, so their names and types do not matter.
                kind = "application/octet-stream"
                files.appendlist(name, SimpleUploadedFile("attachment", content, kind))
            if name and "filename" not in named:
                posted[name] = content
        # SendGrid names each field's charset. Anymail would raise on one that Python lacks.
        charsets = json.loads(posted.pop("charsets", b"") or b"{}")
        fields = QueryDict(mutable=True)
        fields.update(
            {name: decoded(data, charsets.get(name, "")) for name, data in posted.items()}
        )
        return fields, files
