"""The same batches on dask.distributed. Dask plays a lost worker's batches again elsewhere."""

import concurrent.futures
import time
from concurrent.futures import Future
from typing import Any

from workbench.errors import WorkbenchError

from .workers import GamesTask, Timed, Workers, in_thread, timed_from_bytes

CONNECT_SECONDS = 3.0
EMPTY_SECONDS = 30.0
"""How long a cluster may have no workers, as it starts or after losing them."""
_START_SECONDS = _COUNT_EVERY = 1.0
_BATCHES_A_THREAD = 2
"""One is played while the next travels."""


class Cluster(Workers):
    """A client that the user passes stays open. One made from an address is closed afterwards."""

    batch_seconds = 0.25

    def __init__(self, scheduler: Any) -> None:
        try:
            import distributed
        except ImportError:
            raise WorkbenchError(
                'A scheduler needs the cluster extra, or: pip install "dask[distributed]".'
            ) from None
        super().__init__(cores=0)
        self._own = isinstance(scheduler, str)
        if not (self._own or isinstance(scheduler, distributed.Client)):
            raise WorkbenchError(
                f"A scheduler is a Dask client or an address such as tcp://HOST:8786, "
                f"not {scheduler!r}."
            )
        if not self._own and scheduler.status != "running":
            raise WorkbenchError("This Dask client is closed. Pass a new one, or its address.")
        self._client: Any = _connect(scheduler) if self._own else scheduler
        self._address = self._client.scheduler.address
        self._executor = self._client.get_executor(pure=False)
        self._counted, self._last_staffed = -_COUNT_EVERY, time.monotonic()

    def slots(self) -> int:
        now = time.monotonic()
        if now - self._counted >= _COUNT_EVERY:
            self._counted, self._cores = now, self._threads()
            if self._cores:
                self._last_staffed = now
            elif now - self._last_staffed > EMPTY_SECONDS:
                raise WorkbenchError(
                    f"The Dask scheduler at {self._address} has had no workers for "
                    f"{EMPTY_SECONDS:g} seconds. Start one with `dask worker {self._address}`."
                )
        # One batch waits even on an empty cluster, as that is what makes an adaptive one grow.
        return max(1, self._cores * _BATCHES_A_THREAD)

    def submit(self, task: GamesTask[Any], first: int, count: int, later: int) -> Future[Timed]:
        if self._client.status != "running":
            raise self._lost()
        # The task travels with each batch: scattered data would die with the worker that held it.
        future: Future[Timed] = self._executor.submit(
            timed_from_bytes, self._pickled(task), first, count
        )
        return future

    def result(self, future: Future[Timed]) -> Timed:
        from distributed import KilledWorker

        try:
            return future.result()
        except (concurrent.futures.CancelledError, OSError):
            raise self._lost() from None
        except KilledWorker:
            raise WorkbenchError(
                "Several Dask workers died on the same games. They may be short of memory."
            ) from None
        except ImportError as error:
            raise WorkbenchError(
                f"A Dask worker cannot load the games: {error}. Install the same release of the "
                "workbench on every worker."
            ) from None

    def abandon(self, future: Future[Timed]) -> None:
        if self._client.status == "running":
            future.cancel()

    def close(self) -> None:
        if self._own:
            self._client.close()

    def _threads(self) -> int:
        if self._client.status != "running":
            raise self._lost()
        try:
            counts = self._client.sync(
                self._client.scheduler.ncores, callback_timeout=EMPTY_SECONDS
            )
        except (OSError, AttributeError):
            raise self._lost() from None
        return int(sum(counts.values()))

    def _lost(self) -> WorkbenchError:
        return WorkbenchError(f"The connection to the Dask scheduler at {self._address} was lost.")


def _connect(address: str) -> Any:
    import distributed

    if not address.strip():
        raise WorkbenchError("The scheduler's address is empty. Write it as in tcp://HOST:8786.")
    # Dask's own timeout does not cover a port that accepts the connection and then stays silent.
    connecting = in_thread(
        lambda: distributed.Client(address, timeout=CONNECT_SECONDS, set_as_default=False)
    )
    try:
        return connecting.result(CONNECT_SECONDS + _START_SECONDS)
    except (ValueError, TypeError):
        raise WorkbenchError(
            f'Cannot read the scheduler address "{address}". Write it as in tcp://HOST:8786.'
        ) from None
    except Exception as error:
        connecting.add_done_callback(lambda late: late.exception() or late.result().close())
        raise WorkbenchError(
            f"No Dask scheduler answered at {address} within {CONNECT_SECONDS:g} seconds. Check "
            "the address and that `dask scheduler` runs there, or leave it out to play here."
        ) from error
