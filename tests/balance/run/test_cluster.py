"""A real Dask scheduler and worker processes, all started here and on loopback."""

import os
import socket
from pathlib import Path

import distributed
import psutil
import pytest

import workbench as wb
from tests.balance.truth import timeless
from workbench.balance.run import cluster

LOOPBACK = "127.0.0.1"


def local_cluster(workers):
    return distributed.LocalCluster(
        n_workers=workers, threads_per_worker=1, host=LOOPBACK, scheduler_port=0,
        dashboard_address=f"{LOOPBACK}:0", worker_dashboard_address=f"{LOOPBACK}:0",
        scheduler_kwargs={"dashboard": False},
    )  # fmt: skip


@pytest.mark.slow
def test_a_cluster_gives_identical_results_even_if_a_worker_is_killed(highroll, uncompiled):
    slow, games = highroll.tweak({"burnt": 1000}), 100_000
    harvest = wb.rules(Path(__file__).parents[2] / "small_games" / "harvest.py")
    with local_cluster(2) as local, distributed.Client(local, set_as_default=False) as client:
        victim, pid = next(iter(client.run(os.getpid).items()))
        killed_at = []

        def kill_once_busy(done, total):
            if done and not killed_at and client.processing()[victim]:
                psutil.Process(pid).kill()
                killed_at.append(done)

        there = wb.simulate(slow, games, scheduler=local.scheduler_address, progress=kill_once_busy)
        assert 0 < killed_at[0] < games
        assert timeless(there.to_dict()) == timeless(wb.simulate(slow, games).to_dict())

        for run in (
            lambda **how: wb.compare(highroll, slow, 500, details=True, **how),
            lambda **how: wb.sweep(highroll, {"hill": "0..2"}, 200, resume=False, **how),
            lambda **how: wb.tune(
                highroll, {"hill": "0..1"}, {"mean_score_1": 4.5}, 50, resume=False, **how
            ),
            lambda **how: wb.levers(highroll, "seat_spread", 50, **how),
            lambda **how: wb.exploit(highroll, 100, learn=False, **how),
            lambda **how: wb.simulate(harvest, 200, "learnt:effort=0.002,random", **how),
            lambda **how: wb.simulate(uncompiled(), 20, **how),
        ):
            assert timeless(run(scheduler=client).to_dict()) == timeless(run().to_dict())
        assert wb.per_game(highroll, 500, scheduler=client).equals(wb.per_game(highroll, 500))
        assert client.status == "running"


@pytest.mark.parametrize("listening", [False, True])
def test_an_unreachable_scheduler_is_named(highroll, monkeypatch, listening):
    monkeypatch.setattr(cluster, "CONNECT_SECONDS", 0.3)
    with socket.socket() as held:
        held.bind((LOOPBACK, 0))
        if listening:
            held.listen()
        address = f"tcp://{LOOPBACK}:{held.getsockname()[1]}"
        with pytest.raises(wb.WorkbenchError, match=f"No Dask scheduler answered at {address}"):
            wb.simulate(highroll, scheduler=address)


def test_a_cluster_without_workers_is_not_waited_on_for_ever(highroll, monkeypatch):
    monkeypatch.setattr(cluster, "EMPTY_SECONDS", 0.5)
    with local_cluster(0) as local, pytest.raises(wb.WorkbenchError, match="has had no workers"):
        wb.simulate(highroll, scheduler=local.scheduler_address)


def test_a_scheduler_that_goes_away_is_named(highroll):
    with local_cluster(0) as local, pytest.raises(wb.WorkbenchError, match="was lost"):
        wb.simulate(highroll, scheduler=local.scheduler_address, progress=lambda *_: local.close())


@pytest.mark.parametrize("scheduler", [8786, " "])
def test_what_is_no_address_is_refused(highroll, scheduler):
    with pytest.raises(wb.WorkbenchError, match="tcp://HOST:8786"):
        wb.simulate(highroll, scheduler=scheduler)
