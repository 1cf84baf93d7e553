"""A text file's cells come out as they went in, or the reader asks."""

import csv
import io
import random
from pathlib import Path

import pytest

from workbench import WorkbenchError
from workbench.files.sheets.books.tabs import read_tabs
from workbench.files.sheets.export import write_rows
from workbench.files.sheets.questions import Inquiry

CASES = Path(__file__).parent / "cases"
HEADINGS = ["Name", "Type", "Value", "Text"]
AWKWARD = [
    "Mill", '"Run!"', '"Lucky" Lou', '"Run, now!" she said.', '5" tall', '"Twas', '"', '""',
    "Gain 1\n2 Coins", "Lose a ship.\nIf not, lose 2.", "a\nb\tc", "Act 1: Dawn", "a|b", "a; b",
    "a;b;c", "a,b", "Choose: name, type, value", "10:30", "25%", "+2", "-1", "007", "1/2", "1,000",
    "=1+1", '="3"', "'Tis", "'+1 Card'", "+1 Card'", "'=1", "@home", "a  b", "Zoë ♥", "[1]", "TRUE",
    "a\x0bb",
]  # fmt: skip


def read(path, answers=None, headings=HEADINGS):
    """The rows, the keys of the open questions and the rows that could not be split."""
    book = read_tabs(path, headings, inquiry := Inquiry(answers))
    rows = [[cell.text for cell in line.cells.values()] for line in book.tabs[0].lines]
    asked = [key for key, question in inquiry.questions.items() if question.open]
    return rows, asked, [number for number, _ in book.problems]


def tables(texts, count, widths):
    chance = random.Random(15)
    for _ in range(count):
        width, some = chance.choice(widths), chance.sample(texts, chance.randint(1, 4))
        rows = [chance.choices(some, k=width) for _ in range(chance.randint(1, 4))]
        yield [HEADINGS[:width], *rows], chance.choice([HEADINGS, ()])


@pytest.mark.parametrize(
    ("name", "rows"),
    [
        ("09a-line-breaks-lost.csv", [["Market", "Gain 1 Card\n2 Coins\nDiscard"]]),
        ("09c-quotes-dropped.tsv", [['"Lucky" Lou', '"Run!" she said.']]),
        (
            "10a-second-line-has-comma.csv",
            [["Storm", "Lose a ship.\nIf you cannot, lose 2 coins."], ["Calm", "Nothing happens."]],
        ),
    ],
)
def test_the_samples_keep_their_line_breaks_and_quotes(name, rows):
    assert read(CASES / name) == ([["Name", "Text"], *rows], [], [])


@pytest.mark.parametrize(
    ("written", "text"),
    [
        *((text, text) for text in ('"Lucky" Lou', '"Run, now!" she said.', '5" tall', 'A "b"')),
        *((text, text) for text in ('"Hi" and "bye"', "'Tis", "'+1 Card'", "'07")),
        (' "Name" ', "Name"), ('"""Run!"""', '"Run!"'), ('"a\r\nb"', "a\nb"), ("'+2", "+2"),
    ],
)  # fmt: skip
def test_a_csv_cell_loses_only_the_marks_that_are_not_its_text(write, written, text):
    assert read(write(f"Name,Value\n{written},3")) == ([["Name", "Value"], [text, "3"]], [], [])


@pytest.mark.parametrize("later", ['"so, so"', '"so', '""', "so"])
def test_a_quote_that_never_closes_is_reported_at_its_row_and_swallows_nothing(write, later):
    sheet = f'Name,Text\nAce,"a\nb"\nEmpire,"hm\nPsionics,fine\nZoe,{later}\n'
    rows, _, problems = read(write(sheet))
    assert problems == ([3, 5] if later == '"so' else [3])
    assert ["Psionics", "fine"] in rows


@pytest.mark.parametrize(
    ("other", "text"),
    [('5" tall', '"Run!"'), ('"Hi" Lou', '"Run!"'), ('"5"" tall"', "Run!"), ('"a\nb"', "Run!")],
)
def test_the_other_cells_of_a_tsv_tell_whether_quotes_are_text(write, other, text):
    rows, asked, _ = read(write(f'Name\tText\nAce\t"Run!"\nKing\t{other}\n'))
    assert (rows[1], asked) == (["Ace", text], [])


