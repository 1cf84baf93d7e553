"""Play logs as people keep them. A game is (players, winners, scores, minutes)."""

import pytest

import workbench as wb
from tests.files.sheets.books import xlsx
from tests.files.sheets.test_guesses import CASES
from tests.small_games import levee
from workbench.files.sheets.reader.reading import SheetQuestionError

PIG = wb.rules("pig")
OF_A_PLAYER = "username", "name", "startposition", "color", "score", "new", "rating", "win"
GEEK = (
    "play ID,game ID,game name,date,location,length,incomplete,comments,"
    + ",".join(f"player {seat} {what}" for seat in (1, 2, 3) for what in OF_A_PLAYER)
    + "\n"
)


@pytest.fixture
def record(tmp_path):
    return wb.playtests(PIG, tmp_path / "playtests")


@pytest.fixture
def saved(tmp_path):
    """A log is a case's number, or its contents."""

    def saved(log):
        if isinstance(log, str) and len(log) <= 3:
            log = next(CASES.glob(f"{log}*")).read_bytes()
        path = tmp_path / ("log.xlsx" if log[:2] == b"PK" else "log.csv")
        path.write_bytes(log.encode() if isinstance(log, str) else log)
        return path

    return saved


def games(record):
    return [(x.players, x.winners, x.scores, x.minutes) for x in record.results]


def tabs(*names):
    return xlsx({name: [["Players", "Winner"], [3, n]] for n, name in enumerate(names, 1)})


PLAIN = {
    "seats in an export": ("05a", [(2, (2,), (61, 104), 20), (2, (2,), (77, 101), 25)]),
    "only a winner in an export": ("05c", [(2, (1,), None, 20)]),
    "a whole export": (
        GEEK
        + '9,1,Pig,2026-01-02,,0,0,"a, b",a1,Ann,2,red,104,0,0,1,,Bo,1,,61,1,0,0,,,,,,0,0,0\n'
        + "8,2,Catan,2026-01-01,,90,0,,a1,Ann,,,10.5,0,0,1,,Bo,,,8,0,0,0,,Cy,,,,0,0,0\n"
        + "7,1,Pig,2026-01-01,,0,0,,,,,,,,,,,,,,,,,,,,,,,,,\n"
        + "6,1,Pig,2026-01-01,,5,1,,a1,Ann,1,,9,0,0,0,,Bo,2,,8,0,0,0,,,,,,,,\n"
        + "5,1,Pig,2026-01-01,,15,0,,a1,Ann,3,,5,0,0,0,,Bo,1,,100,0,0,1,,Cy,,,7,0,0,0\n",
        [(2, (2,), (61, 104), None), (3, (1,), (100, 7, 5), 15)],
    ),
    "a row for each player": ("06c", [(3, (2,), (40, 55, 31), 50), (3, (3,), (44, 38, 61), 60)]),
    "the same with only dates": (
        "Date,Player,Score,Won\n1 May,Ann,104,yes\n1 May,Bo,40,no\n1 May,Ann,20,no\n"
        "1 May,Bo,100,yes\n2 May,Cy,100,yes\n,Bo,3,no\n",
        [(2, (1,), (104, 40), None), (2, (2,), (20, 100), None), (2, (1,), (100, 3), None)],
    ),
    "the same with seats, places and another game": (
        "Play,Game,Player,Seat,Score,Place,Time\n1,Pig,Ann,2,104,1st,20\n,,Bo,1,40,2nd,\n"
        "2,Catan,Ann,1,10,1st,90\n,,Bo,2,8,2nd,\n",
        [(2, (2,), (40, 104), 20)],
    ),
    "the same with the winner's name": (
        "Game,Player,Points,Winner\n1,Ann,4,Bo\n1,Bo,100,Bo\n", [(2, (2,), (4, 100), None)],
    ),
    "a name that is no player's": (
        "Date,Name,Players,Winner\n1 May,Short test,2,1\n1 May,Long test,2,2\n",
        [(2, (1,), None, None), (2, (2,), None, None)],
    ),
    "an old tab": ("07", [(3, (2,), None, 40)]),
    "a tab for each month": (
        tabs("Jan", "February 2026"), [(3, (1,), None, None), (3, (2,), None, None)],
    ),
    "a duration cell": ("08c", [(3, (2,), None, 75)]),
    "columns of names": ("11a", [(2, (1,), (104, 40), None)]),
    "a winner by name": ("11b", [(2, (1,), (104, 40), None)]),
    "lists of names": (
        'Players,Winner\n"Ann, Bo, Cy",bo\n"Ann (104), Bo (61)",Ann\nAnn & Bo,Tie\n'
        'Ann Lee / Bo / Cy,"Tie (Ann, Cy)"\n',
        [(3, (2,), None, None), (2, (1,), (104, 61), None), (2, (), None, None),
         (3, (1, 3), None, None)],
    ),
    "names as headings": (
        "Date,Ann,Bo,Cy,Winner\n1 May,104,40,,Ann\n2 May,,101,30,Bo\n3 May,1,2,100,Cy\n",
        [(2, (1,), (104, 40), None), (2, (1,), (101, 30), None), (3, (3,), (1, 2, 100), None)],
    ),
    "who began": (
        "Player 1,Player 2,Player 3,First player,Winner\nAnn,Bo,Cy,Bo,Ann\n",
        [(3, (3,), None, None)],
    ),
    "names like totals": (
        "1st player,2nd player,Winner\nCount Orlo,Mean Bo,Mean Bo\n", [(2, (2,), None, None)],
    ),
    "a score after each name": (
        "Player 1,Score,Player 2,Score,Winner\nAnn,4,Bo,100,Bo\n", [(2, (2,), (4, 100), None)],
    ),
    "a mark on the one who began": (
        "Play,Player,Score,Start player\n1,Ann,1,FALSE\n1,Bo,100,TRUE\n1,Cy,3,FALSE\n",
        [(3, None, (100, 3, 1), None)],
    ),
    "titles under any heading": ("What,Winner,Turns\nPig,1,9\nGo,2,9\n", [(2, (1,), None, None)]),
    "a section for each game": ("Winner,Turns\nPig\n1,9\nGo\n2,9\n", [(2, (1,), None, None)]),
    "hours": ("Winner,Duration (hours)\n1,1.5\n", [(2, (1,), None, 90)]),
    "seconds": ("Winner,Time (s)\n1,300\n", [(2, (1,), None, 5)]),
    "a length with its unit": ("Winner,Length\n1,45 min\n", [(2, (1,), None, 45)]),
    "an untimed game": ("11c", [(2, (1,), None, None), (2, (2,), None, 30)]),
    "a tie": ("11d", [(2, (), None, 40)]),
    "numbered games": ("12a", [(3, (2,), None, 40), (3, (1,), None, 45)]),
    "a space before the number": ("No,Winner,Turns\n# 1,2,9\n", [(2, (2,), None, None)]),
    "sums, means and remarks": (
        "Date,Players,Winner,Turns,Minutes\n1 May,2,1,10,10\n2 May,3,2,21,15\n"
        "Average,2.5,,15.5,12.5\n,,,31,25\nNext week\n",
        [(2, (1,), None, 10), (3, (2,), None, 15)],
    ),
}  # fmt: skip


