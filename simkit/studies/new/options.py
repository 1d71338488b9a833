from dataclasses import dataclass, field

from simkit.studies.common.flags import argument, option
from simkit.studies.common.options import Plugins, StudyOptions


@dataclass(frozen=True)
class NameArgument(StudyOptions):
    name: str = field(metadata=argument("NAME", "What to call the game or the policy, and its file."))


@dataclass(frozen=True, kw_only=True)
class Options(NameArgument, Plugins):
    """Write a small card game, or a policy, to start from.

    The files go into the working folder, and replace nothing.
    """

    cards: str | None = option(
        "FILE",
        "Write the game around this sheet of cards, with its columns declared, and say what deck it holds.",
    )
    policy_for: str | None = option("GAME", "Write a policy for this game.")
    from_game: str | None = option(
        "GAME", "Write an editable copy of this shipped game.", spellings=("--from",)
    )
