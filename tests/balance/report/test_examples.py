"""The games behind the figures, in the page and in the panel."""

import json
import re
from html.parser import HTMLParser

import pytest

import workbench as wb
from tests.small_games.duel import NASTY
from tests.ui.driving import plain, press
from workbench.ui.analyse.example import ExampleBar
from workbench.ui.analyse.report import ReportPanel
from workbench.ui.core.session import Session


@pytest.fixture(scope="module")
def lucky(duel):
    rules = duel.tweak({"sides": 4, "early": True, "players": 3}).named(NASTY)
    return wb.report(rules, 90, "keen", seed=5, thorough=True, progress=False)


class Page(HTMLParser):
    def __init__(self, html):
        super().__init__()
        self.tags, self.texts = [], []
        self.feed(html)

    def handle_starttag(self, tag, attributes):
        self.tags.append((tag, dict(attributes)))

    def handle_data(self, data):
        self.texts.append(data)


def test_every_example_replays_as_it_is_told(lucky):
    figures = [it for section in lucky.sections for chart in section.charts for it in chart.figures]
    examples = {it.example.call: it.example for it in figures if it.example}
    assert len(examples) > 20
    for example in examples.values():
        match, told = example.match(), example.outcome
        assert (match.turns, match.scores) == (told.turns, list(told.scores))
        assert match.winners == [seat + 1 for seat in told.winners]


def test_an_example_shows_what_its_figure_counts(lucky):
    for seat, figure in enumerate(lucky.chart("wins_by_seat_3").figures, 1):
        assert figure.example.match().winners == [seat]
    for figure in lucky.chart("styles").figures:
        match = figure.example.match()
        assert match.bots.count(figure.group) == 1
        assert match.bots.index(figure.group) + 1 in match.winners
    stones = lucky.chart("map_played").figures[1].example.match()
    assert sum(line.endswith("Stone") for line in stones.log) >= 2


def test_an_example_opens_on_its_telling_move_and_never_on_its_end(lucky):
    def opened(example):
        match = example.match()
        return match.now.past().index(moment := example.opening(match)), moment

    assert opened(lucky.chart("wins_by_seat_3").figures[0].example)[0] == 0
    for figure in lucky.chart("action_use").figures:
        if figure.example:
            actions = [it.decision.choice.action for it in figure.example.match().now.past()[1:]]
            first = actions.index(figure.label) + 1
            assert opened(figure.example)[0] == min(first, len(actions) - 1)
    # Another rule for ties tells only as the third and last move is scored.
    at, moment = opened(lucky.chart("rulings").figures[0].example)
    assert at == 2 and not moment.state.over


def test_the_call_opens_the_very_game(lucky, monkeypatch):
    example, shown = lucky.chart("rulings").figures[0].example, []
    monkeypatch.setattr(wb, "show", shown.append)
    exec(example.call, {})
    assert shown[0].rules.to_dict() == example.rules.to_dict() != lucky.rules.to_dict()
    assert shown[0].log == example.match().log


def test_the_page_needs_no_other_file_and_keeps_text_as_text(lucky, tmp_path):
    lucky.save(tmp_path / "report.html")
    page = Page((tmp_path / "report.html").read_text(encoding="utf-8"))
    assert not any({"src", "href"} & attributes.keys() for _, attributes in page.tags)
    assert not re.search(r"url\(|@import|fetch\(", "".join(page.texts))
    assert [tag for tag, _ in page.tags].count("script") == 2
    assert NASTY in page.texts and "Ace" not in page.texts
    data = json.loads(next(text for text in page.texts if text.startswith('{"figures"')))
    clicks = [json.loads(it["data-click"]) for _, it in page.tags if "data-click" in it]
    assert {at for name, at in clicks if name == "example"} == set(range(len(data["figures"])))


def test_a_notebook_shows_the_same_page_in_a_frame(even, tmp_path):
    even.save(tmp_path / "report.html")
    tag, frame = Page(even._repr_html_()).tags[0]
    assert (tag, frame["srcdoc"]) == ("iframe", (tmp_path / "report.html").read_text("utf-8"))


@pytest.fixture
def panel(duel):
    panel = ReportPanel(Session(wb.Match(duel)))
    panel.choose("games", "200")
    return panel


def finish(panel):
    panel.session.safely(panel.start)()
    panel.session.tasks.wait()


def test_the_panel_opens_an_example_and_goes_back(panel, duel):
    session, own = panel.session, panel.session.match
    session.people, bar = {1}, ExampleBar(session, bool)
    finish(panel)
    panel.show_section("rulings")
    place = next(at for at, it in enumerate(panel.report.examples) if it.rules != duel)
    panel.open_example(place)
    session.tasks.wait()
    example = panel.report.examples[place]
    opening = example.opening(example.match())
    assert not session.match.over and session.match.now.decisions == opening.decisions
    assert (session.rules["ties"], session.people) == ("first", set())
    assert example.caption in plain(bar)
    assert "have changed" not in panel.status.html
    press(bar, "Back to your game")
    assert session.match is own and (session.rules, session.people) == (duel, {1})
    assert not bar.html
    session.tweak({"gem": 1})
    assert "The values have changed" in panel.status.html
    panel.open_example(place)
    session.tasks.wait()
    session.new_game()
    assert session.people == {1}


def test_timed_games_set_the_pace_until_one_is_typed(panel, duel, tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    wb.playtests(duel).add(winner=1, turns=2, minutes=3)
    finish(panel)
    assert "about 3 minutes at 90 seconds a move" in panel.report.summary[-1]
    assert "1 timed game" in panel.body.html
    panel.set_pace("30")
    finish(panel)
    assert panel.report.seconds_per_move == 30 and "timed game" not in panel.body.html


def test_the_panel_gives_the_time_before_a_thorough_report(panel):
    panel.choose("thorough", True)
    finish(panel)
    assert panel.report is None and "A thorough report will take" in panel.status.html
    finish(panel)
    assert panel.report.thorough


def test_the_panel_cancels_and_shows_a_mistake_in_the_banner(panel):
    panel.choose("games", "1000000000")
    panel.session.safely(panel.start)()
    panel.cancel()
    panel.session.tasks.wait()
    assert (panel.report, panel.running, panel.session.notice) == (None, False, None)
    panel.choose("bots", "kean")
    finish(panel)
    assert "No bot is named" in panel.session.notice.text and not panel.running
