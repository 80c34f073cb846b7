import io
import re
import zipfile
from pathlib import Path
from xml.sax.saxutils import escape

import pytest
from django.core.exceptions import ValidationError
from django.core.files.uploadedfile import SimpleUploadedFile
from django.core.management import call_command

from accounts.addresses import account_for
from accounts.models import User
from games.engine.refusals import Faults
from games.leagues.groups.roster import read_roster
from games.leagues.groups.roster.files import contents_of

BOTH = [("Zoë Roth", "zoe@example.org"), ("Li Wei", "li@example.org")]
ROWS = [("Our club",), (), ("Name", "Email"), *BOTH]
SAMPLES = Path(__file__).resolve().parents[4] / "shared" / "rosters"
OFFICE = "http://schemas.openxmlformats.org/officeDocument/2006/relationships"


def zipped(members):
    out = io.BytesIO()
    with zipfile.ZipFile(out, "w", zipfile.ZIP_DEFLATED) as archive:
        for name, text in members.items():
            archive.writestr(name, text)
    return out.getvalue()


def xlsx(extra="", **sheets):
    def row(number, cells):
        texts = (
            f'<c r="{letter}{number}" t="inlineStr"><is><t>{escape(cell)}</t></is></c>'
            for letter, cell in zip("ABCDEF", cells, strict=False)
        )
        return f'<row r="{number}">{"".join(texts)}</row>'

    members, listing, links = {}, "", ""
    for n, (name, rows) in enumerate(sheets.items(), 1):
        data = "".join(row(*each) for each in enumerate(rows, 1)) + extra
        members[f"xl/worksheets/{n}.xml"] = f"<worksheet><sheetData>{data}</sheetData></worksheet>"
        listing += f'<sheet name="{name}" sheetId="{n}" r:id="r{n}"/>'
        links += f'<Relationship Id="r{n}" Type="{OFFICE}/worksheet" Target="worksheets/{n}.xml"/>'
    book = f'<Relationship Id="b" Type="{OFFICE}/officeDocument" Target="xl/workbook.xml"/>'
    members["_rels/.rels"] = f"<Relationships>{book}</Relationships>"
    members["xl/workbook.xml"] = (
        f'<workbook xmlns:r="{OFFICE}"><sheets>{listing}</sheets></workbook>'
    )
    members["xl/_rels/workbook.xml.rels"] = f"<Relationships>{links}</Relationships>"
    return zipped(members)


def ods(rows, repeat=1):
    cell = '<table:table-cell office:value-type="string"><text:p>{}</text:p></table:table-cell>'
    body = "".join(
        f'<table:table-row table:number-rows-repeated="{repeat}">'
        f"{''.join(map(cell.format, row)) or '<table:table-cell/>'}</table:table-row>"
        for row in rows
    )
    table = f'<table:table table:name="Club">{body}</table:table>'
    return zipped(
        {
            "mimetype": "application/vnd.oasis.opendocument.spreadsheet",
            "META-INF/manifest.xml": "<manifest:manifest/>",
            "content.xml": f"<office:document-content>{table}</office:document-content>",
        }
    )


def people(data):
    return [(each.name, each.address) for each in read_roster(contents_of(data).text).people]


@pytest.mark.parametrize("data", [xlsx(Club=ROWS), ods(ROWS)], ids=["xlsx", "ods"])
def test_a_workbook_is_read(data):
    assert people(data) == BOTH


@pytest.mark.skipif(not SAMPLES.is_dir(), reason="../shared/rosters is absent")
def test_the_exports_of_forms_and_address_books_are_read():
    found = {path.name: people(path.read_bytes()) for path in SAMPLES.iterdir()}
    assert found
    assert found == dict.fromkeys(found, BOTH)


def test_a_cover_sheet_is_passed_over_and_a_fault_names_the_sheets_own_row():
    contents = contents_of(xlsx(About=[("Ask boss@example.org",)], Club=[*ROWS, ("Cleo",)]))
    assert contents.note == "Only the sheet “Club” was read, and not “About”."
    with pytest.raises(Faults, match="Line 6: “Cleo” has no email address"):
        read_roster(contents.text)


