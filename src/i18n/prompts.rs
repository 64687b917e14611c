//! Words for what an exercise asks, and for the answers that it offers.

use super::{Texts, Worded, key_of, say};
use crate::activity::{Answer, Prompt};
use crate::content::lesson::{Aim, JudgeQuestion, MarkSubject};
use crate::notation::{Notation, write_move};
use crate::rules::{Diagram, Game, Position, Rules, Wing};

/// How many of the last plies a question about a game lists.
const LISTED_PLIES: usize = 16;
/// From this many quiet plies before its first move, a question about a game states their number.
const NOTABLE_QUIET_PLIES: u32 = 40;

impl Worded for Prompt {
    fn words(&self, texts: &Texts) -> String {
        let key = key_of("prompt", self);
        match self {
            Prompt::None => String::new(),
            Prompt::Mark(diagram, subject) => mark_prompt(diagram, *subject, texts),
            Prompt::Find(rules, square) => say!(texts, &key, square = square.name(*rules)),
            Prompt::Collect { safe, moves, par } => {
                say!(texts, if *safe { "prompt-collect-safe" } else { &key }, moves = *moves, par = *par)
            }
            Prompt::Aim(position, aim) => aim_prompt(position, aim, texts),
            Prompt::Read(position, mv) => {
                let written = match position.rules() {
                    Rules::Fide => write_move(position, *mv, Notation::Letters, texts.script()),
                    Rules::Xiangqi => texts.mv(position, *mv),
                };
                say!(texts, &key, written = written)
            }
            Prompt::PlayOut(finish, left) => say!(texts, &key_of("finish", finish), count = *left),
            Prompt::Judge(game, question) => judge_prompt(game, *question, texts),
            Prompt::Drag | Prompt::FollowArrow | Prompt::Write => texts.get(&key),
        }
    }
}

fn mark_prompt(diagram: &Diagram, subject: MarkSubject, texts: &Texts) -> String {
    let square = match subject {
        MarkSubject::Reach(square) | MarkSubject::AttackersOf(square) => Some(square),
        MarkSubject::Attacked | MarkSubject::Hanging => None,
    };
    say!(
        texts,
        &key_of("mark", subject),
        piece = square.map(|square| texts.piece_at(diagram, square)).unwrap_or_default(),
        square = square.map(|square| square.name(diagram.rules)).unwrap_or_default(),
        side = texts.side(diagram.rules, diagram.turn),
        game = diagram.rules.id(),
    )
}

fn aim_prompt(position: &Position, aim: &Aim, texts: &Texts) -> String {
    let key = match aim {
        Aim::Castle(Some(Wing::Short)) => "aim-castle-short".to_owned(),
        Aim::Castle(Some(Wing::Long)) => "aim-castle-long".to_owned(),
        Aim::Best(solution) => key_of("aim-best", solution.purpose),
        _ => key_of("aim", aim),
    };
    let count = match aim {
        Aim::Win(count) | Aim::Mate { moves: count, .. } => *count,
        _ => 0,
    };
    let piece = match aim {
        Aim::Capture(square) => texts.piece_at(&position.diagram(), *square),
        _ => String::new(),
    };
    say!(texts, &key, side = texts.side(position.rules(), position.turn()), count = count, piece = piece)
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
        sentences.push(say!(texts, &format!("judge-count-{}", rules.id()), plies = quiet_plies, since = moves.len()));
    }
    // The board shows a single move by itself.
    if moves.len() > 1 || (states_count && !moves.is_empty()) {
        sentences.push(say!(texts, "judge-moves", moves = moves.join(" ")));
    }
    sentences.push(say!(texts, &key_of("judge", question), side = texts.side(rules, position.turn())));
    texts.join(sentences)
}

impl Worded for Answer {
    fn words(&self, texts: &Texts) -> String {
        match self {
            Answer::Words(text) => texts.of(text),
            Answer::Wins(rules, side) | Answer::Leads(rules, side) => {
                say!(texts, &key_of("answer", self), side = texts.side(*rules, *side))
            }
            _ => texts.get(&key_of("answer", self)),
        }
    }
}
