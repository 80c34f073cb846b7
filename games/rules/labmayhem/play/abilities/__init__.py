"""The card language at work: what triggers an ability, what it names and what it does."""
