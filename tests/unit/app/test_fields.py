import json

import pytest

from shashki.store.formats import DamagedError, Fields


@pytest.mark.parametrize("opening", ["[", '{"a":', '["]",', '["\\"]",'])
def test_deep_nesting_never_reaches_json_which_would_end_python_in_a_browser(monkeypatch, opening):
    monkeypatch.delattr(json, "loads")
    with pytest.raises(DamagedError, match="too deep"):
        Fields.parse(opening * 20_000)


def test_brackets_in_text_or_side_by_side_are_not_nesting():
    data = {"pdn": '\\"[{' * 100, "moves": [{"line": []}] * 100}
    assert Fields.parse(json.dumps(data)).data == data
