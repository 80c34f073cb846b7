"""The docs' links lead somewhere, and they name every setting, command and flag."""

import re
from urllib.parse import urlsplit

import pytest
from django.core.management import BaseCommand, get_commands, load_command_class
from markdown_it import MarkdownIt

from games.play.commands import registry
from tests.support.site import CHECKOUT

DOCS = sorted((CHECKOUT / "docs").glob("*.md"))
PAGES = [*sorted(CHECKOUT.glob("*.md")), *DOCS]
COMMANDS = sorted(name for name, app in get_commands().items() if app == "games")
SET_BY_THE_DEMO = {"TURNPOST_DEMO"}


def text_of(page):
    return (CHECKOUT / page).read_text(encoding="utf-8")


def tokens_of(page):
    return MarkdownIt().enable("table").parse(text_of(page))


def links_in(page):
    """Those that are relative, each as a file and an anchor."""
    for token in tokens_of(page):
        for part in token.children or ():
            link = urlsplit(part.attrGet("href") or part.attrGet("src") or "")
            if not link.scheme and (link.path or link.fragment):
                yield (page.parent / (link.path or page.name)).resolve(), link.fragment


def anchors_in(page):
    """As GitHub makes them."""
    tokens = tokens_of(page)
    titles = [tokens[at + 1].content for at, t in enumerate(tokens) if t.type == "heading_open"]
    return {re.sub(r"[^\w -]", "", title.lower()).replace(" ", "-") for title in titles}


def flags_of(command):
    return set(re.findall(r"--[\w-]+", command.create_parser("", "").format_usage()))


@pytest.mark.parametrize("page", PAGES, ids=lambda page: page.name)
def test_every_link_leads_to_a_file_and_a_heading(page):
    broken = [
        f"{file.name}#{anchor}"
        for file, anchor in links_in(page)
        if not file.exists() or (anchor and anchor not in anchors_in(file))
    ]
    assert broken == []


def test_the_readme_lists_every_page():
    assert set(DOCS) - {file for file, _ in links_in(CHECKOUT / "README.md")} == set()


def test_the_settings_page_has_the_settings_that_are_read_and_no_others():
    source = "".join(map(text_of, (CHECKOUT / "turnpost").glob("*.py")))
    read = set(re.findall(r'(?:setting|switch|count|_seconds)\("([A-Z_]+)"', source))
    listed = set(re.findall(r"^\| `([A-Z_]+)`", text_of("docs/settings.md"), re.M))
    assert read - SET_BY_THE_DEMO == listed - {"ANYMAIL_WEBHOOK_SECRET"}  # which Anymail reads


@pytest.mark.parametrize("name", COMMANDS)
def test_a_command_is_listed_and_its_flags_are_explained(name):
    assert re.search(rf"^\| [^|]*`{name}[ `]", text_of("docs/settings.md"), re.M)
    if name != "flush":  # its flags are Django's
        written = set(re.findall(r"--[\w-]+", "".join(map(text_of, DOCS))))
        own = flags_of(load_command_class("games", name)) - flags_of(BaseCommand())
        assert own - written == set()


def test_every_command_that_help_lists_is_in_the_guide_to_mail():
    written = set(re.findall(r"`(\w+)", text_of("docs/playing-by-email.md")))
    assert {command.verb for command in registry.commands(*registry.Scope)} - written == set()
