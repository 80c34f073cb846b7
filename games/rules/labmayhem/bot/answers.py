"""The easy bot's answer to each kind of question, one command at a time."""

from games.engine import Action, Assign, Command, Dice, Pick, Prompt, command, open_choices
from games.rules.labmayhem.bot import fighting, shopping
from games.rules.labmayhem.bot.worth import LOW_LAB, Judge
from games.rules.labmayhem.cards.clauses import read_effect
from games.rules.labmayhem.view import View

MOST_PURCHASES = 25  # in one turn, lest a custom set offer it something for nothing for ever

END = command("end", how="auto")


def answer(view: View, prompt: Prompt, dice: Dice) -> Command:
    judge = Judge(view)
    return _turn(judge, prompt, dice) if view.asked == "turn" else answer_as(judge, prompt)


def answer_as(judge: Judge, prompt: Prompt) -> Command:
    """Any question but the turn itself, which both levels answer alike by their own judges."""
    assert prompt.default
    view, field = judge.view, next(iter(prompt.actions[0].fields), None)
    match view.asked:
        case "defence":
            return _defence(judge, prompt)
        case "mulligan":
            return _mulligan(view)
        case "discard" if isinstance(field, Pick):
            return command("discard", cards=shopping.discards(view, field.least))
        case "target" | "sacrifice" if isinstance(field, Pick):
            values = [choice.value for choice in field.choices]
            return command(view.asked, choice=max(values, key=lambda v: _aim_worth(judge, v)))
        case "may":
            face = view.faces[view.resolving]
            chosen = any(
                s.mode in ("target", "a", "this") for s in read_effect(view.clause).selectors
            )
            sacrifice = read_effect(view.clause).verb == "sacrifice"
            cheap = any(judge.loss(servant) < 2.2 for servant in view.own.entourage)
            wanted = cheap if sacrifice else chosen or judge.script(face, [view.clause]) > 0
            return command("use" if wanted else "skip")
        case "protect" if isinstance(field, Pick):
            return command("protect", choice=_to_protect(judge, field))
    return prompt.default


def having(prompt: Prompt, *verbs: str) -> list[Action]:
    return [action for action in prompt.actions if action.verb in verbs]


def _mulligan(view: View) -> Command:
    dear = [held.card for held in view.hand if view.faces[held.card].total_cost > 4]
    swap = len(dear) > 3 and not view.set_aside
    return command("mulligan", cards=dear[2:]) if swap else command("keep")


def _aim_worth(judge: Judge, value: str) -> float:
    view, effect = judge.view, read_effect(judge.view.clause)
    if room := next((room for room in view.enemy.rooms if room.handle == value), None):
        return bool(room.reagent) - room.known
    if value not in judge.pieces and value not in view.faces:
        return 0.0
    pieces = [judge.pieces[value]] if value in judge.pieces else []
    if effect.to:
        return judge.loss(pieces[0]) * (1 if value.startswith("e") == effect.harmful else -1)
    return judge.effect(effect, view.faces[view.resolving], pieces, [value])


def _to_protect(judge: Judge, field: Pick) -> str:
    """The frailest servant under fire."""
    wards = {c.value: judge.pieces[c.value.split()[0]] for c in field.choices if c.value != "none"}
    value = min(wards, key=lambda value: wards[value].life_left)
    return value if wards[value].life_left <= 2 else "none"


def _turn(judge: Judge, prompt: Prompt, dice: Dice) -> Command:
    view = judge.view
    if having(prompt, "room") and (move := shopping.room(view)):
        return move
    if having(prompt, "reagents") and (move := shopping.reagents(judge)):
        return move
    if having(prompt, "expend"):
        return shopping.expending(judge, dice)
    offers = having(prompt, "assemble", "activate") if view.purchases < MOST_PURCHASES else []
    if move := shopping.best_purchase(judge, offers):
        return move
    if having(prompt, "dismiss") and view.own.lab <= LOW_LAB + 3:
        return command("dismiss")
    for action in having(prompt, "attack"):
        field = action.fields[0]
        if isinstance(field, Assign) and (plan := fighting.best_attack(judge, field)):
            return command("attack", servants=plan)
    return END


def _defence(judge: Judge, prompt: Prompt) -> Command:
    view = judge.view
    if move := shopping.best_purchase(judge, having(prompt, "spring")):
        return move
    for action in having(prompt, "block"):
        field = action.fields[0]
        assert isinstance(field, Assign)
        attacks = {attack.attacker: attack.target for attack in view.battle}
        free = [choice.value for choice in open_choices(field.choices)]
        if (blocks := fighting.best_blocks(judge, attacks, free)[0]) != view.blocks:
            return command("block", servants=blocks)
    return END
