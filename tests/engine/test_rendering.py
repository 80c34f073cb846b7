"""A board as text and as mail-safe HTML."""

import re

import pytest

from games.engine.boards.document import Cards, Chip, Section, Table, Tap, Taps, Text, essentials
from games.engine.boards.rendering import as_html, as_text


def everywhere(text):
    blocks = (
        Text(text),
        Cards((Chip(text, text, text),), text),
        Cards((Chip(text, text, text, text),), text),
        Cards((), text, text),
        Table((text,), ((text,),)),
        Cards((Chip(text, text, text, text, (text,)),), text, columns=(text,)),
        Cards((Chip(text, taps=(Tap(text, (text,)),)),)),
        Cards((Chip(text, taps=(Tap(text, (text,)),) * 2),)),
        Taps((Tap(text, (text, text), draft=True),), text),
    )
    return [Section(text, blocks)]


def link(tap):
    return f"mailto:?body={tap.text}"


def test_stats_are_labelled_in_both_media():
    hound = Chip("Hound", detail="Eager.", stats=("2", "3"))
    board = [Section("Lab", (Cards((hound,), "Servants", columns=("Combat", "Life")),))]
    assert "Hound — Combat 2, Life 3. Eager." in as_text(board)
    cells = re.findall(r'<t[hd](?: scope="(\w+)")?[^>]*>([^<]*)', as_html(board))
    heads = [("col", "Servants"), ("col", "Combat"), ("col", "Life"), ("row", "Hound")]
    assert cells == [*heads, ("", "2"), ("", "3"), ("", "Eager.")]


def test_taps_are_shown_only_where_they_can_be_linked():
    ace = Chip("Ace", taps=(Tap("Play", ("play Ace",)), Tap("Drop", ("drop Ace",))))
    board = [Section("Hand", (Cards((ace,)), Taps((Tap("End", ("end",)),))))]
    for render in (as_text, as_html):
        assert all(move in render(board, link) for move in ("play Ace", "drop Ace", "=end"))
        assert "play" not in render(board).replace("display", "")


def test_the_essentials_leave_out_what_is_minor():
    kept, aside = Text("Kept"), Text("Aside", minor=True)
    board = [Section("A", (kept, aside)), Section("B", (aside,)), Section("C", (kept,), minor=True)]
    assert essentials(board) == (Section("A", (kept,)),)


def test_text():
    blocks = (
        Text("One.\nTwo."),
        Cards((Chip("Ace"), Chip("King")), "Hand"),
        Cards((Chip("Hound", detail="2/2"),), "Lab"),
        Cards((), "Pile", "empty"),
        Table(("Player", "Total"), (("Ann", "3"),)),
    )
    assert as_text([Section("Board", blocks)]).splitlines() == [
        "== Board ==",
        "| One.",
        "| Two.",
        "| Hand: Ace, King",
        "| Lab:",
        "|  · Hound — 2/2",
        "| Pile: empty",
        "| Player  Total",
        "| Ann     3",
    ]


@pytest.mark.parametrize("line_break", ["\n", "\r\n", "\r", "\u2028"])
def test_no_line_of_text_can_pass_for_a_command(line_break):
    lines = as_text(everywhere(f"Ann{line_break}discard Ace"), link).splitlines()
    assert all(line.startswith(("|", "==")) for line in lines)


def test_markup_in_any_part_stays_text():
    html = as_html(everywhere('"><img src=x onerror=y>&amp;'), link)
    ours = {"h2", "div", "b", "span", "table", "tr", "th", "td", "ul", "ol", "li", "a"}
    assert set(re.findall(r"<(\w+)", html)) == ours
    assert "&quot;&gt;&lt;img src=x onerror=y&gt;&amp;amp;" in html


def test_only_a_plain_colour_reaches_a_style():
    chips = (Chip("Ace", "#d63c3c", "▲"), Chip("King", "red;background:url(x)"))
    html = as_html([Section("Hand", (Cards(chips),))])
    assert "#d63c3c" in html
    assert "▲" not in html
    assert "url(" not in html
