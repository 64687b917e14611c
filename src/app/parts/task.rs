//! The card and the bar of a lesson's step or a puzzle.

use super::names;
use crate::activity::exercise::Exercise;
use crate::activity::{Input, Note, Tone};
use crate::app::kit::{Button, Cx, Icon, Style};
use crate::app::layout::{Layout, story_fits};
use crate::content::lesson::Drill;
use crate::i18n::{Msg, say};
use crate::rules::Game;
use crate::trainer::{Command, Screen, TaskCommand};
use bevy_egui::egui::{Id, Margin, Rect, Ui, vec2};

const MARGIN: Margin = Margin { left: 14, right: 14, top: 4, bottom: 4 };
const GAP: f32 = 4.0;

/// What stays in view at the foot of the card, whatever else is scrolled.
pub struct Pinned {
    pub task: String,
    pub notes: Vec<Note>,
}

/// Paints the card in the body, and gives the room inside it.
pub fn card(cx: &Cx, ui: &Ui, body: Rect) -> Rect {
    let card = body.shrink2(vec2(8.0, 6.0));
    cx.paint_card(ui, card, cx.palette.card);
    card.shrink2(vec2(0.0, 5.0))
}

/// `story` scrolls above the task and its feedback. It keeps its place when they grow, so no answer moves.
pub fn draw_card(cx: &Cx, ui: &mut Ui, layout: &Layout, subject: Id, pinned: &Pinned, story: impl FnOnce(&mut Ui)) {
    let room = card(cx, ui, layout.body);
    let exercise = cx.trainer.exercise();
    let feedback = cx.t.notes(&pinned.notes);
    let width = room.width() - 28.0;
    let score = exercise.map(|exercise| score(cx, exercise)).unwrap_or_default();
    let task_style = Style::STRONG.coloured(cx.palette.accent);
    let score_style = Style::HEADING.coloured(cx.palette.gold);
    let heights = [
        cx.height_of(&pinned.task, task_style, width),
        cx.height_of(&score, score_style, width),
        if feedback.is_empty() { 0.0 } else { cx.height_of(&feedback, Style::BODY, width - 20.0) + 12.0 },
    ];
    let needed: f32 = heights.iter().filter(|&&height| height > 0.0).map(|height| height + GAP).sum();
    let has_choices = exercise.is_some_and(|exercise| !exercise.score.solved && !exercise.answers().is_empty());
    let tallest_foot = if has_choices { room.height() * 0.5 } else { room.height() };
    let foot = if needed > 0.0 { (needed + GAP).min(tallest_foot) } else { 0.0 };
    let rest = room.height() - foot;
    let head = if story_fits(rest, cx.scale) { rest } else { 0.0 };
    let mut used = 0.0;
    if head > 0.0 {
        let place = room.with_max_y(room.min.y + head);
        used = cx.scroll(ui, Msg::PaneStep, subject, place, MARGIN, |ui| {
            ui.spacing_mut().item_spacing.y = 6.0;
            story(ui);
        });
    }
    if needed > 0.0 {
        let place = room.with_min_y(room.min.y + used.min(head));
        cx.scroll(ui, Msg::PaneTask, subject.with(&feedback), place, MARGIN, |ui| {
            ui.spacing_mut().item_spacing.y = GAP;
            cx.news(ui, &pinned.task, task_style);
            cx.news(ui, &score, score_style);
            cx.callout(ui, pinned.notes.first().map_or(Tone::Plain, Note::tone), &feedback);
        });
    }
}

/// The stars of a solved task, with the points that it has added.
fn score(cx: &Cx, exercise: &Exercise) -> String {
    let score = &exercise.score;
    // A drill or a grade's test counts only whether a task was clean.
    if score.stars() == 0 || matches!(cx.trainer.screen(), Screen::Drill | Screen::Test) {
        return String::new();
    }
    let (stars, _) = cx.stars(score.stars());
    if score.points_added == 0 {
        stars
    } else {
        format!("{stars}  {}", say!(cx.t, Msg::PointsWon, points = score.points_added))
    }
}

/// The words in the empty move box.
pub fn box_hint(exercise: &Exercise) -> Msg {
    if exercise.score.solved {
        return Msg::BoxEnter;
    }
    match &exercise.step.drill {
        Drill::Show(_) | Drill::Compare(_) | Drill::Game(_) => Msg::BoxEnter,
        Drill::Mark(..) | Drill::Find { .. } | Drill::Collect { .. } => Msg::BoxSquares,
        Drill::Choice { .. } | Drill::Judge(..) => Msg::BoxNumber,
        Drill::Play(game, _) => names::box_hint(game.rules()),
    }
}

pub fn hint_button(cx: &Cx, exercise: &Exercise) -> Button {
    let is_open = cx.trainer.gives_help() && exercise.step.drill.is_task() && !exercise.score.solved;
    Button::tool(Icon::Bulb, cx.say(Msg::Hint)).enabled(is_open).sends(TaskCommand::Hint)
}

/// Once a task is over, it takes the place of a button that has nothing more to do.
pub fn analyse_button(cx: &Cx) -> Option<Button> {
    cx.trainer.line_to_analyse()?;
    Some(Button::tool(Icon::Lens, cx.say(Msg::AnalyseShort)).sends(Command::Analyse))
}

pub fn skip_button(cx: &Cx, is_open: bool) -> Button {
    Button::tool(Icon::Last, cx.say(Msg::Skip)).enabled(is_open).sends(TaskCommand::Next)
}

/// The red button: take back a wrong answer, hand in the marks, or go on. It never skips. `onward` is its last name.
pub fn main_button(cx: &Cx, exercise: &Exercise, onward: Msg, has_ended: bool) -> Button {
    if has_ended || !exercise.step.drill.is_task() {
        Button::main(cx.say(onward)).sends(TaskCommand::Next)
    } else if exercise.is_halted() {
        Button::main(cx.say(Msg::TryAgain)).sends(TaskCommand::Resume)
    } else if exercise.wants_submit() {
        Button::main(cx.say(Msg::CheckMarks)).sends(Command::Input(Input::Submit))
    } else {
        Button::main(cx.say(onward)).enabled(false)
    }
}

/// For screen readers: the move that has just been made.
pub fn announce_last_move(cx: &Cx, game: Option<&Game>) {
    if let Some((before, mv)) = game.and_then(|game| game.plies().next_back()) {
        let side = cx.t.side(before.rules(), before.turn());
        let played = cx.t.mv(before, mv);
        cx.announce(say!(cx.t, Msg::SpeechMove, side = side, number = before.move_number(), played = played));
    }
}
