"""Setting up: starter familiars, the deal, who goes first, and mulligans."""

from games.engine import Command, listed, who
from games.rules.labmayhem.play import moving
from games.rules.labmayhem.play.position import GameInPlay, counted
from games.rules.labmayhem.state import FAMILIAR, Frame, Question

HAND = 7


def pick_starters(game: GameInPlay, frame: Frame) -> None:
    picks = []
    for seat, side in enumerate(game.sides):
        starters = {name: name for name in sorted(side.lab) if game.cards[name].starter}
        question = Question("starter", seat, "Choose your starter familiar.", options=starters)
        picks.append(side.starter or (starters and game.pick(frame, f"starter {seat}", question)))
    for seat, (side, name) in enumerate(zip(game.sides, picks, strict=True)):
        side.starter = ""
        if isinstance(name, str) and name:
            side.lab.remove(name)
            moving.put_in_play(game, seat, name).zone = FAMILIAR
            game.say(seat, f"starts with {name} as familiar.")
        else:
            game.say(seat, "starts without a familiar.")
    for seat, side in enumerate(game.sides):
        side.lab = game.table.dice.shuffled(sorted(side.lab))
        moving.draw(game, seat, HAND)
    chooser = game.table.dice.below(2)
    game.say(chooser, "wins the toss.")
    game.push("toss", chooser)


def choose_first(game: GameInPlay, frame: Frame) -> None:
    options = {"first": "first", "second": "second"}
    text = "Do you start first or second? The first player skips one draw."
    first = game.pick(frame, "first", Question("first", frame.seat, text, options=options))
    game.table.active = frame.seat if first == "first" else 1 - frame.seat
    game.say(game.table.active, "will go first.")
    game.push("first turn")
    game.push("mulligan", 1 - frame.seat)
    game.push("mulligan", frame.seat)


def offer_mulligan(game: GameInPlay, frame: Frame) -> None:
    if game.sides[frame.seat].hand:
        game.table.question = Question("mulligan", frame.seat)


def mulligan(game: GameInPlay, seat: int, command: Command) -> None:
    side, names = game.sides[seat], command.many("cards")
    for name in names:
        side.hand.remove(name)
    side.set_aside += names
    game.say(seat, f"mulligans {counted(len(names), 'card')}.")
    moving.draw(game, seat, len(names) - bool(side.mulligans))
    side.mulligans += 1
    game.push("mulligan", seat)


def keep_hand(game: GameInPlay, seat: int, command: Command) -> None:
    game.say(seat, f"keeps a hand of {len(game.sides[seat].hand)}.")


def begin_play(game: GameInPlay, frame: Frame) -> None:
    for seat, side in enumerate(game.sides):
        if side.set_aside:
            game.log.public(f"{who(seat)}'s mulligan vaporized {listed(side.set_aside)}.")
        side.vaporized += side.set_aside
        side.set_aside = []
    game.push("start")
