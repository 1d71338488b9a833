"""The table as the studio draws it: the village, the settlements across the water, and each player's crew."""

from collections.abc import Iterable, Mapping, Sequence
from typing import Any

from simkit.games.raiders.terms import BUILDING_NAMES, NO_WORKER, PIECES, Worker
from simkit.kit import Piece

_WORKERS = {Worker.BLACK: "#212121", Worker.GREY: "#9e9e9e", Worker.WHITE: "#ffffff"}
_PIECES = dict(zip(PIECES, ("#cfd8dc", "#d7b98e", "#f4c430", "#607d8b", "#8d5524", "#4a235a"), strict=True))
_SITES = {"harbour": "#d6eaf8", "outpost": "#d5f5e3", "monastery": "#fcf3cf", "fortress": "#f5cba7"}
_WOOD, _BACK = "#ead9bd", "#5d4037"
_BUILDINGS = (
    "draw cards",
    "play a card",
    "cards for silver or gold",
    "hire crew",
    "take provisions",
    "take silver",
    "buy armour",
    "make an offering, or slaughter",
)


def board(view: dict[str, Any], tables: Mapping[str, Any]) -> list[Piece]:
    village = [
        Piece(name, _worker(worker), text=use, colour=_WOOD)
        for name, use, worker in zip(BUILDING_NAMES, _BUILDINGS, view["village"], strict=True)
    ]
    offerings = [_offering(tables["offerings"][name]) for name in view["on_show"]]
    settlements = [
        _settlement(row, spaces)
        for row, spaces in zip(tables["settlements"].values(), view["board"], strict=False)
    ]
    me, *rivals = [
        _player(view, (view["seat"] + place) % view["players"], tables) for place in range(view["players"])
    ]
    ending = f"The game ends with turn {view['last_turn']}." if view["last_turn"] else ""
    return [
        me,
        Piece("Offerings", offerings, text=f"{view['stack']['size']} more in the stack"),
        Piece("Village", village, text=ending),
        Piece("Across the water", [each for each in settlements if each.holds]),
        *rivals,
    ]


def _worker(worker: int, noun: str = " worker") -> list[Piece]:
    if worker == NO_WORKER:
        return []
    return [Piece(f"{Worker(worker).name.lower()}{noun}", colour=_WORKERS[Worker(worker)])]


def _tokens(counts: Iterable[int]) -> list[Piece]:
    return [
        Piece(name, count=count, colour=_PIECES[name])
        for name, count in zip(PIECES, counts, strict=False)
        if count
    ]


def _offering(row: Mapping[str, Any]) -> Piece:
    return Piece(
        f"Offering {row['name']}", _tokens(row.get(name, 0) for name in PIECES), text=f"{row['points']} VP"
    )


def _settlement(row: Mapping[str, Any], spaces: Sequence[Mapping[str, Any]]) -> Piece:
    needs = [f"{row[name]} {name}" for name in ("crew", "provisions", "gold") if row[name]]
    workers = " or ".join(colour for colour in ("black", "grey", "white") if row[colour])
    dice = f"; {row['dice']} {'die' if row['dice'] == 1 else 'dice'}" if row["dice"] else ""
    unraided = [
        Piece(str(number), [*_tokens(space["pieces"]), *_worker(space["worker"], "")])
        for number, space in enumerate(spaces[: len(row["spaces"].split(";"))], 1)
        if space["worker"] != NO_WORKER
    ]
    text = f"{workers} worker, {', '.join(needs)}{dice}\n{row['tiers']}"
    return Piece(row["name"], unraided, text=text, colour=_SITES[row["site"]])


def _player(view: dict[str, Any], seat: int, tables: Mapping[str, Any]) -> Piece:
    player, townsfolk = view["seats"][seat], tables["townsfolk"]
    tracks = f"armour {player['armour']}, valkyries {player['valkyries']}, offerings {player['offerings']}"
    pieces = [
        Piece("Supplies", [*_worker(player["worker"]), *_tokens(player["goods"])], text=tracks),
        Piece(
            f"Crew, strength {player['perks']['strength']}",
            [_as_crew(townsfolk[name]) for name in player["crew"]],
        ),
    ]
    if "hand" in player:
        pieces.append(Piece("Hand", [_in_hand(townsfolk[name]) for name in player["hand"]]))
    else:
        pieces.append(Piece("Cards", count=player["hand_size"], colour=_BACK))
    return Piece(f"Seat {seat + 1}", pieces)


def _as_crew(row: Mapping[str, Any]) -> Piece:
    return Piece(row["name"], text=f"strength {row['strength']}\n{row['ability']}")


def _in_hand(row: Mapping[str, Any]) -> Piece:
    lines = [f"cost {row['cost']}, strength {row['strength']}", f"Crew: {row['ability']}"]
    if row["action"]:
        lines.append(f"Town Hall: {row['action']}")
    return Piece(row["name"], text="\n".join(lines))
