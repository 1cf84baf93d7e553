"""A shared page's own panels, without a browser."""

import json

import workbench as wb
from tests.ui.driving import enter, press
from workbench.files.recording import Values
from workbench.playtest.sharing.parcel import Parcel, checked_questions
from workbench.ui.page.feedback_tab import FeedbackTab
from workbench.ui.page.guest import Guest
from workbench.ui.page.play_tab import PlayTab
from workbench.ui.page.sitting import Sitting

SHORT_PIG = wb.rules("pig").tweak({"goal": 10})
QUESTIONS = ["What was unclear?", "How long? | Short | Long"]


class Visit:
    """`kept` stands for the browser's store, which a second visit may be given."""

    def __init__(self, rules=SHORT_PIG, changeable=(), kept=None, secrets=True):
        parcel = Parcel(
            game=rules.game.name, digest=repr(rules),
            variant=Values.of(rules), baseline=Values.of(rules),
            changeable=changeable, questions=checked_questions(QUESTIONS), secrets=secrets,
        )  # fmt: skip
        self.kept, self.posted = {} if kept is None else kept, []
        self.guest = Guest(parcel, rules, rules.baseline(), self.kept, self.posted.append)
        self.sitting = Sitting(self.guest)
        self.session, self.play = self.sitting.session, PlayTab(self.sitting)
        self.feedback = FeedbackTab(self.sitting, self.play.comment.open)
        self.feedback.on_show()
        self.settle()

    @property
    def match(self):
        return self.session.match

    def settle(self):
        self.session.tasks.wait()

    def start(self, *seats, seed=1, **values):
        form = self.play.form
        for key, value in values.items():
            enter(form, "set", key, value=str(value))
        for seat, kind in enumerate(seats):
            enter(form, "seat", seat, value=kind)
        enter(form, "choose", "seed", value=str(seed))
        self.press("Start the game")
        return self

    def press(self, label):
        press(self.play, label)
        self.settle()

    def choose(self, name=None):
        """By default, as the standard bot would."""
        if self.sitting.pause:
            self.press("Hide this")
        if self.sitting.next_holder is not None:
            self.press("Show my hand")
        value = name or self.match.think("heuristic").value
        wanted = name or next(x for x in self.match.choices if x.value == value)
        self.session.safely(self.sitting.choose)(wanted)
        self.settle()

    def finish(self):
        while not self.match.over:
            self.choose()
        return self

    def comment(self, text):
        self.press("Comment")
        enter(self.play.comment, "draft", value=text)
        self.press("Save the comment")

    def saved(self, path, **edits):
        """Save the file to send. `edits` then replace its keys."""
        press(self.feedback, "Save the file to send")
        path.write_bytes(data := self.feedback.orders.pop()[1][0])
        if edits:
            path.write_text(json.dumps(json.loads(data) | edits))
        return path
