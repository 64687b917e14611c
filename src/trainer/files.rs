//! What comes in: files, pasted text, and puzzles for the shelf.

use super::work::Work;
use super::{Destination, Screen, Trainer};
use crate::activity::Tick;
use crate::activity::editor::Editor;
use crate::content::puzzle::import::{ImportError, Report, StoredBatch, Wanted, holds_puzzles, import, is_pgn, store};
use crate::content::puzzle::{Puzzle, PuzzleKind, PuzzleStoreError};
use crate::i18n::say;
use crate::job::Job;
use crate::link;
use crate::notation::{decode, fen};
use crate::search::{SlicedTask, Solved};
use crate::storage::games::read_one;
use crate::storage::{Backup, Trouble};
use std::cell::{Ref, RefCell};
use std::io::{Cursor, Read};
use std::path::PathBuf;
use std::rc::Rc;

/// A file from a dialog, a drop or the command line.
pub struct IncomingFile {
    pub name: String,
    pub length: u64,
    pub contents: Box<dyn Read + Send + Sync>,
}

impl IncomingFile {
    pub fn open(path: &std::path::Path) -> std::io::Result<IncomingFile> {
        let file = std::fs::File::open(path)?;
        let name = path.file_name().unwrap_or_default().to_string_lossy().into_owned();
        Ok(IncomingFile { name, length: file.metadata()?.len(), contents: Box::new(file) })
    }

    pub fn of_bytes(name: String, bytes: Vec<u8>) -> IncomingFile {
        IncomingFile { name, length: bytes.len() as u64, contents: Box::new(Cursor::new(bytes)) }
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum FilePurpose {
    Games,
    Puzzles,
    Backup,
    /// With receipts in it.
    Chat,
    /// Whatever its contents, or else its name's ending, say.
    Any,
}

pub struct Import {
    length: u64,
    /// A teacher's pack is homework too.
    is_pack: bool,
    report: Rc<RefCell<Report>>,
    /// `None` once it has ended.
    task: Option<SlicedTask<Result<(), ImportError>>>,
}

impl Import {
    pub fn is_running(&self) -> bool {
        self.task.is_some()
    }

    pub fn report(&self) -> Ref<'_, Report> {
        self.report.borrow()
    }

    /// From 0 to 1.
    pub fn share_read(&self) -> f32 {
        self.report().bytes_read as f32 / self.length.max(1) as f32
    }
}

pub fn puzzle_store_set_aside(aside: PathBuf) -> Trouble {
    Trouble::Damaged { file: "puzzles.redb".to_owned(), aside: aside.display().to_string() }
}

impl Trainer {
    pub(super) fn open_file(&mut self, purpose: FilePurpose, mut file: IncomingFile) {
        let mut head = Vec::new();
        // A file that cannot be read fails again for whoever reads on, and is named there.
        let _ = (&mut file.contents).take(16 << 10).read_to_end(&mut head);
        let (text, ending) = (decode(&head), file.name.rsplit('.').next().unwrap_or_default().to_lowercase());
        let has_puzzles =
            holds_puzzles(&head) || (["csv", "tsv", "epd", "ron"].contains(&ending.as_str()) && !is_pgn(&text));
        file.contents = Box::new(Cursor::new(head).chain(file.contents));
        match purpose {
            FilePurpose::Chat => self.read_chat(file, true),
            _ if Backup::is_in(&text) && !is_pgn(&text) => self.read_backup(file),
            FilePurpose::Backup => self.read_backup(file),
            FilePurpose::Any if ending == "jsonl" => self.read_backup(file),
            _ if link::find(&text).next().is_some() && !is_pgn(&text) => self.read_chat(file, false),
            FilePurpose::Games | FilePurpose::Any if !has_puzzles => {
                self.open_games(file.name, file.contents, self.encoding)
            }
            _ => self.import_puzzles(file, text.contains("puzzles:")),
        }
    }

    pub(super) fn paste(&mut self, text: &str) {
        let is_fen = text.trim().lines().count() == 1
            && text.matches('/').count() >= 6
            && !text.contains('[')
            && read_one(text).is_none_or(|record| record.len() == 1);
        let file = IncomingFile::of_bytes(self.texts.get("games-pasted"), text.into());
        let target = if text.contains('#') && !is_pgn(text) { Destination::of_link(text) } else { Destination::Resume };
        let has_link = link::find(text).next().is_some();
        if self.take_token(text) {
            return;
        }
        if self.screen() == Screen::Class {
            self.collect(text);
        } else if (Backup::is_in(text) && !is_pgn(text)) || (self.screen() == Screen::Profiles && text.contains("XHB"))
        {
            self.read_backup(file);
        } else if has_link {
            self.open_sent(text).unwrap_or_else(|cause| self.tell(cause));
        } else if target != Destination::Resume {
            self.open(&target).unwrap_or_else(|cause| self.tell(cause));
        } else if !is_fen {
            self.open_games(file.name, file.contents, None);
        } else if self.screen() == Screen::Editor {
            match fen::diagram(text) {
                Ok(diagram) => self.session.editor = Some(Editor::new(diagram)),
                Err(error) => self.tell(self.texts.of(&error)),
            }
        } else if let Err(cause) = self.open_fen(text) {
            self.tell(cause);
        }
    }

