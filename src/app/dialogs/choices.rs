//! Small dialogs that choose one thing.

use super::sheet::{Sheet, Size};
use crate::activity::sandbox::Action;
use crate::activity::{Blind, Help, Look};
use crate::app::kit::{Button, Cx, Icon, Row, Style, Trail};
use crate::app::order::{Dialog, Order};
use crate::app::parts::words;
use crate::coach::Theme;
use crate::content::lesson::Mode;
use crate::content::puzzle::{Filter, Kind};
use crate::i18n::{key_of, say};
use crate::rules::{Difference, Rules};
use crate::trainer::{Command, Screen};

pub fn overlays(cx: &Cx) {
    let Some(sight) = cx.trainer.sight() else { return cx.send(Order::Close) };
    let (viewer, is_fide) = (sight.viewer(), sight.rules() == Rules::Fide);
    let has_engine = !cx.trainer.settings().engine.is_empty();
    let switches = [
        ("xiangqi-eyes", is_fide, viewer.has_eyes(), Command::Look(Look::Eyes)),
        ("show-threats", true, viewer.shows_threats(), Command::Look(Look::Threats)),
        ("pen", true, viewer.has_pen(), Command::Look(Look::Pen)),
        ("evaluation", is_fide && has_engine && sight.sees(), sight.evaluates(), Command::Help(Help::Evaluate)),
    ];
    Sheet::new(cx.say("overlays"), Size::Fit).of_rows().show(cx, |ui| {
        for (key, applies, is_on, command) in switches {
            if applies && cx.switch(ui, key, is_on) {
                cx.send(command);
            }
        }
        if let Some(game) = cx.trainer.game().filter(|game| cx.trainer.screen() == Screen::Game && !game.is_over()) {
            let row =
                Row { trail: Trail::Onward, enabled: game.table().hold().is_none(), ..Row::new(cx.say("blindfold")) };
            cx.link(ui, row.detail(words::blind(cx, game.setup().blind, game.rules())), Dialog::Blindfold);
        }
    });
}

pub fn steps(cx: &Cx) {
    let Some(run) = cx.trainer.lesson() else { return cx.send(Order::Close) };
    let (lesson, progress) = (run.lesson(), cx.trainer.progress());
    Sheet::new(cx.trainer.title(lesson), Size::Fit).of_rows().show(cx, |ui| {
        ui.spacing_mut().item_spacing.y = 0.0;
        for (index, step) in lesson.steps.iter().enumerate() {
            let is_done = if lesson.mode == Mode::Practice {
                run.stars()[index].is_some_and(|stars| stars > 0)
            } else {
                progress.is_done(lesson, &step.id)
            };
            let trail = match progress.is_skipped(lesson, &step.id) {
                true => Trail::Words(cx.say("skipped"), Style::ASIDE.coloured(cx.palette.gold)),
                false if is_done => Trail::Icon(Icon::Tick, cx.palette.green),
                false => Trail::Nothing,
            };
            let text = step
                .about
                .chief()
                .filter(|_| lesson.mode == Mode::Practice)
                .map_or_else(|| cx.t.of(&step.text), |it| cx.t.of(&it));
            if cx.row(ui, Row { trail, is_lit: index == run.index(), ..Row::new(format!("{}. {text}", index + 1)) }) {
                cx.send(Order::Close);
                cx.send(Command::GoToStep(index));
            }
        }
    });
}

pub fn filter(cx: &Cx) {
    use Difference::*;
    let filter = cx.trainer.filter();
    let lengths = (1..=Filter::LONGEST).map(|moves| (Some(moves), say!(cx.t, "mate-in", count = moves)));
    let untagged = [Board, SoldierSideways, NoCannon, PieceValues, Repetition, MoveCount, DeadPosition];
    let rules = Difference::ALL.into_iter().filter(|it| !untagged.contains(it)).map(|it| (Some(it), cx.t.of(&it)));
    let buttons = vec![
        Button::plain(cx.say("filter-clear")).sends(Command::Filter(Filter::default())),
        Button::main(cx.say("done")),
    ];
    Sheet::new(cx.say("filter"), Size::Fit).buttons(buttons).show(cx, |ui| {
        let kinds = [Kind::All, Kind::Mates, Kind::Tactics].map(|kind| (kind, cx.say(&key_of("kind", kind))));
        let kind = if filter.mate_in.is_some() { Kind::Mates } else { filter.kind };
        if let Some(kind) = cx.choice(ui, "filter-kind", kind, kinds) {
            cx.send(Command::Filter(Filter { kind, mate_in: None, theme: None, ..filter }));
        }
        if let Some(mate_in) =
            cx.choice(ui, "filter-length", filter.mate_in, [(None, cx.say("filter-any"))].into_iter().chain(lengths))
        {
            cx.send(Command::Filter(Filter { kind: Kind::Mates, mate_in, theme: None, ..filter }));
        }
        let themes = Theme::TACTICS.map(|theme| (Some(theme), cx.t.of(&theme)));
        if let Some(theme) =
            cx.choice(ui, "filter-theme", filter.theme, [(None, cx.say("filter-any"))].into_iter().chain(themes))
        {
            cx.send(Command::Filter(Filter { kind: Kind::Tactics, mate_in: None, theme, ..filter }));
        }
        if let Some(difference) =
            cx.choice(ui, "filter-rule", filter.difference, [(None, cx.say("filter-any"))].into_iter().chain(rules))
        {
            cx.send(Command::Filter(Filter { difference, ..filter }));
        }
    });
}

/// For the game if that is on show, and otherwise for puzzles.
pub fn blindfold(cx: &Cx) {
    let game = cx.trainer.game().filter(|_| cx.trainer.screen() == Screen::Game);
    let (present, rules) =
        game.map_or((cx.trainer.desk().blind(), Rules::Fide), |game| (game.setup().blind, game.rules()));
    Sheet::new(cx.say("blindfold"), Size::Fit).of_rows().show(cx, |ui| {
        ui.spacing_mut().item_spacing.y = 0.0;
        for blind in Blind::ALL {
            let trail = if blind == present { Trail::Icon(Icon::Tick, cx.palette.accent) } else { Trail::Nothing };
            if cx.row(ui, Row { trail, ..Row::new(words::blind(cx, blind, rules)) }) {
                cx.send(Order::Close);
                cx.send(if game.is_some() {
                    Command::Game(Action::Blindfold(blind))
                } else {
                    Command::PuzzleBlindfold(blind)
                });
            }
        }
    });
}
