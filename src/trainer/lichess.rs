//! Joins the Lichess client to the table, the library and the profile's keys.

use super::help_policy::{Denial, HelpPolicy};
use super::{Confirmation, Screen, Trainer};
use crate::activity::sandbox::{Action, Opponent, Setup};
use crate::notation::{Record, fen};
use crate::online::{
    BoardAction, Client, ClientNeeds, Connection, GameRequest, News, Notice, OnlineGame, ResponsePart, Terms, Token,
};
use crate::play::{Hold, RemoteState};
use crate::rules::Rules;
use crate::storage::games::{OpenGame, SavedGame};
use crate::storage::keys;
use crate::storage::live::{CorrespondenceGame, LiveGames};

const PREFIX: &str = HelpPolicy::LICHESS_PREFIX;
/// With no word from the server, a game is taken to last this many milliseconds longer than both clocks could.
const LIVE_MARGIN: i64 = 120_000;

pub enum Online {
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

impl Trainer {
    pub fn lichess(&self) -> &Client {
        &self.session.lichess
    }

    pub fn connection(&self) -> Connection {
        self.lichess().connection(self.store.now())
    }

    pub fn terms(&self) -> Terms {
        self.session.place.terms
    }

    /// The server's description of the game on the table.
    pub fn live(&self) -> Option<&OnlineGame> {
        self.lichess().game().filter(|live| self.lichess_id() == Some(&live.id))
    }

    /// The seconds until the win can be claimed from an opponent who has left.
    pub fn claim_in(&self) -> Option<i64> {
        let at = self.live().filter(|live| !live.is_over)?.claim_at?;
        Some(((at - self.store.now()).max(0) + 999) / 1000)
    }

    /// The page that the learner is to be sent to, once.
    pub fn take_visit(&mut self) -> Option<String> {
        self.visit.take()
    }

    /// What the transport has heard of one of the client's calls, and when.
    pub fn hear(&mut self, call: u32, part: ResponsePart, at: i64) {
        self.session.lichess.hear(call, part, at);
    }

    fn lichess_id(&self) -> Option<&str> {
        self.game_id()?.strip_prefix(PREFIX)
    }

    /// The client follows the game on the table, and no other.
    pub(super) fn follow_table(&mut self) {
        match self.lichess_id().filter(|_| self.game().is_some_and(|game| !game.is_over())).map(str::to_owned) {
            Some(id) => self.session.lichess.follow(&id),
            None if self.live().is_none() => self.session.lichess.leave(),
            None => {}
        }
    }

    pub(super) fn take_in_sign_in(&mut self) {
        if let Ok(keys) = keys::load(&self.store, self.profile().folder(), &self.choices.server) {
            self.session.lichess.adopt(keys);
        }
    }

    /// Returns whether pasted text was meant as a token. If so, no message repeats it.
    pub(super) fn take_token(&mut self, text: &str) -> bool {
        let is_expected = self.screen() == Screen::Lichess && !self.lichess().is_signed_in() && !text.contains('#');
        match Token::pasted(text) {
            Some(token) if is_expected => self.question = Some(Confirmation::UseToken(token)),
            Some(_) => self.tell(self.texts.get("token-elsewhere")),
            None if is_expected => self.tell(self.texts.get("token-unread")),
            None => return false,
        }
        true
    }

    pub(super) fn use_pasted_token(&mut self) {
        if let Some(Confirmation::UseToken(token)) = self.question.take() {
            self.session.lichess.use_token(token);
        }
    }

    pub(super) fn online(&mut self, online: Online) {
        let (terms, live) = (self.terms(), self.live().cloned());
        let client = &mut self.session.lichess;
        match online {
            Online::SignIn(redirect) => client.sign_in(redirect),
            Online::CameBack(query) => {
                if client.come_back(&query) {
                    self.go_to(Screen::Lichess);
                }
            }
            Online::SignOut => {
                client.sign_out();
                self.choices.token = None;
                self.clear_table();
            }
            Online::OwnDevice(is_own) => client.set_own_device(is_own),
            Online::TakeOver => client.take_over(),
            Online::Part => {
                let farewell = client.farewell(false);
                client.carry_on(farewell);
            }
            Online::Terms(terms) => self.session.place.terms = terms,
            Online::Ask(ask) => client.ask(ask, terms),
            Online::Withdraw => client.withdraw(),
            Online::Answer(id, accepts) => client.answer(&id, accepts),
            Online::Resume(id) if live.as_ref().is_some_and(|live| live.id == id) => self.show(Screen::Game),
            Online::Resume(id) if !client.follows_a_timed_game() => client.follow(&id),
            Online::Resume(_) => self.tell_denial(Denial::LiveGame),
            Online::Action(action) => client.act(action),
            Online::Rematch => {
                let Some(live) = live.filter(|live| live.is_over && live.opponent().id.is_some()) else { return };
                match client.challenges().iter().find(|it| it.from.id == live.opponent().id).map(|it| it.id.clone()) {
                    Some(theirs) => client.answer(&theirs, true),
                    None => client.ask(
                        GameRequest::Player(live.opponent().name.clone(), Some(!live.side)),
                        live.terms.unwrap_or(terms),
                    ),
                }
                self.go_to(Screen::Lichess);
            }
            Online::Fetch(name) => client.fetch_games(name.trim().trim_start_matches('@')),
        }
    }

