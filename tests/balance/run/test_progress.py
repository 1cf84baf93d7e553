"""The time left, by a clock that the test sets."""

import pytest

from workbench.balance.run.progress import ProgressBar
from workbench.documents.html import render


def said_last(marks, total):
    times = iter(seconds for seconds, done in marks if done)
    bar = ProgressBar(clock=lambda: next(times))
    return [render(bar.html(done, total)) for _, done in marks][-1].rpartition("</progress> ")[2]


@pytest.mark.parametrize(
    ("marks", "said"),
    [
        ([(0, 0), (40, 100), (41, 200)], "200 of 10,000 games"),
        ([(0, 0), (40, 100), (44, 500)], "500 of 10,000 games, about 2 minutes left"),
        ([(0, 1000), (3, 7000)], "7,000 of 10,000 games, about 5 seconds left"),
        ([(0, 1000), (5, 1000)], "1,000 of 10,000 games"),
        ([(0, 1000), (5, 10_000)], "10,000 of 10,000 games"),
        # Resumed parts came at once. Since then it has been 10 games a second.
        (
            [(0, 10), (1, 7000), (21, 7200), (61, 7600)],
            "7,600 of 10,000 games, about 4 minutes left",
        ),
    ],
)
def test_the_time_left_follows_the_recent_pace(marks, said):
    assert said_last(marks, 10_000) == said
