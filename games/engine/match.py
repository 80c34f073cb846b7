"""A game in progress, and the one door through which every move enters it."""

from collections.abc import Sequence
from functools import partial
from typing import Any, Generic, Self

from msgspec import Struct
from msgspec.structs import replace

from games.engine import saving
from games.engine.boards.document import Board
from games.engine.commands import Command
from games.engine.dice import Dice
from games.engine.events import Event, Log
from games.engine.names import named, with_names
from games.engine.options import settled
from games.engine.parsing.fitting import fitting_action, in_offered_order
from games.engine.parsing.parser import parse
from games.engine.parsing.spelling import spell
from games.engine.parsing.words import folded
from games.engine.prompts import Action, Prompt
from games.engine.refusals import Refusal, Stale
from games.engine.rules import Result, Rules, Setup, State, View

MOST_COMMANDS = 100  # in one message
MOST_EFFORT = 0.5  # after which a message plays no further command; see `Log.effort`
MOST_READ_AHEAD = 12  # lines
MOST_OPENING_WORDS = 12  # a verb, a name, a target and a payment
MOST_MISREADINGS = 150  # in one message, after which it is read ahead no further
TOO_MUCH_AT_ONCE = "That is as much as one message can set going. Send the rest again."


class Played(Struct):
    commands: list[Command] = []
    echo: list[str] = []  # what was understood, for the player who sent it
    events: list[Event] = []
    revealed: bool = False
    answered: bool = False  # False when it was all standing orders and the like
    # Why the rest of a batch was not played, when its start had already revealed something.
    unplayed: str = ""
    secret_seen: bool = False  # `revealed`, and not merely by `Log.hand_over`

    @property
    def is_public(self) -> bool:
        """Whether it put a line in the public log."""
        return any(event.audience is None for event in self.events)


