//! A puzzle, alone or in a timed run.

use crate::activity::exercise::Exercise;
use crate::activity::{Blind, BoardView};
use crate::app::chrome;
use crate::app::kit::{Button, Cx, Icon, Style};
use crate::app::order::Dialog;
use crate::app::parts::gallery::{self, Exhibit};
use crate::app::parts::task::{self, Pinned};
use crate::app::parts::{game_view, legend, on_screen, words};
use crate::coach::Theme;
use crate::content::puzzle::{Filter, Puzzle};
use crate::i18n::{Msg, say};
use crate::trainer::{Command, PracticeCommand, Screen, TaskCommand};
use bevy::prelude::App;
use bevy_egui::egui::{Align2, Id, Rect, Ui};

pub fn plugin(app: &mut App) {
    on_screen(app, Screen::Puzzle, draw);
}

fn draw(cx: &Cx) {
    let session = cx.trainer.puzzle_session();
    if let Some(run) = session.run()
        && session.is_run_over()
    {
        run_over(cx, run.solved(), run.theme());
    } else if let Some(left) = session.run().and_then(|run| run.countdown()) {
        counting_down(cx, left.seconds());
    } else if let Some(puzzle) = session.puzzle()
        && let Some(exercise) = session.exercise()
    {
        solving(cx, puzzle, exercise);
    } else {
        nothing_fits(cx);
    }
}

fn solving(cx: &Cx, puzzle: &Puzzle, exercise: &Exercise) {
    let ui = &mut cx.ground();
    let session = cx.trainer.puzzle_session();
    let views: Vec<_> = session.view().into_iter().collect();
    let legend_entries = legend::entries(cx, &views);
    let side = views.first().map(|view| cx.t.side(view.rules, view.bottom));
    let layout = chrome::boards(cx, ui, views, false);
    let mut room = chrome::header(cx, ui, &layout);
    if let Some(run) = session.run() {
        let style = Style::TITLE.sized(22.0).coloured(cx.palette.accent);
        chrome::words_at_end(cx, ui, &mut room, &chrome::minutes(run.timer()), style);
    }
    if !chrome::move_box(cx, ui, room, task::box_hint(exercise), false) {
        heading(cx, ui, room);
    }
    if session.blind() == Blind::Off {
        task::announce_last_move(cx, exercise.game());
    }
    let task = if exercise.score.solved {
        String::new()
    } else {
        say!(cx.t, Msg::PuzzleTitle, side = side.unwrap_or_default(), task = cx.t.of(puzzle))
    };
    task::draw_card(cx, ui, &layout, Id::new(&puzzle.id), &Pinned { task, notes: session.notes() }, |ui| {
        cx.text(ui, &description(cx, puzzle, exercise), Style::ASIDE);
        legend::draw(cx, ui, &legend_entries);
    });
    chrome::bar(cx, ui, &layout, bar_buttons(cx, exercise));
}

fn heading(cx: &Cx, ui: &mut Ui, mut room: Rect) {
    if let Some(run) = cx.trainer.puzzle_session().run() {
        let missed = cx.trainer.puzzle_session().misses().len();
        chrome::heading(cx, ui, room, &say!(cx.t, Msg::RunTally, solved = run.solved(), missed = missed));
        return;
    }
    let homework_item = cx.trainer.item_on_show();
    let filter = words::filter(cx, cx.trainer.filter());
    if let Some(index) = homework_item
        && let Some(homework) = cx.trainer.classroom().homework()
    {
        let count = format!("{} / {}", index + 1, homework.items().len());
        chrome::words_at_end(cx, ui, &mut room, &count, Style::ASIDE.sized(14.0));
    } else if filter.is_empty() {
        let rating = format!("{} {}", cx.say(Msg::Rating), cx.trainer.progress().rating());
        chrome::words_at_end(cx, ui, &mut room, &rating, Style::ASIDE.sized(14.0));
    } else {
        let width = cx.chip_width(&filter);
        chrome::at_end(cx, ui, &mut room, width, Button::chip(filter).chosen(true).sends(Dialog::Filter));
    }
    let title = cx.say(if homework_item.is_some() { Msg::ScreenHomework } else { Msg::ScreenTraining });
    chrome::heading(cx, ui, room, &title);
}

/// The rules that a puzzle turns on are named only once it is solved.
fn description(cx: &Cx, puzzle: &Puzzle, exercise: &Exercise) -> String {
    let mut parts = vec![words::level(cx, puzzle)];
    if cx.trainer.puzzle_session().is_review() {
        parts.push(cx.say(Msg::PuzzleReview));
    }
    if exercise.score.solved {
        parts.extend(puzzle.differences.iter().take(3).map(|difference| cx.t.of(&difference)));
    } else if cx.trainer.points_at_stake() > 0 {
        parts.push(say!(cx.t, Msg::PuzzleWorth, points = cx.trainer.points_at_stake()));
    }
    words::dotted(parts)
}