@pytest.mark.parametrize("kind", PLAIN)
def test_a_log_with_one_plausible_reading_is_read_unasked(record, saved, kind):
    log, expected = PLAIN[kind]
    record.import_sheet(saved(log))
    assert games(record) == expected


ASKED = {
    "a starting time": ("06a", {"column Time": "ignore"}, [(3, (2,), None, None)]),
    "a length": ("Winner,Length\n1,20\n", {"column Length": "minutes"}, [(2, (1,), None, 20)]),
    "a clock": ("Winner,Minutes\n1,1:15\n", {"clock": "hours"}, [(2, (1,), None, 75)]),
    "minutes that a spreadsheet took for hours": (
        "Winner,Duration\n1,45:30:00\n", {"clock": "minutes"}, [(2, (1,), None, 45.5)],
    ),
    "an unknown word for the winner": (
        "Players,Champion,Minutes\n2,2,20\n", {"column Champion": "winners"}, [(2, (2,), None, 20)],
    ),
    "a winner with no seat": (
        "Players,Winner,Minutes\n3,Ann,40\n", {"winners by name": "skip"}, [(3, None, None, 40)],
    ),
    "a player who never won": (
        "Date,Ann,Bo,Winner\n1 May,104,40,Ann\n", {"column Bo": "own score"},
        [(2, (1,), (104, 40), None)],
    ),
    "an export without seats": (
        GEEK + "1,1,Pig,,,9,0,,,Ann,,,104,,,1,,Bo,,,61,,,0,,,,,,,,\n", {"seats": "unknown"},
        [(2, None, (104, 61), 9)],
    ),
    "players listed by their scores": (
        "Scores,Winner\n" + "".join(f'"Ann {100 + n}, Bo 7",Ann\n' for n in range(4)),
        {"seats": "unknown"}, [(2, None, (100 + n, 7), None) for n in range(4)],
    ),
    "versions of the game": (
        "Game,Players,Winner\nPig,2,1\nCatan,4,Zed\nPig v2,2,2\n", {"game": "Pig v2"},
        [(2, (2,), None, None)],
    ),
    "a tally of wins": (
        "No,P1,P2\n1,100,8\n2,7,104\nWins,1,1\n", {"row Wins": "skip"},
        [(2, None, (100, 8), None), (2, None, (7, 104), None)],
    ),
    "an unknown word for who began": (
        "Player 1,Player 2,Winner,Opener\nAnn,Bo,Ann,Bo\n", {"column Opener": "first"},
        [(2, (2,), None, None)],
    ),
    "another title": ("Game,Winner\nHog,2\nGo,1\n", {"game": "Hog"}, [(2, (2,), None, None)]),
    "rows that nothing groups": (
        "Player,Score\nAnn,100\nBo,4\nAnn,7\nBo,101\n", {"rows": "players"},
        [(2, None, (100, 4), None), (2, None, (7, 101), None)],
    ),
    "a tab for each variant": (tabs("Base", "Short"), {"tab": "Short"}, [(3, (2,), None, None)]),
}  # fmt: skip