    fn import_puzzles(&mut self, file: IncomingFile, is_pack: bool) {
        self.count_stored_puzzles();
        let (report, puzzle_store) = (Rc::<RefCell<Report>>::default(), self.puzzle_store.clone());
        let wanted = Wanted { kind: PuzzleKind::All, encoding: self.encoding, batch: 2_000 };
        let task = SlicedTask::new(|meter| import(file.contents, puzzle_store, wanted, Rc::clone(&report), meter));
        self.import = Some(Import { length: file.length, is_pack, report, task: Some(task) });
    }

    pub(super) fn tick_import(&mut self, tick: Tick) {
        let Some(Import { task: running @ Some(_), report, .. }) = &mut self.import else { return };
        let ending = running.as_mut().and_then(|task| task.run_until(tick.until));
        report.borrow_mut().faults.truncate(200);
        let Some(ending) = ending else { return };
        *running = None;
        if let Some(trouble) = Rc::clone(report).borrow().set_aside.clone().map(puzzle_store_set_aside) {
            self.tell(self.texts.of(&trouble));
        }
        self.count_stored_puzzles();
        if let Err(error) = ending {
            self.tell(self.texts.of(&error));
        } else if let Some(import) = self.import.as_ref().filter(|import| import.is_pack) {
            let (items, is_whole): (Vec<_>, _) =
                (import.report().first.iter().map(link::Item::of).collect(), import.report().rejected == 0);
            if let Some(homework) = link::Homework::new("", &items).ok().filter(|_| !items.is_empty()) {
                self.import.take_if(|_| is_whole);
                self.receive_homework(homework);
            }
        }
    }

    pub(super) fn stop_import(&mut self) {
        match &mut self.import {
            Some(Import { task: Some(task), is_pack, .. }) => {
                *is_pack = false;
                task.hurry();
            }
            _ => self.import = None,
        }
    }

    /// The imported and own puzzles, as they were last counted.
    pub fn stored_puzzle_count(&self) -> u64 {
        self.stored_puzzle_count
    }

    pub(super) fn count_stored_puzzles(&mut self) {
        self.stored_puzzle_count = self.read_puzzle_store(|puzzle_store| puzzle_store.count());
    }

    /// Scores stay, and count again if a puzzle comes back.
    pub(super) fn remove_puzzles(&mut self, own_too: bool) {
        self.count_stored_puzzles();
        let puzzle_store = self.puzzle_store.clone();
        self.work = Some(Work::RemovingPuzzles(Job::start(move || puzzle_store.clear(!own_too))));
    }

    pub(super) fn finish_removing_puzzles(&mut self, removed: Result<u64, PuzzleStoreError>) {
        match removed {
            Ok(count) => self.tell(say!(self.texts, "puzzles-removed", count = count)),
            Err(error) => self.tell(self.texts.of(&error)),
        }
        self.count_stored_puzzles();
        self.forget_removed_puzzle();
    }

    /// Saves the editor's position, once its mate is proved, and opens it.
    pub(super) fn save_own_puzzle(&mut self) {
        let Some(editor) = self.editor() else { return };
        let (Some(Solved::Mate { moves, line, .. }), Ok(start)) = (editor.answer(), editor.position()) else { return };
        let puzzle = Puzzle::new(Puzzle::OWN, &start, line);
        if puzzle.line.len() != usize::from(*moves) * 2 - 1 {
            return self.tell(self.texts.get("row-unproved"));
        }
        let puzzle_store = self.puzzle_store.clone();
        let id = puzzle.id.clone();
        self.work = Some(Work::SavingPuzzle(Job::start(move || store(&puzzle_store, &[puzzle])), id));
    }

    pub(super) fn finish_saving_puzzle(&mut self, stored: Result<StoredBatch, PuzzleStoreError>, id: &str) {
        let stored = match stored {
            Ok(stored) => stored,
            Err(error) => return self.tell(self.texts.of(&error)),
        };
        if let Some(aside) = stored.set_aside {
            self.store.report(puzzle_store_set_aside(aside));
        }
        if stored.added == 0 {
            self.tell(self.texts.get("puzzle-known"));
        } else {
            self.saved_notice = Some(self.texts.get("puzzle-saved"));
        }
        if self.came_from(Screen::Handout) {
            return self.go_back();
        }
        // A position that came in by import has another id, and stays in the editor.
        let _ = self.open_puzzle(id);
    }
}
