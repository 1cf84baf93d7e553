"""A designer who does anything, in any order, at the real panels.

For a longer run, with fresh seeds: `DESIGNERS=500 pytest tests/ui/test_any_order.py`.
"""

import contextlib
import functools
import os
import re
import tempfile
from pathlib import Path

import pytest
from hypothesis import HealthCheck, Phase, settings
from hypothesis import strategies as st
from hypothesis.stateful import (
    RuleBasedStateMachine,
    initialize,
    invariant,
    precondition,
    rule,
    run_state_machine_as_test,
)

import workbench as wb
from tests.folders import SMALL_GAMES
from tests.ui.driving import (
    all_text,
    buttons,
    click,
    drag,
    editor,
    enabled,
    enter,
    hide_hands,
    plain,
    press,
    set_value,
    turn_to,
)
from workbench.engine.play import history
from workbench.files import autosave
from workbench.ui.core.session import Session
from workbench.ui.core.shared_screen import SharedScreen
from workbench.ui.files import autosaver, overwrite
from workbench.ui.tweak import effect, estimate, replays

GEMS = str(SMALL_GAMES / "gems.py")
GAMES = 20
SEATS, KINDS = st.integers(0, 2), st.sampled_from(["Jade", "Opal", "Ruby"])
PLACES = st.integers(0, 20)
pytestmark = pytest.mark.usefixtures("no_pauses")


@functools.cache
def defaults():
    return wb.rules(GEMS)


@functools.cache
def compared(baseline, variant):
    return wb.compare(baseline, variant, GAMES, seed=1, details=True, progress=False).to_dict()


def line(match, end):
    """A line of play, in words that outlast a restart."""
    made = [(x.kind, x.decision and x.decision.choice.name) for x in end.past()]
    return match.seed, end.rules.players, tuple(made), end.rules


def lines(match):
    return {line(match, x) for x in match.root.tree() if x.decision}


def replayed(match, rules):
    """The scores after this game's moves under other rules, or the move at which they fail."""
    past = match.now.past()
    start = [x for x in past if x.kind in ("start", "edit")][-1]
    seated = rules.tweak({"players": match.rules.players})
    again, move = wb.Match(seated, match.seed, position=start.position, chance=start.chance), 0
    for moment in past[past.index(start) :]:
        if moment.decision:
            move += moment.decision.choice != "Sell"
            if again.player - 1 != moment.decision.player:
                return move
            try:
                again.play(moment.decision.choice.name, moment.chance)
            except wb.WorkbenchError:
                return move
    return again.scores


def arrows(old, new):
    return [str(a) if a == b else f"{a} → {b}" for a, b in zip(old, new)]


