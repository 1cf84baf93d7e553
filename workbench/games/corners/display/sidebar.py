"""What lies beside the board: the Turn Track, the standings, the supply and the cards."""

from workbench.draw import Card, Fact, Look, Tray
from workbench.kit import PlayingCard, offers, plural, zone_tray

from ..rules.parameters import SCORING_ROUNDS, Rules
from ..rules.scoring import is_flipped, round_sets
from ..rules.state import State
from ..rules.track import ROUND_NAMES, turns_to_scoring
from ..rules.words import card_text, table_text
from .art import PLAYER_COLORS


def status(state: State, rules: Rules) -> str:
    if state.over:
        return "The last Scoring Round is done. The standings show how it went."
    now, track = state.scoring_round, f"Turn Counter {state.counter} of {rules.track_length}"
    turns, kind = turns_to_scoring(state, rules, now), round_sets(state, rules, now)[0].kind
    when = f"in {turns + 1} turns" if turns else "after this turn"
    sides = "Targets show their" if is_flipped(rules, now) else "Small marks show the"
    return f"{track}. {ROUND_NAMES[now]} ({kind}) {when}. {sides} backs."


def facts(state: State, rules: Rules) -> list[Fact]:
    """The coming Scoring Round set by set, then each later one in total."""
    made = []
    for each in round_sets(state, rules, state.scoring_round):
        shares = [f"{each.vp(me)} ({ip})" if ip else "–" for me, ip in zip(state.seats, each.ip)]
        help = "The VP that this set would pay now and, in brackets, the IP on its Targets."
        made.append(Fact(f"{each.name.title()}: VP (IP)", shares, help))
    for later in range(state.scoring_round + 1, SCORING_ROUNDS):
        sets = round_sets(state, rules, later)
        totals = [sum(each.vp(me) for each in sets) for me in state.seats]
        kind, table = sets[0].kind, table_text(sets[0].prizes)
        help = f"The VP that the {kind} will pay then, at {table}, if no piece moves."
        made.append(Fact(f"Round {later + 1} would pay", totals, help))
    return made


def trays(state: State, rules: Rules, look: Look) -> list[Tray]:
    def face(card: PlayingCard) -> Card:
        return Card(card.name, help=card_text(rules, card.effect))

    made = []
    if state.asked == "scoring":
        sets = [Card(offer.label, offer.detail, key=offer.label) for offer in offers(state)]
        made.append(Tray("Choose what to score", sets))
    if state.being_played:
        made.append(Tray("Being played", [face(state.being_played.top)]))
    for me, color in zip(state.seats, PLAYER_COLORS):
        supply = []
        for upgraded, ip in ((False, rules.strength.basic), (True, rules.strength.upgraded)):
            how = "a Corner to upgrade it" if upgraded else "an empty square to place one"
            help = f"Corners in the supply. Click {how}."
            supply.append(Card(f"{ip}-IP", f"{me.supply(upgraded)}×", help, color))
        hand = zone_tray(me.hand, look, face=face)
        made.append(Tray(str(me), [*supply, *hand.cards], hand.face_down, me.seat))
    if state.discards:
        title = f"{plural(len(state.discards), 'discard')}, {len(state.deck)} to draw"
        made.append(Tray(title, [face(state.discards.top)]))
    return made
