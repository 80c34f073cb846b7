"""Lab Mayhem as the engine sees it."""

from collections import Counter
from collections.abc import Mapping, Sequence
from importlib.resources import files

from games.engine import (
    Board,
    Cards,
    CheckedDeck,
    Chip,
    Command,
    DeckRules,
    Dice,
    Faults,
    FoundCards,
    Log,
    Option,
    Prompt,
    ReadAhead,
    Refusal,
    Result,
    Rules,
    Section,
    Setup,
    Text,
    command,
    listed,
    who,
)
from games.rules.labmayhem import ready, redealing
from games.rules.labmayhem.board import board_for, cards_named
from games.rules.labmayhem.bot import answers, standard
from games.rules.labmayhem.cards import reading
from games.rules.labmayhem.cards.faces import chip, faces_of, names_like
from games.rules.labmayhem.cards.reading import read_set, standard_text
from games.rules.labmayhem.cards.wording import KEYWORD_HELP, plural
from games.rules.labmayhem.coach import tip
from games.rules.labmayhem.deckbuilder import Outline, edited, find_cards, format_of, outline_of
from games.rules.labmayhem.decklists import DECK_SIZE, LONGEST_LIST, read_deck, write_deck
from games.rules.labmayhem.play import draws, machine, orders
from games.rules.labmayhem.play.position import FIRST_HANDLES, GameInPlay
from games.rules.labmayhem.prompts.asking import VERBS, decision_name, prompt_for
from games.rules.labmayhem.prompts.paying_ahead import paid_ahead
from games.rules.labmayhem.recap import Beat, beats_of
from games.rules.labmayhem.rulebook import RULEBOOK
from games.rules.labmayhem.state import EDITION, Frame, Side, StandingOrders, State, Tableau
from games.rules.labmayhem.taps import taps_of
from games.rules.labmayhem.view import View, view_for

_BOTS_ORDERS = {"protectors": "save", "triggers": "auto", "damage": "auto"}


class Decks(DeckRules):
    longest_list = LONGEST_LIST
    list_help = "One card a line, such as “4 Cinder Hound”, or an Arena or Moxfield export."
    list_example = "4 Cinder Hound\nSlag Beetle x3"
    set_help = (
        f"A set has {reading.FEWEST_CARDS} to {reading.MOST_CARDS:,} cards, in at most "
        f"{reading.LONGEST_SET:,} characters and {reading.LONGEST_LINE} a line. "
        "Abilities do not nest."
    )
    edits = ("add", "remove", "starter")

    def standard_set(self) -> str:
        return standard_text()

    def check_set(self, text: str) -> str:
        cards = read_set(text)
        kinds = Counter("token" if card.token else card.kind for card in cards.cards.values())
        parts = [f"{n} {kind if n == 1 else plural(kind)}" for kind, n in kinds.most_common()]
        return f"{cards.title}: {len(cards.playable)} cards for decks; {listed(parts)}."

    def check_deck(self, text: str, card_set: str, options: Mapping[str, str]) -> CheckedDeck:
        card_set = card_set or standard_text()
        deck = read_deck(text, card_set, format_of(options))
        if deck.faults:
            raise Faults(deck.faults)
        return CheckedDeck(write_deck(deck.counts, card_set, deck.starter), tuple(deck.warnings))

    def ready_decks(self, card_set: str, options: Mapping[str, str]) -> dict[str, str]:
        return dict(ready.ready_decks(card_set or standard_text(), format_of(options)))

    def set_title(self, card_set: str) -> str:
        return read_set(card_set).title

    def set_guide(self) -> str:
        return files(__package__).joinpath("cards", "language.md").read_text(encoding="utf-8")

    def blurb(self, ready_deck: str) -> str:
        return ready.deck_blurb(ready_deck)

    def draft(self, text: str, card_set: str, options: Mapping[str, str]) -> Outline:
        return outline_of(text, card_set, format_of(options))

    def edit(
        self, text: str, card_set: str, options: Mapping[str, str], edit: str, card: str
    ) -> str:
        return edited(text, card_set, format_of(options), edit, card)

    def find_cards(
        self, card_set: str, search: str, filters: Mapping[str, str], *, for_deck: bool
    ) -> FoundCards:
        return find_cards(card_set, search, filters, tokens=not for_deck)


