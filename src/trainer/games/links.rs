//! A game by messages: what is sent, and what a link that arrives may change.

use super::{GameOnTable, Games, player_tag};
use crate::activity::sandbox::{Opponent, Setup};
use crate::i18n::{Msg, Texts, say};
use crate::link::{GameLink, LinkAction, LinkKind, Site};
use crate::notation::{Record, pgn};
use crate::play::{Declared, RemoteState, Table};
use crate::rules::{Position, Rules, Side};
use crate::storage::games::{LastLink, OpenGame, SavedGame, read_one};
use crate::trainer::Screen;
use crate::trainer::context::{Context, Refused};
use crate::trainer::event::Effect;
use crate::trainer::results::result_entries;
use std::cmp::Ordering;

/// Begins the library's id of such a game.
const PREFIX: &str = "link-";
/// A link holds a game's id in seven bytes.
const ID_LIMIT: u64 = 1 << 49;

/// Why a link changes nothing.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
enum StaleLink {
    Old,
    Own,
    /// In this move, counted from 1.
    Differs(usize),
    Over,
    /// It agrees to a draw that was not offered.
    Unoffered,
}

impl StaleLink {
    fn words(self, texts: &Texts) -> String {
        match self {
            StaleLink::Old => texts.get(Msg::StaleOld),
            StaleLink::Own => texts.get(Msg::StaleOwn),
            StaleLink::Differs(number) => say!(texts, Msg::StaleDiffers, number = number),
            StaleLink::Over => texts.get(Msg::StaleOver),
            StaleLink::Unoffered => texts.get(Msg::StaleUnoffered),
        }
    }
}

fn library_id(id: u64) -> String {
    format!("{PREFIX}{id:016x}")
}

/// The game as a link would leave it, or `None` if that is how it stands.
fn state_after(link: &GameLink, table: &Table, own: Side) -> Result<Option<RemoteState>, StaleLink> {
    let known = table.game().moves();
    if let Some(ply) = known.iter().zip(&link.moves).position(|(here, there)| here != there) {
        return Err(StaleLink::Differs(ply / 2 + 1));
    }
    let declared = match link.says {
        LinkAction::Nothing | LinkAction::OffersDraw => None,
        LinkAction::Resigns => Some(Declared::Resigned(link.sender)),
        LinkAction::AgreesDraw => Some(Declared::Agreed),
        LinkAction::ClaimsDraw => Some(Declared::Claimed),
    };
    let is_own = link.sender == own;
    let is_over = table.outcome().is_some();
    let offer = (link.says == LinkAction::OffersDraw).then_some(link.sender);
    let says_nothing_new = declared == table.declared() && (offer.is_none() || offer == table.offer());
    let agrees_unoffered = link.says == LinkAction::AgreesDraw && table.offer() != Some(own);
    let moves = match link.moves.len().cmp(&known.len()) {
        // A resignation stands, though it has crossed with a move.
        Ordering::Less if link.says == LinkAction::Resigns && !is_own && !is_over => known.to_vec(),
        Ordering::Less => return Err(StaleLink::Old),
        Ordering::Equal if is_own => return Err(StaleLink::Own),
        Ordering::Equal if says_nothing_new => return Ok(None),
        Ordering::Equal | Ordering::Greater if is_over => return Err(StaleLink::Over),
        Ordering::Equal if agrees_unoffered => return Err(StaleLink::Unoffered),
        Ordering::Equal | Ordering::Greater => link.moves.clone(),
    };
    Ok(Some(RemoteState { moves, offer, declared, ..RemoteState::default() }))
}

/// The learner's side has their profile's name, if that has one.
fn with_own_name(mut names: [String; 2], own: Side, cx: &Context) -> [String; 2] {
    if !cx.profile.name().is_empty() {
        names[own as usize] = cx.profile.name().to_owned();
    }
    names
}

fn new_link_game(id: u64, own: Side, names: [String; 2], cx: &mut Context) -> OpenGame {
    let mut record = Record::new(Position::start(Rules::Fide));
    record.set_tag("Date", cx.today().tag());
    for (side, name) in Side::BOTH.into_iter().zip(with_own_name(names, own, cx)) {
        if !name.is_empty() {
            record.set_tag(player_tag(Rules::Fide, side), name);
        }
    }
    let setup = Setup { opponent: Opponent::Link, side: own, ..Setup::default() };
    let saved = SavedGame::new(&mut cx.store, &record, Some(setup));
    OpenGame::with_id(library_id(id), SavedGame { last_link: Some(LastLink::default()), ..saved })
}

