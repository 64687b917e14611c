//! Mines tactics, and mates by sacrifice or by a run of checks, from seeded games between the rated opponents.

use super::forcing::{checking_mate, is_careful, is_hard_pressed, takes_at_once, winning_key};
use super::miner::{sound_mate, symmetric_key};
use super::{Puzzle, PuzzleGoal, tactic};
use crate::coach::Theme;
use crate::notation::{fen, read_move};
use crate::rules::fide::Fide;
use crate::rules::{Difference, Game, Move, Position, Rules, Tree};
use crate::search::{Meter, Plan, Rung, think};
use fastrand::Rng;
use std::collections::HashSet;

const SOURCE: &str = "xinghua";
/// How often one key is looked into in a game.
const TRIES: usize = 2;
/// In plies.
const LONGEST_GAME: usize = 90;
/// In centipawns: a side that leads by more is a piece ahead.
const PIECE_LEAD: i32 = 300;
/// A game is given up when one side has been a piece ahead for more plies than this.
const MOST_LOPSIDED_PLIES: u32 = 4;
/// How many plies are not looked at after a puzzle is found.
const REST_PLIES: usize = 4;
/// The longest mate by checks that is looked for.
const LONGEST_MATE: u8 = 5;
/// In centipawns: what a first short search must score for a tactic to be looked into.
const PROMISING_SCORE: i32 = 190;

/// A kind of puzzle that the bank must have its share of.
#[derive(Clone, Copy)]
enum Want {
    Theme(Theme),
    Difference(Difference),
    Save,
    SacrificeMate,
    /// In four or five moves, each of them a check.
    CheckingMate,
}

impl Want {
    fn goal(self) -> PuzzleGoal {
        match self {
            Want::Theme(_) | Want::Difference(_) => PuzzleGoal::Win,
            Want::Save => PuzzleGoal::Save,
            Want::SacrificeMate | Want::CheckingMate => PuzzleGoal::Mate,
        }
    }

    fn is_met_by(self, puzzle: &Puzzle) -> bool {
        if puzzle.aim != self.goal() {
            return false;
        }
        match self {
            Want::Theme(theme) => puzzle.themes.contains(theme),
            Want::Difference(difference) => puzzle.differences.contains(difference),
            Want::Save => true,
            Want::SacrificeMate => puzzle.is_a_sacrifice(),
            Want::CheckingMate => puzzle.mate_in >= 4 && puzzle.always_checks(),
        }
    }
}

/// How many puzzles of one kind are still wanted.
struct PuzzleQuota {
    want: Want,
    left: usize,
}

/// The shares of the kinds among `count` puzzles.
fn quotas(count: usize, with_mates: bool) -> Vec<PuzzleQuota> {
    use Difference::{AdviserRange, ElephantRange, HorseLeg, SoldierCapture};
    let quota = |want: Want, in_a_thousand: usize| PuzzleQuota { want, left: count * in_a_thousand / 1000 };
    let mut quotas = Vec::new();
    for theme in Theme::TACTICS {
        let in_a_thousand = if theme == Theme::HangingPiece { 100 } else { 25 };
        quotas.push(quota(Want::Theme(theme), in_a_thousand));
    }
    for difference in [HorseLeg, ElephantRange, AdviserRange, SoldierCapture] {
        quotas.push(quota(Want::Difference(difference), 25));
    }
    quotas.push(quota(Want::Save, 122));
    if with_mates {
        quotas.push(quota(Want::SacrificeMate, 122));
        quotas.push(quota(Want::CheckingMate, 61));
    }
    quotas
}

/// A mate by checks that has been seen at a glance, and is not yet proved.
struct LikelyMate {
    key: Move,
    moves: u8,
}

pub struct GameMiner {
    random: Rng,
    left: usize,
    /// The places that these leave free go to any tactic of more than one move.
    quotas: Vec<PuzzleQuota>,
    seen: HashSet<u64>,
    game: Game,
    rung: Rung,
    /// The ply before which this game is not looked at, so that one tactic that both sides miss is not set twice.
    rest_until: usize,
    /// The keys that were looked into in this game. One that fails in a position seldom holds in the next.
    tried: Vec<Move>,
    /// For how many plies one side has been a piece ahead.
    lopsided_plies: u32,
}

