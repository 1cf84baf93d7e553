"""The journal for playtesters: what changed, why, and what to expect, with no statistics."""

import itertools
from collections.abc import Iterator, Sequence

import htpy as h

from workbench.documents import document
from workbench.documents.document import Block, Run
from workbench.documents.html import as_html, render
from workbench.documents.markdown import as_markdown
from workbench.documents.text import as_text
from workbench.engine.rulesets.wording import changes_hint
from workbench.errors import WorkbenchError, some
from workbench.files.atomic import FilePath, as_path, write_atomic
from workbench.kit.parameters import readable

from .beside import Occasion, day_of
from .code import CodeEdit
from .entries import JournalEntry

ENDINGS = ".html", ".pdf", ".md", ".txt"
_STYLE = "font:16px/1.5 system-ui,sans-serif;max-width:42em;margin:2em auto;padding:0 1em"
_MOST_NAMED = 8
_NO_RULES = {"GAME"}

Listed = tuple[JournalEntry | Occasion, Sequence[CodeEdit]]
"""With the edits that came before it."""


def changelog(title: str, listed: Sequence[Listed]) -> list[Block]:
    """From the journal's list, newest first. Rules that were compared twice are told once."""
    told: list[tuple[str, list[Block]]] = []
    entries = [x for x, _ in listed if isinstance(x, JournalEntry) and x.in_changelog]
    seen, before = set[str](), None
    for it, edits in reversed(listed):
        if isinstance(it, Occasion):
            if it.kind == "playtest":
                hint = "" if it.rules.name else changes_hint(it.rules)
                played = Run(f"{it.title}{f' ({hint})' * bool(hint)}.", italic=True)
                told.append((day_of(it.date), [document.paragraph(played)]))
        elif it.in_changelog and it.subject not in seen and (it.words or edits or not it.one_code):
            seen.add(it.subject)
            alike = [other for other in entries if other.subject == it.subject]
            parts = _entry(alike, before, [*it.edits, *edits], len(seen))
            told.append((day_of(it.date), list(parts)))
            before = it
    blocks = [document.heading(f"{title}: what has changed", 1)]
    for day, group in itertools.groupby(reversed(told), key=lambda part: part[0]):
        blocks += [document.heading(day), *(block for _, part in group for block in part)]
    return blocks if told else [*blocks, document.paragraph("Nothing has changed yet.")]


def _entry(
    alike: Sequence[JournalEntry],
    before: JournalEntry | None,
    edits: Sequence[CodeEdit],
    number: int,
) -> Iterator[Block]:
    """Its name and reason are the latest, and what to expect comes from the most games."""
    entry = max(alike, key=lambda it: it.games)
    name = next((it.variant.name for it in alike if it.variant.name), "")
    changes, base = list(entry.words), entry.baseline
    against = f"“{base.name}”" if base.name else "the original rules"
    against = f"an earlier version ({base.hint})" if base.hint and not base.name else against
    opening = f"Changed from {against}:"
    same_start = before and before.baseline.values == base.values
    if before and same_start and set() < set(before.words) < set(changes):
        changes = [line for line in changes if line not in before.words]
        opening = "On top of the version before:"
    parts = [x for edit in edits for x in edit.parts if x not in _NO_RULES]
    rewritten = list(dict.fromkeys(readable(x.lower() if x.isupper() else x) for x in parts))
    if rewritten:
        changes.append(f"Rewritten in the rules: {some(rewritten, _MOST_NAMED)}")
    elif not changes:
        changes.append("A rule was rewritten")
    yield document.heading(name or f"Version {number}", 3)
    yield document.paragraph(opening)
    yield from map(document.item, changes)
    if reason := next((it.reason for it in alike if it.reason), ""):
        yield document.paragraph(Run("Why: ", bold=True), " ".join(reason.split()))
    # A headline gives its figures after a colon.
    sure = [x.partition(": ")[0].rstrip(".") + "." for x in entry.headline if "an't tell" not in x]
    if sure and entry.bots_can_judge and (entry.words or not entry.one_code):
        lead = Run(f"In simulated games, against {against}: ", bold=True)
        yield document.paragraph(lead, " ".join(sure))
    elif not entry.bots_can_judge:
        yield document.paragraph("Simulated games could not judge this, so watch for it.")


def write_changelog(blocks: Sequence[Block], path: FilePath) -> None:
    title, ending = blocks[0].text, as_path(path).suffix.lower()
    if ending not in ENDINGS:
        raise WorkbenchError(f'A changelog ends in {", ".join(ENDINGS)}, unlike "{path}".')
    if ending == ".pdf":
        from workbench.documents.pdf.paper import Paper
        from workbench.documents.pdf.typesetter import Typesetter

        setter = Typesetter(Paper.named("A4", title))
        write_atomic(path, setter.pdf("Changelog", setter.story(blocks)))
        return
    if ending == ".html":
        size = h.meta(name="viewport", content="width=device-width")
        head = h.head[h.meta(charset="utf-8"), size, h.title[title]]
        text = render(h.html(lang="en")[head, h.body(style=_STYLE)[as_html(blocks)]])
    else:
        text = as_markdown(blocks, "")[0] if ending == ".md" else as_text(blocks) + "\n"
    write_atomic(path, text.encode())
