"""What a mail says. It is put together as it is sent, from the reader's own projection."""

from django.conf import settings
from django.db.models import QuerySet
from msgspec import Struct

from accounts.models import User
from games.engine.boards.document import Section, Table, essentials
from games.engine.names import with_names
from games.engine.parsing.hints import Hint, hints
from games.engine.refusals import listed
from games.models import Game, Notice, Seat
from games.notices.delivery import relevance
from games.notices.email import taps
from games.notices.email.reply_addresses import ReplyTo, reply_to
from games.notices.email.story import Story, story_of
from games.notices.email.taps import Tap
from games.notices.models import Delivery
from games.notices.preferences import preferences_of, unsubscribe_url
from games.play import projection
from games.play.clocks.arithmetic import local_time
from games.play.lobby import invitation_links
from games.play.projection import LogLine, Position, Remark, TableFacts
from games.rules import rules_named

Kind = Notice.Kind

MOST_LINES = 30  # of the log
MOST_FORMS = 6  # of commands, past which the rules' own short list is shown
MOST_REMARKS = 20

_WITH_POSITION = (Kind.TURN, Kind.REMINDER, Kind.TIMEOUT, Kind.OVER, Kind.ANSWER)
_HOW_TO_ANSWER = (
    "To move, tap a button and send the mail that opens. Or just reply with your move.",
    "Reply “help” for every command, or “brief on” for short, plain mail.",
)


class TurnCall(Struct, frozen=True, kw_only=True):
    """A decision that a game waits for."""

    question: str
    deadline: str
    tip: str = ""


class DigestEntry(Struct, frozen=True, kw_only=True):
    """One table's part of a digest."""

    name: str
    url: str
    news: list[str]
    call: TurnCall | None = None
    hand: tuple[Section, ...] = ()  # with its buttons
    taps: list[Tap] = []
    small_moves: list[Tap] = []  # in the hand's place, if the mail is too large
    reply: ReplyTo | None = None


class Letter(Struct, kw_only=True):
    reader: User
    reply: ReplyTo
    headline: str
    url: str
    url_label: str = "Open the site"
    verbs: frozenset[str] = frozenset()  # released, and no longer read
    is_answer: bool = False
    is_receipt: bool = False  # it only confirms a move
    is_result: bool = False  # it announces the end of the game
    game_id: str = ""
    about: str = ""  # the table's name and its game
    rules_url: str = ""  # only for a reader who is at the table, or invited to it
    notes: list[str] = []  # the notice's own paragraphs
    confirmations: list[Tap] = []  # what those paragraphs ask for
    call: TurnCall | None = None
    call_first: bool = False
    state: str = ""  # how things stand, where nothing is asked of the reader
    news: list[str] = []  # what leads the mail, such as how a round ended
    introduction: list[str] = []  # in a game's first mail
    welcome: list[Tap] = []  # in a player's first mail: a name and a time zone
    offer: tuple[Section, ...] = ()  # the moves, as buttons
    small_moves: list[Tap] = []  # in the offer's place, if the mail is too large
    played: tuple[Section, ...] = ()
    forms: list[str] = []  # of the commands, where `hints` does not explain each
    log: list[LogLine] = []
    log_title: str = ""
    log_is_cut: bool = False
    chat: list[Remark] = []
    sections: tuple[Section, ...] = ()
    taps: list[Tap] = []
    hints: list[Hint] = []
    anytime: list[str] = []  # the verbs of standing orders and the like, which `help` explains
    takes_batches: bool = False
    entries: list[DigestEntry] = []

    @property
    def is_brief(self) -> bool:
        return preferences_of(self.reader).brief

    @property
    def unsubscribe_url(self) -> str:
        return unsubscribe_url(self.reader)


def subject_of(table: TableFacts) -> str:
    """The same for every mail of a game, so that they make one thread."""
    return f"[{settings.SITE_NAME}] {_about(table)}"


def _about(table: TableFacts) -> str:
    return table.name if table.title in table.name else f"{table.name} ({table.title})"


