//! The game on the table: its record, clock, seats and ending. Articles are those of the FIDE Laws of 2023.

use super::{Clock, Declared, Hold, RemoteState, Seat, TableCommand, TableEvent, TableState};
use crate::notation::{NodeId, Record};
use crate::rules::{Game, Move, Outcome, Refusal, Rules, Side};

/// No position can stand for the third time sooner, even by an announced move.
const FEWEST_QUIET_PLIES_FOR_A_CLAIM: u32 = 7;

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
    pub fn new(tree: Record, seats: [Seat; 2], mut clock: Option<Clock>, standing: TableState) -> Table {
        let head = tree.line_after(Record::ROOT).take(standing.plies).last().unwrap_or(Record::ROOT);
        let game = tree.game_at(head);
        let mut earlier_clocks = standing.earlier_clocks;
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
            hold: if head == Record::ROOT { None } else { standing.hold },
            paused: standing.paused,
            seated: false,
        };
        table.publish();
        table
    }

    /// What `new` needs to set this table up again.
    pub fn stored(&self) -> (&Record, TableState) {
        let standing = TableState {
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
    pub fn claim(&self) -> Option<TableCommand> {
        let position = self.game.position();
        if !self.awaits_move() || position.quiet_plies() < FEWEST_QUIET_PLIES_FOR_A_CLAIM {
            return None;
        }
        if self.may_claim(None) {
            return Some(TableCommand::Claim(None));
        }
        let announced = position.moves().into_iter().find(|&mv| self.may_claim(Some(mv)))?;
        Some(TableCommand::Claim(Some(announced)))
    }

    fn may_claim(&self, announced: Option<Move>) -> bool {
        let Some(mv) = announced else { return self.game.status().is_claimable() };
        let mut game = self.game.clone();
        game.play(mv).is_ok() && game.status().is_claimable()
    }

    /// A command that is out of place does nothing. `now` is in milliseconds.
    pub fn apply(&mut self, command: TableCommand, now: i64) -> Vec<TableEvent> {
        let was_open = self.outcome().is_none();
        self.run_clock(now);
        let event = if let Some(side) = self.fallen_flag() {
            Some(self.declare(Declared::Flagged(side)))
        } else if was_open {
            self.obey(command)
        } else {
            None
        };
        if matches!(event, Some(TableEvent::Moved | TableEvent::Changed)) {
            self.publish();
        }
        self.run_clock(now);
        let mut events: Vec<TableEvent> = event.into_iter().collect();
        if was_open && let Some(outcome) = self.outcome() {
            events.push(TableEvent::Ended(outcome));
        }
        events
    }

    /// The side whose time has run out. On a server, only the server says so.
    fn fallen_flag(&self) -> Option<Side> {
        if self.is_on_a_server() {
            return None;
        }
        let clock = self.clock?;
        clock.running().filter(|&side| clock.timer(side).left() == 0)
    }

    /// Makes the game what it is elsewhere. Moves that are not in it there are gone.
    pub fn follow(&mut self, remote_state: &RemoteState, now: i64) -> Vec<TableEvent> {
        let was_open = self.outcome().is_none();
        let is_sending = self.is_still_sending(remote_state);
        let has_moved = !is_sending && self.game.moves() != remote_state.moves;
        if has_moved {
            self.replace_moves(&remote_state.moves);
        }
        self.hold = is_sending.then_some(Hold::Sending);
        self.offer = remote_state.offer;
        self.declared = remote_state.declared;
        self.publish();
        if let Some(clock) = &mut self.clock
            && let Some((left, at)) = remote_state.clocks
        {
            clock.set(left);
            self.earlier_clocks.resize(self.game.moves().len(), left);
            self.run_clock(at);
        }
        self.run_clock(now);
        let mut events = vec![if has_moved { TableEvent::Moved } else { TableEvent::Changed }];
        if was_open && let Some(outcome) = self.outcome() {
            events.push(TableEvent::Ended(outcome));
        }
        events
    }

    /// Whether all that the remote game lacks is our last move, which may yet reach it.
    fn is_still_sending(&self, remote_state: &RemoteState) -> bool {
        let is_on_its_way =
            self.hold == Some(Hold::Sending) && remote_state.may_yet_arrive && remote_state.declared.is_none();
        is_on_its_way && self.game.moves().split_last().is_some_and(|(_, before)| before == remote_state.moves)
    }

    fn replace_moves(&mut self, moves: &[Move]) {
        let tags = std::mem::take(&mut self.tree.tags);
        self.tree = Record::new(self.tree.start.clone());
        self.tree.tags = tags;
        self.head = Record::ROOT;
        for &mv in moves {
            self.head = self.tree.add(self.head, mv);
        }
        self.game = self.tree.game_at(self.head);
    }

    fn obey(&mut self, command: TableCommand) -> Option<TableEvent> {
        match command {
            TableCommand::Move(mv) if self.awaits_move() => return Some(self.advance(mv)),
            TableCommand::Propose(mv) if self.awaits_move() => {
                let event = self.advance(mv);
                if event == TableEvent::Moved && !self.game.position().is_mated() {
                    self.hold = Some(Hold::Examining);
                }
                return Some(event);
            }
            TableCommand::Send(mv) if self.awaits_move() => {
                let event = self.advance(mv);
                self.hold = (event == TableEvent::Moved).then_some(Hold::Sending);
                return Some(event);
            }
            TableCommand::TakeBack if self.can_take_back() => return Some(self.take_back()),
            TableCommand::Claim(announced) if self.awaits_move() && self.may_claim(announced) => {
                let moved = announced.map(|mv| self.advance(mv));
                let declared = self.declare(Declared::Claimed);
                return Some(moved.unwrap_or(declared));
            }
            TableCommand::Resign(side) if self.seat(side) == Seat::Person && self.hold.is_none() => {
                return Some(self.declare(Declared::Resigned(side)));
            }
            TableCommand::AnswerDraw(true) if self.offer.is_some() => return Some(self.declare(Declared::Agreed)),
            TableCommand::AnswerDraw(false) if self.offer.is_some() => self.offer = None,
            TableCommand::OfferDraw(side) if self.awaits_move() => self.offer = Some(side),
            TableCommand::Warn if self.hold == Some(Hold::Examining) => self.hold = Some(Hold::Warned),
            TableCommand::LetStand if self.hold.is_some() => self.hold = None,
            TableCommand::Pause if self.clock.is_some() && !self.paused && !self.is_on_a_server() => self.paused = true,
            TableCommand::Resume if self.paused => self.paused = false,
            TableCommand::Sit if !self.seated => self.seated = true,
            TableCommand::Seat(side, seat) => self.seats[side as usize] = seat,
            TableCommand::Spent([white, black]) => {
                let clock = self.clock.as_mut()?;
                let [white_left, black_left] = clock.left();
                clock.set([white_left.min(white), black_left.min(black)]);
                return None;
            }
            _ => return None,
        }
        Some(TableEvent::Changed)
    }

    fn advance(&mut self, mv: Move) -> TableEvent {
        let mover = self.turn();
        if let Err(refusal) = self.play_in_game(mv) {
            return TableEvent::Refused(mv, refusal);
        }
        if !self.is_on_a_server()
            && let Some(clock) = &mut self.clock
        {
            self.earlier_clocks.push(clock.left());
            clock.add_increment(mover);
        }
        self.head = self.tree.child(self.head, mv).unwrap_or_else(|| self.tree.add(self.head, mv));
        self.tree.promote(self.head);
        self.offer = None;
        TableEvent::Moved
    }

    fn play_in_game(&mut self, mv: Move) -> Result<(), Refusal> {
        if !self.is_on_a_server() {
            return self.game.play(mv);
        }
        // A server plays on in some positions that we know to be dead.
        self.game.position().play(mv)?;
        self.game.replay(mv);
        Ok(())
    }

    /// The clocks go back to the moment of that move, so the thought that went into it stays spent.
    fn take_back(&mut self) -> TableEvent {
        while self.game.undo().is_some() {
            self.head = self.tree.node(self.head).parent;
            if let Some(left) = self.earlier_clocks.pop()
                && let Some(clock) = &mut self.clock
            {
                clock.set(left);
            }
            if self.seat(self.turn()) == Seat::Person {
                break;
            }
        }
        self.offer = None;
        self.hold = None;
        TableEvent::Moved
    }

    fn declare(&mut self, declared: Declared) -> TableEvent {
        self.declared = Some(declared);
        self.offer = None;
        self.hold = None;
        self.paused = false;
        TableEvent::Changed
    }

    /// Brings the result and `record` up to date.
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

    fn run_clock(&mut self, now: i64) {
        let running = self.side_on_the_clock();
        if let Some(clock) = &mut self.clock {
            clock.update(now, running);
        }
    }

    fn side_on_the_clock(&self) -> Option<Side> {
        let is_sending = self.hold == Some(Hold::Sending);
        // The first move starts the clock, or on a server the answer to it. One being sent does not count yet.
        let plies_to_start = if self.is_on_a_server() { 2 } else { 1 };
        let has_begun = self.game.moves().len() >= plies_to_start + usize::from(is_sending);
        if !self.seated || self.paused || self.outcome().is_some() || !has_begun {
            return None;
        }
        match self.hold {
            None => Some(self.turn()),
            Some(Hold::Sending) => Some(!self.turn()),
            Some(Hold::Examining | Hold::Warned) => None,
        }
    }
}
