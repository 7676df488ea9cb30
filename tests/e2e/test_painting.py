"""The board redraws only the squares that change, which must look the same as redrawing all."""

# The greatest difference in any colour channel that redrawing the whole board makes.
_STALENESS = """async () => {
  const canvas = document.querySelector("#board canvas");
  const pixels = async () => {
    await new Promise(requestAnimationFrame);
    return canvas.getContext("2d").getImageData(0, 0, canvas.width, canvas.height).data;
  };
  const patched = await pixels();
  canvas.getContext("2d").clearRect(0, 0, canvas.width, canvas.height);
  canvas.dispatchEvent(new Event("contextrestored"));
  const whole = await pixels();
  return whole.reduce((most, value, i) => Math.max(most, Math.abs(value - patched[i])), 0);
}"""
#: The edge of a shape may be smoothed a little differently.
_ROUNDING = 8


def test_no_square_is_left_stale(shared_phone):
    tab = shared_phone
    for query, taps in (
        ("W:Wb6,a1,g1:Bc7,f6,h8,a7", "a1 b6 d8 h4 h8 g7 a1 g1 h2"),
        ("W:W32,46:B27,17,5&variant=international", "32 21 12 5 10"),
        # Two captures have the same ends, so their arrows are drawn and then removed.
        ("W:WK4:B13,20,32,37,1&variant=international", "4 15 32"),
    ):
        start = tab.open(f"#/play/local?fen={query}").board.get_attribute("data-fen")
        for square in taps.split():
            tab.touch(square)
            assert tab.page.evaluate(_STALENESS) <= _ROUNDING, (query, square)
        assert tab.board.get_attribute("data-fen") != start
