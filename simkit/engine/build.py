"""Binds the generic code to one game, and makes it runnable in one of four ways."""

import os
import sys
from collections.abc import Callable, Collection, Sequence
from dataclasses import dataclass
from enum import Enum
from functools import partial
from hashlib import sha256
from threading import Lock
from types import FunctionType
from typing import Any

from simkit.engine import cache, contract
from simkit.engine.graph import Function, Graph
from simkit.errors import InputError, RunError
from simkit.kit import Context, Game, Moves, highest, moves, note
from simkit.kit.game import Measure
from simkit.kit.internal import primitives
from simkit.kit.lowering.entries import translated
from simkit.kit.memory import Row, Struct
from simkit.kit.translation.faults import FlowError

Argument = Row | Struct | type[int]
_SECONDS_TO_OPTIMISE = 0.03  # about, for each function


class Mode(Enum):
    FAST = "fast"
    GUARDED = "guarded"  # with every index, store and loop checked
    CHECKED = "checked"  # with the invariants too
    UNCOMPILED = "uncompiled"  # plain Python, checked likewise


@dataclass(frozen=True)
class Code:
    call: Callable[..., Any]
    address: int


def _never() -> bool:
    return False


def _no_invariants(state: Any, rules: Any) -> None:
    pass


def _nothing_hidden(state: Any, rules: Any, seat: int, stream: Any) -> None:
    pass


def _noting(readings: Sequence[tuple[int, Measure]]) -> Function:
    """One function that notes what each of some functions reads from a finished game, as an event."""

    def note_nothing(state: Any, rules: Any, ctx: Context) -> None:
        pass

    if not readings:
        return note_nothing
    (event, read), note_the_rest = readings[0], _noting(readings[1:])

    def note_each_seat(state: Any, rules: Any, ctx: Context) -> None:
        for seat in range(state.players):
            note(ctx, event, seat, 0, read(state, rules, seat))
        note_the_rest(state, rules, ctx)

    return note_each_seat


def ask(state: Any, rules: Any, offered: Moves, me: Any) -> int:
    """The entry to every policy. It lives here because Numba caches only code from a real file."""
    return contract.choose(state, rules, offered, me)


def _bindings(game: Game, mode: Mode) -> dict[Function, Function]:
    audits = mode in (Mode.CHECKED, Mode.UNCOMPILED)
    quicker: dict[Function, Function] = {}
    if game._assembly and game._assembly.has_plain_moves:
        quicker = {
            moves.move_of: moves.plain_move_of,
            moves.item_of: moves.plain_item_of,
            moves.amount_of: moves.plain_amount_of,
        }
    return quicker | {
        contract.setup: game.setup,
        contract.legal: game.legal,
        contract.apply: game.apply,
        contract.score: game.score,
        contract.winners: game.winners or highest(game.score),
        contract.note_the_end: _noting(
            [(event, _translated(game, "a metric", "score", read)) for event, read in game._readings]
        ),
        contract.resample: game.resample or _nothing_hidden,
        contract.invariants: game.invariants if audits and game.invariants else _no_invariants,
        primitives.auditing: primitives.auditing if audits else _never,
        primitives.checking: _never if mode is Mode.FAST else primitives.checking,
    }


def _as_played(game: Game, choose: Function) -> Function:
    """A policy's function, translated for its own record. A policy of the engine's needs no translating."""
    policy = next((each for each in game.policies if each.choose is choose), None)
    return _translated(game, f"the policy {policy.name!r}", "choose", choose, policy.me) if policy else choose


def _translated(game: Game, owner: str, name: str, function: Function, me: Any = None) -> Function:
    try:
        return translated(game, name, function, me)
    except FlowError as error:
        raise InputError(f"{owner} cannot be played: {error}") from None


def _key(*parts: object) -> str:
    return sha256("".join(map(str, parts)).encode()).hexdigest()[:32]


_LOADED: dict[str, Code] = {}
_LOADING = Lock()


