"""A position, as a designer types it or clicks it together, and the audit."""

import math
from collections import Counter
from collections.abc import Sequence
from typing import Any, Self

from pydantic import Field

from workbench.kit import *

from ..rules.expansion import qualifies
from ..rules.names import ALIEN_NAMES, MOON_NAMES, Alien, Moon
from ..rules.parameters import Rules
from ..rules.state import FIRST_STAR, WARP, Race, State, code, place_name
from .under_way import UnderWay, place_at

ADD_TOKEN, REMOVE_TOKEN = "Add a token", "Remove a token"
ADD_RESERVE, TAKE_RESERVE = "Add to a star's reserve", "Take from a star's reserve"
FLIP_STAR, TURN_MOON, GIVE_TURN = "Flip a star disc", "Turn a moon over", "Give a star the turn"


class Base(Piece):
    player: int
    at: str
    """As on the board: "2-3" is a planet and "2-a" a moon."""
    tokens: Count = 1


class MoonTile(Piece):
    at: str
    kind: str
    face_up: bool = mirror(False)
    peeked: bool = mirror(False)


class GalacticPosition(Position):
    """Lists without a `player` are in turn order. Tokens that no list holds are out of the game.

    What is not given of the bases, hands, aliens and moons stays as dealt.
    """

    turn: int = mirror(1, "current", title="Whose turn")
    bases: tuple[Base, ...] | None = None
    warp: tuple[Count, ...] = mirror(())
    reserve: tuple[Count, ...] = mirror(())
    lucre: tuple[Count, ...] = mirror(())
    established: tuple[int, ...] = mirror((), title="Established players")
    """The players who are, besides any who qualify now."""
    aliens: tuple[str, ...] = ()
    hands: tuple[tuple[str, ...], ...] = mirror((), "hand")
    moons: tuple[MoonTile, ...] = ()
    discards: tuple[str, ...] = mirror(())
    deck: tuple[str, ...] = mirror(())
    """The next cards to be drawn."""
    destiny: tuple[int, ...] = Field((), title="Destiny discs to come")
    """The next colours to be flipped."""
    flipped: tuple[int, ...] = Field((), description="Destiny discs since the shuffle.")
    turn_number: int = mirror(1, "turns", ge=1, le=1_000_000)
    challenges: Count = mirror(0, description="How many have begun in the whole game.")
    under_way: UnderWay | None = None

    @classmethod
    def of(cls, state: State, rules: Rules) -> Self:
        homes = {me: _tokens_at_rest(me) for me in state.seats}
        return cls.read_off(
            state,
            warp=[home.pop(WARP) for home in homes.values()],
            bases=[
                {"player": me, "at": code(cell), "tokens": tokens}
                for me in state.seats
                for cell, tokens in sorted(homes[me].items())
            ],
            aliens=[ALIEN_NAMES[me.alien] for me in state.seats],
            hands=[me.hand + me.face_down + me.face_up for me in state.seats],
            moons=[
                MoonTile.read_off(place, at=code(place.cell), kind=MOON_NAMES[place.moon])
                for place in state.board
                if place.is_moon
            ],
            flipped=[colour + 1 for colour in state.flipped],
            under_way=UnderWay.of(state),
        )

    def stage(self, state: State, rules: Rules) -> None:
        # The deal is taken back, and whoever is given no hand draws one from what is left.
        for card in reversed([card for me in state.seats for card in me.hand]):
            card.move_to(state.deck, quietly=True)
        self.put_on(state)
        for me in state.seats[len(self.hands) :]:
            unnamed = state.deck[::-1][len(self.deck) :]
            for card in unnamed[: rules.hand_size]:
                card.move_to(me.hand, quietly=True)
        self._stage_moons(state)
        self._stage_tokens(state, rules)
        self._stage_destiny(state)
        dealt, wanted = {me: me.alien for me in state.seats}, by_seat(state, self.aliens, "aliens")
        for me, alien in _redealt(dealt, wanted, state.spare_aliens, ALIEN_NAMES, "alien").items():
            me.alien = Alien(alien)
        for me in state.seats:
            # Nobody becomes established in the middle of a challenge.
            me.established |= not rules.expansion or (self.under_way is None and qualifies(me))
        state.rounds = math.ceil((state.turns - 1 - state.active) / rules.players) + 1
        (self.under_way or UnderWay()).stage(state)

    def misfits(self, state: State, rules: Rules) -> list[str]:
        limits = {
            "game": (state.challenges, rules.challenge_limit),
            "turn": (state.challenges_this_turn, rules.challenges_per_turn),
        }
        return [
            f"A {span} has at most {plural(most, 'challenge')}, not {count}."
            for span, (count, most) in limits.items()
            if count > most
        ]

    def _stage_moons(self, state: State) -> None:
        once((place_at(state, tile.at) for tile in self.moons), "moons")
        for tile in self.moons:
            if not (place := place_at(state, tile.at)).is_moon:
                raise WorkbenchError(f'{tile.at} is a planet. Moons have letters, as in "1-a".')
            tile.put_on(place)
        wanted = {place_at(state, tile.at): tile.kind for tile in self.moons}
        dealt = {place: place.moon for place in state.board if place.is_moon}
        for place, moon in _redealt(dealt, wanted, state.spare_moons, MOON_NAMES, "moon").items():
            place.moon = Moon(moon)

    def _stage_tokens(self, state: State, rules: Rules) -> None:
        for me in state.seats if self.bases is not None else ():
            for place in me.bases:
                place.tokens[me] = 0
        for base in self.bases or ():
            me, place = seated(state, base.player), place_at(state, base.at)
            place.tokens[me] += base.tokens
            place.face_up |= place.is_moon and base.tokens > 0
            if place.is_moon and len(place.tokens.owners) > 1:
                raise WorkbenchError(f"Only one player can occupy {place}.")
        for me in state.seats:
            if me.reserve > 0 and not rules.expansion:
                raise WorkbenchError("There is no reserve without the variant.")
            tokens = sum(place.tokens[me] for place in me.bases) + me.warp + me.reserve
            if tokens > rules.tokens_each:
                raise WorkbenchError(
                    f"Player {me.seat + 1} has {tokens} tokens on bases, in the warp and in "
                    f"reserve, and only {rules.tokens_each} exist."
                )
            me.gone = rules.tokens_each - tokens

    def _stage_destiny(self, state: State) -> None:
        names = [f"Player {number}" for number in (*self.destiny, *self.flipped)]
        take(state.destiny, names, "destiny disc", lambda seat: f"Player {seat + 1}")
        state.destiny.extend(number - 1 for number in reversed(self.destiny))
        state.flipped.extend(number - 1 for number in self.flipped)

    @classmethod
    def tools(cls, rules: Rules) -> list[str]:
        variant = [ADD_RESERVE, TAKE_RESERVE, FLIP_STAR] * rules.expansion
        return [ADD_TOKEN, REMOVE_TOKEN, *variant, TURN_MOON, GIVE_TURN]

    def edited(self, rules: Rules, tool: str, player: int, cell: int) -> Self:
        if tool in (ADD_TOKEN, REMOVE_TOKEN):
            if cell > WARP:
                raise WorkbenchError("Click a planet, a moon or the warp.")
            at = "warp" if cell == WARP else code(cell)
            return self._with_token(rules, player, at, 1 if tool == ADD_TOKEN else -1)
        if tool == TURN_MOON:
            if cell >= WARP or not place_name(cell).startswith("moon"):
                raise WorkbenchError("Click a moon.")
            if any(base.at == code(cell) for base in self.bases or ()):
                raise WorkbenchError("An occupied moon is always face up.")
            turned = [x.but(face_up=x.face_up != (x.at == code(cell))) for x in self.moons]
            return self.but(moons=turned)
        if cell < FIRST_STAR:
            raise WorkbenchError("Click the star in the middle of a system.")
        owner = cell - FIRST_STAR
        if tool == GIVE_TURN:
            return self.but(turn=owner + 1)
        if tool == FLIP_STAR:
            return self.but(established=sorted({*self.established} ^ {owner + 1}))
        return self._with_token(rules, owner, "reserve", 1 if tool == ADD_RESERVE else -1)

    def _with_token(self, rules: Rules, player: int, at: str, change: int) -> Self:
        """When a player has no token to spare, it comes out of the warp, or else the reserve."""
        warp, reserve = _padded(self.warp, rules), _padded(self.reserve, rules)
        held = Counter(warp=warp[player], reserve=reserve[player])
        for base in self.bases or ():
            held[base.at.strip().lower()] += base.tokens * (base.player == player + 1)
        held[at] += change
        if held[at] < 0:
            raise WorkbenchError(f"Player {player + 1} has no token there.")
        if held.total() > rules.tokens_each:
            sources = [source for source in ("warp", "reserve") if source != at and held[source]]
            if not sources:
                raise WorkbenchError(
                    f"Player {player + 1} has no token to spare. Remove one first."
                )
            held[sources[0]] -= 1
        warp[player], reserve[player] = held.pop("warp"), held.pop("reserve")
        bases = [base for base in self.bases or () if base.player != player + 1]
        bases += [Base(player=player + 1, at=at, tokens=n) for at, n in (+held).items()]
        bases.sort(key=lambda base: (base.player, base.at))
        return self.but(bases=bases, warp=warp, reserve=reserve)


