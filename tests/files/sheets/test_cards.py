"""Sheets as people really save them give the clean deck, or a refusal with row and cause."""

import csv
from pathlib import Path

import pytest

from tests.files.sheets.books import ods, ods_cell, ods_row, xlsx
from workbench import WorkbenchError
from workbench.engine.rulesets.ruleset import RuleSet
from workbench.files.sheets import read_cards

SAMPLES = Path(__file__).parent / "samples"
HEAD = ["Name", "Type", "Value"]
ROWS = [["Empire", "M", 7], ["Star Gates", "X", 10], ["Zoë’s Fleet", "EM", 3], ["Psionics", "R", 9]]
DECK = {name: {"type": kind, "value": value, "count": 1} for name, kind, value in ROWS}


def text(rows, separator=",", end="\n"):
    return "".join(separator.join(map(str, row)) + end for row in rows)


@pytest.fixture
def deck(rules, write):
    return lambda content, **how: read_cards(rules, write(content), **how).rules["cards"]


@pytest.fixture
def refusal(rules, write):
    def refusal(content):
        with pytest.raises(WorkbenchError) as error:
            read_cards(rules, write(content, "deck.csv"))
        assert "deck.csv" in str(error.value)
        return str(error.value)

    return refusal


@pytest.mark.parametrize("path", sorted(SAMPLES.glob("accept/*")), ids=lambda path: path.name)
def test_each_sample_replaces_the_deck_with_the_63_clean_cards(rules, path):
    with (SAMPLES / "accept/clean.csv").open() as file:
        clean = {
            row["name"]: {"type": row["type"], "value": int(row["value"]), "count": 1}
            for row in csv.DictReader(file)
        }
    other = rules.tweak({"cards.Empire.value": 1, "cards.Spare": {"type": "M", "value": 2}})
    assert len(clean) == 63
    assert read_cards(other, path).rules["cards"] == clean


@pytest.mark.parametrize(
    ("name", "expected"),
    [
        ("value-not-number.csv", 'Row 15: Battle Star\'s value is "7 or 8?"'),
        ("unknown-type.csv", 'Row 21: Astrophysics\'s type is "Q"'),
        ("unclosed-quote.csv", 'Row 28: a quote (") opens and never closes'),
    ],
)
def test_each_bad_sample_is_refused_with_its_row_and_cause(refusal, name, expected):
    assert expected in refusal((SAMPLES / "refuse" / name).read_bytes())


@pytest.mark.parametrize("separator", [",", ";", "\t", "|", " , ", ":"])
@pytest.mark.parametrize("header", [[HEAD], []])
def test_any_usual_separator_with_or_without_headings(deck, separator, header):
    assert deck(text([*header, *ROWS], separator)) == DECK


@pytest.mark.parametrize(
    "encoding", ["utf-8-sig", "utf-16", "utf-16-le", "utf-16-be", "utf-32", "cp1252", "mac_roman"]
)
@pytest.mark.parametrize("end", ["\r\n", "\r"])
def test_any_usual_encoding_and_line_end(deck, encoding, end):
    assert deck(text([HEAD, *ROWS], end=end).encode(encoding)) == DECK


@pytest.mark.parametrize(
    ("encoding", "names"),
    [
        ("cp1252", ["Dr. Ünï", "Café", "Straße"]),
        ("cp850", ["Müller", "Café", "Größe"]),
        ("cp1251", ["Звёздный флот империи", "Торговые пути галактики", "Разведка и шпионаж"]),
    ],
)
def test_a_guessed_encoding_gives_the_names_and_says_to_check_them(rules, write, encoding, names):
    sheet = text([HEAD, *([name, "M", 1] for name in names)]).encode(encoding)
    result = read_cards(rules, write(sheet))
    assert list(result.rules["cards"]) == names
    assert f"check these names: {names[0]}" in str(result)


