"""A game's rulebook and player aid, with the numbers and rulings of a variant."""

import dataclasses
import functools
import re
from collections.abc import Callable, Collection, Sequence

from workbench.documents import document
from workbench.documents.document import Block, Run
from workbench.documents.highlights import highlighted
from workbench.documents.markdown import PLACEHOLDER, parse
from workbench.engine.play.match import Match
from workbench.engine.rulesets.registry import data_folder
from workbench.engine.rulesets.ruleset import RuleSet, checked_rules
from workbench.errors import WorkbenchError, suggestion
from workbench.files.formats import Format, check_format, reading
from workbench.files.text import read_bytes, read_text
from workbench.gamecode.guard import guarded
from workbench.kit import RULING, STAND_IN, Game
from workbench.kit.flow.playing import decision_name
from workbench.kit.parameters import readable

from ..templates import fill, values_of
from . import examples, listings

RULEBOOK = Format("rulebook")
_VERSION = re.compile(r"\s*<!--\s*format_version\s*=\s*(\d{1,9})\s*-->")
_DECISIONS_WATCHED = 300
_CALLED = {"rulebook.md": "rulebook", "aid.md": "player aid"}
_GAP = "\ue001"
"""Marks where a formula failed."""
_APPENDICES = {"rulings": "Rulings", "stand-ins": "Stand-ins", "credit": "Credit"}


@dataclasses.dataclass(frozen=True)
class Rulebook:
    """`blocks` are for players, and leave out any example or passage that these values have
    broken. `problems` tell the designer of each."""

    rules: RuleSet
    blocks: Sequence[Block]
    problems: Sequence[str] = ()

    def anchor(self, rule: str) -> str:
        """Where a rule that the log names is explained, or "" if it is not."""
        wanted = document.slug(rule)
        return wanted if any(block.anchor == wanted for block in self.blocks) else ""

    def section(self, rule: str) -> Sequence[Block]:
        """The blocks that explain one rule."""
        anchors = [block.anchor for block in self.blocks]
        if not self.anchor(rule):
            return []
        first = self.blocks[start := anchors.index(document.slug(rule))]
        if first.kind == "row":
            return [next(x for x in self.blocks[start::-1] if x.kind == "head"), first]
        for end, block in enumerate(self.blocks[start + 1 :], start + 1):
            deeper = block.kind == first.kind and block.level > first.level
            if not deeper and (first.kind != "heading" or block.kind == "heading"):
                return self.blocks[start:end]
        return self.blocks[start:]


def rulebook(rules: RuleSet, baseline: RuleSet | None = None) -> Rulebook:
    """The rules, with whatever differs from the baseline marked."""
    return _compared("rulebook.md", rules, baseline)


def player_aid(rules: RuleSet, baseline: RuleSet | None = None) -> Rulebook:
    return _compared("aid.md", rules, baseline)


def source_of(game: Game, name: str) -> str | None:
    folder = data_folder(game)
    if folder is None or not (path := folder / name).is_file():
        return None
    with reading(path):
        text = read_text(path, RULEBOOK.limit)
        if version := _VERSION.match(text):
            check_format({"format_version": int(version[1])}, RULEBOOK)
        return text[version.end() :] if version else text


def reference(rules: RuleSet) -> Sequence[Block]:
    """The rulebook for the docs, in which each value that is listed also has its key."""
    source = source_of(rules.game, "rulebook.md")
    return _written("rulebook.md", source, rules, _examples_stamp(rules.game), keys=True).blocks


def _compared(name: str, rules: RuleSet, baseline: RuleSet | None) -> Rulebook:
    checked_rules(rules)
    baseline = baseline or rules.baseline()
    source = source_of(rules.game, name)
    new = _written(name, source, rules, _examples_stamp(rules.game))
    if rules == baseline:
        return Rulebook(rules, new.blocks, new.problems)
    old = _written(name, source, baseline, _examples_stamp(rules.game))
    # An example that is left out is no change of the rules, so it is not shown struck through.
    kept = [block for block, tag in zip(old.blocks, old.tags) if tag not in new.left_out]
    return Rulebook(rules, highlighted(kept, new.blocks), new.problems)


@dataclasses.dataclass(frozen=True)
class _Draft:
    blocks: list[Block]
    tags: list[str]
    """For each block, the tag that made it, such as "example tie", or ""."""
    left_out: Collection[str]
    problems: list[str]


def _examples_stamp(game: Game) -> bytes:
    folder = data_folder(game)
    path = folder / "examples.toml" if folder else None
    return read_bytes(path, RULEBOOK.limit) if path and path.is_file() else b""


@functools.lru_cache(maxsize=16)
def _written(
    name: str, source: str | None, rules: RuleSet, _examples: bytes, keys: bool = False
) -> _Draft:
    """The files' contents are arguments so that an edited file is never served from the cache."""
    writer = _Writer(rules, keys)
    with reading(name):
        blocks = writer.write(source if source is not None else _plain_source(rules.game, name))
    if name == "rulebook.md":
        for tag, title in _APPENDICES.items():
            if tag not in writer.used and (more := writer.makers[tag]("")):
                blocks += [document.heading(title), *more]
    lead = f"The {_CALLED[name]} leaves out"
    problems = [f"{lead} {what}" for what in writer.left_out.values()]
    problems += [f"{lead} a passage. See {name}, {problem}" for problem in writer.failed_formulas]
    tags = [writer.tags.get(id(block), "") for block in blocks]
    return _Draft(_anchored(blocks, rules, source or ""), tags, writer.left_out, problems)


