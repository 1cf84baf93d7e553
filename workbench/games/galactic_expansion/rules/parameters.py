"""Every number and switch. The variant's are printed rules or rulings; the base game is ours."""

import functools
import itertools
from collections.abc import Iterator
from typing import Any, Literal

from workbench.kit import *

from .names import Alien, Moon

MAX_SYSTEMS, MAX_PLANETS, MAX_MOONS = 6, 6, 2
SYSTEM_SIZE = MAX_PLANETS + MAX_MOONS
MAX_VALUE, MAX_CONE, DECK = 99, 10, (0, 1000)
MAX_DESTINY_COPIES, MAX_MOON_COPIES = 10, 12
DISCS, PLACES = MAX_SYSTEMS * MAX_DESTINY_COPIES, MAX_SYSTEMS * SYSTEM_SIZE


def alien_dealt(alien: Alien) -> Any:
    about = f"Whether {alien} is among the powers dealt."
    return param(
        f"Use the {alien} alien", help=about, origin=STAND_IN, section="Powers", new_game=True
    )


class ChallengeCard(Row):
    type: Literal["attack", "compromise"] = param(
        "Type", default="attack", origin=STAND_IN, aliases=("kind", "card type")
    )
    """An attack counts its value. A compromise offers a deal."""
    value: int = param(
        "Value", 0, MAX_VALUE, default=0, origin=STAND_IN, aliases=("attack", "strength")
    )
    """What an attack adds to its side's total. A compromise ignores it."""
    count: int = param("Copies", 0, 100, default=1, origin=STAND_IN, new_game=True)
    """Copies in the deck."""

    @property
    def is_attack(self) -> bool:
        return self.type == "attack"


class MoonMix(Group):
    with section("Moons", origin=STAND_IN, new_game=True):
        blank: int = param("Blank moons", 0, MAX_MOON_COPIES, help="They do nothing.")
        wide: int = param("Wide moons", 0, MAX_MOON_COPIES)
        """While one is occupied, the cone holds more tokens."""
        narrow: int = param("Narrow moons", 0, MAX_MOON_COPIES)
        """While one is occupied, the cone holds fewer tokens."""
        archive: int = param("Archive moons", 0, MAX_MOON_COPIES, help="Whoever lands draws cards.")
        rescue: int = param("Rescue moons", 0, MAX_MOON_COPIES)
        """Whoever lands frees all their tokens in the warp."""
        trap: int = param("Trap moons", 0, MAX_MOON_COPIES)
        """Whoever lands loses the landing tokens."""


class Aliens(for_each(Alien, bool, alien_dealt)):  # type: ignore[misc]
    """A switch for each."""


