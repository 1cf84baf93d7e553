"""A position, as a designer types it or clicks it together."""

import math
from collections import Counter
from collections.abc import Sequence
from itertools import chain
from typing import Annotated, Any, Self

import pydantic

from workbench.kit import Piece, Pile, Position, WorkbenchError, arrange, plural, seated

from ..rules.expansion import qualifies
from ..rules.names import ALIEN_NAMES, MOON_NAMES, Alien, Moon
from ..rules.parameters import Rules
from ..rules.state import FIRST_STAR, WARP, Race, State, code, place_name
from .under_way import UnderWay
from .written import Count, place_at, spelt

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
    face_up: bool = False
    peeked: bool = False


class GalacticPosition(Position):
    """Lists without a `player` are in turn order. Tokens that no list holds are out of the game.

    What is not given of the bases, hands, aliens and moons stays as dealt.
    """

    turn: int = 1
    bases: tuple[Base, ...] | None = None
    warp: tuple[Count, ...] = ()
    reserve: tuple[Count, ...] = ()
    lucre: tuple[Count, ...] = ()
    established: tuple[int, ...] = ()
    """The players who are, besides any who qualify now."""
    aliens: tuple[str, ...] = ()
    hands: tuple[tuple[str, ...], ...] = ()
    moons: tuple[MoonTile, ...] = ()
    discards: tuple[str, ...] = ()
    deck: tuple[str, ...] = ()
    """The next cards to be drawn."""
    destiny: tuple[int, ...] = ()
    """The next colours to be flipped."""
    flipped: tuple[int, ...] = pydantic.Field((), description="Destiny discs since the shuffle.")
    turn_number: Annotated[Count, pydantic.Field(ge=1)] = 1
    challenges: Count = pydantic.Field(0, description="How many have begun in the whole game.")
    under_way: UnderWay | None = None

    @classmethod
    def of(cls, state: State, rules: Rules) -> Self:
        homes = {me: _tokens_at_rest(me) for me in state.seats}
        hands = [[*me.hand, *me.face_down, *me.face_up] for me in state.seats]
        return cls(
            turn=state.active + 1,
            warp=tuple(home.pop(WARP) for home in homes.values()),
            bases=tuple(
                Base(player=me.seat + 1, at=code(cell), tokens=tokens)
                for me in state.seats
                for cell, tokens in sorted(homes[me].items())
            ),
            reserve=tuple(me.reserve for me in state.seats),
            lucre=tuple(me.lucre for me in state.seats),
            established=tuple(me.seat + 1 for me in state.seats if me.established),
            aliens=tuple(ALIEN_NAMES[me.alien] for me in state.seats),
            hands=tuple(tuple(card.name for card in hand) for hand in hands),
            moons=tuple(
                MoonTile(
                    at=code(x.cell), kind=MOON_NAMES[x.moon], face_up=x.face_up, peeked=x.peeked
                )
                for x in state.board
                if x.is_moon
            ),
            discards=tuple(card.name for card in state.discards),
            flipped=tuple(colour + 1 for colour in state.flipped),
            turn_number=state.turns,
            challenges=state.challenges,
            under_way=UnderWay.of(state),
        )

    def stage(self, state: State, rules: Rules) -> None:
        for name in ("warp", "reserve", "lucre", "aliens", "hands"):
            if (count := len(getattr(self, name))) > rules.players:
                raise WorkbenchError(
                    f"{name} lists {count} players, and there are {rules.players}."
                )
        self._stage_moons(state)
        self._stage_tokens(state, rules)
        self._stage_cards(state, rules)
        self._stage_destiny(state)
        dealt, wanted = {me: me.alien for me in state.seats}, dict(zip(state.seats, self.aliens))
        for me, alien in _redealt(dealt, wanted, state.spare_aliens, ALIEN_NAMES, "alien").items():
            me.alien = Alien(alien)
        established = [seated(state, number) for number in self.established]
        for me in state.seats:
            # Nobody becomes established in the middle of a challenge.
            due = self.under_way is None and qualifies(me)
            me.established = me in established or due or not rules.expansion
        state.active = seated(state, self.turn).seat
        state.turns, state.challenges = self.turn_number, self.challenges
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

    def at_rest(self) -> Self:
        return self._but(under_way=None)

    def _stage_moons(self, state: State) -> None:
        wanted = {}
        for tile in self.moons:
            place = place_at(state, tile.at)
            if not place.is_moon:
                raise WorkbenchError(f'{tile.at} is a planet. Moons have letters, as in "1-a".')
            if place in wanted:
                raise WorkbenchError(f"Moon {code(place.cell)} is listed twice.")
            wanted[place], place.face_up, place.peeked = tile.kind, tile.face_up, tile.peeked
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
            me.warp, me.reserve, me.lucre = (
                _padded(counts, rules)[me] for counts in (self.warp, self.reserve, self.lucre)
            )
            if me.reserve > 0 and not rules.expansion:
                raise WorkbenchError("There is no reserve without the variant.")
            tokens = sum(place.tokens[me] for place in me.bases) + me.warp + me.reserve
            if tokens > rules.tokens_each:
                raise WorkbenchError(
                    f"Player {me.seat + 1} has {tokens} tokens on bases, in the warp and in "
                    f"reserve, and only {rules.tokens_each} exist."
                )
            me.gone = rules.tokens_each - tokens

    def _stage_cards(self, state: State, rules: Rules) -> None:
        """The deal is taken back, and whoever is given no hand draws one from what is left."""
        names = [card.name for card in rules.cards]
        *hands, discards, top = (
            [spelt(name, names, "card") for name in cards]
            for cards in (*self.hands, self.discards, self.deck)
        )
        dealt = [card for me in state.seats for card in me.hand]
        rest = [card.name for card in [*state.deck, *reversed(dealt)]]
        _take(rest, [*chain(*hands), *discards, *top], "card")
        while len(hands) < rules.players:
            hands.append([rest.pop() for _ in range(min(rules.hand_size, len(rest)))])
        zones = {me.hand: hand for me, hand in zip(state.seats, hands)}
        arrange(state, zones | {state.discards: discards, state.deck: top + rest[::-1]})

    def _stage_destiny(self, state: State) -> None:
        listed = [seated(state, colour).seat for colour in (*self.destiny, *self.flipped)]
        discs = [f"of player {seat + 1}" for seat in state.destiny]
        _take(discs, [f"of player {seat + 1}" for seat in listed], "destiny disc")
        for seat in listed:
            state.destiny.remove(seat)
        for colour in reversed(self.destiny):
            state.destiny.add(colour - 1)
        for colour in self.flipped:
            state.flipped.add(colour - 1)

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
            turned = (
                tile.model_copy(update={"face_up": tile.face_up != (tile.at == code(cell))})
                for tile in self.moons
            )
            return self._but(moons=tuple(turned))
        if cell < FIRST_STAR:
            raise WorkbenchError("Click the star in the middle of a system.")
        owner = cell - FIRST_STAR
        if tool == GIVE_TURN:
            return self._but(turn=owner + 1)
        if tool == FLIP_STAR:
            return self._but(established=tuple(sorted({*self.established} ^ {owner + 1})))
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
                    f"Player {player + 1} has no token to spare. Remove one from a base first."
                )
            held[sources[0]] -= 1
        warp[player], reserve[player] = held.pop("warp"), held.pop("reserve")
        bases = [base for base in self.bases or () if base.player != player + 1]
        bases += [Base(player=player + 1, at=at, tokens=n) for at, n in (+held).items()]
        bases.sort(key=lambda base: (base.player, base.at))
        return self._but(bases=tuple(bases), warp=tuple(warp), reserve=tuple(reserve))

    def _but(self, **changes: Any) -> Self:
        return self.model_copy(update=changes)


