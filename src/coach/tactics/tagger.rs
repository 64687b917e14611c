//! Tests a whole line for each theme.

use super::combination::Combination;
use super::first_move::FirstMove;
use super::pieces::{attackers, is_pinned};
use crate::coach::line::{Line, PAWN, threatens_mate};
use crate::coach::theme::Theme;
use crate::rules::Tree;
use crate::rules::fide::exchange::{at_stake, gain, worth};
use shakmaty::{Bitboard, Board, Color, Move, Rank, Role, attacks};
use strum::VariantArray;

/// How many of the attacker's moves may begin a combination.
const COMBINATIONS_IN_AN_EXPECTED_LINE: usize = 2;
const COMBINATIONS_IN_A_PUZZLE: usize = 8;

/// Of a line that a search expects. Its defender may give up something else, so what the first move threatens counts.
pub fn expected_themes(line: &Line) -> Vec<Theme> {
    Tagger::new(line, LineOrigin::Search).themes()
}

/// Of a line that ends as it wins material: the ideas by which it does, the one that explains best first.
pub fn needed_themes(line: &Line) -> Vec<Theme> {
    let mut tagger = Tagger::new(line, LineOrigin::Search);
    tagger.first_move.take_if(|first_move| !first_move.is_cashed_in());
    // What follows is not needed once the first move has made the threat, or the second the gain.
    let is_won_early = line.steps.len() > 4 && line.won_by(4) >= 2 * PAWN;
    if is_won_early || !threatened_themes(line).is_empty() {
        tagger.combinations.truncate(1);
    }
    let mut themes = tagger.themes();
    themes.retain(|theme| theme.is_named() && !matches!(theme, Theme::HangingPiece | Theme::Sacrifice));
    if themes.contains(&Theme::Promotion) {
        return vec![Theme::Promotion];
    }
    themes
}

/// Of all that may pass in a mating line, the mate needs only these.
pub fn mating_themes(line: &Line) -> Vec<Theme> {
    let mut themes = expected_themes(line);
    themes.retain(|theme| matches!(theme, Theme::BackRankMate | Theme::MateIn1 | Theme::MateIn2 | Theme::MateIn3));
    themes
}

/// Those that a line's first move makes on the board, if the line goes on to cash them in.
pub fn threatened_themes(line: &Line) -> Vec<Theme> {
    let Some(first_move) = FirstMove::of(line).filter(FirstMove::is_cashed_in) else { return Vec::new() };
    let tests = [
        (Theme::DiscoveredAttack, first_move.discovers()),
        (Theme::Fork, first_move.forks()),
        (Theme::Skewer, first_move.skewers()),
        (Theme::Pin, first_move.pins()),
        (Theme::TrappedPiece, first_move.traps()),
    ];
    tests.into_iter().filter(|&(_, holds)| holds).map(|(theme, _)| theme).collect()
}

/// Of a puzzle's line, which shows its ideas at work.
pub fn puzzle_themes(line: &Line) -> Vec<Theme> {
    Tagger::new(line, LineOrigin::Puzzle).themes()
}

#[derive(Clone, Copy, PartialEq)]
enum LineOrigin {
    Search,
    Puzzle,
}

struct Tagger<'a> {
    line: &'a Line,
    origin: LineOrigin,
    mates: bool,
    combinations: Vec<Combination<'a>>,
    /// Only of an expected line that does not mate.
    first_move: Option<FirstMove<'a>>,
}

