"""Linked sheets and variants, with real files and the real watcher."""

import asyncio
import concurrent.futures
import errno
import json
import shutil
from pathlib import Path

import pytest
import xlsxwriter
from ipywidgets.widgets.widget import _instances

import workbench as wb
from tests.ui.driving import editor, enter, plain, press, set_value, turn_to
from tests.ui.links.saving import alerts, edit, read_after, save, strip, until
from workbench.ui.shell import revive

VARIANT = 'game = "pig"\ngoal = 50\n'


@pytest.fixture
def deck(shown, tmp_path, no_bots):
    shell, path = shown("sector-control"), tmp_path / "deck.csv"
    wb.write_cards(shell.rules, path)
    shell.link("deck.csv")
    return shell, path


@pytest.fixture
def variant(shown, tmp_path, no_bots):
    shell, path = shown("pig"), tmp_path / "variants" / "short.toml"
    path.parent.mkdir()
    path.write_text(VARIANT)
    shell.link(path)
    return shell, path


def with_value(path, value, card="Empire"):
    return wb.write_cards(wb.rules("sector-control").tweak({f"cards.{card}.value": value}), path)


def test_a_saved_sheet_is_set_against_the_version_before_and_undo_takes_it_back(deck):
    shell, path = deck
    session = shell.bench.session
    session.set_baseline(chosen := shell.rules.tweak({"vp_goal": 200}).named("Mine"))
    set_value(shell.bench, "vp_goal", 300)
    before = shell.rules
    read_after(shell, lambda: with_value(path, 7))
    assert (shell.baseline, shell.rules) == (before, before.tweak({"cards.Empire.value": 7}))
    assert (shell.bench.places.title, session.kept) == ("Tweak", (chosen,))
    assert strip(shell).startswith("deck.csv") and "Empire's value: 10 → 7" in strip(shell)
    assert "Now, against Before the save" in plain(shell.bench.places.tweak)
    read_after(shell, lambda: with_value(path, 8))
    assert "7 → 8" in strip(shell) and session.kept == (chosen,)
    session.undo()
    session.undo()
    assert (shell.rules, shell.baseline, strip(shell)) == (before, chosen, "")


def test_a_save_that_changes_no_value_disturbs_nothing(deck):
    shell, path = deck
    set_value(shell.bench, "cards.Empire.value", 3)
    before = shell.bench.session.snapshot()
    save(shell, path, path.read_text() + "\n")
    files = turn_to(shell.bench, "Files")
    files.saving.choose_path("Cards", "deck.csv")
    files.saving.save("Cards")
    read_after(shell, lambda: press(shell.bench.banner, "Replace it"))
    assert (shell.bench.session.snapshot(), shell.bench.places.title) == (before, "Files")


@pytest.mark.parametrize(
    ("spoil", "said"),
    [
        (lambda x: x.write_text(x.read_text().replace(",10,", ",ten or so,")), "Row "),
        (lambda x: x.write_text(""), "empty"),
        (lambda x: x.unlink(), "no such file"),
    ],
)
def test_a_faulty_sheet_changes_nothing_and_its_message_goes_at_the_next_save(deck, spoil, said):
    shell, path = deck
    before, text = shell.bench.session.snapshot(), path.read_text()
    read_after(shell, lambda: spoil(path))
    assert "The last good version of deck.csv stays in force. Close deck.csv:" in alerts(shell)
    assert said in alerts(shell) and said in plain(turn_to(shell.bench, "Files").linked)
    save(shell, path, text)
    assert (shell.bench.session.snapshot(), alerts(shell)) == (before, "")


def test_the_first_half_of_a_sheet_is_not_taken_for_a_smaller_deck(deck, monkeypatch):
    shell, path = deck
    monkeypatch.setattr("workbench.ui.links.linked.PAUSES", (60,))
    before, rows = shell.rules, path.read_text().replace(",10,", ",9,").splitlines(keepends=True)
    path.write_text("".join(rows[:50]))
    until(shell, lambda: shell.bench.links.busy)
    path.write_text("".join(rows))
    until(shell, lambda: shell.rules != before)
    assert shell.baseline == before and len(shell.rules["cards"]) == len(before["cards"])


def test_a_locked_sheet_is_read_once_the_spreadsheet_lets_go_of_it(deck, monkeypatch):
    shell, path = deck
    (lock := path.with_name("~$deck.csv")).touch()
    opened = Path.open

    def open_unless_locked(file, *arguments, **more):
        if file == path and lock.exists():
            raise PermissionError(errno.EACCES, "Another program is using it")
        return opened(file, *arguments, **more)

    monkeypatch.setattr(Path, "open", open_unless_locked)
    read_after(shell, lambda: with_value(path, 7))
    assert "Another program" in alerts(shell) and shell.rules["cards.Empire.value"] == 10
    read_after(shell, lock.unlink)
    assert (alerts(shell), shell.rules["cards.Empire.value"]) == ("", 7)


def settle(shell):
    """In a thread, since the browser's tests leave a loop running in this one."""
    with concurrent.futures.ThreadPoolExecutor(1) as pool:
        pool.submit(asyncio.run, shell.settled()).result()


