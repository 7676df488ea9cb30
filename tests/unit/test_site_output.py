"""Parts of the build that can be checked without a browser."""

import gzip
import re
import threading
from contextlib import closing
from functools import partial
from http.client import HTTPConnection

import pytest

from shashki.cli.serve import Handler, Server
from tools.site import NODE_MODULES, PACKAGE, bytecode, catalogues, metadata, runtime
from tools.site.compression import write_copies
from tools.site.output import Site, archive
from tools.site.rules_pages import write_rules_pages
from tools.site.wheel_hook import leave_out_tables


@pytest.fixture
def site(tmp_path):
    return Site(tmp_path)


def served(site, name, accepted="identity"):
    with Server(("127.0.0.1", 0), partial(Handler, directory=str(site.folder))) as server:
        threading.Thread(target=server.handle_request).start()
        with closing(HTTPConnection("127.0.0.1", server.server_port)) as connection:
            connection.request("GET", f"/{name}", headers={"Accept-Encoding": accepted})
            response = connection.getresponse()
            return response.headers, response.read()


@pytest.mark.parametrize("name", runtime.PYODIDE_PATCHES)
def test_a_pyodide_that_the_ios_guard_does_not_fit_ends_the_build(name):
    text = (NODE_MODULES / "pyodide" / name).read_text("utf-8")
    assert "iPhone" in runtime.patched(name, text, runtime.PYODIDE_PATCHES[name])
    changed = re.sub("getPyEMTrampolinePtr|WebAssembly.compile", "renamed", text)
    with pytest.raises(SystemExit, match="0 times instead of 1"):
        runtime.patched(name, changed, runtime.PYODIDE_PATCHES[name])


def test_a_character_set_that_the_app_names_is_in_the_first_download(tmp_path):
    source = tmp_path / "reader.py"
    source.write_text('NAMES = "windows-1252", "koi8-r", "machine"\ndef read():\n    import csv\n')
    assert bytecode._standard_imports([source]) == {"encodings.cp1252", "encodings.koi8_r", "csv"}


def test_with_its_address_each_rules_page_names_itself_and_the_others(site, monkeypatch):
    monkeypatch.setenv("SHASHKI_SITE_URL", "https://example.org/game")
    write_rules_pages(site, metadata.site_address(), "")
    page = site.read("rules-kk.html").decode()
    assert '<html lang="kk">' in page
    assert "<title>Орыс дойбысының ережелері</title>" in page
    assert 'rel="canonical" href="https://example.org/game/rules-kk.html"' in page
    assert '"og:image" content="https://example.org/game/icons/preview.png"' in page
    assert dict(re.findall(r'hreflang="(.*?)" href="https://example.org/game/(.*?)"', page)) == {
        "ru": "rules-ru.html",
        "kk": "rules-kk.html",
        "en": "rules-en.html",
        "x-default": "rules-en.html",
    }
    assert site.read("sitemap.xml").count(b"<loc>") == 4
    contents = re.findall(r'href="#(rule-.*?)"', page)
    assert contents == re.findall(r'<section[^>]* id="(.*?)"', page) != []


def test_without_its_address_nothing_claims_one(site):
    write_rules_pages(site, "", "")
    assert site.names() == ["rules-en.html", "rules-kk.html", "rules-ru.html"]
    assert not re.search(r'rel="(canonical|alternate)"|og:url', site.read("rules-ru.html").decode())


@pytest.mark.parametrize("address", ["example.org", "ftp://example.org/", "https://a.org/#/play"])
def test_an_unusable_address_is_refused(monkeypatch, address):
    monkeypatch.setenv("SHASHKI_SITE_URL", address)
    with pytest.raises(SystemExit, match="SHASHKI_SITE_URL must be"):
        metadata.site_address()


@pytest.mark.parametrize(
    ("accepted", "encoding", "sent"),
    [
        ("gzip, deflate, br", "br", "big.wasm.br"),
        ("gzip, br;q=0", "gzip", "big.wasm.gz"),
        ("identity", None, "big.wasm"),
    ],
)
def test_serve_sends_the_smallest_copy_that_the_browser_accepts(site, accepted, encoding, sent):
    site.write("big.wasm", b"draughts" * 1000)
    write_copies(site, ["big.wasm"])
    assert gzip.decompress(site.read("big.wasm.gz")) == site.read("big.wasm")
    headers, content = served(site, "big.wasm", accepted)
    assert (headers["Content-Type"], headers["Content-Encoding"]) == ("application/wasm", encoding)
    assert content == site.read(sent)


def test_a_wheel_holds_a_table_once_and_serves_its_archive_whole(site):
    name = "shashki/engine/data/russian.tables"
    whole = archive({name: (PACKAGE.parent / name).read_bytes()}, deflated=False)
    address = site.asset("russian-tables.zip", whole)
    leave_out_tables(site.folder)
    assert sum(map(site.size, site.names())) < 200
    assert served(site, address)[1] == whole


def test_a_catalogue_does_not_depend_on_the_day_of_the_build():
    assert b"POT-Creation-Date: 2026-01-01" in catalogues.compiled("ru", "core")
