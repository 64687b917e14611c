//! A step of a lesson: one or two boards, and its card.

use crate::activity::exercise::Exercise;
use crate::activity::{Input, LessonRun, Prompt, Tone};
use crate::app::chrome;
use crate::app::kit::{Button, Cx, Icon, Style};
use crate::app::layout::TOUCH;
use crate::app::parts::task::{self, Pinned};
use crate::app::parts::{legend, on_screen, sight};
use crate::content::lesson::{Drill, Mode};
use crate::trainer::{Command, Screen, Task};
use bevy::prelude::App;
use bevy_egui::egui::{Align2, Id, Rect, StrokeKind, Ui, vec2};

pub fn plugin(app: &mut App) {
    on_screen(app, Screen::Lesson, draw);
}

fn draw(cx: &Cx) {
    let Some((run, exercise)) = cx.trainer.lesson().and_then(|run| Some((run, run.exercise()?))) else { return };
    let (ui, views, answers) = (&mut cx.ground(), run.views(), exercise.answers());
    let (entries, step) = (legend::entries(cx, &views), &exercise.step);
    let layout = chrome::boards(cx, ui, views, !answers.is_empty());
    let mut room = chrome::header(cx, ui, &layout);
    if !chrome::move_box(
        cx,
        ui,
        room,
        task::box_hint(exercise),
        matches!(exercise.prompt(), Prompt::Write) && !exercise.tally.solved,
    ) {
        let count = format!("{} / {}", run.index() + 1, run.lesson().steps.len());
        steps(cx, ui, room.with_min_y(room.max.y - 8.0).with_max_y(room.max.y - 4.0), run);
        room.max.y -= 6.0;
        chrome::words_at_end(cx, ui, &mut room, &count, Style::ASIDE.sized(14.0));
        chrome::heading(cx, ui, room, &cx.trainer.title(run.lesson()));
    }
    let (story, prompt) = (cx.t.of(&step.text), cx.t.of(&exercise.prompt()));
    cx.announce(&story);
    task::announce_last_move(cx, exercise.game());
    let is_asked = step.drill.is_task() && !run.has_ended();
    let task = if is_asked && answers.is_empty() { prompt.clone() } else { String::new() };
    task::draw_card(
        cx,
        ui,
        &layout,
        Id::new((&run.lesson().id, run.index())),
        &Pinned { task, notes: run.notes() },
        |ui| {
            cx.text(ui, &story, Style::BODY);
            if !answers.is_empty() {
                cx.news(ui, &prompt, Style::STRONG.coloured(cx.palette.accent));
                choices(cx, ui, exercise, !run.has_ended());
            }
            legend::draw(cx, ui, &entries);
            if !step.drill.is_task() {
                cx.text(ui, &prompt, Style::ASIDE);
            }
        },
    );
    let is_test = run.lesson().mode.is_test();
    let [second, main] = match step.drill {
        Drill::Game(_) => bout_buttons(cx, cx.trainer.progress().is_done(run.lesson(), &step.id)),
        _ if is_test => [task::skip_button(cx, is_asked), task::main_button(cx, exercise, "next", run.has_ended())],
        _ => [task::hint_button(cx, exercise), task::main_button(cx, exercise, "next", run.has_ended())],
    };
    let back = Button::tool(Icon::Left, cx.say("back")).enabled(run.index() > 0 && !is_test);
    let buttons = vec![back.sends(Command::Task(Task::Previous)), second, sight::more_button(cx), main];
    chrome::bar(cx, ui, &layout, buttons);
}

fn bout_buttons(cx: &Cx, is_done: bool) -> [Button; 2] {
    match (cx.trainer.is_bout_under_way(), is_done) {
        (false, true) => [
            Button::tool(Icon::Again, cx.say("once-more")).sends(Command::PlayBout),
            Button::main(cx.say("next")).sends(Command::Task(Task::Next)),
        ],
        (is_under_way, _) => [
            task::skip_button(cx, true),
            Button::main(cx.say(if is_under_way { "go-on" } else { "bout-start" })).sends(Command::PlayBout),
        ],
    }
}

