"""The commands for seasons: entering, standings, a deck and withdrawing."""

import re
from collections.abc import Sequence

from accounts.mentions import literal, mention
from accounts.models import User
from games.engine.parsing.words import folded
from games.engine.refusals import Refusal, listed
from games.leagues.groups import invitations
from games.leagues.models import GroupInvitation, League
from games.leagues.seasons import entries, standings_mail
from games.leagues.seasons.outcome import outcome_of
from games.leagues.seasons.record import Record
from games.play.commands.arguments import fitting, plain
from games.play.commands.registry import Sender, Takes, anywhere, without_table

MOST_OFFERED = 6
MOST_ROWS = 50  # of the standings, and the reader's own

_WHICH_SEASON = fitting(r"(?!.*\b(?:i|you|your|is|are|was|look|looks)\b).{0,170}")
_NO_NAME = re.compile(r"(?:me ?)?(?:(?:from|in|of|for) )?(?:(?:the|this) )?(?:(?:season|league)$)?")


@without_table("join", "Enter the season, or accept the invitation.", takes=Takes.AGREEMENT)
def _join(sender: Sender, text: str) -> str:
    invitation = _invitation(sender)
    if invitation is None and not sender.topic and not _open_seasons(sender.user):
        waiting = list(invitations.waiting().filter(user=sender.user)[:2])
        invitation = waiting[0] if len(waiting) == 1 else None
    return _accept(invitation) if invitation else _enter(sender, "")


@without_table("yes", "", aliases=("accept",), takes=Takes.AGREEMENT)
def _yes(sender: Sender, text: str) -> str:
    """Only to a mail that asked: to any other, it could mean anything."""
    if _invitation(sender) or _season_at_hand(sender):
        return _join(sender, text)
    seasons = _open_seasons(sender.user)
    offer = f" To enter a season, send {_offers('enter', seasons)}." if seasons else ""
    raise Refusal(f"That mail asked you nothing, so nothing was done.{offer}")


@without_table("decline", "", aliases=("no",))
def _decline(sender: Sender, text: str) -> str:
    if invitation := _invitation(sender):
        invitations.decline(invitation)
        return "You have declined."
    league = _season_at_hand(sender)
    if league in _entered(sender.user):
        raise Refusal(f"You are in {_title(league)}. To leave it, send “withdraw”.")
    return f"You are not in {_title(league)}." if league else "Nothing was done."


@anywhere("enter [SEASON]", "Enter a season of your group.", takes=_WHICH_SEASON)
def _enter(sender: Sender, text: str) -> str:
    league = _season_meant(sender, "enter", text, _open_seasons(sender.user))
    entrant = entries.enter(league.pk, sender.user)
    said = f"You are in {_title(league)}. Your games will come by mail."
    return said if entrant.deck else said + _deck_advice(league, sender.user)


@anywhere("withdraw [SEASON]", "Leave a season.", takes=_WHICH_SEASON)
def _withdraw(sender: Sender, text: str) -> str:
    name, confirmed = re.subn(r"^confirm\b ?", "", plain(text))
    league = _season_meant(sender, "withdraw", name, entered := _entered(sender.user))
    if league not in entered:
        raise Refusal(f"You are not playing in {_title(league)}.")
    if league.status == League.Status.RUNNING and not confirmed:
        return (
            f"Withdrawing from {_title(league)} forfeits any game of it that you are playing. "
            f"If you are sure, send “withdraw confirm {league.pk}”."
        )
    entries.withdraw(league.pk, sender.user)
    return f"You have withdrawn from {_title(league)}."


@anywhere("standings [SEASON]", "See a season's table.", takes=_WHICH_SEASON)
def _standings(sender: Sender, text: str) -> str:
    user, seasons = sender.user, _seasons(sender.user)
    likely = _entered(user) or [s for s in seasons if s.status in League.LIVE] or seasons[:1]
    league = _season_meant(sender, "standings", text, likely)
    if league.status == League.Status.SIGN_UP:
        entered = [mention(each.user) for each in league.entrants.select_related("user")]
        return f"{_title(league)} has not begun. Entered so far: {listed(entered) or 'nobody'}."
    record = Record(league)
    outcome = outcome_of(record)
    rows, lines, division = outcome.placings, [f"The standings of {_title(league)}:"], None
    for row in (r for n, r in enumerate(rows) if n < MOST_ROWS or r.user_id == user.pk):
        if len(outcome.divisions) > 1 and row.division != division:
            lines.append(f"Division {(division := row.division)}")
        facts = [standings_mail.points_of(row), f"won {row.wins} of {row.played}", *row.badges]
        lines.append(f"· {row.position}. {record.mentions[row.player]}: {', '.join(facts).lower()}")
    if len(rows) > MOST_ROWS:
        lines.append(f"All {len(rows)} players are on the season's page.")
    return "\n".join(lines)