impl GameMiner {
    pub fn new(seed: u64, count: usize, with_mates: bool) -> GameMiner {
        GameMiner {
            random: Rng::with_seed(seed),
            left: count,
            quotas: quotas(count, with_mates),
            seen: HashSet::new(),
            game: Game::new(Position::start(Rules::Fide)),
            rung: 1200.into(),
            rest_until: 10,
            tried: Vec::new(),
            lopsided_plies: 0,
        }
    }

    fn has_room(&self) -> bool {
        self.left > self.quotas.iter().map(|quota| quota.left).sum()
    }

    fn lacks(&self, fits: impl Fn(Want) -> bool) -> bool {
        self.quotas.iter().any(|quota| quota.left > 0 && fits(quota.want))
    }

    fn is_wanted(&self, puzzle: &Puzzle) -> bool {
        let is_a_combination =
            puzzle.aim == PuzzleGoal::Win && puzzle.line.len() > 1 && puzzle.themes.named().next().is_some();
        (self.has_room() && is_a_combination) || self.lacks(|want| want.is_met_by(puzzle))
    }

    fn wants(&self, goal: PuzzleGoal) -> bool {
        self.lacks(|want| want.goal() == goal)
    }

    /// The next puzzle, until the count is reached.
    pub async fn next(&mut self, meter: &Meter) -> Option<Puzzle> {
        while self.left > 0 {
            for position in self.play_on(meter).await? {
                let mut diagram = position.diagram();
                diagram.quiet_plies = 0;
                diagram.move_number = 1;
                let start = Position::new(&diagram).ok()?;
                let Some(puzzle) = self.examine(&start, meter).await else { continue };
                if self.is_wanted(&puzzle) && self.seen.insert(symmetric_key(&diagram)?) {
                    self.count_found(&puzzle);
                    self.rest_until = self.game.moves().len() + REST_PLIES;
                    // This key has no more tries in this game.
                    let key = read_move(&position, &puzzle.line[0]).ok()?;
                    self.tried.extend([key; TRIES]);
                    return Some(puzzle);
                }
            }
        }
        None
    }

    fn count_found(&mut self, puzzle: &Puzzle) {
        for quota in &mut self.quotas {
            if quota.want.is_met_by(puzzle) {
                quota.left = quota.left.saturating_sub(1);
            }
        }
        self.left -= 1;
    }

    /// Starts a new game if this one is over, too long or one-sided.
    fn restart_if_spent(&mut self) {
        let position = self.game.position();
        let lead = position.diagram().balance(position.turn()).abs();
        self.lopsided_plies = if lead > PIECE_LEAD { self.lopsided_plies + 1 } else { 0 };
        if self.game.status().is_over()
            || self.game.moves().len() >= LONGEST_GAME
            || self.lopsided_plies > MOST_LOPSIDED_PLIES
        {
            self.game = Game::new(Position::start(Rules::Fide));
            self.rung = self.random.u16(1200..=1600).into();
            self.rest_until = 12;
            self.tried.clear();
            self.lopsided_plies = 0;
        }
    }

    /// Plays a move, and gives the positions that could as well have come next.
    async fn play_on(&mut self, meter: &Meter) -> Option<Vec<Position>> {
        self.restart_if_spent();
        let position = self.game.position().clone();
        let mut side_game = self.game.clone();
        let Position::Fide(tree) = &position else { return None };
        let moves = self.rung.draw_moves(&side_game, self.random.u64(..), meter).await;
        // A game in which nothing is simply given away lasts into the middlegame.
        let careful = moves.iter().find(|&&mv| tree.tree_move(mv).is_some_and(|step| is_careful(tree, step)));
        self.game.replay(*careful.or(moves.first())?);
        if self.game.moves().len() < self.rest_until {
            return Some(Vec::new());
        }
        let mut positions: Vec<Position> = Vec::new();
        // Such mates are rare, so a move that threatens one is tried too, with the replies that it would get.
        if self.wants(PuzzleGoal::Mate)
            && let Some(threat) = tree.legal_moves().into_iter().find(|&step| self.threatens_wanted_mate(tree, step))
        {
            side_game.replay(Fide::plain(threat));
            let replies = self.rung.draw_moves(&side_game, self.random.u64(..), meter).await;
            positions.extend(replies.into_iter().filter_map(|mv| side_game.position().after(mv)));
        }
        positions.extend(moves.iter().filter_map(|&mv| position.after(mv)));
        Some(positions)
    }

