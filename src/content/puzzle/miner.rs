//! Mines puzzles from seeded games between two fallible players: wherever one slip would allow a forced mate.

use super::Puzzle;
use super::rare::{Rare, reinforced};
use crate::rules::{Anatomy, Diagram, Difference, Game, Move, Piece, Position, Role, Rules, Side, Square};
use crate::search::{Meter, Plan, Prover, Solved, think};
use fastrand::Rng;
use std::collections::{HashMap, HashSet};

const RULES: Rules = Rules::Fide;
/// In plies.
const LONGEST_GAME: usize = 170;
/// How many moves of each position are tried as the slip that allows a mate.
const SLIPS_TRIED: usize = 8;
/// The percentage of puzzles that lose their idle pieces, by length from 1.
const THINNED_PERCENT: [u8; 4] = [40, 25, 15, 0];
/// The longest mate that is given a rare key.
const LONGEST_RARITY: u8 = 3;

/// The nodes for a first look at a slip, for each move of the mate.
const GLANCE_NODES_PER_MOVE: u64 = 400;
const RARE_KEY_NODES: u64 = 20_000;
const PROOF_NODES: u64 = 3_000_000;

pub struct Miner {
    random: Rng,
    /// How many are still wanted, by length from 1.
    wanted: [usize; 4],
    /// How many are still wanted of each `Rare` kind.
    rarities: [usize; 3],
    seen: HashSet<u64>,
    patterns: HashMap<String, usize>,
    most_per_pattern: usize,
}

impl Miner {
    pub fn new(seed: u64, count: usize) -> Miner {
        let in_two = count / 5 * 2;
        let in_three = count / 6;
        let in_four = count / 30;
        let in_one = count - in_two - in_three - in_four;
        Miner {
            random: Rng::with_seed(seed),
            wanted: [in_one, in_two, in_three, in_four],
            rarities: [count / 150; 3],
            seen: HashSet::new(),
            patterns: HashMap::new(),
            most_per_pattern: 2 + count / 60,
        }
    }

    /// The next puzzle, until the count is reached.
    pub async fn next(&mut self, meter: &Meter) -> Option<Puzzle> {
        loop {
            let moves = self.draw_length()?;
            if let Some(puzzle) = self.play(moves, meter).await {
                self.wanted[usize::from(moves) - 1] -= 1;
                let (start, _) = puzzle.setting()?;
                let mate = sound_mate(&start.diagram(), puzzle.mate_in, meter).await?;
                return Some(puzzle.with_keys(&mate.keys));
            }
        }
    }

    /// The length of the next mate, with odds in proportion to how many of each are still wanted.
    fn draw_length(&mut self) -> Option<u8> {
        let left: usize = self.wanted.iter().sum();
        let mut lot = self.random.usize(..left.max(1));
        for (index, &share) in self.wanted.iter().enumerate() {
            if lot < share {
                return Some(index as u8 + 1);
            }
            lot -= share;
        }
        None
    }

    /// Plays one game, and gives its first fit puzzle of this length.
    async fn play(&mut self, moves: u8, meter: &Meter) -> Option<Puzzle> {
        let mut game = Game::new(Position::start(RULES));
        // Starting to look at different times spreads the puzzles over middlegames and endings.
        let first_ply = self.random.usize(14..100);
        let mut prover = Prover::new(meter, 0);
        while game.moves().len() < LONGEST_GAME && !game.status().is_over() {
            let position = game.position();
            let tries = if game.moves().len() < first_ply { 0 } else { SLIPS_TRIED };
            for slip in self.random.choose_multiple(position.moves(), tries) {
                let Some(start) = position.after(slip) else { continue };
                if slip.promotion.is_some() || !is_contested(&start.diagram()) {
                    continue;
                }
                prover.allow(GLANCE_NODES_PER_MOVE * u64::from(moves));
                let Ok(Some(key)) = prover.key(&start, moves, None).await else { continue };
                if let Some(puzzle) = self.rarity(&start.after(key)?.diagram(), moves, meter).await {
                    return Some(puzzle);
                }
                if let Some(puzzle) = self.refine(start.diagram(), moves, meter).await {
                    return Some(puzzle);
                }
            }
            if let Some(puzzle) = self.rarity(&position.diagram(), moves, meter).await {
                return Some(puzzle);
            }
            let noise = if game.moves().len() < 8 { 40 } else { 18 };
            let plan = Plan { depth: 2, noise, seed: self.random.u64(..), ..Plan::strongest(4_000) };
            let best = think(&game, plan, meter).await?;
            game.replay(best.mv);
        }
        None
    }

    async fn refine(&mut self, mut diagram: Diagram, moves: u8, meter: &Meter) -> Option<Puzzle> {
        diagram.quiet_plies = 0;
        diagram.move_number = 1;
        let mut line = sound_line(&diagram, moves, meter).await?;
        if self.random.u8(..100) < THINNED_PERCENT[usize::from(moves) - 1] {
            self.thin_out(&mut diagram, &mut line, meter).await;
        }
        self.accept(&diagram, &line)
    }

    /// A puzzle near this position whose only key is of a rare kind that is still wanted.
    async fn rarity(&mut self, near: &Diagram, moves: u8, meter: &Meter) -> Option<Puzzle> {
        if moves > LONGEST_RARITY {
            return None;
        }
        for kind in Rare::ALL {
            if self.rarities[kind as usize] == 0 {
                continue;
            }
            for side in Side::BOTH {
                if let Some((diagram, line)) = rare_mate(kind, near, side, moves, meter).await {
                    let puzzle = self.accept(&diagram, &line)?;
                    self.rarities[kind as usize] -= 1;
                    return Some(puzzle);
                }
            }
        }
        None
    }

