import re
from html import unescape

import pytest
from django.core import mail

from games.engine.boards.taps import draft_for
from games.engine.dice import Dice
from games.engine.testing import other_world
from games.models import Game, Notice
from games.notices.email import own_text, render
from games.notices.email.context import letter_of, seen_by
from games.notices.email.reply_addresses import find_token
from games.notices.email.taps import move_taps
from games.play import matches, projection
from games.play.clocks.arithmetic import local_time
from games.play.commands import messages
from games.rules import rules_named
from tests.notices.post import (
    commands_of,
    first_turn,
    forget_mail,
    html_of,
    mail_to,
    reply,
    tap,
    taps_of,
    text_of,
)
from tests.support import tables

pytestmark = pytest.mark.django_db


def flattened(html):
    html = html.partition("</head>")[2]
    broken = re.sub(r"</?(div|p|td|th|tr|h\d|br|a)\b[^>]*>", "\n", html)
    return unescape(re.sub(r"<[^>]+>", "", broken))


def test_a_move_that_lands_while_a_mail_is_written_does_not_leave_it_without_taps():
    game, mover = first_turn()
    reader = next(user for user in tables.players(3) if user != mover)
    read_before = Game.objects.get(pk=game.pk)
    tables.play(game, mover, commands_of(mail_to(mover)[0])[0])
    _, seen = seen_by(read_before, reader)
    assert seen.prompt == tables.seen_by(game, reader).prompt
    assert move_taps(seen)


def test_the_first_mail_shows_everyone_their_hand_and_leads_to_the_rules(client):
    first_turn()
    for user in tables.players(3):
        [message] = mail_to(user)
        assert "== Your hand ==" in text_of(message)
        rules = re.search(r"The rules: (\S+)", text_of(message))[1]
        assert f'href="{rules}"' in html_of(message)
    assert "Antidote" in client.get(rules).text


def test_a_confirmation_is_tapped_beside_its_question_and_status_asks_once():
    game, user = first_turn()
    reply(mail_to(user)[0], "status\nresign")
    text = text_of(mail_to(user)[-1])
    assert text.index("Send “resign confirm”") < text.index("== Your decision ==")
    assert (
        text.partition(own_text.OPENING)[2].count(tables.seen_by(game, user).prompt.question) == 1
    )


def test_both_parts_say_the_same_things_in_the_set_order():
    game, user = first_turn([tables.player(n, time_zone="Asia/Tokyo") for n in ("Ada", "Ben")])
    [message] = mail_to(user)
    seen = tables.seen_by(game, user)
    deadline = local_time(seen.me.deadline, "Asia/Tokyo")
    parts = [seen.prompt.question, deadline, "Your hand", "So far", "Workstations", "How to answer"]
    for whole in (text_of(message), flattened(html_of(message))):
        body = whole.partition(own_text.OPENING)[2]
        places = [body.index(part) for part in parts]
        assert places == sorted(places)
        assert body.rstrip().endswith(own_text.CLOSING)
    assert seen.table.url in text_of(message)
    assert "JST" in deadline
    assert "<img" not in html_of(message)


def test_a_game_is_one_thread_and_marked_as_automatic():
    game, user = first_turn()
    reply(mail_to(user)[0], "status")
    turn, answer = mail_to(user)
    assert turn["Subject"] == answer["Subject"]
    assert turn["References"] == answer["References"] == f"<game.{game.pk}@turnpost.test>"
    assert turn["Message-ID"] != answer["Message-ID"]
    assert (turn["Auto-Submitted"], answer["Auto-Submitted"]) == ("auto-generated", "auto-replied")
    assert turn["X-Auto-Response-Suppress"] == "All"
    assert re.fullmatch(r"play\+[a-z2-7]{26}@turnpost\.test", turn["Reply-To"])
    assert turn["Reply-To"] == answer["Reply-To"]
    assert commands_of(answer) == commands_of(turn)


def test_a_whole_game_can_be_played_by_tapping_and_ends_with_the_result():
    game = tables.start(2, bots=1, options={"rounds": "1"})
    while waiting := tables.waiting(game):
        links = taps_of(mail_to(waiting[0])[-1])
        mail.outbox[:] = [sent for sent in mail.outbox if sent.to != [waiting[0].email]]
        assert not tap(next((t for t in links if t[2].startswith("discard")), links[0])).refused
    for user in tables.players(2):
        last = mail_to(user)[-1]
        assert "Game over" in text_of(last)
        assert tables.seen_by(game, user).table.summary in text_of(last)
        assert commands_of(last) == ["rematch"]


def test_the_token_can_travel_in_the_subject(settings):
    settings.REPLY_TOKEN_IN = "subject"
    game, user = first_turn()
    [message] = mail_to(user)
    assert message["Reply-To"] == "play@turnpost.test"
    assert find_token([f"AW: {message['Subject']}".upper()]).game_id == game.pk
    assert not tap(taps_of(message)[0]).refused


