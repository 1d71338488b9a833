"""Lists all that is public, a line for each promise. Run as a module, it adds new lines to surface.txt."""

import inspect
import re
import tempfile
from contextlib import chdir
from enum import Enum
from importlib import import_module
from pathlib import Path

import click

import simkit
from simkit import games, kit
from simkit.cli.main import cli
from simkit.kit.memory import Row, Struct
from tests.arena import ARENA, ROSHAMBO
from tests.bazaar import BAZAAR
from tests.side_toys import FACTIONS, QUEST

PINNED = Path(__file__).with_name("surface.txt")
# The keys beneath these are a game's own names.
DATA = {
    "settings",
    "settings_given",
    "tables_given",
    "values",
    "changes",
    "change",
    "set",
    "vary",
    "helps",
    "uses",
}
TOYS_OWN = re.compile(r"\w+ describe (deck|omens)\b.*|table .*[. ](rounds|uses\.?\w*|play)")
STUDIES = {
    "run": lambda out: simkit.run(
        "pig", policy="random", games=2000, require="length=..500", precision=0.1, out=out
    ),
    "run-roles": lambda out: simkit.run(FACTIONS, players=2, policy="random", games=600, out=out),
    "run-cooperative": lambda out: simkit.run(QUEST, policy="random", games=600, target=50, out=out),
    "compare": lambda out: simkit.compare(ARENA, change="rounds=5", games=500, out=out),
    "sweep": lambda out: simkit.sweep(ARENA, vary="rounds=4,5", games=500, out=out),
    "cards": lambda out: simkit.cards(ARENA, games=1000, out=out),
    "tune": lambda out: simkit.tune(ARENA, vary="rounds=4..6", goal="length=9..11", games=500, out=out),
    "train": lambda out: simkit.train(ARENA, policy="left", games=5000, generations=2, out=out),
    "tournament": lambda out: simkit.tournament(ROSHAMBO, games=200, out=out),
    "ladder": lambda out: simkit.tournament(
        ARENA, ladder=True, iterations=4, games=200, search_games=60, out=out
    ),
    "report": lambda out: simkit.report(
        ARENA, effort="quick", games=500, decisions=5000, set="head_start.seat1=20", out=out
    ),
}
# These came after the first release, so format-1/ has no results of theirs.
LATER_STUDIES = {
    "learn": lambda out: simkit.learn("pig", decisions=60_000, against="hold", out=out),
    "exploit": lambda out: simkit.exploit(
        BAZAAR, set="wares.Lamp.worth=9", games=2000, decisions=100_000, out=out
    ),
    "market": lambda out: simkit.cards(
        BAZAAR, set="pair=14", pairs=True, games=2000, decisions=100_000, out=out
    ),
    "sensitivity": lambda out: simkit.sensitivity(ARENA, games=200, out=out),
    "playtests": lambda out: simkit.playtests(BAZAAR, _log_beside(out), games=300, out=out),
    "breakdown": lambda out: simkit.run(BAZAAR, games=100, out=out),
}


def _log_beside(out):
    path = out.with_name("log.csv")
    path.write_text("players,scores,length,minutes\n2,20/30,12,9\n")
    return path


def pinned():
    return set(PINNED.read_text().splitlines())


def surface(folder):
    return {line for line in _lines(folder) if not TOYS_OWN.fullmatch(line)}


def _lines(folder):
    for module in (
        simkit,
        kit,
        *(import_module(f"simkit.games.{name.replace('-', '_')}") for name in games.names()),
    ):
        for name in (*module.__all__, *["list"] * (module is simkit)):
            yield from _declared(f"{module.__name__}.{name}", getattr(module, name))
    for name, command in cli.commands.items():
        for each in command.params:
            kind = "repeats" if each.multiple else "switch" if getattr(each, "is_flag", False) else "once"
            yield from (f"flag {name} {flag} {kind}" for flag in each.opts if isinstance(each, click.Option))
    for name in games.names():
        yield from _described(name)
    with chdir(folder):
        results = _results(folder)
    for name, result in results.items():
        yield from _keys(f"json {name} ", result.to_dict())
        if hasattr(result, "plot"):
            yield from _arguments(f"{name}.plot", result.plot)
        yield from (f"attribute {name} {each}" for each in dir(result) if not each.startswith("_"))
        for table, frame in result.tables.items():
            yield f"table {name} {table}"
            yield from (f"table {name} {table}.{column}" for column in frame.columns)
        if name in STUDIES | LATER_STUDIES:
            yield from (f"file {name} {path.name}" for path in (folder / name).glob("[!.]*"))


