"""Checking the connection, and the device's clock."""

import json

import pytest

from shashki.net.check import CheckResult, ConnectionCheck
from shashki.net.config import NetworkConfig
from shashki.net.skew import HostTime, clock_skew
from tools.rooms.relay_model import RelayModel
from tools.rooms.simulated_network import SimulatedTransport, Simulation


def checked(relay, *, internet=True, clock_error=0):
    world = Simulation(relays=[relay])
    world.internet = internet
    config = NetworkConfig(tuple(world.relays), ({"urls": "stun:server"},))
    check = ConnectionCheck(SimulatedTransport(world, clock_error), config)
    world.tickers.append(check.tick)
    world.wait(1)
    assert not relay.dials
    check.start()
    assert world.wait_until(lambda: CheckResult.TRYING not in check.results, 20)
    world.wait(1)
    assert not relay.clients
    return [result.value for result in check.results]


@pytest.mark.parametrize(
    ("habits", "result"),
    [
        ({}, "works"),
        ({"sign_in": True}, "works"),
        ({"private_mail": True}, "works"),
        ({"freezes": 20_000}, "stalls"),
        ({"forgets": 1}, "forgets"),
        ({"refusal": "blocked: no"}, "refuses"),
        ({"refusal": "http"}, "no-answer"),
        ({"mail_refusal": "rate-limited: no"}, "busy"),
    ],
    ids=str,
)
def test_each_habit_of_a_relay_has_its_result(habits, result):
    assert checked(RelayModel(**habits)) == [result, "works"]


def test_no_network_and_a_wrong_clock_are_named():
    assert checked(RelayModel(), internet=False) == ["no-answer", "no-answer"]
    assert checked(RelayModel(), clock_error=3600)[0] == "wrong-clock"


def test_check_sends_over_20_kb_in_three_events():
    checked(relay := RelayModel())
    assert len(relay.taken) == 3
    # Deflate takes Base64 back to three quarters of its length.
    assert len(json.dumps(relay.taken)) * 3 / 4 > 21_000


@pytest.mark.parametrize("error", [0, -3600, -300, 300, 86_400])
@pytest.mark.parametrize("age", [0, 500])
@pytest.mark.parametrize("current_date", [True, False], ids=["GitHub Pages", "RFC 9111"])
async def test_skew_is_the_devices_error_on_either_kind_of_cache(error, age, current_date):
    now = cached_at = 1_800_000_000

    async def ask_after(seconds):
        nonlocal now
        now += seconds
        date = int(now) if current_date or not age else cached_at - age
        return HostTime(date, age and age + int(now - cached_at), now + error)

    assert await clock_skew(ask_after) == pytest.approx(-error, abs=2)
