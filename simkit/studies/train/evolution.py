"""The generations of a training, and the play-off that ends it."""

from collections import Counter
from collections.abc import Sequence
from statistics import fmean
from typing import NamedTuple

from simkit.engine.columns import Columns
from simkit.engine.match import Contender, Match
from simkit.engine.tally import Tally
from simkit.engine.task import Task
from simkit.inputs.policies import with_values
from simkit.kit.settings import Knob
from simkit.render.progress import progress_bar
from simkit.stats.intervals import ALPHA, Estimate, estimate, mean_of
from simkit.studies.common import duels
from simkit.studies.common.planning import divided_up, read_blocks
from simkit.studies.common.session import Session, reseeded
from simkit.studies.train.optimiser import POPULATION, Optimiser
from simkit.studies.train.summary import AtTable, HistoryRow

SELF = "self"  # as an opponent: the policy as trained so far
FINALISTS = 6
TRAINING, PLAYING_OFF, CONFIRMING = range(3)  # each has deals of its own
_FEWEST_AT_A_TABLE = 500  # games; setting one up costs about as much


class Opposition(NamedTuple):
    """One table to train at."""

    match: Match  # every seat plays the starting policy
    rival: Contender | None  # None stands for SELF

    def described(self) -> AtTable:
        against = self.rival.label if self.rival else SELF
        return {"players": self.match.players, "against": against if self.match.has_rivals else None}


class Showing(NamedTuple):
    """How one candidate did at one table."""

    win_rate: float
    fitness: float


def evolve(
    session: Session,
    tables: Sequence[Opposition],
    knobs: dict[str, Knob],
    step: float,
    generations: int,
    games: int,
) -> tuple[list[Contender], list[HistoryRow]]:
    """The optimiser's best guess, then each generation's winner from the last back; and how they all did."""
    best = start = tables[0].match.lineup[0]
    values = {key: value for key, value in start.values if not isinstance(value, Contender)}
    optimiser = Optimiser(knobs, values, step, tables[0].match.seed)
    history: list[HistoryRow] = []
    winners: list[Contender] = []
    # Taking turns gives each table a vote, however little is at stake there. With so few games, noise
    # makes the votes follow the stakes.
    take_turns = games < _FEWEST_AT_A_TABLE * POPULATION * len(tables)
    with progress_bar(generations, "generations") as show_progress:
        for generation in range(generations):
            in_play = [tables[generation % len(tables)]] if take_turns else tables
            ruleset = in_play[0].match.ruleset
            candidates = [with_values(start, each, ruleset) for each in optimiser.ask()]
            win_rates, fitness = dict.fromkeys(candidates, 0.0), dict.fromkeys(candidates, 0.0)
            for table in in_play:
                deals = reseeded(table.match, TRAINING, generation)
                showings = _try(
                    session, deals, candidates, table.rival or best, divided_up(games, len(in_play))
                )
                if not showings:
                    return [best, *reversed(winners)], history
                for candidate, showing in showings.items():
                    win_rates[candidate] += showing.win_rate
                    fitness[candidate] += showing.fitness
                mean = fmean(showings[each].win_rate for each in candidates)
                history.append({"generation": generation + 1, **table.described(), "win_rate": mean})
            optimiser.tell([fitness[each] for each in candidates])
            best = with_values(start, optimiser.best(), ruleset)
            winners.append(max(win_rates, key=lambda each: win_rates[each]))
            show_progress(generation + 1)
    return [best, *reversed(winners)], history


def _try(
    session: Session, match: Match, candidates: Sequence[Contender], rival: Contender, games: int
) -> dict[Contender, Showing]:
    """All on the same deals. It gives nothing after Ctrl-C."""
    matches = {each: duels.duel(match, each, rival) for each in candidates}
    tallies = [tally for tally in session.play_some(_sharing(games, list(matches.values()))) if tally]
    if session.ctrl_c.pressed:
        return {}
    worth = _worth_of_a_point(tallies)
    showings = {}
    for (candidate, duel), tally in zip(matches.items(), tallies, strict=True):
        win_rate, lead = _win_rate_and_lead(duel, tally)
        showings[candidate] = Showing(win_rate, win_rate + worth * lead)
    return showings


def _sharing(games: int, matches: Sequence[Match]) -> list[Task]:
    return [Task(each, (read_blocks(divided_up(games, len(matches)), each),)) for each in matches]


def play_off(
    session: Session, tables: Sequence[Opposition], hopefuls: Sequence[Contender], games: int
) -> Contender:
    """The optimiser's mean may lie in a dip between good values, so it must beat the generations' winners."""
    mean, *others = dict.fromkeys(hopefuls)
    spacing = max(1, divided_up(len(others), FINALISTS - 1))
    finalists = [mean, *others[::spacing]]
    matches = [
        duels.duel(reseeded(table.match, PLAYING_OFF, number), finalist, table.rival or mean)
        for finalist in finalists
        for number, table in enumerate(tables)
    ]
    tallies = [tally for tally in session.play_some(_sharing(games, matches)) if tally]
    if session.ctrl_c.pressed:
        return mean
    win_rates: dict[Contender, list[Estimate]] = {each: [] for each in finalists}
    for match, tally in zip(matches, tallies, strict=True):
        win_rates[match.lineup[0]].append(duels.win_rate(match, tally, match.lineup[0], ALPHA))

    def merit(finalist: Contender) -> float:
        found = mean_of(win_rates[finalist])
        # Among equals the mean is the better bet, so another must be ahead by about a standard error.
        handicap = 0 if finalist is mean else min(1, found.reach / 2)
        return found.number - handicap

    return max(finalists, key=merit)


def _win_rate_and_lead(match: Match, tally: Tally) -> tuple[float, float]:
    """Of the first policy. The lead is in points, over any rivals."""
    columns = Columns(match).by_name

    def figure(policy: Contender, name: str) -> float:
        return estimate(tally, columns[f"policy.{policy.label}.{name}"]).value or 0.0

    lone, rival = match.lineup[0], match.lineup[-1]
    lead = figure(lone, "mean_score")
    if match.has_rivals:
        lead -= figure(rival, "mean_score")
    return figure(lone, "win_rate"), lead


def _worth_of_a_point(tallies: Sequence[Tally]) -> float:
    """The slope of winning on score. Points are less noisy than wins, but count only as far as they win."""
    winners, scores = Counter[int](), Counter[int]()
    for tally in tallies:
        winners += tally.winning_scores
        scores += tally.winning_scores + tally.other_scores
    seats = scores.total()
    total = sum(score * count for score, count in scores.items())
    variance = seats * sum(score * score * count for score, count in scores.items()) - total * total
    covariance = seats * sum(score * count for score, count in winners.items()) - total * winners.total()
    return covariance / variance if variance else 0.0
