//! The end of a lesson, a test or a review.

use crate::activity::{LessonRun, Tone};
use crate::app::chrome;
use crate::app::kit::{Button, Cx, Icon, Row, Style};
use crate::app::order::Order;
use crate::app::parts::on_screen;
use crate::content::lesson::{Chapter, Lesson, Mode, Step};
use crate::i18n::say;
use crate::rules::Differences;
use crate::trainer::{Command, Screen, Target, Task};
use bevy::prelude::App;
use bevy_egui::egui::{Align2, Ui};
use std::rc::Rc;

pub fn plugin(app: &mut App) {
    on_screen(app, Screen::Lesson, draw);
}

fn draw(cx: &Cx) {
    let Some(run) = cx.trainer.lesson().filter(|run| run.exercise().is_none()) else { return };
    let (lesson, open, next) = (run.lesson(), cx.trainer.open_tasks().len(), cx.trainer.next_lesson());
    let is_set = cx.trainer.item_on_show().is_some();
    let main = match (lesson.mode, &next) {
        _ if open > 0 => Button::main(say!(cx.t, "do-skipped", count = open)).sends(Command::DoSkipped),
        _ if is_set => Button::main(cx.say("homework-on")).sends(Command::Task(Task::Next)),
        (Mode::Practice, _) | (_, None) => Button::main(cx.say("done")).sends(Order::Back),
        _ => Button::main(cx.say("lesson-next")).sends(Command::Task(Task::Next)),
    };
    let buttons = vec![Button::plain(cx.say("once-more")).sends(Command::GoToStep(0)), main];
    chrome::page(cx, &cx.trainer.title(lesson), buttons, |ui| {
        cx.card(ui, |ui| result(cx, ui, run, open));
        revisit(cx, ui, run);
        if let Some(next) = next.filter(|next| lesson.mode != Mode::Practice && next.id != lesson.id && !is_set) {
            let row = Row::link(Icon::Book, cx.trainer.title(&next)).detail(cx.say("lesson-next"));
            cx.list(ui, |ui| cx.link(ui, row, Command::Task(Task::Next)));
        }
    });
}

fn centred(cx: &Cx, ui: &mut Ui, text: &str, style: Style) {
    let place = cx.strip(ui, cx.height_of(text, style, ui.available_width()));
    cx.fit(ui, place, Align2::CENTER_CENTER, text, style);
    cx.announce(text);
}

fn result(cx: &Cx, ui: &mut Ui, run: &LessonRun, open: usize) {
    let (lesson, progress) = (run.lesson(), cx.trainer.progress());
    centred(cx, ui, &cx.say(if open > 0 { "summary-open" } else { "summary-done" }), Style::TITLE);
    match progress.stars(lesson).map(|stars| cx.stars(stars)) {
        _ if lesson.mode != Mode::Lesson => {
            let is_right = |(step, stars): &(&Step, &Option<u8>)| step.drill.is_task() && **stars == Some(3);
            let right = lesson.steps.iter().zip(run.stars()).filter(is_right).count();
            let count =
                if lesson.mode.is_test() { lesson.tasks().count() } else { run.stars().iter().flatten().count() };
            centred(cx, ui, &say!(cx.t, "summary-right", right = right, count = count), Style::BODY);
        }
        Some((stars, style)) => centred(cx, ui, &stars, style.sized(44.0)),
        None => centred(cx, ui, &say!(cx.t, "summary-left", count = open), Style::BODY),
    }
    if progress.points_in(lesson) > 0 {
        centred(
            cx,
            ui,
            &say!(cx.t, "summary-points", points = progress.points_in(lesson)),
            Style::HEADING.coloured(cx.palette.gold),
        );
    }
    if lesson.mode == Mode::Placement {
        let known = cx.trainer.course().lessons.iter().filter(|it| progress.may_skip(cx.trainer.course(), it)).count();
        cx.callout(ui, Tone::Good, &say!(cx.t, "summary-skip", count = known));
    }
    // The first game touches on nearly every difference, which would be a wall of text.
    if lesson.mode == Mode::Lesson && lesson.chapter != Chapter::FirstGame {
        for difference in lesson.teaches.iter() {
            cx.text(ui, &cx.t.contrast(difference), Style::BODY);
        }
    }
}

fn revisit(cx: &Cx, ui: &mut Ui, run: &LessonRun) {
    let (lesson, is_faulty) = (run.lesson(), |stars: &Option<u8>| stars.is_some_and(|stars| stars < 3));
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
    let lessons = cx.trainer.progress().to_study(cx.trainer.course(), lesson);
    if !lessons.is_empty() {
        let chip =
            |it: &&Rc<Lesson>| Button::chip(cx.t.of(&it.title)).sends(Command::Open(Target::Lesson(it.id.clone())));
        return cx.card(ui, |ui| {
            cx.text(ui, &cx.say("summary-study"), Style::ASIDE);
            cx.chips(ui, lessons.iter().map(chip).collect());
        });
    }
    cx.card(ui, |ui| {
        cx.text(ui, &cx.say(if differences.is_empty() { "summary-nothing" } else { "summary-revisit" }), Style::ASIDE);
        let chip = |difference| {
            let target = Target::Lesson(cx.trainer.lesson_on(difference)?.id.clone());
            Some(Button::chip(cx.t.of(&difference)).sends(Command::Open(target)))
        };
        cx.chips(ui, differences.iter().filter_map(chip).collect());
    });
}
