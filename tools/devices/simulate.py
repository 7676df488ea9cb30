"""Seeded schedules of three linked devices: python -m tools.devices.simulate [COUNT [FIRST]]

Each has edits, deletions, backups and restores, wrong clocks, crashes in mid-step, withdrawn links,
and relays that forget, refuse or serve old copies. Then all must end with the same records, with
no edit lost and nothing deleted back.
"""

from __future__ import annotations

import asyncio
import sys
from contextlib import suppress
from random import Random
from unittest.mock import patch

from shashki.app.devices import packing
from shashki.app.devices.service import JoinResult
from tools.devices.edits import Edits
from tools.devices.world import Device, DeviceWorld
from tools.rooms.relay_model import RelayModel

_YEAR, _STEPS = 365 * 24 * 60 * 60, 20
#: Long enough for a relay's answer, and so that few steps pass a wait.
_TICK = 1.0


class Schedule:
    def __init__(self, seed: int) -> None:
        self._seed, self.random = seed, (random := Random(seed))
        self.relays = [RelayModel(random=random) for _ in range(random.choice((1, 1, 2)))]
        self.world, self.edits = DeviceWorld(seed, self.relays), Edits(random)
        self.devices = [self.world.add(name) for name in ("phone", "laptop", "tablet")]
        self._backups: list[tuple[str, set[str]]] = []

    async def faults(self) -> list[str]:
        # A few edits fill a smaller head, so that shards are written too.
        with (
            patch.object(packing, "_HEAD_BYTES", self.random.choice((200, 600, 2_000))),
            patch("os.urandom", Random(self._seed).randbytes),
        ):
            return await self._run()

    async def _run(self) -> list[str]:
        random, world = self.random, self.world
        for _ in range(random.randrange(6)):
            device = random.choice(self.devices)
            await self.edits.make(device.store, device.records())
        await self._link_all()
        for relay in self.relays:
            relay.forgets, relay.stale = random.choice((0, 0.3)), random.choice((0, 0.5))
        for _ in range(_STEPS):
            await self._step(random.choice(self.devices))
        for relay in self.relays:
            relay.forgets = relay.stale = 0
        for device in self.devices:
            device.close()
            await device.open()
        calm = await world.settle(900, _TICK) and await world.settle(900, _TICK)
        first, *others = (each.records() for each in self.devices)
        found = [] if calm else ["the devices never came to rest"]
        found += [
            f"unequal: {key}"
            for each in others
            for key in {*first, *each}
            if first.get(key) != each.get(key)
        ]
        return [*found, *self.edits.faults(first)]

    async def _link_all(self) -> None:
        secret = await self.devices[0].link()
        for device in self.devices[1:]:
            assert await device.join(secret) is JoinResult.JOINED
        await self.world.until(
            lambda: all(len(d.sync.members.devices) == 2 for d in self.devices), 30, _TICK
        )
        for device in self.devices:
            device.close()

    async def _step(self, device: Device) -> None:
        random, chance = self.random, self.random.random()
        if chance < 0.5:
            await self.edits.make(device.store, device.records())
        elif chance < 0.72:
            await device.open()
            await self.world.run(random.choice((2, 4, 10)), _TICK)
            if random.random() < 0.7:
                device.close()
        elif chance < 0.8:
            await self._crash(device)
        elif chance < 0.85:
            self._backups.append((await device.back_up(), set(device.records())))
        elif chance < 0.9 and self._backups:
            backup, keys = random.choice(self._backups)
            await device.restore(backup)
            self.edits.restored(keys)
        elif chance < 0.94:
            device.clock_error = random.choice((-_YEAR, -100, 0, 100, _YEAR))
        elif chance < 0.98:
            stored = random.choice(self.relays).stored
            for slot in random.sample(list(stored), random.randint(0, len(stored))):
                del stored[slot]
        else:
            await (await device.open()).remove()

    async def _crash(self, device: Device) -> None:
        async def work() -> None:
            await device.open()
            await self.world.run(4, _TICK)

        task = asyncio.ensure_future(work())
        for _ in range(self.random.randrange(120)):
            if not task.done():
                await asyncio.sleep(0)
        task.cancel()
        with suppress(asyncio.CancelledError):
            await task
        for each in self.devices:
            each.close()


def main() -> None:
    count, first = (int(each) for each in (*sys.argv[1:], *("1000", "0")[len(sys.argv) - 1 :]))
    failed = 0
    for seed in range(first, first + count):
        if faults := asyncio.run(Schedule(seed).faults()):
            failed += 1
            print(f"seed {seed}: {'; '.join(faults)}", flush=True)
    print(f"{count - failed} passed, {failed} failed")
    sys.exit(bool(failed))


if __name__ == "__main__":
    main()
