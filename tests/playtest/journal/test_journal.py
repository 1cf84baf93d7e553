import json
import threading
from pathlib import Path

import pytest

import workbench as wb
from tests.small_games.race import RACE
from workbench.cli import main
from workbench.errors import CancelledError
from workbench.files.formats import FileWarning
from workbench.folders import shipped_folder
from workbench.playtest.journal.entries import JournalEntry
from workbench.playtest.journal.store import EntryStore

PIG = wb.rules("pig")


@pytest.fixture(autouse=True)
def project(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)


def tried(goal, games=100, **more):
    return wb.compare(PIG, PIG.tweak({"goal": goal}), games, **more)


def goals():
    return [entry.variant.values["goal"] for entry in wb.journal("pig")]


def edit_file(entry, change, game="pig"):
    path = Path("journal", game, f"{entry.id}.json")
    change(data := json.loads(path.read_text(encoding="utf-8")))
    path.write_text(json.dumps(data))
    return path


def test_a_comparison_is_kept_once_with_its_figures_and_newest_first():
    result = tried(50, reason="Too long for children")
    tried(30), tried(50), tried(50, details=True), tried(70, journal=False)
    assert goals() == [30, 50]
    entry = wb.journal("pig")[1]
    assert (entry.reason, entry.lines) == ("Too long for children", ["Points to win: 100 → 50"])
    assert (entry.games, entry.bots, entry.verdict) == (100, ("heuristic",) * 2, result.summary)
    assert entry.measures["mean_turns"].ci == result["mean_turns"].ci
    tried(50, seed=1), tried(50, bots="random"), tried(50, 101)
    assert goals() == [50, 50, 50, 30, 50]


def test_cancelled_runs_and_those_of_other_tools_are_not_kept():
    (stop := threading.Event()).set()
    with pytest.raises(CancelledError):
        tried(50, cancel=stop)
    wb.sweep(PIG, {"goal": [20, 30]}, 20), wb.levers(PIG, "mean_turns", 20)
    wb.tune(PIG, {"goal": "20..30"}, {"mean_turns": 5}, 20)
    with pytest.raises(wb.WorkbenchError, match="A reason is a text"):
        tried(50, reason=5)
    assert not Path("journal").exists() and goals() == []


def test_an_entry_is_put_back_with_its_baseline_annotated_and_removed():
    old, new = PIG.tweak({"sides": 8}).named("Big die"), PIG.tweak({"goal": 40, "sides": 8})
    wb.compare(old, new, 50)
    journal = wb.journal("pig")
    assert journal.put_back(0) == (old, new) and journal.put_back(0)[0].name == "Big die"
    journal.annotate(journal[0].id[:4], "Quicker")
    assert wb.journal("pig")[0].reason == "Quicker"
    with pytest.raises(wb.WorkbenchError, match="No entry is 'zz'"):
        journal.remove("zz")
    journal.remove(0)
    assert goals() == []


def test_variants_and_real_games_are_on_the_same_dated_list():
    short = PIG.tweak({"goal": 50})
    for day in ("2020-03-01", "2020-03-01", "2021-05-02"):
        wb.playtests(short).add(winner=1, date=day)
    tried(50)
    wb.save_variant(short.named("Short"), "short.toml")
    titles = [it.title for it, _ in wb.journal("pig").listed]
    assert set(titles[:2]) == {"Saved the variant “Short”", "Points to win: 100 → 50"}
    assert titles[2:] == ["Played 1 real game", "Played 2 real games"]
    assert "1 March 2020" in str(wb.journal("pig"))


@pytest.mark.parametrize(
    ("change", "message"),
    [
        (lambda data: data.update(format_version=2), "comes from a newer release"),
        (lambda data: data.pop("variant"), "variant is missing"),
        (lambda data: data.update(date="0001-01-01T00:00:00+14:00"), "its year must be"),
        (
            lambda data: data["variant"].update(
                code=[{"module": "", "path": "../x.py", "text": ""}]
            ),
            "under the game's folder",
        ),
    ],
)
def test_a_newer_or_damaged_entry_costs_only_itself_and_is_never_written_over(change, message):
    tried(30), tried(50)
    path = edit_file(wb.journal("pig")[0], change)
    damaged, journal = path.read_bytes(), wb.journal("pig")
    assert goals() == [30]
    assert message in journal.notices[0] and path.name in journal.notices[0]
    with pytest.warns(UserWarning, match="One entry is left out"):
        journal.export("news.txt")
    tried(50), tried(50)
    assert goals() == [50, 30] and path.read_bytes() == damaged


def test_an_entry_whose_keys_are_gone_reads_and_gives_back_the_rest():
    tried(50)
    edit_file(wb.journal("pig")[0], lambda data: data["variant"]["values"].update(lucky_number=7))
    with pytest.warns(FileWarning, match='"lucky number"'):
        assert wb.journal("pig").put_back(0)[1] == PIG.tweak({"goal": 50})


def test_a_folder_that_cannot_be_written_fails_no_comparison(monkeypatch):
    Path("journal").write_text("A file is in the way.")
    tried(50)
    assert goals() == [50] and Path("journal").read_text() == "A file is in the way."
    monkeypatch.setattr("workbench.playtest.journal.store.state_folder", lambda: Path("journal"))
    with pytest.warns(FileWarning, match="could not keep this comparison"):
        assert tried(60)["mean_turns"].verdict == "lower"


