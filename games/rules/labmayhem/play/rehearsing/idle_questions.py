"""Finds the questions whose every answer leads to the same position, by trying each in public."""

from collections.abc import Iterator
from itertools import permutations

import msgspec

from games.rules.labmayhem.cards.abilities import FROM_LAB
from games.rules.labmayhem.play import steps
from games.rules.labmayhem.play.position import MOST_WORK, GameInPlay, TooMuchWork
from games.rules.labmayhem.play.rehearsing.public import STOP, PublicPosition, public_position
from games.rules.labmayhem.state import Change, Piece, Question

MOST_PERMUTED = 4  # of more triggers, each is tried first and last, and each pair both ways round
MOST_FURTHER = 4  # questions that an answer may lead to, none of them from a new trigger
TRIAL_WORK = MOST_WORK // 4  # a command that has done this much asks all its further questions
_COPY_WORK = 200  # for the table, and a tenth of that for each card on it

_Endings = frozenset[bytes]


class _Matters(Exception):
    """The trial met a choice that it cannot see through."""


def answer_if_idle(game: GameInPlay) -> list[str] | None:
    """The default answer to the open question, if no answer could make a difference."""
    question = game.table.question
    if not question or game.table.outcome or question.kind not in ("order", "may", "target"):
        return None
    if game.table.stack[-1].step not in steps.ABILITY_STEPS:
        return None
    trials = _Trials(game, question)
    try:
        idle = trials.agree() and all(map(trials.agree, trials.cards_that_could_turn_up()))
    except (_Matters, TooMuchWork):
        idle = False
    game.spend(trials.work)
    return question.default if idle else None


def _answers(question: Question) -> Iterator[list[str]]:
    values = list(question.options)
    if question.kind == "may":
        yield from (["skip"], ["use"])
    elif question.kind in ("target", "sacrifice", "protect"):
        yield from ([value] for value in values)
    elif question.kind != "order":
        raise _Matters
    elif len(values) <= MOST_PERMUTED:
        yield from map(list, permutations(values))
    else:
        for at in range(len(values)):
            turned = values[at:] + values[:at]
            yield from (turned, turned[::-1])


class _Trials:
    def __init__(self, game: GameInPlay, question: Question) -> None:
        self.game, self.question = game, question
        self.position: PublicPosition = public_position(game)
        self.work, self.labs_changed = 0, False
        asking = game.table.stack[-1]
        self.depth = max(frame.depth for frame in (asking, *asking.waiting))

    def cards_that_could_turn_up(self) -> list[str]:
        """Those that would act or count if they fell from a lab, where a stand-in does not."""
        if not self.labs_changed:
            return []
        cards = self.game.cards.playable
        acting = [card.name for card in cards if any(a.event == FROM_LAB for a in card.triggers)]
        return acting or [card.name for card in cards if card.stats][:1]

    def agree(self, lab_card: str = "") -> bool:
        """Whether each answer leaves the same endings within reach."""
        answers = _answers(self.question)
        first = self._endings([next(answers)], lab_card)
        return all(self._endings([answer], lab_card) == first for answer in answers)

    def _endings(self, answers: list[list[str]], lab_card: str) -> _Endings:
        trial = self._played(answers, lab_card)
        further = trial.table.question
        if not further or trial.table.outcome:
            return frozenset([_summary(trial, self.game.table.stamps)])
        if len(answers) > MOST_FURTHER or trial.table.stack[-1].depth > self.depth:
            raise _Matters
        endings = frozenset[bytes]().union(
            *(self._endings([*answers, answer], lab_card) for answer in _answers(further))
        )
        # What is known by then, or by whom, could sway a later choice.
        if len(endings) > 1 and (trial.new_cards_seen or further.seat != self.question.seat):
            raise _Matters
        return endings

    def _played(self, answers: list[list[str]], lab_card: str) -> GameInPlay:
        trial = self.position.rehearsal(TRIAL_WORK - self.game.work - self.work)
        table = trial.table
        del table.stack[1:-1]  # whatever follows would follow alike
        labs = [len(side.lab) for side in trial.sides]
        for side in trial.sides if lab_card else ():
            side.lab = [lab_card] * len(side.lab)
        try:
            trial.spend(_COPY_WORK + _COPY_WORK // 10 * len(table.pieces))
            table.question = self.question
            for answer in answers:
                steps.answer(trial, answer)
                steps.run(trial, STOP)
        finally:
            self.work += trial.work_done
        self.labs_changed |= labs != [len(side.lab) for side in trial.sides]
        return trial


def _summary(game: GameInPlay, last_old_id: int) -> bytes:
    """The position, less the order of piles and the numbering of what is new."""
    table = game.table
    sides = [(s.lab, s.rooms, s.fortification, s.ingredients, s.owed) for s in game.sides]
    piles = [sorted(pile) for s in game.sides for pile in (s.hand, s.scrapheap, s.vaporized)]
    pieces = [
        sorted(_piece_summary(piece, last_old_id) for piece in place)
        for place in (table.pieces, table.hidden)
    ]
    shown = sorted(game.shown)
    return msgspec.json.encode([sides, piles, pieces, shown, table.battle, table.outcome])


def _piece_summary(piece: Piece, last_old_id: int) -> bytes:
    def rank(change: Change) -> tuple[str, int, str]:
        """Only of two changes that set stats does it matter which came last."""
        age = change.stamp if change.verb == "becomes" else 0
        return change.verb, age, f"{change.keyword} {change.own} {change.ends}"

    changes = [msgspec.structs.replace(c, stamp=0) for c in sorted(piece.changes, key=rank)]
    id = piece.id if piece.id <= last_old_id else 0
    plain = msgspec.structs.replace(piece, id=id, number=0, stamp=0, changes=changes)
    return msgspec.json.encode(plain, order="sorted")
