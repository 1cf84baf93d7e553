"""A table of awkward but ordinary content is read back exactly, or asked about, in every format."""

import csv
import io
import random

import pytest

import workbench as wb
from tests.files.sheets.books import ods_book, xlsx
from tests.files.sheets.decks import rules_with
from workbench.files.sheets.reader.reading import SheetQuestionError

GRADES = "♠", "♥", "♦", "A", "A+", "A-", "+1", "-1", "land", "landmark"
RULES = rules_with("awkward", grade=GRADES, cost=int, chance=float, makes=str, text=str)
HEADINGS = ["Name", "Grade", "Cost", "Chance", "Makes", "Text", "Copies"]
NAMES = [
    "Total", "Count", "Count Orlo", "Total War", "Sum of Fears", "Average Joe", "Mean", *HEADINGS,
    "Title", "Card", "#1 Fan", "???", "♥", '"Lucky" Lou', "Dr. No, Jr", "7", "Zoë", "A+", "Mill",
    "Barn", "Inn", "50% Off", "Run!", "皇帝", "A; B | C",
]  # fmt: skip
TEXTS = [
    *HEADINGS, "Total", "Qty", "+2", "25%", "1/2", "007", "1.125", "-", "3 May", "♥♥", "", "",
    "Gain 1 Card\n2 Coins", "Lose a ship.\nIf you cannot, lose 2.", '"Run!" she said.', '5" tall',
    "Either: draw; or pass", "Two  spaces", "<b>Bold</b> & co", "# of cards",
]  # fmt: skip
VALUES = {
    "Grade": GRADES, "Cost": range(-1, 6), "Chance": (0, 0.25, 0.5, 2), "Makes": TEXTS,
    "Text": TEXTS, "Copies": range(1, 5),
}  # fmt: skip
SEEDS = 100


def delimited(separator, encoding="utf-8"):
    def save(rows):
        text = io.StringIO()
        csv.writer(text, delimiter=separator).writerows(rows)
        return text.getvalue().encode(encoding)

    return save


FORMATS = {
    "csv": delimited(","),
    "semicolons": delimited(";", "utf-8-sig"),
    "tsv": delimited("\t", "utf-16"),
    "xlsx": lambda rows: xlsx({"Cards": rows}),
    "ods": lambda rows: ods_book({"Cards": rows}),
}


def random_table(seed):
    """The sheet's rows, and the cards that they stand for."""
    chance = random.Random(seed)
    headings = ["Name", *chance.sample(HEADINGS[1:], chance.randint(1, 6))]
    if chance.random() < 0.3:
        chance.shuffle(headings)
    rows, cards = [headings], {}
    for name in chance.sample(NAMES, chance.randint(1, 7)):
        cells = {x: name if x == "Name" else chance.choice(VALUES[x]) for x in headings}
        rows += [[]] * (chance.random() < 0.1) + [list(cells.values())]
        given = {x.lower().replace("copies", "count"): cells[x] for x in cells if x != "Name"}
        cards[name] = RULES["cards.Blank"] | given
    return rows, cards


def truthful(question):
    """What a designer would answer, whose every row under the headings is a card."""
    if question.key.startswith("row "):
        return "headings" if question.alias == "row 1" else "read"
    return {"direction": "rows"}.get(question.key, question.answer)


@pytest.mark.parametrize("kind", FORMATS)
def test_a_table_is_read_exactly_or_asked_about_and_then_read_exactly(write, kind):
    asked = 0
    for seed in range(SEEDS):
        rows, cards = random_table(seed)
        path, answers = write(FORMATS[kind](rows), f"{seed}.{kind}"), {}
        for _ in range(12):
            try:
                read = wb.read_cards(RULES, path, answers=answers).rules["cards"]
                break
            except SheetQuestionError as refusal:
                answers, read = {refusal.questions[0].key: truthful(refusal.questions[0])}, None
        asked += bool(answers)
        assert (read, list(read or ())) == (cards, list(cards)), (seed, rows)
    assert asked < SEEDS / 5, "A reader that asks about everything would be of no use."
