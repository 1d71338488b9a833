"""One moment of a game as one seat sees it, for the page to draw."""

from dataclasses import asdict
from typing import Any

from simkit.engine.ruleset import Ruleset
from simkit.kit import amount_of, item_of, kind_of, other_of
from simkit.kit.unit import units_of
from simkit.render.words import capitalised, listed
from simkit.stepping.boards import board_of, picture_of, scores_seen, title_of
from simkit.stepping.playthrough import Playthrough, ending_of
from simkit.stepping.position import Position
from simkit.web.maps import as_a_unit, drawn_maps

_MOST_KINDS_NAMED = 5


def last_moment_of(playthrough: Playthrough) -> int:
    """While people play, only their own decisions count, or the number would tell who was asked in secret."""
    if playthrough.people and not playthrough.position.over:
        return playthrough.decisions_of_people
    return len(playthrough.moments) - 1


def table_at(playthrough: Playthrough, moment: int, seat: int) -> dict[str, Any]:
    position, ruleset = playthrough.moments[moment].position, playthrough.stepper.match.ruleset
    game, is_live, view = ruleset.game, not playthrough.position.over, position.view(seat)
    first_new = playthrough.first_new_moment(seat, moment)
    maps, on_a_map = ([], set()) if game.board else drawn_maps(ruleset, view)
    moves = position.moves() if is_live else []
    return {
        "game": game.name,
        "moment": min(moment, last_moment_of(playthrough)),
        "last_moment": last_moment_of(playthrough),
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
        "board": _with_units_marked(
            [asdict(each) for each in board_of(position, seat, but_for=on_a_map)], ruleset
        ),
        "question": _question(position, ruleset) if is_live else None,
        "moves": [{"text": position.text(move), "things": _things_named(move, ruleset)} for move in moves],
        "can_undo": playthrough.can_undo,
        "log": [
            {"text": line.text, "is_new": number >= first_new}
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
        return capitalised(names[0]) + (": which?" if len(position.moves()) > 1 else ".")
    if len(names) > _MOST_KINDS_NAMED:
        names = [*names[: _MOST_KINDS_NAMED - 1], "something else"]
    return f"{capitalised(listed(names, 'or'))}?"


def _things_named(move: int, ruleset: Ruleset) -> list[str]:
    """The cards, places, units and seats that a move names, as the page calls them."""
    game, things = ruleset.game, []
    kind = game.actions._all[kind_of(move)]
    for number, source in (
        (item_of(move), kind.item),
        (amount_of(move), kind.amount),
        (other_of(move), kind.other),
    ):
        # Only a game's own board can say what a bare list of names stands for, or whose "unit 2" is meant.
        if (
            source
            and (game.board or not isinstance(source, tuple))
            and 0 <= number < len(ruleset.names(source))
        ):
            name = ruleset.names(source)[number]
            things.append(as_a_unit(name) if source in units_of(game.state) and not game.board else name)
    return things


def _with_units_marked(areas: list[dict[str, Any]], ruleset: Ruleset) -> list[dict[str, Any]]:
    lists = [] if ruleset.game.board else [title_of(name) for name in units_of(ruleset.game.state)]
    for piece in (piece for area in areas for piece in area["holds"] if piece["name"] in lists):
        for unit in piece["holds"]:
            unit["thing"] = as_a_unit(unit["name"])
    return areas
