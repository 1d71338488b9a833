"""Small trials, for a study to size its work by."""

from dataclasses import replace

from simkit.engine.match import Match
from simkit.engine.simulator import Simulator
from simkit.engine.task import Task
from simkit.errors import Interrupted
from simkit.kit.context import MOVE
from simkit.runner.interrupts import CtrlC
from simkit.runner.playing import play
from simkit.runner.workload import Workload, workload_for

_PILOT_GAMES = 8
_SAMPLE_SECONDS = 0.075


def decisions_in(match: Match) -> float:
    """The mean over a few games: a measure of their cost that is the same on every machine."""

    def count(simulator: Simulator) -> float:
        moves = 0
        for game in range(_PILOT_GAMES):
            entries, _ = simulator.trace(game)
            moves += sum(entry.event == MOVE for entry in entries)
        return moves / _PILOT_GAMES

    return workload_for([Task(match, ())]).with_simulator(match, count)


def seconds_for_a_game(workload: Workload, task: Task, ctrl_c: CtrlC) -> float:
    """From a moment's play, on this machine's threads."""
    here = replace(
        workload, machines=replace(workload.machines, cluster=None), players=workload.players.sketch()
    )
    blocks = here.machines.threads
    while True:
        timing = play(replace(here, tasks=[replace(task, stops=(blocks,))]), ctrl_c).timing
        if ctrl_c.pressed:
            raise Interrupted
        if timing["seconds"] >= _SAMPLE_SECONDS or blocks >= task.stops[-1]:
            return 1 / timing["games_per_second"]
        blocks *= 8
