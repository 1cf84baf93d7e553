"""What a tweak does to the position on the table."""

import htpy as h

from workbench.documents.html import render
from workbench.draw import Scene, Tray
from workbench.engine import views
from workbench.engine.play.choices import legal_under
from workbench.engine.rulesets import baselines
from workbench.engine.rulesets.ruleset import RuleSet
from workbench.engine.rulesets.wording import key_title, pair_titles
from workbench.errors import WorkbenchError, some
from workbench.screen.components import before_after, link, menu, sign, soft, spaced
from workbench.screen.live_html import LiveHtml

from ..core.session import Session

_MOST_NAMED = 3


class PositionPanel(LiveHtml):
    """It says the first difference, and a menu has them all."""

    def __init__(self, session: Session) -> None:
        self.session = session
        super().__init__(new_game=session.safely(session.new_game))
        session.watch(self.paint, "match", "rules")

    def paint(self) -> None:
        session = self.session
        if session.baseline == session.rules and not session.waits_for_new_game:
            self.html = soft("What a tweak does to this position.")
            return
        try:
            lines, remarks = self._differences()
        except WorkbenchError as error:
            why = error.in_words * (session.look.viewers is None)
            lines, remarks = ["It cannot be scored under both."], [why] * bool(why)
        first: h.Node = lines[0] if lines else "Nothing changes in this position."
        if session.waits_for_new_game:
            first = ["Your tweak waits for a new game. ", link("Start one", "new_game")]
        listed = h.div(".wb-wide", tabindex="0")[[h.p[x] for x in (*lines, *map(soft, remarks))]]
        count = len(lines) - (not session.waits_for_new_game)
        label = f"and {count} more" if count > 0 else "More"
        self.html = spaced(
            first, (count > 0 or bool(remarks)) and menu(label, listed, kind="wb-link")
        )

    def _differences(self) -> tuple[list[h.Node], list[str]]:
        """What differs between the two rule sets, and which values could not be tried."""
        session, under_way = self.session, self.session.match.rules
        (baseline, not_in_old), (variant, not_in_new) = (
            baselines.fitted(rules, under_way) for rules in (session.baseline, session.rules)
        )
        old, new = self._scene(baseline), self._scene(variant)
        lines = [*self._fact_lines(old, new), *self._card_lines(old, new)]
        lines[1:1] = self._choice_lines(baseline, variant)
        if old.goal != new.goal:
            lines.append(["The goal: ", before_after(old.goal, new.goal)])
        was, now = pair_titles(session.baseline, session.rules)
        left_out = {
            "both": [key for key in not_in_old if key in not_in_new],
            was: [key for key in not_in_old if key not in not_in_new],
            now: [key for key in not_in_new if key not in not_in_old],
        }
        return lines, [
            f"Left out of {side}, as a game under way cannot take it: "
            f"{some([key_title(session.rules, key) for key in keys], _MOST_NAMED)}."
            for side, keys in left_out.items()
            if keys
        ]

    def _scene(self, rules: RuleSet) -> Scene:
        session, now = self.session, self.session.match.now
        if rules is now.rules and now.recorded_scores is None:
            return session.scene
        return views.scene_under(rules, now.state, session.look)

    def _choice_lines(self, baseline: RuleSet, variant: RuleSet) -> list[h.Node]:
        match = self.session.match
        if match.over or not self.session.look.shows(match.player - 1):
            return []
        old, new = (legal_under(match.state, rules.values) for rules in (baseline, variant))
        changed = {
            "Now allowed": [match.named(x.label) for x in new.values() if x.value not in old],
            "No longer allowed": [match.named(x.label) for x in old.values() if x.value not in new],
        }
        return [f"{how}: {some(labels, 2)}." for how, labels in changed.items() if labels]

    def _fact_lines(self, old: Scene, new: Scene) -> list[h.Node]:
        """One for each player whose figure differs."""
        was, match = {(x.group, x.title): x.values for x in old.facts}, self.session.match
        return [
            [
                sign(self.session.game, seat), f" {match.names[seat]}, {match.named(fact.title)}: ",
                self._cell(before, value),
            ]
            for fact in new.facts
            for seat, before in enumerate(was.get((fact.group, fact.title), ()))
            if before != (value := fact.values[seat])
        ]  # fmt: skip

    def _card_lines(self, old: Scene, new: Scene) -> list[h.Node]:
        """A tray's title may hold a total, so trays are matched by their cards, and in order."""
        unmatched = [tray for tray in old.trays if tray.cards]
        named, totals, lines = self.session.match.named, list[h.Node](), list[h.Node]()
        for tray in new.trays:
            alike = [place for place, x in enumerate(unmatched) if _contents(x) == _contents(tray)]
            before = unmatched.pop(alike[0]) if alike else tray
            if before.title != tray.title:
                label = "".join(tray.title.rpartition(": ")[:2])
                sums = before.title.removeprefix(label), tray.title.removeprefix(label)
                totals.append([named(label), self._cell(*sums)])
            for part in ("corner", "help"):
                was = [(card.key or card.title, getattr(card, part)) for card in before.cards]
                lines += [
                    [
                        f"{named(x.title)}: ",
                        self._cell(dict(was)[x.key or x.title], getattr(x, part)),
                    ]
                    for x in tray.cards
                    if (x.key or x.title, getattr(x, part)) not in was
                ]
        return list({render(line): line for line in totals + lines}.values())

    def _cell(self, was: int | str, value: int | str) -> h.Node:
        return before_after(*(self.session.match.named(str(x)) for x in (was, value)))


def _contents(tray: Tray) -> tuple[object, ...]:
    return tray.player, *sorted(card.key or card.title for card in tray.cards)
