"""Addresses as people paste them."""

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from accounts.addresses import clean_address
from games.engine.refusals import Refusal
from games.web.site.forms.pasted import LONGEST_PASTE, MOST_ADDRESSES, read_addresses


@pytest.mark.parametrize(
    "text",
    [
        "ada@example.org, ben@example.org",
        "ada@example.org ben@example.org",
        "ada@example.org;ben@example.org;",
        "ada@example.org\r\n\r\nben@example.org\r\n",
        "Ada@Example.org and ben@example.org.",
        'To: Ada L. <ada@example.org>, "Stone, Ben" <ben@example.org>',
        "Lovelace, Ada <ada@example.org>; Stone, Ben <ben@example.org>",
        '"ada@work.example" <ada@example.org>, “Ben” <ben@example.org>',
        "ada@example.org<mailto:ada@example.org>; Ben [mailto:ben@example.org]",
        "Name\tE-mail\nAda\tada@example.org\nBen\tben@example.org",
        '\ufeffname,email\n"Ada","ada@example.org"\nBen,ben@example.org\n,,',
        "- Ada (ada@example.org)\n• 'ben@example.org'",
        "ada＠example.org，\u00a0\u200eben@example.org\u200b",
        "ada@example.org, ADA@example.org, ben@example.org",
    ],
)
def test_every_usual_form_gives_the_same_addresses(text):
    pasted = read_addresses(text)
    assert (pasted.addresses, pasted.unread) == (["ada@example.org", "ben@example.org"], [])


def test_an_apostrophe_or_a_plus_stays_in_the_address():
    assert read_addresses("o’neil+games@example.org").addresses == ["o'neil+games@example.org"]


@pytest.mark.parametrize(
    ("text", "unread"),
    [
        ("ada@example.org, ben@example", "ben@example"),
        ("ada@example.org, ben.example.org", "ben.example.org"),
        ("ada@example.org\nBen Stone", "Ben Stone"),
        ("ada@example.org; ben @example.org", "ben @example.org"),
    ],
)
def test_a_slip_is_named_and_never_dropped(text, unread):
    pasted = read_addresses(text)
    assert (pasted.addresses, pasted.unread) == (["ada@example.org"], [unread])


def test_too_much_is_refused():
    with pytest.raises(Refusal, match="10,000 characters"):
        read_addresses("a" * (LONGEST_PASTE + 1))
    with pytest.raises(Refusal, match="at most 60"):
        read_addresses(" ".join(f"p{n}@example.org" for n in range(MOST_ADDRESSES + 1)))


@settings(derandomize=True, max_examples=150, deadline=None)
@given(
    st.lists(st.sampled_from(["ada@x.org", "@", "b", ".org", *' ,;<>"\n\0é\u202e']), max_size=20)
)
def test_whatever_is_read_is_a_clean_address(parts):
    found = read_addresses("".join(parts)).addresses
    assert found == [clean_address(address) for address in dict.fromkeys(found)]
