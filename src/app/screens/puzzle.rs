//! A puzzle, alone or in a timed run.

use crate::activity::Blind;
use crate::activity::exercise::Exercise;
use crate::app::chrome;
use crate::app::kit::{Button, Cx, Icon, Row, Style};
use crate::app::order::Dialog;
use crate::app::parts::task::{self, Pinned};
use crate::app::parts::{legend, on_screen, sight, words};
use crate::content::puzzle::{Filter, Puzzle};
use crate::i18n::say;
use crate::trainer::{Command, Screen, Task};
use bevy::prelude::App;
use bevy_egui::egui::{Align2, Id};

pub fn plugin(app: &mut App) {
    on_screen(app, Screen::Puzzle, draw);
}

fn draw(cx: &Cx) {
    let desk = cx.trainer.desk();
    match (desk.run(), desk.puzzle(), desk.exercise()) {
        (Some(run), ..) if desk.is_run_over() => run_over(cx, run.solved()),
        (Some(run), ..) if let Some(left) = run.countdown() => counting_down(cx, left.seconds()),
        (_, Some(puzzle), Some(exercise)) => solving(cx, puzzle, exercise),
        _ => nothing_fits(cx),
    }
}

fn solving(cx: &Cx, puzzle: &Puzzle, exercise: &Exercise) {
    let (ui, desk, tally) = (&mut cx.ground(), cx.trainer.desk(), &exercise.tally);
    let views: Vec<_> = desk.view().into_iter().collect();
    let (entries, side) = (legend::entries(cx, &views), views.first().map(|view| cx.t.side(view.rules, view.bottom)));
    let (layout, is_set) = (chrome::boards(cx, ui, views, false), cx.trainer.item_on_show().is_some());
    let mut room = chrome::header(cx, ui, &layout);
    if let Some(run) = desk.run() {
        let style = Style::TITLE.sized(22.0).coloured(cx.palette.accent);
        chrome::words_at_end(cx, ui, &mut room, &chrome::minutes(run.timer()), style);
    }
    if !chrome::move_box(cx, ui, room, task::box_hint(exercise), false) {
        let filter = words::filter(cx, cx.trainer.filter());
        match desk.run() {
            Some(_) => {}
            None if let Some((index, homework)) = cx.trainer.item_on_show().zip(cx.trainer.homework()) => {
                let count = format!("{} / {}", index + 1, homework.items().len());
                chrome::words_at_end(cx, ui, &mut room, &count, Style::ASIDE.sized(14.0));
            }
            None if filter.is_empty() => {
                let rating = format!("{} {}", cx.say("rating"), cx.trainer.progress().rating());
                chrome::words_at_end(cx, ui, &mut room, &rating, Style::ASIDE.sized(14.0));
            }
            None => chrome::at_end(
                cx,
                ui,
                &mut room,
                cx.chip_width(&filter),
                Button::chip(filter).chosen(true).sends(Dialog::Filter),
            ),
        }
        let solved = desk.run().map(|run| format!("{} {}", cx.say("run-solved"), run.solved()));
        chrome::heading(
            cx,
            ui,
            room,
            &solved.unwrap_or_else(|| cx.say(if is_set { "screen-homework" } else { "screen-training" })),
        );
    }
    if desk.blind() == Blind::Off {
        task::announce_last_move(cx, exercise.game());
    }
    let task = if tally.solved {
        String::new()
    } else {
        say!(cx.t, "puzzle-title", side = side.unwrap_or_default(), task = cx.t.of(puzzle))
    };
    let mut about = vec![words::level(cx, puzzle)];
    about.extend(desk.is_review().then(|| cx.say("puzzle-review")));
    if tally.solved {
        about.extend(puzzle.differences.iter().take(3).map(|difference| cx.t.of(&difference)));
    } else if cx.trainer.points_at_stake() > 0 {
        about.push(say!(cx.t, "puzzle-worth", points = cx.trainer.points_at_stake()));
    }
    task::draw_card(cx, ui, &layout, Id::new(&puzzle.id), &Pinned { task, notes: desk.notes() }, |ui| {
        cx.text(ui, &words::dotted(about), Style::ASIDE);
        legend::draw(cx, ui, &entries);
    });
    let second = match desk.blind() {
        Blind::Off => task::skip_button(cx, !tally.solved),
        _ => Button::tool(Icon::Eye, say!(cx.t, "peek", count = desk.peeks()))
            .chosen(desk.is_peeking())
            .sends(Command::PuzzlePeek),
    };
    let main = match desk.run() {
        Some(_) => Button::main(cx.say("next-puzzle"))
            .enabled(tally.solved || tally.wrong > 0)
            .sends(Command::Task(Task::Next)),
        None if desk.is_retrying_a_miss() => task::main_button(cx, exercise, "done", tally.solved),
        None if is_set => task::main_button(cx, exercise, "go-on", tally.solved),
        None => task::main_button(cx, exercise, "next-puzzle", tally.solved),
    };
    chrome::bar(cx, ui, &layout, vec![task::hint_button(cx, exercise), second, sight::more_button(cx), main]);
}

fn counting_down(cx: &Cx, seconds: i64) {
    chrome::page(cx, &cx.say("run-start"), vec![Button::plain(cx.say("run-end")).sends(Command::EndRun)], |ui| {
        cx.card(ui, |ui| {
            let place = cx.strip(ui, 160.0);
            cx.fit(
                ui,
                place,
                Align2::CENTER_CENTER,
                &seconds.to_string(),
                Style::TITLE.sized(96.0).coloured(cx.palette.accent),
            );
            cx.news(ui, &cx.say("run-rules"), Style::BODY);
        });
    });
}

fn run_over(cx: &Cx, solved: u32) {
    let buttons = vec![
        Button::plain(cx.say("done")).sends(Command::Back),
        Button::main(cx.say("once-more")).sends(Command::StartRun),
    ];
    chrome::page(cx, &cx.say("run-start"), buttons, |ui| {
        cx.card(ui, |ui| {
            cx.news(ui, &say!(cx.t, "run-over", solved = solved), Style::HEADING);
            cx.figures(ui, &[("run-solved", solved), ("run-best", cx.trainer.progress().best_run)]);
        });
        let misses = cx.trainer.desk().misses();
        if !misses.is_empty() {
            cx.text(ui, &cx.say("run-misses"), Style::STRONG);
            cx.list(ui, |ui| {
                for (index, puzzle) in misses.iter().enumerate() {
                    let row = Row::link(Icon::Again, format!("{}. {}", index + 1, cx.t.of(puzzle)));
                    let is_done = cx.trainer.desk().is_retried(puzzle);
                    cx.link(ui, Row { is_done, ..row.detail(words::level(cx, puzzle)) }, Command::RetryMiss(index));
                }
            });
        }
    });
}

fn nothing_fits(cx: &Cx) {
    let buttons = vec![
        Button::plain(cx.say("filter")).sends(Dialog::Filter),
        Button::main(cx.say("filter-clear")).sends(Command::Filter(Filter::default())),
    ];
    chrome::page(cx, &cx.say("screen-training"), buttons, |ui| {
        cx.card(ui, |ui| {
            cx.news(ui, &cx.say("puzzle-none"), Style::STRONG);
            cx.text(ui, &words::filter(cx, cx.trainer.filter()), Style::BODY);
        });
    });
}
