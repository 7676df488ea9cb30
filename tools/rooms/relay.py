"""A real Nostr relay on 127.0.0.1, for tests and for trying rooms without the internet.

python3 -m tools.rooms.relay 7777
"""

from __future__ import annotations

import asyncio
import sys

from nostr_sdk import LocalRelayBuilder, RateLimit


async def serve(port: int) -> None:
    limit = RateLimit(max_reqs=100, notes_per_minute=6000)
    relay = LocalRelayBuilder().addr("127.0.0.1").port(port).rate_limit(limit).build()
    await relay.run()
    print(f"ws://127.0.0.1:{port}", flush=True)
    await asyncio.Event().wait()


if __name__ == "__main__":
    asyncio.run(serve(int(sys.argv[1])))
