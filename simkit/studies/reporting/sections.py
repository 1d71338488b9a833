"""Each section of a report: the games that it needs, and what it makes of them."""

from collections import Counter
from collections.abc import Callable, Sequence
from dataclasses import replace
from math import hypot
from typing import NamedTuple

from simkit.engine.builtin_policies import contender_of
from simkit.engine.columns import WHOLE_WIN
from simkit.engine.contract import Flag
from simkit.engine.match import Match
from simkit.engine.search import search
from simkit.engine.simulator import Simulator
from simkit.engine.task import Task
from simkit.engine.watch.tension import STAGES
from simkit.inputs.policies import careless
from simkit.kit.settings import member_names
from simkit.stats.intervals import ALPHA, Estimate, quantile
from simkit.stats.moments import luck_share, ratio_of, steady_leader
from simkit.studies import cards as card_study
from simkit.studies import duels, playing, tournament
from simkit.studies import ladder as ladders
from simkit.studies.question import Question
from simkit.studies.replay import told
from simkit.studies.reporting import fairness
from simkit.studies.result import Summary
from simkit.studies.run_result import summarise
from simkit.studies.session import Session, reseeded

FIGURES = (
    *("seats", "play", "roles", "length", "scores", "points", "margins", "ranking", "matrix", "ladder"),
    *("cards", "events", "tension", "luck", "assumptions"),
)
MAX_OTHER_POLICIES = 6
_FEWEST_GAMES = 500


class Effort(NamedTuple):
    games: int  # for one table, at most
    decisions: float  # fewer games are played where they would take more decisions than this
    iterations: tuple[int, ...]
    search_work: float


EFFORTS = {
    "quick": Effort(20_000, 8e5, (8,), 1e7),
    "standard": Effort(100_000, 6e6, (16, 32, 64), 1.5e8),
    "deep": Effort(1_000_000, 6e7, (64, 128, 256, 512), 5e9),
}


class Brief(NamedTuple):
    match: Match
    question: Question
    games: int  # for one table; each section takes some multiple of it
    effort: Effort

    def task(self, match: Match, times: float = 1) -> Task:
        return Task(match, (playing.read_blocks(max(1, int(times * self.games)), match),))


class Step(NamedTuple):
    tasks: Sequence[Task]
    work: Callable[[Session], Summary | None]  # None where the game gives it nothing to go on


_NOTHING = Step((), lambda session: None)


def games_for(match: Match, effort: Effort) -> int:
    cost, usual = max(1.0, playing.decisions_in(match)), match.lineup[0]
    if usual.policy.choose is search:
        cost *= int(str(dict(usual.values)["iterations"])) * cost / 2
    return min(effort.games, max(_FEWEST_GAMES, int(float(f"{effort.decisions / cost:.2g}"))))


def main(brief: Brief) -> Step:
    """The usual table, which several sections draw on."""
    task = brief.task(brief.match, 2)

    def work(session: Session) -> Summary:
        (tally,) = session.play([task])
        run, metrics = summarise(brief.match, brief.question, tally, True), brief.match.game.metrics
        return {
            "run": run._summary,
            "table": fairness.verdict_at(brief.match, brief.question, tally),
            "topics": {each.name: each.topic for each in metrics if each.topic},
        } | {name: run._tables[name] for name in ("lengths", "scores")}

    return Step([task], work)


def _verdicts(brief: Brief, session: Session, tasks: Sequence[Task]) -> list[Summary]:
    tallies = session.play(tasks)
    return [
        fairness.verdict_at(task.match, brief.question, tally, ALPHA / len(tasks))
        for task, tally in zip(tasks, tallies, strict=True)
    ]


def seats(brief: Brief) -> Step:
    match, usual, sizes = brief.match, brief.match.lineup[0], list(fairness.at_other_sizes(brief.match))
    own = [contender_of(match.game, each.name) for each in match.game.policies][:MAX_OTHER_POLICIES]
    noisy = careless(usual, match.ruleset)
    others = [
        replace(match, lineup=(each,) * match.players)
        for each in dict.fromkeys([noisy, *own])
        if each != usual
    ]
    by_players = [brief.task(each, 2) for each in sizes if isinstance(each, Match)]
    by_policy = [brief.task(each) for each in others]

    def work(session: Session) -> Summary:
        found = _verdicts(brief, session, [*by_players, *by_policy])
        tables = found[: len(by_players)]
        ours = next(table for table in tables if table["players"] == match.players)
        rest = [table | {"disagrees": fairness.disagree(ours, table)} for table in found[len(by_players) :]]
        skipped = [each for each in sizes if isinstance(each, int)]
        return {"by_players": tables, "by_policy": [ours | {"disagrees": False}, *rest], "skipped": skipped}

    return Step([*by_players, *by_policy], work)


def _watched(brief: Brief) -> Task:
    return replace(brief.task(brief.match), watch="tension")


def scores(brief: Brief) -> Step:
    if not duels.has_rivals(brief.match):
        return Step((), lambda session: {"margins": []})

    def work(session: Session) -> Summary:
        (tally,) = session.play([_watched(brief)])
        margins = Counter(
            {
                int(name.split()[1]): count
                for name, (count, *_) in tally.moments.items()
                if name.startswith("margin ")
            }
        )
        rows = [{"margin": margin, "games": games} for margin, games in sorted(margins.items())]
        return {"margins": rows} | (
            {f"p{part}": quantile(margins, part) for part in (50, 90)} if rows else {}
        )

    return Step([_watched(brief)], work)


