"""`workbench lab`: JupyterLab, opened on a start notebook that is already running."""

import shutil
from pathlib import Path
from typing import Annotated

import typer

from workbench.errors import WorkbenchError
from workbench.folders import shipped_folder

from .launch.browser import opened_in_browser
from .launch.extension import write_extension
from .launch.server import free_port, prepare_settings, serving
from .launch.start_notebook import start_name
from .plumbing import NoBrowser, Port, remark


def lab(
    folder: Annotated[
        Path, typer.Argument(metavar="[DIR]", help="Your notebooks and files.", show_default=True)
    ] = Path("my-workbench"),
    no_browser: NoBrowser = False,
    port: Port = None,
) -> None:
    """Open JupyterLab on a live workbench."""
    folder, port = folder.expanduser().resolve(), free_port(port)
    try:
        copy_notebooks(folder)
        own = prepare_settings(folder)
    except OSError as error:
        raise WorkbenchError(f"Cannot write to {folder}: {error.strerror}.") from None
    live = start_name(folder)
    write_extension(own / "config", live)
    with serving(folder, own, port, live) as server:
        remark("Starting the workbench…")
        server.wait_until_up()
        kernel = server.start_kernel(live)
        # The browser takes as long to load JupyterLab as the kernel does to start the workbench.
        url = f"{server.address}/lab/tree/{live}?token={server.token}"
        print(f"The workbench is at {url}", flush=True)
        with opened_in_browser(None if no_browser else url):
            from .launch.running import run_start_notebook

            run_start_notebook(kernel, folder / live)
            server.release()
            remark(f"Your notebooks are in {folder}. Press Ctrl-C to stop.")
            server.process.wait()


def copy_notebooks(folder: Path) -> None:
    """Add the shipped notebooks that the folder lacks. One that is there is never replaced."""
    folder.mkdir(parents=True, exist_ok=True)
    for notebook in shipped_folder("notebooks").glob("*.ipynb"):
        if not (folder / notebook.name).exists():
            shutil.copyfile(notebook, folder / notebook.name)
