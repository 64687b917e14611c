//! Words for the notes in which an activity answers what the learner has done.

use super::{Msg, Texts, Worded, say};
use crate::activity::sandbox::RareRule;
use crate::activity::{MateStart, Note, Shortfall};
use crate::coach::{Escape, MatePattern, Theme, Verdict};
use crate::content::lesson::{Aim, Finish, MovePurpose};
use crate::rules::{Diagram, Difference, Differences, Move, Position, Role, Rules, Side};

const MOST_THEMES_NAMED: usize = 3;
/// `Role::value` counts in hundredths of the unit that is shown.
const VALUE_PER_POINT: f64 = 100.0;

impl Worded for Note {
    fn words(&self, texts: &Texts) -> String {
        match self {
            Note::Words(_, text) => texts.of(text),
            Note::Refused(diagram, mv, refusal) => texts.refusal(diagram, *mv, *refusal),
            Note::Unread(text, error) => {
                say!(texts, Msg::NoteUnread, text = text, cause = texts.move_error(*error, None))
            }
            Note::NotThatPiece(rules, side) => say!(texts, Msg::NoteNotThatPiece, side = texts.side(*rules, *side)),
            Note::NotASquare(text) => say!(texts, Msg::NoteNotASquare, text = text),
            Note::NotAnAnswer(count) => say!(texts, Msg::NoteNotAnAnswer, count = *count),
            Note::HintCount(count) => say!(texts, Msg::NoteHintCount, count = *count),
            Note::Marks { hits, misses: 0, extras: 0, .. } => say!(texts, Msg::NoteMarksRight, count = *hits),
            Note::Marks { hits, misses, extras, habits } => texts.join([
                say!(texts, Msg::NoteMarks, hits = *hits, misses = *misses, extras = *extras),
                texts.habit(*habits),
            ]),
            Note::WrongSquare(rules, square) => {
                say!(texts, Msg::NoteWrongSquare, square = square.name(*rules), game = rules.id())
            }
            Note::HintSquare(rules, square) => {
                say!(texts, Msg::NoteHintSquare, square = square.name(*rules), game = rules.id())
            }
            Note::HintPiece(rules, square) => {
                say!(texts, Msg::NoteHintPiece, square = square.name(*rules), game = rules.id())
            }
            Note::Unsafe(rules, role) => say!(texts, Msg::NoteUnsafe, piece = texts.piece(*rules, *role)),
            Note::Collected { moves, par } => {
                say!(texts, if moves == par { Msg::NotePar } else { Msg::NoteCollected }, moves = *moves, par = *par)
            }
            Note::Thrown(Finish::Draw | Finish::Hold) => texts.get(Msg::NoteThrownDraw),
            Note::Thrown(Finish::Mate | Finish::Promote | Finish::Capture) => texts.get(Msg::NoteThrown),
            Note::AlsoGood(position, mv, played) => {
                say!(texts, Msg::NoteAlsoGood, tried = texts.mv(position, *mv), played = texts.mv(position, *played))
            }
            Note::GoodButNotTheLine(position, mv, expected) => say!(
                texts,
                Msg::NoteGoodButNotTheLine,
                tried = texts.mv(position, *mv),
                expected = texts.mv(position, *expected)
            ),
            Note::NotTheLine => texts.get(Msg::NoteNotTheLine),
            Note::Threat(position, mv) => say!(texts, Msg::NoteThreat, threat = texts.mv(position, *mv)),
            Note::HintNoTactic => texts.get(Msg::NoteHintNoTactic),
            Note::WhyRight(remark) => texts.why_right(remark),
            Note::Pattern(pattern) => texts.get(mate_pattern(*pattern)),
            Note::Themes(themes) => {
                let names: Vec<String> = themes.named().take(MOST_THEMES_NAMED).map(|theme| texts.of(&theme)).collect();
                say!(texts, Msg::NoteThemes, names = names.join(" · "))
            }
            Note::Rule(rule) => texts.get(rare_rule(*rule)),
            Note::HintTheme(theme) => clue(*theme).map(|msg| texts.get(msg)).unwrap_or_default(),
            Note::Missed(aim) => texts.get(missed_aim(aim)),
            Note::Answered(position, mv, reply) => {
                let after = position.after(*mv).unwrap_or_else(|| (**position).clone());
                say!(texts, Msg::NoteAnswered, played = texts.mv(position, *mv), reply = texts.mv(&after, *reply))
            }
            Note::Verdict(position, mv, moves, verdict) => texts.verdict(position, *mv, *moves, verdict),
            Note::Stands(game) => texts.of(&**game),
            Note::Balance(diagram) => material_balance(diagram, texts),
            Note::Coach(finding) => texts.of(&**finding),
            Note::Situation(advice) => texts.situation(advice),
            Note::Advice(advice) => say!(texts, Msg::NoteAdvice, advice = texts.of(&**advice)),
            Note::HintIdea(differences, start) => {
                let start = texts.get(match start {
                    MateStart::AtOnce => Msg::IdeaAtOnce,
                    MateStart::Check => Msg::IdeaCheck,
                    MateStart::Quiet => Msg::IdeaQuiet,
                });
                match differences.chief() {
                    Some(chief) => texts.join([start, say!(texts, Msg::IdeaRule, contrast = texts.contrast(chief))]),
                    None => start,
                }
            }
            Note::HintMove(rules, mv) => {
                say!(texts, Msg::NoteHintMove, from = mv.from.name(*rules), to = mv.to.name(*rules), game = rules.id())
            }
            Note::HintWritten(position, mv) => say!(texts, Msg::NoteHintWritten, written = texts.mv(position, *mv)),
            Note::RefusedBlind => texts.get(Msg::NoteRefusedBlind),
            Note::OnlyThePiece => texts.get(Msg::NoteOnlyThePiece),
            Note::CannotStand => texts.get(Msg::NoteCannotStand),
            Note::DeadEnd => texts.get(Msg::NoteDeadEnd),
            Note::WrittenWrongly => texts.get(Msg::NoteWrittenWrongly),
            Note::TypeIt => texts.get(Msg::NoteTypeIt),
            Note::OutOfMoves => texts.get(Msg::NoteOutOfMoves),
            Note::Held => texts.get(Msg::NoteHeld),
            Note::GoOn => texts.get(Msg::NoteGoOn),
            Note::ThereIsBetter => texts.get(Msg::NoteThereIsBetter),
            Note::NotTheBest => texts.get(Msg::NoteNotTheBest),
            Note::Playable(position, mv) => say!(texts, Msg::NotePlayable, played = texts.mv(position, *mv)),
            Note::SlowerMate => texts.get(Msg::TestSlowerMate),
            Note::NoCost => texts.get(Msg::NoteNoCost),
            Note::FallsShort(position, mv, shortfall) => texts.shortfall(position, *mv, *shortfall),
            Note::WrongBlind => texts.get(Msg::NoteWrongBlind),
            Note::SlowerBlind => texts.get(Msg::NoteSlowerBlind),
            Note::Right => texts.get(Msg::NoteRight),
            Note::NotThat => texts.get(Msg::NoteNotThat),
            Note::Revealed => texts.get(Msg::NoteRevealed),
            Note::HintStruck => texts.get(Msg::NoteHintStruck),
            Note::NoHint => texts.get(Msg::NoteNoHint),
            Note::Judging => texts.get(Msg::NoteJudging),
            Note::SeekingHint => texts.get(Msg::NoteSeekingHint),
            Note::SeenToday => texts.get(Msg::NoteSeenToday),
            Note::DrawDeclined => texts.get(Msg::NoteDrawDeclined),
            Note::LookedBack => texts.get(Msg::NoteLookedBack),
        }
    }
}

