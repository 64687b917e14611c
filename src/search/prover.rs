//! The mate prover: a full-width search with no guesswork, so both "mate" and "no mate" are proofs. As in problem
//! chess, move counts and earlier repetitions play no part.

use super::ordering::{HISTORY_SIZE, history_index};
use super::{Meter, OutOfTime};
use crate::rules::{Move, Position, Role, Tree, on_tree};
use std::collections::HashMap;
use std::hash::{BuildHasherDefault, Hasher};

type Proof<T> = Result<T, OutOfTime>;

#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Solved {
    /// `complete` is false if time ran out before the line and every key were found.
    Mate {
        moves: u8,
        keys: Vec<Move>,
        line: Vec<Move>,
        complete: bool,
    },
    None,
    Unknown,
}

/// What is proved of a position with the attacker to move.
#[derive(Clone, Copy)]
struct Bounds {
    fails_within: u8,
    wins_within: u8,
}

/// Position keys are hashes already.
#[derive(Default)]
struct KeyHasher(u64);

impl Hasher for KeyHasher {
    fn finish(&self) -> u64 {
        self.0
    }

    fn write(&mut self, bytes: &[u8]) {
        self.0 = bytes.iter().fold(self.0, |hash, &byte| hash.rotate_left(8) ^ u64::from(byte));
    }

    fn write_u64(&mut self, key: u64) {
        self.0 = key;
    }
}

/// About 60 MB.
const MAX_TT_ENTRIES: usize = 1_800_000;
/// Killers are kept by the moves left, and all longer mates share the last slot.
const KILLER_SLOTS: usize = 16;

// A defence with a higher priority is tried sooner.
const CHECK_PRIORITY: i32 = 1200;
const FIRST_KILLER_PRIORITY: i32 = 700;
const SECOND_KILLER_PRIORITY: i32 = 300;
/// On top of the victim's value.
const CAPTURE_PRIORITY: i32 = 200;
const FLIGHT_PRIORITY: i32 = 100;
/// For each doubling of the defence's history.
const HISTORY_PRIORITY: i32 = 20;

// An attack with a lower cost is tried sooner. Each reply to it costs 1, and these come on top.
const FLIGHT_COST: usize = 3;
const NO_THREAT_COST: usize = 12;

pub struct Prover {
    meter: Meter,
    deadline: u64,
    tt: HashMap<u64, Bounds, BuildHasherDefault<KeyHasher>>,
    /// By moves left: the last two defences that held, and the last attack that won.
    defence_killers: [[Move; 2]; KILLER_SLOTS],
    attack_killers: [Move; KILLER_SLOTS],
    /// How often each defence has held, by origin and destination.
    history: Vec<u16>,
}

impl Prover {
    pub fn new(meter: &Meter, nodes: u64) -> Prover {
        Prover {
            meter: meter.clone(),
            deadline: meter.deadline(nodes),
            tt: HashMap::default(),
            defence_killers: [[Move::NULL; 2]; KILLER_SLOTS],
            attack_killers: [Move::NULL; KILLER_SLOTS],
            history: vec![0; HISTORY_SIZE],
        }
    }

    /// Grants a fresh allowance of nodes, keeping what has been proved.
    pub fn allow(&mut self, nodes: u64) {
        self.deadline = self.meter.deadline(nodes);
    }

    /// Whether the side to move forces mate within `moves`.
    pub async fn wins(&mut self, position: &Position, moves: u8) -> Proof<bool> {
        Ok(self.shortest(position, moves).await?.is_some())
    }

    pub async fn shortest(&mut self, position: &Position, most: u8) -> Proof<Option<u8>> {
        for moves in 1..=most {
            if on_tree!(position, tree => self.attack(tree, moves).await?) {
                return Ok(Some(moves));
            }
        }
        Ok(None)
    }

    /// Whether the side to move is mated now, or within `moves` more of the attacker's.
    pub async fn is_lost(&mut self, position: &Position, moves: u8) -> Proof<bool> {
        on_tree!(position, tree => self.defend(tree, moves).await)
    }

    /// The first move found that mates within `moves`, trying `preferred` before the others.
    pub async fn key(&mut self, position: &Position, moves: u8, preferred: Option<Move>) -> Proof<Option<Move>> {
        let mut tries = on_tree!(position, tree => self.plain_attacks(tree, moves));
        tries.sort_by_key(|&mv| Some(mv) != preferred);
        for mv in tries {
            if self.is_key(position, mv, moves).await? {
                return Ok(Some(mv));
            }
        }
        Ok(None)
    }

    pub async fn is_key(&mut self, position: &Position, mv: Move, moves: u8) -> Proof<bool> {
        match position.after(mv) {
            Some(after) if moves > 0 => self.is_lost(&after, moves - 1).await,
            _ => Ok(false),
        }
    }

