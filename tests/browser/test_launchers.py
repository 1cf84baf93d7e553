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

BOARD = ".wb-board .js-plotly-plot .main-svg"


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
    """The page that the user's browser arrives at, and the printed address."""
    port, opened = unused_port(), home / "opened"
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
            page.goto(given)
            page.locator(BOARD).first.wait_for()
            yield page, url
        finally:
            process.terminate()
    assert opened.read_text().split() == [given]
    assert not file.exists()


def test_the_lab_opens_live_in_the_users_own_theme(browser, tmp_path):
    with launched(browser, tmp_path, "lab", "mine") as (page, url):
        expect(page.locator("body")).to_have_attribute("data-jp-theme-name", "JupyterLab Dark")
        lab = Lab(url, tmp_path / "mine")
        lab.run(page, "import os; os.path.basename(os.getcwd())", ".jp-OutputArea-output pre")
        expect(page.locator(".jp-OutputArea-output").first).to_have_text("'mine'")


def test_a_reload_of_the_lesson_page_ends_its_kernel(browser, tmp_path):
    with launched(browser, tmp_path, "teach", "pig") as (page, url):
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


@pytest.mark.parametrize("lost", ["plot.wire", "_library()"])
def test_a_plot_whose_parts_do_not_arrive_says_so(lab, page, lost):
    code = "from workbench.ui.widgets.plot import Plot, _library; plot = Plot(); "
    code += f"{lost}.close(); plot"
    lab.run(page, code, ".wb-plot [role=alert]")
    expect(page.locator(".wb-plot [role=alert]")).to_contain_text("Run the cell again")
    lab.run(page, 'import workbench as wb; wb.show("pig")', BOARD)
