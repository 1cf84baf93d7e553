"""A reader's visit: what they were sent, and what their browser keeps for them."""

import dataclasses
from collections.abc import Callable
from pathlib import Path

from workbench.engine.rulesets.registry import load_game
from workbench.engine.rulesets.ruleset import RuleSet
from workbench.files.recording import Values
from workbench.playtest.sharing.parcel import DATA, PARCEL, Parcel
from workbench.screen.live_html import Message

RULES, CHANGES, LEARN, PLAY, FEEDBACK = "Rules", "Changes", "Learn", "Play", "Feedback"


@dataclasses.dataclass(frozen=True)
class Guest:
    parcel: Parcel
    variant: RuleSet
    baseline: RuleSet
    kept: dict[str, str]
    """What outlasts a reload, by name. Every page of this game shares it."""
    post: Callable[[Message], object]
    """Reaches sharing/static/page.js."""

    @classmethod
    def arriving(cls, kept: dict[str, str], post: Callable[[Message], object]) -> "Guest":
        parcel = Parcel.model_validate_json(Path(PARCEL).read_bytes())
        game = dataclasses.replace(load_game(parcel.game), data=DATA, sheet="")

        def rules(stored: Values) -> RuleSet:
            return RuleSet.from_dict(game, stored.values).named(stored.name, stored.notes)

        return cls(parcel, rules(parcel.variant), rules(parcel.baseline), kept, post)

    def keep(self, name: str, text: str) -> None:
        """An empty text removes it."""
        if self.kept.get(name, "") != text:
            self.kept[name] = text
            self.post({"keep": name, "text": text})

    def go_to(self, tab: str) -> None:
        self.post({"go": tab})
