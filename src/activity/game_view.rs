//! What a game or a record shows. Everything that could give a hidden piece away passes through `blind` here.

use super::analyst::{Analyst, HintStep, Reviewed};
use super::viewer::Viewer;
use super::{Blind, BoardView, Mark, Note, Tone};
use crate::coach::{Finding, Grade, Remark};
use crate::content::lesson::{Figures, PieceStyle};
use crate::engine::ScoredLine;
use crate::notation::{NodeId, Notation, Record, Script, drawings, glyph_sign, write_move};
use crate::rules::{Diagram, Differences, Game, Move, Piece, Position, Role, Rules, Side, Square, eyes};

/// A piece of the move list.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum MoveListItem {
    Move(NodeId, String),
    Open,
    Close,
}

#[derive(Clone, Copy)]
pub struct GameView<'a> {
    pub(super) record: &'a Record,
    pub(super) viewer: &'a Viewer,
    pub(super) analyst: &'a Analyst,
    pub(super) blind: Blind,
    /// The side at the bottom, unless the board is flipped.
    pub(super) near: Side,
    /// The side whose dangers the threats overlay shows.
    pub(super) player: Side,
    pub(super) style: Option<PieceStyle>,
    pub(super) figures: Figures,
    pub(super) warning: Option<&'a Finding>,
    /// False where a result is on show, which the review must not cover.
    pub(super) tells_review: bool,
}

