"""What a seat cannot know, changed at random for the two-worlds test."""

from games.engine import Dice
from games.rules.labmayhem.prompts.orders import POLICIES
from games.rules.labmayhem.state import SealedOrders, StandingOrders, State


def redeal(state: State, viewer: int | None, dice: Dice) -> None:
    """A deck is secret, so the opponent's unseen cards may be any in the set."""
    table, names = state.table, [card.name for card in state.cards.playable]
    table.dice = Dice(str(dice.below(10**9)))

    def others(cards: list[str]) -> list[str]:
        return [dice.choice(names) for _ in cards]

    for seat, side in enumerate(table.sides):
        side.lab = dice.shuffled(side.lab)
        if seat == viewer:
            continue
        if not table.question or table.question.kind != "starter":
            side.lab = others(side.lab)
        side.hand, side.set_aside = others(side.hand), others(side.set_aside)
        for room in side.rooms:
            room.card = room.card if room.known else dice.choice(names)
        side.plan = SealedOrders(
            auto=bool(dice.below(2)), consult=["always"] if dice.below(2) else []
        )
        policies = {topic: dice.choice(list(words)) for topic, words in POLICIES.items()}
        state.standing[seat] = StandingOrders(**policies)
        state.moves[seat] = dice.below(100)
