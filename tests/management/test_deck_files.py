"""`checkdeck` and `checkcards`. No test here has a database, as neither command needs one."""

from io import StringIO

import pytest
from django.core.management import CommandError, call_command

from games.rules.labmayhem.cards.reading import standard_text
from games.rules.labmayhem.ready import ready_decks
from tests.web.decks.samples import SMALL_DECK, SMALL_SET


@pytest.fixture
def run(tmp_path):
    def run(command, text, *arguments, encoding="utf-8"):
        path, out, errors = tmp_path / "brought.txt", StringIO(), StringIO()
        path.write_bytes(text.encode(encoding))
        try:
            call_command(command, str(path), *arguments, stdout=out, stderr=errors)
        except CommandError as error:
            return False, f"{errors.getvalue()}{error}"
        return True, out.getvalue()

    return run


@pytest.fixture
def canonical():
    return next(iter(ready_decks(standard_text(), "constructed").values()))


@pytest.mark.parametrize("encoding", ["utf-8-sig", "utf-16", "cp1252"])
def test_a_list_as_windows_saves_it_is_printed_in_canonical_form(run, canonical, encoding):
    typed = "\r\n".join(reversed(canonical.upper().splitlines()))
    assert run("checkdeck", f"# Café\r\n{typed}", encoding=encoding) == (True, canonical)


def test_every_fault_of_a_list_has_its_line(run):
    sound, said = run("checkdeck", "5 Cinder Hound\n\n2 Cindr Hond\n")
    assert not sound
    assert "Line 1: That makes 5 copies" in said
    assert "Line 3: There is no card “Cindr Hond”. Did you mean Cinder Hound?" in said
    assert "has 3 faults" in said


@pytest.mark.parametrize("flags", [("--format", "Singleton"), ("--option", "format=singleton")])
def test_the_format_decides_what_is_legal(run, canonical, flags):
    assert "A singleton deck has one of each" in run("checkdeck", canonical, *flags)[1]


def test_a_list_is_checked_against_a_set_of_ones_own(run, tmp_path):
    (cards := tmp_path / "set.txt").write_text(SMALL_SET)
    assert run("checkdeck", SMALL_DECK, "--cards", str(cards))[0]
    assert not run("checkdeck", SMALL_DECK)[0]
    cards.write_text(SMALL_SET.replace("cost: C", "cost: Q", 1))
    assert "set.txt has" in run("checkdeck", SMALL_DECK, "--cards", str(cards))[1]


def test_a_set_is_summed_up_or_its_faults_named_by_card_and_line(run):
    assert "Kitchen: 11 cards" in run("checkcards", SMALL_SET)[1]
    sound, said = run("checkcards", SMALL_SET.replace("type: servant", "type: sevrant", 2))
    assert not sound
    assert "Line 3: Goblin Alfa:" in said
    assert "Line 8: Goblin Bravo:" in said


@pytest.mark.parametrize(
    ("text", "flags", "said"),
    [
        ("", ("--rules", "antidote"), "not played with decks"),
        ("", ("--format", "draft"), "constructed or singleton"),
        ("", ("--cards", "absent.txt"), "absent.txt cannot be read"),
        ("%PDF-1.7", (), "That file is a PDF"),
    ],
)
def test_bad_arguments_get_one_clear_line(run, text, flags, said):
    sound, answer = run("checkdeck", text, *flags)
    assert not sound
    assert said in answer
    assert "\n" not in answer


def test_a_files_encoding_can_be_named(run):
    cards = SMALL_SET.replace("Kitchen", "Küche")
    assert "Küche" in run("checkcards", cards, "--encoding", "cp850", encoding="cp850")[1]
    assert "“Küche”" in run("checkdeck", "1 Küche", "--encoding", "cp850", encoding="cp850")[1]
