"""The question, and the legal choices as a list that also serves the keyboard."""

import htpy as h

from workbench.engine.play.choices import Choice
from workbench.kit import NONE

from ..widgets.elements import action, link, sign, soft, spaced
from ..widgets.live_html import LiveHtml
from .controller import Play


class ChoicesPanel(LiveHtml):
    def __init__(self, play: Play) -> None:
        self.play, self.session = play, play.session
        safely = self.session.safely
        super().__init__(
            choose=safely(lambda name: play.choose(name)),
            widen=safely(play.widen),
            reply=safely(play.let_bots_reply),
            hand_over=safely(play.hand_over),
            hide_hint=safely(play.hide_hint),
        )
        self.session.watch(self.paint, "match")

    def paint(self) -> None:
        match, play = self.session.match, self.play
        player = match.player - 1
        if self.session.overlay:
            self.html = h.div(".wb-prompt")["Play is paused while you edit the position."]
            return
        if match.over:
            self.html = h.div(".wb-prompt", role="status")[h.b[match.prompt]]
            return
        question = match.prompt if play.sees_choices else "deciding…"
        buttons = [*map(self._button, sorted(play.offered, key=self._rank))]
        if play.ratings and buttons:
            rated = "Rated out of 100 by the search, most tried first. "
            buttons.insert(0, h.p(".wb-soft")[rated, link("Hide", "hide_hint")])
        if (holder := play.next_holder) is not None:
            player = holder
            question = "take the screen, while the others look away."
            buttons = [action(h.b["Show my hand"], "hand_over")]
        if play.bots_are_due and not play.busy:
            buttons.insert(0, action(h.b["Let the bots play"], "reply"))
        if play.is_narrowed:
            buttons.append(link("All choices", "widen"))
        game, color = self.session.game, self.session.game.player_colors[player]
        asked = spaced(sign(game, player), h.b[f"{match.names[player]}:"], question)
        self.html = [
            h.div(".wb-prompt", role="status", style=f"border-color:{color}")[asked],
            h.div(".wb-choices")[buttons],
        ]

    def _rank(self, choice: Choice) -> tuple[int, bool]:
        """What only this list offers comes first, since a long list scrolls."""
        _, tries = self.play.ratings.get(choice.value, (0, 0))
        return -tries, bool(choice.card) or choice.square != NONE

    def _button(self, choice: Choice) -> h.Node:
        named, rating = self.session.match.named, self.play.ratings.get(choice.value)
        rated = rating and h.b(title=f"In {rating[1]} tries")[f"{100 * rating[0]:.0f}"]
        label = spaced(named(choice.label), soft(named(choice.detail)), rated)
        return action(label, "choose", choice.name)