    fn threatens_wanted_mate(&self, tree: &Fide, step: shakmaty::Move) -> bool {
        let Some(passed) = tree.after(step).after_pass() else { return false };
        is_careful(tree, step) && self.wanted_mate(&Position::Fide(passed)).is_some()
    }

    fn is_worth_a_try(&self, key: Move) -> bool {
        self.tried.iter().filter(|&&tried| tried == key).count() < TRIES
    }

    fn wanted_mate(&self, start: &Position) -> Option<LikelyMate> {
        let Position::Fide(tree) = start else { return None };
        // A small budget refuses most positions, before the shortest mate is looked for.
        checking_mate(tree, LONGEST_MATE, &mut 60)?;
        let line = (1..=LONGEST_MATE).find_map(|moves| checking_mate(tree, moves, &mut 500))?;
        if line.len() <= 1 || !self.is_worth_a_try(line[0]) {
            return None;
        }
        let guess = Puzzle {
            fen: fen::write(start),
            mate_in: line.len().div_ceil(2) as u8,
            line: line.iter().map(|mv| mv.name(Rules::Fide)).collect(),
            ..Puzzle::default()
        };
        let is_fit =
            self.is_wanted(&guess) && guess.is_offered() && start.diagram().balance(start.turn()) <= PIECE_LEAD;
        is_fit.then_some(LikelyMate { key: line[0], moves: guess.mate_in })
    }

    /// Looks for a mate, then for a win of material, then for a defence.
    async fn examine(&mut self, start: &Position, meter: &Meter) -> Option<Puzzle> {
        let Position::Fide(tree) = start else { return None };
        if self.wants(PuzzleGoal::Mate)
            && let Some(likely) = self.wanted_mate(start)
        {
            self.tried.push(likely.key);
            let mate = sound_mate(&start.diagram(), likely.moves, meter).await?;
            return Some(Puzzle::new(SOURCE, start, &mate.line).with_keys(&mate.keys));
        }
        let balance = start.diagram().balance(start.turn());
        if !(-200..=100).contains(&balance) {
            return None;
        }
        let needed_gain = tactic::LEAST_GAIN - balance.min(0);
        if takes_at_once(tree, needed_gain) && !self.lacks(|want| matches!(want, Want::Theme(Theme::HangingPiece))) {
            return None;
        }
        if (self.has_room() || self.wants(PuzzleGoal::Win))
            && let Some(key) = winning_key(tree, needed_gain, 2)
        {
            return self.examine_win(start, Fide::plain(key), meter).await;
        }
        if self.wants(PuzzleGoal::Save) && balance >= -100 && !takes_at_once(tree, 100) && is_hard_pressed(tree) {
            let line = tactic::saving(start, meter).await?;
            return Some(Puzzle::tactic(SOURCE, start, &line, PuzzleGoal::Save));
        }
        None
    }

    /// The long searches are made only if a short one shows a tactic of a kind that is wanted.
    async fn examine_win(&mut self, start: &Position, key: Move, meter: &Meter) -> Option<Puzzle> {
        if !self.is_worth_a_try(key) {
            return None;
        }
        self.tried.push(key);
        let glance = think(&Game::new(start.clone()), Plan::strongest(1_500), meter).await?;
        if glance.score < PROMISING_SCORE {
            return None;
        }
        let likely_line = tactic::gaining(start, &glance.line)?;
        if !self.is_wanted(&Puzzle::tactic(SOURCE, start, &likely_line, PuzzleGoal::Win)) {
            return None;
        }
        let line = tactic::winning(start, meter).await?;
        Some(Puzzle::tactic(SOURCE, start, &line, PuzzleGoal::Win))
    }
}
