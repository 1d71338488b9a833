"""Games in which a secret decides who is asked, or what a seat may choose."""

from dataclasses import replace
from enum import IntEnum

from simkit import kit

Role = IntEnum("Role", "VILLAGER WOLF SEER", start=0)
Deed = IntEnum("Deed", "HELP SPOIL", start=0)
Card = IntEnum("Card", "SHIELD STONE STICK", start=0)


class Action(kit.Kinds):
    DO = kit.kind("{seat} seals {item}", item=Deed)
    NAME = kit.kind("{seat} names {item}", item="seat")
    BITE = kit.kind("{seat} bites {item}", item="seat")
    SCRY = kit.kind("{seat} looks at {item}", item="seat")
    HOWL = kit.kind("{seat} howls {amount:time}")
    SLEEP = kit.kind("{seat} sleeps")
    ATTACK = kit.kind("{seat} attacks {item}", item="seat")
    BLOCK = kit.kind("{seat} blocks with a {item}", item=Card)
    ALLOW = kit.kind("{seat} does not block")
    HIDE = kit.kind("{seat} hides a {item}", item=Card)


class Event(kit.Kinds):
    PROWLED = kit.kind("{seat} prowls")
    DIED = kit.kind("{seat} is found dead")
    DREW = kit.kind("{seat} draws a {item}", item=Card)


class DeclaredAction(kit.Kinds):
    """The same moves, with who sees them."""

    DO = kit.kind("{seat} seals {item}", item=Deed)
    NAME = kit.kind("{seat} names {item}", item="seat")
    BITE = kit.kind("{seat} bites {item}", item="seat")
    SCRY = kit.kind("{seat} looks at {item}", item="seat", seen_by="owner")
    HOWL = kit.kind("{seat} howls {amount:time}", seen_by="owner", for_others="somebody howls {amount:time}")
    SLEEP = kit.kind("{seat} sleeps", seen_by="owner")
    ATTACK = kit.kind("{seat} attacks {item}", item="seat")
    BLOCK = kit.kind("{seat} blocks with a {item}", item=Card)
    ALLOW = kit.kind("{seat} does not block", seen_by="owner")
    HIDE = kit.kind("{seat} hides a {item}", item=Card, seen_by="owner", for_others="{seat} hides a card")


class DeclaredEvent(kit.Kinds):
    PROWLED = kit.kind("{seat} prowls", seen_by="owner")
    DIED = kit.kind("{seat} is found dead")
    DREW = kit.kind("{seat} draws a {item}", item=Card)


def undeclared(game):
    return replace(game, actions=Action, events=Event)


def wolf_in(position):
    return next(seat for seat in range(position.players) if position.view(seat)["role"][seat] == "wolf")


def game_of(name, state, play, score, players, **more):
    return kit.Game(
        name=name,
        title=name,
        help="",
        players=(players, players),
        state=state,
        actions=DeclaredAction,
        events=DeclaredEvent,
        play=play,
        score=score,
        **more,
    )


Way = IntEnum("Way", "BY_OPTIONS NO_OPTIONS TWO_QUESTIONS ONLY_THE_WOLF BY_A_LOCAL", start=0)

FAIR_WAYS, UNFAIR_WAYS = ["by_options", "no_options"], ["two_questions", "only_the_wolf", "by_a_local"]


class MissionRules(kit.Record):
    way: Way = kit.setting(Way.BY_OPTIONS, "how the rules let only the wolf spoil the mission")


class Mission(kit.GameState):
    deeds: kit.Array[kit.Sealed] = kit.field(per="seat")
    named: int = kit.field(holds="seat")


def go_on_a_mission(state, rules, ctx):
    state.turn = 1
    for seat in range(1, state.players):
        is_wolf = state.role[seat] == Role.WOLF
        if rules.way == Way.BY_OPTIONS:
            kit.ask(seat, Action.DO, range(2 if state.role[seat] == Role.WOLF else 1), sealed=state.deeds)
        elif rules.way == Way.NO_OPTIONS:
            kit.ask(seat, Action.DO, Deed if state.role[seat] == Role.WOLF else (), sealed=state.deeds)
        elif rules.way == Way.BY_A_LOCAL:
            kit.ask(seat, Action.DO, range(2 if is_wolf else 1), sealed=state.deeds)
        elif is_wolf:
            kit.ask(seat, Action.DO, Deed, sealed=state.deeds)
        elif rules.way == Way.TWO_QUESTIONS:
            kit.ask(seat, Action.DO, (Deed.HELP,), sealed=state.deeds)
    state.named = kit.ask(0, Action.NAME, range(1, state.players))


def mission_score(state, rules, seat):
    return int((state.role[state.named] == Role.WOLF) != (state.role[seat] == Role.WOLF))


