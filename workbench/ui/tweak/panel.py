"""The rules panel, generated from the game's parameters, one section at a time."""

from collections import defaultdict
from typing import Any

import htpy as h
import ipywidgets as w

from workbench.engine.rulesets import baselines
from workbench.engine.rulesets.keys import split_key, value_at
from workbench.engine.rulesets.ruleset import Change
from workbench.engine.rulesets.settings import describe

from ..core.session import Session
from ..widgets.boxes import column
from ..widgets.elements import action, link, tab_bar
from ..widgets.live_html import LiveHtml
from .controls import Control, fits_a_row
from .lists import ListControl
from .tables import TableControl

_MOST_CHIPS = 40
AnyControl = Control | ListControl | TableControl


class RulesPanel(w.VBox):
    """`changed`, the list of changes, is placed by the bench, so that no control moves for it."""

    def __init__(self, session: Session) -> None:
        self.session = session
        self.settings = {
            key: setting
            for key, setting in session.rules.controls().items()
            if key != "players" or len(session.rules.player_range) > 1
        }
        self.sections = self._sections()
        live = (name for name, keys in self.sections.items() if self._any_live(keys))
        self.section = next(live, next(iter(self.sections), ""))
        self.controls: dict[str, AnyControl] = {}
        safely = session.safely
        self._reset = safely(self.reset)
        self.header = LiveHtml(tab=safely(self.open_section))
        self.changed = LiveHtml(
            reset=self._reset,
            reset_order=safely(self._reset_order),
            reset_all=safely(lambda: session.tweak(session.baseline)),
            keep=safely(lambda: session.set_baseline(session.rules)),
            new_game=safely(session.new_game),
        )
        self.body = column([], "wb-scroll", flex="1", min_height="0")
        super().__init__([self.header, self.body], layout={"min_height": "0", "flex": "1"})
        session.watch(self.paint, "rules")

    def open_section(self, section: str) -> None:
        self.section = section
        self.paint()

    def control(self, key: str) -> AnyControl:
        """The control for a key, with its section opened."""
        self.open_section(next(name for name, keys in self.sections.items() if key in keys))
        return self.controls[key]

    def reset(self, key: str) -> None:
        self.session.tweak(baselines.reset(self.session.rules, self.session.baseline, key))

    def _reset_order(self, table: str) -> None:
        self.session.tweak(baselines.reset_order(self.session.rules, self.session.baseline, table))

    def paint(self) -> None:
        rules, baseline = self.session.rules, self.session.baseline
        values, old = rules.to_dict(), baseline.to_dict()
        keys = self.sections.get(self.section, [])
        for key in keys:
            if key not in self.controls:
                self.controls[key] = self._build(key)
            self.controls[key].paint(value_at(values, key), value_at(old, key))
        self.body.children = [self.controls[key] for key in keys]
        self.header.html = h.div(".wb-sections")[tab_bar(self.sections, self.section)]
        self.changed.html = self._chips(
            rules.changes(baseline), baselines.reordered(rules, baseline)
        )

    def _sections(self) -> dict[str, list[str]]:
        """A table with no section gets its own, and so does a value that alone has none."""
        named = {key: self._section_of(key) for key in self.settings}
        loose = [key for key, x in self.settings.items() if not named[key] and x.kind != "table"]
        sections = defaultdict(list)
        for key, setting in self.settings.items():
            shared = key in loose and len(loose) > 1
            sections[named[key] or ("General" if shared else setting.title)].append(key)
        return dict(sections)

    def _section_of(self, key: str) -> str:
        path, setting, section = split_key(key), describe(self.session.game.rules), ""
        for name in path:
            setting = setting.parts[name]
            section = setting.about.section or section
        return section

    def _any_live(self, keys: list[str]) -> bool:
        return not all(self.settings[key].about.new_game for key in keys)

    def _build(self, key: str) -> AnyControl:
        setting = self.settings[key]
        if setting.kind == "table":
            return TableControl(key, setting, self._change, self._reset, self.session.safely)
        if setting.item and not fits_a_row(setting, self.session.rules[key]):
            return ListControl(key, setting, self._change, self._reset)
        return Control(key, setting, self._change, self._reset)

    def _change(self, key: str, value: Any, drag: object = None) -> None:
        def tweak() -> None:
            with self.session.actions.one(drag=drag):
                self.session.tweak({key: value})

        self.session.safely(tweak)()

    def _chips(self, changes: list[Change], reordered: list[str]) -> h.Node:
        resets = [(f"{key}: another order", "reset_order", key) for key in reordered]
        resets += [(str(change), "reset", change.key) for change in changes[:_MOST_CHIPS]]
        chips = [action(f"{label} ✕", *call, title=f"Reset {label}") for label, *call in resets]
        return h.div(".wb-chips")[
            chips and [link("Reset all", "reset_all"), link("Make this the baseline", "keep")],
            self.session.waits_for_new_game and link("Start a new game", "new_game"),
            chips,
        ]
