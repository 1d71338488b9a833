"""The games that are played or stepped through in the studio. Each is saved after every move."""

import secrets
import threading
import time
from collections.abc import Mapping, Sequence
from dataclasses import replace
from functools import lru_cache
from typing import Any

from simkit.engine.match import Match
from simkit.engine.simulator import Simulator
from simkit.errors import InputError
from simkit.inputs.roles import read_cast
from simkit.kit import NONE, Game
from simkit.kit.context import MOVE
from simkit.runner.interrupts import CtrlC
from simkit.stepping.leaks import leaks_in
from simkit.stepping.playthrough import Playthrough
from simkit.stepping.stepper import Stepper
from simkit.studies.common.phrases import repeatable
from simkit.studies.common.starting import stepper_for, with_roles_drawn
from simkit.studies.run.summary import RunSummary
from simkit.web.stored_games import Saved, StoredGames, has_other_code, match_in, new_record
from simkit.web.table import last_moment_of, table_at
from simkit.web.workshop import Workshop

PERSON = "person"
_EDITED = "The code of the rules has been edited since this game began"
_LONGEST_THOUGHT = 300  # seconds. A longer pause is a break, and does not count towards the game's minutes.
_CURVE_POINTS, _SECONDS_FOR_A_POINT = 40, 0.08


class Playthroughs:
    """Positions serve one thread at a time, so each use holds a lock. Compiling and training do not."""

    def __init__(self, workshop: Workshop) -> None:
        self.stored = StoredGames(workshop.private / "games")
        self._lock, self._workshop = threading.RLock(), workshop
        self._open: dict[str, tuple[Game, Playthrough]] = {}

    def begin(self, name: str, seats: Sequence[str], settings: Mapping[str, Any], upload: str | None) -> str:
        """`seats` has PERSON or a policy for each."""
        bots = [each for each in seats if each != PERSON]
        lineup = [
            (bots[0] if bots else _adviser(self._workshop.game(name))) if each == PERSON else each
            for each in seats
        ]
        match = self._workshop.match(name, len(seats), lineup, settings, upload, secrets.randbits(62))
        people = [seat for seat, each in enumerate(seats) if each == PERSON]
        return self._add(with_roles_drawn(match), 0, people)

    def of_a_run(self, summary: RunSummary, index: int) -> str:
        game = self._workshop.game(summary["game"])
        if has_other_code(summary, game):
            raise InputError(
                "the code of the rules has been edited since this run, so its games would not be the same"
            )
        lineup = [repeatable(summary, label) for label in summary["lineup"]]
        match = read_cast(match_in({**summary, "cast": [], "lineup": lineup}, game), summary["cast"] or [])
        return self._add(replace(match, draws_roles=summary.get("draws_roles", False)), index, [])

    def _add(self, match: Match, index: int, people: list[int]) -> str:
        key, saved = secrets.token_hex(6), new_record(match, index, people)
        stepper = self._prepared(saved)
        with self._lock:
            if not people:
                # The run's own loop plays it, so that it is the very game that the run had.
                entries, _ = Simulator(stepper.match, stepper.build).trace(index)
                saved["moves"] = [
                    each.amount for each in entries if each.event == MOVE and each.amount != NONE
                ]
            self._playthrough(key, saved).play_on()
            self._save(key, saved)
        return key

    def open(self, key: str) -> dict[str, Any]:
        """As `shown`, but it may take long."""
        saved = self.stored.read(key)
        if not self._is_past_playing(saved):
            self._prepared(saved)
        return self.shown(key)

    def _prepared(self, saved: Saved) -> Stepper:
        return _stepper(match_in(saved, self._workshop.game(saved["game"])))

    def _is_past_playing(self, saved: Saved) -> bool:
        """Other code might end a finished game another way, so only its stored ending is shown."""
        return bool(saved.get("last_table")) and has_other_code(saved, self._workshop.game(saved["game"]))

    def _playthrough(self, key: str, saved: Saved) -> Playthrough:
        game = self._workshop.game(saved["game"])
        if self._is_past_playing(saved):
            raise InputError(f"{_EDITED}, so it cannot be stepped through")
        if key not in self._open or self._open[key][0] is not game:
            stepper = self._prepared(saved)
            try:
                playthrough = Playthrough(stepper, saved["index"], saved["people"], saved["moves"])
            except InputError:
                raise InputError(
                    "the rules have changed, and this game's moves are no longer legal."
                    " Undo the edit, or start another"
                ) from None
            self._open = dict([*self._open.items()][-7:]) | {key: (game, playthrough)}
        return self._open[key][1]

    def _save(self, key: str, saved: Saved) -> None:
        playthrough, now = self._open[key][1], time.time()
        position = playthrough.position
        saved |= {
            "moves": playthrough.moves,
            "seconds": saved["seconds"] + min(now - saved["saved_at"], _LONGEST_THOUGHT),
            "saved_at": now,
            "turn": position.turn,
            "result": None,
            "last_table": None,
        }
        if position.over:
            saved["result"] = {"scores": position.scores(), "winners": position.winners()}
        if position.over and playthrough.people:
            saved["last_table"] = table_at(playthrough, len(playthrough.moments) - 1, playthrough.viewer)
        self.stored.write(key, saved)

    def act(self, key: str, action: str, moment: int, choice: int = 0) -> None:
        """`moment` is the one that the page showed, so that a request sent twice is not two moves."""
        with self._lock:
            saved = self.stored.read(key)
            playthrough = self._playthrough(key, saved)
            if moment != last_moment_of(playthrough):
                return
            try:
                self._do(playthrough, saved, action, choice)
            except BaseException:
                del self._open[key]  # it goes back to what was saved
                raise
            self._save(key, saved)

    def _do(self, playthrough: Playthrough, saved: Saved, action: str, choice: int) -> None:
        if action == "take-over":
            saved["at_the_screen"] = playthrough.viewer
        elif action == "undo":
            playthrough.undo()
        elif _awaits_a_hand_over(playthrough, saved) or not 0 <= choice < len(playthrough.position.moves()):
            raise InputError("that move is not legal now")
        else:
            playthrough.play(playthrough.position.moves()[choice])

    def shown(self, key: str, moment: int | None = None, seat: int | None = None) -> dict[str, Any]:
        """While people are playing, the page has no say in which moment or whose view it gets."""
        with self._lock:
            saved = self.stored.read(key)
            if self._is_past_playing(saved):
                note = f"{_EDITED}. This is how it ended."
                return {"id": key, **saved["last_table"], "can_undo": False, "is_frozen": True, "note": note}
            playthrough = self._playthrough(key, saved)
            last, players = len(playthrough.moments) - 1, playthrough.position.players
            if _awaits_a_hand_over(playthrough, saved):
                return {
                    "id": key,
                    "is_live": True,
                    "moment": last_moment_of(playthrough),
                    "last_moment": last_moment_of(playthrough),
                    "hand_over": playthrough.viewer,
                }
            if playthrough.people and not playthrough.position.over:
                moment, seat = last, None
            moment = (last if playthrough.people else 0) if moment is None else max(0, min(moment, last))
            table = table_at(playthrough, moment, playthrough.viewer if seat is None else seat % players)
            is_edited = has_other_code(saved, playthrough.stepper.match.game)
            edited = f"{_EDITED}, and it now follows the new code." if is_edited else ""
            return {"id": key, **table, "note": f"{edited} {playthrough.warning()}".strip()}

    def asked(self, key: str, question: str) -> Any:
        """For a hint, the chances of winning, or their curve."""
        with self._lock:
            saved = self.stored.read(key)
            playthrough = self._playthrough(key, saved)
            if _awaits_a_hand_over(playthrough, saved):
                raise InputError("the next player has not taken over yet")
            return {"hint": _hint, "chances": _chances, "curve": _curve}[question](playthrough)


