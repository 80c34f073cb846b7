"""The actions of a turn, and of a defence. What is too late to do is barred with its reason."""

from msgspec.structs import replace

from games.engine import Assign, Choice, Order, Pick, command, who
from games.rules.labmayhem.play import alchemy
from games.rules.labmayhem.play.alchemy import not_past
from games.rules.labmayhem.play.combat import attacking
from games.rules.labmayhem.play.position import GameInPlay, room_handle
from games.rules.labmayhem.play.stats import is_ready, profiles
from games.rules.labmayhem.prompts import buying, orders
from games.rules.labmayhem.prompts.menu import Menu, card_choices, piece_choice, reagent_choice
from games.rules.labmayhem.state import DISPATCHED, ENTOURAGE, FAMILIAR

_ORDER = "A turn goes: room, reagents, keep or expend, recipes, attack, end."
_RECIPES = ("assemble", "activate", "familiar", "dismiss")
_AWAY = {DISPATCHED: "is dispatched", FAMILIAR: "is a familiar"}
_END_TURN = orders.end_action("End your turn, and send off any attack.")
_END_DEFENCE = orders.end_action("Finish your defence. The battle is fought, and your turn begins.")


def turn_menu(game: GameInPlay, seat: int) -> Menu:
    menu = Menu()
    _add_room(menu, game, seat)
    _add_reagents(menu, game, seat)
    _add_expending(menu, game, seat)
    if not not_past(game, "recipes"):
        for verb in (*_RECIPES, "attack"):
            menu.bar(verb, f"Your attack is declared, in one line for all its servants. {_ORDER}")
        menu.bar(
            "dismiss", "Your attack is declared. To dismiss after it, write “cleanup dismiss”."
        )
        orders.add_battle_orders(menu, game, seat)
    else:
        _add_recipes(menu, game, seat)
        _add_attack(menu, game, seat)
        for verb in ("priority", "sources", "protectors", "consult"):
            menu.bar(verb, "That is an order for a battle: give it after “attack”, before “end”.")
    orders.add_cleanup(menu, game, seat)
    menu.actions.append(_END_TURN)
    return menu


def _add_room(menu: Menu, game: GameInPlay, seat: int) -> None:
    hand = game.sides[seat].hand
    if not not_past(game, "room"):
        menu.bar("room", f"You can play one room a turn, before anything else. {_ORDER}")
    elif not hand:
        menu.bar("room", "Your hand is empty.")
    else:
        card = Pick(name="card", choices=card_choices(hand), missing="You hold no “*”.")
        example = command("room", card=hand[0])
        menu.add("room", "Lay a card face down as a room.", card, example=example)


def _add_reagents(menu: Menu, game: GameInPlay, seat: int) -> None:
    side = game.sides[seat]
    if not not_past(game, "reagents"):
        menu.bar("reagents", f"All of a turn's reagents are placed in one line. {_ORDER}")
    elif not (empty := alchemy.empty_rooms(game, seat)):
        menu.bar("reagents", "A reagent needs an empty room, and you have none.")
    elif not side.hand and not side.scrapheap:
        menu.bar("reagents", "Your hand and scrapheap are empty.")
    else:
        anywhere = Pick(
            name="cards",
            label="reagents, one for each empty room",
            choices=card_choices(side.scrapheap + side.hand),
            least=0,
            most=len(empty),
            missing="There is no “*” in your scrapheap or hand.",
            offer="You can choose *. To use the copy in your hand, write “hand CARD”.",
        )
        from_hand = Pick(
            name="hand",
            label="reagents from your hand",
            leads=("hand",),
            choices=card_choices(side.hand),
            least=0,
            most=len(empty),
            missing="You hold no “*”.",
        )
        rooms = Order(
            name="rooms",
            leads=("into", "in"),
            choices=tuple(Choice(value, value) for value in map(room_handle, empty)),
            least=0,
            missing="“*” is not an empty room.",
        )
        menu.add(
            "reagents",
            "Put cards in your empty rooms, taking the scrapheap's copy where there is one. "
            "Alone, it picks ones that recycle and suit your hand, which may hint at it.",
            anywhere,
            *([from_hand] if side.hand else []),
            rooms,
            example=command("reagents", cards=anywhere.choices[0].value),
        )


def _add_expending(menu: Menu, game: GameInPlay, seat: int) -> None:
    full = tuple(reagent_choice(room) for room in game.sides[seat].rooms if room.reagent)
    if not full and _familiar_has_yet_to_produce(game, seat):
        menu.add("expend", "Produce now, so that your familiar can then be changed.")
        menu.bar("keep", "Your rooms hold no reagents.")
        return
    if not full or not not_past(game, "expend"):
        late = f"Reagents are expended once a turn, before recipes. {_ORDER}"
        for verb in ("keep", "expend"):
            menu.bar(verb, "Your rooms hold no reagents." if not_past(game, "expend") else late)
        return
    missing = "“*” is not a reagent in your rooms."
    some = Pick(name="reagents", choices=full, least=0, most=len(full), missing=missing)
    summary = (
        "Keep these reagents for a trap or a later turn, and expend the rest. Alone, keep all."
    )
    menu.add("keep", summary, some, example=command("keep", reagents=full[-1].value))
    menu.add("expend", "Expend just these, in this order. Alone, expend all.", some)


