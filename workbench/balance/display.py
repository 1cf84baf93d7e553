"""How the result of a run shows itself: a heading, charts, a table and remarks."""

import dataclasses
import re
from collections.abc import Callable, Iterable, Sequence
from typing import TYPE_CHECKING, Any

import htpy as h

from workbench.documents import document
from workbench.documents.display import Displayed
from workbench.documents.document import Block, Run
from workbench.documents.html import as_html, for_notebook
from workbench.documents.text import as_text
from workbench.engine.bots.seats import bot_title
from workbench.engine.rulesets.registry import title_of
from workbench.engine.rulesets.ruleset import Change, RuleSet
from workbench.engine.rulesets.wording import change_words
from workbench.errors import some
from workbench.kit import Game, plural

from .stats.measures import Layout, Measure, own_measure

if TYPE_CHECKING:
    import pandas as pd

_MOST_CHANGES_NAMED = 6


class RunResult(Displayed):
    @property
    def note(self) -> str:
        """Any doubt about the rules, and why any games ran as plain Python. Usually empty."""
        raise NotImplementedError

    def text(self) -> str:
        return as_text(self.blocks(), gap="\n")

    def __repr__(self) -> str:
        return f"{self.text()}\n{self.note}".rstrip()

    def _repr_html_(self) -> str:
        return for_notebook(as_html(self.blocks()), self.note and h.p[self.note])


@dataclasses.dataclass(frozen=True, repr=False)
class Plotted(Displayed):
    title: str
    parts: list[Block]

    def blocks(self) -> list[Block]:
        return self.parts

    def __repr__(self) -> str:
        return f"<Chart of {self.title}>"


def laid_out(
    heading: str,
    pictures: Callable[[], h.Node],
    table: Iterable[Block],
    remarks: Iterable[str],
    verdict: str = "",
) -> list[Block]:
    return [
        document.paragraph(Run(heading, bold=True)),
        *[document.paragraph(verdict)] * bool(verdict),
        document.on_screen(h.div(style="display:flex;flex-wrap:wrap;gap:8px")[pictures]),
        *table,
        *map(document.paragraph, remarks),
    ]


def seat_table(layout: Layout, cell: Callable[[Measure], str]) -> list[Block]:
    """A row for each count that is kept by seat."""
    seats = range(layout.players)
    rows = [
        [own_measure(it.name).title, *(cell(own_measure(it.name, seat)) for seat in seats)]
        for it in layout.seated
    ]
    head = ["By seat", *(f"Player {seat + 1}" for seat in seats)]
    return document.table(head, rows) if rows else []


def rules_named(rules: RuleSet, origin: str = "") -> str:
    """The game, where its code is from, its players and what differs from the defaults."""
    changes = changes_named(rules, rules.changes())
    game = f"{title_of(rules.game)} {origin}".strip()
    title = f"{game}, {plural(rules.players, 'player')}"
    return f"{title} ({changes})" if changes else title


def games_named(games: int) -> str:
    return f"{games:,} game{'s' * (games != 1)}"


def changes_named(rules: RuleSet, changes: Sequence[Change]) -> str:
    return some([change_words(rules, it) for it in changes], _MOST_CHANGES_NAMED, "; ", "; ")


def bots_named(game: Game, bots: Sequence[str]) -> str:
    """As in "Standard bots", or each seat's if they differ."""
    titles = [bot_title(game, name) for name in bots]
    if len(set(titles)) > 1:
        return ", ".join(titles)
    return re.sub(r"( bot)?( \(.*\))?$", r" bots\2", titles[0], count=1)


def about_bots(game: Game, bots: Sequence[str]) -> list[str]:
    """A remark, if the figures rest on the bot that stands in for a game's own."""
    if game.bots or "heuristic" not in bots:
        return []
    return [
        "This game has no bot of its own, so the Standard bot looks only one move ahead, and "
        "may play worse than the Random bot. Check a finding with the Learnt bot."
    ]


def measure_frame(measures: dict[str, Measure], rows: Iterable[dict[str, Any]]) -> "pd.DataFrame":
    import pandas as pd

    described = [
        {"title": measure.title, **row, "definition": measure.definition}
        for measure, row in zip(measures.values(), rows)
    ]
    return pd.DataFrame(described, index=pd.Index(list(measures), name="measure"))
