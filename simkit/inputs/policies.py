"""Reads `name` and `name:key=value,key=value`, and `@FILE` that holds one."""

import re
from collections.abc import Mapping, Sequence
from dataclasses import replace
from pathlib import Path
from urllib.parse import quote, unquote

from simkit.engine.builtin_policies import contender_of, policies_of
from simkit.engine.learned.policy import LEARNED, is_learned, play_as_learned
from simkit.engine.match import Contender
from simkit.engine.naming import cards_named, read_cards, write_cards
from simkit.engine.ruleset import Ruleset
from simkit.engine.search import search
from simkit.errors import InputError, blaming
from simkit.inputs.players import is_a_player, read_player
from simkit.inputs.settings import Setting
from simkit.inputs.values import knob_value, lookup, normal, real_number
from simkit.kit.internal.paths import path_of
from simkit.kit.kinds import Kind
from simkit.kit.policy import MAX_BANS, parameters_of
from simkit.kit.settings import Value
from simkit.kit.sheets.grids import read_text

MAX_NESTING = 2
POLICY_FILE = "policy.txt"


def read_lineup(texts: Sequence[str], ruleset: Ruleset, shared: Sequence[Setting]) -> list[Contender]:
    """`shared` holds the keys `policy.NAME.KEY`, which apply wherever that policy leaves KEY open."""
    with blaming("policy"):
        lineup = [read_policy(text, ruleset) for text in texts]
    last_of_each_key = {setting.key: setting for setting in shared}
    for setting in last_of_each_key.values():
        with blaming(setting.option):
            _share_parameter(lineup, setting, ruleset)
    return lineup


def _share_parameter(lineup: list[Contender], setting: Setting, ruleset: Ruleset) -> None:
    where = f"--{setting.option} {setting.key}"
    name, _, parameter = setting.key.partition(".")[2].partition(".")
    name = lookup(f"policy at the table, in {where}:", name, [each.policy.name for each in lineup])
    places = [
        place
        for place, each in enumerate(lineup)
        if each.policy.name == name and normal(parameter) not in keys_written(each.label)
    ]
    if not places:
        raise InputError(f"{where} would change nothing, as --policy already gives {parameter}")
    for place in places:
        lineup[place] = read_policy(
            with_parameters(lineup[place].label, [f"{parameter}={setting.value}"]), ruleset
        )


def with_parameters(label: str, parameters: Sequence[str]) -> str:
    separator = "," if ":" in label else ":"
    return label + separator + ",".join(parameters)


def keys_written(label: str) -> set[str]:
    return {normal(part.partition("=")[0]) for part in _split(label.partition(":")[2], label)}


def read_policy(text: str, ruleset: Ruleset, depth: int = 0) -> Contender:
    if depth > MAX_NESTING:
        raise InputError(f"--policy nests policies more than {MAX_NESTING} deep, at {text!r}")
    if text.lstrip().startswith("@"):
        return _read_file(text.strip(), ruleset, depth)
    known = policies_of(ruleset.game)
    name, _, rest = text.partition(":")
    name = lookup(f"policy for {ruleset.game.name}:", name.strip(), known)
    policy = known[name]
    knobs = parameters_of(policy)
    extras = ["noise", "never", "file"] if policy.choose is play_as_learned else ["noise", "never"]
    given: dict[str, Value | Contender] = {}
    bans: dict[str, tuple[int, int]] = {}
    for part in _split(rest, text):
        key, equals, value = (piece.strip() for piece in part.partition("="))
        if not equals:
            raise InputError(f"--policy {text!r}: write each parameter as key=value, not {part!r}")
        key = lookup(f"parameter of policy {policy.name}:", key, [*knobs, *extras])
        where = f"--policy {policy.name}:{key}"
        if key in given:
            raise InputError(f"{where} is given twice in {text!r}")
        if key == "never":
            bans.update([_ban(value, ruleset)])
        elif key == "file" and key not in knobs:
            given[key] = value
        elif key == "noise":
            given[key] = real_number(value, where, 0, 1)
        elif knobs[key].names_policy:
            given[key] = read_policy(value.removeprefix("(").removesuffix(")"), ruleset, depth + 1)
        elif knobs[key].holds is not None:
            cards = read_cards(knobs[key], value, ruleset, where)
            given[key] = write_cards(knobs[key], cards, ruleset)
        else:
            given[key] = knob_value(knobs[key], value, where)
    if len(bans) > MAX_BANS:
        raise InputError(f"--policy {policy.name} has {len(bans)} never= entries; the limit is {MAX_BANS}")

    written = [f"{key}={_write(given[key])}" for key in (*knobs, *extras) if key in given]
    written += [f"never={ban}" for ban in sorted(bans)]
    noise = given.get("noise", 0.0)
    assert isinstance(noise, float)
    label = f"{policy.name}:{','.join(written)}" if written else policy.name
    contender = contender_of(ruleset.game, policy.name, given)
    if "file" in given and "file" not in knobs:
        contender = _with_saved_player(contender, given, ruleset, depth)
    if policy.choose is search:
        _check_horizon(contender, ruleset)
    cards_named(policy, dict(contender.values), ruleset)  # a default may name a card that these rules lack
    return replace(contender, label=label, noise=noise, bans=tuple(sorted(bans.values())))


