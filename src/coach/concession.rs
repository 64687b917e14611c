//! What a bad move gives away when it is neither mate nor material. Each is something that happens in the move's line
//! and does not in the best move's, or the other way round.

use super::cause::{Cause, PlainCause};
use super::diagnosis::BadMove;
use super::habit::SlowHabit;
use super::line::{Line, PAWN, threatens_mate};
use super::signs::{
    NEAR_PLIES, army, develops, has_queen, newly_attacked, passed_pawn_run, shield, strikes_in_the_centre,
    to_its_last_check, weak_pawns,
};
use super::tactics::{harries_the_king, is_pinned};
use super::theme::Theme;
use crate::rules::fide::exchange::{gain, worth};
use crate::rules::fide::{Fide, role};
use crate::rules::{Position, Role, Tree};
use crate::search::mate_distance;
use shakmaty::{Bitboard, Board, Color, File, Move, Rank, Role as Kind, Square};

const LAST_MOVE_OF_THE_OPENING: u32 = 14;
/// With no more than this beside its king and pawns, a side cannot attack a king.
const ENDGAME_ARMY: i32 = 800;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Concession {
    KingAttacked,
    MateThreatened,
    /// The move itself loosens the pawns before the king.
    ShieldLoosened,
    /// The reply breaks them up.
    ShieldBroken,
    CastlingLost,
    PawnRuns,
    QueensTraded,
    /// The move starts an even trade that the best move declines.
    Traded,
    /// The same piece should have been taken with another.
    WrongCaptor,
    WeakPawns,
    Pinned(Role),
    /// The reply attacks this piece, which must give way.
    Chased(Role),
    /// This piece gets into the mover's half, where no pawn can drive it off.
    Invaded(Role),
    CentreGivenUp,
    RookLifted,
    QueenAtHome,
    // The rest are chances that the best move takes.
    MissedAttack,
    MissedPawnRun,
    MissedThreat(Role),
    MissedCastling,
    MissedDevelopment,
    MissedCentre,
    MissedKingWalk,
    /// A capture or a check, whose gain is too far off to count.
    MissedForcingMove,
}

type Shown = (Concession, Line);

impl Concession {
    pub fn is_a_missed_chance(self) -> bool {
        use Concession::*;
        matches!(
            self,
            MissedAttack
                | MissedPawnRun
                | MissedThreat(_)
                | MissedCastling
                | MissedDevelopment
                | MissedCentre
                | MissedKingWalk
                | MissedForcingMove
        )
    }

    /// Whether it is an attack or a runaway pawn, and not a general principle.
    pub(super) fn is_concrete(self) -> bool {
        use Concession::*;
        matches!(self, KingAttacked | MateThreatened | PawnRuns | MissedAttack | MissedPawnRun)
    }

    pub(super) fn cause(self) -> Cause {
        use Concession::*;
        Cause::Plain(match self {
            KingAttacked | MateThreatened => return Cause::Theme(Theme::ExposedKing),
            PawnRuns | MissedPawnRun => return Cause::Theme(Theme::AdvancedPawn),
            Pinned(_) => return Cause::Theme(Theme::Pin),
            ShieldLoosened | ShieldBroken | CastlingLost | MissedCastling => PlainCause::KingSafety,
            QueensTraded | Traded => PlainCause::BadTrade,
            WeakPawns => PlainCause::PawnStructure,
            Chased(_) => PlainCause::LostTime,
            Invaded(_) | QueenAtHome | MissedKingWalk => PlainCause::PieceActivity,
            CentreGivenUp | MissedCentre => PlainCause::Centre,
            RookLifted | MissedDevelopment => PlainCause::Development,
            MissedAttack | MissedThreat(_) | MissedForcingMove => PlainCause::MissedAttack,
            WrongCaptor => PlainCause::BadCapture,
        })
    }

    /// Whether the habit would explain it.
    pub(super) fn fits(self, habit: SlowHabit) -> bool {
        match habit {
            SlowHabit::EdgeChariot => self == Concession::RookLifted,
            SlowHabit::CentralGeneral => matches!(self, Concession::CastlingLost | Concession::MissedCastling),
            SlowHabit::HomeAdviser => self == Concession::QueenAtHome,
            SlowHabit::PushedShield => self == Concession::ShieldLoosened,
        }
    }

    /// An attack or a runaway pawn, which matter more than a pawn that falls on the way.
    pub(super) fn forcing(bad: &BadMove<'_>) -> Option<Shown> {
        let lines = TwoLines::of(bad)?;
        let allowed = || lines.king_attacked().or_else(|| lines.pawn_runs());
        let missed = || lines.missed_attack().or_else(|| lines.missed_pawn_run());
        if lines.is_mainly_missed { missed().or_else(allowed) } else { allowed().or_else(missed) }
    }

