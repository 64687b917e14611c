//! Puts every command, and whatever help is on show, before the [`HelpPolicy`].

use super::help_policy::{Aid, Circumstances, Denial, GuardedGame, HelpPolicy, HelpSubject, Permission};
use super::{Command, Confirmation, Online, Screen, Surroundings, TaskCommand, Trainer};
use crate::activity::editor::Edit;
use crate::activity::sandbox::{Action, Sandbox};
use crate::activity::{Help, ViewAction};
use crate::i18n::key_of;
use crate::learner::digest;
use crate::rules::Game;
use crate::storage::games::SavedGame;
use crate::storage::live::LiveGames;
use crate::storage::{Library, Store, settings};

fn rated_guards(store: &Store, library: &Library) -> Vec<GuardedGame> {
    let mut guards = Vec::new();
    for listing in library.listings().filter(|listing| listing.may_be_rated) {
        let saved = library.read(store, &listing.id).ok().flatten();
        if let Some(game) = saved.and_then(|saved| saved.sandbox()).filter(is_played_for_rating) {
            guards.push(GuardedGame::of_rated_game(&listing.id, game.table().game()));
        }
    }
    guards
}

fn is_played_for_rating(game: &Sandbox) -> bool {
    game.is_rated() && !game.is_over()
}

/// Returns whether the game could be read.
fn turn_into_practice(store: &mut Store, library: &mut Library, id: &str) -> bool {
    let loaded = library.load(store, id);
    let Some(Some(mut game)) = store.or_report(loaded) else { return false };
    let saved = SavedGame { helped: true, ..game.saved.clone() };
    library.save(store, &mut game, saved);
    true
}

impl Trainer {
    fn circumstances(&self) -> Circumstances {
        let is_timed = self.game().is_some_and(|game| game.setup().clock.is_some());
        Circumstances {
            now: self.store.now(),
            account_is_playing: self.lichess().is_playing(),
            has_live_game_on_table: self.is_live_here() && is_timed,
            plays_live_game: self.lichess().game().is_some_and(|game| !game.is_over),
            is_test: !self.gives_help(),
        }
    }

    /// Tests and timed runs give no help.
    pub fn gives_help(&self) -> bool {
        match self.screen() {
            Screen::Lesson => self.lesson().is_some_and(|run| !run.lesson().mode.is_test()),
            Screen::Puzzle => self.puzzle_session().run().is_none(),
            _ => false,
        }
    }

    /// A game with a running clock keeps the table. One by correspondence gives way to any other.
    pub fn is_table_held(&self) -> bool {
        self.policy.is_live(self.circumstances())
    }

    pub fn is_live_here(&self) -> bool {
        self.game().is_some_and(|game| game.table().is_on_a_server() && !game.is_over())
    }

    /// Whether all help is locked, on any position.
    pub fn is_locked(&self) -> bool {
        self.permission(Aid::FreeBoard, &HelpSubject::default()) != Permission::Free
    }

    /// Whether the game or record on show may go out of the program. A blindfold game gives nothing away.
    pub fn may_export(&self) -> bool {
        self.game_view().is_some_and(|game_view| {
            let subject = self.subject_on_show(&game_view.record().game_at(game_view.record().main_end()));
            let is_live = self.screen() == Screen::Game && self.is_live_here();
            game_view.sees() && !is_live && self.permission(Aid::Export, &subject) == Permission::Free
        })
    }

    pub(super) fn permission(&self, aid: Aid, subject: &HelpSubject) -> Permission {
        self.policy.decide(aid, subject, self.circumstances())
    }

    /// Tells the learner if it is denied.
    pub(super) fn allows(&mut self, aid: Aid) -> bool {
        let permission = self.permission(aid, &HelpSubject::default());
        if let Permission::Denied(denial) = permission {
            self.tell_denial(denial);
        }
        permission == Permission::Free
    }

    pub(super) fn tell_denial(&mut self, denial: Denial) {
        self.tell(self.texts.get(&key_of("denied", denial)));
    }

    /// `line` is of the game or record on show.
    fn subject_on_show(&self, line: &Game) -> HelpSubject {
        let mut subject = HelpSubject::of_game(line);
        if self.screen() == Screen::Study {
            subject.game = self.study_id().map(str::to_owned);
        } else if let Some(game) = self.game() {
            subject.game = Some(self.game_id().unwrap_or_default().to_owned());
            subject.is_against_computer =
                game.setup().opponent.is_computer() && game.table().record().start.is_opening(game.rules());
        }
        subject
    }

    fn subject_at_cursor(&self) -> HelpSubject {
        self.game_view().map(|game_view| self.subject_on_show(game_view.viewer().game())).unwrap_or_default()
    }

