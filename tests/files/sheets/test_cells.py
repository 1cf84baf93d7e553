"""A workbook's cell has the text that a spreadsheet shows, and the value that lies beneath it.

The shown texts are LibreOffice 7.4's for the same cells, but where a comment says otherwise.
"""

import datetime
import re
from pathlib import Path

import pytest

from tests.files.sheets.books import ods, ods_book, ods_row, unzipped, xlsx, zipped
from workbench import WorkbenchError
from workbench.files.kinds import SHEET, kind_of
from workbench.files.sheets.books.cells import SheetCell, loose, words
from workbench.files.sheets.books.numbers import number
from workbench.files.sheets.books.tabs import read_tabs
from workbench.files.sheets.questions import Inquiry

CASES = Path(__file__).parent / "cases"
DAY, EVENING = datetime.datetime(2026, 3, 4), datetime.datetime(2026, 3, 4, 19, 30)
LENGTH = datetime.timedelta(minutes=75)
SHEET_PART = "xl/worksheets/sheet1.xml"


def cells_of(path):
    lines = read_tabs(path, (), Inquiry()).tabs[0].lines
    return [cell for line in lines for cell in line.cells.values()]


def texts_of(path):
    return [cell.text for cell in cells_of(path)]


def formatted(cases, **options):
    def finish(book, sheet):
        for row, (code, value, *_) in enumerate(cases):
            sheet.write(row, 0, value, book.add_format({"num_format": code}))

    return xlsx({"Deck": []}, finish, **options)


def with_cells(cells, book=None):
    parts = unzipped(book or xlsx({"Deck": []}))
    return zipped({**parts, SHEET_PART: f"<worksheet><row>{cells}</row></worksheet>"})


NUMBERS = [
    ("General", 2.5, "2.5"), ("0", 2.5, "3"), ("0.00", 1.005, "1.01"), ("0", -0.004, "0"),
    ("+0;-0;0", 2, "+2"), ("+0;-0;0", -3, "-3"), ("+0;-0;0", 0, "0"), ("+0;-0", 0, "+0"),
    ("0%", 0.25, "25%"), (10, 0.25, "25.00%"), ("000", 7, "007"), ("$0", 3, "$3"),
    ("$0", -3, "-$3"), ('0 "VP"', 3, "3 VP"), ("0\\x", 2, "2x"), ('"d"0', 7, "d7"),
    ('"Lv. "0', 2, "Lv. 2"), ('0"%"', 7, "7%"), ('"#"000', 7, "#007"), ("0 ★", 2, "2 ★"),
    ("# ?/?", 0.5, "1/2"), (12, 2.5, "2 1/2"), (12, 2, "2"), ("?/?", 2.5, "5/2"),
    ("# ?/8", 0.25, "2/8"), ("?/?", -0.004, "0/1"), (3, 1200, "1,200"),
    (4, 1234567.891, "1,234,567.89"), ("#,##0;(#,##0)", -3, "(3)"), ('0;-0;"–"', 0, "–"),
    ("#,##0.00;[Red]-#,##0.00", -0.5, "-0.50"), ("0.0#", 2.5, "2.5"), (".00", 0.25, ".25"),
    (11, 1200, "1.20E+03"), (48, 0.25, "250.0E-3"), ('0,"k"', 1200, "1k"), ("00-00", 1200, "12-00"),
    ("[$€-407] #,##0.00", 2.5, "€ 2.50"), ('General" gold"', 2.5, "2.5 gold"), ("@", 7, "7"),
    ('[=1]0" coin";0" coins"', 1, "1 coin"), ('[=1]0" coin";0" coins"', 2, "2 coins"),
    ('"Yes";"Yes";"No"', 0, "No"), ('_(* #,##0_);_(* (#,##0);_(* "-"_);_(@_)', 0, "-"),
    # A spreadsheet shows nothing for these, or only #####.
    (";;;", 7, "7"), ("0;-0;;@", 0, "0"), ("#", 0, "0"), ("d-mmm", 1e9, "1000000000"),
]  # fmt: skip
CLOCKS = [
    ("d/m/yy", DAY, "4/3/26"), ("dd.mm.yyyy", DAY, "04.03.2026"), (15, DAY, "4-Mar-26"),
    ("dddd, mmmm d, yyyy", DAY, "Wednesday, March 4, 2026"), ("[$-409]d\\-mmm;@", DAY, "4-Mar"),
    ("m/d/yyyy h:mm:ss", EVENING, "3/4/2026 19:30:00"), ("h:mm AM/PM", EVENING, "7:30 PM"),
    ('yyyy"年"m"月"d"日"', DAY, "2026年3月4日"), ("[h]:mm:ss", LENGTH, "1:15:00"),
    ("[h]:mm", datetime.timedelta(hours=36), "36:00"), ("[mm]:ss", LENGTH, "75:00"),
    (45, LENGTH, "15:00"), (20, datetime.timedelta(hours=19.5), "19:30"),
    ('h"h "mm"m"', LENGTH, "1h 15m"), ("mm:ss.00", LENGTH, "15:00.00"),
    # Each country has its own form of these.
    (14, DAY, "2026-03-04"), (22, EVENING, "2026-03-04 19:30"),
]  # fmt: skip