    pub(super) fn positional(bad: &BadMove<'_>) -> Option<Shown> {
        let lines = TwoLines::of(bad)?;
        if lines.is_mainly_missed
            && let Some(found) = lines.missed_threat().or_else(|| lines.missed_forcing_move())
        {
            return Some(found);
        }
        // Where things are being taken, a general principle is not the reason.
        let is_sharp = bad.punishment.takes_at_once() && !bad.step.is_capture();
        let tests = [
            TwoLines::castling_lost,
            TwoLines::shield,
            TwoLines::queens_traded,
            TwoLines::wrong_captor,
            TwoLines::traded,
        ];
        let principles = [
            TwoLines::pinned,
            TwoLines::missed_castling,
            TwoLines::slow_habit,
            TwoLines::chased,
            TwoLines::missed_threat,
            TwoLines::weak_pawns,
            TwoLines::invaded,
            TwoLines::centre,
            TwoLines::missed_development,
            TwoLines::missed_king_walk,
            TwoLines::missed_forcing_move,
        ];
        let found = tests.into_iter().find_map(|test| test(&lines));
        if is_sharp { found } else { found.or_else(|| principles.into_iter().find_map(|test| test(&lines))) }
    }
}

struct TwoLines<'a> {
    bad: &'a BadMove<'a>,
    us: Color,
    best: Move,
    reply: Move,
    /// The move played and what follows, from the position before it.
    as_played: Line,
    /// What follows the best move, from the position after it.
    after_best: Line,
    /// The mover had more to gain than they have now lost.
    is_mainly_missed: bool,
}