    fn subject_to_line_end(&self) -> HelpSubject {
        let game_view = self.game_view();
        game_view
            .map(|game_view| self.subject_on_show(&game_view.record().game_at(game_view.viewer().tip())))
            .unwrap_or_default()
    }

    fn subject_on_table(&self) -> HelpSubject {
        let mut subject = HelpSubject::default();
        subject.game = self.game().map(|_| self.game_id().unwrap_or_default().to_owned());
        subject
    }

    /// What a command would give, and about what. Starting a game is judged in `start_game`, however it is asked for.
    fn aid_in(&self, command: &Command) -> Option<(Aid, HelpSubject)> {
        let general = |aid: Aid| Some((aid, HelpSubject::default()));
        match command {
            Command::Help(Help::Hint | Help::Evaluate) => Some((Aid::Engine, self.subject_at_cursor())),
            Command::Help(Help::Review) | Command::Analyse => Some((Aid::Engine, self.subject_to_line_end())),
            Command::RetryMove(remark) => Some((Aid::Engine, HelpSubject::of_diagram(&remark.before.diagram()))),
            Command::Look(look) => match look {
                ViewAction::Threats | ViewAction::Line => Some((Aid::Engine, self.subject_at_cursor())),
                ViewAction::Eyes => Some((Aid::XiangqiEyes, self.subject_at_cursor())),
                ViewAction::Back | ViewAction::Forward | ViewAction::Start | ViewAction::End | ViewAction::GoTo(_) => {
                    None
                }
                ViewAction::Flip | ViewAction::Pen | ViewAction::Draw(..) => None,
            },
            Command::Task(task) => match task {
                TaskCommand::Hint | TaskCommand::Reveal if self.screen() == Screen::Puzzle => {
                    Some((Aid::PuzzleHint, self.exercise()?.game().map(HelpSubject::of_game).unwrap_or_default()))
                }
                TaskCommand::Hint | TaskCommand::Reveal => self.exercise().and(general(Aid::LessonHint)),
                TaskCommand::Next | TaskCommand::Previous | TaskCommand::Retry | TaskCommand::Resume => None,
            },
            Command::Game(action) => match action {
                Action::TakeBack => self.can_take_back().then(|| (Aid::TakeBack, self.subject_on_table())),
                Action::Redo | Action::Insist | Action::Claim | Action::OfferDraw(_) | Action::AnswerDraw(_) => None,
                Action::Resign(_) | Action::Pause | Action::Resume | Action::Opponent(_) => None,
                // The game counts these itself.
                Action::Peek | Action::Blindfold(_) => None,
            },
            Command::EditPosition => Some((Aid::Export, self.subject_at_cursor())),
            Command::Edit(Edit::FindMate) => Some((Aid::Engine, HelpSubject::of_diagram(self.editor()?.diagram()))),
            Command::Edit(_) | Command::SavePuzzle => general(Aid::FreeBoard),
            Command::NewGame(start, setup) if setup.opponent.is_computer() => {
                Some((Aid::OtherGame, HelpSubject::of_diagram(&start.diagram())))
            }
            Command::NewGame(..) | Command::NewLinkGame(..) => general(Aid::OtherGame),
            Command::SwitchProfile(_) | Command::AddProfile(_) | Command::DeleteProfile | Command::Restore { .. } => {
                general(Aid::LeaveAccount)
            }
            Command::Lichess(Online::SignOut) => general(Aid::LeaveAccount),
            // These lead to a screen or a game, which `enforce_policy` and `take_up` judge.
            Command::Show(_) | Command::Back | Command::Open(_) | Command::Paste(_) | Command::File(..) => None,
            Command::Play
            | Command::PlayLessonGame
            | Command::Continue
            | Command::OpenSaved(_)
            | Command::OpenListed(_) => None,
            Command::Input(_) | Command::Lichess(_) | Command::Keep => None,
            Command::Learn
            | Command::GoToStep(_)
            | Command::DoSkipped
            | Command::LeaveLessonGame
            | Command::Review(_) => None,
            Command::Filter(_) | Command::PuzzleBlindfold(_) | Command::PuzzlePeek => None,
            Command::StartRun | Command::EndRun | Command::RetryMiss(_) => None,
            Command::RenameSaved(..) | Command::DeleteSaved(_) | Command::RestoreSaved(_) => None,
            Command::Homework(_) | Command::DoItem(_) | Command::DropHomework | Command::KeepHomework(_) => None,
            Command::Class(_) | Command::DropClass | Command::StopImport | Command::RemovePuzzles { .. } => None,
            Command::RenameProfile(_) | Command::BackUp(..) | Command::GoOnUnsaved => None,
            Command::GiveUpRating | Command::UseToken | Command::Decline => None,
            Command::Settings(_) | Command::Welcome { .. } | Command::Tell(_) | Command::Dismiss => None,
        }
    }

