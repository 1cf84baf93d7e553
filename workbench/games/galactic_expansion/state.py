"""What is on the table."""

from workbench.kit import NONE, GameState, Pile, Record, array, hidden, owner, pile, piles

from .names import Alien, Moon, Side
from .parameters import MAX_CARDS, MAX_CONE, MAX_DESTINY_COPIES, MAX_MOON_COPIES, Rules
from .places import ALL_PLANETS, MAX_SYSTEMS, PLACES, only, planets_of, system_of


class Race(Record):
    """All that everyone can see of one player."""

    tokens: list[int] = array(PLACES)
    bases: int
    """The set of places that hold a token. `put` and `take` keep it true."""
    warp: int
    reserve: int
    gone: int
    """Tokens that have left the game."""
    lucre: int
    established: bool

    # The race's part in the challenge under way.
    side: Side
    cone: Pile = pile(MAX_CONE)
    """Where each token that it has sent came from."""
    invited_to_attack: bool
    invited_to_defend: bool
    face_up: int = NONE
    """The card that it has revealed."""
    granted: int = NONE
    """The planet that the deal on the table gives it."""

    # What it has still to settle once the cards are revealed.
    rewards: int
    returning: int
    """Tokens on their way back to its bases."""
    penalty: int
    may_keep_card: bool
    reinforcements: int

    def has_base(self, place: int) -> bool:
        return self.tokens[place] > 0

    def put(self, place: int, count: int = 1) -> None:
        self.tokens[place] += count
        if self.tokens[place] > 0:
            self.bases |= only(place)

    def take(self, place: int, count: int = 1) -> None:
        self.tokens[place] -= count
        if self.tokens[place] == 0:
            self.bases &= ~only(place)


def power_is_seen(state: "State", viewer: int, player: int) -> bool:
    return viewer == player or state.races[player].established or not state.powers_are_hidden


def moon_is_seen(state: "State", viewer: int, place: int) -> bool:
    peeked = state.peeked_moons if viewer == system_of(place) else 0
    return (state.face_up_moons | peeked) & only(place) != 0


class State(GameState):
    """The offence is the `active` player. A card is its row in the challenge deck's table."""

    races: list[Race] = array(MAX_SYSTEMS)
    aliens: list[int] = hidden(array(MAX_SYSTEMS, fill=NONE), unless=power_is_seen, pool="aliens")
    spare_aliens: Pile = hidden(pile(len(Alien)), pool="aliens")
    powers_are_hidden: bool

    moons: list[int] = hidden(array(PLACES, fill=NONE), unless=moon_is_seen, pool="moons")
    spare_moons: Pile = hidden(pile(len(Moon) * MAX_MOON_COPIES), pool="moons")
    face_up_moons: int
    peeked_moons: int

    deck: Pile = hidden(pile(MAX_CARDS))
    hands: list[Pile] = hidden(piles(MAX_SYSTEMS, MAX_CARDS), unless=owner)
    face_down: list[int] = hidden(array(MAX_SYSTEMS, fill=NONE), unless=owner, pool="cards")
    """The card that each main player has chosen or set aside."""
    discards: Pile = pile(MAX_CARDS)
    destiny: Pile = hidden(pile(MAX_SYSTEMS * MAX_DESTINY_COPIES), pool="destiny")
    flipped: Pile = pile(MAX_SYSTEMS * MAX_DESTINY_COPIES)

    challenges: int
    challenges_this_turn: int
    freed: int
    """Tokens that the offence has taken from the warp before this challenge."""
    colour: int = NONE
    """The system that destiny shows."""
    target: int = NONE
    defender: int = NONE
    long_range: bool
    room: int
    """The most tokens that the player now sending may send."""
    offers: int
    must_bargain: bool
    moved: int
    """Tokens moved so far to a planet granted in a deal."""
    success: bool

    def home_bases(self, player: int) -> int:
        return (self.races[player].bases & planets_of(player)).bit_count()

    def foreign_bases(self, player: int) -> int:
        return (self.races[player].bases & ALL_PLANETS & ~planets_of(player)).bit_count()

    def rivals_at(self, place: int) -> int:
        """How many players besides the offence have a base here."""
        count = 0
        for player in range(self.players):
            count += player != self.active and self.races[player].has_base(place)
        return count

    def first_rival_at(self, place: int) -> int:
        for player in range(self.players):
            if player != self.active and self.races[player].has_base(place):
                return player
        return NONE

    def opponent(self, main_player: int) -> int:
        return self.defender if main_player == self.active else self.active

    def tokens_at_stake(self, player: int) -> int:
        """A player's tokens in the challenge: on the target for the defence, or else those sent."""
        race = self.races[player]
        return race.tokens[self.target] if player == self.defender else len(race.cone)

    def refresh(self, rules: Rules) -> None:
        self.powers_are_hidden = rules.hidden_powers

    def after_redeal(self, rules: Rules, viewer: int) -> None:
        """Everyone knows that a card set aside for long range is a high attack."""
        guess = self.face_down[self.active]
        if not self.long_range or guess == NONE or viewer == self.active:
            return
        if rules.attacks[guess] >= rules.range_card or self.swap_for_range(rules, self.deck):
            return
        for player in range(self.players):
            if player != viewer and self.swap_for_range(rules, self.hands[player]):
                return

    def swap_for_range(self, rules: Rules, unseen: Pile) -> bool:
        for at, card in enumerate(unseen):
            if rules.attacks[card] >= rules.range_card:
                unseen[at] = self.face_down[self.active]
                self.face_down[self.active] = card
                return True
        return False
