//! Free play in either game: a table, a viewer on it, the computer's side and the coach.

mod rare_rule;
mod setup;
#[cfg(test)]
mod tests;
mod thought;

pub use rare_rule::RareRule;
pub use setup::{CoachMode, Opponent, Setup};

use super::analyst::Analyst;
use super::viewer::Viewer;
use super::{Blind, GameView, Help, Input, JudgedMove, Note, Tick, ViewAction};
use crate::coach::{Coach, CoachTask, Finding};
use crate::engine::{EngineFault, ThinkingTime, UciOpponent};
use crate::learner::{Evidence, Rated};
use crate::play::{Hold, RemoteState, Seat, Table, TableCommand, TableEvent};
use crate::rules::{Differences, Move, Outcome, Refusal, Rules, Side, eyes};
use thought::Thought;

/// The seconds before a reply may appear, so that the learner sees their own move first.
const PAUSE: f32 = 0.4;
/// An outside engine's time for a move where there is no clock.
const MOVE_MILLISECONDS: i64 = 1000;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Action {
    TakeBack,
    /// Plays the move that was taken back.
    Redo,
    /// Lets a move stand despite the coach's warning.
    Insist,
    Claim,
    OfferDraw(Side),
    AnswerDraw(bool),
    Resign(Side),
    Pause,
    Resume,
    Peek,
    Blindfold(Blind),
    /// After a fault of the outside engine, to try it again or to go on against the built-in one.
    Opponent(Opponent),
}

pub struct Sandbox {
    table: Table,
    setup: Setup,
    seed: u64,
    viewer: Viewer,
    analyst: Analyst,
    /// It is dropped whenever the table changes, so no stale answer can come.
    thought: Option<CoachTask<Thought>>,
    pause: f32,
    engine: UciOpponent,
    warning: Option<Finding>,
    claim: Option<TableCommand>,
    peeking: bool,
    peeks: u32,
    /// The learner has given up the rating of this game for some help.
    helped: bool,
    /// False while the coach must say nothing about the position.
    coach_may_speak: bool,
    judged: Vec<JudgedMove>,
    /// Something other than the time left is still to be stored.
    changed: bool,
}

impl Sandbox {
    /// Nothing moves until the players `sit`.
    pub fn new(table: Table, setup: Setup, seed: u64, peeks: u32) -> Sandbox {
        Sandbox {
            viewer: Viewer::new(table.record(), table.head()),
            claim: table.claim(),
            table,
            setup,
            seed,
            analyst: Analyst::default(),
            thought: None,
            pause: 0.0,
            engine: UciOpponent::default(),
            warning: None,
            peeking: false,
            peeks,
            helped: false,
            coach_may_speak: true,
            judged: Vec::new(),
            changed: false,
        }
    }

    /// As stored, or as another copy of the program has it.
    pub fn count_as_helped(&mut self, helped: bool) {
        self.helped |= helped;
    }

    pub fn give_up_rating(&mut self) {
        self.helped = true;
        self.changed = true;
    }

    /// Whether the coach looks at each move before it stands.
    pub fn is_coached(&self) -> bool {
        self.setup.coach == CoachMode::Warn && self.setup.blind == Blind::Off && self.rules() == Rules::Fide
    }

    pub fn let_coach_speak(&mut self, may_speak: bool) {
        self.coach_may_speak = may_speak;
    }

    pub fn is_helped(&self) -> bool {
        self.helped
    }

    /// Whether it is played for the game rating.
    pub fn is_rated(&self) -> bool {
        self.setup.is_rated_from(&self.table.record().start) && !self.helped
    }

    /// How it ended, if it moves the game rating. One that ends before both have moved does not.
    pub fn rated(&self) -> Option<Rated> {
        let Opponent::Rated(rung) = self.setup.opponent else { return None };
        if !self.is_rated() || self.table.game().moves().len() < 2 {
            return None;
        }
        let half_points = match self.table.outcome()? {
            Outcome::Win(side) if side == self.setup.side => 2,
            Outcome::Win(_) => 0,
            Outcome::Draw => 1,
        };
        Some(Rated { against: rung.into(), half_points })
    }

    pub fn analyst_mut(&mut self) -> &mut Analyst {
        &mut self.analyst
    }

    /// Ends whatever help is on show or being worked out.
    pub fn stop_help(&mut self) {
        self.analyst = Analyst::default();
        self.viewer.hide_help();
    }

