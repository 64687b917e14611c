//! The game on the table: its record, clock, seats and ending. Articles are those of the FIDE Laws of 2023.

use super::Clock;
use crate::notation::{NodeId, Record};
use crate::rules::{Game, Move, Outcome, Refusal, Rules, Side};
use crate::search::{Level, Rung};
use serde::{Deserialize, Serialize};

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Seat {
    Person,
    BuiltIn(Level),
    Rated(Rung),
    Engine,
    /// A friend, by messages.
    Link,
    /// Someone on a server, which alone keeps the time and ends the game.
    Server,
}

/// An ending that the players bring about, not the position. Each side named is the one that gives up or runs out.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize, strum::AsRefStr)]
#[strum(serialize_all = "kebab-case")]
pub enum Declared {
    Claimed,
    Agreed,
    Resigned(Side),
    Flagged(Side),
    /// By a server, which names the winner.
    Ruled(Ruling, Option<Side>),
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub enum Ruling {
    /// Mate or stalemate.
    Board,
    Resigned,
    Flagged,
    Left,
    Drawn,
    Other,
}

/// How a game stands elsewhere.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Truth {
    /// All legal.
    pub moves: Vec<Move>,
    /// Milliseconds left, and when that was.
    pub clocks: Option<([i64; 2], i64)>,
    pub offer: Option<Side>,
    pub declared: Option<Declared>,
    /// A move that is being sent, and is the only one missing, stays on the board.
    pub may_yet_arrive: bool,
}

