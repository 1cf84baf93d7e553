"""How a result shows itself in a terminal and in a notebook."""

import abc

from .document import Block
from .html import as_html, for_notebook
from .text import as_text


class Displayed(abc.ABC):
    @abc.abstractmethod
    def blocks(self) -> list[Block]: ...

    def __repr__(self) -> str:
        return as_text(self.blocks())

    def _repr_html_(self) -> str:
        return for_notebook(as_html(self.blocks()))
