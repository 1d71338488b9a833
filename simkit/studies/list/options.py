from dataclasses import dataclass

from simkit.studies.common.options import Plugins


@dataclass(frozen=True, kw_only=True)
class Options(Plugins):
    """List the games."""
