"""Games that never end, or end at once, are said to do so and are not measured as if they ran."""

import json

import pytest

import workbench as wb
from tests.balance.report.test_figures import figures, findings, labelled, run
from tests.folders import SMALL_GAMES


@pytest.fixture(scope="module")
def market():
    return wb.rules(SMALL_GAMES / "market.py")


def verdicts(report):
    charts = report.to_dict()["charts"].values()
    return {figure["verdict"] for chart in charts for figure in chart["figures"]}


def test_if_no_game_ends_the_report_gives_no_length_and_calls_nothing_even(market, tmp_path):
    report = run(market, 3000, tweak={"stalls": 100})
    assert report.summary[0].startswith("No game ends.")
    assert report.summary[-1] == "No game finished, so its length is not known."
    for chart in ("mean_turns", "minutes"):
        assert labelled(report, chart)["2 players"]["value"] is None
    assert "same" not in verdicts(report)
    assert {it["remark"] for it in figures(report, "rulings").values()} == {
        "changes no game before it is stopped"
    }
    json.dumps(report.to_dict(), allow_nan=False)
    report.save(tmp_path / "report.html")
    page = (tmp_path / "report.html").read_text(encoding="utf-8")
    assert "minutes at" not in page and "nan" not in page.split("<script")[0].lower().split()


def test_if_many_never_end_the_length_is_that_of_the_others(market):
    report = run(market, tweak={"stalls": 40})
    assert "were stopped unfinished" in report.summary[-1]
    assert "averaged 12 turns: about 3 minutes" in report.summary[-1]
    assert list(labelled(report, "lengths")) == ["12"]
    example = report.at_own_count("mean_turns").example.match()
    assert (example.unfinished, example.turns) == (False, 12)


def test_a_card_that_the_game_cannot_do_without_is_named_and_not_ranked(market):
    report = run(market, 200, thorough=True)
    assert {group for group, _ in figures(report, "card_removal")} == {"Favour"}
    notes = " ".join(report.to_dict()["notes"]["cards"])
    assert "without Castle the game breaks, as it is over after 1 turn, and not 12" in notes
    assert "without Key the game breaks, as 100% of games never end" in notes
    assert "without Judge the game breaks, as 100% of games have no winner" in notes
    assert "the rules without Coin fail" in notes
    told = findings(report)["card_removal"]["text"]
    assert told.startswith("The card that matters most is Favour")
    assert "the game breaks without Castle" in told


def test_a_reading_that_breaks_the_game_is_not_the_ruling_to_settle_first(market):
    report = run(market, 200)
    assert "rulings" not in findings(report)
    assert "turned on the game breaks" in report.to_dict()["notes"]["rulings"][0]
