//! While a game on Lichess is live, nothing here may help with it.

use super::{Command, Online, Screen, Task, Trainer};
use crate::activity::Look;
use serde::{Deserialize, Serialize};

/// It is for the whole computer, so that another tab or profile is no way round.
const LIVE: &str = "live.ron";

#[derive(Default, Serialize, Deserialize)]
#[serde(default)]
struct Live {
    format: u32,
    until: i64,
}

impl Trainer {
    pub(super) fn read_live(&mut self) {
        self.live_until = self.store.load::<Live>(LIVE, 1).unwrap_or_default().until;
    }

    /// With no word from the server, a game is taken to last until both clocks could have run out.
    pub(super) fn note_live(&mut self, clocks: Option<[i64; 2]>) {
        const MARGIN: i64 = 120_000;
        let until = clocks.map_or(0, |[white, black]| self.store.now() + white + black + MARGIN);
        if until.abs_diff(self.live_until) > MARGIN as u64 / 2 {
            self.live_until = until;
            self.store.save(LIVE, &Live { format: 1, until });
        }
    }

    /// A game with a running clock keeps the table. One by correspondence gives way to any other.
    pub fn is_table_held(&self) -> bool {
        self.store.now() < self.live_until || self.session.lichess.is_playing()
    }

    pub fn is_live_here(&self) -> bool {
        self.game().is_some_and(|game| game.table().is_on_a_server() && !game.is_over())
    }

    pub fn is_locked(&self) -> bool {
        self.is_table_held() || self.is_live_here()
    }

    pub(super) fn tell_why_locked(&mut self) {
        self.tell(self.texts.get("fair-play"));
    }

    pub(super) fn is_unfair(&mut self, command: &Command) -> bool {
        self.read_live();
        match command {
            Command::Help(_)
            | Command::Look(Look::Eyes | Look::Threats | Look::Line)
            | Command::Task(Task::Hint | Task::Reveal)
            | Command::RetryMove(_)
            | Command::Analyse
            | Command::EditPosition
            | Command::Edit(_) => self.is_locked(),
            // These would lose the game on time.
            Command::SwitchProfile(_)
            | Command::AddProfile(_)
            | Command::DeleteProfile
            | Command::Lichess(Online::SignOut) => {
                self.is_table_held() && self.session.lichess.game().is_some_and(|game| !game.is_over)
            }
            Command::NewLetter(..) => self.is_table_held(),
            _ => false,
        }
    }

    /// However the learner came there, a board that can analyse or play against them is left at once.
    pub(super) fn keep_fair(&mut self) {
        let is_live_here = self.is_live_here();
        let helps =
            matches!(self.screen(), Screen::Study | Screen::Editor) || (self.screen() == Screen::Game && !is_live_here);
        if helps && self.is_locked() {
            self.session.place.screen = if is_live_here { Screen::Game } else { Screen::Play };
            self.session.place.trail.clear();
            self.tell_why_locked();
        }
    }
}
