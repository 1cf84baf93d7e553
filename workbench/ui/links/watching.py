"""The one thread by which a workbench hears that something has changed in a few folders."""

import atexit
import threading
from collections.abc import Callable, Collection, Iterable
from pathlib import Path

Listener = Callable[[Collection[Path]], object]
_QUIET, _LONGEST, _FIRST = 50, 1000, 100
"""Milliseconds: without a change before it reports, of a run of changes, and to its first word."""


class FolderWatcher:
    """It watches folders and not files, since most programs save by renaming a new file.

    A listener is called in the thread with the paths that changed. It is also called, perhaps with
    none, once watching has begun, so that it can look for what happened just before.
    """

    def __init__(self) -> None:
        self._wanted: dict[Listener, frozenset[Path]] = {}
        self._lock, self._renew = threading.Lock(), threading.Event()
        self._thread: threading.Thread | None = None

    def watch(self, listener: Listener, folders: Iterable[Path]) -> None:
        """In place of the folders that this listener gave before."""
        with self._lock:
            before = self._folders()
            self._wanted[listener] = frozenset(folders)
            if self._folders() != before:
                self._renew.set()
            if self._folders() and not self._thread:
                self._thread = threading.Thread(None, self._run, "workbench-watcher", daemon=True)
                self._thread.start()
                # Python aborts if it ends while a thread is still inside the library.
                atexit.register(self.close)

    def close(self) -> None:
        atexit.unregister(self.close)
        with self._lock:
            self._wanted.clear()
            self._renew.set()
            thread = self._thread
        if thread and thread is not threading.current_thread():
            thread.join(1)

    def _folders(self) -> set[Path]:
        return set().union(*self._wanted.values())

    def _run(self) -> None:
        polling = None
        while True:
            with self._lock:
                self._renew.clear()
                if not (wanted := self._folders()):
                    self._thread = None
                    return
            try:
                self._follow(wanted, polling)
            except FileNotFoundError:
                continue  # A folder went just as it was to be watched.
            except (OSError, RuntimeError):
                if polling:
                    self._renew.wait()
                polling = True  # The system has no more watches to give.

    def _follow(self, wanted: set[Path], polling: bool | None) -> None:
        """Until other folders are wanted, or one of these comes or goes."""
        import watchfiles

        folders, first = _nearest(wanted), True
        for changes in watchfiles.watch(
            *folders, watch_filter=None, recursive=False, stop_event=self._renew, step=_QUIET,
            debounce=_LONGEST, rust_timeout=_FIRST, yield_on_timeout=True, force_polling=polling,
            ignore_permission_denied=True,
        ):  # fmt: skip
            paths = {Path(path) for _, path in changes}
            if paths or first:
                first = False
                for listener in list(self._wanted):
                    listener(paths)
                gone = {Path(path) for kind, path in changes if kind == watchfiles.Change.deleted}
                if gone & folders or _nearest(wanted) != folders:
                    return


def _nearest(folders: Iterable[Path]) -> set[Path]:
    """For a folder that is missing, the one in which it would appear."""
    return {next((x for x in (it, *it.parents) if x.is_dir()), Path.cwd()) for it in folders}
