"""The words of a course: a lesson's idea and task, the verdict on a try, and the close."""

from collections.abc import Callable

import htpy as h

from workbench.documents.html import as_html, prose
from workbench.documents.markdown import escaped, parse
from workbench.engine.rulesets.sides import Sides
from workbench.kit import plural
from workbench.screen.components import GAP, Tone, action, callout, line, link, rule_link, sign
from workbench.screen.live_html import LiveHtml
from workbench.teach.lessons.attempts import Attempt
from workbench.teach.templates import fill, values_of

from .tutor import Tutor

FINALE = "Play a game"
_MISTAKES_BEFORE_SHOWING = 2
_LETTERS_IN_A_GLANCE = 140


class _TutorPart(LiveHtml):
    def __init__(self, tutor: Tutor, classes: str) -> None:
        self.tutor, self.session = tutor, tutor.session
        handlers: dict[str, Callable[..., object]] = {
            "begin": tutor.begin, "undo": tutor.undo, "advise": tutor.advise,
            "show_how": tutor.show_how, "rule": self.session.show_rule,
        }  # fmt: skip
        super().__init__(**{name: self.session.safely(x) for name, x in handlers.items()})
        self.classes = classes


class LessonCard(_TutorPart):
    """A phone shows the first lines of the idea, so that the board stays in view."""

    def __init__(self, tutor: Tutor) -> None:
        super().__init__(tutor, "wb-box wb-lesson wb-scrolls")
        self._unfolded: int | None = None
        self.handlers["unfold"] = self.session.safely(self._unfold)
        self.session.watch(self.paint, "match")

    def paint(self) -> None:
        tutor = self.tutor
        if tutor.in_finale:
            self.html = self._close() if tutor.finished else self._finale()
            return
        lesson, obstacle = tutor.course.lessons[tutor.place], tutor.prepared(tutor.place).obstacle
        attempt = tutor.attempt
        self.html = [
            _heading(f"Lesson {tutor.place + 1} of {len(tutor.course.lessons)}", lesson.title),
            _said("Not in this variant", escaped(obstacle), "news"),
            self._task(attempt.learner - 1, attempt.task) if attempt else None,
            self._idea(attempt.idea) if attempt else None,
        ]

    def _task(self, seat: int, task: str) -> h.Node:
        name = self.session.match.names[seat]
        return _said(["Your task, as ", sign(self.session.game, seat), f" {name}"], task, "task")

    def _idea(self, idea: str) -> h.Node:
        tutor = self.tutor
        if not tutor.place:
            idea = f"{fill(tutor.course.welcome, values_of(tutor.taught), problems=[])}\n\n{idea}"
        long, unfolded = len(idea) > _LETTERS_IN_A_GLANCE, self._unfolded == tutor.place
        return (
            idea.strip()
            and h.div(class_=["wb-idea", long and not unfolded and "wb-folded"])[
                _prose(idea), long and link("Less" if unfolded else "Read on", "unfold")
            ]
        )

    def _unfold(self) -> None:
        self._unfolded = None if self._unfolded == self.tutor.place else self.tutor.place
        self.paint()

    def _finale(self) -> h.Node:
        rules = self.session.match.rules
        return [
            _heading("The closing game" * bool(self.tutor.course.lessons), FINALE),
            self._task(0, f"Play a whole game. {_company(rules.sides)}".strip()),
            self._idea(fill(self.tutor.course.finale.text, values_of(rules), problems=[])),
        ]

    def _close(self) -> h.Node:
        tutor, match, game = self.tutor, self.session.match, self.session.game
        titles = dict(enumerate(lesson.title for lesson in tutor.course.lessons))
        learnt = [h.li[x] for place, x in titles.items() if place in tutor.solved]
        left = [h.li[link(x, "begin", n)] for n, x in titles.items() if n not in tutor.solved]
        ranked = sorted(enumerate(match.scores if game.score else ()), key=lambda x: -x[1])
        scores = ", ".join(f"{match.names[seat] if seat else 'you'} {x}" for seat, x in ranked)
        length = f"The game took {plural(max(1, match.state.rounds), 'round')}."
        feat = "finished the course" if titles and not left else "played a whole game"
        return [
            _heading("Well done", f"You have {feat}"),
            callout(
                tutor.result, h.p[length, scores and f" {game.score_title}: {scores}."],
                tone="good" if 1 in match.winners else "task", role="status",
            ),
            learnt and [h.h3["What you have learnt"], h.ul(".wb-learnt")[learnt]],
            left and [h.h3["Still to solve"], h.ul[left]],
            h.h3["What next"],
            h.p["Play again with a new deal, read the rest in the Rulebook, or teach a friend."],
        ]  # fmt: skip


