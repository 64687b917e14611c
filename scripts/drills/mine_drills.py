"""Mine the drills in assets/drills, or those of the skills named. `stockfish` must be on the path.

    cargo build --release
    XINGHUA=target/release/xinghua python3 scripts/drills/mine_drills.py CACHE_FOLDER [SKILL ...]
    python3 benches/drills.py

Games, candidates and verdicts are kept in the folder, so a run that is stopped goes on where it was. Everything is
seeded, but another version of either engine gives other positions, and progress is kept under their ids.
"""

import argparse
import json
import random
from collections import Counter
from dataclasses import asdict, replace
from pathlib import Path

import chess
import games
from boards import passed, pictures
from candidate import Candidate, fen_of
from engines import Stockfish, listed
from skills import SKILLS, kind_of
from sources import SOURCES, exchange
from verdicts import FULL_DEPTH, confirm

DRILLS = Path(__file__).resolve().parents[2] / "assets" / "drills"
POSITIONS = 104
BANDS = 8
HALF_AND_HALF = ("safe-move", "exchanges")
# Two positions of a drill are too alike if this share of their pieces stand on the same squares, or the
# lesser share if the move to be seen goes to the same square too.
TOO_ALIKE = 0.9
TOO_ALIKE_WITH_THE_SAME_MOVE = 0.7
# In choosing, a built-in puzzle is preferred as if its band and kind had so many fewer positions.
BANK_PREFERENCE = 12


def bank() -> list[Candidate]:
    puzzles = []
    for row in listed():
        also = [key for key in row["keys"] if key != row["line"][0]]
        puzzle = Candidate(row["fen"], row["aim"], row["line"], also, bank_id=row["id"])
        puzzles.append(replace(puzzle, difficulty=row["difficulty"], themes=row["themes"]))
    return puzzles


def tagged(puzzles: list[Candidate]) -> list[Candidate | None]:
    """With the program's own difficulty and tags. None for a position that it already has."""
    rows = {row["id"]: row for row in listed([replace(puzzle, difficulty=0).entry() for puzzle in puzzles])}
    found: list[Candidate | None] = []
    for puzzle in puzzles:
        row = rows.pop(puzzle.id, None)
        found.append(
            replace(puzzle, difficulty=row["difficulty"], differences=row["differences"], themes=row["themes"])
            if row
            else None
        )
    return found


def to_be_seen(puzzle: Candidate) -> Candidate:
    """The line that is rated. In a safety drill the work is to see the threat or the capture, not to find a key."""
    if puzzle.threat:
        return Candidate(fen_of(passed(puzzle.board)), "mate" if puzzle.kind == "mate" else "win", [puzzle.threat])
    if puzzle.aim == "save":
        captures = exchange(puzzle.board, puzzle.board.parse_uci(puzzle.tempting))
        line = captures[:5] if puzzle.skill == "exchanges" else captures[:1]
        return Candidate(puzzle.fen, "win", [move.uci() for move in line])
    return puzzle


def rated(puzzles: list[Candidate]) -> list[Candidate]:
    found = []
    for puzzle, seen in zip(puzzles, tagged([to_be_seen(puzzle) for puzzle in puzzles]), strict=True):
        if seen:
            found.append(replace(puzzle, difficulty=seen.difficulty) if puzzle.aim == "save" else seen)
    return found


def mined(stockfish: Stockfish, cache: Path) -> list[Candidate]:
    puzzles: list[Candidate] = []
    for source, rounds in SOURCES.items():
        for number in range(rounds):
            name = f"{source.__name__}-{number}"
            path = cache / f"{name}.json"
            if not path.exists():
                positions = games.batch(stockfish, number % games.BATCHES, cache)
                found = source(stockfish, positions, random.Random(name))
                unique = {puzzle.id: puzzle for puzzle in found}
                path.write_text(json.dumps([asdict(puzzle) for puzzle in rated(list(unique.values()))]))
            puzzles += [Candidate(**row) for row in json.loads(path.read_text())]
    return puzzles


