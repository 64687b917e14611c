//! The end of a lesson, a test or a review.

use crate::activity::{LessonRun, Tone};
use crate::app::chrome;
use crate::app::kit::{Button, Cx, Row, Style};
use crate::app::order::Order;
use crate::app::parts::{on_screen, path};
use crate::content::grades;
use crate::content::lesson::{Chapter, Lesson, Mode, Step};
use crate::i18n::{Msg, say};
use crate::rules::Differences;
use crate::trainer::{Command, CourseCommand, Destination, Screen, TaskCommand};
use bevy::prelude::App;
use bevy_egui::egui::{Align2, Rect, Ui, Vec2, vec2};
use std::rc::Rc;

const FULL_STARS: u8 = 3;

pub fn plugin(app: &mut App) {
    on_screen(app, Screen::Lesson, draw);
}

fn draw(cx: &Cx) {
    let Some(run) = cx.trainer.lesson().filter(|run| run.exercise().is_none()) else { return };
    let lesson = run.lesson();
    let open = cx.trainer.course().open_tasks().len();
    let is_on_path = match cx.trainer.course().rule_on_drill() {
        Some(rule) => cx.trainer.course().is_on_own_path(rule.id()),
        None => lesson.mode != Mode::Practice,
    };
    let is_homework = cx.trainer.item_on_show().is_some();
    let next = if is_on_path && !is_homework { cx.trainer.course().next_stop() } else { None };
    let main = if open > 0 {
        Button::main(say!(cx.t, Msg::DoSkipped, count = open)).sends(CourseCommand::DoSkipped)
    } else if is_homework {
        Button::main(cx.say(Msg::HomeworkOn)).sends(TaskCommand::Next)
    } else if next.is_some() {
        Button::main(cx.say(Msg::TestOnward)).sends(CourseCommand::Learn)
    } else {
        Button::main(cx.say(Msg::Done)).sends(Order::Back)
    };
    let buttons = vec![Button::plain(cx.say(Msg::OnceMore)).sends(CourseCommand::GoToStep(0)), main];
    chrome::page(cx, &cx.trainer.course().title(lesson), buttons, |ui| {
        cx.card(ui, |ui| result(cx, ui, run, open));
        revisit(cx, ui, run);
        if let Some(grade) = grades::of_lesson(&lesson.id)
            && !is_homework
        {
            cx.card(ui, |ui| path::standing(cx, ui, grade));
        }
        if let Some(next) = next {
            let row = path::stop_row(cx, &next);
            let row = Row { title: say!(cx.t, Msg::StopNext, title = &row.title), ..row };
            cx.list(ui, |ui| cx.link(ui, row, CourseCommand::Learn));
        }
    });
}

/// They are lit one after another.
fn earned_stars(cx: &Cx, ui: &mut Ui, count: u8) {
    const SIDE: f32 = 60.0;
    let all = cx.strip(ui, SIDE * cx.scale);
    for index in 0..FULL_STARS {
        let centre = all.center() + vec2((f32::from(index) - 1.0) * SIDE * cx.scale, 0.0);
        let is_lit = index < count && cx.entrance(("star", index), 0.25 * f64::from(index)) > 0.5;
        let (star, colour) = if is_lit { ("★", cx.palette.gold) } else { ("☆", cx.palette.muted) };
        let place = Rect::from_center_size(centre, Vec2::splat(all.height()));
        cx.fit(ui, place, Align2::CENTER_CENTER, star, Style::BODY.sized(44.0).coloured(colour));
    }
    cx.announce(cx.stars(count).0);
}

fn result(cx: &Cx, ui: &mut Ui, run: &LessonRun, open: usize) {
    let lesson = run.lesson();
    let progress = cx.trainer.progress();
    cx.centred(ui, &cx.say(if open > 0 { Msg::SummaryOpen } else { Msg::SummaryDone }), Style::TITLE);
    if lesson.mode != Mode::Lesson {
        let is_right = |(step, stars): &(&Step, &Option<u8>)| step.drill.is_task() && **stars == Some(FULL_STARS);
        let right = lesson.steps.iter().zip(run.stars()).filter(is_right).count();
        let count = if lesson.mode.is_test() { lesson.tasks().count() } else { run.stars().iter().flatten().count() };
        cx.centred(ui, &say!(cx.t, Msg::SummaryRight, right = right, count = count), Style::BODY);
    } else if let Some(stars) = progress.stars(lesson) {
        earned_stars(cx, ui, stars);
    } else {
        cx.centred(ui, &say!(cx.t, Msg::SummaryLeft, count = open), Style::BODY);
    }
    let points = progress.points_in(lesson);
    if points > 0 {
        cx.centred(ui, &say!(cx.t, Msg::SummaryPoints, points = points), Style::HEADING.coloured(cx.palette.gold));
    }
    if lesson.mode == Mode::Placement {
        let course = cx.trainer.curriculum();
        let known = course.lessons.iter().filter(|other| progress.may_skip(course, other)).count();
        cx.callout(ui, Tone::Good, &say!(cx.t, Msg::SummarySkip, count = known));
    }
    // The first game touches on nearly every difference, which would be a wall of text.
    if lesson.mode == Mode::Lesson && lesson.chapter != Chapter::FirstGame {
        for difference in lesson.teaches.iter() {
            cx.text(ui, &cx.t.contrast(difference), Style::BODY);
        }
    }
}

fn revisit(cx: &Cx, ui: &mut Ui, run: &LessonRun) {
    let lesson = run.lesson();
    let is_faulty = |stars: &Option<u8>| stars.is_some_and(|stars| stars < FULL_STARS);
    let differences: Differences = match lesson.mode {
        Mode::Lesson => return,
        Mode::Practice => lesson
            .steps
            .iter()
            .zip(run.stars())
            .filter(|(_, stars)| is_faulty(stars))
            .map(|(step, _)| step.about)
            .collect(),
        Mode::Placement | Mode::Exam => cx.trainer.progress().test_result(lesson).1,
    };
    let lessons = cx.trainer.progress().to_study(cx.trainer.curriculum(), lesson);
    if !lessons.is_empty() {
        let chip = |to_study: &&Rc<Lesson>| {
            Button::chip(cx.t.of(&to_study.title)).sends(Command::Open(Destination::Lesson(to_study.id.clone())))
        };
        cx.card(ui, |ui| {
            cx.text(ui, &cx.say(Msg::SummaryStudy), Style::ASIDE);
            cx.chips(ui, lessons.iter().map(chip).collect());
        });
        return;
    }
    cx.card(ui, |ui| {
        cx.text(
            ui,
            &cx.say(if differences.is_empty() { Msg::SummaryNothing } else { Msg::SummaryRevisit }),
            Style::ASIDE,
        );
        let chip = |difference| {
            let target = Destination::Lesson(cx.trainer.course().lesson_on(difference)?.id.clone());
            Some(Button::chip(cx.t.of(&difference)).sends(Command::Open(target)))
        };
        cx.chips(ui, differences.iter().filter_map(chip).collect());
    });
}