ONE_WOLF = {
    "roles": Role,
    "cast": lambda players: (Role.VILLAGER, Role.VILLAGER, Role.VILLAGER, Role.WOLF),
    "kind": "teams",
    "secret_roles": True,
}
MISSION = game_of("mission", Mission, go_on_a_mission, mission_score, 4, rules=MissionRules, **ONE_WOLF)

Slip = IntEnum("Slip", "NOTHING SEAT PLACE SET LOCAL TURN SHOWN", start=0)


class HowlRules(kit.Record):
    slip: Slip = kit.setting(Slip.NOTHING, "what tells who howled")


class Howl(kit.GameState):
    howls: int
    last: int = kit.field(holds="seat")
    is_tired: kit.Array[bool] = kit.field(per="seat")
    awake: int = kit.field(set_of="seat")
    named: int = kit.field(holds="seat")


def howl_at_night(state, rules, ctx):
    howler = 0
    for seat in range(state.players):
        if state.role[seat] == Role.WOLF and (rules.slip != Slip.TURN or seat % 2):
            state.turn += 1
            move = kit.ask_move(seat, (kit.move_of(Action.HOWL, 0, times) for times in (1, 2)))
            state.howls = 0 if rules.slip == Slip.TURN else kit.amount_of(move)
            state.last = seat if rules.slip in (Slip.SEAT, Slip.SHOWN) else 0
            state.is_tired[seat] = rules.slip == Slip.PLACE
            state.awake = 1 << seat if rules.slip == Slip.SET else 0
            howler = seat if rules.slip == Slip.LOCAL else 0
            if rules.slip == Slip.SHOWN:
                kit.reveal_role(state, seat)
    state.named = kit.ask(0, Action.NAME, range(1, state.players))
    state.last = howler


HOWL = game_of("howl", Howl, howl_at_night, mission_score, 4, rules=HowlRules, **ONE_WOLF)


class Village(kit.GameState):
    dead: int = kit.field(set_of="seat")
    bites: kit.Array[kit.Sealed] = kit.field(per="seat")


def living(state):
    for seat in range(state.players):
        if not kit.has(state.dead, seat):
            yield seat


def live_in_the_village(state, rules, ctx):
    """Two nights and days. The wolf bites and the seer looks, and by day each living seat names a suspect."""
    for _ in range(2):
        state.turn += 1
        for seat in range(state.players):
            if kit.has(state.dead, seat):
                continue
            if state.role[seat] == Role.WOLF:
                kit.ask(seat, Action.BITE, living(state), sealed=state.bites)
                kit.note(ctx, Event.PROWLED, seat)
            elif state.role[seat] == Role.SEER:
                kit.reveal_role(state, kit.ask(seat, Action.SCRY, living(state)), seat)
            else:
                kit.ask_move(seat, Action.SLEEP)
        for seat in range(state.players):
            victim = kit.unseal(state.bites[seat])
            if victim != kit.NONE:
                state.dead |= 1 << victim
                kit.note(ctx, Event.DIED, victim)
        for seat in range(state.players):
            if not kit.has(state.dead, seat):
                kit.ask(seat, Action.NAME, living(state))


VILLAGE = game_of(
    "village",
    Village,
    live_in_the_village,
    lambda state, rules, seat: int(not kit.has(state.dead, seat)),
    5,
    roles=Role,
    cast=lambda players: (Role.VILLAGER, Role.VILLAGER, Role.VILLAGER, Role.WOLF, Role.SEER),
    secret_roles=True,
)


class Brawl(kit.GameState):
    deck: kit.Zone = kit.zone(Card, seen_by="nobody")
    hands: kit.Array[kit.Zone] = kit.zone(Card, seen_by="owner", per="seat")
    hidden: kit.Array[kit.Zone] = kit.zone(Card, seen_by="owner", per="seat")
    used: kit.Zone = kit.zone(Card)
    wounds: kit.Array[int] = kit.field(per="seat")
    target: int = kit.field(holds="seat")


def brawl(state, rules, ctx):
    """Only a seat with a shield is asked to block. An attacker then draws a card, and hides one."""
    for card in Card:
        kit.add_cards(card, state.deck, 6)
    for seat in range(state.players):
        kit.draw_cards(ctx, state.deck, state.hands[seat], 2)
    for turn in range(2 * state.players):
        seat = turn % state.players
        state.turn += 1
        state.target = kit.ask(seat, Action.ATTACK, kit.rivals_of(state, seat))
        hand, shield = state.hands[state.target], kit.NONE
        if Card.SHIELD in hand:
            shield = kit.ask(state.target, Action.BLOCK, (Card.SHIELD,), or_else=Action.ALLOW)
        if shield == kit.NONE:
            state.wounds[state.target] += 1
        else:
            kit.move_card(shield, hand, state.used)
        drawn = kit.draw_cards(ctx, state.deck, state.hands[seat], event=Event.DREW)
        card = kit.ask(seat, Action.HIDE, state.hands[seat])
        kit.ask_move(seat, Action.SLEEP)
        kit.move_card(card, state.hands[seat], state.hidden[seat])
        assert drawn != kit.NONE