/// A name that the learner gave the friend stays.
fn name_friend(saved: &mut SavedGame, side: Side, name: &str) {
    if let Some(mut record) = read_one(&saved.pgn)
        && record.player(side).is_none()
        && !name.is_empty()
    {
        record.set_tag(player_tag(Rules::Fide, side), name.to_owned());
        saved.pgn = pgn::write_standard(&record);
    }
}

impl GameOnTable {
    fn link(&self, cx: &Context) -> Option<GameLink> {
        let table = self.sandbox.table();
        let sender = self.sandbox.setup().side;
        let says = match table.declared() {
            Some(Declared::Resigned(_)) => LinkAction::Resigns,
            Some(Declared::Agreed) => LinkAction::AgreesDraw,
            Some(Declared::Claimed) => LinkAction::ClaimsDraw,
            _ if table.offer() == Some(sender) => LinkAction::OffersDraw,
            _ => LinkAction::Nothing,
        };
        let id = u64::from_str_radix(self.file.id()?.strip_prefix(PREFIX)?, 16).ok()?;
        let names = Side::BOTH.map(|side| table.record().player(side).unwrap_or_default());
        let moves = table.game().moves().to_vec();
        Some(GameLink { id, names: with_own_name(names, sender, cx), sender, says, moves })
    }
}

impl Games {
    pub(super) fn begin_link_game(&mut self, own: Side, friend: &str, cx: &mut Context) {
        let mut names: [String; 2] = Default::default();
        friend.clone_into(&mut names[!own as usize]);
        let id = cx.store.random().u64(..ID_LIMIT);
        let mut file = new_link_game(id, own, names, cx);
        let saved = file.saved.clone();
        cx.save_game(&mut file, saved);
        self.take_up(file, cx);
    }

    pub(super) fn send_link(&mut self, cx: &mut Context) -> Result<(), Refused> {
        if self.view(cx).can_send()
            && let Some(table) = &mut self.table
            && let Some(link) = table.link(cx)
            && let Some(last_link) = &table.file.saved.last_link
        {
            let word = link.word().map_err(|limit| cx.texts().of(&limit))?;
            let site = if last_link.site.is_known() { last_link.site.clone() } else { cx.site() };
            let last_link = Some(last_link.after(&table.file.saved.standing, link.sender));
            let saved = SavedGame { last_link, ..table.file.saved.clone() };
            cx.save_game(&mut table.file, saved);
            cx.effects.push(Effect::Copy(site.link(LinkKind::Game, &word)));
        }
        Ok(())
    }

    /// `site` is where the link led. A link that is refused leaves its game on show as it was.
    pub(in crate::trainer) fn receive_link(
        &mut self,
        link: &GameLink,
        site: Option<Site>,
        cx: &mut Context,
    ) -> Result<(), Refused> {
        let id = library_id(link.id);
        let known = cx.load_game(&id)?.filter(|file| file.saved.last_link.is_some());
        let is_new = known.is_none();
        let mut file = known.unwrap_or_else(|| new_link_game(link.id, !link.sender, link.names.clone(), cx));
        let Some(mut game) = file.saved.sandbox() else { return Ok(()) };
        let own = game.setup().side;
        let plies_before = game.table().game().moves().len();
        let verdict = state_after(link, game.table(), own);
        if let Ok(Some(state)) = &verdict {
            game.follow(state, cx.moment.against(Opponent::Link));
        }

        let mut saved = SavedGame { deleted: false, ..file.saved.at(&game, cx.store.now()) };
        if matches!(verdict, Ok(Some(_))) || is_new {
            let mut last_link = file.saved.last_link.clone().unwrap_or_default();
            // A page makes its links for itself.
            if cx.page.is_none()
                && let Some(site) = site
            {
                last_link.site = site;
            }
            saved.last_link = Some(last_link.after(&saved.standing, link.sender));
            name_friend(&mut saved, !own, &link.names[!own as usize]);
        }
        if saved != file.saved || is_new {
            cx.save_game(&mut file, saved);
        }
        cx.record_entries(result_entries(&id, &file.saved, &game, cx.store.now()));

        self.take_up(file, cx);
        if cx.screen() == Screen::Game && !is_new && link.moves.len() > plies_before + 1 {
            cx.tell(cx.texts().get(Msg::LinkGameElsewhere));
        }
        verdict.map(drop).map_err(|stale| stale.words(cx.texts()))
    }
}
