"""Runs the start notebook in a kernel of the server, since JupyterLab runs nothing on opening."""

from pathlib import Path
from typing import Any

from jupyter_client.blocking.client import BlockingKernelClient
from jupyter_client.connect import find_connection_file

from workbench.errors import WorkbenchError
from workbench.files.atomic import write_atomic

from .server import PATIENCE
from .start_notebook import SHIPPED_START
from .unconfigured import spare_slow_imports

_OUTPUTS = ("execute_result", "display_data", "stream", "error")


def run_start_notebook(kernel: str, path: Path) -> None:
    """Save the start notebook there, with live outputs."""
    spare_slow_imports()
    import nbformat.sign

    notebook, client = nbformat.read(SHIPPED_START, as_version=4), BlockingKernelClient()
    client.load_connection_file(find_connection_file(kernel))
    # On a busy machine a kernel that is still starting would miss its heartbeat.
    client.start_channels(hb=False)
    try:
        client.wait_for_ready(PATIENCE)
        for cell in notebook.cells:
            if cell.cell_type == "code":
                cell.outputs = [nbformat.v4.output_from_msg(x) for x in _run(client, cell)]
    finally:
        client.stop_channels()
    write_atomic(path, nbformat.writes(notebook).encode())
    nbformat.sign.NotebookNotary().sign(notebook)


def _run(client: BlockingKernelClient, cell: Any) -> list[dict[str, Any]]:
    """The messages that are outputs."""
    heard: list[dict[str, Any]] = []
    answer = client.execute_interactive(cell.source, timeout=PATIENCE, output_hook=heard.append)
    if (reply := answer["content"])["status"] != "ok":
        raise WorkbenchError(
            f"The start notebook failed: {reply.get('ename')}: {reply.get('evalue')}"
        )
    cell.execution_count = reply["execution_count"]
    return [message for message in heard if message["msg_type"] in _OUTPUTS]
