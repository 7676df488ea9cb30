import base64
import shutil
from importlib.util import find_spec

import pytest

from tools.browser.tab import DESKTOP, Tab
from tools.rooms.friends import Friends
from tools.rooms.home import Home
from tools.rooms.rig import Rig
from tools.site import ROOT


@pytest.fixture(scope="package")
def rig(playwright, tmp_path_factory):
    rig = Rig(playwright, ROOT / "dist", tmp_path_factory.mktemp("rooms"))
    yield rig
    rig.close()


@pytest.fixture
def make_friends(rig):
    """Takes what config.json is to say. The test fails if any tab meets an uncaught error."""
    made = []

    def make(**config):
        made.append(Friends(rig, **config))
        return made[-1]

    yield make
    for friends in made:
        friends.close()
    assert not [error for friends in made for tab in friends.tabs for error in tab.errors]


@pytest.fixture
def friends(make_friends):
    """Two friends who have met, connected directly."""
    friends = make_friends()
    friends.invite()
    friends.join()
    return friends


@pytest.fixture(scope="package")
def second_relay(rig):
    if not find_spec("nostr_relay"):
        pytest.skip("nostr-relay does not run on this system")
    return rig.second_relay()


@pytest.fixture
def make_home(on_request, rig):
    if not (rig.machine.isolated and shutil.which("nft") and shutil.which("turnserver")):
        pytest.skip("needs network namespaces, nftables and coturn")
    homes = []

    def make(**router):
        homes.append(Home(rig, **router))
        return homes[-1]

    yield make
    for home in homes:
        home.close()


@pytest.fixture
def show_to_camera(rig):
    """Puts a picture of an element before every page's camera."""

    def show(element, side=480):
        grey = element.page.evaluate(
            """async ([png, side]) => {
              const bytes = Uint8Array.from(atob(png), (char) => char.charCodeAt(0));
              const context = new OffscreenCanvas(side, side).getContext("2d");
              context.drawImage(await createImageBitmap(new Blob([bytes])), 0, 0, side, side);
              const pixels = context.getImageData(0, 0, side, side).data;
              const green = pixels.filter((_, i) => i % 4 === 1);
              return Array.from(green, (level) => String.fromCharCode(level)).join("");
            }""",
            [base64.b64encode(element.screenshot()).decode(), side],
        )
        header = f"YUV4MPEG2 W{side} H{side} F5:1 Ip A1:1 C420jpeg\nFRAME\n".encode()
        rig.camera.write_bytes(header + grey.encode("latin-1") + b"\x80" * (side * side // 2))

    return show


@pytest.fixture
def device(rig):
    """Gives a tab in a browser profile of its own."""
    tabs = []

    def make(site, size=DESKTOP):
        tabs.append(Tab(rig.device(locale="en", **size).new_page(), site))
        return tabs[-1]

    yield make
    for tab in tabs:
        tab.page.context.close()
    assert not [error for tab in tabs for error in tab.errors]