class Match(Generic[State, View]):
    """Without `names`, text keeps the marks of `who`, which is quicker for bots."""

    def __init__(
        self, rules: Rules[State, View], state: State, card_set: str, names: Sequence[str] = ()
    ) -> None:
        self.rules, self.state, self.card_set, self.names = rules, state, card_set, names
        self._prompts: dict[tuple[int, bool], Prompt] = {}  # by seat, and whether names are in

    @classmethod
    def start(
        cls, rules: Rules[State, View], setup: Setup, names: Sequence[str] = ()
    ) -> tuple[Self, list[Event]]:
        setup, log = completed(rules, setup), Log()
        return cls(rules, rules.start(setup, log), setup.card_set, names), log.events

    @classmethod
    def load(
        cls, rules: Rules[State, View], saved: bytes, card_set: str, names: Sequence[str] = ()
    ) -> Self:
        return cls(*saving.load_with_rules(rules, saved, card_set), card_set, names)

    def save(self) -> bytes:
        return saving.save(self.rules, self.state)

    def restore(self, saved: bytes) -> None:
        self.state = saving.load(self.rules, saved, self.card_set)
        self._prompts.clear()

    def copy(self) -> Self:
        return self.load(self.rules, self.save(), self.card_set, self.names)

    @property
    def result(self) -> Result | None:
        return self.rules.result(self.state)

    @property
    def waiting(self) -> tuple[int, ...]:
        return () if self.result else self.rules.waiting(self.state)

    def prompt(self, seat: int) -> Prompt:
        if (seat, True) not in self._prompts:
            prompt = self._marked_prompt(seat)
            self._prompts[seat, True] = named(prompt, self.names) if self.names else prompt
        return self._prompts[seat, True]

    def prompt_id(self, seat: int) -> str:
        return self._marked_prompt(seat).id

    def _marked_prompt(self, seat: int) -> Prompt:
        """A move is read against this, as putting names into all of it costs more than the move."""
        if self.result:
            return Prompt("over", "over", "The game is over.", ())
        if (seat, False) not in self._prompts:
            self._prompts[seat, False] = self.rules.prompt(self.state, seat)
        return self._prompts[seat, False]

    def decision(self, seat: int) -> str:
        """Names what the game waits for from this seat; empty if that is nothing."""
        return self.rules.decision(self.state, seat) if seat in self.waiting else ""

    def view(self, seat: int | None) -> View:
        return self.rules.view(self.state, seat)

    def board(self, seat: int | None) -> Board:
        return named(self.rules.board(self.view(seat)), self.names)

    def play(
        self, seat: int, orders: Sequence[str | Command], prompt_id: str | None = None
    ) -> Played:
        """Plays all the orders or none, unless some had revealed a secret before one failed."""
        if self.result:
            raise Stale("The game is over.")
        if not 0 < len(orders) <= MOST_COMMANDS:
            raise Refusal(f"Send from 1 to {MOST_COMMANDS} commands at a time.")
        first = self._marked_prompt(seat)
        if prompt_id is not None and prompt_id != first.id:
            self._refuse_unless_timeless(self.prompt(seat), orders)
        if len(orders) > 1 and not first.batch:
            orders = _one_move(self.prompt(seat), orders)
        played, kept = Played(), Played()
        checkpoint = untouched = self.save()
        effort, reader = 0.0, _ReaderAhead()
        for position, order in enumerate(orders):
            if effort >= MOST_EFFORT:
                return replace(played, unplayed=TOO_MUCH_AT_ONCE)
            log = Log()
            try:
                self._play_one(seat, orders[position:], first, played, log, reader)
            except Refusal as refusal:
                self.restore(checkpoint)
                reason = with_names(str(refusal), self.names)
                if len(orders) > 1 and isinstance(order, str):
                    reason = f"In “{order[:80]}”: {reason}"
                if not kept.commands:
                    raise Refusal(reason) from None
                return replace(kept, unplayed=reason)
            except Exception:
                self.restore(untouched)
                raise
            effort += log.effort
            if log.revealed and position < len(orders) - 1:
                checkpoint = self.save()
                kept = replace(
                    played,
                    commands=[*played.commands],
                    echo=[*played.echo],
                    events=[*played.events],
                )
        return played

    def _play_one(
        self,
        seat: int,
        orders: Sequence[str | Command],
        first: Prompt,
        played: Played,
        log: Log,
        reader: "_ReaderAhead",
    ) -> None:
        """Plays the first of the orders."""
        prompt, (order, *later) = self._marked_prompt(seat), orders
        if (prompt.decision, prompt.required) != (first.decision, first.required):
            timeless = tuple(action for action in prompt.actions if action.anytime)
            try:
                _understood(replace(prompt, actions=timeless), order, self.names)
            except Refusal:
                raise Refusal("Your decision was over before that line.") from None
        command, action = _understood(prompt, order, self.names)
        if later:
            openings = partial(reader.openings, later)
            command = self.rules.look_ahead(self.state, seat, command, openings)
        self._prompts.clear()
        self.rules.play(self.state, seat, command, log)
        played.commands.append(command)
        played.echo.append(with_names(spell(action, command, labels=True), self.names))
        played.events += log.events
        played.revealed |= log.revealed
        played.secret_seen |= log.secret_seen
        played.answered |= not action.anytime

    def _refuse_unless_timeless(self, prompt: Prompt, orders: Sequence[str | Command]) -> None:
        timeless = {w for a in prompt.actions if a.anytime for w in (a.verb, *a.aliases)}
        for order in orders:
            try:
                fresh = _understood(prompt, order)[1].anytime
            except Refusal:
                fresh = isinstance(order, str) and order.lower().partition(" ")[0] in timeless
            if not fresh:
                raise Stale(f"That answers an earlier position. Now: {prompt.question}")

    def play_default(self, seat: int) -> Played:
        """Sees the seat's present decision through with safe answers."""
        decision, whole = self.prompt(seat).decision, Played(answered=True)
        while (prompt := self.prompt(seat)).default and prompt.decision == decision:
            if len(whole.commands) >= MOST_COMMANDS * 10:
                raise RuntimeError(f"The default answers of {self.rules.title} never end.")
            played = self.play(seat, [prompt.default])
            whole.commands += played.commands
            whole.echo += played.echo
            whole.events += played.events
            whole.revealed |= played.revealed
            whole.secret_seen |= played.secret_seen
        return whole

    def play_bot(self, seat: int, dice: Dice, *, easy: bool = False) -> Played:
        bot = self.rules.easy_bot if easy else self.rules.bot
        return self.play(seat, [bot(self.view(seat), self.prompt(seat), dice)])


