//! A review's graph of winning chances and its turning points, at the top of a card.

use crate::activity::{GameView, Reviewed, ViewAction};
use crate::app::kit::{Button, Cx, Style};
use crate::app::layout::{TOUCH, review_has_two_rows};
use crate::coach::{Grade, Remark};
use crate::i18n::{Msg, say};
use crate::notation::glyph_sign;
use crate::rules::Side;
use crate::trainer::{Command, CourseCommand};
use bevy_egui::egui::{Align2, Color32, Mesh, Pos2, Rect, Ui, pos2, vec2};

const LIGHT: Color32 = Color32::from_rgb(240, 230, 206);
const DARK: Color32 = Color32::from_rgb(74, 66, 58);

/// Takes its place from the top of `room`: two rows, or one where the card is short.
pub fn band(cx: &Cx, ui: &mut Ui, room: &mut Rect, game_view: GameView, reviewed: Reviewed) {
    let row =
        |top: f32, height: f32| Rect::from_min_size(pos2(room.min.x + 10.0, top), vec2(room.width() - 20.0, height));
    let is_tall = review_has_two_rows(*room);
    let (chart, points) = if is_tall {
        (row(room.min.y + 4.0, 56.0), row(room.min.y + 64.0, TOUCH))
    } else {
        let all = row(room.min.y, TOUCH);
        (all.with_max_x(all.max.x - 178.0), all.with_min_x(all.max.x - 172.0))
    };
    room.min.y = points.max.y + 2.0;
    graph(cx, ui, chart, game_view, reviewed);
    let review = reviewed.review;
    // They come only at the end, so that none changes under a finger.
    if !review.is_done() {
        let percent = review.percent();
        cx.fit(ui, points, Align2::CENTER_CENTER, &say!(cx.t, Msg::Reviewing, percent = percent), Style::ASIDE);
        return;
    }
    let chip = |ply: usize| {
        let remark = &review.remarks()[ply];
        let node = reviewed.node(ply + 1);
        let number = remark.before.move_number();
        let sign = remark.glyph().and_then(glyph_sign).unwrap_or_default();
        let label = if is_tall { format!("{number}. {}", verdict(cx, remark)) } else { format!("{number}{sign}") };
        Button::chip(label).chosen(node == game_view.viewer().node()).sends(Command::Look(ViewAction::GoTo(node)))
    };
    let chips: Vec<Button> = review.turning_points(reviewed.side).into_iter().map(chip).collect();
    if chips.is_empty() {
        cx.fit(ui, points, Align2::CENTER_CENTER, &cx.say(Msg::ReviewClean), Style::ASIDE);
    } else {
        cx.buttons_at(ui, points.with_max_x(points.min.x + points.width() * chips.len() as f32 / 3.0), chips);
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

fn colour(cx: &Cx, remark: &Remark) -> Color32 {
    match remark.grade {
        Grade::Blunder => cx.palette.accent,
        Grade::Mistake | Grade::Inaccuracy => cx.palette.gold,
        Grade::Best | Grade::Good => cx.palette.green,
    }
}

/// The side at the bottom of the board is at the bottom here too.
fn graph(cx: &Cx, ui: &mut Ui, rect: Rect, game_view: GameView, reviewed: Reviewed) {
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
    let near = if is_white { LIGHT } else { DARK };
    let far = if is_white { DARK } else { LIGHT };
    let points: Vec<Pos2> = (0..review.evaluations().len()).map_while(point).collect();
    let painter = ui.painter();
    painter.rect_filled(rect, 6, cx.palette.track);
    let mut mesh = Mesh::default();
    fill_to_edge(&mut mesh, &points, plot.max.y, near);
    fill_to_edge(&mut mesh, &points, plot.min.y, far);
    painter.add(mesh);
    painter.line(points, (1.0, DARK));
    painter.hline(plot.x_range(), plot.center().y, (1.0, Color32::from_gray(140)));
    if let Some(ply) = reviewed.plies_to(game_view.viewer().node()) {
        painter.vline(plot.min.x + plot.width() * ply as f32 / plies, rect.y_range(), (2.0, cx.palette.accent));
    }
    if review.is_done() {
        for ply in review.turning_points(reviewed.side) {
            if let Some(at) = point(ply + 1) {
                painter.circle(at, 4.0, colour(cx, &review.remarks()[ply]), (1.5, Color32::WHITE));
            }
        }
    }
    cx.glow(ui, &response, rect, 6.0);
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

/// The move on show with its grade, and the coach's word on it.
pub fn remark(cx: &Cx, ui: &mut Ui, remark: &Remark) {
    let head = format!("{}  {}", cx.t.graded(remark), verdict(cx, remark));
    let ink = if remark.punishes_with_tactic {
        cx.palette.green
    } else if remark.grade >= Grade::Mistake {
        cx.palette.accent
    } else {
        cx.palette.ink
    };
    cx.news(ui, &head, Style::STRONG.coloured(ink));
    cx.news(ui, &cx.t.of(remark), Style::BODY.sized(14.0));
}

pub fn retry(cx: &Cx, game_view: GameView) -> Button {
    let button = Button::main(cx.say(Msg::RetryTitle));
    match game_view.remark().filter(|remark| remark.grade >= Grade::Inaccuracy) {
        Some(remark) => button.sends(CourseCommand::RetryMove(Box::new(remark.clone()))),
        None => button.enabled(false),
    }
}
