"""The one command parser: a typed line and a prompt in; a command or a refusal out."""

import difflib
from collections.abc import Iterable, Iterator, Sequence
from typing import NamedTuple

from games.engine.commands import Command, Value
from games.engine.names import named
from games.engine.parsing.fitting import check_action, check_field, left_out, not_now, what_works
from games.engine.parsing.readings import LONGEST_NAME, read_field
from games.engine.parsing.spelling import spell
from games.engine.parsing.words import (
    ARROW,
    COMMA,
    PREFIXES,
    Ambiguous,
    Barred,
    Phrase,
    folded,
    phrase,
)
from games.engine.prompts import Action, Divide, Field, Number, Pick, Prompt
from games.engine.refusals import Refusal, listed

LONGEST_LINE = 1000  # characters
MOST_WORDS = 200
MOST_READINGS = 400  # ways to cut one line into fields; real commands have a few dozen

_OUT_OF_TURN = 5
_COURTESIES = ("please", "thanks", "thx")
_PREPOSITIONS = ("with", "on", "from")  # idle after a verb, as in “accept with CARD”


class _Progress(NamedTuple):
    """How far a failed reading got. The greatest explains the line best; fields rank in order."""

    word: int
    fields_fit: bool = False  # only the command as a whole was wrong
    tightness: int = 0
    understood: bool = False  # the words name a choice, but one that is barred or in doubt
    marked_end: bool = False
    required: bool = False
    brevity: int = 0
    leftover_at: int = 0


class _Failure(NamedTuple):
    progress: _Progress
    refusal: Refusal


class _Candidate(NamedTuple):
    looseness: int
    action: Action
    command: Command


class _Partial(NamedTuple):
    at: int  # the first word not yet read
    looseness: int
    values: dict[str, Value]


class _Start(NamedTuple):
    field: Field
    word: int
    penalty: int


class _End(NamedTuple):
    word: int
    marked: bool  # by another field's lead, or by the end of the line


def parse(prompt: Prompt, line: str, names: Sequence[str] = ()) -> Command:
    """`names` are for a prompt that still has the marks of `who`. A refusal may keep those."""
    if len(line) > LONGEST_LINE or len((said := phrase(line)).words) > MOST_WORDS:
        raise Refusal(f"A command can be at most {LONGEST_LINE} characters or {MOST_WORDS} words.")
    while said.words and said.keys[0] in (COMMA, ARROW, "please"):
        said = said.part(1)
    if not said.words:
        raise Refusal(f"There is no command in that. {what_works(prompt)}")
    verb = _read_verb(prompt, said.part(0, 1))
    rest = said.part(1)
    while rest.words and rest.keys[-1] in (COMMA, *_COURTESIES):
        rest = rest.part(0, -1)
    actions = [named(a, names) if names else a for a in prompt.actions if a.verb == verb]
    failures: list[_Failure] = []
    # An exact reading beats all others, and most lines have one, so look for it first.
    readings = [each for action in actions for each in _readings(action, rest, [], exact=True)]
    readings = readings or [each for a in actions for each in _readings(a, rest, failures)]
    if not readings and not rest.words and verb in prompt.unavailable:
        raise not_now(prompt, verb)  # the verb has another form, which is not the one meant
    if not readings:
        raise max(failures, key=lambda failure: failure.progress).refusal
    tightest = min(reading.looseness for reading in readings)
    best: list[_Candidate] = []
    for reading in readings:
        if reading.looseness == tightest and all(reading.command != b.command for b in best):
            best.append(reading)
    if len(best) > 1:
        # A command spelt in values always works, whatever a player has chosen to be called.
        for reading in best:
            if phrase(spell(reading.action, reading.command)).keys[1:] == rest.keys:
                return reading.command
        lines = [spell(reading.action, reading.command) for reading in best[:4]]
        meanings = [f"“{each}”" for each in lines]
        raise Ambiguous(f"That could mean {listed(meanings, 'or')}.", lines=lines)
    return best[0].command


def verbs_meant(key: str, verbs: Iterable[str]) -> list[str]:
    """The verb that a folded word is, or else those that it begins."""
    verbs = list(verbs)
    return [key] if key in verbs else [verb for verb in verbs if verb.startswith(key)]


def _read_verb(prompt: Prompt, said: Phrase) -> str:
    key = said.keys[0]
    verbs = {alias: action.verb for action in prompt.actions for alias in action.aliases}
    verbs |= {action.verb: action.verb for action in prompt.actions}
    if key in prompt.unavailable and key not in verbs:
        raise not_now(prompt, key)
    meant = list(dict.fromkeys(verbs[word] for word in verbs_meant(key, verbs)))
    if len(meant) == 1:
        return meant[0]
    if meant:
        lines = [said.replaced_by(verb) for verb in meant]
        raise Ambiguous(f"“{said.typed}” could be {listed(meant, 'or')}.", lines=lines)
    if elsewhere := verbs_meant(key, prompt.unavailable):
        raise not_now(prompt, elsewhere[0])
    unknown = f"“{said.typed[:40]}” is not a command here."
    if close := difflib.get_close_matches(key, verbs, n=1, cutoff=0.7):
        raise Refusal(f"{unknown} Did you mean {verbs[close[0]]}?")
    raise Refusal(f"{unknown} {what_works(prompt)}")


