"""The actions for sealed orders, standing orders and agreed draws."""

from games.engine import Action, Choice, Order, Pick, command, keyword
from games.rules.labmayhem.play.position import GameInPlay
from games.rules.labmayhem.play.stats import profiles
from games.rules.labmayhem.prompts.menu import ALIASES, Menu, piece_choice
from games.rules.labmayhem.state import ENTOURAGE, State

POLICIES = {
    "blocks": {
        "ask": "ask me",
        "safe": "block with each servant that would survive it",
        "never": "never block",
    },
    "protectors": {
        "ask": "ask me",
        "save": "step in when that saves a servant and the protector survives",
        "never": "never step in",
    },
    "triggers": {"ask": "ask me", "auto": "resolve them in the order in which they fired"},
    "damage": {"ask": "ask me", "auto": "scrap the costliest foes, with desecrators last"},
    "traps": {"ask": "ask me", "pass": "never spring one (the speed can give that away)"},
}


def _words(*words: str) -> tuple[Choice, ...]:
    return tuple(Choice(word, word) for word in words)


def _explained(topic: str) -> str:
    return "; ".join(f"{word}: {meaning}" for word, meaning in POLICIES[topic].items())


_STANDING = tuple(
    Action(
        "standing",
        f"A standing order for {topic}. {_explained(topic)}.",
        (
            keyword("topic", topic, topic.removesuffix("s")),
            Pick(name="policy", choices=_words(*policies)),
        ),
        anytime=True,
    )
    for topic, policies in POLICIES.items()
)
_DRAW = (keyword("what", "draw"),)
_OFFER = Action("offer", "Offer to call the game a draw.", _DRAW, anytime=True)
_ANSWERS = (
    Action("accept", "Agree to the draw, which ends the game.", _DRAW, anytime=True),
    Action("decline", "Turn the draw down.", _DRAW, anytime=True),
)
_HOW = Pick(
    name="how",
    label="later choices",
    choices=(Choice("auto", "auto"), Choice("ask", "ask", ("turn", "defence", "defense"))),
    least=0,
)
_AUTO = "“end auto” lets the server divide your damage and settle your other choices in it."


def end_action(summary: str) -> Action:
    return Action("end", f"{summary} {_AUTO}", (_HOW,), ALIASES["end"], (command("end"),), True)


def add_anytime(menu: Menu, state: State, seat: int) -> None:
    menu.actions += _STANDING
    if state.draw_offer == 1 - seat:
        menu.actions += _ANSWERS
        menu.bar("offer", "You have been offered a draw. Send “accept draw” or “decline draw”.")
        return
    menu.bar("accept", "You have not been offered a draw.")
    menu.bar("decline", "You have not been offered a draw.")
    if state.draw_offer is None and state.draw_offered_on[seat] != state.table.turn:
        menu.actions.append(_OFFER)
    else:
        menu.bar("offer", "You have offered a draw already.")


def add_battle_orders(menu: Menu, game: GameInPlay, seat: int) -> None:
    battle = game.table.battle
    assert battle
    attackers = game.pieces(attack.attacker for attack in battle.attacks)
    defenders = game.servants(1 - game.table.active, ENTOURAGE)
    own, foes = (attackers, defenders) if seat == game.table.active else (defenders, attackers)
    for verb, servants, summary in (
        ("priority", foes, "Sealed: whom your servants scrap first when they face several."),
        ("sources", own, "Sealed: the order in which your servants deal their damage."),
    ):
        # A trap may yet add to the defenders, so one is enough for an attacker to put first.
        if len(servants) >= (1 if (verb, seat) == ("priority", game.table.active) else 2):
            choices = tuple(piece_choice(servant, seat) for servant in servants)
            menu.add(verb, summary, Order(name="servants", choices=choices))
        else:
            menu.bar(verb, "There are not two servants to put in order.")
    now = profiles(game)
    if any("protector" in now[servant.id].keywords for servant in game.servants(seat)):
        policy = Pick(name="policy", choices=_words(*POLICIES["protectors"]))
        menu.add("protectors", f"Sealed, for this turn. {_explained('protectors')}.", policy)
    else:
        menu.bar("protectors", "You have no protector.")
    if seat == game.table.active:
        when = Pick(name="when", choices=_words("trap", "block", "loss", "always"), most=3)
        summary = "Sealed: after a trap, block or loss, set my orders aside and ask me."
        menu.add("consult", summary, when)


def add_cleanup(menu: Menu, game: GameInPlay, seat: int) -> None:
    servants = game.servants(seat)
    if not servants:
        menu.bar("cleanup", "You have no servants.")
        return
    dismiss = Pick(name="dismiss", choices=_words("dismiss"), least=0, fixed=True)
    menu.add(
        "cleanup",
        "Sealed: in Cleanup, dismiss your familiar or send servants out of harm's way. "
        "Alone, it cancels such orders.",
        *([dismiss] if game.familiar(seat) else []),
        Pick(
            name="servants",
            leads=("dispatch",),
            choices=tuple(piece_choice(servant, seat) for servant in servants),
            least=0,
            most=len(servants),
        ),
        Pick(
            name="condition",
            leads=("if",),
            choices=_words("damaged", "trap", "block", "loss"),
            least=0,
        ),
    )