@pytest.mark.parametrize("kind", ASKED)
def test_any_other_is_refused_with_a_question_and_takes_the_answer(record, saved, kind):
    log, answers, expected = ASKED[kind]
    with pytest.raises(SheetQuestionError) as refusal:
        record.import_sheet(path := saved(log))
    assert ([x.key for x in refusal.value.questions], games(record)) == (list(answers), [])
    record.import_sheet(path, answers)
    assert games(record) == expected
    assert record.import_sheet(path).startswith("Added 0 games.")


def test_a_tab_is_named_after_the_path_and_what_is_left_out_is_told(record, saved):
    told = record.import_sheet(f"{saved('07')}#Old rules")
    assert games(record) == [(3, (1,), None, 95), (3, (1,), None, 110)]
    assert 'Skipped the tab "v2"' in told
    told = record.import_sheet(saved(PLAIN["a whole export"][0]))
    assert 'another game: row 3 ("8")' in told and 'an unfinished game: row 5 ("6")' in told


def test_a_skipped_game_is_not_counted_once_another_shares_its_date(record, saved):
    log = "Date,Winner,Minutes\n1 May,1,20\n2 May,2,5\n"
    record.import_sheet(saved(log), {"row 3": "skip"})
    with pytest.raises(SheetQuestionError, match=r"row 3 .* corrected before"):
        record.import_sheet(path := saved(log + "2 May,1,30\n"))
    record.import_sheet(path, {"row 3": "skip", "row 4": "read"})
    assert [game.minutes for game in record.results] == [20, 30]


def test_a_date_cell_is_its_day_and_a_typed_date_stays_as_typed(record, saved):
    record.import_sheet(saved("08a"))
    record.import_sheet(saved("05c"))
    assert [game.date for game in record.results] == ["2026-03-04", "01/02/2026"]


def test_a_table_that_marks_no_winner_may_have_lost(saved, tmp_path):
    record = wb.playtests(wb.rules(levee.GAME), tmp_path)
    path = saved("Player 1,P1 win,Player 2,P2 win\nAnn,1,Bo,1\nAnn,,Bo,\n")
    with pytest.raises(SheetQuestionError, match="Were those lost"):
        record.import_sheet(path)
    record.import_sheet(path, {"no winner": "loss"})
    assert [(x.winners, x.lost) for x in record.results] == [((1, 2), False), ((), True)]


@pytest.mark.parametrize(("won", "lost"), [("yes", "no"), ("1", "0"), ("Victory!", "Defeat")])
def test_a_tables_result_may_be_a_yes_or_a_no_with_one_score(saved, tmp_path, won, lost):
    record = wb.playtests(wb.rules(levee.GAME), tmp_path)
    record.import_sheet(saved(f"Players,Won,Score\n2,{won},14\n2,{lost},3\n"))
    assert [(x.lost, x.scores) for x in record.results] == [(False, (14, 14)), (True, (3, 3))]


@pytest.mark.parametrize(
    ("log", "message"),
    [
        ("14b", "This is JSON. Cards and results are read from CSV"),
        ("Players,Winner\nAnn & Bo,Cy\n", 'Row 2: Winners cannot be "Cy": the players are Ann, Bo'),
        (
            "Game,Player,Score,Minutes\n1,Ann,9,20\n1,Bo,100,25\n",
            'differ in their minutes: "20" and',
        ),
        ("Game,Players,Winner\n#1,3,2\n#2,3,7\n", "Row 3: The winner's seat is from 1 to 3"),
    ],
)
def test_a_faulty_log_is_refused_with_its_row(record, saved, log, message):
    with pytest.raises(wb.WorkbenchError, match=message):
        record.import_sheet(saved(log))
