//! Words for bad input and failed storage. Each names the cause and the place.

use super::{Texts, Worded, key_of, say};
use crate::content::lesson::{Fault, Flaw};
use crate::content::puzzle::PuzzleStoreError;
use crate::content::puzzle::import::{ImportError, Rejection, Report};
use crate::notation::pgn::{GameError, GameErrorCause};
use crate::notation::{FenError, Limit, MoveError};
use crate::rules::{Diagram, Impossible, Position, Role, Rules};
use crate::search::external::EngineFault;
use crate::storage::{BackupError, Counts, Trouble, Unreadable};

impl Texts {
    /// The reason for an illegal move needs the diagram that it was tried in.
    pub fn move_error(&self, error: MoveError, diagram: Option<&Diagram>) -> String {
        match error {
            MoveError::Limit(limit) => self.of(&limit),
            MoveError::Ambiguous(rules) => self.get(&format!("move-ambiguous-{}", rules.id())),
            MoveError::Illegal(mv, refusal) if let Some(diagram) = diagram => {
                say!(self, "move-illegal", reason = self.refusal(diagram, mv, refusal))
            }
            MoveError::Unknown => self.get("move-unknown"),
            _ => self.get("move-no-such-move"),
        }
    }

    /// A refusal, with the encoding in which its file was read.
    pub fn assuming(&self, refusal: String, encoding: Option<&str>) -> String {
        match encoding {
            Some(name) => say!(self, "fault-assuming", cause = refusal, text = name),
            None => refusal,
        }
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
        let side = match cause {
            Impossible::NoGeneral(side) | Impossible::TooManyPromotions(side) | Impossible::WaitingInCheck(side) => {
                Some(side)
            }
            Impossible::TooMany(piece) | Impossible::Misplaced(piece, _) => Some(piece.side),
            Impossible::GeneralsFacing => None,
        };
        let role = match cause {
            Impossible::TooMany(piece) | Impossible::Misplaced(piece, _) => piece.role,
            _ => Role::General,
        };
        let square = match cause {
            Impossible::Misplaced(_, square) => square.name(rules),
            _ => String::new(),
        };
        say!(
            self,
            &key_of("impossible", cause),
            side = side.map(|side| self.side(rules, side)).unwrap_or_default(),
            piece = self.piece(rules, role),
            square = square,
            role = key_of(rules.id(), role),
        )
    }
}

impl Worded for Limit {
    fn words(&self, texts: &Texts) -> String {
        texts.get(&key_of("limit", self))
    }
}

impl Worded for FenError {
    fn words(&self, texts: &Texts) -> String {
        let key = key_of("fen", self);
        match self {
            FenError::Empty => texts.get(&key),
            FenError::Limit(limit) => texts.of(limit),
            FenError::RankCount(count) => say!(texts, &key, count = *count),
            FenError::RowLength { row, rules } => say!(texts, &key, row = *row, count = rules.files()),
            FenError::Piece { row, found } => say!(texts, &key, row = *row, text = found.to_string()),
            FenError::Field(field, text) => say!(texts, &key_of("fen-field", field), text = text),
            FenError::Impossible(rules, cause) => texts.impossible(*rules, *cause),
        }
    }
}

impl Worded for GameErrorCause {
    fn words(&self, texts: &Texts) -> String {
        let key = key_of("pgn", self);
        match self {
            GameErrorCause::Move { label, error, diagram } => texts.bad_move(label, *error, diagram),
            GameErrorCause::Fen(error) => texts.of(error),
            GameErrorCause::Limit(limit) => texts.of(limit),
            GameErrorCause::Letters(text)
            | GameErrorCause::Variant(text)
            | GameErrorCause::BrokenTag(text)
            | GameErrorCause::Io(text) => {
                say!(texts, &key, text = text)
            }
            GameErrorCause::Format(name) => say!(texts, &key, text = *name),
            GameErrorCause::LateStart(number) => say!(texts, &key, number = *number),
            GameErrorCause::NoGame
            | GameErrorCause::UnclosedComment
            | GameErrorCause::UnclosedVariation
            | GameErrorCause::StrayBracket => texts.get(&key),
        }
    }
}

impl Worded for GameError {
    fn words(&self, texts: &Texts) -> String {
        let cause = texts.of(&self.cause);
        match self.cause {
            GameErrorCause::Format(_) => cause,
            GameErrorCause::NoGame => texts.assuming(cause, self.encoding),
            _ => texts.assuming(
                say!(texts, "fault-in-game", game = self.game, line = self.line, cause = cause),
                self.encoding,
            ),
        }
    }
}

