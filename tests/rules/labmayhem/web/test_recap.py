"""The recap tells a reader what stands, in order, and nothing that is hidden from them."""

import pytest

from games.engine.commands import command
from games.engine.dice import Dice
from games.engine.match import Match
from games.engine.rules import Setup
from games.play.lobby import lobbies
from games.rules.labmayhem.web.playback import stills_of
from tests.rules.labmayhem.duel import COAL, HOUND, OX, RULES, SNARE, ZAP, duel
from tests.rules.labmayhem.test_whole_games import KEPT_CARDS, KEPT_DECKS
from tests.support import tables


def recap(game, move, reader=1):
    return RULES.recap(game.match.state, game.waiting, move, reader)


def test_a_turn_is_retold_once_it_stands_and_without_what_was_undone():
    game = duel(mine=[HOUND], theirs=[OX], hand=[SNARE, COAL, ZAP, HOUND])
    game.play("room Snare", "assemble Zap on e1", "undo")
    assert recap(game, command("assemble", card="Hound")) == []
    game.play("assemble Hound", "attack s1 -> e1")
    stills = stills_of(beats := recap(game, command("end")))
    assert [still.lines[0] for still in stills[:2]] == [
        "{p0} plays a room.",
        "{p0} assembles Hound.",
    ]
    assert [still.is_clash for still in stills] == [False, False, False, True]
    fates = [tile.fate for tile in stills[-1].scene.near.zones["entourage"]]
    assert fates == ["−2"]
    assert not [name for name in ("Snare", "Coal", "Zap") if name in repr(beats)]


def test_a_player_is_shown_only_the_battle_of_their_own_turn():
    game = duel(mine=[HOUND], hand=[OX]).play("assemble Ox")
    assert recap(game, command("end"), reader=0) == []
    [still] = stills_of(recap(game.play("attack s1 -> lab"), command("end"), reader=0))
    assert (still.is_clash, still.scene.far.lab_fate) == (True, "−2")


@pytest.mark.parametrize("reader", [0, None])
def test_a_whole_game_is_retold_in_the_readers_own_lines_and_cards(reader):
    match, events = Match.start(RULES, Setup(2, "recap", decks=KEPT_DECKS, card_set=KEPT_CARDS))
    dice, retold, known = Dice("recap"), [], set()
    while match.waiting:
        seat = match.waiting[0]
        move, saved = RULES.easy_bot(match.view(seat), match.prompt(seat), dice), match.save()
        beats = RULES.recap(match.state, seat, move, reader)
        assert match.save() == saved
        events += match.play(seat, [move]).events
        told = " ".join(event.text for event in events if event.reaches(reader))
        known |= {*match.view(reader).faces}
        for beat in beats:
            assert [
                name for name in beat.after.faces if name not in known and name not in told
            ] == []
        retold += [line for beat in beats for line in beat.lines]
        stills_of(beats)
    log = iter(event for event in events if event.reaches(reader))
    assert all(line in log for line in retold)
    assert len(retold) > 50


def test_the_route_has_a_turn_only_once_it_stands(client, db):
    people = tables.players(2)
    terms = lobbies.Terms(rules="labmayhem", capacity=2, card_set=KEPT_CARDS, is_public=True)
    game = lobbies.start_at_once(terms, people, decks=KEPT_DECKS)
    while (view := tables.seen_by(game, mover := tables.waiting(game)[0]).view).asked != "turn":
        tables.play(game, mover, tables.good_move(game, mover))

    def stills(since="0"):
        return client.get(f"/games/{game.pk}/recap", {"since": since}).text

    before, room = stills(), view.hand[0].card
    tables.play(game, mover, f"room {room}")
    assert stills() == before
    tables.play(game, mover, "end")
    assert f"{mover.name} plays a room." in stills()
    assert not stills("9" * 17).strip()
    assert not stills("soon").strip()
    assert client.get(f"/games/{tables.start(is_public=True).pk}/recap").status_code == 404
