//! Games: the one on the table, against the computer, a friend or someone far away, and those in the library.

mod library;
mod lichess;
mod links;
mod live_games;
mod options;
mod saving;

pub use lichess::LichessCommand;
pub use options::{Awaiting, GamesView};

use super::Screen;
use super::context::{Context, Refused};
use super::event::TrainerEvent;
use super::help_policy::{Aid, HelpSubject, Permission};
use super::place::SavedPlace;
use crate::activity::sandbox::{Action, Opponent, RareRule, Sandbox, Setup};
use crate::activity::{Help, Input, Tick, ViewAction};
use crate::content::lesson::{LessonGame, StepName};
use crate::i18n::{Msg, say};
use crate::notation::{Record, fen};
use crate::online::{AccountState, Client, Server, Terms, Token};
use crate::rules::{Position, Rules, Side};
use crate::search::{Level, Rung};
use crate::storage::games::{Due, MatchGameName, NEW_GAME, OpenGame, SavedGame};
use crate::storage::keys;

pub enum GamesCommand {
    /// The game that is under way, or else a new one with the learner's last choices.
    Play,
    NewGame(Box<Position>, Setup),
    /// In the game on the table.
    Act(Action),
    /// In place of an outside engine that has failed.
    UseBuiltInOpponent,
    /// Opens the finished game as a record, with its review.
    Review,
    /// A game by messages, with the learner's side and the friend's name.
    NewLinkGame(Side, String),
    /// Gives the link of that game to copy. From then on its moves count as sent.
    SendLink,
    /// By their ids in the library.
    Open(String),
    Rename(String, String),
    Delete(String),
    Undelete(String),
}

/// The server to play on, and a token for it that is never stored.
#[derive(Clone)]
pub struct Account {
    pub server: Server,
    pub lent_token: Option<Token>,
}

struct GameOnTable {
    sandbox: Sandbox,
    file: OpenGame,
}

pub struct Games {
    table: Option<GameOnTable>,
    /// It had a clock and no result when it was last stored.
    had_timed_game: bool,
    chess_choices: Setup,
    xiangqi_choices: Option<Setup>,
    /// The rules that have been explained as they came up in play.
    explained: Vec<RareRule>,
    /// The id of the game to reopen at the next start. It stays while that game cannot be read.
    id_to_reopen: Option<String>,
    account: Account,
    client: Client,
    stored_account: AccountState,
    terms: Terms,
}

fn strongest_level() -> Opponent {
    Opponent::BuiltIn(Level::from(u8::MAX))
}

/// The rated opponents play chess, and the levels XiangQi. Each stands in for the other.
fn opponent_for(rules: Rules, opponent: Opponent) -> Opponent {
    match (rules, opponent) {
        (Rules::Xiangqi, Opponent::Rated(rung)) => Opponent::BuiltIn(rung.level()),
        (Rules::Fide, Opponent::BuiltIn(level)) => {
            Rung::ladder().find(|rung| rung.level() == level).map_or(opponent, Opponent::Rated)
        }
        (_, other) => other,
    }
}

impl Games {
    /// A game or a sign-in that cannot be read is reported, and the rest opens without it.
    pub(super) fn resume(place: &SavedPlace, account: Account, cx: &mut Context) -> Games {
        let loaded = keys::load(&cx.store, cx.profile.folder(), &account.server);
        let stored = cx.store.or_report(loaded).unwrap_or_default();
        let first_call = cx.store.random().u32(..);
        let client = Client::new(account.server.clone(), stored.clone(), account.lent_token.clone(), first_call);
        let mut games = Games {
            table: None,
            had_timed_game: false,
            chess_choices: Setup { opponent: opponent_for(Rules::Fide, place.choices.opponent), ..place.choices },
            xiangqi_choices: place.xiangqi_choices,
            explained: place.explained.clone(),
            id_to_reopen: place.game.clone(),
            account,
            stored_account: client.keys().unwrap_or(stored),
            client,
            terms: place.terms,
        };
        games.reopen_table(place.flipped[0], cx);
        games.count_missed_results(cx);
        games
    }

