"""Files, setting up a position and the autosaver, driven as the page drives them."""

import html
import json
import re
import types

import markupsafe
import pytest

from tests.files.sheets.books import xlsx
from tests.ui.driving import plain
from workbench import Match
from workbench.balance.stats.intervals import Estimate
from workbench.engine.rulesets.registry import SHIPPED
from workbench.engine.rulesets.ruleset import RuleSet
from workbench.files.autosave import offers
from workbench.files.positions import load_position
from workbench.files.saved_games import save_match
from workbench.files.variants import load_variant
from workbench.ui.core.session import Session
from workbench.ui.files import autosaver, odds
from workbench.ui.files.autosaver import Autosaver
from workbench.ui.files.edit import EditPanel
from workbench.ui.files.panel import FilesPanel

SHEET = "Card;Suit;Strength\nEmpire;Military;7\n<b>Ace</b>;X;3\n"


@pytest.fixture(autouse=True)
def in_an_empty_folder(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    monkeypatch.setattr(autosaver, "DELAY", 0)


def session_of(game, players=None):
    rules = RuleSet.default(game)
    return Session(Match(rules.tweak({"players": players or rules.players}), seed=1))


def press(markup, label):
    """Click the button that has this text or this spoken label."""
    for attributes, inside in re.findall(r"<button([^>]*)>(.*?)</button>", markup.html):
        if inside == label or f'aria-label="{label}"' in attributes:
            call = html.unescape(re.search('data-click="(.*?)"', attributes)[1])
            return markup.receive({"click": call}, [])
    raise AssertionError(f"No button {label} in {markup.html}")


def enter(markup, label, value):
    field = next(tag for tag in re.findall("<[^>]*>", markup.html) if f'label="{label}"' in tag)
    call = html.unescape(re.search('data-change="(.*?)"', field)[1])
    markup.receive({"change": call, "value": value}, [])


def upload(panel, name, data):
    for at in range(0, len(data), 1000):
        message = {"name": name, "size": len(data), "at": at}
        panel.opening.transfer.receive(message, [memoryview(data[at : at + 1000])])


def editing(session):
    panel = EditPanel(session)
    panel.on_show()
    assert session.notice is None
    return panel


def test_an_uploaded_sheet_is_shown_first_and_applied_on_request():
    panel = FilesPanel(session := session_of("sector-control"))
    upload(panel, "my deck.csv", SHEET.encode())
    preview = panel.opening.sheet.html
    assert "my deck.csv is UTF-8 text, separated by semicolons" in preview
    assert "Empire's value: 10 → 7" in plain(panel.opening) and "cards." not in plain(panel)
    assert "&lt;b&gt;Ace" in preview
    assert session.rules.changes() == []
    session.tweak({"vp_goal": 100})
    press(panel.opening.sheet, "Apply")
    assert (list(session.rules["cards"]), session.rules["vp_goal"]) == (
        ["Empire", "<b>Ace</b>"],
        100,
    )
    assert "<b>Ace" not in panel.shelf.html


def test_a_bad_upload_lists_its_problems_under_its_own_name_and_changes_nothing():
    panel = FilesPanel(session := session_of("sector-control"))
    upload(panel, "bad.csv", b"name,type,value\nA,Q,1\nB,M,many\n")
    assert re.search("bad.csv: 2 problems.*<li>Row 2.*<li>Row 3", panel.opening.sheet.html)
    assert session.rules.changes() == []


def test_rival_tabs_become_buttons():
    panel = FilesPanel(session := session_of("sector-control"))
    tabs = {f"v{n}": [["Name", "Type", "Value"], ["Empire", "M", n]] for n in (1, 2)}
    upload(panel, "deck.xlsx", xlsx(tabs))
    press(panel.opening.sheet, "v2")
    press(panel.opening.sheet, "Apply")
    assert session.rules["cards.Empire.value"] == 2


def test_a_variant_is_saved_with_its_name_and_never_over_another_file_unasked(write):
    panel = FilesPanel(session := session_of("pig"))
    session.tweak({"goal": 40})
    enter(panel.about, "Name of the variant", "Short game")
    enter(panel.about, "Notes on the variant", "For children")
    path = write("precious", "pig-short-game.toml")
    press(panel.saving.rows, "Save Variant")
    assert path.read_text() == "precious"
    session.notice.offer[1]()
    saved = load_variant(path)
    assert (saved["goal"], saved.name, saved.notes) == (40, "Short game", "For children")


def test_variants_in_the_folder_can_be_compared_tried_and_made_the_baseline(write):
    write('game = "pig"\ngoal = 40', "short.toml")
    write('game = "pig"\nsides = 8', "octo.toml")
    panel = FilesPanel(session := session_of("pig"))
    panel.on_show()
    session.tweak({"goal": 77})
    goals = re.findall(r">(\d+)<", re.search("<td>Points to win</td>.*?</tr>", panel.shelf.html)[0])
    assert sorted(goals, key=int) == ["40", "77", "100", "100"]
    press(panel.shelf, "Use as baseline: short")
    press(panel.shelf, "Try: octo")
    assert (session.baseline["goal"], session.rules["sides"], session.rules["goal"]) == (40, 8, 100)
    press(panel.shelf, "Try: Variant 1")
    assert session.rules["goal"] == 77


def test_many_variants_go_on_in_another_table_beside_the_original_rules():
    panel = FilesPanel(session := session_of("pig"))
    for goal in (10, 20, 30, 40):
        session.keep(session.rules.tweak({"goal": goal}))
    said = plain(panel.shelf)
    assert "Original rules Variant 1 Variant 2 Variant 3 Points to win 100 10 20 30" in said
    assert "Original rules Variant 4 Points to win 100 40" in said


def test_a_double_click_on_hide_takes_one_variant():
    panel = FilesPanel(session := session_of("pig"))
    for goal in (40, 50):
        session.keep(session.rules.tweak({"goal": goal}))
    page = types.SimpleNamespace(html=panel.shelf.html, receive=panel.shelf.receive)
    for _ in range(2):
        press(page, "Hide: Variant 1")
    assert [rules["goal"] for rules in session.kept] == [50]


def test_a_download_holds_what_a_save_would(monkeypatch):
    panel, sent = FilesPanel(session_of("sector-control")), []
    monkeypatch.setattr(panel.saving.transfer, "send", lambda *message: sent.append(message))
    press(panel.saving.rows, "Download Cards as CSV")
    [(message, [data])] = sent
    assert message == {"download": "sector-control-cards.csv"}
    assert b"Empire,M,10,1" in data


def test_a_saved_game_of_another_game_opens_in_that_game(tmp_path):
    match = Match(RuleSet.default("connect-four"))
    match.play("Column 4")
    save_match(match, tmp_path / "four.json")
    session, other = session_of("pig"), session_of("connect-four")
    session.switch_game = lambda game: other
    panel = FilesPanel(session)
    enter(panel.opening.bar, "Path to open", '"four.json"')
    press(panel.opening.bar, "Open")
    assert other.match.log == match.log


def test_a_typed_position_opens_under_the_values_being_tried():
    panel = FilesPanel(session := session_of("pig"))
    session.tweak({"goal": 40})
    upload(panel, "photo.toml", b'game = "pig"\nplayers = 3\nbanked = [30, 5, 1]')
    assert (session.match.scores, session.rules["goal"]) == ([30, 5, 1], 40)


@pytest.mark.parametrize("game", SHIPPED)
def test_every_tool_of_every_game_edits_or_refuses_with_a_reason(game):
    panel = editing(session := session_of(game))
    cells, before = list(session.scene.board.cells), panel.editor.position
    for tool in panel.editor.tools():
        press(panel.toolbar, markupsafe.escape(tool))
        for cell in cells[len(cells) // 2 :: len(cells) // 5][:2]:
            session.safely(session.overlay.click)(cell)
            assert not (session.notice and re.search("Error", session.notice.text))
    assert panel.editor.can_undo == bool(panel.editor.tools())
    assert len(list(session.match.root.tree())) <= 2
    while panel.editor.can_undo:
        press(panel.toolbar, "Undo edit")
    assert panel.editor.position == before


@pytest.mark.parametrize("game", SHIPPED)
def test_every_field_of_the_form_takes_back_the_value_that_it_shows(game):
    panel = editing(session_of(game))
    before = panel.editor.position.model_dump()
    if "variables" in before:
        # After any edit, a square or a card that a rule holds is read off the table anew.
        before["variables"] = panel.editor.position.at_rest().variables
    for part, values in panel.editor.values(panel.form.parts).items():
        panel.editor.set(part, len(values) - 1, values[-1])
    panel.editor.retype(panel.editor.text)
    assert panel.form.parts
    assert "player" not in [part.member for part in panel.form.parts]
    assert panel.editor.position.model_dump() == before


def test_clicks_and_the_form_build_a_position_that_the_heatmap_follows_and_a_file_keeps(tmp_path):
    panel = editing(session := session_of("corners", 2))
    cell = next(x.index for x in session.scene.board.cells.values() if x.name == "(5, 5)")
    enter(panel.form, "Position as text", 'targets = [{ at = [8, 8], colors = "R:G" }]')
    cold = dict(session.scene.fills)
    session.overlay.click(cell)
    card = next(iter(session.rules["card_counts"]))
    enter(panel.form, "VP of player 2", "12")
    enter(panel.form, "Add to Hands of player 2", card)
    assert session.scene.fills != cold
    press(panel.saving.rows, "Save Position")
    saved = json.loads(load_position(tmp_path / "corners-position.toml")[1].model_dump_json())
    assert saved["corners"] == [{"player": 1, "at": [5, 5], "facing": "SE", "ip": 1}]
    assert (saved["scores"], saved["hands"]) == ([0, 12], [[], [card]])
    press(panel.toolbar, "Play from here")
    assert (session.overlay, session.match.scores) == (None, [0, 12])
    session.match.undo()
    assert session.match.now is session.match.root


def test_an_impossible_edit_is_refused_and_changes_nothing():
    panel = editing(session := session_of("pig"))
    enter(panel.form, "Banked of player 1", "30")
    enter(panel.form, "Whose turn", "5")
    assert "no player 5: they are 1 to 2" in session.notice.text
    assert session.match.scores == [30, 0]


def test_who_wins_from_here_plays_the_edited_position_out(monkeypatch):
    monkeypatch.setattr(odds, "GAMES", 200)
    panel = editing(session := session_of("pig"))
    enter(panel.form, "Position as text", "banked = [0, 90]\nturn = 2\nturn_total = 10")
    press(panel.toolbar, "Who wins from here?")
    session.tasks.wait()
    assert panel.odds.result.win_rate == [0, 1]  # Holding wins on the spot.
    assert plain(panel.odds).startswith("Player 2 wins 100% of games from here.")
    enter(panel.form, "Whose turn", "1")
    assert panel.odds.html == ""


def test_no_favourite_is_named_while_the_intervals_overlap():
    rates = [Estimate(0.4, 0.37, 0.43), Estimate(0.42, 0.39, 0.45), Estimate(0.18, 0.16, 0.2)]
    assert odds._favourite("ABC", rates) == "It is too close to call between A and B."


def test_the_game_and_a_tweak_that_waits_are_offered_back_once_the_workbench_is_gone():
    saver = Autosaver(session := session_of("pig"))
    session.match.play("Roll", {"dice": [4]})
    session.new_game()
    session.match.play("Roll", {"dice": [2]})
    session.set_baseline(session.rules.tweak({"goal": 60}))
    session.tweak(session.rules.tweak({"players": 3, "goal": 50}).named("Trio"))
    session.tasks.wait()
    assert Autosaver(session_of("pig")).bar.html == ""

    saver.file.close()
    again = Autosaver(fresh := session_of("pig"))
    assert "2 players, turn 1, 1 tweak, &#34;Trio&#34;" in again.bar.html
    press(again.bar, "Restore")
    fresh.tasks.wait()
    assert [x.state.turn_total for x in (fresh.match, *fresh.earlier)] == [3, 5]
    assert (fresh.rules, fresh.rules.name, fresh.baseline) == (
        session.rules,
        "Trio",
        session.baseline,
    )
    assert again.bar.html == ""
    again.file.close()
    assert [offer.path for offer in offers()] == [again.file.path]


def test_a_workbench_that_was_only_looked_at_leaves_nothing():
    saver = Autosaver(session := session_of("pig"))
    session.changed("match")
    session.tasks.wait()
    assert not saver.file.path.exists()


def test_a_failing_autosave_says_so_and_play_goes_on(write, monkeypatch):
    monkeypatch.setenv("WORKBENCH_HOME", str(write("a file, not a folder")))
    saver = Autosaver(session := session_of("pig"))
    session.tweak({"goal": 50})
    session.tasks.wait()
    assert "Autosave is not working" in saver.bar.html
    assert (session.notice, session.rules["goal"]) == (None, 50)
