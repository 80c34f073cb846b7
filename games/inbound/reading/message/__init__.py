"""The parts and headers of a mail, before anybody reads its words."""
