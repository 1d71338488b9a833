"""Checks on hidden information: `resample` redraws it, and no policy uses it."""

from collections import Counter
from collections.abc import Callable, Iterator
from typing import Any

from simkit.engine import batch, contract
from simkit.engine.build import Mode
from simkit.engine.builtin_policies import RANDOM
from simkit.engine.conformance.suite import NOISE, Suite
from simkit.engine.loop import Table, play_out
from simkit.engine.search import search
from simkit.engine.seats import policy_code
from simkit.engine.simulator import Simulator
from simkit.kit import Array, Moves, Record, Stream, copy
from simkit.kit.chance import restart
from simkit.kit.memory import duplicate, plain
from simkit.kit.records import hides

_LEAST = 80  # positions
_EVIDENCE = 10  # unusual values that a short suite must see stay as they were
Parts = dict[tuple[str, tuple[int, ...]], Any]  # by field name and the indexes on the way to it


def split(state: Record, seat: int) -> tuple[Parts, Parts]:
    """A state as the parts that a seat sees, and those that it does not."""
    seen: Parts = {}
    unseen: Parts = {}

    def walk(value: Any, name: str, indexes: tuple[int, ...], seen_by: str) -> None:
        mixed = seen_by == "everyone" and hides(getattr(value, "_layout", None))
        if isinstance(value, Array) and (mixed or (seen_by == "owner" and not indexes)):
            for index, item in enumerate(value):
                walk(item, name, (*indexes, index), seen_by)
        elif mixed:
            for member, declared in value._fields.items():
                walk(getattr(value, member), f"{name}.{member}".lstrip("."), indexes, declared.seen_by)
        else:
            visible = seen_by == "everyone" or (seen_by == "owner" and indexes[:1] == (seat,))
            (seen if visible else unseen)[name, indexes] = plain(value)

    walk(state, "", (), "everyone")
    return seen, unseen


def _differing(one: Parts, other: Parts) -> set[str]:
    return {
        name
        for name, indexes in one.keys() | other.keys()
        if one.get((name, indexes)) != other.get((name, indexes))
    }


def _list_moves(state: Any, rules: Any, moves: Moves) -> None:
    moves.clear()
    contract.legal(state, rules, moves)


def _resample(state: Any, rules: Any, seat: int, stream: Stream) -> None:
    contract.resample(state, rules, seat, stream)
    contract.invariants(state, rules)


class _Probe:
    """Stops games at decisions, and calls the game's functions on what it finds."""

    def __init__(self, simulator: Simulator) -> None:
        self.simulator, self.state, self.rules = simulator, simulator.state, simulator.rules
        self._moves = Table().moves

    def call(self, function: Callable[..., Any], *arguments: Any, returns: type[int] | None = None) -> Any:
        layouts = [int if isinstance(each, int) else each._layout for each in arguments]
        return self.guarded(self.simulator.build.code(function, layouts, returns).call, *arguments)

    def guarded(self, function: Callable[..., Any], *arguments: Any) -> Any:
        try:
            return function(*arguments)
        except Exception as error:
            raise self.simulator.failure(error) from error

    def positions(self, games: int, most: int = 40, least: int = 0) -> Iterator[None]:
        """Leaves `state` at one decision after another, ever further apart to cover long games."""
        simulator, table = self.simulator, self.simulator.table
        seen = 0
        for number in range(max(games, least)):
            if number >= games and seen >= least:  # short games need more of them
                return
            self.call(batch.begin, *simulator.records, number, 0)
            for visit in range(most):
                if self.state.over or self.state.turn > table.max_turns:
                    break
                seen += 1
                yield
                table.max_decisions = 1 + visit * (1 + number % 3) // 4
                self.call(play_out, *simulator.records[:4], returns=int)

    def moves(self, state: Any) -> Moves:
        self.call(_list_moves, state, self.rules, self._moves)
        return self._moves

    def resampled(self, state: Any, seat: int, key: int) -> Any:
        stream, guess = Stream(), duplicate(state)
        restart(stream, key)
        self.call(_resample, guess, self.rules, seat, stream)
        return guess


def resamples_what_is_hidden(suite: Suite) -> Iterator[str]:
    held: dict[tuple[str, tuple[int, ...]], Counter[str]] = {}  # the values that each hidden field took
    varied = set()
    for contender, games in suite.contenders(NOISE):
        if contender.label not in ("default", "random"):
            continue
        for players in dict.fromkeys((suite.player_counts[0], suite.player_counts[-1])):
            probe = _Probe(suite.simulator(suite.match(contender, players)))
            for key, _ in enumerate(probe.positions(max(2, games // 40), least=_LEAST)):
                state, before = probe.state, bytes(probe.state._memory)
                moves = sorted(probe.moves(state))
                if before != bytes(state._memory):
                    yield "legal() writes to the state"
                for seat in {state.actor, key % players}:
                    guess = probe.resampled(state, seat, key)
                    (seen, unseen), (seen_after, unseen_after) = split(state, seat), split(guess, seat)
                    for name in _differing(seen, seen_after):
                        yield f"resample() changes {name}, which the seat can see"
                    if seat == state.actor and sorted(probe.moves(guess)) != moves:
                        yield "the legal moves depend on something that the actor cannot see"
                    again = probe.resampled(probe.resampled(state, seat, ~key), seat, key)
                    for name in _differing(unseen_after, split(again, seat)[1]):
                        yield f"what resample() puts in {name} depends on what was hidden before"
                    varied |= {part for part, value in unseen.items() if unseen_after.get(part) != value}
                    for part, value in unseen.items():
                        held.setdefault(part, Counter())[repr(value)] += 1
    for (name, indexes), values in held.items():
        unusual = values.total() - max(values.values())
        # A face-down pile often follows from what is on show, so that it can only rarely be varied.
        is_clear = unusual >= _EVIDENCE and (not varied or (bool(indexes) and name not in dict(varied)))
        if unusual and (name, indexes) not in varied and (is_clear or not suite.is_short):
            advice = "redraw it, or if every seat can work it out, do not hide it"
            yield f"resample() never changes the hidden field {name}{list(indexes) or ''}: {advice}"


def policies_only_look(suite: Suite) -> Iterator[str]:
    """A policy must choose the same move whatever is hidden, and must change only its own record."""
    for contender, games in suite.contenders(NOISE):
        if contender.policy is RANDOM:
            continue
        ask = policy_code(contender.policy, suite.builds[Mode.CHECKED]).call
        probe = _Probe(suite.simulator(suite.match(contender, suite.player_counts[-1])))
        least = 0 if contender.policy.choose is search else _LEAST  # a search is slow
        for key, _ in enumerate(probe.positions(max(1, games // 20), least=least)):
            state, moves = probe.state, probe.moves(probe.state)
            if len(moves) < 2:
                continue
            me = probe.simulator.table.seated[state.actor]
            memory, chosen = duplicate(me), set()
            for position in (state, *(probe.resampled(state, state.actor, 2 * key + bit) for bit in (0, 1))):
                given = {"state": position, "rules": probe.rules, "moves": moves}
                before = {name: bytes(record._memory) for name, record in given.items()}
                chosen.add(probe.guarded(ask, position, probe.rules, moves, me))
                copy(me, memory)
                for name, record in given.items():
                    if bytes(record._memory) != before[name]:
                        yield f"policy {contender.label!r} writes to the {name}"
                        return
            if len(chosen) > 1:
                yield f"policy {contender.label!r} peeks: its move depends on what its seat cannot see"
                break
