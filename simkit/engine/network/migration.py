"""Lets a saved network play on after its game has dropped a field that only repeated another."""

from collections.abc import Mapping
from dataclasses import replace

import numpy as np

from simkit.engine.network.weights import BIAS, FIXED_ROWS, IS, REACHES, Network, RowName, Weights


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
