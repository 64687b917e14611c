//! Small dialogs that choose one thing.

use super::sheet::{Sheet, Size};
use crate::activity::sandbox::Action;
use crate::activity::{Blind, Help, ViewAction};
use crate::app::kit::{Button, Cx, Icon, Row, Style, Trail};
use crate::app::order::{Dialog, Order};
use crate::app::parts::{names, words};
use crate::coach::Theme;
use crate::content::lesson::Mode;
use crate::content::puzzle::{Filter, PuzzleKind};
use crate::i18n::{Msg, say};
use crate::rules::{Difference, Rules};
use crate::trainer::{Command, CourseCommand, PracticeCommand, Screen};

pub fn overlays(cx: &Cx) {
    let Some(game_view) = cx.trainer.game_view() else {
        cx.send(Order::Close);
        return;
    };
    let viewer = game_view.viewer();
    let is_fide = game_view.rules() == Rules::Fide;
    let can_evaluate = is_fide && game_view.sees();
    Sheet::new(cx.say(Msg::Overlays), Size::Fit).of_rows().show(cx, |ui| {
        if is_fide && cx.switch(ui, Msg::XiangqiEyes, viewer.has_eyes()) {
            cx.send(Command::Look(ViewAction::Eyes));
        }
        if cx.switch(ui, Msg::ShowThreats, viewer.shows_threats()) {
            cx.send(Command::Look(ViewAction::Threats));
        }
        if cx.switch(ui, Msg::Pen, viewer.has_pen()) {
            cx.send(Command::Look(ViewAction::Pen));
        }
        if can_evaluate && cx.switch(ui, Msg::Evaluation, game_view.evaluates()) {
            cx.send(Command::Help(Help::Evaluate));
        }
        if cx.trainer.screen() == Screen::Game
            && let Some(game) = cx.trainer.game()
            && !game.is_over()
        {
            let row = Row {
                trail: Trail::Onward,
                enabled: game.table().hold().is_none(),
                ..Row::new(cx.say(Msg::Blindfold))
            };
            cx.link(ui, row.detail(words::blind(cx, game.setup().blind, game.rules())), Dialog::Blindfold);
        }
    });
}

pub fn steps(cx: &Cx) {
    let Some(run) = cx.trainer.lesson() else {
        cx.send(Order::Close);
        return;
    };
    let lesson = run.lesson();
    let progress = cx.trainer.progress();
    Sheet::new(cx.trainer.course().title(lesson), Size::Fit).of_rows().show(cx, |ui| {
        ui.spacing_mut().item_spacing.y = 0.0;
        for (index, step) in lesson.steps.iter().enumerate() {
            let is_done = if lesson.mode == Mode::Practice {
                run.stars()[index].is_some_and(|stars| stars > 0)
            } else {
                progress.is_done(lesson, &step.id)
            };
            let trail = if progress.is_skipped(lesson, &step.id) {
                Trail::Words(cx.say(Msg::Skipped), Style::ASIDE.coloured(cx.palette.gold))
            } else if is_done {
                Trail::Icon(Icon::Tick, cx.palette.green)
            } else {
                Trail::Nothing
            };
            let text = match step.about.chief() {
                Some(difference) if lesson.mode == Mode::Practice => cx.t.of(&difference),
                _ => cx.t.of(&step.text),
            };
            if cx.row(ui, Row { trail, is_lit: index == run.index(), ..Row::new(format!("{}. {text}", index + 1)) }) {
                cx.send(Order::Close);
                cx.send(CourseCommand::GoToStep(index));
            }
        }
    });
}

/// No puzzle is tagged with these, so they are not offered.
const UNTAGGED: [Difference; 7] = [
    Difference::Board,
    Difference::SoldierSideways,
    Difference::NoCannon,
    Difference::PieceValues,
    Difference::Repetition,
    Difference::MoveCount,
    Difference::DeadPosition,
];

/// The options of a filter, after the one that switches it off.
fn any_or<T>(cx: &Cx, values: impl IntoIterator<Item = T>, label: impl Fn(&T) -> String) -> Vec<(Option<T>, String)> {
    let mut options = vec![(None, cx.say(Msg::FilterAny))];
    for value in values {
        let text = label(&value);
        options.push((Some(value), text));
    }
    options
}

pub fn filter(cx: &Cx) {
    let filter = cx.trainer.filter();
    let lengths = any_or(cx, 1..=Filter::LONGEST, |moves| say!(cx.t, Msg::MateIn, count = *moves));
    let themes = any_or(cx, Theme::TACTICS, |theme| cx.t.of(theme));
    let tagged = Difference::ALL.into_iter().filter(|difference| !UNTAGGED.contains(difference));
    let differences = any_or(cx, tagged, |difference| cx.t.of(difference));
    let buttons = vec![
        Button::plain(cx.say(Msg::FilterClear)).sends(PracticeCommand::Filter(Filter::default())),
        Button::main(cx.say(Msg::Done)),
    ];
    Sheet::new(cx.say(Msg::Filter), Size::Fit).buttons(buttons).show(cx, |ui| {
        let kinds = [PuzzleKind::All, PuzzleKind::Mates, PuzzleKind::Tactics]
            .map(|kind| (kind, cx.say(names::puzzle_kind(kind))));
        let kind = if filter.mate_in.is_some() { PuzzleKind::Mates } else { filter.kind };
        if let Some(kind) = cx.choice(ui, Msg::FilterKind, kind, kinds) {
            cx.send(PracticeCommand::Filter(Filter { kind, mate_in: None, theme: None, ..filter }));
        }
        if let Some(mate_in) = cx.choice(ui, Msg::FilterLength, filter.mate_in, lengths) {
            cx.send(PracticeCommand::Filter(Filter { kind: PuzzleKind::Mates, mate_in, theme: None, ..filter }));
        }
        if let Some(theme) = cx.choice(ui, Msg::FilterTheme, filter.theme, themes) {
            cx.send(PracticeCommand::Filter(Filter { kind: PuzzleKind::Tactics, mate_in: None, theme, ..filter }));
        }
        if let Some(difference) = cx.choice(ui, Msg::FilterRule, filter.difference, differences) {
            cx.send(PracticeCommand::Filter(Filter { difference, ..filter }));
        }
    });
}

/// For the game if that is on show, and otherwise for puzzles.
pub fn blindfold(cx: &Cx) {
    let game = if cx.trainer.screen() == Screen::Game { cx.trainer.game() } else { None };
    let present = game.map_or(cx.trainer.puzzle_session().blind(), |game| game.setup().blind);
    let rules = game.map_or(Rules::Fide, |game| game.rules());
    Sheet::new(cx.say(Msg::Blindfold), Size::Fit).of_rows().show(cx, |ui| {
        ui.spacing_mut().item_spacing.y = 0.0;
        for blind in Blind::ALL {
            let trail = if blind == present { Trail::Icon(Icon::Tick, cx.palette.accent) } else { Trail::Nothing };
            if cx.row(ui, Row { trail, ..Row::new(words::blind(cx, blind, rules)) }) {
                cx.send(Order::Close);
                if game.is_some() {
                    cx.send(Action::Blindfold(blind));
                } else {
                    cx.send(PracticeCommand::Blindfold(blind));
                }
            }
        }
    });
}