@without_table("deck NAME", "Choose your deck for the season.", takes=Takes.TEXT)
def _deck(sender: Sender, text: str) -> str:
    """`deck NAME`, or `deck` with a list on the lines below."""
    user, entered = sender.user, _entered(sender.user)
    league = _season_at_hand(sender) or (entered[0] if len(entered) == 1 else None)
    if league is None:
        raise Refusal("To choose a deck, reply to a mail of its game or season.")
    typed, _, deck_list = text.partition("\n")
    name, offered = "Your own list", entries.decks_on_offer(league, user)
    if offered and not deck_list.strip():
        name = next((each for each in offered if folded(each) == folded(typed)), "")
        if not name:
            raise Refusal(f"You have no deck “{typed[:80]}”.{_deck_advice(league, user)}")
        deck_list = offered[name]
    checked = entries.choose_deck(league.pk, user, name, deck_list)
    return " ".join([f"Your deck for {_title(league)}: {literal(name)}.", *checked.warnings])


def _deck_advice(league: League, user: User) -> str:
    decks = [f"“deck {literal(name)}”" for name in entries.decks_on_offer(league, user)]
    return f" To choose a deck, send {listed(decks[:MOST_OFFERED], 'or')}." if decks else ""


def _accept(invitation: GroupInvitation) -> str:
    """With the seasons that the invitation named, as its page does."""
    seasons = invitations.open_seasons(invitation.group)
    named = [league.pk for league in seasons if league.created_at <= invitation.sent_at]
    refusals = invitations.accept(invitation, named)
    user = invitation.user
    # The reply has verified a newcomer already, so `accept` no longer takes them for one.
    if invitation.name and user.name == user.email.partition("@")[0] and not user.is_introduced:
        user.name = invitation.name
        user.save(update_fields=["name"])
    entered = [_title(league) for league in _entered(user) if league.pk in named]
    said = [f"You have joined “{literal(str(invitation.group))}”."]
    if entered:
        said.append(f"You are in {listed(entered)}. Your games will come by mail.")
    return " ".join([*said, *refusals])


def _invitation(sender: Sender) -> GroupInvitation | None:
    waiting = invitations.waiting().filter(user=sender.user)
    return next((each for each in waiting if each.get_absolute_url() == sender.topic), None)


def _seasons(user: User) -> list[League]:
    """Those of the user's groups, newest first."""
    theirs = League.objects.filter(group__memberships__user=user).select_related("group")
    return list(theirs.order_by("-created_at"))


def _open_seasons(user: User) -> list[League]:
    seasons = [league for league in _seasons(user) if entries.takes_entries(league)]
    entered = _entered(user)
    return [league for league in seasons if league not in entered] or seasons


def _entered(user: User) -> list[League]:
    playing = League.objects.filter(entrants__user=user, entrants__withdrawn_at=None)
    return list(playing.filter(status__in=League.LIVE).order_by("-created_at"))


def _season_at_hand(sender: Sender) -> League | None:
    """The one that the answered mail was about, or that its game is part of."""
    theirs = League.objects.filter(group__memberships__user=sender.user)
    if sender.game_id:
        return theirs.filter(rounds__fixtures__game=sender.game_id).first()
    return next(
        (s for s in theirs if f"{sender.topic}/".startswith(f"{s.get_absolute_url()}/")), None
    )


def _season_meant(sender: Sender, verb: str, text: str, likely: Sequence[League]) -> League:
    typed = folded(plain(text))
    if name := folded(_NO_NAME.sub("", plain(text), count=1)):
        seasons = _seasons(sender.user)
        meant = [s for s in seasons if {typed, name} & {s.pk, folded(s.name), folded(str(s))}]
        meant = meant or [league for league in seasons if name in folded(str(league))]
        meant = [league for league in meant if league in likely] or meant
    else:
        meant = [at_hand] if (at_hand := _season_at_hand(sender)) else list(likely)
    if len(meant) == 1:
        return meant[0]
    if meant or likely:
        raise Refusal(f"Which season? Send {_offers(verb, meant or likely)}.")
    raise Refusal(f"You have no season for “{verb}”. A group's organiser opens one.")


def _offers(verb: str, seasons: Sequence[League]) -> str:
    """By its id where a season's name would not tell it from another."""
    names = [folded(str(league)) for league in seasons]
    offers = [
        f"“{verb} {literal(str(league))}”"
        if names.count(name) == 1 and _WHICH_SEASON.fullmatch(str(league))
        else f"“{verb} {league.pk}” for {_title(league)} of {literal(str(league.group))}"
        for league, name in zip(seasons, names, strict=True)
    ]
    return listed(offers[:MOST_OFFERED], "or")


def _title(league: League | None) -> str:
    return f"“{literal(str(league))}”"
