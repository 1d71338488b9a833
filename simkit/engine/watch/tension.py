"""Who leads on points at each tenth of a game, and who goes on to win."""

from typing import Any

import numpy as np

from simkit.engine.columns import WHOLE_WIN
from simkit.engine.watch.games import Games, Moments, moments_of
from simkit.kit.context import STANDING

STAGES = 10
_LOWEST = np.iinfo(np.int64).min


def watch_tension(games: Games) -> Moments:
    """Each figure is a numerator and a denominator. Only games with a winner count."""
    is_decided, every = games.wins.any(axis=1), np.arange(len(games.rows))
    found: Moments = {}

    def ratio(name: str, over: Any, under: Any) -> None:
        found[name] = moments_of(*(games.by_block(each * is_decided) for each in (over * under, under * 1)))

    last, changes, always = np.full(len(every), -1), np.zeros(len(every), np.int64), np.ones(len(every), bool)
    for stage, scores in enumerate(_standings(games), 1):
        leader = scores.argmax(axis=1)
        side = games.teams[every, leader]
        is_ahead = scores.max(axis=1) > np.where(games.teams == side[:, None], _LOWEST, scores).max(axis=1)
        ratio(f"leader {stage}", games.wins[every, leader], is_ahead)
        ratio(f"led {stage}", is_ahead, always)
        changes += is_ahead & (last >= 0) & (side != last)
        last = np.where(is_ahead, side, last)
        if stage == STAGES // 2:
            is_allied = games.teams[:, :, None] == games.teams[:, None, :]
            best = np.where(is_allied, scores[:, None, :], _LOWEST).max(axis=2)
            is_behind = best < best.max(axis=1, keepdims=True)
            for name, seats in (
                ("comeback", is_behind),
                ("from last", is_behind & (best == best.min(axis=1, keepdims=True))),
            ):
                ratio(
                    name,
                    (games.wins * seats * WHOLE_WIN // is_allied.sum(axis=2)).sum(axis=1) // WHOLE_WIN,
                    always,
                )
    ratio("changes", changes, always)
    margins = np.zeros(len(every), np.int64)
    margins[is_decided] = _margins(games, is_decided)
    ratio("winning margin", margins, always)
    sizes, counts = np.unique(margins[is_decided], return_counts=True)
    return found | {
        f"margin {size}": (count,) for size, count in zip(sizes.tolist(), counts.tolist(), strict=True)
    }


def _standings(games: Games) -> list[Any]:
    """By game and seat, as the first decision at or after each tenth found them; the last are final."""
    players, is_standing = games.match.players, games.trace[:, 1] == STANDING
    entries = games.trace[is_standing].reshape(-1, players, games.trace.shape[1])
    of_game, span = games.game_of_entry[is_standing][::players], int(games.lengths.max()) + 2
    # A stage after a game's last decision repeats it, since the final scores would give the winner away.
    every, nothing = np.arange(len(games.rows)), np.zeros_like(games.scores)
    keys = np.concatenate([every * span, of_game * span + 1 + np.clip(entries[:, 0, 0], 0, span - 2)])
    order = np.argsort(keys, kind="stable")
    keys, scores = keys[order], np.concatenate([nothing, entries[:, :, 4]])[order]
    last = np.searchsorted(keys, (every + 1) * span) - 1
    wanted = (every * span + games.lengths * stage // STAGES + 2 for stage in range(1, STAGES))
    return [*(scores[np.minimum(np.searchsorted(keys, key), last)] for key in wanted), games.scores]


def _margins(games: Games, is_decided: Any) -> Any:
    """The best winner's score less the best of the others; 0 where all share the win."""
    won = games.wins[is_decided] > 0
    scores = games.scores[is_decided]
    ours = np.where(won, scores, _LOWEST).max(axis=1)
    theirs = np.where(won.all(axis=1), ours, np.where(won, _LOWEST, scores).max(axis=1))
    return ours - theirs