impl Worded for Flaw {
    fn words(&self, texts: &Texts) -> String {
        let key = key_of("flaw", self);
        match self {
            Flaw::Limit(limit) => texts.of(limit),
            Flaw::Fen(error) => texts.of(error),
            Flaw::Move(text, error, diagram) => texts.bad_move(text, *error, diagram),
            Flaw::Unreadable(text)
            | Flaw::Syntax(text)
            | Flaw::BadId(text)
            | Flaw::DuplicateId(text)
            | Flaw::BadSquare(text)
            | Flaw::NoPiece(text) => {
                say!(texts, &key, text = text)
            }
            Flaw::NewerFormat(format) => say!(texts, "newer-format", format = *format),
            Flaw::BetterMove(diagram, mv) => {
                let written = Position::new(diagram).map(|position| texts.mv(&position, *mv));
                say!(texts, &key, better = written.unwrap_or_else(|_| mv.name(diagram.rules)))
            }
            Flaw::Empty(field) => say!(texts, &key, field = *field),
            Flaw::OutOfRange(field, most) => say!(texts, &key, field = *field, most = *most),
            Flaw::WrongGame(rules) => say!(texts, &key, field = rules.id()),
            Flaw::FasterMate(moves) => say!(texts, &key, moves = *moves),
            Flaw::GameOver | Flaw::Unsolvable => texts.get(&key),
        }
    }
}

impl Worded for Fault {
    fn words(&self, texts: &Texts) -> String {
        match &self.step {
            Some(step) => say!(texts, "fault-in-step", file = &self.file, step = step, cause = texts.of(&self.flaw)),
            None => {
                say!(
                    texts,
                    "fault-in-file",
                    file = &self.file,
                    line = self.line.unwrap_or(1),
                    cause = texts.of(&self.flaw)
                )
            }
        }
    }
}

/// A bad row of a puzzle file, with its line.
impl Worded for (usize, Rejection) {
    fn words(&self, texts: &Texts) -> String {
        let (line, rejection) = self;
        let key = key_of("row", rejection);
        let cause = match rejection {
            Rejection::Limit(limit) => texts.of(limit),
            Rejection::Fen(error) => texts.of(error),
            Rejection::Move(text, error, diagram) => texts.bad_move(text, *error, diagram),
            Rejection::Record(cause) => texts.of(&**cause),
            Rejection::Missing(text) => say!(texts, &key, text = *text),
            Rejection::Rating(text) | Rejection::Syntax(text) => say!(texts, &key, text = text),
            Rejection::NoMate | Rejection::Unproved => texts.get(&key),
        };
        say!(texts, "fault-in-line", line = *line, cause = cause)
    }
}

impl Worded for Report {
    fn words(&self, texts: &Texts) -> String {
        let Report { imported, duplicates, skipped, rejected, .. } = *self;
        say!(
            texts,
            "import-report",
            imported = imported,
            duplicates = duplicates,
            skipped = skipped,
            rejected = rejected
        )
    }
}

impl Worded for ImportError {
    fn words(&self, texts: &Texts) -> String {
        match self {
            ImportError::Io(text) => say!(texts, "pgn-io", text = text),
            ImportError::NewerFormat(format) => say!(texts, "newer-format", format = *format),
            ImportError::Limit(limit) => texts.of(limit),
            ImportError::Damaged => texts.get("import-damaged"),
            ImportError::Unrecognised => texts.get("import-unrecognised"),
            ImportError::PuzzleStore(error) => texts.of(error),
        }
    }
}

impl Worded for PuzzleStoreError {
    fn words(&self, texts: &Texts) -> String {
        let text =
            if let PuzzleStoreError::Damaged(text) | PuzzleStoreError::Io(text) = self { text.as_str() } else { "" };
        say!(texts, &key_of("shelf", self), text = text)
    }
}

impl Worded for Trouble {
    fn words(&self, texts: &Texts) -> String {
        let key = key_of("trouble", self);
        match self {
            Trouble::Unreadable(Unreadable { file, cause }) => say!(texts, &key, file = file, text = cause),
            Trouble::Damaged { file, aside } => say!(texts, &key, file = file, text = aside),
            Trouble::Newer { file } => say!(texts, &key, file = file, text = ""),
            Trouble::PuzzleStore(error) => texts.of(error),
        }
    }
}

impl Worded for BackupError {
    fn words(&self, texts: &Texts) -> String {
        match self {
            BackupError::NotABackup | BackupError::Cut | BackupError::Damaged | BackupError::Newer => {
                texts.get(&key_of("backup", self))
            }
            BackupError::Limit(limit) => texts.of(limit),
            BackupError::Io(text) => say!(texts, "pgn-io", text = text),
            BackupError::Unreadable(unreadable) => texts.of(&Trouble::Unreadable(unreadable.clone())),
            BackupError::PuzzleStore(error) => texts.of(error),
        }
    }
}

/// Those that are not zero, in a row.
impl Worded for Counts {
    fn words(&self, texts: &Texts) -> String {
        let counts = [
            ("count-profiles", self.profiles),
            ("count-attempts", self.attempts),
            ("count-games", self.games),
            ("count-homework", self.homework),
            ("count-puzzles", self.puzzles),
        ];
        let present = counts.into_iter().filter(|&(_, count)| count > 0);
        present.map(|(key, count)| say!(texts, key, count = count)).collect::<Vec<_>>().join(" · ")
    }
}

impl Worded for EngineFault {
    fn words(&self, texts: &Texts) -> String {
        let text = if let EngineFault::Missing(text) | EngineFault::Illegal(text) = self { text.as_str() } else { "" };
        say!(texts, &key_of("engine", self), text = text)
    }
}
