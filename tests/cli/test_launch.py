"""The parts of `workbench lab` that need no browser."""

import asyncio
from concurrent.futures import ThreadPoolExecutor

from workbench.cli.launch.contents import PatientContents


def test_only_the_start_notebook_waits_and_only_until_it_has_been_run(tmp_path):
    for name in ("start.txt", "other.txt", "starting"):
        (tmp_path / name).write_text("not yet")
    latch = tmp_path / "starting"
    contents = PatientContents(root_dir=str(tmp_path), held="start.txt", latch=str(latch))

    async def browse():
        waiting = asyncio.ensure_future(contents.get("/start.txt"))
        other = await contents.get("/other.txt")
        await asyncio.sleep(0.1)
        (tmp_path / "start.txt").write_text("ready")
        latch.unlink()
        return other["content"], (await waiting)["content"]

    with ThreadPoolExecutor() as apart:  # The browser tests leave a loop running in this thread.
        assert apart.submit(asyncio.run, browse()).result() == ("not yet", "ready")