def test_vcards_of_each_version_are_read():
    cards = (
        "BEGIN:VCARD\nVERSION:2.1\nFN;CHARSET=UTF-8;ENCODING=QUOTED-PRINTABLE:Zo=C3=AB =\nRoth\n"
        "EMAIL;HOME:old@example.org\nEMAIL;PREF:zoe@example.org\n"
        "PHOTO;ENCODING=BASE64;JPEG:AAA\n AA\n\nEND:VCARD\n"
        "BEGIN:VCARD\nVERSION:3.0\nN:Wei;Li;;;\nitem1.EMAIL;type=pref:li@example.org\nEND:VCARD\n\n"
        "BEGIN:VCARD\nVERSION:4.0\nFN:King, Ada\nEMAIL;PREF=2:old@example.org\n"
        "EMAIL;PREF=1:ada@exam\n ple.org\nTZ:Asia/Tokyo\nEND:VCARD\n"
    )
    roster = read_roster(contents_of(cards.replace("\n", "\r\n").encode()).text)
    assert [(each.name, each.address) for each in roster.people] == [
        *BOTH,
        ("King, Ada", "ada@example.org"),
    ]
    assert roster.people[2].zone == "Asia/Tokyo"


FAR_CELL = '<row r="1048576"><c r="XFD1048576"><v>1</v></c></row>'
REFUSED = {
    "large": (lambda: b"x" * 6_000_000, "The limit is 5 MB"),
    "zip bomb": (lambda: zipped({"content.xml": " " * 53_000_000}), "50 MB unpacked"),
    "far cell": (lambda: xlsx(FAR_CELL, Club=ROWS), "too large"),
    "repeated rows": (lambda: ods([("a@example.org" * 500, "b")], repeat=1_000_000), "too large"),
    "document": (lambda: zipped({"word/document.xml": "<a/>"}), "not a workbook"),
    "cut workbook": (lambda: xlsx(Club=ROWS)[:300], "damaged"),
    "cut cards": (lambda: b"BEGIN:VCARD\nFN:Ada\n", "cut short"),
}


@pytest.mark.parametrize("kind", REFUSED)
def test_a_file_that_is_too_much_or_damaged_is_refused_with_the_reason(kind):
    make, reason = REFUSED[kind]
    with pytest.raises(ValidationError, match=reason):
        contents_of(make())


@pytest.mark.django_db
def test_newleague_takes_columns_and_leaves_a_players_own_settings(tmp_path):
    account_for("Wei <li@example.org>", vouched=True)
    rows = [("Name", "Who", "Email", "Home"), *(("X", *person, "Tokyo") for person in BOTH)]
    (path := tmp_path / "club.xlsx").write_bytes(xlsx(Club=rows))
    flags = ["--name-column", "who", "--zone-column", "4"]
    call_command("newleague", "labmayhem", "--roster", str(path), *flags, stdout=io.StringIO())
    assert set(User.objects.values_list("name", "time_zone")) == {
        ("Zoë Roth", "Asia/Tokyo"),
        ("Wei", "UTC"),
    }


@pytest.mark.django_db
def test_the_preview_is_read_again_by_other_columns_and_sends_what_it_shows(client):
    client.force_login(account_for("li@example.org", vouched=True))
    url = client.post("/groups/new", {"name": "Thursday club"}).url + "/invite"
    rows = [("Email", "Team", "Home"), *((address, name, "Tokyo") for name, address in BOTH)]
    page = client.post(url, {"file": SimpleUploadedFile("club.ods", ods(rows))})
    assert "No names were found" in page.text
    assert '<option value="2">2: Team</option>' in page.text
    text = page.context["text"]
    page = client.post(url, {"roster": text, "column-name": "2", "column-zone": "3"})
    assert "No names were found" not in page.text
    kept = dict(re.findall(r'type="hidden" name="(column-\w+)" value="(\w*)"', page.text))
    client.post(url, {"roster": text, "send": "", **kept})
    zoe = User.objects.get(email="zoe@example.org")
    assert (zoe.group_invitations.get().name, zoe.time_zone) == ("Zoë Roth", "Asia/Tokyo")
