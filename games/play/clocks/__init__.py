"""Time: how long a player has, and what happens when it runs out."""
