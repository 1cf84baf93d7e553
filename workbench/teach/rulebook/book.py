"""A game's rulebook and player aid, with the numbers and rulings of a variant."""

import dataclasses
import functools
import re
from collections.abc import Callable, Sequence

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

from ..templates import fill, values_of
from . import examples, listings

RULEBOOK = Format("rulebook")
_VERSION = re.compile(r"\s*<!--\s*format_version\s*=\s*(\d{1,9})\s*-->")
_DECISIONS_WATCHED = 300
_APPENDICES = {"rulings": "Rulings", "stand-ins": "Stand-ins", "credit": "Credit"}


@dataclasses.dataclass(frozen=True)
class Rulebook:
    """`problems` are the formulas and examples that these values have broken."""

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


def _compared(name: str, rules: RuleSet, baseline: RuleSet | None) -> Rulebook:
    checked_rules(rules)
    baseline = baseline or rules.baseline()
    source = source_of(rules.game, name)
    book = _written(name, source, rules, _examples_stamp(rules.game))
    if rules == baseline:
        return book
    old = _written(name, source, baseline, _examples_stamp(rules.game))
    return Rulebook(rules, highlighted(old.blocks, book.blocks), book.problems)


def _examples_stamp(game: Game) -> bytes:
    folder = data_folder(game)
    path = folder / "examples.toml" if folder else None
    return read_bytes(path, RULEBOOK.limit) if path and path.is_file() else b""


@functools.lru_cache(maxsize=16)
def _written(name: str, source: str | None, rules: RuleSet, _examples: bytes) -> Rulebook:
    """The files' contents are arguments so that an edited file is never served from the cache."""
    writer = _Writer(rules)
    with reading(name):
        blocks = writer.write(source if source is not None else _plain_source(rules.game, name))
    if name == "rulebook.md":
        for tag, title in _APPENDICES.items():
            if tag not in writer.used and (more := writer.makers[tag]("")):
                blocks += [document.heading(title), *more]
    problems = [f"{name}, {problem}" for problem in writer.problems]
    return Rulebook(rules, _anchored(blocks, rules.game), problems)


def _plain_source(game: Game, name: str) -> str:
    """For a game that has no such text: all that can be told from its code."""
    if name == "aid.md":
        return "{% decisions %}\n## Values\n{% values %}"
    parts = "## Components\n{% components %}\n" if game.components else ""
    return f"{parts}## Play\n{{% setup %}}\n{{% decisions %}}\n## Values\n{{% values %}}"


class _Writer:
    def __init__(self, rules: RuleSet) -> None:
        self.rules, game = rules, rules.game
        self.problems: list[str] = []
        self.used: set[str] = set()
        self.makers: dict[str, Callable[[str], list[Block]]] = {
            "example": self._example,
            "table": lambda words: listings.rows(
                rules, (words or "?").split()[0], words.split()[1:]
            ),
            "rulings": lambda _: listings.settings(rules, RULING),
            "stand-ins": lambda _: listings.settings(rules, STAND_IN),
            "values": lambda _: listings.settings(rules),
            "credit": lambda _: [document.paragraph(game.credit)] if game.credit else [],
            "components": lambda _: listings.components(rules),
            "setup": lambda _: self._setup(),
            "decisions": lambda _: self._decisions(),
        }
        self._inserts: dict[str, list[Block]] = {}
        self._examples = examples.examples_of(game)

    def write(self, source: str) -> list[Block]:
        directives = {tag: functools.partial(self._insert, tag) for tag in self.makers}
        text = fill(source, values_of(self.rules), directives=directives, problems=self.problems)
        return parse(text, self._inserts)

    def _insert(self, tag: str, words: str) -> str:
        self.used.add(tag)
        try:
            with guarded():
                blocks = self.makers[tag](words)
        except WorkbenchError as error:
            self.problems.append(f"{tag} {words}: {error}")
            remark = f"This {tag} does not work under these values. {error}"
            blocks = [document.note(remark)]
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


def _anchored(blocks: list[Block], game: Game) -> list[Block]:
    """A heading is an anchor. So is a rule's title in bold at the start of any other block."""
    free = {document.slug(rule) for rule in game.named_rules or ()}
    free -= {document.slug(block.text) for block in blocks if block.kind == "heading"}
    taken: set[str] = set()
    result = []
    for block in blocks:
        lead = block.runs[0].text if block.runs and block.runs[0].bold else ""
        anchor = document.slug(block.text if block.kind == "heading" else lead)
        if anchor not in taken and (block.kind == "heading" or anchor in free):
            taken.add(anchor)
            block = dataclasses.replace(block, anchor=anchor)
        result.append(block)
    return result
