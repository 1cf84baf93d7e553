"""What a tweak does to the position on the table."""

import contextlib

import htpy as h

from workbench.documents.html import render
from workbench.draw import Scene, Tray
from workbench.engine import views
from workbench.engine.play.choices import legal_under
from workbench.engine.play.history import Moment
from workbench.engine.play.replay import Reenactment
from workbench.engine.rulesets import baselines
from workbench.engine.rulesets.ruleset import RuleSet
from workbench.engine.rulesets.wording import key_title
from workbench.errors import WorkbenchError, some
from workbench.screen.components import before_after, link, menu, sign, soft, spaced
from workbench.screen.live_html import LiveHtml

from ..core.merging import merged
from ..core.session import Session
from ..core.tasks import Task

_MOST_NAMED = 3


class PositionPanel(LiveHtml):
    """It says the first difference, and a menu has them all."""

    def __init__(self, session: Session) -> None:
        self.session = session
        self._replay: tuple[object, Reenactment] | None = None
        self._old: tuple[object, Moment | None] | None = None
        """What was asked, and this moment under the baseline's code, if play gets there."""
        self._task: Task | None = None
        super().__init__(new_game=session.safely(session.new_game))
        session.watch(self.paint, "match", "rules")

    def paint(self) -> None:
        session = self.session
        if self._is_replaying():
            self.html = soft("Scoring it under the earlier code…")
            return
        if session.full_baseline == session.rules and not session.waits_for_new_game:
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

    def _is_replaying(self) -> bool:
        """Other code cannot read this state, so it makes the same moves to reach its own."""
        session, match = self.session, self.session.match
        baseline, rules, now = session.full_baseline, session.rules, match.now
        if self._task:
            self._task.cancel()
        if baseline.game is session.game:
            self._old = None
            return False
        game, asked = (match, baseline, rules), (now, baseline, rules)
        if self._old and self._old[0] == asked:
            return False

        def values(then: RuleSet) -> RuleSet:
            """Those of that moment, with the baseline's in place of what the save has changed."""
            return merged(rules, then, baseline).tweak({"players": then.players})

        def work(task: Task) -> None:
            reached = None
            with contextlib.suppress(WorkbenchError):
                if not (self._replay and self._replay[0] == game):
                    self._replay = game, Reenactment(match, values, baseline)
                replay = self._replay[1].follow(now)
                reached = None if replay.reason else replay.match.now
            task.post(lambda: arrived(reached))

        def arrived(moment: Moment | None) -> None:
            self._old = asked, moment
            self.paint()

        self._task = session.background(work)
        return True

    def _differences(self) -> tuple[list[h.Node], list[str]]:
        """What differs between the two rule sets, and which values could not be tried."""
        session, now = self.session, self.session.match.now
        if (then := self._old[1] if self._old else now) is None:
            return ["Under the earlier code, these moves do not lead here."], []
        baseline, not_in_old = baselines.fitted(session.full_baseline, then.rules)
        variant, not_in_new = baselines.fitted(session.rules, now.rules)
        old, new = self._scene(baseline, then), self._scene(variant, now)
        lines = [*self._fact_lines(old, new), *self._card_lines(old, new)]
        lines[1:1] = self._choice_lines(baseline, then, variant)
        if old.goal != new.goal:
            lines.append(["The goal: ", before_after(old.goal, new.goal)])
        was, tried = session.titles
        left_out = {
            "both": [key for key in not_in_old if key in not_in_new],
            was: [key for key in not_in_old if key not in not_in_new],
            tried: [key for key in not_in_new if key not in not_in_old],
        }
        return lines, [
            f"Left out of {side}, as a game under way cannot take it: "
            f"{some([key_title(rules, key) for key in keys], _MOST_NAMED)}."
            for (side, keys), rules in zip(left_out.items(), (variant, baseline, variant))
            if keys
        ]

    def _scene(self, rules: RuleSet, moment: Moment) -> Scene:
        session = self.session
        if rules is session.match.rules and moment.recorded_scores is None:
            return session.scene
        return views.scene_under(rules, moment.state, session.look)

    def _choice_lines(self, baseline: RuleSet, then: Moment, variant: RuleSet) -> list[h.Node]:
        match = self.session.match
        seat = match.player - 1
        if match.over or not self.session.look.shows(seat) or then.state.player != seat:
            return []
        # Other code may number its choices otherwise, and other values may word them otherwise.
        old, new = (
            {x.value if then is match.now else x.name: x.label for x in legal.values()}
            for legal in (
                legal_under(then.state, baseline.values),
                legal_under(match.state, variant.values),
            )
        )
        changed = {
            "Now allowed": [match.named(x) for key, x in new.items() if key not in old],
            "No longer allowed": [match.named(x) for key, x in old.items() if key not in new],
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
