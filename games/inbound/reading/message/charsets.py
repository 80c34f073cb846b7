"""Turns the bytes of a mail into text."""

import webencodings


def decoded(data: bytes, label: str = "") -> str:
    """As a browser would: by the byte order mark, else by the label, else as UTF-8."""
    encoding = webencodings.lookup(label) if label.isascii() else None
    text: str = webencodings.decode(data, encoding or webencodings.UTF8)[0]
    return text
