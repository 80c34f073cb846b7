"""What High Card's table shows."""


def caption(view):
    return f"{len(view.shown)} cards lie face up."