SPELLINGS = {
    "other headings": text([["Card Title", "SUIT", "Strength (1-10)"], *ROWS]),
    "a misspelt heading": text([["Name", "Type", "Vaule"], *ROWS]),
    "German headings": text([["Karte", "Typ", "Wert"], *ROWS], ";"),
    "unknown headings": text([["Nazwa", "Rodzaj", "Moc"], *ROWS]),
    "other order": text([row[::-1] for row in [HEAD, *ROWS]]),
    "other order, no headings": text([row[::-1] for row in ROWS]),
    "extra columns": text(
        [["#", *HEAD, "Old value", "Word count"], *([n, *r, 5, 4] for n, r in enumerate(ROWS))]
    ),
    "letter case": text([[str(cell).upper() for cell in r] for r in [HEAD, *ROWS]]).replace(
        "ZOË’S FLEET", "Zoë’s Fleet"
    ),
    "stray spaces": text([HEAD, *([f"\xa0{n.replace(' ', '  ')} ", t, v] for n, t, v in ROWS)]),
    "space after a quote": text([HEAD, *([f' "{n}" ', t, v] for n, t, v in ROWS)]),
    "titles with commas": "My deck, v2\nMay 3, 2026\n\n" + text([HEAD, *ROWS], ";"),
    "a title, no headings": "My deck\n" + text(ROWS),
    "an indented table": text([["", "", *row] for row in [HEAD, *ROWS]]),
    "sections": text([HEAD, ["Military"], ROWS[0], [], ["The rest"], *ROWS[1:], ["# the end"]]),
    "repeated headings": text([HEAD, *ROWS[:2], HEAD[::-1], *(row[::-1] for row in ROWS[2:])]),
    "headings sorted into the rows": text([*ROWS[:2], HEAD, *ROWS[2:]]),
    "a total": text([HEAD, *ROWS, ["Total", "", 29]]),
    "a summary below": text([HEAD, *ROWS, [], ["Type", "Count"], ["M", 1], ["X", 1]]),
    "a card commented out": text([HEAD, *ROWS, ["#Hegemony", "C", 9]]),
    "decimal points": text([HEAD, *([n, t, f"{v}.0"] for n, t, v in ROWS)]),
    "decimal commas": text([[n, t, f"{v},0"] for n, t, v in ROWS], ";"),
    "numbers kept as text": text([HEAD, *([n, t, f'="{v}"'] for n, t, v in ROWS)]),
    "types as words": text([HEAD, *ROWS]).replace(",EM,", ",economics/military,"),
    "two type columns": text(
        [["Name", "Type", "Type 2", "Value"], *([n, t[0], t[1:], v] for n, t, v in ROWS)]
    ),
    "a separator line": "sep=;\n" + text([HEAD, *ROWS], ";"),
    "Markdown": text([["", *row, ""] for row in [HEAD, ["---"] * 3, *ROWS]], " | "),
    "a card in each column": text(zip(HEAD, *ROWS)),
}


@pytest.mark.parametrize("kind", SPELLINGS)
def test_other_ways_to_write_the_sheet_give_the_same_deck(deck, kind):
    assert deck(SPELLINGS[kind]) == DECK


@pytest.mark.parametrize("heading", ["Qty", "# of cards", "#", "Copies in deck", "How many?"])
def test_copies_are_read_under_their_usual_headings(deck, heading):
    cards = deck(text([[*HEAD, heading], *([*r, n] for r, n in zip(ROWS, ["2", "x2", "", "2.0"]))]))
    assert [card["count"] for card in cards.values()] == [2, 2, 1, 2]


def test_a_row_for_each_copy_adds_up(deck):
    assert deck(text([HEAD, *ROWS, ROWS[0], ROWS[0]]))["Empire"]["count"] == 3


def test_a_sorted_sheet_leaves_the_rules_equal(rules, write):
    head, *lines = (SAMPLES / "accept/clean.csv").read_text().splitlines()
    assert read_cards(rules, write("\n".join([head, *sorted(lines)]))).rules == rules


