"""Typed messages, as they come from a mail or the command box."""

import pytest

from games.play import chat, projection
from games.play.commands.messages import obey, obey_without_a_game
from tests.support.tables import good_move, player, seen_by, start, waiting

pytestmark = pytest.mark.django_db


def mail(game, user, *lines, prompt_id=None):
    before = user.notices.count()
    prompt_id = seen_by(game, user).prompt_id if prompt_id is None else prompt_id
    answer = obey(game.pk, user, lines, prompt_id, by_mail=True)
    assert user.notices.count() == before + 1
    return answer, user.notices.latest("pk")


def test_the_echo_and_the_next_turn_are_one_notice():
    ada = player()
    game = start([ada], bots=3)
    move = good_move(game, ada)
    _, notice = mail(game, ada, move.upper(), "say nice; very nice")
    assert (notice.kind, notice.answers_mail) == ("turn", True)
    assert notice.text.startswith("You played: ")
    assert "You said: nice; very nice" in notice.text


def test_a_refused_move_says_so_and_the_chat_beside_it_is_not_lost():
    game = start(3)
    (user,) = waiting(game)
    answer, notice = mail(game, user, "dicsard x", "say oops")
    assert answer.refused
    assert "Did you mean discard? Nothing was played." in notice.text
    assert [remark.text for remark in projection.chat(seen_by(game, user))] == ["oops"]
    assert game.moves.count() == 1


def test_help_status_and_games_work_from_an_old_mail():
    game = start(3)
    (user,) = waiting(game)
    answer, _ = mail(game, user, "Help!", "stat", "games", prompt_id="0.long ago")
    assert not answer.refused
    assert all(part in str(answer) for part in ("discard CARD", "resign", "your turn, by"))


def test_a_message_with_no_command_or_too_many_is_refused():
    game = start(3)
    (user,) = waiting(game)
    assert "no command" in mail(game, user)[1].text
    assert "can hold 200 lines" in mail(game, user, *["say hi"] * 201)[1].text
    assert not game.chat.exists()


@pytest.mark.parametrize("command", ["help", "games", "discard x"])
@pytest.mark.parametrize("times", [101, 2_000, 20_000])
def test_commands_are_counted_however_few_lines_hold_them(command, times):
    game = start(3)
    lines = ["say hi", f"{command};" * times]
    for answer in (obey(game.pk, game.host, lines, ""), obey_without_a_game(game.host, lines)):
        assert str(answer) == "A message can hold 100 commands. Nothing was played."
    assert not game.chat.exists()


def test_each_part_of_a_line_is_a_command_until_chat_begins():
    game = start(3)
    answer = obey(game.pk, game.host, ["games; status; say one; two"], "")
    assert (len(answer.paragraphs), answer.paragraphs[-1]) == (3, "You said: one; two")


def test_chat_is_one_clean_line_and_has_a_rate():
    game = start(2)
    user = game.host
    mail(game, user, "say {p1}\0 <b>hi</b>\u202e")
    assert projection.chat(seen_by(game, user))[0].text == "{p1} <b>hi</b>"
    answer, _ = mail(game, user, *["say again"] * chat.MOST_A_MINUTE)
    assert (answer.refused, game.chat.count()) == (True, chat.MOST_A_MINUTE)


def test_an_outsider_learns_nothing_from_help_or_status():
    game = start(3)
    answer = obey(game.pk, player("Zed"), ["help", "status", "discard x", "say hi"], "")
    assert "CARD" not in str(answer)
    assert str(answer).count("no seat") == 2


def test_a_mail_about_no_game_takes_the_account_commands():
    ada = player()
    assert "on vacation until" in str(obey_without_a_game(ada, ["Vacation for 2 days"]))
    assert "reply to a mail of that game" in str(obey_without_a_game(ada, ["discard x"]))
