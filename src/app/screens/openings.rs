//! The learner's openings: each set with how much of it is known, and their own lines.

use crate::activity::drill::DrillSubject;
use crate::app::chrome;
use crate::app::kit::{Button, Cx, Icon, Row, Style};
use crate::app::order::{Dialog, PlatformRequest};
use crate::app::parts::{on_screen, words};
use crate::content::repertoire::{OpeningSet, OwnLine};
use crate::content::skills;
use crate::i18n::{Msg, say};
use crate::trainer::{DrillCommand, FilePurpose, Screen};
use bevy::prelude::App;
use bevy_egui::egui::{Ui, vec2};
use std::collections::HashSet;

pub fn plugin(app: &mut App) {
    on_screen(app, Screen::Openings, draw);
}

fn draw(cx: &Cx) {
    let due = cx.trainer.outlook().openings_due;
    let onward = cx.say(if due > 0 { Msg::OpeningsRecall } else { Msg::OpeningsLearn });
    let buttons = vec![
        Button::plain(cx.say(Msg::OpenFile)).sends(PlatformRequest::Pick(FilePurpose::Games)),
        Button::main(onward).sends(DrillCommand::Start(DrillSubject::Skill(skills::OPENINGS.to_owned()))),
    ];
    let sets = cx.trainer.progress().repertoire.all_sets();
    chrome::page(cx, &cx.say(Msg::ScreenOpenings), buttons, |ui| {
        cx.list(ui, |ui| {
            for set in &sets {
                cx.link(ui, set_row(cx, set), DrillCommand::Start(DrillSubject::Set(set.id.to_owned())));
            }
        });
        cx.text(ui, &cx.say(Msg::OpeningsAbout), Style::ASIDE);
        for set in sets.iter().filter(|set| set.title.is_none()) {
            own_lines(cx, ui, set);
        }
    });
}

fn set_row(cx: &Cx, set: &OpeningSet) -> Row {
    let repertoire = &cx.trainer.progress().repertoire;
    let today = cx.trainer.outlook().today;
    let cards: HashSet<_> = set.lines.iter().flat_map(|line| &line.cards).map(|(_, card)| card).collect();
    let learnt = cards.iter().filter(|card| repertoire.is_learnt(card)).count();
    let due = cards.iter().filter(|card| repertoire.is_due(card, today)).count();
    let mut parts = vec![say!(cx.t, Msg::OpeningsLearnt, count = learnt, total = cards.len())];
    if due > 0 {
        parts.push(say!(cx.t, Msg::OpeningsDue, count = due));
    }
    Row::link(Icon::Book, cx.t.of(set)).detail(words::dotted(parts))
}

fn own_lines(cx: &Cx, ui: &mut Ui, set: &OpeningSet) {
    cx.text(ui, &cx.t.of(set), Style::STRONG);
    cx.list(ui, |ui| {
        cx.rows(ui, set.lines.len(), 48.0 * cx.scale.max(1.0), |ui, index, rect| {
            let line = &set.lines[index];
            let moves = cx.t.numbered_line(line.start(), line.game.moves());
            let dialog = Dialog::RemoveLine(Box::new(OwnLine::of(line, set.side)), moves.clone());
            cx.button_at(ui, rect.shrink2(vec2(8.0, 0.0)), Button::bare(moves).sends(dialog));
        });
    });
}
