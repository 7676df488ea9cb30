"""The players of this browser."""

from __future__ import annotations

from shashki.app.device.profiles import Profiles, storage_name
from shashki.web.platform.storage import BrowserLocalStorage


def device_profiles() -> Profiles:
    return Profiles(BrowserLocalStorage(storage_name("")))
