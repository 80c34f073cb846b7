"""Obeys a typed message, from mail, the command box or the API: moves and commands together."""

import re
from collections.abc import Callable, Iterator, Sequence
from functools import partial
from itertools import islice

from django.db import transaction
from msgspec import Struct

from accounts.mentions import in_words
from accounts.models import User
from games.engine.match import MOST_COMMANDS
from games.engine.parsing.parser import verbs_meant
from games.engine.parsing.words import folded
from games.engine.refusals import Refusal
from games.engine.rules import AnyRules
from games.models import Game, Notice, Seat
from games.play import moves, outbox
from games.play.commands import echoes, inquiries, registry
from games.play.commands.arguments import as_one_word
from games.play.commands.registry import Scope, Sender, ServiceCommand
from games.play.locked import LockedGame
from games.play.transaction import locked_game
from games.rules import rules_named

MOST_LINES = 2 * MOST_COMMANDS  # with a deck list

_FIRST_WORD = re.compile(r"[\W_]*(?:please\b[\W_]*)?([^\W_]+)[:,*_]*[ \t]*", re.I)
_PART = re.compile(r"[^;\s][^;]*")
_SHORTEST_PREFIX = 4


class Answer(Struct):
    paragraphs: list[str] = []
    refused: bool = False  # at least one part of the message was
    refusal: Refusal | None = None  # the first
    receipt: moves.Receipt | None = None
    times: dict[str, int] = {}  # that each service command was sent

    def __str__(self) -> str:
        return in_words(self.text)

    @property
    def text(self) -> str:
        """For saving: it names people by reference."""
        return "\n\n".join(self.paragraphs)

    @property
    def headline(self) -> str:
        return "Your message was refused" if self.refused else "Your message arrived"

    def add(self, step: Callable[[], object], after_refusal: str = "") -> None:
        """Runs one part of the message. A part checks all it needs before it changes anything."""
        try:
            self.paragraphs.append(str(said := step()))
        except Refusal as refusal:
            self.refuse(refusal, after_refusal)
        else:
            self.receipt = said if isinstance(said, moves.Receipt) else self.receipt

    def run(self, command: ServiceCommand, *arguments: object) -> None:
        times = self.times[command.verb] = self.times.get(command.verb, 0) + 1
        if command.most is None or times <= command.most:
            self.add(partial(command.run, *arguments))
        elif times == command.most + 1:
            limit = f"A message can hold “{command.verb}” {command.most} times."
            self.refuse(Refusal(limit), "Any more were left out.")

    def refuse(self, refusal: Refusal, after: str = "") -> None:
        self.paragraphs.append(f"{refusal} {after}".strip())
        self.refused, self.refusal = True, self.refusal or refusal


class Step(Struct, frozen=True):
    verb: str  # as typed, folded; empty for a move
    text: str  # what follows the verb
    line: str


def known_verbs(rules: AnyRules | None, *, seated_in_play: bool = True) -> frozenset[str]:
    """Every word that can begin a command, for telling commands from greetings in a mail."""
    if rules is None:
        return frozenset(registry.by_word(Scope.NO_TABLE, Scope.ANYWHERE))
    ours = registry.by_word(Scope.TABLE, Scope.ANYWHERE)
    if not seated_in_play:
        return frozenset({*ours, *rules.lookups})
    return rules.verbs.union(rules.lookups, (w for w in ours if not ours[w].before_play))


def obey(
    game_id: str,
    user: User,
    lines: Sequence[str],
    prompt_id: str,
    *,
    by_mail: bool = False,
    reclaims: bool | None = None,
) -> Answer:
    """The moves in a message are one batch; each other command stands or falls by itself.

    `by_mail` also queues the answer, in the same notice as anything else that the message caused.
    `reclaims` lets a move take the seat back from a bot. By default, a mailed move does.
    """
    answer = Answer()
    reclaims = by_mail if reclaims is None else reclaims
    with transaction.atomic():
        # These may lock all of the user's games in a fixed order, so they go before this one.
        rest = _obey_away_from_table(Sender(user, game_id), _steps(lines, answer), answer)
        with locked_game(game_id) as table:
            _obey_at_table(table, user, rest, prompt_id, answer, reclaims)
            if by_mail:
                # First in the merged notice, since what else it says followed from this.
                earlier, table.notices = table.notices, []
                text = echoes.of_message(answer.text, user, lines, table)
                table.tell(user, Notice.Kind.ANSWER, answer.headline, text, answers_mail=True)
                _classify(table.notices[0], table, rest, answer)
                table.notices += earlier
    return answer


def _classify(notice: Notice, table: LockedGame, steps: list[Step], answer: Answer) -> None:
    """Marks an answer that is a mere receipt, and gives the answer to `rematch` to the new game."""
    if answer.refused:
        return
    verbs = [step.verb for step in steps]
    played = 1 if answer.receipt and not answer.receipt.unplayed else 0
    notice.is_receipt = len(answer.paragraphs) == played + verbs.count("say")
    if "rematch" in verbs and (again := table.game.rematch):
        notice.game, notice.path = again, again.get_absolute_url()


