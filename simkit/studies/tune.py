"""`tune`: what is the smallest change that meets my goals?"""

from collections.abc import Callable, Sequence
from dataclasses import replace
from itertools import product
from typing import Any

from simkit.engine.builtin_policies import contender_of
from simkit.engine.match import Contender, Match
from simkit.engine.task import Task
from simkit.errors import InputError
from simkit.inputs.conditions import read_condition
from simkit.inputs.files.layers import FORMAT
from simkit.inputs.matches import Paths, Policies, Settings, Texts, pairs_of, policy_texts
from simkit.inputs.policies import careless, read_policy
from simkit.inputs.values import normal, several, whole_number, whole_numbers
from simkit.inputs.variants import Alternatives, Variants, read_grid
from simkit.kit import Game
from simkit.render.rule_files import settings_file
from simkit.render.sweep_page import describe_cell
from simkit.render.tune_page import RULES_FILE, figure_names, flat_rows, tune_page
from simkit.stats.intervals import ALPHA
from simkit.studies import playing, race, saving
from simkit.studies.goals import Trial, size_of_change, status_of
from simkit.studies.question import Question, read_question
from simkit.studies.race import Candidate
from simkit.studies.result import Summary
from simkit.studies.run_result import summarise
from simkit.studies.session import Session, open_session

DEFAULT_GAMES = 40_000
_FRESH_DEALS = race.ROUNDS


class TuneResult(saving.Charted):
    """Holds the DataFrame `finalists`. Give `settings` to any command as `set`."""

    def __init__(self, summary: Summary) -> None:
        super().__init__(summary, {"finalists": flat_rows(summary)}, tune_page)

    @property
    def verdict(self) -> str:
        return str(self._summary["verdict"])

    @property
    def settings(self) -> dict[str, Any]:
        return dict(self._summary["best"]["settings"])

    def _texts(self) -> dict[str, str]:
        summary = self._summary
        if summary["best"]["status"] == "failed":
            return {}
        about = f"{summary['title']}, tuned for {', '.join(summary['goals'])}: {summary['verdict']}"
        return {
            RULES_FILE: settings_file(
                about, summary["game"], FORMAT, summary["settings_given"] | self.settings
            )
        }


def tune(
    game: str | Game,
    *,
    vary: Alternatives = None,
    goal: Texts = None,
    confirm_with: Texts = None,
    players: Any = None,
    games: int | float | str | None = None,
    seed: int | str = 0,
    policy: Policies = None,
    set: Settings = None,
    rules: Paths = None,
    add: Paths = None,
    plugin: Paths = None,
    role: Texts = None,
    tolerance: float | str = 2,
    target: float | str | None = None,
    threads: int | str | None = None,
    cluster: Any = None,
    out: saving.Out = None,
) -> TuneResult:
    """Search a grid of rules for the smallest change that meets every goal at each number of `players`."""
    grid, goals = _read_grid(vary), several(goal, "goal")
    if not goals:
        raise InputError("say what to aim for, as in --goal fair-seats or --goal length=45..50")
    if len(policy_texts(policy)) > 1:
        raise InputError("tune takes one --policy; name others to check the answer under with --confirm-with")
    shared = {"players": None, "policy": policy, "settings": set, "fixed_seats": False, "seed": seed}
    variants = Variants(game, rules=rules, add=add, plugin=plugin, role=role, **shared)
    counts = sorted(whole_numbers(players, "--players", 1, 10**6)) or [variants.match().players]

    def tables_of(settings: dict[str, Any]) -> list[tuple[Match, Question]]:
        matches = [variants.match([("players", count), *settings.items()]) for count in counts]
        return [
            (
                each,
                replace(
                    read_question(each, tolerance, target, None),
                    conditions=[read_condition(text, each, "--goal") for text in goals],
                ),
            )
            for each in matches
        ]

    unchanged, candidates, refused = _read_candidates(grid, tables_of)
    match = unchanged.tables[-1][0]
    others = [
        read_policy(text, match.ruleset) for text in several(confirm_with, "confirm_with")
    ] or _other_play(match)
    count = DEFAULT_GAMES if games is None else whole_number(games, "--games", 1, playing.MAX_GAMES)
    path = saving.read_out(out)
    plan = playing.make_plan(_at_most(candidates, others, count), threads, cluster)
    with open_session(
        plan, path, "tune", [*saving.names_of(["finalists"], figure_names(len(goals))), RULES_FILE]
    ) as session:
        finalists, unsettled = race.race(session, candidates, count)
        found = _confirm(session, unchanged, finalists, others, count)
        if unsettled and found["verdict"] == "failed":
            found["verdict"] = "undecided"
        summary = session.summary("tune", match, plan.tasks) | {
            "vary": grid,
            "goals": [each.text for each in unchanged.tables[-1][1].conditions],
            "player_counts": counts,
            "tolerance": unchanged.tables[-1][1].tolerance,
            "candidates": len(candidates),
            "refused": refused,
        }
        return session.finish(TuneResult(summary | found))


