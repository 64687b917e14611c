//! A grade's test or the placement: what it asks, its positions, and its result.

use crate::activity::drill::{DrillTask, Posed};
use crate::activity::grade_test::{GradeTest, PASS_MARK, PLACEMENT_POSITIONS, TEST_POSITIONS};
use crate::activity::{Prompt, Tone};
use crate::app::chrome;
use crate::app::kit::{Button, Cx, Icon, Row, Style};
use crate::app::parts::task::{self, Pinned};
use crate::app::parts::{gallery, game_view, on_screen, words};
use crate::art::GradeCard;
use crate::content::grades::{self, TestKind};
use crate::i18n::{Msg, say};
use crate::learner::{Day, MATCH_GAMES, Sitting, SittingState};
use crate::storage::games::MatchGameName;
use crate::trainer::{
    Command, Delivery, Destination, Export, GamesCommand, GradesCommand, Screen, TaskCommand, TestPage,
};
use bevy::prelude::App;
use bevy_egui::egui::{Id, Ui};
use std::cmp::Reverse;

const SEAL_SIDE: f32 = 170.0;
const SKILLS_TO_PRACTISE: usize = 3;

pub fn plugin(app: &mut App) {
    on_screen(app, Screen::Test, draw);
}

fn draw(cx: &Cx) {
    let grades = cx.trainer.grades();
    if let TestPage::About(kind) = grades.page() {
        about(cx, *kind);
    } else if let Some(sitting) = grades.sitting() {
        result(cx, sitting);
    } else if let Some((test, posed)) = grades.test().zip(grades.posed()) {
        position(cx, test, posed);
    }
}

fn about(cx: &Cx, kind: TestKind) {
    let start = Button::main(cx.say(Msg::StopStart)).sends(GradesCommand::Begin(kind));
    chrome::page(cx, &cx.t.of(&kind), vec![start], |ui| {
        cx.card(ui, |ui| match kind.grade() {
            Some(grade) => {
                cx.news(ui, &cx.t.of(&grade.title), Style::HEADING);
                cx.news(
                    ui,
                    &say!(cx.t, Msg::TestAboutPositions, count = TEST_POSITIONS, mark = PASS_MARK),
                    Style::BODY,
                );
                let rating = u16::from(grade.opponent);
                cx.news(ui, &say!(cx.t, Msg::TestAboutMatch, count = MATCH_GAMES, rating = rating), Style::BODY);
            }
            None => cx.news(ui, &say!(cx.t, Msg::PlacementAbout, count = PLACEMENT_POSITIONS), Style::BODY),
        });
        if cx.trainer.grades().test().is_some_and(|test| !test.is_complete()) {
            cx.callout(ui, Tone::Plain, &cx.say(Msg::TestReplaces));
        }
        other_sittings(cx, ui, kind, None);
    });
}

fn other_sittings(cx: &Cx, ui: &mut Ui, kind: TestKind, on_show: Option<&str>) {
    let all = cx.trainer.progress().grades.sittings_of(kind);
    let others: Vec<&Sitting> = all.filter(|sitting| Some(sitting.id.as_str()) != on_show).collect();
    if others.is_empty() {
        return;
    }
    cx.text(ui, &cx.say(Msg::TestEarlier), Style::STRONG);
    cx.list(ui, |ui| {
        for sitting in others {
            let figures = cx.t.sitting_figures(sitting).into_iter().map(|(figure, _)| figure);
            let title = words::dotted(std::iter::once(Day::of(sitting.at).tag()).chain(figures));
            cx.link(
                ui,
                Row::link(Icon::Flag, title).detail(cx.t.of(sitting)),
                GradesCommand::Reopen(sitting.id.clone()),
            );
        }
    });
}

fn position(cx: &Cx, test: &GradeTest, posed: &Posed) {
    let ui = &mut cx.ground();
    let exercise = &posed.exercise;
    let is_decided = cx.trainer.grades().is_decided();
    let layout = chrome::boards(cx, ui, Vec::from_iter(posed.view()), false);
    let mut room = chrome::header(cx, ui, &layout);
    if !chrome::move_box(cx, ui, room, task::box_hint(exercise), false) {
        let count = format!("{} / {}", test.tasks().len(), test.length());
        chrome::words_at_end(cx, ui, &mut room, &count, Style::ASIDE.sized(14.0));
        chrome::heading(cx, ui, room, &cx.t.of(&test.kind));
    }
    task::announce_last_move(cx, exercise.game());
    let prompt = if is_decided { Prompt::None } else { posed.prompt() };
    let pinned = Pinned { task: cx.t.of(&prompt), notes: cx.trainer.grades().notes() };
    task::draw_card(cx, ui, &layout, Id::new(test.tasks().len()), &pinned, |ui| {
        cx.results(ui, test.results(), test.length());
        if !is_decided {
            cx.text(ui, &cx.say(Msg::TestOneTry), Style::ASIDE);
        }
    });
    let main = Button::main(cx.say(Msg::GoOn)).enabled(is_decided).sends(TaskCommand::Next);
    chrome::bar(cx, ui, &layout, vec![task::skip_button(cx, !is_decided), game_view::more_button(cx), main]);
}

