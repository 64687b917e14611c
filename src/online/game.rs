//! The game that is followed. The server's state is the truth: after any doubt the stream is opened again, and a move is
//! sent again only once that has shown it to be missing.

use super::request::Request;
use super::retry::Retry;
use super::{Client, News, Notice, Terms, wire};
use crate::play::Truth;
use crate::rules::{Position, Side};
use serde_json::Value;

/// The milliseconds within which a move that was accepted must come back on the stream.
const ECHO: i64 = 3_000;

#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Player {
    /// `None` for the computer, and for someone with no account.
    pub id: Option<String>,
    pub name: String,
    pub rating: Option<u32>,
}

/// What a player can do besides moving.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Deed {
    /// Offers, claims or accepts one; or declines it.
    Draw(bool),
    TakeBack(bool),
    Abort,
    Resign,
    ClaimWin,
}

impl Deed {
    pub(super) fn path(self) -> &'static str {
        match self {
            Deed::Draw(true) => "draw/yes",
            Deed::Draw(false) => "draw/no",
            Deed::TakeBack(true) => "takeback/yes",
            Deed::TakeBack(false) => "takeback/no",
            Deed::Abort => "abort",
            Deed::Resign => "resign",
            Deed::ClaimWin => "claim-victory",
        }
    }
}

/// A game as the server has described it.
#[derive(Clone, Debug)]
pub struct Live {
    pub id: String,
    pub start: Position,
    /// The learner's.
    pub side: Side,
    /// White first.
    pub players: [Player; 2],
    /// `None` by correspondence.
    pub terms: Option<Terms>,
    pub is_over: bool,
    /// The side that asks for one.
    pub take_back: Option<Side>,
    /// The opponent has left, and from this time on the win can be claimed.
    pub claim_at: Option<i64>,
}

impl Live {
    pub fn opponent(&self) -> &Player {
        &self.players[!self.side as usize]
    }
}

#[derive(Default)]
pub(super) struct Followed {
    pub id: String,
    pub game: Option<Live>,
    /// The open stream has given the whole game, and nothing has cast doubt on it since.
    pub is_synced: bool,
    pub retry: Retry,
    plies: usize,
    /// When the server accepted the move that is on its way.
    accepted: Option<i64>,
    is_refused: bool,
    /// The latest state, less any offer that has lapsed since.
    truth: Truth,
    /// The learner's offer that no state has shown yet, and when the server accepted it.
    unseen_offer: Option<(Deed, Option<i64>)>,
}

fn mover_of(ply: usize, start: &Position) -> Side {
    if ply.is_multiple_of(2) { start.turn() } else { !start.turn() }
}

impl Followed {
    pub fn is_over(&self) -> bool {
        self.game.as_ref().is_some_and(|game| game.is_over)
    }
}

impl Client {
    pub fn game(&self) -> Option<&Live> {
        self.live.as_ref()?.game.as_ref()
    }

    pub fn follows_a_timed_game(&self) -> bool {
        self.live.as_ref().is_some_and(|it| it.game.as_ref().is_none_or(|game| !game.is_over && game.terms.is_some()))
    }

    /// Whether the account is known to have a game under way with a clock, here or elsewhere.
    pub fn is_playing(&self) -> bool {
        self.ongoing.iter().any(|game| game.is_timed)
    }

    pub fn follow(&mut self, id: &str) {
        if self.live.as_ref().is_none_or(|live| live.id != id) && super::is_name(id) {
            self.leave();
            self.live = Some(Followed { id: id.to_owned(), ..Followed::default() });
        }
    }

    pub fn leave(&mut self) {
        self.drop_requests(|it| matches!(it, Request::Game(_) | Request::Move(..) | Request::Deed(..)));
        self.live = None;
    }

