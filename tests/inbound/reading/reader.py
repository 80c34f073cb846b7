"""Reads a reply as the service does, for a player with a few known cards."""

from games.inbound.reading.command_lines import commands_in
from games.inbound.reading.message import mime
from games.inbound.reading.own_words import own_words, own_words_of
from games.inbound.reading.pieces import Pieces
from games.inbound.reading.vocabulary import Vocabulary
from games.play.commands.messages import known_verbs
from games.rules import rules_named
from games.rules.antidote.cards import CARDS

MOVE = "discard Rubiximab 2"
QUOTED_MOVE = "discard Serum-N 5"
NAMES = {"Rubiximab 2", "Serum-N 5", "Syringe", "Dr. Moss", "left", "right", "Ben", "Cleo"}


def vocabulary(*, in_play=True, signature="Ada Byron"):
    rules = rules_named("antidote")
    moves = rules.verbs | {"end", "attack", "play", "card"} if in_play else frozenset()
    verbs = known_verbs(rules, seated_in_play=in_play) | moves
    pieces = Pieces([*CARDS, "s1", "e1"] if in_play else [])
    return Vocabulary(verbs, moves, lambda: NAMES, signature, frozenset({"card"}), lambda: pieces)


def read_text(text, **who):
    return commands_in(own_words(text), vocabulary(**who))


def read_mail(raw):
    return commands_in(own_words_of(mime.parse(raw)), vocabulary())


def as_mail(body, kind="text/plain; charset=utf-8", *headers):
    head = "\n".join(["From: ada@example.org", f"Content-Type: {kind}", *headers])
    return f"{head}\n\n".encode() + (body if isinstance(body, bytes) else body.encode())
