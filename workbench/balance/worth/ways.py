"""What it means to be given a card in one game: the ways that might do, with the best first."""

import dataclasses
from collections.abc import Iterator, Mapping, Sequence

from workbench.engine.gifts.giving import MOST_ROWS, How
from workbench.engine.gifts.holdings import spots
from workbench.engine.play.gift import GivenCard
from workbench.engine.rulesets.registry import title_of
from workbench.engine.rulesets.ruleset import RuleSet
from workbench.errors import WorkbenchError
from workbench.kit import NONE, listed
from workbench.kit.parts.sites import Lay

from .survey import Survey

HOOK = "Say what a gift is with `Game(..., give=...)`, as the kit's reference shows."
_EXTRAS_EACH = 5


@dataclasses.dataclass(frozen=True)
class Way:
    """Cards are places in the sheet, and spots are numbers."""

    how: How
    words: str
    homes: Mapping[int, int]
    """For each card that can be given, a shared spot, or else the first seat's."""
    stocks: Mapping[int, int] = dataclasses.field(default_factory=dict)
    sources: tuple[int, ...] = ()
    stride: int = 0
    most_each: int = 0
    """The gifts that a seat can take in one game. With 0, a game takes only one."""
    on_sale: tuple[int, ...] = ()
    """The cards of a deck-builder's supply, which anyone may have for the asking."""
    origin: str = ""
    """Says where an extra card comes from."""

    def given(self, rules: RuleSet, seat: int, card: int) -> GivenCard:
        keys = {NONE: ""} | {at: x.key for at, x in enumerate(spots(rules.game.state))}
        return GivenCard(
            seat + 1, list(rules[rules.game.cards])[card], self.how.name.lower(),
            keys[self.homes[card] + seat * self.stride], keys[self.stocks.get(card, NONE)],
            tuple(keys[at] for at in self.sources),
        )  # fmt: skip


def ways_to_give(rules: RuleSet) -> list[Way]:
    game, title = rules.game, title_of(rules.game)
    if not game.cards or not (rows := rules[game.cards]):
        raise WorkbenchError(f"{title} has no cards, so there is no card's worth to measure.")
    if len(rows) > MOST_ROWS:
        raise WorkbenchError(f"Worth is measured for {MOST_ROWS:,} different cards at most.")
    dealt = [card for card, row in enumerate(rows.values()) if row.get("count") != 0]
    if game.give is not None:
        words = "The game's own `give` hands the card over, before the first decision."
        found = [Way(How.OWN, words, dict.fromkeys(dealt, NONE))]
    else:
        survey = Survey(rules)
        cards = sorted({*dealt, *survey.faces(survey.places)})
        found = [*_to_keep(survey, _holdable(survey, cards)), *_to_take(survey)]
    if not (found := [way for way in found if way.homes]):
        raise WorkbenchError(
            f"No card of {title} lies in a hand, a deck or a row of cards as a game opens, so the "
            f"workbench cannot tell how to give one to a player. {HOOK}"
        )
    return found


def _holdable(survey: Survey, cards: Sequence[int]) -> list[int]:
    """Not those of a deck that no player ever takes from, such as one of events."""
    held = survey.faces(at for own in survey.families.values() for at in own)
    stocks = {NONE, *map(survey.stock_of, held)}
    return [card for card in cards if survey.stock_of(card) in stocks]


