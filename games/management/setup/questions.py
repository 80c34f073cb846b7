"""Asks the operator for what the flags of `setup` left out."""

import sys
from collections.abc import Callable
from contextlib import suppress
from getpass import getpass
from pathlib import Path
from typing import TypeVar
from urllib.parse import urlsplit

from django.core.exceptions import ValidationError

from games.engine.refusals import Refusal

T = TypeVar("T")


def answer(given: str | None, flag: str, question: str, clean: Callable[[str], T]) -> T:
    """The flag's value, or else what is typed at the terminal, asked for until it is good."""
    if given is not None:
        return clean(given)
    _need_terminal(flag)
    while True:
        try:
            return clean(input(f"{question}: "))
        except Refusal as refusal:
            print(refusal)
        except ValidationError as error:
            print(*error.messages)


def password(file: str | None, advice: str) -> str:
    if file is None:
        _need_terminal("--password-file")
        print(advice)
        typed = getpass("Password (not shown): ")
    else:
        typed = _text_of(file).rstrip("\r\n")
    if not typed.strip() or not typed.replace("\N{NO-BREAK SPACE}", " ").isprintable():
        raise Refusal("The password must be one line, and not empty.")
    return typed


def _text_of(file: str) -> str:
    try:
        raw = sys.stdin.buffer.read() if file == "-" else Path(file).read_bytes()
        return raw.decode("utf-8-sig")
    except OSError as error:
        # The name is not repeated, in case it is the password itself.
        raise Refusal(f"The file of --password-file cannot be read: {error.strerror}.") from None
    except UnicodeDecodeError:
        raise Refusal("Save the file of --password-file as UTF-8.") from None


def clean_site_url(typed: str) -> str:
    url = typed.strip().rstrip("/")
    if not url:
        return ""
    with suppress(ValueError):
        site = urlsplit(url)
        is_bare = url.lower() == f"{site.scheme}://{site.netloc.lower()}" and " " not in url
        if is_bare and site.scheme in ("http", "https") and site.hostname and site.port != 0:
            return url.lower()
    raise Refusal("Write the site's address as https://example.org or http://192.168.1.20:8000")


def _need_terminal(flag: str) -> None:
    if not sys.stdin.isatty():
        raise Refusal(f"Give {flag}, or run this in a terminal to be asked.")
