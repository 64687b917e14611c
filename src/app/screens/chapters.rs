//! Every lesson by its chapter, with those on the pieces open.

use crate::app::chrome;
use crate::app::kit::{Cx, Icon, Row};
use crate::app::order::Dialog;
use crate::app::parts::{names, on_screen, path};
use crate::content::lesson::{Chapter, Lesson};
use crate::i18n::{Msg, say};
use crate::trainer::{Command, Destination, Screen};
use bevy::prelude::App;
use bevy_egui::egui::Ui;
use std::rc::Rc;

pub fn plugin(app: &mut App) {
    on_screen(app, Screen::Chapters, draw);
}

fn draw(cx: &Cx) {
    let course = cx.trainer.curriculum();
    let mut lessons = course.lessons.clone();
    lessons.sort_by_key(|lesson| (lesson.chapter, lesson.order));
    chrome::wide_page(cx, &cx.say(Msg::ScreenChapters), Vec::new(), |ui| {
        if !course.faults.is_empty() {
            let row = Row::link(Icon::Cross, say!(cx.t, Msg::LessonFaults, count = course.faults.len()));
            cx.list(ui, |ui| cx.link(ui, row, Dialog::Faults));
        }
        let list = |ui: &mut Ui, chapters: &[&[Rc<Lesson>]]| {
            for lessons in chapters {
                cx.list(ui, |ui| chapter(cx, ui, lessons));
            }
        };
        let chapters: Vec<&[Rc<Lesson>]> = lessons.chunk_by(|a, b| a.chapter == b.chapter).collect();
        let (earlier, later) = chapters.split_at(chapters.len() / 3);
        chrome::two_columns(ui, |ui| list(ui, earlier), |ui| list(ui, later));
    });
}

fn chapter(cx: &Cx, ui: &mut Ui, lessons: &[Rc<Lesson>]) {
    let chapter = lessons[0].chapter;
    let done = lessons.iter().filter(|lesson| cx.trainer.progress().is_behind(cx.trainer.curriculum(), lesson)).count();
    let name = cx.say(names::chapter(chapter));
    if path::fold(cx, ui, &name, (done, lessons.len()), matches!(chapter, Chapter::Pieces | Chapter::Own)) {
        for lesson in lessons {
            cx.link(ui, path::lesson_row(cx, lesson), Command::Open(Destination::Lesson(lesson.id.clone())));
        }
    }
}
