"""`search`: information-set Monte Carlo tree search. docs/statistics.md explains the method.

root.py shares the iterations among the moves on offer, future.py plays one imagined game, and tree.py
steers its first decisions.
"""

from typing import Any

from simkit.engine.loop import Table
from simkit.engine.search.future import Aim, Scratch
from simkit.engine.search.root import search
from simkit.engine.search.tree import Tree, new_tree
from simkit.engine.sight import Sight, new_sight
from simkit.kit import Array, Context, Game, Int8, Me, Policy, field, parameter
from simkit.kit.records import Link, record_of

__all__ = ["make_room", "search", "search_policy"]


def search_policy(game: Game, rollout: str) -> Policy:
    link: Any = Link  # the type of the state is known only now
    fields = {
        "iterations": (int, parameter(200, "games imagined for each decision", low=1, high=10**8)),
        "exploration": (float, parameter(0.5, "how readily it tries later moves that look worse", high=100)),
        "rollout": (Link[Table], parameter(rollout, "the policy of every seat in those games")),
        "trust": (float, parameter(20.0, "the evidence needed to overrule that policy", high=10**6)),
        "margin": (float, parameter(0.5, "the weight of a lead in points, beside winning", high=1)),
        "horizon": (int, parameter(0, "if not 0, a learned rollout stops after so many moves", high=10**6)),
        "scratch": (Link[Scratch], field()),
        "tree": (Link[Tree], field()),
        "sight": (Link[Sight], field()),
        "ctx": (Link[Context], field()),  # notes are off, and its streams are not the real game's
        "guess": (link[game.state], field()),
        "future": (link[game.state], field()),
        # The rollout policy's memory of the real game, so that its advice follows its own plans.
        "notes": (Array[Int8], field(max((each.me._struct.size for each in game.policies), default=1))),
    }
    me: Any = record_of("Searcher", Me, fields)
    help = "Imagines many games from here, with hidden cards redrawn, and takes the move that does best."
    return Policy("search", help, search, me, pinned=("iterations", "horizon"), version=3)


def make_room(me: Any, game: Game) -> None:
    """All that a searcher will ever need, so that no move allocates."""
    me.tree, me.sight = new_tree(me.iterations), new_sight(game.state._struct)
    me.scratch.aim = Aim[game.aim.upper()]
