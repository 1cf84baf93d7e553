"""The licences of all that a page holds."""

import json
import re
from collections.abc import Mapping
from pathlib import Path

from .fetching import Files

_LICENCE = re.compile(r"(?i)(^|/)(licen[cs]e|copying|notice)[^/]*$")
_RUST_PARTS = "pydantic-core.cyclonedx.json"


def notices(packages: Mapping[str, Files]) -> dict[str, str]:
    """Each text by its title. Pyodide's package lacks its own, so those are kept in licences/."""
    kept = (x.read_text("utf-8") for x in sorted(Path(__file__).parent.glob("licences/*.txt")))
    found = {title: text for title, _, text in (x.partition("\n\n") for x in kept)}
    for title, files in packages.items():
        texts = [data.decode(errors="replace") for x, data in files.items() if _LICENCE.search(x)]
        texts += [_rust_parts(data) for x, data in files.items() if x.endswith(_RUST_PARTS)]
        found |= {title: "\n\n".join(dict.fromkeys(texts))} if texts else {}
    return dict(sorted(found.items(), key=lambda pair: pair[0].casefold()))


def _rust_parts(bill: bytes) -> str:
    lines = (
        f"{x['name']} {x['version']}: {x['licenses'][0]['expression']}. {x.get('author', '')}"
        for x in json.loads(bill)["components"]
    )
    return "\n".join(["It is built from these Rust libraries:", *lines])