def test_a_number_is_shown_in_its_format_and_keeps_its_value(write):
    assert cells_of(write(formatted(NUMBERS))) == [SheetCell(text, x) for _, x, text in NUMBERS]


@pytest.mark.parametrize("from_1904", [False, True])
def test_dates_times_and_durations_are_shown_in_their_formats(write, from_1904):
    days = [
        (code, x / LENGTH * 75 / 1440 if type(x) is type(LENGTH) else x) for code, x, _ in CLOCKS
    ]
    cells = cells_of(write(formatted(days, date_1904=from_1904)))
    assert cells == [SheetCell(text, value) for _, value, text in CLOCKS]


def test_a_date_may_be_stored_in_iso_form(write):
    stored = [(1, "2026-03-04T00:00:00Z"), (0, "2026-03-04T19:30:00"), (0, "01:15:00")]
    cells = "".join(f'<c t="d" s="{style}"><v>{text}</v></c>' for style, text in stored)
    assert cells_of(write(with_cells(cells, formatted([("d mmm", 1)])))) == [
        SheetCell("4 Mar", DAY),
        SheetCell("2026-03-04 19:30", EVENING),
        SheetCell("01:15:00", LENGTH),
    ]


def test_the_dust_of_a_formula_is_removed_and_true_figures_are_kept(write):
    stored = ["0.30000000000000004", "7.000000000000001", "0.3333333333333333", "1E-5"]
    cells = cells_of(write(with_cells("".join(f"<c><v>{x}</v></c>" for x in stored))))
    assert [cell.value for cell in cells] == [0.3, 7, 1 / 3, 0.00001]
    assert [cell.text for cell in cells] == ["0.3", "7", "0.333333333333333", "0.00001"]


def test_booleans_and_formatted_texts_have_no_value(write):
    cases = [
        ("General", True),
        ("General", False),
        ('"Level "@', "II"),
        (";;;", "Hid"),
        ("0", "07"),
    ]
    expected = ["TRUE", "FALSE", "Level II", "Hid", "07"]
    assert cells_of(write(formatted(cases))) == [SheetCell(text) for text in expected]


TEXTS = [
    "Gain 1\n\n  then 2", "a   b", "a\tb", "<b>R&D</b>", "👨\u200d👩\u200d👧 ❤\ufe0f", "'Tis",
    "co\xadop", "אב\u200f!", "_x000D_",
]  # fmt: skip


@pytest.mark.parametrize("book", [xlsx, ods_book])
def test_only_the_ends_of_a_text_are_stripped(write, book):
    rows = [[f"\u200b {text}\xa0\n"] for text in TEXTS]
    assert texts_of(write(book({"R&D": rows}))) == TEXTS


def test_unseen_characters_make_no_difference_to_a_name_or_a_heading():
    assert (loose("Co\xadop"), words("Val\u200bue")) == ("coop", "value")


def test_the_runs_and_escapes_of_an_excel_text_are_joined(write):
    inside = [
        "<is><r><t>Gain </t></r><r><rPr><b/></rPr><t>2</t></r><rPh><t>two</t></rPh></is>",
        "<is><t>a_x000D_\nb_x000D_c&#13;&#10;d</t></is>",
        "<is><t>_xD83C__xDFB2_</t></is>",
        "<v>Mill</v><is><t>Mill</t></is>",
        "<is><t>Barn</t></is><v>0</v>",
        "<v>Farm</v>",
    ]
    book = with_cells("".join(f'<c t="inlineStr">{each}</c>' for each in inside))
    assert texts_of(write(book)) == ["Gain 2", "a\nb\nc\nd", "🎲", "Mill", "Barn", "Farm"]