/// A segment for each step: right, skipped or helped, failed, on show, or still to come.
fn steps(cx: &Cx, ui: &Ui, all: Rect, run: &LessonRun) {
    let (lesson, progress) = (run.lesson(), cx.trainer.progress());
    let width = (all.width() + 2.0) / lesson.steps.len() as f32;
    for (index, step) in lesson.steps.iter().enumerate() {
        let is_logged = lesson.mode == Mode::Lesson;
        let colour = match run.stars()[index] {
            _ if index == run.index() => cx.palette.accent,
            _ if is_logged && progress.is_skipped(lesson, &step.id) => cx.palette.gold,
            Some(0) if !is_logged => cx.palette.ink,
            Some(1 | 2) if !is_logged => cx.palette.gold,
            None if !is_logged || !progress.is_done(lesson, &step.id) => cx.palette.line,
            _ => cx.palette.green,
        };
        let segment =
            Rect::from_min_size(all.min + vec2(width * index as f32, 0.0), vec2((width - 2.0).max(1.0), all.height()));
        ui.painter().rect_filled(segment, 2, colour);
    }
}

/// Short answers stand in two columns. None moves or goes when one is chosen.
fn choices(cx: &Cx, ui: &mut Ui, exercise: &Exercise, is_open: bool) {
    let answers: Vec<(String, Tone)> =
        exercise.answers().iter().map(|(answer, tone)| (cx.t.of(answer), *tone)).collect();
    let (full, margins) = (ui.available_width(), 38.0);
    let is_short =
        |(text, _): &(String, Tone)| cx.height_of(text, Style::BODY, full / 2.0 - 3.0 - margins) < 50.0 * cx.scale;
    let columns = if answers.len() > 2 && answers.iter().all(is_short) { 2 } else { 1 };
    let width = (full + 6.0) / columns as f32 - 6.0;
    for (line, row) in answers.chunks(columns).enumerate() {
        let tallest = row.iter().map(|(text, _)| cx.height_of(text, Style::BODY, width - margins)).fold(0.0, f32::max);
        let all = cx.strip(ui, (tallest + 6.0).max(TOUCH));
        for (column, (text, tone)) in row.iter().enumerate() {
            let rect =
                Rect::from_min_size(all.min + vec2((width + 6.0) * column as f32, 0.0), vec2(width, all.height()));
            let (index, fill) =
                (line * columns + column, if *tone == Tone::Plain { cx.palette.card } else { cx.palette.tint(*tone) });
            let name = format!("{}. {text}", index + 1);
            let (response, is_pressed) = cx.control(ui, rect, &Button::plain(name.clone()).enabled(is_open));
            cx.announce(name);
            ui.painter().rect(rect, 12, fill, (1.0, cx.palette.line), StrokeKind::Inside);
            cx.glow(ui, &response, rect, 12.0);
            let sign = Rect::from_center_size(rect.left_center() + vec2(16.0, 0.0), vec2(18.0, 24.0));
            match tone {
                Tone::Plain => cx.fit(ui, sign, Align2::CENTER_CENTER, &(index + 1).to_string(), Style::ASIDE),
                Tone::Good => cx.icon(ui, sign.shrink2(vec2(0.0, 3.0)), Icon::Tick, cx.palette.green),
                Tone::Bad => cx.icon(ui, sign.shrink2(vec2(0.0, 3.0)), Icon::Cross, cx.palette.accent),
            }
            let galley = cx.galley(text, Style::BODY, width - margins);
            cx.put(ui, rect.left_center() + vec2(30.0, -galley.size().y / 2.0), galley);
            if is_pressed {
                cx.send(Command::Input(Input::Choose(index)));
            }
        }
    }
}
