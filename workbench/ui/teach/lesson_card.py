"""The words of a course: the row of lessons, and the present one's idea, task and verdict."""

from collections.abc import Callable

import htpy as h

from workbench.documents.html import as_html, prose
from workbench.documents.markdown import escaped, parse
from workbench.engine.rulesets.registry import title_of
from workbench.engine.rulesets.sides import Sides
from workbench.screen.components import action, rule_link, sign, spaced
from workbench.screen.live_html import LiveHtml
from workbench.teach.lessons.attempts import Attempt
from workbench.teach.templates import fill, values_of

from ..widgets.forms import fields
from .tutor import Tutor

FINALE = "Play a game"
_MISTAKES_BEFORE_SHOWING = 2


class Steps(LiveHtml):
    def __init__(self, tutor: Tutor) -> None:
        self.tutor = tutor
        super().__init__(begin=tutor.session.safely(tutor.begin))
        tutor.session.watch(self.paint, "match")

    def paint(self) -> None:
        tutor, lessons = self.tutor, self.tutor.course.lessons
        labels = [f"{place + 1}. {lesson.title}" for place, lesson in enumerate(lessons)]
        steps = [
            action(
                "✓ " * (place in tutor.solved) + label, "begin", place,
                aria_current="step" if place == tutor.place else "false",
            )
            for place, label in enumerate([*labels, FINALE])
        ]  # fmt: skip
        title = tutor.course.title or f"Learn {title_of(tutor.variant.game)}"
        self.html = h.nav(".wb-steps")[h.b[title], steps]


class LessonCard(LiveHtml):
    def __init__(self, tutor: Tutor) -> None:
        self.tutor, self.session = tutor, tutor.session
        handlers: dict[str, Callable[..., object]] = {
            "begin": tutor.begin, "undo": tutor.undo, "advise": tutor.advise,
            "show_how": tutor.show_how, "rule": self.session.show_rule,
        }  # fmt: skip
        super().__init__("", **{name: self.session.safely(x) for name, x in handlers.items()})
        self.session.watch(self.paint, "match")

    def paint(self) -> None:
        body = self._finale() if self.tutor.in_finale else self._lesson()
        self.html = h.div(".wb-lesson")[body]

    def _lesson(self) -> h.Node:
        tutor = self.tutor
        lesson, obstacle = tutor.course.lessons[tutor.place], tutor.prepared(tutor.place).obstacle
        parts = [self._welcome(), h.h3[lesson.title]]
        parts.append(_callout("Not in this variant", escaped(obstacle), "wb-wrong"))
        if attempt := tutor.attempt:
            mark = sign(self.session.game, attempt.learner - 1)
            seat = "Your task, as ", mark, f" Player {attempt.learner}"
            parts += [_prose(attempt.idea), _callout(seat, attempt.task, "wb-task")]
            parts.append(h.div(aria_live="polite")[self._verdict(attempt)])
        return parts, fields(*self._buttons())

    def _welcome(self) -> h.Node:
        tutor = self.tutor
        if tutor.place:
            return None
        return _prose(fill(tutor.course.welcome, values_of(tutor.taught), problems=[]))

    def _verdict(self, attempt: Attempt) -> h.Node:
        verdict, tutor = attempt.verdict, self.tutor
        said = None
        if verdict.outcome == "solved" and tutor.shown_how:
            moves = escaped(" → ".join(tutor.prepared(tutor.place).solution))
            said = _callout("One answer", f"{moves}\n\n{verdict.text}")
        elif verdict.outcome == "solved":
            said = _callout("✓ Solved", verdict.text or "Well played.", "wb-right")
        elif verdict.outcome != "open":
            title = "✗ Not allowed" if verdict.outcome == "refused" else "✗ Not quite"
            said = _callout(spaced(title, rule_link(verdict.rule)), verdict.text, "wb-wrong")
        return said, _callout("Hint", tutor.advice or verdict.hint)

    def _buttons(self) -> list[h.Node]:
        tutor, attempt = self.tutor, self.tutor.attempt
        solvable = bool(tutor.prepared(tutor.place).solution)
        last = tutor.place + 1 == len(tutor.course.lessons)
        done = not solvable or (
            attempt is not None and attempt.verdict.outcome == "solved" and not tutor.shown_how
        )
        onward = "On to a game" if last else "Next lesson"
        buttons = [action(onward if done else "Skip", "begin", tutor.place + 1, main=done)]
        if attempt is None:
            return buttons
        begun, stuck = bool(attempt.own_decisions()), attempt.mistakes >= _MISTAKES_BEFORE_SHOWING
        offers = (
            (begun, action("Try again", "begin", tutor.place, main=attempt.ended and not done)),
            (begun and not attempt.ended, action("Undo", "undo")),
            (attempt.lesson.hints and not attempt.ended, action("Hint", "advise")),
            (stuck and not done and not tutor.shown_how, action("Show me", "show_how")),
        )
        others = [button for applies, button in offers if applies]
        return [*buttons, *others] if done else [*others, *buttons]

    def _finale(self) -> h.Node:
        tutor, match = self.tutor, self.session.match
        words = fill(tutor.course.finale.text, values_of(match.rules), problems=[])
        task = f"Play a whole game. {_company(match.rules.sides)}".strip()
        buttons = [action("Hint", "advise")] * (not match.over) + [action("Undo", "undo")]
        return [
            self._welcome(),
            h.h3[FINALE],
            _prose(words),
            _callout(["You are ", sign(self.session.game, 0), " Player 1"], task, "wb-task"),
            _callout("Hint", tutor.advice),
            fields(*buttons, action("New game", "begin", tutor.place, main=match.over)),
        ]


def _company(sides: Sides) -> str:
    """Who plays with and against the learner, who has the first seat."""
    rivals = "Your rivals are gentle bots, which slip now and then."
    if sides.together:
        return "You win or lose together with the bots." * (sides.players > 1)
    return f"{sides.roster} {rivals}".strip()


def _callout(title: h.Node, markdown: str, kind: str = "") -> h.Node:
    return markdown and h.div(class_=["wb-callout", kind])[h.b[title], _prose(markdown)]


def _prose(markdown: str) -> h.Node:
    return prose(as_html(parse(markdown)))