    fn reopen_table(&mut self, is_flipped: bool, cx: &mut Context) {
        let reopened = cx.reopen_game(self.id_to_reopen.as_deref(), NEW_GAME);
        let Some(reopened) = cx.store.or_report(reopened) else {
            // A new game in its place would look as if this one were lost.
            cx.navigator.remove(Screen::Game, Screen::Play);
            return;
        };
        if let Some(file) = reopened
            && let Some(mut sandbox) = file.saved.sandbox()
        {
            if is_flipped {
                sandbox.look(ViewAction::Flip);
            }
            self.table = Some(GameOnTable { sandbox, file });
        }
    }

    pub(super) fn note(&self, place: &mut SavedPlace) {
        place.choices = self.chess_choices;
        place.xiangqi_choices = self.xiangqi_choices;
        place.explained.clone_from(&self.explained);
        place.terms = self.terms;
        place.game.clone_from(&self.id_to_reopen);
        if let Some(game) = self.game() {
            place.flipped[0] = game.game_view().viewer().is_flipped();
        }
    }

    pub(super) fn view<'a>(&'a self, cx: &'a Context) -> GamesView<'a> {
        GamesView { games: self, cx }
    }

    pub(super) fn game(&self) -> Option<&Sandbox> {
        self.table.as_ref().map(|table| &table.sandbox)
    }

    fn game_mut(&mut self) -> Option<&mut Sandbox> {
        self.table.as_mut().map(|table| &mut table.sandbox)
    }

    /// `None` until it has a move.
    pub(super) fn game_id(&self) -> Option<&str> {
        self.table.as_ref()?.file.id()
    }

    /// The time on the scale of the table's clock.
    fn now(&self, cx: &Context) -> i64 {
        self.game().map_or(0, |game| cx.moment.against(game.setup().opponent))
    }

    pub(super) fn act(&mut self, command: GamesCommand, cx: &mut Context) -> Result<(), Refused> {
        match command {
            GamesCommand::Play => self.play(cx),
            GamesCommand::NewGame(start, setup) => self.start_chosen_game(*start, setup, cx),
            GamesCommand::Act(action) => self.act_at_table(action, cx),
            GamesCommand::UseBuiltInOpponent => self.act_at_table(Action::Opponent(strongest_level()), cx),
            GamesCommand::Review => self.review(cx),
            GamesCommand::NewLinkGame(side, friend) => self.begin_link_game(side, friend.trim(), cx),
            GamesCommand::SendLink => self.send_link(cx)?,
            GamesCommand::Open(id) => self.open_saved(&id, cx)?,
            GamesCommand::Rename(id, title) => self.amend_saved(&id, cx, |saved| saved.title = title.trim().into())?,
            GamesCommand::Delete(id) => self.amend_saved(&id, cx, |saved| saved.deleted = true)?,
            GamesCommand::Undelete(id) => self.amend_saved(&id, cx, |saved| saved.deleted = false)?,
        }
        Ok(())
    }

    pub(super) fn act_at_table(&mut self, action: Action, cx: &mut Context) {
        let now = self.now(cx);
        if matches!(action, Action::TakeBack) && !self.view(cx).can_take_back() {
            return;
        }
        if self.game().is_some_and(|game| game.table().is_on_a_server()) {
            self.act_online(action, cx);
        } else if matches!(action, Action::OfferDraw(_)) && self.view(cx).link_due() == Some(Due::Move) {
            cx.tell(cx.texts().get(Msg::LinkGameOfferLater));
        } else if let Some(game) = self.game_mut() {
            game.act(action, now);
        }
    }

    pub(super) fn input(&mut self, input: &Input, cx: &Context) {
        let now = self.now(cx);
        if let Some(game) = self.game_mut() {
            game.input(input, now);
        }
    }

    pub(super) fn look(&mut self, action: ViewAction) {
        if let Some(game) = self.game_mut() {
            game.look(action);
        }
    }

    pub(super) fn help(&mut self, help: Help) {
        if let Some(game) = self.game_mut() {
            game.help(help);
        }
    }

