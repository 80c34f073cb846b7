"""A game is played, and its export verified, under the edition of the rules that dealt it."""

import pytest
from msgspec.structs import replace

from games.engine import Refusal, Setup
from games.engine.export.verification import Difference, verify
from games.engine.saving import UnreadableState
from games.engine.testing import Match
from games.play.history import export
from games.rules import registered
from games.rules.antidote.rules import Antidote
from tests.support.tables import log_of, play_to_the_end, start

SHORT = {"rounds": "1"}


class Louder(Antidote):
    edition = Antidote.edition + 1

    def play(self, state, seat, command, log):
        if self.edition > Antidote.edition:
            log.public("Hear ye!")
        super().play(state, seat, command, log)


def test_a_game_in_progress_keeps_its_edition_and_a_new_one_gets_the_latest(db, monkeypatch):
    old = start(1, bots=2, options=SHORT)
    monkeypatch.setitem(registered(), "antidote", Louder())
    new = start(1, bots=2, options=SHORT)
    assert "Hear ye!" not in log_of(play_to_the_end(old))
    assert "Hear ye!" in log_of(play_to_the_end(new))

    old, new = export.transcript(old.pk), export.transcript(new.pk)
    assert (old.edition, new.edition) == (str(Antidote.edition), str(Louder.edition))
    for game, other in ((old, new), (new, old)):
        assert len(verify(Louder(), game)) == 4  # no line about what was left out
        with pytest.raises(Refusal, match=r"deal|Move"):
            verify(Louder(), replace(game, edition=other.edition))


def test_a_game_of_a_later_edition_is_not_opened_by_earlier_rules():
    saved = Match.start(Louder(), Setup(3, "any"))[0].save()
    with pytest.raises(UnreadableState, match=f"edition {Louder.edition} is unknown"):
        Match.load(Antidote(), saved, "")


def test_the_log_is_still_compared_once_the_saved_state_has_a_newer_form(db):
    class Upgraded(Antidote):
        upgrades = (*Antidote.upgrades, lambda state: state)

    game = export.transcript(play_to_the_end(start(1, bots=2, options=SHORT)).pk)
    assert "hashes were not compared" in verify(Upgraded(), game)[-2]
    game.moves[0].log.pop()
    with pytest.raises(Difference, match="The deal: the export has no further line"):
        verify(Upgraded(), game)
