"""Choices are grouped without losing one, and the style sheets keep to the tokens."""

import re

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from workbench.documents.html import render
from workbench.draw import Card
from workbench.screen.assets import STATIC
from workbench.screen.table.cards import face
from workbench.screen.table.decision import Option, grouped
from workbench.screen.table.log import LogLine, LogTurn, log

WORDS = st.sampled_from(["Bid", "Move", "to", "Pass", "Buy", "a", "b", "c", "d", "e", "f", "g", ""])
OPTIONS = st.builds(
    lambda label, kind, where: Option(label, label, "", kind, where == 1, where == 2),
    st.lists(WORDS, min_size=1, max_size=3).map(" ".join),
    st.sampled_from(["", "", "Attack"]),
    st.integers(0, 2),
)


@settings(derandomize=True, max_examples=60, database=None, deadline=None)
@given(st.lists(OPTIONS, max_size=40, unique_by=lambda option: option.name))
def test_every_choice_that_is_not_on_a_card_has_one_button_or_one_entry(options):
    buttons, menus = grouped(options)
    shown = [option.name for members in (buttons, *menus.values()) for option in members]
    assert sorted(shown) == sorted(option.name for option in options if not option.on_card)
    assert len(buttons) <= 7


def test_a_long_list_is_grouped_by_kind_or_by_its_first_words():
    squares = [Option(f"p{n}", f"Place on (1, {n})", kind="Place", on_board=True) for n in range(9)]
    bids = [Option(f"b{n}", f"Bid up to {n}") for n in range(20)]
    buttons, menus = grouped([*squares, *bids, done := Option("Pass", "Pass")])
    assert (buttons, menus) == ([done], {"Place": squares, "Bid up to…": bids})


def test_the_choice_that_ends_a_move_is_never_in_a_menu():
    sends = [Option(f"s{n}", f"Send from planet {n}", on_board=True) for n in range(5)]
    done = Option("done", "Send no more", on_board=True, passes=True)
    assert grouped([done, *sends]) == ([done], {"Send from planet…": sends})


@pytest.mark.parametrize(("lines", "folded"), [(12, 0), (13, 5), (30, 22)])
def test_a_long_turn_under_way_keeps_its_latest_lines_in_view(lines, folded):
    said = tuple(LogLine("event", f"Line {n}.") for n in range(lines))
    markup = render(log([LogTurn(2, 1, None, "", said), LogTurn(1, 1, None, "", said)], False))
    assert "".join(re.findall("<details.*?</details>", markup)).count("Line ") == folded
    assert markup.count("Line ") == 2 * lines


def test_squares_that_have_only_their_numbers_share_one_menu():
    names = [f"({row}, {column})" for row, column in ((1, 2), (2, 1), (2, 2), (3, 2))]
    squares = [Option(name, name, on_board=True) for name in names]
    assert grouped(squares) == ([], {"Choose": squares})


@pytest.mark.parametrize("color", ["#ffffff", "#ffff00", "#ddcc77", "#00ff00", "#000000"])
def test_white_letters_read_on_a_band_of_any_colour(color):
    band = bytes.fromhex(re.search("background:#(.{6})", face(Card("Ace", "1", color=color)))[1])
    linear = [
        x / 12.92 if x <= 0.04045 else ((x + 0.055) / 1.055) ** 2.4 for x in (y / 255 for y in band)
    ]
    luminance = 0.2126 * linear[0] + 0.7152 * linear[1] + 0.0722 * linear[2]
    assert 1.05 / (luminance + 0.05) >= 4.5


def test_a_cards_text_stays_text_and_keeps_its_lines():
    assert "&lt;b&gt;One\nTwo" in face(Card("<i>", help="<b>One\nTwo"))


def test_only_the_tokens_name_a_colour_or_a_size_of_type():
    sheets = {x.name: x.read_text() for x in STATIC.glob("css/*.css") if x.stem != "tokens"}
    own = r"#[0-9a-f]{3,8}\b|rgba?\(|font(?:-size)?: *[\d.]"
    assert sheets and not {name: x for name, text in sheets.items() if (x := re.findall(own, text))}
