//! The rules of both games, and the fast generators held against the plain geometry.

use super::*;
use crate::notation::fen;
use crate::testing::{corpus, game, mv, position, random_game};

fn square(rules: Rules, name: &str) -> Square {
    Square::parse(rules, name).unwrap()
}

fn refusal(text: &str, from: &str, to: &str) -> Refusal {
    let position = position(text);
    position.play(Move::new(square(position.rules(), from), square(position.rules(), to))).unwrap_err()
}

#[test]
fn diagram_and_position_agree_on_every_from_to_pair() {
    for rules in [Rules::Fide, Rules::Xiangqi] {
        for seed in 0..12 {
            for (position, _) in random_game(rules, seed, 200).plies() {
                assert_diagram_agrees(position);
            }
        }
    }
}

fn assert_diagram_agrees(position: &Position) {
    let diagram = position.diagram();
    let mut slow = Vec::new();
    for from in diagram.army(diagram.turn) {
        for to in Square::all(diagram.rules) {
            let tried = diagram.plain_move(from, to);
            let is_allowed = diagram.allows(tried).is_ok();
            assert_eq!(position.after(tried).is_some(), is_allowed);
            if is_allowed {
                slow.push(tried);
            }
        }
    }
    let mut fast = position.moves();
    fast.retain(|mv| matches!(mv.promotion, None | Some(Role::Adviser)));
    fast.sort();
    assert_eq!(slow, fast, "{}", fen::write(position));
}

#[test]
fn the_fast_tests_for_check_and_mate_agree_with_playing_the_move() {
    fn agree<T: Tree>(tree: &T) -> bool {
        let checks = tree.gives_check_fn();
        let steps = tree.legal_moves();
        assert!(steps.iter().all(|&step| checks(step) == tree.after(step).in_check()));
        let mates = steps
            .iter()
            .map(|&step| tree.after(step))
            .any(|next| next.legal_moves().is_empty() && next.no_move_loses());
        assert_eq!(tree.has_mate_in_one(), mates);
        mates
    }
    let mut mates = 0;
    for seed in 0..400_u64 {
        let rules = if seed.is_multiple_of(20) { Rules::Xiangqi } else { Rules::Fide };
        for (position, _) in random_game(rules, seed, 300).plies() {
            if on_tree!(position, tree => agree(tree)) {
                mates += 1;
            }
        }
    }
    assert!(mates > 500);
}

#[test]
fn both_starting_positions_have_their_known_counts() {
    assert_eq!(Position::start(Rules::Fide).perft(4), 197_281);
    assert_eq!(Position::start(Rules::Xiangqi).perft(4), 3_290_240);
}

#[test]
fn a_refusal_names_the_piece_behind_it() {
    let fide = |name| square(Rules::Fide, name);
    let xiangqi = |name| square(Rules::Xiangqi, name);
    let start = fen::write(&Position::start(Rules::Xiangqi));
    for (found, expected) in [
        (refusal(&start, "b0", "d1"), Refusal::Leg(xiangqi("c0"))),
        (refusal(&start, "a3", "b3"), Refusal::SoldierSideways),
        (refusal(&start, "b2", "b7"), Refusal::Screens(0)),
        (refusal("4k4/9/9/9/9/2B6/3p5/9/9/3K5 w", "c4", "e2"), Refusal::Eye(xiangqi("d3"))),
        (refusal("4k4/9/9/9/9/2B6/9/9/9/3K5 w", "c4", "e6"), Refusal::River),
        (refusal("4k4/9/9/9/9/9/9/9/9/3K5 w", "d0", "e0"), Refusal::GeneralsFacing(xiangqi("e9"))),
        (refusal("4k4/9/9/9/9/9/9/9/9/3K5 w", "d0", "c0"), Refusal::Palace(Role::General)),
        (refusal("4r2k/8/8/8/8/8/4N3/4K3 w", "e2", "c3"), Refusal::Pinned(fide("e8"))),
        (refusal("4kr2/8/8/8/8/8/8/4K2R w K", "e1", "g1"), Refusal::Castling(CastlingBar::Crosses(fide("f8")))),
        (refusal("4k1r1/8/8/8/8/8/8/4K2R w K", "e1", "g1"), Refusal::Castling(CastlingBar::Lands(fide("g8")))),
        (refusal("4k3/8/8/8/8/8/8/4K2R w -", "e1", "g1"), Refusal::Castling(CastlingBar::Moved)),
        (refusal("4k3/8/8/3pP3/8/8/8/4K3 w", "e5", "d6"), Refusal::EnPassantExpired),
        (refusal("r3k3/8/8/8/P7/8/8/R3K3 w", "a1", "a8"), Refusal::OverScreen(fide("a4"))),
        (refusal("4k3/8/8/8/8/8/8/4K3 w", "e8", "e7"), Refusal::NotYourTurn),
    ] {
        assert_eq!(found, expected);
    }
}

