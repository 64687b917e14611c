//! Typed values to text, through Fluent. Nothing below this module words a message.

mod coaching;
mod faults;
mod notes;
mod people;
mod rules;
#[cfg(test)]
mod tests;

use crate::content::lesson::Text;
use crate::learner::Language;
use crate::notation::{Notation, Script, write_move};
use crate::rules::{Move, Position, Rules};
pub use fluent_bundle::FluentValue;
use fluent_bundle::{FluentArgs, FluentBundle, FluentResource};

/// `say!(texts, "key", name = value)`.
macro_rules! say {
    ($texts:expr, $key:expr $(, $name:ident = $value:expr)* $(,)?) => {
        $texts.message($key, &[$((stringify!($name), $crate::i18n::FluentValue::from($value))),*])
    };
}
pub(crate) use say;

/// A value that can be put into words.
pub trait Worded {
    fn words(&self, texts: &Texts) -> String;
}

pub struct Texts {
    pub language: Language,
    /// How moves are shown; `None` follows the language.
    pub notation: Option<Notation>,
    /// Whether the pieces are seen as discs, so that their FIDE names need the disc's character beside them.
    pub discs: bool,
    bundle: FluentBundle<FluentResource>,
}

impl Language {
    pub const ALL: [Language; 3] = [Language::Simplified, Language::Traditional, Language::English];

    pub fn of_system() -> Language {
        sys_locale::get_locales().next().map_or(Language::English, |tag| Language::of_tag(&tag))
    }

    fn of_tag(tag: &str) -> Language {
        let tag = tag.to_lowercase();
        let parts: Vec<&str> = tag.split(['-', '_', '.']).collect();
        match parts[0] {
            "zh" if parts.contains(&"hans") => Language::Simplified,
            "zh" | "yue" if parts.iter().any(|part| ["hant", "tw", "hk", "mo", "yue"].contains(part)) => {
                Language::Traditional
            }
            "zh" => Language::Simplified,
            _ => Language::English,
        }
    }

    pub fn tag(self) -> &'static str {
        ["en", "zh-Hans", "zh-Hant"][self as usize]
    }

    /// Its name in itself.
    pub fn name(self) -> &'static str {
        ["English", "简体中文", "繁體中文"][self as usize]
    }

    fn source(self) -> &'static str {
        match self {
            Language::English => include_str!("../../assets/locales/en.ftl"),
            Language::Simplified => include_str!("../../assets/locales/zh-Hans.ftl"),
            Language::Traditional => include_str!("../../assets/locales/zh-Hant.ftl"),
        }
    }
}

impl Texts {
    pub fn new(language: Language) -> Texts {
        let mut bundle = FluentBundle::new(language.tag().parse().into_iter().collect());
        bundle.set_use_isolating(false);
        let resource = FluentResource::try_new(language.source().to_owned());
        bundle.add_resource_overriding(resource.unwrap_or_else(|(readable, _)| readable));
        Texts { language, notation: None, discs: true, bundle }
    }

    pub fn message(&self, key: &str, arguments: &[(&'static str, FluentValue)]) -> String {
        let pattern = self.bundle.get_message(key).and_then(|message| message.value());
        debug_assert!(pattern.is_some() || !cfg!(test), "no message {key} in {:?}", self.language);
        let arguments: FluentArgs = arguments.iter().cloned().collect();
        pattern.map_or(key.to_owned(), |pattern| {
            self.bundle.format_pattern(pattern, Some(&arguments), &mut Vec::new()).into_owned()
        })
    }

    pub fn get(&self, key: &str) -> String {
        self.message(key, &[])
    }

    pub fn of(&self, value: &impl Worded) -> String {
        value.words(self)
    }

    /// Sentences in a row. Chinese puts no space between them.
    pub fn join(&self, sentences: impl IntoIterator<Item = String>) -> String {
        let sentences: Vec<String> = sentences.into_iter().filter(|sentence| !sentence.is_empty()).collect();
        sentences.join(if self.language == Language::English { " " } else { "" })
    }

    pub fn script(&self) -> Script {
        if self.language == Language::Traditional { Script::Traditional } else { Script::Simplified }
    }

    pub fn notation(&self, rules: Rules) -> Notation {
        match (self.notation, self.language, rules) {
            (
                Some(Notation::Letters | Notation::Figures),
                Language::Simplified | Language::Traditional,
                Rules::Xiangqi,
            ) => Notation::Chinese,
            (Some(chosen), ..) => chosen,
            (None, Language::English, _) => Notation::Letters,
            (None, ..) => Notation::Chinese,
        }
    }

    pub fn mv(&self, position: &Position, mv: Move) -> String {
        write_move(position, mv, self.notation(position.rules()), self.script())
    }

    /// Moves in a row, as far as they are legal.
    pub fn line(&self, start: &Position, line: &[Move]) -> String {
        let written = line.iter().scan(start.clone(), |position, &mv| {
            let next = position.after(mv)?;
            Some(self.mv(&std::mem::replace(position, next), mv))
        });
        written.collect::<Vec<_>>().join("  ")
    }
}

impl Worded for Text {
    fn words(&self, texts: &Texts) -> String {
        let Text { en, hans, hant } = self;
        let nearest = [[en, hans, hant], [hans, hant, en], [hant, hans, en]][texts.language as usize];
        nearest.into_iter().find(|words| !words.trim().is_empty()).cloned().unwrap_or_default()
    }
}

/// The key of a variant's message. Its last words are the variant's `strum` name: `SpecialMoves` is `special-moves`.
pub fn key_of(prefix: &str, variant: impl AsRef<str>) -> String {
    format!("{prefix}-{}", variant.as_ref())
}
