"""The console, and a player's side of moderation."""
