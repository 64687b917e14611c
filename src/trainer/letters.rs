//! A game by messages: what is still to be sent, and what a link that arrives may change.

use super::saved::{Kept, SavedGame};
use super::{Listing, Screen, Trainer};
use crate::activity::sandbox::{Opponent, Setup};
use crate::i18n::say;
use crate::link::{Kind, Letter, Says, Site};
use crate::notation::Record;
use crate::play::{Declared, Standing, Table, Truth};
use crate::rules::{Position, Rules, Side};
use serde::{Deserialize, Serialize};

const PREFIX: &str = "link-";
const TAGS: [&str; 2] = ["White", "Black"];

/// The game as the last link had it, whichever way that went.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
#[serde(default)]
pub struct Post {
    /// Where the friend's links lead.
    site: Site,
    plies: usize,
    offer: Option<Side>,
    declared: Option<Declared>,
    /// `None` before the first link.
    sender: Option<Side>,
}

impl Post {
    fn after(&self, standing: &Standing, sender: Side) -> Post {
        let Standing { plies, offer, declared, .. } = *standing;
        Post { site: self.site.clone(), plies, offer, declared, sender: Some(sender) }
    }
}

/// What the learner has to do in a game by messages.
#[derive(Clone, Copy, Debug, PartialEq, Eq, strum::AsRefStr)]
#[strum(serialize_all = "kebab-case")]
pub enum Due {
    Move,
    Send,
}

impl SavedGame {
    pub fn due(&self, in_progress: bool) -> Option<Due> {
        let (post, own, standing) = (self.post.as_ref()?, self.setup?.side, &self.standing);
        let has_news = standing.plies > post.plies
            || standing.declared != post.declared
            || (standing.offer == Some(own) && post.offer != Some(own));
        if in_progress && standing.plies % 2 == own as usize {
            Some(Due::Move)
        } else {
            (has_news || post.sender.is_none()).then_some(Due::Send)
        }
    }
}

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
fn weigh(letter: &Letter, table: &Table, own: Side) -> Result<Option<Truth>, Stale> {
    let known = table.game().moves();
    if let Some(ply) = known.iter().zip(&letter.moves).position(|(here, there)| here != there) {
        return Err(Stale::Differs(ply / 2 + 1));
    }
    let declared = match letter.says {
        Says::Nothing | Says::OffersDraw => None,
        Says::Resigns => Some(Declared::Resigned(letter.sender)),
        Says::AgreesDraw => Some(Declared::Agreed),
        Says::ClaimsDraw => Some(Declared::Claimed),
    };
    let (is_own, is_over) = (letter.sender == own, table.outcome().is_some());
    let offer = (letter.says == Says::OffersDraw).then_some(letter.sender);
    let mut truth = Truth { moves: letter.moves.clone(), offer, declared, ..Truth::default() };
    match letter.moves.len().cmp(&known.len()) {
        // A resignation stands, though it has crossed with a move.
        std::cmp::Ordering::Less if letter.says == Says::Resigns && !is_own && !is_over => truth.moves = known.to_vec(),
        std::cmp::Ordering::Less => return Err(Stale::Old),
        std::cmp::Ordering::Equal if is_own => return Err(Stale::Own),
        std::cmp::Ordering::Equal if declared == table.declared() && (offer.is_none() || offer == table.offer()) => {
            return Ok(None);
        }
        _ if is_over => return Err(Stale::Over),
        std::cmp::Ordering::Equal if letter.says == Says::AgreesDraw && table.offer() != Some(own) => {
            return Err(Stale::Unoffered);
        }
        _ => {}
    }
    Ok(Some(truth))
}

impl Trainer {
    /// Those in which something is due, as they were when Today was last shown.
    pub fn letters(&self) -> &[Listing] {
        &self.session.letters
    }

    pub(super) fn read_letters(&mut self) {
        let games = Kept::beginning(&mut self.store, &self.session.profile, PREFIX).into_iter().filter_map(Listing::of);
        self.session.letters = games.filter(|game| game.due.is_some() && !game.deleted).collect();
    }

    /// Of the game on the table.
    pub fn letter_due(&self) -> Option<Due> {
        let (game, kept) = self.session.game.as_ref()?;
        kept.saved.due(!game.is_over())
    }

    /// The learner has something to send, or had the last word and may send it again.
    pub fn can_send(&self) -> bool {
        let Some((game, kept)) = &self.session.game else { return false };
        let was_last = kept.saved.post.as_ref().is_some_and(|post| post.sender == Some(game.setup().side));
        self.letter_due().map_or(was_last, |due| due == Due::Send)
    }

