//! The names of the marks on a board.

use crate::activity::{BoardView, Mark};
use crate::app::kit::{Cx, Icon, Style};
use crate::i18n::{Msg, mark_name};
use bevy_egui::egui::{Align2, Rect, Ui, Vec2, vec2};

/// The marks on these boards that need a name.
pub fn entries(cx: &Cx, views: &[BoardView]) -> Vec<(Mark, String)> {
    use Mark::*;
    let marks = [Shared, Gained, Lost, Denied, Stopper, Edge, Hit, Missed, Extra, Guarded, Attacked, Hanging];
    let is_present = |mark: &Mark| views.iter().flat_map(|view| &view.marks).any(|(_, found)| found == mark);
    let name = |mark: Mark| match mark {
        Attacked => Some(Msg::LegendAttacked),
        Hanging => Some(Msg::LegendHanging),
        other => mark_name(other),
    };
    marks.into_iter().filter(is_present).filter_map(|mark| Some((mark, cx.say(name(mark)?)))).collect()
}

pub fn draw(cx: &Cx, ui: &mut Ui, entries: &[(Mark, String)]) {
    if entries.is_empty() {
        return;
    }
    let room = ui.available_rect_before_wrap();
    let line = 21.0 * cx.scale;
    let mut at = Vec2::ZERO;
    for (mark, name) in entries {
        let width = (cx.width_of(name, Style::ASIDE) + 22.0).min(room.width());
        if at.x + width > room.width() {
            at = vec2(0.0, at.y + line);
        }
        let place = Rect::from_min_size(room.min + at, vec2(width, line));
        let sample = Align2::LEFT_CENTER.align_size_within_rect(Vec2::splat(16.0), place);
        cx.icon(ui, sample, Icon::Mark(*mark), cx.palette.ink);
        cx.fit(ui, place.with_min_x(place.min.x + 20.0), Align2::LEFT_CENTER, name, Style::ASIDE);
        at.x += width + 10.0;
    }
    cx.strip(ui, at.y + line);
}
