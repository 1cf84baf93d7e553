"""The panels, driven as the page drives them, without a browser."""

import html
import re

import pytest

import workbench as wb
from tests.ui.driving import enter, press, set_value
from workbench.engine.rulesets.registry import SHIPPED


@pytest.mark.parametrize("game", SHIPPED)
def test_every_game_steps_and_shows_every_control_and_heatmap(opened, game):
    bench = opened(game)
    session = bench.session
    bench.play.step("round")
    bench.play._bots.thread.join()
    assert session.match.state.rounds == 2 or session.match.over
    for section in bench.rules.sections:
        press(bench.rules.header, section)
        assert session.notice is None
    fixed = {"players"} if len(session.rules.player_range) == 1 else set()
    assert bench.rules.controls.keys() == session.rules.controls().keys() - fixed
    for layer in session.layers():
        bench.bar.layers.value = layer
        assert session.notice is None
    assert session.rules == session.baseline


def test_a_click_on_the_board_plays_and_the_bot_replies(opened):
    bench = opened("connect-four")
    bench.board.plot.click({"customdata": 5 * 7 + 2})
    bench.session.tasks.wait()
    match = bench.session.match
    assert (match.state.board[6, 3].disc.seat, match.turns, match.player) == (0, 3, 1)
    assert "Column 3" in bench.moves.html
    bench.steps.undo.click()
    assert match.now is match.root
    bench.steps.redo.click()
    assert match.turns == 3


def test_a_refused_click_shows_its_reason_in_the_banner(opened):
    bench = opened("connect-four")
    enter(bench.players, "seat", 1, value="person")
    for _ in range(6):
        press(bench.choices, "Column 1")
    bench.board.plot.click({"customdata": 0})
    assert "That column is full." in bench.banner.html
    assert bench.session.match.turns == 7


def test_a_tweak_shows_its_three_effects_and_can_be_reset(opened):
    bench = opened("corners")
    for _ in range(3):
        bench.play.step("round")
        bench.session.tasks.wait()
    set_value(bench, "vp_tables.first", 30, place=1)
    bench.session.tasks.wait()
    assert "→ <b" in bench.effect.position.html
    assert "legal under both" in bench.effect.moves.html
    comparison = bench.effect.estimate.comparison
    assert (comparison.games, comparison["mean_score_1"].verdict) == (200, "higher")
    for tab in ("Length", "Scores", "Map"):
        press(bench.effect.estimate.header, tab)
        assert bench.effect.estimate.plot.figure["data"]
    press(bench.rules.changed, "vp_tables.first")
    assert bench.session.rules == bench.session.baseline
    assert bench.session.notice is None


def test_another_tweak_cancels_the_run(opened):
    bench = opened("pig")
    bench.effect.estimate.games = 100_000
    bench.session.tweak({"goal": 400})
    first = bench.effect.estimate._task
    bench.effect.estimate.games = 200
    bench.session.tweak({"goal": 20})
    bench.session.tasks.wait()
    assert first.cancelled.is_set()
    assert bench.effect.estimate.comparison.variant.rules["goal"] == 20


def test_a_tweak_that_needs_a_new_game_says_so_and_keeps_the_old_one(opened):
    bench = opened("pig")
    press(bench.choices, "Roll")
    old = bench.session.match
    set_value(bench, "players", 3)
    assert "needs a new game" in bench.banner.html
    assert bench.session.match is old
    press(bench.banner, "Start the new game")
    assert (bench.session.match.rules.players, bench.session.earlier) == (3, [old])


def test_a_card_is_edited_in_its_table_and_a_bad_value_changes_nothing(opened):
    bench = opened("sector-control")
    table = bench.rules.control("cards")
    enter(table.grid, "cell", "Empire", "value", value="7")
    enter(table.grid, "cell", "Empire", "value", value="-3")
    assert "cards.Empire.value cannot be" in bench.banner.html
    assert bench.session.match.rules["cards.Empire.value"] == 7
    enter(table.grid, "rename", "Empire", value="<b>Dr. Ünï</b>")
    assert bench.session.rules['cards."<b>Dr. Ünï</b>".value'] == 7
    assert "<b>Dr." not in table.grid.html + table.title.html + bench.rules.changed.html


def test_hidden_hands_show_only_the_persons_cards(opened):
    bench = opened("sector-control")
    bench.play.step("round")
    bench.session.tasks.wait()
    match = bench.session.match
    trays = {tray.player: tray for tray in match.scene().trays}
    mine, theirs = (html.escape(trays[player].cards[0].title) for player in (0, 1))
    assert theirs in bench.cards.html
    bench.bar.hands.value = False
    assert mine in bench.cards.html
    assert theirs not in bench.cards.html


