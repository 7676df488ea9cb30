import re

from playwright.sync_api import expect

from tools.browser.tab import PHONE


def test_choices_clock_undo_draw_and_resignation_on_one_device(shared_tab):
    tab = shared_tab
    tab.open("#/play/local?new")
    tab.page.get_by_label("Custom").check()
    tab.page.get_by_label("Minutes").fill("1")
    tab.page.get_by_text("Giveaway, 10×10 and more").click()
    tab.page.get_by_label("Casual").check()
    tab.page.get_by_label("Odds").select_option(label="Black: 2 men fewer")
    tab.press("Start the game")
    assert len(tab.position().pieces()) == 22
    tab.play("c3-d4")
    expect(tab.page.locator(".far .clock")).not_to_have_text("1:00")
    expect(tab.page.locator(".near .clock")).to_have_text("1:00")
    tab.press("Draw", "We agree")
    expect(tab.status).to_contain_text("The players agreed to a draw.")
    tab.press("Undo", "Resign", "Black resigns")
    expect(tab.status).to_contain_text("Black resigned.")
    (saved,) = tab.games()
    assert (saved.game.draws.value, saved.result, saved.moves.texts) == (
        "casual",
        "1-0",
        ("c3-d4",),
    )

    tab.press("Flip the board")
    assert tab.reload().centre("a1")[1] < tab.centre("h8")[1]
    tab.press("New game")
    expect(tab.page.get_by_label("Casual")).to_be_checked()


def test_master_thinks_in_the_worker_and_undo_cancels_it(tab, host):
    tab.open("#/")
    assert not [name for name in host.requested if re.search("learn|puzzles|drill", name)]
    tab.open("#/play/computer?new").page.get_by_label("Snow leopard").check()
    tab.page.get_by_label("Black").last.check()
    tab.page.get_by_label("3+2").check()
    tab.press("Start the game")
    expect(tab.status).to_contain_text("Your move")
    assert tab.centre("a1")[1] < tab.centre("h8")[1]
    assert len(tab.page.workers) == 1

    tab.open("#/play/computer?fen=W:Wa1,c1,e1:Bb8,d8,f8,h8,g7")
    start = tab.position()
    tab.play("a1-b2")
    expect(tab.status).to_contain_text("The computer is thinking")
    tab.press("Undo", "Draw")
    expect(tab.status).to_contain_text("The computer declines the draw.")
    tab.expect_position(start)
    tab.page.context.grant_permissions(["clipboard-read", "clipboard-write"])
    assert "[FEN " in tab.copied("Copy the game", "The moves (PDN)")
    assert not [name for name in host.requested if "stdlib-rest" in name]


def test_language_and_theme_change_in_mid_game_and_are_remembered(new_tab):
    tab = new_tab(locale="ru-RU", color_scheme="dark").open("#/play/local")
    tab.play("c3-d4")
    expect(tab.status).to_have_text("Ход чёрных")
    tab.page.get_by_label("Язык").select_option("kk")
    expect(tab.status).to_have_text("Қаралар жүреді")
    expect(tab.square("d4")).to_have_attribute("aria-label", "d4, ақ тас")
    expect(tab.page.locator("body")).to_have_css("background-color", "rgb(29, 27, 25)")
    tab.open("#/settings").page.get_by_label("Жарық").check()
    tab.page.go_back()
    expect(tab.status).to_have_text("Қаралар жүреді")
    expect(tab.reload().status).to_have_text("Қаралар жүреді")
    expect(tab.page.locator("body")).to_have_css("background-color", "rgb(246, 240, 228)")

    tab.open("#/play/local?fen=W:Wa2:Bh8")
    expect(tab.page.locator("dialog")).to_contain_text("a2: бұл тақтада мұндай қара шаршы жоқ.")
    assert tab.position().piece_at("d4")


def test_a_blunder_pauses_is_shown_and_can_be_tried_again(shared_tab):
    tab = shared_tab.open("#/play/coach?fen=W:Wc3,f2,g1,g3,h2:Bb8,d8,f8,d6,e5")
    start = tab.position()
    tab.play("c3-d4")
    expect(tab.status).to_contain_text("Blunder")
    expect(tab.status).to_contain_text("After c3-d4 Black takes one man")
    tab.press("Show me")
    expect(tab.square("d4")).to_have_attribute("aria-label", "d4, empty")
    tab.press("Best move")
    expect(tab.status).to_contain_text("Better was")
    tab.press("Try again")
    tab.expect_position(start)

    tab.press("Hint")
    expect(tab.status).to_contain_text("Press Hint again")
    tab.press("Hint")
    expect(tab.status).to_contain_text("Move the piece on")
    tab.press("Hint")
    expect(tab.status).to_contain_text("Play ")
    tab.play("c3-d4")
    tab.page.get_by_role("button", name="Play on").click()
    expect(tab.page.locator(".moves .move")).to_have_text(["c3-d4??", "e5:c3"])

    tab.open("#/play/coach?fen=W:Wa1,d4,h2:Bb8,e5,f6").press("Threat?")
    expect(tab.status).to_contain_text("The threat is e5:c3: Black takes one man.")


def test_a_coached_game_on_the_large_board(on_request, new_tab, host):
    tab = new_tab(**PHONE).open("#/play/coach?variant=international")
    tab.play("32-28")
    expect(tab.page.locator(".moves .move")).to_have_count(2)
    expect(tab.page.locator(".moves .rating")).to_have_count(1)
    tab.open("#/play/coach?variant=international&fen=W:W32,35,45,50:B3,4,5,23").play("32-28")
    expect(tab.status).to_contain_text("After 32-28 Black takes one man.")
    data = re.findall(r"\w+-(?:weights|tables)", " ".join(host.requested))
    assert data == ["international-weights"]


def test_giveaway_is_won_by_giving_every_piece_away(shared_tab):
    tab = shared_tab.open("#/play/coach?fen=W:Wc3,e3:Bb8,c5&variant=giveaway")
    expect(tab.status).to_contain_text("Giveaway: get rid of your pieces.")
    tab.press("Hint")
    expect(tab.status).to_contain_text("You can make your opponent take all your pieces.")
    tab.play("e3-d4", "c3-d4")
    expect(tab.status).to_contain_text("You won!")
    expect(tab.status).to_contain_text("White has no pieces left.")
