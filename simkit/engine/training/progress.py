"""How far a learner has got. It is all that is needed to go on, so an iteration's end is a checkpoint."""

from dataclasses import asdict, dataclass, fields
from typing import Any, NamedTuple

from simkit.engine.learned.shopping import Engine
from simkit.engine.network.saving import network_as_data, network_from
from simkit.engine.network.weights import Network

_LONGEST = 6  # a game of practice is cut off at this many times the usual length


class Scales(NamedTuple):
    """What is usual in recent games. It keeps rewards near 1, whatever the game counts in."""

    score: float = 0.0
    score_spread: float = 1.0
    standing_spread: float = 1.0
    length: float = 1.0
    agreement: float = 1.0  # from -1 to 1: how far more points go with more reward


@dataclass(frozen=True)
class Gauges:
    """Running figures, by which each batch sets the next."""

    scales: Scales = Scales()  # noqa: RUF009 (it is a tuple)
    decisions_in_a_game: float = 0.0  # for one seat
    advantage_size: float = 0.3
    batches: int = 0
    work: float = 0.0  # for one decision
    win_rate: float = 0.0  # the trainee's

    @property
    def most_turns(self) -> int:
        return int(_LONGEST * self.scales.length) + 20


@dataclass(frozen=True)
class Progress:
    network: Network
    budget: int  # it is cut short if the learner stops improving
    counts_games: bool = False  # or else the budget is of decisions
    decisions: int = 0
    games: int = 0
    gauges: Gauges = Gauges()
    past: tuple[Network, ...] = ()  # its own at the ends of earlier iterations, the oldest first
    idle_iterations: int = 0  # in a row, in which it has not improved
    may_stop_early: bool = True
    is_adapting: bool = False  # it already plays well, so its iterations need not start small
    first_chunk: int = 100  # decisions, in each part of its first batch
    settles_from: int = 0  # what was spent when it stopped improving, and the share of its training that
    settled_share: float = 0.0  # was then behind it
    last_share: float = 1.0  # below 1, others are to go on from it
    earlier_batches: int = 0  # those that the network has behind it, where it goes on without a break
    engines: tuple[Engine, ...] | None = None  # that it has found, once it has looked
    mean: Network | None = None  # of its weights at the ends of so many iterations
    in_the_mean: int = 0

    @property
    def spent(self) -> int:
        return self.games if self.counts_games else self.decisions

    @property
    def is_done(self) -> bool:
        return self.spent >= self.budget

    @property
    def share(self) -> float:
        """Of its training, from 0 to 1."""
        of_the_rest = (self.spent - self.settles_from) / (self.budget - self.settles_from)
        return min(self.last_share, self.settled_share + (self.last_share - self.settled_share) * of_the_rest)


def progress_as_data(progress: Progress) -> dict[str, Any]:
    return {
        **{each.name: getattr(progress, each.name) for each in fields(progress)},
        "network": network_as_data(progress.network),
        "mean": progress.mean and network_as_data(progress.mean),
        "gauges": asdict(progress.gauges),
        "past": [network_as_data(network) for network in progress.past],
    }


def progress_from(data: Any) -> Progress:
    parts = {
        "network": network_from(data["network"]),
        "mean": data["mean"] and network_from(data["mean"]),
        "gauges": Gauges(**data["gauges"] | {"scales": Scales(*data["gauges"]["scales"])}),
        "past": tuple(network_from(each) for each in data["past"]),
        "engines": data["engines"]
        and tuple(Engine(tuple(kinds), tuple(cards), *rest) for kinds, cards, *rest in data["engines"]),
    }
    return Progress(**data | parts)
