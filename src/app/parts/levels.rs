//! Skills with their levels, as a grid in which each starts its drill.

use crate::activity::drill::DrillSubject;
use crate::app::kit::{Button, Cx, Style};
use crate::app::layout::mastery_columns;
use crate::content::skills::{Skill, SkillKind};
use crate::i18n::Msg;
use crate::learner::Standing;
use crate::rules::Difference;
use crate::trainer::{Command, CourseCommand, DrillCommand, Screen};
use bevy_egui::egui::{Align2, Rect, Ui, vec2};

pub struct LevelCell {
    title: String,
    level: Option<f64>,
    is_weak: bool,
    is_due: bool,
    command: Command,
}

impl LevelCell {
    pub fn of_skill(cx: &Cx, skill: &Skill, standing: &Standing) -> LevelCell {
        let outlook = cx.trainer.outlook();
        let command = match skill.kind {
            SkillKind::Opening => Command::Show(Screen::Openings),
            _ => DrillCommand::Start(DrillSubject::of(skill)).into(),
        };
        LevelCell {
            title: cx.t.of(&skill.title),
            level: standing.level(outlook.today),
            is_weak: standing.is_weak(),
            is_due: outlook.is_due(skill, standing),
            command,
        }
    }

    pub fn of_rule(cx: &Cx, difference: Difference) -> LevelCell {
        let standing = cx.trainer.progress().mastery.standing(difference);
        LevelCell {
            title: cx.t.of(&difference),
            level: standing.level(cx.trainer.outlook().today),
            is_weak: standing.is_weak(),
            // The daily review sees to the rules.
            is_due: false,
            command: CourseCommand::Review(Some(difference)).into(),
        }
    }

    fn draw(self, cx: &Cx, ui: &mut Ui, cell: Rect) {
        let mut figure = self.level.map_or("–".to_owned(), |level| format!("{:.0}%", level * 100.0));
        if self.is_due {
            figure = format!("{} · {figure}", cx.say(Msg::SkillDue));
        }
        let (response, is_pressed) = cx.control(ui, cell, &Button::plain(format!("{}, {figure}", self.title)));
        cx.glow(ui, &response, cell, 8.0);
        let (words, bar) = cell.shrink2(vec2(6.0, 6.0)).split_top_bottom_at_y(cell.max.y - 11.0);
        let (name, end) = words.split_left_right_at_x(words.max.x - cx.width_of(&figure, Style::ASIDE) - 8.0);
        cx.fit(ui, name, Align2::LEFT_CENTER, &self.title, Style::BODY);
        cx.fit(ui, end, Align2::RIGHT_CENTER, &figure, Style::ASIDE);
        let colour = if self.is_weak { cx.palette.accent } else { cx.palette.green };
        cx.meter(ui, bar, self.level.unwrap_or(0.0) as f32, colour);
        if is_pressed {
            cx.send(self.command);
        }
    }
}

pub fn grid(cx: &Cx, ui: &mut Ui, cells: impl Iterator<Item = LevelCell>) {
    const GAP: f32 = 16.0;
    let columns = mastery_columns(ui.available_width(), cx.scale);
    let mut cells = cells.peekable();
    ui.scope(|ui| {
        ui.spacing_mut().item_spacing.y = 0.0;
        while cells.peek().is_some() {
            let all = cx.strip(ui, 26.0 + 22.0 * cx.scale.max(1.0));
            let pitch = (all.width() + GAP) / columns as f32;
            let size = vec2(pitch - GAP, all.height());
            for (column, cell) in cells.by_ref().take(columns).enumerate() {
                cell.draw(cx, ui, Rect::from_min_size(all.min + vec2(pitch * column as f32, 0.0), size));
            }
        }
    });
}
