"""Whether Stockfish confirms a candidate. The bounds are tighter than benches/drills.py's, since searches differ."""

from dataclasses import replace

from boards import after, passed
from candidate import Candidate
from engines import Analysis, Stockfish

SCREENING_DEPTH = 9
FULL_DEPTH = 16
SURVEY_DEPTH = 4
# Per line of the screening search. A position that needs more is too murky for a drill.
MURKY_NODES = 9_000

# In points of winning chances, out of 100.
WON = 70
STILL_WON = 68
SCREENING_SLACK = 3
APART = 12
LEVEL = 42
AHEAD = 64
SOUND_LOSS = 4
DOUBTFUL_LOSS = 7
LOSING = 17

MOST_DEFENCES = 4
MOST_SOUND_MOVES = 7
SHARE_THAT_LOSES = 0.6


def is_murky(lines: list[Analysis], depth: int) -> bool:
    return depth == SCREENING_DEPTH and lines[0].nodes > MURKY_NODES * len(lines)


def confirm_mate(stockfish: Stockfish, puzzle: Candidate) -> Candidate | None:
    for key in [puzzle.line[0], *puzzle.also]:
        if stockfish.after(puzzle.board, key, FULL_DEPTH).mate_in != puzzle.length:
            return None
    return puzzle


def later_moves_are_clear(stockfish: Stockfish, puzzle: Candidate) -> bool:
    """Each is the only good move. The last need only be as good as any: a pinned piece can often be taken later."""
    for ply in range(2, len(puzzle.line), 2):
        board = after(puzzle.board, puzzle.moves[:ply])
        best, *others = stockfish.search(board, SCREENING_DEPTH, 2)
        own = best if best.move == puzzle.line[ply] else stockfish.after(board, puzzle.line[ply], SCREENING_DEPTH)
        if best.mate_in or best.chances - own.chances > SOUND_LOSS:
            return False
        if ply + 1 < len(puzzle.line) and any(own.chances - other.chances < APART for other in others):
            return False
    return True


def later_moves_hold(stockfish: Stockfish, puzzle: Candidate, expected: Analysis, depth: int) -> bool:
    """Those that the key's own principal variation does not vouch for are searched."""
    for ply in range(2, len(puzzle.line), 2):
        if expected.pv[: ply + 1] != puzzle.line[: ply + 1]:
            board = after(puzzle.board, puzzle.moves[:ply])
            if stockfish.after(board, puzzle.line[ply], depth).chances < STILL_WON:
                return False
    return True


def confirm_win(stockfish: Stockfish, puzzle: Candidate, depth: int) -> Candidate | None:
    lines = stockfish.search(puzzle.board, depth, 2)
    if len(lines) < 2 or is_murky(lines, depth) or lines[0].move != puzzle.line[0] or lines[0].mate_in:
        return None
    best, second = lines
    lead = best.chances - second.chances
    if depth == SCREENING_DEPTH:
        is_hopeful = best.chances >= WON - SCREENING_SLACK and lead >= APART
        return puzzle if is_hopeful and later_moves_are_clear(stockfish, puzzle) else None
    is_won = best.chances >= WON and lead >= APART
    return puzzle if is_won and later_moves_hold(stockfish, puzzle, best, depth) else None


def most_moves_lose(stockfish: Stockfish, puzzle: Candidate) -> bool:
    survey = stockfish.search(puzzle.board, SURVEY_DEPTH, puzzle.board.legal_moves.count())
    losing = [line for line in survey if survey[0].chances - line.chances >= LOSING]
    return len(losing) >= SHARE_THAT_LOSES * len(survey)


def best_lines(stockfish: Stockfish, puzzle: Candidate, most: int, depth: int) -> list[Analysis] | None:
    """The best moves down to one that is not sound, unless more than `most` are."""
    lines = stockfish.search(puzzle.board, SCREENING_DEPTH, most + 1)
    near = [line for line in lines if lines[0].chances - line.chances <= DOUBTFUL_LOSS]
    if len(near) == len(lines) or is_murky(lines, SCREENING_DEPTH):
        return None
    lines = lines if depth == SCREENING_DEPTH else stockfish.search(puzzle.board, depth, len(near) + 1)
    return lines if lines[0].chances - lines[-1].chances > SOUND_LOSS else None


def chances_if_careless(stockfish: Stockfish, puzzle: Candidate, depth: int) -> float:
    """After the tempting move, or with the threat ignored."""
    if puzzle.tempting:
        return stockfish.after(puzzle.board, puzzle.tempting, depth).chances
    if puzzle.threat:
        return 100 - stockfish.after(passed(puzzle.board), puzzle.threat, depth).chances
    return 100 - stockfish.best(passed(puzzle.board), depth).chances


def confirm_save(stockfish: Stockfish, puzzle: Candidate, depth: int) -> Candidate | None:
    most = 1 if puzzle.bank_id else MOST_SOUND_MOVES if puzzle.tempting else MOST_DEFENCES
    if not puzzle.tempting and not most_moves_lose(stockfish, puzzle):
        return None
    lines = best_lines(stockfish, puzzle, most, depth)
    if not lines or not LEVEL <= lines[0].chances <= AHEAD:
        return None
    best = lines[0]
    keys = [line.move for line in lines if best.chances - line.chances <= SOUND_LOSS]
    loss_of_the_next = best.chances - lines[len(keys)].chances
    if puzzle.tempting:
        # With one sound move it would be a defence to find, and not a capture to decline.
        is_fair = len(keys) >= 2
    elif puzzle.threat:
        # Where the best move is a capture, the threat is only half of a trade.
        is_fair = loss_of_the_next > DOUBTFUL_LOSS and not puzzle.board.is_capture(puzzle.board.parse_uci(best.move))
    else:
        is_fair = keys == puzzle.line and loss_of_the_next >= APART
    if not is_fair:
        return None
    # If every other move loses, so does one that ignores the threat.
    is_only_move = not puzzle.threat and not puzzle.tempting and loss_of_the_next >= LOSING
    if not is_only_move and best.chances - chances_if_careless(stockfish, puzzle, depth) < LOSING:
        return None
    return replace(puzzle, line=keys[:1], also=sorted(keys[1:]))


def confirm(stockfish: Stockfish, puzzle: Candidate, depth: int) -> Candidate | None:
    """The puzzle with all of its keys, if it passes the screening and then a search of this depth."""
    if puzzle.aim == "mate":
        return confirm_mate(stockfish, puzzle)
    test = confirm_win if puzzle.aim == "win" else confirm_save
    return test(stockfish, puzzle, SCREENING_DEPTH) and test(stockfish, puzzle, depth)
