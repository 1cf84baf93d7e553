"""Files that a page's own panels have saved, taken in from Python, a terminal and the screen."""

import json

import pytest

import workbench as wb
from tests.folders import FORMATS
from tests.ui.driving import all_text, enter, plain, press, turn_to
from tests.ui.page.visiting import SHORT_PIG, Visit
from workbench.cli import main

pytestmark = pytest.mark.usefixtures("no_pauses")


@pytest.fixture
def record(tmp_path):
    return wb.playtests(SHORT_PIG, tmp_path / "playtests")


def between_people(seed=1, **values):
    return Visit(changeable=("goal",), secrets=False).start("person", "person", seed=seed, **values)


def test_a_finished_game_between_people_joins_the_results_once_with_its_minutes(record, tmp_path):
    visit = between_people().finish()
    visit.sitting.feedback.seconds = 750
    file = visit.saved(tmp_path / "a.json")
    assert "It joins the results." in record.import_feedback(file)
    assert "It had been added before." in record.import_feedback(file)
    (result,) = wb.playtests(SHORT_PIG, record.folder).results
    match = visit.match
    assert (list(result.winners), list(result.scores)) == (match.winners, match.scores)
    assert (result.turns, result.minutes, record.against_bots) == (match.turns, 12.5, ())


def test_a_game_against_bots_is_kept_apart_from_the_review_and_the_pace(record, tmp_path):
    record.import_feedback(Visit().start().finish().saved(tmp_path / "a.json"))
    record.add(winner=1)
    record.remove(1)
    again = wb.playtests(SHORT_PIG, record.folder)
    assert (again.results, [x.bots for x in again.against_bots]) == ((), [(2,)])
    (table,) = again.review(games=50, progress=False).to_dict()["tables"]
    assert (table["games"], table["timed_games"]) == (0, 0)


@pytest.mark.parametrize("order", [(0, 1), (1, 0)])
def test_the_later_file_of_a_game_counts_whichever_comes_first(record, tmp_path, order):
    visit = between_people()
    visit.choose()
    files = [visit.saved(tmp_path / "early.json")]
    visit.finish().comment("Close!")
    files.append(visit.saved(tmp_path / "late.json"))
    for place in order:
        record.import_feedback(files[place])
    assert len(record.results) == 1
    assert [x.text for game in record.returns.listed().games for x in game.comments] == ["Close!"]


def test_an_ending_that_was_undone_takes_its_result_with_it(record, tmp_path):
    visit = between_people().finish()
    record.import_feedback(visit.saved(tmp_path / "a.json"))
    visit.press("Undo")
    assert "The game is not finished." in record.import_feedback(visit.saved(tmp_path / "b.json"))
    assert record.results == ()


def test_an_exported_sheet_does_not_bring_a_returned_game_in_again(record, tmp_path):
    record.import_feedback(between_people().finish().saved(tmp_path / "a.json"))
    record.export_sheet(tmp_path / "all.csv")
    assert record.import_sheet(tmp_path / "all.csv").startswith("Added 0 games.")


def test_a_value_that_the_reader_changed_puts_the_result_under_those_values(record, tmp_path):
    said = record.import_feedback(between_people(goal=15).finish().saved(tmp_path / "a.json"))
    assert "10 → 15" in said
    assert (record.results, len(record.returns.listed().games)) == ((), 1)
    assert len(wb.playtests(SHORT_PIG.tweak({"goal": 15}), record.folder).results) == 1


def test_a_game_of_another_variant_is_refused_with_the_difference(tmp_path):
    file = between_people().finish().saved(tmp_path / "a.json")
    with pytest.raises(wb.WorkbenchError, match=r"a.json: It is of another variant \(.*100 → 10\)"):
        wb.playtests(wb.rules("pig"), tmp_path / "playtests").import_feedback(file)
    assert not (tmp_path / "playtests").exists()


