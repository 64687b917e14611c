//! The choices for a new game. A choice that brings others with it stands above them, so it never moves itself.

use super::settings::styles;
use super::sheet::{Sheet, Size};
use crate::activity::Blind;
use crate::activity::sandbox::{CoachMode, Opponent, Setup};
use crate::app::kit::{Button, Cx, Style};
use crate::app::parts::words;
use crate::i18n::key_of;
use crate::rules::{Position, Rules, Side};
use crate::search::Rung;
use crate::trainer::Command;
use bevy_egui::egui::{Align2, Ui};

/// Minutes, and seconds of increment.
const CLOCKS: [(u16, u16); 5] = [(3, 2), (5, 3), (10, 5), (15, 10), (30, 30)];

fn choose<T: PartialEq + Copy>(
    cx: &Cx,
    ui: &mut Ui,
    key: &str,
    value: &mut T,
    options: impl IntoIterator<Item = (T, String)>,
) {
    *value = cx.choice(ui, key, *value, options).unwrap_or(*value);
}

pub fn draw(cx: &Cx, rules: &mut Rules, start: Option<&Position>, setup: &mut Setup) {
    let sheet = Sheet::new(cx.say("new-game"), Size::Tall).buttons(vec![Button::main(cx.say("begin"))]);
    let begun = sheet.show(cx, |ui| {
        if start.is_none() {
            let games = [Rules::Fide, Rules::Xiangqi].map(|game| (game, cx.say(&format!("game-{}", game.id()))));
            if let Some(chosen) = cx.choice(ui, "which-game", *rules, games)
                && chosen != *rules
            {
                *rules = chosen;
                *setup = cx.trainer.choices(chosen);
            }
        }
        if let Some(opponent) =
            cx.choice(ui, &format!("opponent-{}", rules.id()), setup.opponent, opponents(cx, *rules))
        {
            *setup = setup.against(opponent, cx.trainer.choices(*rules));
        }
        if *rules == Rules::Fide {
            coach(cx, ui, setup, start.is_none());
        }
        if setup.opponent == Opponent::Person {
            two_people(cx, ui, *rules, setup);
        } else {
            choose(cx, ui, "your-side", &mut setup.side, Side::BOTH.map(|side| (side, cx.t.side(*rules, side))));
        }
        let clocks = CLOCKS.map(|clock| (Some(clock), words::clock(clock)));
        choose(cx, ui, "clock", &mut setup.clock, [(None, cx.say("no-clock"))].into_iter().chain(clocks));
        choose(cx, ui, "blindfold", &mut setup.blind, Blind::ALL.map(|blind| (blind, words::blind(cx, blind, *rules))));
    });
    if begun.is_some() {
        let is_shared = setup.opponent == Opponent::Person;
        let side = if is_shared && start.is_none() { Side::White } else { setup.side };
        let styles = if is_shared { setup.styles } else { None };
        let start = start.cloned().unwrap_or_else(|| Position::start(*rules));
        cx.send(Command::NewGame(Box::new(start), Setup { styles, side, ..*setup }));
    }
}

/// Where a game could be rated, the choice of the coach is the choice between practice and the rating.
fn coach(cx: &Cx, ui: &mut Ui, setup: &mut Setup, is_from_the_opening: bool) {
    let mode = if setup.coach == CoachMode::Warn { CoachMode::Warn } else { CoachMode::Review };
    if is_from_the_opening && matches!(setup.opponent, Opponent::Rated(_)) {
        let kinds = [(CoachMode::Warn, cx.say("practice")), (CoachMode::Review, cx.say("rated"))];
        setup.coach = cx.choice(ui, "game-kind", mode, kinds).unwrap_or(mode);
        let place = cx.strip(ui, 20.0 * cx.scale);
        let about = cx.say(if setup.is_rated() { "rated-about" } else { "practice-about" });
        cx.fit(ui, place, Align2::LEFT_CENTER, &about, Style::ASIDE);
        cx.announce(about);
    } else {
        let modes = [CoachMode::Warn, CoachMode::Review].map(|option| (option, cx.say(&key_of("coaching", option))));
        setup.coach = cx.choice(ui, "coach", mode, modes).unwrap_or(mode);
    }
}

/// The rungs play chess and the levels XiangQi. A level that was last chosen for chess stays on offer there.
fn opponents(cx: &Cx, rules: Rules) -> Vec<(Opponent, String)> {
    let named = |opponent| (opponent, words::opponent(cx, opponent));
    let mut options: Vec<(Opponent, String)> = if rules == Rules::Fide {
        Rung::ladder().map(|rung| (Opponent::Rated(rung), u16::from(rung).to_string())).collect()
    } else {
        (1..=6).map(|level| (Opponent::BuiltIn(level.into()), level.to_string())).collect()
    };
    options.push(named(Opponent::Person));
    if rules == Rules::Fide {
        if !cx.trainer.settings().engine.is_empty() {
            options.push(named(Opponent::Outside));
        }
        let last = cx.trainer.choices(rules).opponent;
        if matches!(last, Opponent::BuiltIn(_)) {
            options.push(named(last));
        }
    }
    options
}

fn two_people(cx: &Cx, ui: &mut Ui, rules: Rules, setup: &mut Setup) {
    if cx.switch(ui, "turn-board", setup.turning) {
        setup.turning = !setup.turning;
    }
    if rules == Rules::Fide {
        let [white, black] = setup.styles.get_or_insert([cx.trainer.settings().pieces; 2]);
        choose(cx, ui, "white-sees", white, styles(cx));
        choose(cx, ui, "black-sees", black, styles(cx));
    }
}
