"""Playing at the bench: quick clicks, hidden hands, undo, and what marks a move."""

import datetime
import html
import re
from pathlib import Path
from xml.etree import ElementTree

import workbench as wb
from tests.ui.driving import enter, press
from workbench.draw import PLAYER_COLORS
from workbench.draw.palette import css
from workbench.files.autosave import Leftover


def with_two_people(bench, columns=""):
    enter(bench.players, "seat", 1, value="person")
    for column in columns:
        press(bench.choices, f"Column {column}")
    return bench.session.match


def dotted(bench):
    """The centre of each dotted outline on the board, by its colour."""
    layout, found = bench.board.plot.figure["layout"], {}
    left, right = layout["xaxis"]["range"]
    ruler, top = layout["margin"]["l"], layout["yaxis"]["range"][1]
    scale = (layout["width"] - ruler) / (right - left)
    for shape in ElementTree.fromstring(f"<svg>{layout['meta']['pieces']}</svg>"):
        if shape.get("stroke-dasharray"):
            corners = [point.split(",") for point in shape.get("points").split()[:4]]
            x, y = (sum(map(float, axis)) / 4 - ruler for axis in zip(*corners))
            found[shape.get("stroke")] = round(left + x / scale), round(top + y / scale)
    return found


def discs(bench):
    return sum(hole.disc is not None for hole in bench.session.match.state.board)


def test_every_quick_click_on_a_step_button_counts(opened):
    bench = opened("connect-four")
    with bench.session.tasks.lock:  # No bot can move until all the clicks are in.
        for unit in ("move", "move", "round", "turn"):
            bench.play.step(unit)
    bench.session.tasks.wait()
    assert discs(bench) == 1 + 1 + 2 + 1


def test_stop_drops_the_steps_that_wait(opened):
    bench = opened("connect-four")
    with bench.session.tasks.lock:
        bench.play.step("round")
        bench.play.step("round")
        bench.steps.stop.click()
        bench.play.step("move")
    bench.session.tasks.wait()
    assert discs(bench) == 1


def test_a_double_click_does_not_play_the_bots_move(opened):
    bench = opened("connect-four")
    with bench.session.tasks.lock:
        for _ in range(2):
            bench.board.plot.click({"customdata": 5 * 7})
        assert "It is Player 2's decision." in html.unescape(bench.banner.html)
        bench.choices.handlers["choose"]("Column 1")
        assert discs(bench) == 1


def test_with_no_action_to_take_back_undo_and_redo_go_by_one_move_and_not_to_a_far_tweak(opened):
    match = wb.Match(wb.rules("pig"), seed=1)
    for goal in (90, 80):
        match.tweak({"goal": goal})
        for _ in range(12):
            match.play_bot()
    match.go_to(match.now.past()[7])
    bench = opened(match)
    for button, place in [("undo", 6), ("redo", 7), ("redo", 8), ("undo", 7)]:
        getattr(bench.steps, button).click()
        assert f'value="{place}"' in bench.timeline.slider.html


def test_a_shared_screen_shows_no_hand_until_its_owner_asks(opened):
    bench = opened("sector-control")
    match = with_two_people(bench)
    bench.bar.hands.value = False
    first = match.scene().trays[0].cards[0].title
    assert first not in bench.cards.html + bench.moves.html
    press(bench.choices, "Show my hand")
    assert first in bench.cards.html
    press(bench.choices, "No offer")
    press(bench.choices, "End the Action Phase")
    assert match.player == 2
    assert "Show my hand" in bench.choices.html
    assert first not in bench.cards.html + bench.moves.html


def test_neither_a_hint_nor_the_edit_tab_gives_a_hidden_hand_away(opened):
    bench = opened("sector-control")
    bench.session.people = {1}
    bench.bar.hands.value = False
    card = bench.session.match.scene().trays[0].cards[0].title
    bench.session.safely(bench.play.hint)()
    assert "It is Player 1" in bench.banner.html
    panel = bench.tabs.select("Edit")
    assert card not in bench.cards.html
    press(panel.toolbar, "Edit this position")
    assert card in bench.cards.html


def test_each_players_last_move_is_marked_on_the_board(opened):
    bench = opened("connect-four")
    with_two_people(bench, "1727")
    assert dotted(bench) == {css(PLAYER_COLORS[0]): (2, 6), css(PLAYER_COLORS[1]): (7, 5)}


def test_a_square_that_only_gave_a_direction_is_not_marked(opened):
    bench = opened("corners")
    with_two_people(bench)
    press(bench.choices, "Place on (6, 6)")
    press(bench.choices, "Face north-west")
    assert dotted(bench) == {css(bench.session.game.player_colors[0]): (6, 6)}


def test_choices_that_cannot_be_clicked_elsewhere_come_first(opened):
    bench = opened("sector-control")
    press(bench.choices, "Trade with Player 2")
    press(bench.choices, "Offer")
    assert bench.choices.html.index(">Ask for nothing") < bench.choices.html.index(">Offer ")


def test_only_moves_without_events_are_run_together_in_the_log(opened):
    bench = opened("sector-control")
    bench.session.people = {0, 1, 2, 3}
    while "No offer" in bench.choices.html:
        press(bench.choices, "No offer")
    press(bench.choices, "End the Action Phase")
    quiet = re.findall(r'wb-quiet">.*?</span> (.*?)</button>', bench.moves.html)
    assert set(quiet) == {"No offer"}
    assert "End the Action Phase" in bench.moves.html


def test_earlier_work_that_was_put_off_is_not_offered_by_the_next_game(monkeypatch):
    offer = Leftover(Path("pig.json"), "pig", datetime.datetime.min, "turn 3")
    monkeypatch.setattr("workbench.ui.files.autosaver.offers", lambda: [offer])
    shell = wb.show("pig")
    press(shell.bench.autosaver.bar, "Not now")
    shell._picker.value = "Connect Four"
    assert "Restore" not in shell.bench.autosaver.bar.html
