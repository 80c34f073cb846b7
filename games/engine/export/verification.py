"""Replays an export from its secret, and confirms the deal and result or says where they differ."""

import re
from collections.abc import Iterator, Sequence
from itertools import zip_longest
from typing import Any

import msgspec

from games.engine.dice import commitment, mixed_seed
from games.engine.events import Event
from games.engine.export.transcript import Entry, Said, Transcript, fingerprint
from games.engine.match import AnyMatch, Match
from games.engine.names import with_names
from games.engine.placing import places_after_leaving
from games.engine.refusals import Refusal
from games.engine.rules import AnyRules, Setup
from games.engine.saving import UnreadableState, schema_version

_SOURCE_HASH = re.compile(r"[0-9a-f]{16}")  # how 0.1.0 named every game's first edition
_NOT_BY_PLAY = {
    "adjudicated": "A moderator decided the result, so the moves cannot confirm it.",
    "abandoned": "The game was abandoned, and has no result.",
    "void": "A moderator voided the game, so it has no result.",
}


class Difference(Refusal):
    """The export is readable, and is not what its secret and moves give."""


def verify(rules: AnyRules, game: Transcript) -> list[str]:
    """What was confirmed, a line each."""
    if commitment(game.secret) != game.commitment:
        raise Difference(f"The secret hashes to {commitment(game.secret)}, not to the commitment.")
    if not game.moves or game.moves[0].kind != "deal":
        raise Difference("The first move is not the deal.")
    edition = "1" if _SOURCE_HASH.fullmatch(game.edition) else game.edition
    if edition in map(str, range(1, rules.edition)):
        rules = rules.in_edition(int(edition))
    strict = edition == str(rules.edition)
    hashes_hold = strict and game.dealt.get("version") == schema_version(rules)
    match, events = Match.start(rules, _setup(game))
    _compare_state("The deal", match, game.dealt)
    positions: list[bytes] = []
    standing: list[int] = []  # the numbers of the moves that no rewind has taken back
    lines: dict[int, list[int]] = {}  # `standing`, at each move that a rewind returns to
    returned_to = {entry.back_to for entry in game.moves}
    for number, entry in enumerate(game.moves, 1):
        try:
            if entry.back_to is not None:
                events = _rewind(match, entry, positions)
                standing = [*lines[entry.back_to]]
            elif number > 1:
                events = _play(match, entry, len(game.players), strict)
            saved = match.save()
            if strict:
                _compare_log(entry, events)
            if hashes_hold and entry.position != fingerprint(saved):
                raise Refusal("it leads to a position other than the one in the export.")
        except Refusal as refusal:
            where = f"Move {number}" if number > 1 else "The deal"
            raise Difference(with_names(f"{where}: {refusal}", _names(game))) from None
        positions.append(saved if number in returned_to else b"")
        standing.append(number)
        if number in returned_to:
            lines[number] = [*standing]
    _compare_state("The last position", match, game.final)
    _check_rewound(game.moves, set(standing))
    return [with_names(line, _names(game)) for line in _report(game, match, strict, hashes_hold)]


def _names(game: Transcript) -> list[str]:
    return [player.name for player in game.players]


def _setup(game: Transcript) -> Setup:
    return Setup(
        players=len(game.players),
        seed=mixed_seed(game.secret, [player.luck for player in game.players]),
        options=game.options,
        decks=tuple(player.deck for player in game.players) if game.card_set else (),
        card_set=game.card_set,
    )


def _rewind(match: AnyMatch, entry: Entry, positions: Sequence[bytes]) -> list[Event]:
    assert entry.back_to is not None
    if entry.kind != "repair" or entry.commands or not 1 <= entry.back_to <= len(positions):
        raise Refusal("it is not a moderator's rewind to an earlier move.")
    match.restore(positions[entry.back_to - 1])
    return []


def _play(match: AnyMatch, entry: Entry, players: int, strict: bool) -> list[Event]:
    if entry.kind == "deal":
        raise Refusal("the cards are dealt a second time.")
    if not entry.commands:  # a forfeit by timeout, or a repair that left the cards alone
        return []
    if entry.seat is None or entry.seat >= players:
        raise Refusal("it is made by no seat at this table.")
    events: list[Event] = []
    for command in entry.commands:
        if strict and entry.kind == "timeout" and command != match.prompt(entry.seat).default:
            raise Refusal("a timeout played something other than the safe move.")
        try:
            events += match.play(entry.seat, [command]).events
        except Refusal as refusal:
            raise Refusal(f"{{p{entry.seat}}} could not play it. {refusal}") from None
    return events


