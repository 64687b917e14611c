//! The material that a bad move loses or passes up, counted to the end of its line and of the best move's.

use super::diagnosis::BadMove;
use super::finding::{Diagnosis, FailedRecapture, Finding, Lapse, Looseness};
use super::habit::{behind_capture, is_seen_in_xiangqi};
use super::line::{Line, PAWN, SHORT_LINE, Spoils};
use super::tactics::{expected_themes, needed_themes, threatened_themes};
use super::theme::Theme;
use crate::rules::fide::Fide;
use crate::rules::fide::exchange::{at_stake, gain, worth};
use crate::rules::{Game, Position, Tree, eyes};
use crate::search::{Meter, Plan, mate_distance, on_stockfish_scale, think, think_among};
use shakmaty::{Move, Role, Square};
use std::cmp::Reverse;

/// A longer way to a piece is no punishment that a learner could have seen.
pub(super) const LONGEST_LINE: usize = 7;
/// For the built-in search, where it checks a capture that is not in the engine's line.
const CHECK_NODES: u64 = 12_000;
const CAPTURES_TRIED: usize = 2;
const LONGEST_MATE_AFTER_A_RECAPTURE: i32 = 3;

/// A line that ends as its gain is made.
struct Gain {
    line: Line,
    /// What it costs the mover beyond what the other line does.
    amount: i32,
}

impl Gain {
    fn is_within(&self, plies: usize) -> bool {
        if self.amount > PAWN { self.line.steps.len() <= plies } else { is_plainly_forced(&self.line) }
    }

    fn is_plainer_than(&self, other: &Gain) -> bool {
        let starts_alike = self.line.steps[0].to() == other.line.steps[0].to();
        let is_most_of_it = (self.amount > PAWN || starts_alike) && 2 * self.amount >= other.amount;
        let is_far_off = other.line.steps.len() > if other.amount > 2 * PAWN { LONGEST_LINE } else { SHORT_LINE };
        is_most_of_it || is_far_off
    }
}

pub(super) struct MaterialSwing {
    /// What the move itself takes.
    paid: i32,
    /// What the punishment wins that the best move would have kept.
    loss: Option<Gain>,
    /// What the best move would have won, and this one does not.
    miss: Option<Gain>,
}

/// Whether the line is one capture with profit, and at most the recapture.
fn wins_at_once(line: &Line, paid: i32) -> bool {
    let first = line.steps[0];
    let is_one_exchange = line.steps.len() <= 2 || line.steps.iter().all(|step| step.to() == first.to());
    let at_once = gain(line.board(0), first) - paid;
    first.is_capture() && is_one_exchange && at_once >= PAWN && at_once - PAWN <= line.won() - paid
}

/// A pawn that falls in the course of quiet play is no cause. Each move must take or check, or else the first must attack
/// the pawn that the second takes.
pub(super) fn is_plainly_forced(line: &Line) -> bool {
    let is_forcing = |ply: usize| line.steps[ply].is_capture() || line.positions[ply + 1].in_check();
    match line.steps[..] {
        [_, answer, capture] if !is_forcing(0) => {
            answer.to() != capture.to() && at_stake(line.board(1), capture.to()) > at_stake(line.board(0), capture.to())
        }
        _ => line.steps.len() <= SHORT_LINE && (0..line.steps.len()).step_by(2).all(is_forcing),
    }
}

/// Names the tactic of a line that does not win at once. Of a long line, a first move that makes the threat says enough.
fn name_the_tactic(finding: &mut Finding, line: &Line) {
    finding.themes = needed_themes(line);
    let threatened = threatened_themes(line);
    if line.steps.len() > SHORT_LINE && !threatened.is_empty() && !finding.themes.contains(&Theme::Promotion) {
        finding.themes = threatened;
        finding.line.truncate(1);
        finding.spoils = Spoils::default();
    }
    if let Some(&theme) = finding.themes.first() {
        finding.diagnosis = Diagnosis::Tactic(theme);
    }
}

