//! The table that joins the product's parts: a mistake leads to a skill, and the skill to its drill and its lesson.

use super::lesson::{Finish, Text};
use crate::coach::{Cause, Theme, Themes};
use serde::Deserialize;
use std::sync::LazyLock;

/// The id of the one skill of the kind `Opening`.
pub const OPENINGS: &str = "openings";

#[derive(Clone, Copy, Debug, PartialEq, Eq, Deserialize, strum::AsRefStr)]
#[strum(serialize_all = "lowercase")]
pub enum SkillKind {
    Safety,
    Tactic,
    Mate,
    Ending,
    Opening,
}

#[derive(Debug, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Skill {
    /// Permanent: the log and homework name it.
    pub id: String,
    pub kind: SkillKind,
    pub grade: u8,
    pub lesson: String,
    pub title: Text,
    /// How to go about it, in a sentence.
    pub method: Text,
    /// A puzzle with this theme is practice of it, and a mistake with this cause counts against it.
    #[serde(default)]
    pub theme: Option<Theme>,
    /// The ids of the other causes that count against it.
    #[serde(default)]
    causes: Vec<String>,
    /// What ends a position of an ending.
    #[serde(default)]
    pub finish: Option<Finish>,
}

impl Skill {
    pub fn has_puzzles(&self) -> bool {
        matches!(self.kind, SkillKind::Safety | SkillKind::Tactic | SkillKind::Mate)
    }
}

pub fn all() -> &'static [Skill] {
    static SKILLS: LazyLock<Vec<Skill>> =
        LazyLock::new(|| super::from_ron(include_str!("../../assets/skills.ron")).expect("the skills are tested"));
    &SKILLS
}

pub fn by_id(id: &str) -> Option<&'static Skill> {
    all().iter().find(|skill| skill.id == id)
}

/// `None` for a difference, which is a skill of its own, and for a cause that only a lesson can help against.
pub fn against(cause: Cause) -> Option<&'static Skill> {
    let id = cause.id();
    all().iter().find(|skill| skill.theme.map(Cause::Theme) == Some(cause) || skill.causes.contains(&id))
}

/// The id that `--drill` takes.
pub fn drill_against(cause: Cause) -> Option<&'static str> {
    match cause {
        Cause::Habit(difference) => Some(difference.id()),
        _ => against(cause).map(|skill| skill.id.as_str()),
    }
}

/// The one skill that a puzzle is about.
pub fn of_themes(themes: Themes) -> Option<&'static Skill> {
    let of_theme = |theme| all().iter().find(|skill| skill.theme == Some(theme));
    if themes.contains(Theme::DefensiveMove) {
        of_theme(Theme::DefensiveMove)
    } else {
        themes.iter().find_map(of_theme)
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::coach::{PlainCause, SlowHabit};
    use crate::content::lesson::Curriculum;
    use strum::VariantArray;

    #[test]
    fn every_skill_has_a_lesson_and_three_languages() {
        let curriculum = Curriculum::built_in();
        assert!(all().len() >= 30);
        for skill in all() {
            assert!(curriculum.lesson(&skill.lesson).is_some(), "{}", skill.id);
            assert!(skill.causes.iter().all(|id| Cause::from_id(id).is_some()), "{}", skill.id);
            assert_eq!(skill.finish.is_some(), skill.kind == SkillKind::Ending);
            for text in [&skill.title, &skill.method] {
                assert!(![&text.en, &text.hans, &text.hant].contains(&&String::new()), "{}", skill.id);
            }
        }
    }

    #[test]
    fn only_two_causes_have_no_skill() {
        let themes = Theme::VARIANTS.iter().map(|&theme| Cause::Theme(theme));
        let plain = PlainCause::VARIANTS.iter().map(|&cause| Cause::Plain(cause));
        let slow = SlowHabit::VARIANTS.iter().map(|&habit| Cause::SlowHabit(habit));
        let untrained = themes.chain(plain).chain(slow).filter(|&cause| against(cause).is_none());
        assert_eq!(untrained.map(Cause::id).collect::<Vec<_>>(), ["pawn-structure", "piece-activity"]);
    }
}
