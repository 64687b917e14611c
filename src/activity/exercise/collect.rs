//! Collect: one piece takes the targets in the fewest moves. The par comes from a breadth-first search.

use super::kind::ExerciseKind;
use crate::activity::{AttemptScore, BoardView, Hand, Input, Mark, Note, Prompt, Tone};
use crate::notation::fold;
use crate::rules::{Diagram, Move, Role, Side, Square, eyes};
use std::collections::{HashSet, VecDeque};

#[derive(Clone, PartialEq, Eq, Hash)]
struct CollectState {
    diagram: Diagram,
    piece: Square,
    targets: Vec<Square>,
}

pub struct Collect {
    state: CollectState,
    side: Side,
    safe: bool,
    /// The shortest way on from here.
    route: Option<Vec<Move>>,
    par: usize,
    played: Vec<Move>,
    hand: Hand,
    arrow: Option<(Move, Tone)>,
}

/// A step whose search outgrows this many states is reported as unsolvable.
const MOST_STATES: usize = 40_000;

/// A route with more moves over par than this is a long way round, which costs a second star.
const MOST_MOVES_OVER_PAR: u32 = 3;
/// It is charged as the fewest hints that leave one star.
const HINTS_FOR_A_LONG_WAY: u32 = 3;

impl CollectState {
    fn after(&self, mv: Move) -> CollectState {
        let taken = self.diagram.taken_by(mv);
        let targets = self.targets.iter().copied().filter(|&target| target != mv.to && Some(target) != taken).collect();
        CollectState { diagram: self.diagram.moved(mv), piece: mv.to, targets }
    }

    fn attacker(&self) -> Option<Square> {
        self.diagram.attackers(self.piece, !self.diagram.turn).first().copied()
    }

    fn candidate_moves(&self) -> Vec<Move> {
        let mut moves = Vec::new();
        for to in self.diagram.reach(self.piece) {
            let mv = self.diagram.plain_move(self.piece, to);
            moves.push(mv);
            // A queen does all that a rook or a bishop does, so only the knight is a real alternative.
            if mv.promotion.is_some() {
                moves.push(Move { promotion: Some(Role::Horse), ..mv });
            }
        }
        moves
    }

    fn shortest_route(&self, safe: bool) -> Option<Vec<Move>> {
        let mut seen = HashSet::from([self.clone()]);
        let mut queue = VecDeque::from([(self.clone(), Vec::new())]);
        while seen.len() < MOST_STATES {
            let (state, route) = queue.pop_front()?;
            if state.targets.is_empty() {
                return Some(route);
            }
            for mv in state.candidate_moves() {
                let next = state.after(mv);
                let is_forbidden = safe && next.attacker().is_some();
                if !is_forbidden && seen.insert(next.clone()) {
                    queue.push_back((next, [route.as_slice(), &[mv]].concat()));
                }
            }
        }
        None
    }
}

impl Collect {
    pub fn new(mut diagram: Diagram, piece: Square, targets: Vec<Square>, safe: bool) -> Collect {
        let side = diagram.turn;
        diagram.turn = diagram.at(piece).map_or(side, |piece| piece.side);
        let state = CollectState { diagram, piece, targets };
        let route = state.shortest_route(safe);
        let par = route.as_ref().map_or(0, Vec::len);
        Collect { state, side, safe, route, par, played: Vec::new(), hand: Hand::default(), arrow: None }
    }

    fn next_move(&self) -> Option<Move> {
        self.route.as_ref()?.first().copied()
    }

    fn play(&mut self, mv: Move, score: &mut AttemptScore) {
        let diagram = &self.state.diagram;
        self.arrow = None;
        if mv.from != self.state.piece {
            score.say(Note::OnlyThePiece);
            return;
        }
        if let Err(refusal) = diagram.allows(mv) {
            score.refuse(diagram, mv, refusal);
            return;
        }
        let next = self.state.after(mv);
        if self.safe
            && let Some(attacker) = next.attacker()
        {
            self.arrow = Some((Move::new(attacker, mv.to), Tone::Bad));
            score.missed |= eyes::excusing(&next.diagram, &[attacker], mv.to);
            score.fault(Note::Unsafe(diagram.rules, diagram.role_at(attacker).unwrap_or(Role::Soldier)));
            return;
        }
        let route = match &self.route {
            Some(route) if route.first() == Some(&mv) => Some(route[1..].to_vec()),
            _ => next.shortest_route(self.safe),
        };
        if route.is_none() {
            score.fault(Note::DeadEnd);
            return;
        }
        self.state = next;
        self.route = route;
        self.played.push(mv);
        score.notes.clear();
        if self.state.targets.is_empty() {
            self.finish(score);
        }
    }

    /// Each move over par counts as a slower move.
    fn finish(&self, score: &mut AttemptScore) {
        let over_par = (self.played.len() - self.par) as u32;
        score.slower = over_par;
        if over_par > MOST_MOVES_OVER_PAR {
            score.hints += HINTS_FOR_A_LONG_WAY;
        }
        score.solve(Note::Collected { moves: self.played.len(), par: self.par });
    }
}

impl ExerciseKind for Collect {
    fn views(&self, score: &AttemptScore) -> Vec<BoardView> {
        let mut view = BoardView::of(&self.state.diagram, self.side);
        view.mark(self.played.last().map(|mv| mv.from), Mark::Last);
        view.mark([self.state.piece], if score.solved { Mark::Last } else { Mark::Selected });
        self.hand.show(&mut view, Some(&self.state.diagram));
        view.mark(self.state.targets.iter().copied(), Mark::Target);
        if let Some((mv, tone)) = self.arrow {
            view.point(mv, tone);
        }
        vec![view]
    }

    fn prompt(&self) -> Prompt {
        Prompt::Collect { safe: self.safe, moves: self.played.len(), par: self.par }
    }

    fn input(&mut self, input: &Input, score: &mut AttemptScore) {
        let CollectState { diagram, piece, .. } = &self.state;
        let input = if let Input::Typed(text) = input
            && let Some(square) = Square::parse(diagram.rules, fold(text).trim())
        {
            Input::Press(0, square)
        } else {
            input.clone()
        };
        // There is one piece to move, so a square alone, clicked or typed, is enough.
        if matches!(input, Input::Press(_, to) if to != *piece) {
            self.hand.selected = Some(*piece);
        }
        match self.hand.take_with(&input, diagram, |square| square == *piece) {
            Ok(Some(mv)) => self.play(mv, score),
            Ok(None) => {}
            Err(note) => score.say(note),
        }
    }

    fn turn(&self) -> usize {
        self.played.len()
    }

    fn hint(&mut self, _: u32, score: &mut AttemptScore) {
        self.arrow = self.next_move().map(|mv| (mv, Tone::Good));
        score.say(self.next_move().map_or(Note::NoHint, |mv| Note::HintMove(self.state.diagram.rules, mv)));
    }

    fn demonstrate(&mut self, score: &mut AttemptScore) -> bool {
        let Some(mv) = self.next_move() else { return false };
        self.play(mv, score);
        true
    }
}
