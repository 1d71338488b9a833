"""Games with factions, teams, a common goal or sealed choices, all with known answers."""

from dataclasses import replace
from enum import IntEnum

from simkit import kit


class Source(IntEnum):
    FATE = 0


class Faction(IntEnum):
    ELF = 0
    ORC = 1
    IMP = 2
    OGRE = 3


class Rules(kit.Record):
    seat_odds: kit.Array[float] = kit.setting(0.0, "extra tickets", high=100, per="seat")
    role_odds: kit.Array[float] = kit.setting(1.0, "tickets", high=100, per=Faction)
    blanks: float = kit.setting(0.0, "tickets that nobody holds", high=1000)


class State(kit.GameState):
    won: int
    picks: kit.Array[int] = kit.field(4, seen_by="owner")
    secret: int = kit.field(seen_by="nobody")


class Action(kit.Kinds):
    PICK = kit.kind("{seat} picks {amount}")


def setup(state, rules, ctx):
    state.turn = 1


def legal(state, rules, moves):
    for pick in range(2):
        moves.append(kit.move_of(Action.PICK, 0, pick))


def raffle(state, rules, move, ctx):
    total = rules.blanks
    for seat in range(state.players):
        total += rules.seat_odds[seat] + rules.role_odds[state.role[seat]]
    ticket = total * kit.uniform(ctx.chance[Source.FATE])
    for seat in range(state.players):
        held = rules.seat_odds[seat] + rules.role_odds[state.role[seat]]
        state.won |= (0 <= ticket < held) << seat
        ticket -= held
    state.over = True


def raffle_or_win(state, rules, move, ctx):
    raffle(state, rules, move, ctx)
    state.won |= kit.amount_of(move)


def pennies(state, rules, move, ctx):
    """The second seat wins by matching the first's sealed pick."""
    state.picks[state.actor] = kit.amount_of(move)
    state.over = state.actor == 1
    state.won = state.over * (2 if state.picks[0] == state.picks[1] else 1)
    state.actor = 1


def redraw_the_secret(state, rules, seat, stream):
    state.secret = kit.below(stream, 100)


def resample(state, rules, seat, stream):
    redraw_the_secret(state, rules, seat, stream)
    if seat != 0 and state.actor == 1:
        state.picks[0] = kit.below(stream, 2)


FACTIONS = kit.Game(
    name="factions",
    title="Factions",
    help="A raffle.",
    players=(1, 4),
    roles=Faction,
    state=State,
    rules=Rules,
    actions=Action,
    chance=Source,
    setup=setup,
    legal=legal,
    apply=raffle,
    score=lambda state, rules, seat: 0,
    winners=lambda state, rules: state.won,
    resample=resample,
    policies=(kit.Policy("default", "Picks 0.", lambda state, rules, moves, me: moves[0]),),
)
HUNT = replace(
    FACTIONS, name="hunt", kind="teams", cast=lambda players: (Faction.OGRE, *[Faction.ELF] * (players - 1))
)
QUEST = replace(FACTIONS, name="quest", kind="cooperative", roles=None)
CHOOSY_QUEST = replace(QUEST, name="choosy-quest", apply=raffle_or_win)  # picking 1 always wins
PENNIES = replace(FACTIONS, name="pennies", players=(2, 2), roles=None, apply=pennies, policies=())
