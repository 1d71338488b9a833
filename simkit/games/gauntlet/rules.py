"""Draw a card, gain mana, and then play cards and attack in any order. A player with no life loses."""

from collections.abc import Iterator

from simkit import kit
from simkit.games.gauntlet.model import Action, Event, Fighter, Rules, State, Verb

MOST_MANA = 10


def play(state: State, rules: Rules, ctx: kit.Context) -> None:
    for seat, player in enumerate(state.seats):
        player.life = rules.life
        for card in rules.decks.cards_of(state.role[seat]):
            kit.add_cards(card, player.deck)
        draw(state, seat, rules.hand, ctx)
    for seat in kit.turns(state):
        take_turn(state, rules, seat, ctx)


def take_turn(state: State, rules: Rules, seat: int, ctx: kit.Context) -> None:
    player = state.seats[seat]
    player.mana = min((state.turn + 1) // 2, MOST_MANA) + (
        1 if seat == 1 and state.turn <= 2 * rules.boosts else 0
    )
    draw(state, seat, 1, ctx)
    for unit in state.units.of(seat):
        unit.is_ready = True
    while True:
        move = kit.ask_move(seat, plays(state, rules, seat), attacks(state, rules, seat), Action.END)
        kind, item, target = kit.kind_of(move), kit.item_of(move), kit.amount_of(move)
        if kind == Action.PLAY:
            play_card(state, rules, seat, item, ctx)
        elif kind == Action.FIGHT:
            fight(state.units.numbered(item), state.units.numbered(target))
        elif kind == Action.RAID:
            raider = state.units.numbered(item)
            raider.is_ready = False
            hurt(state, target, raider.attack, ctx)
        else:
            return
        bury_the_dead(state, ctx)


def plays(state: State, rules: Rules, seat: int) -> Iterator[int]:
    for card in state.seats[seat].hand:
        row = rules.cards[card]
        if row.cost <= state.seats[seat].mana and (row.type == "spell" or has_room(state, rules, seat)):
            yield kit.move_of(Action.PLAY, card)


def has_room(state: State, rules: Rules, seat: int) -> bool:
    return len(state.units.of(seat)) < rules.most_units


def attacks(state: State, rules: Rules, seat: int) -> Iterator[int]:
    """While the rival has a guard, nothing else can be attacked."""
    enemies = state.units.of(1 - seat)
    guards = [enemy for enemy in enemies if "guard" in rules.cards[enemy.kind].keywords]
    for unit in state.units.of(seat):
        if unit.is_ready and unit.attack > 0:
            for enemy in guards or enemies:
                yield kit.move_of(Action.FIGHT, unit.number, enemy.number)
            if not guards:
                yield kit.move_of(Action.RAID, unit.number, 1 - seat)


def fight(attacker: Fighter, defender: Fighter) -> None:
    attacker.is_ready = False
    defender.health -= attacker.attack
    attacker.health -= defender.attack


def play_card(state: State, rules: Rules, seat: int, card: int, ctx: kit.Context) -> None:
    player, row = state.seats[seat], rules.cards[card]
    player.mana -= row.cost
    kit.note(ctx, Event.PAID, seat, 0, row.cost)
    kit.move_card(card, player.hand, player.played)
    if row.type != "spell":
        summon(state, rules, seat, card)
    for effect in row.on_play:
        resolve(state, rules, seat, effect, ctx)


def summon(state: State, rules: Rules, seat: int, card: int) -> None:
    if has_room(state, rules, seat):
        row, unit = rules.cards[card], state.units.deploy(card, seat)
        unit.attack, unit.health, unit.is_ready = row.attack, row.health, "rush" in row.keywords


def resolve(state: State, rules: Rules, seat: int, effect: kit.Effect, ctx: kit.Context) -> None:
    match effect.verb:
        case Verb.STRIKE:
            if target := kit.ask(seat, Action.AIM, state.units.of(1 - seat), amount=effect.amount):
                target.health -= effect.amount
        case Verb.SWEEP:
            for enemy in state.units.of(1 - seat):
                enemy.health -= effect.amount
        case Verb.BURN:
            hurt(state, 1 - seat, effect.amount, ctx)
        case Verb.HEAL:
            state.seats[seat].life += effect.amount
        case Verb.DRAW:
            draw(state, seat, effect.amount, ctx)
        case Verb.SUMMON:
            for _ in range(effect.amount):
                summon(state, rules, seat, effect.item)
        case Verb.RALLY:
            for unit in state.units.of(seat):
                unit.attack += effect.amount


def draw(state: State, seat: int, count: int, ctx: kit.Context) -> None:
    """Each card that an empty deck cannot give costs one life more than the last."""
    player = state.seats[seat]
    for _ in range(count):
        if player.deck:
            kit.draw_cards(ctx, player.deck, player.hand, event=Event.DREW)
        else:
            player.fatigue += 1
            hurt(state, seat, player.fatigue, ctx)


def hurt(state: State, seat: int, damage: int, ctx: kit.Context) -> None:
    state.seats[seat].life -= damage
    kit.note(ctx, Event.HURT, seat, 0, damage)
    if state.seats[seat].life <= 0:
        kit.end_game()


def bury_the_dead(state: State, ctx: kit.Context) -> None:
    for unit in [unit for unit in state.units if unit.health <= 0]:
        kit.note(ctx, Event.DIED, unit.owner, unit.kind)
        state.units.remove(unit)


def score(state: State, rules: Rules, seat: int) -> int:
    return state.seats[seat].life
