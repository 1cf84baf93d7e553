"""The decision: what is asked, of whom, and with which choices and cards."""

import dataclasses

from workbench.engine.play.choices import Choice
from workbench.kit import NONE
from workbench.screen.live_html import LiveHtml
from workbench.screen.table.decision import Asked, Option, decision
from workbench.screen.table.seats import Who

from .controller import Play
from .seating import Trays, players

_LONG_PROMPT = 56
"""So many letters leave no room on the line for advice."""


class ChoicesPanel(LiveHtml):
    def __init__(self, play: Play) -> None:
        self.play, self.session = play, play.session
        self._holds_cards = False
        safely = self.session.safely
        super().__init__(
            choose=safely(lambda name: play.choose(name)),
            card=safely(lambda key: play.point(card=key)),
            cancel=safely(play.cancel_move),
            keep_passing=safely(play.pass_until_turn),
            reply=safely(play.let_bots_reply),
            hand_over=safely(play.hand_over),
            again=safely(play.play_again),
            rule=safely(self.session.show_rule),
        )
        self.session.watch(self.paint, "match", "notice")

    def paint(self) -> None:
        scene, notice, trays = self.session.scene, self.session.notice, Trays.of(self.play)
        self._holds_cards |= bool(trays.held or trays.piled) or any(
            scene.board.cells or tray.player is not None for tray in scene.trays
        )
        asked = dataclasses.replace(
            self._asked(trays), trays=trays.held, piles=trays.piled, legal_cards=trays.legal,
            refusal=(notice.text, notice.rule) if notice and notice.refusal else None,
        )  # fmt: skip
        self.html = decision(asked, self._holds_cards)

    def _asked(self, trays: Trays) -> Asked:
        play, match, table = self.play, self.session.match, players(self.session)
        if self.session.overlay:
            return Asked(None, "Play is paused while you set up the position.")
        if pause := play.pause:
            return Asked(None, pause, buttons=play.pause_buttons)
        if match.over:
            return Asked(None, play.result, buttons=[("Play again", "again", True)])
        if (holder := play.next_holder) is not None:
            question = "take the screen, while the others look away."
            return Asked(table[holder], question, buttons=[("Show my hand", "hand_over", True)])
        buttons = [("Let the bots play", "reply", True)] * (play.bots_are_due and not play.busy)
        who = table[match.player - 1]
        if not play.sees_choices:
            doing = "passing until your turn…" if play.passes(match.now) else "deciding…"
            return Asked(who, doing, buttons=buttons)
        shown = {card.key for tray in trays.held + trays.laid_out for card in tray.cards}
        options = [self._option(choice, shown) for choice in play.offered]
        asked = None if play.seated == [who.seat] else who
        prompt = match.prompt
        question = self._whose_turn(table, prompt) + prompt
        passing = play.standing_pass
        until = f"{match.named(passing.choice.label)} until my turn" if passing else ""
        return Asked(
            asked, question, _advice(options, prompt), options, buttons, play.can_cancel, until
        )

    def _whose_turn(self, table: list[Who], prompt: str) -> str:
        """Said only to one who is asked out of turn, and not while all choose at once."""
        now = self.session.match.now
        at_once = now.decision and not now.ends_move and now.decision.player != now.state.player
        if at_once or now.state.active in (NONE, now.state.player):
            return ""
        name = table[now.state.active].name
        return f"It is {name}'s turn. " * (not prompt.startswith(name))

    def _option(self, choice: Choice, cards: set[str]) -> Option:
        """Once a click has narrowed the choices to a few, each gets a button."""
        named, pointing = self.session.match.named, not self.play.is_narrowed
        rating = self.play.ratings.get(choice.value)
        return Option(
            choice.name, named(choice.label), named(choice.detail), choice.action * pointing,
            on_board=pointing and choice.square in self.session.scene.board.cells,
            on_card=pointing and not cards.isdisjoint(choice.card_keys),
            rating=rating and (round(100 * rating[0]), rating[1]), passes=choice.passes,
        )  # fmt: skip


def _advice(options: list[Option], prompt: str) -> str:
    if any(option.rating for option in options):
        return "The hint's favourites come first, rated out of 100."
    things = ["spaces"] * any(x.on_board for x in options)
    things += ["cards"] * any(x.on_card for x in options)
    unsaid = things and len(prompt) < _LONG_PROMPT and "choose" not in prompt.casefold()
    return f"Marked {' and '.join(things)} can be chosen." if unsaid else ""
