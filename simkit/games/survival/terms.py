"""The nouns of Survival Scandinavia, and the phrases that its tables are written in."""

from enum import IntEnum

from simkit.kit import Kinds, phrase


class CardKind(IntEnum):
    BASIC = 0
    OTHER = 1
    ARTIFACT = 2
    ACTION = 3
    EQUIPMENT = 4
    STRONGHOLD = 5


class Verb(Kinds):
    """What both resources and events can say. "You" is whoever plays the card or meets the event."""

    PAY = phrase("pay {amount} {item}", item="resources")
    USE = phrase("use {item}", item="resources")
    GAIN = phrase("gain {amount} {item}", item="resources")
    DRAW = phrase("draw {amount} cards")
    LOSE = phrase("lose {amount} {item}", item="resources")
    DISCARD = phrase("discard {amount} cards")
    TOPPLE = phrase("turn {amount} stronghold sideways")
    DROP = phrase("discard {amount} equipment")
    MEND = phrase("repair {amount} stronghold")


class Peril(Verb):
    """What an event can say."""

    DIE = phrase("die")


class Power(Verb):
    """What a resource can say. The attacks are in the order of Attack."""

    BESIEGE = phrase("besiege a rival")
    DISABLE = phrase("turn a rival's stronghold sideways")
    SEIZE = phrase("steal equipment")
    SHOOT = phrase("shoot a rival")
    STEAL_CARDS = phrase("steal {amount} cards")
    STEAL = phrase("steal {amount} {item}", item="resources")
    FORCE_DISCARD = phrase("a rival discards {amount} cards")
    DEFEND = phrase("stop an attack")
    DISRUPT = phrase("cancel a defence")
    IGNORE = phrase("ignore {item}", item="events")
    BULLETPROOF = phrase("immune to shots")
    FORTIFIED = phrase("immune to sieges")


class Attack(IntEnum):
    SIEGE = 0
    STRONGHOLD = 1
    EQUIPMENT = 2
    SHOT = 3
    RANDOM_THEFT = 4
    NAMED_THEFT = 5
    DISCARD = 6


class Grant(Kinds):
    CARDS = phrase("{amount} {item}", item="resources")


class Scope(IntEnum):
    SHARED = 0
    PERSONAL = 1


class Keeping(IntEnum):
    HAND = 0
    TABLE = 1


class Siege(IntEnum):
    STEAL = 0
    BLOCKADE = 1


class Shots(IntEnum):
    KILLS = 0
    DEFENCE_ONLY = 1


class LastSurvivor(IntEnum):
    PLAYS_ON = 0
    WINS = 1
