//! One cause of the learner's mistakes, with the positions in which it came up.

use crate::activity::{BoardView, Tone};
use crate::app::chrome;
use crate::app::kit::{Button, Cx, Style};
use crate::app::layout::diagram_columns;
use crate::app::parts::{insights, on_screen};
use crate::i18n::{Msg, say};
use crate::learner::Occurrence;
use crate::notation::{fen, read_move};
use crate::trainer::{AnalysisCommand, Command, Destination, Screen};
use bevy::prelude::App;
use bevy_egui::egui::{Align2, Rect, Ui, Vec2, vec2};

const GAP: f32 = 10.0;

pub fn plugin(app: &mut App) {
    on_screen(app, Screen::Cause, draw);
}

fn draw(cx: &Cx) {
    let Some(cause) = cx.trainer.analysis().cause() else { return };
    let all = insights::current(cx);
    let mut buttons = Vec::new();
    if let Some(lesson) = cx.trainer.course().lesson_against(cause) {
        buttons
            .push(Button::plain(cx.say(Msg::CauseLesson)).sends(Command::Open(Destination::Lesson(lesson.id.clone()))));
    }
    buttons.push(Button::main(cx.say(Msg::Practise)).sends(Command::Practise(cause)));
    chrome::wide_page(cx, &cx.t.of(&cause), buttons, |ui| {
        let Some(insight) = all.causes.iter().find(|insight| insight.cause == cause) else { return };
        cx.card(ui, |ui| {
            cx.news(ui, &cx.t.frequency(insight, &all), Style::STRONG);
            cx.text(ui, &say!(cx.t, Msg::InsightsLost, points = insight.lost), Style::ASIDE);
            insights::trend(cx, ui, insight);
        });
        cx.text(ui, &cx.say(Msg::InsightsPositions), Style::ASIDE);
        let columns = diagram_columns(ui.available_width());
        let width = (ui.available_width() + GAP) / columns as f32 - GAP;
        let size = vec2(width, width + 42.0 * cx.scale);
        cx.rows(ui, insight.occurrences.len().div_ceil(columns), size.y + GAP, |ui, row, rect| {
            for (column, occurrence) in insight.occurrences.iter().skip(row * columns).take(columns).enumerate() {
                let place = Rect::from_min_size(rect.min + vec2((width + GAP) * column as f32, 0.0), size);
                position(cx, ui, place, occurrence);
            }
        });
    });
}

/// The position before the mistake, with an arrow for it.
fn position(cx: &Cx, ui: &mut Ui, place: Rect, Occurrence { game, against, mistake }: &Occurrence) {
    let Ok(before) = fen::position(&mistake.fen) else { return };
    let Ok(played) = read_move(&before, &mistake.played) else { return };
    let written = cx.t.numbered_line(&before, &[played]);
    let opponent = if against.is_empty() { String::new() } else { say!(cx.t, Msg::InsightsAgainst, name = against) };
    cx.paint_card(ui, place, cx.palette.card);
    let (response, is_pressed) = cx.control(ui, place, &Button::plain(format!("{written}, {opponent}")));
    let room = place.shrink(8.0);
    let picture = Rect::from_min_size(room.min, Vec2::splat(room.width()));
    cx.diagram(ui, picture, (&mistake.fen, &mistake.played), || {
        let mut view = BoardView::of(&before.diagram(), before.turn());
        view.point(played, Tone::Bad);
        view
    });
    let (above, below) = room.with_min_y(picture.max.y + 2.0).split_top_bottom_at_fraction(0.55);
    cx.fit(ui, above, Align2::LEFT_CENTER, &written, Style::STRONG);
    cx.fit(ui, below, Align2::LEFT_CENTER, &opponent, Style::ASIDE);
    cx.glow(ui, &response, place, 16.0);
    if is_pressed {
        cx.send(AnalysisCommand::OpenMistake(game.clone(), mistake.ply));
    }
}
