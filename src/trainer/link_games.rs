//! A game by messages: what is still to be sent, and what a link that arrives may change.

use super::{Screen, Trainer};
use crate::activity::sandbox::{Opponent, Setup};
use crate::i18n::say;
use crate::link::{GameLink, LinkAction, LinkKind, Site};
use crate::notation::{Record, pgn};
use crate::play::{Declared, RemoteState, Table};
use crate::rules::{Position, Rules, Side};
use crate::storage::games::{Due, LastLink, OpenGame, SavedGame, read_one};
use crate::storage::{Listing, Trouble};

const PREFIX: &str = "link-";
const TAGS: [&str; 2] = ["White", "Black"];

/// Why a link changes nothing.
#[derive(Clone, Copy, Debug, PartialEq, Eq, strum::AsRefStr)]
#[strum(serialize_all = "kebab-case")]
enum Stale {
    Old,
    Own,
    /// In this move, counted from 1.
    Differs(usize),
    Over,
    /// It agrees to a draw that was not offered.
    Unoffered,
}

/// The game as a link would leave it, or `None` if that is how it stands.
fn weigh(game_link: &GameLink, table: &Table, own: Side) -> Result<Option<RemoteState>, Stale> {
    let known = table.game().moves();
    if let Some(ply) = known.iter().zip(&game_link.moves).position(|(here, there)| here != there) {
        return Err(Stale::Differs(ply / 2 + 1));
    }
    let declared = match game_link.says {
        LinkAction::Nothing | LinkAction::OffersDraw => None,
        LinkAction::Resigns => Some(Declared::Resigned(game_link.sender)),
        LinkAction::AgreesDraw => Some(Declared::Agreed),
        LinkAction::ClaimsDraw => Some(Declared::Claimed),
    };
    let (is_own, is_over) = (game_link.sender == own, table.outcome().is_some());
    let offer = (game_link.says == LinkAction::OffersDraw).then_some(game_link.sender);
    let mut remote_state = RemoteState { moves: game_link.moves.clone(), offer, declared, ..RemoteState::default() };
    match game_link.moves.len().cmp(&known.len()) {
        // A resignation stands, though it has crossed with a move.
        std::cmp::Ordering::Less if game_link.says == LinkAction::Resigns && !is_own && !is_over => {
            remote_state.moves = known.to_vec()
        }
        std::cmp::Ordering::Less => return Err(Stale::Old),
        std::cmp::Ordering::Equal if is_own => return Err(Stale::Own),
        std::cmp::Ordering::Equal if declared == table.declared() && (offer.is_none() || offer == table.offer()) => {
            return Ok(None);
        }
        _ if is_over => return Err(Stale::Over),
        std::cmp::Ordering::Equal if game_link.says == LinkAction::AgreesDraw && table.offer() != Some(own) => {
            return Err(Stale::Unoffered);
        }
        _ => {}
    }
    Ok(Some(remote_state))
}

impl Trainer {
    /// Those in which something is due.
    pub fn link_games(&self) -> impl Iterator<Item = &Listing> {
        self.library().filter(|game| game.due.is_some() && !game.deleted)
    }

    /// Of the game on the table.
    pub fn link_due(&self) -> Option<Due> {
        let (game, kept) = self.session.game.as_ref()?;
        kept.saved.due(!game.is_over())
    }

    /// The learner has something to send, or had the last word and may send it again.
    pub fn can_send(&self) -> bool {
        let Some((game, kept)) = &self.session.game else { return false };
        let was_last = kept.saved.last_link.as_ref().is_some_and(|post| post.sender == Some(game.setup().side));
        self.link_due().map_or(was_last, |due| due == Due::Send)
    }

    /// A move that the friend may have seen cannot be taken back.
    pub fn can_take_back(&self) -> bool {
        self.session.game.as_ref().is_some_and(|(game, kept)| {
            let sent = kept.saved.last_link.as_ref().map_or(0, |post| post.plies);
            game.table().can_take_back() && game.table().game().moves().len() > sent
        })
    }

    fn new_letters(&mut self, id: u64, side: Side, mut names: [String; 2]) -> OpenGame {
        if !self.profile().name().is_empty() {
            names[side as usize] = self.profile().name().to_owned();
        }
        let mut record = Record::new(Position::start(Rules::Fide));
        record.set_tag("Date", self.today().tag());
        for (tag, name) in TAGS.into_iter().zip(names).filter(|(_, name)| !name.is_empty()) {
            record.set_tag(tag, name);
        }
        let setup = Setup { opponent: Opponent::Link, side, ..Setup::default() };
        let saved = SavedGame::new(&mut self.store, &record, Some(setup));
        OpenGame::with_id(format!("{PREFIX}{id:016x}"), SavedGame { last_link: Some(LastLink::default()), ..saved })
    }

