"""What a tweak does: to this position, to this game's moves, and over many simulated games."""

import ipywidgets as w

from workbench.draw import Scene, Tray
from workbench.engine import looking
from workbench.engine.replay import Replay, replaying
from workbench.engine.rules import RuleSet

from .estimate import EstimatePanel
from .session import Session
from .tasks import Task
from .widgets import Markup, on_click, rule_link, sign, styled, text

_REPLAY_DELAY = 0.35
"""Replaying is plain Python, so it lets the board and the first estimate go first."""


class EffectPanel(w.VBox):
    def __init__(self, session: Session) -> None:
        self.session = session
        self.replay: Replay | None = None
        self._replaying: Task | None = None
        self.position = Markup()
        self.moves = Markup(rule=session.safely(session.show_rule), open=session.safely(self._open))
        self.estimate = EstimatePanel(session)
        super().__init__([self.position, self.moves, self.estimate])
        styled(self, "wb-effect", "wb-scroll")
        session.watch(self.paint_position, "match", "rules")
        session.watch(self.start_replay, "rules", "game")

    def _before(self) -> RuleSet | None:
        """The values to rescore against: the baseline if this game can take it, else its first."""
        match, baseline = self.session.match, self.session.baseline
        fits = baseline.game is match.rules.game and not baseline.needing_new_game(match.rules)
        before = baseline if fits else match.root.rules
        return None if before == match.rules else before

    def paint_position(self) -> None:
        session, before = self.session, self._before()
        if before is None or session.overlay:
            waiting = "It is unchanged until you start a new game." * session.waits_for_new_game
            advice = waiting or "Change a value above to see what it does."
            self.position.html = (
                f'<p><b>This position.</b> <span class="wb-soft">{advice}</span></p>'
            )
            return
        old, new = looking.scene_under(before, session.match.state, session.look), session.scene
        rows = self._fact_rows(old, new)
        if rows:
            signs = "".join(f"<th>{sign(player)}</th>" for player in range(before.players))
            rows.insert(0, f"<tr><th></th>{signs}</tr>")
        rows += self._card_rows(old, new)
        verdict = "Before → after:" if rows else "It stands as before, and play goes on."
        table = f'<div class="wb-rescored"><table>{"".join(rows)}</table></div>'
        self.position.html = f"<p><b>This position.</b> {verdict}</p>{table}"

    def _fact_rows(self, old: Scene, new: Scene) -> list[str]:
        was = {fact.title: list(fact.values) for fact in old.facts}
        return [
            f'<tr><td class="wb-soft">{text(fact.title)}</td>'
            + "".join(f"<td>{self._cell(*pair)}</td>" for pair in zip(was[fact.title], fact.values))
            + "</tr>"
            for fact in new.facts
            if fact.title in was and was[fact.title] != list(fact.values)
        ]

    def _card_rows(self, old: Scene, new: Scene) -> list[str]:
        """A tray's title may hold a total, so trays are matched by their cards."""
        was = {_contents(tray): tray for tray in old.trays if tray.cards}
        named, lines = self.session.match.named, []
        for tray in new.trays:
            before = was.get(_contents(tray), tray)
            if before.title != tray.title:
                label = "".join(tray.title.rpartition(": ")[:2])
                totals = before.title.removeprefix(label), tray.title.removeprefix(label)
                lines.append(text(named(label)) + self._cell(*totals))
            corners = {card.title: card.corner for card in before.cards}
            lines += [
                f"{_holder(tray)}{text(named(x.title))}: {self._cell(corners[x.title], x.corner)}"
                for x in tray.cards
                if x.corner not in [card.corner for card in before.cards if card.title == x.title]
            ]
        return [f'<tr><td colspan="9">{line}</td></tr>' for line in dict.fromkeys(lines)]

    def _cell(self, was: int | str, value: int | str) -> str:
        was, now = (text(self.session.match.named(str(x))) for x in (was, value))
        return now if was == now else f'{was} → <b class="wb-changed">{now}</b>'

    def start_replay(self) -> None:
        match, rules = self.session.match, self.session.rules
        if self._replaying:
            self._replaying.cancel()
        self.replay, end = None, match.now.line()[-1]
        in_force = {id(x.rules): x.rules for x in end.past() if x.decision}
        if all(other == rules for other in in_force.values()):
            self._say('<span class="wb-soft">No move was made under other values.</span>')
            return
        if rules.players != match.rules.players:
            self._say(
                f'<span class="wb-soft">They were made by {match.rules.players} players, '
                f"and cannot be replayed by {rules.players}.</span>"
            )
            return
        self._say('<span class="wb-soft">Replaying…</span>')

        def work(task: Task) -> None:
            for result in replaying(match, rules, end):  # noqa: B007
                if task.cancelled.is_set():
                    return
            task.post(lambda: self._show_replay(result, end.scores))

        self._replaying = self.session.background(work, _REPLAY_DELAY)

    def _show_replay(self, replay: Replay, scores_before: list[int]) -> None:
        self.replay, again = replay, replay.match
        if (stop := replay.stopped_at) and stop.decision and stop.parent:
            secret = not self.session.look.shows(stop.decision.player)
            move = again.names[stop.decision.player]
            move += "" if secret else f": {again.named(stop.decision.choice.label)}"
            where = f"Move {replay.move} (turn {stop.parent.state.turns}, {text(move)})"
            reason = "" if secret else f"{text(replay.reason)} {rule_link(replay.rule)}"
            verdict = f"{where} no longer works. {reason}"
        else:
            scores = ", ".join(
                f"{sign(player)} {self._cell(*pair)}"
                for player, pair in enumerate(zip(scores_before, again.scores))
            )
            ending = text(again.prompt) if again.over else ""
            verdict = f"All {replay.move} are still legal: {scores}. {ending}"
        self._say(f"{verdict} <button {on_click('open')}>Open the replay</button>")

    def _say(self, verdict: str) -> None:
        self.moves.html = f'<p class="wb-replayed"><b>This game\'s moves.</b> {verdict}</p>'

    def _open(self) -> None:
        if self.replay:
            self.session.open(self.replay.match)


def _contents(tray: Tray) -> tuple[object, ...]:
    return tray.player, *sorted(card.title for card in tray.cards)


def _holder(tray: Tray) -> str:
    return "" if tray.player is None else f"{sign(tray.player)} "
