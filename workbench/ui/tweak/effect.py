"""What a tweak does: to this position, to this game's moves, and over many simulated games."""

import htpy as h

from workbench.documents.html import render
from workbench.draw import Scene, Tray
from workbench.engine import views
from workbench.engine.rulesets import baselines
from workbench.engine.rulesets.ruleset import RuleSet
from workbench.errors import WorkbenchError, some

from ..widgets.boxes import Box
from ..core.session import Session
from ..widgets.boxes import styled
from ..widgets.differences import named_pair
from workbench.screen.components import before_after, sign, soft, spaced
from workbench.screen.live_html import LiveHtml
from .estimate import EstimatePanel
from .replays import ReplayPanel

_MOST_KEYS = 3


class EffectPanel(Box):
    """All three effects compare the session's baseline with its variant, and nothing else."""

    def __init__(self, session: Session) -> None:
        self.session = session
        self.pair, self.position = LiveHtml(), LiveHtml()
        self.moves, self.estimate = ReplayPanel(session), EstimatePanel(session)
        super().__init__([self.pair, self.position, self.moves, self.estimate])
        styled(self, "wb-effect", "wb-scroll")
        session.watch(self.paint_pair, "rules")
        session.watch(self.paint_position, "match", "rules")

    def paint_pair(self) -> None:
        self.pair.html = h.p[named_pair(self.session, self.session.rules)]

    def paint_position(self) -> None:
        session, said = self.session, []
        rows: list[h.Node] = []
        if session.baseline == session.rules:
            said.append("Change a value above to see what it does.")
        else:
            try:
                rows, said = self._rescored()
            except WorkbenchError as error:
                why = str(error) * (session.look.viewers is None)
                said.append(f"It cannot be scored under both. {why}")
        if session.waits_for_new_game:
            said.append("The board keeps its own values until you start a new game.")
        table = rows and h.div(".wb-rescored")[h.table[rows]]
        self.position.html = h.p[h.b["This position."], " ", soft(" ".join(said))], table

    def _rescored(self) -> tuple[list[h.Node], list[str]]:
        """The rows that differ between the two rule sets, and what to say of them."""
        session, under_way = self.session, self.session.match.rules
        (baseline, not_in_old), (variant, not_in_new) = (
            baselines.fitted(rules, under_way) for rules in (session.baseline, session.rules)
        )
        old, new = self._scene(baseline), self._scene(variant)
        if rows := self._fact_rows(old, new):
            signs = [h.th[sign(session.game, player)] for player in range(under_way.players)]
            rows.insert(0, h.tr[h.th, signs])
        rows += self._card_rows(old, new)
        left_out = {
            "both": [key for key in not_in_old if key in not_in_new],
            "the baseline": [key for key in not_in_old if key not in not_in_new],
            "the variant": [key for key in not_in_new if key not in not_in_old],
        }
        return rows, [
            *["It stands the same under both."] * (not rows),
            *(
                f"Left out of {side}, as a game under way cannot take it: {some(keys, _MOST_KEYS)}."
                for side, keys in left_out.items()
                if keys
            ),
        ]

    def _scene(self, rules: RuleSet) -> Scene:
        session, now = self.session, self.session.match.now
        if rules is now.rules and now.recorded_scores is None:
            return session.scene
        return views.scene_under(rules, now.state, session.look)

    def _fact_rows(self, old: Scene, new: Scene) -> list[h.Node]:
        was = {fact.title: list(fact.values) for fact in old.facts}
        return [
            h.tr[
                h.td(".wb-soft")[fact.title],
                [h.td[self._cell(*pair)] for pair in zip(was[fact.title], fact.values)],
            ]
            for fact in new.facts
            if fact.title in was and was[fact.title] != list(fact.values)
        ]

    def _card_rows(self, old: Scene, new: Scene) -> list[h.Node]:
        """A tray's title may hold a total, so trays are matched by their cards, and in order."""
        unmatched = [tray for tray in old.trays if tray.cards]
        named, lines = self.session.match.named, list[h.Node]()
        for tray in new.trays:
            alike = [place for place, x in enumerate(unmatched) if _contents(x) == _contents(tray)]
            before = unmatched.pop(alike[0]) if alike else tray
            if before.title != tray.title:
                label = "".join(tray.title.rpartition(": ")[:2])
                totals = before.title.removeprefix(label), tray.title.removeprefix(label)
                lines.append([named(label), self._cell(*totals)])
            holder = sign(self.session.game, tray.player)
            corners = {card.title: card.corner for card in before.cards}
            lines += [
                spaced(holder, f"{named(x.title)}:", self._cell(corners[x.title], x.corner))
                for x in tray.cards
                if x.corner not in [card.corner for card in before.cards if card.title == x.title]
            ]
        distinct = {render(line): line for line in lines}
        return [h.tr[h.td(colspan=9)[line]] for line in distinct.values()]

    def _cell(self, was: int | str, value: int | str) -> h.Node:
        return before_after(*(self.session.match.named(str(x)) for x in (was, value)))


def _contents(tray: Tray) -> tuple[object, ...]:
    return tray.player, *sorted(card.title for card in tray.cards)
