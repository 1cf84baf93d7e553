"""Voilà on loopback, with a token, serving one course and loading nothing from the internet."""

import contextlib
import json
import os
import secrets
import socket
import subprocess
import sys
import tempfile
import time
from collections.abc import Iterator
from pathlib import Path

import nbformat

from workbench.engine.registry import source_of
from workbench.engine.rules import RuleSet
from workbench.errors import WorkbenchError
from workbench.files.variants import save_variant
from workbench.teach.rulebook import title_of

from .server import HOST, PATIENCE, running

_NAME = "workbench-course"
# Voilà's own page, without the style sheets and scripts that it takes from other sites.
_TEMPLATE = """\
{%- extends 'voila/templates/lab/index.html.j2' -%}
{% import "spinner.macro.html.j2" as spinner %}
{%- block notebook_css -%}
{{ resources.include_js("static/voila-style.js") }}
{{ spinner.css() }}
{{ super.super() }}
{%- endblock notebook_css -%}
{%- block html_head_js_mermaidjs -%}{%- endblock html_head_js_mermaidjs -%}
"""


@contextlib.contextmanager
def serving_course(
    rules: RuleSet, lessons: Path | None, port: int
) -> Iterator[tuple[str, subprocess.Popen[bytes]]]:
    """The page's address, and the server's process."""
    token = secrets.token_hex(24)
    with tempfile.TemporaryDirectory(prefix=f"{_NAME}-", ignore_cleanup_errors=True) as name:
        folder, log = Path(name), Path(name, "voila.log")
        command = [
            sys.executable, "-m", "voila", str(_lay_out(folder, rules, lessons)), "--no-browser",
            "--token", f"--template={_NAME}", f"--Voila.ip={HOST}", f"--port={port}",
            "--Voila.port_retries=0",
            # The first plot brings plotly.js, which alone is past the default rate.
            "--ZMQChannelsWebsocketConnection.limit_rate=False",
        ]  # fmt: skip
        paths = os.pathsep.join(filter(None, [name, os.environ.get("JUPYTER_PATH")]))
        environment = {**os.environ, "JUPYTER_TOKEN": token, "JUPYTER_PATH": paths}
        with running(command, environment, log) as process:
            _wait_until_up(process, port, log)
            yield f"http://{HOST}:{port}/?token={token}", process


def _lay_out(folder: Path, rules: RuleSet, lessons: Path | None) -> Path:
    """Write the template, a kernel that is this very Python, and the notebook to serve."""
    kernel = {
        "argv": [sys.executable, "-m", "ipykernel_launcher", "-f", "{connection_file}"],
        "display_name": _NAME,
        "language": "python",
    }
    for path, text in {
        f"voila/templates/{_NAME}/conf.json": json.dumps({"base_template": "lab"}),
        f"voila/templates/{_NAME}/index.html.j2": _TEMPLATE,
        f"kernels/{_NAME}/kernel.json": json.dumps(kernel),
    }.items():
        (folder / path).parent.mkdir(parents=True, exist_ok=True)
        (folder / path).write_text(text, encoding="utf-8")
    save_variant(rules, variant := folder / "variant.toml")
    course = str(lessons.expanduser().resolve()) if lessons else None
    code = (
        "import workbench\nfrom workbench.files.variants import load_variant\n"
        f"rules = load_variant({str(variant)!r}, {str(source_of(rules.game))!r})\n"
        f"workbench.learn(rules.named({rules.name!r}), {course!r})"
    )
    metadata = {
        "title": f"Learn {title_of(rules.game)}",
        "kernelspec": {"name": _NAME, "display_name": _NAME, "language": "python"},
    }
    notebook = nbformat.v4.new_notebook(cells=[nbformat.v4.new_code_cell(code)], metadata=metadata)
    nbformat.write(notebook, folder / "course.ipynb")
    return folder / "course.ipynb"


def _wait_until_up(process: subprocess.Popen[bytes], port: int, log: Path) -> None:
    deadline = time.monotonic() + PATIENCE
    while process.poll() is None and time.monotonic() < deadline:
        with contextlib.suppress(OSError), socket.create_connection((HOST, port), timeout=1):
            return
        time.sleep(0.1)
    last = log.read_text(encoding="utf-8", errors="replace").strip().splitlines()[-1:]
    raise WorkbenchError(f"Voilà did not start. {''.join(last)}")
