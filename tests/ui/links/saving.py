"""Saving a linked file, and waiting until the workbench has made of it what it will."""

import time

from tests.conftest import PATIENCE
from tests.ui.driving import plain


def until(shell, condition):
    """The condition is looked at under the lock, so never in the middle of a change."""
    end = time.monotonic() + PATIENCE / 4
    while True:
        with shell.bench.session.tasks.lock:
            if condition():
                return
            assert time.monotonic() < end, plain(shell.bench)
        time.sleep(0.005)


def read_after(shell, act):
    """Do something to a linked file, and wait until it has been read, well or not."""

    def states():
        return [(x.read_at, id(x.fault)) for x in links.followed]

    links = shell.bench.links
    until(shell, lambda: not links.busy)
    before = states()
    act()
    until(shell, lambda: states() != before and not links.busy)


def save(shell, path, text):
    """As most programs do: under another name, which is then changed."""
    (draft := path.with_name(f".{path.name}.swp")).write_text(text)
    read_after(shell, lambda: draft.replace(path))


def edit(shell, path, *edits):
    text = path.read_text()
    for old, new in zip(edits[::2], edits[1::2], strict=True):
        assert old in text
        text = text.replace(old, new)
    save(shell, path, text)


def alerts(shell):
    return plain(shell.bench.alerts)


def strip(shell):
    return plain(shell.bench.places.tweak.saved)
