//! The commands about one position: `moves`, `perft`, `explain`, `analyse` and `solve`.

use super::input::input_lines;
use super::output::{Output, move_names, tenths};
use super::session::may_help;
use super::text_board;
use crate::activity::BoardView;
use crate::coach::{Coach, appraise, shown_by};
use crate::content::puzzle::difficulty;
use crate::engine::{Engine, ScoredLine, TopLines};
use crate::i18n::{Msg, Texts, say};
use crate::notation::{Limit, MoveError, fen, intent, is_blank};
use crate::rules::{Differences, Game, Move, Position, Rules, Side, eyes};
use crate::search::{self, Prover, SlicedTask, Solved};
use crate::trainer::TerminalHelp;
use serde_json::{Value, json};
use std::time::Duration;

/// A `perft` of this depth or less ends too soon for a progress bar.
const QUICK_PERFT_DEPTH: u32 = 3;
/// How much of an unreadable move is quoted in the error.
const QUOTED_CHARS: usize = 40;

/// Answers one FEN, or for `-` each on standard input.
pub fn each(argument: &str, out: &mut Output, mut answer: impl FnMut(&Position, &mut Output)) {
    let encoding = out.encoding;
    let mut answer_fen = |text: &str| {
        match fen::position(text) {
            Ok(position) => answer(&position, out),
            Err(error) => out.error(&out.texts.of(&error)),
        }
        out.flush();
    };
    if argument == "-" {
        for line in input_lines(64 * Limit::Fen.max(), encoding).filter(|line| !line.chars().all(is_blank)) {
            answer_fen(&line);
        }
    } else {
        answer_fen(argument);
    }
}

/// As `each`, for an answer that would help in a game.
pub fn help_with_each(
    argument: &str,
    mut help: TerminalHelp,
    out: &mut Output,
    answer: impl Fn(&Position, &mut Output),
) {
    each(argument, out, |position, out| match may_help(&mut help, &Game::new(position.clone()), out) {
        Ok(()) => answer(position, out),
        Err(denial) => out.error(&denial),
    });
}

pub fn analyse(position: &Position, count: usize, engine: &Engine, out: &mut Output) {
    if position.rules() != Rules::Fide {
        return out.error(&out.texts.get(Msg::AnalyseNotFide));
    }
    let game = Game::new(position.clone());
    let mut found = TopLines::default();
    while !found.has(count) {
        found = search::run(async |meter| found.with_next(&game, engine, meter).await);
    }
    if let Some(fault) = engine.take_fault() {
        out.remark(&out.texts.judge_replaced(&fault));
    }
    let line_json = |scored: &ScoredLine| {
        let line = move_names(Rules::Fide, &scored.line);
        json!({"move": line[0], "chances": tenths(scored.whites_chances(position.turn())), "line": line})
    };
    let lines: Vec<Value> = found.lines.iter().map(line_json).collect();
    out.item(json!({"engine": found.engine, "lines": lines}), |texts| {
        if found.lines.is_empty() {
            return texts.status(Rules::Fide, game.status());
        }
        let written = |scored: &ScoredLine| {
            format!("{:>6}  {}", scored.written_score(position.turn()), texts.numbered_line(position, &scored.line))
        };
        found.lines.iter().map(written).collect::<Vec<String>>().join("\n")
    });
}

pub fn moves(position: &Position, out: &mut Output) {
    let rules = position.rules();
    let game = Game::new(position.clone());
    let status = game.status();
    let mut moves = move_names(rules, &position.moves());
    moves.sort();
    let object = json!({
        "game": rules,
        "fen": fen::write(position),
        "status": status.id(),
        "winner": status.winner().map(|side| side.id(rules)),
        "moves": moves,
    });
    out.item(object, |texts| {
        let board = text_board::draw(&BoardView::of_game(&game, Side::White), texts);
        let list = say!(texts, Msg::CliMoves, count = moves.len(), moves = moves.join(" "));
        format!("{board}{}\n{}\n{list}", fen::write(position), texts.of(&game))
    });
}

pub fn perft(position: &Position, depth: u32, out: &mut Output) {
    let nodes = if depth > QUICK_PERFT_DEPTH { perft_with_bar(position, depth, out) } else { position.perft(depth) };
    out.item(json!({"nodes": nodes}), |_| nodes.to_string());
}