BRAWL = game_of("brawl", Brawl, brawl, lambda state, rules, seat: -state.wounds[seat], 3)


def ambush(state, rules, ctx):
    """Like a brawl, but only a local says who was attacked."""
    kit.add_cards(Card.SHIELD, state.deck, 20)
    kit.add_cards(Card.STONE, state.deck, 4)
    for seat in range(state.players):
        kit.draw_cards(ctx, state.deck, state.hands[seat], 3)
    for seat in range(state.players):
        state.turn += 1
        rival = kit.ask(seat, Action.ATTACK, kit.rivals_of(state, seat))
        if Card.SHIELD in state.hands[rival]:
            shield = kit.ask(rival, Action.BLOCK, (Card.SHIELD,), or_else=Action.ALLOW)
            kit.move_card(shield, state.hands[rival], state.used)


AMBUSH = game_of("ambush", Brawl, ambush, lambda state, rules, seat: len(state.hands[seat]), 4)


class Bidding(kit.GameState):
    bids: kit.Array[kit.Sealed] = kit.field(per="seat")
    leader: int = kit.field(holds="seat")


def bid_to_lead(state, rules, ctx):
    """The sealed bids are opened, and the seats then act from the highest bidder on."""
    for _ in range(3):
        for seat in range(state.players):
            kit.ask(seat, Action.DO, Deed, sealed=state.bids)
        offers = [kit.unseal(state.bids[seat]) for seat in range(state.players)]
        state.leader = kit.NONE
        for seat in kit.seats_from(state, offers.index(max(offers))):
            state.turn += 1
            kit.ask(seat, Action.NAME, range(state.players))
            if state.leader == kit.NONE:
                state.leader = seat


BIDDING = game_of("bidding", Bidding, bid_to_lead, lambda state, rules, seat: int(state.leader == seat), 3)


class PlotAction(kit.Kinds):
    BURY = kit.kind("{seat} buries the {item}", item=Card)
    SHOW = kit.kind("{seat} lays out the {item}", item=Card)
    DO = kit.kind("{seat} seals {item}", item=Deed)


class PlotEvent(kit.Kinds):
    CAST = kit.kind("{seat} is a {item}", item=Role)
    DREW = kit.kind("{seat} draws {names}", item=Card)
    SPOILED = kit.kind("the mission has {amount:spoiler}")


class Plot(kit.GameState):
    deck: kit.Zone = kit.zone(Card, seen_by="nobody")
    hands: kit.Array[kit.Zone] = kit.zone(Card, seen_by="owner", per="seat")
    laid_out: kit.Zone = kit.zone(Card)
    deeds: kit.Array[kit.Sealed] = kit.field(per="seat")
    spoiled: int


def plot(state, rules, ctx):
    """Hands, sealed choices and roles, with nothing declared."""
    for card in Card:
        kit.add_cards(card, state.deck, 8)
    for seat in range(state.players):
        kit.note(ctx, PlotEvent.CAST, seat, state.role[seat])
        kit.draw_cards(ctx, state.deck, state.hands[seat], 3, event=PlotEvent.DREW)
    for _ in range(2):
        state.turn += 1
        for seat in range(state.players):
            hand = state.hands[seat]
            kit.move_card(kit.ask(seat, PlotAction.BURY, hand), hand, state.deck)
            kit.draw_cards(ctx, state.deck, hand, event=PlotEvent.DREW)
            kit.move_card(kit.ask(seat, PlotAction.SHOW, hand), hand, state.laid_out)
        for seat in range(state.players):
            kit.ask(
                seat,
                PlotAction.DO,
                Deed if state.role[seat] == Role.WOLF else (Deed.HELP,),
                sealed=state.deeds,
            )
        for seat in range(state.players):
            state.spoiled += kit.unseal(state.deeds[seat])
        kit.note(ctx, PlotEvent.SPOILED, 0, 0, state.spoiled)


def plot_score(state, rules, seat):
    return int((state.spoiled > 0) == (state.role[seat] == Role.WOLF))


PLOT = replace(game_of("plot", Plot, plot, plot_score, 4, **ONE_WOLF), actions=PlotAction, events=PlotEvent)


class Auction(kit.GameState):
    bids: kit.Array[int] = kit.field(per="seat", seen_by="owner")


class AuctionAction(kit.Kinds):
    BID = kit.kind("{seat} bids {item}")


def auction(state, rules, ctx):
    state.turn = 1
    for seat in range(state.players):
        state.bids[seat] = kit.ask(seat, AuctionAction.BID, range(3))


def redraw_bids(state, rules, seat, stream):
    for rival in range(state.players):
        if rival != seat:
            state.bids[rival] = kit.below(stream, 3)


AUCTION = replace(
    game_of(
        "auction", Auction, auction, lambda state, rules, seat: state.bids[seat], 3, resample=redraw_bids
    ),
    actions=AuctionAction,
)