def _compare_log(entry: Entry, events: Sequence[Event]) -> None:
    replayed = [Said(event.text, seat) for event in events for seat in event.audience or (None,)]
    for claimed, found in zip_longest(entry.log, replayed):
        if claimed != found:
            raise Refusal(f"the export has {_quoted(claimed)}; the replay gives {_quoted(found)}.")


def _quoted(said: Said | None) -> str:
    if said is None:
        return "no further line"
    return f"“{said.text[:300]}”" + ("" if said.to is None else f" for {{p{said.to}}}")


def _compare_state(what: str, match: AnyMatch, claimed: dict[str, Any]) -> None:
    try:
        upgraded = Match.load(match.rules, msgspec.json.encode(claimed), match.card_set).save()
    except (UnreadableState, KeyError, TypeError, ValueError) as error:
        raise Refusal(f"{what} in the export cannot be read: {error}") from None
    theirs, ours = (msgspec.json.decode(saved)["state"] for saved in (upgraded, match.save()))
    for path, its, found in _differences("state", theirs, ours):
        its, found = (msgspec.json.encode(value).decode()[:200] for value in (its, found))
        raise Difference(f"{what} differs at {path}: the export has {its}, the replay {found}.")


def _differences(path: str, theirs: Any, ours: Any) -> Iterator[tuple[str, Any, Any]]:
    if isinstance(theirs, dict) and isinstance(ours, dict):
        for key in theirs | ours:
            yield from _differences(f"{path}.{key}", theirs.get(key), ours.get(key))
    elif isinstance(theirs, list) and isinstance(ours, list):
        for index, pair in enumerate(zip_longest(theirs, ours)):
            yield from _differences(f"{path}[{index}]", *pair)
    elif theirs != ours:
        yield path, theirs, ours


def _check_rewound(moves: Sequence[Entry], standing: set[int]) -> None:
    for number, entry in enumerate(moves, 1):
        if entry.commands and entry.rewound == (number in standing):
            fact = "no rewind took it back" if entry.rewound else "a rewind took it back"
            raise Difference(f"Move {number} is marked wrongly: {fact}.")


def _report(game: Transcript, match: AnyMatch, strict: bool, hashes_hold: bool) -> Iterator[str]:
    yield f"The secret matches the commitment {game.commitment}."
    yield f"The deal follows from the secret and the values of all {len(game.players)} seats."
    yield f"All {len(game.moves) - 1} moves replay."
    askers = [entry.seat for entry in game.moves if entry.back_to is not None]
    if rewinds := askers.count(None):
        yield f"A moderator rewound the game {_times(rewinds)}."
    if takebacks := len(askers) - rewinds:
        yield f"A player took back a move {_times(takebacks)}."
    if not strict:
        yield (
            "Another edition of the rules wrote this export, so the deal, the last position and "
            "the result were compared, and the log was not."
        )
    elif not hashes_hold:
        yield "Positions are saved in a newer form now, so the moves' hashes were not compared."
    yield _check_outcome(game, match, strict)


def _times(count: int) -> str:
    return "once" if count == 1 else f"{count} times"


def _check_outcome(game: Transcript, match: AnyMatch, strict: bool) -> str:
    outcome, result = game.outcome, match.result
    gone = [seat for seat, player in enumerate(game.players) if player.left]
    if outcome.ending in _NOT_BY_PLAY:
        by_play = f" By play alone: {result.summary}" if result else ""
        return _NOT_BY_PLAY[outcome.ending] + by_play
    if outcome.ending == "conceded":
        if len(game.players) != 2 or len(gone) != 1:
            raise Difference("The game is said to be conceded, but not by one player of two.")
        _compare_numbers("places", outcome.places, (2, 1) if gone == [0] else (1, 2))
        return f"{{p{gone[0]}}} left the game, so {{p{1 - gone[0]}}} wins."
    if result is None:
        raise Difference("The game is said to be played out, but its moves do not finish it.")
    _compare_numbers("scores", outcome.scores, result.scores)
    _compare_numbers("places", outcome.places, places_after_leaving(result, gone))
    said = outcome.summary[: len(result.summary)] if gone else outcome.summary
    if strict and said != result.summary:
        difference = f"The export says “{said[:300]}”; the replay gives “{result.summary}”."
        raise Difference(with_names(difference, _names(game)))
    leavers = " Whoever left is placed last." if gone else ""
    return f"The result is confirmed: {result.summary}{leavers}"


def _compare_numbers(what: str, claimed: Sequence[int | None], found: Sequence[int]) -> None:
    if list(claimed) != list(found):
        raise Difference(f"The export's {what} are {list(claimed)}; the replay's, {list(found)}.")
