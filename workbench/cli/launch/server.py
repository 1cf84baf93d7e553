"""A Jupyter server on loopback, with a token, for as long as the command runs."""

import contextlib
import json
import os
import secrets
import signal
import socket
import subprocess
import sys
import time
import urllib.request
from collections.abc import Iterator, Mapping, Sequence
from pathlib import Path
from typing import Any

from workbench.errors import WorkbenchError

HOST = "127.0.0.1"
PATIENCE = 180
KERNEL = "python3"
_FIRST_PORT = 8888
_SECONDS_TO_STOP = 20
_LATCH = "starting"
"""A file that is there until the start notebook has been run."""
_DEFAULT_WORKSPACE = "default-37a8.jupyterlab-workspace"
"""As JupyterLab names it."""
_UNUSED = {"jupyter_lsp": "", "voila.server_extension": "@voila-dashboards/jupyterlab-preview"}
"""Extensions of the server that only slow its start, each with any half of it in the browser."""
_NEEDED_EXTENSIONS = ("anywidget", "@jupyter-widgets/jupyterlab-manager")


def free_port(wanted: int | None) -> int:
    for port in [wanted] if wanted else range(_FIRST_PORT, _FIRST_PORT + 100):
        with socket.socket() as trial, contextlib.suppress(OSError):
            if os.name == "posix":
                trial.setsockopt(socket.SOL_SOCKET, socket.SO_REUSEADDR, 1)
            trial.bind((HOST, port))
            return port
    raise WorkbenchError(f"Port {wanted or _FIRST_PORT} is in use. Choose another with --port.")


def prepare_settings(folder: Path) -> Path:
    """The folder's own Lab workspace, at first with the file browser closed to leave room."""
    own = folder / ".workbench"
    (own / "workspaces").mkdir(parents=True, exist_ok=True)
    if not any((own / "workspaces").iterdir()):
        layout = {
            "left": {"collapsed": True, "visible": True},
            "right": {"collapsed": True, "visible": True},
        }
        workspace = {"data": {"layout-restorer:data": layout}, "metadata": {"id": "default"}}
        (own / "workspaces" / _DEFAULT_WORKSPACE).write_text(json.dumps(workspace), "utf-8")
    return own


class Server:
    def __init__(self, process: subprocess.Popen[bytes], port: int, token: str, own: Path) -> None:
        self.process, self.token, self.log = process, token, own / "lab.log"
        self._latch = own / _LATCH
        self.address = f"http://{HOST}:{port}"

    def ask(self, path: str, body: Any = None) -> Any:
        data = None if body is None else json.dumps(body).encode()
        headers = {"Authorization": f"token {self.token}"}
        request = urllib.request.Request(f"{self.address}/api/{path}", data, headers)
        without_proxy = urllib.request.build_opener(urllib.request.ProxyHandler({}))
        with without_proxy.open(request, timeout=PATIENCE) as answer:
            return json.load(answer)

    def start_kernel(self, notebook: str) -> str:
        """Its id."""
        session = {
            "path": notebook,
            "name": notebook,
            "type": "notebook",
            "kernel": {"name": KERNEL},
        }
        return str(self.ask("sessions", session)["kernel"]["id"])

    def release(self) -> None:
        """Let the browser have the start notebook."""
        self._latch.unlink(missing_ok=True)

    def wait_until_up(self) -> None:
        deadline = time.monotonic() + PATIENCE
        while self.process.poll() is None and time.monotonic() < deadline:
            with contextlib.suppress(OSError):
                self.ask("status")
                return
            time.sleep(0.03)
        raise WorkbenchError(f"JupyterLab did not start. Its log is {self.log}.")


