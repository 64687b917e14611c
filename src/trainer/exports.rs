//! What goes out: games, pictures, tables, and puzzles for pupils. No export changes anything.

use super::Trainer;
use super::classroom::puzzle_sheet;
use super::event::{Delivery, Effect};
use crate::activity::Blind;
use crate::activity::sandbox::Opponent;
use crate::art;
use crate::content::puzzle::{Puzzle, pack};
use crate::i18n::{Msg, say};
use crate::link::Homework;
use crate::notation::{fold, pgn};
use crate::storage::{Profile, profiles};

const SQUARE_PIXELS: u32 = 100;

#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Export {
    /// Of the game or record on show.
    Game,
    Diagram,
    /// Of the pass on show.
    GradeCard,
    Library,
    ClassTable,
    Pack(Vec<Puzzle>),
    Sheet(Vec<Puzzle>),
    Homework(Homework),
    /// The receipts on show, as a table.
    Marks,
}

impl Export {
    fn file_name(&self) -> &'static str {
        match self {
            Export::Game => "game.pgn",
            Export::Diagram => "position.png",
            Export::GradeCard => "xinghua-grade.png",
            Export::Library => "xinghua-games.pgn",
            Export::ClassTable => "xinghua-class.csv",
            Export::Pack(_) => "puzzles.ron",
            Export::Sheet(_) => "puzzles.html",
            Export::Homework(_) => "homework.txt",
            Export::Marks => "xinghua-homework.csv",
        }
    }
}

impl Trainer {
    pub(super) fn export(&mut self, export: &Export, delivery: Delivery) {
        let Some(bytes) = self.contents_of(export) else { return };
        self.cx.effects.push(match delivery {
            Delivery::File if *export == Export::GradeCard => {
                Effect::Share { name: export.file_name().to_owned(), bytes }
            }
            Delivery::File => Effect::Save { name: export.file_name().to_owned(), bytes },
            Delivery::Text => Effect::Copy(String::from_utf8_lossy(&bytes).into_owned()),
        });
    }

    fn contents_of(&mut self, export: &Export) -> Option<Vec<u8>> {
        let pieces = self.settings().pieces;
        Some(match export {
            Export::Game | Export::Diagram if !self.may_export() => return None,
            Export::Game => {
                let view = self.game_view()?;
                pgn::write_standard(&view.viewer().with_drawings(view.record())).into()
            }
            Export::Diagram => art::diagram_png(&self.game_view()?.view(), pieces, SQUARE_PIXELS),
            Export::GradeCard => art::card_png(&self.grades().card()?),
            Export::Library => self.library_as_pgn().into(),
            Export::ClassTable => self.class_table()?,
            Export::Pack(puzzles) => pack::write(puzzles).into(),
            Export::Sheet(puzzles) => puzzle_sheet(puzzles, pieces, self.texts()).into(),
            Export::Homework(homework) => format!("{}\n{}\n", homework.title(), self.site().link_to(homework)).into(),
            Export::Marks => {
                let class = self.classroom().class()?;
                spreadsheet(&self.classroom().marks_table(class.receipts, class.homework))
            }
        })
    }

    /// A game under way on Lichess stays here, and so does one under a blindfold. The learner is told how many.
    fn library_as_pgn(&mut self) -> String {
        let mut text = String::new();
        let mut left_out = 0;
        for listing in self.games().library().filter(|listing| listing.is_shown()) {
            let Some(saved) = self.games().saved_game(listing) else { continue };
            let Some(record) = saved.record() else { continue };
            let is_secret =
                saved.setup.is_some_and(|setup| setup.opponent == Opponent::Lichess || setup.blind != Blind::Off);
            if is_secret && saved.is_in_progress(&record) {
                left_out += 1;
            } else {
                text += &pgn::write_standard(&record);
            }
        }
        if left_out > 0 {
            self.cx.tell(say!(self.texts(), Msg::LibraryLeftOut, count = left_out));
        }
        text
    }

    /// Every profile as a row. With one that cannot be read there is no table, since a pupil would be missing from it.
    fn class_table(&self) -> Option<Vec<u8>> {
        let store = &self.cx.store;
        let mut rows = Vec::new();
        for folder in store.or_report(profiles::folders(store))? {
            if let Some(profile) = store.or_report(profiles::in_folder(store, &folder))? {
                rows.push(self.class_row(&profile));
            }
        }
        rows.sort();
        let columns = [
            Msg::ColumnProfile,
            Msg::ColumnPoints,
            Msg::ColumnRating,
            Msg::ColumnSolved,
            Msg::ColumnSteps,
            Msg::ColumnWeak,
        ];
        let mut heads: Vec<String> = columns.into_iter().map(|msg| self.texts().get(msg)).collect();
        heads.extend(self.curriculum().lessons.iter().map(|lesson| self.texts().of(&lesson.title)));
        rows.insert(0, heads);
        Some(spreadsheet(&rows))
    }

    fn class_row(&self, profile: &Profile) -> Vec<String> {
        let progress = profile.progress();
        let weak: Vec<String> = progress.mastery.weak().iter().map(|difference| self.texts().of(difference)).collect();
        let mut row = vec![
            self.label_of(profile.name()),
            progress.points().to_string(),
            progress.rating().to_string(),
            progress.puzzles_solved().to_string(),
            progress.steps_done().to_string(),
            weak.join(" / "),
        ];
        for lesson in &self.curriculum().lessons {
            row.push(progress.stars(lesson).map(|stars| stars.to_string()).unwrap_or_default());
        }
        row
    }
}

/// So that a spreadsheet takes it for no formula.
fn as_plain_cell(cell: &str) -> String {
    let is_formula = fold(cell).trim_start().starts_with(['=', '+', '-', '@']) || cell.starts_with(['\t', '\r']);
    if is_formula { format!("'{cell}") } else { cell.to_owned() }
}

/// The byte order mark makes Excel read it as UTF-8.
pub fn spreadsheet(rows: &[Vec<String>]) -> Vec<u8> {
    let mut writer = csv::WriterBuilder::new()
        .flexible(true)
        .terminator(csv::Terminator::CRLF)
        .quote_style(csv::QuoteStyle::NonNumeric)
        .from_writer("\u{feff}".as_bytes().to_vec());
    for row in rows {
        // Writing to memory cannot fail.
        let _ = writer.write_record(row.iter().map(|cell| as_plain_cell(cell)));
    }
    writer.into_inner().unwrap_or_default()
}