def _read_grid(vary: Alternatives) -> dict[str, list[Any]]:
    if not pairs_of(vary, "vary"):
        raise InputError("say which settings to vary, as in --vary KEY=24..48:4")
    grid = read_grid(vary)
    for key in grid:
        if normal(key).partition(".")[0] in ("players", "policy", "rules", "add"):
            advice = "To hold the goals at several tables, give --players 2,3,4 or --confirm-with POLICY"
            raise InputError(f"tune varies settings and cells of tables, not {key}. {advice}")
    return grid


def _read_candidates(
    grid: dict[str, list[Any]], tables_of: Callable[[dict[str, Any]], list[tuple[Match, Question]]]
) -> tuple[Candidate, list[Candidate], list[str]]:
    """The rules as they are, which compete too; all the candidates; and why any cannot be played."""
    unchanged, changed, refused = Candidate({}, 0, tables_of({})), [], []
    for values in product(*grid.values()):
        settings = dict(zip(grid, values, strict=True))
        try:
            tables = tables_of(settings)
        except InputError as error:
            refused.append(f"with {describe_cell(settings)}: {str(error).replace('--set ', '--vary ')}")
            continue
        if size := size_of_change(unchanged.tables[-1][0].ruleset, tables[-1][0].ruleset):
            changed.append(Candidate(settings, size, tables))
        elif not unchanged.settings:
            unchanged = replace(unchanged, settings=settings)
    if not changed:
        raise InputError(refused[0] if refused else "--vary changes nothing at this number of players")
    return unchanged, [unchanged, *changed], refused


def _other_play(match: Match) -> list[Contender]:
    """A careless player, and the first of the game's other policies."""
    usual = match.lineup[0]
    own = [each.name for each in match.game.policies if each is not usual.policy]
    noisy = careless(usual, match.ruleset)
    return [noisy, *(contender_of(match.game, name) for name in own[:1])]


def _played_by(candidate: Candidate, policy: Contender) -> Candidate:
    tables = [
        (replace(match, lineup=(policy,) * match.players), question) for match, question in candidate.tables
    ]
    return replace(candidate, tables=tables)


def _at_most(candidates: Sequence[Candidate], others: Sequence[Contender], games: int) -> list[Task]:
    """About the most that it could play, for an experiment's estimate."""
    rounds = [
        (race.room_in(number, len(candidates)), race.games_in(number, games)) for number in range(race.ROUNDS)
    ]
    total = sum(room * each for room, each in rounds) + (race.FINALISTS + 1) * games
    parts = [(candidates[0], total), *((_played_by(candidates[-1], policy), games) for policy in others)]
    return [
        Task(match, (playing.read_blocks(count, match),)) for each, count in parts for match, _ in each.tables
    ]


def _confirm(
    session: Session,
    unchanged: Candidate,
    finalists: list[Candidate],
    others: Sequence[Contender],
    games: int,
) -> Summary:
    """Only these games are reported, since those of the search flatter whatever they picked."""
    fresh = race.try_all(
        session, list(dict.fromkeys([*finalists, unchanged])), _FRESH_DEALS, games, ALPHA / len(finalists)
    )

    def rank(each: Candidate) -> tuple[int, float, int]:
        status = ("met", "undecided", "failed").index(status_of(fresh[each]))
        if each is unchanged and max(trial.miss for trial in fresh[each]) <= 0:
            return status, 0, -1  # nothing speaks for a change
        # Of those that miss, the search's order holds: picking again would flatter these games too.
        return (
            status,
            each.size * (status == 0),
            finalists.index(each) if each in finalists else len(finalists),
        )

    best, *rest = sorted(fresh, key=rank)
    verdict: str = status_of(fresh[best])
    elsewhere = race.try_all(
        session,
        [_played_by(best, each) for each in others if verdict != "failed"],
        _FRESH_DEALS,
        games,
        ALPHA,
    )
    if verdict == "met" and any(status_of(trials) == "failed" for trials in elsewhere.values()):
        verdict = "depends on play"
    runs = [
        summarise(each.match, replace(each.question, conditions=[]), each.tally, True)._summary
        for each in fresh[best]
    ]
    return {
        "verdict": verdict,
        "best": _entry(best, fresh[best]) | {"results": runs},
        "near_ties": [_entry(each, fresh[each]) for each in rest if each is not unchanged],
        "unchanged": _entry(unchanged, fresh[unchanged]),
        "other_policies": [_entry(each, trials) for each, trials in elsewhere.items()],
    }


def _entry(candidate: Candidate, trials: Sequence[Trial]) -> Summary:
    return {
        "settings": candidate.settings,
        "change": candidate.size,
        "policy": trials[0].match.lineup[0].label,
        "status": status_of(trials),
        "goals": [{"players": trial.match.players} | goal for trial in trials for goal in trial.goals],
    }
