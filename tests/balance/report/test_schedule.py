import json
import subprocess
import sys
import threading

import distributed
import pytest

import workbench as wb
from tests.balance.run.test_cluster import local_cluster
from tests.slow import slow_but
from workbench.balance.report import schedule
from workbench.balance.run.dispatch import CancelledError
from workbench.folders import cache_folder


@pytest.fixture
def lucky(duel):
    return duel.tweak({"sides": 4, "early": True})


def run(rules, games=150, **more):
    return wb.report(rules, games, "keen", **{"progress": False, "resume": False, **more})


@pytest.mark.slow
def test_the_report_is_the_same_on_any_cores_or_cluster(lucky):
    alone = run(lucky, jobs=1).to_dict()
    assert run(lucky, jobs=3).to_dict() == alone
    with local_cluster(1) as local, distributed.Client(local, set_as_default=False) as client:
        assert run(lucky, scheduler=client).to_dict() == alone
    assert run(lucky, seed=1).to_dict()["charts"] != alone["charts"]


def test_a_cancelled_report_goes_on_from_its_finished_parts(lucky, monkeypatch, tmp_path):
    whole = run(lucky).to_dict()
    monkeypatch.setenv("WORKBENCH_HOME", str(tmp_path))
    monkeypatch.setattr("workbench.balance.run.progress._REPAINT_SECONDS", 0)
    cancel = threading.Event()
    with pytest.raises(CancelledError):
        run(lucky, cancel=cancel, progress=lambda done, total: done > total / 3 and cancel.set())
    kept = list(cache_folder().rglob("*.point"))
    kept[0].write_bytes(kept[0].read_bytes()[:-9])

    told = []
    resumed = run(lucky, resume=True, progress=lambda *counts: told.append(counts))
    assert resumed.resumed == len(kept) - 1 > 0
    assert resumed.to_dict() == whole
    assert told[-1] == (resumed.played, resumed.played)
    assert run(lucky.tweak({"gem": 1}), resume=True).resumed == 0


def test_a_game_in_plain_python_gets_a_smaller_report(plain, bare):
    report = wb.report(plain, jobs=1, progress=False)
    assert "plain.py" in report.note and report.to_dict()["games"] == 60
    compiled = wb.report(bare, 60, progress=False)
    assert report.to_dict()["charts"] == compiled.to_dict()["charts"]


def test_the_estimate_grows_with_the_games(lucky):
    assert schedule.thorough_seconds(lucky, 100_000) > schedule.thorough_seconds(lucky, 10) > 0
    assert "about 12 minutes" in schedule.about(720) and "about 5 hours" in schedule.about(18_000)


@pytest.mark.parametrize(
    ("mistake", "message"),
    [({"games": 0}, "games must be"), ({"bots": "kean"}, '"keen"'), ({"jobs": 0}, "jobs must be")],
)
def test_mistakes_are_named(duel, mistake, message):
    with pytest.raises(wb.WorkbenchError, match=message):
        wb.report(duel, **mistake)


@pytest.mark.parametrize("game", slow_but("pig", "flood-watch"))
def test_every_shipped_game_gets_a_report_even_from_one_game_a_part(game, tmp_path):
    report = wb.report(wb.rules(game), 1, progress=False)
    json.dumps(report.to_dict(), allow_nan=False)
    report.save(tmp_path / "report.html")
    assert not {"seats", "starts", "trap", "deals"} & {it.name for it in report.findings}


def command(*arguments):
    line = [sys.executable, "-m", "workbench", "report", *map(str, arguments)]
    return subprocess.run(line, capture_output=True, text=True, check=False)


def test_the_command_writes_the_page_and_prints_json(tmp_path):
    out = tmp_path / "pig.html"
    done = command("pig", "--set", "goal=20", "--games", 50, "--out", out, "--json")
    rules = wb.rules("pig").tweak({"goal": 20})
    assert json.loads(done.stdout) == wb.report(rules, 50, progress=False).to_dict()
    assert "Points to win: 100 → 20" in out.read_text(encoding="utf-8")


def test_the_command_does_not_write_a_page_over_another_kind_of_file(tmp_path):
    (variant := tmp_path / "mine.toml").write_text("precious")
    done = command("pig", "--out", variant)
    assert (done.returncode, variant.read_text()) == (2, "precious")
    assert "report.html" in done.stderr and "Traceback" not in done.stderr
