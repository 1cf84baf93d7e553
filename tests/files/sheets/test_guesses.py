"""A row, a column or a value is taken unasked only where no other reading is plausible."""

from pathlib import Path

import pytest

import workbench as wb
from tests.files.sheets.books import xlsx
from tests.files.sheets.decks import DUEL, EVENTS, ODDS, REALMS, SUITS, TOWN, VILLAGE, rules_with
from workbench.files.sheets.reader.reading import SheetQuestionError

CASES = Path(__file__).parent / "cases"
SECTOR = wb.rules("sector-control")
HEAD = "Name,Cost,Points,Qty\n"
TWO = HEAD + "Mill,2,1,4\nBarn,3,2,6\n"
MILL_AND_BARN = {"Mill": (2, 1, 4), "Barn": (3, 2, 6)}


@pytest.fixture
def read(write):
    """A sheet is a case's number, or its contents."""

    def read(rules, sheet, answers=None):
        is_case = isinstance(sheet, str) and len(sheet) <= 3
        content = next(CASES.glob(f"{sheet}*")).read_bytes() if is_case else sheet
        return wb.read_cards(rules, write(content), answers=answers)

    return read


def cards(result):
    return {name: tuple(row.values()) for name, row in result.rules["cards"].items()}


PLAIN = {
    "symbols": (SUITS, "01a", {
        "Knave": ("♠", 1, 1), "Duke": ("♥", 2, 1), "Earl": ("♦", 3, 1), "Page": ("♣", 4, 1),
    }),
    "a symbol as an emoji": (SUITS, "Name,Suit\nDuke,♥\ufe0f\n", {"Duke": ("♥", 0, 1)}),
    "initials": (REALMS, "Name,Kind\nA,L\nB,Spell Book\nC,Warr.\n", {
        "A": ("landmark", 0, 1), "B": ("spellbook", 0, 1), "C": ("warrior", 0, 1),
    }),
    "a total": (VILLAGE, "02a", MILL_AND_BARN),
    "a total of every column": (VILLAGE, TWO + "Grand total,5,3,10\n", MILL_AND_BARN),
    "a total with no label": (VILLAGE, TWO + ",,,10\n", MILL_AND_BARN),
    "subtotals and a mean": (
        VILLAGE,
        TWO + "Subtotal,,,10\nInn,1,1,1\nWell,1,1,2\nSubtotal,,,3\n"
        "Total cards,,,13\nAverage,1.8,,\n",
        {**MILL_AND_BARN, "Inn": (1, 1, 1), "Well": (1, 1, 2)},
    ),
    "Count Orlo": (VILLAGE, "02c", {"Mill": (2, 1, 4), "Count Orlo": (3, 2, 6), "Barn": (3, 2, 1)}),
    "a card too small for a total": (VILLAGE, TWO + "Total,1,1,1\n", {
        **MILL_AND_BARN, "Total": (1, 1, 1),
    }),
    "cells that equal headings": (TOWN, "03a", {
        "Farm": ("Grain", "Water", 1, 0, 1), "Quarry": ("Stone", "Wood", 2, 0, 1),
        "Bakery": ("Bread", "Grain", 1, 1, 1), "Inn": ("Coin", "Bread", 2, 2, 1),
    }),
    "the same without numbers": (TOWN, "Name,Makes,Needs\nQuarry,Stone,Wood\nInn,Coin,Ale\n", {
        "Quarry": ("Stone", "Wood", 0, 0, 1), "Inn": ("Coin", "Ale", 0, 0, 1),
    }),
    "a section": (VILLAGE, HEAD + "Mill,2,1,4\n\nFarms\nBarn,3,2,6\n", MILL_AND_BARN),
    "empty columns within": (
        VILLAGE, "Name,,Cost,Points,,Qty\nMill,,2,1,,4\nBarn,,3,2,,6\n", MILL_AND_BARN,
    ),
    "headings that say more": (
        VILLAGE, "ID,Card,Gold cost,Victory points,Copies in deck\n7,Mill,2,1,4\n3,Barn,3,2,6\n",
        MILL_AND_BARN,
    ),
    "numbers that are no copies": (SECTOR, "Name,Type,Value,Cost,Year\nAce,M,3,2,2020\n", {
        "Ace": ("M", 3, 1),
    }),
    "copies under a sign": (VILLAGE, "Name,Cost,Points,#\nA,1,1,2\nB,1,1,1\nC,1,1,3\n", {
        "A": (1, 1, 2), "B": (1, 1, 1), "C": (1, 1, 3),
    }),
    "line breaks": (EVENTS, "09a", {"Market": ("Gain 1 Card\n2 Coins\nDiscard", 1)}),
    "signs": (ODDS, "09b", {"Charm": (0.5, "+2", 1), "Sale": (0.5, "25%", 1)}),
    "quotes": (EVENTS, "09c", {'"Lucky" Lou': ('"Run!" she said.', 1)}),
    "a comma in a second line": (EVENTS, "10a", {
        "Storm": ("Lose a ship.\nIf you cannot, lose 2 coins.", 1), "Calm": ("Nothing happens.", 1),
    }),
    "dashes": (VILLAGE, "13a", {"Well": (0, 1, 1), "Barn": (3, 0, 1)}),
    "a dash as a text": (EVENTS, "Name,Text\nCalm,-\n", {"Calm": ("-", 1)}),
    "shares": (ODDS, "13b", {"Charm": (0.25, "none", 1), "Curse": (0.5, "none", 1)}),
    "template rows": (VILLAGE, "13c", {"Mill": (2, 1, 1), "Barn": (3, 2, 1)}),
    "parts at the root": (VILLAGE, "15", {"Mill": (2, 1, 1)}),
    "inline texts": (VILLAGE, "17", {"Mill": (2, 1, 1), "Barn": (3, 2, 1)}),
}  # fmt: skip


