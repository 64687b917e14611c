//! The other encodings, for a file that may have been misread.

use crate::app::kit::{Button, Cx, Style};
use crate::i18n::Msg;
use crate::notation::COMMON_ENCODINGS;
use crate::trainer::Command;
use bevy_egui::egui::Ui;

pub fn offer(cx: &Cx, ui: &mut Ui) {
    cx.text(ui, &cx.say(Msg::EncodingOther), Style::ASIDE);
    let chips = COMMON_ENCODINGS
        .map(|encoding| Button::chip(encoding.name().to_owned()).sends(Command::ReadFileAgain(encoding)));
    cx.chips(ui, chips.into());
}
