"""A variant beside its baseline, on ever more games, until a new edit takes its place."""

import threading
from dataclasses import replace
from typing import Any

from simkit.engine.match import Match
from simkit.engine.tally import Tally
from simkit.engine.task import Task, Watch
from simkit.engine.watch.cards import decks_of
from simkit.errors import InputError, Interrupted, RunError
from simkit.inputs.cards import cards_of
from simkit.inputs.files.layers import FORMAT
from simkit.render.settings_files import settings_file
from simkit.runner import playing
from simkit.runner.interrupts import CtrlC, stopped_by
from simkit.runner.workload import workload_for
from simkit.stats.intervals import MIN_BLOCKS, Estimate
from simkit.studies.common import card_effects, phrases
from simkit.studies.common.changes import changes_between
from simkit.studies.common.criteria import Criteria
from simkit.studies.common.options import Tolerance
from simkit.studies.common.summary import as_measure, match_summary
from simkit.studies.run.summarising import summarise

_FIRST_GAMES, _LOOKS = 200, 10  # they double, to about 100,000


class WhatIf:
    def __init__(self, baseline: Match, variant: Match) -> None:
        self._matches = baseline, variant
        self._stop = threading.Event()
        self.figures: dict[str, Any] = {"state": "preparing", "sides": None, "fault": None}
        threading.Thread(target=self._work, name="simkit", daemon=True).start()

    def cancel(self) -> None:
        self._stop.set()

    def rule_file(self) -> str:
        variant = self._matches[1]
        return settings_file(
            "A variant from the studio.", variant.game.name, FORMAT, dict(variant.ruleset.given)
        )

    def _work(self) -> None:
        try:
            with stopped_by(self._stop):
                self._play(CtrlC())
        except (InputError, RunError) as error:
            self.figures = {"state": "failed", "sides": None, "fault": str(error)}
        except Interrupted:
            pass  # another edit has taken its place

    def _play(self, ctrl_c: CtrlC) -> None:
        """A learned player learns the baseline only, since a variant's own would take a minute."""
        baseline, variant = self._matches
        workload = workload_for([Task(baseline, (), variant)])
        lineup = workload.players.ready_match(baseline, ctrl_c).lineup
        if lineup[0].networks:
            baseline, variant = replace(baseline, lineup=lineup), replace(variant, lineup=lineup)
        self._matches = baseline, variant

        tallies: list[Tally] = []
        first, stop = 0, max(MIN_BLOCKS, _FIRST_GAMES // len(baseline.seatings))
        for look in range(1, _LOOKS + 1):
            tasks = [
                Task(each, (stop,), first=first, watch=_watch_for(each))
                for each in dict.fromkeys(self._matches)
            ]
            parts = [each for each in playing.play(replace(workload, tasks=tasks), ctrl_c).tallies if each]
            if ctrl_c.pressed:
                return
            tallies = [old.merge(new) for old, new in zip(tallies, parts, strict=True)] if tallies else parts
            self.figures = {
                "state": "done" if look == _LOOKS else "playing",
                "fault": None,
                "sides": [_side(baseline, tallies[0]), _side(variant, tallies[-1])],
                "changes": changes_between(baseline.ruleset, variant.ruleset),
                "played_by": phrases.who_played([match_summary("run", variant)]),
                "command": phrases.command(
                    match_summary("run", variant), "run", "--games", str(tallies[-1].games)
                ),
            }
            first, stop = stop, 2 * stop


def _watch_for(match: Match) -> Watch | None:
    decks = decks_of(match.game)
    if any(deck.dealt is not None for deck in decks):
        return "cards"
    return "offers" if any(deck.uses for deck in decks) else None


def _side(match: Match, tally: Tally) -> dict[str, Any]:
    """Each look gets its part of the 5%, so the intervals hold whenever the designer stops looking."""
    criteria = Criteria(float(Tolerance.tolerance) / 100, match.game.target, [], looks=_LOOKS)
    run, watch, cards = summarise(match, criteria, tally, True), _watch_for(match), {}
    for card in cards_of(match) if watch else []:
        found: Estimate
        if watch == "cards":
            found = card_effects.of_deal(Task(match, ()), tally, card, criteria.alpha)
        else:
            found = card_effects.of_offers(tally, card, "takings", criteria.alpha)
        if found.value is not None:
            cards[card.name] = as_measure(found)
    shares = {
        f"Seat {row['seat']}": {"value": row["share"], "low": row["share_low"], "high": row["share_high"]}
        for row in run["seats"]
    }
    if "won" in run:
        shares = {
            "The table": {"value": run["won"]["value"], "low": run["won"]["low"], "high": run["won"]["high"]}
        }
    for role in run.get("roles", []):
        shares[role["role"]] = {"value": role["share"], "low": role["share_low"], "high": role["share_high"]}
    length = run["length"]
    return {
        "games": run["games"],
        "verdict": run["verdict"],
        "reason": run["verdict_reason"],
        "seats": shares,
        "length": {
            length["unit"].capitalize(): {
                "value": length["mean"],
                "low": length["low"],
                "high": length["high"],
            }
        },
        "cards": cards,
        "card_measure": "Win rate gained by being dealt it" if watch == "cards" else "Offers taken",
    }
