"""The panels, driven as the page drives them, without a browser."""

import re

import pytest

import workbench as wb
from tests.ui.driving import all_text, click, enter, hide_hands, plain, press, set_value, turn_to
from workbench.engine.rulesets.registry import SHIPPED


@pytest.mark.parametrize("game", SHIPPED)
def test_every_game_steps_and_shows_every_control_and_heatmap(opened, game):
    bench = opened(game)
    session = bench.session
    with session.tasks.lock:  # The bots cannot finish, and be forgotten, meanwhile.
        bench.play.step("round")
        bots = bench.play._bots
    bots.thread.join()
    assert session.match.state.rounds == 2 or session.match.over
    values, shown = turn_to(bench, "Tweak").rules, set()
    for section in values.sections:
        click(values, "section", section)
        shown |= set(re.findall(r'data-key="([^"]*)"', values.html))
        assert not re.search(r"\w_\w", plain(values)), "A key shows unasked."
    fixed = {"players"} if len(session.rules.player_range) == 1 else set()
    assert shown >= session.rules.controls().keys() - fixed
    for layer in session.layers():
        click(bench.table.board, "layer", layer)
        assert session.notice is None
    assert "⟦" not in re.sub('data-click="[^>]*', "", all_text(bench, bench.places.play))
    assert session.rules == session.baseline


def test_a_click_on_the_board_plays_and_the_bot_replies(opened):
    bench = opened("connect-four")
    click(bench.table.board, "square", 5 * 7 + 2)
    bench.session.tasks.wait()
    match = bench.session.match
    assert (match.state.board[6, 3].disc.seat, match.turns, match.player) == (0, 3, 1)
    assert "Column 3" in bench.places.play.log.html
    click(bench.table.steps, "undo")
    assert match.now is match.root
    click(bench.table.steps, "redo")
    assert match.turns == 3


def test_a_refused_click_shows_its_reason_beside_the_question(opened):
    bench = opened("connect-four")
    enter(bench.table.players, "seat", 1, value="person")
    for _ in range(6):
        press(bench.table.choices, "Column 1")
    click(bench.table.board, "square", 0)
    assert "That column is full." in plain(bench.table.choices)
    assert bench.session.match.turns == 7


def test_a_tweak_shows_its_three_effects_and_can_be_reset(opened):
    bench = opened("corners")
    bench.places.tweak.estimate.games = 200
    for _ in range(3):
        bench.play.step("round")
        bench.session.tasks.wait()
    set_value(bench, "vp_tables.first", 30, place=1)
    bench.session.tasks.wait()
    assert "→ <b" in bench.places.tweak.position.html
    assert "legal under both" in bench.places.tweak.moves.html
    comparison = bench.places.tweak.estimate.comparison
    assert (comparison.games, comparison["mean_score_1"].verdict) == (200, "higher")
    assert all(x in plain(bench.places.tweak.estimate) for x in comparison.headline)
    details = bench.places.tweak.estimate.details
    assert comparison["mean_score_1"].change_text in plain(details)
    for tab in ("Length", "Scores", "Map"):
        press(details, tab)
        assert "data-figure" in details.html
    press(bench.header.variant, "Reset")
    assert bench.session.rules == bench.session.baseline
    assert bench.session.notice is None


def test_another_tweak_cancels_the_run(opened):
    bench = opened("pig")
    bench.places.tweak.estimate.games = 100_000
    bench.session.tweak({"goal": 400})
    first = bench.places.tweak.estimate._task
    bench.places.tweak.estimate.games = 200
    bench.session.tweak({"goal": 20})
    bench.session.tasks.wait()
    assert first.cancelled.is_set()
    assert bench.places.tweak.estimate.comparison.variant.rules["goal"] == 20


def test_a_tweak_that_needs_a_new_game_says_so_and_keeps_the_old_one(opened):
    bench = opened("pig")
    press(bench.table.choices, "Roll")
    old = bench.session.match
    set_value(bench, "players", 3)
    assert "needs a new game" in bench.banner.html
    assert bench.session.match is old
    press(bench.banner, "Start the new game")
    assert (bench.session.match.rules.players, bench.session.earlier) == (3, [old])


def test_a_card_is_edited_in_its_table_and_a_bad_value_changes_nothing(opened):
    bench = opened("sector-control")
    values = bench.places.tweak.rules
    press(values, "Cards")
    set_value(bench, "cards.Empire.value", 7)
    set_value(bench, "cards.Empire.value", -3)
    assert "Empire's value cannot be" in plain(bench.banner)
    assert bench.session.match.rules["cards.Empire.value"] == 7
    enter(values, "table", "cards", "rename", "Empire", value="<b>Dr. Ünï</b>")
    assert bench.session.rules['cards."<b>Dr. Ünï</b>".value'] == 7
    assert "<b>Dr." not in values.html + bench.header.variant.html


def test_hidden_hands_show_only_the_persons_cards(opened):
    bench = opened("sector-control")
    bench.play.step("round")
    bench.session.tasks.wait()
    match = bench.session.match
    trays = {tray.player: tray for tray in match.scene().trays}
    mine, theirs = (trays[player].cards[0].title for player in (0, 1))
    assert theirs in all_text(bench.table)
    hide_hands(bench)
    assert mine in all_text(bench.table)
    assert theirs not in all_text(bench.table)


def test_a_name_stays_text_everywhere(opened):
    bench = opened("pig")
    enter(bench.table.players, "name", 0, value="<img src=x>")
    press(bench.table.choices, "Roll")
    pages = [markup for _, markup in bench.shown()]
    assert not any("<img" in page for page in pages)
    assert "&lt;img" in bench.places.play.log.html


