//! A pupil's homework.

use crate::app::chrome;
use crate::app::kit::{Button, Cx, Icon, Row, Style, Trail};
use crate::app::order::{Dialog, Order};
use crate::app::parts::{on_screen, words};
use crate::i18n::say;
use crate::link::Item;
use crate::trainer::{Command, Export, Screen};
use bevy::prelude::App;

pub fn plugin(app: &mut App) {
    on_screen(app, Screen::Homework, draw);
}

fn draw(cx: &Cx) {
    let Some((homework, receipt)) = cx.trainer.homework().zip(cx.trainer.receipt()) else { return };
    let (next, total) = (cx.trainer.open_item(0), homework.items().len());
    let hand_in: Order =
        if receipt.name.is_empty() { Dialog::Sign(String::new()).into() } else { Order::Copy(Export::Receipt) };
    let look = if next.is_some() { Button::plain } else { Button::main };
    let onward = cx.say(if receipt.marks.iter().any(|mark| mark.is_tried()) { "go-on" } else { "homework-begin" });
    let onward = next.map_or(Button::plain(onward.clone()).enabled(false), |index| {
        Button::main(onward).sends(Command::DoItem(index))
    });
    chrome::page(cx, &cx.say("screen-homework"), vec![look(cx.say("receipt-copy")).sends(hand_in), onward], |ui| {
        cx.card(ui, |ui| {
            cx.news(ui, &cx.trainer.homework_title(homework.title()), Style::HEADING);
            let bar = cx.strip(ui, 6.0);
            cx.meter(ui, bar, receipt.done() as f32 / total as f32, cx.palette.green);
            let key = if receipt.done() == total { "homework-finished" } else { "homework-so-far" };
            cx.news(ui, &say!(cx.t, key, done = receipt.done(), total = total), Style::BODY);
        });
        cx.list(ui, |ui| {
            for (index, (item, mark)) in homework.items().iter().zip(&receipt.marks).enumerate() {
                let icon = if let Item::Lesson(_) = item { Icon::Book } else { Icon::Target };
                let detail = match item.puzzle() {
                    _ if cx.trainer.is_given_away(item) => cx.say("item-given-away"),
                    Some(puzzle) => words::level(cx, puzzle),
                    None => String::new(),
                };
                let (stars, style) = cx.stars(mark.stars);
                let row = Row {
                    is_done: mark.is_done(),
                    enabled: cx.trainer.has_item(item),
                    trail: if mark.is_done() { Trail::Words(stars, style) } else { Trail::Onward },
                    ..Row::link(icon, format!("{}. {}", index + 1, cx.trainer.item_title(item))).detail(detail)
                };
                cx.link(ui, row, Command::DoItem(index));
            }
        });
        if !receipt.name.is_empty() {
            cx.text(ui, &say!(cx.t, "receipt-signed", name = &receipt.name, tag = receipt.tag()), Style::ASIDE);
        }
        if cx.trainer.homework_to_do().any(|open| open.id() == homework.id()) {
            cx.chips(ui, vec![Button::chip(cx.say("homework-drop")).sends(Command::DropHomework)]);
        }
    });
}
