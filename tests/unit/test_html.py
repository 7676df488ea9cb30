from html import unescape

import pytest

from shashki.web.ui.html import h


@pytest.mark.parametrize("letters", ["x", "я", "<&'", "a\xa0", "😀"], ids=ascii)
def test_a_very_long_word_gets_breaks_and_stays_the_same_text(letters):
    text = f"<b> {letters * 10_000} end"
    pieces = h("p", text).removeprefix("<p>").removesuffix("</p>").split("<wbr>")
    assert not any("<" in piece for piece in pieces)
    assert "".join(map(unescape, pieces)) == text
    assert max(len(word) for piece in pieces for word in unescape(piece).split(" ")) == 200


def test_a_text_box_keeps_its_text_and_does_not_wrap_a_very_long_word():
    assert h("textarea", "x" * 5000) == f'<textarea wrap="off">{"x" * 5000}</textarea>'
    assert h("textarea", "x<y " * 2000) == f"<textarea>{'x&lt;y ' * 2000}</textarea>"
