"""A linked rule module: its saves, its faults, and the work that is carried over."""

import gc
import weakref

import pytest

import workbench as wb
from tests.ui.driving import all_text, editor, enter, hide_hands, plain, press, set_value, turn_to
from tests.ui.links.saving import alerts, edit, read_after, save, strip, until
from workbench.files.autosave import offers

GAME = """from workbench.kit import *


class Step(Row):
    value: int = param("Value", 0, 9)
    count: int = param("Copies", 1, 9, default=4, new_game=True)


class Rules(Parameters):
    goal: int = param("Goal", 1, 99, default=30)
    bonus: int = param("Bonus", 0, 9, default=0)
    cards: tuple[Step, ...] = param("Cards", default=(Step(name="Hop", value=1),))


class Walker(Player):
    way: int


class State(Tabletop):
    seats: Seats[Walker]
    deck: Deck


async def play_game(state, rules):
    for me in state.each_turn():
        await turn(state, rules, me)
        if me.way >= rules.goal:
            break
    state.highest_wins(lambda me: score(state, rules, me))


async def turn(state, rules, me):
    pace = await me.choose(["Walk", "Run"], "How fast?", unless=is_barred)
    me.way += state.dice.roll() if pace == "Run" else 1


def is_barred(me, pace):
    return ALLOWED


def score(state, rules, me):
    return me.way + rules.bonus


GAME = Game("stroll", Rules, State, play_game, score=score)
"""
DOUBLED = "return me.way +", "return 2 * me.way +"
NO_RUNNING = (
    "return ALLOWED",
    'return refuse("Pace", "You are tired.") if pace == "Run" and me.way else ALLOWED',
)
MOVES = ["Run", "Walk", "Run", "Run"]


def line_of(text):
    return next(n for n, line in enumerate(GAME.splitlines(), 1) if text in line)


@pytest.fixture
def playing(shown, tmp_path):
    (path := tmp_path / "stroll.py").write_text(GAME)

    def begin():
        shell = shown(path)
        shell.bench.session.people = {0, 1}
        for move in MOVES:
            press(shell.bench.table.choices, move)
        return shell, path

    return begin


@pytest.fixture
def stroll(no_bots, playing):
    return playing()


def moves(match):
    return [x.decision.choice for x in match.now.past() if x.decision]


def test_edited_code_has_all_three_effects_against_the_old(playing):
    shell, path = playing()
    old, scores = shell.rules, shell.match.scores
    edit(shell, path, *DOUBLED)
    shell.bench.session.tasks.wait()
    tweak = shell.bench.places.tweak
    assert (moves(shell.match), shell.match.scores) == (MOVES, [2 * x for x in scores])
    assert (shell.baseline, shell.bench.places.title) == (old, "Tweak")
    assert "score edited" in strip(shell) and "+ return 2 * me.way" in strip(shell)
    assert f"Score: {scores[0]} → {2 * scores[0]}" in plain(tweak.position)
    assert "Every move still works, and the scores change" in plain(tweak.moves)
    assert shell.comparison["mean_score_1"].verdict == "higher"
    assert wb.journal(path)[0].edits[0].parts == ("score",)

    press(tweak.pair, "Original rules")
    press(turn_to(shell.bench, "Journal"), "Put back")
    press(shell.bench.places.panel("Journal"), "Run its code")
    assert (shell.baseline, shell.bench.places.tweak) == (old, tweak)


def test_a_version_that_fails_only_for_the_bots_does_not_become_the_baseline(shown, tmp_path):
    # Values, so that the code is compiled only once.
    (path := tmp_path / "stroll.py").write_text(
        GAME.replace("me.way += state", "me.way += me.way // (9 - rules.bonus) * 0 + state")
    )
    (variant := tmp_path / "bonus.toml").write_text("bonus = 9")
    shell = shown(path)
    shell.link(variant)
    said = []
    for bonus in (1, 9, 2):
        save(shell, variant, f"bonus = {bonus}")
        shell.bench.session.tasks.wait()
        said.append(plain(shell.bench.banner))
    assert "version before the save fails" in said[0] and "ZeroDivisionError" in said[1]
    assert (said[2], shell.comparison.baseline.rules["bonus"]) == ("", 1)


