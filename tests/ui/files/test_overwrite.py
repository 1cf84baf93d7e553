"""Saving from the screen: when it asks, and what a file is called."""

import os

import pytest

from tests.ui.driving import click, plain
from tests.ui.files.test_panels import enter, press, session_of, upload
from workbench.files.positions import load_position
from workbench.files.saved_games import load_match, save_match
from workbench.files.variants import load_variant, save_variant
from workbench.ui.files.edit import EditPanel
from workbench.ui.files.panel import FilesPanel

ENDINGS = {"Variant": ".toml", "Cards": ".xlsx", "Game": ".json", "Position": ".toml"}
ANOTHER = {
    "Variant": lambda session: session.tweak({"vp_goal": 123}),
    "Cards": lambda session: session.tweak({"cards.Empire.value": 3}),
    "Game": lambda session: session.new_game(),
    "Position": lambda session: session.new_game(),
}


@pytest.fixture(autouse=True)
def in_an_empty_folder(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)


def asks(panel, kind, path):
    """Press Save, and tell whether that brought a question instead of a file."""
    enter(panel.saving.rows, f"Path for {kind}", str(path))
    press(panel.saving.rows, f"Save {kind}")
    notice = panel.session.notice
    assert not notice.error and bool(notice.offer) != notice.text.startswith("Saved")
    return bool(notice.offer)


def agree(session):
    session.safely(session.notice.offer[1])()


def open_path(panel, path):
    enter(panel.opening.bar, "Path to open", str(path))
    press(panel.opening.bar, "Open")
    assert "wb-error" not in panel.opening.preview.html


@pytest.mark.parametrize("kind", ENDINGS)
def test_the_same_work_is_saved_again_unasked_and_other_work_only_on_request(kind, tmp_path):
    panel, path = FilesPanel(session := session_of("sector-control")), tmp_path / "mine"
    assert not asks(panel, kind, path) and not asks(panel, kind, path)
    file = path.with_suffix(ENDINGS[kind])
    first = file.read_bytes()
    ANOTHER[kind](session)
    assert asks(panel, kind, path) and file.read_bytes() == first
    agree(session)
    assert file.read_bytes() != first and not asks(panel, kind, path)


def test_a_game_that_was_opened_or_saved_goes_on_in_its_file():
    save_match(session_of("pig").match, "game.json")
    panel = FilesPanel(session := session_of("pig"))
    assert asks(panel, "Game", "game.json")
    open_path(panel, "game.json")
    for _ in range(2):
        session.match.play("Roll", {"dice": [3]})
        assert not asks(panel, "Game", "game.json")
    assert load_match("game.json").state.turn_total == 8


def test_a_variant_that_was_opened_takes_more_notes_but_loses_none_unasked(write):
    path = write('game = "pig"\ngoal = 40\nnotes = "Quick."', "short.toml")
    panel = FilesPanel(session_of("pig"))
    open_path(panel, path)
    assert asks(panel, "Variant", path)  # It was only looked at.
    press(panel.opening.preview, "Try it")
    enter(panel.about, "Notes on the variant", "Quick. Too quick?")
    assert not asks(panel, "Variant", path)
    enter(panel.about, "Notes on the variant", "")
    assert asks(panel, "Variant", path)


def test_the_files_and_edit_tabs_know_what_the_other_did(write):
    path = write('game = "pig"\nbanked = [30, 5]', "photo.toml")
    files, edit = FilesPanel(session := session_of("pig")), EditPanel(session)
    open_path(files, path)
    assert not asks(edit, "Position", path) and asks(files, "Variant", path)
    edit.on_show()
    enter(edit.form, "Banked of player 1", "31")
    assert asks(files, "Position", path)
    assert list(load_position(path)[1].banked) == [30, 5]


def test_a_change_on_disk_is_noticed_even_with_its_date_and_size_kept(tmp_path):
    panel, path = FilesPanel(session := session_of("pig")), tmp_path / "mine.toml"
    session.tweak({"goal": 40})
    assert not asks(panel, "Variant", path)
    then = path.stat()
    path.write_text(path.read_text().replace("goal = 40", "goal = 41"))
    os.utime(path, ns=(then.st_atime_ns, then.st_mtime_ns))
    assert asks(panel, "Variant", path) and "changed elsewhere" in session.notice.text
    path.write_text("written while the question stood")
    agree(session)
    assert session.notice.offer and path.read_text() == "written while the question stood"