class Drill:
    """The positions chosen for a skill, kept even over difficulties, kinds and colours."""

    def __init__(self, kinds: dict[str, str], pool: list[Candidate]) -> None:
        self.kinds = kinds
        difficulties = sorted(puzzle.difficulty for puzzle in pool)
        self.easiest = difficulties[len(pool) // 50]
        self.hardest = difficulties[-1 - len(pool) // 50]
        self.puzzles: list[Candidate] = []
        self.counts: Counter[tuple[str, object]] = Counter()
        self.pictures: list[tuple[frozenset[tuple[int, str]], chess.Square]] = []

    def traits(self, puzzle: Candidate) -> list[tuple[str, object]]:
        band = (puzzle.difficulty - self.easiest) * BANDS // (self.hardest - self.easiest + 1)
        return [("band", max(0, min(BANDS - 1, band))), ("kind", self.kinds[puzzle.id]), ("side", " w " in puzzle.fen)]

    def crowding(self, puzzle: Candidate) -> int:
        return sum(self.counts[trait] for trait in self.traits(puzzle)) - BANK_PREFERENCE * bool(puzzle.bank_id)

    def has_one_like(self, puzzle: Candidate) -> bool:
        picture = pictures(puzzle.board)[0]
        for other, focus in self.pictures:
            share = TOO_ALIKE_WITH_THE_SAME_MOVE if focus == puzzle.focus else TOO_ALIKE
            if len(picture & other) >= share * len(picture):
                return True
        is_mined = puzzle.game is not None
        return is_mined and any((other.game, other.focus) == (puzzle.game, puzzle.focus) for other in self.puzzles)

    def add(self, puzzle: Candidate) -> None:
        self.puzzles.append(puzzle)
        self.counts.update(self.traits(puzzle))
        self.pictures += zip(pictures(puzzle.board), [puzzle.focus, puzzle.focus ^ 7], strict=True)


def choose(
    stockfish: Stockfish, skill: str, puzzles: list[Candidate], count: int, depth: int, used: set[object]
) -> list[Candidate]:
    kinds = {}
    pool = []
    for puzzle in puzzles:
        if puzzle.id not in kinds and (kind := kind_of(puzzle, skill)):
            kinds[puzzle.id] = kind
            pool.append(puzzle)
    if not pool:
        return []
    pool.sort(key=lambda puzzle: puzzle.id[::-1])
    drill = Drill(kinds, pool)
    while pool and len(drill.puzzles) < count:
        puzzle = min(pool, key=drill.crowding)
        pool.remove(puzzle)
        if pictures(puzzle.board)[0] in used or drill.has_one_like(puzzle):
            continue
        if confirmed := confirm(stockfish, puzzle, depth):
            drill.add(confirmed)
            used.update(pictures(puzzle.board))
    shares = Counter(kinds[puzzle.id] for puzzle in drill.puzzles)
    print(f"{skill}: {len(drill.puzzles)}, with {len(pool)} of {len(kinds)} untried: {dict(shares)}", flush=True)
    return drill.puzzles


def write(skill: str, puzzles: list[Candidate]) -> None:
    own = [puzzle for puzzle in puzzles if not puzzle.bank_id]
    entries = []
    # A defence has its key only now, and with it its tags.
    for puzzle, with_tags in zip(own, tagged(own), strict=True):
        assert with_tags, puzzle.fen
        entries.append(replace(with_tags, difficulty=puzzle.difficulty))
    lines = ["(", "  bank: ["]
    lines += [f'    "{name}",' for name in sorted(puzzle.id for puzzle in puzzles if puzzle.bank_id)]
    lines += ["  ],", "  puzzles: ["]
    lines += [f"    {puzzle.entry()}," for puzzle in sorted(entries, key=lambda puzzle: (puzzle.difficulty, puzzle.id))]
    lines += ["  ],", ")", ""]
    (DRILLS / f"{skill}.ron").write_text("\n".join(lines), "utf-8", newline="\n")


def positions_in(skill: str, built_in: list[Candidate]) -> set[object]:
    """Those of a drill that is on file."""
    path = DRILLS / f"{skill}.ron"
    words = path.read_text("utf-8").split('"') if path.exists() else []
    names = set(words)
    puzzles = [puzzle for puzzle in built_in if puzzle.id in names]
    puzzles += [Candidate(word, "win", []) for word in words if word.count("/") == 7]
    return {picture for puzzle in puzzles for picture in pictures(puzzle.board)}


def main() -> None:
    parser = argparse.ArgumentParser(description="Mine the drills in assets/drills.")
    parser.add_argument("cache", type=Path)
    parser.add_argument("skills", nargs="*", default=SKILLS)
    parser.add_argument("--depth", type=int, default=FULL_DEPTH, help="less gives a quick draft")
    arguments = parser.parse_args()
    arguments.cache.mkdir(parents=True, exist_ok=True)
    stockfish = Stockfish(arguments.cache / "verdicts.jsonl")
    built_in = bank()
    puzzles = built_in + mined(stockfish, arguments.cache)
    used: set[object] = set()
    for skill in set(SKILLS) - set(arguments.skills):
        used |= positions_in(skill, built_in)
    for skill in arguments.skills:
        pools = [puzzles]
        if skill in HALF_AND_HALF:
            pools = [[puzzle for puzzle in puzzles if puzzle.aim == aim] for aim in ("win", "save")]
        chosen = []
        for pool in pools:
            chosen += choose(stockfish, skill, pool, POSITIONS // len(pools), arguments.depth, used)
        write(skill, chosen)
    stockfish.close()


if __name__ == "__main__":
    main()
