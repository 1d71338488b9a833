"""A variant beside its baseline, on ever more games. Each side is played as `simkit run` would play it."""

from dataclasses import replace
from typing import Any

from simkit.engine.match import Match
from simkit.engine.tally import Tally
from simkit.engine.task import Task, Watch
from simkit.engine.watch.cards import decks_of
from simkit.errors import Interrupted
from simkit.inputs.cards import cards_of
from simkit.runner import playing
from simkit.runner.interrupts import CtrlC
from simkit.runner.workload import workload_for
from simkit.stats.intervals import MIN_BLOCKS, Estimate
from simkit.studies.common import card_effects, phrases
from simkit.studies.common.criteria import Criteria
from simkit.studies.common.options import Tolerance
from simkit.studies.common.session import Session
from simkit.studies.common.summary import as_measure
from simkit.studies.run.other_play import with_play_tested
from simkit.studies.run.summarising import summarise
from simkit.studies.run.summary import RunSummary
from simkit.web.maps import maps_of
from simkit.web.work import ALL_GAMES, Work

_FIRST_GAMES, _LOOKS = 200, 10  # they double, to about 100,000


def compare(baseline: Match, variant: Match, work: Work) -> Any:
    """The work's answer grows more exact with each look."""
    sides = {match: _Side(match) for match in (baseline, variant)}
    stop = max(MIN_BLOCKS, _FIRST_GAMES // len(baseline.seatings))
    for look in range(1, _LOOKS + 1):
        # A designer may stop at any look, so each gets its part of the 5%. The last was fixed beforehand.
        runs = {match: side.played_to(stop, 1 if look == _LOOKS else _LOOKS) for match, side in sides.items()}
        run = runs[variant]
        work.answer = {
            "sides": [sides[match].figures(runs[match]) for match in (baseline, variant)],
            "played_by": phrases.who_played([run]),
            "command": phrases.command(run, "run", "--games", str(run["games"])),
        }
        work.advance(2.0 ** (look - _LOOKS), ALL_GAMES)
        stop *= 2
    return work.answer


class _Side:
    def __init__(self, match: Match) -> None:
        self._match, self._watch = match, _watch_for(match)
        self._session = Session(workload_for([Task(match, ())]), CtrlC(), None)
        self._criteria = Criteria(float(Tolerance.tolerance) / 100, match.game.target, [])
        self._tally: Tally | None = None

    def played_to(self, stop: int, looks: int) -> RunSummary:
        match, session, before = self._match, self._session, self._tally
        task = Task(match, (stop,), first=before.blocks if before else 0, watch=self._watch)
        (more,) = playing.play(replace(session.workload, tasks=[task]), session.ctrl_c).tallies
        if more is None or session.ctrl_c.pressed:
            raise Interrupted
        tally = self._tally = before.merge(more) if before else more
        self._criteria = replace(self._criteria, looks=looks)
        tested = with_play_tested(session, match, self._criteria, tally)
        if session.ctrl_c.pressed:
            raise Interrupted
        return summarise(session.as_played(match), tested, tally, True)

    def figures(self, run: RunSummary) -> dict[str, Any]:
        length = run["length"]
        return {
            "games": run["games"],
            "verdict": run["verdict"],
            "reason": run["verdict_reason"],
            "seats": _shares(run),
            "length": {length["unit"].capitalize(): _measure(length["mean"], length["low"], length["high"])},
            "cards": self._cards(),
            "card_measure": "Win rate gained by being dealt it" if self._watch == "cards" else "Offers taken",
            "matchups": run.get("matchups", []),
            "on_maps": self._on_maps(run),
        }

    def _cards(self) -> dict[str, Any]:
        match, tally, alpha, cards = self._match, self._tally, self._criteria.alpha, {}
        assert tally
        for card in cards_of(match) if self._watch else []:
            found: Estimate
            if self._watch == "cards":
                found = card_effects.of_deal(Task(match, ()), tally, card, alpha)
            else:
                found = card_effects.of_offers(tally, card, "takings", alpha)
            if found.value is not None:
                cards[card.name] = as_measure(found)
        return cards

    def _on_maps(self, run: RunSummary) -> dict[str, Any]:
        """For each metric whose items are places: its map, and its value at each place."""
        maps, found = {each["board"]: each for each in maps_of(self._match.ruleset)}, {}
        for metric in self._match.game.metrics:
            board = maps.get(str(metric.event.item))
            if board and metric.by_item and not metric.by_seat:
                # The rows of a family are in the order of its items.
                values = [row["value"] for row in run["metrics"] if row["family"] == f"{metric.name}.ITEM"]
                found[metric.name] = {"help": metric.help, "map": board, "values": values}
        return found


def _watch_for(match: Match) -> Watch | None:
    decks = decks_of(match.game)
    if any(deck.dealt is not None for deck in decks):
        return "cards"
    return "offers" if any(deck.uses for deck in decks) else None


def _measure(value: float | None, low: float | None, high: float | None) -> dict[str, float | None]:
    return {"value": value, "low": low, "high": high}


def _shares(run: RunSummary) -> dict[str, Any]:
    shares = {
        f"Seat {row['seat']}": _measure(row["share"], row["share_low"], row["share_high"])
        for row in run["seats"]
    }
    if "won" in run:
        shares = {"The table": _measure(run["won"]["value"], run["won"]["low"], run["won"]["high"])}
    for role in run.get("roles", []):
        shares[role["role"]] = _measure(role["share"], role["share_low"], role["share_high"])
    return shares
