//! What a game or a record shows. Everything that could give a hidden piece away passes through `blind` here.

use super::analyst::{Analyst, HintStep, Reviewed};
use super::viewer::Viewer;
use super::{Blind, BoardView, Mark, Note, Tone};
use crate::coach::{Finding, Grade, Remark};
use crate::content::lesson::{Figures, PieceStyle};
use crate::notation::{NodeId, Notation, Record, Script, drawings, glyph_sign, write_move};
use crate::rules::{Differences, Game, Move, Piece, Position, Role, Rules, Side, Square, eyes};
use crate::search::external::{Analysis, EngineFault};

/// A piece of the move list.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Listed {
    Move(NodeId, String),
    Open,
    Close,
}

#[derive(Clone, Copy)]
pub struct Sight<'a> {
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

impl<'a> Sight<'a> {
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
        self.sees().then(|| self.game().position())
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
            Remark { advice: Some(advice), grade, is_a_find, .. } if *grade == Grade::Inaccuracy || *is_a_find => {
                Some((advice.position.clone(), &advice.line))
            }
            _ => None,
        }
    }

    /// That line as far as the learner has stepped into it.
    pub fn line_on_show(self) -> Option<Game> {
        let (start, line) = self.line()?;
        let mut game = Game::new(start);
        line[..self.viewer.ahead() % (line.len() + 1)].iter().for_each(|&mv| _ = game.replay(mv));
        game.last_move().map(|_| game)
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
        let forbidden = self.forbidden();
        for (at, mark) in &mut view.marks {
            if *mark == Mark::Legal && forbidden.iter().any(|(square, _)| square == at) {
                *mark = Mark::Gained;
            }
        }
        if self.viewer.shows_threats() {
            let enemy = !self.player;
            let is_attacked = |&at: &Square| !diagram.holds(at, enemy) && !diagram.attackers(at, enemy).is_empty();
            view.mark(Square::all(diagram.rules).filter(is_attacked), Mark::Attacked);
            view.mark(Side::BOTH.into_iter().flat_map(|side| diagram.hanging(side)), Mark::Hanging);
        }
        view.show_why_stuck(self.game());
        if let Some(Note::Refused(diagram, mv, refusal)) = self.viewer.note() {
            view.show_refusal(diagram, *mv, *refusal);
        }
        if let Some(finding) = self.finding() {
            view.point(finding.shown, if finding.is_punished() { Tone::Bad } else { Tone::Good });
        }
        let has_better =
            |it: &&Remark| it.grade >= Grade::Inaccuracy && it.finding.as_ref().is_none_or(Finding::is_punished);
        if let Some(advice) = self.remark().filter(has_better).and_then(|remark| remark.advice.as_ref()) {
            view.point(advice.mv, Tone::Good);
        }
        if let Some(&mv) = self.analysis().and_then(|analysis| analysis.line.first()) {
            view.point(mv, Tone::Plain);
        }
        match self.analyst.hinted() {
            Some((HintStep::Situation, advice)) => {
                advice.threat.and_then(|threat| threat.reply()).into_iter().for_each(|mv| view.point(mv, Tone::Bad));
            }
            Some((HintStep::Piece, advice)) => view.mark([advice.mv.from], Mark::Hint),
            Some((HintStep::Move | HintStep::Arrow, advice)) => view.point(advice.mv, Tone::Good),
            None => {}
        }
        let recorded = drawings::read(&self.record.node(self.viewer.node()).comment, self.rules()).0;
        for &(from, to) in self.viewer.drawings().iter().chain(recorded.iter().filter(|_| self.sees())) {
            if from == to { view.mark([from], Mark::Circle) } else { view.arrows.push((from, to, Tone::Good)) }
        }
        view.blindfolded(self.blind)
    }

    /// XiangQi eyes: the selected piece's moves that XiangQi would forbid, each with why.
    pub fn forbidden(self) -> Vec<(Square, Differences)> {
        let wanted = self.viewer.has_eyes() && self.sees() && self.rules() == Rules::Fide;
        let (Some(from), true) = (self.viewer.hand().selected, wanted) else { return Vec::new() };
        let diagram = self.game().position().diagram();
        let reach =
            diagram.reach(from).into_iter().map(|to| (to, eyes::of_move(&diagram, diagram.plain_move(from, to))));
        reach.filter(|(_, differences)| !differences.is_empty()).collect()
    }

    /// The coach's word on the move on show, from a warning or from the review.
    pub fn finding(self) -> Option<&'a Finding> {
        self.warning.or(self.remark().and_then(|remark| remark.finding.as_ref()))
    }

    pub fn reviewed(self) -> Option<Reviewed<'a>> {
        self.analyst.reviewed().filter(|_| self.sees())
    }

    /// The review's word on the move on show.
    pub fn remark(self) -> Option<&'a Remark> {
        self.reviewed().filter(|_| self.tells_review && self.warning.is_none())?.remark(self.viewer.node())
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

    pub fn analysis(self) -> Option<&'a Analysis> {
        if self.sees() { self.analyst.analysis() } else { None }
    }

    pub fn engine_fault(self) -> Option<&'a EngineFault> {
        self.analyst.fault()
    }

    pub fn note(self) -> Option<Note> {
        match self.viewer.note()? {
            Note::Refused(..) | Note::Unread(..) if !self.sees() => Some(Note::RefusedBlind),
            note => Some(note.clone()),
        }
    }

    pub fn comment(self) -> String {
        let node = self.record.node(self.viewer.node());
        if self.sees() {
            drawings::read(&[node.lead.as_str(), &node.comment].join(" "), self.rules()).1
        } else {
            String::new()
        }
    }

    /// The pieces that `side` has lost, the most valuable first.
    pub fn captured(self, side: Side) -> Vec<Piece> {
        let taken =
            |(at, mv): (&Position, Move)| Some(at.diagram()).and_then(|diagram| diagram.at(diagram.taken_by(mv)?));
        let plies = self.game().plies().filter(|(at, _)| at.turn() != side && self.sees());
        let mut pieces: Vec<Piece> = plies.filter_map(taken).collect();
        pieces.sort_by_key(|piece| (-piece.role.value(self.rules()), piece.role == Role::Horse));
        pieces
    }

    pub fn move_list(self, notation: Notation, script: Script) -> Vec<Listed> {
        let sees = self.sees();
        let text = |node: NodeId, position: &Position, numbered: bool| {
            let (mv, glyphs) = (self.record.node(node).mv, &self.record.node(node).glyphs);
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
            Listed::Move(node, number + &written + mark.unwrap_or_default())
        };
        let mut list = Vec::new();
        self.list_line(Record::ROOT, self.record.start.clone(), true, &text, &mut list);
        list
    }

    fn list_line(
        self,
        mut node: NodeId,
        mut position: Position,
        mut numbered: bool,
        text: &dyn Fn(NodeId, &Position, bool) -> Listed,
        list: &mut Vec<Listed>,
    ) {
        while let Some((&main, others)) = self.record.node(node).children.split_first() {
            let after =
                |id: NodeId| position.after_recorded(self.record.node(id).mv).unwrap_or_else(|| position.clone());
            list.push(text(main, &position, numbered));
            for &other in others {
                list.extend([Listed::Open, text(other, &position, true)]);
                self.list_line(other, after(other), false, text, list);
                list.push(Listed::Close);
            }
            (node, position, numbered) = (main, after(main), !others.is_empty());
        }
    }
}
