"""The commands that every table has, whatever its game. Each returns what to tell its sender."""

import re
from datetime import timedelta

from django.conf import settings
from django.core.paginator import Paginator

from accounts.models import User
from games.engine.names import named
from games.engine.parsing.words import choose, folded, phrase
from games.engine.prompts import Pick, chosen_seat, seat_choice
from games.engine.refusals import Refusal, listed
from games.models import Game, Seat
from games.play import chat, overview, takebacks
from games.play.clocks import absence, allowances, vacations
from games.play.clocks.arithmetic import local_time
from games.play.clocks.durations import in_words, seconds_in
from games.play.commands.arguments import fitting, plain
from games.play.commands.profile import introduction_wanted
from games.play.commands.registry import Sender, Takes, anywhere, at_table
from games.play.lobby import deck_choice, invitations, lobbies
from games.play.locked import LockedGame

GAMES_LISTED = 25  # in one answer

_LOBBY, _PLAYING = (Game.Status.LOBBY,), (Game.Status.PLAYING,)


@at_table("say TEXT", "Write in the table's chat.", takes=Takes.TEXT)
def _say(table: LockedGame, user: User, text: str) -> str:
    table.repeated.append(echo := f"You said: {chat.say(table, table.seat_of(user), text).text}")
    return echo


@at_table(
    "resign",
    "Leave the game; asks you to confirm.",
    statuses=_PLAYING,
    is_button=True,
    is_urgent=True,
)
def _resign(table: LockedGame, user: User, text: str) -> str:
    seat = table.seat_of(user)
    table.require_playing()
    if folded(text) not in ("confirm", "confirmed", "yes") and seat.status not in Seat.GONE:
        return "Resigning cannot be undone. If you are sure, send “resign confirm”."
    absence.resign(table, seat)
    return "You have resigned."


@at_table("reclaim", "Take your seat back from a bot.", statuses=_PLAYING, is_button=True)
def _reclaim(table: LockedGame, user: User, text: str) -> str:
    seat = table.seat_of(user)
    absence.reclaim(table, seat)
    table.withdraw_invitations(seat=seat.number)
    return "You have your seat back."


@at_table(
    "extend [PLAYER] [12h]",
    "Give another more time.",
    takes=Takes.LENGTH,
    statuses=_PLAYING,
    is_button=True,
)
def _extend(table: LockedGame, user: User, text: str) -> str:
    """`extend`, `extend 12h`, `extend Sam` or `extend Sam 2 days`."""
    giver = table.seat_of(user)
    table.require_playing()
    length = re.search(r"(?:^|\s)(?:by\s+)?(\d[\d.]*\s?[a-z][a-z\d\s.]*)$", text[:200], re.I)
    seconds = seconds_in(length[1]) if length else min(table.clock.limit, allowances.LARGEST_GIFT)
    name = phrase(text[: length.start()] if length else text[:200])
    seats = [seat for seat in table.seats if seat.decision and seat is not giver]
    if name.words:
        field = named(
            Pick(name="player", choices=tuple(map(seat_choice, range(len(table.seats))))),
            table.names,
        )
        seats = [table.seats[chosen_seat(choose(field, field.choices, name)[1])]]
    if not seats:
        raise Refusal("The game is waiting for nobody else, and you cannot give time to yourself.")
    allowances.give_time(table, giver, seats, seconds)
    return f"You gave {listed([table.names[s.number] for s in seats])} {in_words(seconds)} more."


@at_table("pause", "Ask for a pause, or agree to one.", statuses=_PLAYING, is_button=True)
def _pause(table: LockedGame, user: User, text: str) -> str:
    return allowances.ask_for_pause(table, table.seat_of(user))


@at_table("resume", "End a pause, or refuse one.", statuses=_PLAYING, is_button=True)
def _resume(table: LockedGame, user: User, text: str) -> str:
    return allowances.ask_to_resume(table, table.seat_of(user))


@at_table(
    "takeback [yes|no]",
    "Ask to take back your last move, or answer.",
    takes=fitting("yes|ok|agreed?|accept|no|refuse|decline|(?:my )?(?:last )?move|"),
    statuses=_PLAYING,
    is_button=True,
)
def _takeback(table: LockedGame, user: User, text: str) -> str:
    seat, said = table.seat_of(user), plain(text)
    if said in ("yes", "ok", "agree", "agreed", "accept"):
        return takebacks.agree(table, seat)
    if said in ("no", "refuse", "decline"):
        return takebacks.refuse(table, seat)
    if said and not said.endswith("move"):
        raise Refusal("“takeback” asks to take back your last move, and needs no other word.")
    return takebacks.ask(table, seat)


