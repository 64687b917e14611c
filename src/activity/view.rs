//! All that a board needs to draw itself. It knows no rules.

use crate::coach::{Grade, Remark};
use crate::content::lesson::{Figures, PieceStyle, Scene};
use crate::rules::{Anatomy, CastlingBar, Diagram, Game, Move, Piece, Refusal, Role, Rules, Side, Square};
use serde::{Deserialize, Serialize};

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Face {
    Up(Piece),
    Down(Side),
}

/// Each has a shape of its own as well as a colour.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, PartialOrd, Ord)]
pub enum Mark {
    Last,
    Selected,
    Check,
    Legal,
    Shared,
    Gained,
    Lost,
    Denied,
    /// A leg, an eye or a screen.
    Stopper,
    /// A move whose twin lies off the other board.
    Edge,
    Target,
    ChosenEncoding,
    Hit,
    Missed,
    Extra,
    Hint,
    Culprit,
    Guarded,
    Attacked,
    Hanging,
    Circle,
    /// The grade of the move that has come here.
    Great,
    Best,
    Good,
    Inaccuracy,
    Mistake,
    Blunder,
}

impl Mark {
    pub fn of_remark(remark: &Remark) -> Mark {
        match remark.grade {
            Grade::Best | Grade::Good if remark.punishes_with_tactic => Mark::Great,
            Grade::Best => Mark::Best,
            Grade::Good => Mark::Good,
            Grade::Inaccuracy => Mark::Inaccuracy,
            Grade::Mistake => Mark::Mistake,
            Grade::Blunder => Mark::Blunder,
        }
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Tone {
    Good,
    Bad,
    Plain,
}

/// The grades of blindfold play.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub enum Blind {
    #[default]
    Off,
    Soldiers,
    Side(Side),
    All,
    Empty,
}

impl Blind {
    pub const ALL: [Blind; 6] =
        [Blind::Off, Blind::Soldiers, Blind::Side(Side::Black), Blind::Side(Side::White), Blind::All, Blind::Empty];

    /// Whether changing to `other` would show something that is hidden now.
    pub fn is_lifted_by(self, other: Blind) -> bool {
        match self {
            _ if self == other => false,
            Blind::Off => false,
            Blind::Empty => true,
            Blind::Soldiers | Blind::Side(_) | Blind::All => !matches!(other, Blind::All | Blind::Empty),
        }
    }

    fn hides(self, piece: Piece) -> bool {
        match self {
            Blind::Off => false,
            Blind::Soldiers => piece.role == Role::Soldier,
            Blind::Side(side) => piece.side == side,
            Blind::All | Blind::Empty => true,
        }
    }
}

#[derive(Clone, Debug, PartialEq)]
pub struct BoardView {
    pub rules: Rules,
    /// The side at the bottom.
    pub bottom: Side,
    pub pieces: Vec<(Square, Face)>,
    pub marks: Vec<(Square, Mark)>,
    pub arrows: Vec<(Square, Square, Tone)>,
    /// The piece in hand, which follows the pointer while it is pressed.
    pub held: Option<Square>,
    /// The side that is choosing what a soldier becomes.
    pub promoting: Option<Side>,
    pub style: Option<PieceStyle>,
    pub figures: Figures,
    pub coordinates: bool,
}

impl BoardView {
    /// How a piece is drawn for a learner who has `chosen` a style.
    pub fn style_of(&self, face: Face, chosen: PieceStyle) -> PieceStyle {
        match face {
            Face::Up(piece) if self.figures.contains(piece.role) => PieceStyle::Figures,
            _ => self.style.unwrap_or(chosen),
        }
    }

    pub fn of(diagram: &Diagram, bottom: Side) -> BoardView {
        BoardView {
            rules: diagram.rules,
            bottom,
            pieces: diagram.pieces().map(|(square, piece)| (square, Face::Up(piece))).collect(),
            marks: Vec::new(),
            arrows: Vec::new(),
            held: None,
            promoting: None,
            style: None,
            figures: Figures::default(),
            coordinates: true,
        }
    }

    /// With the last move and any check.
    pub fn of_game(game: &Game, bottom: Side) -> BoardView {
        let diagram = game.position().diagram();
        let mut view = BoardView::of(&diagram, bottom);
        if let Some(mv) = game.last_move().or(diagram.double_step()) {
            view.mark([mv.from, mv.to], Mark::Last);
        }
        if game.position().in_check() {
            view.mark(diagram.general(diagram.turn), Mark::Check);
        }
        view
    }

    pub fn of_scene(scene: &Scene, bottom: Side) -> BoardView {
        match &scene.game {
            Some(game) => BoardView::of_game(game, bottom),
            None => BoardView::of(&scene.diagram, bottom),
        }
    }

    pub fn mark(&mut self, squares: impl IntoIterator<Item = Square>, mark: Mark) {
        self.marks.extend(squares.into_iter().map(|square| (square, mark)));
    }

    pub fn point(&mut self, mv: Move, tone: Tone) {
        self.arrows.push((mv.from, mv.to, tone));
    }

    /// If the side to move has no move: who checks, and who guards each flight square.
    pub fn show_why_stuck(&mut self, game: &Game) {
        let position = game.position();
        if !position.has_no_moves() {
            return;
        }
        let Some(mate) = Anatomy::of(&position.diagram()) else { return };
        for &checker in &mate.checkers {
            self.arrows.push((checker, mate.general, Tone::Bad));
        }
        for (flight, guards) in &mate.flights {
            self.mark([*flight], Mark::Guarded);
            // A checker has its arrow already.
            let is_guarded_by_checker = guards.iter().any(|guard| mate.checkers.contains(guard));
            if !is_guarded_by_checker && let Some(&guard) = guards.first() {
                self.arrows.push((guard, *flight, Tone::Plain));
            }
        }
    }

    /// Points at the piece that blocks or attacks.
    pub fn show_refusal(&mut self, diagram: &Diagram, mv: Move, refusal: Refusal) {
        self.mark(refusal.culprit(), Mark::Culprit);
        let attacked = match refusal {
            Refusal::Castling(CastlingBar::InCheck(_)) => Some(mv.from),
            Refusal::Castling(CastlingBar::Crosses(_)) => Some(mv.from.leg(mv.to)),
            _ => diagram.at(mv.from).and_then(|piece| diagram.moved(mv).general(piece.side)),
        };
        if let Some(attacker) = refusal.attacker()
            && let Some(attacked) = attacked
        {
            self.arrows.push((attacker, attacked, Tone::Bad));
        }
    }

    /// Turns discs over, and drops every mark that follows from what a piece is.
    pub fn blindfolded(mut self, blind: Blind) -> BoardView {
        if blind == Blind::Off {
            return self;
        }
        for (_, face) in &mut self.pieces {
            if let Face::Up(piece) = *face
                && blind.hides(piece)
            {
                *face = Face::Down(piece.side);
            }
        }
        if blind == Blind::Empty {
            self.pieces.clear();
        }
        self.marks.retain(|(_, mark)| matches!(mark, Mark::Last | Mark::Selected | Mark::Circle | Mark::Hint));
        self.arrows.retain(|&(_, _, tone)| tone == Tone::Good);
        self
    }
}
