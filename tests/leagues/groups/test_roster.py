import csv
import io

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from games.engine.refusals import Faults
from games.leagues.groups.roster import read_roster

BOTH = [("Ada King", "ada@example.org"), ("Zoë", "zoe@example.org")]


def people(text):
    return [(person.name, person.address) for person in read_roster(text).people]


def faults(text):
    with pytest.raises(Faults) as raised:
        read_roster(text)
    return [str(fault) for fault in raised.value.faults]


@pytest.mark.parametrize(
    "text",
    [
        "name,email\nAda King,ada@example.org\nZoë,zoe@example.org",
        "sep=;\r\nNAME;E-Mail-Adresse\r\nAda King;ADA@Example.org\r\n;\r\nZoë;zoe@example.org\r\n",
        "Email address\tPlayer\tPaid\nada@example.org\tAda King\t3,50\nzoe@example.org\tZoë\t",
        'Mailing list,,\n,,\n,"Name","Email"\n,Ada King, ada@example.org \n,Zoë,zoe@example.org',
        "Ask boss@example.org\nName,Email\nAda King,ada@example.org\nZoë,zoe@example.org",
        "First name,Surname,Mail\nAda,King,mailto:ada@example.org\nZoë,,<zoe@example.org>",
        "#,Name,Email\n1,Ada King,ada@example.org\n#,Name,Email\n2,Zoë,zoe@example.org",
        "email\nAda King <ada@example.org>\nZoë <zoe@example.org>",
        'Name,Email,Notes\nAda King,ada@example.org,"two\nlines"\nZoë,zoe@example.org,via a@b.org',
        "Ada King <ada@example.org>, Zoë <zoe@example.org>",
        "To: \"Ada King\" <ada@example.org>; 'Zoë' <zoe@example.org>;",
        "Ada King,ada@example.org,paid\nZoë,zoe@example.org,owes",
        "Name,Email,Paid\nAda King,ada@example.org,3\nZoë,zoe@example.org,4\nTotal,,7",
        "What is your name?,What is your e-mail?\nAda King,ada@example.org\nZoë,zoe@example.org",
        "Name       Email\nAda King   ada@example.org\nZoë        zoe@example.org",
        "Email list,2027\nName,Email\nAda King,ada@example.org\nZoë,zoe@example.org",
        "ada@example.org;Ada King\nzoe@example.org;Zoë",
        "1. Ada King - ada@example.org\n- Zoë (zoe@example.org)",
        "ada@example.org (Ada King)\nZoë\xa0zoe@example.org.",
        "| Name | Email |\n|---|---|\n| Ada King | ada@example.org |\n| Zoë | zoe@example.org |",
    ],
)
def test_a_list_is_read_however_it_was_written(text):
    assert people(text) == BOTH


def test_a_name_can_hold_the_delimiter():
    assert people('"King, Ada" <ada@example.org>, ben@example.org') == [
        ("King, Ada", "ada@example.org"),
        ("", "ben@example.org"),
    ]
    assert people("Name;Email\nKing, Ada;o'k@example.org") == [("King, Ada", "o'k@example.org")]


def test_a_duplicate_is_taken_once_and_named():
    roster = read_roster("ada@example.org\nAda <ADA@example.org>")
    assert [(person.name, person.line) for person in roster.people] == [("Ada", 1)]
    assert str(roster.notes[0]) == "Line 2: ada@example.org is also on line 1, and is taken once."


def test_every_bad_row_is_named_by_its_line():
    assert faults(
        "Title\n\nName,Email\nAda,ada@example.org\nBen,\nCleo,cleo.example.org\nDev,dev@example\n"
        "Esme,es me@example.org\nFinn,a@example.org b@example.org\nKing, Gus,gus@example.org"
    ) == [
        "Line 5: “Ben” has no email address. Add one or delete it.",
        "Line 6: “cleo.example.org” is not an email address.",
        "Line 7: “dev@example” is not an email address.",
        "Line 8: “es me@example.org” is not an email address.",
        "Line 9: “a@example.org b@example.org” is not one email address.",
        "Line 10: This row has more cells than the header. Put its name in quotes.",
    ]


@pytest.mark.parametrize(
    "text",
    [
        "Ada\nben@example.org",
        "Ada,ada.email.org\nBen,ben@example.org",
        "Ada,no email\nBen,ben@example.org",
        "ada@example.org\nben@example.org\nEmail\ncleo@example.org",
        "ada@example.org, ben.example.org, cleo@example.org",
        'Name,Email,Notes\nAda,ada@example.org,"open\nBen,ben@example.org,',
        "Ada,ada@example,org\nBen,ben@example.org",
    ],
)
def test_nobody_is_dropped_without_a_word(text):
    assert faults(text)[0].startswith("Line ")


def test_limits_are_stated():
    assert faults("") == faults("Name,Email") == ["The list holds no email address."]
    assert "at most 500" in faults("\n".join(f"p{n}@example.org" for n in range(501)))[0]
    assert "512 KB" in faults("x" * 600_000)[0]
    assert "too long" in faults("@" * 200_000)[0]
    assert len(faults("nobody\n" * 5000)) == 21


names = st.text("abzÉø=+'\",;|.<> ", max_size=12).map(lambda s: " ".join(f"A{s}z".split()))


@settings(derandomize=True, deadline=None, max_examples=150)
@given(
    st.lists(names, min_size=1, max_size=5), st.sampled_from(",;\t"), st.booleans(), st.booleans()
)
def test_whatever_a_spreadsheet_writes_is_read_back(written, delimiter, titled, quoted):
    rows = [(name, f"p{n}@example.org") for n, name in enumerate(written)]
    out = io.StringIO()
    quoting = csv.QUOTE_ALL if quoted else csv.QUOTE_MINIMAL
    title = [("Our club; winter, 2027", ""), ("", "")] * titled
    csv.writer(out, delimiter=delimiter, quoting=quoting).writerows(
        [*title, ("Name", "EMAIL"), *rows]
    )
    assert people(out.getvalue()) == rows


@settings(derandomize=True, deadline=None, max_examples=200)
@given(st.lists(st.sampled_from([*'"<>,;\t\n\r\0@ (é', "a@b.org", "email", "name"])).map("".join))
def test_any_text_gives_people_or_faults(text):
    try:
        found = people(text)
    except Faults as error:
        found = error.faults
    assert found
