"""A board and its taps, as one document for several media."""
