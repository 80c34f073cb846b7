"""The daily digest: every game that waits for a player, and the news that was kept for it."""

from django.conf import settings
from django.utils import timezone

from accounts.models import User
from games.engine.boards.document import Section
from games.models import Game, Notice
from games.notices.delivery import relevance
from games.notices.email import taps
from games.notices.email.context import DigestEntry, Letter, call_of, seen_by, subject_of
from games.notices.email.reply_addresses import reply_to
from games.play import overview, projection
from games.play.lobby import invitation_links
from games.play.projection import Position

MOST_GAMES = 45  # about as many as fit in a mail
_THE_REST = "Only the most pressing fit in this mail. The site has them all, or send “games”."


def digest_of(user: User, notices: list[Notice]) -> Letter:
    waiting = overview.seated_games(user)[overview.Section.TURNS]
    ids = list(dict.fromkeys([*waiting, *(n.game_id for n in notices if n.game_id)]))
    shown = ids[:MOST_GAMES]
    games = Game.objects.in_bulk(shown)
    entries = [_entry(games[id], user, [n for n in notices if n.game_id == id]) for id in shown]
    entries += [
        DigestEntry(
            name=n.headline, url=settings.SITE_URL + n.path, news=[n.text] if n.text else []
        )
        for n in notices
        if not n.game_id
    ]
    today = timezone.now().astimezone(user.zone)
    count = "1 game waits" if len(waiting) == 1 else f"{len(waiting)} games wait"
    return Letter(
        reader=user,
        reply=reply_to(user, f"[{settings.SITE_NAME}] Your digest for {today.day} {today:%B}"),
        headline=f"{count} for you" if waiting else "News from your tables",
        about="Your daily digest",
        url=settings.SITE_URL,
        url_label="Open your games",
        notes=[_THE_REST] if ids != shown else [],
        entries=entries,
    )


def _entry(game: Game, user: User, notices: list[Notice]) -> DigestEntry:
    table, seen = seen_by(game, user)
    told = (n.text or ("" if n.kind in relevance.CALLS_TO_PLAY else n.headline) for n in notices)
    news = [line for line in dict.fromkeys(told) if line]
    link = "" if table.seat_of(user) else invitation_links.url_for(table.id, user)
    if seen is None:
        return DigestEntry(name=table.name, url=link or settings.SITE_URL, news=news)
    call = call_of(seen, user)
    invited = seen.me is None and notices and relevance.is_invited(notices[0])
    offered = taps.invitation_taps(game, user) if invited else taps.table_taps(game, seen, user)
    return DigestEntry(
        name=table.name,
        url=link or table.url,
        news=news,
        call=call,
        hand=_hand(game, seen) if call else (),
        taps=offered,
        small_moves=taps.move_taps(seen),
        reply=reply_to(user, subject_of(table), table.id, seen.prompt_id),
    )


def _hand(game: Game, seen: Position) -> tuple[Section, ...]:
    offer, hand = projection.offer(game, seen), seen.board.private[:1] if seen.board else ()
    titles = {section.title for section in offer}
    return (*offer, *(section for section in hand if section.title not in titles))
