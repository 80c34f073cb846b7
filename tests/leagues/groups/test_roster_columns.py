import pytest

from games.engine.refusals import Faults
from games.leagues.groups.roster import Columns, read_roster

BOTH = [("Ada King", "ada@example.org"), ("Bo Lind", "bo@example.org")]


def read(template, **chosen):
    """`template` is a header, if any, and a row that is written out for both people."""
    *header, row = template.split("\n")
    rows = [row.format(*name.split(), address) for name, address in BOTH]
    return read_roster("\n".join(header + rows), Columns(**chosen))


def people(roster):
    return [(person.name, person.address) for person in roster.people]


@pytest.mark.parametrize(
    "template",
    [
        "Pelaaja,Osoite\n{0} {1},{2}",
        "Kerho\n\nEtunimi;Sukunimi;Osoite\n{0};{1};{2}",
        "Χρόνος,Διεύθυνση,Όνομα\n2027/01/02 7:15 PM,{2},{0} {1}",
        "#,Oyuncu,Posta\n1,{0} {1},{2}",
        "Email,Name,Your name,Your email\nanonymous,,{0} {1},{2}",
        "Username,What should we call you?\n{2},{0} {1}",
        "Team name,Real name,Email\nThe {1}s,{0} {1},{2}",
        "Name,Parent email,Email\n{0} {1},parent@example.org,{2}",
        "Name,Address,Osoite\n{0} {1},1 High St,{2}",
        "First Name,Last Name,Display Name,Email\n,,{0} {1},{2}",
        "First name,Full name,Email\n{0},{0} {1},{2}",
        "Vorname,Name,E-Mail\n{0},{1},{2}",
        "Nombre,Apellido,Correo\n{0},{1},{2}",
        "Name,E-mail 1 - Type,E-mail 1 - Value\n{0} {1},* Home,{2} ::: old@example.net",
        "Email,Side\n{0} {1} <{2}>,{1}",
        "{2},{0},{1}",
        "7,{0},{1},{2},Paid",
    ],
)
def test_columns_are_found_by_heading_or_by_what_they_hold(template):
    assert people(read(template)) == BOTH


def test_a_guess_is_owned_up_to():
    assert list(map(str, read("Pelaaja,Osoite\n{0} {1},{2}").notes)) == [
        "Line 1: “Pelaaja, Osoite” is taken for the header.",
        "Names are taken from “Pelaaja”, which is a guess.",
    ]


def test_someone_without_an_address_under_a_foreign_header_is_named():
    with pytest.raises(Faults, match="Line 2: “Cleo” has no email address"):
        read("Pelaaja,Osoite\nCleo,\n{0} {1},{2}")


@pytest.mark.parametrize("template", ["Email,City\n{2},{1}", "Name,Email\n{2},{2}", "{2}"])
def test_missing_names_are_reported(template):
    roster = read(template)
    assert people(roster) == [("", address) for _, address in BOTH]
    assert roster.missing_names.startswith("No names were found")


def test_the_organiser_can_choose_each_column():
    template = "Name,Email,A,B,Other,Home\nX,x{2},{0},{1},{2},Tokyo"
    roster = read(template, name="a", last_name="4", address="Other", zone="home")
    assert people(roster) == BOTH
    assert {person.zone for person in roster.people} == {"Asia/Tokyo"}
    assert read(template, name="none").people[0].name == ""
    with pytest.raises(Faults, match=r"no column “9”\. The columns are 1 “Name”, 2 “Email”"):
        read(template, zone="9")


@pytest.mark.parametrize(
    "template",
    [
        "Name,Email,Your time zone?\n{0} {1},{2},berlin",
        "Pelaaja,Osoite,Vyöhyke\n{0} {1},{2},Europe/Berlin",
        "{2},Europe/Berlin,{0} {1}",
        "{0} {1} <{2}>, Europe/Berlin",
    ],
)
def test_a_roster_carries_zones(template):
    roster = read(template)
    assert people(roster) == BOTH
    assert {person.zone for person in roster.people} == {"Europe/Berlin"}


def test_an_unclear_zone_is_named_and_keeps_nobody_out():
    roster = read_roster("Email,Zone\na@example.org,IST\nb@example.org,Berlni")
    assert [person.zone for person in roster.people] == ["", ""]
    assert "Asia/Kolkata" in roster.notes[0].message
    assert str(roster.notes[1]).startswith("Line 3: “Berlni” is no time zone that we know")