    /// Refuses a twin of an earlier puzzle, and a final picture that has come too often.
    fn accept(&mut self, diagram: &Diagram, line: &[Move]) -> Option<Puzzle> {
        let start = Position::new(diagram).ok()?;
        let puzzle = Puzzle::new("xinghua", &start, line);
        let end = line.iter().try_fold(start, |position, &mv| position.after(mv))?;
        let uses = self.patterns.entry(pattern(&end.diagram())?).or_default();
        let is_scarce = puzzle.differences.contains(Difference::Stalemate)
            || puzzle.differences.contains(Difference::SoldierPromotion);
        if *uses >= self.most_per_pattern && !is_scarce {
            return None;
        }
        if !self.seen.insert(symmetric_key(diagram)?) {
            return None;
        }
        *uses += 1;
        Some(puzzle)
    }

    /// Takes away the pieces that the mate does not need, but keeps soldiers that shelter a general.
    async fn thin_out(&mut self, diagram: &mut Diagram, line: &mut Vec<Move>, meter: &Meter) {
        let mut squares: Vec<(Square, Piece)> =
            diagram.pieces().filter(|(_, piece)| piece.role != Role::General).collect();
        self.random.shuffle(&mut squares);
        let keeps_shelter = self.random.u8(..3) > 0;
        for (square, piece) in squares {
            let shelters = diagram.general(piece.side).is_some_and(|general| general.distance(square) <= 1);
            if piece.role == Role::Soldier && shelters && (keeps_shelter || piece.side == diagram.turn) {
                continue;
            }
            let mut thinner = diagram.clone();
            thinner.set(square, None);
            thinner.drop_stale_castling();
            let moves = line.len().div_ceil(2) as u8;
            if let Some(thinner_line) = sound_line(&thinner, moves, meter).await
                && thinner_line[0] == line[0]
            {
                *diagram = thinner;
                *line = thinner_line;
            }
        }
    }
}

/// The first variant of a position in which `side` has a sound mate with a key of this kind, and its line.
async fn rare_mate(kind: Rare, near: &Diagram, side: Side, moves: u8, meter: &Meter) -> Option<(Diagram, Vec<Move>)> {
    for (variant, key) in kind.variants(near, side) {
        if !is_checking_key(&variant, key, moves, meter).await {
            continue;
        }
        // Where castling mates, so nearly always does the plain move of the chariot.
        let repairs = if kind == Rare::Castling { reinforced(&variant) } else { Vec::new() };
        for diagram in [variant].into_iter().chain(repairs) {
            if let Some(line) = sound_line(&diagram, moves, meter).await
                && line[0] == key
            {
                return Some((diagram, line));
            }
        }
    }
    None
}

/// The solver is not so far ahead that any move would win.
fn is_contested(diagram: &Diagram) -> bool {
    (-1200..=500).contains(&diagram.balance(diagram.turn))
}

async fn is_checking_key(diagram: &Diagram, key: Move, moves: u8, meter: &Meter) -> bool {
    let Ok(start) = Position::new(diagram) else { return false };
    if !is_contested(diagram) || !start.after(key).is_some_and(|after| after.in_check()) {
        return false;
    }
    Prover::new(meter, RARE_KEY_NODES).is_key(&start, key, moves).await == Ok(true)
}

pub(super) struct SoundMate {
    pub line: Vec<Move>,
    pub keys: Vec<Move>,
}

/// `None` unless the shortest mate takes exactly `moves` and one piece alone can start it.
pub(super) async fn sound_mate(diagram: &Diagram, moves: u8, meter: &Meter) -> Option<SoundMate> {
    match Prover::new(meter, PROOF_NODES).solve(&Position::new(diagram).ok()?, moves).await {
        Solved::Mate { moves: found, keys, line, complete: true } if found == moves && keys.len() <= 2 => {
            let by_one_piece = keys.iter().all(|key| key.from == keys[0].from);
            by_one_piece.then_some(SoundMate { line, keys })
        }
        _ => None,
    }
}

async fn sound_line(diagram: &Diagram, moves: u8, meter: &Meter) -> Option<Vec<Move>> {
    sound_mate(diagram, moves, meter).await.map(|mate| mate.line)
}

/// The final picture in words: who checks from how near, who guards, and how the general is hemmed in.
pub(super) fn pattern(end: &Diagram) -> Option<String> {
    let mate = Anatomy::of(end)?;
    let checkers: Vec<_> = mate.checkers.iter().map(|&by| (end.role_at(by), by.distance(mate.general) == 1)).collect();
    let mut guards: Vec<_> = mate.flights.iter().filter_map(|(_, by)| end.role_at(*by.first()?)).collect();
    guards.sort();
    guards.dedup();
    let room = mate.general.neighbours(RULES).count();
    Some(format!("{checkers:?} {guards:?} {room} {}", room - mate.flights.len()))
}

/// The same for a position, its mirror image, and both with the colours exchanged.
pub(super) fn symmetric_key(diagram: &Diagram) -> Option<u64> {
    let as_white = if diagram.turn == Side::White { diagram.clone() } else { diagram.colours_swapped() };
    // Mirroring drops the castling rights, so the position itself is mirrored twice.
    let mirrored = as_white.mirrored();
    let mirrored_key = Position::new(&mirrored).ok()?.key();
    let own_key = Position::new(&mirrored.mirrored()).ok()?.key();
    Some(mirrored_key.min(own_key))
}
