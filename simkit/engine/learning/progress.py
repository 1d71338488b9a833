"""How far a learner has got. It is all that is needed to go on, so a stage's end is a checkpoint."""

from dataclasses import dataclass

from simkit.engine.learning.network import Network
from simkit.engine.learning.rewards import Scales


@dataclass(frozen=True)
class Gauges:
    """Running figures, by which each batch sets the next."""

    scales: Scales = Scales()  # noqa: RUF009 (it is a tuple)
    decisions_in_a_game: float = 0.0  # for one seat
    advantage_size: float = 0.3
    entropy_weight: float = 0.01
    batches: int = 0


@dataclass(frozen=True)
class Progress:
    network: Network
    budget: int  # of decisions; it is cut short if the learner stops improving
    decisions: int = 0
    games: int = 0
    gauges: Gauges = Gauges()  # noqa: RUF009 (it is frozen)
    past: tuple[Network, ...] = ()  # its own at the ends of earlier stages, the oldest first
    idle_stages: int = 0  # in a row, in which it has not improved
    may_stop_early: bool = True
    settles_from: int = 0  # the decisions at which it stopped improving, and the share of its course that
    settled_share: float = 0.0  # was then behind it

    @property
    def is_done(self) -> bool:
        return self.decisions >= self.budget

    def share_at(self, decisions: int) -> float:
        """Of its course, from 0 to 1."""
        of_the_rest = (decisions - self.settles_from) / (self.budget - self.settles_from)
        return min(1.0, self.settled_share + (1 - self.settled_share) * of_the_rest)
