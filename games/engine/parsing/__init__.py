"""From a typed line to a command that fits a prompt, and back to text."""
