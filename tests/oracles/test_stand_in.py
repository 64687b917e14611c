"""The stand-in for Lichess, as Lichess's own Python client and its OpenAPI description see it."""

import threading

import berserk
import jsonschema
import pytest
import specification
from picture import until
from stand_in import serving


def client(lichess, name):
    return berserk.Client(berserk.TokenSession(lichess.token(name)), base_url=lichess.url)


def next_of(stream, kind):
    return next(event for event in stream if event["type"] == kind)


def test_berserk_plays_a_game_with_offers_and_fetches_it(lichess):
    ming, bob = client(lichess, "ming"), client(lichess, "bob")
    assert ming.account.get()["username"] == "Ming"
    events = bob.board.stream_incoming_events()
    made = ming.challenges.create("Bob", rated=False, clock_limit=600, clock_increment=5, color="white")
    assert next_of(events, "challenge")["challenge"]["id"] == made["id"]
    bob.challenges.accept(made["id"])
    game = next_of(events, "gameStart")["game"]["gameId"]
    states = bob.board.stream_game_state(game)
    assert next(states)["white"]["id"] == "ming"
    for ply, move in enumerate(["e2e4", "e7e5", "g1f3", "g8f6", "f1c4", "f8c5", "e1g1"]):
        (ming, bob)[ply % 2].board.make_move(game, move)
        state = next(states)
    assert state["moves"].endswith("e1h1")
    with pytest.raises(berserk.exceptions.ResponseError):
        ming.board.make_move(game, "a2a3")
    ming.board.offer_takeback(game)
    assert next(states)["wtakeback"]
    bob.board.accept_takeback(game)
    assert next(states)["moves"].endswith("f8c5")
    ming.board.offer_draw(game)
    assert next(states)["wdraw"]
    bob.board.decline_draw(game)
    assert next(states)["text"] == "Black declines draw"
    ming.board.offer_draw(game)
    assert lichess.games[game].offers == set(), "so soon again, an offer is discarded"
    lichess.leave("ming", lichess.games[game])
    assert next(states)["gone"]
    bob.board.claim_victory(game)
    assert [(state["status"], state["winner"]) for state in states] == [("timeout", "black")]
    assert next_of(events, "gameFinish")["game"]["gameId"] == game
    (pgn,) = ming.games.export_by_player("ming", as_pgn=True, max=5)
    assert pgn.endswith("3. Bc4 Bc5 0-1")


def test_berserk_seeks_declines_cancels_and_joins_an_open_challenge(lichess):
    ming, bob = client(lichess, "ming"), client(lichess, "bob")
    events = ming.board.stream_incoming_events()
    made = ming.challenges.create("bob", rated=False, clock_limit=600, clock_increment=0)
    next_of(events, "challenge")
    bob.challenges.decline(made["id"], reason="later")
    assert next_of(events, "challengeDeclined")["challenge"]["declineReasonKey"] == "later"
    bob.challenges.cancel(bob.challenges.create("ming", rated=False, clock_limit=600, clock_increment=0)["id"])
    next_of(events, "challengeCanceled")
    opened = ming.challenges.create_open(clock_limit=600, clock_increment=0)
    for player in (ming, bob):
        player.challenges.accept(opened["id"])
    bob.board.abort_game(next_of(events, "gameStart")["game"]["gameId"])
    threading.Thread(target=ming.board.seek, args=(10, 5), daemon=True).start()
    until(lambda: lichess.seeks)
    bob.board.seek(10, 5)
    ming.board.resign_game(next_of(events, "gameStart")["game"]["gameId"])
    assert [game.status for game in lichess.games.values()] == ["aborted", "resign"]


def test_a_second_stream_ends_the_first_and_a_move_is_told_before_its_offer_is_cleared(lichess):
    game = lichess.start("ming", "bob")
    ming = client(lichess, "ming")
    first, second = (ming.board.stream_game_state(game.id) for _ in range(2))
    next(first), next(second)
    assert list(first) == []
    for name, deed in [("ming", "move/e2e4"), ("bob", "move/e7e5"), ("bob", "draw/yes"), ("ming", "move/g1f3")]:
        lichess.act(name, game.id, deed)
        state = next(second)
    assert state["bdraw"] and game.offers == set()


def test_challenges_without_a_clock_differ_and_all_outlast_their_connections_until_they_expire(lichess):
    ming, bob = client(lichess, "ming"), client(lichess, "bob")
    made = [ming.challenges.create("bob", rated=False, days=days) for days in (3, None)]
    assert [challenge["timeControl"]["type"] for challenge in made] == ["correspondence", "unlimited"]
    bob.challenges.accept(made[0]["id"])
    assert "clock" not in next(bob.board.stream_game_state(made[0]["id"]))
    lichess.challenges[made[1]["id"]].made -= 3 * 3600
    with pytest.raises(berserk.exceptions.ResponseError, match="404"):
        bob.challenges.accept(made[1]["id"])
    with pytest.raises(berserk.exceptions.ResponseError, match="400"):
        ming.challenges.create("nobody", rated=False)


def test_each_endpoint_has_its_own_limit(lichess):
    game = lichess.start("ming", "bob")
    ming = client(lichess, "ming")
    for _ in range(30):
        next(ming.board.stream_incoming_events())
    with pytest.raises(berserk.exceptions.ResponseError, match="429"):
        next(ming.board.stream_incoming_events())
    ming.board.make_move(game.id, "e2e4")


@pytest.mark.skipif(not specification.FOLDER.is_dir(), reason="no OpenAPI description")
def test_the_check_against_the_description_can_fail():
    with serving() as lichess:
        client(lichess, "ming").account.get()
        assert specification.check(lichess) == 1
        del lichess.answers[0][3]["username"]
        with pytest.raises(jsonschema.ValidationError):
            specification.check(lichess)
