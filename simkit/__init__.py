"""Monte Carlo balance analysis for tabletop games.

Public: the names here, `simkit.kit`, and what each package of `simkit.games` exports. Every other
module is internal and may change.
"""

from importlib import import_module as _import_module
from typing import TYPE_CHECKING, Any

from simkit.errors import InputError as InputError
from simkit.errors import Interrupted as Interrupted
from simkit.errors import RunError as RunError
from simkit.studies.common import catalogue as _catalogue
from simkit.version import __version__ as __version__

if TYPE_CHECKING:
    # For editors and type checkers, which cannot follow __getattr__.
    from simkit.stepping.example import Example as Example
    from simkit.stepping.position import Position as Position
    from simkit.studies.build.study import build as build
    from simkit.studies.cards.study import cards as cards
    from simkit.studies.check.study import check as check
    from simkit.studies.common.loading import load as load
    from simkit.studies.common.starting import env as env
    from simkit.studies.common.starting import example as example
    from simkit.studies.common.starting import start as start
    from simkit.studies.compare.study import compare as compare
    from simkit.studies.describe.study import describe as describe
    from simkit.studies.experiment.study import experiment as experiment
    from simkit.studies.exploit.study import exploit as exploit
    from simkit.studies.export.study import export as export
    from simkit.studies.learn.study import learn as learn
    from simkit.studies.list.study import list_games as list  # noqa: F401
    from simkit.studies.matchups.study import matchups as matchups
    from simkit.studies.merge.study import merge as merge
    from simkit.studies.new.study import new as new
    from simkit.studies.places.study import places as places
    from simkit.studies.play.study import play as play
    from simkit.studies.playtests.study import playtests as playtests
    from simkit.studies.plot.study import plot as plot
    from simkit.studies.replay.study import replay as replay
    from simkit.studies.report.study import report as report
    from simkit.studies.run.study import run as run
    from simkit.studies.sensitivity.study import sensitivity as sensitivity
    from simkit.studies.sweep.study import sweep as sweep
    from simkit.studies.tournament.study import tournament as tournament
    from simkit.studies.train.study import train as train
    from simkit.studies.tune.study import tune as tune
    from simkit.studies.turns.study import turns as turns
    from simkit.web.serving import studio as studio
else:
    _MODULES = {
        "load": "simkit.studies.common.loading",
        "start": "simkit.studies.common.starting",
        "env": "simkit.studies.common.starting",
        "example": "simkit.studies.common.starting",
        "Example": "simkit.stepping.example",
        "Position": "simkit.stepping.position",
        "studio": "simkit.web.serving",
    }
    __all__ = ["InputError", "Interrupted", "RunError", *_MODULES]
    # `list` is public too, but `import *` must not hide the built-in.
    __all__ += [name for name in _catalogue.names() if name != "list"]

    def __getattr__(name: str) -> Any:
        """A study is imported on first use, so that `simkit --help` loads no NumPy."""
        if name in _MODULES:
            return getattr(_import_module(_MODULES[name]), name)
        if name in _catalogue.names():
            return _catalogue.study(name).function
        raise AttributeError(f"module 'simkit' has no attribute {name!r}")

    def __dir__() -> Any:
        return sorted({*globals(), *_MODULES, *_catalogue.names()})
