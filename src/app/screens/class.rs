//! A teacher's table of pupils and items.

use crate::activity::Tone;
use crate::app::chrome;
use crate::app::kit::{Button, Cx, Row, Style, Trail};
use crate::app::order::{Dialog, PlatformRequest};
use crate::app::parts::on_screen;
use crate::i18n::{Msg, say};
use crate::link::{Homework, Item, ItemResult, ItemTotals, Receipt};
use crate::trainer::{Class, ClassroomCommand, Command, Delivery, Destination, Export, FilePurpose, Screen};
use bevy::prelude::App;
use bevy_egui::egui::{self, Align2, Color32, Rect, Ui, vec2};

const CELL: f32 = 30.0;
const MOST_DAMAGED_LISTED: usize = 50;
const HARDEST_LISTED: usize = 3;

struct MarkCell {
    text: String,
    tint: Color32,
}

impl MarkCell {
    fn plain(text: String) -> MarkCell {
        MarkCell { text, tint: Color32::TRANSPARENT }
    }

    fn of(cx: &Cx, mark: &ItemResult) -> MarkCell {
        let tint = cx.palette.tint(if mark.stumbled { Tone::Bad } else { Tone::Good });
        if mark.stars > 0 {
            MarkCell { text: format!("{}★", mark.stars), tint }
        } else if mark.stumbled {
            MarkCell { text: "×".to_owned(), tint }
        } else {
            MarkCell::plain("·".to_owned())
        }
    }
}

pub fn plugin(app: &mut App) {
    on_screen(app, Screen::Class, draw);
}

fn draw(cx: &Cx) {
    let class = cx.trainer.classroom().class();
    let has_receipts = class.is_some_and(|class| !class.receipts.is_empty());
    let buttons = vec![
        Button::plain(cx.say(Msg::ClassCsv))
            .enabled(has_receipts)
            .sends(Command::Export(Export::Marks, Delivery::File)),
        Button::main(cx.say(Msg::ClassPaste)).sends(PlatformRequest::Paste(Msg::ClassHint)),
    ];
    chrome::page(cx, &cx.say(Msg::ScreenClass), buttons, |ui| {
        let chip = |other: Class| {
            let is_chosen = class.is_some_and(|class| class.id == other.id);
            Button::chip(cx.trainer.classroom().homework_title(other.title()))
                .chosen(is_chosen)
                .sends(ClassroomCommand::OpenClass(other.id))
        };
        if cx.trainer.classroom().classes().nth(1).is_some() {
            cx.chips(ui, cx.trainer.classroom().classes().map(chip).collect());
        }
        for damaged in cx.trainer.classroom().damaged_receipts().iter().take(MOST_DAMAGED_LISTED) {
            cx.callout(ui, Tone::Bad, &cx.t.of(damaged));
        }
        let mut chips = vec![Button::chip(cx.say(Msg::ClassFile)).sends(PlatformRequest::Pick(FilePurpose::Chat))];
        if let Some(homework) = class.and_then(|class| class.homework) {
            chips.push(Button::chip(cx.say(Msg::ClassLink)).sends(Dialog::Homework(homework.clone())));
        }
        match class {
            Some(Class { receipts, homework, .. }) if has_receipts => {
                let items = cx.trainer.classroom().item_names(receipts, homework);
                cx.card(ui, |ui| summary(cx, ui, receipts, homework, &items));
                cx.card(ui, |ui| table(cx, ui, receipts, items.len()));
                chips.push(Button::chip(cx.say(Msg::ClassDrop)).sends(Dialog::ClearTable));
            }
            _ => cx.card(ui, |ui| {
                if let Some(class) = class {
                    cx.news(ui, &cx.trainer.classroom().homework_title(class.title()), Style::HEADING);
                    cx.news(ui, &cx.say(Msg::ClassNoReceipt), Style::STRONG);
                }
                cx.news(ui, &cx.say(Msg::ClassAbout), Style::BODY);
            }),
        }
        cx.text(ui, &cx.say(Msg::ReceiptCaveat), Style::ASIDE);
        cx.chips(ui, chips);
    });
}

fn summary(cx: &Cx, ui: &mut Ui, class: &[Receipt], homework: Option<&Homework>, items: &[String]) {
    let finished = class.iter().filter(|receipt| receipt.done() == receipt.marks.len()).count();
    cx.news(ui, &cx.trainer.classroom().homework_title(&class[0].title), Style::HEADING);
    cx.news(ui, &say!(cx.t, Msg::ClassCount, count = class.len(), finished = finished), Style::BODY);
    for (index, totals) in ItemTotals::hardest(class).into_iter().take(HARDEST_LISTED) {
        let text = say!(cx.t, Msg::ClassHard, item = &items[index], stumbled = totals.stumbled, tried = totals.tried);
        let target = match homework.and_then(|homework| homework.items().get(index)) {
            Some(Item::Lesson(id)) => Some(Destination::Lesson(id.clone())),
            Some(Item::Drill(id)) => Some(Destination::Drill(id.clone())),
            item => item.and_then(Item::puzzle_id).map(|id| Destination::Puzzle(id.to_owned())),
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

fn table(cx: &Cx, ui: &mut Ui, class: &[Receipt], item_count: usize) {
    ui.spacing_mut().item_spacing.y = 4.0;
    let numbers = (1..=item_count).map(|number| MarkCell::plain(number.to_string()));
    table_row(cx, ui, &cx.say(Msg::ColumnProfile), numbers.collect());
    for receipt in class {
        let marks = receipt.marks.iter().map(|mark| MarkCell::of(cx, mark));
        table_row(cx, ui, &receipt.label(class), marks.collect());
    }
    let stumbles = (0..item_count).map(|item| MarkCell::plain(ItemTotals::of(class, item).stumbled.to_string()));
    table_row(cx, ui, &cx.say(Msg::ColumnStumbled), stumbles.collect());
    cx.text(ui, &cx.say(Msg::ClassLegend), Style::ASIDE);
}

/// The cells wrap at the same place in every line, so the columns hold.
fn table_row(cx: &Cx, ui: &mut Ui, name: &str, cells: Vec<MarkCell>) {
    let name_width = (ui.available_width() * 0.36).min(180.0);
    let columns = (((ui.available_width() - name_width) / CELL) as usize).max(1);
    let all = cx.strip(ui, CELL * cells.len().div_ceil(columns).max(1) as f32);
    let texts: Vec<&str> = cells.iter().map(|cell| cell.text.as_str()).collect();
    let spoken = format!("{name}: {}", texts.join(" "));
    let response = ui.interact(all, ui.next_auto_id(), egui::Sense::hover());
    response.widget_info(|| egui::WidgetInfo::labeled(egui::WidgetType::Label, true, &spoken));
    cx.announce(spoken);
    if !ui.is_rect_visible(all) {
        return;
    }
    let name_place = Rect::from_min_size(all.min, vec2(name_width - 4.0, CELL));
    cx.fit(ui, name_place, Align2::LEFT_CENTER, name, Style::BODY.sized(14.0));
    for (index, cell) in cells.iter().enumerate() {
        let corner = all.min + vec2(name_width + CELL * (index % columns) as f32, CELL * (index / columns) as f32);
        let place = Rect::from_min_size(corner, vec2(CELL, CELL)).shrink(1.0);
        ui.painter().rect_filled(place, 6, cell.tint);
        cx.fit(ui, place, Align2::CENTER_CENTER, &cell.text, Style::BODY.sized(12.5));
    }
}
