"""Decides what one stored mail may do, and does it."""

from contextlib import suppress
from email.message import Message

from django.conf import settings

from accounts.addresses import mark_verified, verified_addresses
from accounts.models import User
from games.engine.refusals import Refusal
from games.inbound.arrivals import token_places
from games.inbound.dispatch import confirmations, loops
from games.inbound.dispatch.answers import answer, has_room
from games.inbound.dispatch.known_words import vocabulary_for
from games.inbound.dispatch.subjects import with_subject
from games.inbound.models import InboundMail
from games.inbound.reading.classify import Likeness, as_command
from games.inbound.reading.command_lines import commands_in
from games.inbound.reading.message import mime
from games.inbound.reading.message.dmarc import failed_dmarc
from games.inbound.reading.message.headers import read_headers
from games.inbound.reading.own_words import own_words_of
from games.inbound.reading.vocabulary import Vocabulary, first_word
from games.models import Game
from games.notices.email.reply_addresses import tokens_in
from games.play.commands import inquiries, messages, registry
from games.play.commands.registry import Scope, Sender

Outcome = InboundMail.Outcome

_REFUSED = "Your message was refused"
_SEND_PLAINLY = "Send your move again without attachments or encryption."
_NOT_A_REPLY = "Your mail did not go to the reply address of a game, so nothing was played."
_FORGOTTEN = (
    "You answered a mail that the site no longer knows, as happens when it has been restored from a"
    " backup. Nothing was played. Reply to the newest mail that has your table's name in its"
    " subject, which shows the game as it now stands."
)


def obey(mail: InboundMail) -> None:
    """Sets the mail's outcome. The caller saves it, in the same transaction."""
    user = mail.user
    assert user is not None
    if not user.is_active:
        mail.outcome = Outcome.REVOKED
    elif mail.outcome == Outcome.UNADDRESSED:
        _answer_fresh_mail(mail, user)
    elif mail.outcome == Outcome.UNREADABLE:
        if mail.sender in verified_addresses(user):
            text = f"{mail.detail} Nothing was played. {_SEND_PLAINLY}"
            answer(mail, Outcome.UNREADABLE, _REFUSED, text)
    elif why := _why_revoked(user, mail.game):
        mail.outcome = Outcome.REVOKED
        if mail.sender in verified_addresses(user):
            answer(mail, Outcome.REVOKED, _REFUSED, f"{why} Nothing was played.")
    else:
        _obey_if_genuine(mail, user)


def _answer_fresh_mail(mail: InboundMail, user: User) -> None:
    """Anyone can forge a From line, so without a token nothing is done until it is confirmed."""
    if mail.sender not in verified_addresses(user) or not user.may_play:
        return
    commands = []
    with suppress(Refusal):
        if mail.raw:
            commands = _commands(mail, mime.parse(bytes(mail.raw)), vocabulary_for(user, None))
    ours = registry.by_word(Scope.NO_TABLE, Scope.ANYWHERE).keys() - {"help"}
    if any(first_word(command) in ours for command in commands):
        confirmations.hold_fresh(mail, commands)
        return
    if tokens_in(token_places(read_headers(bytes(mail.raw or b"")), mail.envelope_recipient)):
        answer(mail, Outcome.UNADDRESSED, _REFUSED, _FORGOTTEN)
        return
    text = inquiries.help_without_table(Sender(user), "")
    if list(map(first_word, commands)) != ["help"]:
        text = f"{_NOT_A_REPLY}\n\n{text}"
    answer(mail, Outcome.UNADDRESSED, "What you can do by mail", text)


def _why_revoked(user: User, game: Game | None) -> str:
    if user.is_suspended:
        return "Your account is suspended."
    if game and user.pk in game.former_players:
        return "Your seat in that game has gone to another player."
    return ""


def _is_from_its_player(mail: InboundMail, user: User) -> bool:
    verified = verified_addresses(user)
    if not verified and mail.sender == user.email:
        # The token went to this address, so a guest who answers from it has shown it is theirs.
        mark_verified(user, user.email)
        return True
    return mail.sender in verified


def _commands(mail: InboundMail, message: Message, vocabulary: Vocabulary) -> list[str]:
    """Also notes the mail's gist."""
    lines = with_subject(own_words_of(message), message, mail.game, vocabulary)
    try:
        commands = commands_in(lines, vocabulary)
    except Refusal as refusal:
        mail.gist = loops.gist_of(mail, [refusal.code], lines)
        raise
    mail.gist = loops.gist_of(mail, loops.requests_in(commands, vocabulary), lines)
    return commands


def _obey_if_genuine(mail: InboundMail, user: User) -> None:
    vocabulary = vocabulary_for(user, mail.game)
    raw = bytes(mail.raw or b"")
    forged = failed_dmarc(read_headers(raw), settings.AUTHSERV_ID)
    verified = not forged and _is_from_its_player(mail, user)
    try:
        commands = _commands(mail, mime.parse(raw), vocabulary)
        confirming = next(filter(confirmations.is_confirmation, commands), None)
        if confirming:
            held = confirmations.confirmed_by(mail, confirming, verified=verified)
            if why := _why_revoked(user, held.game):
                raise Refusal(why)
            others = [c for c in commands if verified and not confirmations.is_confirmation(c)]
            vocabulary = vocabulary_for(user, held.game)
            written = _commands(held, mime.parse(bytes(held.raw or b"")), vocabulary)
            _carry_out(mail, user, held, [*others, *written], vocabulary)
            held.outcome, held.confirmation = Outcome.CONFIRMED, ""
            held.save(update_fields=["outcome", "confirmation"])
        elif verified:
            _carry_out(mail, user, mail, commands, vocabulary)
        else:
            confirmations.hold(mail, commands, failed_dmarc=forged)
    except Refusal as refusal:
        if verified:
            answer(mail, Outcome.REFUSED, _REFUSED, str(refusal))
        else:
            confirmations.hold(mail, [], failed_dmarc=forged)


def _carry_out(
    mail: InboundMail, user: User, written: InboundMail, commands: list[str], vocabulary: Vocabulary
) -> None:
    """`written` is the mail that the commands came in, which says what prompt they answer."""
    not_moves = registry.by_word(*Scope).keys() - vocabulary.move_verbs
    not_moves |= vocabulary.lookups
    moves = [command for command in commands if first_word(command) not in not_moves]
    success = Outcome.PLAYED if moves else Outcome.OBEYED
    # Whether it will be refused is not known yet. Near a limit, the answer is sent afterwards.
    outcomes = (Outcome.REFUSED, success) if commands else (Outcome.EMPTY,)
    by_mail = all(has_room(mail, outcome) for outcome in outcomes)
    if written.game_id:
        reply = messages.obey(
            written.game_id,
            user,
            commands,
            written.prompt_id,
            by_mail=by_mail,
            reclaims=any(_is_deliberate(move, vocabulary) for move in moves),
        )
    else:
        reply = messages.obey_without_a_game(
            user, commands, by_mail=by_mail, topic=written.prompt_id
        )
    outcome = (Outcome.REFUSED if reply.refused else success) if commands else Outcome.EMPTY
    if by_mail:
        mail.outcome, mail.answered = outcome, True
    else:
        answer(mail, outcome, reply.headline, reply.text)


def _is_deliberate(move: str, vocabulary: Vocabulary) -> bool:
    """Not a responder's line that happens to begin with a verb, such as “End date: 12 May”."""
    return ":" not in move and as_command(move, vocabulary)[1] == Likeness.CERTAIN