fn result_buttons(cx: &Cx, sitting: &Sitting) -> Vec<Button> {
    let again = Button::plain(cx.say(Msg::TestAgain)).sends(GradesCommand::Open(sitting.kind));
    let onward = |label| Button::main(label).sends(Command::Show(Screen::Course));
    match sitting.state() {
        SittingState::MatchUnderWay => {
            let label = say!(cx.t, Msg::TestPlayGame, number = sitting.score.0.len() + 1);
            vec![Button::main(label).sends(GradesCommand::PlayMatch(sitting.id.clone()))]
        }
        SittingState::Passed => {
            let save = Button::plain(cx.say(Msg::CardSave)).sends(Command::Export(Export::GradeCard, Delivery::File));
            let current = cx.trainer.progress().grades.current().number;
            let is_newest = current == sitting.grade.number + 1 && grades::by_number(current).is_some();
            vec![
                save,
                onward(if is_newest { cx.t.with_grade(Msg::GradeEnter, current) } else { cx.say(Msg::TestOnward) }),
            ]
        }
        SittingState::Placed | SittingState::PositionsFailed | SittingState::MatchLost => {
            vec![again, onward(cx.say(Msg::TestOnward))]
        }
    }
}

fn result(cx: &Cx, sitting: &Sitting) {
    chrome::page(cx, &cx.t.of(&sitting.kind), result_buttons(cx, sitting), |ui| {
        match cx.trainer.grades().card() {
            Some(card) => grade_card(cx, ui, card),
            None => cx.card(ui, |ui| {
                cx.news(ui, &cx.t.of(sitting), Style::HEADING);
                cx.worded_figures(ui, &cx.t.sitting_figures(sitting));
            }),
        }
        match_games(cx, ui, sitting);
        misses(cx, ui, sitting);
        other_sittings(cx, ui, sitting.kind, Some(&sitting.id));
    });
}

fn grade_card(cx: &Cx, ui: &mut Ui, card: GradeCard) {
    ui.add_space(12.0);
    let place = cx.strip(ui, SEAL_SIDE);
    cx.announce(card.seal.join(" "));
    cx.seal(ui, place, card.seal);
    cx.centred(ui, &card.title, Style::TITLE.sized(24.0));
    for line in &card.improvements {
        cx.centred(ui, line, Style::ASIDE.sized(14.5));
    }
    cx.card(ui, |ui| cx.worded_figures(ui, &card.figures));
}

fn match_games(cx: &Cx, ui: &mut Ui, sitting: &Sitting) {
    if sitting.score.0.is_empty() {
        return;
    }
    cx.list(ui, |ui| {
        for (number, half_points) in sitting.score.0.iter().enumerate() {
            let result = match half_points {
                0 => Msg::ResultLost,
                1 => Msg::ResultDraw,
                _ => Msg::ResultWon,
            };
            let row = Row::link(Icon::Board, say!(cx.t, Msg::TestGame, number = number + 1)).detail(cx.say(result));
            cx.link(ui, row, GamesCommand::Open(MatchGameName { test: sitting.id.clone(), number }.id()));
        }
    });
}

fn misses(cx: &Cx, ui: &mut Ui, sitting: &Sitting) {
    let missed = || sitting.answers.iter().filter(|answer| !answer.right);
    let mut skills: Vec<&String> = missed().map(|answer| &answer.skill).collect();
    skills.sort_by_key(|&skill| (Reverse(missed().filter(|answer| answer.skill == *skill).count()), skill));
    skills.dedup();
    if skills.is_empty() {
        return;
    }
    // A placement is meant to find positions that are too hard.
    if sitting.kind != TestKind::Placement {
        let chip =
            |id: &&String| Button::chip(cx.t.drill_title(id)).sends(Command::Open(Destination::Drill((*id).clone())));
        cx.card(ui, |ui| {
            cx.text(ui, &cx.say(Msg::TestToPractise), Style::ASIDE);
            cx.chips(ui, skills.iter().take(SKILLS_TO_PRACTISE).map(chip).collect());
        });
    }
    let tasks: Vec<DrillTask> =
        missed().map(|answer| DrillTask::Puzzle { skill: answer.skill.clone(), id: answer.task.clone() }).collect();
    gallery::missed(cx, ui, &Vec::from_iter(&tasks));
}
