"""Play actions, buy a better deck, and own the most land when the supply runs out."""

from workbench.kit import *

from .parameters import Rules


class Rule(RuleNames):
    MONEY, BUY, GUARD, LAND = "Money", "Buying", "Guarding", "Land"
    ATTACK, END = "Effects", "The end"


class Master(Player):
    deck: Deck = zone(refill="discards")
    hand: Hand
    in_play: FaceUp
    discards: FaceUp


class State(Tabletop):
    seats: Seats[Master]
    supply: FaceUp
    actions: int
    buys: int
    coins: int


async def play_game(state: State, rules: Rules) -> None:
    state.supply.fill()
    for me in state.seats:
        for row in rules.cards:
            me.deck.create(row, row.start)
        me.deck.shuffle()
        me.deck.deal(me.hand, rules.hand_size)
    for me in state.each_turn(rounds=rules.most_rounds):
        await turn(state, rules, me)
        gone = [row for row in rules.cards if row.count > 0 and row.name not in state.supply]
        best_is_gone = any(row.vp == rules.best_vp for row in gone)
        if me == state.seats[-1] and (best_is_gone or len(gone) >= rules.empty_piles):
            say(Rule.END, f"The game ends, with no {listed(gone, 'or')} left to buy.")
            break
    state.highest_wins(lambda me: score(state, rules, me))


async def turn(state: State, rules: Rules, me: Master) -> None:
    state.actions, state.buys, state.coins = rules.actions, rules.buys, 0
    while state.actions and (card := await pick_action(me)):
        state.actions -= 1
        await carry_out(state, me, card)
    while money := of_type(me.hand, "money"):
        money[0].play(me.in_play, quietly=True)
        await carry_out(state, me, money[0])
    say(Rule.MONEY, f"{me} has {plural(state.coins, 'coin')} from {listed(paying(me))}.")
    while state.buys and (card := await pick_purchase(state, me)):
        state.buys, state.coins = state.buys - 1, state.coins - card.cost
        card.play(me.discards, quietly=True)
        say(Rule.BUY, f"{me} buys {card} for {plural(card.cost, 'coin')}.")
    measure("unspent_coins", state.coins, me)
    measure("unplayed_actions", sum(card.type == "action" for card in me.hand), me)
    me.in_play.move_all_to(me.discards, quietly=True)
    me.hand.move_all_to(me.discards)
    me.deck.deal(me.hand, rules.hand_size)


async def pick_action(me: Master) -> PlayingCard | None:
    """A player with no action card is asked too, so that their hand stays secret."""
    has_one = any(held.type == "action" for held in me.hand)
    card = await me.may_choose(
        me.hand, "Play an action card." if has_one else "You hold no action card. Go on to buy.",
        unless=is_no_action, decline="No action", name="action",
    )  # fmt: skip
    if card:
        card.play(me.in_play)
    return card


def is_no_action(me: Master, card: PlayingCard) -> Refusal:
    if card.type == "money":
        return refuse(Rule.MONEY, 'Your money is played for you once you choose "No action".')
    return ALLOWED if card.type == "action" else refuse(Rule.LAND, "It only counts at the end.")


async def pick_purchase(state: State, me: Master) -> PlayingCard | None:
    return await me.may_choose(
        state.supply, f"Buy a card. You have {plural(state.coins, 'coin')}.", name="buy",
        unless=too_dear, label="Buy {}", decline="Buy nothing",
    )  # fmt: skip


def too_dear(me: Master, card: PlayingCard) -> Refusal:
    return refuse(Rule.BUY, f"It costs {card.cost}.") if card.cost > me.state.coins else ALLOWED


async def carry_out(state: State, me: Master, card: PlayingCard) -> None:
    me.deck.deal(me.hand, card.draws)
    state.actions += card.actions
    state.buys += card.buys
    state.coins += card.coins
    if card.effect == "encore" and (other := await pick_action(me)):
        for _ in range(card.power):
            await carry_out(state, me, other)
    for rival in me.rivals if card.effect in ATTACKS else []:
        guards = [held for held in rival.hand if held.effect == "guard"]
        prompt = f"{me} attacks with {card}. {'Show a guard?' if guards else 'You hold no guard.'}"
        if guard := await rival.may_choose(guards, prompt, decline="No guard", name="guard"):
            guard.reveal()
            say(Rule.GUARD, f"{rival} is safe from the {card}.")
        else:
            say(Rule.ATTACK, f"{me} attacks {rival} with the {card}.")
            await ATTACKS[card.effect](state, rival, card.power)


async def levy(state: State, rival: Master, power: int) -> None:
    excess = len(rival.hand) - power
    prompt = f"Discard down to {plural(power, 'card')}."
    for card in await rival.choose_some(rival.hand, prompt, least=excess, most=excess):
        card.move_to(rival.discards)


async def hex(state: State, rival: Master, power: int) -> None:
    for card in of_type(state.supply, "blight")[:power]:
        card.play(rival.discards)


ATTACKS = {"levy": levy, "hex": hex}


def paying(me: Master) -> list[PlayingCard]:
    return [card for card in me.in_play if card.coins]


def of_type(cards: Zone, wanted: str) -> list[PlayingCard]:
    return [card for card in cards if card.type == wanted]


def score(state: State, rules: Rules, me: Master) -> int:
    return award(Rule.LAND, sum(card.vp for card in me.all_cards), "for land, less blight")
