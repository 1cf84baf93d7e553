"""How the result of a run shows itself: a heading, charts, a table and remarks."""

import dataclasses
from collections.abc import Callable, Iterable

import htpy as h

from workbench.documents import document
from workbench.documents.display import Displayed
from workbench.documents.document import Block, Run
from workbench.documents.html import as_html, for_notebook
from workbench.documents.text import as_text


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
    heading: str, pictures: Callable[[], h.Node], table: Iterable[Block], remarks: Iterable[str]
) -> list[Block]:
    return [
        document.paragraph(Run(heading, bold=True)),
        document.on_screen(h.div(style="display:flex;flex-wrap:wrap;gap:8px")[pictures]),
        *table,
        *map(document.paragraph, remarks),
    ]