    /// What the table would do itself in any other game is asked of the server.
    pub(super) fn act_online(&mut self, action: Action) {
        let Some((game, now)) = self.session.game_now() else { return };
        let action = match action {
            Action::TakeBack => BoardAction::TakeBack(true),
            Action::OfferDraw(_) | Action::Claim => BoardAction::Draw(true),
            Action::AnswerDraw(accepts) if game.table().offer() == Some(!game.setup().side) => {
                BoardAction::Draw(accepts)
            }
            Action::Resign(_) => BoardAction::Resign,
            Action::Peek | Action::Blindfold(_) => return game.act(action, now),
            _ => return,
        };
        self.session.lichess.act(action);
    }

    pub(super) fn drive_lichess(&mut self) {
        self.heed_lichess();
        let table = self.game().map(|game| game.table()).filter(|_| self.live().is_some());
        let sending = table.filter(|table| table.hold() == Some(Hold::Sending)).and_then(|table| {
            let (last, before) = table.game().moves().split_last()?;
            Some((before.len(), last.name(Rules::Fide)))
        });
        // After a game, the opponent may ask for another.
        let events = self.screen() == Screen::Lichess || (self.screen() == Screen::Game && table.is_some());
        self.session.lichess.drive(ClientNeeds { events, sending }, self.store.now());
        self.heed_lichess();
        self.note_ongoing_games();
        let session = &mut self.session;
        if let Some(keys) = session.lichess.keys().filter(|keys| *keys != session.stored_keys) {
            session.profile.register(&mut self.store);
            keys::save(&self.store, session.profile.folder(), &self.choices.server, &keys);
            session.stored_keys = keys;
        }
    }

    /// Takes in what other copies of the program know of games under way.
    pub(super) fn watch_live_games(&mut self) {
        if let Ok(live) = LiveGames::watch(&self.store) {
            self.policy.set_live_games(live);
        }
    }

    fn change_live_games(&mut self, change: impl FnOnce(&mut LiveGames)) {
        let mut live = self.policy.live_games().clone();
        change(&mut live);
        if live != *self.policy.live_games() {
            live.save(&self.store);
            self.policy.set_live_games(live);
        }
    }

    /// `clocks` are `None` once the game has ended.
    fn note_timed_game(&mut self, clocks: Option<[i64; 2]>) {
        let until = clocks.map_or(0, |[white, black]| self.store.now() + white + black + LIVE_MARGIN);
        if (until - self.policy.live_games().until).abs() > LIVE_MARGIN / 2 {
            self.change_live_games(|live| live.until = until);
        }
    }

    fn note_correspondence_game(&mut self, live: &OnlineGame, remote_state: &RemoteState) {
        if live.is_over {
            return self.change_live_games(|games| _ = games.correspondence.remove(&live.id));
        }
        let mut position = live.start.clone();
        let mut positions = vec![fen::write(&position)];
        for &mv in &remote_state.moves {
            position = position.after(mv).unwrap_or(position);
            positions.push(fen::write(&position));
        }
        let user = self.lichess().user_id().unwrap_or_default().to_owned();
        let game = CorrespondenceGame { user, positions };
        self.change_live_games(|games| _ = games.correspondence.insert(live.id.clone(), game));
    }

