from __future__ import annotations

from dataclasses import dataclass
from typing import TYPE_CHECKING

from simkit.studies.common.flags import option
from simkit.studies.common.options import Rules, policy_option

if TYPE_CHECKING:
    from simkit.inputs.arguments import Policies, Texts, Whole, Wholes


@dataclass(frozen=True, kw_only=True)
class Options(Rules):
    """Play a game yourself, in the terminal, against any policies."""

    seat: Wholes = option("N,N,...", "The seats that people take, counted from 1.", default=1)
    policy: Policies = policy_option(
        "How the next of the other seats plays. The last fills the rest.", "default"
    )
    seed: Whole | None = option("N", "The same seed gives the same deal.", usually="a new one")
    role: Texts = option("NAME", "In a game with roles, give one for each player.", repeats=True)
