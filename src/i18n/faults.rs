//! Words for bad input and failed storage. Each names the cause and the place.

use super::{Texts, Worded, key_of, say};
use crate::content::lesson::{Fault, Flaw};
use crate::content::puzzle::ShelfError;
use crate::content::puzzle::import::{ImportError, Rejection, Report};
use crate::notation::pgn::{Cause, GameError};
use crate::notation::{FenError, Limit, MoveError};
use crate::rules::{Diagram, Impossible, Rules};
use crate::search::external::EngineFault;
use crate::storage::{BackupError, Counts, Trouble, Unreadable};

impl Texts {
    /// The reason for an illegal move needs the diagram that it was tried in.
    pub fn move_error(&self, error: MoveError, diagram: Option<&Diagram>) -> String {
        match (error, diagram) {
            (MoveError::Limit(limit), _) => self.of(&limit),
            (MoveError::Ambiguous(rules), _) => self.get(&format!("move-ambiguous-{}", rules.id())),
            (MoveError::Illegal(mv, refusal), Some(diagram)) => {
                say!(self, "move-illegal", reason = self.refusal(diagram, mv, refusal))
            }
            (MoveError::Unknown, _) => self.get("move-unknown"),
            _ => self.get("move-no-such-move"),
        }
    }

    /// A refusal, with the encoding in which its file was read.
    pub fn assuming(&self, refusal: String, encoding: Option<&str>) -> String {
        encoding.map_or(refusal.clone(), |name| say!(self, "fault-assuming", cause = refusal, text = name))
    }

    /// What a restore has added.
    pub fn restored(&self, counts: Counts) -> String {
        if counts == Counts::default() {
            return self.get("restore-nothing");
        }
        say!(self, "restore-done", text = self.of(&counts))
    }

    fn bad_move(&self, text: &str, error: MoveError, diagram: &Diagram) -> String {
        say!(self, "fault-at", place = text, cause = self.move_error(error, Some(diagram)))
    }

    pub fn impossible(&self, rules: Rules, cause: Impossible) -> String {
        let (side, role, square) = match cause {
            Impossible::NoGeneral(side) | Impossible::TooManyPromotions(side) | Impossible::WaitingInCheck(side) => {
                (Some(side), None, None)
            }
            Impossible::TooMany(piece) => (Some(piece.side), Some(piece.role), None),
            Impossible::Misplaced(piece, square) => (Some(piece.side), Some(piece.role), Some(square)),
            Impossible::GeneralsFacing => (None, None, None),
        };
        let role = role.unwrap_or(crate::rules::Role::General);
        say!(
            self,
            &key_of("impossible", cause),
            side = side.map(|side| self.side(rules, side)).unwrap_or_default(),
            piece = self.piece(rules, role),
            square = square.map(|square| square.name(rules)).unwrap_or_default(),
            role = key_of(rules.id(), role),
        )
    }
}

impl Worded for Limit {
    fn words(&self, t: &Texts) -> String {
        t.get(&key_of("limit", self))
    }
}

impl Worded for FenError {
    fn words(&self, t: &Texts) -> String {
        let key = key_of("fen", self);
        match self {
            FenError::Empty => t.get(&key),
            FenError::Limit(limit) => t.of(limit),
            FenError::RankCount(count) => say!(t, &key, count = *count),
            FenError::RowLength { row, rules } => say!(t, &key, row = *row, count = rules.files()),
            FenError::Piece { row, found } => say!(t, &key, row = *row, text = found.to_string()),
            FenError::Field(field, text) => say!(t, &key_of("fen-field", field), text = text),
            FenError::Impossible(rules, cause) => t.impossible(*rules, *cause),
        }
    }
}

impl Worded for Cause {
    fn words(&self, t: &Texts) -> String {
        let key = key_of("pgn", self);
        match self {
            Cause::Move { label, error, diagram } => t.bad_move(label, *error, diagram),
            Cause::Fen(error) => t.of(error),
            Cause::Limit(limit) => t.of(limit),
            Cause::Letters(text) | Cause::Variant(text) | Cause::BrokenTag(text) | Cause::Io(text) => {
                say!(t, &key, text = text)
            }
            Cause::Format(name) => say!(t, &key, text = *name),
            Cause::LateStart(number) => say!(t, &key, number = *number),
            Cause::NoGame | Cause::UnclosedComment | Cause::UnclosedVariation | Cause::StrayBracket => t.get(&key),
        }
    }
}

impl Worded for GameError {
    fn words(&self, t: &Texts) -> String {
        let cause = t.of(&self.cause);
        match self.cause {
            Cause::Format(_) => cause,
            Cause::NoGame => t.assuming(cause, self.encoding),
            _ => t.assuming(say!(t, "fault-in-game", game = self.game, line = self.line, cause = cause), self.encoding),
        }
    }
}