impl MaterialSwing {
    pub async fn of(bad: &BadMove<'_>, meter: &Meter) -> MaterialSwing {
        let promoted = bad.step.promotion().map_or(0, |role| worth(role) - PAWN);
        let paid = bad.step.capture().map_or(0, worth) + promoted;
        let best_line = bad.best_line.played_out();
        let punishment = bad.punishment.played_out();
        let ends_with = paid - punishment.won();
        let falls_either_way = (-best_line.won()).max(0);
        let cause_of = |line: Line| {
            let amount = line.won() - paid - falls_either_way;
            (amount >= PAWN).then_some(Gain { line, amount })
        };
        // If what falls first falls either way, the line goes on to what does not.
        let mut loss =
            [paid, paid + falls_either_way].into_iter().find_map(|paid| cause_of(punishment.to_its_gain(paid)?));
        loss.take_if(|loss| wins_at_once(&loss.line, paid) && bad.follows_the_best_move_too(loss.line.steps[0]));
        if let Some(plain) = plain_capture(bad, paid, &best_line, meter).await
            && loss.as_ref().is_none_or(|loss| plain.is_plainer_than(loss))
        {
            loss = Some(plain);
        }
        // Whoever takes something has not missed the same piece, or a pawn.
        let best = bad.best_line.steps[0];
        let takes_as_much = paid > 0 && (best.to() == bad.step.to() || best_line.won() <= PAWN);
        let miss = if takes_as_much { None } else { best_line.to_its_gain(ends_with.max(0)) };
        let miss = miss.map(|line| Gain { amount: line.won() - ends_with.max(0), line });
        MaterialSwing { paid, loss, miss }
    }

    pub fn dropped_at_once(&self) -> i32 {
        self.loss.as_ref().filter(|loss| wins_at_once(&loss.line, self.paid)).map_or(0, |loss| loss.amount)
    }

    /// Material that is enough to explain the move, within so many plies. A pawn does not explain the loss of far more.
    pub async fn main_point(&self, bad: &BadMove<'_>, longest: usize, meter: &Meter) -> Option<Finding> {
        let cost = bad.evaluated.cost().min(7 * PAWN);
        self.point(bad, |gain| gain.amount * 7 / 2 >= cost && gain.is_within(longest), meter).await
    }

    /// When nothing else explains it.
    pub async fn lesser_point(&self, bad: &BadMove<'_>, meter: &Meter) -> Option<Finding> {
        let found = self.point(bad, |gain| gain.is_within(LONGEST_LINE), meter).await;
        found.or_else(|| not_taken_back(bad))
    }

    async fn point(&self, bad: &BadMove<'_>, tells: impl Fn(&Gain) -> bool, meter: &Meter) -> Option<Finding> {
        let loss = self.loss.as_ref().filter(|gain| tells(gain));
        let miss = self.miss.as_ref().filter(|gain| tells(gain));
        match (loss, miss) {
            (Some(loss), Some(miss)) if miss.amount > loss.amount => self.missed(bad, &miss.line),
            (Some(loss), _) => self.lost(bad, &loss.line, meter).await,
            (None, Some(miss)) => self.missed(bad, &miss.line),
            (None, None) => None,
        }
    }

    async fn lost(&self, bad: &BadMove<'_>, line: &Line, meter: &Meter) -> Option<Finding> {
        let spoils = line.spoils(bad.step.capture());
        let mut finding = Finding { spoils, ..bad.finding(Lapse::LosesMaterial, Diagnosis::AsShown, line)? };
        if wins_at_once(line, self.paid) {
            let diagram = bad.after.diagram();
            let is_taken_back = bad.step.is_capture() && line.steps[0].to() == bad.step.to();
            finding.diagnosis =
                if is_taken_back { Diagnosis::GuardedCapture } else { Diagnosis::Loose(looseness(bad, line)) };
            finding.themes = vec![Theme::HangingPiece];
            finding.overlooked = behind_capture(&diagram, finding.shown);
            // Whoever could see the piece attacked by XiangQi's rules too has miscounted.
            let is_miscount =
                is_seen_in_xiangqi(&diagram, finding.shown.to) && !eyes::of_path(&diagram, finding.shown).is_empty();
            finding.blamed = if is_miscount { None } else { bad.blame(finding.overlooked) };
            return Some(finding);
        }
        name_the_tactic(&mut finding, line);
        if !finding.themes.is_empty() {
            return Some(finding);
        }
        finding.slow_habit = bad.slow_habit();
        if let Some(ply) = unanswered_capture(line)
            && !bad.follows_the_best_move_too(line.steps[ply])
        {
            // In a lost position an engine may not bother to take back. That is no loss of material.
            let (recapture, themes) = failed_recapture(line, ply, meter).await?;
            finding.failed_recapture = Some(recapture);
            finding.diagnosis = themes.first().map_or(Diagnosis::AsShown, |&theme| Diagnosis::Tactic(theme));
            finding.themes = themes;
            // One variation is enough to follow.
            if ply + 1 < line.steps.len() {
                finding.line.truncate(ply + 1);
                finding.spoils = Spoils::default();
            }
        }
        Some(finding)
    }

