//! Words for bad input and failed storage. Each names the cause and the place.

use super::{Msg, Texts, Worded, role_name, say};
use crate::content::lesson::{Fault, LessonFlaw};
use crate::content::puzzle::PuzzleStoreError;
use crate::content::puzzle::import::{ImportError, Rejection, Report};
use crate::engine::EngineFault;
use crate::notation::fen::Field;
use crate::notation::pgn::{GameError, GameErrorCause};
use crate::notation::{FenError, Limit, MoveError};
use crate::rules::{Diagram, Impossible, Position, Role, Rules};
use crate::storage::{BackupError, Counts, Trouble, Unreadable};

impl Texts {
    /// The reason for an illegal move needs the diagram that it was tried in.
    pub fn move_error(&self, error: MoveError, diagram: Option<&Diagram>) -> String {
        match error {
            MoveError::Limit(limit) => self.of(&limit),
            MoveError::Ambiguous(Rules::Fide) => self.get(Msg::MoveAmbiguousFide),
            MoveError::Ambiguous(Rules::Xiangqi) => self.get(Msg::MoveAmbiguousXiangqi),
            MoveError::Illegal(mv, refusal) if let Some(diagram) = diagram => {
                say!(self, Msg::MoveIllegal, reason = self.refusal(diagram, mv, refusal))
            }
            MoveError::Unknown => self.get(Msg::MoveUnknown),
            _ => self.get(Msg::MoveNoSuchMove),
        }
    }

    /// A refusal, with the encoding in which its file was read.
    pub fn assuming(&self, refusal: String, encoding: Option<&str>) -> String {
        match encoding {
            Some(name) => say!(self, Msg::FaultAssuming, cause = refusal, text = name),
            None => refusal,
        }
    }

    /// What a restore has added.
    pub fn restored(&self, counts: Counts) -> String {
        if counts == Counts::default() {
            return self.get(Msg::RestoreNothing);
        }
        say!(self, Msg::RestoreDone, text = self.of(&counts))
    }

    fn bad_move(&self, text: &str, error: MoveError, diagram: &Diagram) -> String {
        say!(self, Msg::FaultAt, place = text, cause = self.move_error(error, Some(diagram)))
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
        let msg = match cause {
            Impossible::NoGeneral(_) => Msg::ImpossibleNoGeneral,
            Impossible::TooMany(_) => Msg::ImpossibleTooMany,
            Impossible::TooManyPromotions(_) => Msg::ImpossibleTooManyPromotions,
            Impossible::Misplaced(..) => Msg::ImpossibleMisplaced,
            Impossible::GeneralsFacing => Msg::ImpossibleGeneralsFacing,
            Impossible::WaitingInCheck(_) => Msg::ImpossibleWaitingInCheck,
        };
        say!(
            self,
            msg,
            side = side.map(|side| self.side(rules, side)).unwrap_or_default(),
            piece = self.piece(rules, role),
            square = square,
            role = role_name(rules, role).id(),
        )
    }
}

impl Worded for Limit {
    fn words(&self, texts: &Texts) -> String {
        texts.get(match self {
            Limit::Fen => Msg::LimitFen,
            Limit::Move => Msg::LimitMove,
            Limit::LessonFile => Msg::LimitLessonFile,
            Limit::GameSize => Msg::LimitGameSize,
            Limit::GamePlies => Msg::LimitGamePlies,
            Limit::Nesting => Msg::LimitNesting,
            Limit::Row => Msg::LimitRow,
            Limit::Backup => Msg::LimitBackup,
            Limit::Window => Msg::LimitWindow,
            Limit::Barren => Msg::LimitBarren,
            Limit::Link => Msg::LimitLink,
            Limit::Title => Msg::LimitTitle,
            Limit::Items => Msg::LimitItems,
            Limit::Chat => Msg::LimitChat,
            Limit::Receipts => Msg::LimitReceipts,
            Limit::AddedGames => Msg::LimitAddedGames,
            Limit::AddedLines => Msg::LimitAddedLines,
        })
    }
}

impl Worded for FenError {
    fn words(&self, texts: &Texts) -> String {
        match self {
            FenError::Empty => texts.get(Msg::FenEmpty),
            FenError::Limit(limit) => texts.of(limit),
            FenError::RankCount(count) => say!(texts, Msg::FenRankCount, count = *count),
            FenError::RowLength { row, rules } => say!(texts, Msg::FenRowLength, row = *row, count = rules.files()),
            FenError::Piece { row, found } => say!(texts, Msg::FenPiece, row = *row, text = found.to_string()),
            FenError::Field(field, text) => say!(texts, bad_field(*field), text = text),
            FenError::Impossible(rules, cause) => texts.impossible(*rules, *cause),
        }
    }
}

