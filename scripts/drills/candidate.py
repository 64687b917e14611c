"""A position that may become part of a drill."""

import json
from dataclasses import dataclass, field
from functools import cached_property

import chess
from boards import parse

FNV_OFFSET_BASIS = 0xCBF2_9CE4_8422_2325
FNV_PRIME = 0x0100_0000_01B3


@dataclass
class Candidate:
    fen: str
    aim: str
    line: list[str]
    also: list[str] = field(default_factory=list)
    game: int | None = None
    """The game that it comes from. None for a built-in puzzle."""
    bank_id: str = ""
    skill: str = ""
    """Given only where it was mined for one skill."""
    kind: str = ""
    """A drill has about as many of each kind."""
    tempting: str = ""
    threat: str = ""
    difficulty: int = 0
    differences: list[str] = field(default_factory=list)
    themes: list[str] = field(default_factory=list)

    @cached_property
    def board(self) -> chess.Board:
        return chess.Board(self.fen)

    @property
    def moves(self) -> list[chess.Move]:
        return parse(self.line)

    @property
    def length(self) -> int:
        """The solver's moves."""
        return (len(self.line) + 1) // 2

    @cached_property
    def focus(self) -> chess.Square:
        """Where the threat, the tempting move or the key goes, with the solver as White."""
        square = chess.Move.from_uci(self.threat or self.tempting or self.line[0]).to_square
        return square if self.board.turn == chess.WHITE else chess.square_mirror(square)

    @cached_property
    def id(self) -> str:
        """As `Puzzle::id_of` makes it."""
        if self.bank_id:
            return self.bank_id
        fingerprint = FNV_OFFSET_BASIS
        for byte in "".join(self.fen.split()[:4]).encode():
            fingerprint = (fingerprint ^ byte) * FNV_PRIME % 2**64
        return f"drill-{fingerprint >> 24:010x}"

    def entry(self) -> str:
        """In the format of a pack."""
        fields = [f'id: "{self.id}"', f'fen: "{self.fen}"', f"aim: {self.aim}"]
        if self.aim == "mate":
            fields.append(f"mate_in: {self.length}")
        for name in ["line", "also", "difficulty", "differences", "themes"]:
            fields.append(f"{name}: {json.dumps(getattr(self, name))}")
        fields.append('source: "drill"')
        if self.tempting:
            fields.append(f'tempting: "{self.tempting}"')
        if self.threat:
            fields.append(f'threat: "{self.threat}"')
        return f"({', '.join(fields)})"


def fen_of(board: chess.Board) -> str:
    return board.epd() + " 0 1"