def call_of(seen: Position, user: User) -> TurnCall | None:
    if not (seen.decision and seen.prompt and seen.me):
        return None
    table, deadline = seen.table, seen.me.deadline
    tip = rules_named(table.rules).coach(seen.view, seen.prompt) if table.is_practice else ""
    return TurnCall(
        question=seen.prompt.question,
        deadline=local_time(deadline, user.time_zone) if deadline else "",
        tip=with_names(tip, table.names),
    )


def seen_by(game: Game, user: User) -> tuple[TableFacts, Position | None]:
    """No position for someone who has lost their place at a private table."""
    seats = Seat.objects.in_step_with(game)
    if not (user.may_play and projection.may_see(game, seats, user)):
        return projection.table_facts(game, seats), None
    seen = projection.position(game, user, seats)
    return seen.table, seen


def letter_of(notice: Notice, user: User) -> Letter:
    game = Game.objects.filter(pk=notice.game_id).first() if notice.game_id else None
    table, seen = seen_by(game, user) if game else (None, None)
    subject = subject_of(table) if table else f"[{settings.SITE_NAME}] {notice.headline}"
    topic = "" if notice.game_id else notice.path[:120]  # so that “yes” knows its season
    # A mail that does not show the prompt must not be able to answer it.
    shows = seen is not None and notice.kind != Kind.ACCOUNT
    text = relevance.beyond_headline(notice.headline, notice.text)
    letter = Letter(
        reader=user,
        reply=reply_to(user, subject, notice.game_id, seen.prompt_id if seen and shows else topic),
        headline=notice.headline,
        url=settings.SITE_URL + notice.path,
        is_answer=notice.answers_mail,
        notes=[paragraph for paragraph in text.split("\n\n") if paragraph.strip()],
        confirmations=taps.confirmation_taps(notice),
    )
    if game and table:
        letter.game_id, letter.about = table.id, _about(table)
        if seen and shows:
            _add_table(letter, notice, game, seen)
        elif notice.path == table.path and not seen:
            letter.url = settings.SITE_URL
        is_guest = notice.path == table.path and not table.seat_of(user)
        if is_guest and (link := invitation_links.url_for(table.id, user)):
            letter.url, letter.url_label = link, "Open the invitation"
    if not user.is_introduced and not _mail_sent_to(user).exists():
        letter.welcome = taps.welcome_taps()
    return letter


def _add_table(letter: Letter, notice: Notice, game: Game, seen: Position) -> None:
    user, table = letter.reader, seen.table
    if notice.path in ("", table.path):
        letter.url, letter.url_label = table.url, "Open the table"
    letter.rules_url = f"{settings.SITE_URL}/rules/{table.rules}"
    letter.call = call_of(seen, user)
    letter.call_first = notice.kind in relevance.CALLS_TO_PLAY
    if letter.call_first and not letter.call:
        letter.headline = "Your message arrived" if notice.answers_mail else "News from the table"
    if notice.kind == Kind.OVER and table.status == Game.Status.OVER:
        letter.headline, letter.is_result = "Game over", True
        letter.notes = [note for note in letter.notes if note != _state(seen)]
    if letter.call:  # the answer to `status` is the question itself
        letter.notes = [note for note in letter.notes if note != letter.call.question]
    else:
        letter.state = table.summary if letter.is_result else _state(seen)
    if seen.me is None and relevance.is_invited(notice):
        letter.taps += taps.invitation_taps(game, user)
        letter.state = f"{rules_named(table.rules).blurb} {letter.state}"
    letter.taps += [t for t in taps.table_taps(game, seen, user) if t not in letter.confirmations]
    story = story_of(seen) if seen.board else Story([], [], ())
    # Merged with weightier news, such as the game's end, a notice is more than a receipt.
    if notice.is_receipt and notice.kind == Kind.ANSWER and not (letter.call or story.news):
        letter.is_receipt, letter.rules_url = True, ""
        letter.taps.append(Tap("receipts off", caption="Stop these receipts"))
        return
    whole = bool(letter.call) or notice.answers_mail or notice.kind in _WITH_POSITION
    # News of the deal shows the cards, so that standing orders can be left before the first turn.
    whole |= notice.kind == Kind.TABLE and bool(seen.prompt) and not seen.acted_at
    if whole or notice.kind == Kind.CHAT:
        remarks = projection.chat(seen, since=seen.acted_at, most=MOST_REMARKS)
        letter.chat = [remark for remark in remarks if remark.text]
    if whole:
        # A message that played nothing, such as `status` or a refused move, gets every detail.
        in_full = notice.answers_mail and notice.created_at != seen.acted_at
        _add_story(letter, seen, story)
        _add_board(letter, game, seen, in_full=in_full or letter.is_result)
        _add_commands(letter, notice, seen, in_full=in_full)


