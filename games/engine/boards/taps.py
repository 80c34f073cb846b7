"""The moves that a mail offers a seat as buttons, as data."""

from collections.abc import Iterator, Sequence

from msgspec.structs import replace

from games.engine.boards.document import Cards, Section, Tap, Taps
from games.engine.dice import Dice
from games.engine.match import MOST_COMMANDS, AnyMatch
from games.engine.names import named
from games.engine.parsing.hints import one_taps, typeable
from games.engine.prompts import Prompt
from games.engine.refusals import Refusal


def taps_for(match: AnyMatch, seat: int) -> list[Tap]:
    """In the mail's order. Play one with `match.play(seat, tap.lines)`."""
    return list(taps_in(offer_for(match, seat)))


def taps_in(sections: Sequence[Section]) -> Iterator[Tap]:
    for block in (block for section in sections for block in section.blocks):
        if isinstance(block, Taps):
            yield from block.taps
        elif isinstance(block, Cards):
            yield from (tap for card in block.cards for tap in card.taps)


def offer_for(match: AnyMatch, seat: int) -> tuple[Section, ...]:
    """A draft, the rules' own taps, and any small move of the prompt that those leave out."""
    if match.result:
        return ()
    prompt = match.prompt(seat)
    sections = [
        _playable(match, seat, named(section, match.names))
        for section in match.rules.taps(match.view(seat), prompt)
    ]
    offered = {tap.lines for tap in taps_in(sections)}
    if rest := [Tap(move, (move,)) for move in small_moves(prompt) if (move,) not in offered]:
        sections.insert(0, Section("Your move", (Taps(tuple(rest)),)))
    if len(lines := draft_for(match, seat)) > 1:
        draft = Tap("Edit and send", lines, draft=True)
        sections.insert(0, Section("A draft of your whole move", (Taps((draft,)),)))
    return tuple(sections)


def _playable(match: AnyMatch, seat: int, section: Section) -> Section:
    """A tap of several lines stops short where one of them would raise a question."""

    def cut(tap: Tap) -> Tap:
        if len(tap.lines) > 1:
            try:
                match.copy().play(seat, tap.lines)
            except Refusal:  # only ever before a reveal, so it tells no secret
                return cut(replace(tap, lines=tap.lines[:-1]))
        return tap

    blocks = (
        replace(block, taps=tuple(map(cut, block.taps))) if isinstance(block, Taps) else block
        for block in section.blocks
    )
    return replace(section, blocks=tuple(blocks))


def small_moves(prompt: Prompt) -> list[str]:
    """Each answers the prompt. Standing orders are left out, as they would not end the wait."""
    answers = tuple(action for action in prompt.actions if not action.anytime)
    return one_taps(replace(prompt, actions=answers)) if prompt.required else []


def draft_for(match: AnyMatch, seat: int) -> tuple[str, ...]:
    """A decision of several commands as the bot would make it, played on a copy.

    It ends at the first line that reveals something, since the next would depend on a secret.
    """
    first = match.prompt(seat)
    if not (first.batch and first.required):
        return ()
    trial, dice, lines = match.copy(), Dice(f"draft:{first.id}"), list[str]()
    while len(lines) < MOST_COMMANDS:
        prompt = trial.prompt(seat)
        if not prompt.required or prompt.decision != first.decision:
            break
        move = trial.rules.bot(trial.view(seat), prompt, dice)
        lines.append(typeable(prompt, move))
        if trial.play(seat, [move]).revealed:
            break
    return tuple(lines)
