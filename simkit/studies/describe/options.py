from dataclasses import dataclass

from simkit.studies.common.options import Rules


@dataclass(frozen=True, kw_only=True)
class Options(Rules):
    """Show a game's settings, policies, metrics and assumptions."""
