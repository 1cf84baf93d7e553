"""The server's files. A browser that asks for the start notebook waits until that has been run."""

import asyncio
from pathlib import Path
from typing import Any

from jupyter_server.services.contents.largefilemanager import AsyncLargeFileManager
from traitlets import Unicode

_LOOK_AGAIN = 0.02


class PatientContents(AsyncLargeFileManager):
    held = Unicode(help="The path of the start notebook.").tag(config=True)
    latch = Unicode(help="A file that is there until it is ready.").tag(config=True)

    async def get(self, path: str, *arguments: Any, **named: Any) -> Any:
        while path.strip("/") == self.held and Path(self.latch).exists():
            await asyncio.sleep(_LOOK_AGAIN)
        return await super().get(path, *arguments, **named)  # type: ignore[no-untyped-call]
