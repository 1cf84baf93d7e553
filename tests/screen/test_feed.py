"""A page is sent what it shows and has not yet got, and nothing else."""

import json
import subprocess
import sys

import htpy as h

from workbench.screen.components import action
from workbench.screen.live_html import Feed, LiveHtml


def sent(feed):
    news = feed.news()
    return news and {number: markup for number, (_, markup) in news[0]["parts"].items()}


def test_only_changed_parts_are_sent_and_all_again_to_a_new_page():
    left, right = LiveHtml("a"), LiveHtml("b")
    feed = Feed(root := LiveHtml(h.div[left, right]), bool)
    assert sent(feed).keys() == {root.number, left.number, right.number}
    left.html, right.html = "a", "<c>"
    assert sent(feed) == {right.number: "&lt;c&gt;"}
    assert sent(feed) is None
    feed.receive({"hello": True})
    assert len(sent(feed)) == 3


def test_a_part_that_is_hidden_or_gone_is_not_sent_and_takes_no_click():
    clicks = []
    secret = LiveHtml(action("Secret", "go", 1), go=clicks.append)
    feed = Feed(LiveHtml(holder := LiveHtml(secret)), bool)
    click = {"part": secret.number, "click": json.dumps(["go", 1])}
    feed.news()
    feed.receive(click)
    holder.hidden = True
    news, _ = feed.news()
    feed.receive(click)
    assert (clicks, news["gone"]) == ([1], [secret.number])
    assert "Secret" not in json.dumps(news)


def test_a_users_text_cannot_pull_in_another_part():
    secret = LiveHtml("Secret")
    feed = Feed(LiveHtml(f'<div data-part="{secret.number}"></div>'), bool)
    assert secret.number not in sent(feed)


def test_the_table_is_drawn_with_no_widget_library():
    code = (
        "import sys, workbench as wb\n"
        "from workbench.screen.table import board, cards, decision, log, seats, timeline\n"
        "assert 'heatmap' in str(board.board(wb.Match(wb.rules('connect-four')).scene()))\n"
        "assert not {'ipywidgets', 'anywidget', 'IPython'} & sys.modules.keys()"
    )
    subprocess.run([sys.executable, "-c", code], check=True)
