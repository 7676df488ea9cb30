import pytest

from shashki.app.devices.service import JoinResult
from tools.devices.world import DeviceWorld


@pytest.fixture
def world():
    return DeviceWorld()


@pytest.fixture
def relay(world):
    return world.relays["ws://relay0"]


@pytest.fixture
def phone(world):
    return world.add("phone")


@pytest.fixture
def laptop(world):
    return world.add("laptop")


@pytest.fixture
def link_all(world):
    async def link(first, *others):
        secret = await first.link()
        for other in others:
            assert await other.join(secret) is JoinResult.JOINED
        assert await world.settle()
        return secret

    return link
