"""The rules panel, generated from the game's parameters, one section at a time."""

from collections import defaultdict
from typing import Any

import ipywidgets as w

from workbench.engine.keys import split_key
from workbench.engine.rules import Change

from .controls import Control
from .session import Session
from .tables import TableControl
from .widgets import Markup, column, on_change, on_click, select, text


class RulesPanel(w.VBox):
    def __init__(self, session: Session) -> None:
        self.session = session
        self.settings = session.rules.controls()
        self.sections: dict[str, list[str]] = defaultdict(list)
        for key, setting in self.settings.items():
            self.sections[
                self._section_of(key) or (setting.title if setting.kind == "table" else "General")
            ].append(key)
        self.section = next(iter(self.sections))
        self.controls: dict[str, Control | TableControl] = {}
        safely = session.safely
        self._reset = safely(self.reset)
        self.header = Markup(
            section=safely(self.open_section),
            reset=self._reset,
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

    def control(self, key: str) -> Control | TableControl:
        """The control for a key, with its section opened."""
        self.open_section(next(name for name, keys in self.sections.items() if key in keys))
        return self.controls[key]

    def reset(self, key: str) -> None:
        baseline = self.session.baseline
        added = any(x.key == key and x.old is None for x in self.session.rules.changes(baseline))
        self.session.tweak({key: None if added else baseline[key]})

    def paint(self) -> None:
        rules, baseline = self.session.rules, self.session.baseline
        comparable = baseline if baseline.game is rules.game else rules.baseline()
        values, old = rules.to_dict(), comparable.to_dict()
        for key in self.sections[self.section]:
            if key not in self.controls:
                self.controls[key] = self._build(key)
            self.controls[key].paint(_at(values, key), _at(old, key))
        self.body.children = [self.controls[key] for key in self.sections[self.section]]
        self.header.html = self._header(rules.changes(comparable))

    def _section_of(self, key: str) -> str:
        path, rules = split_key(key), self.session.rules
        parents = (rules.setting(".".join(path[:depth])) for depth in range(len(path), 0, -1))
        return next((parent.about.section for parent in parents if parent.about.section), "")

    def _build(self, key: str) -> Control | TableControl:
        setting = self.settings[key]
        if setting.kind == "table":
            return TableControl(key, setting, self._change, self._reset, self.session.safely)
        return Control(key, setting, self._change, self._reset)

    def _change(self, key: str, value: Any) -> None:
        def tweak() -> None:
            try:
                self.session.tweak({key: value})
            except Exception:
                self.paint()
                raise

        self.session.safely(tweak)()

    def _header(self, changes: list[Change]) -> str:
        changed = {split_key(change.key)[0] for change in changes}
        labels = [
            (name + " •" * any(split_key(key)[0] in changed for key in keys), name)
            for name, keys in self.sections.items()
        ]
        picker = select(
            labels, self.section, f'aria-label="Section of the rules" {on_change("section")}'
        )
        actions = (
            f"<button {on_click('reset_all')}>Reset all</button> <button {on_click('keep')} "
            'title="Compare further tweaks with these values">Make baseline</button>'
        )
        chips = "".join(
            f'<button title="Reset" {on_click("reset", change.key)}>{text(change)} ✕</button>'
            for change in changes[:40]
        )
        if self.session.waits_for_new_game:
            chips = (
                f"<button {on_click('new_game')}><b>Start a new game with these</b></button>{chips}"
            )
        return (
            f'<table><tr><td>{picker}</td><td style="width:1%;white-space:nowrap">'
            f'{actions * bool(changes)}</td></tr></table><div class="wb-chips">{chips}</div>'
        )


def _at(values: Any, key: str) -> Any:
    for name in split_key(key):
        values = values[name]
    return values
