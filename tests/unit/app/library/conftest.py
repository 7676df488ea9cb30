import pytest

from players import Player


@pytest.fixture
def here():
    return Player()


@pytest.fixture
def there():
    return Player()