@pytest.mark.parametrize("kind", PLAIN)
def test_a_sheet_with_one_plausible_reading_is_read_unasked(read, kind):
    rules, sheet, expected = PLAIN[kind]
    assert cards(read(rules, sheet)) == expected


ASKED = {
    "a word that begins an option": (
        REALMS, "01c", {"kind Land": "landmark", "kind Spell": "warrior"},
        {"Meadow": ("landmark", 0, 1), "Spark": ("warrior", 1, 1)},
    ),
    "a tally beside the table": (SECTOR, "04a", {"column Count": "ignore"}, {
        "Ore Barge": ("E", 3, 1), "Picket": ("M", 4, 1), "Relay": ("X", 5, 1),
    }),
    "an unknown word for copies": (EVENTS, "04c", {"column Duplication": "count"}, {
        "Rain": ("Crops grow.", 8), "Frost": ("Crops wait.", 3),
    }),
    "a longer heading": (DUEL, "04d", {"column ATK": "attack", "column Attack Range": "ignore"}, {
        "Jab": ("Move", 5, 0, "Near.", 1), "Bow": ("Move", 2, 0, "Far.", 1),
    }),
    "an unknown word for a text": (EVENTS, "Name,Effect\nRain,Grow.\n", {"column Effect": "text"}, {
        "Rain": ("Grow.", 1),
    }),
    "copies or an index": (
        VILLAGE, "Name,Cost,Points,#\nA,1,1,2\nB,1,1,1\n", {"column #": "count"},
        {"A": (1, 1, 2), "B": (1, 1, 1)},
    ),
    "no headings": (VILLAGE, "Mill,2,1\nBarn,3,2\n", {"column B": "cost", "column C": "points"}, {
        "Mill": (2, 1, 1), "Barn": (3, 2, 1),
    }),
    "a sum by another name": (VILLAGE, TWO + "Box,,,10\n", {"row Box": "skip"}, MILL_AND_BARN),
    "a section with its sum": (
        VILLAGE, TWO.replace("Mill", "Farms,,,10\nMill"), {"row Farms": "skip"}, MILL_AND_BARN,
    ),
    "rows under the total": (
        VILLAGE, TWO + "Total,,,10\nMax,3,2,6\n", {"row Max": "end"}, MILL_AND_BARN,
    ),
    "a section of leftovers": (
        VILLAGE, TWO + "\nCut cards\nInn,1,1,1\n", {"row Cut cards": "end"}, MILL_AND_BARN,
    ),
    "a second table": (
        VILLAGE, "Name,Cost,,Name,Cost\nMill,2,,Inn,1\nBarn,3\n", {"second table": "ignore"},
        {"Mill": (2, 0, 1), "Barn": (3, 0, 1)},
    ),
    "a tally as long as the table": (
        SECTOR, "Name,Type,Value,,Suit,Count\nA,M,1,,M,2\nB,M,7,,Total,2\n",
        {"column Count": "ignore"}, {"A": ("M", 1, 1), "B": ("M", 7, 1)},
    ),
    "a kind written once": (
        REALMS, "Kind,Name,Cost\nSpellbook,A,0\n,B,0\nLandmark,C,0\n", {"blank kind": "above"},
        {"A": ("spellbook", 0, 1), "B": ("spellbook", 0, 1), "C": ("landmark", 0, 1)},
    ),
    "a cross beside a tick": (
        rules_with("rare", rare=bool), "Name,Rare\nA,✓\nB,x\n", {"x for rare": "no"},
        {"A": (True, 1), "B": (False, 1)},
    ),
    "a stale total": (VILLAGE, TWO + "Total,,,11\n", {"row Total": "skip"}, MILL_AND_BARN),
    "a total on top": (
        VILLAGE, TWO.replace("Mill", "Total,5,3,10\nMill"), {"row Total": "skip"}, MILL_AND_BARN,
    ),
    "a card with the sum of the copies": (
        VILLAGE, "Name,Qty\nMill,4\nBarn,6\nTotal,10\n", {"row Total": "read"},
        {"Mill": (0, 0, 4), "Barn": (0, 0, 6), "Total": (0, 0, 10)},
    ),
    "a card of nothing but headings": (
        EVENTS, "Name,Text\nRain,Grow.\nTitle,Count\n", {"row Title": "read"},
        {"Rain": ("Grow.", 1), "Title": ("Count", 1)},
    ),
    "a card with no text": (EVENTS, "Name,Text\nRain,Grow.\n\nCalm,\n", {"row Calm": "read"}, {
        "Rain": ("Grow.", 1), "Calm": ("", 1),
    }),
    "a title like a card": (EVENTS, "Deck,v2\nName,Text\nRain,Grow.\n", {"row Deck": "skip"}, {
        "Rain": ("Grow.", 1),
    }),
    "a row with no name": (VILLAGE, TWO + ",1,1,1\n", {"rows with no name": "skip"}, MILL_AND_BARN),
    "a text that a comma has cut": (
        EVENTS, "Name,Text\nRain,Grow,too wet?\n", {"cells past the headings": "ignore"},
        {"Rain": ("Grow", 1)},
    ),
    "a dash for copies": (VILLAGE, TWO + "Inn,1,1,-\n", {"dash for count": "blank"}, {
        **MILL_AND_BARN, "Inn": (1, 1, 1),
    }),
    "a percentage for a whole number": (
        VILLAGE, "Name,Cost\nTax,100%\n", {"percent in cost": "whole"}, {"Tax": (100, 0, 1)},
    ),
    "three decimals": (ODDS, "14a", {"decimal mark": "point"}, {"Charm": (1.125, "none", 1)}),
    "cards in columns": (
        VILLAGE, "Name,Mill,Count\nCost,2,1\nPoints,1,1\nQty,2,1\n",
        {"direction": "columns"}, {"Mill": (2, 1, 2), "Count": (1, 1, 1)},
    ),
    "a tab that only sounds old": (
        VILLAGE,
        xlsx({tab: [["Name", "Cost"], [tab[0], 1]] for tab in ("Men", "Old Gods")}),
        {"tab": "*"}, {"M": (1, 0, 1), "O": (1, 0, 1)},
    ),
}  # fmt: skip


