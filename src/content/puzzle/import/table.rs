//! Rows of a CSV: Lichess's puzzle file, or a teacher's table, as any spreadsheet saves it.

use super::collection::row_from_movetext;
use super::epd::starts_with_fen;
use super::error::Rejection;
use super::row::{PuzzleRow, RowStart};
use crate::content::puzzle::{Puzzle, PuzzleGoal};
use crate::notation::{fen, fold, is_blank};

const SEPARATORS: [u8; 4] = [b',', b';', b'\t', b'|'];

const FEN_HEADINGS: &[&str] = &["fen", "局面"];
const MOVES_HEADINGS: &[&str] = &["moves", "solution", "answer", "着法", "著法", "解法", "解答", "答案"];
const RATING_HEADINGS: &[&str] = &["rating", "difficulty", "难度", "難度", "等级分", "等級分"];
/// A teacher's smaller number is a mark on a scale of their own.
const LEAST_RATING: u16 = 100;

/// A table's separator, and the place of each column that is read.
pub struct CsvLayout {
    separator: u8,
    id: Option<usize>,
    fen: usize,
    moves: Option<usize>,
    rating: Option<usize>,
    themes: Option<usize>,
}

impl CsvLayout {
    /// `None` if this line is no header.
    pub fn from_header(text: &str) -> Option<CsvLayout> {
        // A header holds no FEN.
        if text.contains('/') {
            return None;
        }
        SEPARATORS.into_iter().find_map(|separator| CsvLayout::from_headings(&split_cells(text, separator), separator))
    }

    fn from_headings(cells: &[String], separator: u8) -> Option<CsvLayout> {
        if cells.len() < 2 {
            return None;
        }
        let headings: Vec<String> =
            cells.iter().map(|cell| fold(cell).replace([' ', '_'], "").to_lowercase()).collect();
        let column = |names: &[&str]| headings.iter().position(|heading| names.contains(&heading.as_str()));
        Some(CsvLayout {
            separator,
            id: column(&["puzzleid"]),
            fen: column(FEN_HEADINGS)?,
            moves: column(MOVES_HEADINGS),
            rating: column(RATING_HEADINGS),
            themes: column(&["themes"]),
        })
    }

    /// For a table with no header, by where this row has its FEN.
    pub fn from_row(text: &str) -> Option<CsvLayout> {
        SEPARATORS.into_iter().find_map(|separator| CsvLayout::from_cells(&split_cells(text, separator), separator))
    }

    fn from_cells(cells: &[String], separator: u8) -> Option<CsvLayout> {
        let fen_column = cells.iter().position(|cell| starts_with_fen(cell))?;
        if fen_column > 0 {
            // The columns of Lichess's file.
            return Some(CsvLayout {
                separator,
                id: Some(fen_column - 1),
                fen: fen_column,
                moves: Some(fen_column + 1),
                rating: Some(fen_column + 2),
                themes: Some(fen_column + 6),
            });
        }
        // A FEN that semicolons follow is EPD.
        if separator == b';' || cells.len() < 2 || fen::diagram(&cells[0]).is_err() {
            return None;
        }
        Some(CsvLayout { separator, id: None, fen: 0, moves: Some(1), rating: None, themes: None })
    }

    /// Whether the line ends within a quoted cell, which a spreadsheet does when the cell holds a line break.
    pub fn is_open_at_end(&self, text: &str) -> bool {
        let Some(opening) =
            text.rfind(&format!("{}\"", char::from(self.separator))).or(text.starts_with('"').then_some(0))
        else {
            return false;
        };
        text[opening..].matches('"').count() % 2 == 1 && text.matches('"').count() % 2 == 1
    }

    pub fn row(&self, text: &str) -> Result<PuzzleRow, Rejection> {
        let cells = split_cells(text, self.separator);
        let cell = |column: Option<usize>| cells.get(column?).map(|cell| fold(cell)).filter(|cell| !cell.is_empty());
        let id = cell(self.id);
        let themes = cell(self.themes);
        let fen = cell(Some(self.fen)).ok_or(Rejection::Missing("FEN"))?;
        let difficulty = match cell(self.rating) {
            // A teacher may write anything there, and the difficulty is then estimated.
            Some(text) if self.id.is_none() => {
                parse_rating(&text).ok().filter(|&rating| rating >= LEAST_RATING).unwrap_or(0)
            }
            Some(text) if !text.to_lowercase().ends_with("n/a") => parse_rating(&text)?,
            Some(_) | None => 0,
        };
        let moves = cell(self.moves).unwrap_or_default();
        if moves.is_empty() && id.is_some() {
            return Err(Rejection::Missing("Moves"));
        }

        let is_lichess = id.is_some() && self.rating.is_some();
        let words: Vec<&str> = moves.split_whitespace().collect();
        let is_uci = !moves.is_empty() && words.iter().all(|word| looks_like_uci(word));
        if is_uci && (is_lichess || words.len().is_multiple_of(2)) {
            let themes = themes.unwrap_or_default();
            let is_a_defence = themes.contains("equality") || themes.contains("defensiveMove");
            let claimed = Puzzle {
                id: id.map(|id| format!("lichess-{id:0>5}")).unwrap_or_default(),
                fen,
                line: words.into_iter().map(str::to_owned).collect(),
                aim: if is_a_defence { PuzzleGoal::Save } else { PuzzleGoal::Mate },
                mate_in: u8::from(themes.contains("mateIn")),
                difficulty,
                source: "lichess".to_owned(),
                ..Puzzle::default()
            };
            return Ok(PuzzleRow { claimed, start: RowStart::Late });
        }

        let mut row = row_from_movetext(&fen, &moves)?;
        row.claimed.difficulty = difficulty;
        if is_lichess && !moves.contains('.') && row.claimed.line.len().is_multiple_of(2) && themes.is_some() {
            row.start = RowStart::Late;
        }
        Ok(row)
    }
}

fn split_cells(text: &str, separator: u8) -> Vec<String> {
    if !text.contains('"') {
        return text.split(char::from(separator)).map(tidy_cell).collect();
    }
    let mut reader = csv::ReaderBuilder::new().has_headers(false).delimiter(separator).from_reader(text.as_bytes());
    let Some(record) = reader.records().flatten().next() else { return Vec::new() };
    // A spreadsheet that took the whole line for one cell has quoted it.
    let is_one_quoted_cell =
        record.iter().skip(1).all(str::is_empty) && text.starts_with('"') && record[0].len() + 2 <= text.len();
    if is_one_quoted_cell { split_cells(&record[0], separator) } else { record.iter().map(tidy_cell).collect() }
}

/// Takes off what a spreadsheet puts round a cell to keep it as text.
fn tidy_cell(cell: &str) -> String {
    cell.trim_matches(is_blank).trim_start_matches(['\'', '=']).trim_matches('"').to_owned()
}

/// A spreadsheet may write 1784 as `1,784`, `1.784`, `1 784` or `1784.00`.
fn parse_rating(text: &str) -> Result<u16, Rejection> {
    let whole = match text.rsplit_once(['.', ',']) {
        Some((whole, decimals)) if decimals.len() < 3 => whole,
        _ => text,
    };
    whole.replace([',', '.', ' ', '\''], "").parse::<u16>().map_err(|_| Rejection::Rating(text.to_owned()))
}

fn looks_like_uci(word: &str) -> bool {
    matches!(word.as_bytes(), [b'a'..=b'z' | b'A'..=b'H', b'0'..=b'9', b'a'..=b'w' | b'A'..=b'H', b'0'..=b'9', ..])
}
