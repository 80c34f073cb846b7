"""A season's rules and results in words, the same on its page as in its mail."""

from fractions import Fraction

from games.engine.refusals import listed
from games.leagues.models import League, Round
from games.leagues.scoring.figures import figure, ordinal
from games.leagues.seasons.plan import Format, Overrun
from games.models import Game
from games.play.clocks.durations import in_words
from games.rules import rules_named

OVERRUN_RULES = {
    Overrun.BOTS: "Bots play out any unfinished game from where it stands.",
    Overrun.SLOWEST: (
        "In an unfinished game, the player whose clock ran longest is last and the rest tie."
    ),
    Overrun.DRAW: "An unfinished game is a draw.",
    Overrun.ORGANISER: (
        "An organiser decides any unfinished game. After 3 days without a decision, bots play it "
        "out."
    ),
}
_PAIRING = {
    Format.TABLES: (
        "Each round's tables spread who meets whom, who teams up and who sits where. Byes and "
        "tables of another size go first to those who have had the fewest."
    ),
    Format.SWISS: (
        "You meet someone on about the same points, and never the same person twice. A bye goes "
        "to the lowest player who has had none."
    ),
    Format.ROUND_ROBIN: "Everyone meets everyone once.",
    Format.DOUBLE_ROUND_ROBIN: "Everyone meets everyone twice, once from each seat.",
}
_DECKS = (
    "If you choose none, you get a ready deck by lot. A finished game shows both lists to "
    "whoever can see it."
)


def points(value: Fraction) -> str:
    return f"{figure(value)} point{'' if value == 1 else 's'}"


def round_name(named: Round) -> str:
    return f"the {named.knockout.lower()}" if named.knockout else f"round {named.number}"


def shape(league: League) -> str:
    """Such as `Swiss, 5 rounds, then a knockout for the top 4`."""
    plan = league.plan
    words = [f"Tables of {plan.table_size}" if plan.format == Format.TABLES else plan.format.label]
    if rounds := league.round_count or plan.rounds:
        words.append(f"{rounds} round{'' if rounds == 1 else 's'}")
    if plan.knockout:
        words.append(f"then a knockout for the top {plan.knockout}")
    return ", ".join(words)


def stated_rules(league: League) -> list[tuple[str, str]]:
    """Every rule that can decide a place, under its heading."""
    return [*_playing(league), *_scoring(league), *_comings_and_goings(league)]


def _playing(league: League) -> list[tuple[str, str]]:
    plan, terms, rules = league.plan, league.terms, rules_named(league.rules)
    chosen = [
        f"{o.label}: {o.choices.get(terms.options.get(o.name, o.default))}." for o in rules.options
    ]
    late = Game.Absence(terms.absence).label
    stated = [
        ("Format", f"{shape(league)}. {_PAIRING[plan.format]}"),
        ("Game", " ".join([f"{rules.title}.", *chosen])),
        ("Clock", f"{str(terms.clock).capitalize()}. When time runs out: {late.lower()}."),
        (
            "Rounds",
            "A round closes when its last game ends, and the next starts at once. It lasts at most "
            f"{in_words(plan.round_length)}"
            + (", or its share of the time to the end date. " if league.ends_at else ". ")
            + OVERRUN_RULES[plan.overrun],
        ),
        (
            "Vacation",
            "It stops your clock, as far as the clock above allows, but not the round. A stopped "
            "clock never makes you absent or the slowest, and you can still move. If you "
            "will be away at the close, ask an organiser to extend the round.",
        ),
    ]
    if rules.decks:
        change = (
            "Decks are locked from the start, or from your first game if you enter late."
            if plan.lock_decks
            else "You can change deck between rounds."
        )
        stated.append(("Decks", f"{change} {_DECKS}"))
    return stated


def _scoring(league: League) -> list[tuple[str, str]]:
    plan = league.plan
    scale = listed([f"{figure(p)} for {ordinal(n)}" for n, p in enumerate(plan.scale, 1)])
    by_place = f"{scale}. Those who tie share the points of their places."
    if plan.table_size > 2:
        by_place += " At a table of another size, the same scale is spread over its places."
    if rules_named(league.rules).teams(plan.table_size):
        by_place += " Each player gets their team's points."
    bye = {
        Format.TABLES: "A bye is worth the average of the places.",
        Format.SWISS: "A bye is worth a win.",
    }.get(plan.format, "With an odd count everyone rests in turn, for no points.")
    order = "; then ".join(f"{each.label} ({each.meaning})" for each in plan.tie_breaks)
    stated = [
        ("Points", f"{by_place} {bye} A void or abandoned game counts for nothing."),
        (
            "Tie-breaks",
            f"{order}. Byes add nothing to these. Players still level share the place; where one "
            "must go ahead, seeding decides: last season's finish, then rating, then lot.",
        ),
    ]
    if plan.knockout:
        text = (
            "Each round the best player left meets the lowest, and the best get any byes. A draw "
            "or a void game goes to the higher seed. It decides the top places and adds no points."
        )
        stated.append(("Knockout", text))
    if plan.divisions > 1:
        text = (
            f"Up to {plan.divisions}. Between seasons the top {plan.promoted} of each change "
            f"places with the bottom {plan.promoted} of the one above, or half of a division if "
            "that is fewer. Newcomers start at the bottom, and spare places go to the best of "
            "those who stayed down. The relegated, then newcomers, get one only if the divisions "
            "would be very uneven without them."
        )
        stated.append(("Divisions", text))
    if plan.renews:
        stated.append(("Next season", "It opens as this one ends, and you enter it afresh."))
    return stated


def _comings_and_goings(league: League) -> list[tuple[str, str]]:
    all_play_all = league.plan.format.legs
    return [
        (
            "Forfeits and bots",
            "If you resign you are last. If you forfeit, or a bot holds your seat as the game "
            "ends, you are last and get no points. Two such absences in a row withdraw you.",
        ),
        (
            "Substitutes",
            "A substitute plays for whoever was drawn in the seat, who gets the points.",
        ),
        (
            "Withdrawing",
            "Your results stand and a game in progress is forfeited. First place goes to the best "
            "player who stayed. "
            + ("Your remaining opponents each get a win. " if all_play_all else "")
            + "A suspended player sits out, for no points.",
        ),
        (
            "Entering late",
            "You can enter until the last round is drawn, and play from the next round with no "
            "points for those you missed."
            + (" You need a free place in the schedule." if all_play_all else ""),
        ),
        (
            "Corrections",
            "Standings are worked out from the games each time, so a corrected or voided result "
            "counts at once. Rounds that are already drawn stand. After the finish, you are told "
            "if your place or the title changes.",
        ),
    ]
