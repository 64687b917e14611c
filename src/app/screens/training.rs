//! The place for all practice: the next puzzle, the drills, and other ways to solve.

use crate::activity::{BoardView, Tone};
use crate::app::chrome;
use crate::app::kit::{Button, Cx, Icon, Row, Style};
use crate::app::order::Dialog;
use crate::app::parts::{LeadCard, on_screen, words};
use crate::content::puzzle::Filter;
use crate::content::skills::{self, SkillKind};
use crate::i18n::{Msg, say};
use crate::rules::{Diagram, Rules, Side};
use crate::trainer::{Command, DrillCommand, PracticeCommand, Screen};
use bevy::prelude::App;
use bevy_egui::egui::{Align2, Rect, Ui, vec2};

const RECENT_ATTEMPTS: usize = 10;

pub fn plugin(app: &mut App) {
    on_screen(app, Screen::Training, draw);
}

fn draw(cx: &Cx) {
    chrome::place(cx, Msg::ScreenTraining, None, |ui| {
        let first = |ui: &mut Ui| {
            next_puzzle(cx, ui);
            drills(cx, ui);
        };
        chrome::two_columns(ui, first, |ui| other_ways(cx, ui));
    });
}

fn drills(cx: &Cx, ui: &mut Ui) {
    let progress = cx.trainer.progress();
    let due = cx.trainer.outlook().openings_due;
    let drilled = || skills::all().iter().filter(|skill| skill.kind != SkillKind::Opening);
    let passed = drilled().filter(|skill| progress.skills.record(&skill.id).passed).count();
    cx.list(ui, |ui| {
        cx.link(ui, words::next_drill_row(cx), DrillCommand::Start(words::next_drill(cx)));
        let detail = say!(cx.t, Msg::SkillsPassed, count = passed, total = drilled().count());
        cx.link(ui, Row::link(Icon::Bars, cx.say(Msg::SkillsAll)).detail(detail), Command::Show(Screen::Skills));
        let detail = if due > 0 { say!(cx.t, Msg::OpeningsDue, count = due) } else { cx.say(Msg::OpeningsShort) };
        cx.link(ui, Row::link(Icon::Book, cx.say(Msg::ScreenOpenings)).detail(detail), Command::Show(Screen::Openings));
    });
}

fn other_ways(cx: &Cx, ui: &mut Ui) {
    let session = cx.trainer.puzzle_session();
    let progress = cx.trainer.progress();
    let filter = words::filter(cx, cx.trainer.filter());
    cx.list(ui, |ui| {
        let detail = if filter.is_empty() { cx.say(Msg::FilterOff) } else { filter.clone() };
        let row = Row::link(Icon::Sliders, cx.say(Msg::Filter)).detail(detail);
        cx.link(ui, Row { is_lit: !filter.is_empty(), ..row }, Dialog::Filter);
        if session.run().is_none() {
            let theme = cx.trainer.filter().theme;
            let about = say!(cx.t, Msg::RunAbout, best = progress.best_run(theme));
            let best = words::dotted([theme.map(|theme| cx.t.of(&theme)).unwrap_or_default(), about]);
            cx.link(ui, Row::link(Icon::Clock, cx.say(Msg::RunStart)).detail(best), PracticeCommand::StartRun);
        }
        let grade = words::blind(cx, session.blind(), Rules::Fide);
        cx.link(ui, Row::link(Icon::Eye, cx.say(Msg::Blindfold)).detail(grade), Dialog::Blindfold);
    });
    cx.card(ui, |ui| {
        let figures = [
            (Msg::Rating, progress.rating().into()),
            (Msg::RunSolved, progress.puzzles_solved() as u64),
            (Msg::Streak, progress.streak.into()),
        ];
        cx.figures(ui, &figures);
        recent(cx, ui, &progress.puzzle_stars[progress.puzzle_stars.len().saturating_sub(RECENT_ATTEMPTS)..]);
    });
}

fn next_puzzle(cx: &Cx, ui: &mut Ui) {
    let session = cx.trainer.puzzle_session();
    let mut view = session.view();
    if view.is_none() && session.run().is_some() {
        view = Some(BoardView::of(&Diagram::empty(Rules::Fide), Side::White));
    }
    if let Some(puzzle) = session.puzzle()
        && let Some(view) = view
    {
        let caption = match session.run() {
            Some(run) => words::dotted([cx.say(Msg::RunStart), chrome::minutes(run.timer())]),
            None => words::level(cx, puzzle),
        };
        let key = if session.run().is_some() { Msg::GoOn } else { Msg::Solve };
        let button = Button::main(cx.say(key)).sends(Command::Show(Screen::Puzzle));
        let view = BoardView { arrows: Vec::new(), ..view };
        let card = LeadCard {
            caption,
            title: cx.t.of(puzzle),
            reason: String::new(),
            picture_key: format!("{view:?}"),
            button,
        };
        card.draw(cx, ui, || view);
    } else {
        cx.card(ui, |ui| {
            cx.news(ui, &cx.say(Msg::PuzzleNone), Style::BODY);
            cx.buttons(
                ui,
                vec![Button::main(cx.say(Msg::FilterClear)).sends(PracticeCommand::Filter(Filter::default()))],
            );
        });
    }
}

fn recent(cx: &Cx, ui: &mut Ui, attempts: &[u8]) {
    if attempts.is_empty() {
        return;
    }
    let all = cx.strip(ui, 26.0);
    let width = all.width() / RECENT_ATTEMPTS as f32;
    for (index, &stars) in attempts.iter().enumerate() {
        let chip = Rect::from_min_size(all.min + vec2(index as f32 * width, 0.0), vec2(width - 3.0, 26.0));
        let tone = match stars {
            0 | 1 => Tone::Bad,
            2 => Tone::Plain,
            _ => Tone::Good,
        };
        ui.painter().rect_filled(chip, 6, cx.palette.tint(tone));
        cx.fit(ui, chip, Align2::CENTER_CENTER, &format!("{stars}★"), Style::BODY.sized(12.0));
    }
}
