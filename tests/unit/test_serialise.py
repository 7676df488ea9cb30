import json
from dataclasses import dataclass
from typing import Annotated, Literal

import pytest

from shashki.coach import Pieces
from shashki.rules import RUSSIAN, Color, Variant
from shashki.serialise import DamagedError, between, from_data, parse_object, to_json


@pytest.mark.parametrize("opening", ["[", '{"a":', '["]",', '["\\"]",'])
def test_deep_nesting_never_reaches_json_which_would_end_python_in_a_browser(monkeypatch, opening):
    monkeypatch.delattr(json, "loads")
    with pytest.raises(DamagedError, match="too deep"):
        parse_object(opening * 20_000)


def test_brackets_in_text_or_side_by_side_are_not_nesting():
    data = {"pdn": '\\"[{' * 100, "moves": [{"line": []}] * 100}
    assert parse_object(json.dumps(data)) == data


@dataclass(frozen=True)
class Sample:
    variant: Variant
    side: Color | None
    size: Annotated[int, between(1, 9)]
    way: Literal["up", "down"]
    counts: dict[str, tuple[Pieces, ...]]
    share: float = 0.5


SAMPLE = Sample(RUSSIAN, None, 3, "up", {"a": (Pieces(1, 2),)})


def test_a_value_reads_back_with_unknown_fields_ignored_and_optional_ones_left_out():
    data = parse_object(to_json(SAMPLE))
    del data["side"]
    assert from_data(Sample, data | {"later": 1}) == SAMPLE


@pytest.mark.parametrize(
    "change",
    [
        {"variant": "chess"},
        {"variant": []},
        {"side": "red"},
        {"side": {}},
        {"size": 10},
        {"size": True},
        {"size": 3.0},
        {"way": "left"},
        {"counts": {"a": "bc"}},
        {"counts": {"a": [{"men": 1}]}},
        {"share": None},
        {"share": float("nan")},
    ],
    ids=str,
)
def test_a_wrong_field_is_refused_by_its_name(change):
    with pytest.raises(DamagedError, match=f"^{next(iter(change))}: "):
        from_data(Sample, parse_object(to_json(SAMPLE)) | change)
