"""The paragraphs of a mail about the standings: a player's own result, the table, the bracket."""

from games.engine.refusals import listed
from games.leagues.scoring.bracket import Tie, path_of
from games.leagues.scoring.figures import figure, ordinal
from games.leagues.seasons import wording
from games.leagues.seasons.outcome import Placing, SeasonOutcome
from games.leagues.seasons.record import Record

_MOST_ROWS, _MOST_NAMED = 16, 3


def title_news(record: Record, outcome: SeasonOutcome) -> str:
    champions = [record.mentions[placing.player] for placing in outcome.champions]
    if not 0 < len(champions) <= _MOST_NAMED:
        return "final standings"
    return f"{listed(champions)} {'wins' if len(champions) == 1 else 'share the title'}"


def own_round(record: Record, placing: Placing, number: int) -> str:
    for stage, tie in path_of(placing.player, record.brackets[placing.division]):
        if stage.round == number:
            return f"{stage.title}: {tie.fate(placing.player).lower()}."
    for credit in record.rows[placing.player].season:
        if credit.outcome.round == number:
            return f"Round {number}: {credit.why}. That gives you {wording.points(credit.points)}."
    return ""


def own_place(outcome: SeasonOutcome, placing: Placing) -> str:
    place = f"{'joint ' if placing.shared else ''}{ordinal(placing.position)}"
    where = f" in division {placing.division}" if len(outcome.divisions) > 1 else ""
    said = f"You are {place} of {len(outcome.divisions[placing.division])}{where}."
    if not placing.final or placing.next_division == placing.division:
        return said
    way = "promoted" if placing.next_division < placing.division else "relegated"
    return f"{said} You are {way} to division {placing.next_division}."


def table(record: Record, outcome: SeasonOutcome, division: int) -> str:
    """With the knockout, which is why the points may not fall in order."""
    lines = [_row(record, placing) for placing in outcome.divisions[division][:_MOST_ROWS]]
    paragraphs = ["\n".join(lines)]
    for stage in outcome.brackets[division]:
        ties = (_tie(record, tie) for tie in stage.ties)
        paragraphs.append("\n".join([f"{stage.title}:", *ties]))
    if outcome.brackets[division]:
        paragraphs.append("The knockout decides the top places and adds no points.")
    return "\n\n".join(paragraphs)


def points_of(placing: Placing) -> str:
    byes = f", {figure(placing.from_byes)} from byes or walkovers" if placing.from_byes else ""
    return wording.points(placing.points) + byes


def _row(record: Record, placing: Placing) -> str:
    line = f"{placing.position}. {record.mentions[placing.player]}: {points_of(placing)}"
    return f"{line} ({', '.join(placing.badges).lower()})" if placing.badges else line


def _tie(record: Record, tie: Tie) -> str:
    sides = " v ".join(record.mentions[player] for player in tie.result.players)
    if tie.through is None:
        return sides
    fate = tie.fate(tie.through).lower()
    if not tie.result.game:
        return f"{sides}: {fate}"
    return f"{sides}: {record.mentions[tie.through]} {fate}"
