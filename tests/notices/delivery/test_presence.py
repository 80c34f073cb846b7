import random
from datetime import timedelta

import pytest
from django.urls import reverse
from django.utils import timezone

from accounts import api_tokens
from games.models import Game, Move
from games.play.clocks.arithmetic import Clock
from games.play.commands import messages
from tests.notices.post import first_turn, forget_mail, mail_to, taps_of, text_of
from tests.support import tables
from tests.support.worker import work


def by_button(client, game, user, line):
    prompt = tables.seen_by(game, user).prompt_id
    return client.post(f"/games/{game.pk}/move", {"line": line, "prompt": prompt}).status_code


def by_command_box(client, game, user, line):
    prompt = tables.seen_by(game, user).prompt_id
    return client.post(f"/games/{game.pk}/command", {"text": line, "prompt": prompt}).status_code


def by_api(client, game, user, line):
    user.api_tokens.all().delete()
    body = {"commands": [line], "prompt_id": tables.seen_by(game, user).prompt_id}
    headers = {"Authorization": f"Bearer {api_tokens.issue(user)}"}
    path = f"/api/v1/games/{game.pk}/moves"
    return client.post(path, body, "application/json", headers=headers).status_code


def move_online(client, game, user, way=by_button):
    client.force_login(user)
    assert way(client, game, user, tables.good_move(game, user)) in (200, 302)


def against_bots(client, **terms):
    """A player who has just moved on the web, and whom the game waits for again."""
    game = tables.start([ada := tables.player()], bots=2, **terms)
    forget_mail()
    move_online(client, game, ada)
    assert tables.waiting(game) == [ada]
    return game, ada


@pytest.mark.parametrize(
    ("rules", "way"), [("antidote", by_button), ("labmayhem", by_command_box), ("antidote", by_api)]
)
def test_thirty_quick_moves_send_at_most_one_mail(clock, client, rules, way):
    game = tables.start([ada := tables.player()], bots=1, rules=rules)
    forget_mail()
    for _ in range(30):
        if tables.waiting(game):
            move_online(client, game, ada, way)
            clock.run(seconds=20)
    clock.run(minutes=10)
    assert Move.objects.filter(user=ada).count() >= 10
    assert len(mail_to(ada)) == 1  # the result, or the turn that was left


def test_a_turn_that_is_left_is_mailed_after_five_minutes_though_a_tab_stays_open(clock, client):
    game, ada = against_bots(client)
    clock.run(seconds=290)
    client.get(game.get_absolute_url())
    assert mail_to(ada) == []
    clock.run(seconds=15)
    [turn] = mail_to(ada)
    assert taps_of(turn)


def test_an_open_tab_alone_stops_no_mail(clock, client):
    game, first = first_turn()
    [watcher, _] = [user for user in tables.players(3) if user != first]
    client.force_login(watcher)
    client.get(game.get_absolute_url())
    forget_mail()
    tables.play(game, first, f"pass left {tables.seen_by(game, first).view.me.hand[0].name}")
    assert len(mail_to(watcher)) == 1


@pytest.mark.parametrize(("minutes", "mails"), [(4, 0), (6, 1)])
def test_a_turn_that_another_opens_waits_only_while_i_am_playing(clock, client, minutes, mails):
    game, first = first_turn(2, rules="labmayhem")
    while tables.waiting(game) == [first]:
        move_online(client, game, first)
    forget_mail()
    clock.run(minutes=minutes)
    while first not in (waiting := tables.waiting(game)):
        tables.play(game, waiting[0], tables.good_move(game, waiting[0]))
    assert len(mail_to(first)) == mails
    clock.run(minutes=5, seconds=5)
    assert len(mail_to(first)) == 1


@pytest.mark.parametrize("limit", [40, 120, 600, 3600])
def test_a_short_clock_is_mailed_with_half_of_its_time_left(clock, client, limit):
    _, ada = against_bots(client, clock=Clock(limit=limit))
    assert mail_to(ada) == []
    clock.run(seconds=min(limit / 2, 300) + 1)
    assert len(mail_to(ada)) == 1
    assert not Move.objects.filter(kind=Move.Kind.TIMEOUT).exists()


@pytest.mark.parametrize("seed", range(3))
def test_no_clock_runs_out_on_someone_who_was_not_told(clock, client, seed):
    dice = random.Random(seed)
    kind = Clock(limit=600) if seed else Clock("bank", limit=600, increment=60)
    game, ada = against_bots(client, clock=kind)
    for _ in range(15):
        seat = ada.seats.get()
        if seat.deadline is None:
            break
        if seat.deadline - timezone.now() < timedelta(seconds=seat.time_left / 4):
            told = ada.notices.filter(decision=seat.decision, deliveries__status="sent")
            assert told.exists()
        if dice.random() < 0.2:
            move_online(client, game, ada)
        clock.run(seconds=dice.randrange(20, 140))


def test_a_kept_turn_that_then_cannot_be_sent_stops_the_clock(clock, client, settings):
    _, ada = against_bots(client, clock=Clock(limit=600))
    work()
    settings.EMAIL_BACKEND = "no.such.Backend"
    clock.run(minutes=5, seconds=1)
    assert ada.seats.get().deadline is None


def test_a_move_by_mail_brings_mail_back_at_once(clock, client):
    game, ada = against_bots(client)
    prompt = tables.seen_by(game, ada).prompt_id
    messages.obey(game.pk, ada, [tables.good_move(game, ada)], prompt, by_mail=True)
    [answer] = mail_to(ada)
    assert "You played" in text_of(answer)
    assert ada.seats.get().moved_online_at is None


@pytest.mark.parametrize("ends", [True, False])
def test_practice_on_the_web_sends_nothing(clock, client, ends):
    client.force_login(ada := tables.player())
    client.post(reverse("practice"), {"rules": "antidote"})
    game = Game.objects.get()
    for _ in range(3):
        work()
        move_online(client, game, ada)
    if ends:
        client.post(f"/games/{game.pk}/table", {"do": "resign", "with": "confirm"})
        assert ada.notices.filter(kind="over").exists()
    clock.run(days=8)
    assert mail_to(ada) == []
