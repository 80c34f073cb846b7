"""Filling players' names into what rules wrote."""

from hypothesis import given, settings
from hypothesis import strategies as st

from games.engine.boards.document import Cards, Chip, Section, Text
from games.engine.names import named, who, with_names


def test_marks_become_names_and_an_unknown_seat_is_left_alone():
    assert with_names(f"{who(1)}, {who(0)}, {who(2)}", ["Ann", "Bob"]) == "Bob, Ann, {p2}"


def test_a_name_that_looks_like_a_mark_is_not_filled_in_again():
    assert with_names(who(0), ["{p1}", "Bob"]) == "{p1}"


@settings(derandomize=True, max_examples=60)
@given(st.text() | st.sampled_from(['"', "\\", '","title":"x', "\\1", "{p0}"]))
def test_any_name_arrives_intact_however_deep(name):
    def section(text):
        return Section("Title", (Text(text), Cards((Chip("Card", detail=text),))))

    assert named(section(who(0)), [name]) == section(name)
