"""Checks on whole games: they keep their invariants, end, and come out the same every time."""

from collections.abc import Iterator

import numpy as np

from simkit.engine.build import Mode
from simkit.engine.conformance.suite import NOISE, Suite
from simkit.engine.search import search
from simkit.engine.simulator import Chunk, Simulator

_SHORT = {"max_decisions": 300}


def same(one: Chunk, other: Chunk) -> bool:
    assert one.rows is not None and other.rows is not None
    return np.array_equal(one.rows, other.rows) and one.tally.sums == other.tally.sums


def plays_to_the_end(suite: Suite) -> Iterator[str]:
    """The checked loop itself tests each index, store, list of moves and invariant."""
    game = suite.game
    # A rare long game may meet the usual caps; one that meets these does not end.
    caps = {
        "max_turns": min(10 * game.max_turns, 10**9),
        "max_decisions": min(10 * game.max_decisions, 10**9),
    }
    for players in suite.player_counts:
        for contender, games in (*suite.contenders(), *suite.contenders(NOISE)):
            # A search is slow, and may rightly refuse to end a game that it would lose.
            searches = contender.policy.choose is search
            simulator = suite.simulator(suite.match(contender, players, _SHORT if searches else caps))
            rules = bytes(simulator.rules._memory)
            for first, stop in ((0, 1), (1, max(2, games))):
                endless = suite.play(simulator, first, stop).tally.first_with.get("truncated")
                if endless is not None and not searches:
                    yield f"game {endless} does not end, at a table of {players} under {contender.label}"
                    return
            if rules != bytes(simulator.rules._memory):
                yield f"the rules record was written to, at a table of {players} under {contender.label}"


def repeats_exactly(suite: Suite) -> Iterator[str]:
    """Played backwards, each game follows a different one, so anything left over shows."""
    for contender, games in suite.contenders(NOISE):
        cap = _SHORT if contender.policy.choose is search else {}
        match, count = suite.match(contender, suite.player_counts[-1], cap), min(games, 20)
        rows = suite.play(suite.simulator(match), 0, count).rows
        backwards = suite.simulator(match)
        for number in reversed(range(count)):
            alone = suite.play(backwards, number, number + 1).rows
            assert rows is not None and alone is not None
            if not np.array_equal(rows[number], alone[0]):
                yield f"game {number} under {contender.label} depends on the games before it"
                break


def agrees_across_builds(suite: Suite) -> Iterator[str]:
    for contender, games in suite.contenders(NOISE):
        # Python is hundreds of times slower, and a search plays whole games for each move.
        cap = {} if games == suite.games else {"max_decisions": 30}
        match = suite.match(contender, suite.player_counts[0], cap)
        builds = (
            ("optimised", suite.as_run, games),
            ("uncompiled", suite.builds[Mode.UNCOMPILED], max(1, games // 100)),
        )
        for name, build, count in builds:
            checked = suite.play(suite.simulator(match), 0, count)
            if not same(checked, suite.play(Simulator(match, build), 0, count)):
                yield f"{contender.label} plays differently when {name}"
