"""Opens an address that holds a token, which other users must not see in the list of processes."""

import html
import subprocess
import tempfile
import webbrowser
from pathlib import Path

_PAGE = """\
<!DOCTYPE html>
<meta charset="utf-8">
<meta http-equiv="refresh" content="0;url={url}">
<title>Opening the workbench</title>
<p><a href="{url}">Open the workbench</a></p>
"""


def wait_in_browser(server: subprocess.Popen[bytes], url: str | None) -> None:
    """Wait for the server to end. The browser gets a private file that leads on to `url`."""
    if url is None:
        server.wait()
        return
    # A browser installed as a snap, as Ubuntu's is, cannot read the temporary folder.
    parent = Path.home() if (Path.home() / "snap").is_dir() else None
    with tempfile.TemporaryDirectory(prefix="workbench-open-", dir=parent) as folder:
        page = Path(folder, "open.html")
        page.touch(mode=0o600)
        page.write_text(_PAGE.format(url=html.escape(url)), encoding="utf-8")
        webbrowser.open(page.as_uri())
        server.wait()
