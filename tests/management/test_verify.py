"""A finished game's export replays offline, and any change to it is named."""

import io
import json
import os
import subprocess
import sys
from functools import cache
from pathlib import Path

import pytest
from django.core.management import CommandError, call_command

from games.engine.dice import Dice, commitment
from games.engine.export import transcript
from games.models import Game, Move
from games.play import repairs
from games.play.clocks import absence
from games.play.history import export
from games.play.transaction import locked_game
from games.rules import registered
from tests.support.tables import good_move, play, play_to_the_end, player, start, waiting
from tests.web.table.pages import client_of, page_of

SAVED = Path(__file__).with_name("export-v1.json")
SHORT = {"rounds": "1"}


@pytest.fixture
def verify(tmp_path):
    def run(contents, *options):
        file, out = tmp_path / "game.json", io.StringIO()
        file.write_bytes(contents if isinstance(contents, bytes) else json.dumps(contents).encode())
        call_command("verify", file, *options, stdout=out)
        return out.getvalue()

    return run


@cache
def one_export():
    return export.as_json(play_to_the_end(start(1, bots=2, options=SHORT)).pk)


@pytest.fixture
def played(db):
    return json.loads(one_export())


def move_on(game, moves):
    for _ in range(moves):
        play(game, waiting(game)[0], good_move(game, waiting(game)[0]))


@pytest.mark.parametrize("slug", registered())
def test_every_game_downloads_and_verifies(db, verify, slug):
    game = play_to_the_end(start(1, bots=1, rules=slug))
    response = client_of(player()).get(f"/games/{game.pk}/export.json")
    assert f"{slug}-{game.pk}.json" in response["Content-Disposition"]
    assert b"example.org" not in response.content
    assert "The result is confirmed" in verify(response.content)
    assert game.secret in page_of(game, player(), "/deal")
    assert "Replay" in page_of(game, player(), f"/replay?step={game.move_count // 2}")


def test_an_export_verifies_whatever_order_its_keys_are_saved_in(db, verify):
    game = play_to_the_end(start(1, bots=1, rules="labmayhem"))
    saved = json.loads(export.as_json(game.pk), object_pairs_hook=lambda pairs: dict(pairs[::-1]))
    given = [
        command.get("values", {}) for move in saved["moves"] for command in move.get("commands", ())
    ]
    assert any(isinstance(v, dict) and len(v) > 1 for values in given for v in values.values())
    assert "The result is confirmed" in verify(saved)


def test_a_live_game_shows_its_commitment_and_no_secret_but_the_readers_own(db):
    game = start(2)
    mine, theirs = game.seats.values_list("luck", flat=True)
    html = page_of(game, player(), "/deal") + page_of(game, player())
    assert [text in html for text in (commitment(game.secret), mine)] == [True, True]
    assert [text in html for text in (game.secret, theirs)] == [False, False]
    assert client_of(player()).get(f"/games/{game.pk}/export.json").status_code == 409


def test_timeouts_rewinds_repairs_and_a_resignation_verify(clock, verify):
    game = start(3, bots=1, options=SHORT)
    move_on(game, 6)
    clock.run(days=3)
    for newest in (1, 0, 2):  # the last goes back beyond the rewinds before it
        move_on(game, 9)
        with locked_game(game.pk) as table:
            repairs.rewind(table, repairs.rewind_points(table.game, table.seats)[newest].number)
    with locked_game(game.pk) as table:
        repairs.rewind(table, repairs.rewind_points(table.game, table.seats)[-1].number)
    with locked_game(game.pk) as table:
        repairs.play_default(table, next(seat for seat in table.seats if seat.decision))
        absence.resign(table, table.seats[0])
    exported = json.loads(export.as_json(play_to_the_end(game).pk))
    assert {move["kind"] for move in exported["moves"]} == set(Move.Kind.values)
    report = verify(exported)
    assert "rewound the game 4 times" in report
    assert "Whoever left is placed last" in report
    next(move for move in exported["moves"] if move.get("rewound"))["rewound"] = False
    with pytest.raises(CommandError, match="marked wrongly: a rewind took it back"):
        verify(exported)


def test_a_forfeit_on_time_verifies(clock, verify):
    game = start(2, absence=Game.Absence.FORFEIT.value)
    late = waiting(game)[0]
    clock.run(days=3)
    exported = json.loads(export.as_json(game.pk))
    assert f"{late.name} left the game" in verify(exported)
    exported["outcome"]["places"].reverse()
    with pytest.raises(CommandError, match="places"):
        verify(exported)


@pytest.mark.parametrize(
    ("end", "said"),
    [
        (lambda table: repairs.declare_result(table, [2, 1]), "A moderator decided the result"),
        (repairs.void, "voided"),
    ],
)
def test_a_result_that_play_did_not_give_is_not_confirmed(db, verify, end, said):
    game = start(2)
    move_on(game, 3)
    with locked_game(game.pk) as table:
        end(table)
    report = verify(export.as_json(game.pk))
    assert said in report
    assert "result is confirmed" not in report


def swap_hands(game):
    seats = game["dealt"]["state"]["seats"]
    seats[0]["hand"], seats[1]["hand"] = seats[1]["hand"], seats[0]["hand"]


