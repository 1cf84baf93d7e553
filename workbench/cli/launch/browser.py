"""Opens an address that holds a token, which other users must not see in the list of processes."""

import contextlib
import tempfile
import threading
import webbrowser
from collections.abc import Iterator
from pathlib import Path

import htpy as h


@contextlib.contextmanager
def opened_in_browser(url: str | None) -> Iterator[None]:
    """The browser gets a private file that leads on to `url`."""
    if url is None:
        yield
        return
    # A browser installed as a snap, as Ubuntu's is, cannot read the temporary folder.
    parent = Path.home() if (Path.home() / "snap").is_dir() else None
    with tempfile.TemporaryDirectory(prefix="workbench-open-", dir=parent) as folder:
        page = Path(folder, "open.html")
        page.touch(mode=0o600)
        page.write_text(str(_leading_to(url)), encoding="utf-8")
        # Some browsers' commands return only when they are closed.
        threading.Thread(target=webbrowser.open, args=[page.as_uri()], daemon=True).start()
        yield


def _leading_to(url: str) -> h.Element:
    return h.html[
        h.meta(charset="utf-8"),
        h.meta(http_equiv="refresh", content=f"0;url={url}"),
        h.title["Opening the workbench"],
        h.p[h.a(href=url)["Open the workbench"]],
    ]
