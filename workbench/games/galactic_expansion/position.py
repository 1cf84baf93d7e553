"""A position, as a designer types it or clicks it together."""

import math
from collections import Counter
from collections.abc import Iterable, Sequence
from typing import Annotated, Any, Self

import pydantic

from workbench.kit import NONE, Piece, Pile, Position, WorkbenchError, fill, plural

from .expansion import qualifies
from .names import ALIEN_NAMES, MOON_NAMES
from .parameters import Rules
from .places import FIRST_STAR, PLACES, WARP, code, each, is_moon, named, only
from .state import State
from .turn import Regroup
from .under_way import UnderWay
from .written import Count, place_at, row_named, seat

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
        players = range(state.players)
        homes = [_tokens_at_rest(state, player) for player in players]
        hands = [
            [*state.hands[player], state.face_down[player], state.races[player].face_up]
            for player in players
        ]
        return cls(
            turn=state.active + 1,
            bases=tuple(
                Base(player=player + 1, at=code(place), tokens=tokens)
                for player in players
                for place, tokens in sorted(homes[player].items())
                if place != WARP
            ),
            warp=tuple(home[WARP] for home in homes),
            reserve=tuple(state.races[player].reserve for player in players),
            lucre=tuple(state.races[player].lucre for player in players),
            established=tuple(p + 1 for p in players if state.races[p].established),
            aliens=tuple(ALIEN_NAMES[state.aliens[player]] for player in players),
            hands=tuple(_card_names(rules, hand) for hand in hands),
            moons=tuple(
                MoonTile(
                    at=code(place),
                    kind=MOON_NAMES[state.moons[place]],
                    face_up=bool(state.face_up_moons & only(place)),
                    peeked=bool(state.peeked_moons & only(place)),
                )
                for place in each(rules.galaxy)
                if is_moon(place)
            ),
            discards=_card_names(rules, state.discards),
            flipped=tuple(colour + 1 for colour in state.flipped),
            turn_number=state.turns,
            challenges=state.challenges,
            under_way=UnderWay.of(state, rules),
        )

    def stage(self, state: State, rules: Rules) -> None:
        for name in ("warp", "reserve", "lucre", "aliens", "hands"):
            if (given := len(getattr(self, name))) > rules.players:
                raise WorkbenchError(
                    f"{name} lists {given} players, and there are {rules.players}."
                )
        self._stage_moons(state, rules)
        self._stage_tokens(state, rules)
        self._stage_cards(state, rules)
        aliens = {
            player: row_named(name, ALIEN_NAMES, "alien") for player, name in enumerate(self.aliens)
        }
        _rearrange(state.aliens, aliens, state.spare_aliens, ALIEN_NAMES, "alien")
        colours = [seat(rules, colour) for colour in self.destiny]
        discs = [f"of player {player + 1}" for player in range(rules.players)]
        flipped = [seat(rules, colour) for colour in self.flipped]
        _take(state.destiny, colours + flipped, discs, "destiny disc")
        _stack(state.flipped, flipped[::-1])
        _stack(state.destiny, colours)
        established = {seat(rules, player) for player in self.established}
        for player in range(rules.players):
            # Nobody becomes established in the middle of a challenge.
            due = self.under_way is None and qualifies(state, rules, player)
            state.races[player].established = player in established or due or not rules.expansion
        state.active = seat(rules, self.turn)
        state.turns, state.challenges = self.turn_number, self.challenges
        state.rounds = math.ceil((state.turns - 1 - state.active) / rules.players) + 1
        if self.under_way:
            self.under_way.stage(state, rules)
        else:
            state.ask(state.active, Regroup)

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

    def _stage_moons(self, state: State, rules: Rules) -> None:
        kinds = {}
        for tile in self.moons:
            place = place_at(rules, tile.at)
            if not is_moon(place):
                raise WorkbenchError(f'{tile.at} is a planet. Moons have letters, as in "1-a".')
            if place in kinds:
                raise WorkbenchError(f"Moon {code(place)} is listed twice.")
            kinds[place] = row_named(tile.kind, MOON_NAMES, "kind of moon")
            state.face_up_moons |= only(place) * tile.face_up
            state.peeked_moons |= only(place) * tile.peeked
        _rearrange(state.moons, kinds, state.spare_moons, MOON_NAMES, "moon")

    def _stage_tokens(self, state: State, rules: Rules) -> None:
        races = list(state.races)[: rules.players]
        for race in races if self.bases is not None else ():
            fill(race.tokens, 0)
            race.bases = 0
        for base in self.bases or ():
            race, place = races[seat(rules, base.player)], place_at(rules, base.at)
            if is_moon(place) and base.tokens > 0:
                if any(other.has_base(place) for other in races if other is not race):
                    raise WorkbenchError(f"Only one player can occupy {named(place)}.")
                state.face_up_moons |= only(place)
            race.put(place, base.tokens)
        for player, race in enumerate(races):
            race.warp, race.reserve, race.lucre = (
                _padded(counts, rules)[player] for counts in (self.warp, self.reserve, self.lucre)
            )
            if race.reserve > 0 and not rules.expansion:
                raise WorkbenchError("There is no reserve without the variant.")
            tokens = sum(race.tokens) + race.warp + race.reserve
            if tokens > rules.tokens_each:
                raise WorkbenchError(
                    f"Player {player + 1} has {tokens} tokens on bases, in the warp and in "
                    f"reserve, and only {rules.tokens_each} exist."
                )
            race.gone = rules.tokens_each - tokens

    def _stage_cards(self, state: State, rules: Rules) -> None:
        names = [card.name for card in rules.cards]
        *hands, discards, top = (
            [row_named(name, names, "card") for name in cards]
            for cards in (*self.hands, self.discards, self.deck)
        )
        for hand in reversed(list(state.hands)):
            _stack(state.deck, list(hand))
            hand.clear()
        _take(
            state.deck, [card for cards in (*hands, discards, top) for card in cards], names, "card"
        )
        for player in range(rules.players):
            given = player < len(hands)
            dealt = range(0 if given else min(rules.hand_size, len(state.deck)))
            for card in hands[player] if given else [state.deck.draw() for _ in dealt]:
                state.hands[player].add(card)
        for card in discards:
            state.discards.add(card)
        _stack(state.deck, top)

    @classmethod
    def tools(cls, rules: Rules) -> list[str]:
        variant = [ADD_RESERVE, TAKE_RESERVE, FLIP_STAR] * rules.expansion
        return [ADD_TOKEN, REMOVE_TOKEN, *variant, TURN_MOON, GIVE_TURN]

    def edited(self, rules: Rules, tool: str, player: int, cell: int) -> Self:
        if tool in (ADD_TOKEN, REMOVE_TOKEN):
            if cell >= PLACES and cell != WARP:
                raise WorkbenchError("Click a planet, a moon or the warp.")
            return self._with_token(rules, player, cell, 1 if tool == ADD_TOKEN else -1)
        if tool == TURN_MOON:
            if cell >= PLACES or not is_moon(cell):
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
        return self._with_token(rules, owner, NONE, 1 if tool == ADD_RESERVE else -1)

    def _with_token(self, rules: Rules, player: int, cell: int, change: int) -> Self:
        """One token more or less on a cell, or in the reserve (NONE).

        When a player has no token to spare, it comes out of the warp, or else the reserve.
        """
        warp, reserve = _padded(self.warp, rules), _padded(self.reserve, rules)
        held = Counter({WARP: warp[player], NONE: reserve[player]})
        for base in self.bases or ():
            held[place_at(rules, base.at)] += base.tokens * (base.player == player + 1)
        held[cell] += change
        if held[cell] < 0:
            raise WorkbenchError(f"Player {player + 1} has no token there.")
        if held.total() > rules.tokens_each:
            sources = [source for source in (WARP, NONE) if source != cell and held[source] > 0]
            if not sources:
                raise WorkbenchError(
                    f"Player {player + 1} has no token to spare. Remove one from a base first."
                )
            held[sources[0]] -= 1
        warp[player], reserve[player] = held.pop(WARP), held.pop(NONE)
        bases = [base for base in self.bases or () if base.player != player + 1]
        bases += [Base(player=player + 1, at=code(at), tokens=n) for at, n in (+held).items()]
        bases.sort(key=lambda base: (base.player, base.at))
        return self._but(bases=tuple(bases), warp=tuple(warp), reserve=tuple(reserve))

    def _but(self, **changes: Any) -> Self:
        return self.model_copy(update=changes)