    pub fn table(&self) -> &Table {
        &self.table
    }

    pub fn setup(&self) -> Setup {
        self.setup
    }

    pub fn rules(&self) -> Rules {
        self.table.game().rules()
    }

    pub fn peeks(&self) -> u32 {
        self.peeks
    }

    pub fn is_peeking(&self) -> bool {
        self.peeking
    }

    pub fn is_over(&self) -> bool {
        self.table.outcome().is_some()
    }

    /// It has a move, and no result.
    pub fn is_under_way(&self) -> bool {
        !self.is_over() && !self.table.game().moves().is_empty()
    }

    pub fn is_looking_back(&self) -> bool {
        self.viewer.node() != self.table.head()
    }

    pub fn is_opponents_turn(&self) -> bool {
        self.table.seat(self.table.turn()) != Seat::Person
    }

    pub fn is_persons_move(&self) -> bool {
        self.table.awaits_move() && !self.is_opponents_turn()
    }

    /// The coach's objection to the last move, which waits for an answer.
    #[cfg(test)]
    pub fn warning(&self) -> Option<&Finding> {
        self.warning.as_ref()
    }

    /// If a draw can be claimed now: the move to announce for it, if it takes one.
    pub fn claim(&self) -> Option<Option<Move>> {
        match self.claim? {
            TableCommand::Claim(Some(_)) if self.table.is_on_a_server() => None,
            TableCommand::Claim(announced) if self.is_persons_move() => Some(announced),
            _ => None,
        }
    }

    pub fn engine_fault(&self) -> Option<&EngineFault> {
        self.engine.fault()
    }

    pub fn can_hint(&self) -> bool {
        self.is_persons_move() && !self.setup.opponent.is_remote()
    }

