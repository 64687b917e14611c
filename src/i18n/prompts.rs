//! Words for what an exercise asks, and for the answers that it offers.

use super::{Msg, Texts, Worded, say};
use crate::activity::{Answer, Prompt};
use crate::content::lesson::{Aim, Finish, JudgeQuestion, MarkSubject, MovePurpose};
use crate::notation::{Notation, write_move};
use crate::rules::{Diagram, Game, Position, Rules, Wing};

/// How many of the last plies a question about a game lists.
const LISTED_PLIES: usize = 16;
/// From this many quiet plies before its first move, a question about a game states their number.
const NOTABLE_QUIET_PLIES: u32 = 40;

impl Worded for Prompt {
    fn words(&self, texts: &Texts) -> String {
        match self {
            Prompt::None => String::new(),
            Prompt::Mark(diagram, subject) => mark_prompt(diagram, *subject, texts),
            Prompt::Find(rules, square) => say!(texts, Msg::PromptFind, square = square.name(*rules)),
            Prompt::Collect { safe, moves, par } => {
                say!(texts, if *safe { Msg::PromptCollectSafe } else { Msg::PromptCollect }, moves = *moves, par = *par)
            }
            Prompt::Aim(position, aim) => aim_prompt(position, aim, texts),
            Prompt::Read(position, mv) => {
                let written = match position.rules() {
                    Rules::Fide => write_move(position, *mv, Notation::Letters, texts.script()),
                    Rules::Xiangqi => texts.mv(position, *mv),
                };
                say!(texts, Msg::PromptRead, written = written)
            }
            Prompt::PlayOut(finish, left) => say!(texts, finish_prompt(*finish), count = *left),
            Prompt::Judge(game, question) => judge_prompt(game, *question, texts),
            Prompt::WinMaterial(rules, side) => say!(texts, Msg::AimBestWin, side = texts.side(*rules, *side)),
            Prompt::Recall => texts.get(Msg::PromptRecall),
            Prompt::Unnamed(side) => say!(texts, Msg::PromptUnnamed, side = texts.side(Rules::Fide, *side)),
            Prompt::Threatened(side) => say!(texts, Msg::PromptThreatened, side = texts.side(Rules::Fide, *side)),
            Prompt::Weigh(position, mv) => say!(texts, Msg::PromptWeigh, tempting = texts.mv(position, *mv)),
            Prompt::Drag => texts.get(Msg::PromptDrag),
            Prompt::FollowArrow => texts.get(Msg::PromptFollowArrow),
            Prompt::Write => texts.get(Msg::PromptWrite),
        }
    }
}

fn mark_prompt(diagram: &Diagram, subject: MarkSubject, texts: &Texts) -> String {
    let square = match subject {
        MarkSubject::Reach(square) | MarkSubject::AttackersOf(square) => Some(square),
        MarkSubject::Attacked | MarkSubject::Hanging => None,
    };
    let msg = match subject {
        MarkSubject::Reach(_) => Msg::MarkReach,
        MarkSubject::Attacked => Msg::MarkAttacked,
        MarkSubject::Hanging => Msg::MarkHanging,
        MarkSubject::AttackersOf(_) => Msg::MarkAttackersOf,
    };
    say!(
        texts,
        msg,
        piece = square.map(|square| texts.piece_at(diagram, square)).unwrap_or_default(),
        square = square.map(|square| square.name(diagram.rules)).unwrap_or_default(),
        side = texts.side(diagram.rules, diagram.turn),
        game = diagram.rules.id(),
    )
}

