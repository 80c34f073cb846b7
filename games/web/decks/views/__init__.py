"""The deck pages' views."""
