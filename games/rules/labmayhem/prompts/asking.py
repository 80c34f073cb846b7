"""Builds a seat's prompt from the question on the table."""

from collections import Counter

from games.engine import Action, Command, Divide, Field, Log, Order, Pick, Prompt, command, who
from games.rules.labmayhem.play.position import GameInPlay, counted
from games.rules.labmayhem.prompts import orders
from games.rules.labmayhem.prompts.menu import ALIASES, Menu, card_choices, option_choices
from games.rules.labmayhem.prompts.turn import defence_menu, turn_menu
from games.rules.labmayhem.state import Question, State

_TURN = ("room", "reagents", "expend", "assemble", "activate", "familiar", "dismiss", "attack")
_SEALED = ("priority", "sources", "protectors", "consult", "cleanup")
# Each question with one answer: its verb, and what the answer does.
_PICKS = {
    "starter": ("starter", "Choose your starter familiar."),
    "first": ("start", "Choose to go first or second."),
    "target": ("target", "Choose the target."),
    "sacrifice": ("sacrifice", "Choose what to sacrifice."),
    "protect": ("protect", "Choose whose damage your protector takes, or none."),
}
_WHY_NOT = {
    **dict.fromkeys(_TURN, "That belongs to the Alchemy or Attack step of your own turn."),
    **dict.fromkeys(_SEALED, "That order goes with your turn or your defence."),
    **dict.fromkeys(("spring", "block"), "That is for when you are attacked."),
    **dict.fromkeys(("mulligan", "starter", "start"), "That is not being decided now."),
    **dict.fromkeys(
        ("target", "sacrifice", "protect", "use", "skip", "order", "divide"),
        "Nothing is asking you that: a choice with one answer is made for you.",
    ),
    "discard": "You have nothing to discard now.",
    "dispatch": "To send a servant away at the end of your turn, write “cleanup dispatch s1”.",
    "keep": "There is nothing to keep now.",
    "end": "You cannot end anything now.",
    "undo": "You can undo only in your own turn, back to when something hidden was last revealed.",
}
_WHY_NOT |= {alias: _WHY_NOT[verb] for verb, aliases in ALIASES.items() for alias in aliases}
VERBS = frozenset({*_WHY_NOT, "standing", "offer", "accept", "decline"})

_UNDO = Action(
    "undo",
    "Take back your last move, or all since something hidden was revealed.",
    (Pick(name="all", choices=option_choices({"all": "all"}), least=0, fixed=True),),
)
_END_CLEANUP = orders.end_action("Carry out your Cleanup orders, and end your turn.")


def decision_name(state: State) -> str:
    return f"turn{state.table.turn}.{state.handovers}"


def prompt_for(state: State, seat: int) -> Prompt:
    game, question = GameInPlay(state, Log()), state.table.question
    assert question
    if question.seat == seat:
        text, menu, default = _asked(game, question)
        decision = decision_name(state)
    else:
        text, menu, default = f"Waiting for {who(question.seat)}.", Menu(), None
        decision = "waiting"
    if default and state.undo:
        menu.actions.append(_UNDO)
    orders.add_anytime(menu, state, seat)
    several = default and question.kind in ("turn", "defence", "cleanup")
    not_now = f"Not yet. {text}" if default else "It is not your move."
    unavailable = (_WHY_NOT if several else dict.fromkeys(_WHY_NOT, not_now)) | menu.unavailable
    for action in menu.actions:
        for word in (action.verb, *action.aliases):
            unavailable.pop(word, None)
    id = f"{decision}.{state.moves[seat]}"
    return Prompt(id, decision, text, tuple(menu.actions), default, True, unavailable, menu.barred)


def _asked(game: GameInPlay, question: Question) -> tuple[str, Menu, Command]:
    seat, menu = question.seat, Menu()
    match question.kind:
        case "turn":
            return _turn_text(game), turn_menu(game, seat), command("end")
        case "defence":
            text = f"{who(1 - seat)} attacks. Spring any traps, name any blockers, then “end”."
            return text, defence_menu(game, seat), command("end")
        case "cleanup":
            orders.add_cleanup(menu, game, seat)
            menu.actions.append(_END_CLEANUP)
            return "The battle is over. Give any Cleanup orders, then “end”.", menu, command("end")
        case "mulligan":
            return _mulligan(game, seat)
        case "may":
            for verb, summary in (("use", "Do it."), ("skip", "Leave it.")):
                menu.actions.append(Action(verb, summary, one_tap=True))
            return question.text, menu, command("skip")
    verb, summary, field, default = _one_answer(game, question)
    one_tap = isinstance(field, Pick) and field.least == 1
    menu.actions.append(Action(verb, summary, (field,), ALIASES.get(verb, ()), (default,), one_tap))
    if question.kind == "discard" and (game.table.stage, game.table.active) == ("explore", seat):
        rest = "The rest of your turn can follow in the same message."
        return f"Your turn. Discard {counted(question.count, 'card')}. {rest}", menu, default
    return question.text, menu, default


def _turn_text(game: GameInPlay) -> str:
    return {
        "room": "Your turn: room, reagents, recipes and attack, each if you wish, then “end”.",
        "reagents": "Your turn: reagents, recipes and attack, each if you wish, then “end”.",
        "attack": "Your attack is declared. Add any sealed orders, then “end”.",
    }.get(game.table.stage, "Your turn: recipes and attack, each if you wish, then “end”.")


def _mulligan(game: GameInPlay, seat: int) -> tuple[str, Menu, Command]:
    side, menu = game.sides[seat], Menu()
    menu.actions.append(Action("keep", "Keep this hand.", one_tap=True))
    cards = Pick(
        name="cards",
        choices=card_choices(side.hand),
        most=len(side.hand),
        missing="You hold no “*”.",
    )
    summary = f"Vaporize these for good, and draw {'one fewer' if side.mulligans else 'as many'}."
    menu.add("mulligan", summary, cards, example=command("mulligan", cards=side.hand[0]))
    order = "first" if game.table.active == seat else "second"
    return f"You go {order}. Keep your hand, or mulligan some of it?", menu, command("keep")


def _one_answer(game: GameInPlay, question: Question) -> tuple[str, str, Field, Command]:
    choices, count = option_choices(question.options), question.count
    if question.kind == "discard":
        hand = game.sides[question.seat].hand
        cards = Pick(
            name="cards",
            choices=card_choices(hand),
            least=count,
            most=count,
            missing="You hold no “*”.",
            offer="You hold *.",
        )
        summary = "Discard to your scrapheap, where a card can still be a reagent."
        return "discard", summary, cards, command("discard", cards=hand[-count:])
    if question.kind == "divide":
        shares = Divide(name="shares", choices=choices, total=count)
        default = command("divide", shares=dict(Counter(question.default)))
        return "divide", "Share out all of the damage.", shares, default
    if question.kind == "order":
        summary = "Name those that go first; the rest follow as listed."
        default = command("order", choice=question.default)
        return "order", summary, Order(name="choice", choices=choices), default
    verb, summary = _PICKS[question.kind]
    return (
        verb,
        summary,
        Pick(name="choice", choices=choices),
        command(verb, choice=question.default),
    )
