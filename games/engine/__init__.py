"""The pure engine: no Django, clock, database or global random.

This module offers all that a game's rules need, and `games.engine.testing` all that its tests do.
"""

from games.engine.boards.document import Block, Board, Cards, Chip, Section, Table, Tap, Taps, Text
from games.engine.commands import Command, command
from games.engine.decks import CardFilter, CheckedDeck, DeckDraft, DeckRules, FoundCards, with_lines
from games.engine.dice import Dice
from games.engine.events import Event, Log
from games.engine.names import who
from games.engine.options import Option
from games.engine.parsing.hints import typeable
from games.engine.parsing.words import folded
from games.engine.prompts import (
    Action,
    Assign,
    Choice,
    Divide,
    Field,
    Number,
    Order,
    Pick,
    Prompt,
    Switch,
    chosen_seat,
    keyword,
    open_choices,
    seat_choice,
)
from games.engine.refusals import Fault, Faults, Refusal, listed
from games.engine.rules import AnyRules, ReadAhead, Result, Rules, Setup, Upgrade

__all__ = [
    "Action",
    "AnyRules",
    "Assign",
    "Block",
    "Board",
    "CardFilter",
    "Cards",
    "CheckedDeck",
    "Chip",
    "Choice",
    "Command",
    "DeckDraft",
    "DeckRules",
    "Dice",
    "Divide",
    "Event",
    "Fault",
    "Faults",
    "Field",
    "FoundCards",
    "Log",
    "Number",
    "Option",
    "Order",
    "Pick",
    "Prompt",
    "ReadAhead",
    "Refusal",
    "Result",
    "Rules",
    "Section",
    "Setup",
    "Switch",
    "Table",
    "Tap",
    "Taps",
    "Text",
    "Upgrade",
    "chosen_seat",
    "command",
    "folded",
    "keyword",
    "listed",
    "open_choices",
    "seat_choice",
    "typeable",
    "who",
    "with_lines",
]
