//! Choosing puzzles, lessons and drills for pupils.

use crate::activity::drill::DrillSubject;
use crate::activity::{BoardView, Tone};
use crate::app::chrome;
use crate::app::kit::{Button, Cx, Icon, Row, Style, Trail};
use crate::app::order::Dialog;
use crate::app::parts::{names, on_screen, words};
use crate::content::lesson::Curriculum;
use crate::content::puzzle::Puzzle;
use crate::content::skills;
use crate::i18n::{Msg, say};
use crate::link::Item;
use crate::rules::{Position, Rules};
use crate::trainer::{Command, Screen};
use bevy::prelude::App;
use bevy_egui::egui::{Align2, Rect, Ui, Vec2, vec2};

/// How many puzzles one press adds to the choice.
const BATCH: usize = 6;

pub fn plugin(app: &mut App) {
    on_screen(app, Screen::Handout, |cx| cx.remember("handout", |chosen| draw(cx, chosen)));
}

#[derive(Clone, Copy, Default, PartialEq, Eq)]
enum Shelf {
    #[default]
    Puzzles,
    Lessons,
    Drills,
}

#[derive(Clone, Default)]
struct Choice {
    items: Vec<Item>,
    shelf: Shelf,
    /// The id of the puzzle that headed the list when the teacher left to set one up.
    headed: Option<String>,
}

impl Choice {
    fn toggle(&mut self, item: Item) {
        if self.items.contains(&item) {
            self.items.retain(|chosen| *chosen != item);
        } else {
            self.items.push(item);
        }
    }

    fn has(&self, puzzle: &Puzzle) -> bool {
        self.items.iter().any(|item| item.puzzle_id() == Some(&puzzle.id))
    }

    fn puzzles(&self) -> Vec<Puzzle> {
        self.items.iter().filter_map(Item::puzzle).cloned().collect()
    }
}

fn draw(cx: &Cx, choice: &mut Choice) {
    let head = cx.trainer.classroom().handout().first();
    // A puzzle that the teacher has just set up now heads the list, and is chosen at once.
    if cx.has_arrived
        && let Some(before) = choice.headed.take()
        && let Some(new) = head
        && new.id != before
        && !choice.has(new)
    {
        choice.items.push(Item::of(new));
        choice.shelf = Shelf::Puzzles;
    }
    let count = choice.items.len();
    let has_puzzles = choice.items.iter().any(|item| item.puzzle_id().is_some());
    let buttons = vec![
        Button::plain(cx.say(Msg::HandoutPaper)).enabled(has_puzzles).sends(Dialog::Handout(choice.puzzles())),
        Button::main(cx.say(Msg::HomeworkMake))
            .enabled(count > 0)
            .sends(Dialog::Title(choice.items.clone(), String::new())),
    ];
    chrome::page(cx, &say!(cx.t, Msg::HandoutText, count = count), buttons, |ui| {
        let tabs = vec![
            Button::chip(cx.say(Msg::HandoutPuzzles)).chosen(choice.shelf == Shelf::Puzzles),
            Button::chip(cx.say(Msg::ScreenCourse)).chosen(choice.shelf == Shelf::Lessons),
            Button::chip(cx.say(Msg::HandoutDrills)).chosen(choice.shelf == Shelf::Drills),
            Button::chip(cx.say(Msg::HandoutOwn)).sends(Command::Show(Screen::Editor)),
            Button::chip(cx.say(Msg::ClearBoard)).enabled(count > 0),
        ];
        ui.spacing_mut().item_spacing.y = 4.0;
        match cx.chips(ui, tabs) {
            Some(0) => choice.shelf = Shelf::Puzzles,
            Some(1) => choice.shelf = Shelf::Lessons,
            Some(2) => choice.shelf = Shelf::Drills,
            Some(3) => choice.headed = Some(head.map(|puzzle| puzzle.id.clone()).unwrap_or_default()),
            Some(4) => choice.items.clear(),
            _ => {}
        }
        match choice.shelf {
            Shelf::Puzzles => puzzles(cx, ui, choice),
            Shelf::Lessons => lessons(cx, ui, choice),
            Shelf::Drills => drills(cx, ui, choice),
        }
    });
}