    pub(super) fn limit_help(&mut self, coach_may_speak: bool, must_stop: bool) {
        let Some(game) = self.game_mut() else { return };
        game.let_coach_speak(coach_may_speak);
        if must_stop {
            game.stop_help();
        }
    }

    pub(super) fn give_up_rating(&mut self) {
        if let Some(game) = self.game_mut() {
            game.give_up_rating();
        }
    }

    /// The game goes on behind any screen.
    pub(super) fn tick(&mut self, tick: Tick, cx: &Context) {
        let now = self.now(cx);
        if let Some(game) = self.game_mut() {
            game.tick(tick, now, &cx.coach(), &cx.settings().engine);
        }
    }

    /// The clock runs from here on. With no game on the table, a new one is begun.
    pub(super) fn show(&mut self, cx: &mut Context) {
        let now = self.now(cx);
        match self.game_mut() {
            Some(game) => game.sit(now),
            None => self.start_game(Position::start(Rules::Fide), self.chess_choices, cx),
        }
    }

    /// An outside engine ends with it.
    pub(super) fn drop_game(&mut self) {
        self.table = None;
    }

    fn play(&mut self, cx: &mut Context) {
        if self.view(cx).game_under_way().is_some() {
            cx.emit(TrainerEvent::Show(Screen::Game));
        } else {
            self.start_game(Position::start(Rules::Fide), self.chess_choices, cx);
        }
    }

    /// The choices for a game from a set position suit only that one, and are not kept.
    fn start_chosen_game(&mut self, start: Position, mut setup: Setup, cx: &mut Context) {
        let is_from_the_opening = start.is_opening(start.rules());
        if setup.opponent != Opponent::Person {
            setup.styles = None;
        } else if is_from_the_opening {
            setup.side = Side::White;
        }
        if is_from_the_opening {
            match start.rules() {
                Rules::Fide => self.chess_choices = setup,
                Rules::Xiangqi => self.xiangqi_choices = Some(setup),
            }
        }
        self.start_game(start, setup, cx);
    }

    fn start_game(&mut self, start: Position, setup: Setup, cx: &mut Context) {
        let saved = new_game(start, setup, cx);
        self.take_up(OpenGame::unlisted(saved), cx);
    }

    /// For two players, and with none of the learner's choices changed.
    pub(super) fn open_fen(&mut self, text: &str, cx: &mut Context) -> Result<(), Refused> {
        let start = fen::position(text).map_err(|error| cx.texts().of(&error))?;
        let side = if start.rules() == Rules::Fide { start.turn() } else { Side::White };
        self.start_game(start, Setup { side, ..Setup::default() }, cx);
        Ok(())
    }

    pub(super) fn play_lesson_game(&mut self, step: StepName, game: &LessonGame, cx: &mut Context) {
        if self.view(cx).is_under_way_for(&step) {
            cx.emit(TrainerEvent::Show(Screen::Game));
            return;
        }
        let start = game.game.position().clone();
        let setup = Setup {
            opponent: Opponent::Rated(game.against),
            side: start.turn(),
            figures: game.figures,
            clock: game.clock,
            ..Setup::for_a_newcomer()
        };
        let saved = SavedGame { step: Some(step), ..new_game(start, setup, cx) };
        self.take_up(OpenGame::unlisted(saved), cx);
    }

    /// The learner has White in the first game, and then the colours take turns.
    pub(super) fn play_match_game(
        &mut self,
        name: MatchGameName,
        against: Rung,
        cx: &mut Context,
    ) -> Result<(), Refused> {
        let id = name.id();
        if self.game_id() == Some(&id) {
            cx.emit(TrainerEvent::Show(Screen::Game));
        } else if let Some(file) = cx.load_game(&id)? {
            self.take_up(file, cx);
            self.act_at_table(Action::Resume, cx);
        } else if self.may_change_table(cx) {
            let setup =
                Setup { opponent: Opponent::Rated(against), side: Side::BOTH[name.number % 2], ..Setup::default() };
            let saved = SavedGame { match_game: Some(name), ..new_game(Position::start(Rules::Fide), setup, cx) };
            let mut file = OpenGame::with_id(id, saved.clone());
            cx.save_game(&mut file, saved);
            self.take_up(file, cx);
        }
        Ok(())
    }

