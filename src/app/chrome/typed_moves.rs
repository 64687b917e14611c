//! The box in which moves and answers are typed.

use crate::activity::Input;
use crate::app::keys::move_box_id;
use crate::app::kit::{Button, Cx, Icon};
use crate::app::layout::TOUCH;
use crate::app::order::Order;
use crate::i18n::Msg;
use crate::trainer::Command;
use bevy_egui::egui::{self, Align2, Rect, Ui, Vec2, vec2};

/// The box for typed moves. It takes the header's `room`, where a phone's keyboard does not cover it, and only once it
/// is asked for or typed in. Returns whether it is on show.
pub fn move_box(cx: &Cx, ui: &mut Ui, mut room: Rect, hint: Msg, is_needed: bool) -> bool {
    let id = move_box_id();
    let mut typed = cx.typed.borrow_mut();
    let is_typing =
        ui.input(|input| input.events.iter().any(|event| matches!(event, egui::Event::Text(text) if text != " ")));
    let is_shown = cx.keyboard || is_needed || !typed.is_empty();
    let (has_focus, is_free) = ui.memory(|memory| (memory.has_focus(id), memory.focused().is_none()));
    if cx.has_dialog || (cx.host.touched && !is_shown && !is_typing) {
        ui.memory_mut(|memory| memory.surrender_focus(id));
    } else if !has_focus && (is_typing || (is_free && (cx.keyboard || !cx.host.touched))) {
        ui.memory_mut(|memory| memory.request_focus(id));
    }
    let is_entered = if is_shown {
        if !is_needed {
            let before = room;
            room.max.x -= TOUCH;
            let close = Align2::RIGHT_CENTER.align_size_within_rect(Vec2::splat(TOUCH), before);
            if cx.button_at(ui, close, Button::sign(Icon::Cross, cx.say(Msg::Close)).sends(Order::Keyboard(false))) {
                typed.clear();
            }
        }
        cx.field_at(ui, Rect::from_center_size(room.center(), vec2(room.width(), TOUCH)), id, &mut typed, &cx.say(hint))
    } else {
        // Unseen, it still holds the keyboard, so that an input method can start a move.
        let mut unseen = ui.new_child(egui::UiBuilder::new().max_rect(room));
        unseen.set_clip_rect(Rect::NOTHING);
        let is_entered = cx.field_at(&mut unseen, room, id, &mut typed, &cx.say(hint));
        #[cfg(test)]
        cx.survey.borrow_mut().things.pop();
        is_entered
    };
    if is_entered {
        let text = std::mem::take(&mut *typed);
        if text.trim().is_empty() {
            cx.entered.set(true);
        } else {
            cx.send(Command::Input(Input::Typed(text)));
        }
    }
    is_shown
}
