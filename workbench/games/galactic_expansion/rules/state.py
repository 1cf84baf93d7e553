"""What is on the table."""

from typing import Literal

from workbench.kit import *

from .names import Alien, Moon, Rule
from .parameters import DISCS, MAX_CONE, MAX_MOON_COPIES, MAX_PLANETS, PLACES, SYSTEM_SIZE, Rules

WARP, CONE, RING, FIRST_STAR = range(PLACES, PLACES + 4)
"""The cells after the planets and moons. Allies of the defence gather in the ring."""
Side = Literal["neither", "offence", "defence"]


def in_galaxy(rules: Rules, row: int, column: int) -> bool:
    """Each player's system is a row of the board: its planets, and then its moons."""
    return column <= rules.planets or 0 < column - MAX_PLANETS <= rules.moons_per_system


def code(cell: int) -> str:
    """As on the board: "2-3" is the third planet of system 2, and "2-a" its first moon."""
    system, slot = divmod(cell, SYSTEM_SIZE)
    return f"{system + 1}-{slot + 1 if slot < MAX_PLANETS else 'ab'[slot - MAX_PLANETS]}"


def place_name(cell: int) -> str:
    return f"{'moon' if code(cell)[-1].isalpha() else 'planet'} {code(cell)}"


def moon_is_seen(state: "State", viewer: int, cell: int) -> bool:
    place = state.board[cell]
    return not place.is_face_down or (place.peeked and place.owner.seat == viewer)


def power_is_seen(state: "State", viewer: int, seat: int) -> bool:
    race = state.seats[seat]
    return viewer == seat or race.established or not race.rules.hidden_powers


class Place(Square):
    """A planet or a moon. A player with a token on it has a base there."""

    tokens: Pieces
    moon: Moon = hidden(unless=moon_is_seen, pool="moons")
    face_up: bool
    peeked: bool

    @property
    def owner(self) -> "Race":
        return self.state.seats[self.row - 1]

    @property
    def is_moon(self) -> bool:
        return self.column > MAX_PLANETS

    @property
    def is_face_down(self) -> bool:
        return self.is_moon and not self.face_up

    def __str__(self) -> str:
        return place_name(self.cell)


class Race(Player):
    alien: Alien = hidden(unless=power_is_seen, pool="aliens")
    hand: Hand
    warp: int
    reserve: int
    gone: int  # Tokens that have left the game.
    lucre: int
    established: bool

    # The race's part in the challenge under way.
    side: Side
    cone: Pile = pile(MAX_CONE)  # The cell that each token sent came from.
    invited_to_attack: bool
    invited_to_defend: bool
    face_down: Hand
    face_up: FaceUp
    granted: Place | None  # By the deal on the table.

    # What it has still to settle once the cards are revealed.
    rewards: int
    returning: int  # Tokens on their way back to its bases.
    penalty: int
    may_keep_card: bool
    reinforcements: int

    def has_base(self, place: Place) -> bool:
        return place.tokens[self] > 0

    @property
    def bases(self) -> list[Place]:
        return [place for place in self.state.board if self.has_base(place)]

    @property
    def system(self) -> list[Place]:
        return self.state.board.row(self.seat + 1)

    @property
    def home_bases(self) -> int:
        return sum(self.has_base(place) and not place.is_moon for place in self.system)

    @property
    def foreign_bases(self) -> int:
        return sum(place.owner != self and not place.is_moon for place in self.bases)

    @property
    def opponent(self) -> "Race":
        """Of a main player."""
        return self.state.defender if self == self.state.current else self.state.current

    @property
    def tokens_at_stake(self) -> int:
        return self.state.target.tokens[self] if self == self.state.defender else len(self.cone)

    def refill_hand(self) -> None:
        if not self.hand:
            say(Rule.NEW_HAND, f"{self} is out of cards.")
            self.state.deck.deal(self.hand, self.rules.hand_size, rule=Rule.NEW_HAND)


class State(Tabletop):
    """The offence is the `current` player."""

    seats: Seats[Race]
    board: Grid[Place] = square_grid("players", SYSTEM_SIZE, keep=in_galaxy, most=WARP)
    deck: Deck = zone(refill="discards")
    discards: FaceUp
    destiny: Pile = hidden(pile(DISCS), pool="destiny")
    flipped: Pile = pile(DISCS)
    spare_aliens: Pile = hidden(pile(len(Alien)), pool="aliens")
    spare_moons: Pile = hidden(pile(len(Moon) * MAX_MOON_COPIES), pool="moons")
    challenges: int
    challenges_this_turn: int

    # The challenge under way, as a position tells it.
    freed: int  # Tokens that the offence took from the warp before it.
    colour: Race | None  # Whose system destiny shows.
    target: Place | None
    defender: Race | None
    long_range: bool
    room: int  # The most tokens that the player now sending may send.
    must_bargain: bool
    offers: int
    moved: int  # Tokens moved so far to a planet granted in a deal.
    success: bool

    @property
    def main_players(self) -> list[Race]:
        return [self.current] if self.defender is None else [self.current, self.defender]

    def after_redeal(self, rules: Rules, viewer: int) -> None:
        """Everyone knows that a card set aside for long range is a high attack."""
        aside, me = self.current.face_down, self.seats[viewer]
        if self.long_range and aside and not gives_long_range(rules, aside.top):
            unseen = [card for card in self.all_cards if not card.is_known_to(me)]
            high = [card for card in unseen if gives_long_range(rules, card)]
            if high and aside.top in unseen:
                aside.top.move_to(high[0].zone, bottom=True, quietly=True)
                high[0].move_to(aside, quietly=True)


def gives_long_range(rules: Rules, card: PlayingCard) -> bool:
    return card.is_attack and card.value >= rules.range_card


def no_base(rule: Rule, player: Race, place: Place) -> Refusal:
    """Refuses a place where the player has no token."""
    return ALLOWED if player.has_base(place) else refuse(rule, f"{player} has no base on {place}.")
