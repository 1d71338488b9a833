"""One moment of a game as one seat sees it, for the page to draw."""

from dataclasses import asdict
from typing import Any

from simkit.engine.ruleset import Ruleset
from simkit.kit import kind_of
from simkit.render.words import capitalised, listed
from simkit.stepping.boards import board_of, picture_of, scores_seen
from simkit.stepping.playthrough import Playthrough, ending_of
from simkit.stepping.position import Position
from simkit.stepping.telling import things_named
from simkit.web.maps import drawn_maps

_MOST_KINDS_NAMED = 5


def table_at(playthrough: Playthrough, moment: int, seat: int) -> dict[str, Any]:
    position, ruleset = playthrough.moments[moment].position, playthrough.stepper.match.ruleset
    game, is_live, view = ruleset.game, not playthrough.position.over, position.view(seat)
    own = [number for number in range(moment) if playthrough.moments[number].position.actor == seat]
    maps, on_a_map = ([], set()) if game.board else drawn_maps(ruleset, view)
    moves = position.moves() if is_live else []
    return {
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
        "picture": None if maps else picture_of(position),
        "maps": maps,
        "board": [asdict(piece) for piece in board_of(position, seat, but_for=on_a_map)],
        "question": _question(position, ruleset) if is_live else None,
        "moves": [{"text": position.text(move), "things": things_named(move, ruleset)} for move in moves],
        "can_undo": playthrough.can_undo,
        "log": [
            {"text": line.text, "is_new": number > max(own, default=-1)}
            for number, lines in enumerate(playthrough.log(seat, moment + 1))
            for line in lines
        ],
        "ending": ending_of(position),
    }


def _question(position: Position, ruleset: Ruleset) -> str:
    """In the names of the kinds of move on offer, since rules give a question no words of its own."""
    kinds = dict.fromkeys(ruleset.game.actions._all[kind_of(move)].name for move in position.moves())
    names = [name.replace("_", " ") for name in kinds]
    if len(names) == 1:
        return f"{capitalised(names[0])}: which?"
    if len(names) > _MOST_KINDS_NAMED:
        names = [*names[: _MOST_KINDS_NAMED - 1], "something else"]
    return f"{capitalised(listed(names, 'or'))}?"
