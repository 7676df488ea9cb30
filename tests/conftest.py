import asyncio
import inspect
import os
from concurrent.futures import ThreadPoolExecutor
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


@pytest.hookimpl(tryfirst=True)
def pytest_pyfunc_call(pyfuncitem):
    """Run `async def` tests, in a thread, since Playwright keeps a loop running in this one."""
    if not inspect.iscoroutinefunction(pyfuncitem.obj):
        return None
    names = inspect.signature(pyfuncitem.obj).parameters
    test = pyfuncitem.obj(**{name: pyfuncitem.funcargs[name] for name in names})
    with ThreadPoolExecutor(1) as thread:
        thread.submit(asyncio.run, test).result()
    return True