OPEN_DOCUMENT = [
    ('"percentage" office:value="0.25"', "25 %", SheetCell("25 %", 0.25)),
    ('"float" office:value="2.5"', "3", SheetCell("3", 2.5)),
    ('"currency" office:value="1200"', "1.200 €", SheetCell("1.200 €", 1200)),
    ('"float" office:value="7"', "", SheetCell("7", 7)),
    ('"date" office:date-value="2026-03-04"', "4. März", SheetCell("4. März", DAY)),
    ('"time" office:time-value="PT01H15M00S"', "01:15", SheetCell("01:15", LENGTH)),
    ('"time" office:time-value="-PT01H15M00S"', "", SheetCell("-1:15:00", -LENGTH)),
    ('"boolean" office:boolean-value="true"', "WAHR", SheetCell("TRUE")),
    ('"string" table:formula="of:=A1"', "#1 Fan", SheetCell("#1 Fan")),
    ('"string"', 'a <text:s text:c="2"/><text:span>b</text:span>', SheetCell("a   b")),
    ('"string"', "a<text:line-break/>b", SheetCell("a\nb")),
]


def test_an_open_document_stores_what_it_shows(write):
    cell = "<table:table-cell office:value-type={}><text:p>{}</text:p></table:table-cell>"
    book = ods(ods_row(cell.format(*case) for case in OPEN_DOCUMENT))
    assert cells_of(write(book)) == [expected for *_, expected in OPEN_DOCUMENT]


def test_counted_spaces_cannot_fill_the_memory(write):
    spaces = '<text:s text:c="999999999"/>' * 5000
    book = ods(ods_row([f"<table:table-cell><text:p>a{spaces}b</text:p></table:table-cell>"]))
    with pytest.raises(WorkbenchError, match="more than"):
        cells_of(write(book))


@pytest.mark.parametrize(
    ("name", "expected"),
    [
        ("08a-date-cell", {SheetCell("2026-03-04", DAY)}),
        ("08c-duration-cell", {SheetCell("1:15:00", LENGTH)}),
        ("09b-shown-text-lost", {SheetCell("+2", 2), SheetCell("25%", 0.25)}),
        ("15-parts-at-root", {SheetCell("Name")}),
        ("17-inline-text-and-value", {SheetCell("Mill")}),
    ],
)
def test_the_sample_workbooks_hold_these_cells(name, expected):
    assert expected <= set(cells_of(CASES / f"{name}.xlsx"))


REWRITINGS = {
    "another folder": [("xl/", "book/data/"), (r"workbook\.xml", "main.xml")],
    "absolute targets": [('Target="(?=xl/)', 'Target="/'), ('Target="(?=work|s)', 'Target="/xl/')],
    "backslashes": [("worksheets/", "worksheets\\\\")],
    "no list of parts": [("^_rels/.rels", "other")],
    "strict": [
        ("schemas.openxmlformats.org/officeDocument/2006", "purl.oclc.org/ooxml/officeDocument"),
        ("schemas.openxmlformats.org/spreadsheetml/2006", "purl.oclc.org/ooxml/spreadsheetml"),
    ],
    "prefixes": [("<(/?)(?=(?:c|v|row|si|t|sheet)[ >])", r"<\1x:")],
}


@pytest.mark.parametrize("kind", REWRITINGS)
def test_a_workbook_is_read_wherever_its_parts_are(write, kind):
    def rewritten(text):
        for pattern, new in REWRITINGS[kind]:
            text = re.sub(pattern, new, text)
        return text

    parts = unzipped(formatted([("0", "Mill"), ("0%", 0.25)]))
    book = zipped({rewritten(name): rewritten(part.decode()) for name, part in parts.items()})
    assert texts_of(write(book)) == ["Mill", "25%"]


def test_a_word_document_is_no_workbook(write):
    links = unzipped(xlsx({"Deck": []}))["_rels/.rels"].replace(b"xl/workbook", b"word/document")
    with pytest.raises(WorkbenchError, match="no workbook"):
        cells_of(write(zipped({"_rels/.rels": links, "word/document.xml": "<document/>"})))


