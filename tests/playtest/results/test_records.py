import concurrent.futures
import contextlib
import shutil

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

import workbench as wb
from tests.folders import FORMATS
from workbench.files.sheets.reader.reading import SheetSource
from workbench.playtest.results.logs.games import typed_result
from workbench.playtest.results.logs.sheets import PlayLog
from workbench.playtest.results.record_file import read_record
from workbench.playtest.results.records import Playtests

PIG = wb.rules("pig")
RECORD = FORMATS / "1/playtests.toml"
CLEAN = (
    "Players,Winner,Score 1,Score 2,Score 3,Turns,Minutes\n2,2,80,104,,17,12.5\n3,1+3,9,8,9,30,75\n"
)
GAMES = [(2, (2,), (80, 104), 17, 12.5), (3, (1, 3), (9, 8, 9), 30, 75)]


def facts(results):
    return [(x.players, x.winners, x.scores, x.turns, x.minutes) for x in results]


def read_results(path):
    return SheetSource(PlayLog(PIG), path).read().taken()


def sheet(folder, text, encoding="utf-8"):
    (path := folder / "club.csv").write_bytes(text.encode(encoding))
    return path


def test_results_are_found_again_by_their_variant_at_any_player_count(tmp_path):
    variant = PIG.tweak({"goal": 50}).named("Short")
    Playtests(variant, tmp_path).add(winner=2, scores=[31, 52], turns=9, minutes=6)
    again = Playtests(wb.rules("pig", 4).tweak({"goal": 50}), tmp_path)
    assert facts(again.results) == [(2, (2,), (31, 52), 9, 6)]
    assert Playtests(PIG, tmp_path).results == ()
    stored = read_record(again.file).rules
    assert (stored, stored.name) == (variant, "Short")


def test_a_record_of_format_1_opens_under_any_file_name(tmp_path):
    shutil.copy(RECORD, tmp_path / "renamed.toml")
    record = Playtests(PIG.tweak({"goal": 50}), tmp_path)
    assert facts(record.results) == [(2, (2,), (31, 52), 9, 6.5), (3, (), None, None, None)]
    record.remove(1)
    assert [x.notes for x in read_record(tmp_path / "renamed.toml").results] == ["Stopped for tea"]


def test_two_workbenches_lose_nothing_of_each_others(tmp_path):
    records = [Playtests(PIG, tmp_path) for _ in range(8)]
    with concurrent.futures.ThreadPoolExecutor(8) as pool:
        list(pool.map(lambda record, turns: record.add(turns=turns), records, range(1, 9)))
    assert sorted(x.turns for x in Playtests(PIG, tmp_path).results) == list(range(1, 9))


@pytest.mark.parametrize(
    ("old", "new", "message"),
    [("format_version = 1", "format_version = 2", "newer release"), ("]", "", "TOML")],
)
def test_a_record_that_cannot_be_read_is_never_overwritten(tmp_path, old, new, message):
    record = Playtests(PIG, tmp_path)
    record.add(winner=1)
    record.file.write_text(damaged := record.file.read_text().replace(old, new))
    with pytest.raises(wb.WorkbenchError, match=message):
        record.add(winner=2)
    assert record.file.read_text() == damaged


@pytest.mark.parametrize(
    ("fields", "message"),
    [
        ({"winner": 3}, "from 1 to 2, not 3"),
        ({"players": 9, "winner": 1}, "2 to 6 players"),
        ({"players": 3, "scores": [1, 2]}, "3 players need as many scores"),
        ({"minutes": float("nan")}, "Minutes cannot be"),
        ({"turns": 0}, "Turns cannot be"),
        ({}, "needs a winner, scores, turns or minutes"),
    ],
)
def test_an_impossible_result_is_refused(tmp_path, fields, message):
    with pytest.raises(wb.WorkbenchError, match=message):
        Playtests(PIG, tmp_path / "new").add(**fields)
    assert not (tmp_path / "new").exists()


