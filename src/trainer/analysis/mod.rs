//! Analysis: the record on the analysis board, games from elsewhere, the score sheet and the position editor.

mod entering;
mod game_file;
mod import;
mod open_record;
mod own_games;

pub use game_file::GameFile;
pub use import::GameImport;
pub use own_games::{Conditions, OwnGames};

use super::context::{Context, Refused};
use super::event::TrainerEvent;
use super::place::SavedPlace;
use super::{LineSource, Screen};
use crate::activity::editor::{Edit, Editor};
use crate::activity::score_sheet::{ScoreSheet, SheetEdit};
use crate::activity::{Help, Input, Study, StudyEdit, Tick, ViewAction};
use crate::coach::{Cause, StoredReview};
use crate::i18n::Msg;
use crate::notation::pgn::{BrokenGame, GameError, GameErrorCause, WrittenMove};
use crate::notation::{ChosenEncoding, Limit, Record, fen, read_move};
use crate::rules::{Diagram, Game, Position, Rules, Side};
use crate::storage::games::{OPENED, OpenGame, SavedGame};
use open_record::{OpenRecord, file_of, known_side, set_side};
use own_games::BackgroundReviews;
use std::io::Read;

pub enum AnalysisCommand {
    /// Takes up the unfinished game that is open as a record.
    Continue,
    /// Puts the open record in the library.
    Keep,
    Change(StudyEdit),
    /// The learner's in the open record, which was played elsewhere.
    SetSide(Option<Side>),
    OpenPosition(Box<Position>),
    /// By their indices in the open file.
    OpenListed(usize),
    RepairListed(usize),
    /// The learner's name in that file, or that it is not theirs after all.
    Claim(String),
    Disown,
    /// All of these, and as the learner's those of this name or else of a remembered one.
    AddGames(Vec<Record>, Option<String>),
    /// The searches that a front end has made for the game with this id.
    TakeReview(String, StoredReview),
    ShowCause(Cause),
    /// By its game's id and its ply.
    OpenMistake(String, usize),
    Sheet(SheetEdit),
    SaveSheet,
    Edit(Edit),
}

