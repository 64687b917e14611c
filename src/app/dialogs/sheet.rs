//! The frame of a dialog: a sheet from the bottom of an upright screen, and a card in the middle of any other.

use crate::app::chrome::{floating, running_clock, words_at_end};
use crate::app::kit::{Button, Cx, Icon, Style};
use crate::app::layout::{TOUCH, is_upright};
use crate::app::order::Order;
use bevy_egui::egui::{self, Align2, Color32, CornerRadius, Id, Margin, Rect, Sense, Ui, Vec2, vec2};

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Size {
    /// As tall as its contents, which do not change.
    Fit,
    /// As `Fit`, but at the top, clear of a phone's keyboard.
    Typing,
    /// Of one height whatever it holds, so that nothing moves as that changes.
    Tall,
    Wide,
}

pub struct Sheet {
    title: String,
    size: Size,
    buttons: Vec<Button>,
    can_close: bool,
    margin: i8,
}

impl Sheet {
    pub fn new(title: String, size: Size) -> Sheet {
        Sheet { title, size, buttons: Vec::new(), can_close: true, margin: 16 }
    }

    /// They stand at its foot, and close it.
    pub fn buttons(self, buttons: Vec<Button>) -> Sheet {
        Sheet { buttons, ..self }
    }

    pub fn unclosable(self) -> Sheet {
        Sheet { can_close: false, ..self }
    }

    /// For rows, which have margins of their own.
    pub fn of_rows(self) -> Sheet {
        Sheet { margin: 4, ..self }
    }

    /// Gives the index of the button that was pressed.
    pub fn show(self, cx: &Cx, body: impl FnOnce(&mut Ui)) -> Option<usize> {
        let (window, id, mut pressed) = (cx.ctx.content_rect(), Id::new(&self.title), None);
        let is_sheet = is_upright(window) && window.width() < 600.0;
        let width = if is_sheet {
            window.width()
        } else {
            (window.width() - 24.0).min(if self.size == Size::Wide { 820.0 } else { 500.0 })
        };
        let (head, foot) = (52.0, if self.buttons.is_empty() { 6.0 } else { 68.0 });
        let tallest =
            (window.height() - if is_sheet { 36.0 } else { 16.0 }).min(if is_sheet { f32::MAX } else { 740.0 });
        // Its contents are measured unseen first, so that it appears where it will stay.
        let measure = id.with((width as i32, (cx.scale * 100.0) as i32));
        let measured =
            cx.remember("sheet height", |last: &mut Option<(Id, f32)>| last.filter(|(id, _)| *id == measure));
        let height = match (self.size, measured) {
            (Size::Fit | Size::Typing, Some((_, height))) => (head + height + foot).min(tallest),
            _ => tallest,
        };
        let (anchor, corners) = match (is_sheet, self.size) {
            (true, Size::Typing) => (Align2::CENTER_TOP, CornerRadius { sw: 20, se: 20, nw: 0, ne: 0 }),
            (true, _) => (Align2::CENTER_BOTTOM, CornerRadius { nw: 20, ne: 20, sw: 0, se: 0 }),
            (false, Size::Typing) if cx.host.touched => (Align2::CENTER_TOP, 18.into()),
            (false, _) => (Align2::CENTER_CENTER, 18.into()),
        };
        let rect = anchor.align_size_within_rect(vec2(width, height), window);
        floating(cx, "sheet", egui::Order::Foreground, window, |ui| {
            ui.memory_mut(|memory| memory.set_modal_layer(ui.layer_id()));
            ui.painter().rect_filled(window, 0, Color32::from_black_alpha(140));
            let backdrop = ui.interact(window, id.with("backdrop"), Sense::CLICK | Sense::DRAG);
            ui.interact(rect, id.with("face"), Sense::CLICK | Sense::DRAG);
            if backdrop.clicked() && cx.takes_tap(&backdrop) {
                cx.send(Order::Back);
            }
            if measured.is_none() {
                ui.set_invisible();
                cx.ctx.request_repaint();
            }
            cx.ctx.accesskit_node_builder(ui.unique_id(), |node| {
                node.set_role(egui::accesskit::Role::Dialog);
                node.set_label(self.title.as_str());
            });
            ui.painter().rect_filled(rect, corners, cx.palette.card);
            let (top, rest) = rect.split_top_bottom_at_y(rect.min.y + head);
            let (middle, bottom) = rest.split_top_bottom_at_y(rest.max.y - foot);
            let close = Align2::RIGHT_CENTER.align_size_within_rect(Vec2::splat(TOUCH), top.shrink2(vec2(6.0, 0.0)));
            let mut words = top.with_min_x(top.min.x + 18.0).with_max_x(if self.can_close {
                close.min.x
            } else {
                top.max.x - 16.0
            });
            if let Some((time_left, _)) = running_clock(cx) {
                words_at_end(cx, ui, &mut words, &time_left, Style::STRONG.coloured(cx.palette.accent));
            }
            cx.fit(ui, words.shrink2(vec2(0.0, 4.0)), Align2::LEFT_CENTER, &self.title, Style::HEADING.sized(19.0));
            cx.announce(&self.title);
            let needed = cx.scroll(
                ui,
                "pane-contents",
                id,
                middle,
                Margin { left: self.margin, right: self.margin, top: 0, bottom: 8 },
                body,
            );
            cx.remember("sheet height", |last: &mut Option<(Id, f32)>| *last = Some((measure, needed)));
            if measured.is_some_and(|(_, height)| (height - needed).abs() > 0.5) {
                cx.ctx.request_repaint();
            }
            if !self.buttons.is_empty() {
                pressed = cx.buttons_at(
                    ui,
                    Rect::from_min_max(bottom.min + vec2(16.0, 6.0), bottom.max - vec2(16.0, 14.0)),
                    self.buttons,
                );
                if pressed.is_some() {
                    cx.send_first(Order::Close);
                }
            }
            if self.can_close {
                cx.button_at(ui, close, Button::sign(Icon::Cross, cx.say("close")).sends(Order::Back));
            }
        });
        pressed
    }
}
