//! The named patterns of a FIDE mate. Most have a twin in XiangQi.

use crate::rules::{Anatomy, Diagram, Game, Role, Rules, Square};

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum MatePattern {
    Smothered,
    BackRank,
    Ladder,
    KingAndRook,
    Opera,
    Anastasia,
    Arabian,
    Hook,
    TwoPawns,
    Discovered,
    Boden,
}

impl MatePattern {
    /// Of a game that has ended in mate.
    pub fn of(game: &Game) -> Option<MatePattern> {
        let end = game.position().diagram();
        let last = game.last_move()?;
        if !game.position().is_mated() || end.rules != Rules::Fide {
            return None;
        }
        let mate = Anatomy::of(&end)?;
        let is_castling = end.role_at(last.to) == Some(Role::General) && last.from.distance(last.to) == 2;
        match mate.checkers[..] {
            [by] if by == last.to || is_castling => MatePattern::of_single_check(&end, &mate, by),
            _ => Some(MatePattern::Discovered),
        }
    }

    fn of_single_check(end: &Diagram, mate: &Anatomy, by: Square) -> Option<MatePattern> {
        use Role::*;
        let king = mate.general;
        let victim = end.turn;
        let helpers = helpers_of(end, mate, by);
        let backers = end.attackers(by, !victim);
        let on_edge_file = matches!(king.file(), 0 | 7);
        let on_edge_rank = matches!(king.rank(), 0 | 7);
        let along_rank = on_edge_rank && by.rank() == king.rank();
        let along_file = on_edge_file && by.file() == king.file();
        let is_near = by.distance(king) == 1;
        let is_along_edge_from_afar = (along_rank || along_file) && !is_near;
        let is_at_home = king.advance(Rules::Fide, victim) == 0;
        let is_hemmed_in = mate.flights.len() < king.neighbours(Rules::Fide).count();

        let is = |at: Square, role: Role| end.role_at(at) == Some(role);
        let only_helper = |role: Role| matches!(helpers[..], [at] if is(at, role));
        let is_backed_by_only = |role: Role| only_helper(role) && backers.contains(&helpers[0]);
        let holds_next_line = |at: Square| {
            let (files, ranks) = king.offset_to(at);
            let offset = if along_rank { ranks } else { files };
            (is(at, Chariot) || is(at, Adviser)) && offset.abs() == 1
        };
        let is_hooked =
            |at: Square| is(at, Horse) && end.attackers(at, !victim).into_iter().any(|guard| is(guard, Soldier));
        let is_helped_by_pawns =
            helpers.iter().any(|&at| is(at, Soldier)) && helpers.iter().all(|&at| is(at, Soldier) || is(at, General));
        let is_across_the_king = |at: Square| (by.file() - king.file()) * (at.file() - king.file()) < 0;

        Some(match end.role_at(by)? {
            Horse if mate.flights.is_empty() => MatePattern::Smothered,
            Chariot | Adviser if along_rank && is_at_home && helpers.is_empty() => MatePattern::BackRank,
            Chariot if is_near && on_edge_file && on_edge_rank && is_backed_by_only(Horse) => MatePattern::Arabian,
            Chariot if is_near && backers.iter().any(|&at| is_hooked(at)) => MatePattern::Hook,
            Chariot if is_near && along_rank && is_backed_by_only(Elephant) => MatePattern::Opera,
            Chariot | Adviser if along_file && !is_near && only_helper(Horse) && is_hemmed_in => MatePattern::Anastasia,
            Chariot if is_along_edge_from_afar && only_helper(General) => MatePattern::KingAndRook,
            Chariot | Adviser if is_along_edge_from_afar && matches!(helpers[..], [at] if holds_next_line(at)) => {
                MatePattern::Ladder
            }
            Soldier if is_helped_by_pawns => MatePattern::TwoPawns,
            Elephant if only_helper(Elephant) && is_across_the_king(helpers[0]) => MatePattern::Boden,
            _ => return None,
        })
    }
}

/// The pieces without which the king could take the checker or step away. A queen counts only where nothing else guards.
fn helpers_of(end: &Diagram, mate: &Anatomy, checker: Square) -> Vec<Square> {
    let mut helpers = Vec::new();
    for (_, guards) in &mate.flights {
        if !guards.contains(&checker)
            && let Some(guard) = guards.iter().copied().min_by_key(|&at| end.role_at(at) == Some(Role::Adviser))
        {
            helpers.push(guard);
        }
    }
    helpers.sort();
    helpers.dedup();
    helpers
}

#[cfg(test)]
mod tests {
    use super::MatePattern::{self, *};
    use crate::testing::{game, position};

    #[test]
    fn each_pattern_is_known_in_its_textbook_picture() {
        for (start, mate, pattern) in [
            ("6rk/6pp/8/6N1/8/8/8/K7 w", "Nf7", Some(Smothered)),
            ("6k1/5ppp/8/8/8/8/8/KR6 w", "Rb8", Some(BackRank)),
            ("6k1/R7/8/8/8/8/8/KR6 w", "Rb8", Some(Ladder)),
            ("6k1/8/6K1/8/8/8/8/1R6 w", "Rb8", Some(KingAndRook)),
            ("4kb2/5p2/8/6B1/8/8/8/K2R4 w", "Rd8", Some(Opera)),
            ("8/4N1pk/8/8/8/3R4/8/K7 w", "Rh3", Some(Anastasia)),
            ("7k/R7/5N2/8/8/8/8/K7 w", "Rh7", Some(Arabian)),
            ("R7/4kp2/5N2/4P3/8/8/8/K7 w", "Re8", Some(Hook)),
            ("6nk/7p/5PP1/8/8/8/8/K7 w", "Ka2", None),
            ("4k3/4P3/3PK3/8/8/8/8/8 w", "d7", Some(TwoPawns)),
            ("6bk/7p/8/8/8/2N5/1B6/K7 w", "Nd5", Some(Discovered)),
            ("2kr4/3p4/8/8/5B2/8/4B3/K7 w", "Ba6", Some(Boden)),
            ("4k3/7Q/4K3/8/8/8/8/8 w", "Qe7", None),
        ] {
            assert_eq!(MatePattern::of(&game(position(start), mate)), pattern, "{start}");
        }
    }
}
