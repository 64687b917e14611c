"""The built-in opening sets: the rules of their format by python-chess, and their moves by a quick Stockfish."""

import re

import chess
import club
import pytest
from repertoire import DEPTH, FOLDER, MOST_LOSS, Line, Repertoire, loss, read, replies, written

QUICK_DEPTH = 12
CHINESE = re.compile("[\u4e00-\u9fff]")


@pytest.fixture(scope="module", params=sorted(FOLDER.glob("*.ron")), ids=lambda path: path.stem)
def repertoire(request):
    return read(request.param)


def test_there_are_sets_for_both_sides():
    assert {read(path).side for path in FOLDER.glob("*.ron")} == {chess.WHITE, chess.BLACK}


def test_each_line_is_legal_and_ends_on_the_learners_move(repertoire):
    for line in repertoire.lines:
        board = chess.Board()
        assert [board.san_and_push(board.parse_san(san)) for san in line.moves] == line.moves
        assert line.moves and board.turn != repertoire.side, written(board)


def test_a_position_has_one_move(repertoire):
    answers = repertoire.answers()
    for line in repertoire.lines:
        for board, move in line.turns(repertoire.side):
            assert move == answers[board.epd()][1], written(board, move)


def test_a_move_is_explained_once_in_the_first_line_that_has_it(repertoire):
    explained = set()
    for line in repertoire.lines:
        turns = {board.fullmove_number: board.epd() for board, _ in line.turns(repertoire.side)}
        new = [number for number, position in turns.items() if position not in explained]
        assert list(line.why) == new, " ".join(line.moves)
        explained.update(turns.values())


def test_each_text_has_three_languages(repertoire):
    texts = [text for line in repertoire.lines for text in (line.name, line.plan, *line.why.values())]
    for text in [repertoire.title, *texts]:
        assert list(text) == ["en", "hans", "hant"], text
        assert text["en"].strip() and CHINESE.search(text["hans"]) and CHINESE.search(text["hant"]), text


def test_stockfish_confirms_each_move(repertoire):
    """A quick search is noisy, so a move that it doubts is searched as deeply as the benchmark does."""
    with club.stockfish() as judge:
        faulty = [
            written(board, move)
            for board, move in repertoire.answers().values()
            if all(loss(judge, board, move, depth) >= MOST_LOSS for depth in (QUICK_DEPTH, DEPTH))
        ]
    assert not faulty, "\n".join(faulty)


def test_replies_are_counted_in_the_sets_positions_by_any_order_of_moves():
    def game(moves):
        board = chess.Board()
        return club.Game({}, [board.push_san(san) for san in moves.split()])

    london = Repertoire("london", chess.WHITE, {}, [Line({}, ["d4", "d5", "Bf4", "Nf6", "Nf3", "e6", "e3"], {}, {})])
    games = [game("d4 d5 c4 e6"), game("Nf3 Nf6 d4 d5 Bf4 e6"), game("d4 f5 Bf4"), game("e4 e5")]
    assert replies(london, games) == (3, {"1. d4 f5": 1})
