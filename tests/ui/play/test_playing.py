"""Playing at the bench: quick clicks, hidden hands, undo, and what marks a move."""

import datetime
import html
import re
from pathlib import Path
from xml.etree import ElementTree

import workbench as wb
from tests.ui.driving import (
    all_text,
    click,
    editor,
    enabled,
    enter,
    hide_hands,
    plain,
    press,
    set_value,
)
from workbench.draw import PLAYER_COLORS
from workbench.draw.palette import css
from workbench.engine.batch.job import Job
from workbench.engine.bots import compiled
from workbench.files.autosave import Leftover
from workbench.screen.table.board import UNITS


def with_two_people(bench, columns=""):
    enter(bench.table.players, "seat", 1, value="person")
    for column in columns:
        press(bench.table.choices, f"Column {column}")
    return bench.session.match


def dotted(bench):
    """The centre of each dotted outline on the board, by its colour."""
    found = {}
    for shape in ElementTree.fromstring(re.search("<svg.*</svg>", bench.table.board.html)[0]):
        if shape.get("stroke-dasharray"):
            corners = [point.split(",") for point in shape.get("points").split()[:4]]
            centre = (round(sum(map(float, axis)) / 4 / UNITS) for axis in zip(*corners))
            found[shape.get("stroke")] = tuple(centre)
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
        press(bench.table.steps, "Stop")
        bench.play.step("move")
    bench.session.tasks.wait()
    assert discs(bench) == 1


def test_a_double_click_does_not_play_the_bots_move(opened):
    bench = opened("connect-four")
    with bench.session.tasks.lock:
        for _ in range(2):
            click(bench.table.board, "square", 5 * 7)
        assert "It is Player 2's decision." in plain(bench.table.choices)
        bench.table.choices.handlers["choose"]("Column 1")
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
        click(bench.table.steps, button)
        assert f'value="{place}"' in bench.table.timeline.html


def test_a_shared_screen_shows_no_hand_until_its_owner_asks(opened):
    bench = opened("sector-control")
    match = with_two_people(bench)
    hide_hands(bench)
    first = match.scene().trays[0].cards[0].title
    assert first not in all_text(bench.table) + bench.places.play.log.html
    press(bench.table.choices, "Show my hand")
    assert first in all_text(bench.table)
    press(bench.table.choices, "No offer")
    press(bench.table.choices, "End the Action Phase")
    assert match.player == 2
    assert "Show my hand" in bench.table.choices.html
    assert first not in all_text(bench.table) + bench.places.play.log.html


def test_neither_a_hint_nor_the_edit_tab_gives_a_hidden_hand_away(opened):
    bench = opened("sector-control")
    bench.session.people = {1}
    hide_hands(bench)
    card = bench.session.match.scene().trays[0].cards[0].title
    bench.session.safely(bench.play.hint)()
    assert "It is Player 1" in plain(bench.table.choices)
    panel = editor(bench)
    assert card not in all_text(bench.table)
    press(panel.toolbar, "Edit this position")
    assert card in all_text(bench.table)


def test_each_players_last_move_is_marked_on_the_board(opened):
    bench = opened("connect-four")
    with_two_people(bench, "1727")
    assert dotted(bench) == {css(PLAYER_COLORS[0]): (2, 6), css(PLAYER_COLORS[1]): (7, 5)}


def test_a_square_that_only_gave_a_direction_is_not_marked(opened):
    bench = opened("corners")
    with_two_people(bench)
    press(bench.table.choices, "Place on (6, 6)")
    press(bench.table.choices, "Face north-west")
    assert dotted(bench) == {css(bench.session.game.player_colors[0]): (6, 6)}


def test_a_choice_of_a_card_is_made_on_the_card_and_gets_no_button(opened):
    bench = opened("sector-control")
    card = bench.session.match.state.seats[0].hand[0].name
    press(bench.table.choices, "Trade with Player 2")
    assert f"Offer {card}" not in plain(bench.table.choices)
    press(bench.table.choices, card)
    assert bench.session.match.now.decision.choice == f"Offer {card}"


def test_a_half_made_move_is_cancelled_without_a_trace_and_undo_brings_it_back(opened):
    bench = opened("sector-control")
    match, asked = bench.session.match, bench.table.choices
    assert not enabled(asked, "Cancel")
    press(asked, "Trade with Player 2")
    press(asked, match.state.seats[0].hand[0].name)
    half_made = match.now
    press(asked, "Cancel")
    assert (match.now, match.root.children, enabled(asked, "Cancel")) == (match.root, [], False)
    press(bench.table.steps, "Undo")
    assert match.now is half_made


def test_a_tweak_made_in_the_middle_of_a_move_outlasts_its_cancelling(opened):
    bench = opened("sector-control")
    match, asked = bench.session.match, bench.table.choices
    press(asked, "Trade with Player 2")
    set_value(bench, "vp_goal", 300)
    press(asked, "Cancel")
    assert (match.now.decisions, match.rules["vp_goal"]) == (0, 300)
    assert match.root.children == [match.now] and not enabled(asked, "Cancel")


