//! Analysis: an opened record with its review, a file of games, and the position editor.

mod game_file;
mod late_review;

pub use game_file::GameFile;
pub use late_review::Conditions;

use super::Screen;
use super::context::Context;
use super::event::TrainerEvent;
use super::place::SavedPlace;
use super::results::{move_entries, store_review};
use crate::activity::editor::{Edit, Editor};
use crate::activity::{Help, Input, Study, Tick, ViewAction};
use crate::i18n::Msg;
use crate::notation::pgn::{self, GameError, GameErrorCause};
use crate::notation::{ChosenEncoding, Record, fen};
use crate::rules::{Diagram, Position, Rules};
use crate::storage::games::{OPENED, OpenGame, SavedGame};
use crate::storage::reviews;
use late_review::LateReviews;
use std::io::Read;

pub enum AnalysisCommand {
    /// Takes up the unfinished game that is open as a record.
    Continue,
    /// Puts the open record in the library.
    Keep,
    /// By its index in the open file.
    OpenListed(usize),
    Edit(Edit),
}

struct OpenRecord {
    study: Study,
    file: OpenGame,
}

impl OpenRecord {
    /// A record that has been reviewed opens with its review.
    fn of(file: OpenGame, cx: &Context) -> Option<OpenRecord> {
        let mut study = file.saved.study()?;
        if reviews::exists(&cx.store, cx.profile.folder(), &study.record().game_at(study.record().main_end())) {
            study.help(Help::Review);
        }
        Some(OpenRecord { study, file })
    }

    fn follow(&mut self, path: &[usize]) {
        let node = self.study.record().follow(path);
        self.study.look(ViewAction::GoTo(node));
    }

    /// Puts it in the library, if it is not there. Returns whether it is there now.
    fn keep(&mut self, cx: &mut Context) -> bool {
        cx.register_profile();
        let kept = cx.library.keep_record(&cx.store, &mut self.file);
        cx.store.or_report(kept).is_some()
    }
}

pub struct Analysis {
    record: Option<OpenRecord>,
    /// The id of the record to reopen at the next start. It stays while that record cannot be read.
    id_to_reopen: Option<String>,
    editor: Option<Editor>,
    file: Option<GameFile>,
    /// The file can be read again, in another encoding.
    can_reread_file: bool,
    late_reviews: LateReviews,
}

impl Analysis {
    pub(super) fn resume(place: &SavedPlace, cx: &mut Context) -> Analysis {
        let reopened = cx.reopen_game(place.study.as_deref(), OPENED);
        let mut record = cx.store.or_report(reopened).flatten().and_then(|file| OpenRecord::of(file, cx));
        if let Some(record) = &mut record {
            record.follow(&place.path);
            if place.flipped[1] {
                record.study.look(ViewAction::Flip);
            }
        }
        Analysis {
            record,
            id_to_reopen: place.study.clone(),
            editor: fen::diagram(&place.editor).ok().map(Editor::new),
            file: None,
            can_reread_file: false,
            late_reviews: LateReviews::default(),
        }
    }

    pub(super) fn note(&self, place: &mut SavedPlace) {
        place.study.clone_from(&self.id_to_reopen);
        if let Some(study) = self.study() {
            let viewer = study.game_view().viewer();
            place.flipped[1] = viewer.is_flipped();
            place.path = study.record().turns(viewer.node());
        }
        if let Some(editor) = &self.editor {
            place.editor = fen::write_diagram(editor.diagram());
        }
    }

    pub fn study(&self) -> Option<&Study> {
        self.record.as_ref().map(|record| &record.study)
    }

    /// `None` unless the open record is in the library.
    pub fn study_id(&self) -> Option<&str> {
        self.record.as_ref()?.file.id()
    }

    pub fn editor(&self) -> Option<&Editor> {
        self.editor.as_ref()
    }

    pub fn game_file(&self) -> Option<&GameFile> {
        self.file.as_ref()
    }

    pub(super) fn act(&mut self, command: AnalysisCommand, cx: &mut Context) {
        match command {
            AnalysisCommand::Continue => {
                if self.study().is_some_and(Study::is_unfinished)
                    && let Some(id) = self.study_id()
                {
                    cx.emit(TrainerEvent::ResumeGame(id.to_owned()));
                }
            }
            AnalysisCommand::Keep => {
                if let Some(record) = &mut self.record
                    && record.keep(cx)
                {
                    cx.notices.add_once_saved(cx.texts().get(Msg::GameSaved));
                }
            }
            AnalysisCommand::OpenListed(index) => self.open_listed(index, cx),
            AnalysisCommand::Edit(edit) => {
                if let Some(editor) = &mut self.editor {
                    editor.edit(edit);
                }
            }
        }
    }

    /// A new move of analysis puts the record in the library.
    pub(super) fn input_to_record(&mut self, input: &Input, cx: &mut Context) {
        let Some(record) = &mut self.record else { return };
        let is_new_move = record.study.input(input);
        if !is_new_move {
            return;
        }
        record.keep(cx);
        let mut saved = SavedGame { pgn: pgn::write_standard(record.study.record()), ..record.file.saved.clone() };
        // A record that had been deleted comes back with the notes that it had.
        if let Some(stored) = record.file.saved.record() {
            saved = saved.with_notes_of(&stored);
        }
        cx.save_game(&mut record.file, saved);
    }