def _plain_source(game: Game, name: str) -> str:
    """For a game that has no such text: all that can be told from its code."""
    if name == "aid.md":
        return "{% decisions %}\n## Values\n{% values %}"
    parts = "## Components\n{% components %}\n" if game.components else ""
    return f"{parts}## Play\n{{% setup %}}\n{{% decisions %}}\n## Values\n{{% values %}}"


class _Writer:
    def __init__(self, rules: RuleSet, keys: bool) -> None:
        self.rules, game = rules, rules.game
        self.failed_formulas: list[str] = []
        self.left_out: dict[str, str] = {}
        self.tags: dict[int, str] = {}
        self.used: set[str] = set()
        self.makers: dict[str, Callable[[str], list[Block]]] = {
            "example": self._example,
            "table": lambda words: listings.rows(
                rules, (words or "?").split()[0], words.split()[1:]
            ),
            "rulings": lambda _: listings.settings(rules, RULING, keys),
            "stand-ins": lambda _: listings.settings(rules, STAND_IN, keys),
            "values": lambda _: listings.settings(rules, None, keys),
            "credit": lambda _: [document.paragraph(game.credit)] if game.credit else [],
            "components": lambda _: listings.components(rules),
            "setup": lambda _: self._setup(),
            "decisions": lambda _: self._decisions(),
        }
        self._inserts: dict[str, list[Block]] = {}
        self._examples = examples.examples_of(game)

    def write(self, source: str) -> list[Block]:
        """Players get only what could be worked out."""
        text = fill(
            source,
            values_of(self.rules),
            directives={tag: functools.partial(self._insert, tag) for tag in self.makers},
            problems=self.failed_formulas,
            unknown=_GAP,
        )
        blocks: list[Block] = []
        for block in parse(text, self._inserts):
            if block.kind == "row" and (not blocks or blocks[-1].kind not in ("head", "row")):
                continue  # Its table has lost its head.
            if not (self.failed_formulas and _GAP in block.text):
                blocks.append(block)
        return blocks

    def _insert(self, tag: str, words: str) -> str:
        self.used.add(tag)
        whole = f"{tag} {words}"
        try:
            with guarded():
                blocks = self.makers[tag](words)
        except WorkbenchError as error:
            what = f'{tag} "{readable(words)}"' if words else tag
            self.left_out[whole], blocks = f"the {what}. {error.in_words}", []
        self.tags |= {id(block): whole for block in blocks}
        self._inserts[key := f"{PLACEHOLDER}{len(self._inserts)}"] = blocks
        return f"\n\n{key}\n\n"

    def _example(self, name: str) -> list[Block]:
        if name not in self._examples:
            hint = suggestion(name, self._examples)
            raise WorkbenchError(f'examples.toml has no example "{name}". {hint}')
        return examples.worked(document.slug(name), self._examples[name], self.rules)

    def _setup(self) -> list[Block]:
        if not Match(self.rules).scene().board.cells:
            return []
        opening = examples.WorkedExample(caption="The table as a game begins:")
        return examples.worked("setup", opening, self.rules)

    def _decisions(self) -> list[Block]:
        """The questions that one bot game puts, and an instance of each rule that it applies."""
        match = Match(self.rules, 1, "random")
        asked: dict[str, tuple[str, Sequence[str]]] = {}
        applied: dict[str, str] = {}
        while not match.over and match.now.decisions < _DECISIONS_WATCHED:
            asked.setdefault(decision_name(match.state), (match.prompt, match.choices))
            match.play_bot()
            for event in (event for event in match.now.events if event.rule):
                applied.setdefault(event.rule, match.named(event.text))
        sides = self.rules.sides
        allied = "The table wins or loses as one." * (sides.together and sides.players > 1)
        opening = f"{allied or sides.roster} A player is asked to decide:"
        blocks = [document.paragraph(opening.strip())]
        for prompt, choices in asked.values():
            blocks.append(document.item(f"{prompt} For instance: {', '.join(choices[:4])}."))
        if applied:
            blocks.append(document.paragraph("The rules at work, as a simulated game tells them:"))
        return blocks + [
            document.item(Run(f"{r}. ", bold=True), text) for r, text in applied.items()
        ]


def _anchored(blocks: list[Block], rules: RuleSet, source: str) -> list[Block]:
    """A heading is an anchor. So is a rule's title in bold at the start of any other block."""
    named, glossary = list(map(str, rules.game.named_rules or ())), values_of(rules).glossary
    # The log and the links know a title by its words as they were, whatever a card is now called.
    titles = [*re.findall(r"^#+ +(.*\S)", source, re.M), *named] if glossary else []
    written = {"".join(glossary.pieces(x, prose=" ")).rstrip(".:"): x for x in titles}

    def slug(title: str) -> str:
        return document.slug(written.get(title.strip().rstrip(".:"), title))

    free = set(map(document.slug, named))
    free -= {slug(block.text) for block in blocks if block.kind == "heading"}
    taken: set[str] = set()
    result = []
    for block in blocks:
        lead = block.runs[0].text if block.runs and block.runs[0].bold else ""
        anchor = slug(block.text if block.kind == "heading" else lead)
        if anchor not in taken and (block.kind == "heading" or anchor in free):
            taken.add(anchor)
            block = dataclasses.replace(block, anchor=anchor)
        result.append(block)
    return result
