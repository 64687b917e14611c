//! Joins the Lichess client to the table, the library and the stored sign-in.

use super::{Account, Games, live_games, player_tag};
use crate::activity::sandbox::{Action, Opponent, Setup};
use crate::i18n::Msg;
use crate::notation::Record;
use crate::online::{
    BoardAction, ClientNeeds, Farewell, GameRequest, News, Notice, OnlineGame, ResponsePart, Terms, Token,
};
use crate::play::{Hold, RemoteState};
use crate::rules::{Rules, Side};
use crate::storage::LICHESS_PREFIX;
use crate::storage::games::{OpenGame, SavedGame};
use crate::storage::keys;
use crate::trainer::Screen;
use crate::trainer::command::Confirmation;
use crate::trainer::context::Context;
use crate::trainer::event::{Effect, TrainerEvent};
use crate::trainer::help_policy::Denial;

pub enum LichessCommand {
    /// With the address to which the server sends the learner back.
    SignIn(String),
    /// The query of that address.
    CameBack(String),
    SignOut,
    /// Whether nobody else uses this device, so that a sign-in may outlast the run.
    OwnDevice(bool),
    /// From another copy of the program.
    TakeOver,
    /// The program is about to end.
    Part,
    Terms(Terms),
    Ask(GameRequest),
    Withdraw,
    /// A challenge by its id.
    Answer(String, bool),
    /// A game under way, by its id.
    Resume(String),
    Action(BoardAction),
    Rematch,
    /// A player's recent games.
    Fetch(String),
}

impl Games {
    fn lichess_id(&self) -> Option<&str> {
        self.game_id()?.strip_prefix(LICHESS_PREFIX)
    }

    /// The server's description of the game on the table.
    pub(super) fn online_game(&self) -> Option<&OnlineGame> {
        self.client.game().filter(|online| self.lichess_id() == Some(&online.id))
    }

    /// With no lent token once the learner has signed out.
    pub(in crate::trainer) fn account(&self) -> Account {
        self.account.clone()
    }

    pub(in crate::trainer) fn hear(&mut self, call: u32, part: ResponsePart, at: i64) {
        self.client.hear(call, part, at);
    }

    pub(in crate::trainer) fn connect_at_once(&mut self) {
        self.client.connect_at_once();
    }

    pub(in crate::trainer) fn use_token(&mut self, token: Token) {
        self.client.use_token(token);
    }

    /// What is still to be told to the server when the profile is left.
    pub(in crate::trainer) fn farewell(&mut self, signs_out: bool) -> Farewell {
        self.client.farewell(signs_out)
    }

    pub(in crate::trainer) fn carry_on(&mut self, farewell: Farewell) {
        self.client.carry_on(farewell);
    }

    /// For the same profile, whose files have been read again.
    pub(in crate::trainer) fn keep_connection_of(&mut self, earlier: Games) {
        self.client = earlier.client;
    }

    /// The client follows the game on the table, and no other.
    pub(in crate::trainer) fn follow_table(&mut self) {
        let is_under_way = self.game().is_some_and(|game| !game.is_over());
        if is_under_way && let Some(id) = self.lichess_id().map(str::to_owned) {
            self.client.follow(&id);
        } else if self.online_game().is_none() {
            self.client.leave();
        }
    }

    /// Another copy of the program may have signed in.
    pub(in crate::trainer) fn take_in_sign_in(&mut self, cx: &Context) {
        if let Ok(stored) = keys::load(&cx.store, cx.profile.folder(), &self.account.server) {
            self.client.adopt(stored);
        }
    }

    /// Returns whether pasted text was meant as a token. If so, no message repeats it.
    pub(in crate::trainer) fn take_pasted_token(&self, text: &str, cx: &mut Context) -> bool {
        let is_expected = cx.screen() == Screen::Lichess && !self.client.is_signed_in() && !text.contains('#');
        match Token::pasted(text) {
            Some(token) if is_expected => cx.confirmation = Some(Confirmation::UseToken(token)),
            Some(_) => cx.tell(cx.texts().get(Msg::TokenElsewhere)),
            None if is_expected => cx.tell(cx.texts().get(Msg::TokenUnread)),
            None => return false,
        }
        true
    }

