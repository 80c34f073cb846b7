"""What a mail leads with, what it leaves out, and that its taps play through the real reader."""

import re

import pytest

from games.engine.boards.taps import taps_for
from games.inbound.arrivals import Envelope, receive
from games.inbound.models import InboundMail
from games.models import Game, Notice
from games.notices import choices
from games.notices.email import own_text
from games.notices.email.context import TurnCall, letter_of
from games.notices.email.render import parts_of
from games.play import matches
from tests.benchmarks.mail_sizes import words_in
from tests.notices.email.test_turn_mail import flattened
from tests.notices.post import (
    commands_of,
    first_turn,
    forget_mail,
    html_of,
    mail_to,
    reply,
    tap,
    taps_of,
    tell,
    text_of,
)
from tests.support import mail_client, tables

pytestmark = pytest.mark.django_db


def send(message):
    receive(message.as_bytes(), Envelope(InboundMail.Way.PIPE))


def both_parts(message):
    return text_of(message), flattened(html_of(message))


def mayhem_until(is_reached):
    """Each takes the first tap of their newest mail. Gives the mail that was waited for."""
    game = tables.start(2, rules="labmayhem")
    for _ in range(40):
        [user] = tables.waiting(game)
        if is_reached(message := mail_to(user)[-1]):
            return game, user, message
        assert not tap(taps_of(message)[0]).refused
    raise AssertionError("The game never got there.")


def test_the_preview_says_what_is_wanted_and_by_when():
    _, user = first_turn()
    for body in both_parts(mail_to(user)[0]):
        preview = " ".join(body.partition(own_text.OPENING)[0].replace("|", "").split())
        assert re.fullmatch(r"Your turn, by \w+ \d+ \w+, \d\d:\d\d UTC\. .*one action\.", preview)


def test_the_end_of_a_round_leads_the_next_mail():
    game, user = first_turn(1, bots=1, options={"rounds": "2"})
    while not (seen := tables.seen_by(game, user)).view.results:
        tables.play(game, user, seen.prompt.default)
    for body in both_parts(mail_to(user)[-1]):
        body = body.partition(own_text.OPENING)[2]
        news = body.index(f"The antidote is {seen.view.results[0].antidote}!")
        assert news < body.index("Ada is left with") < body.index("Answer by")


def test_both_parts_offer_every_tap_that_the_engine_lists():
    game, user = first_turn()
    [message], seen = mail_to(user), tables.seen_by(game, user)
    match = matches.open_match(Game.objects.get(pk=game.pk), seen.table.names)
    offered = [tap.text for tap in taps_for(match, seen.me.number)]
    assert [command.replace("\r\n", " ") for command in commands_of(message)] == offered
    assert all(f"“{text}”" in text_of(message) for text in offered)


@pytest.mark.parametrize("line_break", ["\r\n", " "])
def test_a_drafted_turn_plays_whether_or_not_its_line_breaks_survive(line_break):
    game, user, message = mayhem_until(lambda mail: commands_of(mail)[0].count("\n") > 3)
    draft = mail_client.taps(message)[0]
    forget_mail()
    sent = draft._replace(command=draft.command.replace("\r\n", line_break))
    send(mail_client.tapped(message, sent))
    assert "Nothing was played" not in text_of(mail_to(user)[0])
    played = game.moves.filter(user=user).latest("number").commands
    assert [move["verb"] for move in played] == re.findall(r"^\w+", draft.command, re.M)


def test_a_turn_mail_sums_up_the_opponents_turn_and_not_ones_own():
    game = tables.start(2, rules="labmayhem")
    told = ""
    for _ in range(12):
        [user] = tables.waiting(game)
        message = mail_to(user)[-1]
        assert f"{user.name} assembles" not in text_of(message)
        told += text_of(message)
        assert not tap(taps_of(message)[0]).refused
    assert " assembles " in told
    assert " expends " in tables.log_of(game)
    assert " expends " not in told


def test_only_the_first_mail_of_a_game_says_how_to_play():
    _, user = first_turn()
    reply(mail_to(user)[0], "status")
    first, second = map(text_of, mail_to(user))
    lines = first.partition("== How to play ==\n")[2].partition("\n\n")[0].splitlines()
    assert len(lines) == 5
    assert "How to play" not in second


