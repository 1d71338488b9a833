"""A learner's progress with its earlier selves, and both of them in the cache."""

import json
from contextlib import suppress
from dataclasses import dataclass, field, replace
from math import log
from typing import Any, Self

from simkit.engine import cache
from simkit.engine.network.history import history_of
from simkit.engine.network.saving import DAMAGE, network_as_data, network_from
from simkit.engine.network.weights import History, Network
from simkit.engine.training.learner import TrainingRun
from simkit.engine.training.progress import Progress, progress_as_data, progress_from

EARLIER_SELVES = (1 / 16, 1 / 4, 1 / 2)  # as shares of its practice
# As shares of the budget. The first are for a learner that soon levels off.
_MILESTONES = (*(2.0**-power for power in range(12, 2, -1)), *(eighths / 8 for eighths in range(2, 8)))
_FINISHED, _UNFINISHED = "networks.json", "career.json"


@dataclass
class Career:
    progress: Progress
    milestones: list[Network] = field(default_factory=list)  # itself along the way, the earliest first

    def advance_to(self, progress: Progress) -> None:
        before = self.progress.spent
        self.progress = progress
        has_passed_one = any(before < share * progress.budget <= progress.spent for share in _MILESTONES)
        if has_passed_one and not progress.is_done:
            so_far = History(progress.decisions, progress.games)
            self.milestones.append(replace(progress.network.rounded(), history=so_far))

    def as_data(self) -> dict[str, Any]:
        return {
            "progress": progress_as_data(self.progress),
            "milestones": [network_as_data(each) for each in self.milestones],
        }

    @classmethod
    def from_data(cls, data: Any) -> Self:
        return cls(progress_from(data["progress"]), [network_from(each) for each in data["milestones"]])

    def player(self, training_run: TrainingRun) -> Network:
        """Its network as it now is, with its earlier selves."""
        progress, earlier = self.progress, training_run.earlier
        before = earlier.history if earlier else History()
        network = progress.network
        if not progress.is_done:
            decisions, games = before.decisions + progress.decisions, before.games + progress.games
            history = history_of(training_run.setup.match.ruleset, decisions, games, progress.gauges.work)
            network = replace(network, history=history)
        if training_run.goes_on_by in ("adapting", "fine-tuning"):
            return replace(network, earlier_selves=())
        own = [_after(before, each) for each in self.milestones]
        candidates = [*(earlier.earlier_selves if earlier else ()), *own]
        # After very short practice some are the same, or there are none.
        wanted = [share * network.history.decisions for share in EARLIER_SELVES if candidates]
        selves = [_nearest(candidates, decisions) for decisions in wanted]
        return replace(network, earlier_selves=tuple(selves))


def _after(before: History, network: Network) -> Network:
    own = network.history
    return replace(network, history=History(before.decisions + own.decisions, before.games + own.games))


def _nearest(candidates: list[Network], decisions: float) -> Network:
    return min(candidates, key=lambda each: abs(log(each.history.decisions / decisions)))


def player_as_data(network: Network) -> list[dict[str, Any]]:
    return [network_as_data(each) for each in (network, *network.earlier_selves)]


def player_from(data: Any) -> Network:
    network, *earlier_selves = map(network_from, data)
    return replace(network, earlier_selves=tuple(earlier_selves))


def stored_player(key: str) -> Network | None:
    with cache.locked_folder(key) as folder, suppress(OSError, *DAMAGE):
        return player_from(json.loads((folder / _FINISHED).read_bytes()))
    return None


def store_player(key: str, network: Network) -> None:
    with cache.locked_folder(key) as folder, suppress(OSError):
        (folder / _FINISHED).write_text(json.dumps(player_as_data(network)), encoding="utf-8")
        (folder / _UNFINISHED).unlink(missing_ok=True)


def stored_career(key: str) -> Career | None:
    """Of a learner that Ctrl-C stopped."""
    with cache.locked_folder(key) as folder, suppress(OSError, *DAMAGE):
        return Career.from_data(json.loads((folder / _UNFINISHED).read_bytes()))
    return None


def store_career(key: str, career: Career) -> None:
    with cache.locked_folder(key) as folder, suppress(OSError):
        (folder / _UNFINISHED).write_text(json.dumps(career.as_data()), encoding="utf-8")
