//! `review`: each FIDE game of a PGN file, move by move.

use super::games::open;
use super::output::Output;
use super::session::may_help;
use crate::coach::{Grade, Remark, Review};
use crate::content::openings::opening;
use crate::i18n::{Texts, say};
use crate::notation::{Record, pgn};
use crate::rules::{Move, Rules, Side};
use crate::search;
use crate::trainer::TerminalHelp;
use serde_json::{Value, json};
use std::path::Path;

pub fn run(path: &Path, as_pgn: bool, mut help: TerminalHelp, out: &mut Output) {
    let Some((file, _)) = open(path, out) else { return };
    out.json &= !as_pgn;
    for (number, game) in (1..).zip(pgn::Reader::decoding(file, out.encoding)) {
        match game {
            Ok(record) if record.start.rules() == Rules::Fide => {
                let game = record.game_at(record.main_end());
                if !may_help(&mut help, &game, json!({"number": number}), out) {
                    continue;
                }
                let review = Review::new(game, Vec::new());
                let review = search::run(async |meter| review.finish(meter).await);
                if as_pgn {
                    out.print(&pgn::write_standard(&annotated(record, &review, &out.texts)));
                } else {
                    out.item(object(number, &review, &out.texts), |t| words(number, &record, &review, t));
                }
            }
            Ok(_) => out.bad(&say!(out.texts, "review-not-fide", number = number), json!({"number": number})),
            Err(error) => out.bad(&out.texts.of(&error), json!({"number": error.game, "line": error.line})),
        }
        out.flush();
    }
}

fn tenths(value: f32) -> f64 {
    (f64::from(value) * 10.0).round() / 10.0
}

fn object(number: usize, review: &Review, t: &Texts) -> Value {
    let names = |line: &[Move]| line.iter().map(|mv| mv.name(Rules::Fide)).collect::<Vec<_>>();
    let of_move = |(ply, remark): (usize, &Remark)| {
        let (finding, line) = (remark.finding.as_ref(), &review.outlooks()[ply].line);
        json!({
            "move": remark.played.name(Rules::Fide),
            "chances": review.chances(ply + 1).map(tenths),
            "grade": remark.grade.as_ref(),
            "best": if remark.grade == Grade::Best { remark.played } else { line.first().copied().unwrap_or(remark.played) }.name(Rules::Fide),
            "line": names(line),
            "punishment": names(finding.filter(|it| it.is_punished()).map_or(&[], |it| &it.line)),
            "lapse": finding.map(|it| it.lapse.as_ref()),
            "overlooked": finding.map(|it| it.habits).unwrap_or_default(),
            "habit": remark.slow_habit.as_ref().map(AsRef::<str>::as_ref),
            "themes": remark.themes().iter().map(AsRef::as_ref).collect::<Vec<&str>>(),
            "text": t.of(remark),
        })
    };
    let [white, black] = Side::BOTH.map(|side| tenths(review.accuracy(side).unwrap_or(100.0)));
    json!({
        "number": number,
        "opening": opening(review.game()).map(|name| t.of(name)),
        "accuracy": {"white": white, "black": black},
        "turning_points": review.turning_points(None),
        "moves": review.remarks().iter().enumerate().map(of_move).collect::<Vec<_>>(),
    })
}

fn words(number: usize, record: &Record, review: &Review, t: &Texts) -> String {
    let head = [format!("{number}. {}", record.caption()), t.opening(review), t.accuracies(review, None)];
    let points = review.turning_points(None).into_iter().map(|ply| &review.remarks()[ply]);
    let lines = head.into_iter().chain(points.map(|remark| format!("{}  {}", t.graded(remark), t.of(remark))));
    lines.filter(|line| !line.is_empty()).collect::<Vec<_>>().join("\n")
}

/// The record's own comments, glyphs and variations stay, and the review's go after them.
fn annotated(mut record: Record, review: &Review, t: &Texts) -> Record {
    if let Some(name) = opening(review.game()).filter(|_| record.known("Opening").is_none()) {
        record.set_tag("Opening", t.of(name));
    }
    let nodes: Vec<_> = record.line_after(Record::ROOT).collect();
    for ((id, remark), outlook) in nodes.into_iter().zip(review.remarks()).zip(review.outlooks()) {
        let Some(glyph) = remark.glyph() else { continue };
        let (node, text) = (record.node_mut(id), t.of(remark));
        if !node.glyphs.iter().any(|glyph| (1..=6).contains(glyph)) {
            node.glyphs.push(glyph);
        }
        if !node.comment.contains(&text) {
            node.comment = [node.comment.as_str(), &text].join(" ").trim().to_owned();
        }
        let mut parent = node.parent;
        for &mv in outlook.line.iter().take(5).filter(|_| !remark.is_a_find) {
            parent = record.child(parent, mv).unwrap_or_else(|| record.add(parent, mv));
        }
    }
    record
}
