"""The HTML of a shared page. What can be read without Python comes first, and so shows at once."""

import base64
import dataclasses
import functools
import gzip
from collections.abc import Mapping
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path

import htpy as h
from markupsafe import Markup

from workbench.documents.html import as_html, prose, render
from workbench.engine.rulesets.registry import title_of
from workbench.engine.rulesets.ruleset import RuleSet
from workbench.playtest.results.returned import PAGE_MARK
from workbench.playtest.sharing.fetching import Files
from workbench.playtest.sharing.runtime import Runtime
from workbench.playtest.sharing.trial import packed, site_script
from workbench.screen import assets
from workbench.screen.components import bar, box, callout, fold, line, remarks
from workbench.teach.rulebook import changes
from workbench.teach.rulebook.book import Rulebook

from ..page.guest import CHANGES, FEEDBACK, LEARN, PLAY, RULES
from ..teach.rulebook import book_key, book_text

_STATIC = Path(__file__).parent / "static"
_NO_NETWORK = (
    "default-src 'none'; script-src 'unsafe-inline' 'unsafe-eval' blob: data:; "
    "worker-src blob: data:; connect-src blob: data:; style-src 'unsafe-inline'; "
    "font-src data:; img-src blob: data:"
)
_VIEWPORT = "width=device-width, initial-scale=1, interactive-widget=resizes-content"
_NO_SCRIPT = (
    "This viewer shows only the rules. To play, save the file and open it in a web browser, or "
    "ask the sender for a link to it."
)
_PIECE = 1 << 20


@dataclasses.dataclass(frozen=True)
class PageContents:
    digest: str
    rules: RuleSet
    baseline: RuleSet
    book: Rulebook
    has_lessons: bool
    licences: Mapping[str, str]


def page_html(contents: PageContents, python: Runtime, game: Files) -> bytes:
    rules, worker = contents.rules, site_script() + _static("worker.js")
    loads = {
        "worker": worker.encode(), **python.engine, "site": packed(python.site),
        "game": packed(game), "plotly": python.plotly,
    }  # fmt: skip
    with ThreadPoolExecutor() as pool:
        pressed = dict(zip(loads, pool.map(_compressed, loads.values())))
    pieces = [
        h.script(type="text/plain", data_load=name)[Markup(base64.b64encode(part).decode())]
        for name, data in pressed.items()
        for part in (data[at : at + _PIECE] for at in range(0, len(data), _PIECE))
    ]
    title = ": ".join(filter(None, [title_of(rules.game), rules.name]))
    licences = (_STATIC.parents[2] / "screen/static/inter-LICENSE.txt").read_text("utf-8")
    page = h.html(lang="en")[
        h.head[
            h.meta(charset="utf-8"),
            h.meta(name="generator", content=PAGE_MARK),
            h.meta(name="viewport", content=_VIEWPORT),
            h.meta(http_equiv="Content-Security-Policy", content=_NO_NETWORK),
            h.title[title],
            h.style[Markup(assets.styles() + _static("page.css"))],
        ],
        h.body(data_game=rules.game.name, data_page=contents.digest, data_pieces=len(pieces))[
            _frame(contents, {**contents.licences, "Inter, the font": licences}),
            h.script[Markup(assets.script() + _static("keeping.js") + _static("page.js"))],
            pieces,
        ],
    ]
    return render(page).encode(errors="replace")


@functools.lru_cache(16)
def _compressed(data: bytes) -> bytes:
    """It takes most of the time of a share, and all but the game is the same in the next."""
    return gzip.compress(data, compresslevel=7, mtime=0)


def _frame(contents: PageContents, licences: Mapping[str, str]) -> h.Node:
    rules, baseline = contents.rules, contents.baseline
    tabs = {RULES: _rulebook(contents)}
    if rules != baseline or rules.notes:
        told = changes.in_values(rules, baseline, "These are the original rules.")
        text = as_html(told), book_text(changes.in_words(rules, baseline))
        tabs[CHANGES] = h.div(".wb-leaf.wb-rulebook")[h.h2["What has changed"], prose(text)]
    waiting = h.div(".wb-leaf.wb-waiting")[remarks("This opens once the game has loaded.")]
    tabs |= dict.fromkeys([*[LEARN] * contents.has_lessons, PLAY, FEEDBACK], waiting)
    links = [h.a(href=f"#{title.lower()}")[title] for title in tabs]
    header = h.header(".wb-shell.wb-page-header")[
        h.h1[title_of(rules.game), rules.name and [" ", h.span(".wb-soft")[rules.name]]],
        h.nav(aria_label="Parts of this page")[links],
        h.div(".wb-loading", role="status")[h.small(".wb-soft"), bar(0)],
        h.div(".wb-trouble", role="alert"),
        h.noscript[callout("", _NO_SCRIPT, tone="news")],
    ]
    shown = [
        h.section(".wb-shell.wb-page-tab", id=title.lower(), data_tab=title, aria_label=title)[
            h.div(".wb-live"),
            h.div(".wb-still")[still],
            title == RULES and _about(licences),
        ]
        for title, still in tabs.items()
    ]
    return header, h.main[shown]


def _rulebook(contents: PageContents) -> h.Node:
    """It has the live one's measures, so that nothing moves when that takes its place."""
    search = h.input(type="search", placeholder="Find a rule or a card…", aria_label="Find")
    tools = h.fieldset(".wb-book-tools", disabled=True)[line(search, h.button["Contents"])]
    key = contents.rules != contents.baseline and book_key("Usual", "Here")
    return h.div(".wb-leaf.wb-rulebook")[
        tools, h.div(".wb-book-top")[key], book_text(contents.book.blocks)
    ]


def _about(licences: Mapping[str, str]) -> h.Node:
    said = remarks(
        "This page was made with Rules Workbench. It holds the game's own rules as Python source, "
        "and runs them in your browser. It uses no network. Your games stay in this browser."
    )
    texts = [fold(title, h.pre(".wb-code")[text]) for title, text in licences.items()]
    return h.footer(".wb-leaf")[box(fold("About this page, and its licences", said, texts))]


def _static(name: str) -> str:
    return (_STATIC / name).read_text(encoding="utf-8")
