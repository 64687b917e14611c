//! A pupil's homework.

use crate::app::chrome;
use crate::app::kit::{Button, Cx, Icon, Row, Style, Trail};
use crate::app::order::{Dialog, Order};
use crate::app::parts::{on_screen, words};
use crate::i18n::{Msg, say};
use crate::link::{Item, ItemResult, Receipt};
use crate::trainer::{ClassroomCommand, Screen};
use bevy::prelude::App;

pub fn plugin(app: &mut App) {
    on_screen(app, Screen::Homework, draw);
}

fn draw(cx: &Cx) {
    let Some(homework) = cx.trainer.classroom().homework() else { return };
    let Some(receipt) = cx.trainer.classroom().receipt() else { return };
    let total = homework.items().len();
    chrome::page(cx, &cx.say(Msg::ScreenHomework), bar_buttons(cx, &receipt), |ui| {
        cx.card(ui, |ui| {
            cx.news(ui, &cx.trainer.classroom().homework_title(homework.title()), Style::HEADING);
            let bar = cx.strip(ui, 6.0);
            cx.meter(ui, bar, receipt.done() as f32 / total as f32, cx.palette.green);
            let key = if receipt.done() == total { Msg::HomeworkFinished } else { Msg::HomeworkSoFar };
            cx.news(ui, &say!(cx.t, key, done = receipt.done(), total = total), Style::BODY);
        });
        cx.list(ui, |ui| {
            for (index, (item, mark)) in homework.items().iter().zip(&receipt.marks).enumerate() {
                cx.link(ui, item_row(cx, index, item, *mark), ClassroomCommand::DoItem(index));
            }
        });
        if !receipt.name.is_empty() {
            cx.text(ui, &say!(cx.t, Msg::ReceiptSigned, name = &receipt.name, tag = receipt.tag()), Style::ASIDE);
        }
        if cx.trainer.classroom().homework_to_do().any(|open| open.id() == homework.id()) {
            cx.chips(ui, vec![Button::chip(cx.say(Msg::HomeworkDrop)).sends(ClassroomCommand::DropHomework)]);
        }
    });
}

fn bar_buttons(cx: &Cx, receipt: &Receipt) -> Vec<Button> {
    let hand_in: Order =
        if receipt.name.is_empty() { Dialog::Sign(String::new()).into() } else { ClassroomCommand::HandIn.into() };
    let has_begun = receipt.marks.iter().any(|mark| mark.is_tried());
    let onward = cx.say(if has_begun { Msg::GoOn } else { Msg::HomeworkBegin });
    match cx.trainer.classroom().open_item(0) {
        Some(index) => vec![
            Button::plain(cx.say(Msg::ReceiptCopy)).sends(hand_in),
            Button::main(onward).sends(ClassroomCommand::DoItem(index)),
        ],
        None => vec![Button::main(cx.say(Msg::ReceiptCopy)).sends(hand_in), Button::plain(onward).enabled(false)],
    }
}

fn item_row(cx: &Cx, index: usize, item: &Item, mark: ItemResult) -> Row {
    let icon = match item {
        Item::Lesson(_) => Icon::Book,
        Item::Drill(_) => Icon::Flag,
        Item::BuiltIn(_) | Item::Carried(_) => Icon::Target,
    };
    let detail = if cx.trainer.classroom().is_given_away(item) {
        cx.say(Msg::ItemGivenAway)
    } else {
        item.puzzle().map(|puzzle| words::level(cx, puzzle)).unwrap_or_default()
    };
    let (stars, style) = cx.stars(mark.stars);
    Row {
        is_done: mark.is_done(),
        enabled: cx.trainer.classroom().has_item(item),
        trail: if mark.is_done() { Trail::Words(stars, style) } else { Trail::Onward },
        ..Row::link(icon, format!("{}. {}", index + 1, cx.trainer.classroom().item_title(item))).detail(detail)
    }
}