def _adviser(game: Game) -> str:
    """For hints at a table of people, who should not have to wait for a player to learn."""
    own = [policy.name for policy in game.policies]
    return "default" if "default" in own else next(iter(own), "search:iterations=200,rollout=random")


def _awaits_a_hand_over(playthrough: Playthrough, saved: Saved) -> bool:
    return playthrough.needs_hand_overs and saved.get("at_the_screen") != playthrough.viewer


def _hint(playthrough: Playthrough) -> dict[str, Any]:
    return {
        "choice": playthrough.position.moves().index(playthrough.hint()),
        "policy": playthrough.policies[playthrough.viewer].label,
    }


def _chances(playthrough: Playthrough) -> dict[str, Any]:
    chances = playthrough.chances(playthrough.position, playthrough.viewer)
    return {"moment": last_moment_of(playthrough), **chances._asdict()}


def _curve(playthrough: Playthrough) -> list[dict[str, Any]]:
    if not playthrough.position.over:
        raise InputError("the curve comes when the game is over, since it looks at every hand")
    last, points = len(playthrough.moments) - 1, []
    for moment in sorted({last * point // _CURVE_POINTS for point in range(_CURVE_POINTS + 1)}):
        chances = playthrough.chances(playthrough.moments[moment].position, None, _SECONDS_FOR_A_POINT)
        points.append({"moment": moment, **chances._asdict()})
    return points


@lru_cache(maxsize=8)
def _stepper(match: Match) -> Stepper:
    stepper = stepper_for(match, CtrlC())
    leaks_in(match, stepper.build)  # now, while no lock is held
    return stepper
