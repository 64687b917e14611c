"""One whole game against the stand-in, in which each of White's moves meets another fault."""

import re
import time
from collections.abc import Callable
from contextlib import AbstractContextManager
from typing import Protocol

import chess
from picture import Board, until
from stand_in import Game, Lichess


class Learner(Protocol):
    """Plays White as `ming`, on a screen."""

    def board(self) -> Board: ...
    def move(self, *squares: str) -> None: ...
    def stored(self, part: str) -> str: ...
    def reload(self) -> None: ...
    def asleep(self) -> AbstractContextManager[None]: ...
    def sign_in_again(self) -> None: ...


def agrees(learner: Learner, game: Game) -> bool:
    """Whether the stored game has the server's moves and, to within three seconds, its clocks."""
    stored = learner.stored("games/lichess-")
    found = re.search(r"plies: (\d+),.*hold: None,.*\bclocks: Some\(\((\d+), (\d+)\)\)", stored)
    if not found or int(found[1]) != game.board.ply():
        return False
    gaps = [abs(int(found[group]) - game.left(colour)) for group, colour in [(2, chess.WHITE), (3, chess.BLACK)]]
    return max(gaps) < 3_000 and chess.Board().variation_san(game.board.move_stack) in stored.replace("\\n", " ")


def shows(board: Board, game: Game) -> bool:
    return all(board.is_blank(chess.square_name(at)) != bool(game.board.piece_at(at)) for at in chess.SQUARES)


def play_through_every_fault(lichess: Lichess, game: Game, learner: Learner) -> None:
    def turn(move: str, reply: str, meanwhile: Callable[[], object] = lambda: None) -> None:
        ply = game.board.ply()
        learner.move(move[:2], move[2:])
        meanwhile()
        until(lambda: game.board.ply() == ply + 1, 120)
        assert game.board.peek().uci() == move
        if reply:
            answer(reply)
            settle()

    def answer(reply: str) -> None:
        lichess.act("bob", game.id, f"move/{reply}")

    def settle() -> None:
        until(lambda: agrees(learner, game))
        # A mate is drawn with marks on the empty squares around the king.
        until(lambda: game.status == "mate" or shows(learner.board(), game))

    def struck() -> None:
        until(lambda: not lichess.faults)

    turn("e2e4", "e7e5")

    # The move declines the offer, and no state says so.
    lichess.act("bob", game.id, "draw/yes")
    until(lambda: "offer: Some(Black)" in learner.stored("games/lichess-"))
    turn("g1f3", "")
    until(lambda: agrees(learner, game) and "offer: None" in learner.stored("games/lichess-"))
    lichess.cut_streams()
    answer("b8c6")
    settle()

    lichess.silence_streams()
    lichess.faults.append(("/move/", "lose answer"))
    turn("f1c4", "f8c5")
    assert len(lichess.asked("/move/f1c4")) == 1

    lichess.faults.append(("/move/", "lose request"))
    turn("e1g1", "g8f6")

    def reload_while_it_is_on_its_way() -> None:
        until(lambda: lichess.asked("/move/d2d3") and "Sending" in learner.stored("games/lichess-"))
        learner.reload()
        lichess.faults.clear()

    lichess.faults.extend([("/move/", "lose request")] * 100)
    turn("d2d3", "e8g8", reload_while_it_is_on_its_way)

    lichess.faults.append(("/stream/event", 429))
    lichess.cut_streams()
    struck()
    limited = time.monotonic()
    turn("f3g5", "")
    assert time.monotonic() - limited < 45, "a limit on the events has held up a move"
    settle()
    with learner.asleep():
        answer("a7a6")
        time.sleep(9)
    settle()

    lichess.faults.append(("/move/", 429))
    turn("d1f3", "f6e8", struck)
    refused = lichess.asked("/move/d1f3")[0][0]
    assert not [request for request in lichess.asked("/move/") if refused < request[0] < refused + 59]

    def sign_in() -> None:
        until(lambda: lichess.asked("/move/f3f5"))
        learner.sign_in_again()

    lichess.expire_tokens()
    turn("f3f5", "b7b6", sign_in)

    turn("f5h7", "")
    until(lambda: "Ruled(Board, Some(White))" in learner.stored("games/lichess-"))
    settle()
    assert game.status == "mate" and not [answer for answer in lichess.answers if answer[2] == 400]
