"""The kit's written parts: rulebook, player aid, list of changes and playtest sheet."""

from collections.abc import Sequence

from reportlab.lib.units import mm

from workbench.documents import document
from workbench.documents.document import Block, Run
from workbench.documents.pdf.paper import Paper
from workbench.documents.pdf.typesetter import Typesetter
from workbench.engine.rulesets.registry import title_of
from workbench.engine.rulesets.ruleset import RuleSet
from workbench.kit import plural
from workbench.teach.rulebook import changes
from workbench.teach.rulebook.book import player_aid, rulebook

from ..forecast import Forecast
from ..pace import Pace
from .components import Printable, surplus

_GAMES_ON_A_SHEET = 7
_UNCHANGED = "This kit plays by the original rules, so there is nothing to swap or to relearn."
_QUESTIONS = (
    "Which rules needed explaining twice, or were played wrongly?",
    "When did the game feel decided? When did it drag?",
    "What should the next variant change?",
)


def _opening(title: str, rules: RuleSet) -> list[Block]:
    about = ", ".join(filter(None, [rules.name, plural(rules.players, "player")]))
    return [document.heading(title, 1), document.paragraph(Run(about, italic=True))]


def rulebook_pdf(paper: Paper, rules: RuleSet, baseline: RuleSet) -> bytes:
    blocks, setter = rulebook(rules, baseline).blocks, Typesetter(paper)
    opening = _opening(title_of(rules.game), rules)
    return setter.pdf("Rulebook", setter.story([*opening, *changes.key(blocks), *blocks]))


def aid_pdf(paper: Paper, rules: RuleSet, baseline: RuleSet) -> bytes:
    """At the table only the rules in force matter, so the baseline's words are left out."""
    blocks = document.without_old(player_aid(rules, baseline).blocks)
    setter = Typesetter(paper, 11)
    title = document.heading(f"{title_of(rules.game)}: player aid", 1)
    return setter.pdf("Player aid", setter.story([title, *blocks]), one_page=True)


def changes_pdf(
    paper: Paper,
    rules: RuleSet,
    baseline: RuleSet,
    parts: Sequence[Printable],
    old_parts: Sequence[Printable],
) -> bytes:
    blocks = _opening(f"{title_of(rules.game)}: what changed", rules)
    blocks += changes.in_values(rules, baseline, _UNCHANGED)
    for title, swapped in (
        ("Take out of the box", surplus(old_parts, parts)),
        ("Put in", surplus(parts, old_parts)),
    ):
        blocks += [document.heading(title), *map(_swapped, swapped)] if swapped else []
    blocks += changes.in_words(rules, baseline)
    setter = Typesetter(paper)
    return setter.pdf("What changed", setter.story(blocks))


def _swapped(part: Printable) -> Block:
    corner = f" ({part.corner})" if part.corner else ""
    return document.item(f"{plural(part.copies, part.kind)}: ", Run(part.title, bold=True), corner)


def sheet_pdf(paper: Paper, forecast: Forecast, pace: Pace) -> bytes:
    rules, setter = forecast.rules, Typesetter(paper, 9.5)
    blocks = [
        *_opening(f"{title_of(rules.game)}: playtest sheet", rules),
        document.heading("What the simulation predicts"),
        *forecast.predictions(pace),
        document.heading("What happened"),
        document.paragraph(
            "Number the seats in turn order. Each player's turn counts as one turn."
        ),
    ]
    scores = [f"Score {seat + 1}" for seat in range(rules.players)] * bool(rules.game.score)
    winner = {"seat": "Winner's seat", "team": "Winner", "table": "Win or loss"}[rules.sides.kind]
    head = ["Date", "Players", winner, *scores, "Turns", "Minutes", "Notes"]
    column = min(19 * mm, setter.width / (len(head) + 0.5))
    widths = [*[column] * (len(head) - 1), setter.width - column * (len(head) - 1)]
    form = document.table(head, [[""] * len(head)] * _GAMES_ON_A_SHEET)
    story = [*setter.story(blocks), setter.table(form, widths, [None, *[8 * mm] * len(form[1:])])]
    questions = [Block("row", ((Run(question),),)) for question in _QUESTIONS]
    story.append(setter.table(questions, [setter.width], [17 * mm] * len(questions)))
    return setter.pdf("Playtest sheet", story, one_page=True)
