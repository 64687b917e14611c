//! A review's graph of winning chances, its turning points, and its word on one move.

use super::engine_lines::{BLACKS_SHARE, WHITES_SHARE};
use super::moves;
use crate::activity::{Emphasis, GameView, Reviewed, ViewAction};
use crate::app::kit::{Button, Cx, Style};
use crate::app::layout::TOUCH;
use crate::coach::{Grade, Remark};
use crate::i18n::{Msg, say};
use crate::rules::Side;
use crate::trainer::Command;
use bevy_egui::egui::{Align2, Color32, Mesh, Pos2, Rect, Ui, pos2, vec2};

/// The coach's words shrink through these until they are in view whole.
const WORD_SIZES: [f32; 7] = [14.5, 14.0, 13.5, 13.0, 12.5, 12.0, 11.0];

/// The graph, over a row of the turning points.
pub fn overview(cx: &Cx, ui: &mut Ui, room: Rect, game_view: GameView, reviewed: Reviewed) {
    let (chart, points) = room.shrink2(vec2(10.0, 0.0)).split_top_bottom_at_y(room.max.y - TOUCH);
    graph(cx, ui, chart.shrink2(vec2(0.0, 4.0)), game_view, reviewed);
    let review = reviewed.review;
    let chip = |ply: usize| {
        let remark = &review.remarks()[ply];
        let node = reviewed.node(ply + 1);
        let chip = Button::chip(cx.t.graded(remark)).inked(Some(ink(cx, remark)));
        chip.chosen(node == game_view.viewer().node()).sends(Command::Look(ViewAction::GoTo(node)))
    };
    let chips: Vec<Button> = turning_points(reviewed).into_iter().map(chip).collect();
    if chips.is_empty() {
        cx.fit(ui, points, Align2::CENTER_CENTER, &lack_of_points(cx, reviewed), Style::ASIDE);
    } else {
        cx.buttons_at(ui, points.with_max_x(points.min.x + points.width() * chips.len() as f32 / 3.0), chips);
    }
}

/// They come only at the end, so that none changes under a finger.
pub fn turning_points(reviewed: Reviewed) -> Vec<usize> {
    if reviewed.review.is_done() { reviewed.review.turning_points(reviewed.side) } else { Vec::new() }
}

pub fn lack_of_points(cx: &Cx, reviewed: Reviewed) -> String {
    if reviewed.review.is_done() {
        cx.say(Msg::ReviewClean)
    } else {
        say!(cx.t, Msg::Reviewing, percent = reviewed.review.percent())
    }
}

fn verdict(cx: &Cx, remark: &Remark) -> String {
    if remark.punishes_with_tactic { cx.say(Msg::GradeFind) } else { cx.say(grade_name(remark.grade)) }
}

fn grade_name(grade: Grade) -> Msg {
    match grade {
        Grade::Best => Msg::GradeBest,
        Grade::Good => Msg::GradeGood,
        Grade::Inaccuracy => Msg::GradeInaccuracy,
        Grade::Mistake => Msg::GradeMistake,
        Grade::Blunder => Msg::GradeBlunder,
    }
}

fn ink(cx: &Cx, remark: &Remark) -> Color32 {
    moves::ink(cx, Emphasis::of_glyph(remark.glyph())).unwrap_or(cx.palette.ink)
}

/// The side at the bottom of the board is at the bottom here too. Returns whether a move was chosen on it.
pub fn graph(cx: &Cx, ui: &mut Ui, rect: Rect, game_view: GameView, reviewed: Reviewed) -> bool {
    let review = reviewed.review;
    let is_white = game_view.bottom() == Side::White;
    let plies = review.game().moves().len().max(1) as f32;
    let plot = rect.shrink(4.0);
    let (response, is_pressed) = cx.control(ui, rect, &Button::bare(cx.say(Msg::ReviewGraph)).repeating());
    if is_pressed && let Some(at) = response.interact_pointer_pos() {
        let ply = ((at.x - plot.min.x) / plot.width() * plies).round() as usize;
        cx.send(Command::Look(ViewAction::GoTo(reviewed.node(ply))));
    }
    let point = |ply: usize| {
        let share = review.chances(ply)? / 100.0;
        Some(plot.lerp_inside(vec2(ply as f32 / plies, if is_white { 1.0 - share } else { share })))
    };
    let near = if is_white { WHITES_SHARE } else { BLACKS_SHARE };
    let far = if is_white { BLACKS_SHARE } else { WHITES_SHARE };
    let points: Vec<Pos2> = (0..review.evaluations().len()).map_while(point).collect();
    let painter = ui.painter();
    painter.rect_filled(rect, 6, cx.palette.track);
    let mut mesh = Mesh::default();
    fill_to_edge(&mut mesh, &points, plot.max.y, near);
    fill_to_edge(&mut mesh, &points, plot.min.y, far);
    painter.add(mesh);
    painter.line(points, (1.0, BLACKS_SHARE));
    painter.hline(plot.x_range(), plot.center().y, (1.0, Color32::from_gray(140)));
    if let Some(ply) = reviewed.plies_to(game_view.viewer().node()) {
        painter.vline(plot.min.x + plot.width() * ply as f32 / plies, rect.y_range(), (2.0, cx.palette.accent));
    }
    for ply in turning_points(reviewed) {
        if let Some(at) = point(ply + 1) {
            painter.circle(at, 4.0, ink(cx, &review.remarks()[ply]), (1.5, Color32::WHITE));
        }
    }
    cx.glow(ui, &response, rect, 6.0);
    is_pressed
}

/// Fills the area between the curve through `points` and the horizontal line at `edge`.
fn fill_to_edge(mesh: &mut Mesh, points: &[Pos2], edge: f32, fill: Color32) {
    for pair in points.windows(2) {
        let first = mesh.vertices.len() as u32;
        for corner in [pair[0], pair[1], pos2(pair[0].x, edge), pos2(pair[1].x, edge)] {
            mesh.colored_vertex(corner, fill);
        }
        mesh.add_triangle(first, first + 1, first + 2);
        mesh.add_triangle(first + 1, first + 2, first + 3);
    }
}

/// "6. Rh3??  Blunder", and for a fault what it has cost.
pub fn headline(cx: &Cx, remark: &Remark) -> String {
    let graded = format!("{}  {}", cx.t.graded(remark), verdict(cx, remark));
    if remark.grade < Grade::Inaccuracy {
        return graded;
    }
    let before = (remark.chances + remark.loss).round();
    format!("{graded}  {}", say!(cx.t, Msg::ChancesFall, before = before, after = remark.chances.round()))
}

/// The move on show with its grade, and the coach's word on it, as large as `height` holds whole.
pub fn remark(cx: &Cx, ui: &mut Ui, remark: &Remark, height: f32) {
    let head = headline(cx, remark);
    let words = cx.t.answer(remark);
    let width = ui.available_width();
    let head_style = |size: f32| Style::STRONG.sized(size).coloured(ink(cx, remark));
    let fits = |&size: &f32| {
        let text_height =
            cx.height_of(&head, head_style(size), width) + cx.height_of(&words, Style::BODY.sized(size), width);
        text_height + ui.spacing().item_spacing.y <= height
    };
    let size = WORD_SIZES.into_iter().find(fits).unwrap_or(WORD_SIZES[WORD_SIZES.len() - 1]);
    cx.news(ui, &head, head_style(size));
    cx.news(ui, &words, Style::BODY.sized(size));
}