def test_the_workbenchs_own_notebooks_leave_nothing_beside_them(monkeypatch):
    monkeypatch.chdir(shipped_folder("notebooks"))
    tried(51)
    assert 51 in goals() and not Path("journal").exists()


def test_writers_at_once_lose_nothing():
    first = JournalEntry.of(tried(50, journal=False))

    def write(number):
        store = EntryStore("pig")
        store.add(first.model_copy(update={"id": f"own{number}"}))
        store.add(first.model_copy(update={"reason": "Mine" * (number == 3)}))

    threads = [threading.Thread(target=write, args=[number]) for number in range(8)]
    [thread.start() for thread in threads], [thread.join() for thread in threads]
    journal = wb.journal("pig")
    assert (len(journal), journal[first.id].reason, journal.notices) == (9, "Mine", [])


def test_edited_code_is_shown_and_comes_back_only_when_asked(module, tmp_path):
    steps = tmp_path / "paces.py"
    steps.write_bytes(b"import pathlib\r\npathlib.Path('ran').touch()\r\nSTRIDE = 1\r\n")
    first = steps.read_bytes()
    path = module("STRIDE = 1", "from paces import STRIDE")
    wb.compare(wb.rules(path), wb.rules(path).tweak({"goal": 6}), 10)
    steps.write_text("STRIDE = 3\n")
    wb.compare(wb.rules(path), wb.rules(path).tweak({"goal": 9}), 10)
    # As on another computer, which has never run the first code.
    Path("elsewhere").mkdir()
    Path("journal").rename("elsewhere/journal")
    for file in (path, steps):
        Path("elsewhere", file.name).write_bytes(file.read_bytes())
    Path("ran").unlink()

    journal = wb.journal("elsewhere/race.py", "elsewhere/journal")
    assert "Since the entry before, paces.py edited: STRIDE" in str(journal)
    assert "+STRIDE = 3" in journal.to_dict()["entries"][0]["edits_since_last"][0]["diff"]
    with pytest.warns(FileWarning, match="made with other code"):
        today = journal.put_back(1)[1]
    copy = journal.write_code(1, "then")
    assert not Path("ran").exists()
    assert copy.read_text() == path.read_text() and Path("then/paces.py").read_bytes() == first
    with pytest.raises(wb.WorkbenchError, match="already exists"):
        journal.write_code(1, "elsewhere")

    then = journal.put_back(1, run_code=True)[1]
    assert Path("ran").exists() and Path("elsewhere/paces.py").read_text() == "STRIDE = 3\n"
    for rules, turns in ((today, 6 / 3), (then, 6 / 1)):
        (match := wb.Match(rules)).finish()
        assert match.turns == turns


def test_two_games_with_other_keys_are_compared_and_put_back(module, tmp_path):
    (tmp_path / "old.py").write_text(RACE.replace("rules.goal", "12").replace("goal:", "laps:"))
    old, new = wb.rules(tmp_path / "old.py"), wb.rules(module())
    wb.compare(old, new, 10)
    journal = wb.journal(new)
    assert journal[0].lines[-1] == "race.py edited: Rules, Walk"
    assert journal.put_back(0, run_code=True) == (old, new)


def test_the_changelog_tells_each_version_once_and_without_statistics():
    tried(50, 2000, reason="<b>Too</b> long"), tried(50, 200), tried(77)
    wb.compare(PIG, PIG.tweak({"goal": 50, "sides": 8}).named("Big die"), 200)
    (journal := wb.journal("pig")).annotate(1, in_changelog=False)
    for ending in ("txt", "md", "html", "pdf"):
        journal.export(f"news.{ending}")
    text = Path("news.txt").read_text(encoding="utf-8")
    assert text.index("Big die") < text.index("Sides of the die: 6 → 8") < text.index("100 → 50")
    assert text.count("100 → 50") == 1 and "turns sooner" in text and "<b>Too</b> long" in text
    assert not any(word in text for word in ("77", "%", "seed", "goal", "tell", "2,000"))
    assert "&lt;b&gt;Too" in Path("news.html").read_text(encoding="utf-8")
    assert Path("news.pdf").read_bytes().startswith(b"%PDF")
    with pytest.raises(wb.WorkbenchError, match="A changelog ends in"):
        journal.export("news.doc")


def test_playtesters_get_no_forecast_of_what_bots_could_not_judge(highroll):
    wb.compare(highroll, highroll.tweak({"unused": 0.9}), 200)
    wb.journal(highroll).export("news.txt")
    *_, change, doubt = filter(None, Path("news.txt").read_text(encoding="utf-8").splitlines())
    assert change.endswith("0.5 → 0.9") and doubt.startswith("Simulated games could not judge")


def test_the_commands_write_list_and_bring_back(capsys):
    def run(line, *more):
        with pytest.raises(SystemExit) as ending:
            main([*line.split(), *more])
        return ending.value.code, capsys.readouterr().out

    run("compare pig --games 50 --set goal=40 --reason", "Too long")
    run("compare pig --games 50 --set goal=60")
    run("compare pig --games 50 --set goal=70 --no-journal")
    entries = json.loads(run("journal pig --json")[1])["entries"]
    assert [(x["changes"], x["reason"]) for x in entries] == [
        ([{"key": "goal", "old": 100, "new": 60}], ""),
        ([{"key": "goal", "old": 100, "new": 40}], "Too long"),
    ]
    assert run("journal pig --remove")[0] == 2
    assert run(f"journal pig --entry {entries[1]['id']} --variant v.toml --remove")[0] == 0
    assert wb.load_variant("v.toml")["goal"] == 40 and goals() == [60]
