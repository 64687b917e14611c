//! The computer's settings.

use crate::content::lesson::PieceStyle;
use crate::notation::Notation;
use serde::{Deserialize, Serialize};

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, Serialize, Deserialize, clap::ValueEnum)]
pub enum Language {
    #[value(name = "en")]
    English,
    #[value(name = "zh-Hans")]
    Simplified,
    #[value(name = "zh-Hant")]
    Traditional,
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub enum ColourTheme {
    #[default]
    Light,
    Dark,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(default)]
pub struct Settings {
    pub format: u32,
    /// `None` follows the system.
    pub language: Option<Language>,
    /// The first start's two questions have been answered.
    pub welcomed: bool,
    pub from_chess: bool,
    /// The name of the profile in use and, since two may share a name, its folder.
    pub profile: String,
    pub profile_folder: String,
    pub pieces: PieceStyle,
    /// The course's later games turn some pieces into figures.
    pub course_figures: bool,
    /// `None` follows the language.
    pub notation: Option<Notation>,
    pub theme: ColourTheme,
    /// In per cent.
    pub text_size: u16,
    pub reduced_motion: bool,
    pub muted: bool,
    /// What a day's plan may take.
    pub minutes: u16,
    /// The program of an outside UCI engine.
    pub engine: String,
    /// The address of the site, for the links that a desktop makes.
    pub site: String,
    /// The learner has been told that the browser may clear its storage.
    pub storage_advised: bool,
}

impl Default for Settings {
    fn default() -> Settings {
        Settings {
            format: 1,
            language: None,
            welcomed: false,
            from_chess: false,
            profile: String::new(),
            profile_folder: String::new(),
            pieces: PieceStyle::Discs,
            course_figures: true,
            notation: None,
            theme: ColourTheme::Light,
            text_size: 100,
            reduced_motion: false,
            muted: false,
            minutes: 20,
            engine: String::new(),
            site: String::new(),
            storage_advised: false,
        }
    }
}

impl Settings {
    /// Those on offer for a day's plan. The least holds any one thing of a plan.
    pub const MINUTES: [u16; 5] = [10, 20, 30, 45, 60];

    /// What a backup carries.
    pub fn portable(&self) -> Settings {
        Settings::default().with_portable(self)
    }

    /// These settings, with those of another device's that are not about the device. The engine is a program that gets
    /// run, so no file may name one.
    pub fn with_portable(self, other: &Settings) -> Settings {
        Settings {
            format: self.format,
            welcomed: self.welcomed || other.welcomed,
            language: other.language.or(self.language),
            profile: self.profile,
            profile_folder: self.profile_folder,
            engine: self.engine,
            storage_advised: self.storage_advised,
            ..other.clone()
        }
    }
}
