import math
import os
import subprocess
import sys
from pathlib import Path

import numpy as np
from matplotlib.patches import Rectangle

from simkit.engine.build import Build, Mode
from simkit.engine.loop import Table
from simkit.engine.naming import fill_cards
from simkit.engine.seats import context_for
from simkit.engine.simulator import Simulator
from simkit.inputs.matches import read_match
from simkit.kit import Stream, below
from simkit.kit.chance import restart
from simkit.kit.settings import fill

ROOT = Path(__file__).parents[1]
_BUILDS = {}


def simulator(game, mode=Mode.FAST, **arguments):
    match = read_match(game, **arguments)
    if (match.game, mode) not in _BUILDS:
        _BUILDS[match.game, mode] = Build(match.game, mode)
    return Simulator(match, _BUILDS[match.game, mode])


def replications(game, blocks, count=2000, **arguments):
    """Independent tallies, from consecutive deals."""
    space = simulator(game, **arguments)
    return space, [space.play(start, start + blocks).tally for start in range(0, count * blocks, blocks)]


def near(value, expected, sd, samples):
    """Within three standard errors."""
    return abs(value - expected) <= 3 * sd / math.sqrt(samples)


def near_rate(value, expected, samples):
    return near(value, expected, math.sqrt(expected * (1 - expected)), samples)


def timeless(result):
    return {key: value for key, value in result.to_dict().items() if key != "timing"}


def python(*arguments, cwd=None, **environment):
    return subprocess.run(
        [sys.executable, *map(str, arguments)],
        capture_output=True,
        text=True,
        cwd=cwd,
        env=os.environ | environment,
        timeout=600,
    )


def stream_giving(*draws):
    """A stream whose next draws are these, each a pair: the result, and the count it is below."""
    stream = Stream()
    for position in range(10**6):
        restart(stream, position)
        if all(below(stream, count) == wanted for wanted, count in draws):
            restart(stream, position)
            return stream
    raise AssertionError("no such stream")


class Scene:
    """One game in plain Python, to be arranged by hand and played a move at a time."""

    def __init__(self, game, players=None, **settings):
        ruleset = read_match(
            game, players, settings={key.replace("__", "."): v for key, v in settings.items()}
        ).ruleset
        self.game, self.ruleset, self.rules = ruleset.game, ruleset, ruleset.record()
        self.state, self.ctx = self.game.state(), context_for(self.game)
        for source, stream in enumerate(self.ctx.chance):
            restart(stream, 1000 * source)
        self.state.players = ruleset.players
        self._moves = Table().moves

    def set_up(self):
        self.game.setup(self.state, self.rules, self.ctx)
        self.check()
        return self

    def check(self):
        self.game.invariants(self.state, self.rules)

    def moves(self):
        self._moves.clear()
        self.game.legal(self.state, self.rules, self._moves)
        return list(self._moves)

    def play(self, *moves):
        for move in moves:
            assert move in self.moves()
            self.game.apply(self.state, self.rules, move, self.ctx)
            self.check()

    def choice_of(self, name, key=0, **parameters):
        policy = next(policy for policy in self.game.policies if policy.name == name)
        me = policy.me()
        fill(me, {**policy.values, **parameters})
        fill_cards(me, policy, parameters, self.ruleset)
        restart(me.stream, key)
        self.moves()
        return policy.choose(self.state, self.rules, self._moves, me)

    def winners(self):
        won = self.game.winners(self.state, self.rules)
        return [seat for seat in range(self.state.players) if won >> seat & 1]


def numbers_drawn(ax):
    """The coordinates of an Axes' lines, dots and bars."""
    found = [np.ravel(line.get_xydata()) for line in ax.lines]
    found += [np.ravel(dots.get_offsets()) for dots in ax.collections]
    found += [np.ravel(path.vertices) for each in ax.collections for path in each.get_paths()]
    found += [np.ravel(patch.get_bbox().get_points()) for patch in ax.patches if isinstance(patch, Rectangle)]
    return np.concatenate(found)


def draws(ax, values):
    """Whether each of the values is drawn, as it is or as a percentage."""
    drawn, values = numbers_drawn(ax), list(values)
    assert values
    return any(all(np.isclose(drawn, scale * value).any() for value in values) for scale in (1, 100))
