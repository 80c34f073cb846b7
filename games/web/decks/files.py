"""Text that a player brings, pasted or as a file, and the files that they take away."""

import re

from django.core.exceptions import ValidationError
from django.http import HttpRequest, HttpResponse
from django.utils.http import content_disposition_header
from django.utils.text import slugify

from accounts.uploads import read_upload


def brought_text(request: HttpRequest) -> tuple[str, str]:
    """The file's text, or else what was pasted; and why a file could not be read."""
    pasted = re.sub(r"\r\n?", "\n", request.POST.get("text", "")).replace("\0", "")
    if file := request.FILES.get("file"):
        try:
            return read_upload(file, encoding=request.POST.get("encoding", "")), ""
        except ValidationError as error:
            return pasted, " ".join(error.messages)
    return pasted, ""


def text_file(name: str, text: str) -> HttpResponse:
    response = HttpResponse(text, content_type="text/plain; charset=utf-8")
    filename = f"{slugify(name, allow_unicode=True) or 'cards'}.txt"
    response["Content-Disposition"] = str(content_disposition_header(True, filename))
    return response