def test_without_a_reply_address_the_mail_says_to_move_on_the_web(settings):
    settings.REPLY_ADDRESS = ""
    _, user = first_turn()
    [message] = mail_to(user)
    assert message["Reply-To"] is None
    for body in (text_of(message), html_of(message)):
        assert "Make your move on the web" in body
        assert "mailto:" not in body


def test_no_line_is_a_bare_command_whatever_players_are_called_or_say():
    people = tables.players(3)
    for user, name in zip(people, ["resign confirm", "pass left", "x; pause"], strict=True):
        user.name = name
        user.save()
    game, user = first_turn(people, name="vacation 5d")
    for talker, said in zip(people, ["discard 1", own_text.CLOSING, "<b>resign</b>"], strict=True):
        messages.obey(game.pk, talker, [f"say {said}"], "")
    tables.play(game, user, commands_of(mail_to(user)[0])[0])
    reply(mail_to(user)[0], "help")
    rules = rules_named(game.rules)
    verbs = messages.known_verbs(rules) | messages.known_verbs(rules, seated_in_play=False)
    for message in (m for person in people for m in mail_to(person)):
        assert "<b>resign</b>" not in html_of(message)
        for body in (text_of(message), flattened(html_of(message))):
            assert body.count(own_text.CLOSING) == 1
            for line in filter(None, map(str.strip, body.splitlines())):
                if not line.startswith(own_text.MARK):
                    assert ";" not in line
                    assert not verbs & set(re.findall(r"\w+", line.lower())[:1]), line


@pytest.mark.parametrize("scrap", ["<b>pass</b> left", "Ada: <i>x; resign</i>", "Serum-N 1"])
def test_a_line_of_html_is_marked_once(scrap):
    marked = own_text.marked_lines(f"<div>{scrap}</div><div> </div>")
    lines = flattened(f"</head>{marked}").split()
    assert (lines[0], lines.count(own_text.MARK)) == (own_text.MARK, 1)


def test_a_table_name_stays_text_in_the_subject():
    _, user = first_turn(name="=?utf-8?q?x=0ABcc:_eve@example.org?=")
    [message] = mail_to(user)
    assert "=0ABcc" in message["Subject"]
    assert message["Bcc"] is None


def test_the_mail_stays_under_80_kb_with_nine_chattering_players():
    game = tables.start(9)
    [user] = tables.waiting(game)
    for talker in tables.players(3):
        messages.obey(game.pk, talker, ["say " + "🃏<" * 900] * 15, "", by_mail=True)
    sent = [mail_to(user)[0], mail_to(tables.player("Ada"))[-1]]
    assert all(len(message.as_bytes()) < 80_000 for message in sent)
    assert "Your hand" in text_of(sent[0])
    assert not tap(taps_of(sent[0])[0]).refused


def test_a_turn_that_has_passed_is_not_mailed():
    game, user = first_turn()
    forget_mail()
    tables.play(game, user, "pass left " + tables.seen_by(game, user).view.me.hand[0].name)
    quick, slow = tables.waiting(game)
    tables.play(game, quick, tables.good_move(game, quick))
    assert mail_to(quick) == []
    assert len(mail_to(slow)) == 1


def test_the_echo_of_a_move_outlives_the_turn_that_came_with_it():
    game, user = first_turn(1, bots=2)
    first = mail_to(user)[0]
    forget_mail()
    reply(first, move := commands_of(first)[0])
    tables.play(game, user, tables.good_move(game, user))
    assert f"You played: {move}." in text_of(mail_to(user)[0])


def mail_in(game, user, match):
    Game.objects.filter(pk=game.pk).update(state=match.save())
    notice = Notice(user=user, game=game, kind=Notice.Kind.TURN, headline="Your turn")
    return render.parts_of(letter_of(notice, user))


@pytest.mark.parametrize(("rules", "seats"), [("antidote", 4), ("labmayhem", 2)])
def test_the_mail_is_the_same_in_two_worlds(rules, seats):
    game, told_apart = tables.start(seats, rules=rules), 0
    for step in range(10):
        user = tables.waiting(game)[0]
        game.refresh_from_db()
        real = matches.open_match(game, matches.seat_names(projection.seats_of(game)))
        for reader in {user, tables.player("Ada")}:
            seat = tables.seen_by(game, reader).me.number
            twin = other_world(real, seat, Dice(f"world {step}"))
            # Redealt for someone else, the reader's own hand changes: the test can fail.
            stranger = other_world(real, (seat + 1) % seats, Dice(f"world {step}"))
            told_apart += mail_in(game, reader, stranger) != mail_in(game, reader, real)
            assert mail_in(game, reader, twin) == mail_in(game, reader, real)
        seat = tables.seen_by(game, user).me.number
        tables.play(game, user, *draft_for(real, seat) or [tables.good_move(game, user)])
    assert told_apart
