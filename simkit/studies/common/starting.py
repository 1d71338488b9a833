"""`start`, `example` and `env`: a game to be played a move at a time."""

import random
from collections.abc import Iterable, Sequence
from dataclasses import replace
from typing import Any

from simkit.engine.match import Match
from simkit.engine.task import Task
from simkit.errors import InputError, blaming
from simkit.inputs.arguments import GameOrName, Paths, Settings, Texts, Whole
from simkit.inputs.matches import read_match
from simkit.inputs.pickled_games import make_games_picklable
from simkit.inputs.values import whole_number
from simkit.kit.chance import derive
from simkit.runner.interrupts import CtrlC
from simkit.runner.workload import workload_for
from simkit.stepping.example import Example
from simkit.stepping.position import Position, first_position
from simkit.stepping.stepper import Stepper
from simkit.studies.common.planning import MAX_GAMES


def start(
    game: GameOrName,
    *,
    players: Whole | None = None,
    seed: Whole = 0,
    index: Whole | None = None,
    set: Settings = None,
    rules: Paths = None,
    add: Paths = None,
    plugin: Paths = None,
    role: Texts = None,
) -> Position:
    """Set up one game, to play a move at a time.

    Args:
        game: The game's name, or a kit.Game.
        players: Number of players. Default: the game's.
        seed: The same seed and index give the same deal and the same luck.
        index: The game's number in a run with that seed. Default: the first deal, with the roles falling by
            the seed unless `role` gives them.
        set: Settings to change, as for `run`.
        rules: Rule files, as for `run`.
        add: Rows to add to tables, as for `run`.
        plugin: Files that define games.
        role: In a game with roles, one for each player.

    Returns:
        The position at the game's first decision.

    Raises:
        InputError: An argument is wrong.
    """
    match = read_match(
        game, players, "random", set, seed=seed, rules=rules, add=add, plugin=plugin, role=role
    )
    if index is None:
        number = _first_game(match)
    else:
        with blaming("index"):
            number = whole_number(index, "index", 0, MAX_GAMES)
    return first_position(stepper_for(match, is_for_a_program=True), number)


def example(
    game: GameOrName,
    *,
    players: Whole | None = None,
    seed: Whole = 0,
    set: Settings = None,
    rules: Paths = None,
    add: Paths = None,
    plugin: Paths = None,
    role: Texts = None,
    rolls: Sequence[float] = (),
    draws: Sequence[str | int] = (),
) -> Example:
    """Set up one game for a test to arrange, play and check. It runs in plain Python, and compiles nothing.

    Args:
        game: The game's name, or a kit.Game.
        players: Number of players. Default: the game's.
        seed: For all the luck that the example leaves open.
        set: Settings to change, as for `run`.
        rules: Rule files, as for `run`.
        add: Rows to add to tables, as for `run`.
        plugin: Files that define games.
        role: In a game with roles, one for each player.
        rolls: The first dice of the game, those of the set-up included, as for `next_rolls`.
        draws: Likewise the first cards that are drawn, as for `next_draws`.

    Returns:
        The game at its first decision.

    Raises:
        InputError: An argument is wrong.
    """
    for key, given in (("rolls", rolls), ("draws", draws)):
        if isinstance(given, str) or not isinstance(given, Iterable):
            raise InputError(f"{key} must be a list, as in {key}=[{given!r}]", key=key)
    match = read_match(
        game, players, "random", set, seed=seed, rules=rules, add=add, plugin=plugin, role=role
    )
    return Example(match, _first_game(match), rolls, draws)


def _first_game(match: Match) -> int:
    """Its number in a run. The roles fall by the seed, unless they were chosen."""
    return 0 if match.chosen_roles else _drawn_seating(match)


def stepper_for(match: Match, ctrl_c: CtrlC | None = None, is_for_a_program: bool = False) -> Stepper:
    """Any learned player at the table is trained first. A program may make millions of moves."""
    make_games_picklable()  # for the sake of its positions
    workload = workload_for([Task(match, ())])
    if is_for_a_program:
        workload.build.optimise()
    return Stepper(workload.players.ready_match(match, ctrl_c or CtrlC()), workload.build)


def _drawn_seating(match: Match) -> int:
    return derive(0, match.seed) % len(match.role_seatings)


def with_roles_drawn(match: Match) -> Match:
    """For one game, in which the policies keep their seats and the roles fall by chance."""
    cast: Sequence[int] = match.role_seatings[_drawn_seating(match)]
    if match.draws_roles:
        chooser = random.Random(match.seed)
        draw = chooser.choices if match.mirrors else chooser.sample
        cast = draw(match.cast, k=match.players)
    return replace(match, fixed_seats=True, cast=tuple(cast) if match.cast else (), draws_roles=False)


def env(
    game: GameOrName,
    *,
    players: Whole | None = None,
    set: Settings = None,
    rules: Paths = None,
    add: Paths = None,
    plugin: Paths = None,
    role: Texts = None,
) -> Any:
    """A game as a PettingZoo environment of the kind in which agents take turns, with action masks.

    Args:
        game: The game's name, or a kit.Game.
        players: Number of players. Default: the game's.
        set: Settings to change, as for `run`.
        rules: Rule files, as for `run`.
        add: Rows to add to tables, as for `run`.
        plugin: Files that define games.
        role: In a game with roles, one for each player.

    Returns:
        A `pettingzoo.AECEnv`, whose `position` is the game in progress.

    Raises:
        InputError: An argument is wrong, or PettingZoo is not installed.
    """
    try:
        from simkit.stepping.zoo import Environment
    except ImportError as error:
        raise InputError(
            f"env needs PettingZoo: pip install 'simkit-balance[pettingzoo]' ({error})"
        ) from None
    match = read_match(game, players, "random", set, rules=rules, add=add, plugin=plugin, role=role)
    return Environment(stepper_for(match, is_for_a_program=True))
