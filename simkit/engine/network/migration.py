"""Brings a network that an earlier release saved up to date with its game."""

from collections.abc import Mapping
from dataclasses import replace

import numpy as np

from simkit.engine.network.history import rules_digest
from simkit.engine.network.weights import BIAS, FIXED_ROWS, IS, REACHES, Network, RowName, Weights
from simkit.engine.ruleset import Ruleset


def migrated(network: Network, ruleset: Ruleset) -> Network:
    network = with_inputs_moved(network, ruleset.game._moved_inputs)
    # Release 0.2 stored no digest of the code, and left every `max_` setting out of that of the rules.
    left_out = [key for key in ruleset.values if key.startswith("max_")]
    if not network.history.code and network.history.rules == rules_digest(ruleset, left_out):
        return replace(network, history=network.history._replace(rules=rules_digest(ruleset)))
    return network


def with_inputs_moved(network: Network, moved: Mapping[str, str]) -> Network:
    """`moved` gives the input that each dropped count repeated. Their rows add up, so it plays alike."""
    if not any(name[1] in moved for name in network.names):
        return network
    rows = {name: network.weights[place].copy() for name, place in network.places.items()}
    usual = dict(network.usual)
    for old, new in moved.items():
        rungs = {name[2]: rows.pop(name) for name in network.names if name[:2] == (REACHES, old)}
        by_count = {int(str(rung)): row for rung, row in rungs.items()}
        was_usual = usual.pop(old, 0)
        if values := [name for name in rows if name[:2] == (IS, new)]:
            for name in values:
                rows[name] += _added_by(int(str(name[2])), by_count, was_usual)
        else:
            rows[FIXED_ROWS[BIAS]] += _added_by(usual.setdefault(new, was_usual), by_count, was_usual)
            for rung, row in by_count.items():
                name_of_rung: RowName = (REACHES, new, rung)
                rows[name_of_rung] = rows.get(name_of_rung, 0) + row
    return replace(network, names=tuple(rows), weights=np.array(list(rows.values()), np.float32), usual=usual)


def _added_by(count: int, rungs: Mapping[int, Weights], usual: int) -> Weights | int:
    """To the first layer. The usual count adds nothing."""
    reached = sum(row for rung, row in rungs.items() if usual < rung <= count)
    return reached - sum(row for rung, row in rungs.items() if count < rung <= usual)