    pub fn game_view(&self) -> GameView<'_> {
        let two_people = self.setup.opponent == Opponent::Person;
        let turn = self.table.turn();
        GameView {
            record: self.table.record(),
            viewer: &self.viewer,
            analyst: &self.analyst,
            preview: None,
            blind: if self.peeking || self.is_over() { Blind::Off } else { self.setup.blind },
            near: if two_people && self.setup.turning { turn } else { self.setup.side },
            player: self.setup.own_side().unwrap_or(self.viewer.game().position().turn()),
            style: if two_people { self.setup.styles.map(|styles| styles[turn as usize]) } else { None },
            figures: self.setup.figures,
            warning: if self.is_looking_back() { None } else { self.warning.as_ref() },
            tells_review: !self.is_over() || self.is_looking_back(),
        }
    }

    pub fn sit(&mut self, now: i64) {
        let changed = self.changed;
        self.apply(TableCommand::Sit, now);
        self.changed = changed;
        if self.is_over() {
            self.help(Help::Review);
        }
    }

    pub fn look(&mut self, action: ViewAction) {
        if self.viewer.look(action, self.table.record()) {
            self.analyst.leave_position();
        }
    }

    pub fn help(&mut self, help: Help) {
        match help {
            Help::Hint if self.can_hint() => self.look(ViewAction::End),
            _ if self.setup.opponent.is_remote() && !self.is_over() => return,
            Help::Review | Help::Evaluate if self.game_view().sees() => {}
            _ => return,
        }
        let sees = self.game_view().sees();
        self.analyst.start(help, &mut self.viewer, self.table.record(), self.setup.own_side(), sees);
    }

    pub fn act(&mut self, action: Action, now: i64) {
        match action {
            Action::TakeBack => self.apply(TableCommand::TakeBack, now),
            Action::Redo => {
                if self.is_persons_move()
                    && let Some(mv) = self.table.taken_back()
                {
                    self.look(ViewAction::End);
                    self.play(mv, now);
                }
            }
            Action::Insist if self.table.hold() == Some(Hold::Warned) => self.apply(TableCommand::LetStand, now),
            Action::Claim => {
                if let Some(announced) = self.claim() {
                    self.apply(TableCommand::Claim(announced), now);
                }
            }
            Action::OfferDraw(side) if self.may_offer_draw(side) => self.apply(TableCommand::OfferDraw(side), now),
            Action::AnswerDraw(answer) if self.may_answer_draw() => self.apply(TableCommand::AnswerDraw(answer), now),
            Action::Resign(side) => self.apply(TableCommand::Resign(side), now),
            Action::Pause => self.apply(TableCommand::Pause, now),
            Action::Resume => self.apply(TableCommand::Resume, now),
            Action::Peek if self.setup.blind != Blind::Off && !self.is_over() => self.toggle_peek(),
            Action::Blindfold(blind) if !self.is_over() && self.table.hold().is_none() => self.change_blindfold(blind),
            Action::Opponent(opponent) if !self.is_over() && !self.setup.opponent.is_remote() => {
                self.setup.opponent = opponent;
                self.engine = UciOpponent::default();
                self.apply(TableCommand::Seat(!self.setup.side, opponent.seat()), now);
            }
            _ => {}
        }
    }

    fn may_offer_draw(&self, side: Side) -> bool {
        // In a message the offer goes with a move, as 9.1.2 has it.
        let by_messages = self.setup.opponent == Opponent::Link;
        let is_the_moment = if by_messages { !self.is_persons_move() } else { self.is_persons_move() };
        is_the_moment && self.table.seat(side) == Seat::Person
    }

    fn may_answer_draw(&self) -> bool {
        match self.setup.opponent {
            Opponent::Person => true,
            Opponent::Link => self.table.offer() == Some(!self.setup.side),
            _ => false,
        }
    }

    fn toggle_peek(&mut self) {
        self.peeking = !self.peeking;
        if self.peeking {
            self.peeks = self.peeks.saturating_add(1);
        }
        self.changed = true;
    }

    /// A change that shows a hidden piece counts as a peek.
    fn change_blindfold(&mut self, blind: Blind) {
        if self.setup.blind.is_lifted_by(blind) && !self.peeking {
            self.peeks = self.peeks.saturating_add(1);
        }
        self.peeking = false;
        self.setup.blind = blind;
        self.changed = true;
    }

    /// A move is only ever made in the game's present position. From an earlier one, a touch leads back there.
    pub fn input(&mut self, input: &Input, now: i64) {
        self.viewer.touch(input);
        let is_typed = matches!(input, Input::Typed(_));
        if self.is_looking_back() {
            if !self.is_over() && (is_typed || matches!(input, Input::Press(..))) {
                self.look(ViewAction::End);
                self.viewer.say(Note::LookedBack);
            }
        } else if self.is_persons_move() {
            if let Some(mv) = self.viewer.take(input, self.game_view().blind == Blind::Empty) {
                self.play(mv, now);
            }
        } else if is_typed && self.is_over() {
            self.refuse(Move::NULL, Refusal::GameOver);
        } else if is_typed && self.table.awaits_move() {
            self.viewer.say(Note::NotThatPiece(self.rules(), self.table.turn()));
        }
    }

    fn play(&mut self, mv: Move, now: i64) {
        let warns = self.is_coached() && self.coach_may_speak;
        let command = match self.setup.opponent {
            Opponent::Lichess => TableCommand::Send(mv),
            _ if warns => TableCommand::Propose(mv),
            _ => TableCommand::Move(mv),
        };
        self.apply(command, now);
    }

    fn refuse(&mut self, mv: Move, refusal: Refusal) {
        let diagram = self.table.game().position().diagram();
        if refusal != Refusal::GameOver {
            let evidence = Evidence { shown: Differences::NONE, missed: eyes::of_refusal(&diagram, mv, refusal) };
            if !evidence.missed.is_empty() {
                let line = [self.table.game().moves(), &[mv]].concat();
                self.judged.push(JudgedMove { side: diagram.turn, line, evidence });
            }
        }
        self.viewer.say(Note::Refused(Box::new(diagram), mv, refusal));
    }

    /// Another copy of the program has seen the clocks run down to this.
    pub fn spend(&mut self, left: [i64; 2], peeks: u32, now: i64) {
        self.peeks = self.peeks.max(peeks);
        self.apply(TableCommand::Spent(left), now);
    }

    /// Takes the game as it stands with the friend or on the server.
    pub fn follow(&mut self, remote_state: &RemoteState, now: i64) {
        let had_offered = self.table.offer() == Some(self.setup.side);
        let stays = self.is_looking_back() && remote_state.moves.starts_with(self.table.game().moves());
        for event in self.table.follow(remote_state, now) {
            match event {
                TableEvent::Moved if stays => self.viewer.extend(self.table.record()),
                TableEvent::Moved => self.show_head(),
                TableEvent::Ended(_) => {
                    self.show_head();
                    self.help(Help::Review);
                }
                _ => {}
            }
        }
        if had_offered && self.table.offer().is_none() && !self.is_over() {
            self.viewer.say(Note::DrawDeclined);
        }
        self.follow_table(TableCommand::Wait);
    }

    pub fn wait(&mut self, now: i64) {
        self.apply(TableCommand::Wait, now);
    }

    fn apply(&mut self, command: TableCommand, now: i64) {
        // Only the opponent's reply leaves the learner looking where they were.
        let follows = !self.is_looking_back() || !matches!(command, TableCommand::Move(_));
        for event in self.table.apply(command, now) {
            match event {
                TableEvent::Refused(mv, refusal) => {
                    self.refuse(mv, refusal);
                    return;
                }
                TableEvent::Moved if follows => self.show_head(),
                TableEvent::Moved => self.viewer.extend(self.table.record()),
                TableEvent::Changed => {}
                TableEvent::Ended(_) => {
                    self.show_head();
                    self.help(Help::Review);
                }
            }
            if event == TableEvent::Moved {
                self.peeking = false;
            }
            if command == TableCommand::TakeBack {
                self.analyst.drop_review();
            }
            self.follow_table(command);
        }
    }

    fn show_head(&mut self) {
        self.viewer.go_to(self.table.head(), self.table.record());
        self.analyst.leave_position();
    }

    /// Sets the computer to whatever the table now needs of it.
    fn follow_table(&mut self, cause: TableCommand) {
        self.changed = true;
        self.claim = self.table.claim();
        self.engine.withdraw();
        if self.table.hold().is_none() {
            self.warning = None;
        }
        let thinks = self.table.is_seated() && self.warning.is_none();
        self.thought =
            if thinks { thought::begin(&self.table, self.seed, self.setup.own_side().is_some()) } else { None };
        self.pause = if self.table.awaits_move() && !matches!(cause, TableCommand::OfferDraw(_)) { PAUSE } else { 0.0 };
    }

    fn is_engines_move(&self) -> bool {
        self.table.is_seated() && self.table.awaits_move() && self.table.seat(self.table.turn()) == Seat::Engine
    }

    pub fn is_busy(&self) -> bool {
        self.thought.is_some() || (self.is_engines_move() && self.engine.fault().is_none()) || self.analyst.is_busy()
    }

    fn thinking_time(&self) -> ThinkingTime {
        match self.table.clock() {
            Some(clock) => ThinkingTime::Clocks(clock.left(), clock.increment()),
            None => ThinkingTime::Move(MOVE_MILLISECONDS),
        }
    }

    /// `opponent` is the program of the outside engine.
    pub fn tick(&mut self, tick: Tick, now: i64, coach: &Coach, opponent: &str) {
        self.wait(now);
        self.pause -= tick.seconds;
        if self.pause <= 0.0
            && let Some(thought) = self.thought.as_mut().and_then(|task| task.run_until(tick.until, coach))
        {
            self.thought = None;
            self.act_on_thought(thought, now);
        }
        if self.is_engines_move()
            && let Some(mv) = self.engine.poll(opponent, self.table.game(), self.thinking_time())
        {
            self.apply(TableCommand::Move(mv), now);
        }
        self.judged.extend(self.analyst.tick(tick, &mut self.viewer, self.table.record(), coach));
    }

    fn act_on_thought(&mut self, thought: Thought, now: i64) {
        match thought {
            Thought::Reply(Some(mv)) => self.apply(TableCommand::Move(mv), now),
            Thought::Reply(None) => {}
            Thought::Resigns => self.apply(TableCommand::Resign(self.table.turn()), now),
            Thought::DrawTaken(taken) => {
                self.apply(TableCommand::AnswerDraw(taken), now);
                if !taken {
                    self.viewer.say(Note::DrawDeclined);
                }
            }
            Thought::Examined(finding) => {
                self.judged.extend(JudgedMove::of(self.table.game(), finding.as_deref()));
                self.warning = finding.map(|finding| *finding);
                self.apply(if self.warning.is_some() { TableCommand::Warn } else { TableCommand::LetStand }, now);
            }
        }
    }

    pub fn take_judged(&mut self) -> Vec<JudgedMove> {
        std::mem::take(&mut self.judged)
    }

    pub fn take_changed(&mut self) -> bool {
        std::mem::take(&mut self.changed)
    }
}
