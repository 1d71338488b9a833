"""Does it stay close, or does an early leader run away with it?"""

from collections.abc import Iterator
from dataclasses import replace
from functools import partial
from typing import TypedDict

from matplotlib.axes import Axes

from simkit.engine.columns import WHOLE_WIN
from simkit.engine.match import Match
from simkit.engine.tally import Tally
from simkit.engine.task import Task
from simkit.engine.watch.tension import STAGES
from simkit.render.dots import legend_above
from simkit.render.page import Line, Table
from simkit.render.style import ink, line_colour
from simkit.render.words import with_interval
from simkit.stats.intervals import ALPHA
from simkit.stats.moments import ratio_of, steady_leader
from simkit.studies.common.summary import Interval, Measure, as_measure
from simkit.studies.report import remedies
from simkit.studies.report.brief import Brief
from simkit.studies.report.figures import figure
from simkit.studies.report.section import SYMPTOM, Figure, Finding, Part, Picture, Section, Work
from simkit.studies.report.summary import ReportSummary

EARLY = 0.3  # of a game
RUNAWAY = 0.15  # beyond the chance of a leader under steady scoring
MOSTLY = 0.5  # of games must have a leader by then


class Stage(Interval):
    played: float  # the part of the game
    leader_wins: float | None
    has_leader: float | None
    if_steady: float  # how often the leader would win, if points came steadily and at random


class Tension(TypedDict):
    games: int
    fair: float
    stages: list[Stage]
    lead_changes: Measure
    comebacks: Measure
    from_last: Measure


def watched_task(brief: Brief) -> Task:
    """The usual table, with the scores noted as each game goes on."""
    return replace(brief.task(brief.match), watch="tension")


def plan(brief: Brief) -> Work[Tension] | None:
    if not brief.match.has_rivals:
        return None
    task = watched_task(brief)
    return Work([task], lambda session: _measure(brief.match, session.play([task])[0]))


def _measure(match: Match, tally: Tally) -> Tension:
    sides = len(set(match.teams(match.castings[0])))
    stages: list[Stage] = []
    for stage, steady in enumerate(steady_leader(sides, STAGES), 1):
        wins = ratio_of(tally, f"leader {stage}", "rate", WHOLE_WIN, ALPHA / STAGES)
        stages.append(
            {
                "played": stage / STAGES,
                "leader_wins": wins.value,
                "low": wins.low,
                "high": wins.high,
                "has_leader": ratio_of(tally, f"led {stage}", "rate", 1, ALPHA).value,
                "if_steady": steady,
            }
        )
    return {
        "games": tally.games,
        "fair": 1 / sides,
        "stages": stages,
        "lead_changes": as_measure(ratio_of(tally, "changes", "count", 1, ALPHA)),
        "comebacks": as_measure(ratio_of(tally, "comeback", "rate", WHOLE_WIN, ALPHA)),
        "from_last": as_measure(ratio_of(tally, "from last", "rate", WHOLE_WIN, ALPHA)),
    }


def _shows_a_leader(tension: Tension) -> bool:
    """Not where all score at the end, or where the fewest points win."""
    *earlier, last = tension["stages"]
    return any(stage["low"] is not None for stage in earlier) and (last["leader_wins"] or 1) > tension["fair"]


def write(tension: Tension, summary: ReportSummary) -> Iterator[Part]:
    if not _shows_a_leader(tension):
        yield Line("The score does not show who is winning until the end, so there is no lead to follow.")
        return
    yield Line(
        "The leader is whoever is alone in front on points, were the game scored then. Under steady scoring,"
        " every part of the game counts alike; a curve well above that one means that it is settled early."
    )
    yield Picture("tension")
    rows = [
        _row(
            "Changes of leader, looking after each tenth of the game", tension["lead_changes"], is_rate=False
        ),
        _row("Wins by a player who was behind at halfway", tension["comebacks"]),
        _row("Wins by a player who was last, or joint last, at halfway", tension["from_last"]),
    ]
    yield Table(["In games with a winner", ">Mean", ">95% interval"], rows)


def _row(label: str, found: Measure, is_rate: bool = True) -> list[str]:
    return [label, *with_interval(found["value"], found["low"], found["high"], is_rate)]


def findings(tension: Tension, summary: ReportSummary) -> Iterator[Finding]:
    early = next(stage for stage in tension["stages"] if stage["played"] == EARLY)
    wins, steady = early["leader_wins"] or 0, early["if_steady"]
    if (early["has_leader"] or 0) > MOSTLY and (early["low"] or 0) > steady + RUNAWAY:
        detail = f"Whoever leads after {EARLY:.0%} of the game wins {wins:.0%} of the time."
        detail += f" If points came steadily and at random, it would be {steady:.0%}."
        yield Finding(
            SYMPTOM * (wins - steady),
            "The early leader runs away with it",
            detail,
            remedies.advice("Reward a lead less, or give those who are behind a way to catch up."),
        )


def figures(tension: Tension, summary: ReportSummary) -> dict[str, Figure]:
    if not _shows_a_leader(tension):
        return {}
    return {"tension": figure(summary, partial(_draw, tension), tension["stages"], games=tension["games"])}


def _draw(tension: Tension, ax: Axes) -> str:
    known = [stage for stage in tension["stages"] if stage["low"] is not None]
    played = [100 * stage["played"] for stage in known]
    wins = [100 * (stage["leader_wins"] or 0) for stage in known]
    lows = [100 * (stage["low"] or 0) for stage in known]
    highs = [100 * (stage["high"] or 0) for stage in known]
    ax.plot(played, wins, "o-", markersize=4, color=line_colour(0), label="This game, 95% band")
    ax.fill_between(played, lows, highs, color=line_colour(0), alpha=0.2, linewidth=0)
    ax.plot(
        [0, *(100 * stage["played"] for stage in tension["stages"])],
        [100 * tension["fair"], *(100 * stage["if_steady"] for stage in tension["stages"])],
        ":",
        color=line_colour(1),
        linewidth=2,
        label="Steady scoring",
    )
    ax.axhline(100 * tension["fair"], color=ink(), linewidth=1, linestyle="--", label="Fair share")
    ax.set(
        xlim=(0, 102),
        ylim=(0, 103),
        xlabel="Part of the game played (%)",
        ylabel="The leader goes on to win (%)",
    )
    legend_above(ax)
    middle = min(known, key=lambda stage: abs(stage["played"] - 0.5))
    return (
        f"Whoever leads after {middle['played']:.0%} of the game wins {middle['leader_wins']:.0%} of the time"
    )


SECTION = Section(
    name="tension",
    title="Does it stay close?",
    lacking="the players are not rivals",
    plan=plan,
    write=write,
    figures=figures,
    figure_names=lambda game: ("tension",),
    findings=findings,
)
