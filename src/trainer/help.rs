//! Puts every command, and whatever help is on show, before the help policy.

use super::analysis::AnalysisCommand;
use super::context::Refused;
use super::help_policy::{Aid, Circumstances, GuardedGame, HelpSubject, Permission};
use super::routing::BoardOnShow;
use super::{
    Command, Confirmation, CourseCommand, GamesCommand, LichessCommand, ProfilesCommand, Screen, TaskCommand, Trainer,
};
use crate::activity::editor::Edit;
use crate::activity::sandbox::{Action, Sandbox};
use crate::activity::{Help, ViewAction};
use crate::rules::Game;
use crate::storage::games::SavedGame;
use crate::storage::live::LiveGames;
use crate::storage::{Library, Store};

/// What a command would give, and about what.
struct AidAsked {
    aid: Aid,
    subject: HelpSubject,
}

fn aid_with(aid: Aid, subject: HelpSubject) -> Option<AidAsked> {
    Some(AidAsked { aid, subject })
}

fn aid_in_general(aid: Aid) -> Option<AidAsked> {
    aid_with(aid, HelpSubject::default())
}

fn is_played_for_rating(game: &Sandbox) -> bool {
    game.is_rated() && !game.is_over()
}

pub(super) fn rated_games(store: &Store, library: &Library) -> Vec<GuardedGame> {
    let mut guarded = Vec::new();
    for listing in library.listings().filter(|listing| listing.may_be_rated) {
        if let Ok(Some(saved)) = library.read(store, &listing.id)
            && let Some(game) = saved.sandbox().filter(is_played_for_rating)
        {
            guarded.push(GuardedGame::of_rated_game(&listing.id, game.table().game(), saved.match_game.is_some()));
        }
    }
    guarded
}

/// Returns whether the game could be read.
pub(super) fn turn_into_practice(store: &mut Store, library: &mut Library, id: &str) -> bool {
    let loaded = library.load(store, id);
    let Some(Some(mut game)) = store.or_report(loaded) else { return false };
    let saved = SavedGame { helped: true, ..game.saved.clone() };
    library.save(store, &mut game, saved);
    true
}

impl Trainer {
    /// Whether the step or puzzle on show has hints. Tests and timed runs have none.
    pub fn gives_help(&self) -> bool {
        match self.screen().board() {
            BoardOnShow::Step => self.parts.course.gives_help(),
            BoardOnShow::Puzzle => self.parts.practice.gives_help(),
            BoardOnShow::Drill => true,
            BoardOnShow::Test => false,
            BoardOnShow::Game | BoardOnShow::Record | BoardOnShow::Sheet | BoardOnShow::Editor | BoardOnShow::None => {
                false
            }
        }
    }

    /// Whether all help is locked, on any position.
    pub fn is_locked(&self) -> bool {
        self.permission(Aid::FreeBoard, &HelpSubject::default()) != Permission::Free
    }

    /// Whether the game or record on show may go out of the program. A blindfold game gives nothing away.
    pub fn may_export(&self) -> bool {
        let Some(view) = self.game_view() else { return false };
        let subject = self.subject_on_show(&view.record().game_at(view.record().main_end()));
        let is_live = self.screen() == Screen::Game && self.games().is_live_here();
        view.sees() && !is_live && self.permission(Aid::Export, &subject) == Permission::Free
    }

    pub(super) fn permission(&self, aid: Aid, subject: &HelpSubject) -> Permission {
        let circumstances = Circumstances { is_test: !self.gives_help(), ..self.games().circumstances() };
        self.cx.policy.decide(aid, subject, circumstances)
    }

    /// Empty for a game with no move yet.
    fn id_on_table(&self) -> String {
        self.games().game_id().unwrap_or_default().to_owned()
    }

    /// `line` is of the game or record on show.
    fn subject_on_show(&self, line: &Game) -> HelpSubject {
        let mut subject = HelpSubject::of_game(line);
        if self.screen() == Screen::Study {
            subject.game = self.analysis().study_id().map(str::to_owned);
        } else if let Some(game) = self.game() {
            subject.game = Some(self.id_on_table());
            subject.is_against_computer =
                game.setup().opponent.is_computer() && game.table().record().start.is_opening(game.rules());
        }
        subject
    }

    fn subject_at_cursor(&self) -> HelpSubject {
        self.game_view().map(|view| self.subject_on_show(view.viewer().game())).unwrap_or_default()
    }

    fn subject_to_line_end(&self) -> HelpSubject {
        let Some(view) = self.game_view() else { return HelpSubject::default() };
        let end = if self.screen() == Screen::Study { view.record().main_end() } else { view.viewer().tip() };
        self.subject_on_show(&view.record().game_at(end))
    }

