"""Retired names of Lab Mayhem."""

from collections.abc import Mapping

from msgspec.structs import replace

from games.rules.labmayhem.preview import Preview, preview
from games.rules.labmayhem.view import PieceView, View


def foresee(
    view: View,
    pieces: Mapping[str, PieceView],
    attacks: Mapping[str, str],
    blocks: Mapping[str, str],
    *,
    declared: bool = True,
) -> Preview:
    outcome = preview(view, attacks, blocks)
    return replace(outcome, unattacked=()) if declared else outcome