@contextlib.contextmanager
def serving(folder: Path, own: Path, port: int, held: str) -> Iterator[Server]:
    """The notebook `held` is given to nobody before `Server.release`."""
    write_files(own, {_LATCH: ""})
    token, log = secrets.token_hex(24), own / "lab.log"
    arguments = [
        "jupyterlab", "--allow-root", "-y", f"--ip={HOST}", f"--port={port}",
        "--ServerApp.port_retries=0", f"--ServerApp.root_dir={folder}",
        f"--LabApp.workspaces_dir={own / 'workspaces'}", "--LabApp.extension_manager=readonly",
        f"--ServerApp.contents_manager_class={__package__}.contents.PatientContents",
        f"--PatientContents.held={held}", f"--PatientContents.latch={own / _LATCH}",
        *(f"--ServerApp.jpserver_extensions={name}=False" for name in _UNUSED),
    ]  # fmt: skip
    with running(arguments, token, own / "config", log) as process:
        yield Server(process, port, token, own)


def write_files(folder: Path, texts: Mapping[str, str]) -> None:
    try:
        for name, text in texts.items():
            (folder / name).parent.mkdir(parents=True, exist_ok=True)
            (folder / name).write_text(text, encoding="utf-8")
    except OSError as error:
        raise WorkbenchError(f"Cannot write to {folder}: {error.strerror}.") from None


def _environment(token: str, own: Path) -> dict[str, str]:
    """Puts `own` first among Jupyter's folders, with a kernel that is this very Python."""
    quiet = {"fetchNews": "false", "checkForUpdates": False}
    files = {
        f"kernels/{KERNEL}/kernel.json": {
            "argv": [sys.executable, "-m", "ipykernel_launcher", "-f", "{connection_file}"],
            "display_name": "Python 3 (ipykernel)",
            "language": "python",
            "metadata": {"debugger": True},
        },
        # Defaults for Lab's settings, below the user's own: no news prompt or update check.
        "labconfig/default_setting_overrides.json": {
            "@jupyterlab/apputils-extension:notification": quiet
        },
        "labconfig/page_config.json": {
            "buildCheck": False,
            "disabledExtensions": dict.fromkeys(_NEEDED_EXTENSIONS, False)
            | dict.fromkeys(filter(None, _UNUSED.values()), True),
        },
    }
    write_files(own, {name: json.dumps(content) for name, content in files.items()})
    # A gateway would run the kernels on another machine.
    kept = {key: x for key, x in os.environ.items() if not key.startswith("JUPYTER_GATEWAY_")}
    kept.pop("JUPYTER_NO_CONFIG", None)
    for key in ("JUPYTER_PATH", "JUPYTER_CONFIG_PATH"):
        kept[key] = os.pathsep.join(filter(None, [str(own), kept.get(key)]))
    return {**kept, "JUPYTER_TOKEN": token, "JUPYTER_PREFER_ENV_PATH": "1"}


@contextlib.contextmanager
def running(
    arguments: Sequence[str], token: str, own: Path, log: Path
) -> Iterator[subprocess.Popen[bytes]]:
    """A server's process, which ends with the block, even when this process is told to stop.

    `arguments` begin with the server's module. `own` is a folder for its kernel and settings.
    """
    command = [
        sys.executable, "-P", str(Path(__file__).with_name("unconfigured.py")), *arguments,
        "--no-browser",
        # Past the rate, the server drops a widget's updates: a download, or a board in autoplay.
        "--ZMQChannelsWebsocketConnection.limit_rate=False",
    ]  # fmt: skip
    environment = _environment(token, own)
    log.touch(mode=0o600)
    with log.open("wb") as output:
        process = subprocess.Popen(
            command, env=environment, stdin=subprocess.DEVNULL, stdout=output, stderr=output
        )
    before = signal.signal(signal.SIGTERM, lambda *_: sys.exit(0))
    try:
        yield process
    finally:
        process.terminate()
        with contextlib.suppress(subprocess.TimeoutExpired):
            process.wait(_SECONDS_TO_STOP)
        process.kill()
        signal.signal(signal.SIGTERM, before)