@pytest.mark.parametrize(
    ("text", "encoding"),
    [
        (CLEAN, "utf-8"),
        (CLEAN.replace(",", "\t"), "utf-16"),
        (
            "Club night\n\n" + CLEAN.replace(",", ";").replace("12.5", "12,5") + "Total;;;;;47;",
            "cp1252",
        ),
        (
            "Host,Time (min),TURNS,Winner's seat,Scores\n"
            "Zoë,12.5 min,17.0,Seat 2,80-104\nAl,1h 15,30,P1 & P3,9 / 8 / 9\n",
            "utf-8-sig",
        ),
    ],
)
def test_a_sheet_as_people_keep_it_gives_the_same_games(tmp_path, text, encoding):
    assert facts(read_results(sheet(tmp_path, text, encoding))) == GAMES


def test_a_faulty_sheet_is_refused_whole_with_every_row_and_cause(tmp_path):
    record = Playtests(PIG, tmp_path)
    faulty = CLEAN + "2,Ann,1,2,,9,9\n2,1,1,2,,9,1:15\n2,1,1,2,,9,12,5\n3,1,1,,3,9,9\n"
    with pytest.raises(wb.WorkbenchError) as refusal:
        record.import_sheet(sheet(tmp_path, faulty))
    causes = [
        'Row 4: the winner is "Ann"',
        'Row 5: is "1:15" in hours',
        "Row 6: it has more",
        "Row 7: Give",
    ]
    assert [cause for cause in ["club.csv", *causes] if cause not in str(refusal.value)] == []
    assert Playtests(PIG, tmp_path).results == ()


def test_a_sheet_that_has_grown_adds_only_its_new_games(tmp_path):
    record = Playtests(PIG, tmp_path)
    record.import_sheet(sheet(tmp_path, CLEAN))
    told = record.import_sheet(sheet(tmp_path, CLEAN + CLEAN.splitlines()[1]))
    assert told == "Added 1 game. 2 games had been recorded before."
    assert facts(record.results) == [*GAMES, GAMES[0]]


@pytest.mark.parametrize("name", ["out.csv", "out.xlsx"])
def test_exported_results_come_back_unchanged(tmp_path, name):
    record = Playtests(PIG, tmp_path)
    record.add(winner=[1, 3], scores=[9, -8, 9], minutes=1.125, notes="=1+1", date="1 May")
    record.add(winner=[], turns=1200, notes="Dr. Ünï, <b>Ace</b>")
    record.export_sheet(tmp_path / name)
    back = read_results(tmp_path / name)
    assert tuple(back) == record.results


def test_an_exported_sheet_that_was_added_to_does_not_count_games_twice(tmp_path):
    record = Playtests(PIG, tmp_path)
    record.add(winner=1, turns=20, minutes=9)
    record.export_sheet(tmp_path / "out.csv")
    record.import_sheet(tmp_path / "out.csv")
    assert len(record.results) == 1


def test_a_form_takes_the_same_spellings_as_a_sheet():
    texts = {"players": "2", "winners": "draw", "scores": "3, -4", "turns": "", "minutes": "1,5"}
    assert facts([typed_result(PIG, texts)]) == [(2, (), (3, -4), None, 1.5)]


@pytest.mark.parametrize(
    ("text", "read"),
    [(CLEAN, read_results), (RECORD.read_text(), read_record)],
    ids=["sheet", "record"],
)
@settings(derandomize=True, max_examples=120, deadline=None)
@given(edits=st.lists(st.tuples(st.integers(0, 400), st.text('019,.-+:"[]{}=\n eh²', max_size=4))))
def test_a_damaged_file_gives_results_or_a_refusal(tmp_path_factory, text, read, edits):
    for at, new in edits:
        text = text[: at % len(text)] + new + text[at % len(text) + 1 :] + " "
    with contextlib.suppress(wb.WorkbenchError):
        assert read(sheet(tmp_path_factory.getbasetemp(), text))