def _readings(
    action: Action, said: Phrase, failures: list[_Failure], *, exact: bool = False
) -> Iterator[_Candidate]:
    """Every way to give the words to the action's fields, each with how loosely it fits."""
    keys = said.keys
    pending = [_Partial(at=0, looseness=0, values={})]
    if keys[1:] and keys[0] in _PREPOSITIONS and not any(field.leads for field in action.fields):
        pending.append(_Partial(at=1, looseness=_OUT_OF_TURN, values={}))
    tried = 0
    while pending:
        at, looseness, values = pending.pop()
        if exact and looseness:
            continue
        while at < len(keys) and keys[at] == COMMA:
            at += 1
        left = [field for field in action.fields if field.name not in values]
        so_far = _Progress(at, fields_fit=True, tightness=-looseness)
        if at == len(keys):
            found = Command(
                action.verb, {f.name: values[f.name] for f in action.fields if f not in left}
            )
            try:
                check_action(action, found)
            except Refusal as refusal:
                failures.append(_Failure(so_far, refusal))
            else:
                yield _Candidate(looseness, action, found)
            continue
        extra = Refusal(f"“{said.part(at).typed[:60]}” is more than “{action.verb}” takes.")
        # Leftover words more likely belong to the name before them: "Rubiximab 4".
        failures.append(_Failure(_Progress(word=-1, leftover_at=at), extra))
        for field, start, penalty in _next_fields(left, keys, at):
            if exact and penalty:
                continue
            if start == len(keys):
                failures.append(_Failure(so_far, left_out(action, field)))
            unannounced = start == at and _opens(field, left)
            guessed = bool(values and field.leads) and start == at and not field.least
            for end, marked in _ends(field, left, keys, start):
                if (tried := tried + 1) > MOST_READINGS:
                    return
                try:
                    fit, value = read_field(field, said.part(start, end))
                    if fit and not marked and _ends_a_name(keys[end], field, left):
                        continue
                    if unannounced and fit >= PREFIXES:  # more likely part of what follows
                        continue
                    check_field(field, value)
                except Refusal as refusal:
                    understood = isinstance(refusal, Ambiguous | Barred)
                    reach = _Progress(
                        word=end if understood and marked else start,
                        understood=understood,
                        marked_end=marked,
                        required=bool(field.least),
                        brevity=-end,
                    )
                    if guessed and not understood:
                        # Stray words are a slip in the name before them, unless that was whole.
                        if not looseness or keys[at - 1] == COMMA or keys[at] == "and":
                            failures.append(_Failure(reach, extra))
                    elif not penalty or (unannounced and isinstance(refusal, Barred)):
                        failures.append(_Failure(reach, refusal))
                else:
                    filled = values | {field.name: value}
                    pending.append(_Partial(end, looseness + fit + penalty, filled))


def _opens(field: Field, left: list[Field]) -> bool:
    return field.may_open and any(other.least for other in left)


def _is_lone(word: str) -> bool:
    return len(word) == 1 or word.isdecimal()


def _ends_a_name(key: str, field: Field, left: list[Field]) -> bool:
    """A lone number or letter finishes the name before it, unless another field can begin so.

    Otherwise “cabinet Rubiximab 2” could swap the one Rubiximab in hand for some other 2.
    """
    names = () if isinstance(field, Number) else (choice.label for choice in field.choices)
    if not _is_lone(key) or not any(_is_lone(name.rpartition(" ")[2]) for name in names):
        return False
    return not any(
        isinstance(other, Number | Divide)
        or any(folded(name).startswith(key) for c in other.choices for name in (c.value, c.label))
        for other in left
        if other is not field
    )


def _next_fields(left: list[Field], keys: tuple[str, ...], at: int) -> Iterator[_Start]:
    """A field may follow its lead, or come unannounced; out of its turn that counts against it."""
    for field in left:
        if keys[at] in field.leads or (keys[at] == ARROW and field.leads):
            yield _Start(field, at + 1, penalty=0)
    penalty, left = 0, [field for field in left if not field.needs_lead]
    for field in left:
        if field.least or not field.leads or len(left) == 1:
            yield _Start(field, at, penalty)
        elif _opens(field, left):
            yield _Start(field, at, _OUT_OF_TURN)
        if field.least:
            penalty = _OUT_OF_TURN


def _ends(field: Field, left: list[Field], keys: tuple[str, ...], start: int) -> list[_End]:
    """Where the field's words may stop."""
    others = [other for other in left if other is not field]
    leads = {lead for other in others for lead in other.leads}
    marked = {end for end in range(start + 1, len(keys)) if keys[end] in leads} | {len(keys)}
    single = isinstance(field, Number) or (isinstance(field, Pick) and field.most == 1)
    unmarked = (single and others) or _opens(field, left)
    near = range(start + 1, min(start + LONGEST_NAME, len(keys))) if unmarked else ()
    return [_End(end, end in marked) for end in sorted({*marked, *near}) if end > start]