def _familiar_has_yet_to_produce(game: GameInPlay, seat: int) -> bool:
    familiar = game.familiar(seat) if game.edition > 1 and not_past(game, "reagents") else None
    return bool(familiar and game.card(familiar).resources and alchemy.resources(game, seat))


def _add_recipes(menu: Menu, game: GameInPlay, seat: int) -> None:
    if effect := alchemy.undecided_reagent(game, seat):
        for verb in _RECIPES:
            menu.bar(verb, f"{effect} is an effect reagent. First say “expend”, or what to “keep”.")
    else:
        buying.add_purchases(menu, game, seat)
    if not effect or game.edition > 1:
        _add_familiar(menu, game, seat)


def _add_familiar(menu: Menu, game: GameInPlay, seat: int) -> None:
    servants = game.servants(seat)
    if any(servant.zone == ENTOURAGE for servant in servants):
        choices = tuple(
            piece_choice(s, seat, f"{s.card} {_AWAY[s.zone]}." if s.zone in _AWAY else "")
            for s in servants
        )
        summary = "Appoint a familiar. Any that you had joins your entourage."
        menu.add("familiar", summary, Pick(name="servant", choices=choices))
    else:
        menu.bar("familiar", "Only a servant in your entourage can be appointed; you have none.")
    if familiar := game.familiar(seat):
        named = replace(piece_choice(familiar, seat), aliases=(familiar.card, "familiar"))
        whom = Pick(name="familiar", choices=(named,), least=0, missing="“*” is not your familiar.")
        menu.add("dismiss", "Your familiar steps down, and joins the entourage.", whom)
    else:
        menu.bar("dismiss", "You have no familiar.")


def _add_attack(menu: Menu, game: GameInPlay, seat: int) -> None:
    attackers = []
    new = any(servant.arrived == game.table.turn for servant in game.servants(seat, ENTOURAGE))
    now = profiles(game) if new else {}
    for servant in game.servants(seat):
        why = _AWAY.get(servant.zone, "")
        if not why and not is_ready(game, servant, now.get(servant.id)):
            why = "is new this turn"
        attackers.append(piece_choice(servant, seat, why and f"{servant.card} {why}."))
    ready = [choice.value for choice in attackers if not choice.barred]
    if not ready:
        reasons = " ".join(dict.fromkeys(choice.barred for choice in attackers))
        menu.bar("attack", f"You have no servant that can attack. {reasons}".strip())
        return
    targets = _attack_targets(game, seat, len(ready))
    reachable = [choice.value for choice in targets if not choice.barred]
    guards = len(game.servants(1 - seat, ENTOURAGE))
    example = {value: reachable[min(at, guards)] for at, value in enumerate(ready)}
    menu.add(
        "attack",
        "Declare all your attackers in one line. The lab is in reach once every servant in the "
        "enemy entourage is attacked. Follow it with any sealed orders, and “end”.",
        Assign(name="servants", label="attackers", choices=tuple(attackers), targets=targets),
        example=command("attack", servants=example),
    )


def _attack_targets(game: GameInPlay, seat: int, attackers: int) -> tuple[Choice, ...]:
    enemy, servants = game.sides[1 - seat], game.servants(1 - seat)
    guarded = ""
    if attackers <= (guards := sum(servant.zone == ENTOURAGE for servant in servants)):
        guarded = (
            f"Every servant in the enemy entourage must be attacked first, and it has {guards}."
        )
    standing = "Rooms can be attacked only once the lab is empty." if enemy.lab else guarded
    fallen = guarded if enemy.lab else "The enemy lab is empty. Attack its rooms."
    rooms = [room_handle(room, own=False) for room in enemy.rooms]
    return (
        *(
            piece_choice(s, seat, f"{s.card} {_AWAY[s.zone]}." if s.zone in _AWAY else "")
            for s in servants
        ),
        Choice("lab", "lab", ("laboratory", "enemy lab", f"{who(1 - seat)}'s lab"), barred=fallen),
        *(Choice(value, value, (value[1:],), barred=standing) for value in rooms),
        *(piece_choice(nexus, seat, guarded) for nexus in game.nexuses(1 - seat)),
    )


def defence_menu(game: GameInPlay, seat: int) -> Menu:
    menu, battle = Menu(), game.table.battle
    assert battle
    buying.add_traps(menu, game, seat)
    free = attacking.free_blockers(game, seat)
    attackers = game.pieces(attack.attacker for attack in battle.attacks)
    if free and attackers:
        blockers = tuple(
            piece_choice(
                s, seat, "" if s in free else f"{s.card} {_AWAY.get(s.zone, 'is attacked')}."
            )
            for s in game.servants(seat)
        )
        targets = tuple(piece_choice(attacker, seat) for attacker in attackers)
        first = next(choice.value for choice in blockers if not choice.barred)
        menu.add(
            "block",
            "Name all your blockers in one line; they block when you “end”. Alone, block nothing.",
            Assign(name="servants", label="blockers", choices=blockers, targets=targets, least=0),
            example=command("block", servants={first: targets[0].value}),
        )
    else:
        menu.bar("block", "Only an unattacked servant in your entourage can block an attacker.")
    orders.add_battle_orders(menu, game, seat)
    menu.bar("divide", "Damage is divided after “end”. To settle it before, give a “priority”.")
    menu.actions.append(_END_DEFENCE)
    return menu
