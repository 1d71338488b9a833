"""The way in: translates the functions that an author gave for a game, a policy or a metric."""

from collections.abc import Callable
from dataclasses import dataclass
from functools import lru_cache
from types import FunctionType
from typing import Any

from simkit.kit.chance import Stream
from simkit.kit.context import Context
from simkit.kit.lowering.finishing import Definitions
from simkit.kit.memory import COUNT, Row
from simkit.kit.moves import MAX_MOVES
from simkit.kit.translation.code import Ask, End, Function, walk
from simkit.kit.translation.faults import FlowError, LineFault, refusal_of
from simkit.kit.translation.program import Program
from simkit.kit.translation.source import is_the_kits
from simkit.kit.translation.types import INT, NONE, Ref, Type

Game = Any  # a kit.Game, which calls this module as it is made

# What the engine passes to each function after the state and the rules, and what it wants back.
_CONTRACT: dict[str, tuple[tuple[str, ...], Type]] = {
    "play": (("ctx",), NONE),
    "before_asking": (("ctx",), NONE),
    "setup": (("ctx",), NONE),
    "legal": (("moves",), NONE),
    "apply": (("move", "ctx"), NONE),
    "score": (("seat",), INT),
    "winners": ((), INT),
    "resample": (("seat", "stream"), NONE),
    "invariants": ((), NONE),
    "choose": (("moves", "me"), INT),
}
_ARGUMENTS: dict[str, Type] = {
    "ctx": Ref(Context._struct, "ctx", is_root=True),
    "moves": Ref(Row(COUNT, MAX_MOVES, grows=True), "moves", is_root=True),
    "stream": Ref(Stream._struct, "ctx"),
    "move": INT,
    "seat": INT,
}
_ONLY_PLAY = (
    "Only a game's `play`, and the functions that it calls, can ask or end the game. This is reached"
    " from `{}`."
)


@dataclass(frozen=True)
class Translation:
    program: Program
    definitions: Definitions
    functions: dict[str, Any]  # each as the engine is to call it
    play: Function | None
    faults: list[LineFault]


def translate(game: Game, state: Any, given: dict[str, Any], me: Any = None) -> Translation:
    """`given` has functions by their names in the contract.

    One whose source cannot be read is left as it is.
    """
    program = Program(state, game.rules, game.actions, game.before_asking is not None)
    records = {"state": state, "rules": game.rules} | ({"me": me} if me else {})
    known = _ARGUMENTS | {root: Ref(record._struct, root, is_root=True) for root, record in records.items()}
    entries = {}
    for name, function in given.items():
        original = _original(function)
        if isinstance(original, FunctionType) and (
            not is_the_kits(original) or "is_like_an_authors" in vars(original)
        ):
            more, result = _CONTRACT[name]
            arguments = {each: known[each] for each in ("state", "rules", *more)}
            if entry := program.add_entry(original, name, arguments, result):
                entries[name] = entry
    if given.get("play") and "play" not in entries:
        raise FlowError("`play` must be made with `def` in a file or a notebook, as simkit reads its source")
    faults = program.translate()
    play = entries.pop("play", None)
    faults += [fault for name, entry in entries.items() for fault in _questions_in(entry, name)]
    definitions, functions = Definitions(program.reached()), dict(given)
    if faults:
        return Translation(program, definitions, functions, None, faults)
    for name, entry in entries.items():
        functions[name] = definitions.of(entry, is_entry=True)
        vars(functions[name])["translated_from"] = _original(given[name])
    return Translation(program, definitions, functions, play, [])


def _original(function: Any) -> Any:
    function = getattr(function, "py_func", function)  # someone's own @njit function
    return getattr(function, "__dict__", {}).get("translated_from", function)


def _questions_in(entry: Function, name: str) -> list[LineFault]:
    return [
        LineFault(function.source.file, statement.line, _ONLY_PLAY.format(name))
        for function in entry.reached()
        for statement in walk(function.body)
        if isinstance(statement, Ask | End)
    ]


@lru_cache(maxsize=256)
def _translated(game: Game, name: str, function: Callable[..., Any], me: Any) -> list[Translation]:
    return [translate(game, game.state, {name: function}, me)]


def translated(game: Game, name: str, function: Callable[..., Any], me: Any = None) -> Callable[..., Any]:
    """A function that is added to a finished game: a policy's `choose`, or a metric that reads as `score`
    does.
    """
    kept = _translated(game, name, function, me)
    if kept[0].program.is_stale():
        kept[0] = translate(game, game.state, {name: function}, me)
    if kept[0].faults:
        raise refusal_of(kept[0].faults)
    result: Callable[..., Any] = kept[0].functions[name]
    return result