    /// A move that the friend may have seen cannot be taken back.
    pub fn can_take_back(&self) -> bool {
        self.session.game.as_ref().is_some_and(|(game, kept)| {
            let sent = kept.saved.post.as_ref().map_or(0, |post| post.plies);
            game.table().can_take_back() && game.table().game().moves().len() > sent
        })
    }

    fn new_letters(&mut self, id: u64, side: Side, mut names: [String; 2]) -> Kept {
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
        Kept::named(format!("{PREFIX}{id:016x}"), SavedGame { post: Some(Post::default()), ..saved })
    }

    pub(super) fn begin_letters(&mut self, side: Side, friend: &str) {
        let names = Side::BOTH.map(|it| if it == side { String::new() } else { friend.to_owned() });
        let id = self.store.random().u64(..1 << 49);
        let mut kept = self.new_letters(id, side, names);
        kept.write(&mut self.store, &mut self.session.profile, kept.saved.clone());
        self.take_up(kept);
    }

    pub(super) fn send_letter(&mut self) -> Option<String> {
        let (can_send, fallback) = (self.can_send(), self.site());
        let (game, kept) = self.session.game.as_mut().filter(|_| can_send)?;
        let (table, sender) = (game.table(), game.setup().side);
        let says = match table.declared() {
            Some(Declared::Resigned(_)) => Says::Resigns,
            Some(Declared::Agreed) => Says::AgreesDraw,
            Some(Declared::Claimed) => Says::ClaimsDraw,
            _ if table.offer() == Some(sender) => Says::OffersDraw,
            _ => Says::Nothing,
        };
        let id = u64::from_str_radix(kept.id()?.strip_prefix(PREFIX)?, 16).ok()?;
        let mut names = Side::BOTH.map(|side| table.record().player(side).unwrap_or_default());
        if !self.session.profile.name().is_empty() {
            names[sender as usize] = self.session.profile.name().to_owned();
        }
        let word = match (Letter { id, names, sender, says, moves: table.game().moves().to_vec() }).word() {
            Ok(word) => word,
            Err(limit) => {
                self.tell(self.texts.of(&limit));
                return None;
            }
        };
        let post = kept.saved.post.as_ref()?.after(&kept.saved.standing, sender);
        let link = if post.site.is_known() { &post.site } else { &fallback }.link(Kind::Game, &word);
        kept.write(&mut self.store, &mut self.session.profile, SavedGame { post: Some(post), ..kept.saved.clone() });
        Some(link)
    }

    /// `site` is where the link led. The error is in words, and the game is then on show as it was.
    pub(super) fn receive_letter(&mut self, letter: &Letter, site: Option<Site>) -> Result<(), String> {
        let id = format!("{PREFIX}{:016x}", letter.id);
        let known = Kept::read(&mut self.store, &self.session.profile, &id).filter(|kept| kept.saved.post.is_some());
        let is_new = known.is_none();
        let mut kept = known.unwrap_or_else(|| self.new_letters(letter.id, !letter.sender, letter.names.clone()));
        let (Some(mut game), Some(mut post)) = (kept.saved.sandbox(), kept.saved.post.clone()) else { return Ok(()) };
        let (own, before) = (game.setup().side, game.table().game().moves().len());
        let verdict = weigh(letter, game.table(), own);
        if let Ok(Some(truth)) = &verdict {
            game.follow(truth, self.store.now());
        }
        let mut saved = SavedGame { deleted: false, ..kept.saved.at(&game) };
        if matches!(verdict, Ok(Some(_))) || is_new {
            post.site = site.filter(|_| self.site.is_none()).unwrap_or(post.site);
            saved.post = Some(post.after(&saved.standing, letter.sender));
            saved.name_player(!own, TAGS[!own as usize], &letter.names[!own as usize]);
        }
        if saved != kept.saved || is_new {
            kept.write(&mut self.store, &mut self.session.profile, saved);
        }
        if game.is_over() {
            self.session.profile.record_once(
                &mut self.store,
                &id,
                crate::learner::Event::Played { rated: None },
                Default::default(),
            );
        }
        self.take_up(kept);
        if self.screen() == Screen::Game && !is_new && letter.moves.len() > before + 1 {
            self.tell(self.texts.get("letter-elsewhere"));
        }
        verdict.map(drop).map_err(|stale| {
            let number = if let Stale::Differs(number) = stale { number } else { 0 };
            say!(self.texts, &crate::i18n::key_of("stale", stale), number = number)
        })
    }
}

impl SavedGame {
    /// A name that the learner gave the friend stays.
    fn name_player(&mut self, side: Side, tag: &str, name: &str) {
        if let Some(mut record) =
            super::saved::read_one(&self.pgn).filter(|it| it.player(side).is_none() && !name.is_empty())
        {
            record.set_tag(tag, name.to_owned());
            self.pgn = crate::notation::pgn::write_standard(&record);
        }
    }
}
