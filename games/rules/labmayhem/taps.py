"""A mail's buttons: what each card in hand can do now, and the attacks, blocks and traps."""

from collections.abc import Iterator

from msgspec.structs import replace

from games.engine import (
    Action,
    Assign,
    Block,
    Cards,
    Command,
    Pick,
    Prompt,
    Section,
    Tap,
    Taps,
    command,
    open_choices,
    typeable,
)
from games.rules.labmayhem.board import BATTLE, HAND, battle_of, hand_of
from games.rules.labmayhem.view import View

MOST_BLOCKS = 8  # pairs of blocker and attacker; the draft shows how to write more

_OF_A_CARD = ("discard", "mulligan", "room", "assemble")
_END = Command("end")


def taps_of(view: View, prompt: Prompt) -> tuple[Section, ...]:
    if view.asked == "defence":
        shown = (block for section in battle_of(view) for block in section.blocks)
        return (Section(BATTLE, (*shown, *_defence(prompt))),)
    if view.asked not in ("turn", "discard", "mulligan"):
        return ()
    cards = tuple(
        replace(chip, taps=tuple(_uses(prompt, name))) for name, chip in hand_of(view).items()
    )
    blocks: list[Block] = [Cards(cards, empty="Your hand is empty.")]
    if view.asked == "turn":
        blocks.append(Taps(tuple(_steps(prompt))))
    return (Section(HAND, tuple(blocks)),)


def _tap(prompt: Prompt, label: str, *moves: Command) -> Tap:
    return Tap(label, tuple(typeable(prompt, move) for move in moves))


def _having(prompt: Prompt, *verbs: str) -> list[Action]:
    return [action for action in prompt.actions if action.verb in verbs]


def _moves(action: Action) -> Iterator[tuple[str, Command]]:
    """Each thing that the action can name, with the example's target if it needs one."""
    first = action.fields[0]
    if isinstance(first, Pick) and first.least == 1:
        aimed = action.examples[0].values if action.examples else {}
        for choice in open_choices(first.choices):
            yield choice.label, Command(action.verb, aimed | {first.name: [choice.value]})


def _uses(prompt: Prompt, card: str) -> Iterator[Tap]:
    for action in _having(prompt, *_OF_A_CARD):
        for name, move in _moves(action):
            if name == card:
                tap = _tap(prompt, action.verb.capitalize(), move)
                yield replace(tap, draft=len(move.values) > 1)


def _steps(prompt: Prompt) -> Iterator[Tap]:
    for action in _having(prompt, "expend"):
        yield _tap(prompt, "Expend reagents", Command(action.verb))
    for action in _having(prompt, "activate"):
        yield from (_tap(prompt, typeable(prompt, move), move) for _, move in _moves(action))
    for action in _having(prompt, "attack"):
        yield _tap(prompt, "Attack with all", *action.examples, _END)
    yield _tap(prompt, "End the turn", _END)


def _defence(prompt: Prompt) -> Iterator[Taps]:
    traps = [move for action in _having(prompt, "spring") for _, move in _moves(action)]
    if traps:
        yield Taps(tuple(_tap(prompt, typeable(prompt, move), move) for move in traps), "Traps")
    for action in _having(prompt, "block"):
        field = action.fields[0]
        assert isinstance(field, Assign)
        pairs = [(b.value, a.value) for b in open_choices(field.choices) for a in field.targets]
        blocks = (
            _tap(prompt, f"{mine} blocks {foe}", command("block", servants={mine: foe}), _END)
            for mine, foe in pairs[:MOST_BLOCKS]
        )
        yield Taps(tuple(blocks))
    yield Taps((_tap(prompt, "End your defence", _END),))
