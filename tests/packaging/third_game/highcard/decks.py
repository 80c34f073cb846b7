"""Decks of five different cards. A card set is a name on each line, lowest first."""

from games.engine import CheckedDeck, DeckRules, Fault, Faults

STANDARD = "Pawn\nPage\nSquire\nKnight\nBaron\nEarl\nDuke\nQueen\nEmperor\n"
SIZE = 5


class Decks(DeckRules):
    def standard_set(self):
        return STANDARD

    def check_set(self, text):
        if len(set(text.split())) < SIZE:
            raise Faults([Fault(0, f"A set has at least {SIZE} cards.")])
        return f"{len(text.split())} cards."

    def check_deck(self, text, card_set, options):
        known, lines = card_set.split(), [line.strip().title() for line in text.split("\n")]
        faults = [
            Fault(number, f"There is no {name}.")
            for number, name in enumerate(lines, start=1)
            if name and name not in known
        ]
        cards = [name for name in known if name in lines]
        if len(cards) != SIZE:
            faults.append(Fault(0, f"A deck has {SIZE} different cards."))
        if faults:
            raise Faults(faults)
        return CheckedDeck("\n".join(cards))

    def ready_decks(self, card_set, options):
        cards = card_set.split()
        return {"Commons": "\n".join(cards[:SIZE]), "Nobles": "\n".join(cards[-SIZE:])}
