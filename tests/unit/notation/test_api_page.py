import doctest
from pathlib import Path


def test_documented_examples_run_as_shown():
    page = Path(__file__).parents[3] / "docs/api.md"
    failed, attempted = doctest.testfile(str(page), module_relative=False, encoding="utf-8")
    assert (failed, attempted > 0) == (0, True)
