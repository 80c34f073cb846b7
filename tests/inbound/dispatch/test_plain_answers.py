"""A reply that only answers the mail's question plays, and a doubtful one gets fair taps."""

import re

from msgspec.structs import replace

from games.engine.parsing.words import folded
from games.engine.prompts import Choice
from games.inbound.dispatch.known_words import vocabulary_for
from games.inbound.reading.command_lines import commands_in
from games.inbound.reading.pieces import Pieces
from games.inbound.reading.rewording import possible_moves
from games.inbound.reading.vocabulary import Vocabulary
from games.play.commands.messages import obey_without_a_game
from tests.inbound.dispatch.test_one_meaning import NOTHING, Seated
from tests.inbound.post_room import deliver, mail_for
from tests.support import mail_client, tables
from tests.support.worker import work


def suggested(turn, words):
    """The taps that come with the refusal, apart from the hand's own."""
    deliver(turn.reply(words))
    assert turn.moves_played == 0
    text = mail_client.text_of(mail_for(turn.player)[-1])
    return re.findall(r"(?m)^\| Send “((?:discard|pass) .*?)”", text)


def numbered_cards(turn):
    cards = [move.removeprefix("discard ") for move in turn.discards]
    return [card for card in cards if card[-1].isdigit()]


def test_taps_are_for_every_card_that_a_reply_names_or_for_none(turn):
    kept, meant = numbered_cards(turn)[:2]
    both = [f"discard {kept}", f"discard {meant}"]
    assert suggested(turn, f"not the {kept}, I'll discard {meant}") == both
    assert suggested(turn, f"not the {kept}, I'll give {meant}")[:2] == both
    assert suggested(turn, f"not the {kept}\nI'll give {meant}")[:2] == both
    assert suggested(turn, f"not the {kept}, I'll give {folded(meant)[:3]} {meant[-1]}") == []


def test_a_shortened_name_is_offered_as_that_card_alone(turn):
    real = vocabulary_for(turn.player, turn.game)
    hand = ["Serum-N 1", "Osler's Oil 1"]
    action = next(action for action in real.prompt.actions if action.verb == "discard")
    held = replace(action.fields[0], choices=tuple(Choice(card, card) for card in hand))
    prompt = replace(real.prompt, actions=(replace(action, fields=(held,)),))
    pieces = Pieces(in_play=hand)
    vocabulary = Vocabulary(
        real.verbs,
        real.move_verbs,
        lambda: set(hand),
        find_pieces=lambda: pieces,
        find_prompt=lambda: prompt,
    )
    assert possible_moves("osler 1", vocabulary) == ["discard Osler's Oil 1"]


def test_a_pass_with_no_direction_gets_a_tap_for_each(turn):
    card = numbered_cards(turn)[0]
    assert suggested(turn, f"pass {card}") == [f"pass left {card}", f"pass right {card}"]


def test_replies_to_first_or_second(clock):
    seated = Seated(tables.start(2, rules="labmayhem"), lambda actions: "start" in actions)
    replies = {
        "second": "start second",
        "Second, please.": "start second",
        "I'll go first": "start first",
        "Hi Sam,\n\nfirst\n\n{name}": "start first",
        "first?": NOTHING,
        "not first": NOTHING,
        "one second": NOTHING,
        "You go first": NOTHING,
        "First,\nSorry for the delay": NOTHING,
        "First of all, thanks": NOTHING,
    }
    assert seated.misread(replies) == []


def test_im_in_accepts_an_invitation_and_a_decks_name_chooses_it(clock):
    ada, ben = tables.players(2)
    assert not obey_without_a_game(ada, [f"new labmayhem with {ben.email}"]).refused
    work()
    deliver(mail_client.reply(mail_for(ben)[-1], "I'm in a meeting"))
    assert not ben.seats.exists()
    deliver(mail_client.reply(mail_for(ben)[-1], "I’m in!"))
    deliver(mail_client.reply(mail_for(ben)[-1], "not full steam"))
    assert not ben.seats.get().deck
    deliver(mail_client.reply(mail_for(ben)[-1], "full steam please"))
    assert ben.seats.get().deck


def test_im_in_is_a_yes_only_as_a_whole_sentence(clock):
    vocabulary = vocabulary_for(tables.player("Ada"), None)
    for yes in ("I'm in", "I’m in!", "OK, I am in.", "Count me in, thanks", "im in! See you there"):
        assert commands_in([yes], vocabulary) == ["yes"], yes
    for talk in ("I'm in a meeting", "I'm in\na meeting", "I'm in?", "I'm in... Rome", "If I'm in"):
        assert commands_in(talk.splitlines(), vocabulary) == [], talk
