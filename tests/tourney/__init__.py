"""A raffle between heroes, whose tickets come from their side, their team and their start."""

from dataclasses import replace
from enum import IntEnum
from pathlib import Path

from simkit import kit

HERE = Path(__file__).parent


class Hero(kit.Record):
    tickets: int = kit.column(10, "its own")
    beats: int = kit.column(
        0, "the hero against whom it has twice the tickets", holds="heroes", optional=True
    )


class Follower(kit.Record):
    price: int = kit.column(1, "of a team's 6")
    tickets: int = kit.column(0, "that it brings")


class Camp(kit.Space):
    start: int = kit.column(0, "the seat that starts there")
    tickets: int = kit.column(0, "for starting there")


def is_affordable(followers, side):
    return sum(follower.price for follower in followers) <= 6


class Rules(kit.Record):
    first: int = kit.setting(0, "more tickets for seat 1")
    blanks: int = kit.setting(0, "tickets that nobody holds")
    heroes: list[Hero] = kit.table(HERE / "heroes.csv", "the sides")
    followers: list[Follower] = kit.table(HERE / "followers.csv", "who can be hired")
    teams: kit.DeckLists = kit.deck_lists(
        HERE / "teams.csv",
        "the teams",
        cards="followers",
        sides="heroes",
        size=(2, 4),
        copies=2,
        legal=is_affordable,
    )
    camps: kit.Board[Camp] = kit.board(HERE / "camps.csv", "the camps")


class State(kit.GameState):
    camp: list[int] = kit.starts(Rules.camps)
    points: list[int] = kit.field(per="seat")
    won: int


class Action(kit.Kinds):
    WAIT = kit.kind("{seat} waits")


class Event(kit.Kinds):
    GAINED = kit.kind("{seat} gains {amount} at {item}", item="camps")


def tickets_of(state, rules, seat):
    hero = rules.heroes[state.role[seat]]
    tickets = hero.tickets + rules.camps[state.camp[seat]].tickets + (rules.first if seat == 0 else 0)
    tickets += sum(rules.followers[each].tickets for each in rules.teams.cards_of(state.role[seat]))
    return (
        2 * tickets
        if any(state.role[rival] == hero.beats for rival in kit.rivals_of(state, seat))
        else tickets
    )


def play(state, rules, ctx):
    """After the raffle, in round n of three, each seat gains n points and the winner twice that."""
    for _ in range(state.role[0]):  # or equal sides would have exactly the same luck
        kit.uniform(ctx.chance[0])
    ticket = kit.below(
        ctx.chance[0], rules.blanks + sum(tickets_of(state, rules, each) for each in range(state.players))
    )
    for seat in range(state.players):
        state.won |= (0 <= ticket < tickets_of(state, rules, seat)) << seat
        ticket -= tickets_of(state, rules, seat)
    for number in (1, 2, 3):
        for seat in range(state.players):
            state.turn += 1
            kit.ask_move(seat, Action.WAIT)
            gain = 2 * number if kit.has(state.won, seat) else number
            state.points[seat] += gain
            kit.note(ctx, Event.GAINED, seat, state.camp[seat], gain)


TOURNEY = kit.Game(
    name="tourney",
    title="Tourney",
    help="A raffle.",
    players=(2, 4),
    default_players=2,
    roles=Rules.teams,
    state=State,
    rules=Rules,
    actions=Action,
    events=Event,
    chance=IntEnum("Source", "RAFFLE", start=0),
    play=play,
    score=lambda state, rules, seat: state.points[seat],
    winners=lambda state, rules: state.won,
    metrics=(kit.Metric("gain", "points gained", Event.GAINED, "amount", by_item=True),),
    decks=(kit.Deck("followers", cost="price"),),
    policies=(kit.Policy("default", "Waits.", lambda state, rules, moves, me: moves[0]),),
)
CRUSADE = replace(TOURNEY, name="crusade", kind="cooperative")
