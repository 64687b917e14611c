//! The device's own and imported puzzles: importing, saving and removing them.

use super::context::{Context, puzzle_store_set_aside};
use super::event::TrainerEvent;
use super::incoming::IncomingFile;
use crate::activity::Tick;
use crate::activity::editor::Editor;
use crate::content::puzzle::import::{ImportError, ImportOptions, Report, StoredBatch, import, store};
use crate::content::puzzle::{Puzzle, PuzzleKind, PuzzleStoreError};
use crate::i18n::{Msg, say};
use crate::job::Job;
use crate::link::{Homework, Item};
use crate::notation::ChosenEncoding;
use crate::search::{SlicedTask, Solved};
use std::cell::{Ref, RefCell};
use std::rc::Rc;

const BATCH: usize = 2_000;
const MOST_FAULTS_KEPT: usize = 200;

pub enum OwnPuzzlesCommand {
    /// A running import stops and keeps what it has; a finished one is put away.
    StopImport,
    Remove {
        own_too: bool,
    },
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

    /// Whether it has ended with faults that another encoding might mend.
    pub fn may_be_misread(&self) -> bool {
        let report = self.report();
        let has_nothing = report.imported + report.duplicates + report.skipped == 0;
        !self.is_running() && (has_nothing || (report.rejected > 0 && report.encoding.is_some()))
    }

    fn as_homework(&self) -> Option<Homework> {
        let items: Vec<Item> = self.report().first.iter().map(Item::of).collect();
        if !self.is_pack || items.is_empty() {
            return None;
        }
        Homework::new("", &items).ok()
    }
}

/// It runs beside the frames, and no command is taken meanwhile.
enum StoreWork {
    /// With the puzzle's id.
    Saving(Job<Result<StoredBatch, PuzzleStoreError>>, String),
    Removing(Job<Result<u64, PuzzleStoreError>>),
}

#[derive(Default)]
pub struct OwnPuzzles {
    import: Option<Import>,
    work: Option<StoreWork>,
    count: u64,
}

impl OwnPuzzles {
    pub fn import(&self) -> Option<&Import> {
        self.import.as_ref()
    }

    /// As they were last counted.
    pub fn count(&self) -> u64 {
        self.count
    }

    pub(super) fn is_working(&self) -> bool {
        self.work.is_some()
    }

    pub(super) fn is_busy(&self) -> bool {
        self.is_working() || self.import().is_some_and(Import::is_running)
    }

    /// That also recovers a damaged store, before anything is written to it.
    pub(super) fn recount(&mut self, cx: &Context) {
        self.count = cx.read_puzzle_store(|puzzle_store| puzzle_store.count());
    }

    pub(super) fn act(&mut self, command: OwnPuzzlesCommand, cx: &mut Context) {
        match command {
            OwnPuzzlesCommand::StopImport => match &mut self.import {
                Some(Import { task: Some(task), is_pack, .. }) => {
                    *is_pack = false;
                    task.hurry();
                }
                Some(_) | None => self.import = None,
            },
            // Scores stay, and count again if a puzzle comes back.
            OwnPuzzlesCommand::Remove { own_too } => {
                self.recount(cx);
                let puzzle_store = cx.puzzle_store.clone();
                self.work = Some(StoreWork::Removing(Job::start(move || puzzle_store.clear(!own_too))));
            }
        }
    }

    pub(super) fn begin_import(&mut self, file: IncomingFile, encoding: ChosenEncoding, is_pack: bool, cx: &Context) {
        self.recount(cx);
        let report: Rc<RefCell<Report>> = Rc::default();
        let puzzle_store = cx.puzzle_store.clone();
        let wanted = ImportOptions { kind: PuzzleKind::All, encoding, batch: BATCH };
        let task = SlicedTask::new(|meter| import(file.contents, puzzle_store, wanted, Rc::clone(&report), meter));
        self.import = Some(Import { length: file.length, is_pack, report, task: Some(task) });
    }

    pub(super) fn tick_import(&mut self, tick: Tick, cx: &mut Context) {
        let Some(import) = &mut self.import else { return };
        let Some(task) = &mut import.task else { return };
        let ending = task.run_until(tick.until);
        import.report.borrow_mut().faults.truncate(MOST_FAULTS_KEPT);
        let Some(ending) = ending else { return };
        import.task = None;
        if let Some(aside) = import.report().set_aside.clone() {
            cx.store.report(puzzle_store_set_aside(aside));
        }
        if let Err(error) = ending {
            cx.tell_of(&error);
        } else if let Some(homework) = import.as_homework() {
            cx.emit(TrainerEvent::HomeworkReceived(homework));
            if import.report().rejected == 0 {
                self.import = None;
            }
        }
        self.recount(cx);
    }

    /// The editor's position, once its mate is proved.
    pub(super) fn save_from(&mut self, editor: &Editor, cx: &mut Context) {
        let Some(Solved::Mate { moves, line, .. }) = editor.answer() else { return };
        let Ok(start) = editor.position() else { return };
        let puzzle = Puzzle::new(Puzzle::OWN, &start, line);
        if puzzle.line.len() != usize::from(*moves) * 2 - 1 {
            cx.tell(cx.texts().get(Msg::RowUnproved));
            return;
        }
        let puzzle_store = cx.puzzle_store.clone();
        let id = puzzle.id.clone();
        self.work = Some(StoreWork::Saving(Job::start(move || store(&puzzle_store, &[puzzle])), id));
    }

    pub(super) fn poll_work(&mut self, cx: &mut Context) {
        let Some(work) = self.work.take() else { return };
        match &work {
            StoreWork::Saving(job, id) if let Some(stored) = job.poll() => match stored {
                Ok(stored) => finish_saving(stored, id, cx),
                Err(error) => cx.tell_of(&error),
            },
            StoreWork::Removing(job) if let Some(removed) = job.poll() => {
                match removed {
                    Ok(count) => cx.tell(say!(cx.texts(), Msg::PuzzlesRemoved, count = count)),
                    Err(error) => cx.tell_of(&error),
                }
                self.recount(cx);
                cx.emit(TrainerEvent::PuzzlesRemoved);
            }
            StoreWork::Saving(..) | StoreWork::Removing(_) => self.work = Some(work),
        }
    }
}

fn finish_saving(stored: StoredBatch, id: &str, cx: &mut Context) {
    if let Some(aside) = stored.set_aside {
        cx.store.report(puzzle_store_set_aside(aside));
    }
    if stored.added == 0 {
        cx.tell(cx.texts().get(Msg::PuzzleKnown));
    } else {
        cx.notices.add_once_saved(cx.texts().get(Msg::PuzzleSaved));
    }
    cx.emit(TrainerEvent::PuzzleSaved(id.to_owned()));
}
