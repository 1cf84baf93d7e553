"""What is wrong with a game's rulebook, player aid and course."""

from collections.abc import Iterator

from workbench.documents import document
from workbench.documents.markdown import as_markdown
from workbench.engine.rulesets.registry import title_of
from workbench.engine.rulesets.ruleset import RuleSet
from workbench.errors import WorkbenchError, suggestion

from .lessons.attempts import Attempt
from .lessons.course import Course, Lesson, course_of
from .rulebook.book import player_aid, reference, rulebook, source_of
from .stage import fixed_values
from .templates import fill, readings, values_of


def problems(rules: RuleSet) -> list[str]:
    """Empty for a game that is taught without fault, and for one that has no texts at all."""
    try:
        course = course_of(rules.game)
        return [*rulebook_problems(rules), *course_problems(course, rules)]
    except WorkbenchError as error:
        return [str(error)]


def rulebook_problems(rules: RuleSet) -> Iterator[str]:
    book = rulebook(rules)
    yield from (*book.problems, *player_aid(rules).problems)
    if source_of(rules.game, "rulebook.md") is None:
        return
    for rule in rules.game.named_rules or ():
        if not book.anchor(rule):
            yield f'rulebook.md has no heading or bold lead-in for the rule "{rule}".'
    anchors = {f"#{block.anchor}" for block in book.blocks}
    for run in (run for block in book.blocks for cell in block.cells for run in cell):
        if run.link.startswith("#") and run.link not in anchors:
            yield f"rulebook.md links to {run.link}. {suggestion(run.link, anchors)}"


def course_problems(course: Course, rules: RuleSet) -> Iterator[str]:
    for number, lesson in enumerate(course.lessons, 1):
        try:
            found = list(lesson_problems(lesson, rules))
        except WorkbenchError as error:
            found = [str(error)]
        yield from (f'Lesson {number}, "{lesson.title}": {problem}' for problem in found)
    for text in (course.welcome, course.finale.text):
        fill(text, values_of(rules))
    rules.tweak(fixed_values(course.finale.set, values_of(rules)))


def lesson_problems(lesson: Lesson, rules: RuleSet) -> Iterator[str]:
    game, attempt = rules.game, Attempt(lesson, rules)
    titles = [str(rule) for rule in game.named_rules or ()]
    for goal in lesson.goals:
        for name, known in ((goal.rule or goal.no_rule, titles), (goal.action, game.actions)):
            if name and known and name not in known:
                yield f'a goal names "{name}". {suggestion(name, known)}'
    if lesson.layer and not attempt.layer:
        yield f'no heatmap is named "{lesson.layer}".'
    if not lesson.hints:
        yield "it has no hint."
    broken: list[str] = []
    for text in (lesson.idea, lesson.task, *lesson.hints):
        attempt.worded(text, broken)

    verdict = attempt.follow(lesson.wrong)
    if verdict.outcome == "refused" and not verdict.rule:
        yield f"`wrong` must be something that a learner could try. {verdict.text}"
    elif verdict.outcome not in ("refused", "missed"):
        yield f"`wrong` must end in a refusal or a miss, but {_standing(attempt)}"
    for goal in lesson.goals:
        attempt.worded(goal.otherwise, broken)

    verdict = attempt.follow(lesson.solution)
    if verdict.outcome != "solved":
        yield f"`solution` must solve it, but {_standing(attempt)}"
    elif len(attempt.own_decisions()) < len(lesson.solution):
        yield f"it is solved after {len(attempt.own_decisions())} decisions of `solution`."
    else:
        attempt.worded(lesson.success, broken)
        yield from _unplayed_replies(attempt)
    yield from broken


def _standing(attempt: Attempt) -> str:
    match, verdict = attempt.match, attempt.verdict
    if verdict.outcome == "open":
        return f"the try is still open: {match.prompt} ({', '.join(match.choices[:12])})"
    return f"it is {verdict.outcome}: {verdict.text}"


def _unplayed_replies(attempt: Attempt) -> Iterator[str]:
    own = attempt.own_decisions()
    made = [m.decision.choice for m in attempt.since_start() if m.decision and m not in own]
    for reply, choice in zip(attempt.lesson.replies, made):
        if choice not in readings(reply, attempt.values):
            yield f'the reply "{reply}" is not legal, so the bot played "{choice}".'


def untaught(course: Course, rules: RuleSet) -> tuple[list[str], list[str]]:
    """The actions, and the named rules, that no lesson plays or names."""
    met: set[str] = set()
    texts = []
    for lesson in course.lessons:
        attempt = Attempt(lesson, rules)
        texts += [attempt.idea, attempt.task]
        for script in (lesson.wrong, lesson.solution):
            verdict = attempt.follow(script)
            texts.append(verdict.text)
            met.add(verdict.rule)
        for moment in attempt.match.now.past():
            met |= {event.rule for event in moment.events}
            met.add(moment.decision.choice.action if moment.decision else "")
    told = " ".join(" ".join(texts).casefold().split())

    def left(names: list[str]) -> list[str]:
        return [name for name in names if name not in met and name.casefold() not in told]

    return left(list(rules.game.actions)), left(list(map(str, rules.game.named_rules or ())))


def docs_files(rules: RuleSet) -> dict[str, str]:
    """The game's page for docs/games/ and its diagrams, by their paths in that folder."""
    game = rules.game
    blocks = [document.heading(title_of(game), 1), *reference(rules)]
    page, pictures = as_markdown(blocks, game.name)
    origin = f"<!-- Written from data/{game.data}/ by `python -m workbench.teach {game.name}`. -->"
    return {f"{game.name}.md": f"{origin}\n\n{page}", **pictures}
