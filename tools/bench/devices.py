"""What linked devices cost: on a relay, in a day's traffic, and in the wait for a join."""

from __future__ import annotations

import asyncio
import json
import time
from contextlib import closing
from pathlib import Path
from random import Random
from tempfile import TemporaryDirectory

from playwright.sync_api import sync_playwright

from tools.bench.rig import show
from tools.browser.tab import PHONE, Tab
from tools.devices.world import DeviceWorld
from tools.devices.year import use
from tools.rooms.rig import Rig
from tools.site import ROOT

#: Games, mistakes and puzzles.
_YEAR = 300, 200, 1_000
_SENT = "text=Your changes are on a relay"


async def _on_a_relay(years: int) -> None:
    world, random = DeviceWorld(), Random(1)
    relay, phone, laptop = world.relays["ws://relay0"], world.add("phone"), world.add("laptop")
    await phone.store.commit(list(use(random, *(years * count for count in _YEAR))))
    began = time.process_time()
    secret = await phone.link()
    await world.settle()
    left_out = len(phone.sync.own.left_out)
    phone.close()
    await laptop.join(secret)
    await world.settle()
    size = sum(len(json.dumps(copies[-1])) for copies in relay.stored.values())
    seconds = time.process_time() - began
    show(
        f"{years} × a year's use",
        f"{size / 1e3:.0f} kB, {left_out} records left out, {seconds:.1f} s of CPU",
    )
    for way, seconds_apart in (("in three bursts", 0), ("a change every 30 s", 30)):
        before = len(relay.taken)
        for _sitting in range(3):
            for change in use(random, 1, 2, 7):
                await laptop.store.commit([change])
                await world.run(seconds_apart, 1)
            await world.settle()
        day = relay.taken[before:]
        show(
            f"  then a day's 30 records, {way}",
            f"{len(day)} events, {len(json.dumps(day)) / 1e3:.0f} kB",
        )


def _join() -> None:
    texts: dict[str, str] = {}
    for change in use(Random(1), *_YEAR):
        texts |= {change.kind.prefix + change.id: change.text or ""}
        texts |= change.kind.derived(change.id, change.value)
    with (
        TemporaryDirectory() as scratch,
        sync_playwright() as playwright,
        closing(Rig(playwright, ROOT / "dist", Path(scratch))) as bench,
    ):
        site = bench.site()
        first, second = (Tab(bench.device(locale="en", **PHONE).new_page(), site) for _ in range(2))
        first.open("#/settings/devices").write(texts)
        began = time.perf_counter()
        first.page.click("#link-device")
        link = first.page.input_value("#device-link")
        first.page.wait_for_selector(_SENT)
        show("a year's use reaches a relay", f"{time.perf_counter() - began:.1f} s")
        first.page.close()
        second.open(link.removeprefix(site))
        began = time.perf_counter()
        second.page.click("#confirm")
        second.page.wait_for_selector(_SENT)
        seconds = time.perf_counter() - began
        if missing := texts.keys() - second.records().keys():
            raise RuntimeError(f"{len(missing)} records did not come")
        show("and joins an empty browser", f"{seconds:.1f} s")


def run() -> None:
    for years in (1, 10):
        asyncio.run(_on_a_relay(years))
    _join()