def _results(folder):
    (folder / "steps.toml").write_text('[steps.one]\ngame = "pig"\ngames = 100\nrequire = "length=1.."\n')
    return {name: study(folder / name) for name, study in (STUDIES | LATER_STUDIES).items()} | {
        "list": simkit.list(),
        "describe": simkit.describe(ARENA),
        "replay": simkit.replay("pig"),
        "check": simkit.check("pig", set="goal=20"),
        "export": simkit.export("pig", folder / "rules"),
        "new": simkit.new("mine"),
        "plot": simkit.plot(folder / "compare"),
        "experiment": simkit.experiment(folder / "steps.toml", out=folder / "steps"),
    }


def _declared(path, value):
    yield f"name {path}"
    if inspect.isclass(value) and issubclass(value, Enum):
        yield from (f"name {path}.{member.name}" for member in value)
    elif inspect.isclass(value) and issubclass(value, kit.Record):
        yield from _fields(path, getattr(value, "_struct", None))
    elif inspect.isclass(value) and issubclass(value, BaseException):
        yield from (f"name {path} is a {base.__name__}" for base in value.__bases__)
    elif inspect.isclass(value):
        yield from (f"name {path}.{name}" for name in dir(value) if not name.startswith("_"))
    if inspect.isfunction(value) or (inspect.isclass(value) and hasattr(value, "__dataclass_fields__")):
        yield from _arguments(path, value)


def _arguments(path, function):
    for place, each in enumerate(inspect.signature(function).parameters.values()):
        if each.name.startswith("_"):
            continue
        position = "" if each.kind is each.KEYWORD_ONLY else f" at {place}"
        yield f"argument {path} {each.name}{position}{' optional' * (each.default is not each.empty)}"


def _fields(path, layout):
    if isinstance(layout, Row):
        yield from _fields(path, layout.item)
    elif isinstance(layout, Struct):
        for name, (_, member) in layout.members.items():
            is_declared = hasattr(layout.view._fields[name], "help")
            if not name.startswith("_") and (is_declared or ".Rules" not in path):
                yield f"name {path}.{name}"
                yield from _fields(f"{path}.{name}", member)


def _described(game):
    described = simkit.describe(game)
    yield from (f"setting {game} {key}" for key in described.settings["setting"])
    yield from (f"metric {game} {name.partition('.')[0]}" for name in described.metrics["metric"])
    yield from (f"policy {game} {name}" for name in described.policies["policy"])
    for policy in games.load(game).policies:
        owner = next(each for each in games.load(game).policies if each.me is policy.me)
        rows = described.parameters.query(f"policy == '{policy.name}'") if len(described.parameters) else {}
        yield from (f"policy {game} {owner.name}:{name}" for name in rows.get("parameter", ()))


def _keys(path, value):
    if isinstance(value, list):
        for each in value:
            yield from _keys(path, each)
    elif isinstance(value, dict) and value.get("command") in cli.commands and path.endswith("."):
        yield f"{path[:-1]} is as {value['command']} gives it"
    elif isinstance(value, dict):
        for key, each in value.items():
            yield f"{path}{key}"
            if key != "rows" and not (isinstance(each, dict) and (key in DATA or path.endswith("versions."))):
                yield from _keys(f"{path}{key}.", each)


if __name__ == "__main__":
    with tempfile.TemporaryDirectory() as scratch:
        lines = pinned() | surface(Path(scratch))
    PINNED.write_text("".join(f"{line}\n" for line in sorted(lines)))