@pytest.mark.parametrize("kind", ASKED)
def test_any_other_is_refused_with_a_question_whose_answer_is_remembered(read, kind):
    rules, sheet, answers, expected = ASKED[kind]
    with pytest.raises(SheetQuestionError) as refusal:
        read(rules, sheet)
    assert [question.key for question in refusal.value.questions] == list(answers)
    assert all(f'Answer "{key}" with' in str(refusal.value) for key in answers)
    assert cards(read(rules, sheet, answers)) == expected
    assert cards(again := read(rules, sheet)) == expected
    assert f'Answered: "{next(iter(answers))}" with' in str(again)


def test_what_was_skipped_is_listed(read):
    assert 'Skipped as a total: row 4 ("Total").' in read(VILLAGE, "02a").account
    assert 'Skipped as an unused row: row 4 ("3"), row 5 ("4").' in read(VILLAGE, "13c").account


def test_an_answer_moves_with_its_column_or_row_and_holds_for_no_other_file(read, write):
    read(VILLAGE, "Name,Cost,Each\nMill,2,4\nTest,9,9\n", {"column C": "Copies", "row 3": "skip"})
    edited = "Each,Name,Cost\n6,Barn,3\n4,Mill,2\n9,Test,9\n"
    assert cards(read(VILLAGE, edited)) == {"Barn": (3, 0, 6), "Mill": (2, 0, 4)}
    with pytest.raises(SheetQuestionError):
        wb.read_cards(VILLAGE, write(edited, "other.csv"))


