"""The options that several studies share, in groups. A study's Options inherits the groups that it takes.

Neither this file nor a study's options.py may import NumPy, or `--help` would be slow.
"""

from __future__ import annotations

from dataclasses import dataclass, field
from typing import TYPE_CHECKING, Any, Literal

from simkit.studies.common.flags import argument, option, switch

if TYPE_CHECKING:
    from simkit.inputs.arguments import (
        Alternatives,
        Count,
        FilePath,
        GameOrName,
        Number,
        Paths,
        Policies,
        Settings,
        Texts,
        Whole,
    )

OUT_SPELLINGS = ("-o", "--out")


def games_option(help: str, usually: str) -> Any:
    """For a study in which `games` has a meaning of its own."""
    return option("N", help, usually=usually)


def player_counts_option(help: str) -> Any:
    """For a study that takes several numbers of players."""
    return option("N,N,...", help, usually="the game's")


def policy_option(help: str, usually: str | None = None) -> Any:
    """For any option that names policies."""
    return option("NAME[:KEY=VALUE,...]", help, repeats=True, usually=usually)


def out_option(help: str, usually: str | None = None) -> Any:
    """For a study that has a folder to save in even when `out` is left out."""
    return option("DIR", help, usually=usually, spellings=OUT_SPELLINGS)


@dataclass(frozen=True)
class StudyOptions:
    """The base of every study's Options. The docstring of that class is the study's help."""

    @property
    def can_resume(self) -> bool:
        """Whether the same command would go on from where Ctrl-C stopped it."""
        return False

    @property
    def is_debugging(self) -> bool:
        """Whether an error in a game's own code should show its whole traceback."""
        return False


@dataclass(frozen=True)
class GameArgument(StudyOptions):
    game: GameOrName = field(metadata=argument("GAME", "The game's name, or a kit.Game."))


@dataclass(frozen=True, kw_only=True)
class Plugins(StudyOptions):
    plugin: Paths = option("FILE.py", "Run this file, for the games and policies in it.", repeats=True)


@dataclass(frozen=True, kw_only=True)
class Sources(Plugins):
    """Where the rules come from."""

    rules: Paths = option("PATH", "A workbook, folder, TOML or CSV file. Later ones go on top.", repeats=True)
    add: Paths = option("TABLE=PATH", "Add or change rows of a table.", repeats=True)
    set: Settings = option("KEY=VALUE", "Change a setting. Repeat it for more.", repeats=True)


@dataclass(frozen=True, kw_only=True)
class Rules(GameArgument, Sources):
    """One game, under one set of rules."""

    players: Whole | None = option("N", "Number of players.", usually="the game's")


@dataclass(frozen=True, kw_only=True)
class Where(StudyOptions):
    threads: Whole | None = option("N", "Threads to play on.", usually="every core")
    cluster: Any = option("ADDRESS", "Play on the workers of this Dask scheduler.")


@dataclass(frozen=True, kw_only=True)
class Playing(Rules, Where):
    """For any study that plays games."""

    games: Count = games_option("Games to play, such as 50000, 1e6 or 2M.", "100000")
    policy: Policies = policy_option("How every seat plays.", "default")
    seed: Whole = option("N", "The same seed gives the same games.", default=0)
    role: Texts = option("NAME", "In a game with roles, give one for each player.", repeats=True)
    unchecked: bool = switch(
        "Play your own game or policy faster, without checking indexes, sizes and loops."
    )


@dataclass(frozen=True, kw_only=True)
class Lineup(Playing):
    """For a study in which the user says who sits at the table."""

    policy: Policies = policy_option(
        "How a seat plays. Repeat it for a mixed table; the last fills the remaining seats."
    )
    fixed_seats: bool = switch("Keep the policies and roles in the order given, not in every seating.")
    uncompiled: bool = switch("Play the same games in plain Python, for debugging.")

    @property
    def is_debugging(self) -> bool:
        return self.uncompiled


@dataclass(frozen=True, kw_only=True)
class Tolerance(StudyOptions):
    tolerance: Number = option(
        "POINTS", "A gap in win rate of up to this many percentage points does not matter.", default=2
    )


@dataclass(frozen=True, kw_only=True)
class Practice(StudyOptions):
    """For a study that trains players of its own."""

    decisions: Count = option("N", "Decisions that each learned player practises, such as 20M.", usually="4M")


@dataclass(frozen=True, kw_only=True)
class Aims(Tolerance):
    target: Number | None = option("PERCENT", "How often a co-operative game should be won.")


@dataclass(frozen=True, kw_only=True)
class Requirements(Aims):
    require: Texts = option(
        "CONDITION",
        "fair-seats, fair-roles, or a range such as length=45..50. Exits 3 if it fails, 4 if undecided.",
        repeats=True,
    )


@dataclass(frozen=True, kw_only=True)
class Precision(StudyOptions):
    precision: Number | None = option(
        "POINTS", "Play until every win rate is known this closely; --games is then a limit."
    )


@dataclass(frozen=True, kw_only=True)
class Grid(StudyOptions):
    vary: Alternatives = option(
        "KEY=VALUES", "The values to try, as in KEY=2,3,4 or KEY=24..48:4.", repeats=True
    )


@dataclass(frozen=True, kw_only=True)
class Saving(StudyOptions):
    out: FilePath | None = out_option("Save the result there, with checkpoints to resume from.")

    @property
    def can_resume(self) -> bool:
        return self.out is not None


@dataclass(frozen=True, kw_only=True)
class KeepingGames(Saving):
    keep_games: bool = switch("With --out, also save a row for each seat of each game, with its metrics.")
    keep_moves: bool = switch("As --keep-games, and also save a row for each move and event.")

    @property
    def keeps(self) -> Literal["games", "moves"] | None:
        if self.keep_moves:
            return "moves"
        return "games" if self.keep_games else None


@dataclass(frozen=True, kw_only=True)
class Sharding(Saving):
    shard: str | None = option(
        "K/N", "Play only part K of N, into --out. `simkit merge` then gives the result."
    )