@transaction.atomic
def obey_without_a_game(
    user: User, lines: Sequence[str], *, by_mail: bool = False, topic: str = ""
) -> Answer:
    """For a reply to a mail that is about no one game, such as a digest."""
    answer, sender = Answer(), Sender(user, topic=topic)
    if _obey_away_from_table(sender, _steps(lines, answer), answer) or not answer.paragraphs:
        answer.paragraphs.append(inquiries.help_without_table(sender, ""))
    if by_mail:
        text = echoes.of_message(answer.text, user, lines)
        notice = Notice(user=user, kind=Notice.Kind.ANSWER, headline=answer.headline, text=text)
        notice.answers_mail, notice.path = True, topic
        outbox.post([notice])
    return answer


def service_verbs_in(lines: Sequence[str]) -> set[str]:
    """The words that begin these commands and are the service's, unless a game has them too."""
    verbs = {step.verb for step in islice(_read(lines), MOST_COMMANDS + 1)}
    return verbs & registry.by_word(Scope.TABLE, Scope.ANYWHERE).keys()


def _steps(lines: Sequence[str], answer: Answer) -> list[Step]:
    """None at all, and a refusal in the answer, if there are too many."""
    if len(lines) > MOST_LINES:
        answer.refuse(Refusal(f"A message can hold {MOST_LINES} lines. Nothing was played."))
        return []
    steps = list(islice(_read(lines), MOST_COMMANDS + 1))
    if len(steps) > MOST_COMMANDS:
        answer.refuse(Refusal(f"A message can hold {MOST_COMMANDS} commands. Nothing was played."))
        return []
    return steps


def _read(lines: Sequence[str]) -> Iterator[Step]:
    for number, line in enumerate(lines):
        for part in _PART.finditer(line):
            step = _step(part[0])
            if step.verb == "say":
                yield _step(line[part.start() :])
                break
            if step.verb == "deck" and not folded(step.text):
                yield Step("deck", "\n".join(["", *lines[number + 1 :]]), line)
                return
            yield step


def _step(line: str) -> Step:
    line = as_one_word(line)
    first = _FIRST_WORD.match(line)
    verb, text = (folded(first[1]), line[first.end() :]) if first else ("", line)
    if verb == "confirm" and folded(text) in ("resign", "resignation"):
        verb, text = "resign", "confirm"
    return Step(verb, text, line)


def _obey_away_from_table(sender: Sender, steps: list[Step], answer: Answer) -> list[Step]:
    """Returns the steps that are left."""
    scopes = (Scope.ANYWHERE,) if sender.game_id else (Scope.ANYWHERE, Scope.NO_TABLE)
    ours = registry.by_word(*scopes) if sender.user.may_play else {}
    if sender.game_id and any(step.verb in ours for step in steps):
        # A game keeps its own verbs, whatever commands the service gains.
        rules = rules_named(Game.objects.values_list("rules", flat=True).get(pk=sender.game_id))
        ours = {word: ours[word] for word in ours.keys() - rules.verbs - rules.lookups.keys()}
    for step in steps:
        if step.verb in ours:
            answer.run(ours[step.verb], sender, step.text)
    return [step for step in steps if step.verb not in ours]


def _obey_at_table(
    table: LockedGame, user: User, steps: list[Step], prompt_id: str, answer: Answer, reclaims: bool
) -> None:
    seat = table.find_seat(user)
    in_play = seat is not None and table.game.status != Game.Status.LOBBY
    ours = registry.by_word(Scope.TABLE)
    words = {
        w for w, known in ours.items() if w == known.verb or not (in_play and known.before_play)
    }
    game_verbs = table.rules.verbs if in_play else frozenset()
    words = words.union(table.rules.lookups) - game_verbs
    steps = [_as_meant(step, words, game_verbs) for step in steps]
    held = seat is not None and seat.status == Seat.Status.HELD and table.is_playing
    orders = [step.line for step in steps if not step.verb]
    if held and orders and reclaims and not any(s.verb in ("reclaim", "resign") for s in steps):
        steps.insert(0, _step("reclaim"))
    if not steps and not answer.paragraphs:
        text = "There was no command in your message, so nothing was played. Try “help”."
        answer.refuse(Refusal(text))
    for step in steps:
        if step.verb in table.rules.lookups:
            answer.add(partial(inquiries.look_up, table, step.verb, step.text))
        elif step.verb:
            answer.run(ours[step.verb], table, user, step.text)
        elif orders:
            answer.add(partial(_play, table, user, orders, prompt_id), "Nothing was played.")
            orders = []
    if held and seat and seat.status == Seat.Status.HELD and all(step.verb for step in steps):
        answer.paragraphs.append("A bot is holding your seat. Send “reclaim” to take it back.")


def _as_meant(step: Step, words: set[str], game_verbs: frozenset[str]) -> Step:
    """With one of `words` in full, or else as a move."""
    verb = step.verb
    if verb not in words and len(verb) >= _SHORTEST_PREFIX:
        meant = verbs_meant(verb, words | game_verbs)
        verb = meant[0] if len(meant) == 1 else verb
    return Step(verb if verb in words else "", step.text, step.line)


def _play(table: LockedGame, user: User, orders: list[str], prompt_id: str) -> moves.Receipt:
    return moves.play(table, table.seat_of(user), orders, prompt_id)
