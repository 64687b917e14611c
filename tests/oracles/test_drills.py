"""The drills' files, checked by python-chess, and a sample of their positions by Stockfish."""

import random
import re
from dataclasses import replace

import chess
import chess.engine
import pytest
from common import engine
from drills import Examiner, read_drills

DRILLS = read_drills()
EVERY_PUZZLE = [puzzle for puzzles in DRILLS.values() for puzzle in puzzles]
MATE_LENGTHS = {"mate-in-one": 1, "mate-in-two": 2, "mate-in-three": 3}
SAMPLE = 16
every_skill = pytest.mark.parametrize("skill", DRILLS)


@pytest.fixture(scope="module")
def examiner():
    with chess.engine.SimpleEngine.popen_uci(engine("stockfish")) as stockfish:
        yield Examiner(stockfish)


def test_every_skill_has_a_drill():
    assert len(DRILLS) == 23


@every_skill
def test_a_drill_has_a_hundred_positions_for_both_colours_from_easy_to_hard(skill):
    puzzles = DRILLS[skill]
    assert len(puzzles) >= 100
    assert 30 <= sum(" w " in puzzle.fen for puzzle in puzzles) <= len(puzzles) - 30
    difficulties = [puzzle.difficulty for puzzle in puzzles]
    assert max(difficulties) - min(difficulties) >= 400


@every_skill
def test_each_line_is_legal_and_ends_on_the_solvers_move(skill):
    for puzzle in DRILLS[skill]:
        board = chess.Board(puzzle.fen)
        assert board.is_valid(), puzzle.id
        assert len(set(puzzle.keys)) == len(puzzle.keys), puzzle.id
        assert all(board.is_legal(key) for key in puzzle.keys), puzzle.id
        for move in puzzle.line:
            assert board.is_legal(move), puzzle.id
            board.push(move)
        assert len(puzzle.line) % 2 == 1, puzzle.id
        assert board.is_checkmate() == (puzzle.aim == "mate"), puzzle.id
        if puzzle.aim == "mate":
            assert len(puzzle.line) == 2 * MATE_LENGTHS.get(skill, puzzle.mate_in) - 1 == 2 * puzzle.mate_in - 1


def test_no_position_comes_twice_even_mirrored():
    pictures = set()
    for puzzle in EVERY_PUZZLE:
        board = chess.Board(puzzle.fen)
        white = board if board.turn == chess.WHITE else board.mirror()
        picture = min(white.board_fen(), white.transform(chess.flip_horizontal).board_fen())
        assert picture not in pictures, puzzle.id
        pictures.add(picture)


def test_ids_are_unique():
    ids = [puzzle.id for puzzle in EVERY_PUZZLE]
    assert len(set(ids)) == len(ids)
    assert all(re.fullmatch(r"(drill|xinghua)-[0-9a-f]{10}", name) for name in ids)


def test_a_threat_is_a_capture_or_a_mate_if_the_solver_passes():
    for puzzle in DRILLS["threats"]:
        board = chess.Board(puzzle.fen)
        assert puzzle.aim == "save" and not board.is_check(), puzzle.id
        board.push(chess.Move.null())
        assert board.is_legal(puzzle.threat), puzzle.id
        is_capture = board.is_capture(puzzle.threat)
        board.push(puzzle.threat)
        assert is_capture or board.is_checkmate(), puzzle.id


@pytest.mark.parametrize("skill", ["safe-move", "exchanges"])
def test_the_tempting_capture_is_the_key_half_of_the_time(skill):
    puzzles = DRILLS[skill]
    for puzzle in puzzles:
        board = chess.Board(puzzle.fen)
        assert board.is_legal(puzzle.tempting) and board.is_capture(puzzle.tempting), puzzle.id
        assert (puzzle.tempting in puzzle.keys) == (puzzle.aim == "win"), puzzle.id
    assert abs(2 * sum(puzzle.aim == "win" for puzzle in puzzles) - len(puzzles)) <= 4


def test_stockfish_confirms_a_sample(examiner):
    doubts = {puzzle.id: examiner.doubts(puzzle) for puzzle in random.Random(1).sample(EVERY_PUZZLE, SAMPLE)}
    # One is allowed, since another version of Stockfish may put a position just across a limit.
    assert sum(bool(found) for found in doubts.values()) <= 1, doubts


def test_stockfish_doubts_a_capture_that_fails(examiner):
    puzzle = next(puzzle for puzzle in DRILLS["safe-move"] if puzzle.aim == "save")
    assert examiner.doubts(replace(puzzle, aim="win", line=[puzzle.tempting], also=[]))