def _tokens_at_rest(state: State, player: int) -> Counter[int]:
    """A player's tokens by cell, with those in a challenge back where they came from."""
    race = state.races[player]
    tokens = Counter({place: race.tokens[place] for place in each(race.bases)})
    tokens.update(race.cone)
    tokens[next(each(race.bases), WARP)] += race.returning
    tokens[WARP] += race.warp
    return tokens


def _card_names(rules: Rules, cards: Iterable[int]) -> tuple[str, ...]:
    return tuple(rules.cards[card].name for card in cards if card != NONE)


def _padded(counts: Sequence[int], rules: Rules) -> list[int]:
    return [*counts, *[0] * (rules.players - len(counts))]


def _take(supply: Pile, wanted: Iterable[int], names: Sequence[str], kind: str) -> None:
    for item, count in Counter(wanted).items():
        if count > supply.count(item):
            raise WorkbenchError(
                f"The position has {count} of the {kind} {names[item]}, "
                f"and the game has {supply.count(item)}."
            )
        for _ in range(count):
            supply.remove(item)


def _stack(pile: Pile, items: Sequence[int]) -> None:
    """Put items on a pile so that they are drawn in order."""
    for item in reversed(items):
        pile.add(item)


def _rearrange(
    dealt: list[int], wanted: dict[int, int], spare: Pile, names: Sequence[str], kind: str
) -> None:
    """Give some slots the wanted items. The other slots keep theirs, if there are enough."""
    slots = {slot: item for slot, item in enumerate(dealt) if item != NONE}
    _stack(spare, list(slots.values()))
    _take(spare, wanted.values(), names, kind)
    for slot, item in slots.items():
        if slot not in wanted:
            item = item if item in spare else spare.top
            spare.remove(item)
        dealt[slot] = wanted.get(slot, item)
