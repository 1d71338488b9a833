"""Where is the luck? Each source of chance is kept as it was, while all else is drawn again."""

from collections.abc import Iterator, Sequence
from dataclasses import replace
from functools import partial
from math import hypot
from typing import TypedDict

from matplotlib.axes import Axes

from simkit.kit.settings import member_names
from simkit.kit.starting_places import RANDOM_STARTS, STARTS_SOURCE
from simkit.render.dots import Dot, draw_dots, legend_above, name_rows
from simkit.render.page import Line
from simkit.stats.intervals import ALPHA, Estimate
from simkit.stats.moments import luck_share, watched
from simkit.studies.common.session import Session, reseeded
from simkit.studies.common.summary import Interval
from simkit.studies.report import remedies
from simkit.studies.report.brief import Brief
from simkit.studies.report.figures import figure
from simkit.studies.report.phrases import plain
from simkit.studies.report.section import SYMPTOM, Figure, Finding, Part, Picture, Section, Work
from simkit.studies.report.sections import skill
from simkit.studies.report.summary import ReportSummary

MOSTLY = 0.5


class Explained(Interval):
    share: float | None  # of who wins; None if every game had the same winner


class SourceRow(Explained):
    source: str


class Luck(TypedDict):
    games: int
    sources: list[SourceRow]
    rest: Explained  # by their combinations, and by the players' random choices


def plan(brief: Brief) -> Work[Luck] | None:
    chance = brief.match.game.chance
    if not chance:
        return None
    are_fixed = brief.match.ruleset.values.get(RANDOM_STARTS) is False
    sources = [each for each in chance if not (are_fixed and each.name == STARTS_SOURCE)]
    if not sources:
        return None
    tasks = []
    for source in map(int, sources):
        one, other = reseeded(brief.match, source, 0), reseeded(brief.match, source, 1)
        twin = replace(other, borrowed=(source, one.seed))
        tasks.append(replace(brief.task(one), variant=twin, watch="luck"))

    def do(session: Session) -> Luck:
        tallies, alpha = session.play(tasks), ALPHA / (len(tasks) + 1)
        shares = [
            watched(tally, "luck", partial(luck_share, brief.match, alpha=alpha), alpha) for tally in tallies
        ]
        return {
            "games": 2 * sum(tally.games for tally in tallies),
            "sources": [
                {"source": member_names(chance)[source], **_within_one(share)}
                for source, share in zip(sources, shares, strict=True)
            ],
            "rest": _within_one(_left_over(shares)),
        }

    return Work(tasks, do)


def _left_over(shares: Sequence[Estimate]) -> Estimate:
    if not all(share.bounds for share in shares):
        return Estimate(None)
    left = 1 - sum(share.number for share in shares)
    reach = hypot(*(share.reach for share in shares))
    return Estimate(left, (left - reach, left + reach))


def _within_one(share: Estimate) -> Explained:
    """Noise can take an estimate past what a share can be."""

    def clipped(part: float | None) -> float | None:
        return None if part is None else min(1.0, max(0.0, part))

    return {"share": clipped(share.value), "low": clipped(share.low), "high": clipped(share.high)}


def _explains_anything(luck: Luck) -> bool:
    return any(row["share"] is not None for row in luck["sources"])


def write(luck: Luck, summary: ReportSummary) -> Iterator[Part]:
    if not _explains_anything(luck):
        yield Line("Every game had the same winner, so there is nothing for luck to explain.")
        return
    yield Line(
        "Between equal players, how much of who wins does each source of chance settle by itself?"
        " Each is kept as it was while all else is drawn again."
        " The rest is luck too, since the players are equal: it is how the sources fall together, and the"
        " players' own random choices. It is no measure of skill."
    )
    yield Picture("luck")


def findings(luck: Luck, summary: ReportSummary) -> Iterator[Finding]:
    ladder = skill.SECTION.found_in(summary)
    if len(luck["sources"]) == 1 and not (ladder and ladder["verdict"] == "luck"):
        return  # between equal players, a game's only source of chance is bound to explain everything
    for row in luck["sources"]:
        if row["share"] is not None and (row["low"] or 0) > MOSTLY:
            detail = f"Between equal players, the luck of the {plain(row['source'])} alone explains"
            detail += f" {row['share']:.0%} of who wins."
            yield Finding(
                SYMPTOM * (row["share"] - MOSTLY),
                "One piece of luck decides the game",
                detail,
                remedies.advice(
                    f"Narrow what the {plain(row['source'])} can give, or draw on it more often and for less."
                ),
            )


def figures(luck: Luck, summary: ReportSummary) -> dict[str, Figure]:
    if not _explains_anything(luck):
        return {}
    rows: list[SourceRow] = [*luck["sources"], {"source": "several kinds of luck together", **luck["rest"]}]
    return {"luck": figure(summary, partial(_draw, rows), rows, lines=1.8 * len(rows), games=luck["games"])}


def _draw(rows: Sequence[SourceRow], ax: Axes) -> str:
    draw_dots(ax, [Dot(row["share"], row["low"], row["high"]) for row in rows], "95% intervals")
    name_rows(ax, [plain(row["source"]) for row in rows])
    for place, row in enumerate(rows):
        if (share := row["share"]) is not None:
            ax.annotate(f"{share:.0%}", (100 * share, place), (0, 5), textcoords="offset points", ha="center")
    ax.set(xlim=(-4, 104), xlabel="Part of who wins that it explains (%)")
    legend_above(ax)
    *sources, rest = rows
    top = max(sources, key=lambda row: row["share"] or 0)
    name, share = plain(top["source"]), top["share"] or 0
    if (rest["share"] or 0) > share:
        return f"No one piece of luck decides: the largest, the {name}, explains {share:.0%} of who wins"
    return f"By itself, the luck of the {name} explains most: {share:.0%} of who wins"


SECTION = Section(
    name="luck",
    title="Where is the luck?",
    lacking="the game has no source of chance",
    plan=plan,
    write=write,
    figures=figures,
    figure_names=lambda game: ("luck",),
    findings=findings,
)