def test_a_result_that_the_rules_do_not_give_is_not_counted(record, tmp_path):
    file = between_people().finish().saved(tmp_path / "a.json")
    data = json.loads(file.read_text())
    data["moments"][-1]["then"]["scores"] = [999, 0]
    file.write_text(json.dumps(data))
    assert "Today's rules play its moves differently" in record.import_feedback(file)
    assert record.results == ()


def test_a_file_of_format_version_1_is_taken_whole(tmp_path):
    record = wb.playtests(SHORT_PIG.tweak({"goal": 20}), tmp_path)
    record.import_feedback(FORMATS / "1" / "feedback.json")
    ((game,), _, faults), (result,) = (
        record.returns.listed(),
        wb.playtests(SHORT_PIG, tmp_path).results,
    )
    assert (game.sender, game.answers, faults) == ("Ada", {"How long?": "Short"}, [])
    assert [x[1:] for x in game.comments] == [("Turn 1, Player 1: Roll", "Unlucky")]
    assert (result.winners, result.scores, result.minutes) == ((2,), (0, 12), 1.5)


def with_feedback(**edits):
    return lambda data: json.dumps(data | {"feedback": data["feedback"] | edits})


@pytest.mark.parametrize(
    ("damage", "said"),
    [
        (lambda data: json.dumps(data)[:-40], "damaged or cut off"),
        (lambda data: "", "The file is empty."),
        (lambda data: "<!doctype html>", "no player's file"),
        (lambda data: json.dumps(data | {"feedback": None}), "no player's file"),
        (lambda data: json.dumps(data | {"game": "corners"}), "belongs to the game 'corners'"),
        (lambda data: json.dumps(data | {"game": "mine.py"}), "belongs to the game 'mine.py'"),
        (lambda data: json.dumps(data | {"format_version": 2}), "newer release"),
        (lambda data: json.dumps(data | {"now": 9999}), "damaged"),
        (lambda data: json.dumps(data | {"names": []}), "changed since the page saved it"),
        (with_feedback(id="../../mine"), "feedback, id cannot be"),
        (with_feedback(people=[5]), "changed since the page saved it"),
        (with_feedback(seconds=-1), "feedback, seconds cannot be"),
    ],
)
def test_a_damaged_file_is_refused_with_its_cause(record, tmp_path, damage, said):
    file = between_people().finish().saved(tmp_path / "a.json")
    file.write_text(damage(json.loads(file.read_text())))
    with pytest.raises(wb.WorkbenchError, match=f"^{file}: .*{said}"):
        record.import_feedback(file)
    assert not record.folder.exists()


def test_a_players_text_stays_text_in_a_notebook_and_a_terminal(record, tmp_path):
    visit, hostile = between_people(), "<script>x</script> \x1b[2J"
    visit.comment(hostile)
    enter(visit.feedback, "sign", value=hostile)
    enter(visit.feedback, "answer", 0, value=hostile)
    record.import_feedback(visit.finish().saved(tmp_path / "a.json"))
    assert "<script>" not in record._repr_html_()
    assert "\x1b" not in repr(record)
    assert repr(record).count("<script>x</script>") == 5


def test_the_command_takes_a_folder_and_goes_on_past_a_damaged_file(tmp_path, capsys):
    (inbox := tmp_path / "inbox").mkdir()
    (inbox / "0.json").write_text("{")
    for seed in (1, 2):
        between_people(seed).finish().saved(inbox / f"{seed}.json")
    with pytest.raises(SystemExit, match="2"):
        main(f"results pig --set goal=10 --import {inbox} --playtests {tmp_path}/kept".split())
    assert "0.json: The file is damaged" in capsys.readouterr().err
    assert len(wb.playtests(SHORT_PIG, tmp_path / "kept").results) == 2


def dropped(bench, *files):
    for file in files:
        data, catcher = file.read_bytes(), bench.catchers[len(files) > 1]
        catcher.receive({"name": file.name, "size": len(data), "at": 0}, [data])
    bench.session.tasks.wait()
    return turn_to(bench, "Playtest", "Feedback")


