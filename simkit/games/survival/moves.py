"""The moves and events of Survival Scandinavia, as replays tell them."""

from enum import IntEnum

from simkit.games.survival.terms import Attack
from simkit.kit import Kinds, kind


class Cause(IntEnum):
    EVENT = 0
    HUNGER = 1
    SHOT = 2


class Decider(IntEnum):
    SURVIVAL = 0
    ARTIFACTS = 1
    STRONGHOLDS = 2
    HAND_CARDS = 3
    NOTHING = 4


class Action(Kinds):
    """The amount of a PLAY, USE, DEFEND, DISRUPT or RESOLVE is the option, from 0."""

    PASS = kind("")
    LAY = kind("{seat} lays {item} on the table", item="resources")
    PLAY = kind("{seat} plays {item}", item="resources")
    USE = kind("{seat} uses {item}", item="resources")
    REPAIR = kind("{seat} repairs {item}", item="resources")
    EXCHANGE = kind("{seat} exchanges cards for a missing {item}", item="resources")
    FEEL_LUCKY = kind("{seat} feels lucky")
    RESOLVE = kind("{seat} resolves {item}", item="events")
    SUCCUMB = kind("{seat} cannot resolve {item}", item="events")
    EAT = kind("{seat} eats")
    STARVE = kind("{seat} has nothing to eat")
    DISCARD = kind("{seat} discards {item}", item="resources")
    TOPPLE = kind("{seat} turns {item} sideways", item="resources")
    TARGET = kind("{seat} attacks {amount}", amount="seat")
    AIM = kind("{seat} attacks the {item} of {amount}", item="resources", amount="seat")
    DEFEND = kind("{seat} defends with {item}", item="resources")
    DISRUPT = kind("{seat} cancels the defence with {item}", item="resources")
    TRADE = kind("{seat} proposes a trade to {amount}", amount="seat")
    ASK = kind("{seat} asks for {item}", item="resources")
    GIVE = kind("{seat} offers {item}", item="resources")
    ACCEPT = kind("{seat} accepts", seen_by="everyone")
    REFUSE = kind("{seat} refuses")


class Event(Kinds):
    ROUND = kind("{seat} starts round {amount}")
    EXTRA_ROUND = kind("the lead is still tied, so the survivors play another round")
    REVEALED = kind("the round brings {names}", item="events")
    GAINED = kind("{seat} gains {items}", item="resources")
    DREW = kind(
        "{seat} draws {names}", item="resources", seen_by="owner", for_others="{seat} draws {count:card}"
    )
    RESHUFFLED = kind("the discards become a new deck")
    PAID = kind("{seat} pays {items}", item="resources")
    LOST = kind("{seat} loses {items}", item="resources")
    USED = kind("", item="resources")
    RESOLVED = kind("", item="events")
    IGNORED = kind("{seat} ignores {names}", item="events")
    DISCARDED = kind("", item="resources")
    EXCHANGED = kind("")
    FELT_LUCKY = kind("")
    OFFERED = kind("")
    TRADED = kind("")
    ATTACKED = kind("", item=Attack)
    HIT = kind("", item=Attack)
    SHIELDED = kind("{seat} is immune to shots")
    BESIEGED = kind("{seat} cannot trade until the end of their next turn")
    DISABLED = kind("the {item} of {seat} is turned sideways", item="resources")
    STOLE = kind(
        "{seat} steals {names}", item="resources", seen_by="owner", for_others="{seat} steals {count:card}"
    )
    DIED = kind("{seat} dies ({item})", item=Cause)
    KILLED_BY = kind("", item="events")
    SAT_OUT = kind("")
    SURVIVED = kind("", item="rounds")
    FINISHED = kind("{seat} survives with {amount:point}", seen_by="everyone")
    WIPED_OUT = kind("nobody is left alive")
    DECIDED = kind("", item=Decider)
