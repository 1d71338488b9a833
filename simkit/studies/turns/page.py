"""What `turns` prints."""

from math import ceil

from simkit.render.page import Line, Page, Table, paragraphs
from simkit.render.words import capitalised, counted, listed
from simkit.studies.common import notices, phrases
from simkit.studies.common.summary import has_rivals
from simkit.studies.turns.summary import MetricRow, TurnsSummary, curves_of

MOST_COLUMNS = 10
MOST_TABLES = 8
MOST_SIDES = 8
_MOST_RUNS = 3


def turns_page(summary: TurnsSummary) -> Page:
    size = f"{counted(summary['players'], 'players')}, {counted(summary['games'], 'games')}"
    about = f"{summary['side']} turn by turn" if summary["side"] else "turn by turn"
    metrics = by_interest(summary)
    tables: list[Page] = [
        [Line(f"{finding(summary, row)}.", "strong"), table_of(summary, row)] for row in metrics[:MOST_TABLES]
    ]
    notes = [explanation(summary)] if metrics else ["The score and the metrics were 0 in every round."]
    if rest := [row["metric"] for row in metrics[MOST_TABLES:]]:
        notes.append(f"Also in --json and --out, or with --metric: {', '.join(rest)}.")
    return paragraphs(
        [
            Line(f"{summary['title']}: {about}, {size}, seed {summary['seed']}", "strong"),
            Line(f"Play: {phrases.lineup(summary)}"),
            *notices.caveats(summary),
        ],
        *tables,
        [Line(note, "quiet") for note in notes],
        notices.footer(summary, summary["timing"]),
    )


def by_interest(summary: TurnsSummary) -> list[MetricRow]:
    """First those on which winners differ most."""
    return sorted(summary["metrics"], key=lambda row: -abs(row["gap"]))


def explanation(summary: TurnsSummary) -> str:
    return (
        f"Each figure is one player's mean in a {summary['axis']}, over the games that got so far."
        " Winners may do a thing because they are ahead, so a gap shows no cause."
    )


def meaning(row: MetricRow) -> str:
    return f"{row['help']}, as it begins" if row["is_a_level"] else row["help"]


def finding(summary: TurnsSummary, row: MetricRow) -> str:
    about, unit = capitalised(row["help"]), summary["axis"].split()[0]
    winners, losers = ("winners", "losers") if has_rivals(summary) else ("tables that win", "those that lose")
    ways = {word: rounds for word, rounds in (("more", row["more_in"]), ("less", row["less_in"])) if rounds}
    if not ways:
        return f"{about}: {winners} do not clearly differ from {losers}"
    (word, rounds), *other = ways.items()
    text = f"{about}: {winners} have {word} than {losers} in {_in_runs(rounds, unit)}"
    if other:
        return f"{text}, and less in {_in_runs(row['less_in'], unit)}"
    return f"{text}, most clearly in {unit} {row['widest_in']}" if len(rounds) > 1 else text


def _in_runs(rounds: list[int], unit: str) -> str:
    """As in "rounds 1 to 4 and 7"."""
    firsts = [number for number in rounds if number - 1 not in rounds]
    lasts = [number for number in rounds if number + 1 not in rounds]
    if len(firsts) > _MOST_RUNS:
        return f"{len(rounds)} of {unit}s {rounds[0]} to {rounds[-1]}"
    runs = [
        str(first) if first == last else f"{first} to {last}"
        for first, last in zip(firsts, lasts, strict=True)
    ]
    return f"{unit}{'s' * (len(rounds) > 1)} {listed(runs)}"


def table_of(summary: TurnsSummary, row: MetricRow) -> Table:
    curves = {name.capitalize(): points for name, points in curves_of(summary, row["metric"], True).items()}
    if len(of_sides := curves_of(summary, row["metric"], False)) <= MOST_SIDES:
        curves |= {group_name(summary, name): points for name, points in of_sides.items()}
    rounds = sorted({point["round"] for points in curves.values() for point in points})
    shown = rounds[:: max(1, ceil(len(rounds) / MOST_COLUMNS))]
    rows = []
    for name, points in curves.items():
        values = {point["round"]: point["value"] for point in points}
        rows.append([name, *(_cell(values.get(number), row["is_rate"]) for number in shown)])
    return Table(
        [f"{row['metric']}, by {summary['axis'].split()[0]}", *(f">{number}" for number in shown)], rows
    )


def group_name(summary: TurnsSummary, side: str) -> str:
    if summary["side"] is None:
        return side
    return f"{'Against' if has_rivals(summary) else 'With'} {side}"


def _cell(value: float | None, is_rate: bool) -> str:
    if value is None:
        return "-"
    return f"{value:.1%}" if is_rate else f"{value:,.0f}" if abs(value) >= 100 else f"{value:.2f}"