    /// The reply that puts off a mate within `moves` longest, and the moves that the mate then takes. Among equals,
    /// `preferred` comes first and then the capture of the most.
    pub async fn longest_defence(
        &mut self,
        position: &Position,
        moves: u8,
        preferred: Option<Move>,
    ) -> Proof<Option<(Move, u8)>> {
        let diagram = position.diagram();
        let mut replies = position.moves();
        replies.sort_by_key(|&mv| {
            let captured = diagram.role_at(mv.to).map_or(0, |role| role.value(diagram.rules));
            (Some(mv) != preferred, -captured, mv)
        });
        let mut longest: Option<(Move, u8)> = None;
        for reply in replies {
            let Some(after) = position.after(reply) else { continue };
            let length = self.shortest(&after, moves.saturating_sub(1)).await?.unwrap_or(moves);
            if longest.is_none_or(|(_, best)| length > best) {
                longest = Some((reply, length));
            }
            if length == moves {
                break;
            }
        }
        Ok(longest)
    }

    /// Extends `line` with best play to the mate, from a position where the defender is to move and lost in `moves`.
    pub async fn play_out(&mut self, mut position: Position, mut moves: u8, line: &mut Vec<Move>) -> Proof<()> {
        while let Some((reply, length)) = self.longest_defence(&position, moves, None).await? {
            let attacked = position.after(reply).ok_or(OutOfTime)?;
            let key = self.key(&attacked, length, None).await?.ok_or(OutOfTime)?;
            line.extend([reply, key]);
            position = attacked.after(key).ok_or(OutOfTime)?;
            moves = length - 1;
        }
        Ok(())
    }

    pub async fn solve(&mut self, position: &Position, most: u8) -> Solved {
        let moves = match self.shortest(position, most).await {
            Ok(Some(moves)) => moves,
            Ok(None) => return Solved::None,
            Err(OutOfTime) => return Solved::Unknown,
        };
        // The search has just left its winning move here, so one key is known even if time is up.
        let first = if moves > 1 { Some(self.attack_killers[killer_slot(moves)]) } else { mate_in_one(position) };
        let Some(first) = first else { return Solved::Unknown };
        let Some(after) = position.after(first) else { return Solved::Unknown };
        let mut keys = vec![first];
        let mut line = vec![first];
        let complete = self.play_out(after, moves - 1, &mut line).await.is_ok()
            && self.add_other_keys(position, moves, &mut keys).await.is_ok();
        keys.sort_by_key(|mv| mv.name(position.rules()));
        Solved::Mate { moves, keys, line, complete }
    }

    async fn add_other_keys(&mut self, position: &Position, moves: u8, keys: &mut Vec<Move>) -> Proof<()> {
        for mv in position.moves() {
            if !keys.contains(&mv) && self.is_key(position, mv, moves).await? {
                keys.push(mv);
            }
        }
        Ok(())
    }

    async fn attack<T: Tree>(&mut self, tree: &T, moves: u8) -> Proof<bool> {
        if moves <= 1 {
            return Ok(moves == 1 && tree.has_mate_in_one());
        }
        let key = tree.key();
        let known = self.tt.get(&key).copied().unwrap_or(Bounds { fails_within: 0, wins_within: u8::MAX });
        if moves <= known.fails_within || moves >= known.wins_within {
            return Ok(moves >= known.wins_within);
        }
        let mut bounds = Bounds { fails_within: moves, ..known };
        for &tree_move in self.ordered_attacks(tree, moves).iter() {
            self.meter.tick(1, self.deadline).await?;
            let after = tree.after(tree_move);
            let lost =
                if moves == 2 { self.defend_last(&after) } else { Box::pin(self.defend(&after, moves - 1)).await? };
            if lost {
                self.attack_killers[killer_slot(moves)] = T::plain(tree_move);
                bounds = Bounds { wins_within: moves, ..known };
                break;
            }
        }
        if self.tt.len() >= MAX_TT_ENTRIES {
            self.tt.clear();
        }
        self.tt.insert(key, bounds);
        Ok(bounds.wins_within == moves)
    }

    async fn defend<T: Tree>(&mut self, tree: &T, moves: u8) -> Proof<bool> {
        let mut replies = tree.legal_moves();
        if replies.is_empty() || moves == 0 {
            return Ok(replies.is_empty() && tree.no_move_loses());
        }
        if moves == 1 {
            return Ok(self.defend_last(tree));
        }
        self.order_defences(tree, &mut replies, moves);
        for &reply in replies.iter() {
            let after = tree.after(reply);
            // A short mate is far cheaper to find than a long one, and most replies fall to one.
            let mut falls = false;
            for within in (1..moves.saturating_sub(1)).chain([moves]) {
                if self.attack(&after, within).await? {
                    falls = true;
                    break;
                }
            }
            if !falls {
                self.note_defence(T::plain(reply), moves);
                return Ok(false);
            }
        }
        Ok(true)
    }

