"""Networks as plain JSON data."""

from base64 import b64decode, b64encode
from typing import Any

import numpy as np

from simkit.engine.network.weights import FIRM_PLAY, History, Network
from simkit.engine.vectors import WIDTH

# What reading data that has been cut short or edited can raise.
DAMAGE = (KeyError, IndexError, TypeError, ValueError, AttributeError)


def network_as_data(network: Network) -> dict[str, Any]:
    kind = "<f2" if network.rounded() == network else "<f4"
    return {
        **network.history._asdict(),
        "digest": network.digest,
        "patience": network.patience,
        "least_chance": network.least_chance,
        "takes_sure_wins": network.takes_sure_wins,
        "usual": dict(network.usual),
        "rows": network.names,
        "type": kind,
        "weights": b64encode(network.weights.astype(kind).tobytes()).decode(),
    }


def network_from(data: Any) -> Network:
    """Raises one of DAMAGE unless it is exactly what was saved."""
    kind = {"<f2": "<f2", "<f4": "<f4"}[data["type"]]
    names = tuple(tuple(name) for name in data["rows"])
    weights = np.frombuffer(b64decode(data["weights"]), kind).astype(np.float32).reshape(len(names), WIDTH)
    cards = tuple(map(str, data["cards"]))
    code, work = str(data.get("code", "")), int(data.get("work", 0))
    history = History(int(data["decisions"]), int(data["games"]), str(data["rules"]), cards, code, work)
    least_chance, takes_sure_wins = data.get("least_chance", FIRM_PLAY), data.get("takes_sure_wins", False)
    network = Network(names, weights, data["usual"], data["patience"], history, least_chance, takes_sure_wins)
    if network.digest != data["digest"]:
        raise ValueError("its weights do not match their digest")
    return network
