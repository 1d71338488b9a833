"""Reads an experiment file, or the manifest of one that was run."""

import inspect
import json
import re
from collections.abc import Callable, Mapping
from dataclasses import dataclass
from pathlib import Path
from typing import Any

from simkit.errors import InputError
from simkit.inputs.files.settings import flattened, read_toml
from simkit.inputs.values import lookup, whole_number
from simkit.kit.sheets.grids import read_bytes

FORMAT = 1
MAX_STEPS = 200
MAX_MANIFEST_BYTES = 500 * 2**20
_SECTIONS = ("format", "title", "defaults", "steps")
_OF_THE_EXPERIMENT = ("out", "threads", "cluster", "shard")
Commands = Mapping[str, Callable[..., Any]]


@dataclass(frozen=True)
class Step:
    name: str
    command: str
    arguments: dict[str, Any]


def read_manifest(path: Path) -> dict[str, Any]:
    try:
        manifest: dict[str, Any] = json.loads(read_bytes(path, MAX_MANIFEST_BYTES))
        _check_format(path, manifest["format"])
        for key, kind in (("experiment", dict), ("folder", str), ("files", dict), ("digests", dict)):
            if not isinstance(manifest[key], kind):
                raise TypeError(key)
    except InputError:
        raise
    except (ValueError, KeyError, TypeError, RecursionError) as error:
        raise InputError(
            f"{path} is not an experiment's manifest ({type(error).__name__}: {error})"
        ) from None
    return manifest


def _check_format(path: Path, given: Any) -> None:
    if whole_number(given, f"{path}: format", 1, 10**6) > FORMAT:
        raise InputError(f"{path} has format {given}, from a newer simkit; upgrade to run it")


def read_experiment(path: Path) -> dict[str, Any]:
    """By way of JSON, so that it is just what the manifest will hold."""
    content: dict[str, Any] = json.loads(json.dumps(read_toml(path), default=str))
    return content


def read_steps(content: Mapping[str, Any], path: Path, commands: Commands) -> list[Step]:
    """A step's keys are the options of its command, so a new command needs nothing here."""
    given = {_known(f"{path}: key", key, _SECTIONS): value for key, value in content.items()}
    _check_format(path, given.get("format", FORMAT))
    defaults, steps = given.get("defaults", {}), given.get("steps")
    if not isinstance(defaults, dict) or not isinstance(steps, dict) or not 0 < len(steps) <= MAX_STEPS:
        raise InputError(
            f"{path} needs from 1 to {MAX_STEPS} tables [steps.NAME], and may have one [defaults]"
        )
    keys = {name: _keys(function) for name, function in commands.items()}
    anywhere = dict.fromkeys(["command", *(key for each in keys.values() for key in each)])
    defaults = {_known(f"{path}, defaults: key", key, anywhere): value for key, value in defaults.items()}
    found: list[Step] = []
    for name, table in steps.items():
        where = f"{path}, step {name}"
        if not isinstance(table, dict) or not re.fullmatch(r"\w[\w-]{0,59}", name):
            raise InputError(f"{where}: a step is a table, named in up to 60 letters, digits, - and _")
        if name.casefold() in (step.name.casefold() for step in found):
            raise InputError(f"{where}: another step has that name")
        command = _known(
            f"{where}, key command: command", table.get("command", defaults.get("command", "run")), commands
        )
        own = {
            _known(f"{where}: key", key, keys[command]): value
            for key, value in table.items()
            if key != "command"
        }
        arguments = {key: _plain(value) for key, value in (defaults | own).items() if key in keys[command]}
        if "set" in own and "set" in defaults:  # a step's settings go on top of the shared ones
            arguments["set"] = [*_as_texts(defaults["set"]), *_as_texts(own["set"])]
        for key, parameter in keys[command].items():
            if parameter.default is parameter.empty and key not in arguments:
                raise InputError(f"{where}: the key {key} is missing")
            if isinstance(parameter.default, bool) and not isinstance(arguments.get(key, False), bool):
                raise InputError(f"{where}, key {key}: write true or false, without quotes")
        found.append(Step(name, command, arguments))
    return found


def _keys(function: Callable[..., Any]) -> dict[str, inspect.Parameter]:
    return {
        key: each
        for key, each in inspect.signature(function).parameters.items()
        if key not in _OF_THE_EXPERIMENT
    }


def _known(what: str, name: Any, known: Any) -> str:
    where, _, noun = what.rpartition(": ")
    try:
        return lookup(noun, name, known)
    except InputError as error:
        raise InputError(f"{where}: {error}") from None


def _plain(value: Any) -> Any:
    """TOML reads `supply.gold = 20` as one table within another."""
    return dict(flattened(value)) if isinstance(value, dict) else value


def _as_texts(settings: Any) -> list[Any]:
    if isinstance(settings, dict):
        return [f"{key}={value}" for key, value in flattened(settings)]
    return settings if isinstance(settings, list) else [settings]
