"""What lies beside the board: the Turn Track, the standings, the supply and the cards."""

from typing import NamedTuple

from workbench.draw import Card, Fact, Look, Tray
from workbench.kit import NONE, plural, who

from .art import PLAYER_COLORS
from .cards import ChooseScoring, card_key
from .parameters import MAX_PLAYERS, SCORING_ROUNDS, Rules, Scoring
from .scoring import count_ip, prize, set_name, sets_name
from .state import State
from .track import ROUND_NAMES, turns_to_scoring
from .words import card_text, is_flipped, table_text


class Share(NamedTuple):
    """One player's part in one set."""

    ip: int
    vp: int


Standings = list[list[list[Share]]]
"""By Scoring Round, set and player."""


def standings(state: State, rules: Rules) -> Standings:
    def shares(scoring: Scoring, which: int) -> list[Share]:
        ip = [0] * MAX_PLAYERS
        count_ip(state, rules, scoring, which, ip)
        return [Share(ip[each], prize(rules, scoring, ip, each)) for each in range(state.players)]

    return [[shares(each, which) for which in range(each.sets)] for each in rules.scorings]


def status(state: State, rules: Rules) -> str:
    if state.over:
        return "The last Scoring Round is done. The standings show how it went."
    scoring, turns = rules.scorings[state.scoring_round], turns_to_scoring(state, rules)
    when = f"in {turns + 1} turns" if turns else "after this turn"
    sides = (
        "Targets show their backs." if is_flipped(state, rules) else "Small marks show the backs."
    )
    return (
        f"Turn Counter {state.counter} of {rules.track_length}. "
        f"{ROUND_NAMES[state.scoring_round]} Scoring Round ({sets_name(scoring)}) {when}. {sides}"
    )


def facts(state: State, rules: Rules, standings: Standings) -> list[Fact]:
    """The coming Scoring Round set by set, then each later one in total."""
    scoring = rules.scorings[state.scoring_round]
    made = [
        Fact(
            f"{_capital(set_name(rules, scoring, which))}: VP (IP)",
            [f"{share.vp} ({share.ip})" if share.ip else "–" for share in shares],
            "The VP that this set would pay now and, in brackets, the IP on its Targets.",
        )
        for which, shares in enumerate(standings[state.scoring_round])
    ]
    tables = rules.vp_tables.first, rules.vp_tables.second, rules.vp_tables.third
    for later in range(state.scoring_round + 1, SCORING_ROUNDS):
        made.append(
            Fact(
                f"Round {later + 1} would pay",
                [sum(share.vp for share in shares) for shares in zip(*standings[later])],
                f"The VP that the {sets_name(rules.scorings[later])} will pay then, at "
                f"{table_text(tables[later])}, if no piece moves.",
            )
        )
    return made


def trays(state: State, rules: Rules, look: Look) -> list[Tray]:
    made = []
    if issubclass(state.step, ChooseScoring) and not state.over:
        step = state.step()
        sets = [
            Card(
                step.label(state, rules, each),
                step.detail(state, rules, each),
                key=step.card(state, rules, each),
            )
            for each in step.options(state, rules)
        ]
        made.append(Tray("Choose what to score", sets))
    if state.playing != NONE:
        made.append(Tray("Being played", [action_card(rules, state.playing, False)]))
    for player in range(state.players):
        hand = state.hands[player]
        shown = [action_card(rules, card, player == state.player) for card in hand]
        shown = shown if look.shows(player) else []
        cards = [*supply(state, rules, player), *shown]
        made.append(Tray(who(player), cards, len(hand) - len(shown), player))
    if state.discards:
        last = [action_card(rules, state.discards.top, False)]
        made.append(
            Tray(f"{plural(len(state.discards), 'discard')}, {len(state.deck)} to draw", last)
        )
    return made


def supply(state: State, rules: Rules, player: int) -> list[Card]:
    kinds = (
        (rules.strength.basic, state.basic_left[player], "Click an empty square to place one."),
        (rules.strength.upgraded, state.upgraded_left[player], "Click a Corner to upgrade it."),
    )
    return [
        Card(f"{ip}-IP", f"{left}×", f"Corners in the supply. {how}", PLAYER_COLORS[player])
        for ip, left, how in kinds
    ]


def action_card(rules: Rules, row: int, playable: bool) -> Card:
    card = rules.card_counts[row]
    key = card_key(rules, row) if playable else ""
    return Card(card.name, help=card_text(rules, card.effect), key=key)


def _capital(text: str) -> str:
    return text[0].upper() + text[1:]