    /// Tapped twice, it is done once.
    pub fn act(&mut self, deed: Deed) {
        let Some(live) = self.live.as_mut().filter(|live| !live.is_over()) else { return };
        if matches!(deed, Deed::Draw(true) | Deed::TakeBack(true)) {
            live.unseen_offer = Some((deed, None));
        }
        let request = Request::Deed(live.id.clone(), live.plies, deed);
        if !live.is_synced && deed != Deed::Resign {
            self.tell(Notice::NotSent);
        } else if !self.has(|it| *it == request) {
            self.queue.push_back(request);
        }
    }

    /// Opens the game's stream again, after a pause that grows while this keeps happening.
    pub(super) fn doubt(&mut self, now: i64) {
        self.drop_requests(|it| matches!(it, Request::Game(_)));
        if let Some(live) = self.live.as_mut().filter(|live| !live.is_over()) {
            live.is_synced = false;
            live.retry.fail(now, 4_000);
        }
    }

    /// The request for the learner's move, if it is due. `sending` is that move, with the plies before it.
    pub(super) fn move_due(&mut self, sending: Option<(usize, String)>, now: i64) -> Option<Request> {
        let live = self.live.as_ref().filter(|live| live.is_synced && !live.is_over())?;
        let (plies, mv) = sending.filter(|(plies, _)| *plies == live.plies)?;
        match live.accepted {
            None => return Some(Request::Move(live.id.clone(), plies, mv)),
            Some(at) if now - at > ECHO => self.doubt(now),
            Some(_) => {}
        }
        None
    }

    /// `status` is `None` if the answer was lost.
    pub(super) fn hear_of_move(&mut self, status: Option<u16>, now: i64) {
        let Some(live) = &mut self.live else { return };
        if status == Some(200) {
            live.accepted = Some(now);
        } else {
            live.is_refused = matches!(status, Some(400..500));
            self.doubt(now);
        }
    }

    /// The server has answered 200. That is all that it says of a refusal, and it says so even of an offer that it drops.
    pub(super) fn hear_of_deed(&mut self, deed: Deed, now: i64) {
        let Some(live) = &mut self.live else { return };
        let Some(game) = &mut live.game else { return };
        match deed {
            Deed::Draw(false) => live.truth.offer = live.truth.offer.filter(|&side| side == game.side),
            Deed::TakeBack(false) => game.take_back = game.take_back.filter(|&side| side == game.side),
            Deed::Draw(true) | Deed::TakeBack(true) => {
                if let Some((_, accepted)) = &mut live.unseen_offer {
                    *accepted = Some(now);
                }
                return;
            }
            Deed::Abort | Deed::Resign | Deed::ClaimWin => return,
        }
        self.news.push(News::Game(Box::new(game.clone()), Truth { may_yet_arrive: true, ..live.truth.clone() }));
    }

    pub(super) fn notice_dropped_offer(&mut self, now: i64) {
        let Some(live) = &mut self.live else { return };
        if live.unseen_offer.take_if(|(_, accepted)| accepted.is_some_and(|at| now - at > ECHO)).is_some() {
            self.tell(Notice::OfferDropped);
        }
    }

    /// It cannot be played here, or the server does not know it.
    pub(super) fn give_up_game(&mut self, notice: Notice) {
        if let Some(id) = self.live.as_ref().map(|live| live.id.clone()) {
            self.leave();
            self.news.extend([News::Gone(id), News::Notice(notice)]);
        }
    }

    pub(super) fn hear_of_game(&mut self, line: &Value, at: i64) {
        let described = (line["type"] == "gameFull").then(|| self.describe(line));
        let Some(live) = &mut self.live else { return };
        match (line["type"].as_str(), described, &mut live.game) {
            (_, Some(None), _) => self.give_up_game(Notice::Unplayable),
            (_, Some(game), _) => {
                let asked = live.game.as_ref().and_then(|known| known.take_back);
                live.game = game.map(|game| Live { take_back: asked, ..game });
                live.is_synced = true;
                live.accepted = None;
                self.hear_state(&line["state"], true, at);
            }
            (Some("gameState"), ..) => self.hear_state(line, false, at),
            // When the opponent declines, no state comes, but the server remarks on it in the chat.
            (Some("chatLine"), _, Some(game))
                if line["username"] == "lichess" && [live.truth.offer, game.take_back].contains(&Some(game.side)) =>
            {
                self.doubt(at);
            }
            (Some("opponentGone"), _, Some(game)) => {
                let wait = wire::number(&line["claimWinInSeconds"]).map(|seconds| at + i64::from(seconds) * 1000);
                game.claim_at = wait.filter(|_| line["gone"] == true);
            }
            _ => {}
        }
    }

