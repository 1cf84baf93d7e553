import collections
import re

import pytest
from pypdf import PdfReader

import workbench as wb
from workbench.documents.pdf import fonts
from workbench.draw import Component
from workbench.engine.rulesets.registry import SHIPPED
from workbench.playtest.printing.kit import print_kit
from workbench.playtest.results.records import Playtests

MM = 72 / 25.4
ALWAYS = {"rulebook", "player-aid", "changes", "playtest-sheet"}
NAMES = [
    "<b>Ace</b> & =1+1",
    "Dr. Ünï Łąka",
    "Империя Ωμέγα",
    "銀河帝国 은하",
    "Überlang " * 12 + "Ende",
]


def printed(rules, folder, **options):
    options = {"games": 20, "jobs": 1, "progress": False, "playtests": folder / "p", **options}
    kit = print_kit(rules, folder, **options)
    return {file.stem: PdfReader(file) for file in kit.files}, kit.notes


def text_of(document):
    return " ".join(" ".join(page.extract_text() for page in document.pages).split())


def operands(page, operator):
    return [[*map(float, x)] for x, name in page.get_contents().operations if name == operator]


@pytest.mark.parametrize("name", SHIPPED)
def test_every_game_prints_in_embedded_fonts_with_one_page_aids(name, tmp_path):
    rules = wb.rules(name)
    documents, notes = printed(rules, tmp_path)
    assert notes == []
    no_board = name in ("harbour-whispers", "night-market", "guild-town", "pig")
    assert set(documents) - {"cards"} == ALWAYS | (set() if no_board else {"board", "counters"})
    assert ("cards" in documents) == (name not in ("sector", "pig", "connect-four"))
    assert "plays by the original rules" in documents["changes"].pages[0].extract_text()
    assert len(documents["player-aid"].pages) == len(documents["playtest-sheet"].pages) == 1
    for page in (document.pages[0] for document in documents.values()):
        assert rules.game.title in page.extract_text()
        assert not page.images
        fonts = page["/Resources"]["/Font"]
        assert all("/FontFile2" in fonts[key]["/FontDescriptor"] for key in fonts)


@pytest.mark.parametrize(("paper", "size"), [("a4", (210, 297)), ("Letter", (215.9, 279.4))])
def test_cards_are_poker_size_and_nine_to_a_page(pig_with, tmp_path, paper, size):
    rules = pig_with(components=lambda rules: [Component("card", "Ace", 10)])
    cards = printed(rules, tmp_path, paper=paper)[0]["cards"]
    assert [page.extract_text().count("Ace") for page in cards.pages] == [9, 1]
    page = cards.pages[0]
    assert [float(x) / MM for x in page.mediabox[2:]] == pytest.approx(size, abs=0.1)
    assert {tuple(box[2:]) for box in operands(page, b"re")} == {(2.5 * 72, 3.5 * 72)}
    marks = operands(page, b"m")[-16:]
    assert all(0 < x < page.mediabox[2] and 0 < y < page.mediabox[3] for x, y in marks)
    across = sorted(x for x, _ in marks[:4])
    assert [b - a for a, b in zip(across, across[1:])] == pytest.approx([2.5 * 72] * 3)  # noqa: RUF007


def test_names_in_any_script_are_real_text(pig_with, tmp_path):
    rules = pig_with(components=lambda rules: [Component("card", name) for name in NAMES])
    documents, notes = printed(rules.named(NAMES[3]), tmp_path)
    assert notes == []
    assert [name for name in NAMES if name not in text_of(documents["cards"])] == []
    assert NAMES[3] in text_of(documents["rulebook"])


@pytest.mark.parametrize("name", [*NAMES, "W" * 120, "龍" * 120])
def test_a_long_name_fits_its_box_whole(name):
    lines, size = fonts.fitted(name, 52 * MM, 17 * MM, 14, fonts.BOLD)
    assert "".join(lines).replace(" ", "") == name.replace(" ", "")
    assert max(fonts.width(line, size, fonts.BOLD) for line in lines) <= 52 * MM
    assert len(lines) * size <= 17 * MM and size >= 5.5


