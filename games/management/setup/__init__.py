"""The parts of `turnpost setup`."""
