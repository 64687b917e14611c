//! The map of chapters, open where the learner is.

use crate::app::chrome;
use crate::app::kit::{Button, Cx, Icon, Row, Style, Trail};
use crate::app::order::Dialog;
use crate::app::parts::{names, on_screen};
use crate::content::lesson::{Chapter, Lesson, Mode};
use crate::i18n::{Msg, say};
use crate::rules::{Piece, Rules, Side};
use crate::trainer::{Command, CourseCommand, Destination, Screen};
use bevy::prelude::App;
use bevy_egui::egui::{Align, Align2, Rect, Ui, Vec2, vec2};
use std::collections::BTreeSet;
use std::rc::Rc;

const OPEN_CHAPTERS: &str = "open chapters";

pub fn plugin(app: &mut App) {
    on_screen(app, Screen::Course, draw);
}

fn draw(cx: &Cx) {
    let course = cx.trainer.curriculum();
    let current = cx.trainer.plan_for_today().lesson;
    let mut lessons = course.lessons.clone();
    lessons.sort_by_key(|lesson| !(cx.trainer.settings().from_chess && lesson.chapter == Chapter::ForChessPlayers));
    let placement = course.lessons.iter().find(|lesson| lesson.mode == Mode::Placement);
    let action = placement.map(|test| (Msg::Placement, Command::Open(Destination::Lesson(test.id.clone())).into()));
    chrome::place(cx, Msg::ScreenCourse, action, |ui| {
        if !course.faults.is_empty() {
            let row = Row::link(Icon::Cross, say!(cx.t, Msg::LessonFaults, count = course.faults.len()));
            cx.list(ui, |ui| cx.link(ui, row, Dialog::Faults));
        }
        if cx.has_arrived {
            cx.remember(OPEN_CHAPTERS, |open: &mut BTreeSet<Chapter>| {
                *open = current.iter().map(|lesson| lesson.chapter).collect();
            });
        }
        let list = |ui: &mut Ui, chapters: &[&[Rc<Lesson>]]| {
            cx.remember(OPEN_CHAPTERS, |open: &mut BTreeSet<Chapter>| {
                for lessons in chapters {
                    cx.list(ui, |ui| chapter(cx, ui, lessons, current.as_deref(), open));
                }
            });
        };
        let chapters: Vec<&[Rc<Lesson>]> = lessons.chunk_by(|a, b| a.chapter == b.chapter).collect();
        let (earlier, later) = chapters.split_at(chapters.len() / 2);
        chrome::two_columns(
            ui,
            |ui| list(ui, earlier),
            |ui| {
                list(ui, later);
                cx.list(ui, |ui| cx.link(ui, Row::link(Icon::Book, cx.say(Msg::RulesTitle)), Dialog::Rules));
            },
        );
    });
}

fn chapter(cx: &Cx, ui: &mut Ui, lessons: &[Rc<Lesson>], current: Option<&Lesson>, open: &mut BTreeSet<Chapter>) {
    let chapter = lessons[0].chapter;
    let is_open = open.contains(&chapter);
    let is_pressed = chapter_heading(cx, ui, lessons, is_open);
    if is_open {
        for lesson in lessons {
            lesson_row(cx, ui, lesson, current.is_some_and(|current| current.id == lesson.id));
        }
    }
    if is_pressed {
        if is_open {
            open.remove(&chapter);
        } else {
            open.insert(chapter);
        }
    }
}

/// Returns whether it was pressed.
fn chapter_heading(cx: &Cx, ui: &mut Ui, lessons: &[Rc<Lesson>], is_open: bool) -> bool {
    let progress = cx.trainer.progress();
    let is_behind =
        |lesson: &&Rc<Lesson>| progress.stars(lesson).is_some() || progress.may_skip(cx.trainer.curriculum(), lesson);
    let done = lessons.iter().filter(is_behind).count();
    let name = cx.say(names::chapter(lessons[0].chapter));
    let count = if done == lessons.len() { cx.say(Msg::Done) } else { format!("{done} / {}", lessons.len()) };

    let rect = cx.strip(ui, 34.0 + 26.0 * cx.scale);
    let (response, is_pressed) = cx.control(ui, rect, &Button::plain(format!("{name}, {count}")).chosen(is_open));
    cx.glow(ui, &response, rect.shrink2(vec2(4.0, 0.0)), 12.0);
    let room = rect.shrink2(vec2(14.0, 8.0));
    let arrow = if is_open { Icon::Down } else { Icon::Right };
    cx.icon(ui, Align2::RIGHT_CENTER.align_size_within_rect(Vec2::splat(16.0), room), arrow, cx.palette.faint);
    let (left, right) = room.with_max_x(room.max.x - 22.0).split_left_right_at_x(room.max.x - 76.0);
    cx.fit(ui, right, Align2::RIGHT_CENTER, &count, Style::ASIDE.sized(14.0));
    let left = left.with_max_x(left.max.x - 6.0);
    cx.fit(ui, left.with_max_y(left.max.y - 12.0), Align2::LEFT_CENTER, &name, Style::STRONG.sized(16.5));
    cx.meter(ui, left.with_min_y(left.max.y - 6.0), done as f32 / lessons.len() as f32, cx.palette.green);
    is_pressed
}

fn lesson_row(cx: &Cx, ui: &mut Ui, lesson: &Lesson, is_current: bool) {
    let progress = cx.trainer.progress();
    let count = lesson.steps.len();
    let skipped = lesson.steps.iter().filter(|step| progress.is_skipped(lesson, &step.id)).count();
    let stars = progress.stars(lesson);
    let done = progress.done_in(lesson);
    let detail = if skipped > 0 {
        say!(cx.t, Msg::LessonSkipped, count = skipped)
    } else if stars.is_none() && done > 0 {
        say!(cx.t, Msg::LessonDoneOf, done = done, count = count)
    } else {
        say!(cx.t, Msg::LessonSteps, count = count)
    };
    let trail = if is_current {
        Trail::Words(cx.say(Msg::LessonGo), Style::STRONG.coloured(cx.palette.accent))
    } else if let Some(stars) = stars {
        let (text, style) = cx.stars(stars);
        Trail::Words(text, style)
    } else if progress.may_skip(cx.trainer.curriculum(), lesson) {
        Trail::Words(cx.say(Msg::LessonKnown), Style::ASIDE.coloured(cx.palette.green))
    } else {
        Trail::Nothing
    };
    let style = cx.trainer.settings().pieces;
    let icon = lesson.disc.map_or(Icon::Book, |role| Icon::Piece(Piece::new(Side::White, role), Rules::Fide, style));
    let top = ui.cursor().min;
    let row = Row { trail, is_lit: is_current, ..Row::link(icon, cx.trainer.course().title(lesson)).detail(detail) };
    cx.link(
        ui,
        row,
        if is_current { CourseCommand::Learn.into() } else { Command::Open(Destination::Lesson(lesson.id.clone())) },
    );
    let place = Rect::from_min_size(top, vec2(1.0, 120.0));
    if is_current && cx.has_arrived && !ui.clip_rect().contains_rect(place) {
        ui.scroll_to_rect(place, Some(Align::Center));
    }
}
