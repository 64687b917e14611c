//! What a game or a record shows. Everything that could give a hidden piece away passes through `blind` here.

use super::analyst::{Analyst, HintStep};
use super::viewer::Viewer;
use super::{Blind, BoardView, Mark, Note, Preview, Reviewed, Tone};
use crate::coach::{Finding, Grade, Remark};
use crate::content::lesson::{Figures, PieceStyle};
use crate::engine::{ScoredLine, TopLines};
use crate::notation::{NodeId, Record, drawings};
use crate::rules::{Diagram, Differences, Game, Move, Piece, Position, Role, Rules, Side, Square, eyes};

#[derive(Clone, Copy)]
pub struct GameView<'a> {
    pub(super) record: &'a Record,
    pub(super) viewer: &'a Viewer,
    pub(super) analyst: &'a Analyst,
    pub(super) preview: Option<&'a Preview>,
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

    /// The line that is on the board in place of the record's.
    pub fn preview(self) -> Option<&'a Preview> {
        self.preview
    }

    pub fn view(self) -> BoardView {
        if let Some(preview) = self.preview {
            return BoardView::of_game(&preview.game(), self.bottom());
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
        if let Some(best) = self.best_line()
            && view.arrows.iter().all(|&(from, to, _)| (from, to) != (best.line[0].from, best.line[0].to))
        {
            view.point(best.line[0], Tone::Plain);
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

    /// Grades the move on show, and points at its refutation and at the better move.
    fn show_coaching(self, view: &mut BoardView) {
        if let Some(remark) = self.remark().filter(|remark| remark.played != Move::NULL) {
            view.mark([remark.played.to], Mark::of_remark(remark));
        }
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
            shown.extend(drawings::read(&self.record.node(self.viewer.node()).comment, self.rules()));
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
        self.remark_on(self.viewer.node())
    }

    /// From the review, or else the coach's answer to that one move.
    pub(super) fn remark_on(self, node: NodeId) -> Option<&'a Remark> {
        self.reviewed().and_then(|reviewed| reviewed.remark(node)).or(self.analyst.answer(node))
    }

    /// Changes whenever a move gets a grade.
    pub fn grades_key(self) -> (Option<usize>, usize) {
        (self.reviewed().map(|reviewed| reviewed.review.remarks().len()), self.analyst.answer_count())
    }

    pub fn is_searching(self) -> bool {
        self.analyst.is_searching()
    }

    pub fn is_finding_lines(self) -> bool {
        self.analyst.top_lines().is_some_and(|found| !found.has(Analyst::LINES))
    }

    /// Whether a hint, an evaluation or the threats are on show.
    pub fn is_advised(self) -> bool {
        self.analyst.advises() || self.viewer.shows_threats()
    }

    pub fn evaluates(self) -> bool {
        self.analyst.evaluates()
    }

    /// `None` while they are switched off.
    pub fn top_lines(self) -> Option<&'a TopLines> {
        if self.sees() { self.analyst.top_lines() } else { None }
    }

    pub fn best_line(self) -> Option<&'a ScoredLine> {
        self.top_lines()?.lines.first()
    }

    /// White's, in the position on show, if anything has told them.
    pub fn chances(self) -> Option<f32> {
        let mover = self.game().position().turn();
        let of_engine = self.best_line().map(|best| best.whites_chances(mover));
        let of_review = || {
            let reviewed = self.reviewed()?;
            reviewed.review.chances(reviewed.plies_to(self.viewer.node())?)
        };
        let of_answer =
            || self.remark().map(|last| if mover == Side::Black { last.chances } else { 100.0 - last.chances });
        of_engine.or_else(of_review).or_else(of_answer)
    }

    pub fn note(self) -> Option<Note> {
        match self.viewer.note()? {
            Note::Refused(..) | Note::Unread(..) if !self.sees() => Some(Note::RefusedBlind),
            note => Some(note.clone()),
        }
    }

    /// The words on the move on show.
    pub fn comment(self) -> String {
        self.comment_on(self.viewer.node())
    }

    pub(super) fn comment_on(self, node: NodeId) -> String {
        if !self.sees() {
            return String::new();
        }
        let node = self.record.node(node);
        drawings::words(&[node.lead.as_str(), &node.comment].join(" "))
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
}
