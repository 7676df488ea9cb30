"""The page's entry point."""

from __future__ import annotations

from js import shashki


async def start() -> None:
    try:
        # Imported here so that a failure is shown on the loading screen.
        from shashki.web.platform import bundles
        from shashki.web.shell import Shell

        bundles.add_catalogues("core")
        await Shell().start()
    except Exception as error:
        shashki.fail("start", repr(error))
        raise
    await shashki.whenCached
    await bundles.take_cached_rest()
