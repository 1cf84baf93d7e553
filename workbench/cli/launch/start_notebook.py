"""Runs the start notebook in a kernel of the server, since JupyterLab runs nothing on opening."""

import functools
import hashlib
from pathlib import Path
from typing import Any

import nbformat
from jupyter_client.blocking.client import BlockingKernelClient
from jupyter_client.connect import find_connection_file
from nbformat.sign import NotebookNotary

from workbench.engine.rulesets.registry import shipped_folder
from workbench.errors import WorkbenchError
from workbench.files.atomic import write_atomic

from .server import KERNEL, PATIENCE, Server

_OUTPUTS = ("execute_result", "display_data", "stream", "error")
_EARLIER = ("e9a8c3ca60b8f338",)
"""The digests of the start notebooks of earlier releases."""


def start_name(folder: Path) -> str:
    """Running rewrites the file, so a start notebook that the user has edited is left alone."""
    names = ["start.ipynb", *(f"start-{number}.ipynb" for number in range(2, 1000))]
    return next(name for name in names if _replaceable(folder / name))


def run_start_notebook(server: Server, path: Path) -> None:
    """Save the start notebook there, with live outputs."""
    notebook, name = _shipped(), path.name
    session = {"path": name, "name": name, "type": "notebook", "kernel": {"name": KERNEL}}
    client = BlockingKernelClient()
    client.load_connection_file(
        find_connection_file(server.ask("sessions", session)["kernel"]["id"])
    )
    # On a busy machine a kernel that is still starting would miss its heartbeat.
    client.start_channels(hb=False)
    try:
        client.wait_for_ready(PATIENCE)
        for cell in notebook.cells:
            if cell.cell_type == "code":
                _run(client, cell)
    finally:
        client.stop_channels()
    write_atomic(path, nbformat.writes(notebook).encode())
    NotebookNotary().sign(notebook)


def _shipped() -> Any:
    return nbformat.read(shipped_folder("notebooks") / "start.ipynb", as_version=4)


def _digest(notebook: Any) -> str:
    sources = "\0".join(cell.source for cell in notebook.cells if cell.source)
    return hashlib.sha256(sources.encode(errors="replace")).hexdigest()[:16]


def _replaceable(path: Path) -> bool:
    if not path.exists():
        return True
    try:
        theirs = nbformat.read(path, as_version=4)
    except (OSError, ValueError, nbformat.ValidationError):
        return False
    return _digest(theirs) in (_digest(_shipped()), *_EARLIER)


def _run(client: BlockingKernelClient, cell: Any) -> None:
    cell.outputs = []
    keep = functools.partial(_keep, cell.outputs)
    reply = client.execute_interactive(cell.source, timeout=PATIENCE, output_hook=keep)["content"]
    if reply["status"] != "ok":
        raise WorkbenchError(
            f"The start notebook failed: {reply.get('ename')}: {reply.get('evalue')}"
        )
    cell.execution_count = reply["execution_count"]


def _keep(outputs: list[Any], message: dict[str, Any]) -> None:
    if message["msg_type"] in _OUTPUTS:
        outputs.append(nbformat.v4.output_from_msg(message))
