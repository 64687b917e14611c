//! The trainer's notices, and the warning that a save keeps failing.

use super::floating;
use crate::activity::Tone;
use crate::app::kit::{Button, Cx, Icon, Style};
use crate::app::layout::{Layout, TOUCH};
use crate::i18n::Msg;
use crate::trainer::Command;
use bevy_egui::egui::{self, Align2, Id, Margin, Rect, Ui, Vec2, pos2, vec2};

/// A strip along the top for as long as a save keeps failing. Gives its height.
pub fn unsaved_strip(cx: &Cx) -> f32 {
    let Some(text) = cx.trainer.unsaved() else { return 0.0 };
    let window = cx.window;
    let builder = egui::UiBuilder::new().layer_id(egui::LayerId::background());
    let strip = window.with_max_y(window.min.y + 32.0);
    let ui = Ui::new(cx.ctx.clone(), Id::new("unsaved"), builder);
    ui.painter().rect_filled(strip, 0, cx.palette.tint(Tone::Bad));
    cx.fit(&ui, strip.shrink2(vec2(12.0, 1.0)), Align2::LEFT_CENTER, &text, Style::BODY.sized(13.0));
    cx.announce(text);
    strip.height()
}

/// While a card has buttons that wait for an answer, a notice goes over the foot of the board instead.
pub fn keep_notices_off_the_card(cx: &Cx, layout: &Layout) {
    if let Some(&board) = layout.boards.first() {
        cx.body.set(board);
    }
}

/// One notice at a time, over the foot of the screen's body, so that nothing has to move for it.
pub fn notice(cx: &Cx) {
    let Some(text) = cx.trainer.notices().first() else { return };
    let body = if cx.has_dialog { cx.window.with_max_y(cx.window.center().y) } else { cx.body.get() };
    let width = (body.width() - 16.0).min(560.0);
    let height = (cx.height_of(text, Style::BODY, width - TOUCH - 20.0) + 20.0)
        .clamp(TOUCH + 4.0, (body.max.y - 12.0).max(TOUCH + 4.0));
    let rect = Rect::from_min_size(pos2(body.center().x - width / 2.0, body.max.y - height - 6.0), vec2(width, height));
    floating(cx, "notice", egui::Order::Tooltip, rect, |ui| {
        cx.paint_card(ui, rect, cx.palette.ink);
        let (words, end) = rect.split_left_right_at_x(rect.max.x - TOUCH - 2.0);
        let style = Style::BODY.coloured(cx.palette.ground);
        let margin = Margin { left: 14, right: 0, top: 10, bottom: 10 };
        cx.scroll(ui, Msg::PaneNotice, Id::new(text), words, margin, |ui| cx.news(ui, text, style));
        let close = Rect::from_center_size(end.center(), Vec2::splat(TOUCH));
        cx.icon(ui, close.shrink(12.0), Icon::Cross, cx.palette.ground);
        let (_, is_pressed) = cx.control(ui, close, &Button::plain(cx.say(Msg::Close)));
        if is_pressed {
            cx.send(Command::Dismiss);
        }
    });
}