fn missed_aim(aim: &Aim) -> Msg {
    match aim {
        Aim::Check => Msg::MissedCheck,
        Aim::Escape => Msg::MissedEscape,
        Aim::Castle(_) => Msg::MissedCastle,
        Aim::Promote => Msg::MissedPromote,
        Aim::EnPassant => Msg::MissedEnPassant,
        Aim::Capture(_) => Msg::MissedCapture,
        Aim::Stalemate => Msg::MissedStalemate,
        Aim::Draw => Msg::MissedDraw,
        Aim::Win(_) | Aim::FollowUp { .. } => Msg::MissedBestWin,
        Aim::Safe => Msg::MissedSafe,
        Aim::Sound => Msg::MissedSound,
        // A wrong move in a mate gets a verdict instead.
        Aim::Mate { .. } | Aim::Line(..) => Msg::MissedLine,
        Aim::PlayOut(..) => Msg::MissedPlayOut,
        Aim::Best(solution) => match solution.purpose {
            MovePurpose::Point => Msg::MissedBestPoint,
            MovePurpose::Guess => Msg::MissedBestGuess,
            MovePurpose::Win => Msg::MissedBestWin,
            MovePurpose::Save | MovePurpose::Avoid(_) => Msg::MissedBestSave,
        },
    }
}

fn mate_pattern(pattern: MatePattern) -> Msg {
    match pattern {
        MatePattern::Smothered => Msg::PatternSmothered,
        MatePattern::BackRank => Msg::PatternBackRank,
        MatePattern::Ladder => Msg::PatternLadder,
        MatePattern::KingAndRook => Msg::PatternKingAndRook,
        MatePattern::Opera => Msg::PatternOpera,
        MatePattern::Anastasia => Msg::PatternAnastasia,
        MatePattern::Arabian => Msg::PatternArabian,
        MatePattern::Hook => Msg::PatternHook,
        MatePattern::TwoPawns => Msg::PatternTwoPawns,
        MatePattern::Discovered => Msg::PatternDiscovered,
        MatePattern::Boden => Msg::PatternBoden,
    }
}

fn rare_rule(rule: RareRule) -> Msg {
    match rule {
        RareRule::TakenEnPassant => Msg::RareTakenEnPassant,
        RareRule::MayTakeEnPassant => Msg::RareMayTakeEnPassant,
        RareRule::Repetition => Msg::RareRepetition,
        RareRule::FiftyMoves => Msg::RareFiftyMoves,
    }
}

