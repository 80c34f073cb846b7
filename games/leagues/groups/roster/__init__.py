"""Rosters: a file becomes text, the text a table, and the table's columns give people."""

from games.leagues.groups.roster.columns import Columns
from games.leagues.groups.roster.people import Person, Roster, read_roster
from games.leagues.groups.roster.table import MOST_BYTES, Line

__all__ = ["MOST_BYTES", "Columns", "Line", "Person", "Roster", "read_roster"]