def test_one_who_is_asked_out_of_turn_is_told_whose_turn_it_is(opened):
    match = wb.Match(wb.rules("sector-control", 2).tweak({"start_cards": 3}), 1)
    bench = opened(match)
    with_two_people(bench)
    assert "'s turn" not in plain(bench.table.choices)
    press(bench.table.choices, "No offer")
    assert "Player 2: It is Player 1's turn." in plain(bench.table.choices)


def test_discards_stay_in_their_stack_and_leave_the_table_to_the_supply(opened):
    match = wb.Match(wb.rules("guild-town"), 1)
    while match.turns < 3:
        match.play_bot()
    assert all(me.discards for me in match.state.seats)
    zones = re.findall('role="group" aria-label="([^"]*)" style', opened(match).table.board.html)
    assert zones == ["Supply"]


def test_two_players_cannot_have_one_name(opened):
    bench = opened("pig")
    enter(bench.table.players, "name", 0, value="Ann")
    enter(bench.table.players, "name", 1, value=" ann ")
    assert bench.session.match.names == ["Ann", "Player 2"]
    assert "already called" in plain(bench.banner)


def test_opening_a_note_stops_the_bots_and_the_note_is_marked_on_the_timeline(opened):
    bench = opened("pig")
    with bench.session.tasks.lock:
        press(bench.table.steps, "Autoplay")
        press(bench.table.timeline, "Add a note")
    bench.session.tasks.wait()
    enter(bench.table.timeline, "note", value="<i>Slow</i>")
    assert bench.session.match.root.note == "<i>Slow</i>"
    assert 'aria-label="Note: &lt;i&gt;Slow&lt;/i&gt;"' in bench.table.timeline.html
    assert "Note: <i>Slow</i>" in plain(bench.places.play.log)


def turns_in_the_log(bench):
    turns = bench.places.play.log.html.split('<div class="wb-turn"')[1:]
    return [" ".join(html.unescape(re.sub("^[^>]*>|<[^>]*>", " ", x)).split()) for x in turns]


def test_the_log_goes_by_turns_and_a_draw_stands_under_the_player_who_draws(opened):
    bench = opened("sector-control")
    bench.session.people = {0, 1, 2, 3}
    while "No offer" in bench.table.choices.html:
        press(bench.table.choices, "No offer")
    press(bench.table.choices, "End the Action Phase")
    second, first, *_ = turns_in_the_log(bench)
    assert second.startswith("Player 2 Player 2 draws") and "Player 2 draws" not in first
    assert first.startswith(f"Player 1 +{bench.session.match.scores[0]} VP Player 1 draws")
    assert first.count("No offer") == 1 and "End the Action Phase" in first


def test_a_refused_trade_is_announced_until_the_next_move(opened):
    bench = opened(wb.rules("sector-control", 2).tweak({"start_cards": 3}))
    match, news = with_two_people(bench), bench.places.play.news
    for label in ("Trade with", match.state.seats[0].hand[0].name, "Ask for Military", "Refuse"):
        press(bench.table.choices, label)
    assert "Player 2 refuses" in plain(news)
    press(bench.table.choices, "No offer")
    assert plain(news) == ""


def test_a_win_is_announced_and_the_next_game_is_one_click_away(opened):
    match = wb.Match(wb.rules("connect-four"), 1)
    for column in "171717":
        match.play(f"Column {column}")
    bench = opened(match)
    press(bench.table.choices, "Column 1")
    assert "You win!" in plain(bench.places.play.news) and "Winner" in plain(bench.table.players)
    press(bench.table.choices, "Play again")
    assert (bench.session.match.turns, bench.session.earlier) == (1, [match])


def test_earlier_work_that_was_put_off_is_not_offered_by_the_next_game(monkeypatch):
    offer = Leftover(Path("pig.json"), "pig", datetime.datetime.min, "turn 3")
    monkeypatch.setattr("workbench.ui.files.autosaver.offers", lambda: [offer])
    shell = wb.show("pig")
    press(shell.bench.autosaver.bar, "Not now")
    press(shell.bench.header, "Connect Four")
    assert "Restore" not in shell.bench.autosaver.bar.html


def test_a_move_is_not_taken_as_told_by_the_same_number_in_another_sense(opened):
    bench = opened("connect-four")
    with_two_people(bench, "655")
    said = plain(bench.places.play.log)
    assert "Column 6 The disc lands in row 6." in said
    assert "Column 5 The disc lands in row 5." in said


def test_to_the_end_takes_up_machine_code_that_comes_on_the_way(monkeypatch):
    Job(rules := wb.rules("harbour-whispers")).prepare()
    slow = wb.Match(rules, seed=4)
    while not slow.over:
        slow.play_bot()
    asked, at_hand = [], compiled.engine_at_hand

    def late(game):
        asked.append(game)
        return at_hand(game) if len(asked) > 3 else None

    monkeypatch.setattr(compiled, "engine_at_hand", late)
    shell = wb.show(wb.Match(rules, seed=4))
    shell.bench.play.finish()
    shell.bench.session.tasks.wait()
    assert len(asked) == 4
    assert shell.match.log == slow.log
