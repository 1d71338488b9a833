"""Each policy alone at a table of each other."""

from collections.abc import Sequence
from itertools import combinations, permutations

from simkit.engine.builtin_policies import contender_of
from simkit.engine.match import Contender, Match
from simkit.engine.task import Task
from simkit.errors import InputError
from simkit.inputs.arguments import Count
from simkit.stats import rivalry
from simkit.stats.intervals import ALPHA, Estimate, mean_of
from simkit.studies.common import duels
from simkit.studies.common.planning import read_blocks
from simkit.studies.common.session import Session, reseeded
from simkit.studies.common.summary import as_share, as_win_rate, share_bounds
from simkit.studies.tournament.summary import Pairing, RankedPolicy, RoundRobinSummary

DEFAULT_GAMES = 20_000  # for each pairing
MAX_POLICIES = 12


def read_field(match: Match, named: Sequence[Contender] = ()) -> list[Contender]:
    """The game's styles, unless some are named. `default` and `random` join only where they are too few."""
    if len(set(named)) < len(named):
        raise InputError("--policy names the same policy twice", key="policy")
    if len(named) == 1 or len(named) > MAX_POLICIES:
        message = f"a tournament needs --policy from 2 to {MAX_POLICIES} times, not {len(named)}"
        raise InputError(message, key="policy")
    if named:
        return list(named)
    names = [each.name for each in match.game.policies if each.name != "default"][:MAX_POLICIES]
    for filler in ("default", "random"):
        if len(names) < 2:
            names.append(filler)
    return [contender_of(match.game, name) for name in names]


def pairings(match: Match, field: Sequence[Contender], games: Count) -> list[Task]:
    """Each has deals of its own, so that their errors are independent."""
    if not duels.has_rivals(match):
        pairs = [(each, each) for each in field]
    elif match.players == 2:
        pairs = list(combinations(field, 2))  # one match shows both sides
    else:
        pairs = list(permutations(field, 2))
    matches = [reseeded(duels.duel(match, *pair), number) for number, pair in enumerate(pairs)]
    return [Task(each, (read_blocks(games, each, DEFAULT_GAMES),)) for each in matches]


def play_all(session: Session, match: Match, tasks: Sequence[Task], tolerance: float) -> RoundRobinSummary:
    cells: list[Pairing] = []
    win_rates: dict[str, list[Estimate]] = {}
    shares: dict[str, list[Estimate]] = {}
    for task, tally in zip(tasks, session.play(tasks), strict=True):
        for lone, table in _sides(task.match):
            standing = duels.standing(task.match, tally, lone, ALPHA, ALPHA / len(tasks))
            cells.append({"policy": lone.label, "against": table.label, **standing})
            win_rates.setdefault(lone.label, []).append(duels.win_rate(task.match, tally, lone, ALPHA))
            shares.setdefault(lone.label, []).append(duels.share(task.match, tally, lone, ALPHA))

    ranking: list[RankedPolicy] = [
        {"policy": name, **as_win_rate(mean_of(win_rates[name])), **as_share(mean_of(shares[name]))}
        for name in win_rates
    ]
    ranking.sort(key=lambda row: -row["win_rate"])
    names = [row["policy"] for row in ranking]
    has_rivals = duels.has_rivals(match)
    edges = _edges_over_fair(cells) if has_rivals else _gaps_between_tables(cells)
    victories = rivalry.victories(edges, names, tolerance)
    verdict = rivalry.dominance(edges, names, tolerance)
    cells.sort(key=lambda cell: (names.index(cell["policy"]), names.index(cell["against"])))
    return {
        **session.summary("tournament", match, tasks),
        "ladder": False,
        "tolerance": tolerance,
        "ranking": ranking,
        "matrix": cells if has_rivals else [],
        "victories": [{"policy": one, "against": other} for one, other in victories],
        "cycles": rivalry.cycles(victories),
        "helps": {each.label: each.policy.help for task in tasks for each in task.match.contenders},
        "verdict": verdict.word,
        "dominant": verdict.policy,
    }


def _sides(match: Match) -> list[tuple[Contender, Contender]]:
    """Each policy that sits alone, with the policy of the rest of the table."""
    lone, table = match.contenders[0], match.contenders[-1]
    if match.players == 2 and lone != table:
        return [(lone, table), (table, lone)]
    return [(lone, table)]


def _edges_over_fair(cells: Sequence[Pairing]) -> rivalry.Edges:
    edges = {}
    for cell in cells:
        bounds, fair = share_bounds(cell), cell["fair"]
        edges[cell["policy"], cell["against"]] = (bounds[0] - fair, bounds[1] - fair) if bounds else None
    return edges


def _gaps_between_tables(cells: Sequence[Pairing]) -> rivalry.Edges:
    """Without rivals, a policy's edge over another is how much more often its table wins."""
    return {
        (one["policy"], other["policy"]): duels.gap_between(one, other)
        for one, other in permutations(cells, 2)
    }
