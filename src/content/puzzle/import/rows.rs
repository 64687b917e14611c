//! Cuts a puzzle file into rows and says what each claims. The first row that looks like a puzzle tells the format;
//! titles above it and empty rows are passed over.

use super::epd;
use super::error::{ImportError, Rejection};
use super::pack_entries::Entries;
use super::row::{NumberedRow, RowStep};
use super::table::CsvLayout;
use crate::content::declared_format;
use crate::content::puzzle::pack;
use crate::notation::{Limit, fold, is_blank};
use std::collections::VecDeque;
use std::io::{BufRead, Read};

/// So many bytes without a row count as one more barren line.
const BYTES_PER_BARREN_LINE: usize = 64;

/// A quote that is not closed within so many lines was a slip, and those lines are rows of their own.
const MOST_LINES_IN_A_ROW: usize = 20;

enum Format {
    Csv(CsvLayout),
    Epd,
    Pack(Entries),
}

impl Format {
    /// By a line that is no header.
    fn detect(text: &str) -> Option<Format> {
        if text.contains("puzzles:") {
            Some(Format::Pack(Entries::default()))
        } else if let Some(layout) = CsvLayout::from_row(text) {
            Some(Format::Csv(layout))
        } else if epd::starts_with_fen(text) {
            Some(Format::Epd)
        } else {
            None
        }
    }
}

pub struct Rows<R> {
    source: R,
    line: usize,
    /// The lines since the last row.
    barren: usize,
    /// The rest of a line that was too long is being passed.
    in_long_line: bool,
    format: Option<Format>,
    /// The lines, each with its number, of a table's row whose quoted cell is still open.
    open_row: Vec<(usize, String)>,
    ready: VecDeque<NumberedRow>,
}

impl<R: BufRead> Rows<R> {
    pub fn new(source: R) -> Self {
        Rows {
            source,
            line: 0,
            barren: 0,
            in_long_line: false,
            format: None,
            open_row: Vec::new(),
            ready: VecDeque::new(),
        }
    }

    /// Returns false once the file has nothing more to give.
    fn read_line(&mut self) -> Result<bool, ImportError> {
        let mut bytes = Vec::new();
        (&mut self.source).take(Limit::Row.max() as u64 + 1).read_until(b'\n', &mut bytes)?;
        if bytes.is_empty() {
            return self.reach_end();
        }
        self.barren += 1 + bytes.len() / BYTES_PER_BARREN_LINE;
        Limit::Barren.check(self.barren).map_err(ImportError::Limit)?;
        let is_long = Limit::Row.check(bytes.strip_suffix(b"\n").unwrap_or(&bytes).len()).is_err();
        let continues_long_line = self.in_long_line;
        self.in_long_line = is_long;
        if continues_long_line {
            return Ok(true);
        }
        self.line += 1;
        if is_long {
            self.ready.push_back(NumberedRow::rejected(self.line, Rejection::Limit(Limit::Row)));
        } else {
            // A tab may be a separator, so it is not trimmed.
            self.parse_line(String::from_utf8_lossy(&bytes).trim_matches(|c| c != '\t' && is_blank(c)))?;
        }
        Ok(true)
    }

    /// Returns whether the end of the file gave one more row.
    fn reach_end(&mut self) -> Result<bool, ImportError> {
        if !self.open_row.is_empty() {
            self.split_open_row();
            return Ok(true);
        }
        // The format that is left in its place has nothing to report, so asking again only ends the rows.
        let format = self.format.replace(Format::Epd).ok_or(ImportError::Unrecognised)?;
        if let Format::Pack(mut entries) = format
            && let Some(row) = entries.reject_unclosed()
        {
            self.ready.push_back(row);
            return Ok(true);
        }
        Ok(false)
    }

    fn split_open_row(&mut self) {
        let Some(Format::Csv(layout)) = &self.format else { return };
        for (line, text) in self.open_row.drain(..).filter(|(_, text)| !is_comment_or_empty(text)) {
            self.ready.push_back(NumberedRow { line, parsed: layout.row(&text) });
        }
    }

    /// Returns whether the line belongs to a row of several lines.
    fn gather_row(&mut self, text: &str) -> bool {
        let Some(Format::Csv(layout)) = &self.format else { return false };
        if self.open_row.is_empty() && (is_comment_or_empty(text) || !layout.is_open_at_end(text)) {
            return false;
        }
        let has_position = |text: &str| text.matches('/').count() >= 7;
        if has_position(text) && self.open_row.iter().any(|(_, earlier)| has_position(earlier)) {
            self.split_open_row();
            return self.gather_row(text);
        }
        self.open_row.push((self.line, text.to_owned()));
        let joined = self.open_row.iter().map(|(_, text)| text.as_str()).collect::<Vec<_>>().join(" ");
        if !layout.is_open_at_end(&joined) {
            self.ready.push_back(NumberedRow { line: self.open_row[0].0, parsed: layout.row(&joined) });
            self.open_row.clear();
        } else if self.open_row.len() >= MOST_LINES_IN_A_ROW {
            self.split_open_row();
        }
        true
    }

    fn parse_line(&mut self, text: &str) -> Result<(), ImportError> {
        if self.gather_row(text) {
            return Ok(());
        }
        if is_comment_or_empty(text) {
            return Ok(());
        }
        if let Some(version) = declared_format(text)
            && version > pack::FORMAT
        {
            return Err(ImportError::NewerFormat(version));
        }
        if !matches!(self.format, Some(Format::Pack(_)))
            && let Some(layout) = CsvLayout::from_header(text)
        {
            self.format = Some(Format::Csv(layout));
            return Ok(());
        }
        if self.format.is_none() {
            self.format = Format::detect(text);
        }
        let line = self.line;
        match &mut self.format {
            None if looks_like_a_lichess_row(text) => {
                self.ready.push_back(NumberedRow::rejected(line, Rejection::Missing("FEN")));
            }
            None => {}
            Some(Format::Csv(layout)) => self.ready.push_back(NumberedRow { line, parsed: layout.row(text) }),
            Some(Format::Epd) => self.ready.push_back(NumberedRow { line, parsed: Ok(epd::row(&fold(text))) }),
            Some(Format::Pack(entries)) => self.ready.extend(entries.read_line(text, line)),
        }
        Ok(())
    }
}

impl<R: BufRead> Iterator for Rows<R> {
    type Item = RowStep;

    fn next(&mut self) -> Option<RowStep> {
        if self.ready.is_empty() {
            match self.read_line() {
                Ok(true) => {}
                Ok(false) => return None,
                Err(error) => return Some(Err(error)),
            }
        }
        let row = self.ready.pop_front();
        if row.is_some() {
            self.barren = 0;
        }
        Some(Ok(row))
    }
}

fn is_comment_or_empty(text: &str) -> bool {
    text.starts_with('#') || text.starts_with("//") || text.chars().all(|c| is_blank(c) || ",;|\"".contains(c))
}

/// Such a line is a row with a broken FEN rather than a title.
fn looks_like_a_lichess_row(text: &str) -> bool {
    text.matches([',', ';', '\t']).count() >= 7 && text.contains('/')
}

pub fn tells_of_puzzles(line: &str) -> bool {
    if CsvLayout::from_header(line).is_some() {
        return true;
    }
    match Format::detect(line) {
        Some(Format::Epd) => epd::has_solution(line),
        Some(Format::Csv(_) | Format::Pack(_)) => true,
        None => false,
    }
}
