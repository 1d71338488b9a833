"""`tournament`: is one strategy dominant?"""

from collections.abc import Sequence
from itertools import combinations, permutations
from typing import Any

from simkit.engine.builtin_policies import contender_of
from simkit.engine.match import Contender, Match
from simkit.engine.tally import Tally
from simkit.engine.task import Task
from simkit.errors import InputError
from simkit.inputs.matches import Paths, Policies, Settings, Texts, read_contenders
from simkit.inputs.values import read_tolerance
from simkit.kit import Game
from simkit.render.tournament_page import tournament_page
from simkit.stats import rivalry
from simkit.stats.intervals import ALPHA, Estimate, mean_of
from simkit.studies import duels, playing, saving
from simkit.studies import ladder as ladders
from simkit.studies.result import Summary
from simkit.studies.session import open_session, reseeded

DEFAULT_GAMES = 20_000
MAX_POLICIES = 12


class TournamentResult(saving.Charted):
    """Holds the DataFrames `ranking` and `matrix`, or for a ladder `ranking` and `rungs`."""

    def __init__(self, summary: Summary) -> None:
        names = ("ranking", "rungs" if summary["ladder"] else "matrix")
        super().__init__(summary, {name: summary[name] for name in names}, tournament_page)

    @property
    def verdict(self) -> str:
        return str(self._summary["verdict"])


def tournament(
    game: str | Game,
    *,
    policy: Policies = None,
    ladder: bool = False,
    iterations: Any = None,
    search_games: int | float | str | None = None,
    players: int | str | None = None,
    games: int | float | str | None = None,
    seed: int | str = 0,
    set: Settings = None,
    rules: Paths = None,
    add: Paths = None,
    plugin: Paths = None,
    role: Texts = None,
    tolerance: float | str = 2,
    threads: int | str | None = None,
    cluster: Any = None,
    out: saving.Out = None,
) -> TournamentResult:
    """Play each policy alone at a table of each other, `games` times; or climb a `ladder` of skill."""
    match, named = read_contenders(
        game, players, policy, set, seed, rules=rules, add=add, plugin=plugin, role=role
    )
    margin, path = read_tolerance(tolerance), saving.read_out(out)
    if ladder and len(named) > 1:
        raise InputError("a ladder takes one --policy at most: the one that the others are measured against")
    if not ladder and (iterations not in (None, (), []) or search_games is not None):
        raise InputError("--iterations and --search-games are for --ladder")
    if ladder:
        tasks = ladders.rungs_of(match, games, ladders.read_budgets(iterations), search_games)
    else:
        tasks = pairings(match, read_field(match, named), games)
    plan = playing.make_plan(tasks, threads, cluster)
    names = saving.names_of(["ranking", "matrix", "rungs"], ["ranking", "matrix", "ladder"])
    with open_session(plan, path, "tournament", names) as session:
        if ladder:
            ladders.announce_time(plan, session.ctrl_c)
            found = ladders.climb(match, tasks, session.play_some(tasks), margin)
        else:
            found = standings(tasks, session.play(tasks), margin)
        summary = session.summary("tournament", match, tasks) | {"ladder": bool(ladder), "tolerance": margin}
        return session.finish(TournamentResult(summary | found))


def read_field(match: Match, named: Sequence[Contender] = ()) -> list[Contender]:
    """The game's styles, unless some are named. `default` joins only where they are too few."""
    if len(set(named)) < len(named):
        raise InputError("--policy names the same policy twice")
    if len(named) == 1 or len(named) > MAX_POLICIES:
        raise InputError(f"a tournament needs --policy from 2 to {MAX_POLICIES} times, not {len(named)}")
    names = [each.name for each in match.game.policies if each.name != "default"][:MAX_POLICIES]
    names += ["default", "random"][: max(0, 2 - len(names))]
    return list(named) or [contender_of(match.game, name) for name in names]


def pairings(match: Match, field: Sequence[Contender], games: int | float | str | None) -> list[Task]:
    """Each has deals of its own, so that their errors are independent."""
    if not duels.has_rivals(match):
        pairs = [(each, each) for each in field]
    else:
        pairs = list((combinations if match.players == 2 else permutations)(field, 2))
    matches = [reseeded(duels.duel(match, *pair), number) for number, pair in enumerate(pairs)]
    return [Task(each, (playing.read_blocks(games, each, DEFAULT_GAMES),)) for each in matches]


def standings(tasks: Sequence[Task], tallies: Sequence[Tally], tolerance: float) -> Summary:
    has_rivals, cells = duels.has_rivals(tasks[0].match), list[Summary]()
    for task, tally in zip(tasks, tallies, strict=True):
        seated = task.match.contenders
        for lone, table in [(seated[0], seated[-1]), (seated[-1], seated[0])][
            : 1 + (len(seated) == 2 == task.match.players)
        ]:
            found = duels.standing(task.match, tally, lone, ALPHA, ALPHA / len(tasks))
            cells.append(
                {"policy": lone.label, "against": table.label}
                | found
                | {"mean": duels.share(task.match, tally, lone, ALPHA)}
            )
    ranking = [
        _ranked(name, [cell for cell in cells if cell["policy"] == name])
        for name in dict.fromkeys(cell["policy"] for cell in cells)
    ]
    ranking.sort(key=lambda row: -row["win_rate"])
    names = [row["policy"] for row in ranking]
    edges = _edges(cells) if has_rivals else _gaps(cells)
    won, verdict = rivalry.victories(edges, names, tolerance), rivalry.dominance(edges, names, tolerance)
    cells.sort(key=lambda cell: (names.index(cell["policy"]), names.index(cell["against"])))
    return {
        "ranking": ranking,
        "matrix": [{key: each for key, each in cell.items() if key != "mean"} for cell in cells] * has_rivals,
        "victories": [{"policy": one, "against": other} for one, other in won],
        "cycles": rivalry.cycles(won),
        "helps": {each.label: each.policy.help for task in tasks for each in task.match.contenders},
        "verdict": verdict.word,
        "dominant": verdict.policy,
    }


def _ranked(name: str, cells: Sequence[Summary]) -> Summary:
    rates = [Estimate.of(cell, "win_rate") for cell in cells]
    shares = mean_of([cell["mean"] for cell in cells])
    return {"policy": name} | mean_of(rates).fields("win_rate") | shares.fields("share", "share_")


def _edges(cells: Sequence[Summary]) -> rivalry.Edges:
    return {
        (cell["policy"], cell["against"]): None
        if cell["share_low"] is None
        else (cell["share_low"] - cell["fair"], cell["share_high"] - cell["fair"])
        for cell in cells
    }


def _gaps(cells: Sequence[Summary]) -> rivalry.Edges:
    """Without rivals, a policy's edge over another is how much more often its table wins."""
    return {
        (one["policy"], other["policy"]): None
        if None in (one["share_low"], other["share_low"])
        else (one["share_low"] - other["share_high"], one["share_high"] - other["share_low"])
        for one, other in permutations(cells, 2)
    }
