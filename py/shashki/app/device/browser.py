"""Telling a messenger's built-in browser from a real one."""

from __future__ import annotations

import re
from typing import NamedTuple

#: Android's WebView, and the apps that name themselves.
_IN_APP = r"; wv\)|FBA[NV]|FB_IAB|Instagram|\bLine/|MicroMessenger|Telegram|Snapchat"
#: A user agent also names those further down its list.
_NAMES = (
    ("iPhone", "iPad", "Android", "Windows", "Mac", "Linux"),
    ("Firefox", "YaBrowser", "Chrome", "Safari"),
)


class Browser(NamedTuple):
    user_agent: str
    #: An iPad calls itself a Mac, and only its touch screen tells them apart.
    touch: bool = False
    #: Whether it runs from the Home Screen or as an installed app.
    installed: bool = False
    #: Telegram keeps the usual user agent, and shows itself by objects in the page.
    telegram: bool = False

    @property
    def ios(self) -> bool:
        mac = "Macintosh" in self.user_agent
        return bool(re.search("iPhone|iPad|iPod", self.user_agent)) or (mac and self.touch)

    @property
    def in_app(self) -> bool:
        """Such a browser may drop downloads without a word, and its storage is short-lived."""
        web_view = self.ios and "Safari/" not in self.user_agent
        named = self.telegram or bool(re.search(_IN_APP, self.user_agent))
        return not self.installed and (web_view or named)

    @property
    def forgets(self) -> bool:
        """Safari clears a site that has not been visited for a week or more, unless installed."""
        safari = "Safari/" in self.user_agent and "Chrome/" not in self.user_agent
        return self.in_app or (not self.installed and (self.ios or safari))

    @property
    def name(self) -> str:
        """What the device is called until the player names it.

        >>> Browser("Mozilla/5.0 (Linux; Android 10; K) Chrome/140.0 Safari/537.36").name
        'Android, Chrome'
        """
        found = (next((n for n in names if n in self.user_agent), "") for names in _NAMES)
        return ", ".join(filter(None, found))
