import time
from datetime import datetime, timedelta
from random import Random

import pytest

from shashki.learn.schedule import Card
from shashki.learn.standing import DAY, day_of

pytestmark = pytest.mark.skipif(not hasattr(time, "tzset"), reason="the time zone cannot be set")
ZONES = ("UTC0", "ALMT-5", "LINT-14", "CET-1CEST,M3.5.0,M10.5.0/3", "PST8PDT,M3.2.0,M11.1.0")


@pytest.fixture(params=ZONES, autouse=True)
def _zone(request):
    with pytest.MonkeyPatch.context() as patch:
        patch.setenv("TZ", request.param)
        time.tzset()
        yield
    time.tzset()


def at(local):
    return int(local.timestamp() * 1000)


def test_what_is_failed_at_20_00_is_due_at_09_00():
    card = Card().failed(at(datetime(2027, 1, 10, 20)))
    assert card.days_left(at(datetime(2027, 1, 10, 23, 59))) == 1
    assert card.is_due(at(datetime(2027, 1, 11, 9)))


def test_every_wait_ends_at_a_midnight_whatever_the_hour_and_the_season():
    random = Random(1)
    for _ in range(300):
        moment = datetime(2027, 1, 1) + timedelta(minutes=random.randrange(365 * 1440))
        card = Card().failed(at(moment))
        for wait in (1, 3, 7, 21):
            assert card.days_left(at(moment)) == wait
            midnight = moment.replace(hour=0, minute=0) + timedelta(days=wait)
            assert (card.days_left(at(midnight) - 1), card.is_due(at(midnight))) == (1, True)
            moment = midnight + timedelta(minutes=random.randrange(1440))
            card = card.passed(at(moment))
        assert card == Card(4)


def test_card_that_a_released_version_set_for_the_afternoon_is_due_that_morning():
    evening = at(datetime(2027, 1, 10, 20))
    card = Card(0, evening + DAY - DAY // 4)
    assert (card.is_due(evening), card.is_due(at(datetime(2027, 1, 11, 9)))) == (False, True)


def test_time_beyond_any_calendar_is_due_at_once():
    assert day_of(2**53 - 1) > day_of(2**44)
    assert Card(0, 2**53 - 1).is_due(at(datetime(2027, 1, 10)))
