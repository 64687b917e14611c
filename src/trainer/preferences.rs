//! The device's settings as they hold for this run, and the texts that follow from them.

use crate::content::lesson::PieceStyle;
use crate::i18n::Texts;
use crate::learner::{Language, Settings};
use crate::storage::{Store, settings};

/// The command line's choices, which outrank the stored ones for this run.
#[derive(Clone, Copy)]
pub struct Overrides {
    pub language: Option<Language>,
    pub pieces: Option<PieceStyle>,
}

pub struct Preferences {
    overrides: Overrides,
    stored: Settings,
    in_force: Settings,
    texts: Texts,
}

impl Preferences {
    pub fn new(stored: Settings, overrides: Overrides) -> Preferences {
        let in_force = Settings {
            language: overrides.language.or(stored.language),
            pieces: overrides.pieces.unwrap_or(stored.pieces),
            ..stored.clone()
        };
        Preferences { overrides, stored, texts: texts_for(&in_force), in_force }
    }

    pub fn settings(&self) -> &Settings {
        &self.in_force
    }

    pub fn texts(&self) -> &Texts {
        &self.texts
    }

    pub fn into_texts(self) -> Texts {
        self.texts
    }

    /// For settings that have been read again.
    pub fn adopt(&mut self, stored: Settings) {
        *self = Preferences::new(stored, self.overrides);
    }

    /// An override is not stored, unless the learner has changed that setting since.
    pub fn change(&mut self, store: &Store, new: Settings) {
        let mut stored = new.clone();
        if new.language == self.in_force.language {
            stored.language = self.stored.language;
        }
        if new.pieces == self.in_force.pieces {
            stored.pieces = self.stored.pieces;
        }
        settings::save(store, &stored);
        self.stored = stored;
        self.texts = texts_for(&new);
        self.in_force = new;
    }
}

pub fn texts_for(settings: &Settings) -> Texts {
    let mut texts = Texts::new(settings.language.unwrap_or_else(Language::of_system));
    texts.notation = settings.notation;
    texts.discs = settings.pieces != PieceStyle::Figures;
    texts
}