    pub(super) fn begin_link_game(&mut self, side: Side, friend: &str) {
        let names = Side::BOTH.map(|it| if it == side { String::new() } else { friend.to_owned() });
        let id = self.store.random().u64(..1 << 49);
        let mut kept = self.new_letters(id, side, names);
        let saved = kept.saved.clone();
        self.session.save_game(&mut self.store, &mut kept, saved);
        self.take_up(kept);
    }

    pub(super) fn send_game_link(&mut self) -> Option<String> {
        let (can_send, fallback) = (self.can_send(), self.site());
        let (game, kept) = self.session.game.as_mut().filter(|_| can_send)?;
        let (table, sender) = (game.table(), game.setup().side);
        let says = match table.declared() {
            Some(Declared::Resigned(_)) => LinkAction::Resigns,
            Some(Declared::Agreed) => LinkAction::AgreesDraw,
            Some(Declared::Claimed) => LinkAction::ClaimsDraw,
            _ if table.offer() == Some(sender) => LinkAction::OffersDraw,
            _ => LinkAction::Nothing,
        };
        let id = u64::from_str_radix(kept.id()?.strip_prefix(PREFIX)?, 16).ok()?;
        let mut names = Side::BOTH.map(|side| table.record().player(side).unwrap_or_default());
        if !self.session.profile.name().is_empty() {
            names[sender as usize] = self.session.profile.name().to_owned();
        }
        let word = match (GameLink { id, names, sender, says, moves: table.game().moves().to_vec() }).word() {
            Ok(word) => word,
            Err(limit) => {
                self.tell(self.texts.of(&limit));
                return None;
            }
        };
        let post = kept.saved.last_link.as_ref()?.after(&kept.saved.standing, sender);
        let link = if post.site.is_known() { &post.site } else { &fallback }.link(LinkKind::Game, &word);
        let saved = SavedGame { last_link: Some(post), ..kept.saved.clone() };
        self.session.library.save(&mut self.store, kept, saved);
        Some(link)
    }

    /// `site` is where the link led. The error is in words, and the game is then on show as it was.
    pub(super) fn receive_game_link(&mut self, game_link: &GameLink, site: Option<Site>) -> Result<(), String> {
        let id = format!("{PREFIX}{:016x}", game_link.id);
        let known = self.session.library.load(&self.store, &id);
        let known = known.map_err(|unreadable| self.texts.of(&Trouble::Unreadable(unreadable)))?;
        let known = known.filter(|kept| kept.saved.last_link.is_some());
        let is_new = known.is_none();
        let mut kept =
            known.unwrap_or_else(|| self.new_letters(game_link.id, !game_link.sender, game_link.names.clone()));
        let (Some(mut game), Some(mut post)) = (kept.saved.sandbox(), kept.saved.last_link.clone()) else {
            return Ok(());
        };
        let (own, before) = (game.setup().side, game.table().game().moves().len());
        let verdict = weigh(game_link, game.table(), own);
        if let Ok(Some(remote_state)) = &verdict {
            game.follow(remote_state, self.session.moment.against(Opponent::Link));
        }
        let mut saved = SavedGame { deleted: false, ..kept.saved.at(&game, self.store.now()) };
        if matches!(verdict, Ok(Some(_))) || is_new {
            post.site = site.filter(|_| self.site.is_none()).unwrap_or(post.site);
            saved.last_link = Some(post.after(&saved.standing, game_link.sender));
            name_player(&mut saved, !own, TAGS[!own as usize], &game_link.names[!own as usize]);
        }
        if saved != kept.saved || is_new {
            self.session.save_game(&mut self.store, &mut kept, saved);
        }
        for entry in super::results::result_entries(&id, &kept.saved, &game, self.store.now()) {
            self.session.profile.record_entry(&mut self.store, entry);
        }
        self.take_up(kept);
        if self.screen() == Screen::Game && !is_new && game_link.moves.len() > before + 1 {
            self.tell(self.texts.get("letter-elsewhere"));
        }
        verdict.map(drop).map_err(|stale| {
            let number = if let Stale::Differs(number) = stale { number } else { 0 };
            say!(self.texts, &crate::i18n::key_of("stale", stale), number = number)
        })
    }
}

/// A name that the learner gave the friend stays.
fn name_player(saved: &mut SavedGame, side: Side, tag: &str, name: &str) {
    if let Some(mut record) = read_one(&saved.pgn)
        && record.player(side).is_none()
        && !name.is_empty()
    {
        record.set_tag(tag, name.to_owned());
        saved.pgn = pgn::write_standard(&record);
    }
}
