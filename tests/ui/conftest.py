import pytest

import workbench as wb


@pytest.fixture
def opened():
    sessions = []

    def open_bench(game):
        bench = wb.show(game).bench
        bench.effect.estimate.games = 200
        sessions.append(bench.session)
        return bench

    yield open_bench
    for session in sessions:
        session.tasks.cancel_all()
