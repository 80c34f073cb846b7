"""The real rules, run on a copy of the table that holds no secret, to see what would happen."""
