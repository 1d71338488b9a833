"""The forms in which Python callers may give an argument. The command line gives each as text."""

import os
from collections.abc import Callable, Mapping, Sequence
from typing import Any, Protocol, TypeAlias

from simkit.kit import Game, Policy


class Chooser(Protocol):
    """An ordinary Python object that plays. It is given a Position, and returns one of its moves."""

    def choose(self, position: Any, /) -> int: ...


GameOrName: TypeAlias = str | Game
Whole: TypeAlias = int | str
Wholes: TypeAlias = int | str | Sequence[int | str] | None  # also "2,3,4"
Number: TypeAlias = float | str
Count: TypeAlias = int | float | str | None  # also 1e6 or "2M"
Texts: TypeAlias = Sequence[str] | str | None
Settings: TypeAlias = Mapping[str, Any] | Sequence[str] | list[tuple[str, Any]] | str | None
Alternatives: TypeAlias = Mapping[str, Any] | Sequence[str] | str | None
OnePolicy: TypeAlias = str | Policy | Callable[[Any], int] | Chooser
Policies: TypeAlias = Sequence[OnePolicy] | OnePolicy | None
FilePath: TypeAlias = str | os.PathLike[str]
Paths: TypeAlias = Sequence[FilePath] | FilePath | None