    /// A command that only leads to a screen or a game gives none: `enforce_policy` and the table judge those, however
    /// they are asked for.
    fn aid_in(&self, command: &Command) -> Option<AidAsked> {
        match command {
            Command::Help(Help::Hint | Help::Evaluate) => aid_with(Aid::Engine, self.subject_at_cursor()),
            Command::Help(Help::Review) => aid_with(Aid::Engine, self.subject_to_line_end()),
            Command::Look(action) => self.aid_in_look(*action),
            Command::Task(command) => self.aid_in_task(*command),
            Command::EditPosition => aid_with(Aid::Export, self.subject_at_cursor()),
            Command::Analyse if self.screen() == Screen::Game => aid_with(Aid::Engine, self.subject_at_cursor()),
            Command::Analyse | Command::SavePuzzle => aid_in_general(Aid::FreeBoard),
            Command::Games(command) => self.aid_in_games(command),
            Command::Course(command) => match command {
                CourseCommand::RetryMove(remark) => {
                    aid_with(Aid::Engine, HelpSubject::of_diagram(&remark.before.diagram()))
                }
                CourseCommand::Learn | CourseCommand::GoTo(_) | CourseCommand::GoToStep(_) => None,
                CourseCommand::DoSkipped => None,
                CourseCommand::PlayGame | CourseCommand::LeaveGame | CourseCommand::Review(_) => None,
            },
            Command::Analysis(command) => match command {
                AnalysisCommand::Edit(Edit::FindMate) => {
                    aid_with(Aid::Engine, HelpSubject::of_diagram(self.analysis().editor()?.diagram()))
                }
                AnalysisCommand::Edit(_) | AnalysisCommand::OpenPosition(_) => aid_in_general(Aid::FreeBoard),
                AnalysisCommand::Continue | AnalysisCommand::Keep | AnalysisCommand::Change(_) => None,
                AnalysisCommand::SetSide(_) | AnalysisCommand::Claim(_) | AnalysisCommand::Disown => None,
                AnalysisCommand::OpenListed(_) | AnalysisCommand::RepairListed(_) => None,
                AnalysisCommand::AddGames(..) | AnalysisCommand::TakeReview(..) => None,
                AnalysisCommand::ShowCause(_) | AnalysisCommand::OpenMistake(..) => None,
                AnalysisCommand::Sheet(_) | AnalysisCommand::SaveSheet => None,
            },
            Command::Profiles(command) => match command {
                ProfilesCommand::Switch(_) | ProfilesCommand::Add(_) | ProfilesCommand::Delete => {
                    aid_in_general(Aid::LeaveAccount)
                }
                ProfilesCommand::Rename(_) | ProfilesCommand::BackUp(..) => None,
            },
            Command::Restore { .. } | Command::Lichess(LichessCommand::SignOut) => aid_in_general(Aid::LeaveAccount),
            Command::Show(_) | Command::Back | Command::Open(_) | Command::Paste(_) | Command::File(..) => None,
            Command::ReadFileAgain(_) | Command::Export(..) | Command::Input(_) | Command::Lichess(_) => None,
            Command::Practice(_) | Command::Classroom(_) | Command::OwnPuzzles(_) | Command::System(_) => None,
            Command::GiveUpRating | Command::UseToken | Command::Decline | Command::GoOnUnsaved => None,
            Command::Settings(_) | Command::Welcome { .. } | Command::Practise(_) => None,
            Command::Drill(_) | Command::Grades(_) | Command::AddLines(..) => None,
            Command::Tell(_) | Command::Dismiss | Command::DismissAll => None,
        }
    }

    fn aid_in_look(&self, action: ViewAction) -> Option<AidAsked> {
        match action {
            ViewAction::Threats | ViewAction::Line | ViewAction::EngineLine(_) => {
                aid_with(Aid::Engine, self.subject_at_cursor())
            }
            ViewAction::Eyes => aid_with(Aid::XiangqiEyes, self.subject_at_cursor()),
            ViewAction::Back | ViewAction::Forward | ViewAction::Start | ViewAction::End | ViewAction::GoTo(_) => None,
            ViewAction::Flip | ViewAction::Pen | ViewAction::Draw(..) => None,
        }
    }

    fn aid_in_task(&self, command: TaskCommand) -> Option<AidAsked> {
        let exercise = self.exercise()?;
        match command {
            TaskCommand::Hint | TaskCommand::Reveal
                if matches!(self.screen(), Screen::Puzzle | Screen::Drill | Screen::Test) =>
            {
                aid_with(Aid::PuzzleHint, exercise.game().map(HelpSubject::of_game).unwrap_or_default())
            }
            TaskCommand::Hint | TaskCommand::Reveal => aid_in_general(Aid::LessonHint),
            TaskCommand::Next | TaskCommand::Previous | TaskCommand::Retry | TaskCommand::Resume => None,
        }
    }