def _to_keep(survey: Survey, cards: Sequence[int]) -> Iterator[Way]:
    """Into a deck of the seat's own, or else its hand, or else wherever it lays its cards."""
    faces = {name: survey.faces(own) for name, own in survey.families.items()}
    families = sorted(faces, key=lambda name: -faces[name].total())
    kept = [name for name in families if not survey.is_passed(name)]
    hands = [name for name in families if survey.spot(name).lay == Lay.HAND]
    decks = [name for name in kept if survey.spot(name).lay == Lay.DECK]
    extras = not survey.dealt_out
    for deck in decks[:1]:
        how = How.SHUFFLE_IN if extras else How.SWAP
        way = _owned(survey, how, dict.fromkeys(cards, deck))
        yield dataclasses.replace(way, on_sale=tuple(filter(survey.is_on_sale, cards)) * extras)
    if hands and hands[0] in kept:
        # Rules that speak of "the card that you hold" cannot take a second.
        single = survey.least_dealt(hands[0]) == 1 and survey.most_held(hands[0]) <= 2
        if extras and not single:
            yield _owned(survey, How.ADD, dict.fromkeys(cards, hands[0]))
    elif extras and (rows := [name for name in kept if name not in decks]):
        homes = {card: max(rows, key=lambda name: faces[name][card]) for card in cards}
        yield _owned(survey, How.ADD, homes)
    for hand in hands[:1]:
        yield _owned(survey, How.SWAP, dict.fromkeys(cards, hand), passed=hand not in kept)


def _owned(survey: Survey, how: How, homes: Mapping[int, str], passed: bool = False) -> Way:
    names = list(dict.fromkeys(homes.values()))
    where = listed([survey.spot(name).title for name in names], "or")
    own = survey.families[next(iter(names or survey.families))]
    stocks = {card: survey.stock_of(card) for card in homes}
    if how == How.SWAP:
        most_each = survey.least_dealt(names[0]) // 2 if names else 0
        words = (
            f"The card changes places with a random one that was dealt to the player's {where}, "
            "so worth is measured against an average card."
        ) + " The player has the first pick of it, and may pass it on." * passed
    else:
        most_each, verb = _EXTRAS_EACH, "added to" if how == How.ADD else "shuffled into"
        words = (
            f"Before the first decision, the card is {verb} the player's {where}, free and as an "
            "extra card. Whatever taking it would set off is left out."
        )
    return Way(
        how, words, {card: survey.families[name][0] for card, name in homes.items()}, stocks,
        tuple(survey.places), own[1] - own[0] if own[1:] else 0, most_each,
        origin="" if how == How.SWAP else _origin(survey, stocks),
    )  # fmt: skip


def _origin(survey: Survey, stocks: Mapping[int, int]) -> str:
    titles = list(dict.fromkeys(survey.spots[at].title for at in stocks.values() if at != NONE))
    if not titles:
        return "It is a new copy, as no shared pile holds one."
    rest = ", or is a new copy if none ever lies there" * (NONE in stocks.values())
    stocked = [(card, at) for card, at in stocks.items() if at != NONE]
    dealt = any(card not in start[at] for start in survey.starts for card, at in stocked)
    swap = " If every copy was dealt, its holder gets another card from there instead." * dealt
    return f"It is taken from the {listed(titles, 'or')}{rest}.{swap}"


def _to_take(survey: Survey) -> Iterator[Way]:
    """Where nobody keeps a card, it is put where the seat will find it."""
    first = survey.starts[0] if survey.starts else {}
    decks = [at for at in survey.shared if survey.spots[at].lay == Lay.DECK and first[at]]
    if not decks:
        return
    deck, places = decks[0], tuple(survey.places)
    cards = sorted(survey.faces([deck]))
    for row in survey.shared:
        if survey.spots[row].lay == Lay.ROW and len(first[row]) > 1:
            words = (
                f"As the player first decides, the card changes places with a random one of the "
                f"{survey.spots[row].title}. They may take it or not, on the usual terms."
            )
            yield Way(How.OFFER, words, dict.fromkeys(cards, row), sources=places)
            return
    copies = sum(survey.copies[card] if survey.copies else 1 for card in cards)
    drawn = copies - len(first[deck])
    if drawn in (0, 1) and not any(map(survey.least_dealt, survey.families)):
        words = (
            f"The card changes places with the top one of the {survey.spots[deck].title}, just "
            "before an early turn of the player's, so worth is measured against an average draw."
        )
        how = How.TOP_AHEAD if drawn else How.TOP
        yield Way(how, words, dict.fromkeys(cards, deck), sources=places)
