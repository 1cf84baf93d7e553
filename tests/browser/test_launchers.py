"""`workbench lab` and `teach`, for a user whose own Jupyter is set up quite otherwise."""

import contextlib
import json
import os
import re
import shlex
import socket
import stat
import subprocess
import sys
import time
import urllib.request
from pathlib import Path
from urllib.parse import urlparse

import pytest
from playwright.sync_api import expect

from tests.browser.driving import PATIENCE, Lab, unused_port

BOARD = ".wb-board .wb-pieces"
# Notes whether any frame showed JupyterLab's own parts.
WATCH_FOR_CHROME = """(function look() {
  const bare = document.querySelector("#main") && !document.querySelector(".wb-filling");
  globalThis.sawChrome ||= Boolean(bare);
  requestAnimationFrame(look);
})()"""


def users_jupyter(home, their_port):
    """Writes a configuration in each place and under each name, and returns its environment."""
    address = {"base_url": "/theirs/", "ip": "127.0.0.2", "port": their_port, "open_browser": True}
    server = {
        **address, "token": "theirs", "password": "sha1:00:00", "password_required": True,
        "root_dir": str(home / "data"), "default_url": "/tree", "certfile": str(home / "no.pem"),
        "keyfile": str(home / "no.key"), "shutdown_no_activity_timeout": 1,
    }  # fmt: skip
    sections = {
        "ServerApp": server, "NotebookApp": server, "Voila": {**address, "token": "theirs"},
        "IdentityProvider": {"token": "theirs"}, "PasswordIdentityProvider": {"token": "other"},
        "KernelSpecManager": {"allowed_kernelspecs": ["julia"]},
        "VoilaConfiguration": {"strip_sources": False},
    }  # fmt: skip
    code = [f"c.{name}.{key} = {x!r}" for name, part in sections.items() for key, x in part.items()]
    files = {
        "config/jupyter_server_config.json": sections,
        "config/jupyter_notebook_config.json": sections,
        "config/voila.json": sections,
        "voila.json": sections,
        "config/labconfig/page_config.json": {"disabledExtensions": {"anywidget": True}},
        "config/lab/user-settings/@jupyterlab/apputils-extension/themes.jupyterlab-settings": {
            "theme": "JupyterLab Dark"
        },
        "more/kernels/python3/kernel.json": {"argv": ["false"], "display_name": "Another Python"},
    }
    texts = {name: json.dumps(content) for name, content in files.items()}
    for name in ("config/jupyter_config.py", "more/jupyter_lab_config.py"):
        texts[name] = "\n".join(code)
    texts["browser.py"] = "import sys; print(*sys.argv[1:], file=open('opened', 'a'))"
    for name, text in texts.items():
        (home / name).parent.mkdir(parents=True, exist_ok=True)
        (home / name).write_text(text)
    return {
        **{f"JUPYTER_{x}_DIR": str(home / x.lower()) for x in ("CONFIG", "DATA", "RUNTIME")},
        "JUPYTER_PATH": str(home / "more"), "JUPYTER_CONFIG_PATH": str(home / "more"),
        "JUPYTER_TOKEN": "theirs", "JUPYTER_PORT": str(their_port),
        "JUPYTER_GATEWAY_URL": f"http://127.0.0.1:{their_port}",
        "BROWSER": shlex.join([sys.executable, str(home / "browser.py"), "%s"]),
    }  # fmt: skip


def eventually(condition):
    deadline = time.monotonic() + PATIENCE / 1000
    while not (found := condition()):
        assert time.monotonic() < deadline
        time.sleep(0.1)
    return found


@contextlib.contextmanager
def launched(browser, home, *arguments):
    """The page that the user's browser arrives at, the printed address, and the command."""
    port, opened, errors = unused_port(), home / "opened", []
    command = [sys.executable, "-m", "workbench", *arguments, "--port", str(port)]
    with (
        socket.create_server(("127.0.0.1", 0)) as theirs,
        browser.new_context(viewport={"width": 1440, "height": 900}) as context,
        subprocess.Popen(
            command,
            cwd=home,
            env={**os.environ, **users_jupyter(home, theirs.getsockname()[1])},
            stdout=subprocess.PIPE,
            text=True,
        ) as process,
    ):
        try:
            printed = rf"http://127\.0\.0\.1:{port}/\S*\?token=(\w{{48}})"
            url, token = re.search(printed, process.stdout.readline()).group(0, 1)
            given = eventually(lambda: opened.exists() and opened.read_text().strip())
            assert token not in given
            file = Path(urllib.request.url2pathname(urlparse(given).path))
            assert stat.S_IMODE(file.stat().st_mode) == 0o600
            page = context.new_page()
            page.set_default_timeout(PATIENCE)
            assert "/login" in page.request.get(url.replace(token, "theirs")).url
            page.add_init_script(WATCH_FOR_CHROME)
            page.on("pageerror", lambda error: errors.append(error.message))
            page.on("console", lambda said: said.type == "error" and errors.append(said.text))
            page.goto(given)
            page.locator(BOARD).first.wait_for()
            yield page, url, process
        finally:
            process.terminate()
    assert opened.read_text().split() == [given]
    assert not file.exists()
    assert not [error for error in errors if "[anywidget]" in error]


@pytest.mark.slow
def test_the_lab_opens_on_the_workbench_in_the_users_theme_and_says_when_it_has_gone(
    browser, tmp_path
):
    with launched(browser, tmp_path, "lab", "mine") as (page, url, process):
        assert not page.evaluate("sawChrome")
        assert page.locator(".wb-bench").bounding_box() == {"x": 0, "y": 0, **page.viewport_size}
        expect(page.locator("body")).to_have_attribute("data-jp-theme-name", "JupyterLab Dark")
        code = "import os; print(os.path.basename(os.getcwd())); wb.show('pig')"
        Lab(url, tmp_path / "mine").run(page, code)
        expect(page.locator(".jp-OutputArea-output pre").first).to_have_text("mine")
        process.terminate()
        expect(page.locator(".wb-stopped")).to_contain_text("type “workbench lab” in a terminal")
        expect(page.locator(".jp-Dialog")).to_have_count(0)
        process.wait()


@pytest.mark.slow
def test_a_reload_of_the_lesson_page_ends_its_kernel(browser, tmp_path):
    with launched(browser, tmp_path, "teach", "pig") as (page, url, _):
        assert "import" not in page.locator("body").inner_text()

        def kernel():
            name = json.loads(page.locator("#jupyter-config-data").text_content())["kernelId"]
            return f"http://{urlparse(url).netloc}/api/kernels/{name}"

        for _ in range(2):
            left = kernel()
            assert page.request.get(left).ok
            page.reload()
            page.locator(BOARD).first.wait_for()
            eventually(lambda left=left: page.request.get(left).status == 404)
