//! The position editor. It works on a diagram of its own, so no game is ever changed by it.

use super::{BoardView, Hand, Input, Note, Tick, Tone};
use crate::notation::fold;
use crate::rules::{Diagram, Impossible, Move, Piece, Position, Rules, Side, Square, Wing};
use crate::search::{Prover, Solved, Task};

#[derive(Clone, Copy, Debug, PartialEq, Eq, strum::AsRefStr)]
#[strum(serialize_all = "kebab-case")]
pub enum Tool {
    Move,
    Erase,
    Place(Piece),
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Edit {
    Tool(Tool),
    Clear,
    /// The opening position of a game.
    SetUp(Rules),
    Flip,
    Turn(Side),
    /// Gives or takes the right.
    Castling(Side, Wing),
    EnPassant(Option<Square>),
    FindMate,
}

pub struct Editor {
    diagram: Diagram,
    tool: Tool,
    bottom: Side,
    note: Option<Note>,
    hand: Hand,
    /// The search for a mate and its answer, each with the diagram that it is about.
    search: Option<(Diagram, Task<Solved>)>,
    answer: Option<(Diagram, Solved)>,
}

impl Editor {
    /// The longest mate that is looked for.
    pub const DEPTH: u8 = 5;
    pub const NODES: u64 = 15_000_000;

    pub fn new(mut diagram: Diagram) -> Editor {
        (diagram.quiet_plies, diagram.move_number) = (0, 1);
        Editor {
            diagram,
            tool: Tool::Move,
            bottom: Side::White,
            note: None,
            hand: Hand::default(),
            search: None,
            answer: None,
        }
    }

    pub fn diagram(&self) -> &Diagram {
        &self.diagram
    }

    pub fn tool(&self) -> Tool {
        self.tool
    }

    pub fn note(&self) -> Option<&Note> {
        self.note.as_ref()
    }

    pub fn edit(&mut self, edit: Edit) {
        self.hand.clear();
        match edit {
            Edit::Tool(tool) => self.tool = tool,
            Edit::Clear => self.diagram = Diagram::empty(self.diagram.rules),
            Edit::SetUp(rules) => *self = Editor::new(Position::start(rules).diagram()),
            Edit::Flip => self.bottom = !self.bottom,
            Edit::Turn(side) => self.diagram.turn = side,
            Edit::Castling(side, wing) => self.diagram.castling[side as usize][wing as usize] ^= true,
            Edit::EnPassant(square) => self.diagram.en_passant = square,
            Edit::FindMate => self.find_mate(),
        }
        self.tidy();
    }

    /// Drops the rights and the search that no longer fit the diagram.
    fn tidy(&mut self) {
        self.diagram.drop_stale_castling();
        self.diagram.en_passant = self.diagram.en_passant.filter(|square| self.passing_squares().contains(square));
        self.search.take_if(|(about, _)| *about != self.diagram);
    }

    pub fn position(&self) -> Result<Position, Impossible> {
        Position::new(&self.diagram)
    }

    /// The squares on which en passant could be allowed.
    pub fn passing_squares(&self) -> Vec<Square> {
        let works = |&square: &Square| {
            let mut trial = self.diagram.clone();
            trial.en_passant = Some(square);
            Position::new(&trial).is_ok_and(|position| position.diagram().en_passant.is_some())
        };
        let rank = if self.diagram.turn == Side::White { 5 } else { 2 };
        (0..8).map(|file| Square::new(file, rank)).filter(|_| self.diagram.rules == Rules::Fide).filter(works).collect()
    }

    /// Typed, `Ke1` or `qd8` places a piece by its FEN letter, `xe4` clears a square and `e2e4` moves a piece.
    pub fn input(&mut self, input: &Input) {
        self.note = None;
        match (input, self.tool) {
            (Input::Typed(text), _) => {
                for word in fold(text).split_whitespace() {
                    if self.obey(word).is_none() {
                        self.note = Some(Note::NotASquare(word.chars().take(20).collect()));
                    }
                }
            }
            (&Input::Press(_, square), Tool::Erase) => _ = self.diagram.set(square, None),
            (&Input::Press(_, square), Tool::Place(piece)) => {
                _ = self.diagram.set(square, Some(piece).filter(|&it| self.diagram.at(square) != Some(it)))
            }
            (&(Input::Press(_, to) | Input::Release(_, to)), Tool::Move)
                if let Some(from) = self.hand.selected.filter(|&from| from != to) =>
            {
                self.shift(Move::new(from, to));
            }
            (_, Tool::Move) => {
                _ = self.hand.take_with(input, &self.diagram, |square| self.diagram.at(square).is_some())
            }
            _ => {}
        }
        self.tidy();
    }

    fn shift(&mut self, mv: Move) {
        self.hand.clear();
        if let Some(piece) = self.diagram.set(mv.from, None) {
            self.diagram.set(mv.to, Some(piece));
        }
    }

    fn obey(&mut self, word: &str) -> Option<()> {
        let rules = self.diagram.rules;
        let (head, name) = word.split_at_checked(word.len().checked_sub(2)?)?;
        let square = Square::parse(rules, name)?;
        let mut pieces =
            Side::BOTH.into_iter().flat_map(|side| rules.roles().iter().map(move |&role| Piece::new(side, role)));
        match Square::parse(rules, head) {
            Some(from) => self.shift(Move::new(from, square)),
            None if head == "x" => _ = self.diagram.set(square, None),
            None => _ = self.diagram.set(square, Some(pieces.find(|piece| piece.letter(rules).to_string() == head)?)),
        }
        Some(())
    }

    fn find_mate(&mut self) {
        if let Ok(position) = self.position() {
            let task =
                Task::new(
                    |meter| async move { Prover::new(&meter, Editor::NODES).solve(&position, Editor::DEPTH).await },
                );
            self.search = Some((self.diagram.clone(), task));
        }
    }

    pub fn is_busy(&self) -> bool {
        self.search.is_some()
    }

    pub fn answer(&self) -> Option<&Solved> {
        self.answer.as_ref().filter(|(about, _)| *about == self.diagram).map(|(_, answer)| answer)
    }

    pub fn tick(&mut self, tick: Tick) {
        if let Some(answer) = self.search.as_mut().and_then(|(_, task)| task.run_until(tick.until)) {
            self.answer = self.search.take().map(|(about, _)| (about, answer));
        }
    }

    pub fn view(&self) -> BoardView {
        let mut view = BoardView::of(&self.diagram, self.bottom);
        self.hand.show(&mut view, None);
        if let Err(Impossible::Misplaced(_, square)) = self.position() {
            view.mark([square], super::Mark::Culprit);
        }
        if let Some(Solved::Mate { keys, .. }) = self.answer() {
            keys.iter().for_each(|&key| view.point(key, Tone::Good));
        }
        view
    }
}
