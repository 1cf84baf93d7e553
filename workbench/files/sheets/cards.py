"""Imports a table from a sheet: picks the tabs, gathers the rows, and accounts for what it did."""

import dataclasses
import re
from collections.abc import Iterator, Sequence
from typing import Any

import htpy as h

from workbench.documents.html import for_notebook
from workbench.engine.rulesets.ruleset import Change, RuleSet
from workbench.errors import WorkbenchError, some, suggestion
from workbench.gamecode.guard import guarded
from workbench.kit import plural

from ..atomic import FilePath, as_path
from ..changes import described
from ..formats import reading
from ..validation import refusal
from .books.cells import Book, SheetLine, Tab, loose, words
from .books.tabs import read_tabs
from .headings import Headings
from .questions import Inquiry
from .rows import CardRow, TabReading, read_tab
from .schema import COUNT, Schema, tables

ALL_TABS = "*"

_LEFTOVERS = re.compile(r"\b(old|cut|ideas?|backup|archived?|removed|unused|scrap\w*|rejected)\b")
_MOST_PROBLEMS = 300
_MOST_LISTED = 8


class WhichTabError(WorkbenchError):
    """Several tabs could be meant. `tabs` are their names."""

    tabs: Sequence[str] = ()


@dataclasses.dataclass(frozen=True, repr=False)
class CardImport:
    """A sheet that has been read. Nothing has changed until you use its `rules`."""

    rules: RuleSet
    table: str
    account: list[str]
    """How the file was read: its kind, tabs, columns and card count, and all that was skipped."""
    changes: list[Change]

    def __str__(self) -> str:
        changes = [f"  {change}" for change in described(self.changes)]
        summary = f"{plural(len(changes), 'change')}:" if changes else "No value changes."
        return "\n".join([*self.account, summary, *changes])

    __repr__ = __str__

    def _repr_html_(self) -> str:
        return for_notebook(h.pre[str(self)])


def read_cards(rules: RuleSet, path: FilePath, table: str = "", tab: str = "") -> CardImport:
    """Replace a table, by default the cards, with the rows of a CSV, TSV, XLSX or ODS file.

    `tab` names the tabs to read, with commas between them, or is "*" for all. A path can carry it
    too: "deck.xlsx#Draft 2". Whatever is wrong or ambiguous is refused, all problems at once.
    """
    schema, (path, tab) = Schema(rules, table), _split(path, tab)
    with reading(path), guarded(60):
        book = read_tabs(path, Headings(schema).spellings, Inquiry())
        if not table:
            schema = _table_meant(rules, schema, book)
        headings = Headings(schema)
        readings = [read_tab(schema, headings, each) for each in _named(book, tab)]
        used, skipped = _chosen(schema, readings, bool(tab))
        rows, problems, repeats = _gathered(schema, [card for r in used for card in r.cards])
        problems[:0] = _problems(schema, book, readings, used, rows)
        if problems:
            raise refusal([f"{p[0].upper()}{p[1:]}." for p in problems], _MOST_PROBLEMS)
        if not rows:
            raise WorkbenchError(f"It has no rows. The columns are: {', '.join(schema.columns)}.")
        if len(rows) > schema.most_rows:
            raise WorkbenchError(f"It has {len(rows):,} rows. The limit is {schema.most_rows:,}.")
        if COUNT in schema.columns and set(rows) == set(schema.rows):
            rows = {name: rows[name] for name in schema.rows}  # A sorted deck is the same deck.
        new = rules.tweak({schema.key: rows})
    account = [f"{as_path(path).name} is {book.kind}.", *skipped]
    account += [line for each in used for line in _account(schema, each)]
    if repeats:
        account.append(f"Repeated rows count as copies: {some(repeats, _MOST_LISTED)}.")
    if book.guessed_encoding and (doubtful := [name for name in rows if not name.isascii()]):
        account.append(
            f"The encoding is a guess, so check these names: {some(doubtful, _MOST_LISTED)}."
        )
    copies = sum(row.get(COUNT, 1) for row in new[schema.key].values())
    account.append(f"{schema.title}: {plural(len(rows), 'row')}, {copies:,} with their copies.")
    return CardImport(new, schema.key, account, new.changes(rules))


def _split(path: FilePath, tab: str) -> tuple[FilePath, str]:
    file, mark, named = str(as_path(path)).rpartition("#")
    is_whole = tab or not mark or not file.lower().endswith((".xlsx", ".xlsm", ".ods"))
    return (path, tab) if is_whole else (file, named)


def _table_meant(rules: RuleSet, cards: Schema, book: Book) -> Schema:
    """The cards, unless the sheet has none of their headings and has another table's."""
    lines = [line for tab in book.tabs for line in tab.lines[:20]]

    def match(schema: Schema) -> tuple[bool, int]:
        headings = Headings(schema)
        found = [headings.columns_in(line) for line in lines]
        complete = [named for named in found if named >= set(schema.required)]
        most = max(map(len, complete), default=0)
        return most == len(schema.columns) and schema is cards, most if most > 1 else 0

    return max(
        [cards, *(Schema(rules, key) for key in tables(rules) if key != cards.key)], key=match
    )


