"""Erases a deleted account from the mail that a site with no mail server keeps as files."""

import re
from collections.abc import Callable, Iterable
from email import message_from_bytes, policy
from email.utils import getaddresses
from html import escape
from pathlib import Path
from urllib.parse import quote

from django.conf import settings

from accounts.mentions import DELETED_NAME
from accounts.plain_text import is_address
from games.audit.known_names import alternatives, exact_addresses

_FRAMES = ("“{}”", "You said: {}", "Reason: {}")


def _as_mail_writes(texts: set[str]) -> str:
    """Text may be escaped for HTML, wrapped over two lines, or encoded in a one-tap link."""
    forms = {form for text in texts for form in (text, escape(text), quote(text, safe=""))}
    return alternatives(forms, exact_names=True, pattern_of=_however_wrapped)


def _however_wrapped(text: str) -> str:
    return r"[\s|]+".join(map(re.escape, text.split()))


def _eraser(spellings: set[str], typed: Iterable[str]) -> Callable[[str], str]:
    addresses = {text for text in spellings if is_address(text)}
    names, address = set(filter(None, spellings - addresses)), exact_addresses(addresses)
    # What is only the name is told from the service's own use of it by what stands round it.
    naming = {text for text in typed if any(name in text for name in names)}
    framed = {frame.format(text) for text in naming & names for frame in _FRAMES}
    kept = naming - names | framed
    pattern = re.compile(
        rf"(?P<typed>{_as_mail_writes(kept)})|(?:(?<=%20)|(?<!\w)){_as_mail_writes(names)}(?!\w)"
    )
    return lambda text: pattern.sub(_erased, address.sub(DELETED_NAME, text))


def _erased(found: re.Match[str]) -> str:
    if found["typed"]:
        return found[0]
    return quote(DELETED_NAME) if found.string.endswith("%20", 0, found.start()) else DELETED_NAME


def erase(
    addresses: set[str], spellings: set[str], places: set[str], typed: Iterable[str] = ()
) -> None:
    """Deletes their mail, and their name from mail that links to one of these games or groups.

    A finished mail holds no references, so it is searched. `typed` is others' text, which stays.
    """
    folder = getattr(settings, "EMAIL_FILE_PATH", None)
    if not folder:
        return
    erased = _eraser(spellings, typed)
    for path in Path(folder).glob("*.eml"):
        mail = message_from_bytes(path.read_bytes(), policy=policy.default)
        if addresses & {address.lower() for _, address in getaddresses(mail.get_all("To", []))}:
            path.unlink(missing_ok=True)
            continue
        parts = [part for part in mail.walk() if part.get_content_maintype() == "text"]
        texts: list[str] = [part.get_content() for part in parts]
        whole = "\n".join([str(mail["Subject"]), *texts])
        if not any(place in whole for place in places) or erased(whole) == whole:
            continue
        if mail["Subject"]:
            mail.replace_header("Subject", erased(mail["Subject"]))
        for part, text in zip(parts, texts, strict=True):
            part.set_content(erased(text), subtype=part.get_content_subtype())
        draft = path.with_suffix(".part")
        draft.write_bytes(mail.as_bytes())
        draft.replace(path)
