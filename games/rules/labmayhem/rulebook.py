"""The rules page, as data for the site to render."""

from games.engine import Cards, Chip, Section, Table, Text
from games.rules.labmayhem.cards.definitions import DISCIPLINES
from games.rules.labmayhem.cards.faces import COLOURS, SYMBOLS
from games.rules.labmayhem.cards.wording import KEYWORD_HELP
from games.rules.labmayhem.prompts.orders import POLICIES

_STYLES = {
    "C": "speed and direct damage",
    "M": "armor, fortification and protectors",
    "R": "sacrifice and the scrapheap",
    "A": "foresight, hiding and oddities",
    "N": "healing, growth and big servants",
    "T": "weakening and removal",
}


def _house(text: str) -> Text:
    return Text(f"House rule: {text}")


_ABOUT = (
    Text(
        "Lab Mayhem is by Lixivium Games. This is an unofficial version for slow play among "
        "friends, which they have neither made nor endorsed. The cards here are our own, not "
        "theirs. If you enjoy it, buy the real thing; a group can then enter its own cards."
    ),
    Text(
        "A paragraph that starts “House rule” is a ruling of our own, made where we found no "
        "official one or where play by mail needs one."
    ),
    Text(
        "A game begun before this site had Turnpost 0.2 keeps the rules that it began with. There, "
        "fortification shields rooms from attackers, a change of familiar gives up your room and "
        "reagents, a trap's surplus is lost, and your opponent sees the moves that you undo."
    ),
)

_IDEA = (
    Text(
        "Two alchemists try to wreck each other's workshops. Your deck is your lab, and damage to "
        "it scraps its cards. To win, leave the other with no lab cards and no rooms."
    ),
    Text(
        "Every card has three uses. As a recipe, you pay its cost and assemble it. As a room, it "
        "lies face down and holds one reagent. As a reagent, it sits in a room until you expend it "
        "for what its bottom bar shows."
    ),
    Cards(
        tuple(
            Chip(f"{name} ({letter})", COLOURS[letter], SYMBOLS[letter], _STYLES[letter])
            for letter, name in DISCIPLINES.items()
        ),
        "The disciplines",
    ),
    _house("a cost of 2CC is two Combustion ingredients and two of any kind."),
)

_CARDS = (
    Table(
        ("Type", "When assembled"),
        (
            ("Servant", "joins your entourage"),
            ("Transmutation", "attaches to a servant, and leaves play the way it does"),
            ("Spellbomb", "takes effect, then goes to your scrapheap"),
            ("Nexus", "stays in play, with 4 life"),
        ),
    ),
    Text(
        "A servant has four stats. Vandalism is its damage to labs and nexuses, and Combat its "
        "damage to servants. Armor stops that much battle damage each turn. Damage stays from "
        "turn to turn, and scraps the servant on reaching its Life."
    ),
    Text(
        "To work out a stat, take the printed number and apply the servant's own text, then other "
        "cards that set it, then other cards that add or subtract. In a conflict the newest wins."
    ),
    _house("counters add and subtract, stats stay from 0 to 99, and losing Life can be fatal."),
    _house(
        "hands, the order of labs and the faces of rooms are secret, and all else is open. "
        "There is no hand limit, and a scrapheap is never reshuffled."
    ),
)

_SETUP = (
    Text(
        "A deck has 44 cards, with at most four of each; in singleton they all differ. Each player "
        "starts with one starter familiar from their deck in play, and draws seven. The winner of "
        "a toss chooses who goes first, and the first player skips one draw."
    ),
    Text(
        "To mulligan, vaporize any cards from your hand and draw as many. You can do it again, "
        "but each later time you draw one fewer than you gave up."
    ),
    _house(
        "the starter is one of the 44, and a deck without one starts with no familiar. Mulligans "
        "follow the choice of who starts, and the cards are shown once both players keep."
    ),
)

_TURN = (
    Text(
        "Recall. Abilities for the start of the turn happen. Then your dispatched servants come "
        "home to your entourage, unless they are stunned."
    ),
    Text("Explore. You draw one card. A familiar then rummages: you draw again, and discard one."),
    Text(
        "Alchemy. You may lay one room from your hand. Next, put reagents from your hand or "
        "scrapheap in any empty rooms, all at once. Your resources produce, and you expend the "
        "reagents that you choose: one that recycles is scrapped, any other is vaporized, and one "
        "that you keep goes on filling its room. Then assemble cards and activate abilities, as "
        "often as you can pay and in any order. You can change your familiar at any point."
    ),
    Text("Attack. See “Battle” below."),
    Text(
        "Cleanup. Your familiar can rejoin the entourage, and then any servants there can be "
        "dispatched, out of the enemy's reach. Unspent ingredients are lost, and abilities for the "
        "end of the turn happen."
    ),
    Text(
        "A servant cannot attack or activate on the turn that it enters play or stops being your "
        "familiar, unless it is eager."
    ),
    _house(
        "the room, the reagents and expending each come once, in that order. Rummaging is not "
        "optional, and the first player does it too. Drawing from an empty lab does nothing."
    ),
    _house(
        "a card that targets needs a legal target, on either side, though a servant or nexus can "
        "enter play without its effect. A discard or a recycled reagent does not count as scrapped."
    ),
)