fn bad_field(field: Field) -> Msg {
    match field {
        Field::Turn => Msg::FenFieldTurn,
        Field::Castling => Msg::FenFieldCastling,
        Field::EnPassant => Msg::FenFieldEnPassant,
        Field::Counter => Msg::FenFieldCounter,
        Field::Extra => Msg::FenFieldExtra,
    }
}

impl Worded for GameErrorCause {
    fn words(&self, texts: &Texts) -> String {
        match self {
            GameErrorCause::Move { label, error, diagram } => texts.bad_move(label, *error, diagram),
            GameErrorCause::Fen(error) => texts.of(error),
            GameErrorCause::Limit(limit) => texts.of(limit),
            GameErrorCause::Letters(text) => say!(texts, Msg::PgnLetters, text = text),
            GameErrorCause::Variant(text) => say!(texts, Msg::PgnVariant, text = text),
            GameErrorCause::BrokenTag(text) => say!(texts, Msg::PgnBrokenTag, text = text),
            GameErrorCause::Io(text) => say!(texts, Msg::PgnIo, text = text),
            GameErrorCause::Format(name) => say!(texts, Msg::PgnFormat, text = *name),
            GameErrorCause::LateStart(number) => say!(texts, Msg::PgnLateStart, number = *number),
            GameErrorCause::NoGame => texts.get(Msg::PgnNoGame),
            GameErrorCause::UnclosedComment => texts.get(Msg::PgnUnclosedComment),
            GameErrorCause::UnclosedVariation => texts.get(Msg::PgnUnclosedVariation),
            GameErrorCause::StrayBracket => texts.get(Msg::PgnStrayBracket),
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
                say!(texts, Msg::FaultInGame, game = self.game, line = self.line, cause = cause),
                self.encoding,
            ),
        }
    }
}

impl Worded for LessonFlaw {
    fn words(&self, texts: &Texts) -> String {
        match self {
            LessonFlaw::Limit(limit) => texts.of(limit),
            LessonFlaw::OthersForEachTurn(turns) => say!(texts, Msg::FlawOthers, turns = *turns),
            LessonFlaw::TemptingWithoutMoves => texts.get(Msg::FlawTempting),
            LessonFlaw::Fen(error) => texts.of(error),
            LessonFlaw::Move(text, error, diagram) => texts.bad_move(text, *error, diagram),
            LessonFlaw::Unreadable(text) => say!(texts, Msg::FlawUnreadable, text = text),
            LessonFlaw::Syntax(text) => say!(texts, Msg::FlawSyntax, text = text),
            LessonFlaw::BadId(text) => say!(texts, Msg::FlawBadId, text = text),
            LessonFlaw::DuplicateId(text) => say!(texts, Msg::FlawDuplicateId, text = text),
            LessonFlaw::BadSquare(text) => say!(texts, Msg::FlawBadSquare, text = text),
            LessonFlaw::NoPiece(text) => say!(texts, Msg::FlawNoPiece, text = text),
            LessonFlaw::NewerFormat(format) => say!(texts, Msg::NewerFormat, format = *format),
            LessonFlaw::BetterMove(diagram, mv) => {
                let written = Position::new(diagram).map(|position| texts.mv(&position, *mv));
                say!(texts, Msg::FlawBetterMove, better = written.unwrap_or_else(|_| mv.name(diagram.rules)))
            }
            LessonFlaw::Empty(field) => say!(texts, Msg::FlawEmpty, field = *field),
            LessonFlaw::OutOfRange(field, most) => say!(texts, Msg::FlawOutOfRange, field = *field, most = *most),
            LessonFlaw::WrongGame(rules) => say!(texts, Msg::FlawWrongGame, field = rules.id()),
            LessonFlaw::FasterMate(moves) => say!(texts, Msg::FlawFasterMate, moves = *moves),
            LessonFlaw::GameOver => texts.get(Msg::FlawGameOver),
            LessonFlaw::Unsolvable => texts.get(Msg::FlawUnsolvable),
        }
    }
}