#[test]
fn a_pinned_knight_still_guards_its_squares() {
    assert_eq!(refusal("4k3/4n3/8/8/4K3/8/8/4R3 w", "e4", "d5"), Refusal::IntoCheck(square(Rules::Fide, "e7")));
}

#[test]
fn a_try_names_the_differences_that_bear_on_it() {
    use Difference::*;
    for (text, played, expected) in [
        ("4k3/8/8/8/8/8/PPP5/1N2K3 w", "b1c3", vec![HorseLeg]),
        ("4k3/8/8/8/8/8/8/1N2K3 w", "b1c3", vec![]),
        ("k7/8/8/8/8/8/8/3QK3 w", "d1d7", vec![AdviserLines, AdviserRange, AdviserPalace]),
        ("k7/8/8/8/8/8/8/2B1K3 w", "c1e3", vec![]),
        ("k7/8/8/8/8/8/8/2B1K3 w", "c1h6", vec![ElephantRange, ElephantRiver]),
        ("k7/8/8/8/8/8/8/6K1 w", "g1h1", vec![]),
        ("2k5/8/8/8/8/8/8/3K4 w", "d1c2", vec![GeneralDiagonal, GeneralPalace, FacingGenerals]),
        ("k7/8/8/4P3/8/8/8/4K3 w", "e5d5", vec![SoldierSideways]),
        ("k7/8/4p3/4P3/8/8/8/4K3 w", "e5e6", vec![SoldierCapture]),
        ("1k6/8/8/8/8/5n2/R7/4K3 w", "a2f2", vec![HorseLeg]),
    ] {
        let tried = Move::new(square(Rules::Fide, &played[..2]), square(Rules::Fide, &played[2..]));
        assert_eq!(eyes::of_try(&position(text).diagram(), tried), expected.into(), "{played}");
    }
}

#[test]
fn contrast_counts_legs_but_not_edges() {
    let xiangqi = fen::diagram("9/9/9/9/1p7/1N7/9/9/9/9").unwrap();
    let fide = fen::diagram("8/8/8/3p4/3N4/8/8/8").unwrap();
    let contrast = Contrast::of(&xiangqi, square(Rules::Xiangqi, "b4"), &fide, square(Rules::Fide, "d4"));
    assert_eq!(contrast.shared.len(), 4);
    assert_eq!(contrast.gained.len(), 2);
    assert_eq!(contrast.lost.len(), 0);
    assert_eq!(contrast.fide_edge.len(), 2);
    assert_eq!(contrast.stoppers, [square(Rules::Xiangqi, "b5")]);
}

#[test]
fn a_chase_loses_only_when_the_piece_is_undefended_or_a_chariot() {
    let status = |text, cycle: &str| game(position(text), &[cycle; 2].join(" ")).status();
    let by_chariot = "a1b1 b7a7 b1a1 a7b7";
    assert_eq!(status("4k4/9/1c7/9/9/9/9/9/R8/3K5 w", by_chariot), Status::PerpetualChaseLoss(Side::Black));
    assert_eq!(status("4k4/9/1c6r/9/9/9/9/9/R8/3K5 w", by_chariot), Status::RepetitionDraw);
    assert_eq!(status("4k4/9/1r7/9/9/9/9/9/R8/3K5 w", by_chariot), Status::RepetitionDraw);
    assert_eq!(status("4k4/9/1r6r/9/PP7/9/9/9/C8/3K5 w", by_chariot), Status::PerpetualChaseLoss(Side::Black));
}