    fn aid_in_games(&self, command: &GamesCommand) -> Option<AidAsked> {
        match command {
            GamesCommand::Review => aid_with(Aid::Engine, self.subject_to_line_end()),
            GamesCommand::Act(action) => match action {
                Action::TakeBack if self.games().can_take_back() => {
                    aid_with(Aid::TakeBack, HelpSubject::of_game_id(self.id_on_table()))
                }
                Action::TakeBack | Action::Redo | Action::Insist | Action::Claim | Action::OfferDraw(_) => None,
                Action::AnswerDraw(_) | Action::Resign(_) | Action::Pause | Action::Resume | Action::Opponent(_) => {
                    None
                }
                // The game counts these itself.
                Action::Peek | Action::Blindfold(_) => None,
            },
            GamesCommand::NewGame(start, setup) if setup.opponent.is_computer() => {
                aid_with(Aid::OtherGame, HelpSubject::of_diagram(&start.diagram()))
            }
            GamesCommand::NewGame(..) | GamesCommand::NewLinkGame(..) => aid_in_general(Aid::OtherGame),
            GamesCommand::Play | GamesCommand::UseBuiltInOpponent | GamesCommand::SendLink | GamesCommand::Open(_) => {
                None
            }
            GamesCommand::Rename(..) | GamesCommand::Delete(_) | GamesCommand::Undelete(_) => None,
        }
    }

    /// Gives the command back if it may be carried out now. Otherwise the learner is told, or asked.
    pub(super) fn admit(&mut self, command: Command) -> Option<Command> {
        let Some(AidAsked { aid, subject }) = self.aid_in(&command) else { return Some(command) };
        if let Ok(live) = LiveGames::load(&self.cx.store) {
            self.cx.policy.set_live_games(live);
        }
        if matches!(aid, Aid::Engine | Aid::OtherGame) {
            self.cx.library.refresh(&self.cx.store);
            self.guard_rated_games();
        }
        self.guard_game_on_table();
        match self.permission(aid, &subject) {
            Permission::Free => return Some(command),
            Permission::EndsRating(ids) => {
                self.cx.confirmation = Some(Confirmation::GiveUpRating(Box::new(command), ids))
            }
            Permission::Denied(denial) => self.cx.tell_of(&denial),
        }
        None
    }

    pub(super) fn guard_rated_games(&mut self) {
        self.cx.policy.set_rated_games(rated_games(&self.cx.store, &self.cx.library));
    }

    fn guard_game_on_table(&mut self) {
        let id = self.id_on_table();
        let game = self.game().filter(|game| is_played_for_rating(game));
        let is_of_a_match = self.games().match_game().is_some();
        let guarded = game.map(|game| GuardedGame::of_rated_game(&id, game.table().game(), is_of_a_match));
        self.cx.policy.update_rated_game(&id, guarded);
    }

    /// The learner has agreed, so the command that was held back is carried out.
    pub(super) fn give_up_rating(&mut self) -> Result<(), Refused> {
        let Some(Confirmation::GiveUpRating(command, ids)) = self.cx.confirmation.take() else { return Ok(()) };
        for id in ids {
            if self.game().is_some() && self.id_on_table() == id {
                self.parts.games.give_up_rating();
            } else if !turn_into_practice(&mut self.cx.store, &mut self.cx.library, &id) {
                return Ok(());
            }
            self.cx.policy.update_rated_game(&id, None);
        }
        self.try_act(*command)
    }

    /// However the learner came there, a board that the policy denies is left at once, and help that it would not give
    /// freely is ended.
    pub(super) fn enforce_policy(&mut self) {
        self.leave_denied_board();
        self.guard_game_on_table();
        let Some(view) = self.game_view() else { return };
        let is_free = |line: &Game| self.permission(Aid::Engine, &self.subject_on_show(line)) == Permission::Free;
        let must_stop = (view.is_advised() && !is_free(view.viewer().game()))
            || view.reviewed().is_some_and(|reviewed| !is_free(reviewed.review.game()));
        if let Some(game) = self.game_on_show() {
            let coach_may_speak = !game.is_coached() || is_free(game.table().game());
            self.parts.games.limit_help(coach_may_speak, must_stop);
        } else {
            let coach_may_speak = is_free(view.viewer().game());
            self.parts.analysis.limit_help(coach_may_speak, must_stop);
        }
    }

    fn leave_denied_board(&mut self) {
        let is_live_here = self.games().is_live_here();
        let is_another_board = match self.screen().board() {
            BoardOnShow::Record | BoardOnShow::Sheet | BoardOnShow::Editor => true,
            BoardOnShow::Game => !is_live_here,
            BoardOnShow::Step | BoardOnShow::Puzzle | BoardOnShow::Drill | BoardOnShow::Test => false,
            BoardOnShow::None => false,
        };
        if is_another_board && let Permission::Denied(denial) = self.permission(Aid::FreeBoard, &HelpSubject::default())
        {
            self.cx.tell_of(&denial);
            self.cx.navigator.start_at(if is_live_here { Screen::Game } else { Screen::Play });
        }
    }
}
