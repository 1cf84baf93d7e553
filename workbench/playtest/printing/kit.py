"""`print_kit`: all that a table needs to play a variant."""

import dataclasses
import threading
from collections.abc import Sequence
from pathlib import Path
from typing import Any

import htpy as h
from reportlab.lib.units import mm

from workbench.balance import GAMES
from workbench.balance.run.progress import Progress
from workbench.documents import document
from workbench.documents.html import for_notebook
from workbench.documents.pdf import fonts
from workbench.documents.pdf.paper import Paper
from workbench.documents.pdf.typesetter import Typesetter
from workbench.engine.bots.seats import Bots
from workbench.engine.rulesets.registry import title_of
from workbench.engine.rulesets.ruleset import RuleSet, checked_rules
from workbench.errors import WorkbenchError
from workbench.files.atomic import FilePath, as_path, write_atomic
from workbench.teach.rulebook.book import player_aid, rulebook

from ..forecast import forecast
from ..results.identity import variant_label
from ..results.records import FOLDER, Playtests
from . import boards, texts
from .cards import cards_pdf
from .components import Printable, printables, surplus
from .counters import counters_pdf

MOST_PIECES = 20_000
CELL_MM = range(10, 91)
_LONGEST_NAME = 40
# ReportLab's fonts keep their subsets in shared objects.
_printing = threading.Lock()


@dataclasses.dataclass(frozen=True)
class Kit:
    """The `files` that were written, and `notes` that the designer should read."""

    files: Sequence[Path]
    notes: Sequence[str]

    def __repr__(self) -> str:
        return "\n".join([*map(str, self.files), *self.notes])

    def _repr_html_(self) -> str:
        return for_notebook(h.pre[repr(self)])


def print_kit(
    rules: RuleSet,
    folder: FilePath,
    *,
    paper: str = "A4",
    changed_only: bool = False,
    baseline: RuleSet | None = None,
    cell_mm: float | None = None,
    playtests: FilePath = FOLDER,
    games: int = GAMES,
    bots: Bots = "heuristic",
    seed: int = 0,
    jobs: int | None = None,
    scheduler: Any = None,
    progress: Progress = True,
    cancel: threading.Event | None = None,
) -> Kit:
    """Write a variant's playtest kit into a folder, as PDFs on "A4" or "Letter" paper.

    `changed_only` prints only the cards that differ from the `baseline`, by default the game's
    defaults. `cell_mm` is the width of a board's cell. Real games in the `playtests` folder set
    the pace behind the predicted minutes. The rest is as for `simulate`.
    """
    checked_rules(rules)
    checked_rules(baseline := baseline or rules.baseline())
    if baseline.game is not rules.game:
        raise WorkbenchError(f"The baseline is of {baseline.game.name}, not of {rules.game.name}.")
    if cell_mm is not None and not (
        isinstance(cell_mm, int | float) and CELL_MM[0] <= cell_mm <= CELL_MM[-1]
    ):
        raise WorkbenchError(f"A cell is {CELL_MM[0]} to {CELL_MM[-1]} mm wide, not {cell_mm!r}.")
    target = kit_folder(folder)
    sheet = Paper.named(paper, f"{title_of(rules.game)} · {variant_label(rules, _LONGEST_NAME)}")
    parts, old_parts = printables(rules), printables(baseline)
    if (count := sum(part.copies for part in parts)) > MOST_PIECES:
        raise WorkbenchError(f"A kit holds at most {MOST_PIECES:,} pieces, and this has {count:,}.")

    predicted = forecast(rules, games, bots, seed, jobs, scheduler, progress, cancel)
    record = Playtests(rules, playtests)
    pace = record.pace(predicted)
    with _printing, fonts.noting_missing() as missing:
        documents = {
            "rulebook": texts.rulebook_pdf(sheet, rules, baseline),
            "player-aid": texts.aid_pdf(sheet, rules, baseline),
            "changes": texts.changes_pdf(sheet, rules, baseline, parts, old_parts),
            **_cards(sheet, parts, old_parts if changed_only else []),
            **_pieces(sheet, parts, cell_mm * mm if cell_mm else boards.cell_size(sheet, parts)),
            "playtest-sheet": texts.sheet_pdf(sheet, predicted, pace),
        }
    kit = write_kit({target / f"{name}.pdf": data for name, data in documents.items()})

    notes = [*rulebook(rules, baseline).problems, *player_aid(rules, baseline).problems]
    if missing:
        lacking = " ".join(sorted(missing)[:20])
        notes.append(f"No font here has these characters, which print as a box: {lacking}")
    return Kit(kit.files, [*notes, *kit.notes, *record.notices, *predicted.simulation.warnings])


def kit_folder(folder: FilePath) -> Path:
    if (target := as_path(folder)).exists() and not target.is_dir():
        raise WorkbenchError(f"{folder} is a file. The kit needs a folder.")
    return target


def write_kit(documents: dict[Path, bytes]) -> Kit:
    """Write a kit's files, and note any beside them that could pass for a part of it."""
    for file, data in documents.items():
        write_atomic(file, data)
    files = list(documents)
    others = (files[0].with_name(f"{name}.pdf") for name in ("cards", "board", "counters"))
    return Kit(
        files, [f"{x} is left from another kit." for x in others if x not in files and x.exists()]
    )


def _cards(paper: Paper, parts: list[Printable], owned: list[Printable]) -> dict[str, bytes]:
    cards = [part for part in parts if part.kind == "card"]
    if wanted := surplus(cards, owned):
        return {"cards": cards_pdf(paper, wanted)}
    # This replaces the cards of an earlier kit, which would otherwise pass for this one's.
    setter, remark = Typesetter(paper), document.paragraph("No card is new or changed.")
    return {"cards": setter.pdf("Cards", setter.story([remark]))} if cards else {}


def _pieces(paper: Paper, parts: list[Printable], cell: float) -> dict[str, bytes]:
    mats = [part for part in parts if part.kind == "board"]
    small = [part for part in parts if part.kind in ("tile", "counter")]
    return {
        **({"board": boards.boards_pdf(paper, mats, cell)} if mats else {}),
        **({"counters": counters_pdf(paper, small, cell)} if small else {}),
    }