    pub(super) fn input_to_editor(&mut self, input: &Input) {
        if let Some(editor) = &mut self.editor {
            editor.input(input);
        }
    }

    pub(super) fn look(&mut self, action: ViewAction) {
        if let Some(record) = &mut self.record {
            record.study.look(action);
        }
    }

    pub(super) fn help(&mut self, help: Help, cx: &mut Context) {
        let Some(record) = &mut self.record else { return };
        record.study.help(help);
        // Whoever has a game reviewed will want to find it again.
        if help == Help::Review && record.study.game_view().reviewed().is_some() {
            record.keep(cx);
        }
    }

    pub(super) fn stop_help(&mut self) {
        if let Some(record) = &mut self.record {
            record.study.stop_help();
        }
    }

    pub(super) fn open_record(&mut self, file: OpenGame, cx: &mut Context) {
        let Some(record) = OpenRecord::of(file, cx) else { return };
        if record.file.id().is_none() {
            cx.store.save(&cx.profile.path(OPENED), &record.file.saved);
        }
        self.record = Some(record);
        cx.navigator.go_to(Screen::Study);
    }

    pub(super) fn open_review(&mut self, file: OpenGame, path: &[usize], cx: &mut Context) {
        self.open_record(file, cx);
        if let Some(record) = &mut self.record {
            record.follow(path);
            record.study.help(Help::Review);
        }
    }

    pub(super) fn close_record(&mut self) {
        self.record = None;
        self.id_to_reopen = None;
    }

    /// A game that is in the library already opens from there, and gains any notes that are new in this record.
    fn open_unlisted(&mut self, record: &Record, cx: &mut Context) {
        let twin = cx.library.find_twin(&cx.store, record);
        let file = match cx.store.or_report(twin).flatten() {
            Some(mut twin) => {
                let saved = twin.saved.with_notes_of(record);
                if saved != twin.saved {
                    cx.save_game(&mut twin, saved);
                }
                twin
            }
            None => OpenGame::unlisted(SavedGame::new(&mut cx.store, record, None)),
        };
        self.open_record(file, cx);
    }

    fn open_listed(&mut self, index: usize, cx: &mut Context) {
        if let Some(record) = self.file.as_ref().and_then(|file| file.record(index)) {
            self.open_unlisted(&record, cx);
        }
    }

    pub(super) fn open_file(&mut self, title: String, file: Box<dyn Read>, encoding: ChosenEncoding, cx: &mut Context) {
        self.file = Some(GameFile::open(cx.store.random().u64(..), title, file, encoding));
        self.can_reread_file = true;
        cx.navigator.go_to(Screen::File);
    }

    /// For text that is known to be UTF-8.
    pub(super) fn open_text(&mut self, title: String, text: Vec<u8>, cx: &mut Context) {
        self.open_file(title, Box::new(std::io::Cursor::new(text)), Some(encoding_rs::UTF_8), cx);
        self.can_reread_file = false;
    }

    /// Whether the file has faults that another encoding might mend.
    pub fn may_be_misread(&self) -> bool {
        let is_suspect = |fault: &GameError| fault.encoding.is_some() || fault.cause == GameErrorCause::NoGame;
        self.can_reread_file && self.file.as_ref().is_some_and(|file| file.faults().iter().any(is_suspect))
    }

    pub(super) fn edit(&mut self, diagram: Diagram, cx: &mut Context) {
        self.editor = Some(Editor::new(diagram));
        cx.navigator.go_to(Screen::Editor);
    }

    pub(super) fn show_editor(&mut self) {
        self.editor.get_or_insert_with(|| Editor::new(Position::start(Rules::Fide).diagram()));
    }

    pub(super) fn tick_record(&mut self, tick: Tick, cx: &Context) {
        if let Some(record) = &mut self.record {
            record.study.tick(tick, &cx.coach());
        }
    }

    pub(super) fn tick_editor(&mut self, tick: Tick) {
        if let Some(editor) = &mut self.editor {
            editor.tick(tick);
        }
    }

    /// A lone game goes straight to the board, and text with no game in it is only a notice.
    pub(super) fn tick_file(&mut self, tick: Tick, cx: &mut Context) {
        let Some(file) = self.file.as_mut().filter(|file| file.is_loading()) else { return };
        file.read_until(tick.until);
        let Some(file) = self.file.as_ref().filter(|file| !file.is_loading()) else { return };
        if file.count() == 1 && file.faults().is_empty() {
            self.open_listed(0, cx);
            cx.navigator.remove(Screen::File, Screen::Play);
            self.file = None;
        } else if file.count() == 0
            && let [fault] = file.faults()
            && matches!(fault.cause, GameErrorCause::NoGame | GameErrorCause::Format(_))
            && !self.may_be_misread()
        {
            cx.tell_of(fault);
            cx.emit(TrainerEvent::Back);
            self.file = None;
        }
    }

    pub(super) fn commit(&mut self, cx: &mut Context) {
        let Some(OpenRecord { study, file }) = &mut self.record else { return };
        let now = cx.store.now();
        let mut entries = move_entries(&file.saved, study.record().start.rules(), study.take_judged(), now);
        entries.extend(store_review(study.analyst_mut(), file, now, cx));
        cx.record_entries(entries);
        self.id_to_reopen = Some(file.id().unwrap_or_default().to_owned());
    }
}
