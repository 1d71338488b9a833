"""The text of each section of a report."""

from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass
from typing import TypeAlias

from simkit.render import cards_page, run_page, story, tournament_page, words
from simkit.render.page import Line, Table
from simkit.render.report import phrases
from simkit.render.report.phrases import VERDICTS, sentence
from simkit.render.words import Summary, counted, listed, percent, short, with_interval, written


@dataclass(frozen=True)
class Picture:
    kind: str  # left out where the report has no such figure


@dataclass(frozen=True)
class Fold:
    """Long text that starts hidden."""

    title: str
    text: str


Part: TypeAlias = Line | Table | Picture | Fold
_INTERVAL = ">95% interval"


def _verdict(table: Summary) -> str:
    roles = f"; roles {VERDICTS[table['roles']['verdict']]}" if table["roles"] else ""
    return VERDICTS[table["verdict"]] + roles


def _tables(
    tables: Sequence[Summary], summary: Summary, first: str, name: Callable[[Summary], str], note: str = ""
) -> Table:
    names = list(dict.fromkeys(row["name"] for table in tables for row in table["shares"]))
    rows = []
    for table in tables:
        shares = {row["name"]: row["share"] for row in table["shares"]}
        cells = ["" if shares.get(each) is None else f"{shares[each]:.1%}" for each in names]
        reach = max(
            (row["high"] - row["share"] for row in table["shares"] if row["high"] is not None), default=None
        )
        rows.append(
            [
                name(table),
                _verdict(table) + " (changed)" * bool(table.get(note)),
                *cells,
                "-" if reach is None else f"{100 * reach:.1f}",
            ]
        )
    return Table(
        [first, "Verdict", *(f">{sentence(phrases.who(each, summary))}" for each in names), ">± points"], rows
    )


def seats(section: Summary, summary: Summary) -> Iterator[Part]:
    limit, is_together = f"{summary['tolerance'] * 100:g} points", summary["kind"] == "cooperative"
    if is_together:
        yield Line(f"How often the table wins. It counts as fair within {limit} of the target.")
    else:
        yield Line(
            f"Shares of the games that have a winner. They count as fair within {limit} of an equal share."
        )
    yield Picture("seats")
    yield _tables(section["by_players"], summary, "Players", lambda table: str(table["players"]))
    if section["skipped"]:
        yield Line(f"These rules or roles do not allow {listed(list(map(str, section['skipped'])))} players.")
    yield Picture("roles")
    yield Line(f"The same with {counted(summary['players'], 'players')}, when everyone plays another way:")
    yield Picture("play")
    yield _tables(
        section["by_policy"], summary, "Everyone plays", lambda table: short(table["policy"]), "disagrees"
    )
    yield Line("`noise=0.1` makes one move in ten at random.", "quiet")


def length(section: Summary, summary: Summary) -> Iterator[Part]:
    run, pace = summary["main"]["run"], summary["pace"]
    found = run["length"]
    mean, low, high = (
        f"{found[key] * pace / 60:,.{int(found['mean'] * pace < 600)}f}" for key in ("mean", "p5", "p95")
    )
    yield from run_page.length_and_outcomes(run)
    each = f"{written(pace)} seconds for each of the {found['unit']}"
    yield Line(
        f"At an assumed {each}, that is {mean} minutes, and nine games in ten take {words.span(low, high)}."
    )
    yield Picture("length")
    tables = (summary["sections"].get("seats") or {}).get("by_players", ())
    rows = [
        [str(each["players"]), f"{each['length']:,.1f}", f"{each['length'] * pace / 60:,.0f}"]
        for each in tables
    ]
    yield from [Table(["Players", f">Mean {found['unit']}", ">Minutes"], rows)] * (len(rows) > 1)


def _metrics(summary: Summary, topic: str) -> Iterator[Part]:
    for rows in phrases.of_topic(summary, topic):
        cells = [
            [row["item"] or "overall", *with_interval(row["value"], row["low"], row["high"], row["is_rate"])]
            for row in rows
        ]
        yield Table(
            [sentence(rows[0]["help"]), ">Share" if rows[0]["is_rate"] else ">Mean", _INTERVAL], cells
        )


def scores(section: Summary, summary: Summary) -> Iterator[Part]:
    run = summary["main"]["run"]
    yield from (Picture("scores"), Picture("points"))
    if section["margins"]:
        unit, outcomes = summary["score_unit"], run["outcomes"]
        yield Line(
            f"Half of all wins are {phrases.by_margin(section['p50'], unit)},"
            f" and nine in ten {phrases.by_margin(section['p90'], unit)}."
            f" {percent(outcomes['shared'])} of games end in a tie,"
            f" and {percent(outcomes['no_winner'])} with no winner."
        )
        yield Picture("margins")
    yield from _metrics(summary, "endings")
    yield from _metrics(summary, "eliminations")
    yield from (Picture(f"curve-{curve['metric']}") for curve in run["curves"])