JOKER = [{"verb": "discard", "values": {"card": ["Joker"]}}]
TAMPERINGS = {
    "not to the commitment": lambda game: game.update(secret="0" * 64),
    "The deal differs": lambda game: game["players"][1].update(luck="mine"),
    r"The deal differs at state.seats\[0\].hand": swap_hands,
    "The deal: the export has “Hello”": lambda g: g["moves"][0]["log"][0].update(text="Hello"),
    "Move 2: .* could not play it. You hold no Joker": lambda g: g["moves"][1].update(
        commands=JOKER
    ),
    "Move 2: a timeout played": lambda g: g["moves"][1].update(commands=JOKER, kind="timeout"),
    "Move 5: it leads to a position": lambda game: game["moves"][4].update(position="0"),
    "Move 3: it is made by no seat": lambda game: game["moves"][2].update(seat=7),
    "Move 3: it is not a moderator's rewind": lambda game: game["moves"][2].update(back_to=9),
    "The last position differs": lambda game: game["moves"].pop(),
    "first move is not the deal": lambda game: game["moves"].clear(),
    "scores are": lambda game: game["outcome"].update(scores=[50, 0, 0]),
    "places are": lambda game: game["outcome"].update(places=[3, 3, 3]),
    "The export says “I won": lambda game: game["outcome"].update(summary="I won\x1b[2J"),
    "not by one player of two": lambda game: game["outcome"].update(ending="conceded"),
}


@pytest.mark.parametrize("named", TAMPERINGS)
def test_the_first_difference_is_named(played, verify, named):
    TAMPERINGS[named](played)
    with pytest.raises(CommandError, match=f"^Not verified. .*{named}") as error:
        verify(played)
    assert error.value.returncode == 1
    assert str(error.value).isprintable()


def test_the_commitment_that_a_player_noted_is_compared(played, verify):
    assert "Verified" in verify(played, "--commitment", f" {played['commitment'].upper()}\n")
    with pytest.raises(CommandError, match="not yours"):
        verify(played, "--commitment", "0" * 64)


def test_another_editions_wording_is_forgiven_and_its_cards_are_not(played, verify):
    played["edition"] = "older"
    played["moves"][0]["log"][0]["text"] = "Other words"
    assert "the log was not" in verify(played)
    swap_hands(played)
    with pytest.raises(CommandError, match="The deal differs"):
        verify(played)


@pytest.mark.parametrize("encoding", ["utf-8-sig", "utf-16", "utf-16-be"])
def test_a_file_that_an_editor_saved_again_verifies(played, verify, encoding):
    again = json.loads(json.dumps(played), parse_int=float)
    text = json.dumps(again, indent=4, sort_keys=True, ensure_ascii=False).replace("\n", "\r\n")
    assert verify(text.encode(encoding)) == verify(played)


@pytest.mark.parametrize(
    ("contents", "why"),
    [
        (b"", "is empty"),
        (b"\x89PNG\xff\xfe", "not UTF-8"),
        (b'{"format": "turnpost-game",\n "vers', "cut short: see line 2"),
        (b"[" * 100_000, "nested too deeply"),
        (b"[1]", "no game's export"),
        (b"[NaN]", "NaN where a number should be"),
        ({"version": 2}, "of version 2"),
        ({"version": "1"}, 'of version "1"'),
        ({"moves": [{"kind": "deal"}]}, r"damaged: .*\$.moves\[0\]"),
        ({"rules": "chess"}, "There is no game “chess”"),
        ({"players": []}, "for 2 to 9 players"),
        ({"options": {"rounds": "99"}}, "option rounds"),
        ({"dealt": {}}, "The deal in the export cannot be read"),
    ],
    ids=lambda value: str(value)[:20],
)
def test_a_bad_file_gets_one_clear_line(verify, contents, why):
    if isinstance(contents, dict):
        contents = json.loads(SAVED.read_bytes()) | contents
    with pytest.raises(CommandError, match=why) as error:
        verify(contents)
    assert error.value.returncode == 2


def places_in(node):
    for key in list(node) if isinstance(node, dict) else range(min(len(node), 3)):
        yield node, key
        if isinstance(node[key], dict | list):
            yield from places_in(node[key])


@pytest.mark.parametrize("slug", registered())
def test_no_damage_to_an_export_gives_a_traceback(db, verify, slug):
    game, dice, refused = start(2, rules=slug), Dice(slug), 0
    move_on(game, 3)
    with locked_game(game.pk) as table:
        absence.resign(table, table.seats[0])
    sound = export.as_json(game.pk)
    for _ in range(30):
        damaged = json.loads(sound)
        node, key = dice.choice(list(places_in(damaged)))
        node[key] = dice.choice([None, -1, 10**30, "", "{p99}\0", [], {}, [[1]], True, 0.5])
        try:
            verify(damaged)
        except CommandError:
            refused += 1
    assert refused > 15


def test_a_missing_or_huge_file_is_refused(verify, tmp_path):
    with pytest.raises(CommandError, match="Cannot read"):
        call_command("verify", tmp_path / "nothing.json")
    with pytest.raises(CommandError, match="larger than 32 MB"):
        verify(b" " * (transcript.LARGEST_FILE + 1))


def test_a_version_1_export_verifies_from_standard_input_with_no_database(tmp_path):
    settings = {"TURNPOST_DATA_DIR": str(tmp_path), "DJANGO_SETTINGS_MODULE": "turnpost.settings"}
    done = subprocess.run(
        [sys.executable, "manage.py", "verify", "-"],
        input=SAVED.read_bytes(),
        env=os.environ | settings,
        capture_output=True,
    )
    assert (done.returncode, done.stdout[:9]) == (0, b"Verified:"), done.stderr
    assert not list(tmp_path.glob("*.sqlite3"))