    pub(in crate::trainer) fn act_on_lichess(&mut self, command: LichessCommand, cx: &mut Context) {
        match command {
            LichessCommand::SignIn(redirect) => self.client.sign_in(redirect),
            LichessCommand::CameBack(query) => {
                if self.client.come_back(&query) {
                    cx.navigator.go_to(Screen::Lichess);
                }
            }
            LichessCommand::SignOut => {
                self.client.sign_out();
                self.account.lent_token = None;
                self.clear_table(cx);
            }
            LichessCommand::OwnDevice(is_own) => self.client.set_own_device(is_own),
            LichessCommand::TakeOver => self.client.take_over(),
            LichessCommand::Part => {
                let farewell = self.client.farewell(false);
                self.client.carry_on(farewell);
            }
            LichessCommand::Terms(terms) => self.terms = terms,
            LichessCommand::Ask(request) => self.client.ask(request, self.terms),
            LichessCommand::Withdraw => self.client.withdraw(),
            LichessCommand::Answer(id, accepts) => self.client.answer(&id, accepts),
            LichessCommand::Resume(id) => self.resume_online(&id, cx),
            LichessCommand::Action(action) => self.client.act(action),
            LichessCommand::Rematch => self.ask_for_rematch(cx),
            LichessCommand::Fetch(name) => self.client.fetch_games(name.trim().trim_start_matches('@')),
        }
    }

    fn resume_online(&mut self, id: &str, cx: &mut Context) {
        if self.online_game().is_some_and(|online| online.id == id) {
            cx.emit(TrainerEvent::Show(Screen::Game));
        } else if self.client.follows_a_timed_game() {
            cx.tell_of(&Denial::LiveGame);
        } else {
            self.client.follow(id);
        }
    }

    /// If the opponent has asked for one first, theirs is accepted.
    fn ask_for_rematch(&mut self, cx: &mut Context) {
        let Some(last) = self.online_game().cloned() else { return };
        let opponent = last.opponent();
        if !last.is_over || opponent.id.is_none() {
            return;
        }
        let theirs = self.client.challenges().iter().find(|challenge| challenge.from.id == opponent.id);
        match theirs.map(|challenge| challenge.id.clone()) {
            Some(id) => self.client.answer(&id, true),
            None => {
                let request = GameRequest::Player(opponent.name.clone(), Some(!last.side));
                self.client.ask(request, last.terms.unwrap_or(self.terms));
            }
        }
        cx.navigator.go_to(Screen::Lichess);
    }

    /// What the table would do itself in any other game is asked of the server.
    pub(super) fn act_online(&mut self, action: Action, cx: &Context) {
        let now = self.now(cx);
        let Some(table) = &mut self.table else { return };
        let is_draw_offered = table.sandbox.table().offer() == Some(!table.sandbox.setup().side);
        match action {
            Action::TakeBack => self.client.act(BoardAction::TakeBack(true)),
            Action::OfferDraw(_) | Action::Claim => self.client.act(BoardAction::Draw(true)),
            Action::AnswerDraw(accepts) if is_draw_offered => self.client.act(BoardAction::Draw(accepts)),
            Action::Resign(_) => self.client.act(BoardAction::Resign),
            Action::Peek | Action::Blindfold(_) => table.sandbox.act(action, now),
            Action::AnswerDraw(_) | Action::Redo | Action::Insist => {}
            Action::Pause | Action::Resume | Action::Opponent(_) => {}
        }
    }

    /// The learner's move that the server does not have yet, with the plies before it.
    fn move_on_its_way(&self) -> Option<(usize, String)> {
        let table = self.game()?.table();
        if self.online_game().is_none() || table.hold() != Some(Hold::Sending) {
            return None;
        }
        let (last, before) = table.game().moves().split_last()?;
        Some((before.len(), last.name(Rules::Fide)))
    }

    pub(in crate::trainer) fn drive_lichess(&mut self, cx: &mut Context) {
        self.take_news(cx);
        // After a game, the opponent may ask for another.
        let shows_online_game = cx.screen() == Screen::Game && self.online_game().is_some();
        let events = cx.screen() == Screen::Lichess || shows_online_game;
        let sending = self.move_on_its_way();
        self.client.drive(ClientNeeds { events, sending }, cx.store.now());
        self.take_news(cx);
        live_games::note_ongoing_games(&self.client, cx);
        if let Some(account) = self.client.keys()
            && account != self.stored_account
        {
            cx.register_profile();
            keys::save(&cx.store, cx.profile.folder(), &self.account.server, &account);
            self.stored_account = account;
        }
    }