    /// Gives the command back if it may be carried out now. Otherwise the learner is told, or asked.
    pub(super) fn admit(&mut self, command: Command) -> Option<Command> {
        let Some((aid, subject)) = self.aid_in(&command) else { return Some(command) };
        if let Ok(live) = LiveGames::load(&self.store) {
            self.policy.set_live_games(live);
        }
        if matches!(aid, Aid::Engine | Aid::OtherGame) {
            self.session.library.refresh(&self.store);
            self.guard_rated_games();
        }
        self.guard_game_on_table();
        match self.permission(aid, &subject) {
            Permission::Free => return Some(command),
            Permission::EndsRating(games) => self.question = Some(Confirmation::GiveUpRating(Box::new(command), games)),
            Permission::Denied(denial) => self.tell_denial(denial),
        }
        None
    }

    pub(super) fn guard_rated_games(&mut self) {
        self.policy.set_rated_games(rated_guards(&self.store, &self.session.library));
    }

    fn guard_game_on_table(&mut self) {
        let id = self.game_id().unwrap_or_default().to_owned();
        let game = self.game().filter(|game| is_played_for_rating(game));
        let guard = game.map(|game| GuardedGame::of_rated_game(&id, game.table().game()));
        self.policy.update_rated_game(&id, guard);
    }

    /// The learner has agreed, so the command that was held back is carried out.
    pub(super) fn give_up_rating(&mut self) {
        let Some(Confirmation::GiveUpRating(command, games)) = self.question.take() else { return };
        for id in games {
            let is_on_table = self.game_id().unwrap_or_default() == id;
            match &mut self.session.game {
                Some((game, _)) if is_on_table => game.give_up_rating(),
                _ if turn_into_practice(&mut self.store, &mut self.session.library, &id) => {}
                _ => return,
            }
            self.policy.update_rated_game(&id, None);
        }
        self.act(*command);
    }

    /// However the learner came there, a board that the policy denies is left at once, and help that it would not give
    /// freely is ended.
    pub(super) fn enforce_policy(&mut self) {
        let is_live_here = self.is_live_here();
        let is_another_board =
            matches!(self.screen(), Screen::Study | Screen::Editor) || (self.screen() == Screen::Game && !is_live_here);
        if is_another_board && !self.allows(Aid::FreeBoard) {
            self.session.place.screen = if is_live_here { Screen::Game } else { Screen::Play };
            self.session.place.trail.clear();
        }
        self.guard_game_on_table();
        let Some(game_view) = self.game_view() else { return };
        let is_free = |line: &Game| self.permission(Aid::Engine, &self.subject_on_show(line)) == Permission::Free;
        let must_stop = (game_view.is_advised() && !is_free(game_view.viewer().game()))
            || game_view.reviewed().is_some_and(|reviewed| !is_free(reviewed.review.game()));
        let coach_may_speak = self.game().is_some_and(|game| !game.is_coached() || is_free(game.table().game()));
        match (self.screen(), &mut self.session.game, &mut self.session.study) {
            (Screen::Study, _, Some((study, _))) if must_stop => study.stop_help(),
            (Screen::Game, Some((game, _)), _) => {
                game.let_coach_speak(coach_may_speak);
                if must_stop {
                    game.stop_help();
                }
            }
            _ => {}
        }
    }
}

/// The same policy, for the commands that answer one question and open no profile.
pub struct TerminalHelp {
    store: Store,
    library: Library,
    policy: HelpPolicy,
}

impl TerminalHelp {
    pub fn new(surroundings: Surroundings) -> TerminalHelp {
        let store = Store::new(surroundings.disk, surroundings.clock, surroundings.seed);
        let settings = settings::peek(&store);
        let is_first_profile = settings.profile_folder.is_empty();
        let folder = if is_first_profile { digest(settings.profile.as_bytes()) } else { settings.profile_folder };
        let library = Library::as_indexed(&store, &folder);
        let mut policy = HelpPolicy::default();
        policy.set_rated_games(rated_guards(&store, &library));
        TerminalHelp { store, library, policy }
    }

    /// Nobody can be asked here, so a rated game that the answer would help with becomes practice at once.
    pub fn ask(&mut self, game: &Game) -> Permission {
        if let Ok(live) = LiveGames::load(&self.store) {
            self.policy.set_live_games(live);
        }
        let circumstances = Circumstances { now: self.store.now(), ..Circumstances::default() };
        let permission = self.policy.decide(Aid::Engine, &HelpSubject::of_game(game), circumstances);
        if let Permission::EndsRating(games) = &permission {
            for id in games {
                turn_into_practice(&mut self.store, &mut self.library, id);
                self.policy.update_rated_game(id, None);
            }
        }
        permission
    }
}
