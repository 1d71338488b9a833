"""A small study of each kind. The stored results beside this file were made by these."""

import simkit
from tests.arena import ARENA, ROSHAMBO
from tests.bazaar import BAZAAR
from tests.side_toys import FACTIONS, QUEST
from tests.tourney import CRUSADE, TOURNEY

STUDIES = {
    "run": lambda out: simkit.run(
        "pig", policy="random", games=2000, require="length=..500", precision=0.1, out=out
    ),
    "run-roles": lambda out: simkit.run(FACTIONS, players=2, policy="random", games=600, out=out),
    "run-cooperative": lambda out: simkit.run(QUEST, policy="random", games=600, target=50, out=out),
    "compare": lambda out: simkit.compare(ARENA, change="rounds=5", games=500, out=out),
    "sweep": lambda out: simkit.sweep(ARENA, vary="rounds=4,5", games=500, out=out),
    "cards": lambda out: simkit.cards(ARENA, games=1000, out=out),
    "tune": lambda out: simkit.tune(ARENA, vary="rounds=4..6", goal="length=9..11", games=500, out=out),
    "train": lambda out: simkit.train(ARENA, policy="left", games=5000, generations=2, out=out),
    "tournament": lambda out: simkit.tournament(ROSHAMBO, games=200, out=out),
    "ladder": lambda out: simkit.tournament(
        ARENA, ladder=True, iterations=4, games=200, search_games=60, out=out
    ),
    "report": lambda out: simkit.report(
        ARENA, effort="quick", games=500, decisions=5000, set="head_start.seat1=20", out=out
    ),
}
# These came after the first release, so format-1/ has no results of theirs.
LATER_STUDIES = {
    "learn": lambda out: simkit.learn("pig", decisions=60_000, against="hold", out=out),
    "exploit": lambda out: simkit.exploit(
        BAZAAR, set="wares.Lamp.worth=9", games=2000, decisions=100_000, out=out
    ),
    "market": lambda out: simkit.cards(
        BAZAAR, set="pair=14", pairs=True, games=2000, decisions=100_000, out=out
    ),
    "sensitivity": lambda out: simkit.sensitivity(ARENA, games=200, out=out),
    "playtests": lambda out: simkit.playtests(BAZAAR, _log_beside(out), games=300, out=out),
    "breakdown": lambda out: simkit.run(BAZAAR, games=100, out=out),
}
STUDIES_OF_0_3 = {
    "matchups": lambda out: simkit.matchups(TOURNEY, games=2000, out=out),
    "teams": lambda out: simkit.matchups(CRUSADE, games=2000, out=out),
    "places": lambda out: simkit.places(TOURNEY, games=2000, out=out),
    "turns": lambda out: simkit.turns(TOURNEY, games=2000, out=out),
    "build": lambda out: simkit.build(TOURNEY, games=2000, candidates=12, out=out),
    "constructed": lambda out: simkit.cards(TOURNEY, games=200, out=out),
    "run-learned": lambda out: simkit.run(
        TOURNEY, policy="learned:decisions=60000,learners=1", games=800, out=out
    ),
}


def _log_beside(out):
    path = out.with_name("log.csv")
    path.write_text("players,scores,length,minutes\n2,20/30,12,9\n")
    return path
