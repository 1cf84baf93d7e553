"""A control shows its value exactly, and takes what was typed or refuses it."""

import html
import re

import pytest

import workbench as wb
from tests.folders import SMALL_GAMES
from tests.ui.driving import (
    click,
    editor,
    enter,
    plain,
    set_value,
)

WEATHER = str(SMALL_GAMES / "weather.py")


def boxes(markup):
    return re.findall(r'<input type="text"[^>]* value="([^"]*)"', markup)


def reset(bench, change):
    """Press the Reset that stands beside a change in the variant's menu."""
    found = re.search(f'data-click="([^"]*)" title="{re.escape(change)}', bench.header.variant.html)
    bench.header.variant.receive({"click": html.unescape(found[1])})


def test_fractions_are_shown_as_they_are(opened):
    bench = opened(WEATHER)
    controls = re.split('data-key="(\\w+)"', bench.places.tweak.rules.html)
    found = dict(zip(controls[1::2], map(boxes, controls[2::2])))
    shown = {key: found[key] for key in ("storm", "tax", "drift", "odds")}
    assert shown == {
        "storm": ["0.004"], "tax": ["1.0"], "drift": [repr(1 / 3)], "odds": ["0.125", "2.0"],
    }  # fmt: skip
    set_value(bench, "tax", "2.55")
    assert bench.session.rules.to_dict() == {**wb.rules(WEATHER).to_dict(), "tax": 2.55}


@pytest.mark.parametrize(
    ("key", "place", "typed", "advice"),
    [
        ("tax", None, "2,5", "a point before any decimals"),
        ("tax", None, "31", "from 0 to 30"),
        ("tax", None, "", "must be a number"),
        ("tax", None, "nan", "finite"),
        ("goal", None, "2.5", "whole number"),
        ("goal", None, "12 points", "whole number"),
        ("goal", None, "0", "from 1 to 50"),
        ("odds", 1, "2,5", "a point before any decimals"),
    ],
)
def test_what_a_parameter_cannot_take_is_refused_and_never_mended(
    opened, key, place, typed, advice
):
    bench = opened(WEATHER)
    set_value(bench, key, typed, place)
    assert advice in plain(bench.banner)
    assert bench.session.rules == bench.session.baseline


def test_a_fraction_is_refused_in_a_vp_box_a_table_the_seed_and_a_position(opened):
    bench = opened("corners")
    before = bench.session.snapshot()
    form = editor(bench).form
    scores = next(place for place, part in enumerate(form.parts) if part.name == "scores")
    card = next(iter(bench.session.rules["card_counts"]))
    for typed in ("2.5", "2,5"):
        for send in (
            lambda x: set_value(bench, "vp_tables.first", x, place=1),
            lambda x: set_value(bench, f"card_counts.{card}.count", x),
            lambda x: enter(bench.header.deal, "seed", value=x),
            lambda x: enter(form, "set", scores, 0, value=x),
        ):
            send(typed)
            assert "whole number" in plain(bench.banner)
            assert bench.session.snapshot() == before


def test_a_seed_too_long_for_a_browsers_numbers_is_shown_and_dealt_exactly(opened):
    bench = opened("pig")
    enter(bench.header.deal, "seed", value=str(2**62 + 1))
    assert (bench.session.match.seed, boxes(bench.header.deal.html)) == (
        2**62 + 1,
        [str(2**62 + 1)],
    )


@pytest.mark.parametrize("places", [[0], [5], [-1], [3, 4], [4, 0, 3]])
def test_removed_cards_that_are_reset_give_the_baseline_again(opened, places):
    bench = opened("sector-control")
    session, table = bench.session, bench.places.tweak.rules
    names = [list(session.rules["cards"])[place] for place in places]
    for name in names:
        click(table, "table", "cards", "remove", name)
    for name in names:
        reset(bench, name)
    assert session.rules == session.baseline
    session.tweak({"vp_goal": 100})
    assert session.match.rules["vp_goal"] == 100


def test_a_renamed_card_is_one_change_and_is_reset_by_it(opened):
    bench = opened("sector-control")
    enter(bench.places.tweak.rules, "table", "cards", "rename", "Empire", value="Realm")
    assert "1 change" in plain(bench.header.variant)
    bench.places.tweak.rules.find("Realm")
    assert "Renamed from Empire." in plain(bench.places.tweak.rules)
    reset(bench, "Empire renamed to Realm")
    assert bench.session.rules == bench.session.baseline


def test_another_order_of_cards_is_listed_and_can_be_reset(opened):
    bench = opened("sector-control")
    bench.session.tweak({"cards": dict(reversed(bench.session.rules["cards"].items()))})
    assert "1 change" in plain(bench.header.variant)
    reset(bench, "Cards: another order")
    assert bench.session.rules == bench.session.baseline