def test_quotes_round_every_text_of_a_tsv_are_no_text(write):
    assert read(write('"Name"\t"Value"\n"Ace"\t3\n')) == ([["Name", "Value"], ["Ace", "3"]], [], [])


def test_a_tsv_that_does_not_tell_is_asked_about(write):
    path = write('Name\tText\nAce\t"Run!"\n')
    assert read(path)[1] == ["quotes"]
    for answer, text in (("text", '"Run!"'), ("wrapping", "Run!")):
        assert read(path, {"quotes": answer}) == ([["Name", "Text"], ["Ace", text]], [], [])


@pytest.mark.parametrize(
    "lines",
    [
        ["Name", "Act 1: Dawn", "Act 2: Dusk"],
        ["Name", "Act 1: Dawn", "Mill", "Barn"],
        ["Act 1: Dawn", "Mill", "Barn"],
        ["Name", "Hit|Miss", "Mill", "Run; hide", "10:30"],
        ["Text", "Gain 1, then lose 2", "Pass", "Choose: name, type, value", "Rest"],
    ],
)
def test_one_column_is_not_split_at_its_punctuation(write, lines):
    assert read(write("\n".join(lines))) == ([[line] for line in lines], [], [])


def test_headings_in_a_text_do_not_choose_the_separator(write):
    rows = [["My deck"], ["Name", "Text"], ["Spy", "Guess: type, value, text, name"], ["Mill", "-"]]
    assert read(write("\n".join(map("\t".join, rows)))) == (rows, [], [])


@pytest.mark.parametrize(
    ("line", "readings"),
    [
        ("Mill,a|b", {"commas": ["Mill", "a|b"], "pipes": ["Mill,a", "b"]}),
        ("Mill: 3", {"none": ["Mill: 3"], "colons": ["Mill", "3"]}),
    ],
)
def test_two_plausible_separators_are_asked_about(write, line, readings):
    path = write(f"{line}\n{line}\n")
    assert read(path)[1] == ["separator"]
    for answer, row in readings.items():
        assert read(path, {"separator": answer}) == ([row, row], [], [])


# In these, an apostrophe or an equals sign means something to the reader.
FOREIGN = [text for text in AWKWARD if text not in ("'=1", '="3"')]


@pytest.mark.parametrize("separator", ",;\t|")
def test_what_the_csv_module_writes_is_read_exactly(write, separator):
    for rows, headings in tables(FOREIGN, 100, [2, 3, 4]):
        csv.writer(text := io.StringIO(), delimiter=separator).writerows(rows)
        path = write(text.getvalue())
        assert read(path, {"quotes": "wrapping"}, headings) == (rows, [], [])
        found, asked, _ = read(path, headings=headings)
        assert asked or found == rows


def test_a_tsv_that_quotes_nothing_is_read_exactly_or_asked_about(write):
    for rows, _ in tables([text for text in FOREIGN if "\n" not in text], 200, [1, 2, 3]):
        path = write("\r\n".join(map("\t".join, rows)), "deck.tsv")
        found, asked, problems = read(path)
        if asked:
            found, _, problems = read(path, {"quotes": "text", "separator": "none"})
        assert (found, problems) == (rows, [])


@pytest.mark.parametrize(("suffix", "count"), [("csv", 100), ("tsv", 100), ("xlsx", 10)])
def test_an_export_reads_back_exactly_with_no_question(tmp_path, suffix, count):
    whole = [HEADINGS[:2], *([text, text] for text in AWKWARD)]
    for rows, headings in [(whole, ()), *tables(AWKWARD, count, [1, 2, 3])]:
        write_rows(path := tmp_path / f"out.{suffix}", rows)
        assert read(path, headings=headings) == (rows, [], [])


def test_a_text_too_long_for_a_cell_is_not_exported_in_part(tmp_path):
    with pytest.raises(WorkbenchError, match="32,767 characters"):
        write_rows(tmp_path / "out.xlsx", [["Text"], ["a" * 40_000]])
