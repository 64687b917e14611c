//! What goes out: games, pictures, the class table, and puzzles for pupils.

use super::Trainer;
use crate::activity::sandbox::Opponent;
use crate::activity::{Blind, BoardView, Tone};
use crate::art;
use crate::content::puzzle::{Puzzle, offered, pack};
use crate::i18n::say;
use crate::link::Homework;
use crate::notation::pgn;
use crate::storage::{Listing, profiles};
use base64::Engine;

#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Export {
    /// Of the game or record on show.
    Game,
    Diagram,
    Library,
    ClassTable,
    Pack(Vec<Puzzle>),
    Sheet(Vec<Puzzle>),
    /// The link of the game by messages that is on the table. From then on its moves count as sent.
    GameLink,
    Homework(Homework),
    /// For the homework that was opened last.
    Receipt,
    /// The receipts on show, as a table.
    Marks,
}

impl Trainer {
    /// A name to suggest, which is never a user's text, and the contents. A blindfold game gives nothing away.
    pub fn export(&mut self, export: &Export) -> Option<(&'static str, Vec<u8>)> {
        let game_view = if self.may_export() { self.game_view() } else { None };
        Some(match export {
            Export::Game => {
                ("game.pgn", pgn::write_standard(&game_view?.viewer().with_drawings(game_view?.record())).into())
            }
            Export::Diagram => ("position.png", art::diagram_png(&game_view?.view(), self.settings.pieces, 100)),
            Export::Library => ("xinghua-games.pgn", self.library_as_pgn().into()),
            Export::ClassTable => ("xinghua-class.csv", self.class_table()?),
            Export::Pack(puzzles) => ("puzzles.ron", pack::write(puzzles).into()),
            Export::Sheet(puzzles) => ("puzzles.html", self.puzzle_sheet(puzzles).into()),
            Export::GameLink => ("game.txt", self.send_game_link()?.into()),
            Export::Homework(homework) => {
                ("homework.txt", format!("{}\n{}\n", homework.title(), self.site().link_to(homework)).into())
            }
            Export::Receipt => ("receipt.txt", self.hand_in()?.into()),
            Export::Marks => {
                let class = self.class()?;
                ("xinghua-homework.csv", spreadsheet(&self.marks_table(class.receipts, class.homework)))
            }
        })
    }

    /// A game under way on Lichess stays here, and so does one under a blindfold. The learner is told how many.
    fn library_as_pgn(&mut self) -> String {
        let mut text = String::new();
        let mut left_out = 0;
        for listing in self.library().filter(|listing: &&Listing| listing.is_shown()) {
            let Some(saved) = self.saved_game(listing) else { continue };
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
            self.tell(say!(self.texts, "library-left-out", count = left_out));
        }
        text
    }

    /// The puzzles for a teacher to choose from: the latest own and imported ones, then the built-in ones from the
    /// easiest.
    pub fn handout(&self) -> &[Puzzle] {
        &self.handout
    }

    pub(super) fn puzzles_to_choose(&mut self) -> Vec<Puzzle> {
        let first = self.read_puzzle_store(|puzzle_store| puzzle_store.count()).saturating_sub(2_000);
        let (mut own, mut built_in) = (
            self.read_puzzle_store(|puzzle_store| puzzle_store.page(first, 2_000)),
            offered().cloned().collect::<Vec<_>>(),
        );
        own.reverse();
        built_in.sort_by_key(|puzzle| puzzle.difficulty);
        own.into_iter()
            .chain(built_in)
            .filter(|puzzle| puzzle.source == Puzzle::OWN || self.filter().admits(puzzle))
            .collect()
    }

    /// Every profile as a row. With one that cannot be read there is no table, since a pupil would be missing from it.
    fn class_table(&self) -> Option<Vec<u8>> {
        let t = &self.texts;
        let columns = ["profile", "points", "rating", "solved", "steps", "weak"];
        let mut heads: Vec<String> = columns.iter().map(|column| t.get(&format!("column-{column}"))).collect();
        heads.extend(self.course.lessons.iter().map(|lesson| t.of(&lesson.title)));
        let mut rows = Vec::new();
        for folder in self.store.or_report(profiles::folders(&self.store))? {
            let Some(profile) = self.store.or_report(profiles::in_folder(&self.store, &folder))? else { continue };
            let progress = profile.progress();
            let weak: Vec<String> = progress.mastery.weak().iter().map(|difference| t.of(difference)).collect();
            let mut row = vec![
                self.label_of(profile.name()),
                progress.points().to_string(),
                progress.rating().to_string(),
                progress.puzzles_solved().to_string(),
                progress.steps_done().to_string(),
                weak.join(" / "),
            ];
            for lesson in &self.course.lessons {
                row.push(progress.stars(lesson).map(|stars| stars.to_string()).unwrap_or_default());
            }
            rows.push(row);
        }
        rows.sort();
        rows.insert(0, heads);
        Some(spreadsheet(&rows))
    }

    /// A page to print from any browser: six diagrams to a sheet, and the answers on a sheet of their own.
    fn puzzle_sheet(&self, puzzles: &[Puzzle]) -> String {
        let (t, mut tasks, mut answers) = (&self.texts, String::new(), String::new());
        let text = |words: String| words.replace('&', "&amp;").replace('<', "&lt;");
        for (number, (puzzle, (start, line))) in (1..).zip(puzzles.iter().filter_map(|it| Some((it, it.setting()?)))) {
            let mut view = BoardView::of(&start.diagram(), start.turn());
            if let Some(mv) = start.diagram().double_step() {
                view.point(mv, Tone::Plain);
            }
            let image = art::diagram_png(&view, self.settings.pieces, 64);
            let task = text(say!(t, "puzzle-title", side = t.side(start.rules(), start.turn()), task = t.of(puzzle)));
            let image = base64::engine::general_purpose::STANDARD.encode(image);
            tasks += &format!(
                "<figure><img alt=\"\" src=\"data:image/png;base64,{image}\"><figcaption>{number}. {task}</figcaption></figure>\n"
            );
            answers += &format!("<li>{}</li>\n", text(t.line(&start, &line)));
        }
        let page = include_str!("../../assets/sheet.html").replace("{language}", t.language.tag());
        let page = page
            .replace("{title}", &text(t.get("sheet-title")))
            .replace("{answers-title}", &text(t.get("sheet-answers")));
        page.replace("{answers}", &answers).replace("{tasks}", &tasks)
    }
}

/// No cell can be a formula, and the mark at the start makes Excel read it as UTF-8.
pub fn spreadsheet(rows: &[Vec<String>]) -> Vec<u8> {
    let as_text = |cell: &String| {
        let formula = crate::notation::fold(cell).trim_start().starts_with(['=', '+', '-', '@'])
            || cell.starts_with(['\t', '\r']);
        if formula { format!("'{cell}") } else { cell.clone() }
    };
    let builder = csv::WriterBuilder::new()
        .flexible(true)
        .terminator(csv::Terminator::CRLF)
        .quote_style(csv::QuoteStyle::NonNumeric)
        .from_writer("\u{feff}".as_bytes().to_vec());
    let written = rows.iter().fold(builder, |mut writer, row| {
        // Writing to memory cannot fail.
        let _ = writer.write_record(row.iter().map(as_text));
        writer
    });
    written.into_inner().unwrap_or_default()
}