def strategies(section: Summary, summary: Summary) -> Iterator[Part]:
    yield Line(f"{tournament_page.dominance(section)}.", "strong")
    yield from (Picture("ranking"), Picture("matrix"))
    yield from tournament_page.standings(section)
    yield Table(
        ["Style", "How it plays"],
        [[row["policy"], section["helps"][row["policy"]]] for row in section["ranking"]],
    )


def skill(section: Summary, summary: Summary) -> Iterator[Part]:
    yield Line(f"{tournament_page.luck(section)}.", "strong")
    yield Line(
        "`random` takes any legal move, `noise` is the chance of one such move, and `search` thinks ahead by"
        " imagining so many games before each move."
        " The challenger's edge is how far the best of them gets ahead."
    )
    yield Picture("ladder")
    yield from tournament_page.rungs(section)
    yield Line(tournament_page.challengers_edge(section))


def cards(section: Summary, summary: Summary) -> Iterator[Part]:
    if section["cards"]:
        yield from (
            Line(f"{cards_page.finding(section, 60)}.", "strong"),
            Picture("cards"),
            *cards_page.held_cards(section),
        )
    if section["events"]:
        yield from (Picture("events"), *cards_page.event_cards(section))


def supplies(section: Summary, summary: Summary) -> Iterator[Part]:
    yield from _metrics(summary, "supplies")


def tension(section: Summary, summary: Summary) -> Iterator[Part]:
    if not phrases.shows_a_leader(section):
        yield Line("The score does not show who is winning until the end, so there is no lead to follow.")
        return
    yield Line(
        "The leader is whoever is alone in front on points, were the game scored then."
        " Under steady scoring, every"
        " part of the game counts alike; a curve well above that one means that it is settled early."
    )
    yield Picture("tension")
    rows = [
        [
            label,
            *with_interval(
                section[key]["value"], section[key]["low"], section[key]["high"], key != "lead_changes"
            ),
        ]
        for key, label in (
            ("lead_changes", "Changes of leader, looking after each tenth of the game"),
            ("comebacks", "Wins by a player who was behind at halfway"),
            ("from_last", "Wins by a player who was last, or joint last, at halfway"),
        )
    ]
    yield Table(["In games with a winner", ">Mean", _INTERVAL], rows)


def luck(section: Summary, summary: Summary) -> Iterator[Part]:
    if all(row["share"] is None for row in section["sources"]):
        yield Line("Every game had the same winner, so there is nothing for luck to explain.")
        return
    yield Line(
        "Between equal players, how much of who wins does each source of chance settle by"
        " itself? Each is kept as it"
        " was while all else is drawn again. The rest comes from their combinations, and from play."
    )
    yield Picture("luck")


def assumptions(section: Summary, summary: Summary) -> Iterator[Part]:
    readings, usual = section["readings"], summary["main"]["table"]
    if readings:
        flips = listed([phrases.reading(row) for row in readings if row["flips"]])
        subject = phrases.SUBJECTS[summary["kind"]]
        yield Line(
            f"The verdict on the {subject} changes with {flips}."
            if flips
            else f"No other reading clearly changes the verdict on the {subject}.",
            "strong",
        )
        yield Picture("assumptions")
        rows = [
            [
                phrases.reading(row),
                _verdict(row) + " (changed)" * row.get("flips", False),
                f"{row['length']:,.1f}",
                percent(row["no_winner"]),
            ]
            for row in (usual, *readings)
        ]
        yield Table(
            ["Reading", "Verdict", f">Mean {summary['main']['run']['length']['unit']}", ">No winner"], rows
        )
    tried = {row["setting"] for row in readings}
    rows = [
        [*[*each.split(": ", 1), ""][:2], "yes" if each.partition("=")[0] in tried else "no"]
        for each in summary["assumptions"]
    ]
    yield (
        Table(["Assumed", "Meaning", "Varied"], rows) if rows else Line("Nothing in these rules is assumed.")
    )


def sample(section: Summary, summary: Summary) -> Iterator[Part]:
    yield Line(story.ending(section))
    yield story.final_scores(section)
    yield Fold("The whole game, move by move", story.lines_of(section))
    yield Line(words.replay_command(section, section["index"]), verbatim=True)


SECTIONS: dict[str, tuple[str, Callable[[Summary, Summary], Iterator[Part]]]] = {
    "seats": ("Is it fair?", seats),
    "length": ("How long does it take?", length),
    "scores": ("How is it won?", scores),
    "strategies": ("Is one strategy dominant?", strategies),
    "skill": ("Is it just luck?", skill),
    "cards": ("Which cards are off?", cards),
    "supplies": ("What runs out?", supplies),
    "tension": ("Does it stay close?", tension),
    "luck": ("Where is the luck?", luck),
    "assumptions": ("What was assumed?", assumptions),
    "sample": ("One game", sample),
}
LACKING = {
    "strategies": "the game has fewer than two styles of play besides `default`",
    "cards": "the game declares no decks",
    "supplies": "the game has no metric with the topic `supplies`",
    "tension": "the players are not rivals",
    "luck": "the game has no source of chance",
}
