//! Lessons and puzzles as data: their files, and the programs that make them.

pub mod drills;
pub mod grades;
pub mod lesson;
pub mod openings;
pub mod puzzle;
pub mod remedies;
pub mod repertoire;
pub mod skills;

/// Reads RON as our files write it, where an optional field needs no `Some(…)`.
pub fn from_ron<T: serde::de::DeserializeOwned>(text: &str) -> Result<T, ron::error::SpannedError> {
    ron::Options::default().with_default_extension(ron::extensions::Extensions::IMPLICIT_SOME).from_str(text)
}

/// The number after `format:`, read without knowing the rest of the format.
pub fn declared_format(text: &str) -> Option<u32> {
    let mut code_lines = text.lines().filter(|line| !line.trim_start().starts_with("//"));
    let (_, rest) = code_lines.find_map(|line| line.split_once("format:"))?;
    let digits = rest.trim_start().split(|c: char| !c.is_ascii_digit()).next()?;
    digits.parse().ok()
}
