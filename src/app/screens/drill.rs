//! A drill's task, and after the last one its result.

use crate::activity::drill::{DrillRun, DrillSubject, DrillTask, Posed};
use crate::activity::{BoardView, Tone};
use crate::app::chrome;
use crate::app::kit::{Button, Cx, Icon, Row, Style};
use crate::app::parts::gallery::{self, Exhibit};
use crate::app::parts::task::{self, Pinned};
use crate::app::parts::{game_view, on_screen, words};
use crate::content::skills::SkillKind;
use crate::i18n::{Msg, minutes, say};
use crate::trainer::{AnalysisCommand, Command, Destination, DrillCommand, Screen, TaskCommand};
use bevy::prelude::App;
use bevy_egui::egui::{Id, Rect, Ui, vec2};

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
            results_so_far(cx, ui, run);
        }
        cx.text(ui, &description(cx, run, posed), Style::ASIDE);
    });
    let is_solved = exercise.score.solved;
    let first = task::analyse_button(cx).unwrap_or_else(|| task::hint_button(cx, exercise));
    let show = Button::tool(Icon::Eye, cx.say(Msg::ShowMe)).enabled(!is_solved).sends(TaskCommand::Reveal);
    let main = task::main_button(cx, exercise, Msg::GoOn, is_solved);
    chrome::bar(cx, ui, &layout, vec![first, show, game_view::more_button(cx), main]);
}

fn results_so_far(cx: &Cx, ui: &mut Ui, run: &DrillRun) {
    let all = cx.strip(ui, 6.0);
    let width = all.width() / run.tasks().len() as f32;
    for index in 0..run.tasks().len() {
        let colour = match run.results().get(index) {
            Some(true) => cx.palette.green,
            Some(false) => cx.palette.accent,
            None => cx.palette.track,
        };
        let place = Rect::from_min_size(all.min + vec2(width * index as f32, 0.0), vec2(width - 2.0, all.height()));
        ui.painter().rect_filled(place, 3, colour);
    }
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
    vec![more, Button::main(cx.say(Msg::Done)).sends(TaskCommand::Next)]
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
        if !misses.is_empty() {
            cx.text(ui, &say!(cx.t, Msg::DrillMisses, count = misses.len()), Style::STRONG);
            gallery::draw(cx, ui, misses.len(), |index| missed(cx, misses[index]));
        }
    });
}

/// With an arrow for its key.
fn missed(cx: &Cx, task: &DrillTask) -> Option<Exhibit> {
    let (start, line) = task.puzzle()?.puzzle.setting()?;
    let key = *line.first()?;
    let mut view = BoardView::of(&start.diagram(), start.turn());
    view.point(key, Tone::Good);
    let title = cx.t.mv(&start, key);
    let order = AnalysisCommand::OpenPosition(Box::new(start)).into();
    Some(Exhibit { view, title, detail: cx.t.of(&task.skill()?.title), order })
}
