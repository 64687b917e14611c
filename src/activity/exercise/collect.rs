//! Collect: one piece takes the targets in the fewest moves. The par comes from a breadth-first search.

use super::Kind;
use crate::activity::{BoardView, Hand, Input, Mark, Note, Prompt, Tally, Tone};
use crate::rules::{Diagram, Move, Role, Side, Square};
use std::collections::{HashSet, VecDeque};

#[derive(Clone, PartialEq, Eq, Hash)]
struct State {
    diagram: Diagram,
    piece: Square,
    targets: Vec<Square>,
}

pub struct Collect {
    state: State,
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

impl State {
    fn after(&self, mv: Move) -> State {
        let taken = self.diagram.taken_by(mv);
        let targets = self.targets.iter().copied().filter(|&target| target != mv.to && Some(target) != taken).collect();
        State { diagram: self.diagram.moved(mv), piece: mv.to, targets }
    }

    fn attacker(&self) -> Option<Square> {
        self.diagram.attackers(self.piece, !self.diagram.turn).first().copied()
    }

    fn shortest_route(&self, safe: bool) -> Option<Vec<Move>> {
        let (mut seen, mut queue) = (HashSet::from([self.clone()]), VecDeque::from([(self.clone(), Vec::new())]));
        while let Some((state, route)) = queue.pop_front().filter(|_| seen.len() < MOST_STATES) {
            if state.targets.is_empty() {
                return Some(route);
            }
            for to in state.diagram.reach(state.piece) {
                let mv = state.diagram.plain_move(state.piece, to);
                // A queen does all that a rook or a bishop does, so only the knight is a real alternative.
                for mv in [mv].into_iter().chain(mv.promotion.map(|_| Move { promotion: Some(Role::Horse), ..mv })) {
                    let next = state.after(mv);
                    if !(safe && next.attacker().is_some()) && seen.insert(next.clone()) {
                        queue.push_back((next, [route.as_slice(), &[mv]].concat()));
                    }
                }
            }
        }
        None
    }
}

impl Collect {
    pub fn new(mut diagram: Diagram, piece: Square, targets: Vec<Square>, safe: bool) -> Collect {
        let side = std::mem::replace(&mut diagram.turn, Side::White);
        diagram.turn = diagram.at(piece).map_or(side, |piece| piece.side);
        let state = State { diagram, piece, targets };
        let route = state.shortest_route(safe);
        let par = route.as_ref().map_or(0, Vec::len);
        Collect { state, side, safe, route, par, played: Vec::new(), hand: Hand::default(), arrow: None }
    }

    fn next_move(&self) -> Option<Move> {
        self.route.as_ref()?.first().copied()
    }

    fn play(&mut self, mv: Move, tally: &mut Tally) {
        let diagram = &self.state.diagram;
        self.arrow = None;
        if mv.from != self.state.piece {
            return tally.say(Note::OnlyThePiece);
        }
        if let Err(refusal) = diagram.allows(mv) {
            return tally.refuse(diagram, mv, refusal);
        }
        let next = self.state.after(mv);
        if let Some(by) = next.attacker().filter(|_| self.safe) {
            self.arrow = Some((Move::new(by, mv.to), Tone::Bad));
            tally.missed |= crate::rules::eyes::excusing(&next.diagram, &[by], mv.to);
            return tally.fault(Note::Unsafe(diagram.rules, diagram.role_at(by).unwrap_or(Role::Soldier)));
        }
        let on_route = self.route.as_ref().filter(|_| self.next_move() == Some(mv)).map(|route| route[1..].to_vec());
        let Some(route) = on_route.or_else(|| next.shortest_route(self.safe)) else {
            return tally.fault(Note::DeadEnd);
        };
        (self.state, self.route) = (next, Some(route));
        self.played.push(mv);
        tally.notes.clear();
        if self.state.targets.is_empty() {
            // Each move over par counts as a slower move; a long way round costs a second star.
            let over = (self.played.len() - self.par) as u32;
            (tally.slower, tally.hints) = (over, tally.hints + if over > 3 { 3 } else { 0 });
            tally.solve(Note::Collected { moves: self.played.len(), par: self.par });
        }
    }
}

impl Kind for Collect {
    fn views(&self, tally: &Tally) -> Vec<BoardView> {
        let mut view = BoardView::of(&self.state.diagram, self.side);
        view.mark(self.played.last().map(|mv| mv.from), Mark::Last);
        view.mark([self.state.piece], if tally.solved { Mark::Last } else { Mark::Selected });
        self.hand.show(&mut view, Some(&self.state.diagram));
        view.mark(self.state.targets.iter().copied(), Mark::Target);
        self.arrow.iter().for_each(|&(mv, tone)| view.point(mv, tone));
        vec![view]
    }

    fn prompt(&self) -> Prompt {
        Prompt::Collect { safe: self.safe, moves: self.played.len(), par: self.par }
    }

    fn input(&mut self, input: &Input, tally: &mut Tally) {
        let State { diagram, piece, .. } = &self.state;
        let named = if let Input::Typed(text) = input {
            Square::parse(diagram.rules, crate::notation::fold(text).trim())
        } else {
            None
        };
        let input = &named.map_or(input.clone(), |square| Input::Press(0, square));
        // There is one piece to move, so a square alone, clicked or typed, is enough.
        if matches!(input, &Input::Press(_, to) if to != *piece) {
            self.hand.selected = Some(*piece);
        }
        match self.hand.take_with(input, diagram, |square| square == *piece) {
            Ok(Some(mv)) => self.play(mv, tally),
            Ok(None) => {}
            Err(note) => tally.say(note),
        }
    }

    fn turn(&self) -> usize {
        self.played.len()
    }

    fn hint(&mut self, _: u32, tally: &mut Tally) {
        self.arrow = self.next_move().map(|mv| (mv, Tone::Good));
        tally.say(self.next_move().map_or(Note::NoHint, |mv| Note::HintMove(self.state.diagram.rules, mv)));
    }

    fn demonstrate(&mut self, tally: &mut Tally) -> bool {
        self.next_move().map(|mv| self.play(mv, tally)).is_some()
    }
}
