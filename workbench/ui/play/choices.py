"""The question, and the legal choices as a list that also serves the keyboard."""

from workbench.engine.play.choices import Choice
from workbench.kit import NONE
from workbench.ui.widgets.parts import LiveHtml, on_click, sign, text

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
            self.html = '<div class="wb-prompt">Play is paused while you edit the position.</div>'
            return
        if match.over:
            self.html = f'<div class="wb-prompt" role="status"><b>{text(match.prompt)}</b></div>'
            return
        question = match.prompt if play.sees_choices else "deciding…"
        buttons = "".join(map(self._button, sorted(play.offered, key=self._rank)))
        if play.ratings and buttons:
            buttons = (
                '<p class="wb-soft">Rated out of 100 by the search, most tried first. '
                f'<button class="wb-link" {on_click("hide_hint")}>Hide</button></p>{buttons}'
            )
        if (holder := play.next_holder) is not None:
            player = holder
            question = "take the screen, while the others look away."
            buttons = f"<button {on_click('hand_over')}><b>Show my hand</b></button>"
        if play.bots_are_due and not play.busy:
            buttons = f"<button {on_click('reply')}><b>Let the bots play</b></button>{buttons}"
        if play.is_narrowed:
            buttons += f'<button class="wb-link" {on_click("widen")}>All choices</button>'
        game, color = self.session.game, self.session.game.player_colors[player]
        self.html = (
            f'<div class="wb-prompt" role="status" style="border-color:{text(color)}">'
            f"{sign(game, player)} <b>{text(match.names[player])}:</b> {text(question)}</div>"
            f'<div class="wb-choices">{buttons}</div>'
        )

    def _rank(self, choice: Choice) -> tuple[int, bool]:
        """What only this list offers comes first, since a long list scrolls."""
        _, tries = self.play.ratings.get(choice.value, (0, 0))
        return -tries, bool(choice.card) or choice.square != NONE

    def _button(self, choice: Choice) -> str:
        named, rating = self.session.match.named, self.play.ratings.get(choice.value)
        remark = f' <span class="wb-soft">{text(named(choice.detail))}</span>' * bool(choice.detail)
        if rating:
            remark += f' <b title="In {rating[1]} tries">{100 * rating[0]:.0f}</b>'
        label = text(named(choice.label))
        return f"<button {on_click('choose', choice.name)}>{label}{remark}</button>"
