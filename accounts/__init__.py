"""People: accounts, sign-in, addresses, time zones, sleep hours, vacation and API tokens."""

import turnpost  # noqa: F401  (serves the old import paths)