def test_hebrew_is_drawn_from_right_to_left():
    assert fonts.stretches("A אבג")[0][1] == "A גבא"


def test_a_character_that_no_font_has_is_reported(tmp_path):
    _, notes = printed(wb.rules("pig").named("\U00013000"), tmp_path)
    assert notes == ["No font here has these characters, which print as a box: \U00013000"]


def test_only_changed_cards_are_printed_when_asked(pig_with, tmp_path):
    def components(rules):
        return [
            Component("card", "Same", 2),
            Component("card", "Reworded", 2, lines=[f"Reach {rules.goal}"]),
            Component("card", "More", rules.sides),
        ]

    rules = pig_with(components=components)
    documents, _ = printed(rules.tweak({"goal": 70, "sides": 9}), tmp_path, changed_only=True)
    found = collections.Counter(re.findall("Same|Reworded|More", text_of(documents["cards"])))
    assert found == {"Reworded": 2, "More": 3}
    changes = text_of(documents["changes"])
    assert "Points to win 100 70" in changes and "3 cards: More" in changes
    documents, _ = printed(rules, tmp_path, changed_only=True)
    assert text_of(documents["cards"]).count("No card is new or changed.") == 1


def test_a_board_is_tiled_over_pages_without_gap_or_overlap(tmp_path):
    board = printed(wb.rules("connect-four"), tmp_path, cell_mm=60)[0]["board"]
    windows = [operands(page, b"re")[0] for page in board.pages]
    assert len(windows) > 1
    # Seven by six cells, with half a cell for the numbers and a tenth of margin on each side.
    area = sum(width * height for *_, width, height in windows)
    assert area == pytest.approx(7.7 * 6.7 * (60 * MM) ** 2, rel=1e-4)
    assert all(min(x, y) >= 10 * MM for x, y, *_ in windows)


def test_every_copy_of_a_counter_is_printed(pig_with, tmp_path):
    parts = [Component("counter", "Zed", 150), Component("tile", "Yew", 7)]
    text = text_of(printed(pig_with(components=lambda rules: parts), tmp_path)[0]["counters"])
    assert (len(re.findall("Zed(?! ×)", text)), len(re.findall("Yew(?! ×)", text))) == (150, 7)


def test_a_game_with_no_texts_board_or_components_still_prints(pig_with, tmp_path):
    documents, notes = printed(pig_with(board=None, view=None, named_rules=None), tmp_path)
    assert (set(documents), notes) == (ALWAYS, [])
    assert "Points to win" in text_of(documents["player-aid"])


def test_the_sheet_holds_the_simulations_figures_and_the_tables_pace(tmp_path):
    rules = wb.rules("pig")
    Playtests(rules, tmp_path / "p").add(turns=20, minutes=40)
    text = text_of(printed(rules, tmp_path, games=300, seed=4)[0]["playtest-sheet"])
    expected = wb.simulate(rules, 300, seed=4, jobs=1, progress=False)
    assert f"Turns {expected.mean_turns:.1f}" in text
    assert f"Minutes {2 * expected.mean_turns:.0f} " in text
    assert f"{expected.win_rate[0]:.0%} (" in text


@pytest.mark.parametrize(
    ("options", "message"),
    [
        ({"paper": "A5"}, "No paper is named"),
        ({"cell_mm": 1}, "10 to 90 mm"),
        ({"baseline": wb.rules("connect-four")}, "baseline is of connect-four"),
        ({"games": 0}, "games must be"),
    ],
)
def test_a_mistake_is_refused_before_anything_is_written(tmp_path, options, message):
    with pytest.raises(wb.WorkbenchError, match=message):
        printed(wb.rules("pig"), tmp_path / "kit", **options)
    assert not (tmp_path / "kit").exists()