    fn missed(&self, bad: &BadMove<'_>, line: &Line) -> Option<Finding> {
        let spoils = line.spoils(None);
        let mut finding = Finding { spoils, ..bad.finding(Lapse::MissesCapture, Diagnosis::AsShown, line)? };
        if takes_back(bad.evaluated.game, line.steps[0]) && wins_at_once(line, 0) {
            finding.diagnosis = Diagnosis::NotTakenBack;
        }
        if wins_at_once(line, 0) {
            let diagram = bad.evaluated.before().diagram();
            finding.themes = vec![Theme::HangingPiece];
            finding.overlooked = eyes::of_path(&diagram, finding.shown);
            let is_seen = is_seen_in_xiangqi(&diagram, finding.shown.to);
            finding.blamed = if is_seen { None } else { bad.blame(finding.overlooked) };
            return Some(finding);
        }
        name_the_tactic(&mut finding, line);
        Some(finding)
    }
}

/// The best move takes back a piece, and the move's own line does not, whatever it gets instead.
fn not_taken_back(bad: &BadMove<'_>) -> Option<Finding> {
    let best = bad.best_line.steps[0];
    let own_moves = [bad.step].into_iter().chain(bad.punishment.steps.iter().copied().skip(1).step_by(2));
    let is_put_off = own_moves.take(2).any(|step| step.to() == best.to());
    if !takes_back(bad.evaluated.game, best) || best.capture() == Some(Role::Pawn) || is_put_off {
        return None;
    }
    bad.finding(Lapse::MissesCapture, Diagnosis::NotTakenBack, &bad.best_line.clone().cut(1))
}

/// Whether `step` takes the piece that has just taken one of about its worth.
pub(super) fn takes_back(game: &Game, step: Move) -> bool {
    let Some((Position::Fide(earlier), last)) = game.plies().next_back() else { return false };
    let Some(last) = earlier.tree_move(last) else { return false };
    let is_even = |taken: Role| step.capture().is_some_and(|captor| worth(captor) <= worth(taken));
    last.to() == step.to() && last.capture().is_some_and(is_even)
}

/// Of a line whose first move takes something with profit.
fn looseness(bad: &BadMove<'_>, line: &Line) -> Looseness {
    let capture = line.steps[0];
    let at = capture.to();
    let before = bad.best_line.board(0);
    let after = line.board(0);
    if at != bad.step.to() && !capture.is_en_passant() && !bad.step.is_castle() {
        if capture.from().is_some_and(|from| !before.attacks_from(from).contains(at)) {
            return Looseness::LineOpened;
        }
        if at_stake(before, at) > 0 {
            return Looseness::LeftAttacked;
        }
        let guarded = bad.step.from().is_some_and(|from| before.attacks_from(from).contains(at));
        if guarded && !after.attacks_from(bad.step.to()).contains(at) {
            return Looseness::GuardLeft;
        }
    }
    let taken = line.board(1);
    if taken.attacks_to(at, !line.attacker(), taken.occupied()).is_empty() {
        Looseness::Unguarded
    } else if capture.capture().is_some_and(|victim| worth(capture.role()) < worth(victim)) {
        Looseness::ToALesserPiece
    } else {
        Looseness::Outnumbered
    }
}

/// A piece that can simply be taken is what a learner must see, though the engine may prefer a subtler way, or give some of
/// it back later. The capture must hold up, must not come after the best move too, and must not be answered in kind.
async fn plain_capture(bad: &BadMove<'_>, paid: i32, best_line: &Line, meter: &Meter) -> Option<Gain> {
    let tree = &bad.punishment.positions[0];
    let net = |step: Move| gain(tree.board(), step) - paid;
    let after_best = &bad.best_line.positions[1];
    let falls_either_way = |step: Move| {
        if step.capture() == Some(Role::Pawn) {
            after_best.legal_moves().contains(&step) && gain(after_best.board(), step) > 0
        } else {
            bad.follows_the_best_move_too(step) || best_line.won() <= -net(step)
        }
    };
    let is_plain = |&step: &Move| step.is_capture() && net(step) >= PAWN && !falls_either_way(step);
    let diagram = bad.after.diagram();
    let is_familiar = |step: Move| eyes::of_path(&diagram, Fide::plain(step)).is_empty();
    let mut captures: Vec<Move> = tree.legal_moves().into_iter().filter(is_plain).collect();
    // A way that XiangQi allows too comes first, since then no habit is to blame.
    captures.sort_by_key(|&step| (Reverse(net(step)), !is_familiar(step), step.role()));
    for capture in captures.into_iter().take(CAPTURES_TRIED) {
        let Some(line) = unanswered_exchange(bad, capture, net(capture)) else { continue };
        let is_the_engines = bad.punishment.steps.first() == Some(&capture);
        let cost = if is_the_engines { bad.evaluated.cost() } else { cost_of(bad, capture, meter).await? };
        if cost >= net(capture) / 2 && cost >= bad.evaluated.cost().min(2 * net(capture)) * 2 / 3 {
            return Some(Gain { line, amount: net(capture) });
        }
    }
    None
}

