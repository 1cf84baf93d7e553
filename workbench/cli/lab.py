"""`workbench lab`: JupyterLab, opened on a start notebook that is already running."""

import shutil
from pathlib import Path
from typing import Annotated

import typer

from workbench.engine.rulesets.registry import shipped_folder
from workbench.errors import WorkbenchError

from .launch.browser import wait_in_browser
from .launch.server import free_port, prepare_settings, serving
from .options import NoBrowser, Port, remark


def lab(
    folder: Annotated[
        Path, typer.Argument(metavar="[DIR]", help="Your notebooks and files.", show_default=True)
    ] = Path("my-workbench"),
    no_browser: NoBrowser = False,
    port: Port = None,
) -> None:
    """Open JupyterLab on a live workbench."""
    from .launch.extension import write_extension
    from .launch.start_notebook import run_start_notebook, start_name

    folder, port = folder.expanduser().resolve(), free_port(port)
    try:
        copy_notebooks(folder)
        own = prepare_settings(folder)
    except OSError as error:
        raise WorkbenchError(f"Cannot write to {folder}: {error.strerror}.") from None
    live = start_name(folder)
    write_extension(own / "config", live)
    with serving(folder, own, port) as server:
        remark("Starting the workbench…")
        server.wait_until_up()
        run_start_notebook(server, folder / live)
        url = f"{server.address}/lab/tree/{live}?token={server.token}"
        print(f"The workbench is at {url}", flush=True)
        remark(f"Your notebooks are in {folder}. Press Ctrl-C to stop.")
        wait_in_browser(server.process, None if no_browser else url)


def copy_notebooks(folder: Path) -> None:
    """Add the shipped notebooks that the folder lacks. One that is there is never replaced."""
    folder.mkdir(parents=True, exist_ok=True)
    for notebook in shipped_folder("notebooks").glob("*.ipynb"):
        if not (folder / notebook.name).exists():
            shutil.copyfile(notebook, folder / notebook.name)