    fn describe(&self, full: &Value) -> Option<Live> {
        let (user, players) = (self.keys.user.as_ref()?, [&full["white"], &full["black"]].map(wire::player));
        let clock = wire::number(&full["clock"]["initial"]).zip(wire::number(&full["clock"]["increment"]));
        let rated = full["rated"] == true;
        Some(Live {
            id: self.live.as_ref()?.id.clone(),
            start: wire::start(&full["initialFen"]).filter(|_| wire::is_standard(&full["variant"]))?,
            side: Side::BOTH.into_iter().find(|&side| players[side as usize].id.as_ref() == Some(&user.id))?,
            players,
            terms: clock.map(|(initial, increment)| Terms {
                seconds: initial / 1000,
                increment: increment / 1000,
                rated,
            }),
            is_over: false,
            take_back: None,
            claim_at: None,
        })
    }

    /// A state that `is_fresh` came with the whole game.
    fn hear_state(&mut self, state: &Value, is_fresh: bool, at: i64) {
        let Some(live) = &mut self.live else { return };
        let Some(game) = &mut live.game else { return };
        let Some(mut truth) = wire::truth(state, &game.start, at) else { return self.give_up_game(Notice::Unplayable) };
        let (plies, is_aborted) = (truth.moves.len(), wire::is_aborted(state));
        let asked = std::mem::replace(&mut game.take_back, wire::flagged(state, "takeback"));
        // A move's state is sent before the server clears the offer that the move declines.
        let movers: Vec<Side> = (live.plies..plies).map(|ply| mover_of(ply, &game.start)).collect();
        if !is_fresh && truth.offer == live.truth.offer {
            truth.offer.take_if(|offerer| movers.contains(&!*offerer));
        }
        if !is_fresh && game.take_back == asked && !movers.is_empty() {
            game.take_back = None;
        }
        live.unseen_offer.take_if(|(deed, _)| match deed {
            _ if truth.declared.is_some() => true,
            Deed::Draw(_) => truth.offer == Some(game.side),
            _ => game.take_back == Some(game.side) || plies < live.plies,
        });
        live.truth = truth.clone();
        let is_refused = std::mem::take(&mut live.is_refused);
        game.is_over = truth.declared.is_some();
        truth.may_yet_arrive = !is_refused;
        let notice = match std::mem::replace(&mut live.plies, plies) {
            _ if game.is_over => None,
            before if before == plies && is_refused => Some(Notice::MoveRefused),
            before if before == plies && asked == Some(game.side) && game.take_back.is_none() => {
                Some(Notice::NoTakeBack)
            }
            before => {
                live.accepted.take_if(|_| before != plies);
                None
            }
        };
        let (game, id) = (game.clone(), live.id.clone());
        // An answer to an offer that has lapsed would be a new offer.
        self.drop_requests(|it| match it {
            Request::Move(_, before, _) => *before != plies || game.is_over,
            Request::Deed(_, before, deed) => (*before != plies && *deed != Deed::Resign) || game.is_over,
            _ => false,
        });
        self.ongoing.retain(|it| !game.is_over || it.id != id);
        self.news.extend(notice.map(News::Notice));
        if is_aborted {
            self.leave();
            self.news.push(News::Aborted(id));
        } else {
            self.news.push(News::Game(Box::new(game), truth));
        }
    }
}
