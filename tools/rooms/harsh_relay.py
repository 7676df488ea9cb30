"""Relays on 127.0.0.1 that behave as badly as public ones. Each path is a relay of its own.

python3 -m tools.rooms.harsh_relay 7777

A path names its habits, as in ws://127.0.0.1:7777/any-name/sign_in,late=0.5 (see `RelayModel`).
"""

from __future__ import annotations

import asyncio
import json
import sys
import time
from contextlib import closing, suppress
from functools import cache
from typing import Any

from nostr_sdk import Event as SignedEvent
from websockets.asyncio.server import ServerConnection, broadcast, serve
from websockets.exceptions import ConnectionClosed

from tools.rooms.relay_model import RelayClient, RelayModel


@cache
def _model(path: str) -> RelayModel:
    habits: dict[str, Any] = {}
    for habit in filter(None, path.rpartition("/")[2].split(",")):
        name, _, value = habit.partition("=")
        habits[name] = f"{value}: no" if name.endswith("refusal") else float(value or 1)
    return RelayModel(**habits)


async def _connected(socket: ServerConnection) -> None:
    relay = _model(socket.request.path if socket.request else "")

    def send(*message: object) -> None:
        broadcast([socket], json.dumps(message))

    with (
        closing(RelayClient(relay, send, socket.transport.close)) as client,
        suppress(ConnectionClosed),
    ):
        async for text in socket:
            await asyncio.sleep(relay.late)
            verb, event, *_ = json.loads(text)
            if verb in ("EVENT", "AUTH") and not SignedEvent.from_json(json.dumps(event)).verify():
                send("OK", event["id"], False, "invalid: bad signature")
            else:
                client.handle(str(text), time.time())


async def main(port: int) -> None:
    async with serve(_connected, "127.0.0.1", port) as server:
        await server.serve_forever()


if __name__ == "__main__":
    asyncio.run(main(int(sys.argv[1])))
