//! The one place that says whether help is allowed, and what it costs.

use crate::i18n::{Msg, Texts, Worded};
use crate::notation::fen;
use crate::rules::{Diagram, Game, Position};
use crate::storage::LICHESS_PREFIX;
use crate::storage::live::LiveGames;
use std::collections::HashSet;

/// So early in a game, too many others pass through the same position for that to mean anything.
const OPENING_PLIES: usize = 8;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Aid {
    /// A hint or the solution, in a lesson's step.
    LessonHint,
    PuzzleHint,
    /// Whatever judges a position or a move: a hint, the coach, a review, an evaluation, the threats, the prover.
    Engine,
    /// The moves that XiangQi would forbid, which says nothing of how good they are.
    XiangqiEyes,
    TakeBack,
    /// A board on which any move can be tried: an opened record, or the editor.
    FreeBoard,
    /// Another game on the table. From a set position, its opponent shows a good move there.
    OtherGame,
    /// The position or the moves, for another program to read.
    Export,
    /// Signing out or changing profile, which would lose a game on time.
    LeaveAccount,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Denial {
    LiveGame,
    CorrespondenceGame,
    /// Tests and timed runs give no help.
    Test,
}

impl Worded for Denial {
    fn words(&self, texts: &Texts) -> String {
        match self {
            Denial::LiveGame => texts.get(Msg::DeniedLiveGame),
            Denial::CorrespondenceGame => texts.get(Msg::DeniedCorrespondenceGame),
            Denial::Test => texts.get(Msg::DeniedTest),
        }
    }
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Permission {
    Free,
    /// The games with these ids become practice. The learner is asked first.
    EndsRating(Vec<String>),
    Denied(Denial),
}

/// What only the trainer knows of the moment.
#[derive(Clone, Copy, Default)]
pub struct Circumstances {
    pub now: i64,
    /// The account is known to have a game with a clock under way.
    pub account_is_playing: bool,
    /// An unfinished Lichess game with a clock is on the table, even if its time must have run out.
    pub has_live_game_on_table: bool,
    /// This copy of the program is the one that plays it.
    pub plays_live_game: bool,
    pub is_test: bool,
}

/// Only where the pieces stand, so that another side to move or other rights are no disguise.
fn placement(diagram: &Diagram) -> String {
    let mut text = fen::write_diagram(diagram);
    text.truncate(text.find(' ').unwrap_or(text.len()));
    text
}

/// What the help would be about.
#[derive(Default)]
pub struct HelpSubject {
    /// The id of its game. That of a game on the table with no move yet is empty.
    pub game: Option<String>,
    /// The positions that lead to it, and itself last.
    line: Vec<String>,
    /// The computer has chosen half of its moves, so it can be no copy of another game.
    pub is_against_computer: bool,
}

impl HelpSubject {
    pub fn of_game_id(id: String) -> HelpSubject {
        HelpSubject { game: Some(id), ..HelpSubject::default() }
    }

    pub fn of_diagram(diagram: &Diagram) -> HelpSubject {
        HelpSubject { line: vec![placement(diagram)], ..HelpSubject::default() }
    }

    pub fn of_game(game: &Game) -> HelpSubject {
        let positions = game.plies().map(|(position, _)| position).chain([game.position()]);
        HelpSubject {
            line: positions.map(|position| placement(&position.diagram())).collect(),
            ..HelpSubject::default()
        }
    }
}

/// The positions of a game under way in which help would count.
pub struct GuardedGame {
    id: String,
    /// The present one, and each that a move leads to.
    ahead: HashSet<String>,
    earlier: HashSet<String>,
    is_past_opening: bool,
    /// It is part of a test, so help is not to be had at any price.
    is_of_a_match: bool,
}

impl GuardedGame {
    fn at(id: &str, present: &Position) -> GuardedGame {
        let mut ahead = HashSet::new();
        if !present.is_opening(present.rules()) {
            ahead.insert(placement(&present.diagram()));
            let next = present.moves().into_iter().filter_map(|mv| present.after(mv));
            ahead.extend(next.map(|position| placement(&position.diagram())));
        }
        let is_past_opening = present.move_number() as usize * 2 > OPENING_PLIES;
        GuardedGame { id: id.to_owned(), ahead, earlier: HashSet::new(), is_past_opening, is_of_a_match: false }
    }

    pub fn of_rated_game(id: &str, game: &Game, is_of_a_match: bool) -> GuardedGame {
        GuardedGame { is_of_a_match, ..GuardedGame::at(id, game.position()) }
    }

    fn of_correspondence_game(id: &str, fens: &[String]) -> Option<GuardedGame> {
        let positions: Vec<Position> = fens.iter().filter_map(|text| fen::position(text).ok()).collect();
        let earlier = positions.iter().filter(|position| !position.is_opening(position.rules()));
        let earlier = earlier.map(|position| placement(&position.diagram())).collect();
        Some(GuardedGame { earlier, ..GuardedGame::at(id, positions.last()?) })
    }

    fn is_game_of(&self, subject: &HelpSubject) -> bool {
        subject.game.as_ref() == Some(&self.id)
    }

    fn has_position_of(&self, subject: &HelpSubject) -> bool {
        let Some(last) = subject.line.last() else { return false };
        let passes_through = self.is_past_opening && subject.line.iter().any(|position| self.ahead.contains(position));
        passes_through || self.ahead.contains(last) || self.earlier.contains(last)
    }
}

#[derive(Default)]
pub struct HelpPolicy {
    live: LiveGames,
    correspondence: Vec<GuardedGame>,
    /// The learner's unfinished games for the game rating.
    rated: Vec<GuardedGame>,
}

impl HelpPolicy {
    pub fn live_games(&self) -> &LiveGames {
        &self.live
    }

    pub fn set_live_games(&mut self, live: LiveGames) {
        if live.correspondence != self.live.correspondence {
            let guards = live.correspondence.iter().filter_map(|(id, game)| {
                GuardedGame::of_correspondence_game(&format!("{LICHESS_PREFIX}{id}"), &game.positions)
            });
            self.correspondence = guards.collect();
        }
        self.live = live;
    }

    pub fn set_rated_games(&mut self, guards: Vec<GuardedGame>) {
        self.rated = guards;
    }

    /// `guard` is `None` once the game has ended, or has become practice.
    pub fn update_rated_game(&mut self, id: &str, guard: Option<GuardedGame>) {
        self.rated.retain(|known| known.id != id && !known.id.is_empty());
        self.rated.extend(guard);
    }

    /// Whether a game with a clock may be under way on Lichess, in this or another copy of the program.
    pub fn is_live(&self, circumstances: Circumstances) -> bool {
        circumstances.now < self.live.until || circumstances.account_is_playing
    }

    pub fn decide(&self, aid: Aid, subject: &HelpSubject, circumstances: Circumstances) -> Permission {
        let is_live = self.is_live(circumstances);
        let live_game = (is_live || circumstances.has_live_game_on_table).then_some(Denial::LiveGame);
        let test = circumstances.is_test.then_some(Denial::Test);
        let guards_it = |guard: &GuardedGame| guard.is_game_of(subject) || guard.has_position_of(subject);
        let correspondence = self.correspondence.iter().any(guards_it).then_some(Denial::CorrespondenceGame);
        let denial = match aid {
            Aid::LessonHint => test.or(live_game),
            Aid::PuzzleHint => test.or(live_game).or(correspondence),
            Aid::Engine | Aid::XiangqiEyes | Aid::Export => live_game.or(correspondence),
            Aid::FreeBoard => live_game,
            Aid::OtherGame => is_live.then_some(Denial::LiveGame).or(correspondence),
            Aid::LeaveAccount => (is_live && circumstances.plays_live_game).then_some(Denial::LiveGame),
            // On Lichess it is the opponent who decides.
            Aid::TakeBack => None,
        };
        if let Some(denial) = denial {
            return Permission::Denied(denial);
        }
        let costs_rating = |guard: &&GuardedGame| match aid {
            Aid::Engine => {
                guard.is_game_of(subject) || (!subject.is_against_computer && guard.has_position_of(subject))
            }
            Aid::OtherGame => guard.has_position_of(subject),
            Aid::TakeBack => guard.is_game_of(subject),
            Aid::LessonHint | Aid::PuzzleHint | Aid::XiangqiEyes | Aid::FreeBoard | Aid::Export | Aid::LeaveAccount => {
                false
            }
        };
        if self.rated.iter().filter(costs_rating).any(|guard| guard.is_of_a_match) {
            return Permission::Denied(Denial::Test);
        }
        let games: Vec<String> = self.rated.iter().filter(costs_rating).map(|guard| guard.id.clone()).collect();
        if games.is_empty() { Permission::Free } else { Permission::EndsRating(games) }
    }
}