fn bar_buttons(cx: &Cx, exercise: &Exercise) -> Vec<Button> {
    let session = cx.trainer.puzzle_session();
    let score = &exercise.score;
    let second = if session.blind() == Blind::Off {
        task::skip_button(cx, !score.solved)
    } else {
        Button::tool(Icon::Eye, say!(cx.t, Msg::Peek, count = session.peeks()))
            .chosen(session.is_peeking())
            .sends(PracticeCommand::Peek)
    };
    let main = if session.run().is_some() {
        Button::main(cx.say(Msg::NextPuzzle)).enabled(score.solved || score.wrong > 0).sends(TaskCommand::Next)
    } else if session.is_retrying_a_miss() {
        task::main_button(cx, exercise, Msg::Done, score.solved)
    } else if cx.trainer.item_on_show().is_some() {
        task::main_button(cx, exercise, Msg::GoOn, score.solved)
    } else {
        task::main_button(cx, exercise, Msg::NextPuzzle, score.solved)
    };
    let first = task::analyse_button(cx).unwrap_or_else(|| task::hint_button(cx, exercise));
    vec![first, second, game_view::more_button(cx), main]
}

fn counting_down(cx: &Cx, seconds: i64) {
    chrome::page(
        cx,
        &cx.say(Msg::RunStart),
        vec![Button::plain(cx.say(Msg::RunEnd)).sends(PracticeCommand::EndRun)],
        |ui| {
            cx.card(ui, |ui| {
                let place = cx.strip(ui, 160.0);
                let style = Style::TITLE.sized(96.0).coloured(cx.palette.accent);
                cx.fit(ui, place, Align2::CENTER_CENTER, &seconds.to_string(), style);
                cx.news(ui, &cx.say(Msg::RunRules), Style::BODY);
            });
        },
    );
}

fn run_over(cx: &Cx, solved: u32, theme: Option<Theme>) {
    let progress = cx.trainer.progress();
    let buttons = vec![
        Button::plain(cx.say(Msg::Done)).sends(Command::Back),
        Button::main(cx.say(Msg::OnceMore)).sends(PracticeCommand::StartRun),
    ];
    chrome::page(cx, &cx.say(Msg::RunStart), buttons, |ui| {
        cx.card(ui, |ui| {
            cx.news(ui, &say!(cx.t, Msg::RunOver, solved = solved), Style::HEADING);
            if progress.has_new_best_run {
                cx.news(ui, &cx.say(Msg::RunNewBest), Style::HEADING.coloured(cx.palette.gold));
            }
            cx.text(ui, &theme.map(|theme| cx.t.of(&theme)).unwrap_or_default(), Style::ASIDE);
            cx.figures(ui, &[(Msg::RunSolved, solved), (Msg::RunBest, progress.best_run(theme))]);
        });
        let misses = cx.trainer.puzzle_session().misses();
        if !misses.is_empty() {
            cx.text(ui, &cx.say(Msg::RunMisses), Style::STRONG);
            gallery::draw(cx, ui, misses.len(), |index| missed(cx, index, &misses[index]));
        }
    });
}

fn missed(cx: &Cx, index: usize, puzzle: &Puzzle) -> Option<Exhibit> {
    let (start, _) = puzzle.setting()?;
    let is_retried = cx.trainer.puzzle_session().is_retried(puzzle);
    Some(Exhibit {
        view: BoardView::of(&start.diagram(), start.turn()),
        title: format!("{}. {}", index + 1, cx.t.of(puzzle)),
        detail: if is_retried { cx.say(Msg::Done) } else { words::level(cx, puzzle) },
        order: PracticeCommand::RetryMiss(index).into(),
    })
}

fn nothing_fits(cx: &Cx) {
    let buttons = vec![
        Button::plain(cx.say(Msg::Filter)).sends(Dialog::Filter),
        Button::main(cx.say(Msg::FilterClear)).sends(PracticeCommand::Filter(Filter::default())),
    ];
    chrome::page(cx, &cx.say(Msg::ScreenTraining), buttons, |ui| {
        cx.card(ui, |ui| {
            cx.news(ui, &cx.say(Msg::PuzzleNone), Style::STRONG);
            cx.text(ui, &words::filter(cx, cx.trainer.filter()), Style::BODY);
        });
    });
}