fn aim_prompt(position: &Position, aim: &Aim, texts: &Texts) -> String {
    let msg = match aim {
        Aim::Check => Msg::AimCheck,
        Aim::Escape => Msg::AimEscape,
        Aim::Castle(None) => Msg::AimCastle,
        Aim::Castle(Some(Wing::Short)) => Msg::AimCastleShort,
        Aim::Castle(Some(Wing::Long)) => Msg::AimCastleLong,
        Aim::Promote => Msg::AimPromote,
        Aim::EnPassant => Msg::AimEnPassant,
        Aim::Capture(_) => Msg::AimCapture,
        Aim::Stalemate => Msg::AimStalemate,
        Aim::Draw => Msg::AimDraw,
        Aim::Win(_) => Msg::AimWin,
        Aim::FollowUp { .. } => Msg::AimFollowUp,
        Aim::Safe => Msg::AimSafe,
        Aim::Sound => Msg::AimSound,
        Aim::Mate { .. } => Msg::AimMate,
        // An exercise asks for these two with prompts of their own.
        Aim::Line(..) => Msg::PromptFollowArrow,
        Aim::PlayOut(finish, _) => finish_prompt(*finish),
        Aim::Best(solution) => match solution.purpose {
            MovePurpose::Point | MovePurpose::Avoid(_) => Msg::AimBestPoint,
            MovePurpose::Guess => Msg::AimBestGuess,
            MovePurpose::Win => Msg::AimBestWin,
            MovePurpose::Save => Msg::AimBestSave,
        },
    };
    let count = match aim {
        Aim::Win(count) | Aim::Mate { moves: count, .. } | Aim::PlayOut(_, count) => *count,
        _ => 0,
    };
    let piece = match aim {
        Aim::Capture(square) => texts.piece_at(&position.diagram(), *square),
        _ => String::new(),
    };
    say!(texts, msg, side = texts.side(position.rules(), position.turn()), count = count, piece = piece)
}

fn finish_prompt(finish: Finish) -> Msg {
    match finish {
        Finish::Mate => Msg::FinishMate,
        Finish::Promote => Msg::FinishPromote,
        Finish::Draw => Msg::FinishDraw,
        Finish::Capture => Msg::FinishCapture,
        Finish::Hold => Msg::FinishHold,
    }
}

fn judge_prompt(game: &Game, question: JudgeQuestion, texts: &Texts) -> String {
    let position = game.position();
    let rules = game.rules();
    let last_plies = game.plies().rev().take(LISTED_PLIES);
    // The sign of mate would give the answer away.
    let mut moves: Vec<String> = last_plies.map(|(before, mv)| texts.mv(before, mv).replace('#', "+")).collect();
    moves.reverse();
    let quiet_plies = game.plies().next().map_or(position, |(start, _)| start).quiet_plies();
    let states_count = quiet_plies >= NOTABLE_QUIET_PLIES;

    let mut sentences = Vec::new();
    if states_count {
        let msg = match rules {
            Rules::Fide => Msg::JudgeCountFide,
            Rules::Xiangqi => Msg::JudgeCountXiangqi,
        };
        sentences.push(say!(texts, msg, plies = quiet_plies, since = moves.len()));
    }
    // The board shows a single move by itself.
    if moves.len() > 1 || (states_count && !moves.is_empty()) {
        sentences.push(say!(texts, Msg::JudgeMoves, moves = moves.join(" ")));
    }
    let msg = match question {
        JudgeQuestion::Result => Msg::JudgeResult,
        JudgeQuestion::Material => Msg::JudgeMaterial,
    };
    sentences.push(say!(texts, msg, side = texts.side(rules, position.turn())));
    texts.join(sentences)
}

impl Worded for Answer {
    fn words(&self, texts: &Texts) -> String {
        match self {
            Answer::Words(text) => texts.of(text),
            Answer::Wins(rules, side) => say!(texts, Msg::AnswerWins, side = texts.side(*rules, *side)),
            Answer::Drawn => texts.get(Msg::AnswerDrawn),
            Answer::Claimable => texts.get(Msg::AnswerClaimable),
            Answer::PlayOn => texts.get(Msg::AnswerPlayOn),
            Answer::Leads(rules, side) => say!(texts, Msg::AnswerLeads, side = texts.side(*rules, *side)),
            Answer::Level => texts.get(Msg::AnswerLevel),
        }
    }
}
