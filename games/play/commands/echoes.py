"""Readies the engine's answers for saving in a notice, with a mention for each player's name.

A prompt has the names filled in, since players type them. So do its echoes and its refusals.
"""

import re
from collections.abc import Collection, Mapping, Sequence

from accounts.mentions import mention
from accounts.models import User
from accounts.plain_text import one_line
from games.models import Game
from games.play import overview
from games.play.locked import LockedGame

_QUOTED = re.compile(r"“([^“”]+?)…?”")
_MENTION = r"\{@[\w.:]*\}"
_LISTED_GAME = re.compile(r"^· .*/games/(\w+)$", re.M)  # a line of the answer to `games`


def of_move(table: LockedGame, echo: str) -> str:
    return _with_mentions(echo, _people_at(table), ())


def of_log(table: LockedGame, text: str) -> str:
    """For those who have left the table. `of_message` sees to the others."""
    former = User.objects.filter(pk__in=table.game.former_players)
    return _with_mentions(text, {user.name: mention(user) for user in former}, table.names)


def of_message(
    answer: str, user: User, lines: Sequence[str], table: LockedGame | None = None
) -> str:
    """Whatever the answer repeats of the message's `lines` stays as it was typed."""
    message = one_line(" ".join(lines)).casefold()
    typed = {found[0] for found in _QUOTED.finditer(answer) if found[1].casefold() in message}
    typed.update(f"“{one_line(line)}”" for line in lines if "“" in line or "”" in line)
    people: dict[str, str] = {}
    if game_ids := _LISTED_GAME.findall(answer):
        for listed in overview.listed_tables(
            Game.objects.filter(pk__in=game_ids, seats__user=user)
        ):
            typed.add(f"{listed.name} ({listed.title})")
            people |= {s.name: mention(User(pk=s.user_id)) for s in listed.waiting if s.user_id}
    if table:
        typed.update(table.repeated)
        people |= _people_at(table)
    return _with_mentions(answer, people, typed)


def _people_at(table: LockedGame) -> dict[str, str]:
    return dict(zip(table.names, table.mentions, strict=True))


def _with_mentions(text: str, people: Mapping[str, str], typed: Collection[str]) -> str:
    names = [name for name in people if name in text]
    if not names:
        return text
    # Typed text is matched first and put back whole, so that no name is found inside it.
    kept = [re.escape(each) for each in sorted(typed, key=len, reverse=True)]
    either = "|".join(map(re.escape, sorted(names, key=len, reverse=True)))
    pattern = "|".join([*kept, r"https?://\S+", _MENTION, rf"(?<!\w)(?P<name>{either})(?!\w)"])
    return re.sub(pattern, lambda found: people.get(found["name"], found[0]), text)