impl Worded for Flaw {
    fn words(&self, t: &Texts) -> String {
        let key = key_of("flaw", self);
        match self {
            Flaw::Limit(limit) => t.of(limit),
            Flaw::Fen(error) => t.of(error),
            Flaw::Move(text, error, diagram) => t.bad_move(text, *error, diagram),
            Flaw::Unreadable(text)
            | Flaw::Syntax(text)
            | Flaw::BadId(text)
            | Flaw::DuplicateId(text)
            | Flaw::BadSquare(text)
            | Flaw::NoPiece(text) => {
                say!(t, &key, text = text)
            }
            Flaw::NewerFormat(format) => say!(t, "newer-format", format = *format),
            Flaw::BetterMove(diagram, mv) => {
                let written = crate::rules::Position::new(diagram).map(|position| t.mv(&position, *mv));
                say!(t, &key, better = written.unwrap_or_else(|_| mv.name(diagram.rules)))
            }
            Flaw::Empty(field) => say!(t, &key, field = *field),
            Flaw::OutOfRange(field, most) => say!(t, &key, field = *field, most = *most),
            Flaw::WrongGame(rules) => say!(t, &key, field = rules.id()),
            Flaw::FasterMate(moves) => say!(t, &key, moves = *moves),
            Flaw::GameOver | Flaw::Unsolvable => t.get(&key),
        }
    }
}

impl Worded for Fault {
    fn words(&self, t: &Texts) -> String {
        match &self.step {
            Some(step) => say!(t, "fault-in-step", file = &self.file, step = step, cause = t.of(&self.flaw)),
            None => {
                say!(t, "fault-in-file", file = &self.file, line = self.line.unwrap_or(1), cause = t.of(&self.flaw))
            }
        }
    }
}

/// A bad row of a puzzle file, with its line.
impl Worded for (usize, Rejection) {
    fn words(&self, t: &Texts) -> String {
        let key = key_of("row", &self.1);
        let cause = match &self.1 {
            Rejection::Limit(limit) => t.of(limit),
            Rejection::Fen(error) => t.of(error),
            Rejection::Move(text, error, diagram) => t.bad_move(text, *error, diagram),
            Rejection::Record(cause) => t.of(&**cause),
            Rejection::Missing(text) => say!(t, &key, text = *text),
            Rejection::Rating(text) | Rejection::Syntax(text) => say!(t, &key, text = text),
            Rejection::NoMate | Rejection::Unproved => t.get(&key),
        };
        say!(t, "fault-in-line", line = self.0, cause = cause)
    }
}

impl Worded for Report {
    fn words(&self, t: &Texts) -> String {
        let Report { imported, duplicates, skipped, rejected, .. } = *self;
        say!(t, "import-report", imported = imported, duplicates = duplicates, skipped = skipped, rejected = rejected)
    }
}

impl Worded for ImportError {
    fn words(&self, t: &Texts) -> String {
        match self {
            ImportError::Io(text) => say!(t, "pgn-io", text = text),
            ImportError::NewerFormat(format) => say!(t, "newer-format", format = *format),
            ImportError::Limit(limit) => t.of(limit),
            ImportError::Damaged => t.get("import-damaged"),
            ImportError::Unrecognised => t.get("import-unrecognised"),
            ImportError::Shelf(error) => t.of(error),
        }
    }
}

impl Worded for ShelfError {
    fn words(&self, t: &Texts) -> String {
        let text = if let ShelfError::Damaged(text) | ShelfError::Io(text) = self { text.as_str() } else { "" };
        say!(t, &key_of("shelf", self), text = text)
    }
}

impl Worded for Trouble {
    fn words(&self, t: &Texts) -> String {
        let (file, text) = match self {
            Trouble::Unreadable(Unreadable { file, cause: text }) | Trouble::Damaged { file, aside: text } => {
                (file, text.as_str())
            }
            Trouble::Newer { file } => (file, ""),
        };
        say!(t, &key_of("trouble", self), file = file, text = text)
    }
}

impl Worded for BackupError {
    fn words(&self, t: &Texts) -> String {
        match self {
            BackupError::NotABackup | BackupError::Cut | BackupError::Damaged | BackupError::Newer => {
                t.get(&key_of("backup", self))
            }
            BackupError::Limit(limit) => t.of(limit),
            BackupError::Io(text) => say!(t, "pgn-io", text = text),
            BackupError::Unreadable(unreadable) => t.of(&Trouble::Unreadable(unreadable.clone())),
            BackupError::Shelf(error) => t.of(error),
        }
    }
}

/// Those that are not zero, in a row.
impl Worded for Counts {
    fn words(&self, t: &Texts) -> String {
        let counts = [
            ("count-profiles", self.profiles),
            ("count-attempts", self.attempts),
            ("count-games", self.games),
            ("count-homework", self.homework),
            ("count-puzzles", self.puzzles),
        ];
        let present = counts.into_iter().filter(|&(_, count)| count > 0);
        present.map(|(key, count)| say!(t, key, count = count)).collect::<Vec<_>>().join(" · ")
    }
}

impl Worded for EngineFault {
    fn words(&self, t: &Texts) -> String {
        let text = if let EngineFault::Missing(text) | EngineFault::Illegal(text) = self { text.as_str() } else { "" };
        say!(t, &key_of("engine", self), text = text)
    }
}
