//! Every skill by its kind, with the learner's level.

use crate::activity::drill::DrillSubject;
use crate::app::chrome;
use crate::app::kit::{Button, Cx, Style};
use crate::app::parts::levels::{self, LevelCell};
use crate::app::parts::on_screen;
use crate::content::skills::SkillKind;
use crate::i18n::Msg;
use crate::trainer::{DrillCommand, Screen};
use bevy::prelude::App;

const KINDS: [(SkillKind, Msg); 4] = [
    (SkillKind::Safety, Msg::KindSafety),
    (SkillKind::Tactic, Msg::KindTactic),
    (SkillKind::Mate, Msg::KindMate),
    (SkillKind::Ending, Msg::KindEnding),
];

pub fn plugin(app: &mut App) {
    on_screen(app, Screen::Skills, draw);
}

fn draw(cx: &Cx) {
    let outlook = cx.trainer.outlook();
    let buttons = vec![
        Button::plain(cx.say(Msg::DrillMixed)).sends(DrillCommand::Start(DrillSubject::Mixed)),
        Button::main(cx.t.of(&outlook.suggested)).sends(DrillCommand::Start(outlook.suggested.clone())),
    ];
    chrome::wide_page(cx, &cx.say(Msg::ScreenSkills), buttons, |ui| {
        cx.text(ui, &cx.say(Msg::SkillsAbout), Style::ASIDE);
        for (kind, name) in KINDS {
            cx.card(ui, |ui| {
                cx.text(ui, &cx.say(name), Style::HEADING);
                let skills = outlook.levels.iter().filter(|(skill, _)| skill.kind == kind);
                levels::grid(cx, ui, skills.map(|(skill, standing)| LevelCell::of_skill(cx, skill, standing)));
            });
        }
    });
}
