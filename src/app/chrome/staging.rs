//! Gives a screen's boards their places on the stage, with their captions and the choice of a promotion.

use super::{adopt, floating, lay_out};
use crate::activity::{BoardView, Input};
use crate::app::kit::{Button, Cx, Icon, Style};
use crate::app::layout::{AnalysisLayout, AnalysisParts, CAPTION, Contents, Layout, TOUCH};
use crate::app::stage::Slot;
use crate::i18n::{Msg, role_name};
use crate::rules::{Piece, Role, Rules};
use crate::trainer::Command;
use bevy_egui::egui::{self, Align2, Rect, Ui, Vec2, vec2};

/// Lays the window out around these boards, and stages them.
pub fn boards(cx: &Cx, ui: &mut Ui, views: Vec<BoardView>, wordy: bool) -> Layout {
    let rules: Vec<Rules> = views.iter().map(|view| view.rules).collect();
    let layout = lay_out(cx, ui, Contents::Boards { boards: &rules, wordy });
    stage(cx, ui, views, &layout);
    layout
}

/// The same, for a board that has the moves and the coach's words beside it.
pub fn analysis_board(cx: &Cx, ui: &mut Ui, view: BoardView, parts: AnalysisParts) -> AnalysisLayout {
    let layout = AnalysisLayout::new(cx.window, cx.scale, view.rules, parts);
    adopt(cx, ui, &layout.main);
    stage(cx, ui, vec![view], &layout.main);
    layout
}

fn stage(cx: &Cx, ui: &mut Ui, views: Vec<BoardView>, layout: &Layout) {
    let rules: Vec<Rules> = views.iter().map(|view| view.rules).collect();
    for (view, &room) in views.into_iter().zip(&layout.boards) {
        if rules.iter().any(|&other| other != view.rules) {
            let caption = room.with_max_y(room.min.y).with_min_y(room.min.y - CAPTION);
            let name = cx.say(match view.rules {
                Rules::Fide => Msg::GameFide,
                Rules::Xiangqi => Msg::GameXiangqi,
            });
            cx.fit(ui, caption, Align2::CENTER_CENTER, &name, Style::STRONG.sized(13.5).coloured(cx.palette.faint));
        }
        #[cfg(test)]
        cx.survey.borrow_mut().add(ui, crate::app::kit::survey::WidgetKind::Picture, "board", room);
        let response = ui.interact(room, ui.id().with(cx.slots.borrow().len()), egui::Sense::hover());
        response.widget_info(|| egui::WidgetInfo::labeled(egui::WidgetType::Image, true, cx.t.of(&view)));
        let figures = if cx.trainer.settings().course_figures { view.figures } else { Default::default() };
        let slot = Slot::new(room, ui.pixels_per_point(), BoardView { figures, ..view }, cx.trainer.settings().pieces);
        promotion_picker(cx, room, &slot);
        cx.slots.borrow_mut().push(slot);
    }
}

fn promotion_picker(cx: &Cx, board: Rect, slot: &Slot) {
    let Some(side) = slot.view.promoting else { return };
    let cell = ((board.width() - 24.0) / 4.0).clamp(TOUCH, 84.0);
    let rect = Rect::from_center_size(board.center(), vec2(4.0 * cell + 16.0, cell + 68.0));
    cx.announce(cx.say(Msg::PlayPromote));
    floating(cx, "promotion", egui::Order::Middle, rect, |ui| {
        cx.paint_card(ui, rect, cx.palette.card);
        cx.fit(ui, rect.with_max_y(rect.min.y + 36.0), Align2::CENTER_CENTER, &cx.say(Msg::PromoteTo), Style::STRONG);
        for (index, role) in Role::PROMOTIONS.into_iter().enumerate() {
            let place = Rect::from_min_size(rect.min + vec2(8.0 + cell * index as f32, 36.0), Vec2::splat(cell));
            let icon = Icon::Piece(Piece::new(side, role), Rules::Fide, slot.style);
            let name = cx.say(role_name(Rules::Fide, role));
            let caption = place.with_min_y(place.max.y).with_max_y(rect.max.y - 8.0);
            cx.fit(ui, caption, Align2::CENTER_CENTER, &name, Style::BODY);
            cx.button_at(ui, place, Button::sign(icon, name).sends(Command::Input(Input::Promote(role))));
        }
    });
}
