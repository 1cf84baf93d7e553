"""A variant's name stays with its values, wherever the timeline goes."""

import pytest

from tests.ui.driving import click, drag, enter, plain, press


@pytest.fixture
def bench(opened):
    """Two moves, then a tweak that is named afterwards, then one more move."""
    bench = opened("connect-four")
    enter(bench.table.players, "seat", 1, value="person")
    for column in (1, 2):
        press(bench.table.choices, f"Column {column}")
    bench.session.tweak({"line": 5})
    enter(bench.header.variant, "name", value="Five")
    press(bench.table.choices, "Column 3")
    return bench


def in_force(bench):
    return bench.session.rules.name, bench.session.rules["line"]


def test_the_name_goes_and_comes_back_with_the_tweak(bench):
    drag(bench.table.timeline, "scrub", through=[2, 1, 0])
    assert in_force(bench) == ("", 4) and plain(bench.header.variant).startswith("Original rules")
    assert "“Five” is not in force" in plain(bench.banner)
    assert "The game goes on for 3 more turns." in plain(bench.places.play)
    press(bench.places.play, "Go to its end")
    assert in_force(bench) == ("Five", 5) and not plain(bench.banner)


def test_the_tweak_can_be_taken_along(bench):
    drag(bench.table.timeline, "scrub", through=[1])
    press(bench.banner, "Use it from here")
    assert in_force(bench) == ("Five", 5) and bench.session.match.now.decisions == 1


def test_the_offer_ends_once_play_goes_on_without_the_tweak(bench):
    drag(bench.table.timeline, "scrub", through=[1])
    press(bench.table.choices, "Column 7")
    drag(bench.table.timeline, "scrub", through=[0])
    assert not plain(bench.banner)


def test_undo_by_moves_parts_the_name_from_other_values_too(bench):
    bench.session.actions.forget()
    seen = []
    for step in ("Undo", "Undo", "Redo"):
        press(bench.table.steps, step)
        seen.append(in_force(bench))
    assert seen == [("Five", 5), ("", 4), ("Five", 5)]


def test_a_kept_variant_is_removed_and_put_back(bench):
    press(bench.header.variant, "Keep it for later")
    click(bench.header.variant, "original")
    assert in_force(bench) == ("", 4)
    press(bench.header.variant, "Remove")
    assert bench.session.kept == ()
    press(bench.banner, "Undo")
    assert [(x.name, x["line"]) for x in bench.session.kept] == [("Five", 5)]
