//! What a front end reads: each part, and the few answers that take more than one.

use super::analysis::{Analysis, OwnGames};
use super::classroom::ClassroomView;
use super::course::CourseView;
use super::drills::Drills;
use super::games::GamesView;
use super::grades::GradesView;
use super::navigator::Navigator;
use super::outlook::Outlook;
use super::own_puzzles::OwnPuzzles;
use super::profiles::Profiles;
use super::routing::BoardOnShow;
use super::start::DataState;
use super::{Confirmation, PuzzleSession, Screen, Trainer};
use crate::activity::exercise::Exercise;
use crate::activity::sandbox::Sandbox;
use crate::activity::{BoardView, GameView, LessonRun, Study, Tone};
use crate::coach::Finding;
use crate::content::lesson::{Curriculum, Mode};
use crate::content::puzzle::{Filter, Puzzle, PuzzleStore, PuzzleStoreError};
use crate::disk::Backlog;
use crate::engine::Engine;
use crate::i18n::{Msg, Texts, say};
use crate::learner::{Departure, Progress, Settings};
use crate::link::{Item, Site};
use crate::play::Hold;
use crate::rules::{Game, Rules, Side, eyes};
use crate::storage::Profile;
use std::path::PathBuf;
use std::rc::Rc;

impl Trainer {
    pub fn course(&self) -> CourseView<'_> {
        self.parts.course.view(&self.cx)
    }

    pub fn games(&self) -> GamesView<'_> {
        self.parts.games.view(&self.cx)
    }

    pub fn analysis(&self) -> &Analysis {
        &self.parts.analysis
    }

    pub fn own_games(&self) -> OwnGames<'_> {
        self.parts.analysis.own_games(self.games().circumstances(), &self.cx)
    }

    pub fn classroom(&self) -> ClassroomView<'_> {
        self.parts.classroom.view(&self.cx)
    }

    pub fn profiles(&self) -> &Profiles {
        &self.profiles
    }

    pub fn own_puzzles(&self) -> &OwnPuzzles {
        &self.own_puzzles
    }

    pub fn puzzle_session(&self) -> &PuzzleSession {
        self.parts.practice.session()
    }

    pub fn drills(&self) -> &Drills {
        &self.parts.drills
    }

    pub fn grades(&self) -> GradesView<'_> {
        self.parts.grades.view(&self.cx)
    }

    pub fn outlook(&self) -> Rc<Outlook> {
        self.cx.outlook()
    }

    /// Where the learner's game on the analysis board left their openings.
    pub fn departure(&self) -> Option<(Game, Departure)> {
        let study = self.analysis().study()?;
        let game = study.game_view().reviewed()?.review.game();
        Some((game.clone(), self.progress().repertoire.departure(game, study.side()?)?))
    }

    pub fn navigator(&self) -> &Navigator {
        &self.cx.navigator
    }

    pub fn screen(&self) -> Screen {
        self.cx.screen()
    }

    pub fn texts(&self) -> &Texts {
        self.cx.texts()
    }

    pub fn settings(&self) -> &Settings {
        self.cx.settings()
    }

    pub fn curriculum(&self) -> &Curriculum {
        self.cx.curriculum()
    }

    pub fn lesson_folders(&self) -> Vec<PathBuf> {
        self.cx.lesson_files.folders()
    }

    pub fn profile(&self) -> &Profile {
        &self.cx.profile
    }

    pub fn progress(&self) -> &Progress {
        self.cx.progress()
    }

    /// What to call a profile, which may have no name.
    pub fn label_of(&self, name: &str) -> String {
        self.cx.label_of(name)
    }

    /// For the links that are made here.
    pub fn site(&self) -> Site {
        self.cx.site()
    }

    pub fn notices(&self) -> &[String] {
        self.cx.notices.shown()
    }

    pub fn confirmation(&self) -> Option<&Confirmation> {
        self.cx.confirmation.as_ref()
    }

    /// In words, for as long as a save keeps failing.
    pub fn unsaved(&self) -> Option<String> {
        if matches!(self.data, DataState::Unsaved) {
            return Some(self.texts().get(Msg::TroubleInMemory));
        }
        match self.cx.store.backlog() {
            Backlog::Failed(cause) => Some(say!(self.texts(), Msg::TroubleUnsaved, text = cause)),
            Backlog::None | Backlog::Writing => None,
        }
    }

    pub fn puzzle_store(&self) -> &PuzzleStore {
        &self.cx.puzzle_store
    }

    /// A fault becomes a notice at the next command or tick.
    pub fn read_puzzle_store<T: Default>(&self, read: impl Fn(&PuzzleStore) -> Result<T, PuzzleStoreError>) -> T {
        self.cx.read_puzzle_store(read)
    }

    pub fn find_puzzle(&self, id: &str) -> Option<Puzzle> {
        self.cx.find_puzzle_by_any_id(id)
    }

    pub fn filter(&self) -> Filter {
        self.parts.practice.filter()
    }

    /// What solving the puzzle now would add to the total.
    pub fn points_at_stake(&self) -> u32 {
        self.parts.practice.points_at_stake(self.progress())
    }

    pub fn lesson(&self) -> Option<&LessonRun> {
        self.parts.course.run()
    }

    /// The one on the table.
    pub fn game(&self) -> Option<&Sandbox> {
        self.parts.games.game()
    }

    /// The step or puzzle on show.
    pub fn exercise(&self) -> Option<&Exercise> {
        match self.screen().board() {
            BoardOnShow::Step => self.parts.course.exercise(),
            BoardOnShow::Puzzle => self.puzzle_session().exercise(),
            BoardOnShow::Drill => self.drills().posed().map(|posed| &posed.exercise),
            BoardOnShow::Test => self.grades().posed().map(|posed| &posed.exercise),
            BoardOnShow::Game | BoardOnShow::Record | BoardOnShow::Sheet | BoardOnShow::Editor | BoardOnShow::None => {
                None
            }
        }
    }

    /// The game or record on show.
    pub fn game_view(&self) -> Option<GameView<'_>> {
        match self.screen().board() {
            BoardOnShow::Game => self.game().map(Sandbox::game_view),
            BoardOnShow::Record => self.analysis().study().map(Study::game_view),
            BoardOnShow::Step
            | BoardOnShow::Puzzle
            | BoardOnShow::Drill
            | BoardOnShow::Test
            | BoardOnShow::Sheet
            | BoardOnShow::Editor
            | BoardOnShow::None => None,
        }
    }

    /// The game on the table, while it is on show.
    pub fn game_on_show(&self) -> Option<&Sandbox> {
        if self.screen() == Screen::Game { self.game() } else { None }
    }

    /// The FIDE position on show with the moves that led to it, and the side at the bottom. A task gives it only once it is
    /// over, and a test never.
    pub fn line_to_analyse(&self) -> Option<(Game, Side)> {
        if let Some(game) = self.game_on_show() {
            let game_view = game.game_view();
            let is_contest = game.setup().opponent.is_remote() || self.games().match_game().is_some();
            let is_possible = game_view.sees() && game.rules() == Rules::Fide && (game.is_over() || !is_contest);
            return is_possible.then(|| (game_view.viewer().game().clone(), game_view.bottom()));
        }
        let exercise = self.exercise().filter(|exercise| exercise.score.solved || !exercise.step.drill.is_task())?;
        let game = exercise.game().or(exercise.step.drill.fide_game()).filter(|game| game.rules() == Rules::Fide)?;
        self.gives_help().then(|| (game.clone(), exercise.step.drill.side()))
    }

    /// Whether the screen shows the end of a lesson, a first win or a grade that is passed.
    #[cfg(feature = "sound")]
    pub fn has_cause_to_celebrate(&self) -> bool {
        match self.screen() {
            Screen::Lesson => {
                self.course().lesson_just_ended().and_then(|lesson| self.progress().stars(lesson)).is_some()
            }
            Screen::Game => self.games().first_win().is_some(),
            Screen::Test => {
                self.grades().sitting().is_some_and(|sitting| sitting.state() == crate::learner::SittingState::Passed)
            }
            _ => false,
        }
    }

    /// A game's, or a timed run's.
    pub fn has_running_clock(&self) -> bool {
        self.game().and_then(|game| game.table().clock()?.running()).is_some()
            || self.puzzle_session().run().is_some_and(|run| run.timer().runs())
    }

    /// Whether the screen on show is waiting for a warning, a verdict, a hint or a review.
    pub fn is_coach_at_work(&self) -> bool {
        let examines = self.game_on_show().is_some_and(|game| game.table().hold() == Some(Hold::Examining));
        examines
            || self.exercise().is_some_and(Exercise::is_busy)
            || self.game_view().is_some_and(GameView::is_searching)
    }

    pub fn engine(&self) -> &Engine {
        &self.cx.engine
    }

    /// The move that a finding's learner did not see, on a XiangQi board, with why it is refused there.
    pub fn xiangqi_shape(&self, finding: &Finding) -> Option<(BoardView, String)> {
        let (position, mv) = finding.unseen()?;
        let (diagram, twin) = eyes::on_xiangqi_board(&position.diagram(), mv)?;
        let refusal = diagram.allows(twin).err()?;
        let mut view = BoardView::of(&diagram, finding.before.turn());
        view.point(twin, Tone::Bad);
        view.show_refusal(&diagram, twin, refusal);
        Some((view, self.texts().refusal(&diagram, twin, refusal)))
    }

    /// Whether the game of the step on show has been begun and not finished.
    pub fn is_lesson_game_under_way(&self) -> bool {
        self.course().game_step().is_some_and(|step| self.games().is_under_way_for(&step))
    }

    /// Whether the finished game on show, or its record, belongs to the step at which the course waits.
    pub fn leads_back_to_lesson(&self) -> bool {
        let games = self.games();
        let is_its_record = self.analysis().study().is_some() && self.analysis().study_id() == games.game_id();
        self.game().is_some_and(Sandbox::is_over)
            && (self.screen() == Screen::Game || is_its_record)
            && games.lesson_step().is_some_and(|step| self.course().waits_at(step))
    }

    /// The index of the item of homework that is being done.
    pub fn item_on_show(&self) -> Option<usize> {
        if !self.navigator().came_from(Screen::Homework) {
            return None;
        }
        let is_on_show = |item: &Item| match item {
            Item::Lesson(id) => {
                self.screen() == Screen::Lesson && self.lesson().is_some_and(|run| run.lesson().id == *id)
            }
            Item::Drill(id) => {
                self.screen() == Screen::Drill && self.drills().run().is_some_and(|run| run.subject.id() == id)
            }
            item => {
                let puzzle = self.puzzle_session().puzzle();
                self.screen() == Screen::Puzzle && puzzle.is_some_and(|puzzle| item.puzzle_id() == Some(&puzzle.id))
            }
        };
        self.classroom().homework()?.items().iter().position(is_on_show)
    }

    /// The link that opens what is on show, or nothing if a reload should go on from the stored place.
    #[cfg_attr(not(target_arch = "wasm32"), allow(dead_code))]
    pub fn link(&self) -> String {
        self.link_to_board().unwrap_or_else(|| match self.classroom().homework() {
            Some(homework) if self.screen() == Screen::Homework => format!("homework={}", homework.word()),
            Some(_) | None => String::new(),
        })
    }

    fn link_to_board(&self) -> Option<String> {
        let open_task = self.exercise().filter(|exercise| !exercise.score.solved).map(|exercise| &exercise.step.id);
        match self.screen().board() {
            BoardOnShow::Step => {
                let run = self.lesson().filter(|run| run.lesson().mode != Mode::Practice && !run.has_ended())?;
                Some(format!("lesson={}:{}", run.lesson().id, open_task?))
            }
            BoardOnShow::Puzzle if self.puzzle_session().run_to_store().is_none() => {
                Some(format!("puzzle={}", open_task?))
            }
            BoardOnShow::Game => Some(format!("game={}", self.games().game_id()?)),
            BoardOnShow::Puzzle
            | BoardOnShow::Drill
            | BoardOnShow::Test
            | BoardOnShow::Record
            | BoardOnShow::Sheet
            | BoardOnShow::Editor
            | BoardOnShow::None => None,
        }
    }
}
