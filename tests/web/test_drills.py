"""Drills and openings, from their links."""


def test_a_drill_opens_by_its_link_and_a_reload_keeps_its_miss(server, visit):
    visitor = visit("phone")
    visitor.go(server.site + "#drill=safe-move")
    visitor.is_on("drill")
    visitor.hears("能走吗")
    show_me = (98, 635)
    visitor.tap(show_me)
    visitor.hears("这就是答案")
    visitor.still()
    visitor.reload()
    visitor.is_on("drill")
    visitor.hears("能走吗")
    assert visitor.stored("attempts.jsonl").count('"kind":"drilled"') == 1
    assert visitor.errors == []


def test_an_opening_is_shown_move_by_move_with_its_reasons(server, visit):
    visitor = visit("phone")
    visitor.go(server.site + "#drill=italian")
    visitor.hears("当头炮")
    visitor.move("e2", "e4")
    visitor.hears("捉 e5 的兵")
    assert visitor.errors == []
