"""Filters for the templates of mail."""

import re
from collections.abc import Sequence

from django import template
from django.conf import settings
from django.utils.html import escape
from django.utils.safestring import SafeString, mark_safe

from games.engine.boards.document import Section
from games.engine.boards.rendering import Link, as_html, as_text
from games.engine.refusals import listed
from games.notices.email import own_text
from games.notices.email.reply_addresses import ReplyTo
from games.notices.email.taps import Tap, body_of

register = template.Library()

register.filter("marked", own_text.marked)


@register.filter
def board_text(sections: Sequence[Section], reply: ReplyTo | None = None) -> str:
    return as_text(sections, _link(reply))


@register.filter
def board_html(sections: Sequence[Section], reply: ReplyTo | None = None) -> SafeString:
    return mark_safe(as_html(sections, _link(reply)))


def _link(reply: ReplyTo | None) -> Link | None:
    return (lambda tap: reply.mailto(body_of(tap.lines))) if reply and reply.address else None


@register.filter
def quoted(commands: Sequence[str]) -> str:
    return listed([f"“{command}”" for command in commands], "or")


@register.filter
def mailto(reply: ReplyTo, tap: Tap) -> str:
    return reply.mailto(body_of(tap.command.splitlines()))


@register.filter
def linked(text: str) -> SafeString:
    """Line breaks, and links to this site only: a player's text must not plant a link."""
    ours = re.escape(escape(settings.SITE_URL)) + r"/[\w/?=%-]*"
    html = re.sub(ours, r'<a href="\g<0>">\g<0></a>', escape(text))
    return mark_safe("".join(map(_line, html.splitlines())))


def _line(html: str) -> str:
    """An item of a list, as in the answer to `help`, gets some air and a bold term."""
    if item := re.fullmatch(r"· ([^<]+?): (.*)", html):
        return f'<div style="margin-top:8px"><strong>{item[1]}</strong>: {item[2]}</div>'
    return f"<div>{html or '<br>'}</div>"
