"""Monte Carlo balance analysis for tabletop games.

Public: the names here, `simkit.kit`, and what each package of `simkit.games` exports. Every other
module is internal and may change.
"""

from importlib import import_module
from typing import TYPE_CHECKING, Any

from simkit.errors import InputError, Interrupted, RunError

__version__ = "0.1.0"
# `list` is public too, but `import *` must not hide the built-in.
__all__ = [
    "InputError",
    "Interrupted",
    "RunError",
    "cards",
    "check",
    "compare",
    "describe",
    "experiment",
    "export",
    "load",
    "new",
    "plot",
    "replay",
    "report",
    "run",
    "sweep",
    "tournament",
    "train",
    "tune",
]

# Imported on first use, so that `simkit --help` loads no NumPy.
_LAZY = {name: (name, name) for name in __all__ if name.islower()} | {"list": ("describe", "list_games")}

if TYPE_CHECKING:
    from simkit.studies.cards import cards
    from simkit.studies.check import check
    from simkit.studies.compare import compare
    from simkit.studies.describe import describe, list_games
    from simkit.studies.experiment import experiment
    from simkit.studies.export import export
    from simkit.studies.load import load
    from simkit.studies.new import new
    from simkit.studies.plot import plot
    from simkit.studies.replay import replay
    from simkit.studies.report import report
    from simkit.studies.run import run
    from simkit.studies.sweep import sweep
    from simkit.studies.tournament import tournament
    from simkit.studies.train import train
    from simkit.studies.tune import tune

    list = list_games
else:

    def __getattr__(name: str) -> Any:
        if name not in _LAZY:
            raise AttributeError(f"module 'simkit' has no attribute {name!r}")
        module, function = _LAZY[name]
        return getattr(import_module(f"simkit.studies.{module}"), function)

    def __dir__() -> Any:
        return sorted({*globals(), *_LAZY})
