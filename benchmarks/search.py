"""Our search against OpenSpiel's C++ MCTS at Connect Four, both timed over the same games."""

import time
from collections import Counter
from collections.abc import Iterator
from statistics import fmean, stdev

import pyspiel

from simkit.engine.build import Build, Mode
from simkit.engine.seats import policy_code
from simkit.engine.simulator import Simulator
from simkit.inputs.matches import read_match
from simkit.kit import clear, item_of, move_of

GAMES = 600
SIMULATIONS = 1000
EXPLORATION = 0.5  # ours, for rewards from 0 to 1; theirs run from -1 to 1


def against_open_spiel() -> Iterator[str]:
    """Search at Connect Four with random rollouts, against OpenSpiel's with its solver off"""
    policy = f"search:iterations={SIMULATIONS},rollout=random,exploration={EXPLORATION},margin=0"
    match = read_match("connect-four", policy=policy)
    simulator, game = Simulator(match, Build(match.game, Mode.FAST)), match.game
    ours, me = policy_code(match.lineup[0].policy, simulator.build).call, simulator.job.lineup[0]
    state, moves, peer = simulator.state, simulator.table.moves, pyspiel.load_game("connect_four")
    evaluator = pyspiel.RandomRolloutEvaluator(1, 1)
    theirs = pyspiel.MCTSBot(peer, evaluator, 2 * EXPLORATION, SIMULATIONS, 1000, False, 1, False)
    scores, seconds, decisions = [], Counter(), Counter()
    for number in range(GAMES):
        seat, board = number % 2, peer.new_initial_state()
        clear(state)
        state.players, state.team[1] = 2, 1
        game.setup(state, simulator.rules, simulator.ctx)
        while not state.over:
            moves.clear()
            game.legal(state, simulator.rules, moves)
            is_ours, began = state.actor == seat, time.perf_counter()
            column = item_of(ours(state, simulator.rules, moves, me)) if is_ours else theirs.step(board)
            if len(moves) > 1:
                seconds[is_ours] += time.perf_counter() - began
                decisions[is_ours] += 1
            game.apply(state, simulator.rules, move_of(0, column), simulator.ctx)
            board.apply_action(column)
        assert board.is_terminal()
        scores.append((board.returns()[seat] + 1) / 2)
    fast, slow = (SIMULATIONS * decisions[side] / seconds[side] for side in (True, False))
    yield (
        f"{fast:,.0f} simulations a second against {slow:,.0f}: {fast / slow:.1f} times;"
        f" {_judged(fast / slow, 6)}"
    )
    score, reach = fmean(scores), 1.96 * stdev(scores) / GAMES**0.5
    yield (
        f"a score of {score:.1%} in {GAMES} games, at least {score - reach:.1%};"
        f" {_judged(score - reach, 0.47)}"
    )


def _judged(figure: float, target: float) -> str:
    return f"target {target:g}: {'met' if figure >= target else 'MISSED'}"
