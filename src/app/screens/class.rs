//! A teacher's table of pupils and items.

use crate::activity::Tone;
use crate::app::chrome;
use crate::app::kit::{Button, Cx, Row, Style, Trail};
use crate::app::order::{Dialog, Order, Request};
use crate::app::parts::on_screen;
use crate::i18n::say;
use crate::link::{Homework, Item, Mark, Receipt, Tally};
use crate::trainer::{Class, Command, Export, Purpose, Screen, Target};
use bevy::prelude::App;
use bevy_egui::egui::{self, Align2, Color32, Rect, Ui, vec2};

const CELL: f32 = 30.0;

pub fn plugin(app: &mut App) {
    on_screen(app, Screen::Class, draw);
}

fn draw(cx: &Cx) {
    let class = cx.trainer.class();
    let has_receipts = class.is_some_and(|class| !class.receipts.is_empty());
    let buttons = vec![
        Button::plain(cx.say("class-csv")).enabled(has_receipts).sends(Order::Save(Export::Marks)),
        Button::main(cx.say("class-paste")).sends(Request::Paste("class-hint")),
    ];
    chrome::page(cx, &cx.say("screen-class"), buttons, |ui| {
        let chip = |other: Class| {
            let is_chosen = class.is_some_and(|class| class.id == other.id);
            Button::chip(cx.trainer.homework_title(other.title())).chosen(is_chosen).sends(Command::Class(other.id))
        };
        if cx.trainer.classes().nth(1).is_some() {
            cx.chips(ui, cx.trainer.classes().map(chip).collect());
        }
        for spoilt in cx.trainer.spoilt_receipts().iter().take(50) {
            cx.callout(ui, Tone::Bad, &cx.t.of(spoilt));
        }
        let mut chips = vec![Button::chip(cx.say("class-file")).sends(Request::Pick(Purpose::Chat))];
        if let Some(homework) = class.and_then(|class| class.homework) {
            chips.push(Button::chip(cx.say("class-link")).sends(Dialog::Homework(homework.clone())));
        }
        match class {
            Some(Class { receipts, homework, .. }) if has_receipts => {
                let items = cx.trainer.item_names(receipts, homework);
                cx.card(ui, |ui| summary(cx, ui, receipts, homework, &items));
                cx.card(ui, |ui| table(cx, ui, receipts, items.len()));
                chips.push(Button::chip(cx.say("class-drop")).sends(Dialog::ClearTable));
            }
            _ => cx.card(ui, |ui| {
                if let Some(class) = class {
                    cx.news(ui, &cx.trainer.homework_title(class.title()), Style::HEADING);
                    cx.news(ui, &cx.say("class-no-receipt"), Style::STRONG);
                }
                cx.news(ui, &cx.say("class-about"), Style::BODY);
            }),
        }
        cx.text(ui, &cx.say("receipt-caveat"), Style::ASIDE);
        cx.chips(ui, chips);
    });
}

fn summary(cx: &Cx, ui: &mut Ui, class: &[Receipt], homework: Option<&Homework>, items: &[String]) {
    let finished = class.iter().filter(|receipt| receipt.done() == receipt.marks.len()).count();
    cx.news(ui, &cx.trainer.homework_title(&class[0].title), Style::HEADING);
    cx.news(ui, &say!(cx.t, "class-count", count = class.len(), finished = finished), Style::BODY);
    for (index, tally) in Tally::hardest(class).into_iter().take(3) {
        let text = say!(cx.t, "class-hard", item = &items[index], stumbled = tally.stumbled, tried = tally.tried);
        let target = match homework.and_then(|homework| homework.items().get(index)) {
            Some(Item::Lesson(id)) => Some(Target::Lesson(id.clone())),
            item => item.and_then(Item::puzzle_id).map(|id| Target::Puzzle(id.to_owned())),
        };
        match target {
            Some(target) => {
                cx.announce(&text);
                cx.link(ui, Row { trail: Trail::Onward, is_lit: true, ..Row::new(text) }, Command::Open(target));
            }
            None => cx.news(ui, &text, Style::BODY.coloured(cx.palette.accent)),
        }
    }
}

fn table(cx: &Cx, ui: &mut Ui, class: &[Receipt], count: usize) {
    ui.spacing_mut().item_spacing.y = 4.0;
    let bare = |text: String| (text, Color32::TRANSPARENT);
    line(cx, ui, &cx.say("column-profile"), (1..=count).map(|number| bare(number.to_string())).collect());
    for receipt in class {
        let cell = |mark: &Mark| match (mark.stars, mark.stumbled) {
            (0, false) => bare("·".to_owned()),
            (0, true) => ("×".to_owned(), cx.palette.tint(Tone::Bad)),
            (stars, stumbled) => (format!("{stars}★"), cx.palette.tint(if stumbled { Tone::Bad } else { Tone::Good })),
        };
        line(cx, ui, &receipt.label(class), receipt.marks.iter().map(cell).collect());
    }
    line(
        cx,
        ui,
        &cx.say("column-stumbled"),
        (0..count).map(|item| bare(Tally::of(class, item).stumbled.to_string())).collect(),
    );
    cx.text(ui, &cx.say("class-legend"), Style::ASIDE);
}

/// The cells wrap at the same place in every line, so the columns hold.
fn line(cx: &Cx, ui: &mut Ui, name: &str, cells: Vec<(String, Color32)>) {
    let names = (ui.available_width() * 0.36).min(180.0);
    let columns = (((ui.available_width() - names) / CELL) as usize).max(1);
    let all = cx.strip(ui, CELL * cells.len().div_ceil(columns).max(1) as f32);
    let spoken = format!("{name}: {}", cells.iter().map(|cell| cell.0.as_str()).collect::<Vec<_>>().join(" "));
    let response = ui.interact(all, ui.next_auto_id(), egui::Sense::hover());
    response.widget_info(|| egui::WidgetInfo::labeled(egui::WidgetType::Label, true, &spoken));
    cx.announce(spoken);
    if !ui.is_rect_visible(all) {
        return;
    }
    cx.fit(
        ui,
        Rect::from_min_size(all.min, vec2(names - 4.0, CELL)),
        Align2::LEFT_CENTER,
        name,
        Style::BODY.sized(14.0),
    );
    for (index, (text, tint)) in cells.into_iter().enumerate() {
        let corner = all.min + vec2(names + CELL * (index % columns) as f32, CELL * (index / columns) as f32);
        let cell = Rect::from_min_size(corner, vec2(CELL, CELL)).shrink(1.0);
        ui.painter().rect_filled(cell, 6, tint);
        cx.fit(ui, cell, Align2::CENTER_CENTER, &text, Style::BODY.sized(12.5));
    }
}
