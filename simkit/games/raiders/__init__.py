"""Raiders of the North Sea (Garphill Games). The names exported here are what a policy's author needs."""

from simkit.games.raiders import audit, components, hidden, scoring, turns
from simkit.games.raiders.board import board
from simkit.games.raiders.components import Rules
from simkit.games.raiders.greedy import greedy
from simkit.games.raiders.moves import Action, Event
from simkit.games.raiders.planner import POLICIES
from simkit.games.raiders.state import Source, State, Step
from simkit.games.raiders.terms import Ability, Building, Deed, Goods, Site, Worker
from simkit.kit import Deck, Game, Metric, Policy, highest

__all__ = [
    "GAME",
    "Ability",
    "Action",
    "Building",
    "Deed",
    "Goods",
    "Rules",
    "Site",
    "State",
    "Step",
    "Worker",
]

GAME = Game(
    name="raiders",
    title="Raiders of the North Sea",
    help="Place a worker and take another to gather crew and provisions, then raid for points and plunder.",
    players=(2, components.MAX_PLAYERS),
    score_unit="VP",
    pace=45,
    max_turns=2000,
    state=State,
    rules=Rules,
    actions=Action,
    events=Event,
    chance=Source,
    prepare=components.prepare,
    play=turns.play,
    _moved_inputs={
        "tasks[0].step": "_flow.question.label",
        "tasks[0].item": "_flow.question.about[0]",
        "tasks[0].amount": "_flow.question.about[1]",
        "tasks[0].times": "_flow.question.about[2]",
    },
    score=scoring.score,
    winners=highest(scoring.score, scoring.valkyrie_track, scoring.armour_track),
    resample=hidden.resample,
    invariants=audit.invariants,
    board=board,
    metrics=(
        Metric("turns", "turns for each player", Event.TURN, per="player"),
        Metric(
            "points",
            "VP for each player, by source",
            Event.SCORED,
            "amount",
            by_item=True,
            per="player",
            topic="points",
        ),
        Metric(
            "end",
            "games with this end trigger; two can come at once",
            Event.TRIGGERED,
            "any",
            by_item=True,
            topic="endings",
        ),
        Metric("raids", "raids on this settlement", Event.RAIDED, by_item=True),
        Metric("uses", "actions at this building", Event.USED, by_item=True),
        Metric("offered", "times that this offering was made", Event.OFFERED, by_item=True),
        Metric(
            "ran_out",
            "games in which this supply was empty",
            Event.EMPTIED,
            "any",
            by_item=True,
            topic="supplies",
        ),
        Metric(
            "fell_short",
            "games in which this supply cut a gain short",
            Event.SHORT,
            "any",
            by_item=True,
            topic="supplies",
        ),
        Metric("dealt", "copies dealt at the start", Event.DEALT, by_item=True),
        Metric("kept", "copies kept, for each one dealt", Event.KEPT, by_item=True, per="dealt"),
        Metric("held", "copies kept or drawn", Event.HELD, by_item=True),
        Metric("hired", "hires, for each copy held", Event.HIRED, by_item=True, per="held"),
        Metric("played", "Town Hall plays, for each copy held", Event.PLAYED, by_item=True, per="held"),
    ),
    decks=(Deck("townsfolk", dealt=Event.DEALT, uses=(Action.HIRE, Action.PLAY)),),
    policies=(*POLICIES, Policy("greedy", "Takes whatever gains most right now, at fixed prices.", greedy)),
    assumptions=(
        "the Merchant: he acts with the Town Hall's worker, at a building that has not acted this turn",
        "the Sage and the Barbarian: offerings go under in a random order, and the thief picks the kind",
        "heroes: their strength rounds down, and one may be hired after another has left",
        "hiring: a Recruiter in the crew does not cheapen a hire at the Town Hall",
        "the Brawler's sacrifice: it moves no track and fires no death effect",
        "raiding: a space that holds only valkyries can be raided",
        "the end: offerings stay available in the final round, and a tie after both tie-breaks is shared",
    ),
)
