//! A step of a lesson: one or two boards, and its card.

use crate::activity::exercise::Exercise;
use crate::activity::{Input, LessonRun, Prompt, Tone};
use crate::app::chrome;
use crate::app::kit::{Button, Cx, Icon, Style};
use crate::app::layout::{TOUCH, answer_fits_half_row};
use crate::app::parts::task::{self, Pinned};
use crate::app::parts::{game_view, legend, on_screen};
use crate::content::lesson::{Drill, Mode};
use crate::i18n::Msg;
use crate::trainer::{Command, CourseCommand, Screen, TaskCommand};
use bevy::prelude::App;
use bevy_egui::egui::{Align2, Id, Rect, StrokeKind, Ui, vec2};

/// What an answer's number and margins take of its width.
const ANSWER_MARGINS: f32 = 38.0;

pub fn plugin(app: &mut App) {
    on_screen(app, Screen::Lesson, draw);
}

fn draw(cx: &Cx) {
    let Some(run) = cx.trainer.lesson() else { return };
    let Some(exercise) = run.exercise() else { return };
    let ui = &mut cx.ground();
    let views = run.views();
    let has_choices = !exercise.answers().is_empty();
    let legend_entries = legend::entries(cx, &views);
    let layout = chrome::boards(cx, ui, views, has_choices);
    let room = chrome::header(cx, ui, &layout);
    let needs_typing = matches!(exercise.prompt(), Prompt::Write) && !exercise.score.solved;
    if !chrome::move_box(cx, ui, room, task::box_hint(exercise), needs_typing) {
        heading(cx, ui, room, run);
    }

    let step = &exercise.step;
    let story = cx.t.of(&step.text);
    let prompt = cx.t.of(&run.prompt());
    cx.announce(&story);
    task::announce_last_move(cx, exercise.game());
    let is_asked = step.drill.is_task() && !run.has_ended();
    let task = if is_asked && !has_choices { prompt.clone() } else { String::new() };
    let pinned = Pinned { task, notes: run.notes() };
    let subject = Id::new((&run.lesson().id, run.index()));
    task::draw_card(cx, ui, &layout, subject, &pinned, |ui| {
        cx.text(ui, &story, Style::BODY);
        if has_choices {
            cx.news(ui, &prompt, Style::STRONG.coloured(cx.palette.accent));
            choices(cx, ui, exercise, !run.has_ended());
        }
        legend::draw(cx, ui, &legend_entries);
        if !step.drill.is_task() {
            cx.text(ui, &prompt, Style::ASIDE);
        }
    });

    let is_test = run.lesson().mode.is_test();
    let [second, main] = if matches!(step.drill, Drill::Game(_)) {
        lesson_game_buttons(cx, cx.trainer.progress().is_done(run.lesson(), &step.id))
    } else {
        let help = || task::analyse_button(cx).unwrap_or_else(|| task::hint_button(cx, exercise));
        let second = if is_test { task::skip_button(cx, is_asked) } else { help() };
        [second, task::main_button(cx, exercise, Msg::Next, run.has_ended())]
    };
    let back = Button::tool(Icon::Left, cx.say(Msg::Back)).enabled(run.index() > 0 && !is_test);
    let buttons = vec![back.sends(TaskCommand::Previous), second, game_view::more_button(cx), main];
    chrome::bar(cx, ui, &layout, buttons);
}

fn heading(cx: &Cx, ui: &Ui, mut room: Rect, run: &LessonRun) {
    let count = format!("{} / {}", run.index() + 1, run.lesson().steps.len());
    steps(cx, ui, room.with_min_y(room.max.y - 8.0).with_max_y(room.max.y - 4.0), run);
    room.max.y -= 6.0;
    chrome::words_at_end(cx, ui, &mut room, &count, Style::ASIDE.sized(14.0));
    chrome::heading(cx, ui, room, &cx.trainer.course().title(run.lesson()));
}

fn lesson_game_buttons(cx: &Cx, is_done: bool) -> [Button; 2] {
    let is_under_way = cx.trainer.is_lesson_game_under_way();
    if is_done && !is_under_way {
        [
            Button::tool(Icon::Again, cx.say(Msg::OnceMore)).sends(CourseCommand::PlayGame),
            Button::main(cx.say(Msg::Next)).sends(TaskCommand::Next),
        ]
    } else {
        [
            task::skip_button(cx, true),
            Button::main(cx.say(if is_under_way { Msg::GoOn } else { Msg::LessonGameStart }))
                .sends(CourseCommand::PlayGame),
        ]
    }
}