def test_the_designers_work_is_carried_over(stroll):
    shell, path = stroll
    session = shell.bench.session
    session.keep(shell.rules.tweak({"goal": 9}).named("Short"))
    first = shell.match
    session.new_game()
    press(shell.bench.table.choices, "Run")
    set_value(shell.bench, "bonus", 2)
    set_value(shell.bench, "goal", 40)
    press(shell.bench.table.choices, "Walk")
    shell.match.now.note = "Slow"
    session.undo()
    press(shell.bench.table.choices, "Run")
    enter(shell.bench.table.players, "name", 0, value="Ann")
    hide_hands(shell.bench)
    log = shell.match.log

    edit(
        shell,
        path,
        "default=30",
        "default=20",
        "    bonus:",
        '    luck: int = param("Luck", 0, 9, default=1)\n    bonus:',
    )
    session = shell.bench.session
    assert (shell.rules["goal"], shell.rules["bonus"], shell.rules["luck"]) == (20, 2, 1)
    assert "Your tweak of “Goal” is gone" in plain(shell.bench.banner)
    assert [x for x in shell.match.log if "Tweak" not in x] == [x for x in log if "Tweak" not in x]
    assert [x.note for x in shell.match.root.tree() if x.note] == ["Slow"]
    assert (shell.match.names[0], session.people, session.open_hands) == ("Ann", {0, 1}, False)
    assert [(x.name, x.game) for x in session.kept] == [("Short", session.game)]
    for place in ("Rulebook", "Playtest", "Files", "Tweak"):
        turn_to(shell.bench, place)
    press(shell.bench.places.tweak.rules, "Reset all")
    assert (shell.bench.session, shell.rules["goal"]) == (session, 40)
    press(shell.bench.header.deal, "Deal 1")
    session.tasks.wait()
    assert (moves(shell.match), shell.match.scores) == (MOVES, first.scores)
    assert (shell.bench.session, shell.match.rules.game) == (session, session.game)
    assert first not in session.earlier and session.notice is None


def test_a_move_that_is_no_longer_legal_stops_the_replay_and_comes_back(stroll):
    shell, path = stroll
    scores = shell.match.scores
    edit(shell, path, *NO_RUNNING)
    shell.bench.session.tasks.wait()
    tweak = shell.bench.places.tweak
    assert moves(shell.match) == MOVES[:2]
    assert "Move 3 (turn 3, Player 1: Run) fails." in alerts(shell) and "tired" in alerts(shell)
    assert "breaks off in turn 3" in plain(tweak.moves)
    assert "No longer allowed: Run" in plain(tweak.position)
    hide_hands(shell.bench)
    assert "Move 3 (turn 3, Player 1) fails." in alerts(shell) and "tired" not in alerts(shell)
    edit(shell, path, *DOUBLED)
    assert moves(shell.match) == MOVES[:2]
    save(shell, path, GAME.replace("def turn(", "def go(").replace("await turn(", "await go("))
    assert (moves(shell.match), shell.match.scores) == (MOVES, scores)
    assert (alerts(shell), shell.bench.session.earlier) == ("", [])


def test_moves_that_were_cut_off_come_back_as_a_line_after_playing_on(stroll):
    shell, path = stroll
    edit(shell, path, *NO_RUNNING)
    press(shell.bench.table.choices, "Walk")
    save(shell, path, GAME)
    assert moves(shell.match) == [*MOVES[:2], "Walk"]
    press(shell.bench.table.timeline, "First line of play")
    assert moves(shell.match) == MOVES


@pytest.mark.parametrize(
    ("old", "new"),
    [
        ("def is_barred(me, pace):", "def is_barred(me, pace)"),
        ("class Walker(Player):", "class Walker(Playr):"),
        ("for me in state.each_turn():", "for me in state.each_turn(1 // 0):"),
        ("me.way += state", "me.way += [][0] + state"),
        ("return me.way +", "return me.wy +"),
        ("return ALLOWED", "while True: pass"),
    ],
)
def test_faulty_code_changes_nothing_and_names_its_line(stroll, monkeypatch, old, new):
    shell, path = stroll
    if "while" in new:
        monkeypatch.setattr("workbench.gamecode.guard.PATIENCE", 0.5)
    session, before = shell.bench.session, shell.bench.session.snapshot()
    edit(shell, path, old, new)
    assert f"stays in force. Close stroll.py, line {line_of(old)}" in alerts(shell)
    assert (shell.bench.session, session.snapshot()) == (session, before)
    assert wb.rules("stroll").game is session.game
    save(shell, path, f"# Only a comment is new.\n{GAME}")
    assert (shell.bench.session, alerts(shell), shell.bench.places.title) == (session, "", "Play")


def test_the_next_save_ends_an_endless_loop(stroll, monkeypatch):
    shell, path = stroll
    monkeypatch.setattr("workbench.ui.links.following._SLOW", 0)
    path.write_text(f"while True: pass\n{GAME}")
    until(shell, lambda: "Reading stroll.py" in alerts(shell))
    path.write_text(GAME.replace(*DOUBLED))
    until(shell, lambda: "score edited" in strip(shell))


def test_a_fault_quotes_nothing_while_hands_are_hidden(stroll):
    shell, path = stroll
    hide_hands(shell.bench)
    edit(shell, path, "me.way += state", "me.way += {}[pace + 'ning'] + state")
    turn_to(shell.bench, "Files")
    assert f"line {line_of('me.way +=')}" in alerts(shell)
    assert "Running" not in all_text(shell.bench)
    hide_hands(shell.bench, False)
    assert "Running" in alerts(shell)


