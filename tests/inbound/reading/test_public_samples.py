"""The reader against other projects' test mail, which is not shipped. `-s` prints the figures."""

import csv
import json
import re
from pathlib import Path

import pytest

from games.inbound.reading.message.automatic import why_automatic
from games.inbound.reading.message.headers import read_headers
from tests.inbound.reading.reader import MOVE, QUOTED_MOVE, as_mail, read_mail

ROOT = Path(__file__).resolve().parents[3]
SAMPLES = (ROOT / "../shared/mail-samples").resolve()

pytestmark = pytest.mark.skipif(not SAMPLES.is_dir(), reason="../shared/mail-samples is absent")


def replies():
    """Each sample that has words of its sender's, with those lines."""
    with (SAMPLES / "index.tsv").open(encoding="utf-8") as index:
        for row in csv.DictReader(index, delimiter="\t", quoting=csv.QUOTE_NONE):
            expected = (json.loads(row["expected_reply_json"]) or "").splitlines()
            own = [line.strip() for line in expected if line.strip() and line[0] != ">"]
            if own:
                yield row["file"], (SAMPLES / row["file"]).read_text(encoding="utf-8"), own


def with_a_move(name, text, own):
    """The move in place of the reply, and another move in place of each line that it quotes."""
    if name.endswith(".html"):
        text = text.replace(own[0], MOVE, 1)
        quoted = re.search(r"wrote:.*", text, re.S)
        planted = re.sub(r">([^<>]*\w[^<>]*)<", f"><br>{QUOTED_MOVE}<br><", quoted[0])
        return as_mail(text[: quoted.start()] + planted, "text/html; charset=utf-8")
    lines, left = [], list(own)
    for line in text.splitlines():
        if left and line.strip() == left[0]:
            lines.append(MOVE if len(left) == len(own) else "")
            left.pop(0)
        elif marks := re.match(r"[>|][>| ]*(?=\w)", line):
            lines += [line, marks[0] + QUOTED_MOVE]
        else:
            lines.append(line)
    assert MOVE in lines, name
    below_the_reply = "\n".join(lines[lines.index(MOVE) :])
    if name in UNMARKED_ORIGINALS or _has_an_unmarked_original(below_the_reply):
        lines += ["", QUOTED_MOVE]
    return as_mail("\n".join(lines))


# Found by reading the samples: an original follows with nothing but a phone's signature above it.
UNMARKED_ORIGINALS = {"crisp/email_15.txt", "crisp/email_german_3.txt"}


def _has_an_unmarked_original(text):
    """An address or a year below the reply, and nothing quoted with marks."""
    introduced = re.search(r"\w@\w|20\d\d|(?i:original)", text)
    return (
        introduced and not re.search(r"^[>|] ?[\w\[](?!rote)", text, re.M) and "mailman" not in text
    )


def test_the_move_is_found_in_98_percent_and_quoted_text_plays_in_none():
    read = {name: read_mail(with_a_move(name, text, own)) for name, text, own in replies()}
    missed = [name for name, commands in read.items() if commands != [MOVE]]
    print(f"\nThe move alone was found in {len(read) - len(missed)} of {len(read)}. Not: {missed}")
    assert len(read) > 100
    assert [name for name, commands in read.items() if QUOTED_MOVE in commands] == []
    assert len(missed) <= 0.02 * len(read)


def test_all_six_automatic_replies_are_known():
    samples = sorted(SAMPLES.glob("autoreplies-*/*.eml"))
    assert [bool(why_automatic(read_headers(s.read_bytes()))) for s in samples] == [True] * 6
