"""The standard bot. It shares the easy one's shopping and small answers, with a sharper judge."""

from games.engine import Assign, Command, Dice, Pick, Prompt, command, open_choices
from games.rules.labmayhem.bot import familiars, planning, shopping
from games.rules.labmayhem.bot.answers import END, MOST_PURCHASES, answer_as, having
from games.rules.labmayhem.bot.appraisal import Appraiser
from games.rules.labmayhem.bot.tactics import Tactician
from games.rules.labmayhem.view import View


def answer(view: View, prompt: Prompt, dice: Dice) -> Command:
    judge, field = Appraiser(view), next(iter(prompt.actions[0].fields), None)
    if view.asked == "turn":
        return _alchemy(judge, prompt, dice) or _attack(judge, prompt)
    if view.asked == "discard" and isinstance(field, Pick):
        return command("discard", cards=planning.discards(judge, field.least))
    return answer_as(judge, prompt)


def _alchemy(judge: Appraiser, prompt: Prompt, dice: Dice) -> Command | None:
    if having(prompt, "room") and (move := planning.room(judge)):
        return move
    if having(prompt, "reagents") and (move := shopping.reagents(judge)):
        return move
    if having(prompt, "expend"):
        return shopping.expending(judge, dice)
    offers = having(prompt, "assemble", "activate") if judge.view.purchases < MOST_PURCHASES else []
    if move := shopping.best_purchase(judge, offers):
        return move
    return familiars.change(judge) if having(prompt, "familiar", "dismiss") else None


def _attack(judge: Appraiser, prompt: Prompt) -> Command:
    view, tactician = judge.view, Tactician(judge)
    if view.sealed:
        return END
    for action in having(prompt, "attack"):
        field = action.fields[0]
        assert isinstance(field, Assign)
        if plan := tactician.attack([choice.value for choice in open_choices(field.choices)]):
            return command("attack", servants=plan)
    declared = {attack.attacker: attack.target for attack in view.battle}
    if away := tactician.to_shelter(declared):
        return command("cleanup", servants=away)
    return END
