import subprocess
import sys

import pytest
from playwright.sync_api import expect

from tools.browser.tab import Tab
from tools.site import ROOT


@pytest.mark.parametrize("source", ["wheel", "git"])
def test_installed_elsewhere_it_serves_the_app(on_request, browser, tmp_path, monkeypatch, source):
    """Installs what is committed, so that the checkout's own dist/ is left alone."""
    monkeypatch.delenv("PYTHONPATH", raising=False)
    monkeypatch.chdir(tmp_path)
    subprocess.run([sys.executable, "-m", "venv", "env"], check=True)
    pip, wanted = ["env/bin/python", "-m", "pip", "--quiet"], f"git+{ROOT.as_uri()}"
    if source == "wheel":
        subprocess.run(["git", "clone", "--quiet", ROOT, "clone"], check=True)
        subprocess.run([*pip, "wheel", "./clone"], check=True)
        (wanted,) = tmp_path.glob("shashki-*.whl")
    subprocess.run([*pip, "install", wanted], check=True)

    command = ["env/bin/shashki", "serve", "--port", "0"]
    with subprocess.Popen(command, stdout=subprocess.PIPE, text=True) as server:
        try:
            address = server.stdout.readline().split()[-1]
            with browser.new_context(locale="en", service_workers="block") as context:
                tab = Tab(context.new_page(), address).open("#/play/computer")
                tab.play("c3-d4")
                expect(tab.page.locator(".moves .move")).to_have_count(2)
        finally:
            server.terminate()
