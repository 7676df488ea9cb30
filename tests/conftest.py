import os
from pathlib import Path

import pytest
from hypothesis import settings

settings.register_profile("seeded", derandomize=True, deadline=None, database=None)
settings.load_profile("seeded")


@pytest.fixture(scope="session")
def reference_data():
    """The folder of reference positions and real games, which is kept outside the project."""
    folder = os.environ.get("SHASHKI_TEST_DATA")
    if not folder:
        pytest.skip("SHASHKI_TEST_DATA does not name the folder of reference data")
    return Path(folder)


@pytest.fixture
def on_request():
    if not os.environ.get("SHASHKI_LONG_TESTS"):
        pytest.skip("a long test: set SHASHKI_LONG_TESTS=1")
