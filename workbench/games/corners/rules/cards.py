"""The seven effects of Action Cards. Playing a card is an action, and then it is discarded."""

from workbench.kit import *

from .actions import move_corner, rotate_corner, swap_corners, unless_corner, unless_own
from .parameters import Effect, Rules
from .scoring import TargetSet, Way, form_sets, gains, pay
from .state import Contender, Rule, Space, State
from .words import card_title, payout


def cannot_use(me: Contender, card: PlayingCard) -> Refusal:
    """A card needs something to act on."""
    own, everyones = len(me.corners), len(me.state.corners)
    if card.effect in ("rotate-rival", "move-rival") and own == everyones:
        return refuse(Rule.USE_CARD, "No rival has a Corner on the board.")
    if card.effect == "move-own" and own == 0:
        return refuse(Rule.USE_CARD, "You have no Corner on the board.")
    if card.effect == "swap-any" and everyones < 2:
        return refuse(Rule.USE_CARD, "There must be two Corners on the board.")
    return ALLOWED


async def use_card(state: State, rules: Rules, me: Contender, card: PlayingCard) -> None:
    card.play(state.being_played)
    say(Rule.USE_CARD, f"{me} plays {card_title(rules, card.name, card.effect)}.")
    match card.effect:
        case "rotate-rival":
            corner = await pick_corner(me, card.effect, "Rotate which rival Corner?")
            await rotate_corner(me, corner, Rule.ROTATE_RIVAL)
        case "more-actions":
            state.actions_left += rules.extra_actions
            say(Rule.MORE_ACTIONS, f"{me} gets {plural(rules.extra_actions, 'more action')}.")
        case "move-own":
            corner = await pick_corner(me, card.effect, "Move which of your Corners?")
            await move_corner(me, corner, Rule.MOVE_OWN)
        case "move-rival":
            corner = await pick_corner(me, card.effect, "Move which rival Corner?")
            await move_corner(me, corner, Rule.MOVE_RIVAL)
        case "swap-any":
            corner = await pick_corner(me, card.effect, "Swap which two Corners? Choose the first.")
            await swap_corners(me, corner, Rule.SWAP_ANY)
        case "private-score":
            await score(me, card.effect, "Score which colour or region for yourself?")
        case "general-score":
            await score(me, card.effect, "Score the colours or the regions, for everyone?")
    card.move_to(state.discards, quietly=True)


async def pick_corner(me: Contender, effect: Effect, prompt: str) -> Space:
    return await me.choose(
        me.state.board, prompt, name="corner", about=effect, same_move=True,
        unless=lambda me, square: cannot_act_on(me, square, effect),
        label="Corner {}", detail=lambda corner: f"{corner.owner}, {corner.ip} IP",
    )  # fmt: skip


def cannot_act_on(me: Contender, square: Space, effect: Effect) -> Refusal:
    if effect == "move-own":
        return unless_own(me, square, Rule.MOVE_OWN)
    if effect == "swap-any":
        return unless_corner(square, Rule.SWAP_ANY)
    rule = Rule.ROTATE_RIVAL if effect == "rotate-rival" else Rule.MOVE_RIVAL
    if square.has_corner and square.owner == me:
        return refuse(rule, "That Corner is yours, and this card acts on a rival's.")
    return unless_corner(square, rule)


def payouts(me: Contender, effect: Effect) -> dict[str, tuple[list[TargetSet], list[Contender]]]:
    """For each choice of a Private or a General Score: the sets that it scores, and who is paid."""
    now, tables, everyone = me.state.scoring_round, me.rules.vp_tables, list(me.state.seats)
    ways: list[Way] = [(now, "colors", tables.card_colors), (now, "regions", tables.card_regions)]
    sets = form_sets(me.state, me.rules, ways)
    if effect == "private-score":
        return {each.name: ([each], [me]) for each in sets}
    return {by: ([x for x in sets if x.kind == by], everyone) for by in ("colours", "regions")}


async def score(me: Contender, effect: Effect, prompt: str) -> None:
    """It is no Scoring Round, so no Target flips."""
    name = await me.choose(
        payouts(me, effect), prompt, name="scoring", about=effect, same_move=True,
        label=lambda x: f"Score {x}", detail=lambda x: would_pay(*payouts(me, effect)[x]),
    )  # fmt: skip
    sets, paid = payouts(me, effect)[name]
    vps = gains(sets, paid)
    if effect == "private-score":
        say(Rule.PRIVATE_SCORE, f"{me} alone scores {name}: {payout(vps, paid)}.")
    else:
        say(Rule.GENERAL_SCORE, f"Everyone scores the {name}: {payout(vps, paid)}.")
    pay(sets, paid)


def would_pay(sets: list[TargetSet], players: list[Contender]) -> str:
    return payout(gains(sets, players), players)