def test_an_import_is_followed_even_before_it_exists(stroll, tmp_path):
    shell, path = stroll
    scores, helper = shell.match.scores, tmp_path / "parts" / "rates.py"
    save(
        shell, path, "from parts.rates import RATE\n" + GAME.replace("n me.way", "n RATE * me.way")
    )
    assert "stroll.py, line 1" in alerts(shell)
    helper.parent.mkdir()
    helper.write_text("RATE = (")
    until(shell, lambda: "rates.py, line 1" in alerts(shell))
    save(shell, helper, "RATE = 2")
    edit(shell, helper, "2", "3")
    assert shell.match.scores == [3 * x for x in scores]
    assert strip(shell).startswith("rates.py") and "RATE edited" in strip(shell)


def test_a_games_own_sheet_and_defaults_are_followed(shown, tmp_path, no_bots):
    (folder := tmp_path / "stroll").mkdir()
    (folder / "data").mkdir()
    (sheet := folder / "steps.csv").write_text("Name,Value\nHop,1\nSkip,2\n")
    (defaults := folder / "data" / "defaults.toml").write_text("goal = 25\n")
    code = GAME.replace("score=score", 'score=score, sheet="steps.csv", data="data"')
    (folder / "__init__.py").write_text(code)
    (folder / ".#__init__.py").symlink_to("an editor's lock")
    shell = shown(folder)
    session = shell.bench.session
    set_value(shell.bench, "cards.Hop.value", 5)
    edit(shell, sheet, "Skip,2", "Skip,3\nJump,4")
    assert [x["value"] for x in shell.rules["cards"].values()] == [5, 3, 4]
    assert "needs a new game" in plain(shell.bench.banner) and "steps.csv" in strip(shell)
    edit(shell, defaults, "25", "20")
    assert (shell.baseline["goal"], shell.rules["goal"], session.defaults["goal"]) == (25, 20, 20)
    edit(shell, sheet, "Jump,4", "Jump,far")
    assert "steps.csv" in alerts(shell) and "Row 4" in alerts(shell)
    press(shell.bench.header.deal, "New game")
    shell.bench.autosaver.save()
    assert session.notice is None
    edit(shell, sheet, "far", "4")
    read_after(shell, defaults.unlink)
    assert "defaults.toml" in alerts(shell)
    assert (shell.bench.session, shell.rules["goal"]) == (session, 20)


def test_a_sheet_that_fits_only_the_new_code_is_part_of_its_save(stroll, tmp_path):
    shell, path = stroll
    (sheet := tmp_path / "steps.csv").write_text("Name,Value\nHop,2\n")
    shell.link(sheet)
    before = shell.rules
    edit(shell, sheet, "Hop,2", "Hop,12")
    assert "Row 2" in alerts(shell)
    edit(shell, path, '"Value", 0, 9', '"Value", 0, 20')
    assert (shell.baseline, shell.rules["cards.Hop.value"], alerts(shell)) == (before, 12, "")
    assert "stroll.py, steps.csv" in strip(shell)


def test_code_waits_for_a_half_typed_text_and_keeps_a_position_being_set_up(stroll):
    shell, path = stroll
    bench = shell.bench
    (setting_up := editor(bench).editor).retype(setting_up.text)
    shell.receive({"typing": True})
    path.write_text(GAME.replace(*DOUBLED))
    until(shell, lambda: bench.links.busy)
    bench.session.tasks.wait()
    assert shell.bench is bench
    shell.receive({"typing": False})
    until(shell, lambda: shell.bench is not bench)
    assert shell.match.scores == [2 * x for x in bench.session.match.scores]
    assert shell.match.now.kind == "edit" and shell.bench.session.overlay


def test_many_saves_leave_one_bench_one_autosave_and_no_thread(watchers, stroll):
    shell, path = stroll
    shell.receive({"hello": True})
    sessions = []
    for rate in range(2, 6):
        sessions.append(weakref.ref(shell.bench.session))
        save(shell, path, GAME.replace("return me.way", f"return {rate} * me.way"))
        assert "Carry on" not in plain(shell.bench)
    assert plain(shell.bench.header).count("(yours)") == 2  # Its title, and its one entry.
    shell.bench.session.tasks.wait()
    assert watchers() == 1
    gc.collect()
    assert [x() for x in sessions] == [None] * 4
    shell.close()
    (offer,) = offers()
    assert moves(offer.open(wb.rules(path).game).matches[0]) == MOVES


def test_a_module_is_linked_from_another_game_and_catches_up_when_linked_again(stroll, shown):
    path, shell = stroll[1], shown("pig")
    shell.link(path)
    assert shell.rules.game.name == "stroll"
    shell.unlink(path)
    path.write_text(GAME.replace("default=30", "default=20"))
    shell.link(path)
    edit(shell, path, "default=20", "default=10")
    assert (shell.baseline["goal"], shell.rules["goal"]) == (20, 10)
