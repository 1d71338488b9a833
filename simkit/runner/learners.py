"""The network of each training run: from memory, from the cache, or by training it now."""

from collections.abc import Sequence
from functools import partial

from simkit.engine.build import Build
from simkit.engine.identity import training_key
from simkit.engine.network.weights import Network
from simkit.engine.training.learner import TrainingRun
from simkit.engine.training.progress import Progress
from simkit.errors import Interrupted
from simkit.runner import careers
from simkit.runner.careers import Career
from simkit.runner.interrupts import CtrlC
from simkit.runner.machines import Machines
from simkit.runner.training import Trainee, train


class Learners:
    def __init__(self, build: Build, machines: Machines, is_quiet: bool = False) -> None:
        self._build, self._machines, self._is_quiet = build, machines, is_quiet
        self.finished: dict[TrainingRun, Network] = {}
        self._unfinished: dict[TrainingRun, Career] = {}  # after Ctrl-C

    def best_so_far(self, runs: Sequence[TrainingRun]) -> tuple[Network, ...]:
        """After Ctrl-C: those that finished, or else those under way, or else what they go on from."""
        finished = [self.finished[each] for each in runs if each in self.finished]
        under_way = [self._unfinished[each].player(each) for each in runs if each in self._unfinished]
        return tuple(finished or under_way or dict.fromkeys(each.earlier for each in runs if each.earlier))

    def train_all(self, training_runs: Sequence[TrainingRun], ctrl_c: CtrlC) -> list[Network]:
        """Raises Interrupted after Ctrl-C, and keeps what was learned until then."""
        new: dict[TrainingRun, Career] = {}
        for each in dict.fromkeys(training_runs):
            if each not in self.finished:
                key = training_key(each, self._build)
                if network := careers.stored_player(key):
                    self.finished[each] = network
                else:
                    new[each] = careers.stored_career(key) or Career(each.beginning())

        def on_iteration(training_run: TrainingRun, progress: Progress) -> None:
            new[training_run].advance_to(progress)
            if progress.is_done:
                self.keep(training_run, new.pop(training_run))

        trainees = [
            Trainee(each, career.progress, partial(on_iteration, each)) for each, career in new.items()
        ]
        try:
            self.train(trainees, ctrl_c, is_quiet=self._is_quiet)
        except Interrupted:
            self._unfinished = {each: career for each, career in new.items() if career.progress.spent}
            for each, career in self._unfinished.items():
                careers.store_career(training_key(each, self._build), career)
            raise
        return [self.finished[each] for each in training_runs]

    def train(self, trainees: Sequence[Trainee], ctrl_c: CtrlC, is_quiet: bool = False) -> None:
        """From wherever each has got to. Raises Interrupted after Ctrl-C."""
        if trainees := [each for each in trainees if not each.progress.is_done]:
            with self._machines.executor(self._build, ctrl_c) as executor:
                train(trainees, self._build, executor, is_quiet)

    def keep(self, training_run: TrainingRun, finished: Career) -> None:
        network = self.finished[training_run] = finished.player(training_run)
        careers.store_player(training_key(training_run, self._build), network)