def _add_story(letter: Letter, seen: Position, story: Story) -> None:
    letter.news, letter.played = story.news, story.sections
    letter.log, letter.log_is_cut = story.lines[-MOST_LINES:], len(story.lines) > MOST_LINES
    letter.log_title = "Since you last moved" if seen.acted_at else "So far"


def _add_board(letter: Letter, game: Game, seen: Position, *, in_full: bool) -> None:
    if seen.board is None:
        return
    private, public = seen.board.private, seen.board.public
    letter.small_moves = taps.move_taps(seen)
    if letter.is_brief:
        offer = projection.offer(game, seen) if letter.reply.address else ()
        letter.offer, moves = taps.brief_offer(seen, offer)
        letter.taps[:0] = moves
        public = public if in_full else public[:1]
    elif letter.reply.address:
        letter.offer = projection.offer(game, seen)
    shown = {section.title for section in letter.offer}
    rest = tuple(section for section in (*private, *public) if section.title not in shown)
    letter.sections = (*_result(seen.table), *(rest if in_full else essentials(rest)))


def _add_commands(letter: Letter, notice: Notice, seen: Position, *, in_full: bool) -> None:
    if seen.prompt is None:
        return
    rules, prompt = rules_named(seen.table.rules), seen.prompt
    answers = [hint for hint in hints(prompt) if not hint.anytime]
    if in_full:
        letter.hints = answers
        letter.confirmations += taps.meaning_taps(notice, prompt)
    letter.forms = list(dict.fromkeys(hint.usage for hint in answers))
    if prompt.batch and rules.move_forms and len(letter.forms) > MOST_FORMS:
        letter.forms = list(rules.move_forms)
    letter.anytime = list(dict.fromkeys(a.verb for a in prompt.actions if a.anytime))
    letter.takes_batches = prompt.batch
    since_the_deal = {"notice__game": seen.table.id, "finished_at__gte": seen.table.started_at}
    if not seen.acted_at and not _mail_sent_to(letter.reader).filter(**since_the_deal).exists():
        letter.introduction = [
            *rules.introduction,
            *(_HOW_TO_ANSWER if letter.reply.address else ()),
        ]


def _mail_sent_to(user: User) -> QuerySet[Delivery]:
    sent = Delivery.objects.filter(channel=Delivery.Channel.EMAIL, status=Delivery.Status.SENT)
    return sent.filter(notice__user=user)


def _state(seen: Position) -> str:
    table = seen.table
    if table.status == Game.Status.OVER:
        return f"Game over. {table.summary}"
    if table.status == Game.Status.CANCELLED:
        return "This table was cancelled."
    if table.status == Game.Status.LOBBY:
        return f"{len(table.seats)} of {table.capacity} seats are taken: {listed(table.names)}."
    if table.pause:
        return "The game is paused, and no clock is running."
    waiting = f"The game is waiting for {listed([seat.name for seat in table.waiting])}."
    held = seen.me and seen.me.status == Seat.Status.HELD
    return f"A bot is holding your seat. {waiting}" if held else waiting


def _result(table: TableFacts) -> tuple[Section, ...]:
    placed = sorted((seat for seat in table.seats if seat.place), key=lambda seat: seat.place or 0)
    rows = tuple((str(seat.place), seat.name, str(seat.score)) for seat in placed)
    return (Section("Result", (Table(("Place", "Player", "Score"), rows),)),) if rows else ()
