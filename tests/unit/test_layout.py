"""The checks that keep bundles, style sheets and names in order."""

import ast
from collections import Counter
from importlib import import_module

import pytest

from shashki.app.jobs.job import Job
from shashki.app.routes import AppRoute, route_of
from shashki.web.destinations import DESTINATIONS
from tools.site import PACKAGE
from tools.site.bundles import BundleError, needed_by, read_bundles, source_of
from tools.site.styles import collisions

TABLE = """
[one]
files = ["one.py"]
style = "one.css"
[two]
files = ["two.py"]
[core]
files = ["__init__.py", "main.py"]
"""


def bundles_of(folder, **texts):
    (package := folder / "app").mkdir()
    for name in ("__init__", "main", "one", "two", "loose"):
        (package / f"{name}.py").write_text(texts.get(name, ""))
    (folder / "one.css").write_text(texts.get("style", ""))
    (folder / "bundles.toml").write_text(TABLE)
    return read_bundles(folder / "bundles.toml", package)


def test_a_bundle_needs_what_its_modules_import_outside_functions(tmp_path):
    bundles = bundles_of(tmp_path, one="from app import two", two="def f(): import app.one")
    assert (bundles["one"].needs, bundles["two"].needs) == (("core", "two"), ("core",))


@pytest.mark.parametrize(
    ("texts", "fault"),
    [
        ({"one": "from app.loose import name"}, "in no bundle"),
        ({"main": "import app.one"}, "in the first download"),
        ({"one": "import app.two", "two": "import app.one"}, "import each other"),
    ],
)
def test_an_import_that_no_bundle_can_serve_fails_the_build(tmp_path, texts, fault):
    with pytest.raises(BundleError, match=fault):
        bundles_of(tmp_path, **texts)


@pytest.mark.parametrize(
    ("selector", "two", "collides"),
    [
        (".steps", "h('ol.steps')", True),
        ("li:not(.own)", "", True),
        (".own, #list a", "h('ul', id='list')", True),
        (".own .steps", "h('ol.steps')", False),
        (".steps", "import app.one; h('ol.steps')", False),
    ],
)
def test_a_rule_that_can_match_in_another_bundle_is_found(tmp_path, selector, two, collides):
    bundles = bundles_of(tmp_path, style=f"@media print {{ {selector} {{ gap: 0; }} }}", two=two)
    assert bool(list(collisions(bundles, tmp_path))) is collides


@pytest.mark.parametrize("route", AppRoute)
def test_each_route_names_the_bundle_of_its_screen(route):
    module, bundle, _place = DESTINATIONS[route]
    assert source_of(f"shashki.web.screens.{module}") in read_bundles()[bundle].files


@pytest.mark.parametrize("route", AppRoute)
def test_an_address_leads_back_to_its_route(route):
    argument = "0a1b" * ("{}" in route.value)
    assert route_of(route.address(argument).removeprefix("#")) == (route, argument)


@pytest.mark.parametrize(
    ("path", "route"),
    [
        ("", AppRoute.HOME),
        ("/nonesuch", AppRoute.HOME),
        ("/learn/", AppRoute.LEARN),
        ("/play/local/more", AppRoute.PLAY_LOCAL),
        ("/room", AppRoute.ROOM),
    ],
)
def test_a_path_that_is_cut_short_or_too_long_leads_to_the_nearest_route(path, route):
    assert route_of(path)[0] is route


def is_untyped(node):
    """An address or an action's name as a string, in which mypy would see no misspelling."""
    if isinstance(node, ast.keyword) and isinstance(node.value, ast.Constant | ast.JoinedStr):
        return node.arg in ("data_action", "data_input", "data_change", "data_submit")
    return isinstance(node, ast.Constant) and str(node.value).startswith("#/")


def test_no_address_or_action_is_written_as_a_string():
    written = [
        f"{source.name}:{node.lineno}"
        for source in PACKAGE.rglob("*.py")
        for node in ast.walk(ast.parse(source.read_bytes()))
        if is_untyped(node)
    ]
    assert written == []


def test_a_screen_inherits_only_screen_and_a_panel_only_panel():
    bases = {
        node.name: [ast.unparse(base) for base in node.bases]
        for source in (PACKAGE / "web").rglob("*.py")
        for node in ast.parse(source.read_bytes()).body
        if isinstance(node, ast.ClassDef)
    }
    parts = {name for name, own in bases.items() if {"Screen", "Panel"} & set(own)} - {"Screen"}
    assert len(parts) > 40
    assert {name: own for name, own in bases.items() if parts & set(own)} == {}


def test_each_job_names_a_bundle_that_brings_its_code_and_the_engine():
    bundles, checked = read_bundles(), 0
    for source in (PACKAGE / "app/jobs").glob("[a-z]*.py"):
        for job in vars(import_module(f"shashki.app.jobs.{source.stem}")).values():
            if isinstance(job, Job):
                loaded = {job.bundle, *needed_by(job.bundle, bundles)}
                assert "engine" in loaded
                assert any(source in bundles[name].files for name in loaded), job.name
                checked += 1
    assert checked


def test_no_type_name_has_two_meanings():
    names = Counter()
    for source in PACKAGE.rglob("*.py"):
        for node in ast.parse(source.read_bytes()).body:
            if isinstance(node, ast.ClassDef):
                names[node.name] += 1
            elif isinstance(node, ast.Assign | ast.AnnAssign):
                names[ast.unparse(node).split()[0].rstrip(":")] += 1
    types = [name for name in names if name[0].isupper() and not name.isupper()]
    assert [name for name in types if names[name] > 1] == []