def heights(board):
    return [sum(hole.disc is not None for hole in board.column(x)) for x in range(1, 8)]


def test_the_timeline_scrubs_and_offers_both_lines_after_a_branch(opened):
    bench = opened("connect-four")
    bench.session.people = {0, 1}
    for column in "123":
        press(bench.table.choices, f"Column {column}")
    enter(bench.table.timeline, "scrub", value="1")
    press(bench.table.choices, "Column 7")
    assert heights(bench.session.match.state.board) == [1, 0, 0, 0, 0, 0, 1]
    assert "Play branches here" in bench.table.timeline.html
    press(bench.table.timeline, "First line of play")
    assert heights(bench.session.match.state.board) == [1, 1, 1, 0, 0, 0, 0]


def test_a_hint_rates_the_winning_square_highest(opened):
    bench = opened("connect-four")
    bench.session.people = {0, 1}
    for column in "171717":
        press(bench.table.choices, f"Column {column}")
    bench.play.hint()
    bench.session.tasks.wait()
    assert re.search(r"Column \d", bench.table.choices.html)[0] == "Column 1"
    assert "Column 1: rated 100 " in bench.table.board.html


def test_the_picker_switches_games_and_keeps_each_as_it_was(shown):
    shell = shown("pig")
    press(shell.bench.table.choices, "Roll")
    pig = shell.match
    press(shell.bench.header, "Connect Four")
    assert shell.rules.game.name == "connect-four"
    press(shell.bench.header, "Pig")
    assert shell.match is pig


def test_a_list_of_pairs_is_edited_an_item_at_a_time(opened):
    bench = opened("sector")
    bench.session.tweak({"special_squares": [[4, 4], [8, 8]]})
    fields = bench.places.tweak.rules
    enter(fields, "find", value="special squares")
    enter(fields, "item", "special_squares", 2, value="(2, 3)")
    enter(fields, "item", "special_squares", 1, value="9,9")
    press(fields, "×")
    assert bench.session.rules["special_squares"] == [[9, 9], [2, 3]]
    enter(fields, "item", "special_squares", 0, value="nine")
    assert "special squares" in plain(bench.banner).lower()
    assert bench.session.rules["special_squares"] == [[9, 9], [2, 3]]


def test_the_player_count_is_offered_unless_it_is_fixed(opened):
    assert "players" in opened("corners").places.tweak.rules.settings
    assert "players" not in opened("connect-four").places.tweak.rules.settings


def test_moves_are_not_replayed_by_another_number_of_players(opened):
    bench = opened(wb.rules("pig", players=3))
    bench.session.match.finish()
    bench.session.tweak({"players": 2})
    assert "made by 3 players, and cannot be replayed by 2" in bench.places.tweak.moves.html
    assert not bench.session.notice.error


def test_a_meld_under_way_is_rescored_by_a_tweak_of_its_card(opened):
    match = wb.Match(wb.rules("sector-control"), seed=1)
    while not match.state.current.laid:
        match.play_bot()
    card = match.state.current.laid[0].sheet_row
    bench = opened(match)
    set_value(bench, f"cards.{card.name}.value", card.value + 1)
    before, after = re.search(
        r"meld: (\d+) of 20 → .*?(\d+) of 20", bench.places.tweak.position.html
    ).groups()
    assert int(after) == int(before) + 1
    assert card.name in bench.places.tweak.position.html


def test_a_cards_slider_spans_the_usual_values_and_reaches_its_own(opened):
    bench = opened("sector-control")
    values = bench.places.tweak.rules

    def slider():
        found = re.search(r'max="(\d+)" step="1" value="(\d+)"[^>]*Value of Empire', values.html)
        return tuple(map(int, found.groups()))

    press(values, "Cards")
    assert 10 < slider()[0] <= 30 and slider()[1] == 10
    set_value(bench, "cards.Empire.value", 50)
    assert slider()[0] >= slider()[1] == 50
    set_value(bench, "cards.Empire.value", 17)
    assert slider()[1] / slider()[0] >= 0.5
    assert len(set(re.findall(r'max="(\d+)" step="1"[^>]*Value of', values.html))) == 1


@pytest.mark.parametrize(
    ("query", "found", "not_found"),
    [
        ("empire", "Value of Empire", "Fleet Action"),
        ("HAND limit", "Hand limit, slider", "Value of Empire"),
        ("espionage", "Value of Spy Networks", "Value of Empire"),
        ("reshuffl", "In the rulebook", "Value of Empire"),
        ("zebra", "No value, card or rule mentions “zebra”", "slider"),
    ],
)
def test_the_search_box_finds_cards_values_and_rules(opened, query, found, not_found):
    bench = opened("sector-control")
    enter(values := bench.places.tweak.rules, "find", value=query)
    bench.session.tasks.wait()
    assert found in all_text(values) and not_found not in all_text(values)


def test_keys_show_when_they_are_asked_for(opened):
    enter(values := opened("sector-control").places.tweak.rules, "keys", value=True)
    assert "vp_goal" in plain(values)


def test_without_a_board_the_zones_fill_the_table_and_the_hand_lies_under_the_question(opened):
    bench = opened("guild-town")
    hand = [card.name for card in bench.session.match.state.seats[0].hand]
    assert all(card in plain(bench.table.board) for card in bench.session.rules["cards"])
    assert all(card in plain(bench.table.choices) for card in hand)
    assert "Manor" not in plain(bench.table.choices)