def test_dropped_files_are_listed_with_their_answers_and_open_at_a_comment(opened, tmp_path):
    files = [tmp_path / "junk.json"]
    files[0].write_text("{}")
    for seed, name in enumerate(["Ada", "<b>Bo</b>"]):
        visit = between_people(seed)
        visit.choose("Roll")
        visit.comment(f"From {name}")
        enter(visit.feedback, "sign", value=name)
        press(visit.feedback, "Long")
        files.append(visit.finish().saved(tmp_path / f"{seed}.json"))
    bench = opened(SHORT_PIG)
    own, panel = bench.session.match, dropped(bench, *files)
    assert "junk.json This is no player's file." in plain(panel)
    assert "How long? 2 × Long" in plain(panel)
    assert "<b>Bo" not in panel.html
    press(panel, "Turn 1, Player 1: Roll")
    bench.session.tasks.wait()
    assert bench.session.match.now.note == "From <b>Bo</b>"
    assert "Note: From <b>Bo</b>" in all_text(bench.table.timeline)
    press(bench, "Back to your game")
    assert bench.session.match is own
    assert "2 real games" in plain(turn_to(bench, "Playtest", "Results"))


def test_a_file_of_another_variant_offers_to_switch_to_it(opened, tmp_path):
    bench = opened("pig")
    panel = dropped(bench, between_people().finish().saved(tmp_path / "a.json"))
    assert "It is of another variant" in plain(panel)
    press(panel, "Switch, and add it")
    bench.session.tasks.wait()
    assert (bench.session.rules, len(wb.playtests(SHORT_PIG).results)) == (SHORT_PIG, 1)


def test_a_removed_game_takes_its_result_with_it_and_can_be_put_back(opened, tmp_path):
    bench = opened(SHORT_PIG)
    press(dropped(bench, between_people().finish().saved(tmp_path / "a.json")), "Remove")
    assert (wb.playtests(SHORT_PIG).results, list(tmp_path.glob("playtests/*/*/*"))) == ((), [])
    press(bench.banner, "Undo")
    bench.session.tasks.wait()
    assert len(wb.playtests(SHORT_PIG).results) == 1


def test_feedback_on_the_values_before_an_edit_can_still_be_found(opened, tmp_path):
    bench, visit = opened(SHORT_PIG), between_people()
    visit.choose()
    visit.comment("Unlucky")
    visit.press("Undo")
    panel = dropped(bench, visit.saved(tmp_path / "a.json"))
    bench.session.tweak({"goal": 11})
    bench.session.tasks.wait()
    other = "1 game of a variant (Points to win: 11 → 10)"
    assert other in repr(wb.playtests(bench.session.rules))
    press(panel, other)
    bench.session.tasks.wait()
    assert "Roll (undone) Unlucky" in plain(panel)


def test_a_file_of_another_shipped_game_offers_to_open_that_game(shown, tmp_path):
    shell = shown("connect-four")
    panel = dropped(shell.bench, between_people().finish().saved(tmp_path / "a.json"))
    press(panel, "Switch, and add it")
    shell.bench.session.tasks.wait()
    assert (shell.rules, len(wb.playtests(SHORT_PIG).results)) == (SHORT_PIG, 1)
    assert "a.json It joins the results." in plain(shell.bench)


def test_a_fault_in_the_rules_is_explained_to_the_reader_and_reaches_the_designer(module, tmp_path):
    rules = wb.rules(module("return STRIDE", "return 1 // 0"))
    visit = Visit(rules).start("person", "random")
    visit.choose(visit.match.choices[0])
    assert "through no fault of yours" in plain(visit.play.banner)
    record = wb.playtests(rules, tmp_path / "playtests")
    record.import_feedback(visit.saved(tmp_path / "a.json"))
    assert "in stride: ZeroDivisionError" in repr(record)
