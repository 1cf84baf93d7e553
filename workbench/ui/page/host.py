"""A shared page's tabs, each with a feed of its own. sharing/static/worker.js runs one `Host`."""

import asyncio
import json
from collections.abc import Callable
from typing import Any

from workbench.engine.play.history import Move
from workbench.screen.live_html import Feed, LiveHtml, Message

from .feedback_tab import FeedbackTab
from .guest import FEEDBACK, LEARN, PLAY, RULES, Guest
from .play_tab import PlayTab
from .reading import RulesTab, learn_tab
from .sitting import Sitting


def start(kept: str, post: Callable[[str], object]) -> Callable[[str], None]:
    """Both ways, a message is JSON. It returns where to send the page's."""
    host = Host(Guest.arriving(json.loads(kept), lambda message: post(json.dumps(message))))
    return lambda text: host.receive(json.loads(text))


class Host:
    def __init__(self, guest: Guest) -> None:
        self.guest, self.sitting = guest, Sitting(guest)
        self.session, self.play = self.sitting.session, PlayTab(self.sitting)
        self._makers: dict[str, Callable[[], LiveHtml]] = {
            PLAY: lambda: self.play,
            RULES: lambda: RulesTab(guest, self.session),
            LEARN: lambda: learn_tab(guest),
            FEEDBACK: lambda: FeedbackTab(self.sitting, self._edit_comment),
        }
        self._feeds: dict[str, Feed] = {}
        self._shown, self._due, self._loop = "", False, asyncio.get_event_loop()
        self.session.watch(self._show_rule, "rule")

    def receive(self, message: Message) -> None:
        """Each names its `tab`. One with `shown` says that the reader has turned to it."""
        tab = message.pop("tab")
        if "rule" in message:  # A link in a text that is not live.
            self.session.show_rule(message["rule"])
        elif "shown" in message:
            self._tell(self._shown, "on_hide")
            self._shown = tab
            if tab in self._makers:
                self.tab(tab)
                self._tell(tab, "on_show")
        else:
            self._feeds[tab].receive(message)
        self._flush()

    def tab(self, title: str) -> Any:
        if title not in self._feeds:
            self._feeds[title] = Feed(self._makers[title](), self._wake)
        return self._feeds[title].root

    def _tell(self, title: str, method: str) -> None:
        if title in self._feeds:
            getattr(self.tab(title), method, bool)()

    def _show_rule(self) -> None:
        if self.session.wanted_rule and self._shown == PLAY:
            self.tab(RULES).open_from_play()

    def _edit_comment(self, move: Move) -> None:
        self.sitting.choosing = False
        self.session.changed("place")
        self.play.comment.close()
        self.play.comment.open(move)
        self.guest.go_to(PLAY)

    def _wake(self, at_once: bool = False) -> None:
        if not self._due:
            self._due = True
            self._loop.call_soon_threadsafe(self._flush)

    def _flush(self) -> None:
        self._due = False
        for tab, feed in self._feeds.items():
            if found := feed.news():
                news, files = found
                self.guest.post({"tab": tab, "news": news, "files": [x.decode() for x in files]})