class Build:
    """`on_compile` is called once, if anything has to be compiled rather than loaded.

    `guarded` holds the functions of the policies that are to be guarded in a fast build.

    With `drafts`, it makes code that is hardly optimised, until optimise() is called. A draft plays the same
    games at about a quarter of the speed, and is made in a tenth of the time.
    """

    def __init__(
        self,
        game: Game,
        mode: Mode,
        on_compile: Callable[[], None] | None = None,
        guarded: Collection[Function] = (),
        drafts: bool = False,
    ) -> None:
        self.game, self.mode, self._on_compile, self.guarded = game, mode, on_compile, guarded
        self.has_compiled = False
        self.drafts = drafts and mode is not Mode.UNCOMPILED
        self._seconds_played = 0.0
        self._made: dict[Any, Code] = {}
        self._graphs: dict[Function | None, Graph] = {}
        self._fingerprints: dict[Any, str] = {}
        self._others: dict[Mode, Build] = {}

    def code(
        self,
        function: Function,
        arguments: Sequence[Argument],
        returns: type[int] | None = None,
        choose: Function | None = None,
        *,
        is_used_briefly: bool = False,
    ) -> Code:
        """One of the engine's functions, bound to the game and, for `ask`, to a policy."""
        draft_will_do = self.drafts or is_used_briefly
        key = (function, tuple(arguments), choose, draft_will_do)
        with _LOADING:
            if key not in self._made:
                if choose not in self._graphs:
                    self._graphs[choose] = self._graph(choose)
                graph = self._graphs[choose]
                if self.mode is Mode.UNCOMPILED:
                    twin = graph.copy(function)
                    contract.UNCOMPILED[id(twin)] = twin
                    self._made[key] = Code(twin, id(twin))
                else:
                    self._made[key] = self._compiled(
                        graph, function, arguments, returns, choose, draft_will_do
                    )
            return self._made[key]

    def optimise(self) -> None:
        """All code that is asked for from now on. What has been given out goes on working."""
        self.drafts = False

    def note_play(self, seconds: float) -> None:
        self._seconds_played += seconds
        self.optimise_if_worth(self._seconds_played)

    def optimise_if_worth(self, seconds: float) -> None:
        """For so many seconds of play on drafts."""
        if self.drafts and seconds > _SECONDS_TO_OPTIMISE * sum(map(len, list(self._graphs.values()))):
            self.optimise()

    def in_mode(self, mode: Mode) -> "Build":
        """Another build of the same game, which announces its compiling as this one does."""
        if mode not in self._others:
            self._others[mode] = Build(self.game, mode, self._announce, drafts=mode is Mode.CHECKED)
        return self._others[mode]

    def fingerprint(self, function: Function, choose: Function | None = None) -> str:
        """The same in every mode and on every machine with this version of Python."""
        if (function, choose) not in self._fingerprints:
            self._fingerprints[function, choose] = self._plain_graph(choose).fingerprint(function)
        return self._fingerprints[function, choose]

    def has_code_for(self, function: Function) -> bool:
        return any(made is function for made, *_ in list(self._made))

    def size_of(self, choose: Function) -> int:
        """How many functions a policy is made of."""
        return len(self._plain_graph(choose).reached_from(ask))

    def can_call(self, function: Function, choose: Function | None, others: Collection[Function]) -> bool:
        """Whether one of the engine's functions, as code() has made it, can reach any of `others`."""
        with _LOADING:
            return not self._graphs[choose].reached_from(function).keys().isdisjoint(others)

    def functions(self) -> dict[str, FunctionType]:
        """All that it has been made from, by their names in compiled code."""
        with _LOADING:
            return {name: each for graph in self._graphs.values() for name, each in graph.originals().items()}

    def _mode_for(self, choose: Function | None) -> Mode:
        return Mode.GUARDED if self.mode is Mode.FAST and choose in self.guarded else self.mode

    def _plain_graph(self, choose: Function | None) -> Graph:
        """One that owes nothing to the mode or the compiler."""
        return Build(self.game, Mode.UNCOMPILED)._graph(choose)

    def _graph(self, choose: Function | None) -> Graph:
        mode = self._mode_for(choose)
        bindings = _bindings(self.game, mode) | (
            {contract.choose: _as_played(self.game, choose)} if choose else {}
        )
        if mode is Mode.UNCOMPILED:
            return Graph(bindings, contract.primitive, self._in_python, "")
        if os.environ.get("NUMBA_DISABLE_JIT", "0") not in ("", "0"):
            raise RunError(
                "NUMBA_DISABLE_JIT is set, so nothing can be compiled. Unset it; to debug, give --uncompiled"
            )
        from simkit.engine.native import compiler

        def finish(twin: Function, original: FunctionType) -> Any:
            is_apart = original is self.game.apply and "not_inlined" in vars(original)
            return compiler.helper(twin, original, graph, checked, is_apart)

        checked = mode is not Mode.FAST
        twin_of = partial(compiler.twin_of, checked=checked)
        graph = Graph(bindings, twin_of, finish, f"{sys.version}{compiler.TOOLCHAIN}{checked}")
        return graph

    def _in_python(self, twin: FunctionType, original: FunctionType) -> Function:
        """What an uncompiled build calls in place of each helper."""
        return twin

    def _compiled(
        self,
        graph: Graph,
        function: Function,
        arguments: Sequence[Argument],
        returns: type[int] | None,
        choose: Function | None,
        draft_will_do: bool,
    ) -> Code:
        from simkit.engine.native import compiler
        from simkit.engine.native.complaints import explain_compile_error

        checked = self._mode_for(choose) is not Mode.FAST
        signature = compiler.signature(arguments, returns, checked)
        key = _key(graph.fingerprint(function), signature)
        is_draft = draft_will_do and key not in _LOADED and not cache.holds_code(key)
        if is_draft:
            key = _key(key, "draft")
        if key in _LOADED:
            return _LOADED[key]
        load = partial(compiler.entry, graph.copy(function), signature, checked=checked, is_draft=is_draft)
        with cache.locked_folder(key) as folder:
            cache.clear_unless_sealed(folder)
            try:
                _LOADED[key] = Code(*load(folder=folder, announce=self._announce))
            except Exception as error:
                culprit = next(
                    (f"the policy {each.name!r}" for each in self.game.policies if each.choose is choose),
                    self.game.name,
                )
                raise RunError(f"{culprit} does not compile: {explain_compile_error(error)}") from error
            cache.seal(folder)  # every time, since another installation adds files of its own to the folder
        return _LOADED[key]

    def _announce(self) -> None:
        if self._on_compile and not self.has_compiled:
            self._on_compile()
        self.has_compiled = True
