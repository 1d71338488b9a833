"""The generations of a training, and the play-off that ends it."""

from collections import Counter
from collections.abc import Sequence
from statistics import fmean
from typing import Any, TypeAlias

from simkit.engine.columns import Columns
from simkit.engine.match import Contender, Match
from simkit.engine.tally import Tally
from simkit.engine.task import Task
from simkit.inputs.policies import with_values
from simkit.kit.settings import Knob
from simkit.render.progress import progress_bar
from simkit.stats.intervals import ALPHA, Estimate, estimate, mean_of
from simkit.studies import duels, playing
from simkit.studies.optimiser import POPULATION, Optimiser
from simkit.studies.result import Summary
from simkit.studies.session import Session, reseeded

SELF = "self"  # as an opponent: the policy as trained so far
FINALISTS = 6
TRAINING, PLAYING_OFF, CONFIRMING = range(3)  # each has deals of its own
Tables: TypeAlias = list[tuple[Match, Contender | None]]  # each with its opponent, or None for SELF
_FEWEST_AT_A_TABLE = 500  # games; setting one up costs about as much


def evolve(
    session: Session, tables: Tables, knobs: dict[str, Knob], step: float, generations: int, games: int
) -> tuple[list[Contender], list[Summary]]:
    """The optimiser's best guess, followed by each generation's winner; and how the generations did."""
    best = start = tables[0][0].lineup[0]
    values: Any = dict(start.values)
    optimiser = Optimiser(knobs, values, step, tables[0][0].seed)
    history, winners = list[Summary](), list[Contender]()
    # Taking turns gives each table a vote, however little is at stake there. With so few games, noise
    # makes the votes follow the stakes.
    take_turns = games < _FEWEST_AT_A_TABLE * POPULATION * len(tables)
    with progress_bar(generations, "generations") as show_progress:
        for generation in range(generations):
            now = [tables[generation % len(tables)]] if take_turns else tables
            candidates = [with_values(start, each, now[0][0].ruleset) for each in optimiser.ask()]
            rates, fitness = dict.fromkeys(candidates, 0.0), dict.fromkeys(candidates, 0.0)
            for match, rival in now:
                deals = reseeded(match, TRAINING, generation)
                found = _try(session, deals, candidates, rival or best, -(-games // len(now)))
                if not found:
                    return [best, *reversed(winners)], history
                for each, (rate, value) in found.items():
                    rates[each] += rate
                    fitness[each] += value
                mean = fmean(found[each][0] for each in candidates)
                history.append({"generation": generation + 1} | table_of(match, rival) | {"win_rate": mean})
            optimiser.tell([fitness[each] for each in candidates])
            best = with_values(start, optimiser.best(), now[0][0].ruleset)
            winners.append(max(rates, key=rates.__getitem__))
            show_progress(generation + 1)
    return [best, *reversed(winners)], history


def _try(
    session: Session, match: Match, candidates: Sequence[Contender], rival: Contender, games: int
) -> dict[Contender, tuple[float, float]]:
    """Each one's win rate and fitness, on the same deals. Nothing after Ctrl-C."""
    matches = {each: duels.duel(match, each, rival) for each in candidates}
    tallies = list(filter(None, session.play_some(_sharing(games, list(matches.values())))))
    if session.ctrl_c.pressed:
        return {}
    worth, found = _worth_of_a_point(tallies), {}
    for (each, table), tally in zip(matches.items(), tallies, strict=True):
        rate, lead = _rate_and_lead(table, tally)
        found[each] = rate, rate + worth * lead
    return found


def table_of(match: Match, rival: Contender | None) -> Summary:
    against = rival.label if rival else SELF
    return {"players": match.players, "against": against if duels.has_rivals(match) else None}


def _sharing(games: int, matches: Sequence[Match]) -> list[Task]:
    return [Task(each, (playing.read_blocks(-(-games // len(matches)), each),)) for each in matches]


def play_off(session: Session, tables: Tables, hopefuls: Sequence[Contender], games: int) -> Contender:
    """The optimiser's mean may lie in a dip between good values, so it must beat the generations' winners."""
    mean, *others = dict.fromkeys(hopefuls)
    finalists = [mean, *others[:: -(-len(others) // (FINALISTS - 1)) or 1]]
    matches = [
        duels.duel(reseeded(match, PLAYING_OFF, number), each, rival or mean)
        for each in finalists
        for number, (match, rival) in enumerate(tables)
    ]
    tallies = session.play_some(_sharing(games, matches))
    if session.ctrl_c.pressed:
        return mean
    rates: dict[Contender, list[Estimate]] = {each: [] for each in finalists}
    for match, tally in zip(matches, filter(None, tallies), strict=True):
        rates[match.lineup[0]].append(duels.win_rate(match, tally, match.lineup[0], ALPHA))
    found = {each: mean_of(parts) for each, parts in rates.items()}
    # Among equals the mean is the better bet, so another must be ahead by about a standard error.
    return max(
        found, key=lambda each: (found[each].value or 0) - (each is not mean) * min(1, found[each].reach / 2)
    )


def _rate_and_lead(match: Match, tally: Tally) -> tuple[float, float]:
    """Of the first policy. The lead is in points, over any rivals."""
    columns, label = Columns(match).by_name, match.lineup[0].label
    names = [
        f"{label}.win_rate",
        *(f"{each.label}.mean_score" for each in (match.lineup[0], match.lineup[-1])),
    ]
    rate, ours, theirs = (estimate(tally, columns[f"policy.{name}"]).value or 0.0 for name in names)
    return rate, ours - theirs * duels.has_rivals(match)


def _worth_of_a_point(tallies: Sequence[Tally]) -> float:
    """The slope of winning on score. Points are less noisy than wins, but count only as far as they win."""
    winners, others = (
        sum((getattr(each, name) for each in tallies), Counter[int]())
        for name in ("winning_scores", "other_scores")
    )
    scores = winners + others
    seats, total = scores.total(), sum(score * count for score, count in scores.items())
    spread = seats * sum(score * score * count for score, count in scores.items()) - total * total
    together = seats * sum(score * count for score, count in winners.items()) - total * winners.total()
    return together / spread if spread else 0.0
