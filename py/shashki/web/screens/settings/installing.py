"""How to install the app in this browser."""

from __future__ import annotations

from js import shashki

from shashki.web.platform.device import this_browser
from shashki.web.ui.controls import button
from shashki.web.ui.html import Child, h
from shashki.web.ui.i18n import _


def _install() -> None:
    shashki.install()


def install_section() -> Child:
    browser = this_browser()
    if browser.installed:
        return None
    why = _("Installed, Shashki opens with one tap, and your games are less likely to be cleared.")
    move = _("Its games are kept apart from these. A backup carries them over.")
    steps: Child
    if browser.in_app:
        steps = h("p", _("First choose “Open in browser” in this app's menu."), " ", move)
    elif shashki.canInstall():
        steps = button(_("Install"), _install, kind="primary", image="i-download")
    elif browser.ios:
        listed = (
            _("Tap Share: the square with an arrow. It may be in the ••• menu."),
            _("Choose “Add to Home Screen”."),
            _("Open Shashki from the Home Screen."),
        )
        steps = h("ol", [h("li", step) for step in listed]), h("p.hint", move)
    else:
        steps = h("p", _("Look for “Install” or “Add to Home screen” in the browser's menu."))
    return h("section.sheet", h("h2", _("Install the app")), h("p", why), steps, id="install")
