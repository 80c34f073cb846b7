"""The actions that cost something: assembling, activating, and springing traps."""

from msgspec.structs import replace

from games.engine import Choice, Pick, command, listed
from games.rules.labmayhem.cards.definitions import DISCIPLINES, Ability, Card, Cost
from games.rules.labmayhem.play import alchemy, recipes
from games.rules.labmayhem.play.combat import attacking
from games.rules.labmayhem.play.ingredients import covers, described
from games.rules.labmayhem.play.position import GameInPlay, room_handle
from games.rules.labmayhem.play.recipes import Targets
from games.rules.labmayhem.prompts.menu import Menu, aimed_example, reagent_choice, target_fields
from games.rules.labmayhem.state import Room

_Offer = tuple[Choice, Targets, bool]  # what to name, its targets, and whether it harms them


def add_purchases(menu: Menu, game: GameInPlay, seat: int) -> None:
    pool, owed = alchemy.spendable(game, seat)

    def too_dear(name: str, cost: Cost) -> str:
        if covers(pool, cost, owed):
            return ""
        advice = " Place reagents first." if alchemy.not_past(game, "reagents") else ""
        return f"{name} costs {cost}, and you have {described(pool, owed)}.{advice}"

    exactly = [exact_payment(pool), *_saving(game, pool)] if pool else []
    offers: list[_Offer] = []
    for name in dict.fromkeys(game.sides[seat].hand):
        card, targets = game.cards[name], Targets()
        if not (barred := too_dear(name, card.cost)):
            targets, barred = recipes.assembly_targets(game, seat, card)
        offers.append((Choice(name, name, barred=barred), targets, _card_harms(card)))
    _add(menu, "assemble", "card", offers, exactly, "You hold no “*”.", "Your hand is empty.")
    offers = []
    for value, (piece, ability) in recipes.activations(game, seat).items():
        targets = recipes.targets_for(game, seat, ability.targets, piece.id)
        why = recipes.why_not_activate(game, piece, ability)
        why = why or recipes.lacking(ability.targets, targets)
        barred = (
            f"{piece.card} {why}." if why else too_dear(f"{piece.card}'s ability", ability.cost)
        )
        choice = Choice(value, f"{piece.card} ({value})", (piece.card,), barred=barred)
        offers.append((choice, targets, _harms(ability)))
    nothing = "You have nothing with an activated ability."
    _add(menu, "activate", "ability", offers, exactly, "“*” has no ability to activate.", nothing)


def add_traps(menu: Menu, game: GameInPlay, seat: int) -> None:
    offers: list[_Offer] = []
    full = attacking.trap_fuel(game, seat)
    for room in sorted(game.sides[seat].rooms, key=lambda r: game.cards[r.card].trap is None):
        card, targets = game.cards[room.card], Targets()
        if card.trap is None:
            barred = f"{card.name} is not a trap."
        elif not attacking.can_pay(game, seat, full, card.trap):
            barred = f"The reagents in your rooms cannot pay {card.trap} for {card.name}."
        else:
            targets, barred = recipes.assembly_targets(game, seat, card)
        value = room_handle(room)
        choice = Choice(value, f"{card.name} ({value})", (card.name,), barred=barred)
        offers.append((choice, targets, _card_harms(card)))
    pool = "".join(game.cards[room.reagent].reagent.ingredients for room in full)
    payment = [exact_fuel(full), *_saving(game, game.sides[seat].ingredients + pool)]
    _add(menu, "spring", "room", offers, payment, "You have no room “*”.", "You have no rooms.")


def exact_fuel(fuel: list[Room]) -> Pick:
    return Pick(
        name="reagents",
        leads=("with",),
        needs_lead=True,  # or “Snare (r4)” could be Snare, paid for from r4
        choices=tuple(map(reagent_choice, fuel)),
        least=0,
        most=len(fuel),
        missing="“*” is not a reagent that can pay for a trap.",
    )


def exact_payment(pool: str) -> Pick:
    return Pick(
        name="ingredients",
        leads=("with",),
        choices=tuple(Choice(k, k, (DISCIPLINES[k],), pool.count(k)) for k in dict.fromkeys(pool)),
        least=0,
        most=len(pool),
        missing="“*” is not one of your ingredients.",
        offer="Name the letters that pay, from *.",
    )


def _saving(game: GameInPlay, pool: str) -> list[Pick]:
    """What to leave for a later card, if a number in a cost must be paid before then."""
    if game.edition == 1 or len(set(pool)) < 2:
        return []
    return [replace(exact_payment(pool), name="saving", leads=("saving",), needs_lead=True)]


def _harms(ability: Ability | None) -> bool:
    return ability is not None and any(effect.harmful for effect in ability.effects)


def _card_harms(card: Card) -> bool:
    return any(map(_harms, card.abilities if card.attach else [card.effect]))


def _add(
    menu: Menu,
    verb: str,
    field: str,
    offers: list[_Offer],
    payment: list[Pick],
    missing: str,
    nothing: str,
) -> None:
    """One action for all that needs no target, and one for each thing that does."""
    usable = [choice.label for choice, _, _ in offers if not choice.barred]
    if not usable:
        reasons = " ".join(list(dict.fromkeys(choice.barred for choice, _, _ in offers))[:8])
        menu.bar(verb, f"There is nothing that you can {verb}. {reasons}" if offers else nothing)
        menu.barred[verb] = tuple(choice for choice, _, _ in offers)
        return
    offer = f"You can {verb} {listed(usable, 'or')}."
    plain = tuple(choice for choice, targets, _ in offers if not targets and not choice.barred)
    barred = tuple(choice for choice, _, _ in offers if choice.barred)
    if plain:
        pick = Pick(name=field, choices=plain + barred, missing=missing, offer=offer)
        example = command(verb, **{field: plain[0].value})
        menu.add(verb, _SUMMARIES[verb], pick, *payment, example=example)
    for choice, targets, harmful in offers:
        if targets and not choice.barred:
            others, barred = () if plain else barred, ()
            pick = Pick(name=field, choices=(choice, *others), missing=missing, offer=offer)
            example = aimed_example(verb, field, choice.value, targets, harmful)
            summary = f"{verb.capitalize()} {choice.label}, naming its target."
            menu.add(verb, summary, pick, *target_fields(targets), *payment, example=example)


_SUMMARIES = {
    "assemble": "Assemble a card from your hand. It is paid for by itself, unless you say “with”.",
    "activate": "Use an activated ability.",
    "spring": "Turn a room face up and assemble it as a trap. The room is lost.",
}