def test_a_sorted_sheet_with_a_new_name_is_one_rename_and_keeps_the_order(rules, write):
    head, *lines = (SAMPLES / "accept/clean.csv").read_text().splitlines()
    sheet = "\n".join([head, *sorted(lines)]).replace("Empire,", "Imperium,")
    read = read_cards(rules, write(sheet))
    assert [(x.key, x.new) for x in read.changes] == [("cards.Empire.name", "Imperium")]
    assert read.rules == rules.tweak({"cards.Empire.name": "Imperium"})


REFUSALS = {
    "Row 2: Empire's value is missing": [HEAD, ["Empire", "M", ""]],
    "Row 2: the name is missing": [HEAD, ["", "M", 3], ROWS[0]],
    '"Hegemony" has only a name': [HEAD, ROWS[0], [], ["Hegemony"]],
    '"Newcomer" has only a name': [HEAD, ROWS[0], ["Newcomer"], ROWS[1]],
    "Total War's value is missing": [HEAD, ROWS[0], ["Total War", "M", ""]],
    "whole number": [HEAD, ["Empire", "M", 3.5]],
    "could mean 1 or 1000": [[*HEAD, "Qty"], ["Empire", "M", 3, "1.000"]],
    "from 0 to": [[*HEAD, "Qty"], ["Empire", "M", 3, 10**9]],
    "formula with no result": [HEAD, ["Empire", "M", "=3+4"]],
    "Row 2: it has more cells": [HEAD, ["Empire", "M", "3,5"]],
    'Row 3: "Empire" is also in row 2': [HEAD, ROWS[0], ["EMPIRE", "M", 8]],
    'D ("Points") give "Value"?': [["Name", "Type", "Power", "Points"], ["Empire", "M", 3, 4]],
    'Does column C ("Cost") give "Value"?': [
        ["Name", "Type", "Cost"], ["Ace", "M", 3],
    ],
    'Does column D ("New value") give "Value"?': [[*HEAD, "New value"], ["Empire", "M", 10, 4]],
    'Does column D ("Proposed") give "Value"': [
        ["Name", "Type", "Current", "Proposed"], ["Empire", "M", 10, 4], ["Psionics", "R", 9, 2],
    ],
    "no column gives the name": [["Type", "Value", "Notes"], ["M", 3, "Strong"]],
    '"Value" or "Copies"?': [["Ace", "M", 3, 2], ["King", "M", 2, 2], ["Jack", "M", 2, 3]],
    'Does column D give "Copies"?': [[*HEAD, ""], *([*row, 2] for row in ROWS)],
    "Row 2: a quote": [[*HEAD, "Notes"], [*ROWS[0], '"hm'], ROWS[1], [*ROWS[2], '"so, so"']],
    "no rows": [HEAD],
    "It has no rows": [],
}  # fmt: skip


@pytest.mark.parametrize("cause", REFUSALS)
def test_what_is_wrong_or_ambiguous_is_refused_with_its_cause(refusal, cause):
    assert cause in refusal(text(REFUSALS[cause]))


def test_all_problems_come_at_once(refusal):
    message = refusal(
        text([HEAD, ["A", "Q", "many"], ['"B', "M", 1], ["C", "M", 1], ["D", "M", -1]])
    )
    assert [line[:5] for line in message.splitlines()[1:]] == ["Row 2", "Row 2", "Row 3", "Row 5"]


def test_the_account_tells_the_tab_the_columns_the_count_and_the_changes(rules, write):
    book = xlsx({"Read me": [["Hello"]], "Deck": [["Draft"], [*HEAD, "Art"], *ROWS]})
    account = str(read_cards(rules, write(book)))
    for fact in (
        'Skipped the tab "Read me"', 'Read 4 rows from the tab "Deck"',
        'value from column C ("Value")', 'Ignored: column D ("Art")', 'row 1 ("Draft")',
        "cards.Empire.value: 10 → 7", "cards.Hegemony removed", '"Zoë’s Fleet" added',
    ):  # fmt: skip
        assert fact in account


def test_a_formula_gives_its_saved_result(deck):
    def formula(book, sheet):
        sheet.write_formula("C2", "=0.07*100", None, 7.000000000000001)
        sheet.write_formula("B2", '=UPPER("m")', None, "M")

    assert deck(xlsx({"Deck": [HEAD, *ROWS]}, formula)) == DECK


