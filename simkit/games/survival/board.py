"""The table as the studio draws it: this round's events, and each player's camp."""

from collections.abc import Mapping
from typing import Any

from simkit.games.survival.state import BANKED
from simkit.kit import Piece

_KINDS = {"basic": "#d5f5e3", "artifact": "#fcf3cf", "action": "#f5cba7", "stronghold": "#ead9bd"}
_OTHER, _EVENT, _BACK = "#d6eaf8", "#e8daef", "#5d4037"


def board(view: dict[str, Any], tables: Mapping[str, Any]) -> list[Piece]:
    events = [
        Piece(name, text=tables["events"][name]["effect"], count=copies, colour=_EVENT)
        for name, copies in view["on_show"].items()
        if copies
    ]
    events.append(Piece("Deck", count=view["deck_size"], colour=_BACK))
    to_face = [name for name, copies in view["unresolved"].items() if copies]
    facing = f"Seat {view['active'] + 1} has still to face {', '.join(to_face)}." if to_face else ""
    areas = [Piece(f"Round {view['round']}", events, text=facing)]
    names, trade = list(tables["resources"]), view["trade"]
    if trade["offered"]:
        offered = [_card(names[piece % BANKED], tables) for piece in trade["offered"]]
        asked = f"Seat {view['active'] + 1} offers these for {names[trade['wanted']]}."
        areas.append(Piece("Trade", offered, text=asked))
    seats = [(view["seat"] + place) % view["players"] for place in range(view["players"])]
    return areas + [_camp(view, seat, tables) for seat in seats]


def _card(name: str, tables: Mapping[str, Any], copies: int | None = None, state: str = "") -> Piece:
    row = tables["resources"][name]
    return Piece(name, text=state or row["effect"], count=copies, colour=_KINDS.get(row["kind"], _OTHER))


def _camp(view: dict[str, Any], seat: int, tables: Mapping[str, Any]) -> Piece:
    player = view["seats"][seat]
    if seat not in view["alive"]:
        return Piece(f"Seat {seat + 1}", text="has died")
    hand, laid = [], []
    for number, name in enumerate(tables["resources"]):
        # A rival's cards from the bank are known, since all saw them arrive.
        if copies := player["banked"][name] + player.get("hand", {}).get(name, 0):
            hand.append(_card(name, tables, copies))
        if copies := player["table"][number] + player["table"][BANKED + number]:
            laid.append(_card(name, tables, copies, "sideways" if name in player["sideways"] else ""))
    if "hand" not in player:
        hand.append(Piece("Unknown cards", count=player["hand_size"] - player["banked_size"], colour=_BACK))
    places = [Piece("Hand", hand), *([Piece("On the table", laid)] if laid else [])]
    return Piece(f"Seat {seat + 1}", places, text="is besieged" if player["besieged"] else "")