def _tokens_at_rest(me: Race) -> Counter[int]:
    """A player's tokens by cell, with those in a challenge back where they came from."""
    tokens = Counter({place.cell: place.tokens[me] for place in me.bases} | {WARP: me.warp})
    tokens[min(tokens)] += me.returning
    tokens.update(me.cone)
    return tokens


def _padded(counts: Sequence[int], rules: Rules) -> list[int]:
    return [*counts, *[0] * (rules.players - len(counts))]


def _redealt(
    dealt: dict[Any, Any], wanted: dict[Any, str], spare: Pile, names: Sequence[str], kind: str
) -> dict[Any, int]:
    """Give some holders the wanted aliens or moons. The others keep theirs, if there are enough."""
    supply = [*spare, *reversed(dealt.values())]
    given = dict(zip(wanted, take(supply, wanted.values(), kind, lambda item: names[item])))
    for holder, item in dealt.items():
        if holder not in given:
            given[holder] = item if item in supply else supply[-1]
            supply.remove(given[holder])
    spare.clear()
    spare.extend(supply)
    return given


def audit(state: State, rules: Rules) -> list[str]:
    """No token, disc, moon or alien is ever lost or made. The kit checks the cards."""
    problems, moons = [], [place for place in state.board if place.is_moon]
    for me in state.seats:
        counts = [me.warp, me.reserve, me.gone, len(me.cone), me.returning]
        if (tokens := sum(counts) + sum(x.tokens[me] for x in me.bases)) != rules.tokens_each:
            problems.append(f"Player {me.seat + 1} has {tokens} tokens of {rules.tokens_each}.")
        if min(*counts, me.lucre) < 0:
            problems.append(f"Player {me.seat + 1} has less than nothing of something.")
    discs = [*range(state.players)] * rules.destiny_copies
    for name, found, boxed in (
        ("destiny discs", [*state.destiny, *state.flipped], discs),
        ("moons", [*state.spare_moons, *(place.moon for place in moons)], rules.moon_supply),
        ("aliens", [*state.spare_aliens, *(me.alien for me in state.seats)], rules.alien_supply),
    ):
        if sorted(found) != sorted(boxed):
            problems.append(f"The {name} in the game are not those in the box.")
    for moon in moons:
        if len(moon.tokens.owners) > (1 if moon.face_up else 0):
            problems.append(f"{str(moon).capitalize()} is shared, or occupied while face down.")
    return problems