def test_settled_waits_for_a_save_that_has_just_been_made(variant):
    shell, path = variant
    path.write_text(VARIANT.replace("50", "60"))
    settle(shell)
    assert shell.rules["goal"] == 60
    path.write_text(VARIANT.replace("50", "many"))
    with pytest.raises(wb.WorkbenchError, match="Line 2"):
        settle(shell)


def test_a_workbook_is_followed_by_its_tab_and_a_question_leads_to_files(shown, tmp_path, no_bots):
    def write(**tabs):
        with xlsxwriter.Workbook(tmp_path / "deck.xlsx") as book:
            for title, value in tabs.items():
                tab = book.add_worksheet(title)
                tab.write_row(0, 0, ["Name", "Type", "Value", "Copies"])
                for row, (name, card) in enumerate(cards.items(), 1):
                    tab.write_row(row, 0, [name, card["type"], value, card["count"]])

    shell = shown("sector-control")
    cards = shell.rules["cards"]
    write(One=4)
    shell.link("deck.xlsx")
    read_after(shell, lambda: write(One=4, Two=5))
    press(shell.bench.alerts, "Answer in Files")
    press(preview := shell.bench.places.panel("Files").opening.sheet, "Two")
    read_after(shell, lambda: press(preview, "Use it"))
    assert (shell.baseline["cards.Empire.value"], shell.rules["cards.Empire.value"]) == (4, 5)
    shell.link("deck.xlsx#Two")
    read_after(shell, lambda: write(One=4, Two=6))
    assert (shell.baseline["cards.Empire.value"], shell.rules["cards.Empire.value"]) == (5, 6)
    assert alerts(shell) == ""


def test_a_saved_variant_leaves_the_sliders_that_it_does_not_touch(variant):
    shell, path = variant
    assert (shell.rules["goal"], shell.baseline["goal"]) == (50, 100)
    set_value(shell.bench, "sides", 8)
    edit(shell, path, "50", "60")
    assert (shell.rules["goal"], shell.rules["sides"], shell.baseline["goal"]) == (60, 8, 50)
    save(shell, path, 'game = "pig"\nsides = 10\n')
    assert (shell.rules["goal"], shell.rules["sides"]) == (100, 10)
    assert "is gone" in plain(shell.bench.banner)
    edit(shell, path, "10", "ten")
    assert "Line 2" in alerts(shell) and shell.rules["sides"] == 10


def test_a_folder_that_is_removed_and_made_again_is_still_followed(variant):
    shell, path = variant
    read_after(shell, lambda: shutil.rmtree(path.parent))
    path.parent.mkdir()
    path.write_text(VARIANT.replace("50", "60"))
    until(shell, lambda: shell.rules["goal"] == 60)
    edit(shell, path, "60", "70")
    assert shell.rules["goal"] == 70


def test_a_save_does_not_leave_the_editor_or_a_half_typed_text(variant):
    shell, path = variant
    editor(shell.bench)
    edit(shell, path, "50", "60")
    assert (shell.rules["goal"], shell.bench.places.title) == (60, "Play")
    turn_to(shell.bench, "Files")
    shell.receive({"typing": True})
    edit(shell, path, "60", "70")
    assert (shell.rules["goal"], shell.bench.places.title) == (70, "Files")


def test_files_offers_what_the_folder_holds_and_runs_none_of_it(shown, tmp_path, no_bots):
    (tmp_path / "short.toml").write_text(VARIANT)
    (tmp_path / "trap.py").write_text("open('ran', 'w')\nGAME = None\n")
    for name in ("notes.py", "~$deck.xlsx"):
        (tmp_path / name).write_text("pass")
    shell = shown("pig")
    linked = turn_to(shell.bench, "Files").linked
    assert "trap.py" in plain(linked) and not (tmp_path / "ran").exists()
    assert "notes.py" not in plain(linked) and "deck" not in plain(linked)
    enter(linked, "path", value="short")
    press(linked, "Link it")
    assert shell.rules["goal"] == 50 and "Last read at" in plain(linked)
    press(linked, "Stop following")
    with pytest.raises(wb.WorkbenchError, match="is not linked"):
        shell.unlink("short.toml")
    with pytest.raises(wb.WorkbenchError, match="no such file"):
        shell.link("missing.csv")
    assert shell.bench.links.followed == []


def test_only_the_newest_workbench_follows_a_file_and_closing_ends_the_thread(
    watchers, variant, shown
):
    older, path = variant
    (newer := shown("pig")).link(path)
    edit(newer, path, "50", "60")
    assert older.rules["goal"] == 50 and "Another workbench" in plain(older.bench.banner)
    assert watchers()
    newer.close()
    until(older, lambda: not watchers())


@pytest.mark.parametrize("saved_meanwhile", [False, True])
def test_links_come_back_with_the_workbench(variant, saved_meanwhile):
    shell, path = variant
    set_value(shell.bench, "goal", 55)
    ticket = shell.ticket()
    shell.close()
    path.write_text(VARIANT.replace("50", "60") if saved_meanwhile else VARIANT)
    revive(ticket)
    again = _instances[shell.window_id]
    try:
        until(again, lambda: not again.bench.links.busy)
        assert again.rules["goal"] == (60 if saved_meanwhile else 55)
        save(again, path, VARIANT.replace("50", "70"))
        assert again.rules["goal"] == 70
    finally:
        again.close()
    revive(json.dumps(json.loads(ticket)[:6]))  # As it was before there were links.
    _instances[shell.window_id].close()
