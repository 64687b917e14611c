"""The moves that the lessons' Best and Guess steps accept, checked by a deep Stockfish."""

import chess.engine
import pytest
from common import engine
from good_moves import LESSONS, Stockfish, analyse_own_move, is_ending, read_steps

# In points of winning chances. A move is listed as good if it loses under 5; the rest is room for other versions.
GOOD_LOSS = 8
MISTAKE = 10

STEPS = {path.stem: read_steps(path.read_text("utf-8")) for path in sorted(LESSONS.glob("*.ron"))}
every_lesson = pytest.mark.parametrize("lesson", [lesson for lesson, steps in STEPS.items() if steps])


@pytest.fixture(scope="module")
def stockfish():
    with chess.engine.SimpleEngine.popen_uci(engine("stockfish")) as process:
        yield Stockfish(process)


def second_look(stockfish, board, better, worse):
    """What `worse` loses against `better`. Depth 16 is noisy and misses some sacrifices, so a doubt is looked into."""
    limit = chess.engine.Limit(depth=26 if is_ending(board) else 20)
    high = stockfish.search(board, limit, [better], 1)[0]
    low = stockfish.search(board, limit, [worse], 1)[0]
    return high.chances - low.chances


def doubts_about(stockfish, turn, others):
    board = turn.board
    best = stockfish.deep(board)
    own = analyse_own_move(stockfish, turn, best)
    good = turn.also + [board.parse_san(san) for san in others.good]
    fair = [board.parse_san(san) for san in others.fair]
    if best.chances - own.chances >= MISTAKE:
        loss = second_look(stockfish, board, best.move, turn.move)
        if loss >= MISTAKE:
            yield f"the line's move loses {loss:.0f} against {board.san(best.move)}"
    is_listed = best.move in [turn.move, *good, *fair]
    if not is_listed and second_look(stockfish, board, turn.move, best.move) < GOOD_LOSS:
        yield f"the best move, {board.san(best.move)}, is not listed"
    for move in good:
        other = best if move == best.move else stockfish.deep(board, move)
        if own.chances - other.chances >= GOOD_LOSS:
            loss = second_look(stockfish, board, turn.move, move)
            if loss >= GOOD_LOSS:
                yield f"{board.san(move)} is accepted, and loses {loss:.0f}"


@every_lesson
def test_each_turn_has_a_list_of_other_legal_moves(lesson):
    for step in STEPS[lesson]:
        turns = step.turns()
        assert len(step.others) == len(turns), step.id
        for turn, others in zip(turns, step.others, strict=True):
            listed = [turn.board.parse_san(san) for san in others.good + others.fair]
            moves = [turn.move, *turn.also, *listed]
            assert len(set(moves)) == len(moves), step.id


@every_lesson
def test_stockfish_confirms_the_line_and_its_good_moves(stockfish, lesson):
    doubts = []
    for step in STEPS[lesson]:
        for turn, others in zip(step.turns(), step.others, strict=True):
            for doubt in doubts_about(stockfish, turn, others):
                doubts.append(f"{lesson}:{step.id} at {turn.board.san(turn.move)}: {doubt}")
    assert not doubts, "\n".join(doubts)


def test_the_retreat_that_throws_away_morphys_win_is_a_slip():
    step = next(step for step in STEPS["morphy"] if step.id == "open-lines")
    first = step.others[0]
    assert "Bf1" not in first.good + first.fair