class Designer(RuleBasedStateMachine):
    def __init__(self):
        super().__init__()
        self.cleanup = contextlib.ExitStack()
        folder = Path(self.cleanup.enter_context(tempfile.TemporaryDirectory()))
        self.cleanup.enter_context(contextlib.chdir(folder))
        patch = self.cleanup.enter_context(pytest.MonkeyPatch.context())
        patch.setattr(autosave, "_folder", lambda: folder / "autosave")
        patch.setattr(estimate, "USUAL_GAMES", GAMES)
        self.played, self.examples, self.lost = set(), set(), []
        self.begin()

    def begin(self):
        self.shell = wb.show(defaults())
        self.bench, self.session = self.shell.bench, self.shell.bench.session
        self.files = turn_to(self.bench, "Files")
        self.editor, self.tweaks = editor(self.bench), self.bench.places.tweak
        turn_to(self.bench, "Tweak")
        self.done, self.undone = [], []
        self.hidden, self.shared, self.holder = False, False, None
        self.session.tasks.wait()

    def teardown(self):
        self.shell.close()
        self.cleanup.close()

    # What the designer expects, worked out without the session's own bookkeeping.

    def values(self):
        session = self.session
        named = [(x, x.name) for x in (session.rules, session.baseline, *session.kept)]
        return named, set(session.people), list(session.match.bots), session.match.now.note

    def standing(self):
        return self.session.match, self.session.match.now, self.values()

    @property
    def on_screen(self):
        """And what is one click away."""
        return self.bench, self.bench.places.play.news, self.bench.places.play.log

    @property
    def seated(self):
        return {x for x in self.session.people if x < self.session.match.rules.players}

    @contextlib.contextmanager
    def acting(self, undoable=True):
        before = self.standing()
        with self.session.tasks.lock:
            yield
        self.session.tasks.wait()
        after = self.standing()
        if undoable and after != before:
            self.done, self.undone = [*self.done, before], []
        if after[1] is not before[1]:
            self.holder = None
        self.shared = self.hidden and (self.shared or len(self.seated) > 1)
        self.played |= lines(self.session.match)
        assert "itself failed" not in plain(self.bench.banner)

    @contextlib.contextmanager
    def changing_games(self):
        """The baseline stays. So do values that wait, and a named variant is at least kept."""
        session = self.session
        waits, tried, baseline = session.waits_for_new_game, session.rules, session.baseline
        if session.home:
            waits, tried = False, session.home.rules
        with self.acting():
            yield
        at_hand = [session.rules, *session.kept]
        if waits and session.rules != tried:
            self.lost.append("the values that waited")
        if tried.name and (tried, tried.name) not in [(x, x.name) for x in at_hand]:
            self.lost.append("a named variant")
        if tried.changes() and tried not in [*at_hand, *(x.rules for x in session.earlier)]:
            dealt = [x.rules for x in session.match.root.tree()]
            self.lost += ["the values being tried"] * (tried not in dealt)
        if session.baseline != baseline.tweak({"players": session.rules.players}):
            self.lost.append("the baseline")

    def press_if_there(self, markup, label):
        if any(label in words for _, words, _ in buttons(markup)):
            press(markup, label)

    # What the designer does.

    @initialize(
        people=st.sampled_from([2, 2, 1, 3]),
        hidden=st.sampled_from([True, True, False]),
        rounds=st.sampled_from([2, 1, 0]),
        tweak=st.sampled_from([{"least": 3}, {"goal": 2}, {"players": 3, "least": 2}, {}]),
    )
    def sit_down(self, people, hidden, rounds, tweak):
        for seat in range(1, people):
            self.seat(seat, "person")
        for _ in range(rounds):
            self.step(2)
        with self.acting():
            self.shell.tweak(tweak)
        self.hide(hidden)
        self.hand_over()

    @rule(
        key=st.sampled_from(["goal", "least"]),
        to=st.lists(st.integers(0, 4), min_size=1, max_size=2),
    )
    def tweak(self, key, to):
        with self.acting():
            drag(self.bench.places.tweak.rules, "set", key, through=to)

    @rule(kind=KINDS, column=st.sampled_from(["value", "value", "count"]), to=st.integers(0, 5))
    def tweak_a_row(self, kind, column, to):
        with self.acting():
            set_value(self.bench, f"kinds.{kind}.{column}", to)

    @rule(kind=KINDS)
    def remove_a_row(self, kind):
        with self.acting():
            click(self.tweaks.rules, "table", "kinds", "remove", kind)

    @rule(label=st.sampled_from(["Reset", "Reset all"]))
    def reset(self, label):
        with self.acting():
            self.press_if_there(self.bench.header.variant, label)

    @rule()
    def make_the_baseline(self):
        with self.acting():
            self.press_if_there(self.tweaks, "Make this the baseline")

    @rule(count=st.integers(2, 3))
    def players(self, count):
        with self.acting():
            set_value(self.bench, "players", count)

    @rule(name=st.sampled_from(["A", "B"]), keep=st.booleans())
    def name_the_variant(self, name, keep):
        with self.acting():
            enter(self.files.about, "name", value=name)
        if keep:
            with self.acting():
                self.files.shelf.handlers["keep"]()

    @rule(place=PLACES, how=st.sampled_from(["use", "baseline", "drop"]))
    def turn_to_the_shelf(self, place, how):
        turn_to(self.bench, "Files")
        place %= 2 + len(self.session.kept)
        with self.acting():
            self.files.shelf.handlers[how](place)
        turn_to(self.bench, "Tweak")

    @rule(players=st.integers(2, 3))
    def look_at_an_example(self, players):
        example = wb.Match(defaults().tweak({"players": players, "goal": 2}), seed=99)
        example.finish()
        self.examples |= lines(example)
        before, visiting = self.standing(), self.session.home
        with self.acting():
            self.session.visit(example)
        self.no_seat_is_shown_what_it_may_not_see()
        with self.acting():
            self.session.go_home()
        self.lost += ["the game before an example"] * (not visiting and self.standing() != before)

    @rule(seat=SEATS, who=st.sampled_from(["person", "random"]))
    def seat(self, seat, who):
        with self.acting():
            enter(
                self.bench.table.players, "seat", seat % self.session.match.rules.players, value=who
            )

    @rule(hidden=st.booleans())
    def hide(self, hidden):
        with self.acting():
            if hidden != self.hidden:
                self.hidden, self.shared, self.holder = hidden, False, None
                hide_hands(self.bench, hidden)

    @rule()
    def hand_over(self):
        if asked := re.search(r"Player (\d): take the screen", plain(self.bench.table.choices)):
            with self.acting():
                press(self.bench.table.choices, "Show my hand")
            self.holder, self.shared = int(asked[1]) - 1, len(self.seated) > 1

    @rule(first=st.booleans(), hint=st.booleans())
    def decide(self, first, hint):
        self.hand_over()
        match, holder = self.session.match, self.holder
        if hint:
            with self.acting():
                self.press_if_there(self.bench.table.board, "Hint")
        before = match.now
        with self.acting():
            if options := before.options:
                self.bench.table.choices.handlers["choose"](options[0 if first else -1].name)
        if match.now.parent is before and holder == before.state.player == match.now.state.player:
            self.holder = holder

    @rule(unit=st.integers(0, 2))
    def step(self, unit):
        with self.acting():
            if enabled(self.bench.table.steps, "Step"):
                click(self.bench.table.steps, "step", ("move", "turn", "round")[unit])

    @rule(place=PLACES)
    def go_back_or_on(self, place):
        with self.acting():
            enter(self.bench.table.timeline, "scrub", value=str(place // 3))

    @rule()
    def take_the_screen_and_glance_back(self):
        self.hand_over()
        steps = len(self.done)
        self.go_back_or_on(0)
        if len(self.done) > steps:
            self.undo()

    @rule(place=PLACES)
    def branch(self, place):
        ends = [x for x in self.session.match.root.tree() if not x.children]
        with self.acting():
            click(self.bench.table.timeline, "branch", place % len(ends))

    @rule()
    def cancel_a_move(self):
        before, holder = self.session.match.now, self.holder
        with self.acting():
            self.press_if_there(self.bench.table.choices, "Cancel")
        if (now := self.session.match.now) is not before:
            assert (now.ends_move, now.state.player) == (True, before.state.player)
            self.holder = holder
            cancelled = set(before.past()) - set(now.past())  # A tweak may lie within the move.
            self.played -= {line(self.session.match, moment) for moment in cancelled}

    @rule(jade=st.integers(0, 3))
    def edit(self, jade):
        with self.acting():
            editor(self.bench)
            self.press_if_there(self.editor.toolbar, "Edit this position")
            enter(self.editor.form, "set", 1, 0, value=str(jade))
            turn_to(self.bench, "Tweak")

    @precondition(lambda self: self.done)
    @rule()
    def undo(self):
        self.undone.append(self.standing())
        with self.acting(undoable=False):
            click(self.bench.table.steps, "undo")
        assert self.standing() == self.done.pop(), "Undo took back something else."

    @precondition(lambda self: self.undone)
    @rule()
    def redo(self):
        self.done.append(self.standing())
        with self.acting(undoable=False):
            click(self.bench.table.steps, "redo")
        assert self.standing() == self.undone.pop(), "Redo brought back something else."

    @rule()
    def new_game(self):
        with self.changing_games():
            press(self.bench.header, "New game")

    @precondition(lambda self: self.session.earlier)
    @rule(place=PLACES, copies=st.sampled_from([2, 0, None]))
    def open_an_earlier_game(self, place, copies):
        if copies is not None:
            self.tweak_a_row("Jade", "count", copies)
        with self.changing_games():
            click(self.bench.header.deal, "earlier", place % len(self.session.earlier))

    @rule()
    def open_the_replay(self):
        with self.changing_games():
            self.press_if_there(self.bench.places.tweak.moves, "Open the replay")

    @precondition(lambda self: Path("game.json").exists())
    @rule()
    def open_the_saved_game(self):
        with self.changing_games():
            enter(self.files.opening.bar, "path", value="game.json")
            press(self.files.opening.bar, "Open")

    @rule(agree=st.booleans())
    def save(self, agree):
        def saved():
            exists = Path("game.json").exists()
            return lines(wb.load_match("game.json", defaults().game)) if exists else set()

        before = saved()
        with self.acting():
            enter(self.files.saving.rows, "path", "Game", value="game.json")
            self.files.saving.rows.handlers["save"]("Game")
            self.lost += ["a saved game"] * (not before <= saved())
            if agree:
                self.press_if_there(self.bench.banner, "Replace it")

    @precondition(lambda self: not self.session.home)
    @rule()
    def restart_and_restore(self):
        """The kernel dies, so that nothing is saved on the way out."""
        match, hidden, values = self.session.match, self.hidden, self.values()
        saver = self.bench.autosaver
        saver.file.close()
        saver.save = bool
        self.shell.close()
        self.begin()
        if "Restore" in plain(self.bench.autosaver.bar):
            self.hidden = hidden
            with self.acting():
                press(self.bench.autosaver.bar, "Restore")
            now = self.session.match
            self.lost += ["the place in the game"] * (line(now, now.now) != line(match, match.now))
        if self.values() != values or self.session.open_hands == hidden:
            self.lost.append("values, seats or hidden hands")

    # What must always hold.

    @invariant()
    def the_position_is_scored_under_the_baseline_and_the_variant(self):
        match = self.session.match

        def scores(rules):
            kinds = {**match.rules["kinds"], **rules["kinds"]}
            values = [kinds[name]["value"] for name in match.rules["kinds"]]
            sold = list(match.state.sold)[: match.rules.players]
            return [sum(n * value for n, value in zip(counts, values)) for counts in sold]

        old, new = scores(self.shell.baseline), scores(self.shell.rules)
        found = set(re.findall(r"Player (\d), Score: (\d+ → \d+)", plain(self.tweaks.position)))
        expected = {(str(n), x) for n, x in enumerate(arrows(old, new), 1) if "→" in x}
        assert found == expected, "The position is misscored."

    @invariant()
    def the_moves_agree_with_replays_under_the_baseline_and_the_variant(self):
        match, pair = self.session.match, (self.shell.baseline, self.shell.rules)
        said = plain(self.bench.places.tweak.moves)
        found = re.findall(r"(?<=Player \d: )\d+(?: → \d+)?|(?<=: move )\d+", said)
        expected = []
        if pair[0] != pair[1] and match.now.decisions:
            old, new = (replayed(match, rules) for rules in pair)
            if isinstance(old, list) and isinstance(new, list):
                expected = arrows(old, new)
            else:
                sides = [old, new]
                expected = [str(n) for x in sides for n in (x if isinstance(x, list) else [x])]
        assert found == expected, "The moves are misreplayed."

    @invariant()
    def the_estimate_agrees_with_compare(self):
        baseline, variant, shown = self.shell.baseline, self.shell.rules, self.shell.comparison
        expected = None if baseline == variant else compared(baseline, variant)
        assert (shown and shown.to_dict()) == expected, "The estimate is of other rules."

    @invariant()
    def no_work_is_lost_without_a_question(self):
        games = [self.session.match, *self.session.earlier]
        missing = self.played.difference(self.examples, *map(lines, games))
        assert not (self.lost or missing), "Work was lost."

    @invariant()
    def no_seat_is_shown_what_it_may_not_see(self):
        if self.hidden:
            shown = {int(seat) - 1 for seat in re.findall(r"Gem#(\d)", all_text(*self.on_screen))}
            allowed = self.seated & {self.holder} if self.shared else self.seated
            assert shown <= allowed, "A secret is shown."


@pytest.mark.slow
def test_nothing_that_a_designer_does_breaks_the_workbench():
    runs = os.environ.get("DESIGNERS")
    run_state_machine_as_test(
        Designer,
        settings=settings(
            max_examples=int(runs or 30), stateful_step_count=80 if runs else 25,
            derandomize=not runs, deadline=None, database=None,
            suppress_health_check=list(HealthCheck), phases=[Phase.generate],
        ),
    )  # fmt: skip


FAULTS = {
    "The position is misscored": (effect.baselines, "fitted", lambda rules, game: (game, [])),
    "The moves are misreplayed": (
        replays, "Replayer", lambda match, _, made=replays.Replayer: made(match, match.root.rules),
    ),
    "The estimate is of other rules": (estimate.EstimatePanel, "_follow", lambda panel: None),
    "Work was lost, with a game": (Session, "beside", lambda session, match: []),
    "Work was lost, in a file": (overwrite, "_risk", lambda *about: ""),
    "Work was lost, with the kernel": (autosaver, "_worth_saving", lambda work: False),
    "A secret is shown, to the wrong person": (SharedScreen, "viewers", lambda *_: [0]),
    "A secret is shown, in the log": (history, "told", lambda event, _=None: event.text),
    "Undo took back something else": (Session, "undo", lambda session: session.match.undo()),
}  # fmt: skip


@pytest.mark.parametrize("fault", [None, *FAULTS])
def test_each_check_notices_its_fault(monkeypatch, fault):
    if fault:
        monkeypatch.setattr(*FAULTS[fault])
    steps = [
        ("sit_down", 2, True, 2, {}), ("tweak_a_row", "Jade", "value", 5),
        ("tweak_a_row", "Opal", "value", 5), ("tweak_a_row", "Ruby", "value", 5),
        ("make_the_baseline",), ("undo",), ("save", False), ("new_game",), ("step", 2),
        ("save", False), ("restart_and_restore",),
    ]  # fmt: skip
    designer = Designer()
    checks = [name for name in vars(Designer) if name.startswith(("the_", "no_"))]
    caught = fault and pytest.raises(AssertionError, match=fault.partition(",")[0])
    with caught or contextlib.nullcontext(), contextlib.ExitStack() as stack:
        stack.callback(designer.teardown)
        for name, *arguments in steps:
            getattr(designer, name)(*arguments)
            for check in checks:
                getattr(designer, check)()
