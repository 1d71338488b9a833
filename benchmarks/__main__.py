"""Runs the named benchmarks, or all of them, and prints each figure beside its target."""

import platform
import sys

from benchmarks import (
    batches,
    footprint,
    growth,
    learning,
    peers,
    scaling,
    search,
    speed,
    targets,
    twins,
    waiting,
)
from simkit.runner.machines import cores

PARTS = {
    "speed": speed.per_core,
    "flow": speed.straight_line_rules,
    "c": twins.against_c,
    "openspiel": peers.against_open_spiel,
    "pgx": peers.against_pgx,
    "search": search.against_open_spiel,
    "learning": learning.against_dqn,
    "strength": learning.strength,
    "stepping": peers.stepping,
    "cores": scaling.many_cores,
    "learner": scaling.one_learner,
    "sweep": batches.sweep,
    "cluster": batches.cluster,
    "start": footprint.start_up,
    "fresh": footprint.fresh_machine,
    "edit": waiting.edit_loop,
    "verdict": waiting.verdict,
    "memory": footprint.memory,
    "growth": growth.ten_times,
}

if __name__ == "__main__":
    if unknown := set(sys.argv[1:]) - set(PARTS):
        sys.exit(f"unknown benchmark {unknown.pop()!r}; choose from {', '.join(PARTS)}")
    print(f"{platform.machine()}, {cores()} cores, Python {platform.python_version()}")
    for name in sys.argv[1:] or PARTS:
        print(f"\n{PARTS[name].__doc__}")
        for line in PARTS[name]():
            print(f"  {line}", flush=True)
    for line in targets.table():
        print(line)