def _tokens_at_rest(me: Race) -> Counter[int]:
    """A player's tokens by cell, with those in a challenge back where they came from."""
    tokens = Counter({place.cell: place.tokens[me] for place in me.bases} | {WARP: me.warp})
    tokens[min(tokens)] += me.returning
    tokens.update(me.cone)
    return tokens


def _padded(counts: Sequence[int], rules: Rules) -> list[int]:
    return [*counts, *[0] * (rules.players - len(counts))]


def _take(supply: list[str], wanted: list[str], kind: str) -> None:
    for name, count in Counter(wanted).items():
        if count > (there := supply.count(name)):
            raise WorkbenchError(
                f"The position has {count} of the {kind} {name}, and the game has {there}."
            )
    for name in wanted:
        supply.remove(name)


def _redealt(
    dealt: dict[Any, Any], wanted: dict[Any, str], spare: Pile, names: Sequence[str], kind: str
) -> dict[Any, int]:
    """Give some holders the wanted aliens or moons. The others keep theirs, if there are enough."""
    given = {holder: spelt(name, names, kind) for holder, name in wanted.items()}
    supply = [names[item] for item in [*spare, *reversed(dealt.values())]]
    _take(supply, list(given.values()), kind)
    for holder, item in dealt.items():
        if holder not in given:
            given[holder] = names[item] if names[item] in supply else supply[-1]
            supply.remove(given[holder])
    spare.clear()
    for name in supply:
        spare.add(names.index(name))
    return {holder: names.index(name) for holder, name in given.items()}