    /// The stream of events names the account's games by correspondence, also those that are not on the table.
    fn note_ongoing_games(&mut self) {
        let client = self.lichess();
        let Some(user) = client.user_id().map(str::to_owned) else { return };
        let followed = client.game().map(|game| game.id.clone());
        let is_list_whole = client.knows_all_games(self.store.now());
        let ongoing = client.ongoing().to_vec();
        self.change_live_games(|live| {
            live.correspondence.retain(|id, game| {
                !is_list_whole || game.user != user || ongoing.iter().any(|ongoing| ongoing.id == *id)
            });
            for game in ongoing.iter().filter(|game| !game.is_timed && Some(&game.id) != followed.as_ref()) {
                let known = live.correspondence.entry(game.id.clone()).or_default();
                known.user.clone_from(&user);
                let placement = game.fen.split(' ').next().unwrap_or_default();
                if !known.positions.iter().any(|position| position.starts_with(placement)) {
                    known.positions.push(game.fen.clone());
                }
            }
        });
    }

    fn heed_lichess(&mut self) {
        for news in self.session.lichess.take_news() {
            match news {
                News::Notice(Notice::Challenged(_)) if self.screen() == Screen::Lichess => {}
                News::Notice(notice) => self.tell(self.texts.of(&notice)),
                News::Visit(page) => self.visit = Some(page),
                News::Games(name, pgn) => self.open_games(name, Box::new(std::io::Cursor::new(pgn)), None),
                News::Game(live, remote_state) => self.follow_server(&live, &remote_state),
                News::Aborted(id) => {
                    if let Some((game, _)) =
                        self.session.game.as_mut().filter(|(_, kept)| kept.id() == Some(&format!("{PREFIX}{id}")))
                    {
                        game.follow(&RemoteState::default(), self.store.now());
                    }
                    self.lose_game(&id);
                    self.tell(self.texts.get("lichess-aborted"));
                }
                News::Gone(id) => self.lose_game(&id),
                News::Finished(id) => self.change_live_games(|live| _ = live.correspondence.remove(&id)),
            }
        }
    }

    fn lose_game(&mut self, id: &str) {
        self.change_live_games(|live| _ = live.correspondence.remove(id));
        if self.lichess_id() == Some(id) {
            self.note_timed_game(None);
            self.clear_table();
        }
    }

    /// An unfinished game stays in the library, and is asked for again when it is opened there.
    fn clear_table(&mut self) {
        self.session.commit_game(&mut self.store, true);
        if self.session.game.take_if(|(game, _)| game.table().is_on_a_server() && !game.is_over()).is_some() {
            let place = &mut self.session.place;
            place.game = Some(String::new());
            place.trail.retain(|&screen| screen != Screen::Game);
            if place.screen == Screen::Game {
                place.screen = Screen::Lichess;
                place.trail.retain(|&screen| screen != Screen::Lichess);
            }
        }
    }

    fn follow_server(&mut self, live: &OnlineGame, remote_state: &RemoteState) {
        let now = self.store.now();
        if self.lichess_id() != Some(&live.id) {
            let id = format!("{PREFIX}{}", live.id);
            // The server has all of it, if the file cannot be read.
            let known = self.session.library.load(&self.store, &id).ok().flatten();
            let game = known.unwrap_or_else(|| OpenGame::with_id(id, self.game_of(live)));
            self.put_on_table(game);
            // They are about the search for this game, and would lie over its board.
            self.notices.clear();
            self.question = None;
        }
        // There is nothing else to do there while a clock runs, once the learner has signed in again.
        if self.screen() == Screen::Lichess && live.terms.is_some() && !live.is_over {
            self.go_to(Screen::Game);
        }
        if let Some((game, _)) = &mut self.session.game {
            game.sit(now);
            game.follow(remote_state, now);
        }
        if live.terms.is_some() {
            self.note_timed_game(if live.is_over { None } else { remote_state.clocks.map(|(left, _)| left) });
        } else {
            self.note_correspondence_game(live, remote_state);
        }
    }

    fn game_of(&mut self, live: &OnlineGame) -> SavedGame {
        let mut record = Record::new(live.start.clone());
        record.set_tag("Site", self.choices.server.url(&live.id));
        record.set_tag("Date", self.today().tag());
        for (tag, player) in ["White", "Black"].into_iter().zip(&live.players).filter(|(_, it)| !it.name.is_empty()) {
            record.set_tag(tag, player.name.clone());
            if let Some(rating) = player.rating {
                record.set_tag(&format!("{tag}Elo"), rating.to_string());
            }
        }
        let clock = live.terms.map(|terms| (terms.seconds.div_ceil(60) as u16, terms.increment as u16));
        let setup = Setup { opponent: Opponent::Lichess, side: live.side, clock, ..Setup::default() };
        SavedGame::new(&mut self.store, &record, Some(setup))
    }
}