def test_a_name_stays_text_everywhere(opened):
    bench = opened("pig")
    enter(bench.players, "name", 0, value="<img src=x>")
    press(bench.choices, "Roll")
    pages = [bench.players.html, bench.choices.html, bench.moves.html, bench.board.plot.figure_json]
    assert not any("<img" in page for page in pages)
    assert "&lt;img" in bench.moves.html


def heights(board):
    return [sum(hole.disc is not None for hole in board.column(x)) for x in range(1, 8)]


def test_the_timeline_scrubs_and_offers_both_lines_after_a_branch(opened):
    bench = opened("connect-four")
    bench.session.people = {0, 1}
    for column in "123":
        press(bench.choices, f"Column {column}")
    enter(bench.timeline.slider, "scrub", value="1")
    press(bench.choices, "Column 7")
    assert heights(bench.session.match.state.board) == [1, 0, 0, 0, 0, 0, 1]
    bench.timeline.branches.value = 0
    assert heights(bench.session.match.state.board) == [1, 1, 1, 0, 0, 0, 0]


def test_a_hint_rates_the_winning_square_highest(opened):
    bench = opened("connect-four")
    bench.session.people = {0, 1}
    for column in "171717":
        press(bench.choices, f"Column {column}")
    bench.play.hint()
    bench.session.tasks.wait()
    assert re.search(r"Column \d", bench.choices.html)[0] == "Column 1"
    assert "Column 1: rated 100 " in bench.board.plot.figure_json


def test_the_picker_switches_games_and_keeps_each_as_it_was(shown):
    shell = shown("pig")
    press(shell.bench.choices, "Roll")
    pig = shell.match
    shell._picker.value = "Connect Four"
    assert shell.rules.game.name == "connect-four"
    shell._picker.value = "Pig"
    assert shell.match is pig


def test_a_list_of_pairs_is_edited_an_item_at_a_time(opened):
    bench = opened("sector")
    bench.session.tweak({"special_squares": [[4, 4], [8, 8]]})
    fields = bench.rules.control("special_squares").fields
    enter(fields, "item", 2, value="(2, 3)")
    enter(fields, "item", 1, value="9,9")
    press(fields, "✕")
    assert bench.session.rules["special_squares"] == [[9, 9], [2, 3]]
    enter(fields, "item", 0, value="nine")
    assert "special_squares" in bench.banner.html
    assert bench.session.rules["special_squares"] == [[9, 9], [2, 3]]


def test_the_player_count_has_its_own_section_unless_it_is_fixed(opened):
    assert opened("corners").rules.sections["Players"] == ["players"]
    assert "players" not in opened("connect-four").rules.settings


def test_moves_are_not_replayed_by_another_number_of_players(opened):
    bench = opened(wb.rules("pig", players=3))
    bench.session.match.finish()
    bench.session.tweak({"players": 2})
    assert "made by 3 players, and cannot be replayed by 2" in bench.effect.moves.html
    assert not bench.session.notice.error


def test_a_meld_under_way_is_rescored_by_a_tweak_of_its_card(opened):
    match = wb.Match(wb.rules("sector-control"), seed=1)
    while not match.state.current.laid:
        match.play_bot()
    card = match.state.current.laid[0].sheet_row
    bench = opened(match)
    enter(bench.rules.control("cards").grid, "cell", card.name, "value", value=card.value + 1)
    before, after = re.search(
        r"= (\d+) of 20 → .*?= (\d+) of 20", bench.effect.position.html
    ).groups()
    assert int(after) == int(before) + 1
    assert card.name in bench.effect.position.html


def test_a_tables_slider_follows_the_edited_row_and_reaches_its_value(opened):
    table = opened("sector-control").rules.control("cards")
    assert f'max="{2 * 10}"' in table.sliders["value"].html
    enter(table.grid, "cell", "Empire", "value", value="50")
    slider = table.sliders["value"]
    assert slider.key == "cards.Empire.value"
    reach, value = re.search(r'max="(\d+)" step="1" value="(\d+)"', slider.html).groups()
    assert int(reach) >= int(value) == 50


@pytest.mark.parametrize(("game", "beside"), [("harbour-whispers", False), ("corners", True)])
def test_without_a_board_the_cards_take_its_place(opened, game, beside):
    def within(box):
        return [box, *(x for child in getattr(box, "children", ()) for x in within(child))]

    bench = opened(game)
    left, middle, _ = bench.children[-1].children
    assert (bench.cards in within(left), bench.cards in within(middle)) == (not beside, beside)