pub struct Analysis {
    record: Option<OpenRecord>,
    /// The id of the record to reopen at the next start. It stays while that record cannot be read.
    id_to_reopen: Option<String>,
    editor: Option<Editor>,
    sheet: Option<ScoreSheet>,
    file: Option<GameFile>,
    /// The file can be read again, in another encoding.
    can_reread_file: bool,
    /// What the last `AddGames` came to.
    added: GameImport,
    background: BackgroundReviews,
    /// The one whose positions were looked at last.
    cause: Option<Cause>,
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
            sheet: place.sheet.clone().map(ScoreSheet::new),
            file: None,
            can_reread_file: false,
            added: GameImport::default(),
            background: BackgroundReviews::default(),
            cause: Cause::from_id(&place.cause),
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
        place.sheet = self.sheet.as_ref().map(|sheet| sheet.contents().clone());
        place.cause = self.cause.map(Cause::id).unwrap_or_default();
    }

    pub fn study(&self) -> Option<&Study> {
        self.record.as_ref().map(|record| &record.study)
    }

    fn study_mut(&mut self) -> Option<&mut Study> {
        self.record.as_mut().map(|record| &mut record.study)
    }

    /// `None` unless the open record is in the library.
    pub fn study_id(&self) -> Option<&str> {
        self.record.as_ref()?.file.id()
    }

    /// Whether the open record is a game from elsewhere, in which the learner may have had a side.
    pub fn can_set_side(&self) -> bool {
        self.record.as_ref().is_some_and(|record| record.file.saved.setup.is_none() && record.study.can_be_reviewed())
    }

    pub(super) fn records_of(&self, source: LineSource) -> Vec<Record> {
        match (source, self.study(), &self.file) {
            (LineSource::File, _, Some(file)) => (0..file.count()).filter_map(|index| file.record(index)).collect(),
            (LineSource::Record, Some(study), _) => vec![study.record().clone()],
            (LineSource::ToCursor, Some(study), _) => {
                let record = study.record();
                vec![record.line_to(study.game_view().viewer().node())]
            }
            _ => Vec::new(),
        }
    }

    pub fn editor(&self) -> Option<&Editor> {
        self.editor.as_ref()
    }

    pub fn sheet(&self) -> Option<&ScoreSheet> {
        self.sheet.as_ref()
    }

    pub fn game_file(&self) -> Option<&GameFile> {
        self.file.as_ref()
    }

    pub fn added_games(&self) -> &GameImport {
        &self.added
    }

    pub fn cause(&self) -> Option<Cause> {
        self.cause
    }

    pub(super) fn act(&mut self, command: AnalysisCommand, cx: &mut Context) -> Result<(), Refused> {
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
            AnalysisCommand::Change(edit) => {
                if let Some(study) = self.study_mut() {
                    study.edit(edit);
                }
            }
            AnalysisCommand::SetSide(side) => {
                if let Some(mut file) = self.record.as_ref().map(|record| record.file.clone()) {
                    set_side(&mut file, side, cx);
                    self.open_record(file, cx);
                }
            }
            AnalysisCommand::OpenPosition(start) => self.open_line(&Game::new(*start.clone()), start.turn(), cx),
            AnalysisCommand::OpenListed(index) => self.open_listed(index, cx),
            AnalysisCommand::RepairListed(index) => self.repair_listed(index, cx),
            AnalysisCommand::Claim(name) => {
                if let Some(file) = &mut self.file {
                    file.claim(Some(name), cx)?;
                }
            }
            AnalysisCommand::Disown => {
                if let Some(file) = &mut self.file {
                    file.disown(cx);
                }
            }
            AnalysisCommand::AddGames(records, name) => self.add_games(&records, name, cx),
            AnalysisCommand::TakeReview(id, searches) => Analysis::take_review(&id, searches, cx).unwrap_or_default(),
            AnalysisCommand::ShowCause(cause) => {
                self.cause = Some(cause);
                cx.navigator.go_to(Screen::Cause);
            }
            AnalysisCommand::OpenMistake(id, ply) => self.open_mistake(&id, ply, cx)?,
            AnalysisCommand::Sheet(edit) => self.edit_sheet(edit, cx),
            AnalysisCommand::SaveSheet => self.save_sheet(cx),
            AnalysisCommand::Edit(edit) => {
                if let Some(editor) = &mut self.editor {
                    editor.edit(edit);
                }
            }
        }
        Ok(())
    }

    pub(super) fn input_to_record(&mut self, input: &Input) {
        if let Some(study) = self.study_mut() {
            study.input(input);
        }
    }

    pub(super) fn input_to_sheet(&mut self, input: &Input) {
        if let Some(sheet) = &mut self.sheet {
            sheet.input(input);
        }
    }

    pub(super) fn input_to_editor(&mut self, input: &Input) {
        if let Some(editor) = &mut self.editor {
            editor.input(input);
        }
    }

    pub(super) fn look(&mut self, action: ViewAction) {
        if let Some(study) = self.study_mut() {
            study.look(action);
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

    pub(super) fn limit_help(&mut self, coach_may_speak: bool, must_stop: bool) {
        let Some(study) = self.study_mut() else { return };
        study.let_coach_speak(coach_may_speak);
        if must_stop {
            study.stop_help();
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
        }
        self.help(Help::Review, cx);
    }

    fn open_mistake(&mut self, id: &str, ply: usize, cx: &mut Context) -> Result<(), Refused> {
        let file = cx.find_game(id)?;
        self.open_record(file, cx);
        let Some(study) = self.study_mut() else { return Ok(()) };
        let node = study.record().line_after(Record::ROOT).nth(ply);
        study.look(ViewAction::GoTo(node.unwrap_or(Record::ROOT)));
        Ok(())
    }

    /// A position with the moves that led to it, none of which counts as played.
    pub(super) fn open_line(&mut self, game: &Game, bottom: Side, cx: &mut Context) {
        let saved = SavedGame { analysis: true, ..SavedGame::new(&mut cx.store, &Record::of_game(game), None) };
        self.open_record(OpenGame::unlisted(saved), cx);
        if bottom == Side::Black {
            self.look(ViewAction::Flip);
        }
    }

    /// FIDE moves from the opening position, to be reviewed, or to be repaired if one does not fit.
    pub(super) fn open_moves(&mut self, words: &[String], cx: &mut Context) -> Result<(), Refused> {
        Limit::GamePlies.check(words.len()).map_err(|limit| cx.texts().of(&limit))?;
        let start = Position::start(Rules::Fide);
        let mut game = Game::new(start.clone());
        if words.iter().all(|word| read_move(game.position(), word).is_ok_and(|mv| game.replay(mv))) {
            let mut record = Record::of_game(&game);
            record.result = game.status().outcome();
            let file = file_of(&record, cx);
            self.open_review(file, &[], cx);
        } else {
            let moves = words.iter().map(|word| WrittenMove { text: word.clone(), comment: String::new() }).collect();
            let fen = fen::write(&start);
            self.repair(BrokenGame { tags: Vec::new(), fen, result: None, moves, has_variations: false }, cx);
        }
        Ok(())
    }

    pub(super) fn close_record(&mut self) {
        self.record = None;
        self.id_to_reopen = None;
    }

    fn open_listed(&mut self, index: usize, cx: &mut Context) {
        let Some(record) = self.file.as_ref().and_then(|file| file.record(index)) else { return };
        let mut file = file_of(&record, cx);
        if file.saved.own_side().is_none()
            && let Some(side) = known_side(&record, cx)
        {
            set_side(&mut file, Some(side), cx);
        }
        self.open_record(file, cx);
    }

    fn repair_listed(&mut self, index: usize, cx: &mut Context) {
        if let Some(broken) = self.file.as_ref().and_then(|file| file.faults().get(index)?.broken.clone()) {
            self.repair(*broken, cx);
        }
    }

    fn add_games(&mut self, records: &[Record], name: Option<String>, cx: &mut Context) {
        self.added = GameImport::as_player(name.clone());
        for (index, record) in records.iter().enumerate() {
            self.added.add(record, records.len() - index, cx);
        }
        if self.added.mine > 0
            && let Some(name) = name
        {
            import::remember_name(&name, true, cx);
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
            record.study.tick(tick, &cx.coach_for(&record.file.saved));
        }
    }

    pub(super) fn tick_editor(&mut self, tick: Tick) {
        if let Some(editor) = &mut self.editor {
            editor.tick(tick);
        }
    }

    /// The learner's games are added behind any screen.
    pub(super) fn is_file_busy(&self, screen: Screen) -> bool {
        self.file.as_ref().is_some_and(|file| file.is_adding() || (file.is_loading() && screen == Screen::File))
    }

    pub(super) fn tick_file(&mut self, tick: Tick, cx: &mut Context) {
        let Some(file) = &mut self.file else { return };
        file.add_until(tick.until, cx);
        if file.is_loading() && cx.screen() == Screen::File {
            file.read_until(tick.until);
            if !file.is_loading() {
                self.finish_loading(cx);
            }
        }
    }

    /// A lone game goes straight to the board or to be repaired, and text with no game in it is only a notice.
    fn finish_loading(&mut self, cx: &mut Context) {
        let may_be_misread = self.may_be_misread();
        let Some(file) = &mut self.file else { return };
        match (file.count(), file.faults()) {
            (1, []) => self.open_listed(0, cx),
            (0, [fault]) if !may_be_misread && fault.broken.is_some() => self.repair_listed(0, cx),
            (0, [fault])
                if !may_be_misread && matches!(fault.cause, GameErrorCause::NoGame | GameErrorCause::Format(_)) =>
            {
                cx.tell_of(fault);
                cx.emit(TrainerEvent::Back);
                self.file = None;
                return;
            }
            _ => return file.claim(None, cx).unwrap_or_else(|cause| cx.tell(cause)),
        }
        cx.navigator.remove(Screen::File, Screen::Play);
        self.file = None;
    }

    pub(super) fn commit(&mut self, cx: &mut Context) {
        let Some(record) = &mut self.record else { return };
        record.commit(cx);
        if cx.screen() != Screen::Study {
            record.study.analyst_mut().rest();
        }
        self.id_to_reopen = Some(record.file.id().unwrap_or_default().to_owned());
    }
}
