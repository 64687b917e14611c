//! Checks a row's claims against the rules and the prover.

use super::error::Rejection;
use super::row::{PuzzleRow, RowStart};
use crate::content::puzzle::{Puzzle, PuzzleGoal, PuzzleKind};
use crate::notation::{fen, read_move};
use crate::rules::{Move, Position, Rules};
use crate::search::{Meter, Prover, Solved};

/// The longest mate that is looked for when a row gives its length but no line.
const LONGEST_SOUGHT: u8 = 6;
/// The longest mate that is looked for when a row gives no length.
const LONGEST_SOUGHT_UNCLAIMED: u8 = 3;
/// A row's own mating line must be shorter than this.
const PLY_LIMIT: usize = 200;
const NODES_TO_REFUTE: u64 = 5_000;
const NODES_TO_SOLVE: u64 = 8_000_000;
/// In characters, of an id or a source.
const LONGEST_NAME: usize = 60;

/// A row's position and moves, which are known to be legal.
struct ClaimedLine {
    start: Position,
    moves: Vec<Move>,
    ends_in_mate: bool,
}

impl ClaimedLine {
    fn read(claimed: &Puzzle) -> Result<ClaimedLine, Rejection> {
        let start = fen::position(&claimed.fen).map_err(Rejection::Fen)?;
        let mut position = start.clone();
        let mut moves = Vec::new();
        for word in &claimed.line {
            let mv = read_move(&position, word)
                .map_err(|error| Rejection::Move(word.clone(), error, Box::new(position.diagram())))?;
            position = position.play(mv).map_err(|_| Rejection::NoMate)?;
            moves.push(mv);
        }
        Ok(ClaimedLine { start, moves, ends_in_mate: position.is_mated() })
    }

    /// Plays the first move into the starting position, if that move is the opponent's.
    fn skip_setup_move(&mut self, row_start: RowStart) -> Result<(), Rejection> {
        if row_start == RowStart::Stated || self.moves.is_empty() {
            return Ok(());
        }
        let opponent_begins =
            if self.ends_in_mate { self.moves.len().is_multiple_of(2) } else { row_start == RowStart::Late };
        if opponent_begins {
            let setup_move = self.moves.remove(0);
            self.start = self.start.after(setup_move).ok_or(Rejection::NoMate)?;
        }
        Ok(())
    }

    /// A book may give only the key of a mate, or no move at all.
    async fn complete_mate(&mut self, meter: &Meter) -> Result<(), Rejection> {
        let Some(mate) = find_mate(&self.start, 0, meter).await? else { return Ok(()) };
        if self.moves.is_empty() || self.moves[0] == mate[0] {
            let end = mate.iter().try_fold(self.start.clone(), |position, &mv| position.after(mv));
            self.ends_in_mate = end.ok_or(Rejection::NoMate)?.is_mated();
            self.moves = mate;
        }
        Ok(())
    }
}

/// `None` for a sound row that is no puzzle of this kind.
pub async fn puzzle(row: PuzzleRow, kind: PuzzleKind, meter: &Meter) -> Result<Option<Puzzle>, Rejection> {
    let claimed = &row.claimed;
    let mut line = ClaimedLine::read(claimed)?;
    if row.start == RowStart::Never {
        return Ok(None);
    }
    line.skip_setup_move(row.start)?;
    if row.start == RowStart::Open && !line.ends_in_mate {
        line.complete_mate(meter).await?;
    }

    let claims_mate = claimed.mate_in > 0 || (row.start == RowStart::Stated && claimed.aim.is_mate());
    let verified = if claims_mate || line.ends_in_mate {
        mate_puzzle(&row, line, meter).await?
    } else if kind == PuzzleKind::Mates {
        None
    } else {
        tactic_puzzle(claimed, line)
    };
    let Some(mut puzzle) = verified else { return Ok(None) };

    let id = plain_name(&claimed.id);
    if !id.is_empty() {
        puzzle.id = id;
    }
    if claimed.difficulty > 0 {
        puzzle.difficulty = claimed.difficulty;
    }
    Ok(kind.admits(&puzzle).then_some(puzzle))
}

async fn mate_puzzle(row: &PuzzleRow, line: ClaimedLine, meter: &Meter) -> Result<Option<Puzzle>, Rejection> {
    let ClaimedLine { start, moves, ends_in_mate } = line;
    let solver_mates = ends_in_mate && moves.len() % 2 == 1 && moves.len() < PLY_LIMIT;
    let mate = if solver_mates {
        if is_refuted(&start, &moves, meter).await {
            return Err(Rejection::NoMate);
        }
        Some(moves)
    } else if row.start == RowStart::Stated {
        find_mate(&start, row.claimed.mate_in, meter).await?
    } else {
        None
    };
    match mate {
        Some(moves) => Ok(Some(Puzzle::new(&source_of(&row.claimed), &start, &moves))),
        None if row.claimed.mate_in > 0 => Err(Rejection::NoMate),
        None => Ok(None),
    }
}

fn tactic_puzzle(claimed: &Puzzle, line: ClaimedLine) -> Option<Puzzle> {
    let ClaimedLine { start, mut moves, .. } = line;
    if moves.is_empty() || start.rules() != Rules::Fide {
        return None;
    }
    // A tactic ends on the solver's move.
    if moves.len().is_multiple_of(2) {
        moves.pop();
    }
    let aim = if claimed.aim == PuzzleGoal::Save { PuzzleGoal::Save } else { PuzzleGoal::Win };
    let mut puzzle = Puzzle::tactic(&source_of(claimed), &start, &moves, aim);
    let other_keys = claimed.also.iter().filter_map(|word| read_move(&start, word).ok());
    puzzle.also = other_keys.map(|mv| mv.name(Rules::Fide)).collect();
    Some(puzzle)
}

fn plain_name(text: &str) -> String {
    text.chars().filter(|c| c.is_alphanumeric() || "-_".contains(*c)).take(LONGEST_NAME).collect()
}

fn source_of(claimed: &Puzzle) -> String {
    let source = plain_name(&claimed.source);
    if source.is_empty() { "pack".to_owned() } else { source }
}

/// A mating line stands unless a short search shows a defence to it.
async fn is_refuted(start: &Position, line: &[Move], meter: &Meter) -> bool {
    let moves = line.len().div_ceil(2) as u8;
    moves > 1 && Prover::new(meter, NODES_TO_REFUTE).is_key(start, line[0], moves).await == Ok(false)
}

/// A `claimed_length` of 0 is unknown.
async fn find_mate(start: &Position, claimed_length: u8, meter: &Meter) -> Result<Option<Vec<Move>>, Rejection> {
    if claimed_length > LONGEST_SOUGHT {
        return Err(Rejection::Unproved);
    }
    let longest = if claimed_length == 0 { LONGEST_SOUGHT_UNCLAIMED } else { claimed_length };
    match Prover::new(meter, NODES_TO_SOLVE).solve(start, longest).await {
        Solved::Mate { moves, line, .. } if line.len() == usize::from(moves) * 2 - 1 => Ok(Some(line)),
        Solved::None => Ok(None),
        _ => Err(Rejection::Unproved),
    }
}