def strategies(brief: Brief) -> Step:
    match, field = brief.match, tournament.read_field(brief.match)
    if any(each.label in ("default", "random") for each in field):
        return _NOTHING
    tasks = tournament.pairings(match, field, max(1, brief.games // 2))

    def work(session: Session) -> Summary:
        part, tolerance = session.part(), brief.question.tolerance
        found = tournament.standings(tasks, part.play(tasks), tolerance)
        return part.summary("tournament", match, tasks) | {"ladder": False, "tolerance": tolerance} | found

    return Step(tasks, work)


def skill(brief: Brief) -> Step:
    match, effort = brief.match, brief.effort
    tasks = ladders.rungs_of(match, brief.games, effort.iterations, work=effort.search_work)

    def work(session: Session) -> Summary:
        part, tolerance = session.part(), brief.question.tolerance
        found = ladders.climb(match, tasks, part.play(tasks), tolerance)
        return part.summary("tournament", match, tasks) | {"ladder": True, "tolerance": tolerance} | found

    return Step(tasks, work)


def cards(brief: Brief) -> Step:
    match = brief.match
    if not match.game.decks:
        return _NOTHING
    return Step(
        card_study.planned(match, brief.games),
        lambda session: card_study.study(session.part(), match, brief.games, brief.question.tolerance),
    )


def tension(brief: Brief) -> Step:
    match = brief.match
    if not duels.has_rivals(match):
        return _NOTHING

    def work(session: Session) -> Summary:
        (tally,) = session.play([_watched(brief)])
        sides = len(set(match.teams(match.castings[0])))

        def share(name: str, scale: int = WHOLE_WIN, alpha: float = ALPHA) -> Estimate:
            return ratio_of(tally.moments[name], "rate", scale, alpha)

        stages = [
            {"played": stage / STAGES}
            | share(f"leader {stage}", alpha=ALPHA / STAGES).fields("leader_wins")
            | {"has_leader": share(f"led {stage}", 1).value, "if_steady": steady}
            for stage, steady in enumerate(steady_leader(sides, STAGES), 1)
        ]
        return {
            "games": tally.games,
            "fair": 1 / sides,
            "stages": stages,
            "lead_changes": ratio_of(tally.moments["changes"], "count", 1, ALPHA).fields(),
            "comebacks": share("comeback").fields(),
            "from_last": share("from last").fields(),
        }

    return Step([_watched(brief)], work)


def luck(brief: Brief) -> Step:
    chance, tasks = brief.match.game.chance, []
    if not chance:
        return _NOTHING
    for source in range(len(chance)):
        one, other = (reseeded(brief.match, source, side) for side in (0, 1))
        tasks.append(
            replace(brief.task(one), variant=replace(other, borrowed=(source, one.seed)), watch="luck")
        )

    def work(session: Session) -> Summary:
        tallies, alpha = session.play(tasks), ALPHA / (len(tasks) + 1)
        shares = [luck_share(brief.match, tally.moments["luck"], alpha) for tally in tallies]
        rest = Estimate(None)
        if all(share.bounds for share in shares):
            left, reach = (
                1 - sum(share.value or 0 for share in shares),
                hypot(*(share.reach for share in shares)),
            )
            rest = Estimate(left, (left - reach, left + reach))
        rows = [
            {"source": name} | _within_one(share).fields("share")
            for name, share in zip(member_names(chance), shares, strict=True)
        ]
        return {
            "games": 2 * sum(tally.games for tally in tallies),
            "sources": rows,
            "rest": _within_one(rest).fields("share"),
        }

    return Step(tasks, work)


def _within_one(share: Estimate) -> Estimate:
    """Noise can take an estimate past what a share can be."""

    def clip(part: float) -> float:
        return min(1.0, max(0.0, part))

    return Estimate(
        share.value and clip(share.value), share.bounds and (clip(share.bounds[0]), clip(share.bounds[1]))
    )


def assumptions(brief: Brief) -> Step:
    readings = list(fairness.other_readings(brief.match))
    tasks = [brief.task(each, 2) for each in (brief.match, *(match for _, _, match in readings))]

    def work(session: Session) -> Summary:
        usual, *others = _verdicts(brief, session, tasks)
        rows = [
            {"setting": key, "value": value, "assumed": brief.match.ruleset.values[key]}
            | table
            | {"flips": fairness.disagree(usual, table)}
            for (key, value, _), table in zip(readings, others, strict=True)
        ]
        return {"readings": rows}

    return Step(tasks, work)


def sample(brief: Brief) -> Step:
    return Step((), lambda session: told(Simulator(brief.match, session.plan.build, Flag()), 0))


def _from_the_main_run(brief: Brief) -> Step:
    return Step((), lambda session: {})


SECTIONS: dict[str, Callable[[Brief], Step]] = {
    "seats": seats,
    "length": _from_the_main_run,
    "scores": scores,
    "strategies": strategies,
    "skill": skill,
    "cards": cards,
    "supplies": _from_the_main_run,
    "tension": tension,
    "luck": luck,
    "assumptions": assumptions,
    "sample": sample,
}