    /// Whether every reply meets mate in one. Most nodes are here, so it neither pauses nor sorts unless it must.
    fn defend_last<T: Tree>(&mut self, tree: &T) -> bool {
        let mut replies = tree.legal_moves();
        if replies.is_empty() {
            return tree.no_move_loses();
        }
        let killer = replies.iter().copied().find(|&tree_move| T::plain(tree_move) == self.defence_killers[1][0]);
        self.meter.spend(1);
        if killer.is_some_and(|tree_move| !tree.after(tree_move).has_mate_in_one()) {
            return false;
        }
        self.order_defences(tree, &mut replies, 1);
        let held =
            replies.iter().position(|&tree_move| Some(tree_move) != killer && !tree.after(tree_move).has_mate_in_one());
        self.meter.spend(held.unwrap_or(replies.len()) as u64 + 1);
        if let Some(index) = held {
            self.note_defence(T::plain(replies[index]), 1);
        }
        held.is_none()
    }

    fn note_defence(&mut self, mv: Move, moves: u8) {
        let killers = &mut self.defence_killers[killer_slot(moves)];
        if killers[0] != mv {
            *killers = [mv, killers[0]];
        }
        let count = &mut self.history[history_index(mv)];
        *count = count.saturating_add(u16::from(moves));
    }

    fn order_defences<T: Tree>(&self, tree: &T, replies: &mut [T::TreeMove], moves: u8) {
        let gives_check = tree.gives_check_fn();
        let killers = self.defence_killers[killer_slot(moves)];
        replies.sort_by_cached_key(|&tree_move| {
            let mv = T::plain(tree_move);
            let history_bits = u16::BITS - self.history[history_index(mv)].leading_zeros();
            let mut priority = HISTORY_PRIORITY * history_bits as i32;
            if gives_check(tree_move) {
                priority += CHECK_PRIORITY;
            }
            if let Some(victim) = tree.victim(tree_move) {
                priority += CAPTURE_PRIORITY + victim.value(T::RULES);
            }
            if mv == killers[0] {
                priority += FIRST_KILLER_PRIORITY;
            } else if mv == killers[1] {
                priority += SECOND_KILLER_PRIORITY;
            }
            if tree.mover(tree_move) == Role::General {
                priority += FLIGHT_PRIORITY;
            }
            -priority
        });
    }

    fn plain_attacks<T: Tree>(&self, tree: &T, moves: u8) -> Vec<Move> {
        self.ordered_attacks(tree, moves).iter().map(|&tree_move| T::plain(tree_move)).collect()
    }

    /// The moves that leave the defender least to choose from come first.
    fn ordered_attacks<T: Tree>(&self, tree: &T, moves: u8) -> T::MoveList {
        let mut attacks = tree.legal_moves();
        let killer = self.attack_killers[killer_slot(moves)];
        if moves <= 2 {
            bring_killer_and_checks_forward(tree, &mut attacks, killer);
            return attacks;
        }
        self.meter.spend(attacks.len() as u64);
        attacks.sort_by_cached_key(
            |&tree_move| if T::plain(tree_move) == killer { 0 } else { attack_cost(&tree.after(tree_move)) },
        );
        attacks
    }
}

/// Near the leaves this is all the ordering that pays.
fn bring_killer_and_checks_forward<T: Tree>(tree: &T, attacks: &mut [T::TreeMove], killer: Move) {
    let gives_check = tree.gives_check_fn();
    let mut front = 0;
    for index in 0..attacks.len() {
        let is_killer = T::plain(attacks[index]) == killer;
        if is_killer || gives_check(attacks[index]) {
            attacks.swap(front, index);
            if is_killer {
                attacks.swap(0, front);
            }
            front += 1;
        }
    }
}

/// How much freedom the defender has in the position `after` an attack.
fn attack_cost<T: Tree>(after: &T) -> usize {
    let replies = after.legal_moves();
    let flights = replies.iter().filter(|&&reply| after.mover(reply) == Role::General).count();
    let checks_or_threatens_mate = after.after_pass().is_none_or(|again| again.has_mate_in_one());
    let threat_cost = if checks_or_threatens_mate { 0 } else { NO_THREAT_COST };
    replies.len() + FLIGHT_COST * flights + threat_cost
}

fn mate_in_one(position: &Position) -> Option<Move> {
    position.moves().into_iter().find(|&mv| position.after(mv).is_some_and(|after| after.is_mated()))
}

fn killer_slot(moves: u8) -> usize {
    usize::from(moves).min(KILLER_SLOTS - 1)
}