impl<'a> Tagger<'a> {
    fn new(line: &'a Line, origin: LineOrigin) -> Tagger<'a> {
        let most = match origin {
            LineOrigin::Search => COMBINATIONS_IN_AN_EXPECTED_LINE,
            LineOrigin::Puzzle => COMBINATIONS_IN_A_PUZZLE,
        };
        let combinations = (0..most).map_while(|index| Combination::at(line, 2 * index)).collect();
        let mates = line.end().in_check() && line.end().legal_moves().is_empty();
        let first_move = if origin == LineOrigin::Search && !mates { FirstMove::of(line) } else { None };
        Tagger { line, origin, mates, combinations, first_move }
    }

    fn themes(&self) -> Vec<Theme> {
        Theme::VARIANTS.iter().copied().filter(|&theme| self.shows(theme)).collect()
    }

    fn shows(&self, theme: Theme) -> bool {
        let line = self.line;
        let plies = line.steps.len();
        let is_expected = self.origin == LineOrigin::Search;
        match theme {
            Theme::BackRankMate => self.mates && is_back_rank(line),
            Theme::MateIn1 => self.mates && plies == 1,
            Theme::MateIn2 => self.mates && plies == 3,
            Theme::MateIn3 => self.mates && plies == 5,
            Theme::DiscoveredAttack => {
                self.in_a_combination(Combination::discovers)
                    || (!is_expected && self.in_a_combination(Combination::opens_check))
                    || self.in_first_move(FirstMove::discovers)
            }
            Theme::Fork => {
                self.in_a_combination(|combination| {
                    combination.forks() && (!is_expected || combination.forks_plainly())
                }) || self.in_first_move(FirstMove::forks)
            }
            Theme::Skewer => self.in_a_combination(Combination::skewers) || self.in_first_move(FirstMove::skewers),
            Theme::Pin => self.uses_a_pin() || self.in_first_move(FirstMove::pins),
            Theme::TrappedPiece => self.in_a_combination(Combination::traps) || self.in_first_move(FirstMove::traps),
            Theme::CapturingDefender => self.in_a_combination(|combination| {
                combination.takes_the_guard() && (is_expected || combination.takes_the_only_guard())
            }),
            Theme::Attraction => self.in_a_combination(|combination| {
                combination.attracts() && (!is_expected || combination.gives_up_material())
            }),
            Theme::Deflection => self.in_a_combination(Combination::deflects),
            Theme::Intermezzo => self.combinations.first().is_some_and(Combination::comes_between),
            Theme::Promotion => promotes(line),
            Theme::AdvancedPawn => runs_a_pawn(line) && !promotes(line),
            Theme::ExposedKing => !self.mates && harries_the_king(line),
            Theme::HangingPiece => !self.mates && line.takes_at_once() && (is_expected || keeps_a_loose_piece(line)),
            Theme::Sacrifice => sacrifices(line),
            Theme::DefensiveMove => false,
        }
    }

    fn in_a_combination(&self, test: impl Fn(&Combination<'a>) -> bool) -> bool {
        self.combinations.iter().any(test)
    }

    fn in_first_move(&self, test: impl Fn(&FirstMove<'a>) -> bool) -> bool {
        self.first_move.as_ref().is_some_and(test)
    }

    fn uses_a_pin(&self) -> bool {
        let line = self.line;
        let plies = line.steps.len();
        match self.origin {
            LineOrigin::Search => [0, 2, 4].into_iter().any(|ply| ply < plies && wins_by_a_pin(line, ply)),
            LineOrigin::Puzzle => {
                (1..=plies).step_by(2).any(|ply| a_pin_to_the_king_tells(line.board(ply), !line.attacker()))
            }
        }
    }
}

fn attacker_moves(line: &Line) -> impl Iterator<Item = Move> {
    line.steps.iter().copied().step_by(2)
}

fn promotes(line: &Line) -> bool {
    attacker_moves(line).any(|step| step.is_promotion())
}

/// The attacker pushes a pawn to the sixth rank or beyond, twice.
fn runs_a_pawn(line: &Line) -> bool {
    let is_far_push = |step: &Move| {
        step.role() == Role::Pawn
            && !step.is_capture()
            && line.attacker().relative_rank(step.to().rank()) >= Rank::Sixth
    };
    attacker_moves(line).filter(is_far_push).count() >= 2
}

/// Two of the attacker's first three moves check, or one of the first two threatens mate. A trade of queens is no attack.
pub fn harries_the_king(line: &Line) -> bool {
    let after_first_moves = || line.positions.iter().skip(1).step_by(2);
    let checks = after_first_moves().take(3).filter(|position| position.in_check()).count();
    let queens_taken = line.steps.iter().take(3).filter(|step| step.capture() == Some(Role::Queen)).count();
    (checks >= 2 && queens_taken < 2) || after_first_moves().take(2).any(threatens_mate)
}

/// The attacker is two pawns or more down before a move, and still down after it.
fn sacrifices(line: &Line) -> bool {
    (2..line.steps.len()).step_by(2).any(|ply| line.won_by(ply) <= -2 * PAWN && line.won_by(ply + 1) < 0)
}

fn is_back_rank(line: &Line) -> bool {
    let board = line.end().board();
    let victim = !line.attacker();
    let Some(king) = board.king_of(victim) else { return false };
    let rank = Bitboard::from_rank(king.rank());
    let ahead = attacks::king_attacks(king) & !rank;
    king.rank() == victim.backrank()
        && ahead.is_subset(board.by_color(victim))
        && (attackers(board, king, !victim) & rank).any()
}

/// The capture at this ply takes a piece that could not run, or one whose guards cannot take back.
fn wins_by_a_pin(line: &Line, ply: usize) -> bool {
    let step = line.steps[ply];
    let after = line.board(ply + 1);
    let guards = attackers(after, step.to(), !line.attacker());
    let is_unanswered = line.steps.get(ply + 1).is_none_or(|next| next.to() != step.to());
    let guards_are_pinned = guards.any() && guards.into_iter().all(|guard| is_pinned(after, guard, Some(step.to())));
    let could_not_run = ply >= 2
        && step.capture() > Some(Role::Pawn)
        && line.steps[ply - 1].to() != step.to()
        && at_stake(line.board(ply - 1), step.to()) > 0
        && is_pinned(line.board(ply - 1), step.to(), None);
    step.is_capture() && (could_not_run || (guards_are_pinned && is_unanswered && gain(line.board(ply), step) <= 0))
}

/// A piece that is pinned to its king cannot take what it attacks, or cannot run from the piece that pins it.
fn a_pin_to_the_king_tells(board: &Board, victim: Color) -> bool {
    let Some(king) = board.king_of(victim) else { return false };
    let is_loose = |at| board.color_at(at).is_some_and(|owner| attackers(board, at, owner).is_empty());
    let price = |at| board.role_at(at).map_or(0, worth);
    (board.by_color(victim) & attacks::queen_attacks(king, board.occupied())).into_iter().any(|at| {
        let ray = attacks::ray(king, at);
        let pinners =
            board.attacks_to(king, !victim, board.occupied().without(at)) & attackers(board, at, !victim) & ray;
        let spared = board.attacks_from(at) & board.by_color(!victim) & !ray;
        let is_caught =
            |pinner| price(at) > price(pinner) || (is_loose(at) && !board.attacks_from(at).contains(pinner));
        pinners.any()
            && (spared.into_iter().any(|target| price(target) > price(at) || is_loose(target))
                || pinners.into_iter().any(is_caught))
    })
}

/// The first move takes a piece that nothing guards, is no mere recapture, and the line does not give it back.
fn keeps_a_loose_piece(line: &Line) -> bool {
    let step = line.steps[0];
    let board = line.board(0);
    let army = |color| {
        (board.by_color(color) & !board.kings()).into_iter().filter_map(|at| board.role_at(at)).map(worth).sum::<i32>()
    };
    step.capture() > Some(Role::Pawn)
        && attackers(line.board(1), step.to(), !line.attacker()).is_empty()
        && army(line.attacker()) - army(!line.attacker()) + line.won_by(1) >= 2 * PAWN
        && line.won_by(line.steps.len().min(3)) >= line.won_by(1)
}
