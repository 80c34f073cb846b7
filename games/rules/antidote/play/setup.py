"""The table's options, and the deal that opens each round."""

from games.engine import Dice, Log, Option, Setup, listed, who
from games.rules.antidote.cards import SYRINGE, card_name, in_order
from games.rules.antidote.history import History
from games.rules.antidote.seating import LAYOUTS, TEAM_NAMES
from games.rules.antidote.state import Laid, Orders, Seat, State

OPTIONS = (
    Option(
        "rounds",
        "Rounds",
        {
            "short": "One round (two in teams)",
            "standard": "Standard",
            "1": "One round",
            "2": "Two rounds",
            "3": "Three rounds",
        },
        "The standard game is three rounds, or two with eight or nine players, who play in teams.",
        unset="standard",
    ),
    Option(
        "forced_discard",
        "Forced discard",
        {"on": "On", "off": "Off"},
        "A house rule: after twice round the table with no discard, everyone must discard.",
    ),
)


def rounds_of(players: int, option: str) -> int:
    layout = LAYOUTS[players]
    if option == "short":
        return layout.rounds if layout.teams else 1
    return layout.rounds if option == "standard" else int(option)


def new_game(setup: Setup, log: Log) -> State:
    layout, dice = LAYOUTS[setup.players], Dice(setup.seed)
    state = State(
        players=setup.players,
        rounds=rounds_of(setup.players, setup.options["rounds"]),
        forced_discard=setup.options["forced_discard"] == "on",
        dice=dice,
        seats=[Seat() for _ in range(layout.hands)],
        starter=dice.below(setup.players),
    )
    for team in sorted(set(layout.teams)):
        members = [who(seat) for seat, its in enumerate(layout.teams) if its == team]
        log.public(f"Team {TEAM_NAMES[team]} is {listed(members)}.")
    deal(state, log)
    return state


def deal(state: State, log: Log) -> None:
    layout, dice = state.layout, state.dice
    formulas = dice.shuffled([formula.name for formula in layout.formulas])
    state.antidote = formulas.pop()
    specials = [*map(card_name, formulas), *[SYRINGE] * layout.syringes]
    if not layout.teams:  # unmixed, they come out as one X and one syringe each
        specials = dice.shuffled(specials)
    numbers = dice.shuffled(
        [card_name(f.name, n) for f in layout.formulas for n in range(1, layout.highest + 1)]
    )
    state.cabinet = [Laid(card) for card in in_order(numbers[: layout.cabinet])]
    deck = specials + numbers[layout.cabinet :]
    for number, old in enumerate(state.seats):
        lasting = Orders(decline_trades=old.orders.decline_trades, worthless=old.orders.worthless)
        seat = state.seats[number] = Seat(orders=lasting)
        for card in in_order(deck[number :: layout.hands]):
            seat.receive(card, "dealt to you")

    if state.history:
        state.history = History()
    state.active = (state.starter + state.round) % state.players
    state.round += 1
    state.turn += 1
    log.public(f"Round {state.round} of {state.rounds}", kind="heading")
    log.public(
        f"One X is set aside: its formula is the antidote. Everyone gets {layout.hand_size} cards, "
        f"and {who(state.active)} goes first."
    )
    for number in range(state.players):
        log.private(number, f"You are dealt {listed(state.seats[number].hand)}.", kind="routine")
