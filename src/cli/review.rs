//! `review`: each FIDE game of a PGN file, move by move.

use super::input::open_file;
use super::output::{Output, move_names, tenths};
use super::review_pool::{FinishedReview, ReviewPool};
use super::session::may_help;
use crate::coach::{Cause, Grade, Remark, Review};
use crate::content::openings::opening;
use crate::i18n::{Msg, Texts, say};
use crate::notation::{Record, pgn};
use crate::rules::{Rules, Side};
use crate::trainer::TerminalHelp;
use serde_json::{Value, json};
use std::collections::VecDeque;
use std::ops::RangeInclusive;
use std::path::Path;
use std::sync::mpsc::Receiver;

/// PGN's glyphs that judge a move, from `!` to `?!`. A move carries only one of them.
const MOVE_GLYPHS: RangeInclusive<u8> = 1..=6;
/// How much of the engine's line is written as a variation.
const VARIATION_PLIES: usize = 5;
/// So many games are read ahead for each thread, so that one long game leaves no core idle.
const GAMES_AHEAD: usize = 4;

/// No side is the learner's here.
const BOTH_SIDES: Option<Side> = None;

struct GameUnderReview {
    number: usize,
    record: Record,
    finished: Receiver<FinishedReview>,
}

/// Prints the games in the order of the file, as their reviews come.
struct ReviewPrinter {
    as_pgn: bool,
    waiting: VecDeque<GameUnderReview>,
    has_told_a_fault: bool,
}

impl ReviewPrinter {
    /// Waits for and prints all but the last `left` of the games.
    fn print_all_but(&mut self, left: usize, out: &mut Output) {
        while self.waiting.len() > left
            && let Some(GameUnderReview { number, record, finished }) = self.waiting.pop_front()
        {
            let FinishedReview { review, fault } = finished.recv().expect("a review's thread has panicked");
            if let Some(fault) = fault
                && !self.has_told_a_fault
            {
                self.has_told_a_fault = true;
                out.remark(&out.texts.judge_replaced(&fault));
            }
            if self.as_pgn {
                out.print(&pgn::write_standard(&annotated(record, &review, &out.texts)));
            } else {
                let object = review_json(number, &review, &out.texts);
                out.item(object, |texts| review_text(number, &record, &review, texts));
            }
            out.flush();
        }
    }
}

pub fn run(path: &Path, as_pgn: bool, mut help: TerminalHelp, out: &mut Output) {
    let Some(file) = open_file(path, out) else { return };
    // PGN has no JSON form, so it outranks that flag.
    if as_pgn {
        out.json = false;
    }
    let pool = ReviewPool::new(&help.engine_choice());
    let mut printer = ReviewPrinter { as_pgn, waiting: VecDeque::new(), has_told_a_fault: false };
    for (number, game) in (1..).zip(pgn::Reader::decoding(file.reader, out.encoding)) {
        let (cause, place) = match game {
            Ok(record) if record.start.rules() == Rules::Fide => {
                let game = record.game_at(record.main_end());
                match may_help(&mut help, &game, out) {
                    Ok(()) => {
                        printer.waiting.push_back(GameUnderReview { number, record, finished: pool.review(game) });
                        printer.print_all_but(GAMES_AHEAD * pool.size(), out);
                        continue;
                    }
                    Err(denial) => (denial, json!({"number": number})),
                }
            }
            Ok(_) => (say!(out.texts, Msg::ReviewNotFide, number = number), json!({"number": number})),
            Err(error) => (out.texts.of(&error), json!({"number": error.game, "line": error.line})),
        };
        printer.print_all_but(0, out);
        out.error_at(&cause, place);
        out.flush();
    }
    printer.print_all_but(0, out);
}

fn review_json(number: usize, review: &Review, texts: &Texts) -> Value {
    let accuracy = |side: Side| tenths(review.accuracy(side).unwrap_or(100.0));
    let moves: Vec<Value> =
        review.remarks().iter().enumerate().map(|(ply, remark)| move_json(review, ply, remark, texts)).collect();
    json!({
        "number": number,
        "engine": review.engine(),
        "opening": opening(review.game()).map(|name| texts.of(name)),
        "accuracy": {"white": accuracy(Side::White), "black": accuracy(Side::Black)},
        "turning_points": review.turning_points(BOTH_SIDES),
        "moves": moves,
    })
}

fn move_json(review: &Review, ply: usize, remark: &Remark, texts: &Texts) -> Value {
    let finding = remark.finding.as_ref();
    let line = &review.evaluations()[ply].line;
    // A move that is as good as the line's first is itself the best.
    let best = match line.first() {
        Some(&first) if remark.grade != Grade::Best => first,
        _ => remark.played,
    };
    let punishment = move_names(Rules::Fide, finding.map_or(&[], |finding| finding.punishment()));
    json!({
        "move": remark.played.name(Rules::Fide),
        "chances": review.chances(ply + 1).map(tenths),
        "grade": remark.grade.as_ref(),
        "best": best.name(Rules::Fide),
        "line": move_names(Rules::Fide, line),
        "punishment": punishment,
        "lapse": finding.map(|finding| finding.lapse.as_ref()),
        // The differences behind the mistake, and then a habit of strategy that costs nothing at once.
        "overlooked": finding.map(|finding| finding.overlooked).unwrap_or_default(),
        "habit": remark.slow_habit.as_ref().map(AsRef::<str>::as_ref),
        "themes": remark.themes().iter().map(AsRef::as_ref).collect::<Vec<&str>>(),
        "cause": remark.cause().map(Cause::id),
        "text": texts.of(remark),
    })
}

fn review_text(number: usize, record: &Record, review: &Review, texts: &Texts) -> String {
    let mut lines =
        vec![format!("{number}. {}", record.caption()), texts.opening(review), texts.accuracies(review, BOTH_SIDES)];
    for ply in review.turning_points(BOTH_SIDES) {
        let remark = &review.remarks()[ply];
        lines.push(format!("{}  {}", texts.graded(remark), texts.of(remark)));
    }
    lines.push(texts.reviewed_by(review));
    lines.retain(|line| !line.is_empty());
    lines.join("\n")
}

/// The record's own comments, glyphs and variations stay, and the review's go after them.
fn annotated(mut record: Record, review: &Review, texts: &Texts) -> Record {
    if record.known("Opening").is_none()
        && let Some(name) = opening(review.game())
    {
        record.set_tag("Opening", texts.of(name));
    }
    let nodes: Vec<_> = record.line_after(Record::ROOT).collect();
    for ((id, remark), evaluation) in nodes.into_iter().zip(review.remarks()).zip(review.evaluations()) {
        let Some(glyph) = remark.glyph() else { continue };
        let text = texts.of(remark);
        let node = record.node_mut(id);
        if !node.glyphs.iter().any(|glyph| MOVE_GLYPHS.contains(glyph)) {
            node.glyphs.push(glyph);
        }
        if !node.comment.contains(&text) {
            node.comment = [node.comment.as_str(), &text].join(" ").trim().to_owned();
        }
        if remark.punishes_with_tactic {
            continue;
        }
        let mut parent = node.parent;
        for &mv in evaluation.line.iter().take(VARIATION_PLIES) {
            parent = record.child(parent, mv).unwrap_or_else(|| record.add(parent, mv));
        }
    }
    record
}
