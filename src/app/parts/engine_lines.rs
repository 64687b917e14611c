//! The evaluation bar, and the engine's lines, each of which can be stepped through.

use crate::activity::{Analyst, GameView, ViewAction};
use crate::app::kit::{Button, Cx, Style};
use crate::app::layout::{move_row_height, moves_are_a_strip};
use crate::engine::{ScoredLine, TopLines};
use crate::i18n::Msg;
use crate::rules::{Position, Side};
use crate::trainer::Command;
use bevy_egui::egui::{Align2, Color32, Rect, Ui, vec2};

pub const WHITES_SHARE: Color32 = Color32::from_rgb(240, 230, 206);
pub const BLACKS_SHARE: Color32 = Color32::from_rgb(74, 66, 58);
const MOST_PLIES: usize = 8;

/// The side at the bottom of the board has its share at the bottom, or at the left.
pub fn gauge(cx: &Cx, ui: &Ui, rect: Rect, game_view: GameView) {
    let Some(chances) = game_view.chances() else { return };
    #[cfg(test)]
    cx.survey.borrow_mut().add(ui, crate::app::kit::survey::WidgetKind::Picture, "gauge", rect);
    let is_white = game_view.bottom() == Side::White;
    let near_share = if is_white { chances / 100.0 } else { 1.0 - chances / 100.0 };
    let near = if rect.width() > rect.height() {
        rect.split_left_right_at_fraction(near_share).0
    } else {
        rect.split_top_bottom_at_fraction(1.0 - near_share).1
    };
    ui.painter().rect_filled(rect, 2, if is_white { BLACKS_SHARE } else { Color32::WHITE });
    ui.painter().rect_filled(near, 2, if is_white { Color32::WHITE } else { BLACKS_SHARE });
    ui.painter().rect_stroke(rect, 2, (1.0, cx.palette.line), bevy_egui::egui::StrokeKind::Outside);
}

/// Its score, and as many of its moves as fit in one row.
pub fn written(cx: &Cx, position: &Position, found: &ScoredLine, width: f32, style: Style) -> String {
    let score = found.written_score(position.turn());
    let with_plies = |plies: usize| format!("{score}   {}", cx.t.numbered_line(position, &found.line[..plies]));
    let fitting =
        (2..=found.line.len().min(MOST_PLIES)).map(with_plies).take_while(|text| cx.width_of(text, style) < width);
    fitting.last().unwrap_or_else(|| format!("{score}  {}", cx.t.mv(position, found.line[0])))
}

/// In rows on a card or, in a place that is one row high, side by side.
pub fn draw(cx: &Cx, ui: &mut Ui, place: Rect, game_view: GameView, found: &TopLines) {
    let position = game_view.viewer().game().position();
    let is_one_row = moves_are_a_strip(place.height());
    let room = if is_one_row {
        place.shrink2(vec2(8.0, 0.0))
    } else {
        super::task::card(cx, ui, place).shrink2(vec2(8.0, 0.0))
    };
    let row_height = move_row_height(cx.window, cx.host.touched);
    cx.region(ui, Msg::Evaluation, room, |ui| {
        for (index, line) in found.lines.iter().enumerate() {
            let step = ViewAction::EngineLine(index);
            let (rect, button) = if is_one_row {
                let width = (room.width() + 6.0) / Analyst::LINES as f32;
                let rect =
                    Rect::from_min_size(room.min + vec2(width * index as f32, 0.0), vec2(width - 6.0, room.height()));
                (rect, Button::chip(written(cx, position, line, 0.0, Style::BODY)))
            } else {
                let rect = Rect::from_min_size(
                    room.min + vec2(0.0, row_height * index as f32),
                    vec2(room.width(), row_height),
                );
                (rect, Button::bare(written(cx, position, line, rect.width() - 16.0, Style::BODY)))
            };
            let is_on_show = game_view.preview().is_some_and(|preview| preview.source == step);
            cx.button_at(ui, rect, button.chosen(is_on_show).repeating().sends(Command::Look(step)));
        }
        let foot = if is_one_row { room } else { room.with_min_y(room.max.y - 18.0).shrink2(vec2(6.0, 0.0)) };
        match &found.engine {
            None => cx.fit(ui, foot, Align2::LEFT_CENTER, &cx.say(Msg::LinesSearching), Style::ASIDE),
            Some(engine) if !is_one_row => {
                cx.fit(ui, foot, Align2::LEFT_CENTER, engine.as_str(), Style::ASIDE.sized(12.0))
            }
            Some(_) => {}
        }
    });
}