/// Only a theme that learners are told of by name has one.
fn clue(theme: Theme) -> Option<Msg> {
    match theme {
        Theme::DiscoveredAttack => Some(Msg::ClueDiscoveredattack),
        Theme::Fork => Some(Msg::ClueFork),
        Theme::Skewer => Some(Msg::ClueSkewer),
        Theme::Pin => Some(Msg::CluePin),
        Theme::TrappedPiece => Some(Msg::ClueTrappedpiece),
        Theme::CapturingDefender => Some(Msg::ClueCapturingdefender),
        Theme::Attraction => Some(Msg::ClueAttraction),
        Theme::Deflection => Some(Msg::ClueDeflection),
        Theme::Intermezzo => Some(Msg::ClueIntermezzo),
        Theme::Promotion => Some(Msg::CluePromotion),
        Theme::HangingPiece => Some(Msg::ClueHangingpiece),
        Theme::Sacrifice => Some(Msg::ClueSacrifice),
        Theme::BackRankMate
        | Theme::MateIn1
        | Theme::MateIn2
        | Theme::MateIn3
        | Theme::AdvancedPawn
        | Theme::ExposedKing
        | Theme::DefensiveMove => None,
    }
}

fn material_balance(diagram: &Diagram, texts: &Texts) -> String {
    let points = |side: Side| {
        let roles = diagram.army(side).filter_map(|square| diagram.role_at(square));
        let value: i32 = roles.map(|role| role.value(diagram.rules)).sum();
        f64::from(value) / VALUE_PER_POINT
    };
    let msg = match diagram.rules {
        Rules::Fide => Msg::NoteBalanceFide,
        Rules::Xiangqi => Msg::NoteBalanceXiangqi,
    };
    say!(texts, msg, first = points(Side::White), second = points(Side::Black))
}

impl Texts {
    pub fn notes(&self, notes: &[Note]) -> String {
        self.join(notes.iter().map(|note| self.of(note)))
    }

    fn shortfall(&self, position: &Position, mv: Move, shortfall: Shortfall) -> String {
        let (msg, reply) = match shortfall {
            Shortfall::NoThreat => (Msg::ShortfallNoThreat, None),
            Shortfall::Loses(reply) => (Msg::ShortfallLoses, Some(reply)),
            Shortfall::Parried(reply) => (Msg::ShortfallParried, Some(reply)),
            Shortfall::WinsLess(reply) => (Msg::ShortfallWinsLess, Some(reply)),
        };
        let reply = position.after(mv).zip(reply).map(|(after, reply)| self.mv(&after, reply));
        say!(self, msg, played = self.mv(position, mv), reply = reply.unwrap_or_default())
    }

    fn verdict(&self, position: &Position, mv: Move, moves: u8, verdict: &Verdict) -> String {
        let msg = match verdict {
            Verdict::Mate => Msg::VerdictMate,
            Verdict::Correct(_) => Msg::VerdictCorrect,
            Verdict::Slower(_) => Msg::VerdictSlower,
            Verdict::Wrong { .. } => Msg::VerdictWrong,
            Verdict::Stalemate => Msg::VerdictStalemate,
            Verdict::Unproved => Msg::VerdictUnproved,
        };
        let played = self.mv(position, mv);
        let after = position.after(mv);
        match *verdict {
            Verdict::Wrong { refutation, escape, habits } if let Some(after) = &after => {
                let mut sentences = vec![say!(self, msg, played = played, moves = moves)];
                sentences.push(self.escape(after, refutation, escape, habits, moves));
                if position.rules() == Rules::Fide {
                    sentences.push(self.habit(habits));
                }
                self.join(sentences)
            }
            Verdict::Mate if after.as_ref().is_some_and(|after| !after.in_check()) => self.get(Msg::VerdictNoMove),
            Verdict::Slower(length) => say!(self, msg, played = played, length = length, moves = moves),
            _ => say!(self, msg, played = played, moves = moves.saturating_sub(1)),
        }
    }

    /// How the defender gets away after a wrong move.
    fn escape(&self, position: &Position, refutation: Move, escape: Escape, habits: Differences, moves: u8) -> String {
        let msg = match escape {
            Escape::Takes(..) => Msg::EscapeTakes,
            Escape::StepsOut if habits.contains(Difference::GeneralDiagonal) => Msg::EscapeDiagonally,
            Escape::StepsOut => Msg::EscapeStepsOut,
            Escape::Blocks(_) => Msg::EscapeBlocks,
            Escape::Checks => Msg::EscapeChecks,
            Escape::Holds => Msg::EscapeHolds,
        };
        let piece = match escape {
            Escape::Takes(piece, _) | Escape::Blocks(piece) => piece,
            _ => Role::General,
        };
        let victim = if let Escape::Takes(_, victim) = escape { victim } else { piece };
        say!(
            self,
            msg,
            piece = self.piece(position.rules(), piece),
            victim = self.piece(position.rules(), victim),
            reply = self.mv(position, refutation),
            moves = moves,
        )
    }
}