/// The exchange that a capture starts, unless the mover can take as much elsewhere.
fn unanswered_exchange(bad: &BadMove<'_>, capture: Move, net: i32) -> Option<Line> {
    let mut line = bad.punishment.clone().cut(0);
    line.push(capture);
    let takes_as_much = |step: &Move| {
        let gain = gain(line.board(1), *step);
        let is_as_dear = step.capture().map(worth) >= capture.capture().map(worth);
        step.to() != capture.to() && (gain >= net || (gain > 0 && is_as_dear))
    };
    if line.end().legal_moves().iter().any(takes_as_much) {
        return None;
    }
    while let Some(recapture) = best_recapture(line.end(), capture.to()) {
        line.push(recapture);
    }
    Some(line)
}

fn best_recapture(tree: &Fide, at: Square) -> Option<Move> {
    let recaptures = tree.legal_moves().into_iter().filter(|&step| step.to() == at && gain(tree.board(), step) > 0);
    recaptures.max_by_key(|&step| gain(tree.board(), step))
}

/// What the move costs if this is the reply, by our own search.
async fn cost_of(bad: &BadMove<'_>, reply: Move, meter: &Meter) -> Option<i32> {
    let is_reply = |mv| mv == Fide::plain(reply);
    let game = Game::new(bad.after.clone());
    let found = think_among(&game, &is_reply, Plan::strongest(CHECK_NODES), meter, &mut |_| {}).await?;
    Some(on_stockfish_scale(found.score) + bad.evaluated.evaluation.capped_score())
}

/// The ply at which a piece that seems guarded is taken, and its captor is not.
fn unanswered_capture(line: &Line) -> Option<usize> {
    let is_left_unanswered = |&ply: &usize| {
        let step = line.steps[ply];
        let is_answered = line.steps.get(ply + 1).is_some_and(|next| next.to() == step.to());
        let may_be_answered = line.positions[ply + 1].legal_moves().iter().any(|reply| reply.to() == step.to());
        step.is_capture() && !is_answered && may_be_answered && gain(line.board(ply), step) <= 0
    };
    (0..line.steps.len()).step_by(2).find(is_left_unanswered)
}

/// A learner who sees that asks why not. With the answer come its themes.
async fn failed_recapture(line: &Line, ply: usize, meter: &Meter) -> Option<(FailedRecapture, Vec<Theme>)> {
    let tree = &line.positions[ply + 1];
    let recaptures = tree.legal_moves().into_iter().filter(|step| step.to() == line.steps[ply].to());
    let recapture = recaptures.min_by_key(|step| step.role())?;
    let after = Position::Fide(tree.after(recapture));
    let best = think(&Game::new(after.clone()), Plan::strongest(CHECK_NODES), meter).await?;
    let found = Line::new(&after, &best.line)?;
    let is_mate = mate_distance(best.score).is_some_and(|moves| (1..=LONGEST_MATE_AFTER_A_RECAPTURE).contains(&moves));
    let (refutation, themes) = if is_mate {
        let themes = expected_themes(&found).into_iter().filter(|&theme| theme == Theme::BackRankMate).collect();
        (found, themes)
    } else {
        let gain = found
            .played_out()
            .to_its_gain(0)
            .filter(|gain| gain.steps.len() <= SHORT_LINE && gain.spoils(None) != Spoils::default())?;
        (gain, Vec::new())
    };
    let moves = [vec![Fide::plain(recapture)], refutation.moves()].concat();
    Some((FailedRecapture { position: Position::Fide(tree.clone()), line: moves, is_mate }, themes))
}
