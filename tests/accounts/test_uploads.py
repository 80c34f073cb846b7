import io

import pytest
from django.core.exceptions import ValidationError

from accounts.uploads import ENCODINGS, decoded, read_path, read_upload

WESTERN = "Name,Email\nZoë Müller,zoe@example.org\nJosé Núñez,jose@example.org\n"


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16", "cp1252", "latin-1"])
@pytest.mark.parametrize("line_end", ["\n", "\r\n", "\r", "\r\r\n"])
def test_every_way_of_saving_gives_the_same_text(encoding, line_end):
    assert decoded(WESTERN.replace("\n", line_end).encode(encoding)) == WESTERN


@pytest.mark.parametrize(
    ("text", "encoding"),
    [
        ("René,r@example.org", "cp1252"),
        ("4× Siobhán O’Neill – “Šárka”", "cp1252"),
        ("Имя;Почта\nИван Петров;i@example.org\nМария Соколова;m@example.org", "cp1251"),
        ("名前,メール\nやまだ たろう,t@example.org\nすずき はなこ,h@example.org", "cp932"),
    ],
)
def test_short_lists_in_a_code_page_are_read(text, encoding):
    assert decoded(text.encode(encoding)) == text


@pytest.mark.parametrize("encoding", ["utf-16-le", "utf-16be", "mac_roman", "macintosh", "cp850"])
def test_what_is_not_guessed_can_be_chosen(encoding):
    assert decoded(WESTERN.encode(encoding), encoding=encoding) == WESTERN


@pytest.mark.parametrize("encoding", list(ENCODINGS)[1:])
def test_every_encoding_on_offer_is_read(encoding):
    text = "aéשشก名한".encode(encoding, "ignore").decode(encoding)
    assert decoded(text.encode(encoding), encoding=encoding) == text


def test_a_guess_is_reported_and_a_choice_corrects_it():
    text, said = "Łukasz Wałęsa;l@example.org\nMałgorzata Dąbrowska;m@example.org", []
    assert decoded(text.encode("cp1250"), encoding="cp1250", warn=said.append) == text
    assert decoded(text.encode(), warn=said.append) == text
    assert decoded(text.encode("utf-16"), warn=said.append) == text
    assert said == []
    decoded(text.encode("cp1250"), warn=said.append)
    assert "which is a guess" in said[0]


def test_a_byte_order_mark_wins_over_a_choice():
    assert decoded(WESTERN.encode("utf-8-sig"), encoding="macintosh") == WESTERN


@pytest.mark.parametrize("label", ["klingon", "zlib", "rot13", "undefined", "a\0", "\ud800"])
def test_an_unknown_encoding_is_refused(label):
    with pytest.raises(ValidationError, match="is not an encoding"):
        decoded(b"Ada", encoding=label)


def test_accents_are_composed_and_a_dos_end_mark_is_dropped():
    assert decoded("Zoe\u0308\n\x1a".encode()) == "Zoë\n"
    assert decoded(b"") == ""


@pytest.mark.parametrize(
    ("data", "words"),
    [
        (b"PK\x03\x04rest", "workbook"),
        (b"%PDF-1.7", "PDF"),
        (b"some text, then a \x00 and \x01 in the middle", "Line 1 holds a control character"),
        (
            "Zoë Núñez\n".encode("utf-8-sig") + "René\n".encode("cp1252"),
            "Line 2 is not valid UTF-8",
        ),
        ("Ada".encode("utf-16")[:-1], "not valid UTF-16"),
    ],
)
def test_what_cannot_be_read_is_refused_with_its_cause(data, words):
    with pytest.raises(ValidationError, match=words):
        decoded(data)


def test_a_large_file_is_refused_without_being_read_to_its_end():
    file = io.BytesIO(b"x" * 10_000)
    with pytest.raises(ValidationError, match="limit is 2 KB"):
        read_upload(file, most=2048)
    assert file.tell() == 2049


def test_a_missing_file_is_named(tmp_path):
    with pytest.raises(ValidationError, match=r"nowhere\.csv cannot be read"):
        read_path(tmp_path / "nowhere.csv")