class Verdict(_TutorPart):
    """What came of the try, with the ways to go on."""

    def __init__(self, tutor: Tutor, show_decision: Callable[[], object]) -> None:
        super().__init__(tutor, "wb-verdict-bar")
        self.handlers["show_decision"] = show_decision
        self._ended = False
        self.session.watch(self.paint, "match")

    def paint(self) -> None:
        tutor, attempt = self.tutor, self.tutor.attempt
        hint = tutor.advice or (attempt.verdict.hint if attempt else "")
        said = [self._verdict(attempt) if attempt else None, _said("Hint", hint, "news")]
        buttons = self._game_buttons() if tutor.in_finale else self._buttons()
        self.html = [
            h.div(".wb-said", aria_live="polite")[said],
            h.div(data_home=True, data_once=True)[line(buttons)],
        ]
        if attempt and attempt.ended and not self._ended:
            self.focus(".wb-main")
        self._ended = bool(attempt and attempt.ended)

    def _verdict(self, attempt: Attempt) -> h.Node:
        verdict, tutor = attempt.verdict, self.tutor
        if verdict.outcome == "solved" and tutor.shown_how:
            moves = escaped(" → ".join(tutor.prepared(tutor.place).solution))
            return _said("One answer", f"{moves}\n\n{verdict.text}", "task")
        if verdict.outcome == "solved":
            return _said("✓ Solved", verdict.text or "Well played.", "good")
        if verdict.outcome != "open":
            title = "✗ Not allowed" if verdict.outcome == "refused" else "✗ Not quite"
            rule = verdict.rule and h.p["See the rule ", rule_link(verdict.rule), "."]
            return callout(title, _prose(verdict.text), rule, tone="bad")
        if attempt.moves_made:
            return _said("Keep going", "The task is not done yet, and it is your move.", "plain")
        return None

    def _buttons(self) -> list[h.Node]:
        tutor, attempt = self.tutor, self.tutor.attempt
        solvable = bool(tutor.prepared(tutor.place).solution)
        last = tutor.place + 1 == len(tutor.course.lessons)
        done = not solvable or (
            attempt is not None and attempt.verdict.outcome == "solved" and not tutor.shown_how
        )
        label = ("On to a game" if last else "Next lesson") if done else "Skip"
        onward = action(label, "begin", tutor.place + 1, main=done, data_first=done, data_key=label)
        if attempt is None:
            return [GAP, onward]
        begun, stuck = bool(attempt.own_decisions()), attempt.mistakes >= _MISTAKES_BEFORE_SHOWING
        missed = attempt.ended and not done
        down = action("Your move ↓", "show_decision", class_="wb-to-decision", data_key="down")
        offers = (
            (self.session.scene.board.cells and not (begun or attempt.ended), down),
            (begun, action("Try again", "begin", tutor.place, main=missed, data_first=missed)),
            (begun and not attempt.ended, action("Undo", "undo")),
            (attempt.lesson.hints and not attempt.ended, action("Hint", "advise", data_key="hint")),
            (stuck and not done and not tutor.shown_how, action("Show me", "show_how")),
        )
        return [*(button for applies, button in offers if applies), GAP, onward]

    def _game_buttons(self) -> list[h.Node]:
        over, place = self.tutor.finished, self.tutor.place
        again = action("Play again" if over else "New game", "begin", place, main=over)
        return [not over and action("Hint", "advise"), action("Undo", "undo"), GAP, again]


def _heading(above: str, title: str) -> h.Node:
    return h.h2[above and h.small[above], title]


def _company(sides: Sides) -> str:
    """Who plays with and against the learner, who has the first seat."""
    rivals = "Your rivals are gentle bots, which slip now and then."
    if sides.together:
        return "You win or lose together with the bots." * (sides.players > 1)
    return f"{sides.roster} {rivals}".strip()


def _said(title: h.Node, markdown: str, tone: Tone) -> h.Node:
    return markdown and callout(title, _prose(markdown), tone=tone)


def _prose(markdown: str) -> h.Node:
    return prose(as_html(parse(markdown)))
