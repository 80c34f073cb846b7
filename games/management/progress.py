"""The progress bar of a long command."""

from typing import NoReturn

from tqdm import tqdm


def progress_bar(doing: str, unit: str, total: int | None = None) -> "tqdm[NoReturn]":
    """Drawn on standard error only if that is a terminal, and wiped at the end."""
    return tqdm(desc=doing, unit=f" {unit}", total=total, disable=None, leave=False)
