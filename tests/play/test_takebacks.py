"""Taking a move back by agreement, and playing on instead of winning on time."""

import random

import pytest

from games.api import schemas
from games.engine.export.verification import verify
from games.engine.parsing.hints import hints
from games.models import Game
from games.notices.email.context import letter_of
from games.play import projection, repairs
from games.play.commands.messages import obey
from games.play.history import export, replay
from games.play.transaction import locked_game
from games.rules import registered, rules_named
from tests.support.tables import good_move, log_of, play, seen_by, start, waiting

pytestmark = pytest.mark.django_db


def send(game, user, *lines):
    return obey(game.pk, user, lines, seen_by(game, user).prompt_id)


def people(game):
    return [seat.user for seat in projection.seats_of(game) if seat.user]


def views(game):
    return [seen_by(game, user).view for user in people(game)]


def example(game, user, verb):
    found = hints(seen_by(game, user).prompt)
    return next(hint.examples[0] for hint in found if hint.usage.startswith(verb))


def called_discard(count=3):
    """The game, its caller, the others, and what all of them saw before the call."""
    game = start(count)
    (caller,), before = waiting(game), views(game)
    play(game, caller, example(game, caller, "discard"))
    return game, caller, [user for user in people(game) if user != caller], before


def report_on(game):
    with locked_game(game.pk) as table:
        repairs.void(table)
    return "\n".join(verify(rules_named(game.rules), export.transcript(game.pk)))


def test_a_move_is_taken_back_once_everyone_agrees():
    game, caller, (second, third), before = called_discard()
    old_prompt = seen_by(game, third).prompt_id
    play(game, second, example(game, second, "discard"))
    assert f"{second.name} and {third.name}" in str(send(game, caller, "Take back my last move"))
    letter = letter_of(third.notices.latest("id"), third)
    assert {"takeback yes", "takeback no"} <= {tap.command for tap in letter.taps}
    send(game, second, "takeback yes")
    assert waiting(game) == [third]
    send(game, third, "takeback yes")
    assert (views(game), waiting(game)) == (before, [caller])
    assert obey(game.pk, third, ["discard 1"], old_prompt).refusal.code == "stale"
    assert caller.notices.latest("id").kind == "turn"
    assert replay.frame(seen_by(game, third), 99).view == seen_by(game, third).view
    assert "A player took back a move once." in report_on(game)


def test_lines_that_were_taken_back_are_marked_in_the_log_and_in_mail():
    game, caller, (other,), _ = called_discard(2)
    send(game, caller, "takeback")
    send(game, other, "takeback yes")
    call = f"{caller.name} calls a discard."
    assert [line.text for line in projection.log(seen_by(game, other)) if line.rewound] == [call]
    assert f"(Taken back) {call}" in str(send(game, other, "log"))
    play(game, caller, example(game, caller, "pass"))
    letter = letter_of(other.notices.latest("id"), other)
    assert f"(Taken back) {call}" in [line.text for line in letter.log]


def test_an_agreed_request_is_not_said_to_have_lapsed():
    game, caller, (other,), _ = called_discard(2)
    send(game, caller, "takeback")
    assert "is taken back" in str(send(game, other, "takeback yes"))
    assert not caller.notices.filter(text__contains="lapsed")


def test_one_no_is_final():
    game, caller, (second, third), _ = called_discard()
    send(game, caller, "takeback")
    send(game, second, "takeback no")
    assert "would rather play on" in caller.notices.latest("id").text
    assert send(game, third, "takeback yes").refused
    assert send(game, caller, "takeback").refused
    assert waiting(game) == [second, third]


def test_a_request_lapses_when_cards_are_seen():
    game, caller, (other,), _ = called_discard(2)
    send(game, caller, "takeback")
    play(game, other, example(game, other, "discard"))
    assert caller.notices.filter(text__contains="take back a move has lapsed").count() == 1
    assert "Nobody is asking" in str(send(game, other, "takeback yes"))
    assert all("no move to take back" in str(send(game, u, "takeback")) for u in people(game))
    assert not game.moves.filter(rewound=True)


def test_a_standing_order_given_since_is_kept_and_stays_secret():
    game, caller, (second, third), _ = called_discard()
    play(game, second, "standing worthless")
    assert seen_by(game, caller).may_ask_takeback
    for user, line in ((caller, "takeback"), (second, "takeback yes"), (third, "takeback yes")):
        send(game, user, line)
    with locked_game(game.pk) as table:
        assert table.match.state.seats[table.seat_of(second).number].orders.worthless
    assert "worthless" not in log_of(game, caller)
    assert "took back" in report_on(game)


def test_a_move_and_its_takeback_can_share_a_message():
    game = start(2)
    (caller,), before = waiting(game), views(game)
    assert not send(game, caller, example(game, caller, "discard"), "takeback").refused
    send(game, waiting(game)[0], "takeback yes")
    assert views(game) == before


def test_an_attack_can_be_taken_back_until_it_is_fought():
    game = start(2, rules="labmayhem")
    for _ in range(400):
        (user,) = waiting(game)
        before, move = views(game), good_move(game, user)
        attacked = seen_by(game, user).view.stage == "attack"
        play(game, user, move)
        if move.startswith("attack") and not game.moves.latest("number").revealed:
            assert "send “undo”" in str(send(game, user, "takeback"))
        if attacked and move.startswith("end") and seen_by(game, user).may_ask_takeback:
            break
    (defender,) = waiting(game)
    assert defender != user
    send(game, user, "takeback")
    send(game, defender, "takeback yes")
    assert views(game) == before
    play(game, user, "undo")
    assert "took back" in report_on(game)


@pytest.mark.parametrize("rules", registered())
def test_the_offer_changes_only_with_what_the_table_sees_and_exports_verify(rules):
    game, choose = start(3 if rules == "antidote" else 2, rules=rules), random.Random(3)

    def offers():
        return {seat.user: seat.open_move for seat in projection.seats_of(game)}

    for _ in range(25):
        user = choose.choice(waiting(game))
        offered, stamp, before = offers(), Game.objects.get(pk=game.pk).stamp, views(game)
        play(game, user, good_move(game, user))
        game.refresh_from_db()
        assert offers() == offered or game.stamp != stamp
        if offers()[user] == game.move_count and choose.random() < 0.5:
            send(game, user, "takeback")
            for other in set(people(game)) - {user}:
                send(game, other, "takeback yes")
            assert views(game) == before
    assert "moves replay" in report_on(game)


def test_a_rival_is_offered_once_to_play_on_before_a_forfeit(clock):
    game = start(2, absence="forfeit")
    (late,) = waiting(game)
    (rival,) = set(people(game)) - {late}
    offers = rival.notices.filter(headline__contains="about to forfeit")
    clock.run(hours=47)
    assert not offers.exists()
    clock.run(hours=8)
    assert (offers.count(), late.notices.filter(kind="reminder").count()) == (1, 1)
    assert "extend" in [tap.command for tap in letter_of(offers.get(), rival).taps]
    send(game, rival, "extend")
    clock.run(hours=40)
    assert waiting(game) == [late]
    clock.run(hours=21)
    assert game.seats.get(user=late).status == "forfeited"


def test_the_api_marks_what_was_taken_back():
    game, caller, (other,), _ = called_discard(2)
    send(game, caller, "takeback")
    send(game, other, "takeback yes")
    lines = projection.log_from(seen_by(game, other), 0, 50)
    events = [schemas.Event.model_validate(line) for line in lines]
    assert [event.text for event in events if event.rewound] == [f"{caller.name} calls a discard."]