/// A segment for each step: right, skipped or helped, failed, on show, or still to come.
fn steps(cx: &Cx, ui: &Ui, all: Rect, run: &LessonRun) {
    let lesson = run.lesson();
    let progress = cx.trainer.progress();
    let width = (all.width() + 2.0) / lesson.steps.len() as f32;
    for (index, step) in lesson.steps.iter().enumerate() {
        let stars = run.stars()[index];
        let colour = if index == run.index() {
            cx.palette.accent
        } else if lesson.mode != Mode::Lesson {
            match stars {
                None => cx.palette.line,
                Some(0) => cx.palette.ink,
                Some(1 | 2) => cx.palette.gold,
                Some(_) => cx.palette.green,
            }
        } else if progress.is_skipped(lesson, &step.id) {
            cx.palette.gold
        } else if stars.is_some() || progress.is_done(lesson, &step.id) {
            cx.palette.green
        } else {
            cx.palette.line
        };
        let segment =
            Rect::from_min_size(all.min + vec2(width * index as f32, 0.0), vec2((width - 2.0).max(1.0), all.height()));
        ui.painter().rect_filled(segment, 2, colour);
    }
}

/// Short answers stand in two columns. None moves or goes when one is chosen.
fn choices(cx: &Cx, ui: &mut Ui, exercise: &Exercise, is_open: bool) {
    let mut answers = Vec::new();
    for (index, (answer, tone)) in exercise.answers().into_iter().enumerate() {
        answers.push(AnswerButton { index, text: cx.t.of(&answer), tone, is_open });
    }
    let full_width = ui.available_width();
    let text_height =
        |answer: &AnswerButton, width: f32| cx.height_of(&answer.text, Style::BODY, width - ANSWER_MARGINS);
    let is_short = |answer: &AnswerButton| answer_fits_half_row(text_height(answer, full_width / 2.0 - 3.0), cx.scale);
    let columns = if answers.len() > 2 && answers.iter().all(is_short) { 2 } else { 1 };
    let width = (full_width + 6.0) / columns as f32 - 6.0;
    for row in answers.chunks(columns) {
        let tallest = row.iter().map(|answer| text_height(answer, width)).fold(0.0, f32::max);
        let all = cx.strip(ui, (tallest + 6.0).max(TOUCH));
        for (column, answer) in row.iter().enumerate() {
            let corner = all.min + vec2((width + 6.0) * column as f32, 0.0);
            let rect = Rect::from_min_size(corner, vec2(width, all.height()));
            answer.draw(cx, ui, rect, width - ANSWER_MARGINS);
        }
    }
}

struct AnswerButton {
    index: usize,
    text: String,
    tone: Tone,
    is_open: bool,
}

impl AnswerButton {
    fn draw(&self, cx: &Cx, ui: &mut Ui, rect: Rect, text_width: f32) {
        let number = self.index + 1;
        let name = format!("{number}. {}", self.text);
        let (response, is_pressed) = cx.control(ui, rect, &Button::plain(name.clone()).enabled(self.is_open));
        cx.announce(name);
        let fill = if self.tone == Tone::Plain { cx.palette.card } else { cx.palette.tint(self.tone) };
        ui.painter().rect(rect, 12, fill, (1.0, cx.palette.line), StrokeKind::Inside);
        cx.glow(ui, &response, rect, 12.0);
        let sign = Rect::from_center_size(rect.left_center() + vec2(16.0, 0.0), vec2(18.0, 24.0));
        match self.tone {
            Tone::Plain => cx.fit(ui, sign, Align2::CENTER_CENTER, &number.to_string(), Style::ASIDE),
            Tone::Good => cx.icon(ui, sign.shrink2(vec2(0.0, 3.0)), Icon::Tick, cx.palette.green),
            Tone::Bad => cx.icon(ui, sign.shrink2(vec2(0.0, 3.0)), Icon::Cross, cx.palette.accent),
        }
        let galley = cx.galley(&self.text, Style::BODY, text_width);
        cx.put(ui, rect.left_center() + vec2(30.0, -galley.size().y / 2.0), galley);
        if is_pressed {
            cx.send(Command::Input(Input::Choose(self.index)));
        }
    }
}
