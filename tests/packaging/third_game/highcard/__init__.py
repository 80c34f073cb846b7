"""High Card, a whole game in its own package, with decks and a table of its own."""
