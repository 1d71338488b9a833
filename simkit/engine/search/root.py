"""A search's own decision, by sequential halving (Karnin, Koren and Somekh, 2013).

The moves still in the running meet the same hidden cards and the same dice, so luck cancels between them.
"""

from typing import Any

from simkit.engine.contract import is_raised, legal, resample
from simkit.engine.loop import decide
from simkit.engine.search.future import Candidate, has_advice, imagine, remind, sit_in, take_notes
from simkit.engine.search.tree import clear_tree, place_of
from simkit.kit import List, Moves, below, copy
from simkit.kit.chance import next_bits, restart

_UNSEEN_SPREAD = 0.25  # as if one more pair of games had differed by half a win


def search(state: Any, rules: Any, moves: Moves, me: Any) -> int:
    scratch, candidates = me.scratch, me.scratch.candidates
    advised = place_of(moves, _advice(state, rules, me)) if has_advice(me) else -1
    _enlist(candidates, moves, advised, me)
    clear_tree(me.tree)
    me._steering.decisions += 1
    scratch.leads = scratch.leads_seen = 1.0
    left, rounds = me.iterations, 0
    while len(candidates) > 1:
        for _ in range(max(1, left // (len(candidates) * _halvings(len(candidates))))):
            if left < len(candidates) or is_raised(me.rollout.halt):
                break
            _play_round(state, rules, me)
            left, rounds = left - len(candidates), rounds + 1
        if len(candidates) == 2:
            trust = me.trust if advised >= 0 else 0.0
            winner = candidates[1] if _overrules(candidates[1], rounds, trust) else candidates[0]
            return int(winner.move)
        _halve(candidates, advised >= 0)
    return int(candidates[0].move)


def _guess(state: Any, rules: Any, me: Any) -> None:
    restart(me.scratch.guessing, next_bits(me.stream))
    copy(me.guess, state)
    resample(me.guess, rules, state.actor, me.scratch.guessing)


def _advice(state: Any, rules: Any, me: Any) -> int:
    table, adviser = me.rollout, me.rollout.seated[state.actor]
    _guess(state, rules, me)
    sit_in(me, adviser, next_bits(me.stream))
    remind(me, adviser)
    table.moves.clear()
    legal(me.guess, rules, table.moves)
    move = decide(me.guess, rules, table, adviser)
    take_notes(me, adviser)
    return move


def _enlist(candidates: List[Candidate], moves: Moves, advised: int, me: Any) -> None:
    """The advised move first, and then as many as the iterations can weigh, in a random order."""
    candidates.clear()
    for place in range(len(moves)):
        other = below(me.stream, place + 1)
        candidates.add()
        candidates[place].move = candidates[other].move
        candidates[other].move = moves[place]
    for candidate in candidates:
        if advised >= 0 and candidate.move == moves[advised]:
            candidate.move, candidates[0].move = candidates[0].move, candidate.move
    while len(candidates) > max(2, me.iterations // 2):
        candidates.pop()


def _halvings(count: int) -> int:
    halvings = 1
    while count > 2:
        count, halvings = (count + 1) // 2, halvings + 1
    return halvings


def _play_round(state: Any, rules: Any, me: Any) -> None:
    scratch, key, first = me.scratch, next_bits(me.stream), 0.0
    scratch.scale = scratch.leads / scratch.leads_seen
    _guess(state, rules, me)
    for place in range(len(scratch.candidates)):
        candidate = scratch.candidates[place]
        reward = imagine(rules, candidate.move, me, key)
        first = reward if place == 0 else first
        candidate.gain += reward - first
        candidate.squares += (reward - first) * (reward - first)


def _halve(candidates: List[Candidate], keeps_first: bool) -> None:
    """Sort the best to the front, and drop the worse half."""
    for place in range(1, len(candidates)):
        for later in range(place, int(keeps_first), -1):
            one, other = candidates[later - 1], candidates[later]
            if other.gain <= one.gain:
                break
            one.move, other.move = other.move, one.move
            one.gain, other.gain = other.gain, one.gain
            one.squares, other.squares = other.squares, one.squares
    for _ in range(len(candidates) // 2):
        candidates.pop()
    ahead = candidates[0].gain
    for candidate in candidates:
        candidate.gain -= ahead


def _overrules(rival: Candidate, rounds: int, trust: float) -> bool:
    """Bayes' rule, where other moves are on the whole worse than the advice: noisier games need more gain."""
    rounds = max(1, rounds)
    variance = (max(0.0, rival.squares - rival.gain * rival.gain / rounds) + _UNSEEN_SPREAD) / rounds
    return rival.gain > trust * variance