@pytest.mark.parametrize(
    ("size", "cause"), [(0, "empty"), (2, "half written"), (900, "half written"), (-5, "half")]
)
def test_a_workbook_that_is_still_being_saved_is_called_so(write, size, cause):
    with pytest.raises(WorkbenchError, match=f"deck.xlsx: .*{cause}.*still being saved"):
        cells_of(write(xlsx({"Deck": [["Mill"]]})[:size], "deck.xlsx"))


@pytest.mark.parametrize("name", ["plays.json", "plays"])
@pytest.mark.parametrize(
    "content",
    [(CASES / "14b-plays.json").read_bytes(), '\ufeff[\n {"name": "Mill"}', '[["a", 1]]', "[1, 2]"],
    ids=["object", "list", "rows", "numbers"],
)
def test_json_is_refused_with_what_is_read(write, rules, content, name):
    for read in (cells_of, lambda path: kind_of(path, rules.game)):
        with pytest.raises(WorkbenchError, match=r"This is JSON.*CSV, TSV, XLSX or ODS"):
            read(write(content, name))


@pytest.mark.parametrize("first", ["[Draft]", "{name}", "[1]"])
def test_a_table_that_begins_with_a_bracket_is_no_json(write, rules, first):
    path = write(f"{first},Text\nMill,Gain [2]")
    assert (kind_of(path, rules.game), texts_of(path)[0]) == (SHEET, first)


SPELT = {
    "3": 3, "3.0": 3, "3,5": 3.5, ".5": 0.5, "007": 7, "+2": 2, "−3": -3, "–3": -3, "'4": 4,
    "1e3": 1000, "３": 3, "25%": 0.25, "12,5 %": 0.125, "-7%": -0.07, "1/2": 0.5, "1 1/2": 1.5,
    "-1 1/2": -1.5, "½": 0.5, "1½": 1.5, "2 ¾": 2.75, "$3": 3, "-$3": -3, "$-3": -3, "£ 2.50": 2.5,
    "3 €": 3, "1 000": 1000, "1'000": 1000, "1,000,000": 10**6, "1.000.000": 10**6,
    "1,200.50": 1200.5, "1.200,50": 1200.5, "0.125": 0.125, "1.1250": 1.125, "1234.567": 1234.567,
}  # fmt: skip


def test_a_number_is_read_however_it_is_spelt():
    inquiry = Inquiry()
    found = {text: number(SheetCell(text), inquiry) for text in SPELT}
    assert (found, inquiry.questions) == (SPELT, {})
    assert list(map(type, found.values())) == list(map(type, SPELT.values()))


def test_what_only_holds_a_number_is_none():
    for text in (
        "", "-", "7 or 8", "3+", "3-", "2-4", "1/0", "3/4/2026", "1 2", "1,2,3", "2²", "3♥", "#3",
        "(3)", "$3%", "+-3", "1:15", "2d6", "3*", "<3", "1e999", "nan", "1_000", "9" * 61,
    ):  # fmt: skip
        with pytest.raises(ValueError, match="not a number"):
            number(SheetCell(text))


def test_the_value_beneath_goes_before_the_text():
    assert [number(SheetCell("3", 2.5)), number(SheetCell("1,200 VP", 1200.0))] == [2.5, 1200]
    for value in (DAY, LENGTH):
        with pytest.raises(ValueError, match="as a date"):
            number(SheetCell("1/2", value))


@pytest.mark.parametrize(("answer", "expected"), [("point", [1.125, 2000]), ("comma", [1125, 2])])
def test_the_decimal_mark_is_one_question_for_the_file(answer, expected):
    cells, inquiry = [SheetCell("1.125"), SheetCell("$2,000")], Inquiry()
    for cell in cells:
        number(cell, inquiry)
    (question,) = inquiry.questions.values()
    assert question.open
    assert '"1.125" could mean 1.125 or 1125' in question.text
    assert [number(cell, Inquiry({question.key: answer})) for cell in cells] == expected


@pytest.mark.parametrize(("text", "meant"), [("1.125", [1.125, 1125]), ("1,500", [1.5, 1500])])
def test_with_nobody_to_ask_the_advice_can_be_followed(text, meant):
    with pytest.raises(ValueError, match="could mean") as error:
        number(SheetCell(text))
    advised = str(error.value).partition("Write ")[2].split(" or ")
    assert [number(SheetCell(each)) for each in advised] == meant