def test_only_a_newcomers_first_mail_asks_for_a_name_and_a_zone():
    ada, ben = tables.player("Ada", is_introduced=False), tables.player("Ben")
    for _ in range(2):
        tell(ada)
        tell(ben)
        mail_to(ada)
    assert [*map(commands_of, mail_to(ada))] == [["name YOUR NAME", "zone Europe/Berlin"], []]
    assert commands_of(mail_to(ben)[0]) == []


def test_a_receipt_is_short_and_one_tap_turns_receipts_off():
    _, user = first_turn()
    [turn] = mail_to(user)
    send(mail_client.tapped(turn, mail_client.taps(turn)[0]))
    receipt = mail_to(user)[-1]
    assert "You played: discard" in text_of(receipt)
    assert words_in(receipt) <= 60
    assert len(re.findall(r"\w\S*", flattened(html_of(receipt)))) <= 60
    assert commands_of(receipt) == ["receipts off"]


def test_status_shows_what_a_turn_mail_leaves_out():
    _, user = first_turn()
    reply(mail_to(user)[0], "status")
    turn, status = map(text_of, mail_to(user))
    for detail in ("Ruled out", "Seats, each passing left", "Offer a swap."):
        assert detail in status
        assert detail not in turn


def test_a_brief_mail_is_plain_and_short_and_can_be_answered():
    choices.set_brief(tables.player("Ada"), True)
    game, user = first_turn(1, bots=2)
    [message] = mail_to(user)
    assert message.get_content_type() == "text/plain"
    hand = {card.name for card in tables.seen_by(game, user).view.me.hand}
    offered = re.findall("Send “(.*?)”", text_of(message))
    assert sorted(offered) == sorted(f"discard {name}" for name in hand)
    assert text_of(message).count("mailto:") == len(hand)
    assert all(card.name in text_of(message) for card in tables.seen_by(game, user).view.me.hand)
    assert not reply(message, re.search("Send “(.*?)”", text_of(message))[1]).refused


def test_a_brief_mail_of_lab_mayhem_has_both_ways_to_start_and_then_the_draft():
    for person in tables.players(2):
        choices.set_brief(person, True)
    game, texts = tables.start(2, rules="labmayhem"), []
    while not any("Send “end”" in text for text in texts):
        assert len(texts) < 12
        user = tables.waiting(game)[0]
        texts.append(text_of(message := mail_to(user)[-1]))
        assert not reply(message, re.findall("Send “(.*?)”", texts[-1])[-1]).refused
    assert any("Send “start first”" in text and "Send “start second”" in text for text in texts)
    assert "A draft of your whole move" in texts[-1]
    assert texts[-1].count("mailto:") <= 5


def test_a_preview_puts_no_full_stop_after_a_question():
    tell(ada := tables.player("Ada"), headline="Was this mail from you?", text="A mail came.")
    assert "Was this mail from you? A mail came." in text_of(mail_to(ada)[-1])


def test_a_preview_does_not_repeat_its_headline():
    letter = letter_of(Notice(headline="Your turn"), tables.player("Ada"))
    letter.call = TurnCall(question="Your turn. Discard 1 card.", deadline="")
    assert parts_of(letter)[0].startswith("| Your turn. Discard 1 card.")


def test_a_screen_reader_gets_lists_and_headings_and_no_glyphs():
    for rules in ("antidote", "labmayhem"):
        _, user = first_turn(2, rules=rules)
        html = html_of(mail_to(user)[-1])
        assert re.search(r"Your hand</h2><div[^>]*>(<div.*?</div>)?<ul role=\"list\"", html)
        assert not set(html) & set("●◆▲■★✿▼✚◐✦†♣·")


def test_the_preview_cannot_play_when_a_client_wraps_it():
    people = [tables.player("Ada"), tables.player("Ben")]
    for user in people:
        user.name = f"{user.name} {'x' * 18} resign confirm"
        user.save()
    _, user = first_turn(people)
    tap(taps_of(mail_to(user)[0])[0])
    for message in (mail_to(person)[-1] for person in people):
        top = text_of(message).partition(own_text.OPENING)[0].splitlines()
        assert all(line.startswith("| ") and len(line) < 68 for line in top)
