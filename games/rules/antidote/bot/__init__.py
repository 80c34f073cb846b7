"""The bots. Each sees its own seat's view and nothing else."""