def _with_saved_player(
    contender: Contender, given: Mapping[str, Value | Contender], ruleset: Ruleset, depth: int
) -> Contender:
    if others := [key for key in given if key not in ("file", "noise")]:
        raise InputError(f"a saved player has already learned, so {others[0]} cannot be given with its file")
    path = _policy_file(unquote(str(given["file"])))
    player = read_player(read_text(path), path, ruleset)
    try:
        start = read_policy(player.start, ruleset, depth + 1)
    except InputError as error:
        raise InputError(f"{path} builds on {player.start}: {error}") from None
    values = tuple((key, start if key == "start" else value) for key, value in contender.values)
    return replace(contender, values=values, networks=player.networks)


def _check_horizon(searcher: Contender, ruleset: Ruleset) -> None:
    values = dict(searcher.values)
    rollout = values["rollout"]
    assert isinstance(rollout, Contender)
    if values["horizon"] and not is_learned(rollout):
        raise InputError("a search's horizon needs a learned player to judge by: add rollout=learned")
    if values["horizon"] and ruleset.game.aim != "wins":
        raise InputError(f"a search's horizon is for games played to win, and not for {ruleset.game.aim}")


def _policy_file(text: str) -> Path:
    path = path_of(text, "--policy @")
    return path / POLICY_FILE if path.is_dir() else path


def _read_file(text: str, ruleset: Ruleset, depth: int) -> Contender:
    path = _policy_file(text[1:])
    content = read_text(path)
    if is_a_player(content):
        if policies_of(ruleset.game)["learned"] is not LEARNED:
            raise InputError(f"{path} is a learned player, but the game has its own policy called learned")
        return read_policy(f"learned:file={_escaped(text[1:])}", ruleset, depth)
    lines = [line.strip() for line in content.splitlines() if not line.lstrip().startswith("#")]
    if not "".join(lines) or "@" in "".join(lines)[:1]:
        raise InputError(f"{path} must hold a policy, written as for --policy")
    try:
        return read_policy("".join(lines), ruleset, depth)
    except InputError as error:
        raise InputError(f"{path}: {error}") from None


def _escaped(path: str) -> str:
    """A label must read back as it was meant."""
    return re.sub(r"[%,()=]|^\s|\s$", lambda found: quote(found[0], safe=""), path)


def with_values(contender: Contender, values: Mapping[str, Value | Contender], ruleset: Ruleset) -> Contender:
    name, _, rest = contender.label.partition(":")
    kept = [part for part in _split(rest, rest) if part.partition("=")[0] not in values]
    parts = [*kept, *(f"{key}={_write(value)}" for key, value in values.items())]
    return read_policy(f"{name}:{','.join(parts)}", ruleset)


def with_bans(contender: Contender, bans: Sequence[tuple[Kind, int]], ruleset: Ruleset) -> Contender:
    """Each is a kind of move and an item."""
    parts = [f"never={kind.name}.#{item + 1}" for kind, item in bans]
    return read_policy(with_parameters(contender.label, parts), ruleset)


def _split(parameters: str, text: str) -> list[str]:
    """Split at the commas outside brackets."""
    parts, depth = [""], 0
    for character in parameters:
        if character == "(":
            depth += 1
        elif character == ")":
            depth -= 1
        if character == "," and depth == 0:
            parts.append("")
        else:
            parts[-1] += character
    if depth:
        raise InputError(f"--policy {text!r} has a bracket without its pair")
    return [part for part in parts if part.strip()]


def _ban(text: str, ruleset: Ruleset) -> tuple[str, tuple[int, int]]:
    kinds = {kind.name: kind for kind in ruleset.game.actions._all}
    name, dot, item = text.partition(".")
    kind = kinds[lookup("kind of move in never=", name, kinds)]
    if not dot:
        return kind.name, (int(kind), -1)
    if kind.item is None:
        raise InputError(f"never={text}: the move {kind.name!r} names no item, so write never={kind.name}")
    items = ruleset.names(kind.item)
    numbered = {f"#{place}": name for place, name in enumerate(items, 1)}
    item = numbered.get(item) or lookup(f"item in never={kind.name}:", item, items)
    # A label must read back as it was meant.
    written = f"#{items.index(item) + 1}" if set(item) & set(",()#") else item
    return f"{kind.name}.{written}", (int(kind), items.index(item))


def _write(value: Value | Contender) -> str:
    if isinstance(value, Contender):
        return f"({value.label})" if ":" in value.label else value.label
    return value if isinstance(value, str) else str(value).lower().removesuffix(".0")


def careless(contender: Contender, ruleset: Ruleset) -> Contender:
    """The same policy, with one more move in ten made at random."""
    return with_values(contender, {"noise": min(1.0, contender.noise + 0.1)}, ruleset)
