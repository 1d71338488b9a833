"""The table as the studio draws it: the ships in line from the village, and each player's things."""

from typing import Any

from simkit.kit import Piece

_COLOURS = {"red": "#c0392b", "yellow": "#f1c40f", "blue": "#2471a3", "joker": "#7d3c98"}
_JEWEL, _BACK = "#48c9b0", "#5d4037"


def board(view: dict[str, Any], tables: Any) -> list[Piece]:
    auction = "No auction is under way."
    if view["in_auction"]:
        leader = (
            f"Seat {view['high_bidder'] + 1} leads with {view['bid']}." if view["bid"] else "Nobody has bid."
        )
        auction = f"The {view['row'][0]} ship is for sale. {leader}"
    village = Piece("Village", [_jewels(view["supply"])], text="provisions", colour="#d7ccc8")
    ships = [
        Piece(
            f"{colour.capitalize()} ship",
            [_jewels(view["cargo"][colour])],
            text=place,
            colour=_COLOURS[colour],
        )
        for colour, place in zip(view["row"], ("next to the village", "second", "last"), strict=True)
    ]
    piles = [
        Piece("Draw pile", count=view["pile_size"], colour=_BACK),
        Piece(
            "Discards",
            [Piece(name, count=count, colour=_COLOURS[name]) for name, count in view["discards"].items()],
        ),
    ]
    seats = [(view["seat"] + place) % view["players"] for place in range(view["players"])]
    return [
        Piece("The fjord", [village, *ships, *piles], text=auction),
        *(_player(view, seat) for seat in seats),
    ]


def _jewels(count: int) -> Piece:
    return Piece("jewels", count=count, colour=_JEWEL)


def _player(view: dict[str, Any], seat: int) -> Piece:
    player = view["seats"][seat]
    pieces = [Piece("Chest", [_jewels(player["jewels"])])]
    if "hand" in player:
        pieces += [
            Piece(name.capitalize(), count=count, colour=_COLOURS[name])
            for name, count in player["hand"].items()
            if count
        ]
    else:
        pieces.append(Piece("Cards", count=player["hand_size"], colour=_BACK))
    if player["laid_colour"] or player["laid_jokers"]:
        laid = {view["row"][0]: player["laid_colour"], "joker": player["laid_jokers"]}
        pieces.append(
            Piece(
                "Bid",
                [Piece(name, count=count, colour=_COLOURS[name]) for name, count in laid.items() if count],
            )
        )
    return Piece(f"Seat {seat + 1}", pieces, text="has the die" if view["roller"] == seat else "")