    pub(super) fn choose_opponent(&mut self, rung: Rung) {
        self.chess_choices.opponent = Opponent::Rated(rung);
    }

    /// A game that is live on Lichess keeps the table. If so, the learner is told.
    fn may_change_table(&self, cx: &mut Context) -> bool {
        let permission = cx.policy.decide(Aid::OtherGame, &HelpSubject::default(), self.view(cx).circumstances());
        if let Permission::Denied(denial) = permission {
            cx.tell_of(&denial);
        }
        permission == Permission::Free
    }

    fn take_up(&mut self, file: OpenGame, cx: &mut Context) {
        if self.may_change_table(cx) {
            self.put_on_table(file, cx);
            self.follow_table();
        }
    }

    /// The game that was on the table stays in the library, with its clock paused.
    fn put_on_table(&mut self, file: OpenGame, cx: &mut Context) {
        let Some(sandbox) = file.saved.sandbox() else { return };
        let now = self.now(cx);
        if let Some(old) = self.game_mut()
            && old.is_under_way()
            && old.table().is_seated()
        {
            old.act(Action::Pause, now);
            self.save_table(cx);
        }
        if file.id().is_none() {
            cx.store.save(&cx.profile.path(NEW_GAME), &file.saved);
        }
        self.table = Some(GameOnTable { sandbox, file });
        self.show(cx);
        cx.navigator.go_to(Screen::Game);
    }

    fn review(&mut self, cx: &mut Context) {
        let Some(GameOnTable { sandbox, file }) = &mut self.table else { return };
        if sandbox.is_over() {
            let path = sandbox.table().record().turns(sandbox.game_view().viewer().node());
            // The record goes on with it from its file.
            sandbox.analyst_mut().drop_review();
            cx.emit(TrainerEvent::ReviewGame(Box::new(file.clone()), path));
        }
    }

    /// A flag that falls behind another screen, or any other end of a timed game there.
    fn announce_unseen_result(&mut self, cx: &mut Context) {
        let timed_game = self.table.as_ref().map(|table| &table.sandbox).filter(|game| game.table().clock().is_some());
        if let Some(game) = timed_game
            && game.is_over()
            && self.had_timed_game
            && cx.screen() != Screen::Game
        {
            cx.tell(say!(cx.texts(), Msg::GameEndedUnseen, text = cx.texts().of(game.table())));
        }
        self.had_timed_game = timed_game.is_some_and(|game| !game.is_over());
    }
}

fn new_game(start: Position, mut setup: Setup, cx: &mut Context) -> SavedGame {
    let rules = start.rules();
    if setup.opponent == Opponent::Outside && (rules == Rules::Xiangqi || cx.settings().engine.is_empty()) {
        setup.opponent = strongest_level();
    }
    if rules == Rules::Xiangqi {
        setup.opponent = opponent_for(rules, setup.opponent);
    }
    let mut record = Record::new(start);
    record.set_tag("Date", cx.today().tag());
    let computer = match setup.opponent {
        Opponent::Person | Opponent::Link | Opponent::Lichess => None,
        Opponent::BuiltIn(level) => Some(format!("XingHua {}", u8::from(level))),
        Opponent::Rated(rung) => Some(format!("XingHua {}", u16::from(rung))),
        Opponent::Outside => Some("UCI".to_owned()),
    };
    if let Some(computer) = computer {
        record.set_tag(player_tag(rules, setup.side), cx.label_of(cx.profile.name()));
        record.set_tag(player_tag(rules, !setup.side), computer);
    }
    SavedGame::new(&mut cx.store, &record, Some(setup))
}

fn player_tag(rules: Rules, side: Side) -> &'static str {
    match (rules, side) {
        (Rules::Fide, Side::White) => "White",
        (Rules::Xiangqi, Side::White) => "Red",
        (_, Side::Black) => "Black",
    }
}