class Rules(Parameters):
    with section("The variant"):
        players: int = param("Players", 3, MAX_SYSTEMS, origin=STAND_IN, new_game=True)
        """Each has one system."""
        expansion: bool = param("Play the variant", new_game=True)
        """If this is off, the base game is played alone: there is no reserve, and everyone starts
        established."""
        start_tokens: int = param("Tokens placed at the start", 1, 30, origin=RULING, new_game=True)
        """The original text says 8, which makes 16 with the reserve. Starting with 12 would use all
        20 of a player's tokens."""
        start_planets: int = param(
            "Planets settled at the start", 1, MAX_PLANETS, origin=RULING, new_game=True
        )
        """The original text says "found planets", which we read as four. The tokens are spread
        evenly over them."""
        reserve_tokens: int = param("Tokens in reserve", 0, 30, new_game=True)
        """All of these tokens must come into play before their owner is established."""
        reserve_per_win: int = param("Reserves for a win", 1, 10)
        """The most reserve tokens that a main player brings in after winning a challenge."""
        start_lucre: int = param("Starting lucre", 0, 30, new_game=True)
        """An expanding player gets no more until established."""
        hand_size: int = param("Cards in a new hand", 1, 20)
        """Dealt at the start, and drawn by a player who has run out."""
        range_card: int = param("Attack that gives long range", 0, MAX_VALUE + 1)
        """Setting aside an attack of this value or more lifts the Expansion Rule."""
        reserve_settles_home: bool = param("Reserves may settle home planets", origin=RULING)
        """If this is on, a reserve token may start a new base on any planet of its own system."""
        deal_is_win: bool = param("A deal counts as a win", origin=RULING)
        """If this is on, both main players bring in reserves after a deal."""
        hidden_powers: bool = param("Hidden powers", origin=RULING)
        """If this is on, a power is secret until its owner is established. The original text only
        recommends this."""

    with section("The galaxy", origin=STAND_IN):
        bases_to_win: int = param("Foreign bases to win", 1, 10)
        """These are bases on other players' planets. Moons never count."""
        planets: int = param("Planets in a system", 2, MAX_PLANETS, new_game=True)
        """To become established, you need a base on each of your own planets."""
        base_tokens: int = param("Tokens without the variant", 1, 60, new_game=True)
        """Spread evenly over all home planets."""

    base_lucre: int = param(
        "Starting lucre without the variant", 0, 30, origin=STAND_IN, new_game=True, section="Lucre"
    )
    """Income is paid from the first turn."""

    with section("Challenges", origin=STAND_IN):
        destiny_copies: int = param(
            "Destiny discs of each colour", 1, MAX_DESTINY_COPIES, new_game=True
        )
        """The pile is reshuffled when it runs out."""
        cone_limit: int = param("Tokens a player may send", 1, MAX_CONE)
        """As the offence or as an ally."""
        free_tokens: int = param("Tokens freed before a challenge", 0, 10)
        """They leave the warp at no cost."""
        challenges_per_turn: int = param("Challenges in a turn", 1, 5)
        """A player gets another challenge only if the last one succeeded."""
        challenge_limit: int = param("Challenges before giving up", 1, 3000, origin=RULING)
        """No rule forces a game to end, so a game with this many challenges is stopped and counted
        as unfinished."""

    with section("Lucre", origin=STAND_IN):
        lucre_adds: bool = param("Lucre adds to attack totals", origin=RULING)
        """If this is on, a main player adds unspent lucre to their total and keeps it, as in the
        Eon edition."""
        income: int = param("Income", 0, 10)
        """Lucre that an established player collects as a turn starts."""
        token_price: int = param("Price of a token", 0, 10)
        """The lucre paid for each token that is freed from the warp, beyond those that cost
        nothing."""
        card_price: int = param("Price of a card", 0, 10, help="Only main players buy.")
        cards_for_sale: int = param("Cards a player may buy", 0, 10)
        """In one challenge, before allies are invited."""

    with section("Deals", origin=STAND_IN):
        deal_tokens: int = param("Tokens moved in a deal", 1, 10)
        """The most tokens that go to the planet which the deal grants."""
        deal_offers: int = param("Offers in a bargain", 1, 6)
        """The offence makes the first offer, and the rest are counter-offers."""
        deal_penalty: int = param("Tokens lost without a deal", 0, 10)
        """Each main player loses them from any bases."""

    with section("Moons", origin=STAND_IN):
        moons_per_system: int = param("Moons in a system", 0, MAX_MOONS, new_game=True)
        """Dealt face down."""
        moons: MoonMix = param("Moons", new_game=True)
        wide_cone: int = param("Cone limit under a Wide moon", 1, MAX_CONE)
        """An occupied Narrow moon cancels it."""
        narrow_cone: int = param("Cone limit under a Narrow moon", 1, MAX_CONE)
        """An occupied Wide moon cancels it."""
        archive_cards: int = param("Cards from an Archive moon", 0, 10, help="Drawn on landing.")

    with section("Powers", origin=STAND_IN):
        power_bases: int = param("Home bases to keep a power", 0, MAX_PLANETS)
        """A player with fewer home bases cannot use their power."""
        aliens: Aliens = param("Aliens", new_game=True)
        macron_strength: int = param("Worth of a Macron token", 1, 10)
        """What each token adds to an attack total, whether Macron is a main player or an ally."""
        macron_claims: int = param("Claims of a Macron token", 1, 10)
        """The rewards or consolation cards that each token earns."""
        macron_limit: int = param("Tokens that Macron may send", 1, MAX_CONE)
        """As the offence or as an ally."""
        void_floor: int = param("Tokens that Void must leave", 0, 20)
        """Void takes nobody below this many tokens in play. The reserve is not in play."""

    with section("Challenge deck", origin=STAND_IN):
        cards: tuple[ChallengeCard, ...] = param("Challenge deck", length=(1, 500), copies=DECK)
        """The mix of the Mayfair edition, without its flares and edicts."""

    def misfits(self) -> Iterator[str]:
        cards, dealt = sum(card.count for card in self.cards), self.players * self.hand_size
        moons = self.players * self.moons_per_system
        if cards < dealt:
            hands = f"{self.players} hands of {self.hand_size}"
            yield f"{hands} need {dealt} cards, and the deck has {cards}"
        if self.expansion and self.start_planets > self.planets:
            yield f"start_planets is {self.start_planets}, and a system has {self.planets} planets"
        if (supply := len(self.moon_supply)) < moons:
            yield f"{self.players} systems need {moons} moons, and there are {supply}"
        if (supply := len(self.alien_supply)) < self.players:
            yield f"{self.players} players need an alien each, and only {supply} are switched on"

    @functools.cached_property
    def tokens_each(self) -> int:
        return self.start_tokens + self.reserve_tokens if self.expansion else self.base_tokens

    @functools.cached_property
    def moon_supply(self) -> tuple[int, ...]:
        copies = self.moons.model_dump()
        return tuple(int(moon) for moon in Moon for _ in range(copies[moon.name.lower()]))

    @functools.cached_property
    def alien_supply(self) -> tuple[int, ...]:
        return tuple(int(alien) for alien in Alien if getattr(self.aliens, alien.name.lower()))

    # What anyone who knows the deck can work out. Only the bots read these.

    @functools.cached_property
    def share_below(self) -> tuple[float, ...]:
        """For each value, the share of the deck that is a lower attack or a compromise."""
        copies = [0] * (MAX_VALUE + 2)
        for card in self.cards:
            copies[card.value + 1 if card.is_attack else 0] += card.count
        return tuple(below / sum(copies) for below in itertools.accumulate(copies))

    @functools.cached_property
    def gain_from_draw(self) -> tuple[float, ...]:
        """For each best attack in a hand, how far one more card raises it on average."""
        return tuple(
            sum(1 - share for share in self.share_below[best + 1 :])
            for best in range(MAX_VALUE + 1)
        )
