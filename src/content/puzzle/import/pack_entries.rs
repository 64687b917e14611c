//! Finds each `(…)` in the list of a RON pack, however it is laid out, so that one bad puzzle costs only itself.

use super::error::Rejection;
use super::row::{NumberedRow, PuzzleRow, RowStart};
use crate::content::from_ron;
use crate::content::puzzle::Puzzle;
use crate::notation::Limit;

#[derive(Default)]
pub struct Entries {
    in_list: bool,
    /// How many parentheses are open.
    depth: usize,
    open: Option<OpenEntry>,
}

/// An entry whose closing parenthesis has not come yet.
struct OpenEntry {
    first_line: usize,
    text: String,
}

impl OpenEntry {
    fn parse(self) -> NumberedRow {
        let parsed = match from_ron::<Puzzle>(&self.text) {
            Ok(claimed) => Ok(PuzzleRow { claimed, start: RowStart::Stated }),
            Err(error) => Err(Rejection::Syntax(error.code.to_string())),
        };
        NumberedRow { line: self.first_line, parsed }
    }
}

impl Entries {
    /// Gives the entries that end on this line.
    pub fn read_line(&mut self, text: &str, line: usize) -> Vec<NumberedRow> {
        let mut rows = Vec::new();
        let is_too_long = self.open.as_ref().is_some_and(|entry| Limit::Row.check(entry.text.len()).is_err());
        if text.starts_with('(') || is_too_long {
            rows.extend(self.reject_unclosed());
        }
        let mut in_string = false;
        let mut escaped = false;
        for (offset, c) in text.char_indices() {
            if in_string {
                in_string = escaped || c != '"';
                escaped = !escaped && c == '\\';
            } else {
                match c {
                    '"' => in_string = true,
                    '/' if text[offset..].starts_with("//") => break,
                    '[' => self.in_list = true,
                    '(' if self.in_list => {
                        self.depth += 1;
                        self.open.get_or_insert(OpenEntry { first_line: line, text: String::new() });
                    }
                    ')' => self.depth = self.depth.saturating_sub(1),
                    _ => {}
                }
            }
            if let Some(entry) = &mut self.open {
                entry.text.push(c);
            }
            if self.depth == 0
                && let Some(entry) = self.open.take()
            {
                rows.push(entry.parse());
            }
        }
        rows
    }

    /// Gives up on the entry that is still open, if there is one.
    pub fn reject_unclosed(&mut self) -> Option<NumberedRow> {
        self.depth = 0;
        let entry = self.open.take()?;
        Some(NumberedRow::rejected(entry.first_line, Rejection::Missing(")")))
    }
}
