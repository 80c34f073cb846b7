"""The contract that every game must keep, checked over seeded random games.

A game gets it in one line: `check_contract(MyRules(), Setup(players=3, seed="any"))`.
"""

from collections import Counter
from collections.abc import Iterator
from contextlib import suppress

from games.engine.boards.taps import taps_for
from games.engine.chance import play_at_random, random_command
from games.engine.dice import Dice
from games.engine.match import AnyMatch, Match, Played
from games.engine.parsing.fitting import fitting_action
from games.engine.parsing.hints import hints, one_taps
from games.engine.parsing.parser import parse
from games.engine.parsing.spelling import spell
from games.engine.refusals import Refusal
from games.engine.rules import AnyRules, Setup
from games.engine.simulation import MOST_MOVES
from games.engine.testing.two_worlds import (
    Breach,
    check_mentions,
    check_openings,
    check_redeal,
    check_two_worlds,
    require,
)

TAPS_TRIED = 4  # of a prompt's, at random
SERVICE_VERBS = frozenset(
    {"help", "status", "say", "resign", "games", "vacation", "rematch", "reclaim", "deck"}
    | {"pause", "resume", "extend", "join", "confirm"}
)


def check_contract(rules: AnyRules, setup: Setup, *, every: int = 1) -> AnyMatch:
    """Plays one game and returns it. The costly checks run at one decision in `every`."""
    require(not rules.verbs & SERVICE_VERBS, "A verb of the game is one of the service's.")
    names = [f"Player {chr(ord('A') + seat)}" for seat in range(setup.players)]
    match: AnyMatch
    match, opening = Match.start(rules, setup, names)
    unbroken: AnyMatch = Match.start(rules, setup, names)[0]
    check_mentions(match, match, opening, setup.players)
    check_openings(rules, setup)
    check_redeal(match, setup.players, Dice(f"redeal:{setup.seed}"))
    cards = Counter(rules.cards(match.state))
    dice = Dice(f"contract:{setup.seed}")
    for _ in range(MOST_MOVES):
        if match.result:
            break
        require(bool(match.waiting), "The game is not over, yet waits for nobody.")
        before, thorough = match.copy(), dice.below(every) == 0
        if thorough:
            _check_prompts(match, setup.players, dice)
        seat, played = _some_move(match, setup.players, dice)
        if thorough:
            check_two_worlds(before, setup.players, seat, played.commands, dice)
        check_mentions(before, match, played.events, setup.players)
        if not played.answered and not match.result:
            same = match.prompt(seat).id == before.prompt(seat).id
            require(same, "An `anytime` command changed its prompt's id.")
        for command in played.commands:
            prompt = before.prompt(seat)
            text = spell(fitting_action(prompt, command), command)
            require(parse(prompt, text) == command, f"“{text}” does not parse back.")
        again = unbroken.play(seat, played.commands)
        match = match.copy()
        same = again.events == played.events and unbroken.save() == match.save()
        require(same, "Saving and loading changed the game.")
        require(Counter(rules.cards(match.state)) == cards, "A card appeared or vanished.")
    result = match.result
    if result is None:
        raise Breach("Random play does not end.")
    whole = len(result.places) == len(result.scores) == setup.players and 1 in result.places
    require(whole, "The result does not place every seat.")
    for viewer in (None, *range(setup.players)):
        match.board(viewer)
    return match


def _some_move(match: AnyMatch, players: int, dice: Dice) -> tuple[int, Played]:
    """Mostly random answers, with some by the bot and some that nobody was waiting for."""
    seat = dice.below(players)
    prompt = match.prompt(seat)
    optional = [action for action in prompt.actions if action.anytime or not prompt.required]
    if optional and dice.below(12) == 0:
        with suppress(Refusal):
            return seat, match.play(seat, [random_command(dice.choice(optional), dice)])
    seat = dice.choice(match.waiting)
    if dice.below(4) == 0:
        return seat, match.play_bot(seat, dice)
    return seat, play_at_random(match, seat, dice)


def _check_prompts(match: AnyMatch, players: int, dice: Dice) -> None:
    for seat in range(players):
        required = match.prompt(seat).required
        require(required == (seat in match.waiting), "`waiting` and the prompts disagree.")
        named = match.prompt(seat).decision if required else ""
        require(match.decision(seat) == named, "`decision` and the prompt disagree.")
    for seat in {dice.choice(match.waiting), dice.below(players)}:
        prompt = match.prompt(seat)
        verbs = {word for action in prompt.actions for word in (action.verb, *action.aliases)}
        require(verbs <= match.rules.verbs, f"{verbs - match.rules.verbs} is not in `verbs`.")
        for text in _printed(match, seat):
            try:
                match.copy().play(seat, [text])
            except Refusal as refusal:
                raise Breach(f"The printed move “{text}” is refused: {refusal}") from refusal
        for tap in dice.shuffled(taps_for(match, seat))[:TAPS_TRIED]:
            try:
                match.copy().play(seat, tap.lines)
            except Refusal as refusal:
                raise Breach(f"The tap “{tap.text}” is refused: {refusal}") from refusal
        match.rules.coach(match.view(seat), prompt)
        match.rules.table_coach(match.view(seat), prompt)
        if prompt.required:
            match.copy().play_default(seat)
        saved = match.save()
        for action in prompt.actions:
            trial = match.copy()
            with suppress(Refusal):
                if not trial.play(seat, [random_command(action, dice), "zzz"]).revealed:
                    raise Breach("Part of a bad batch was played.")
                continue
            require(trial.save() == saved, "A refusal changed the game.")


def _printed(match: AnyMatch, seat: int) -> Iterator[str]:
    prompt = match.prompt(seat)
    yield from one_taps(prompt)
    for hint in hints(prompt):
        yield from hint.examples