def test_what_was_not_asked_can_be_corrected_too(read):
    sheet = TWO + "Total,,,10\nBy cost\nCheap,lots\n"
    answers = {"row Total": "read", "row By cost": "end", "column Cost": "points"}
    assert cards(read(VILLAGE, sheet, answers)) == {
        "Mill": (0, 2, 4), "Barn": (0, 3, 6), "Total": (0, 0, 10),
    }  # fmt: skip


@pytest.mark.parametrize(
    ("answers", "message"),
    [
        ({"column Qyt": "count"}, 'Did you mean "column Qty"'),
        ({"column Qty": "many"}, 'cannot be "many". Choose from: count, ignore, name, cost'),
        (["count"], "Answers are a mapping"),
    ],
)
def test_an_answer_that_fits_nothing_is_refused_and_not_remembered(read, answers, message):
    with pytest.raises(wb.WorkbenchError, match=message):
        read(VILLAGE, TWO, answers)
    assert "Answered" not in str(read(VILLAGE, TWO))


def test_options_and_headings_may_differ_by_no_more_than_a_sign(read):
    grades = rules_with("grades", grade=("A", "a", "A+", "A-", "+1", "-1"))
    written = ["-1", "A-", "a", "A+", "+1", "A"]
    sheet = "Name,Grade\n" + "".join(f"Card {n},{x}\n" for n, x in enumerate(written))
    assert [grade for grade, _ in cards(read(grades, sheet)).values()] == written
    with pytest.raises(wb.WorkbenchError, match='Row 2: Duke\'s suit is "★"'):
        read(SUITS, "Name,Suit\nDuke,★\n")


def test_an_edit_to_the_case_or_the_lines_of_a_text_is_kept(read):
    before = EVENTS.tweak({"cards": {"A": {"text": "gain 1 card."}, "B": {"text": "Draw. Play."}}})
    after = read(before, 'Name,Text\nA,Gain 1 card.\nB,"Draw.\nPlay."\n')
    assert cards(after) == {"A": ("Gain 1 card.", 1), "B": ("Draw.\nPlay.", 1)}


def test_two_figures_in_a_cell_are_no_fraction(read):
    with pytest.raises(wb.WorkbenchError, match='cost is "4/2": it must be one whole number'):
        read(VILLAGE, "Name,Cost\nBear,4/2\n")
