"""Every number and switch. The variant's are printed rules or rulings; the base game is ours."""

import functools
import itertools
from typing import Any, Literal, Self

import pydantic

from workbench.kit import RULING, STAND_IN, Group, Parameters, Row, param

from .names import Alien, Moon

MAX_SYSTEMS, MAX_PLANETS, MAX_MOONS = 6, 6, 2
SYSTEM_SIZE = MAX_PLANETS + MAX_MOONS
MAX_CARDS, MAX_VALUE, MAX_CONE = 1000, 99, 10
MAX_DESTINY_COPIES, MAX_MOON_COPIES = 10, 12

VARIANT, GALAXY, CHALLENGES = "The variant", "The galaxy", "Challenges"
LUCRE, DEALS, MOONS, POWERS = "Lucre", "Deals", "Moons", "Powers"


def stand_in(
    title: str, low: int, high: int, section: str, help: str, new_game: bool = False
) -> Any:
    """A number of the base game, which the variant's text takes for granted."""
    return param(title, low, high, help=help, origin=STAND_IN, section=section, new_game=new_game)


def moon_copies(title: str, help: str) -> Any:
    return stand_in(title, 0, MAX_MOON_COPIES, MOONS, help, new_game=True)


def alien_dealt(title: str) -> Any:
    about = f"Whether {title} is among the powers dealt."
    return param(title, help=about, origin=STAND_IN, section=POWERS, new_game=True)


class ChallengeCard(Row):
    type: Literal["attack", "compromise"] = param(
        "Type", default="attack", origin=STAND_IN, aliases=("kind", "card type"),
        help="An attack counts its value. A compromise offers a deal.",
    )  # fmt: skip
    value: int = param(
        "Value", 0, MAX_VALUE, default=0, origin=STAND_IN, aliases=("attack", "strength"),
        help="What an attack adds to its side's total. A compromise ignores it.",
    )  # fmt: skip
    count: int = param(
        "Copies", 0, 100, default=1, origin=STAND_IN, new_game=True, help="Copies in the deck."
    )

    @property
    def is_attack(self) -> bool:
        return self.type == "attack"


class MoonMix(Group):
    blank: int = moon_copies("Blank moons", "They do nothing.")
    wide: int = moon_copies("Wide moons", "While one is occupied, the cone holds more tokens.")
    narrow: int = moon_copies("Narrow moons", "While one is occupied, the cone holds fewer.")
    archive: int = moon_copies("Archive moons", "Whoever lands draws cards.")
    rescue: int = moon_copies("Rescue moons", "Whoever lands frees all their tokens in the warp.")
    trap: int = moon_copies("Trap moons", "Whoever lands loses the landing tokens.")


class Aliens(Group):
    macron: bool = alien_dealt("Macron")
    virus: bool = alien_dealt("Virus")
    zombie: bool = alien_dealt("Zombie")
    clone: bool = alien_dealt("Clone")
    anti_matter: bool = alien_dealt("Anti-Matter")
    void: bool = alien_dealt("Void")
    pacifist: bool = alien_dealt("Pacifist")
    warpish: bool = alien_dealt("Warpish")
    trader: bool = alien_dealt("Trader")
    parasite: bool = alien_dealt("Parasite")


