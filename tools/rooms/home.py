"""A browser behind a home router. The rig's namespace stands for the internet."""

from __future__ import annotations

from collections.abc import Iterator
from contextlib import contextmanager
from itertools import count
from typing import Any

from playwright.sync_api import BrowserContext

from tools.rooms.machine import Machine
from tools.rooms.rig import Rig

#: Where the rig's servers listen for homes. All addresses here exist only in the namespaces.
PUBLIC = "198.18.0.1"
_FORWARD = "echo 1 > /proc/sys/net/ipv4/ip_forward"
_HOSTS = (
    f"--host-resolver-rules=MAP * ~NOTFOUND, EXCLUDE 127.0.0.1, EXCLUDE {PUBLIC}, EXCLUDE *.local"
)
_numbers = count(1)


class Home:
    """The router lets in only replies. A `symmetric` one picks a new port for each destination."""

    def __init__(self, rig: Rig, *, symmetric: bool = False) -> None:
        number = next(_numbers)
        self._router, self._lan = router, lan = Machine(rig.machine), Machine(rig.machine)
        rig.machine.configure(f"""{_FORWARD}
            ip address replace {PUBLIC}/32 dev lo
            ip link add home{number} up type veth peer name wan netns {router.pid}
            ip address add 198.18.{number}.1/24 dev home{number}""")
        router.configure(f"""{_FORWARD}
            ip address add 198.18.{number}.2/24 dev wan
            ip link set wan up
            ip route add default via 198.18.{number}.1
            ip link add lan up type veth peer name wifi netns {lan.pid}
            ip address add 192.168.{number}.1/24 dev lan
            nft add table ip router
            nft add chain ip router out '{{ type nat hook postrouting priority 100; }}'
            nft add rule ip router out oifname wan masquerade {"fully-random" * symmetric}
            nft add chain ip router in '{{ type filter hook input priority 0; }}'
            nft add rule ip router in iifname wan drop""")
        lan.configure(f"""ip address add 192.168.{number}.2/24 dev wifi
            ip link set wifi up
            ip route add default via 192.168.{number}.1""")
        rig.serve_site(lan)
        self._browser = lan.browser(rig.playwright, rig.scratch, [_HOSTS])

    def device(self, **options: Any) -> BrowserContext:
        """As for a player, its pages see the local address only as an mDNS name."""
        return self._browser.new_context(
            service_workers="block", reduced_motion="reduce", **options
        )

    @contextmanager
    def outage(self) -> Iterator[None]:
        """The router drops every packet of this home, telling nobody."""
        self._router.configure("""nft add table ip outage
            nft add chain ip outage cut '{ type filter hook forward priority 0; policy drop; }'""")
        try:
            yield
        finally:
            self._router.configure("nft delete table ip outage")

    def close(self) -> None:
        self._lan.close()
        self._router.close()