fn perft_with_bar(position: &Position, depth: u32, out: &mut Output) -> u64 {
    let moves = position.moves();
    let bar = out.progress_bar(moves.len() as u64);
    let mut nodes = 0;
    for &mv in bar.wrap_iter(moves.iter()) {
        if let Some(next) = position.after(mv) {
            nodes += next.perft(depth - 1);
        }
    }
    bar.finish_and_clear();
    nodes
}

#[derive(Default)]
struct MoveExplanation {
    legal: bool,
    /// The differences between the two games that the move shows, or that make it illegal.
    differences: Differences,
    /// Those that the reply punishes.
    overlooked: Differences,
    lapse: Option<String>,
    reply: Option<String>,
    text: String,
}

pub fn explain(position: &Position, written: &str, coach: &Coach, out: &mut Output) {
    let diagram = position.diagram();
    let explanation = match intent(&diagram, written) {
        Ok(mv) => match position.play(mv) {
            Ok(after) => explain_legal(position, mv, after, coach, &out.texts),
            Err(refusal) => MoveExplanation {
                differences: eyes::of_refusal(&diagram, mv, refusal),
                text: out.texts.refusal(&diagram, mv, refusal),
                ..MoveExplanation::default()
            },
        },
        Err(error) => {
            let place: String = written.chars().take(QUOTED_CHARS).collect();
            let text = say!(out.texts, Msg::FaultAt, place = place, cause = out.texts.move_error(error, None));
            if error != MoveError::NoSuchMove {
                out.error(&text);
                return;
            }
            MoveExplanation { text, ..MoveExplanation::default() }
        }
    };
    if let Some(fault) = coach.engine.take_fault() {
        out.remark(&out.texts.judge_replaced(&fault));
    }
    let object = json!({
        "legal": explanation.legal,
        "differences": explanation.differences,
        "overlooked": explanation.overlooked,
        "lapse": explanation.lapse,
        "reply": explanation.reply,
        "text": explanation.text,
    });
    out.item(object, |_| explanation.text);
}

fn explain_legal(position: &Position, mv: Move, after: Position, coach: &Coach, texts: &Texts) -> MoveExplanation {
    let differences = shown_by(position, mv);
    let game = Game::new(after);
    let remark = search::run(async |meter| appraise(&Game::new(position.clone()), mv, coach, meter).await);
    let finding = remark.and_then(|remark| remark.finding);
    let punished = finding.as_ref().filter(|finding| finding.is_punished());

    let mut sentences = vec![say!(texts, Msg::CliLegal, played = texts.mv(position, mv))];
    if game.status().is_over() {
        sentences.push(texts.of(&game));
    }
    sentences.extend(differences.iter().map(|difference| texts.contrast(difference)));
    if let Some(finding) = &finding {
        sentences.push(texts.of(finding));
    }
    MoveExplanation {
        legal: true,
        differences,
        overlooked: punished.map(|finding| finding.overlooked).unwrap_or_default(),
        lapse: finding.as_ref().map(|finding| finding.lapse.as_ref().to_owned()),
        reply: punished.map(|finding| finding.shown.name(position.rules())),
        text: texts.join(sentences),
    }
}

pub fn solve(position: &Position, max_moves: u8, time: Option<Duration>, out: &mut Output) {
    let rules = position.rules();
    let start = position.clone();
    let task = SlicedTask::new(|meter| async move { Prover::new(&meter, u64::MAX).solve(&start, max_moves).await });
    match task.finish_within(time.unwrap_or(Duration::MAX)) {
        Solved::None => out.item(unsolved("none"), |texts| say!(texts, Msg::CliNone, moves = max_moves)),
        Solved::Unknown => out.item(unsolved("unknown"), |texts| texts.get(Msg::CliUnknown)),
        Solved::Mate { moves, keys, line, complete } => {
            let key_names = move_names(rules, &keys);
            let line_names = move_names(rules, &line);
            let mut object = json!({
                "result": "mate",
                "mate_in": moves,
                "keys": key_names,
                "complete": complete,
                "line": line_names,
            });
            if rules == Rules::Fide {
                object["difficulty"] = json!(difficulty(position, &line));
            }
            out.item(object, |texts| {
                say!(texts, Msg::CliMate, moves = moves, keys = key_names.join(" "), line = line_names.join(" "))
            });
        }
    }
}

fn unsolved(result: &str) -> Value {
    json!({"result": result, "mate_in": null, "keys": [], "complete": result == "none", "line": []})
}