impl Worded for Fault {
    fn words(&self, texts: &Texts) -> String {
        match &self.step {
            Some(step) => say!(texts, Msg::FaultInStep, file = &self.file, step = step, cause = texts.of(&self.flaw)),
            None => {
                say!(
                    texts,
                    Msg::FaultInFile,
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
        let cause = match rejection {
            Rejection::Limit(limit) => texts.of(limit),
            Rejection::Fen(error) => texts.of(error),
            Rejection::Move(text, error, diagram) => texts.bad_move(text, *error, diagram),
            Rejection::Record(cause) => texts.of(&**cause),
            Rejection::Missing(text) => say!(texts, Msg::RowMissing, text = *text),
            Rejection::Rating(text) => say!(texts, Msg::RowRating, text = text),
            Rejection::Syntax(text) => say!(texts, Msg::RowSyntax, text = text),
            Rejection::NoMate => texts.get(Msg::RowNoMate),
            Rejection::Unproved => texts.get(Msg::RowUnproved),
        };
        say!(texts, Msg::FaultInLine, line = *line, cause = cause)
    }
}

impl Worded for Report {
    fn words(&self, texts: &Texts) -> String {
        let Report { imported, duplicates, skipped, rejected, .. } = *self;
        say!(
            texts,
            Msg::ImportReport,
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
            ImportError::Io(text) => say!(texts, Msg::PgnIo, text = text),
            ImportError::NewerFormat(format) => say!(texts, Msg::NewerFormat, format = *format),
            ImportError::Limit(limit) => texts.of(limit),
            ImportError::Damaged => texts.get(Msg::ImportDamaged),
            ImportError::Unrecognised => texts.get(Msg::ImportUnrecognised),
            ImportError::PuzzleStore(error) => texts.of(error),
        }
    }
}

impl Worded for PuzzleStoreError {
    fn words(&self, texts: &Texts) -> String {
        match self {
            PuzzleStoreError::Busy => texts.get(Msg::PuzzleStoreBusy),
            PuzzleStoreError::Newer => texts.get(Msg::PuzzleStoreNewer),
            PuzzleStoreError::Damaged(text) => say!(texts, Msg::PuzzleStoreDamaged, text = text),
            PuzzleStoreError::Io(text) => say!(texts, Msg::PuzzleStoreIo, text = text),
        }
    }
}

impl Worded for Trouble {
    fn words(&self, texts: &Texts) -> String {
        match self {
            Trouble::Unreadable(Unreadable { file, cause }) => {
                say!(texts, Msg::TroubleUnreadable, file = file, text = cause)
            }
            Trouble::Damaged { file, aside } => say!(texts, Msg::TroubleDamaged, file = file, text = aside),
            Trouble::Newer { file } => say!(texts, Msg::TroubleNewer, file = file, text = ""),
            Trouble::PuzzleStore(error) => texts.of(error),
        }
    }
}

impl Worded for BackupError {
    fn words(&self, texts: &Texts) -> String {
        match self {
            BackupError::NotABackup => texts.get(Msg::BackupNotABackup),
            BackupError::Cut => texts.get(Msg::BackupCut),
            BackupError::Damaged => texts.get(Msg::BackupDamaged),
            BackupError::Newer => texts.get(Msg::BackupNewer),
            BackupError::Limit(limit) => texts.of(limit),
            BackupError::Io(text) => say!(texts, Msg::PgnIo, text = text),
            BackupError::Unreadable(unreadable) => texts.of(&Trouble::Unreadable(unreadable.clone())),
            BackupError::PuzzleStore(error) => texts.of(error),
        }
    }
}

/// Those that are not zero, in a row.
impl Worded for Counts {
    fn words(&self, texts: &Texts) -> String {
        let counts = [
            (Msg::CountProfiles, self.profiles),
            (Msg::CountAttempts, self.attempts),
            (Msg::CountGames, self.games),
            (Msg::CountHomework, self.homework),
            (Msg::CountPuzzles, self.puzzles),
        ];
        let present = counts.into_iter().filter(|&(_, count)| count > 0);
        present.map(|(msg, count)| say!(texts, msg, count = count)).collect::<Vec<_>>().join(" · ")
    }
}

impl Worded for EngineFault {
    fn words(&self, texts: &Texts) -> String {
        match self {
            EngineFault::Missing(text) => say!(texts, Msg::EngineMissing, text = text),
            EngineFault::Crashed => texts.get(Msg::EngineCrashed),
            EngineFault::Hung => texts.get(Msg::EngineHung),
            EngineFault::Illegal(text) => say!(texts, Msg::EngineIllegal, text = text),
        }
    }
}
