//! The frame of a dialog: a sheet from the bottom of an upright screen, and a card in the middle of any other.

use crate::app::chrome::{floating, running_clock, words_at_end};
use crate::app::kit::{Button, Cx, Icon, Style};
use crate::app::layout::{TOUCH, dialogs_span_window};
use crate::app::order::Order;
use crate::i18n::Msg;
use bevy_egui::egui::{self, Align2, Color32, CornerRadius, Id, Margin, Rect, Sense, Ui, Vec2, vec2};

const HEAD_HEIGHT: f32 = 52.0;

/// The height that the contents took in the last frame, and for which dialog, width and text size.
#[derive(Clone, Copy)]
struct MeasuredHeight {
    key: Id,
    height: f32,
}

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
        let window = cx.ctx.content_rect();
        let id = Id::new(&self.title);
        let width = self.width(window);
        // Its contents are measured unseen first, so that it appears where it will stay.
        let key = id.with((width as i32, (cx.scale * 100.0) as i32));
        let last = cx.remember("sheet height", |last: &mut Option<MeasuredHeight>| *last);
        let measured = last.filter(|last| last.key == key).map(|last| last.height);
        let (anchor, corners) = self.anchor_and_corners(cx, window);
        let rect = anchor.align_size_within_rect(vec2(width, self.height(window, measured)), window);
        let (head, rest) = rect.split_top_bottom_at_y(rect.min.y + HEAD_HEIGHT);
        let (middle, foot) = rest.split_top_bottom_at_y(rest.max.y - self.foot_height());
        let close = Align2::RIGHT_CENTER.align_size_within_rect(Vec2::splat(TOUCH), head.shrink2(vec2(6.0, 0.0)));

        let mut pressed = None;
        floating(cx, "sheet", egui::Order::Foreground, window, |ui| {
            backdrop(cx, ui, id, window, rect);
            if measured.is_none() {
                ui.set_invisible();
                cx.ctx.request_repaint();
            }
            cx.ctx.accesskit_node_builder(ui.unique_id(), |node| {
                node.set_role(egui::accesskit::Role::Dialog);
                node.set_label(self.title.as_str());
            });
            ui.painter().rect_filled(rect, corners, cx.palette.card);
            let title_end = if self.can_close { close.min.x } else { head.max.x - 16.0 };
            heading(cx, ui, head.with_min_x(head.min.x + 18.0).with_max_x(title_end), &self.title);

            let margin = Margin { left: self.margin, right: self.margin, top: 0, bottom: 8 };
            let needed = cx.scroll(ui, Msg::PaneContents, id, middle, margin, body);
            cx.remember("sheet height", |last: &mut Option<MeasuredHeight>| {
                *last = Some(MeasuredHeight { key, height: needed });
            });
            if measured.is_some_and(|height| (height - needed).abs() > 0.5) {
                cx.ctx.request_repaint();
            }

            if !self.buttons.is_empty() {
                let place = Rect::from_min_max(foot.min + vec2(16.0, 6.0), foot.max - vec2(16.0, 14.0));
                pressed = cx.buttons_at(ui, place, self.buttons);
                if pressed.is_some() {
                    cx.send_first(Order::Close);
                }
            }
            if self.can_close {
                cx.button_at(ui, close, Button::sign(Icon::Cross, cx.say(Msg::Close)).sends(Order::Back));
            }
        });
        pressed
    }

    fn width(&self, window: Rect) -> f32 {
        if dialogs_span_window(window) {
            return window.width();
        }
        let widest = if self.size == Size::Wide { 820.0 } else { 500.0 };
        (window.width() - 24.0).min(widest)
    }

    fn foot_height(&self) -> f32 {
        if self.buttons.is_empty() { 6.0 } else { 68.0 }
    }

    fn height(&self, window: Rect, contents: Option<f32>) -> f32 {
        let tallest =
            if dialogs_span_window(window) { window.height() - 36.0 } else { (window.height() - 16.0).min(740.0) };
        match contents {
            Some(contents) if matches!(self.size, Size::Fit | Size::Typing) => {
                (HEAD_HEIGHT + contents + self.foot_height()).min(tallest)
            }
            _ => tallest,
        }
    }

    fn anchor_and_corners(&self, cx: &Cx, window: Rect) -> (Align2, CornerRadius) {
        let is_typing = self.size == Size::Typing;
        if !dialogs_span_window(window) {
            let anchor = if is_typing && cx.host.touched { Align2::CENTER_TOP } else { Align2::CENTER_CENTER };
            (anchor, CornerRadius::same(18))
        } else if is_typing {
            (Align2::CENTER_TOP, CornerRadius { sw: 20, se: 20, nw: 0, ne: 0 })
        } else {
            (Align2::CENTER_BOTTOM, CornerRadius { nw: 20, ne: 20, sw: 0, se: 0 })
        }
    }
}

/// Dims the window. A tap outside the dialog's `face` goes back.
fn backdrop(cx: &Cx, ui: &Ui, id: Id, window: Rect, face: Rect) {
    ui.memory_mut(|memory| memory.set_modal_layer(ui.layer_id()));
    ui.painter().rect_filled(window, 0, Color32::from_black_alpha(140));
    let response = ui.interact(window, id.with("backdrop"), Sense::CLICK | Sense::DRAG);
    ui.interact(face, id.with("face"), Sense::CLICK | Sense::DRAG);
    if response.clicked() && cx.takes_tap(&response) {
        cx.send(Order::Back);
    }
}

/// The title, with the time left on any clock that runs behind the dialog.
fn heading(cx: &Cx, ui: &Ui, mut room: Rect, title: &str) {
    if let Some((time_left, _)) = running_clock(cx) {
        words_at_end(cx, ui, &mut room, &time_left, Style::STRONG.coloured(cx.palette.accent));
    }
    cx.fit(ui, room.shrink2(vec2(0.0, 4.0)), Align2::LEFT_CENTER, title, Style::HEADING.sized(19.0));
    cx.announce(title);
}
