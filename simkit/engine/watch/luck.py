"""How alike the winners are in two games that share one source of chance."""

from simkit.engine.watch.games import Games, Moments, moments_of


def watch_luck(one: Games, other: Games) -> Moments:
    together = one.by_block((one.wins * other.wins).sum(axis=1))
    squares = one.by_block((one.wins**2 + other.wins**2).sum(axis=1))
    return {"luck": moments_of(together, squares, one.by_place(one.wins + other.wins), *one.in_each_place())}