    fn take_news(&mut self, cx: &mut Context) {
        for news in self.client.take_news() {
            match news {
                News::Notice(Notice::Challenged(_)) if cx.screen() == Screen::Lichess => {}
                News::Notice(notice) => cx.tell_of(&notice),
                News::Visit(page) => cx.effects.push(Effect::OpenPage(page)),
                News::Games(name, pgn) => cx.emit(TrainerEvent::GamesFetched(name, pgn)),
                News::Game(online, state) => self.follow_server(&online, &state, cx),
                News::Aborted(id) => {
                    if self.lichess_id() == Some(&id)
                        && let Some(game) = self.game_mut()
                    {
                        game.follow(&RemoteState::default(), cx.store.now());
                    }
                    self.stop_following(&id, cx);
                    cx.tell(cx.texts().get(Msg::LichessAborted));
                }
                News::Gone(id) => self.stop_following(&id, cx),
                News::Finished(id) => live_games::forget_correspondence_game(&id, cx),
            }
        }
    }

    fn stop_following(&mut self, id: &str, cx: &mut Context) {
        live_games::forget_correspondence_game(id, cx);
        if self.lichess_id() == Some(id) {
            live_games::note_timed_game(None, cx);
            self.clear_table(cx);
        }
    }

    /// An unfinished game stays in the library, and is asked for again when it is opened there.
    fn clear_table(&mut self, cx: &mut Context) {
        self.save_to_the_millisecond(cx);
        if self.view(cx).is_live_here() {
            self.table = None;
            self.id_to_reopen = Some(String::new());
            cx.navigator.remove(Screen::Game, Screen::Lichess);
        }
    }

    fn follow_server(&mut self, online: &OnlineGame, state: &RemoteState, cx: &mut Context) {
        if self.lichess_id() != Some(&online.id) {
            let id = format!("{LICHESS_PREFIX}{}", online.id);
            // The server has all of it, if the file cannot be read.
            let known = cx.library.load(&cx.store, &id).ok().flatten();
            let file = known.unwrap_or_else(|| OpenGame::with_id(id, self.game_of(online, cx)));
            self.put_on_table(file, cx);
            // They are about the search for this game, and would lie over its board.
            cx.notices.dismiss_all();
            cx.confirmation = None;
        }
        let is_timed = online.terms.is_some();
        // There is nothing else to do there while a clock runs, once the learner has signed in again.
        if cx.screen() == Screen::Lichess && is_timed && !online.is_over {
            cx.navigator.go_to(Screen::Game);
        }
        if let Some(game) = self.game_mut() {
            game.sit(cx.store.now());
            game.follow(state, cx.store.now());
        }
        if is_timed {
            let clocks = if online.is_over { None } else { state.clocks.map(|(left, _)| left) };
            live_games::note_timed_game(clocks, cx);
        } else if online.is_over {
            live_games::forget_correspondence_game(&online.id, cx);
        } else {
            live_games::note_correspondence_game(online, state, self.client.user_id().unwrap_or_default(), cx);
        }
    }

    fn game_of(&self, online: &OnlineGame, cx: &mut Context) -> SavedGame {
        let mut record = Record::new(online.start.clone());
        record.set_tag("Site", self.account.server.url(&online.id));
        record.set_tag("Date", cx.today().tag());
        for (side, player) in Side::BOTH.into_iter().zip(&online.players) {
            if player.name.is_empty() {
                continue;
            }
            let tag = player_tag(Rules::Fide, side);
            record.set_tag(tag, player.name.clone());
            if let Some(rating) = player.rating {
                record.set_tag(&format!("{tag}Elo"), rating.to_string());
            }
        }
        let clock = online.terms.map(|terms| (terms.seconds.div_ceil(60) as u16, terms.increment as u16));
        let setup = Setup { opponent: Opponent::Lichess, side: online.side, clock, ..Setup::default() };
        SavedGame::new(&mut cx.store, &record, Some(setup))
    }
}
