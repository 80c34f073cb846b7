"""Everything about games, from the pure engine up to the pages."""

import turnpost  # noqa: F401  (serves the old import paths)
