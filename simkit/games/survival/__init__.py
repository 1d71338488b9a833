"""Survival Scandinavia, on a stand-in card list. The names exported here are what a policy's author needs."""

from simkit.games.survival import audit, components, hidden, options, rounds, scoring
from simkit.games.survival.board import board
from simkit.games.survival.cards import held
from simkit.games.survival.components import Rules
from simkit.games.survival.events import skip_events_without_effect
from simkit.games.survival.moves import Action, Event
from simkit.games.survival.planner import POLICIES
from simkit.games.survival.state import Source, State, Step
from simkit.games.survival.terms import CardKind, Peril, Power
from simkit.kit import Deck, EventDeck, Game, Metric

__all__ = ["GAME", "Action", "CardKind", "Peril", "Power", "Rules", "State", "Step", "held"]

GAME = Game(
    name="survival",
    title="Survival Scandinavia",
    help="Meet ever more events and eat, or die; most artifacts wins. Its card list is assumed.",
    players=(2, components.MAX_PLAYERS),
    default_players=4,
    pace=75,
    max_turns=1000,
    max_decisions=100_000,
    version=2,
    state=State,
    rules=Rules,
    actions=Action,
    events=Event,
    chance=Source,
    prepare=options.prepare,
    play=rounds.play,
    before_asking=skip_events_without_effect,
    _moved_inputs={
        "tasks[0].step": "_flow.question.label",
        "tasks[0].amount": "_flow.question.about[0]",
        "tasks[0].verb": "_flow.question.about[1]",
    },
    board=board,
    score=scoring.score,
    winners=scoring.winners,
    resample=hidden.resample,
    invariants=audit.invariants,
    metrics=(
        Metric("rounds", "rounds begun", Event.ROUND),
        Metric("extra_rounds", "rounds played to break a tie", Event.EXTRA_ROUND),
        Metric("alive", "players alive after this round", Event.SURVIVED, "any", by_item=True, per="player"),
        Metric(
            "survival",
            "chance of being alive after the round",
            Event.SURVIVED,
            "any",
            by_item=True,
            by_seat=True,
            curve="round",
        ),
        Metric(
            "deaths",
            "players who die this way",
            Event.DIED,
            "any",
            by_item=True,
            per="player",
            topic="eliminations",
        ),
        Metric(
            "killed_by", "players killed by this event", Event.KILLED_BY, "any", by_item=True, per="player"
        ),
        Metric("wipe_out", "games in which everyone dies", Event.WIPED_OUT, "any"),
        Metric(
            "turns_out",
            "turns that a player spends eliminated",
            Event.SAT_OUT,
            per="player",
            topic="eliminations",
        ),
        Metric("survivors", "players alive at the end", Event.FINISHED),
        Metric("artifacts", "points that a survivor ends with", Event.FINISHED, "amount", per="survivors"),
        Metric("decided_by", "games that this settled", Event.DECIDED, "any", by_item=True, topic="endings"),
        Metric("offers", "trades proposed", Event.OFFERED),
        Metric("trades", "trades made", Event.TRADED),
        Metric("exchanges", "missing resources bought with discards", Event.EXCHANGED),
        Metric("lucky_draws", "cards drawn for discards", Event.FELT_LUCKY),
        Metric("attacks", "attacks of this kind", Event.ATTACKED, by_item=True),
        Metric("success", "hits, for each attack", Event.HIT, by_item=True, per="attacks"),
        Metric("drawn", "copies drawn", Event.DREW, by_item=True),
        Metric("used", "times laid, played, used or paid", Event.USED, "amount", by_item=True),
        Metric("discarded", "copies thrown away, as in an exchange", Event.DISCARDED, by_item=True),
    ),
    decks=(
        Deck("resources", dealt=Event.DREW, uses=(Action.LAY, Action.PLAY, Action.DEFEND, Action.DISRUPT)),
        EventDeck("events", judged_by=("survivors", "wipe_out")),
    ),
    policies=POLICIES,
    assumptions=(
        "attacks: any living player can be attacked, and a siege takes the most valuable artifact",
        "trading: the player offers a neighbour up to two cards for one that they name",
        "the bank: starting hands and gained resources come from outside the deck, without limit",
    ),
)
