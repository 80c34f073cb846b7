"""The rules page, as data for the site to render."""

from games.engine import Cards, Chip, Section, Table, Text
from games.rules.antidote.cards import FORMULAS
from games.rules.antidote.seating import LAYOUTS


def _house(text: str) -> Text:
    return Text(f"House rule: {text}")


_ABOUT = (
    Text(
        "Antidote and its Lab Alliance expansion were designed by Dennis Hoyle and are published "
        "by Bellwether Games. This is an unofficial version for slow play among friends. Neither "
        "has made or endorsed it. If you enjoy it, buy the real thing."
    ),
    Text(
        "A paragraph that starts “House rule” is a ruling of our own, made where we found no "
        "official one or where play by mail needs one. The Placebo Effect and Lab Romance modules "
        "are not included."
    ),
)

_IDEA = (
    Text(
        "Everyone in the lab has been poisoned, and one formula is the cure. Your hand shrinks "
        "until one card is left, and you drink it. You want that card to be the highest number of "
        "the right formula."
    ),
    Text(
        "Each formula has numbered cards and a single X. One X is set aside unseen, and its "
        "formula is the antidote. So every X that you see rules its formula out."
    ),
    Cards(tuple(Chip(f.name, f.colour, f.symbol) for f in FORMULAS), "The formulas"),
    Text(
        "Your notebook lists the Xs that you have seen this round, and the formulas that are "
        "left. It knows only what you know."
    ),
)

_DEAL = (
    Table(
        ("Players", "Formulas", "Syringes", "Hand"),
        tuple(
            (
                str(players),
                f"{len(layout.formulas)}, numbered 1–{layout.highest}",
                str(layout.syringes),
                str(layout.hand_size),
            )
            for players, layout in LAYOUTS.items()
        ),
    ),
    Text(
        "The other Xs are mixed with the syringes and dealt out evenly, and then the numbers are. "
        "Hands are secret and always equal in size. A random player starts, and play goes "
        "clockwise, which is to the left."
    ),
    _house("each later round starts one seat further on."),
)

_TURN = (
    Text("On your turn you take exactly one of these actions."),
    Text(
        "Discard. Everyone, you included, picks a card, and all are laid down at once, each in its "
        "owner's workstation. Xs lie face down and all else face up. Only this action makes hands "
        "smaller."
    ),
    Text("Pass. You name left or right. Everyone picks a card, and all move that way face down."),
    Text(
        "Trade. You swap one card, face down, with a player who agrees. If nobody does, you take "
        "another action."
    ),
    Text(
        "Syringe. If you hold a syringe, either draw a random card from another player's hand, "
        "which gets the syringe, or take any card from any workstation, yours included, and leave "
        "the syringe face up in its place. That is the only way to see another's face-down card."
    ),
    _house("you can always see the face-down cards that you laid yourself."),
)

_SCORE = (
    Text("A round ends when everyone holds one card. The antidote and those cards are shown."),
    Table(
        ("Your last card", "You", "Points"),
        (
            ("A number of the antidote", "live", "plus that number"),
            ("Any other number", "die", "minus that number"),
            ("An X or a syringe", "die", "−1"),
        ),
    ),
    Text("The highest total after three rounds wins. The host can choose a shorter game."),
    _house("a tie is a shared win."),
)

_TWO = (
    Text("Cards are dealt as for three, and the third hand is a dummy."),
    _house(
        "the dummy takes no turn and never discards, trades or scores. In a pass it passes a "
        "random card, and you can use a syringe on its hand."
    ),
)

_ALLIANCE = (
    Text(
        "Eight play as four teams of two: seats 1 and 3, 2 and 4, 5 and 7, 6 and 8. Nine play as "
        "three teams of three. A team scores the sum of its players, over two rounds."
    ),
    Text(
        "Everyone is dealt one X and one syringe. As many numbers as there are players go face up "
        "into the supply cabinet. You have two more actions to choose from."
    ),
    Text(
        "Cabinet. Take whichever of its cards you like, and leave one of yours in the gap. An X "
        "lies there face down, and a number face up."
    ),
    Text(
        "Share. Everyone passes a card at once to their next teammate, to the left or right as "
        "you say. It is the only way to trade with a teammate."
    ),
    Text("Teammates may talk, but only where all can read it, and may never show a hand."),
    _house(
        "with nine, every third seat is on the same team. A syringe goes into the cabinet face up "
        "and cannot be played on it. You may use a syringe on a teammate."
    ),
)

_SLOW = (
    _house(
        "you send your own card along with your action. Every card is sealed, and can be changed "
        "until the last player answers. The table sees who has answered and nothing more."
    ),
    _house(
        "you make one trade offer a turn, to everyone or to players in order of preference. They "
        "all answer at the same time, and the first in your order who accepts gets the trade."
    ),
    _house(
        "an offer can bind either side to an X, a number, a syringe or a card of one formula. The "
        "terms are public and are enforced. A player who cannot meet them is asked all the same, "
        "so that nothing is given away."
    ),
    _house(
        "after twice round the table with no discard, the next turn is a discard. The host can "
        "turn this off."
    ),
)

_COMMANDS = (
    Text("Any case will do, and so will the start of a name: “discard rub 2”."),
    Table(
        ("Type", "To"),
        (
            ("discard Rubiximab 2", "call a discard, or answer one"),
            ("pass left Serum-N 1", "call a pass"),
            ("pass Serum-N 1", "answer a pass"),
            ("trade Serum-N 1", "offer a trade to everyone"),
            ("trade Bootheide X with p2, p3", "ask players in that order, by name or seat"),
            ("trade Bootheide X as X for X", "promise an X, and ask for one"),
            ("accept Bootheide X", "take an offer"),
            ("decline", "turn it down"),
            ("syringe p2", "draw from a hand"),
            ("syringe C9-Tonic 3", "take a card from a workstation"),
            ("syringe face-down 1", "take a face-down one"),
            ("cabinet Serum-N 1 for Agent-U 8", "use the cabinet"),
            ("share left Bootheide X", "pass to teammates"),
        ),
    ),
)

_ORDERS = (
    Text(
        "Standing orders answer for you, so that the table need not wait. They are secret, you "
        "can give them at any time, and they apply from the next time that you would be asked."
    ),
    Table(
        ("Type", "To"),
        (
            ("standing worthless", "give up ruled-out cards all game, and ask when there is none"),
            ("rank Serum-N 1, Rubiximab 2", "give these up, in this order, in discards and passes"),
            ("queue pass left Serum-N 1", "play this, or any other action, on your next turn"),
            ("queue discard", "do so with the card that your other orders give up"),
            ("decline all trades", "turn down every offer"),
            ("clear", "withdraw all your orders"),
            ("clear trades", "withdraw one: worthless, rank, queue or trades"),
        ),
    ),
    Text("If you move next, put a “queue” line in your answer, and your turn needs no wait."),
    Text(
        "Once a new card has reached you, an older order will not give up your best card or either "
        "of your last two. It is dropped, you are told, and you choose for yourself."
    ),
)

RULEBOOK = (
    Section("The idea", _IDEA),
    Section("The deal", _DEAL),
    Section("Your turn", _TURN),
    Section("Scoring", _SCORE),
    Section("Two players", _TWO),
    Section("Lab Alliance: eight or nine players", _ALLIANCE),
    Section("Slow play", _SLOW),
    Section("Commands", _COMMANDS),
    Section("Standing orders", _ORDERS),
    Section("Credits", _ABOUT),
)
