"""Voilà on loopback, with a token, serving one course and loading nothing from the internet."""

import contextlib
import json
import secrets
import socket
import subprocess
import tempfile
import time
from collections.abc import Iterator
from pathlib import Path

import nbformat

from workbench.engine.rulesets.registry import source_of, title_of
from workbench.engine.rulesets.ruleset import RuleSet
from workbench.errors import WorkbenchError
from workbench.files.variants import save_variant

from .server import HOST, KERNEL, PATIENCE, running, write_files

_NAME = "workbench-course"
_SECONDS_WITHOUT_A_PAGE = 120
# Voilà's own page, without the style sheets and scripts that it takes from other sites. A page that
# is left asks for its kernel to end, which the server refuses without a cookie that it never sets.
_TEMPLATE = """\
{%- extends 'voila/templates/lab/index.html.j2' -%}
{% import "spinner.macro.html.j2" as spinner %}
{%- block notebook_css -%}
{{ resources.include_js("static/voila-style.js") }}
{{ spinner.css() }}
{{ super.super() }}
<style>
  /* The course fills the window, and scrolls within itself. */
  body.jp-Notebook { padding: 0; overflow: hidden; }
  body .wb-shell { position: fixed; inset: 0; --wb-height: 100dvh; }
</style>
<script>
  if (matchMedia("(prefers-color-scheme: dark)").matches) {
    document.documentElement.dataset.jpThemeLight = "false";
  }
  if (!/\\b_xsrf=/.test(document.cookie)) {
    document.cookie = `_xsrf=${crypto.randomUUID().replaceAll("-", "")}; path=/; SameSite=Lax`;
  }
</script>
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
        arguments = [
            "voila", str(_lay_out(folder, rules, lessons)), "--token", f"--template={_NAME}",
            f"--Voila.ip={HOST}", f"--port={port}", "--Voila.port_retries=0",
            # A page that crashes, or is left while it loads, cannot end its own kernel.
            f"--MappingKernelManager.cull_idle_timeout={_SECONDS_WITHOUT_A_PAGE}",
            f"--MappingKernelManager.cull_interval={_SECONDS_WITHOUT_A_PAGE // 4}",
        ]  # fmt: skip
        with running(arguments, token, folder, log) as process:
            _wait_until_up(process, port, log)
            yield f"http://{HOST}:{port}/?token={token}", process


def _lay_out(folder: Path, rules: RuleSet, lessons: Path | None) -> Path:
    """Write the template and the notebook to serve."""
    template = {"conf.json": json.dumps({"base_template": "lab"}), "index.html.j2": _TEMPLATE}
    write_files(folder / "voila" / "templates" / _NAME, template)
    save_variant(rules, variant := folder / "variant.toml")
    course = str(lessons.expanduser().resolve()) if lessons else None
    code = (
        "import workbench\nfrom workbench.files.variants import load_variant\n"
        f"rules = load_variant({str(variant)!r}, {str(source_of(rules.game))!r})\n"
        f"workbench.learn(rules.named({rules.name!r}), {course!r})"
    )
    metadata = {
        "title": f"Learn {title_of(rules.game)}",
        "kernelspec": {"name": KERNEL, "display_name": _NAME, "language": "python"},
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
