"""Computer opponents that see only their own view and prompt. `answers` is the easy one."""
