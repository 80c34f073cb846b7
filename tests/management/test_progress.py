"""Long commands show progress on a terminal, and nowhere else."""

import sys
from io import StringIO

import pytest
from django.core.management import call_command


class Terminal(StringIO):
    def isatty(self):
        return True


@pytest.mark.parametrize("stream", [Terminal, StringIO])
def test_progress_is_drawn_only_on_a_terminal(transactional_db, tmp_path, monkeypatch, stream):
    commands = {
        "Playing": ["simulate", "antidote", "--games", "1"],
        "Opening": ["checkgames"],
        "Saving": ["backup", tmp_path / "site.zip"],
        "Restoring": ["restore", tmp_path / "site.zip"],
    }
    for label, command in commands.items():
        out, errors = StringIO(), stream()
        monkeypatch.setattr(sys, "stderr", errors)
        call_command(*command, stdout=out)
        assert label not in out.getvalue()
        if stream is Terminal:
            assert label in errors.getvalue()
        else:
            assert errors.getvalue() == ""