#[test]
fn a_pinned_piece_can_be_chased_and_answering_a_check_is_no_chase() {
    let status = |text, cycle: &str| game(position(text), &[cycle; 2].join(" ")).status();
    let lost = Status::PerpetualChaseLoss(Side::Black);
    assert_eq!(status("4k4/9/4c4/R8/9/9/9/9/9/4K4 w", "a6a7 e7e6 a7a6 e6e7"), lost);
    assert_eq!(status("3k5/9/9/9/9/9/7n1/9/5R3/4K4 w", "f1f3 h3g1 f3f1 g1h3"), lost);
    assert_eq!(status("4k4/5nR2/9/6R2/9/9/9/2c1C4/5K3/9 w", "g8g9 e9e8 g9g8 e8e9"), Status::RepetitionDraw);
}

#[test]
fn live_play_stops_at_an_ending_and_a_record_plays_on() {
    let mut game = Game::new(position("4k3/8/8/8/8/8/8/1N2K3 w"));
    let step = mv(game.position(), "Nc3");
    assert_eq!(game.status(), Status::DeadPosition);
    assert_eq!(game.play(step), Err(Refusal::GameOver));
    assert!(game.replay(step) && game.replay(Move::NULL));
}

#[test]
fn locked_pawns_are_dead_only_while_no_king_can_get_through() {
    let status = |text| Game::new(position(text)).status();
    assert_eq!(status("4k3/8/8/p2p2p1/P2P2P1/8/8/4K3 w"), Status::DeadPosition);
    assert_eq!(status("4k3/8/8/p2p4/P2P4/8/8/4K3 w"), Status::Ongoing);
}

/// Counts above ten million are checked when `XINGHUA_DEEP` is set.
#[test]
#[ignore = "needs XINGHUA_CORPUS"]
fn corpus_perft_counts_match() {
    let most = if std::env::var_os("XINGHUA_DEEP").is_some() { u64::MAX } else { 10_000_000 };
    let mut checked = 0;
    let files = ["perft/ethereal-standard.epd", "perft/xiangqi-transcribed.epd"]
        .map(|name| std::fs::read_to_string(corpus(name)).unwrap());
    for line in files.iter().flat_map(|file| file.lines()) {
        let mut fields = line.split(';');
        let start = position(fields.next().unwrap());
        for (depth, count) in fields.filter_map(|field| field.trim()[1..].split_once(' ')) {
            if count.parse::<u64>().unwrap() <= most {
                assert_eq!(start.perft(depth.parse().unwrap()).to_string(), count, "{line}");
                checked += 1;
            }
        }
    }
    println!("{checked} perft counts");
    assert!(checked > 700);
}

#[test]
#[ignore = "needs XINGHUA_CORPUS"]
fn corpus_no_live_position_is_called_dead() {
    let mut found = 0;
    let mut refused = 0;
    let vectors = std::fs::read_to_string(corpus("dead-positions/test-vector.txt")).unwrap();
    for line in vectors.lines().filter(|line| line.contains('/') && !line.starts_with('#')) {
        let Ok(position) = fen::position(&line[3..]) else {
            refused += 1;
            continue;
        };
        let dead = matches!(Game::new(position.clone()).status(), Status::DeadPosition | Status::Stalemate);
        assert!(!dead || line.starts_with("--"), "{line}");
        assert!(
            Side::BOTH.iter().zip(line.chars()).all(|(&side, may_win)| may_win == '-' || position.could_win(side)),
            "{line}"
        );
        found += usize::from(dead);
    }
    println!("{found} dead positions found, {refused} positions refused");
    assert!(found > 85);
}