@pytest.mark.parametrize(
    ("cause", "change"),
    [
        ("no result", lambda book, sheet: sheet.write_formula("D2", "=1+1")),
        ("has an error", lambda book, sheet: sheet.write_formula("D2", "=1/0", None, "#DIV/0!")),
        ("as a date", lambda b, s: s.write_number("D2", 3, b.add_format({"num_format": "d-mmm"}))),
    ],
)
def test_a_count_that_a_workbook_has_lost_is_not_taken_for_one_copy(refusal, cause, change):
    message = refusal(xlsx({"Deck": [[*HEAD, "Copies"], *ROWS]}, change))
    assert 'Tab "Deck", row 2' in message
    assert cause in message


def test_a_cell_merged_downwards_speaks_for_each_row(deck):
    rows = [HEAD, ["Ace", "", 1], ["King", "", 2]]
    merged = xlsx({"Deck": rows}, lambda book, sheet: sheet.merge_range("B2:B3", "M"))
    spanned = ods(
        ods_row(HEAD),
        ods_row(["Ace", ods_cell("M", 'table:number-rows-spanned="2"'), 1]),
        ods_row(["King", "<table:covered-table-cell/>", 2]),
    )
    for book in (merged, spanned):
        assert [card["type"] for card in deck(book).values()] == ["M", "M"]


def test_an_open_document_has_comments_repeats_and_formulas(deck):
    comment = "<office:annotation><text:p>Too strong?</text:p></office:annotation>"
    name = f"<table:table-cell>{comment}<text:p>Big<text:s/>Ace</text:p></table:table-cell>"
    twice = ods_cell(2, 'table:number-columns-repeated="2" table:formula="of:=1+1"')
    book = ods(ods_row([*HEAD, "Qty"]), ods_row([name, "M", twice]))
    assert deck(book) == {"Big Ace": {"type": "M", "value": 2, "count": 2}}


def test_a_tab_for_each_suit_makes_one_deck(deck):
    assert deck(xlsx({"First": [HEAD, *ROWS[:1]], "Second": [HEAD, *ROWS[1:]]})) == DECK


def test_hidden_tabs_and_leftovers_stay_out(deck):
    other = [HEAD, ["Hegemony", "C", 1]]
    tabs = {"Deck": [HEAD, *ROWS], "Cut cards": other, "Secret": other}
    assert deck(xlsx(tabs, lambda book, sheet: sheet.hide())) == DECK


def test_rival_tabs_are_refused_until_one_is_named(rules, write, deck, refusal):
    book = xlsx({"v1": [HEAD, ["Empire", "M", 1]], "v2": [HEAD, *ROWS]})
    assert "Several tabs could be meant: v1, v2" in refusal(book)
    assert deck(book, tab="V2") == DECK
    assert read_cards(rules, f"{write(book, 'deck.xlsx')}#v2").rules["cards"] == DECK


def test_a_tab_of_known_cards_that_cannot_be_read_is_not_passed_over(refusal):
    tabs = {"First": [HEAD, *ROWS], "Second": [["Name", "Type"], ["Hegemony", "C"]]}
    assert 'Tab "Second", row 1: no column gives the value' in refusal(xlsx(tabs))


def test_choices_are_read_as_words_or_letters_in_any_case(write):
    rules = RuleSet.default("galactic-expansion")
    sheet = "Card;Kind;Value;Qty\nBig;ATTACK;20;40\nSmall;a;4;40\nPeace;Comp;;10\n"
    cards = read_cards(rules, write(sheet)).rules["cards"]
    assert [card["type"] for card in cards.values()] == ["attack", "attack", "compromise"]


def test_an_unknown_table_gets_a_suggestion_and_a_game_without_one_says_so(rules, write):
    with pytest.raises(WorkbenchError, match='Did you mean "cards"'):
        read_cards(rules, write(""), "crads")
    with pytest.raises(WorkbenchError, match="pig has no cards"):
        read_cards(RuleSet.default("pig"), write(""))
