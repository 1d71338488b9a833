from dataclasses import dataclass

from simkit.studies.common.options import Rules


@dataclass(frozen=True, kw_only=True)
class Options(Rules):
    """Say how rule files were read, and test a game or policy of your own."""
