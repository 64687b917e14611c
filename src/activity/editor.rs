//! The position editor. It works on a diagram of its own, so no game is ever changed by it.

use super::{BoardView, Hand, Input, Mark, Note, Tick, Tone};
use crate::notation::fold;
use crate::rules::{Diagram, Impossible, Move, Piece, Position, Rules, Side, Square, Wing};
use crate::search::{Prover, SlicedTask, Solved};

/// How much of a word that cannot be read is quoted back.
const MOST_QUOTED_LETTERS: usize = 20;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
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

struct MateSearch {
    about: Diagram,
    task: SlicedTask<Solved>,
}

struct MateAnswer {
    about: Diagram,
    solved: Solved,
}

pub struct Editor {
    diagram: Diagram,
    tool: Tool,
    bottom: Side,
    note: Option<Note>,
    hand: Hand,
    search: Option<MateSearch>,
    answer: Option<MateAnswer>,
}

impl Editor {
    /// The longest mate that is looked for.
    pub const DEPTH: u8 = 5;
    pub const NODES: u64 = 15_000_000;

    pub fn new(mut diagram: Diagram) -> Editor {
        diagram.quiet_plies = 0;
        diagram.move_number = 1;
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
        self.diagram.en_passant = self.diagram.en_passant.filter(|square| self.en_passant_squares().contains(square));
        if self.search.as_ref().is_some_and(|search| search.about != self.diagram) {
            self.search = None;
        }
    }

    pub fn position(&self) -> Result<Position, Impossible> {
        Position::new(&self.diagram)
    }

    /// The squares on which en passant could be allowed.
    pub fn en_passant_squares(&self) -> Vec<Square> {
        if self.diagram.rules != Rules::Fide {
            return Vec::new();
        }
        let is_possible = |&square: &Square| {
            let mut trial = self.diagram.clone();
            trial.en_passant = Some(square);
            Position::new(&trial).is_ok_and(|position| position.diagram().en_passant.is_some())
        };
        let rank = if self.diagram.turn == Side::White { 5 } else { 2 };
        (0..8).map(|file| Square::new(file, rank)).filter(is_possible).collect()
    }

    /// Typed, `Ke1` or `qd8` places a piece by its FEN letter, `xe4` clears a square and `e2e4` moves a piece.
    pub fn input(&mut self, input: &Input) {
        self.note = None;
        if let Input::Typed(text) = input {
            for word in fold(text).split_whitespace() {
                if self.apply_word(word).is_none() {
                    self.note = Some(Note::NotASquare(word.chars().take(MOST_QUOTED_LETTERS).collect()));
                }
            }
        } else {
            self.use_tool(input);
        }
        self.tidy();
    }

    fn use_tool(&mut self, input: &Input) {
        match self.tool {
            Tool::Move => self.drag(input),
            Tool::Erase => {
                if let Input::Press(_, square) = *input {
                    self.diagram.set(square, None);
                }
            }
            Tool::Place(piece) => {
                if let Input::Press(_, square) = *input {
                    let is_there = self.diagram.at(square) == Some(piece);
                    self.diagram.set(square, if is_there { None } else { Some(piece) });
                }
            }
        }
    }

    fn drag(&mut self, input: &Input) {
        if let Input::Press(_, to) | Input::Release(_, to) = *input
            && let Some(from) = self.hand.selected
            && from != to
        {
            self.shift(Move::new(from, to));
        } else {
            // The hand only picks up and puts down here: the editor's moves obey no rules.
            let _ = self.hand.take_with(input, &self.diagram, |square| self.diagram.at(square).is_some());
        }
    }

    fn shift(&mut self, mv: Move) {
        self.hand.clear();
        if let Some(piece) = self.diagram.set(mv.from, None) {
            self.diagram.set(mv.to, Some(piece));
        }
    }

    /// `None` if the word cannot be read.
    fn apply_word(&mut self, word: &str) -> Option<()> {
        let rules = self.diagram.rules;
        let (head, name) = word.split_at_checked(word.len().checked_sub(2)?)?;
        let square = Square::parse(rules, name)?;
        if let Some(from) = Square::parse(rules, head) {
            self.shift(Move::new(from, square));
        } else if head == "x" {
            self.diagram.set(square, None);
        } else {
            let piece = piece_by_letter(rules, head)?;
            self.diagram.set(square, Some(piece));
        }
        Some(())
    }

    fn find_mate(&mut self) {
        if let Ok(position) = self.position() {
            let task = SlicedTask::new(|meter| async move {
                Prover::new(&meter, Editor::NODES).solve(&position, Editor::DEPTH).await
            });
            self.search = Some(MateSearch { about: self.diagram.clone(), task });
        }
    }

    pub fn is_busy(&self) -> bool {
        self.search.is_some()
    }

    pub fn answer(&self) -> Option<&Solved> {
        self.answer.as_ref().filter(|answer| answer.about == self.diagram).map(|answer| &answer.solved)
    }

    pub fn tick(&mut self, tick: Tick) {
        let Some(mut search) = self.search.take() else { return };
        match search.task.run_until(tick.until) {
            Some(solved) => self.answer = Some(MateAnswer { about: search.about, solved }),
            None => self.search = Some(search),
        }
    }

    pub fn view(&self) -> BoardView {
        let mut view = BoardView::of(&self.diagram, self.bottom);
        self.hand.show(&mut view, None);
        if let Err(Impossible::Misplaced(_, square)) = self.position() {
            view.mark([square], Mark::Culprit);
        }
        if let Some(Solved::Mate { keys, .. }) = self.answer() {
            for &key in keys {
                view.point(key, Tone::Good);
            }
        }
        view
    }
}

fn piece_by_letter(rules: Rules, letter: &str) -> Option<Piece> {
    let mut pieces =
        Side::BOTH.into_iter().flat_map(|side| rules.roles().iter().map(move |&role| Piece::new(side, role)));
    pieces.find(|piece| piece.letter(rules).to_string() == letter)
}
