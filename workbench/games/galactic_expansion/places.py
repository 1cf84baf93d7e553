"""The numbers of the planets, moons and other cells. A set of places is a number, a bit a place."""

from collections.abc import Iterator

MAX_SYSTEMS = 6
MAX_PLANETS = 6
MAX_MOONS = 2
SYSTEM_SIZE = MAX_PLANETS + MAX_MOONS
PLACES = MAX_SYSTEMS * SYSTEM_SIZE
"""Places are the planets and moons. Player p owns system p, whose planets come first."""

WARP, CONE, RING, FIRST_STAR = range(PLACES, PLACES + 4)
"""The other cells. The offence's side gathers in the cone, and defending allies in the ring."""

ONE_SYSTEM_OF_PLANETS = (1 << MAX_PLANETS) - 1
ALL_PLANETS = sum(ONE_SYSTEM_OF_PLANETS << system * SYSTEM_SIZE for system in range(MAX_SYSTEMS))
MOON_LETTERS = "ab"


def planet_at(system: int, number: int) -> int:
    return system * SYSTEM_SIZE + number


def moon_at(system: int, number: int) -> int:
    return system * SYSTEM_SIZE + MAX_PLANETS + number


def system_of(place: int) -> int:
    return place // SYSTEM_SIZE


def is_moon(place: int) -> bool:
    return place % SYSTEM_SIZE >= MAX_PLANETS


def planets_of(system: int) -> int:
    """The set of a system's planets."""
    return ONE_SYSTEM_OF_PLANETS << system * SYSTEM_SIZE


def only(place: int) -> int:
    """The set of one place."""
    return 1 << place


def each(places: int) -> Iterator[int]:
    """The members of a set, lowest first."""
    while places:
        lowest = places & -places
        yield lowest.bit_length() - 1
        places ^= lowest


def code(place: int) -> str:
    """As on the board: "2-3" is the third planet of system 2, and "2-a" its first moon."""
    system, slot = divmod(place, SYSTEM_SIZE)
    return f"{system + 1}-{MOON_LETTERS[slot - MAX_PLANETS] if is_moon(place) else slot + 1}"


def named(place: int) -> str:
    return f"{'moon' if is_moon(place) else 'planet'} {code(place)}"
