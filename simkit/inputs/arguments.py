"""The forms in which Python callers may give an argument. The command line gives each as text."""

import os
from collections.abc import Mapping, Sequence
from typing import Any, TypeAlias

from simkit.kit import Game, Policy

GameOrName: TypeAlias = str | Game
Whole: TypeAlias = int | str
Wholes: TypeAlias = int | str | Sequence[int | str] | None  # also "2,3,4"
Number: TypeAlias = float | str
Count: TypeAlias = int | float | str | None  # also 1e6 or "2M"
Texts: TypeAlias = Sequence[str] | str | None
Settings: TypeAlias = Mapping[str, Any] | Sequence[str] | list[tuple[str, Any]] | str | None
Alternatives: TypeAlias = Mapping[str, Any] | Sequence[str] | str | None
Policies: TypeAlias = Sequence[str | Policy] | str | Policy | None
FilePath: TypeAlias = str | os.PathLike[str]
Paths: TypeAlias = Sequence[FilePath] | FilePath | None
