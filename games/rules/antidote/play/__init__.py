"""The rules at work: the deal, what each command does, and the scoring."""
