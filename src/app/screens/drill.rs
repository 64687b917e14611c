//! A drill's task, and after the last one its result.

use crate::activity::drill::{DrillRun, DrillSubject, DrillTask, Posed};
use crate::app::chrome;
use crate::app::kit::{Button, Cx, Icon, Row, Style};
use crate::app::parts::task::{self, Pinned};
use crate::app::parts::{gallery, game_view, on_screen, words};
use crate::content::skills::SkillKind;
use crate::i18n::{Msg, minutes};
use crate::trainer::{Command, CourseCommand, Destination, DrillCommand, Screen, TaskCommand};
use bevy::prelude::App;
use bevy_egui::egui::Id;

pub fn plugin(app: &mut App) {
    on_screen(app, Screen::Drill, draw);
}

fn draw(cx: &Cx) {
    let Some(run) = cx.trainer.drills().run() else { return };
    match cx.trainer.drills().posed() {
        Some(posed) => solving(cx, run, posed),
        None => result(cx, run),
    }
}

fn solving(cx: &Cx, run: &DrillRun, posed: &Posed) {
    let ui = &mut cx.ground();
    let exercise = &posed.exercise;
    let layout = chrome::boards(cx, ui, Vec::from_iter(posed.view()), false);
    let mut room = chrome::header(cx, ui, &layout);
    if !chrome::move_box(cx, ui, room, task::box_hint(exercise), false) {
        chrome::words_at_end(cx, ui, &mut room, &cx.t.drill_count(run), Style::ASIDE.sized(14.0));
        chrome::heading(cx, ui, room, &cx.t.of(&run.subject));
    }
    task::announce_last_move(cx, exercise.game());
    let pinned = Pinned { task: cx.t.of(&posed.prompt()), notes: posed.notes() };
    task::draw_card(cx, ui, &layout, Id::new(run.index()), &pinned, |ui| {
        if run.has_puzzles() {
            cx.results(ui, run.results(), run.tasks().len());
        }
        cx.text(ui, &description(cx, run, posed), Style::ASIDE);
    });
    let is_solved = exercise.score.solved;
    let first = task::analyse_button(cx).unwrap_or_else(|| task::hint_button(cx, exercise));
    let show = Button::tool(Icon::Eye, cx.say(Msg::ShowMe)).enabled(!is_solved).sends(TaskCommand::Reveal);
    let main = task::main_button(cx, exercise, Msg::GoOn, is_solved);
    chrome::bar(cx, ui, &layout, vec![first, show, game_view::more_button(cx), main]);
}

/// A mixed set names a position's skill only once it is solved.
fn description(cx: &Cx, run: &DrillRun, posed: &Posed) -> String {
    let exercise = &posed.exercise;
    let mut parts = Vec::new();
    if run.is_a_second_try() {
        parts.push(cx.say(Msg::PuzzleReview));
    }
    match run.task().and_then(DrillTask::skill) {
        Some(skill) if run.subject == DrillSubject::Mixed => {
            parts.extend(exercise.score.solved.then(|| cx.t.of(&skill.title)));
        }
        Some(skill) if skill.kind == SkillKind::Ending && posed.has_slipped() => {}
        Some(skill) => parts.push(cx.t.of(&skill.method)),
        None => {
            parts.push(cx.t.of(&exercise.step.text));
            if let Some(game) = exercise.game()
                && let Some((start, _)) = game.plies().next()
            {
                parts.push(cx.t.numbered_line(start, game.moves()));
            }
        }
    }
    words::dotted(parts)
}

fn result_buttons(cx: &Cx, run: &DrillRun) -> Vec<Button> {
    let again = DrillCommand::Start(run.subject.clone());
    let is_of_openings = !run.has_puzzles() && !run.is_an_ending();
    if !run.score().passed && !is_of_openings && run.previous_elapsed().is_none() {
        let done = Button::plain(cx.say(Msg::Done)).sends(TaskCommand::Next);
        return vec![done, Button::main(cx.say(Msg::DrillAgain)).sends(again)];
    }
    let more = if run.has_puzzles() {
        Button::plain(cx.say(Msg::DrillForSpeed)).sends(DrillCommand::RepeatForSpeed)
    } else {
        Button::plain(cx.say(Msg::DrillMore)).sends(again)
    };
    // A drill that a lesson led to leads on along the path.
    let onward =
        if cx.trainer.navigator().came_from(Screen::Lesson) && cx.trainer.course().is_on_own_path(run.subject.id()) {
            Button::main(cx.say(Msg::TestOnward)).sends(CourseCommand::Learn)
        } else {
            Button::main(cx.say(Msg::Done)).sends(TaskCommand::Next)
        };
    vec![more, onward]
}

fn result(cx: &Cx, run: &DrillRun) {
    let score = run.score();
    let outlook = cx.trainer.outlook();
    chrome::page(cx, &cx.t.of(&run.subject), result_buttons(cx, run), |ui| {
        cx.card(ui, |ui| {
            cx.news(ui, &cx.t.drill_result(run), Style::HEADING);
            let mut figures = vec![(Msg::DrillRight, format!("{} / {}", score.right, score.total))];
            figures.push((Msg::DrillTime, minutes(run.elapsed())));
            if let Some(level) = run.subject.skill().and_then(|skill| outlook.levels.level(skill, outlook.today)) {
                figures.push((Msg::DrillLevel, format!("{:.0}%", level * 100.0)));
            }
            cx.figures(ui, &figures);
        });
        if score.right < score.total
            && let Some(skill) = run.subject.skill()
            && let Some(lesson) = cx.trainer.curriculum().lesson(&skill.lesson)
        {
            let row = Row::link(Icon::Book, cx.t.of(&lesson.title)).detail(cx.say(Msg::CauseLesson));
            cx.list(ui, |ui| cx.link(ui, row, Command::Open(Destination::Lesson(lesson.id.clone()))));
        }
        let misses: Vec<&DrillTask> = run.misses().filter(|task| task.puzzle().is_some()).collect();
        gallery::missed(cx, ui, &misses);
    });
}
