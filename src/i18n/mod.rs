//! Typed values to text, through Fluent. Nothing below this module words a message.

mod board;
mod coaching;
mod drills;
mod faults;
mod findings;
mod grades;
mod insights;
mod notes;
mod people;
mod prompts;
mod rules;
#[cfg(test)]
mod tests;

use crate::content::lesson::Text;
use crate::learner::Language;
use crate::notation::{Notation, Script, rewrite_moves, write_move};
use crate::rules::{Move, Position, Rules};
pub use board::mark_name;
pub use drills::minutes;
pub use fluent_bundle::FluentValue;
use fluent_bundle::{FluentArgs, FluentBundle, FluentResource};
pub use rules::role_name;

// `Msg`, which `scripts/messages.rs` writes.
include!(concat!(env!("OUT_DIR"), "/messages.rs"));

/// `say!(texts, Msg::MateIn, count = 2)`.
macro_rules! say {
    ($texts:expr, $msg:expr $(, $name:ident = $value:expr)* $(,)?) => {
        $texts.message($msg, &[$((stringify!($name), $crate::i18n::FluentValue::from($value))),*])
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
        match self {
            Language::English => "en",
            Language::Simplified => "zh-Hans",
            Language::Traditional => "zh-Hant",
        }
    }

    /// What its own speakers call it.
    pub fn name(self) -> &'static str {
        match self {
            Language::English => "English",
            Language::Simplified => "简体中文",
            Language::Traditional => "繁體中文",
        }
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

    pub fn message(&self, msg: Msg, arguments: &[(&'static str, FluentValue)]) -> String {
        let pattern = self.bundle.get_message(msg.id()).and_then(|message| message.value());
        let Some(pattern) = pattern else { return msg.id().to_owned() };
        let arguments: FluentArgs = arguments.iter().cloned().collect();
        self.bundle.format_pattern(pattern, Some(&arguments), &mut Vec::new()).into_owned()
    }

    pub fn get(&self, msg: Msg) -> String {
        self.message(msg, &[])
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
        let is_chinese = self.language != Language::English;
        match self.notation {
            Some(Notation::Letters | Notation::Figures) if is_chinese && rules == Rules::Xiangqi => Notation::Chinese,
            Some(chosen) => chosen,
            None if is_chinese => Notation::Chinese,
            None => Notation::Letters,
        }
    }

    pub fn mv(&self, position: &Position, mv: Move) -> String {
        write_move(position, mv, self.notation(position.rules()), self.script())
    }

    /// Moves in a row, as far as they are legal.
    pub fn line(&self, start: &Position, line: &[Move]) -> String {
        let mut position = start.clone();
        let mut written = Vec::new();
        for &mv in line {
            let Some(next) = position.after(mv) else { break };
            written.push(self.mv(&position, mv));
            position = next;
        }
        written.join("  ")
    }
}

/// A missing translation falls back to the nearest language that has one. Moves follow the learner's notation.
impl Worded for Text {
    fn words(&self, texts: &Texts) -> String {
        let Text { en, hans, hant } = self;
        let nearest = match texts.language {
            Language::English => [en, hans, hant],
            Language::Simplified => [hans, hant, en],
            Language::Traditional => [hant, hans, en],
        };
        let words = nearest.into_iter().find(|words| !words.trim().is_empty());
        rewrite_moves(words.map_or("", String::as_str), texts.notation(Rules::Fide), texts.script())
    }
}