# fmt: off
class Rules(Parameters):
    players: int = param(
        "Players", 3, MAX_SYSTEMS, origin=STAND_IN, section=VARIANT, new_game=True,
        help="Each has one system.")

    expansion: bool = param(
        "Play the variant", section=VARIANT, new_game=True,
        help="Off plays the base game alone: no reserve, and everyone starts established.")
    start_tokens: int = param(
        "Tokens placed at the start", 1, 30, origin=RULING, section=VARIANT, new_game=True,
        help="The text says 8, which with the reserve makes 16. A box of 20 suggests 12.")
    start_planets: int = param(
        "Planets settled at the start", 1, MAX_PLANETS, origin=RULING, section=VARIANT,
        new_game=True, help="The text's \"found planets\", read as four. Tokens spread evenly.")
    reserve_tokens: int = param(
        "Tokens in reserve", 0, 30, section=VARIANT, new_game=True,
        help="All must come into play before their owner is established.")
    reserve_per_win: int = param(
        "Reserves for a win", 1, 10, section=VARIANT,
        help="The most that a main player brings in after winning a challenge.")
    start_lucre: int = param(
        "Starting lucre", 0, 30, section=VARIANT, new_game=True,
        help="An expanding player gets no more until established.")
    hand_size: int = param(
        "Cards in a new hand", 1, 20, section=VARIANT,
        help="Dealt at the start, and drawn by a player who has run out.")
    range_card: int = param(
        "Attack that gives long range", 0, MAX_VALUE + 1, section=VARIANT,
        help="Setting aside an attack of this value or more lifts the Expansion Rule.")
    reserve_settles_home: bool = param(
        "Reserves may settle home planets", origin=RULING, section=VARIANT,
        help="On, a reserve token may start a new base on any planet of its own system.")
    deal_is_win: bool = param(
        "A deal counts as a win", origin=RULING, section=VARIANT,
        help="On, both main players bring in reserves after a deal.")
    hidden_powers: bool = param(
        "Hidden powers", origin=RULING, section=VARIANT,
        help="On, a power is secret until its owner is established. The text only recommends it.")

    bases_to_win: int = stand_in(
        "Foreign bases to win", 1, 10, GALAXY, "On other players' planets. Moons never count.")
    planets: int = stand_in(
        "Planets in a system", 2, MAX_PLANETS, GALAXY,
        "Establishment takes a base on each of your own.", new_game=True)
    base_tokens: int = stand_in(
        "Tokens without the variant", 1, 60, GALAXY,
        "Spread evenly over all home planets.", new_game=True)
    base_lucre: int = stand_in(
        "Starting lucre without the variant", 0, 30, LUCRE,
        "Income is paid from the first turn.", new_game=True)

    destiny_copies: int = stand_in(
        "Destiny discs of each colour", 1, MAX_DESTINY_COPIES, CHALLENGES,
        "The pile is reshuffled when it runs out.", new_game=True)
    cone_limit: int = stand_in(
        "Tokens a player may send", 1, MAX_CONE, CHALLENGES, "As the offence or as an ally.")
    free_tokens: int = stand_in(
        "Tokens freed before a challenge", 0, 10, CHALLENGES, "They leave the warp at no cost.")
    challenges_per_turn: int = stand_in(
        "Challenges in a turn", 1, 5, CHALLENGES, "Each after the first needs a success before it.")
    challenge_limit: int = param(
        "Challenges before giving up", 1, 3000, origin=RULING, section=CHALLENGES,
        help="Nothing makes a game end, so one this long is stopped and counted as unfinished.")

    lucre_adds: bool = param(
        "Lucre adds to attack totals", origin=RULING, section=LUCRE,
        help="On, as in the Eon edition, a main player adds unspent lucre and keeps it.")
    income: int = stand_in(
        "Income", 0, 10, LUCRE, "Lucre that an established player collects as a turn starts.")
    token_price: int = stand_in(
        "Price of a token", 0, 10, LUCRE, "For each one freed from the warp beyond the free ones.")
    card_price: int = stand_in("Price of a card", 0, 10, LUCRE, "Only main players buy.")
    cards_for_sale: int = stand_in(
        "Cards a player may buy", 0, 10, LUCRE, "In one challenge, before allies are invited.")

    deal_tokens: int = stand_in(
        "Tokens moved in a deal", 1, 10, DEALS, "The most that go to the planet granted.")
    deal_offers: int = stand_in(
        "Offers in a bargain", 1, 6, DEALS, "The offence makes the first; the rest are counters.")
    deal_penalty: int = stand_in(
        "Tokens lost without a deal", 0, 10, DEALS, "Each main player loses them from any bases.")

    moons_per_system: int = stand_in(
        "Moons in a system", 0, MAX_MOONS, MOONS, "Dealt face down.", new_game=True)
    moons: MoonMix = param("Moons", origin=STAND_IN, section=MOONS, new_game=True)
    wide_cone: int = stand_in(
        "Cone limit under a Wide moon", 1, MAX_CONE, MOONS, "An occupied Narrow moon cancels it.")
    narrow_cone: int = stand_in(
        "Cone limit under a Narrow moon", 1, MAX_CONE, MOONS, "An occupied Wide moon cancels it.")
    archive_cards: int = stand_in("Cards from an Archive moon", 0, 10, MOONS, "Drawn on landing.")

    power_bases: int = stand_in(
        "Home bases to keep a power", 0, MAX_PLANETS, POWERS, "With fewer, the power is off.")
    aliens: Aliens = param("Aliens", origin=STAND_IN, section=POWERS, new_game=True)
    macron_strength: int = stand_in(
        "Macron: worth of a token", 1, 10, POWERS, "In an attack total, in any role.")
    macron_claims: int = stand_in(
        "Macron: claims of a token", 1, 10, POWERS, "Rewards or consolation cards for each.")
    macron_limit: int = stand_in(
        "Macron: tokens sent", 1, MAX_CONE, POWERS, "As the offence or as an ally.")
    void_floor: int = stand_in(
        "Void: tokens always left", 0, 20, POWERS,
        "Void takes nobody below this many tokens in play. The reserve is not in play.")

    cards: tuple[ChallengeCard, ...] = param(
        "Challenge deck", length=(1, 500), origin=STAND_IN, section="Challenge deck",
        help="The mix of the Mayfair edition, without its flares and edicts.")
    # fmt: on

    @pydantic.model_validator(mode="after")
    def _fits(self) -> Self:
        cards, dealt = sum(card.count for card in self.cards), self.players * self.hand_size
        moons = self.players * self.moons_per_system
        if cards > MAX_CARDS:
            raise ValueError(f"the deck has {cards:,} cards, and the most is {MAX_CARDS:,}")
        if cards < dealt:
            raise ValueError(
                f"{self.players} hands of {self.hand_size} need {dealt} cards, "
                f"and the deck has {cards}"
            )
        if self.expansion and self.start_planets > self.planets:
            raise ValueError(
                f"start_planets is {self.start_planets}, and a system has {self.planets} planets"
            )
        if len(self.moon_supply) < moons:
            raise ValueError(
                f"{self.players} systems need {moons} moons, and there are {len(self.moon_supply)}"
            )
        if len(self.alien_supply) < self.players:
            raise ValueError(
                f"{self.players} players need an alien each, "
                f"and only {len(self.alien_supply)} are switched on"
            )
        return self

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