def _named(book: Book, wanted: str) -> list[Tab]:
    if not wanted or wanted == ALL_TABS:
        return book.tabs
    tabs = {loose(tab.name): tab for tab in book.tabs}
    names = [wanted] if loose(wanted) in tabs else wanted.split(",")
    for name in names:
        if loose(name) not in tabs:
            hint = suggestion(name, [tab.name for tab in book.tabs if tab.name])
            raise WorkbenchError(f'It has no tab "{name.strip()}". {hint}')
    return [tabs[name] for name in dict.fromkeys(map(loose, names))]


def _chosen(
    schema: Schema, readings: list[TabReading], asked: bool
) -> tuple[list[TabReading], list[str]]:
    """The tabs to use, and a line on each of the others."""
    holding = [each for each in readings if each.cards or each.problems]
    holding = [r for r in holding if r.layouts[0].header or _knows(schema, r)] or holding
    current = [r for r in holding if not (r.tab.hidden or _LEFTOVERS.search(words(r.tab.name)))]
    used = holding if asked else current or holding
    if len(used) > 1 and not asked:
        decks = [[(card.name, card.cells) for card in each.cards] for each in used]
        names = [name for deck in decks for name in dict(deck)]
        if all(deck == decks[0] for deck in decks) and not any(r.problems for r in used):
            used = used[:1]
        elif len(set(names)) < len(names) or not all(_knows(schema, each) for each in used):
            tabs = [each.tab.name for each in used]
            error = WhichTabError(
                f"Several tabs could be meant: {some(tabs, _MOST_LISTED)}. Name one after the "
                f'path, as in FILE#{tabs[0]}, or several with commas, or "#{ALL_TABS}" for all.'
            )
            error.tabs = tabs
            raise error
    skipped = []
    for each in readings:
        if each.tab.name and not any(each is other for other in used):
            why = "holds no such table"
            if any(each is other for other in holding):
                why = "is hidden" if each.tab.hidden else "looks like a copy or like leftovers"
            elif each.unclear and each.tab.lines:
                why = f"was not understood: {each.unclear[0][1].problems[0].partition('. ')[0]}"
            skipped.append(f'Skipped the tab "{each.tab.name}", which {why}.')
    return used, skipped


def _knows(schema: Schema, reading: TabReading) -> bool:
    return any(card.name in schema.rows for card in reading.cards)


def _gathered(schema: Schema, cards: list[CardRow]) -> tuple[dict[str, Any], list[str], list[str]]:
    """The rows by name, the names that clash, and those whose repeats are copies."""
    firsts: dict[str, CardRow] = {}
    rows: dict[str, dict[str, Any]] = {}
    problems, repeats = [], []
    for card in cards:
        first = firsts.setdefault(card.name if card.name in schema.rows else loose(card.name), card)
        if first is card:
            rows[card.name] = dict(card.cells)
        elif COUNT in schema.columns and not card.counted and card.cells == first.cells:
            rows[first.name][COUNT] = rows[first.name].get(COUNT, 1) + 1
            repeats.append(first.name)
        else:
            problems.append(
                f'{card.place}: "{card.name}" is also in {first.place}. Rename one, or keep one row'
            )
    return rows, problems, list(dict.fromkeys(repeats))


def _problems(
    schema: Schema,
    book: Book,
    readings: list[TabReading],
    used: list[TabReading],
    rows: dict[str, Any],
) -> list[str]:
    def loses_a_card(lines: list[SheetLine]) -> bool:
        names = (schema.known(cell.text) for line in lines[:300] for cell in line.cells.values())
        return any(name and name not in rows for name in names)

    problems = []
    for each in readings:
        taken = any(each is other for other in used)
        found = [*book.problems, *(each.problems if taken else ())]
        in_play = taken or not (each.tab.hidden or _LEFTOVERS.search(words(each.tab.name)))
        for lines, unclear in each.unclear:
            if lines and (not used or (in_play and (unclear.serious or loses_a_card(lines)))):
                found += [(lines[0].number, problem) for problem in unclear.problems]
            elif lines:
                each.note("Skipped with the rows under it, as some other table", lines[0])
        found.sort(key=lambda problem: problem[0])
        problems += [f"{each.tab.place(number)}: {problem}" for number, problem in found]
    return problems


def _account(schema: Schema, reading: TabReading) -> Iterator[str]:
    tab, said = reading.tab, []
    if tab.name:
        yield f'Read {plural(len(reading.cards), "row")} from the tab "{tab.name}".'
    for layout in reading.layouts:
        columns = [
            f"{column} from {layout.listed(layout.places[column])}"
            + (", going by its contents" if layout.header and column in layout.inferred else "")
            for column in schema.columns
            if column in layout.places
        ]
        lead = "Columns" if layout.header else "Columns, going by their contents"
        said.append(f"{lead}: {'; '.join(columns)}.")
        if layout.unused:
            said.append(f"Ignored: {layout.listed(layout.unused)}.")
        for column in schema.columns:
            if column not in layout.places:
                kept = "each row has" if column == COUNT else "rows keep theirs, and new rows get"
                said.append(f"No column gives the {column}, so {kept} {schema.default(column)!r}.")
    yield from dict.fromkeys(said)
    yield from (
        f"{remark}: {some(places, _MOST_LISTED)}." for remark, places in reading.notes.items()
    )
