import json

import pytest
from pypdf import PdfReader

from workbench.cli import main


@pytest.fixture
def run(tmp_path, monkeypatch, capsys):
    monkeypatch.chdir(tmp_path)

    def command(line):
        with pytest.raises(SystemExit) as ended:
            main(line.split())
        return ended.value.code, *capsys.readouterr()

    return command


def test_print_writes_the_variants_kit_against_a_baseline(run, tmp_path):
    (tmp_path / "old.toml").write_text('game = "pig"\ngoal = 80')
    code, out, _ = run("print pig --set goal=60 --baseline old.toml --paper letter --out kit")
    assert code == 0
    assert sorted(map(tmp_path.joinpath, out.split())) == sorted((tmp_path / "kit").iterdir())
    page = PdfReader(tmp_path / "kit" / "changes.pdf").pages[0]
    assert page.mediabox.width == 8.5 * 72
    assert "Points to win 80 60" in " ".join(page.extract_text().split())


def test_results_are_imported_kept_and_reviewed(run, tmp_path):
    (tmp_path / "club.csv").write_text("Players,Winner,Turns,Minutes\n3,1,30,15\n3,2,10,5\n")
    assert "Added 2 games" in run("results pig --import club.csv --games 100")[2]
    (table,) = json.loads(run("results pig --games 100 --json")[1])["tables"]
    assert (table["players"], table["games"], table["minutes_per_turn"]) == (3, 2, 0.5)
    assert "0 real games" in run("results pig --set goal=50 --games 100")[1]


def test_a_question_about_a_log_is_refused_and_then_answered(run, tmp_path):
    (tmp_path / "club.csv").write_text("Players,Winner,Minutes\n3,1,1:15\n")
    code, _, asked = run("results pig --import club.csv")
    assert code == 2 and "--answer clock=hours" in asked
    out = run("results pig --import club.csv --answer clock=hours --games 100")[1]
    assert " 75" in out


@pytest.mark.parametrize(
    ("line", "cause"),
    [
        ("print pig --out kit --paper A3", "No paper is named"),
        ("results pig --import none.csv", "none.csv"),
        ("results pig --answer clock=hours", "none is given"),
        ("results pig --import none.csv --answer hours", "KEY=ANSWER"),
        ("teach pig --lessons none.toml --no-browser", "none.toml"),
        ("teach pig --set gaol=3 --no-browser", 'Did you mean "goal"'),
    ],
)
def test_a_mistake_exits_with_2_and_its_cause(run, line, cause):
    code, out, error = run(line)
    assert (code, out) == (2, "") and cause in error
