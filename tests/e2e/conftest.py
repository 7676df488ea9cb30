import pytest
from playwright.sync_api import sync_playwright

from tools.browser import chromium
from tools.browser.host import Host
from tools.browser.tab import DESKTOP, Tab
from tools.site import ROOT


@pytest.fixture(scope="session")
def playwright():
    with sync_playwright() as playwright:
        yield playwright


@pytest.fixture(scope="session")
def browser(playwright):
    browser = chromium.launch(playwright)
    yield browser
    browser.close()


@pytest.fixture
def host():
    assert (ROOT / "dist/index.html").exists(), "build the site first: python3 build.py"
    host = Host(ROOT / "dist")
    yield host
    host.close()


@pytest.fixture
def new_tab(browser, host):
    """Opens a tab in a new profile, or `beside` another in its profile.

    The test fails if any tab meets an uncaught error or asks another origin for a file. The
    service worker is blocked unless `service_workers="allow"`, which saves caching the site.
    """
    tabs, foreign = [], []

    def note(request):
        if not request.url.removeprefix("blob:").startswith(("data:", "http://127.0.0.1:")):
            foreign.append(request.url)

    def open_tab(beside=None, **options):
        if beside:
            context = beside.page.context
        else:
            usual = {**DESKTOP, "locale": "en", "service_workers": "block"}
            context = browser.new_context(**usual | options)
            context.on("request", note)
        tabs.append(Tab(context.new_page(), host.url))
        return tabs[-1]

    yield open_tab
    for context in {tab.page.context for tab in tabs}:
        context.close()
    assert not foreign
    assert not [error for tab in tabs for error in tab.errors]


@pytest.fixture
def tab(new_tab):
    return new_tab()
