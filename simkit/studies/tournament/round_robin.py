"""Each policy alone at a table of each other."""

from collections.abc import Sequence
from itertools import combinations, permutations
from statistics import fmean

from simkit.engine.builtin_policies import contender_of
from simkit.engine.match import Contender, Match
from simkit.engine.tally import Tally
from simkit.engine.task import Task
from simkit.errors import InputError
from simkit.inputs.arguments import Count
from simkit.stats import rivalry
from simkit.stats.intervals import ALPHA, Estimate, mean_of
from simkit.studies.common import aims, duels
from simkit.studies.common.planning import read_blocks
from simkit.studies.common.session import Session, reseeded
from simkit.studies.common.summary import as_mean_score, as_share, as_win_rate, share_bounds
from simkit.studies.tournament.rating import Ratings, rate
from simkit.studies.tournament.summary import Pairing, RankedPolicy, Rated, RoundRobinSummary, by_aim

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
    if not match.has_rivals:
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
    scores: dict[str, list[Estimate]] = {}
    played = [(task.match, tally) for task, tally in zip(tasks, session.play(tasks), strict=True)]
    for duel, tally in played:
        for lone, table in _sides(duel):
            standing = duels.standing(duel, tally, lone, ALPHA, ALPHA / len(tasks))
            cells.append({"policy": lone.label, "against": table.label, **standing})
            win_rates.setdefault(lone.label, []).append(duels.win_rate(duel, tally, lone, ALPHA))
            shares.setdefault(lone.label, []).append(duels.share(duel, tally, lone, ALPHA))
            scores.setdefault(lone.label, []).append(duels.mean_score(duel, tally, lone, ALPHA))

    has_rivals, aim = match.has_rivals, aims.aim_at(match)
    ratings = rate(session, match, played) if has_rivals else Ratings({}, {}, 0.0)
    ranking: list[RankedPolicy] = [
        {
            "policy": name,
            **as_win_rate(mean_of(win_rates[name])),
            **as_share(mean_of(shares[name])),
            **as_mean_score(mean_of(scores[name])),
            "length": fmean(cell["length"] for cell in cells if cell["policy"] == name),
            **ratings.by_policy.get(name, Rated()),
        }
        for name in win_rates
    ]
    if aim != "wins":
        edges = _edges_by_aim(played, tolerance)
    else:
        edges = _edges_over_fair(cells) if has_rivals else _gaps_between_tables(cells)
    ranking.sort(key=lambda row: -by_aim(row, aim))
    if has_rivals:
        ranking.sort(key=lambda row: ratings.order[row["policy"]], reverse=True)
    if aim == "turns":
        # Speed counts only between those that win as often.
        defeats = [loser for _, loser in rivalry.victories(edges, list(win_rates), tolerance)]
        ranking.sort(key=lambda row: defeats.count(row["policy"]))
    names = [row["policy"] for row in ranking]
    victories = rivalry.victories(edges, names, tolerance)
    verdict = rivalry.dominance(edges, names, tolerance)
    cells.sort(key=lambda cell: (names.index(cell["policy"]), names.index(cell["against"])))
    return {
        **session.summary("tournament", match, tasks),
        "ladder": False,
        "aim": aim,
        "unit": match.game.unit,
        "tolerance": tolerance,
        "ranking": ranking,
        "matrix": cells if has_rivals else [],
        "mix_unplayed": ratings.unplayed,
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


def _edges_by_aim(played: Sequence[tuple[Match, Tally]], tolerance: float) -> rivalry.Edges:
    match, alpha = played[0][0], ALPHA / (2 * len(played))
    unit = aims.unit_of(match, [tally for _, tally in played])
    if not match.has_rivals:
        return {
            (one[0].lineup[0].label, other[0].lineup[0].label): aims.edge(one, other, unit, alpha, tolerance)
            for one, other in permutations(played, 2)
        }
    return {
        (lone.label, table.label): aims.gap(
            aims.merit(duel, tally, lone, alpha), aims.merit(duel, tally, table, alpha), unit
        )
        for duel, tally in played
        for lone, table in _sides(duel)
    }
