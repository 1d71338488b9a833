"""The games that are played or stepped through in the studio. Each is saved after every move."""

import json
import re
import secrets
import threading
import time
from collections.abc import Mapping, Sequence
from dataclasses import asdict, replace
from functools import lru_cache
from typing import Any

from simkit.engine.match import Match
from simkit.engine.ruleset import Ruleset
from simkit.engine.simulator import Simulator
from simkit.errors import InputError
from simkit.inputs.policies import read_policy
from simkit.inputs.roles import read_cast
from simkit.kit import NONE, Game
from simkit.kit.context import MOVE
from simkit.runner.interrupts import CtrlC
from simkit.stepping.boards import board_of, picture_of, scores_seen
from simkit.stepping.playthrough import Playthrough, ending_of
from simkit.stepping.stepper import Stepper
from simkit.stepping.visibility import Visibility
from simkit.studies.common.starting import stepper_for, with_roles_drawn
from simkit.web.workshop import Workshop, refuse_a_file

FORMAT = 1
PERSON = "person"
_LONGEST_THOUGHT = 300  # seconds. A longer pause is a break, and does not count towards the game's minutes.
_CURVE_POINTS, _SECONDS_FOR_A_POINT = 40, 0.08


class Playthroughs:
    """Hold `lock` throughout any use, since positions serve one thread at a time."""

    def __init__(self, workshop: Workshop) -> None:
        self.lock, self._workshop, self._folder = threading.Lock(), workshop, workshop.private / "games"
        self._open: dict[str, tuple[Game, Playthrough]] = {}

    def begin(self, name: str, seats: Sequence[str], settings: Mapping[str, Any], upload: str | None) -> str:
        """`seats` has PERSON or a policy for each."""
        bots = [each for each in seats if each != PERSON]
        lineup = [(bots[0] if bots else "default") if each == PERSON else each for each in seats]
        match = self._workshop.match(name, len(seats), lineup, settings, upload, secrets.randbits(62))
        people = [seat for seat, each in enumerate(seats) if each == PERSON]
        return self._add(with_roles_drawn(match), 0, people)

    def of_a_run(self, summary: Mapping[str, Any], index: int) -> str:
        saved = {**summary, "cast": []}
        match = read_cast(self._match_of(saved), summary["cast"] or [])
        return self._add(replace(match, draws_roles=summary.get("draws_roles", False)), index, [])

    def _add(self, match: Match, index: int, people: list[int]) -> str:
        ruleset = match.ruleset
        saved = {
            "format": FORMAT,
            "game": match.game.name,
            "players": match.players,
            "settings_given": dict(ruleset.given),
            "tables_given": {name: ruleset.rows(name) for name, _ in ruleset.tables},
            "lineup": [each.label for each in match.lineup],
            "fixed_seats": match.fixed_seats,
            "cast": match.cast,
            "mirrors": match.mirrors,
            "draws_roles": match.draws_roles,
            "seed": match.seed,
            "index": index,
            "people": people,
            "moves": [],
            "seconds": 0.0,
            "saved_at": time.time(),
        }
        if not people:
            # The run's own loop plays it, so that it is the very game that the run had.
            stepper, _ = _stepper(self._match_of(saved))
            entries, _ = Simulator(stepper.match, stepper.build).trace(index)
            saved["moves"] = [each.amount for each in entries if each.event == MOVE and each.amount != NONE]
        key = secrets.token_hex(6)
        self._playthrough(key, saved).play_on()
        self._save(key, saved)
        return key

    def _match_of(self, saved: Mapping[str, Any]) -> Match:
        """It has its own copy of the rules, so that no other file is read, and a later edit loses no game."""
        game = self._workshop.game(saved["game"])
        tables = {
            name: tuple(tuple(row.items()) for row in rows) for name, rows in saved["tables_given"].items()
        }
        ruleset = Ruleset(
            game,
            saved["players"],
            tuple(sorted(saved["settings_given"].items())),
            tuple(sorted(tables.items())),
        )
        for label in saved["lineup"]:
            refuse_a_file(label)
        lineup = tuple(read_policy(label, ruleset) for label in saved["lineup"])
        match = Match(ruleset, lineup, saved["fixed_seats"], saved["seed"], tuple(saved["cast"]))
        # Release 0.2 stored neither, since it played every seating.
        return replace(
            match, mirrors=saved.get("mirrors", False), draws_roles=saved.get("draws_roles", False)
        )

    def _read(self, key: str) -> dict[str, Any]:
        if not re.fullmatch(r"[0-9a-f]{12}", key):
            raise InputError("there is no such game")
        try:
            saved: dict[str, Any] = json.loads((self._folder / f"{key}.json").read_bytes())
            if saved["format"] > FORMAT:
                raise InputError("this game was saved by a newer simkit; upgrade to open it")
        except InputError:
            raise
        except (OSError, ValueError, KeyError, TypeError):
            raise InputError("that game's file is missing or damaged") from None
        return saved

    def _playthrough(self, key: str, saved: Mapping[str, Any]) -> Playthrough:
        game = self._workshop.game(saved["game"])
        if key not in self._open or self._open[key][0] is not game:
            stepper, visibility = _stepper(self._match_of(saved))
            try:
                playthrough = Playthrough(
                    stepper, visibility, saved["index"], saved["people"], saved["moves"]
                )
            except InputError:
                raise InputError(
                    "the rules have changed, and this game's moves are no longer legal."
                    " Undo the edit, or start another"
                ) from None
            self._open = dict([*self._open.items()][-7:]) | {key: (game, playthrough)}
        return self._open[key][1]

    def _save(self, key: str, saved: dict[str, Any]) -> None:
        playthrough, now = self._open[key][1], time.time()
        position = playthrough.position
        saved |= {
            "moves": playthrough.moves,
            "seconds": saved["seconds"] + min(now - saved["saved_at"], _LONGEST_THOUGHT),
            "saved_at": now,
        }
        saved["turn"] = position.turn
        saved["result"] = (
            {"scores": position.scores(), "winners": position.winners()} if position.over else None
        )
        aside = self._folder / f"{key}.new"
        aside.write_text(json.dumps(saved), encoding="utf-8")
        aside.replace(aside.with_suffix(".json"))

    def act(self, key: str, action: str, moment: int, choice: int = 0) -> None:
        """`moment` is the one that the page showed, so that a click made twice is not two moves."""
        saved = self._read(key)
        playthrough = self._playthrough(key, saved)
        if moment != len(playthrough.moments) - 1:
            return
        try:
            if action == "undo":
                playthrough.undo()
            elif playthrough.position.actor in playthrough.people and 0 <= choice < len(
                playthrough.position.moves()
            ):
                playthrough.play(playthrough.position.moves()[choice])
            else:
                raise InputError("that move is not legal now")
        except BaseException:
            del self._open[key]  # it goes back to what was saved
            raise
        self._save(key, saved)

    def _at(self, key: str, moment: int | None, seat: int | None) -> tuple[Playthrough, int, int]:
        """While people are playing, the page has no say in which moment or whose view it gets."""
        playthrough = self._playthrough(key, self._read(key))
        last = len(playthrough.moments) - 1
        if playthrough.people and not playthrough.position.over:
            return playthrough, last, playthrough.viewer
        moment = (last if playthrough.people else 0) if moment is None else max(0, min(moment, last))
        return (
            playthrough,
            moment,
            playthrough.viewer if seat is None else seat % playthrough.position.players,
        )

    def shown(self, key: str, moment: int | None = None, seat: int | None = None) -> dict[str, Any]:
        playthrough, moment, seat = self._at(key, moment, seat)
        position, game = playthrough.moments[moment].position, playthrough.stepper.match.game
        log = playthrough.log(seat, moment + 1)
        own = [number for number in range(moment) if playthrough.moments[number].position.actor == seat]
        is_live = not playthrough.position.over
        return {
            "id": key,
            "game": game.name,
            "moment": moment,
            "last_moment": len(playthrough.moments) - 1,
            "is_live": is_live,
            "seat": seat,
            "turn": f"{game.unit.removesuffix('s').capitalize()} {position.turn}",
            "players": [
                "a person" if other in playthrough.people else each.label
                for other, each in enumerate(playthrough.policies)
            ],
            "scores": scores_seen(position),
            "score_unit": game.score_unit,
            "picture": picture_of(position),
            "board": [asdict(piece) for piece in board_of(position, seat)],
            "moves": [position.text(move) for move in position.moves()] if is_live else [],
            "can_undo": playthrough.can_undo,
            "log": [
                {"text": line.text, "is_new": number > max(own, default=-1)}
                for number, lines in enumerate(log)
                for line in lines
            ][-300:],
            "ending": ending_of(position),
        }

    def hint(self, key: str) -> dict[str, Any]:
        playthrough, _, seat = self._at(key, None, None)
        return {
            "choice": playthrough.position.moves().index(playthrough.hint()),
            "policy": playthrough.policies[seat].label,
        }

    def chances(self, key: str) -> dict[str, Any]:
        playthrough, moment, seat = self._at(key, None, None)
        return {"moment": moment, **playthrough.chances(playthrough.moments[moment].position, seat)._asdict()}

    def curve(self, key: str) -> list[dict[str, Any]]:
        playthrough, _, _ = self._at(key, None, None)
        if not playthrough.position.over:
            raise InputError("the curve comes when the game is over, since it looks at every hand")
        last = len(playthrough.moments) - 1
        moments = sorted({last * point // _CURVE_POINTS for point in range(_CURVE_POINTS + 1)})
        return [
            {
                "moment": moment,
                **playthrough.chances(
                    playthrough.moments[moment].position, None, _SECONDS_FOR_A_POINT
                )._asdict(),
            }
            for moment in moments
        ]

    def _all_of(self, name: str) -> list[tuple[str, dict[str, Any]]]:
        """The games that people played, the latest first."""
        found = []
        for path in self._folder.glob("*.json"):
            try:
                saved = self._read(path.stem)
                if saved["game"] == name and saved["people"]:
                    found.append((path.stem, saved))
            except (InputError, KeyError):
                continue  # one damaged file must not hide the rest
        return sorted(found, key=lambda each: -each[1]["saved_at"])

    def listed(self, name: str) -> list[dict[str, Any]]:
        return [
            {
                "id": key,
                "players": saved["players"],
                "turn": saved["turn"],
                "is_over": bool(saved["result"]),
                "saved_at": saved["saved_at"],
            }
            for key, saved in self._all_of(name)
        ]

    def as_a_log(self, name: str) -> list[dict[str, Any]]:
        """The finished games, as rows that `playtests` reads."""
        rows = []
        for key, saved in reversed(self._all_of(name)):
            if result := saved["result"]:
                changes = [f"{setting}={value}" for setting, value in saved["settings_given"].items()]
                rows.append(
                    {
                        "game": f"game {key}",
                        "players": saved["players"],
                        "winner": " and ".join(str(seat + 1) for seat in result["winners"]) or "nobody",
                        "scores": " / ".join(map(str, result["scores"])),
                        "length": saved["turn"],
                        "minutes": round(saved["seconds"] / 60, 1),
                        "version": ", ".join([*changes, *saved["tables_given"]]) or "as given",
                    }
                )
        return rows


@lru_cache(maxsize=8)
def _stepper(match: Match) -> tuple[Stepper, Visibility]:
    return stepper_for(match, CtrlC()), _visibility(
        replace(match, lineup=(read_policy("random", match.ruleset),) * match.players, seed=0)
    )


@lru_cache(maxsize=8)
def _visibility(match: Match) -> Visibility:
    return Visibility(stepper_for(match))
