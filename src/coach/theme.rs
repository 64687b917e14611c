//! The names of tactical ideas, and sets of them.

use serde::{Deserialize, Serialize};

/// In the order in which they explain best. The names are Lichess's.
#[derive(
    Clone,
    Copy,
    Debug,
    PartialEq,
    Eq,
    Hash,
    Serialize,
    Deserialize,
    strum::AsRefStr,
    strum::EnumString,
    strum::VariantArray,
)]
#[serde(rename_all = "camelCase")]
#[strum(serialize_all = "camelCase")]
pub enum Theme {
    BackRankMate,
    MateIn1,
    MateIn2,
    MateIn3,
    DiscoveredAttack,
    Fork,
    Skewer,
    Pin,
    TrappedPiece,
    CapturingDefender,
    Attraction,
    Deflection,
    Intermezzo,
    Promotion,
    AdvancedPawn,
    ExposedKing,
    HangingPiece,
    Sacrifice,
    DefensiveMove,
}

impl Theme {
    /// Those that are taught, and can be chosen. The index of imported puzzles stores these positions.
    pub const TACTICS: [Theme; 9] = [
        Theme::Fork,
        Theme::Pin,
        Theme::Skewer,
        Theme::DiscoveredAttack,
        Theme::HangingPiece,
        Theme::TrappedPiece,
        Theme::Deflection,
        Theme::Attraction,
        Theme::CapturingDefender,
    ];

    /// Whether learners are told of it by name.
    pub fn is_named(self) -> bool {
        Theme::TACTICS.contains(&self) || matches!(self, Theme::Intermezzo | Theme::Promotion | Theme::Sacrifice)
    }
}

/// Stored as a list of names, of which unknown ones are passed over.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[serde(from = "Vec<String>", into = "Vec<String>")]
pub struct Themes(u32);

impl Themes {
    pub fn contains(self, theme: Theme) -> bool {
        self.0 >> theme as u32 & 1 == 1
    }

    pub fn is_empty(&self) -> bool {
        self.0 == 0
    }

    pub fn iter(self) -> impl Iterator<Item = Theme> {
        <Theme as strum::VariantArray>::VARIANTS.iter().copied().filter(move |&theme| self.contains(theme))
    }

    pub fn named(self) -> impl Iterator<Item = Theme> {
        self.iter().filter(|theme| theme.is_named())
    }
}

impl FromIterator<Theme> for Themes {
    fn from_iter<I: IntoIterator<Item = Theme>>(themes: I) -> Themes {
        Themes(themes.into_iter().fold(0, |set, theme| set | 1 << theme as u32))
    }
}

impl From<Vec<String>> for Themes {
    fn from(names: Vec<String>) -> Themes {
        names.iter().filter_map(|name| name.parse().ok()).collect()
    }
}

impl From<Themes> for Vec<String> {
    fn from(themes: Themes) -> Vec<String> {
        themes.iter().map(|theme| theme.as_ref().to_owned()).collect()
    }
}