class LabMayhem(Rules[State, View]):
    slug = "labmayhem"
    title = "Lab Mayhem"
    blurb = "Two alchemists, two decks. Every card is a recipe, a room or a reagent."
    player_counts = range(2, 3)
    state_type = State
    edition = EDITION
    verbs = VERBS
    options = (
        Option(
            "format",
            "Format",
            {"constructed": "Constructed", "singleton": "Singleton"},
            "Decks have 44 cards: up to four of each in constructed, all different in singleton.",
        ),
    )
    lookups = {"card": "See any card of this game's set, with its keywords explained."}
    move_forms = (
        "assemble CARD",
        "room CARD",
        "discard CARD",
        "reagents",
        "attack s1, s2 -> lab",
        "attack s1 -> e1",
        "end",
    )
    introduction = (
        "Your deck is your lab. Win by leaving your opponent no lab cards and no rooms.",
        "Each turn: lay a card as a room, fill rooms with reagents, and spend those on cards.",
        "Attack every servant in their entourage, and your other attackers can reach the lab.",
    )
    decks = Decks()

    def start(self, setup: Setup, log: Log) -> State:
        lists = [read_deck(text, setup.card_set) for text in setup.decks]
        sides = [Side(list(Counter(d.counts).elements()), starter=d.starter) for d in lists]
        table = Tableau(Dice(setup.seed), sides, stack=[Frame("starters", 0)])
        state = State(table, [StandingOrders(), StandingOrders()], [0, 0])
        self.attach(state, setup.card_set)
        machine.run(GameInPlay(state, log))
        return state

    def attach(self, state: State, card_set: str) -> None:
        state.use(read_set(card_set or standard_text()), self.edition)

    def piece_names(self, card_set: str) -> list[str]:
        return [*read_set(card_set or standard_text()).cards, *FIRST_HANDLES, "lab"]

    def waiting(self, state: State) -> tuple[int, ...]:
        question = state.table.question
        return (question.seat,) if question else ()

    def prompt(self, state: State, seat: int) -> Prompt:
        return prompt_for(state, seat)

    def decision(self, state: State, seat: int) -> str:
        return decision_name(state)

    def play(self, state: State, seat: int, command: Command, log: Log) -> None:
        if command.verb == "standing":
            orders.set_standing(GameInPlay(state, log, seat), seat, command)
        elif command.verb in draws.VERBS:
            draws.negotiate(state, seat, command, log)
        else:
            turn, active = state.table.turn, state.table.active
            machine.play(state, seat, command, log)
            draws.lapse(state, turn, active, log)

    def look_ahead(self, state: State, seat: int, command: Command, later: ReadAhead) -> Command:
        return paid_ahead(GameInPlay(state, Log()), seat, command, later)

    def held_lines(self, view: View) -> tuple[str, ...]:
        return view.held

    def recap(self, state: State, seat: int, command: Command, reader: int | None) -> list[Beat]:
        return beats_of(state, seat, command, reader)

    def result(self, state: State) -> Result | None:
        outcome = state.table.outcome
        if outcome is None:
            return None
        scores = tuple(len(side.lab) + len(side.rooms) for side in state.table.sides)
        if outcome.winner is None:
            return Result(f"A draw: {outcome.reason}.", (1, 1), scores)
        places = (1, 2) if outcome.winner == 0 else (2, 1)
        return Result(f"{who(outcome.winner)} wins: {outcome.reason}.", places, scores)

    def turns(self, state: State) -> int:
        return state.table.turn

    def first_player(self, state: State) -> int:
        table = state.table
        return 1 - table.active if table.turn and not table.turn % 2 else table.active

    def view(self, state: State, seat: int | None) -> View:
        return view_for(state, seat)

    def board(self, view: View) -> Board:
        return board_for(view)

    def taps(self, view: View, prompt: Prompt) -> tuple[Section, ...]:
        return taps_of(view, prompt)

    def cards_played(self, view: View, lines: Sequence[str]) -> tuple[Chip, ...]:
        return cards_named(view, lines)

    def bot(self, view: View, prompt: Prompt, dice: Dice) -> Command:
        return standard.answer(view, prompt, dice)

    def easy_bot(self, view: View, prompt: Prompt, dice: Dice) -> Command:
        return answers.answer(view, prompt, dice)

    def standing_orders(self, view: View, prompt: Prompt) -> list[Command]:
        return [
            command("standing", topic=topic, policy=policy)
            for topic, policy in _BOTS_ORDERS.items()
            if getattr(view.standing, topic) != policy
        ]

    def cards(self, state: State) -> list[str]:
        table = state.table
        names = [piece.card for piece in (*table.pieces, *table.hidden)]
        # A spellbomb is nowhere else while it resolves.
        names += [f.this.card for f in table.stack if f.assembling and f.this and not f.this.id]
        for side in table.sides:
            names += side.lab + side.hand + side.scrapheap + side.vaporized + side.set_aside
            names += [name for room in side.rooms for name in (room.card, room.reagent) if name]
        return [name for name in names if not state.cards[name].token]

    def redeal(self, state: State, seat: int | None, dice: Dice) -> None:
        redealing.redeal(state, seat, dice)

    def expected_days(self, players: int, options: Mapping[str, str]) -> float:
        return 8  # docs/lab-mayhem.md says how it was measured

    def progress(self, view: View) -> float | None:
        """By the weaker workshop, where a room takes about as long to lose as three cards."""
        left = min(
            side.lab + 3 * len(side.rooms) * (1 - side.lab / DECK_SIZE) for side in view.sides
        )
        return min(max(1 - left / (DECK_SIZE - 8), 0.0), 1.0) if view.turn else 0.0

    def rulebook(self) -> tuple[Section, ...]:
        return RULEBOOK

    def coach(self, view: View, prompt: Prompt) -> str:
        return tip(view, prompt)

    def table_coach(self, view: View, prompt: Prompt) -> str:
        return tip(view, prompt, tapping=True)

    def look_up(self, state: State, verb: str, text: str) -> Section:
        card, like = state.cards.find(text), names_like(text, state.cards)
        if not text.strip():
            raise Refusal(f"Name a card, as in “card {state.cards.playable[0].name}”.")
        if not card and not like:
            raise Refusal(f"There is no card “{text[:60]}” in this game's set.")
        faces = [faces_of(state.cards)[name] for name in ([card.name] if card else like)]
        words = " ".join(line for face in faces for line in face.text).lower()
        notes = [
            f"{word.capitalize()}: {meaning}"
            for word, meaning in KEYWORD_HELP.items()
            if word in words.replace("immunity", "immune")
        ]
        notes += [face.flavor for face in faces if face.flavor and len(faces) == 1]
        title = card.name if card else f"Cards like “{text[:60]}”"
        return Section(title, (Cards(tuple(map(chip, faces))), *map(Text, notes)))