fn offer(cx: &Cx, ui: &mut Ui, row: Row, item: Item, choice: &mut Choice) {
    let is_lit = choice.items.contains(&item);
    let trail =
        if is_lit { Trail::Icon(Icon::Tick, cx.palette.accent) } else { Trail::Icon(Icon::Plus, cx.palette.muted) };
    if cx.row(ui, Row { trail, is_lit, ..row }) {
        choice.toggle(item);
    }
}

/// A teacher's own lessons are left out, since a link cannot carry them.
fn lessons(cx: &Cx, ui: &mut Ui, choice: &mut Choice) {
    cx.list(ui, |ui| {
        for lesson in cx.trainer.curriculum().lessons.iter().filter(|lesson| Curriculum::is_built_in(&lesson.id)) {
            let row = Row::new(cx.trainer.course().title(lesson)).detail(cx.say(names::chapter(lesson.chapter)));
            offer(cx, ui, row, Item::Lesson(lesson.id.clone()), choice);
        }
    });
}

fn drills(cx: &Cx, ui: &mut Ui, choice: &mut Choice) {
    cx.list(ui, |ui| {
        for subject in skills::all().iter().map(DrillSubject::of).chain([DrillSubject::Mixed]) {
            offer(cx, ui, Row::new(cx.t.of(&subject)), Item::Drill(subject.id().to_owned()), choice);
        }
    });
}

fn puzzles(cx: &Cx, ui: &mut Ui, choice: &mut Choice) {
    let puzzles = cx.trainer.classroom().handout();
    let filter = words::filter(cx, cx.trainer.filter());
    let label = if filter.is_empty() { cx.say(Msg::Filter) } else { filter.clone() };
    let chips = vec![
        Button::chip(cx.say(Msg::HandoutMore)),
        Button::chip(label).chosen(!filter.is_empty()).sends(Dialog::Filter),
    ];
    if cx.chips(ui, chips) == Some(0) {
        let after = puzzles.iter().rposition(|puzzle| choice.has(puzzle)).map_or(0, |last| last + 1);
        choice.items.extend(puzzles[after..].iter().take(BATCH).map(Item::of));
    }
    if puzzles.is_empty() {
        cx.callout(ui, Tone::Plain, &cx.say(Msg::PuzzleNone));
        return;
    }
    cx.list(ui, |ui| {
        cx.rows(ui, puzzles.len(), 128.0, |ui, index, rect| {
            if row(cx, ui, rect, &puzzles[index], choice.has(&puzzles[index])) {
                choice.toggle(Item::of(&puzzles[index]));
            }
        });
    });
}

fn row(cx: &Cx, ui: &mut Ui, rect: Rect, puzzle: &Puzzle, is_chosen: bool) -> bool {
    let title = cx.t.of(puzzle);
    let level = say!(cx.t, Msg::PuzzleAbout, difficulty = puzzle.difficulty);
    let difference = puzzle.differences.chief().map(|difference| cx.t.of(&difference));
    let detail = words::dotted([level, difference.unwrap_or_default()]);
    let (response, is_pressed) = cx.control(ui, rect, &Button::plain(format!("{title}, {detail}")).chosen(is_chosen));
    let face = rect.shrink2(vec2(4.0, 1.0));
    if is_chosen {
        ui.painter().rect_filled(face, 12, cx.palette.chosen);
        let tick = Align2::RIGHT_CENTER.align_size_within_rect(Vec2::splat(22.0), face.shrink(10.0));
        cx.icon(ui, tick, Icon::Tick, cx.palette.accent);
    }
    cx.glow(ui, &response, face, 12.0);
    let board = Align2::LEFT_CENTER.align_size_within_rect(Vec2::splat(116.0), face.shrink2(vec2(8.0, 0.0)));
    cx.diagram(ui, board, &puzzle.fen, || {
        let start = puzzle.setting().map_or_else(|| Position::start(Rules::Fide), |(start, _)| start);
        BoardView::of(&start.diagram(), start.turn())
    });
    let (above, below) =
        face.with_min_x(face.min.x + 136.0).with_max_x(face.max.x - 36.0).split_top_bottom_at_fraction(0.45);
    cx.fit(ui, above, Align2::LEFT_BOTTOM, &title, Style::STRONG);
    cx.fit(ui, below.shrink2(vec2(0.0, 4.0)), Align2::LEFT_TOP, &detail, Style::ASIDE);
    is_pressed
}
