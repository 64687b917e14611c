//! The choices for a new game. A choice that brings others with it stands above them, so it never moves itself.

use super::settings::piece_styles;
use super::sheet::{Sheet, Size};
use crate::activity::Blind;
use crate::activity::sandbox::{CoachMode, Opponent, Setup};
use crate::app::kit::{Button, Cx, Style};
use crate::app::parts::{names, words};
use crate::i18n::Msg;
use crate::rules::{Position, Rules, Side};
use crate::trainer::GamesCommand;
use bevy_egui::egui::{Align2, Ui};

fn choose<T: PartialEq + Copy>(
    cx: &Cx,
    ui: &mut Ui,
    key: Msg,
    value: &mut T,
    options: impl IntoIterator<Item = (T, String)>,
) {
    *value = cx.choice(ui, key, *value, options).unwrap_or(*value);
}

pub fn draw(cx: &Cx, rules: &mut Rules, start: Option<&Position>, setup: &mut Setup) {
    let sheet = Sheet::new(cx.say(Msg::NewGame), Size::Tall).buttons(vec![Button::main(cx.say(Msg::Begin))]);
    let begun = sheet.show(cx, |ui| {
        if start.is_none() {
            let games = [Rules::Fide, Rules::Xiangqi].map(|game| (game, cx.say(names::game(game))));
            if let Some(chosen) = cx.choice(ui, Msg::WhichGame, *rules, games)
                && chosen != *rules
            {
                *rules = chosen;
                *setup = cx.trainer.games().choices(chosen);
            }
        }
        if let Some(opponent) = cx.choice(ui, opponent_caption(*rules), setup.opponent, opponents(cx, *rules)) {
            *setup = setup.against(opponent, cx.trainer.games().choices(*rules));
        }
        if *rules == Rules::Fide {
            coach(cx, ui, setup, &position(*rules, start));
        }
        if setup.opponent == Opponent::Person {
            two_people(cx, ui, *rules, setup);
        } else {
            choose(cx, ui, Msg::YourSide, &mut setup.side, Side::BOTH.map(|side| (side, cx.t.side(*rules, side))));
        }
        let clocks = Setup::CLOCKS.map(|clock| (Some(clock), words::clock(clock)));
        choose(cx, ui, Msg::Clock, &mut setup.clock, [(None, cx.say(Msg::NoClock))].into_iter().chain(clocks));
        blindfold(cx, ui, *rules, setup);
    });
    if begun.is_some() {
        cx.send(GamesCommand::NewGame(Box::new(position(*rules, start)), *setup));
    }
}

fn blindfold(cx: &Cx, ui: &mut Ui, rules: Rules, setup: &mut Setup) {
    let is_blind = setup.blind != Blind::Off;
    if cx.switch(ui, Msg::Blindfold, is_blind) {
        setup.blind = if is_blind { Blind::Off } else { Blind::Soldiers };
    }
    if is_blind {
        let grades = &Blind::ALL[1..];
        let chip = |&blind: &Blind| Button::chip(words::blind(cx, blind, rules)).chosen(blind == setup.blind);
        if let Some(index) = cx.chips(ui, grades.iter().map(chip).collect()) {
            setup.blind = grades[index];
        }
    }
}

fn position(rules: Rules, start: Option<&Position>) -> Position {
    start.cloned().unwrap_or_else(|| Position::start(rules))
}

/// Where a game could be rated, the choice of the coach is the choice between practice and the rating.
fn coach(cx: &Cx, ui: &mut Ui, setup: &mut Setup, start: &Position) {
    if setup.could_be_rated_from(start) {
        let kinds = [(CoachMode::Warn, cx.say(Msg::Practice)), (CoachMode::Review, cx.say(Msg::Rated))];
        choose(cx, ui, Msg::GameKind, &mut setup.coach, kinds);
        let place = cx.strip(ui, 20.0 * cx.scale);
        let about = cx.say(if setup.is_rated() { Msg::RatedAbout } else { Msg::PracticeAbout });
        cx.fit(ui, place, Align2::LEFT_CENTER, &about, Style::ASIDE);
        cx.announce(about);
    } else {
        let modes = [CoachMode::Warn, CoachMode::Review].map(|option| (option, cx.say(coach_mode_name(option))));
        choose(cx, ui, Msg::Coach, &mut setup.coach, modes);
    }
}

fn coach_mode_name(mode: CoachMode) -> Msg {
    match mode {
        CoachMode::Warn => Msg::CoachingWarn,
        CoachMode::Review => Msg::CoachingReview,
    }
}

fn opponent_caption(rules: Rules) -> Msg {
    match rules {
        Rules::Fide => Msg::OpponentFide,
        Rules::Xiangqi => Msg::OpponentXiangqi,
    }
}

fn opponents(cx: &Cx, rules: Rules) -> Vec<(Opponent, String)> {
    let label = |opponent: Opponent| match opponent {
        Opponent::Rated(rung) => u16::from(rung).to_string(),
        Opponent::BuiltIn(level) => u8::from(level).to_string(),
        Opponent::Person | Opponent::Outside | Opponent::Link | Opponent::Lichess => words::opponent(cx, opponent),
    };
    cx.trainer.games().opponents(rules).into_iter().map(|opponent| (opponent, label(opponent))).collect()
}

fn two_people(cx: &Cx, ui: &mut Ui, rules: Rules, setup: &mut Setup) {
    if cx.switch(ui, Msg::TurnBoard, setup.turning) {
        setup.turning = !setup.turning;
    }
    if rules == Rules::Fide {
        let [white, black] = setup.styles.get_or_insert([cx.trainer.settings().pieces; 2]);
        choose(cx, ui, Msg::WhiteSees, white, piece_styles(cx));
        choose(cx, ui, Msg::BlackSees, black, piece_styles(cx));
    }
}
