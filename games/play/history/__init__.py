"""Looking back at a game: its replay and its export."""
