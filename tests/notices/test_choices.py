import pytest

from accounts.models import User
from games.engine.events import Event
from games.engine.match import Played
from games.engine.refusals import Refusal
from games.notices import choices, inbox
from games.notices.email.reply_addresses import find_token
from games.notices.http import webhooks
from games.notices.preferences import DEFAULTS, Ways
from games.play.clocks.arithmetic import Clock
from games.play.commands import messages
from games.play.transaction import locked_game
from tests.notices.post import choose, first_turn, forget_mail, mail_to, taps_of, tell, text_of
from tests.support import tables
from tests.support.worker import work

pytestmark = pytest.mark.django_db


def mail_in(game, user, *lines):
    return messages.obey(game.pk, user, lines, tables.seen_by(game, user).prompt_id, by_mail=True)


def a_pass(game, user):
    return f"pass left {tables.seen_by(game, user).view.me.hand[0].name}"


@pytest.mark.parametrize("on", [True, False])
def test_a_receipt_goes_only_to_someone_who_wants_it(on):
    game, user = first_turn()
    choices.set_receipts(user, on)
    forget_mail()
    assert not mail_in(game, user, a_pass(game, user)).refused
    assert user not in tables.waiting(game)
    assert len(mail_to(user)) == on


def test_without_receipts_a_refusal_a_question_and_the_next_turn_are_still_answered():
    game = tables.start([ada := tables.player()], bots=2)
    choices.set_receipts(ada, False)
    choices.set_digest(ada, 8)
    forget_mail()
    for count, line in enumerate(["discard Nonsense 9", "status", tables.good_move(game, ada)], 1):
        mail_in(game, ada, line)
        assert len(mail_to(ada)) == count
    assert taps_of(mail_to(ada)[-1])


def test_a_muted_game_sends_only_its_reminder_and_other_games_go_on(clock, receiver):
    muted, other = (tables.start([ada := tables.player()], bots=2, name=n) for n in ("A", "B"))
    choices.set_muted(ada, muted.pk, True)
    webhooks.add(ada, receiver.url)
    assert [mail["Subject"] for mail in mail_to(ada)] == ["[Turnpost] B (Antidote)"]
    assert [sent["game_id"] for sent in receiver.json] == [other.pk]
    assert inbox.glance(ada).unread == 2
    forget_mail()
    clock.run_to(ada.seats.get(game=muted).remind_at)
    assert "[Turnpost] A (Antidote)" in [mail["Subject"] for mail in mail_to(ada)]


def test_unmuting_mails_the_turn_that_waits(client):
    game, user = first_turn()
    client.force_login(user)
    assert "Muted" in client.post("/settings/notices/mute", {"mute": game.pk}, follow=True).text
    assert mail_to(user) == []
    client.post("/settings/notices/mute", {"unmute": game.pk})
    assert len(mail_to(user)) == 1


def test_only_my_own_game_can_be_muted():
    game, _ = first_turn()
    with pytest.raises(Refusal, match="have a seat"):
        choices.set_muted(tables.player("Zed"), game.pk, True)


def test_three_daily_games_send_one_mail_a_day_to_someone_who_chose_a_digest(clock):
    choose(ada := tables.player(), turn=Ways("digest"), table=Ways("digest"))
    for _ in range(3):
        tables.start([ada], bots=2, clock=Clock(limit=24 * 3600))
    for _ in range(23):
        clock.run(hours=1)
    assert all(seat.reminded_at for seat in ada.seats.all())
    assert len(mail_to(ada)) == 1


def test_a_reminder_that_follows_the_digest_adds_nothing_to_it(clock):
    choices.set_digest(ada := tables.player(), 14)
    tables.start([ada], bots=2, clock=Clock(limit=24 * 3600))
    for _ in range(23):
        clock.run(hours=1)
    assert ada.seats.get().reminded_at
    assert len(mail_to(ada)) == 1


def test_a_digest_reader_who_has_not_been_told_is_reminded_in_time(clock):
    choices.set_digest(ada := tables.player(), 8)
    game = tables.start([ada], bots=2, clock=Clock(limit=8 * 3600))
    choices.set_muted(ada, game.pk, True)
    assert mail_to(ada) == []
    clock.run_to(ada.seats.get().remind_at)
    assert len(mail_to(ada)) == 1


def test_a_digest_is_turned_on_and_off_and_what_was_off_stays_off():
    choose(ada := tables.player(), over=Ways("off"))
    ada = User.objects.get(pk=ada.pk)
    choices.set_digest(ada, 0)
    assert choices.digest_hour_of(ada) == 0
    tell(ada, "league", "Paired")
    tell(ada, "over")
    assert mail_to(ada) == []
    choices.set_digest(ada, None)
    assert choices.digest_hour_of(ada) is None
    assert [mail["Subject"] for mail in mail_to(ada)] == ["[Turnpost] Paired"]
    with pytest.raises(Refusal, match="0 to 23"):
        choices.set_digest(ada, 24)


def test_a_kind_that_is_unticked_is_not_in_the_inbox(client):
    choose(ada := tables.player(), league=Ways(inbox=False))
    tell(ada, "league", "Round 2 is paired")
    tell(ada, "account", "A new address")
    assert len(mail_to(ada)) == 2
    client.force_login(ada)
    assert [row["headline"] for row in client.get("/inbox").context["notices"]] == ["A new address"]


def test_a_personal_webhook_hears_nothing_that_a_spectator_could_not(receiver):
    game, user = first_turn()
    work()
    choose(user, **dict.fromkeys(DEFAULTS, Ways()))
    webhooks.add(user, receiver.url)
    tell(user, "account", "Mail to you has stopped")
    tell(user, "moderation", "You have a warning")
    with locked_game(game.pk) as table:
        secret = Event("Your order lapsed.", (table.seat_of(user).number,), "notice")
        table.record("player", Played(events=[secret]))
    assert "Your order lapsed." in text_of(mail_to(user)[-1])
    other = next(other for other in tables.players(3) if other != user)
    messages.obey(game.pk, other, ["say psst"], "")
    messages.obey(game.pk, other, ["pause"], "")
    work()
    assert [sent["headline"].partition(".")[0] for sent in receiver.json] == [
        f"{other.name} asks for a pause"
    ]


@pytest.mark.parametrize("bots", [0, 1])
def test_after_a_rematch_everyones_newest_mail_is_the_new_games(bots):
    people = tables.players(2 - bots)
    game = tables.start(people, bots=bots)
    messages.obey(game.pk, people[0], ["resign confirm"], "")
    forget_mail()
    for asker in people:
        mail_in(game, asker, "rematch")
        game.refresh_from_db()
        for user in people:
            newest = mail_to(user)[-1]
            assert find_token([newest["Reply-To"]]).game_id == game.rematch_id