@at_table("rematch", "Invite the same players again.", statuses=(Game.Status.OVER,))
def _rematch(table: LockedGame, user: User, text: str) -> str:
    again = invitations.rematch(table, table.seat_of(user))
    return f"You have a seat in the rematch: {settings.SITE_URL}{again.get_absolute_url()}"


@at_table(
    "join",
    "Accept the invitation.",
    aliases=("accept", "yes"),
    takes=Takes.AGREEMENT,
    statuses=_LOBBY,
    before_play=True,
)
def _join(table: LockedGame, user: User, text: str) -> str:
    return _joined(table, invitations.accept(table, user)) + introduction_wanted(user)


def _joined(table: LockedGame, seat: Seat) -> str:
    if table.is_playing:
        return "You have joined."
    if table.rules.decks:
        decks = listed(list(deck_choice.decks_on_offer(table.game, seat)), "or") or "none is ready"
        return f"You have joined. Choose a deck with “deck NAME”: {decks}."
    return "You have joined. You will be told when the game begins."


@at_table(
    "decline",
    "Turn it down, or leave the table.",
    aliases=("no", "leave"),
    statuses=_LOBBY,
    before_play=True,
)
def _decline(table: LockedGame, user: User, text: str) -> str:
    if seat := table.find_seat(user):
        lobbies.free_seat(table, user, seat.number)
        return "You have left the table."
    invitations.decline(table, user)
    if table.is_playing:
        return "You have declined."
    return "You have declined. If that was a slip, send “join”."


@at_table("start", "Begin the game, if you are its host.", statuses=_LOBBY, before_play=True)
def _start(table: LockedGame, user: User, text: str) -> str:
    lobbies.start(table, user)
    return "You have started the game."


@at_table(
    "deck NAME",
    "Choose a deck, or list one below “deck”.",
    takes=Takes.TEXT,
    needs_decks=True,
    statuses=_LOBBY,
    before_play=True,
)
def _deck(table: LockedGame, user: User, text: str) -> str:
    """`deck NAME`, or `deck` with a list on the lines below."""
    seat = table.seat_of(user)
    name, _, deck_list = text.partition("\n")
    if deck_choice.is_a_list(table.game, seat, name):
        name, deck_list = "", text
    if deck_list.strip() and not name.strip():
        name, checked = "the list that you sent", deck_choice.choose_list(table, seat, deck_list)
    else:
        name, checked = deck_choice.choose_named(table, seat, name)
    return " ".join([f"You will play {name}.", *checked.warnings])


@anywhere("games", "List your games.", takes=Takes.PAGE, most=3)
def _games(sender: Sender, text: str) -> str:
    user, lines = sender.user, []
    page = Paginator(overview.live_ids(user), GAMES_LISTED).get_page(plain(text))
    for table in overview.tables_in_order(list(page)):
        me = table.seat_of(user)
        if me and overview.awaits(table, user):
            by = f", by {local_time(me.deadline, user.time_zone)}" if me.deadline else ""
            state = f"your turn{by}"
        elif table.pause or not table.waiting:
            state = "paused" if table.pause else "not started"
        else:
            state = f"waiting for {listed([seat.name for seat in table.waiting])}"
        lines.append(f"· {table.name} ({table.title}): {state}. {table.url}")
    heading = "Your games:"
    if page.has_other_pages():
        heading = (
            f"Your games, {page.start_index()} to {page.end_index()} of {page.paginator.count}:"
        )
    if page.has_next():
        lines.append(f"Send “games {page.next_page_number()}” for more.")
    return "\n".join([heading, *lines]) if lines else "You have no games in progress."


@anywhere("vacation 5d", "Stop your clocks, until “vacation end”.", takes=Takes.LENGTH, most=2)
def _vacation(sender: Sender, text: str) -> str:
    user = sender.user
    if folded(text) in ("end", "off", "over", "cancel", "stop"):
        was_away = user.away_until is not None
        vacations.end(user)
        if was_away:
            return "Your vacation is over, and your clocks run again."
        return "Your next vacation is cancelled."
    if text.strip():
        length = timedelta(seconds=seconds_in(re.sub(r"(?i)^\s*for\b", "", text)))
        return vacations.summary(user, vacations.take(user, length))
    return f"{vacations.allowance_in_words(user)} Send “vacation 5d” or “vacation end”."