AnyMatch = Match[Any, Any]


def _understood(
    prompt: Prompt, order: str | Command, names: Sequence[str] = ()
) -> tuple[Command, Action]:
    command = parse(prompt, order, names) if isinstance(order, str) else order
    action = fitting_action(prompt, command)
    return in_offered_order(action, command), action


class _ReaderAhead:
    """One for each message, as each of its commands reads the later lines again."""

    def __init__(self) -> None:
        self.misreadings = 0

    def openings(self, orders: Sequence[str | Command], actions: Sequence[Action]) -> list[Command]:
        """The orders that begin as one of the actions does, each cut down to as much as fits it."""
        prompt = Prompt("", "", "", tuple(actions))
        found: list[Command] = []
        for order in orders[:MOST_READ_AHEAD]:
            for opening in _cut_short(order, actions):
                if self.misreadings >= MOST_MISREADINGS:
                    return found
                try:
                    found.append(_understood(prompt, opening)[0])
                    break
                except Refusal:
                    self.misreadings += 1
        return found


def _cut_short(order: str | Command, actions: Sequence[Action]) -> list[str | Command]:
    if isinstance(order, Command):
        fields = [field.name for a in actions if a.verb == order.verb for field in a.fields]
        return [
            replace(order, values={k: v for k, v in order.values.items() if k in fields[:length]})
            for length in range(len(fields), 0, -1)
        ]
    words = order.split()[:MOST_OPENING_WORDS]
    verbs = {word for action in actions for word in (action.verb, *action.aliases)}
    if not verbs & {folded(word) for word in words}:
        return []
    return [" ".join(words[:length]) for length in range(len(words), 1, -1)]


def _one_move(prompt: Prompt, orders: Sequence[str | Command]) -> list[Command]:
    """The orders without repeats, so long as at most one of them answers the prompt."""
    ahead: list[Command] = []
    commands: list[Command] = []
    moves = 0
    for order in orders:
        command, action = _understood(prompt, order)
        if command not in ahead + commands:
            (ahead if action.ahead else commands).append(command)
            moves += not action.anytime
    if moves > 1:
        raise Refusal(f"That is {moves} moves, and you have one. Send just the one that you mean.")
    return ahead + commands


def check_players(rules: Rules[Any, Any], players: int) -> None:
    counts = rules.player_counts
    if players not in counts:
        span = f"{counts[0]} to {counts[-1]}" if len(counts) > 1 else str(counts[0])
        raise Refusal(f"{rules.title} is for {span} players, not {players}.")


def completed(rules: Rules[Any, Any], setup: Setup) -> Setup:
    """The setup with every default filled in and everything checked."""
    check_players(rules, setup.players)
    setup = replace(setup, options=settled(rules.options, setup.options))
    if rules.decks is None:
        return setup
    card_set = setup.card_set or rules.decks.standard_set()
    brought = [*setup.decks, *[""] * (setup.players - len(setup.decks))]
    if not all(brought):
        ready = list(rules.decks.ready_decks(card_set, setup.options).values())
        dice = Dice(f"decks:{setup.seed}")
        brought = [deck or dice.choice(ready) for deck in brought]
    decks = tuple(rules.decks.check_deck(deck, card_set, setup.options).text for deck in brought)
    return replace(setup, decks=decks, card_set=card_set)