def test_an_answer_is_about_the_file_and_the_work_that_the_question_named(write):
    asked, other = write("old", "pig.toml"), write("precious", "pig-long.toml")
    panel = FilesPanel(session := session_of("pig"))
    press(panel.saving.rows, "Save Variant")
    replace = session.notice.offer[1]
    session.tweak(session.rules.tweak({"goal": 200}).named("long"))
    replace()
    assert (load_variant(asked)["goal"], other.read_text()) == (100, "precious")


def test_a_sheet_with_the_designers_own_columns_and_an_uploads_namesake_are_asked_about(write):
    sheet = write("Name,Type,Value,Art\nEmpire,M,7,a throne\n", "deck.csv")
    variant = write('game = "sector-control"\nvp_goal = 99', "mine.toml")
    panel = FilesPanel(session_of("sector-control"))
    open_path(panel, sheet)
    press(panel.opening.sheet, "Apply")
    assert asks(panel, "Cards", sheet)
    upload(panel, "mine.toml", b'game = "sector-control"\nvp_goal = 77')
    press(panel.opening.preview, "Try it")
    assert asks(panel, "Variant", variant)


@pytest.mark.parametrize("kind", ENDINGS)
@pytest.mark.parametrize("name", ["balance v1.2", "Dr. No", "draft.old"])
def test_a_name_with_a_dot_gets_its_ending_and_opens_again(kind, name, tmp_path, monkeypatch):
    panel, sent = FilesPanel(session := session_of("sector-control")), []
    monkeypatch.setattr(panel.saving.transfer, "send", lambda message, _: sent.append(message))
    assert not asks(panel, kind, name) and (tmp_path / (name + ENDINGS[kind])).is_file()
    press(panel.saving.rows, f"Download {kind} as {ENDINGS[kind][1:].upper()}")
    assert sent == [{"download": name + ENDINGS[kind]}]
    open_path(panel, name)
    assert name in (session.notice.text if session.notice else plain(panel.opening))


def test_a_file_without_an_ending_is_known_by_its_contents(write):
    panel = FilesPanel(session := session_of("pig"))
    save_variant(session.rules.tweak({"goal": 40}), "balance v1.2")
    open_path(panel, "balance v1.2")
    press(panel.opening.preview, "Try it")
    assert (session.rules["goal"], session.rules.name) == (40, "balance v1.2")
    session.match.play("Roll", {"dice": [3]})
    save_match(session.match, "night 3.1")
    open_path(panel, write('# From a photo\ngame = "pig"\nbanked = [30, 5]', "photo.toml.txt"))
    assert session.match.scores == [30, 5]
    open_path(panel, "night 3.1")
    assert session.match.state.turn_total == 4


def test_a_saved_games_differences_are_not_told_while_hands_are_hidden(tmp_path):
    panel, path = FilesPanel(session := session_of("pig")), tmp_path / "game.json"
    session.match.play("Roll", {"dice": [3]})
    save_match(session.match, path)
    path.write_text(path.read_text().replace('"choice":"Roll"', '"choice":"A secret"'))
    open_path(panel, path)
    assert "A secret" in session.notice.text
    session.show_hands(False)
    open_path(panel, path)
    assert "A secret" not in session.notice.text


def test_a_name_that_two_files_share_is_not_guessed_at():
    panel = FilesPanel(session_of("pig"))
    assert not asks(panel, "Variant", "v1.2") and not asks(panel, "Game", "v1.2")
    panel.opening.read("v1.2")
    assert "v1.2.toml or v1.2.json" in panel.opening.preview.html


@pytest.mark.parametrize(
    ("name", "data"),
    [
        ("deck.csv", b"Name,Type,Value\nEmpire,M,7\n"),
        ("mine.toml", b'game = "sector-control"\ncards.Empire.value = 7'),
    ],
)
def test_a_preview_lists_what_would_change_from_the_present_values(name, data):
    panel = FilesPanel(session := session_of("sector-control"))
    upload(panel, name, data)
    session.tweak({"cards.Empire.value": 4})
    assert "Empire's value: 4 → 7" in plain(panel.opening)
    panel.opening.act("A button of an earlier preview")
    click(panel.opening.sheet, "act", "A button of an earlier preview")
    assert "Empire's value: 4 → 7" in plain(panel.opening)