impl<'a> TwoLines<'a> {
    fn of(bad: &'a BadMove<'a>) -> Option<TwoLines<'a>> {
        let best_moves = bad.best_line.moves();
        let played_moves = [vec![bad.evaluated.played], bad.punishment.moves()].concat();
        Some(TwoLines {
            bad,
            us: bad.best_line.attacker(),
            best: bad.best_line.steps[0],
            reply: *bad.punishment.steps.first()?,
            as_played: Line::new(bad.evaluated.before(), &played_moves)?,
            after_best: Line::new(&Position::Fide(bad.best_line.positions[1].clone()), &best_moves[1..])?,
            is_mainly_missed: bad.evaluated.evaluation.score > bad.evaluated.reply.score.max(PAWN),
        })
    }

    fn before(&self) -> &Board {
        self.bad.best_line.board(0)
    }

    fn punishment(&self, concession: Concession, plies: usize) -> Option<Shown> {
        Some((concession, self.bad.punishment.clone().cut(plies.max(1))))
    }

    fn best_move(&self, concession: Concession) -> Option<Shown> {
        Some((concession, self.bad.best_line.clone().cut(1)))
    }

    /// How many plies of the punishment bring about what the best move's line does not.
    fn only_as_played(&self, holds: impl Fn(&Fide) -> bool) -> Option<usize> {
        let near = |line: &Line| line.positions.len().min(NEAR_PLIES + 2);
        let best_line = &self.bad.best_line;
        if best_line.positions[..near(best_line)].iter().any(&holds) {
            return None;
        }
        let positions = &self.as_played.positions[1..near(&self.as_played)];
        let plies = positions.iter().position(&holds)?;
        positions[plies..].iter().all(&holds).then_some(plies)
    }

    fn can_attack(&self, color: Color) -> bool {
        army(self.before(), color) > ENDGAME_ARMY
    }

    fn king_attacked(&self) -> Option<Shown> {
        let punishment = &self.bad.punishment;
        let score = self.bad.evaluated.reply.score;
        let is_winning = score >= 3 * PAWN;
        let harries = harries_the_king(punishment) && (score >= PAWN || threatens_mate(&punishment.positions[1]));
        let breaks_in = is_winning && punishment.positions[1].in_check() && self.reply.capture() == Some(Kind::Pawn);
        let is_mated = mate_distance(score).is_some_and(|moves| moves > 0);
        let is_new = is_winning || !harries_the_king(&self.after_best);
        if !self.can_attack(!self.us) || !(is_mated || breaks_in || (harries && is_new)) {
            return None;
        }
        let is_loosened = self.bad.slow_habit() == Some(SlowHabit::PushedShield);
        let line = to_its_last_check(punishment);
        let concession = if is_loosened {
            Concession::ShieldLoosened
        } else if threatens_mate(line.end()) {
            Concession::MateThreatened
        } else {
            Concession::KingAttacked
        };
        Some((concession, line))
    }

    fn missed_attack(&self) -> Option<Shown> {
        let attacks = self.bad.evaluated.evaluation.score >= PAWN && harries_the_king(&self.bad.best_line);
        let is_missed = attacks && self.can_attack(self.us) && !harries_the_king(&self.as_played);
        is_missed.then(|| (Concession::MissedAttack, to_its_last_check(&self.bad.best_line)))
    }

    fn pawn_runs(&self) -> Option<Shown> {
        let plies = passed_pawn_run(&self.bad.punishment)?;
        if passed_pawn_run(&self.after_best).is_some() { None } else { self.punishment(Concession::PawnRuns, plies) }
    }

    fn missed_pawn_run(&self) -> Option<Shown> {
        let plies = passed_pawn_run(&self.bad.best_line)?;
        if self.best.role() != Kind::Pawn && !self.best.is_capture() {
            return None;
        }
        let is_a_race = army(self.before(), !self.us) == 0;
        let is_missed = passed_pawn_run(&self.as_played).is_none_or(|later| is_a_race && later > plies);
        is_missed.then(|| (Concession::MissedPawnRun, self.bad.best_line.clone().cut(plies)))
    }

    fn castling_lost(&self) -> Option<Shown> {
        if !self.bad.best_line.positions[0].may_still_castle(self.us) {
            return None;
        }
        let is_stranded = |tree: &Fide| {
            let is_central =
                tree.board().king_of(self.us).is_some_and(|king| (File::D..=File::F).contains(&king.file()));
            is_central && !tree.may_still_castle(self.us) && has_queen(tree.board(), !self.us)
        };
        self.punishment(Concession::CastlingLost, self.only_as_played(is_stranded)?)
    }

    fn shield(&self) -> Option<Shown> {
        if self.bad.slow_habit() == Some(SlowHabit::PushedShield) {
            return self.punishment(Concession::ShieldLoosened, 1);
        }
        let pawns = shield(self.before(), self.us)?;
        let is_broken = |tree: &Fide| {
            let has_stayed = tree.board().king_of(self.us) == self.before().king_of(self.us);
            has_stayed
                && has_queen(tree.board(), !self.us)
                && shield(tree.board(), self.us).is_some_and(|left| left < pawns)
        };
        let plies = self.only_as_played(is_broken)?;
        if plies == 0 {
            return self.punishment(Concession::ShieldLoosened, 1);
        }
        // A pawn that the mover goes on to push freely is another move's doing.
        if self.bad.punishment.steps[plies - 1].is_capture() {
            self.punishment(Concession::ShieldBroken, plies)
        } else {
            None
        }
    }

    fn queens_traded(&self) -> Option<Shown> {
        let plies = self.only_as_played(|tree| tree.board().queens().is_empty())?;
        let had_both = has_queen(self.before(), self.us) && has_queen(self.before(), !self.us);
        if had_both && plies <= 2 { self.punishment(Concession::QueensTraded, plies) } else { None }
    }

    fn traded(&self) -> Option<Shown> {
        let played = self.bad.step;
        let is_even = played.capture().is_some_and(|taken| worth(taken) == worth(played.role()));
        let is_declined = self.bad.best_line.steps.iter().step_by(2).take(2).all(|&step| step != played);
        if is_even && self.reply.to() == played.to() && is_declined {
            self.punishment(Concession::Traded, 1)
        } else {
            None
        }
    }

    fn missed_forcing_move(&self) -> Option<Shown> {
        let is_another_square = self.best.to() != self.bad.step.to();
        let is_forcing = is_another_square && (self.best.is_capture() || self.bad.best_line.positions[1].in_check());
        let line = self.bad.best_line.played_out().cut(3);
        (is_forcing && self.bad.evaluated.evaluation.score >= 0).then_some((Concession::MissedForcingMove, line))
    }

    fn wrong_captor(&self) -> Option<Shown> {
        let played = self.bad.step;
        let takes_the_same = played.is_capture() && self.best.to() == played.to() && self.best.from() != played.from();
        if takes_the_same { self.punishment(Concession::WrongCaptor, 1) } else { None }
    }

    fn pinned(&self) -> Option<Shown> {
        let board = self.bad.punishment.board(1);
        let earlier = self.bad.punishment.board(0);
        let pieces = board.attacks_from(self.reply.to()) & board.by_color(self.us) & !board.pawns() & !board.kings();
        let at = pieces.into_iter().find(|&at| is_pinned(board, at, None) && !is_pinned(earlier, at, None))?;
        let is_safe = gain(earlier, self.reply) >= 0;
        if is_safe && self.is_another_reply() {
            self.punishment(Concession::Pinned(role(board.role_at(at)?)), 1)
        } else {
            None
        }
    }

    /// The best move is not met in the same way.
    fn is_another_reply(&self) -> bool {
        self.after_best.steps.first() != Some(&self.reply)
    }

    fn missed_castling(&self) -> Option<Shown> {
        let castles_soon = self.as_played.steps.iter().step_by(2).take(2).any(|step| step.is_castle());
        if self.best.is_castle() && !castles_soon { self.best_move(Concession::MissedCastling) } else { None }
    }

    fn slow_habit(&self) -> Option<Shown> {
        match self.bad.slow_habit()? {
            SlowHabit::EdgeChariot => self.punishment(Concession::RookLifted, 1),
            SlowHabit::HomeAdviser => self.punishment(Concession::QueenAtHome, 1),
            SlowHabit::CentralGeneral | SlowHabit::PushedShield => None,
        }
    }

    fn chased(&self) -> Option<Shown> {
        let (at, piece) = newly_attacked(&self.bad.punishment)?;
        let is_invited = at == self.bad.step.to() || self.is_another_reply();
        let is_a_free_move = !self.reply.is_capture() && !self.bad.after.in_check();
        if is_invited && is_a_free_move { self.punishment(Concession::Chased(role(piece)), 1) } else { None }
    }

    fn missed_threat(&self) -> Option<Shown> {
        let (_, piece) = newly_attacked(&self.bad.best_line)?;
        if newly_attacked(&self.as_played).is_some() || self.bad.evaluated.evaluation.score < 0 {
            None
        } else {
            self.best_move(Concession::MissedThreat(role(piece)))
        }
    }

    fn weak_pawns(&self) -> Option<Shown> {
        let weak = weak_pawns(self.before(), self.us);
        self.punishment(Concession::WeakPawns, self.only_as_played(|tree| weak_pawns(tree.board(), self.us) > weak)?)
    }

    fn invaded(&self) -> Option<Shown> {
        let line = &self.bad.punishment;
        let invades = |&ply: &usize| {
            let step = line.steps[ply];
            let rank = self.us.relative_rank(step.to().rank());
            let is_deep = match step.role() {
                Kind::Rook | Kind::Queen => rank <= Rank::Third,
                Kind::Knight => rank <= Rank::Fourth,
                Kind::King => rank <= Rank::Fourth && !self.can_attack(self.us),
                Kind::Pawn | Kind::Bishop => false,
            };
            let stays = line.steps.get(ply + 1).is_none_or(|next| next.to() != step.to());
            let comes_anyway = self.after_best.steps.iter().take(NEAR_PLIES).any(|other| other.to() == step.to());
            is_deep && stays && !step.is_capture() && !comes_anyway
        };
        let plies = if self.reply.is_capture() { 0 } else { line.steps.len().min(3) };
        let ply = (0..plies).step_by(2).find(invades)?;
        self.punishment(Concession::Invaded(role(line.steps[ply].role())), ply + 1)
    }

    fn centre(&self) -> Option<Shown> {
        if !self.can_attack(self.us) {
            return None;
        }
        let plays_it_soon = self.as_played.steps.iter().step_by(2).take(2).any(|&step| step == self.best);
        if strikes_in_the_centre(self.before(), self.best, self.us) && !plays_it_soon {
            return self.best_move(Concession::MissedCentre);
        }
        let gives_it_up = strikes_in_the_centre(self.bad.punishment.board(0), self.reply, !self.us);
        if gives_it_up && self.is_another_reply() { self.punishment(Concession::CentreGivenUp, 1) } else { None }
    }

    fn missed_development(&self) -> Option<Shown> {
        let played = self.bad.step;
        let is_opening = self.bad.evaluated.before().move_number() <= LAST_MOVE_OF_THE_OPENING;
        let is_idle = !develops(played, self.us) && !played.is_castle();
        if is_opening && is_idle && develops(self.best, self.us) {
            self.best_move(Concession::MissedDevelopment)
        } else {
            None
        }
    }

    fn missed_king_walk(&self) -> Option<Shown> {
        let from_the_centre = |at: Square| Bitboard::CENTER.into_iter().map(|centre| centre.distance(at)).min();
        let walks_in = |step: Move| {
            step.role() == Kind::King
                && step.from().is_some_and(|from| from_the_centre(step.to()) < from_the_centre(from))
        };
        let is_missed = !self.can_attack(!self.us) && walks_in(self.best) && !walks_in(self.bad.step);
        if is_missed { self.best_move(Concession::MissedKingWalk) } else { None }
    }
}