impl<'a> GameView<'a> {
    pub fn record(self) -> &'a Record {
        self.record
    }

    pub fn viewer(self) -> &'a Viewer {
        self.viewer
    }

    pub fn rules(self) -> Rules {
        self.record.start.rules()
    }

    pub fn sees(self) -> bool {
        self.blind == Blind::Off
    }

    /// The position on show, unless it is hidden.
    pub fn position(self) -> Option<&'a Position> {
        if self.sees() { Some(self.game().position()) } else { None }
    }

    fn game(self) -> &'a Game {
        self.viewer.game()
    }

    pub fn bottom(self) -> Side {
        if self.viewer.is_flipped() { !self.near } else { self.near }
    }

    /// The line that makes the review's point on the move on show, with the position it starts from.
    pub fn line(self) -> Option<(Position, &'a [Move])> {
        match self.remark()? {
            Remark { finding: Some(finding), .. } => Some((finding.stage(), &finding.line)),
            Remark { advice: Some(advice), grade, punishes_with_tactic, .. }
                if *grade == Grade::Inaccuracy || *punishes_with_tactic =>
            {
                Some((advice.position.clone(), &advice.line))
            }
            _ => None,
        }
    }

    /// That line as far as the learner has stepped into it.
    pub fn line_on_show(self) -> Option<Game> {
        let (start, line) = self.line()?;
        let plies = self.viewer.line_steps() % (line.len() + 1);
        let mut game = Game::new(start);
        for &mv in &line[..plies] {
            game.replay(mv);
        }
        if game.last_move().is_some() { Some(game) } else { None }
    }

    pub fn view(self) -> BoardView {
        if let Some(game) = self.line_on_show() {
            return BoardView::of_game(&game, self.bottom());
        }
        let diagram = self.game().position().diagram();
        let mut view = BoardView::of_game(self.game(), self.bottom());
        view.style = self.style;
        view.figures = self.figures;
        self.viewer.hand().show(&mut view, Some(&diagram));
        self.show_forbidden(&mut view);
        if self.viewer.shows_threats() {
            self.show_threats(&mut view, &diagram);
        }
        view.show_why_stuck(self.game());
        if let Some(Note::Refused(diagram, mv, refusal)) = self.viewer.note() {
            view.show_refusal(diagram, *mv, *refusal);
        }
        self.show_coaching(&mut view);
        if let Some(evaluation) = self.evaluation()
            && let Some(&mv) = evaluation.line.first()
        {
            view.point(mv, Tone::Plain);
        }
        self.show_hint(&mut view);
        self.show_drawings(&mut view);
        view.blindfolded(self.blind)
    }

    fn show_forbidden(self, view: &mut BoardView) {
        let forbidden = self.forbidden();
        for (at, mark) in &mut view.marks {
            if *mark == Mark::Legal && forbidden.iter().any(|(square, _)| square == at) {
                *mark = Mark::Gained;
            }
        }
    }

    fn show_threats(self, view: &mut BoardView, diagram: &Diagram) {
        let enemy = !self.player;
        let is_attacked = |&at: &Square| !diagram.holds(at, enemy) && !diagram.attackers(at, enemy).is_empty();
        view.mark(Square::all(diagram.rules).filter(is_attacked), Mark::Attacked);
        for side in Side::BOTH {
            view.mark(diagram.hanging(side), Mark::Hanging);
        }
    }

    /// Points at the refutation of the move on show, and at the better move.
    fn show_coaching(self, view: &mut BoardView) {
        if let Some(finding) = self.finding() {
            view.point(finding.shown, if finding.is_punished() { Tone::Bad } else { Tone::Good });
        }
        // A finding that is not punished has pointed at the better move already.
        if let Some(remark) = self.remark()
            && remark.grade >= Grade::Inaccuracy
            && remark.finding.as_ref().is_none_or(Finding::is_punished)
            && let Some(advice) = &remark.advice
        {
            view.point(advice.mv, Tone::Good);
        }
    }

    fn show_hint(self, view: &mut BoardView) {
        let Some((step, advice)) = self.analyst.hinted() else { return };
        match step {
            HintStep::Situation => {
                if let Some(mv) = advice.threat.and_then(|threat| threat.reply()) {
                    view.point(mv, Tone::Bad);
                }
            }
            HintStep::Piece => view.mark([advice.mv.from], Mark::Hint),
            HintStep::Move | HintStep::Arrow => view.point(advice.mv, Tone::Good),
        }
    }

    /// The learner's own, and those in the record's comment.
    fn show_drawings(self, view: &mut BoardView) {
        let mut shown = self.viewer.drawings().to_vec();
        if self.sees() {
            let (recorded, _) = drawings::read(&self.record.node(self.viewer.node()).comment, self.rules());
            shown.extend(recorded);
        }
        for (from, to) in shown {
            if from == to {
                view.mark([from], Mark::Circle);
            } else {
                view.arrows.push((from, to, Tone::Good));
            }
        }
    }

    /// XiangQi eyes: the selected piece's moves that XiangQi would forbid, each with why.
    pub fn forbidden(self) -> Vec<(Square, Differences)> {
        if !self.viewer.has_eyes() || !self.sees() || self.rules() != Rules::Fide {
            return Vec::new();
        }
        let Some(from) = self.viewer.hand().selected else { return Vec::new() };
        let diagram = self.game().position().diagram();
        let mut forbidden = Vec::new();
        for to in diagram.reach(from) {
            let differences = eyes::of_move(&diagram, diagram.plain_move(from, to));
            if !differences.is_empty() {
                forbidden.push((to, differences));
            }
        }
        forbidden
    }

    /// The coach's word on the move on show, from a warning or from the review.
    pub fn finding(self) -> Option<&'a Finding> {
        self.warning.or(self.remark().and_then(|remark| remark.finding.as_ref()))
    }

    pub fn reviewed(self) -> Option<Reviewed<'a>> {
        if self.sees() { self.analyst.reviewed() } else { None }
    }

    /// The review's word on the move on show.
    pub fn remark(self) -> Option<&'a Remark> {
        if !self.tells_review || self.warning.is_some() {
            return None;
        }
        self.reviewed()?.remark(self.viewer.node())
    }

    pub fn is_searching(self) -> bool {
        self.analyst.is_searching()
    }

    /// Whether a hint, an evaluation or the threats are on show.
    pub fn is_advised(self) -> bool {
        self.analyst.advises() || self.viewer.shows_threats()
    }

    pub fn evaluates(self) -> bool {
        self.analyst.evaluates()
    }

    pub fn evaluation(self) -> Option<&'a ScoredLine> {
        if self.sees() { self.analyst.evaluation().filter(|found| !found.line.is_empty()) } else { None }
    }

    pub fn note(self) -> Option<Note> {
        match self.viewer.note()? {
            Note::Refused(..) | Note::Unread(..) if !self.sees() => Some(Note::RefusedBlind),
            note => Some(note.clone()),
        }
    }

    pub fn comment(self) -> String {
        if !self.sees() {
            return String::new();
        }
        let node = self.record.node(self.viewer.node());
        let (_, words) = drawings::read(&[node.lead.as_str(), &node.comment].join(" "), self.rules());
        words
    }

    /// The pieces that `side` has lost, the most valuable first.
    pub fn captured(self, side: Side) -> Vec<Piece> {
        if !self.sees() {
            return Vec::new();
        }
        let taken = |(before, mv): (&Position, Move)| {
            let diagram = before.diagram();
            diagram.at(diagram.taken_by(mv)?)
        };
        let plies = self.game().plies().filter(|(before, _)| before.turn() != side);
        let mut pieces: Vec<Piece> = plies.filter_map(taken).collect();
        pieces.sort_by_key(|piece| (-piece.role.value(self.rules()), piece.role == Role::Horse));
        pieces
    }

    pub fn move_list(self, notation: Notation, script: Script) -> Vec<MoveListItem> {
        let sees = self.sees();
        let text = |node: NodeId, position: &Position, numbered: bool| {
            let mv = self.record.node(node).mv;
            let glyphs = &self.record.node(node).glyphs;
            let number = match position.turn() {
                Side::White => format!("{}. ", position.move_number()),
                Side::Black if numbered => format!("{}... ", position.move_number()),
                Side::Black => String::new(),
            };
            let graded = self.reviewed().and_then(|reviewed| reviewed.remark(node)?.glyph());
            let mark = glyphs.iter().copied().chain(graded).find_map(glyph_sign);
            let written = if sees {
                write_move(position, mv, notation, script)
            } else {
                Move::new(mv.from, mv.to).name(self.rules())
            };
            MoveListItem::Move(node, number + &written + mark.unwrap_or_default())
        };
        let mut list = Vec::new();
        self.list_line(Record::ROOT, self.record.start.clone(), true, &text, &mut list);
        list
    }

    /// Lists the line after `node`, with its variations. `numbered` gives Black's first move a number too.
    fn list_line(
        self,
        mut node: NodeId,
        mut position: Position,
        mut numbered: bool,
        text: &dyn Fn(NodeId, &Position, bool) -> MoveListItem,
        list: &mut Vec<MoveListItem>,
    ) {
        while let Some((&main, others)) = self.record.node(node).children.split_first() {
            let after =
                |id: NodeId| position.after_recorded(self.record.node(id).mv).unwrap_or_else(|| position.clone());
            list.push(text(main, &position, numbered));
            for &other in others {
                list.extend([MoveListItem::Open, text(other, &position, true)]);
                self.list_line(other, after(other), false, text, list);
                list.push(MoveListItem::Close);
            }
            position = after(main);
            node = main;
            numbered = !others.is_empty();
        }
    }
}
