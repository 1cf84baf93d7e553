"""Atomic writes and autosave."""

import errno
import json
import os
import subprocess
import sys
import time

import pytest

from workbench import Match, WorkbenchError
from workbench.engine.rulesets.ruleset import RuleSet
from workbench.files import autosave
from workbench.files.atomic import write_atomic
from workbench.files.autosave import Autosave, Work, offers

WORKBENCH = """
import sys
import workbench as wb
from workbench.files.autosave import Autosave, Work
match = wb.Match(wb.rules("pig"), seed=1)
match.play("Roll", {"dice": [3]})
saver = Autosave()
saver.save(Work([match], {"pending": wb.rules("pig", 3).tweak({"goal": 40})}))
print("saved", flush=True)
sys.stdin.read()
"""
KILLED_WHILE_WRITING = """
import os, sys
from workbench.files.atomic import write_atomic
os.fsync = lambda file: os._exit(9)
write_atomic(sys.argv[1], b"new")
"""


def pig(goal):
    return Work([Match(RuleSet.default("pig").tweak({"goal": goal}))])


def test_a_full_disk_leaves_the_old_file_and_no_litter(write, tmp_path, monkeypatch):
    def full(file):
        raise OSError(errno.ENOSPC, os.strerror(errno.ENOSPC))

    path = write("old")
    monkeypatch.setattr(os, "fsync", full)
    with pytest.raises(WorkbenchError, match="No space left"):
        write_atomic(path, b"new")
    assert (path.read_text(), list(tmp_path.iterdir())) == ("old", [path])


def test_a_kill_in_the_middle_of_a_write_leaves_the_old_file(write):
    path = write("old")
    assert subprocess.run([sys.executable, "-c", KILLED_WHILE_WRITING, path]).returncode == 9
    assert path.read_text() == "old"


@pytest.mark.parametrize("next_saved", ["file.txt", "another.txt"])
def test_the_next_save_in_a_folder_clears_what_a_killed_one_left(write, tmp_path, next_saved):
    subprocess.run([sys.executable, "-c", KILLED_WHILE_WRITING, write("old")])
    assert len(list(tmp_path.glob(".*.tmp"))) == 1
    write_atomic(tmp_path / next_saved, b"new")
    assert {path.name for path in tmp_path.iterdir()} == {"file.txt", next_saved}


def test_only_our_own_dead_drafts_are_cleared(write, tmp_path):
    dead = [write("half", ".deck.csv.0123abcd.tmp"), write("", ".a.0123abcd.workbench.tmp")]
    os.utime(dead[1], (0, 0))
    others = [".essay.doc.0123abcd.tmp", "deck.csv.tmp", ".deck.csv.backup.tmp"]
    kept = [*(write("mine", name) for name in others), write("", ".b.0123abcd.workbench.tmp")]
    write_atomic(saved := tmp_path / "deck.csv", b"new")
    assert set(tmp_path.iterdir()) == {saved, *kept}


def test_a_save_under_way_keeps_its_draft(tmp_path, monkeypatch):
    def another_saves(file):
        monkeypatch.undo()
        write_atomic(tmp_path / "deck.csv", b"quick")

    monkeypatch.setattr(os, "fsync", another_saves)
    write_atomic(tmp_path / "deck.csv", b"slow")
    assert [path.read_text() for path in tmp_path.iterdir()] == ["slow"]


def test_a_write_follows_a_link_and_keeps_permissions(write, tmp_path):
    path, link = write("old"), tmp_path / "link"
    path.chmod(0o600)
    link.symlink_to(path)
    write_atomic(link, b"new")
    assert (path.read_text(), path.stat().st_mode & 0o777, link.is_symlink()) == (
        "new",
        0o600,
        True,
    )


def test_a_folder_is_never_replaced(tmp_path):
    with pytest.raises(WorkbenchError, match="it is a folder"):
        write_atomic(tmp_path, b"new")


def test_work_is_offered_once_its_kernel_is_killed_and_not_before():
    pipes = {"stdin": subprocess.PIPE, "stdout": subprocess.PIPE}
    with subprocess.Popen([sys.executable, "-c", WORKBENCH], **pipes) as kernel:
        assert kernel.stdout.readline().strip() == b"saved"
        assert offers("pig") == []
        kernel.kill()
    [offer] = offers("pig")
    work = offer.open()
    assert work.matches[0].state.turn_total == 4
    assert (work.rules["pending"]["goal"], work.rules["pending"].players) == (40, 3)
    assert offers("corners") == []
    offer.discard()
    assert list(offer.path.parent.iterdir()) == []


def test_two_open_workbenches_do_not_overwrite_each_other():
    first, second = Autosave(), Autosave()
    for saver, goal in ((first, 10), (second, 20), (first, 30)):
        saver.save(pig(goal))
    assert offers() == []
    first.close()
    second.close()
    assert {offer.open().matches[0].rules["goal"] for offer in offers()} == {20, 30}


def test_only_old_work_beyond_the_newest_few_is_cleared_out(monkeypatch):
    monkeypatch.setattr(autosave, "KEPT", 1)
    for days in (1, 2, 400):
        saver = Autosave()
        saver.save(pig(days))
        saver.close()
        os.utime(saver.path, (time.time() - days * 86400,) * 2)
    assert [offer.open().matches[0].rules["goal"] for offer in offers("pig")] == [1, 2]
    assert not saver.path.exists()


def test_a_stray_file_in_the_folder_is_passed_over():
    saver = Autosave()
    saver.save(pig(10))
    saver.close()
    (saver.path.parent / "stray.json").write_bytes(b"\xff[")
    assert [offer.path for offer in offers()] == [saver.path]


def test_an_autosave_that_an_editor_laid_out_anew_is_still_offered():
    saver = Autosave()
    saver.save(pig(10))
    saver.close()
    saver.path.write_text(json.dumps(json.loads(saver.path.read_bytes()), indent=2))
    assert [offer.open().matches[0].rules["goal"] for offer in offers()] == [10]