_FAMILIARS = (
    Text(
        "You have at most one familiar, appointed from your entourage. It stays out of battle, "
        "cannot be targeted, cannot target and cannot pay by being dispatched, unless its familiar "
        "ability says so. Abilities marked “Familiar” work only there. If an effect dispatches "
        "it, it is a familiar no longer."
    ),
    _house(
        "sacrifices and effects with no target do reach a familiar. It keeps its damage, counters "
        "and transmutations, and its other abilities work unless they target."
    ),
)

_BATTLE = (
    Text(
        "Dispatch any of your entourage as attackers, each with one target. Several can share one. "
        "The lab and nexuses are in reach only when every servant in the enemy entourage is "
        "attacked. If the lab is already empty, each room is a target instead."
    ),
    Text(
        "The defender may then spring traps: rooms that are turned up and assembled for their trap "
        "cost, paid with reagents kept in rooms. After that, unattacked servants may block any "
        "attacker, and so may one whose attacker a trap removed. A blocked attacker does no "
        "Vandalism."
    ),
    Text(
        "Servants that face each other deal their Combat at the same moment, divided as their "
        "controllers like. Then unblocked attackers deal their Vandalism. Fortification absorbs it "
        "first and is used up. Each point that is left scraps a card from the lab, and a nexus "
        "that has taken 4 turns face down as an empty room. An attacker with any Vandalism scraps "
        "its room, whatever the fortification."
    ),
    _house(
        "a servant's attacker that is blocked fights both. An attacker that loses its target does "
        "nothing. Both sides divide their damage in secret, and must assign all of it."
    ),
    _house(
        "any rooms can pay for a trap, but every reagent spent must be needed, and effect reagents "
        "cannot pay. A surplus can pay for another trap. The trap's room is lost, with any reagent "
        "left in it. No trap is free."
    ),
    _house(
        "servants take damage first, then the lab or rooms, then nexuses. The lab and nexuses "
        "share one fortification. Armor also stops servants' abilities in battle, but never a "
        "spellbomb."
    ),
)

_WORDS = (
    Table(("Keyword", "Meaning"), tuple((k.capitalize(), v) for k, v in KEYWORD_HELP.items())),
    Text(
        "To vaporize a card is to remove it from the game. To sacrifice is to scrap a card of your "
        "own. Fortify adds fortification, and heal removes damage. A stunned servant is skipped by "
        "its Recall step, though other effects can recall it."
    ),
    Text(
        "A hidden card is out of play but keeps its damage, counters and attachments. Hiding and "
        "returning set off nothing, and nor does moving a counter or a transmutation. A card "
        "hidden beneath another leaves play the way that one does, unless a card says otherwise."
    ),
    Text(
        "Abilities that trigger together go by player: first the active player's, in any order "
        "they like, and then the opponent's."
    ),
    _house(
        "what a cost triggers comes before the effect that it pays for. Otherwise an effect "
        "finishes before its triggers start, and new triggers go ahead of waiting ones. "
        "A stun with no printed end lasts until it is lifted. Damage is redirected only once."
    ),
    _house(
        "a token vanishes when it leaves play, and a player with 30 servants makes no more. A card "
        "goes to its owner's piles, and a servant that changes sides is new to its controller."
    ),
)

_ENDING = (
    _house(
        "you lose as soon as you have no lab cards and no rooms, whatever the cause. A nexus is "
        "not a room. Damage beyond the last lab card is lost. An effect that damages an empty lab "
        "takes fortification first, and then scraps one room, chosen by the effect's controller."
    ),
    _house(
        "the game is drawn if both players lose at once, by agreement, on an endless loop, or "
        "after 20 turns in a row with both labs empty, no room destroyed and no fortification "
        "brought to a new low."
    ),
)

_BY_MAIL = (
    Text(
        "Send your whole turn in one message, a command to a line. Your servants are s1, s2 and so "
        "on, the enemy's e1, e2, and your rooms r1, r2. Names work too, and can be shortened."
    ),
    Text(
        "discard Glass Newt\nroom Ember Sprite\nreagents Glass Newt, Slag Beetle\n"
        "assemble Rivet Rat\nattack s1 -> e2, s3 -> lab\nend"
    ),
    Text(
        "Your first purchase expends all your reagents, and costs are paid "
        "for you. Say “keep r2” before it to hold a reagent back for a trap. “undo” takes back a "
        "move, until something hidden is revealed or your opponent is asked. Until then they see "
        "nothing of it."
    ),
    Text(
        "Between “attack” and “end” you can seal orders for the battle, such as “priority e2, e1” "
        "or “cleanup dispatch s2 if damaged”. “end auto” leaves such choices to the server. If one "
        "comes up that you did not cover, you are asked."
    ),
    Text(
        "A defence is one message too: “spring r2”, “block s1 -> e3”, “end”. Your own turn follows "
        "at once. You are asked whenever you have a reagent that could pay for a trap, whether or "
        "not you have one, so a pause gives nothing away."
    ),
    Table(
        ("Standing order", "Meaning"),
        tuple(
            (f"standing {topic} {word}", meaning)
            for topic, words in POLICIES.items()
            for word, meaning in words.items()
            if word != "ask"
        ),
    ),
    Text("“standing blocks ask”, and the same for the others, goes back to asking you."),
)

RULEBOOK = (
    Section("About this version", _ABOUT),
    Section("The idea", _IDEA),
    Section("Cards", _CARDS),
    Section("Setting up", _SETUP),
    Section("A turn", _TURN),
    Section("Familiars", _FAMILIARS),
    Section("Battle", _BATTLE),
    Section("Keywords and timing", _WORDS),
    Section("How a game ends", _ENDING),
    Section("Playing by mail", _BY_MAIL),
)