/// Why the last move does not stand yet.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub enum Hold {
    /// No clock runs while the coach looks at it, nor until the player has answered a warning.
    Examining,
    Warned,
    /// The server does not have it yet, so its player's clock runs on.
    Sending,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Command {
    /// Lets time pass, so that a flag can fall.
    Wait,
    /// The players are at the board. Until then, a restored game's clock stands.
    Sit,
    Move(Move),
    /// A move that waits for `LetStand` or `TakeBack`.
    Propose(Move),
    /// A move that waits for the server.
    Send(Move),
    Warn,
    LetStand,
    /// Back to a person's last move.
    TakeBack,
    Resign(Side),
    OfferDraw(Side),
    AnswerDraw(bool),
    /// With a move, the claim is on the position that the move brings (9.2.1, 9.3.1).
    Claim(Option<Move>),
    Pause,
    Resume,
    Seat(Side, Seat),
    /// Another copy of the program has seen the clocks run down to this.
    Spent([i64; 2]),
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Event {
    /// A move was made or taken back.
    Moved,
    /// Something other than the position or the time left is different.
    Changed,
    Ended(Outcome),
    Refused(Move, Refusal),
}

/// All of a table's state but its record and its terms, as it is stored.
#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[serde(default)]
pub struct Standing {
    /// How much of the main line is on the board. The rest has been taken back.
    pub plies: usize,
    pub declared: Option<Declared>,
    pub offer: Option<Side>,
    pub hold: Option<Hold>,
    pub paused: bool,
    /// Milliseconds left, now and when each move was made.
    pub clocks: Option<[i64; 2]>,
    pub earlier_clocks: Vec<[i64; 2]>,
}

pub struct Table {
    /// With the moves that were taken back: after `head`, or once replaced, as variations.
    tree: Record,
    head: NodeId,
    /// `tree` up to `head`, with the result.
    record: Record,
    game: Game,
    seats: [Seat; 2],
    clock: Option<Clock>,
    earlier_clocks: Vec<[i64; 2]>,
    declared: Option<Declared>,
    offer: Option<Side>,
    hold: Option<Hold>,
    paused: bool,
    seated: bool,
}

impl Table {
    /// A new game has the default `standing`.
    pub fn new(tree: Record, seats: [Seat; 2], mut clock: Option<Clock>, standing: Standing) -> Table {
        let head = tree.line_after(Record::ROOT).take(standing.plies).last().unwrap_or(Record::ROOT);
        let (game, mut earlier_clocks) = (tree.game_at(head), standing.earlier_clocks);
        if let Some(clock) = &mut clock {
            clock.set(standing.clocks.unwrap_or(clock.left()));
            earlier_clocks.resize(game.moves().len(), clock.left());
        }
        let mut table = Table {
            record: tree.clone(),
            tree,
            head,
            game,
            seats,
            clock,
            earlier_clocks,
            declared: standing.declared,
            offer: standing.offer,
            hold: standing.hold.filter(|_| head != Record::ROOT),
            paused: standing.paused,
            seated: false,
        };
        table.publish();
        table
    }

    /// What `new` needs to set this table up again.
    pub fn stored(&self) -> (&Record, Standing) {
        let standing = Standing {
            plies: self.game.moves().len(),
            declared: self.declared,
            offer: self.offer,
            hold: self.hold,
            paused: self.paused,
            clocks: self.clock.as_ref().map(Clock::left),
            earlier_clocks: self.earlier_clocks.clone(),
        };
        (&self.tree, standing)
    }

    /// Its main line is what was played.
    pub fn record(&self) -> &Record {
        &self.record
    }

    pub fn head(&self) -> NodeId {
        self.head
    }

    pub fn game(&self) -> &Game {
        &self.game
    }

    pub fn turn(&self) -> Side {
        self.game.position().turn()
    }

    pub fn seat(&self, side: Side) -> Seat {
        self.seats[side as usize]
    }

    pub fn is_on_a_server(&self) -> bool {
        self.seats.contains(&Seat::Server)
    }

    pub fn clock(&self) -> Option<&Clock> {
        self.clock.as_ref()
    }

    pub fn declared(&self) -> Option<Declared> {
        self.declared
    }

    pub fn offer(&self) -> Option<Side> {
        self.offer
    }

    pub fn hold(&self) -> Option<Hold> {
        self.hold
    }

    pub fn is_paused(&self) -> bool {
        self.paused
    }

    pub fn is_seated(&self) -> bool {
        self.seated
    }

    pub fn outcome(&self) -> Option<Outcome> {
        self.record.result
    }

    /// Whether the side to move may move now.
    pub fn awaits_move(&self) -> bool {
        self.outcome().is_none() && self.hold.is_none() && !self.paused
    }

    pub fn can_take_back(&self) -> bool {
        self.outcome().is_none() && self.game.plies().any(|(before, _)| self.seat(before.turn()) == Seat::Person)
    }

    /// The move that was last taken back here.
    pub fn taken_back(&self) -> Option<Move> {
        self.tree.line_after(self.head).next().map(|node| self.tree.node(node).mv)
    }

    /// The claim of a draw that the side to move could make.
    pub fn claim(&self) -> Option<Command> {
        // No position can stand for the third time sooner.
        if !self.awaits_move() || self.game.position().quiet_plies() < 7 {
            return None;
        }
        let announced = self.game.position().moves().into_iter().map(Some);
        [None].into_iter().chain(announced).find(|&mv| self.may_claim(mv)).map(Command::Claim)
    }

    fn may_claim(&self, announced: Option<Move>) -> bool {
        let Some(mv) = announced else { return self.game.status().is_claimable() };
        let mut game = self.game.clone();
        game.play(mv).is_ok() && game.status().is_claimable()
    }

    /// A command that is out of place does nothing. `now` is in milliseconds.
    pub fn apply(&mut self, command: Command, now: i64) -> Vec<Event> {
        let was_open = self.outcome().is_none();
        self.run_clock(now);
        let flagged = self.clock.and_then(|clock| clock.running().filter(|&side| clock.timer(side).left() == 0));
        let event = match flagged.filter(|_| !self.is_on_a_server()) {
            Some(side) => self.declare(Declared::Flagged(side)),
            None if was_open => self.obey(command),
            None => None,
        };
        if matches!(event, Some(Event::Moved | Event::Changed)) {
            self.publish();
        }
        self.run_clock(now);
        event.into_iter().chain(self.outcome().filter(|_| was_open).map(Event::Ended)).collect()
    }

    /// Makes the game what it is elsewhere. Moves that are not in it there are gone.
    pub fn follow(&mut self, truth: &Truth, now: i64) -> Vec<Event> {
        let (was_open, moves) = (self.outcome().is_none(), self.game.moves());
        let is_on_its_way = self.hold == Some(Hold::Sending) && truth.may_yet_arrive && truth.declared.is_none();
        let waits = is_on_its_way && moves.split_last().is_some_and(|(_, before)| before == truth.moves);
        let has_moved = !waits && moves != truth.moves;
        if has_moved {
            let tags = std::mem::take(&mut self.tree.tags);
            self.tree = Record::new(self.tree.start.clone());
            self.tree.tags = tags;
            self.head = truth.moves.iter().fold(Record::ROOT, |parent, &mv| self.tree.add(parent, mv));
            self.game = self.tree.game_at(self.head);
        }
        self.hold = waits.then_some(Hold::Sending);
        self.offer = truth.offer;
        self.declared = truth.declared;
        self.publish();
        if let (Some(clock), Some((left, at))) = (&mut self.clock, truth.clocks) {
            clock.set(left);
            self.earlier_clocks.resize(self.game.moves().len(), left);
            self.run_clock(at);
        }
        self.run_clock(now);
        let event = if has_moved { Event::Moved } else { Event::Changed };
        [event].into_iter().chain(self.outcome().filter(|_| was_open).map(Event::Ended)).collect()
    }

    fn obey(&mut self, command: Command) -> Option<Event> {
        let is_person = |side| self.seat(side) == Seat::Person;
        match command {
            Command::Move(mv) if self.awaits_move() => return Some(self.advance(mv)),
            Command::Propose(mv) if self.awaits_move() => {
                let event = self.advance(mv);
                if event == Event::Moved && !self.game.position().is_mated() {
                    self.hold = Some(Hold::Examining);
                }
                return Some(event);
            }
            Command::Send(mv) if self.awaits_move() => {
                let event = self.advance(mv);
                self.hold = (event == Event::Moved).then_some(Hold::Sending);
                return Some(event);
            }
            Command::TakeBack if self.can_take_back() => return Some(self.take_back()),
            Command::Claim(announced) if self.awaits_move() && self.may_claim(announced) => {
                let moved = announced.map(|mv| self.advance(mv));
                return moved.or(self.declare(Declared::Claimed));
            }
            Command::Resign(side) if is_person(side) && self.hold.is_none() => {
                return self.declare(Declared::Resigned(side));
            }
            Command::AnswerDraw(true) if self.offer.is_some() => return self.declare(Declared::Agreed),
            Command::AnswerDraw(false) if self.offer.is_some() => self.offer = None,
            Command::OfferDraw(side) if self.awaits_move() => self.offer = Some(side),
            Command::Warn if self.hold == Some(Hold::Examining) => self.hold = Some(Hold::Warned),
            Command::LetStand if self.hold.is_some() => self.hold = None,
            Command::Pause if self.clock.is_some() && !self.paused && !self.is_on_a_server() => self.paused = true,
            Command::Resume if self.paused => self.paused = false,
            Command::Sit if !self.seated => self.seated = true,
            Command::Seat(side, seat) => self.seats[side as usize] = seat,
            Command::Spent([white, black]) => {
                let clock = self.clock.as_mut()?;
                let left = clock.left();
                clock.set([left[0].min(white), left[1].min(black)]);
                return None;
            }
            _ => return None,
        }
        Some(Event::Changed)
    }

    fn advance(&mut self, mv: Move) -> Event {
        let (mover, is_on_a_server) = (self.turn(), self.is_on_a_server());
        // A server plays on in some positions that we know to be dead.
        let played = if is_on_a_server {
            self.game.position().play(mv).map(|_| _ = self.game.replay(mv))
        } else {
            self.game.play(mv)
        };
        if let Err(refusal) = played {
            return Event::Refused(mv, refusal);
        }
        if let Some(clock) = self.clock.as_mut().filter(|_| !is_on_a_server) {
            self.earlier_clocks.push(clock.left());
            clock.add_increment(mover);
        }
        self.head = self.tree.child(self.head, mv).unwrap_or_else(|| self.tree.add(self.head, mv));
        self.tree.promote(self.head);
        self.offer = None;
        Event::Moved
    }

    /// The clocks go back to the moment of that move, so the thought that went into it stays spent.
    fn take_back(&mut self) -> Event {
        while self.game.undo().is_some() {
            self.head = self.tree.node(self.head).parent;
            if let (Some(clock), Some(left)) = (&mut self.clock, self.earlier_clocks.pop()) {
                clock.set(left);
            }
            if self.seat(self.turn()) == Seat::Person {
                break;
            }
        }
        self.offer = None;
        self.hold = None;
        Event::Moved
    }

    fn declare(&mut self, declared: Declared) -> Option<Event> {
        self.declared = Some(declared);
        self.offer = None;
        self.hold = None;
        self.paused = false;
        Some(Event::Changed)
    }

    fn publish(&mut self) {
        let position = self.game.position();
        let loss = |loser: Side| if position.could_win(!loser) { Outcome::Win(!loser) } else { Outcome::Draw };
        self.tree.result = match self.declared {
            Some(Declared::Resigned(side)) if position.rules() == Rules::Xiangqi => Some(Outcome::Win(!side)),
            // 5.1.2 and 6.9: against a side that cannot mate, these draw.
            Some(Declared::Resigned(side) | Declared::Flagged(side)) => Some(loss(side)),
            Some(Declared::Claimed | Declared::Agreed) => Some(Outcome::Draw),
            Some(Declared::Ruled(_, winner)) => Some(winner.map_or(Outcome::Draw, Outcome::Win)),
            None if self.hold.is_some() || self.is_on_a_server() => None,
            None => self.game.status().outcome(),
        };
        self.record = self.tree.clone();
        self.record.node_mut(self.head).children.clear();
    }

    /// The first move starts the clock, or on a server the answer to it.
    fn run_clock(&mut self, now: i64) {
        let is_sending = self.hold == Some(Hold::Sending);
        let has_begun = self.game.moves().len() > usize::from(self.is_on_a_server()) + usize::from(is_sending);
        let stopped = !self.seated || self.paused || self.outcome().is_some() || !has_begun;
        let waits = !is_sending && self.hold.is_some();
        let running = (!stopped && !waits).then(|| if is_sending { !self.turn() } else { self.turn() });
        if let Some(clock) = &mut self.clock {
            clock.update(now, running);
        }
    }
}
