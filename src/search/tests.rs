use super::human::features::model_inputs;
use super::*;
use crate::rules::{Game, Position, Rules, Side, Status};
use crate::testing::{game, position, random_game};

/// The definition of a forced mate, with nothing clever.
fn plainly_wins(position: &Position, moves: u8) -> bool {
    let lost = |after: Position| {
        after.is_mated()
            || (moves > 1
                && !after.has_no_moves()
                && after.moves().iter().all(|&reply| plainly_wins(&after.after(reply).unwrap(), moves - 1)))
    };
    position.moves().into_iter().any(|mv| lost(position.after(mv).unwrap()))
}

#[test]
fn the_prover_agrees_with_the_definition_of_mate() {
    let mut mates = 0;
    for seed in 0..150 {
        let game = random_game(if seed % 10 == 0 { Rules::Xiangqi } else { Rules::Fide }, seed, 200);
        for (start, _) in game.plies().rev().step_by(9).take(4) {
            let most = if start.diagram().pieces().count() < 7 { 3 } else { 2 };
            let expected = (1..=most).find(|&moves| plainly_wins(start, moves));
            assert_eq!(run(async |meter| Prover::new(meter, u64::MAX).shortest(start, most).await), Ok(expected));
            mates += usize::from(expected.is_some());
        }
    }
    assert!(mates > 30);
}

fn solving(nodes: u64) -> SlicedTask<Solved> {
    SlicedTask::new(
        |meter| async move { Prover::new(&meter, nodes).solve(&position("8/7k/8/8/8/8/R7/1R4K1 w"), 5).await },
    )
}

#[test]
fn slicing_changes_no_answer_and_running_out_proves_nothing() {
    let mut task = solving(u64::MAX);
    let mut slices = 0;
    let sliced = loop {
        slices += 1;
        if let Some(answer) = task.slice(50) {
            break answer;
        }
    };
    assert!(slices > 10 && matches!(sliced, Solved::Mate { complete: true, .. }));
    assert_eq!(sliced, solving(u64::MAX).finish());
    assert_eq!(solving(20).finish(), Solved::Unknown);
    let hurried = solving(u64::MAX);
    hurried.hurry();
    assert_eq!(hurried.finish(), Solved::Unknown);
}

fn play_out(start: Position, levels: [u8; 2], seed: u64) -> Status {
    let mut game = Game::new(start);
    while !game.status().is_over() && !game.status().is_claimable() {
        let plan = Level::from(levels[game.position().turn() as usize]).plan(&game, seed);
        game.play(run(async |meter| think(&game, plan, meter).await).unwrap().mv).unwrap();
    }
    game.status()
}

#[test]
fn level_three_beats_level_one_in_both_games() {
    for rules in [Rules::Fide, Rules::Xiangqi] {
        let wins = (0..4).filter(|&seed| play_out(Position::start(rules), [3, 1], seed).winner() == Some(Side::White));
        assert!(wins.count() >= 3, "{rules:?}");
    }
}

#[test]
fn level_four_finishes_won_endings() {
    for text in ["8/8/8/4k3/8/8/8/R3K3 w", "4k4/4a4/9/9/9/9/9/9/9/R2K5 w"] {
        assert!(play_out(position(text), [4, 4], 0).winner().is_some(), "{text}");
    }
}

#[test]
fn a_rung_opens_like_a_person_takes_what_hangs_and_varies_by_its_seed() {
    let choice = |rating: u16, moves, seed| {
        let game = game(Position::start(Rules::Fide), moves);
        run(async |meter| Rung::from(rating).choose(&game, seed, meter).await).unwrap().mv.name(Rules::Fide)
    };
    for rating in Rung::ladder().map(u16::from) {
        assert_eq!(choice(rating, "e4 d5 exd5 Qxd5 Nc3 Qe4", None), "c3e4");
        assert_eq!(choice(rating, "e4 e5 Nf3 Nc6 Bb5 a6 Bxc6", None), "d7c6");
        assert_eq!(choice(rating, "e4 e5 Nf3", None), "b8c6");
    }
    let drawn: Vec<_> = (0..20).map(|seed| choice(1000, "e4", Some(seed))).collect();
    assert!(drawn.iter().any(|mv| *mv != drawn[0]) && drawn[7] == choice(1000, "e4", Some(7)));
}

#[test]
fn a_rung_has_a_legal_move_wherever_there_is_one() {
    for seed in 0..40 {
        let rules = if seed % 3 == 2 { Rules::Xiangqi } else { Rules::Fide };
        let game = random_game(rules, seed, 5 * seed as usize);
        let best = run(async |meter| Rung::from(600 + 25 * seed as u16).choose(&game, Some(seed), meter).await);
        assert_eq!(best.is_some_and(|best| game.position().after(best.mv).is_some()), !game.position().has_no_moves());
    }
}

/// The moves that a rung takes to mate the exact defence, if it does.
fn moves_to_finish(rating: u16, text: &str, seed: u64) -> Option<usize> {
    let mut game = Game::new(position(text));
    let side = game.position().turn();
    while !game.status().is_over() && !game.status().is_claimable() {
        let mv = run(async |meter| match exact_moves(game.position(), meter).await {
            _ if game.position().turn() == side => {
                Rung::from(rating).choose(&game, Some(seed), meter).await.unwrap().mv
            }
            Some((_, moves)) => moves[0],
            None => think(&game, Plan::expert(game.position(), 20_000, meter).await, meter).await.unwrap().mv,
        });
        game.play(mv).unwrap();
    }
    (game.status().winner() == Some(side)).then(|| game.moves().len().div_ceil(2))
}

#[test]
fn each_rung_finishes_the_endings_of_its_rating_at_a_person_s_pace() {
    let rook = "8/8/8/4k3/8/8/8/R3K3 w";
    for rating in Rung::ladder().map(u16::from) {
        for (from, text) in [
            (1000, "8/8/8/4k3/8/8/8/1Q2K3 w"),
            (1200, rook),
            (1200, "r3k3/8/8/8/3K4/8/8/8 b"),
            (1800, "8/4k3/8/3K4/8/4P3/8/8 w"),
            (1800, "8/8/1p3k2/1P6/5KP1/8/8/8 w"),
        ] {
            assert!(rating < from || moves_to_finish(rating, text, rating.into()).is_some(), "{rating} {text}");
        }
    }
    // The table mates in 14 from there.
    assert!((0..3).any(|seed| moves_to_finish(1200, rook, seed).unwrap() > 16));
}

#[test]
fn a_club_rung_resigns_a_hopeless_game_and_a_beginner_s_does_not() {
    let hopeless = game(Position::start(Rules::Fide), "e4 e5 Nf3 Qh4 Nxh4 Ba3 Nxa3 a6 Nf3 b6 Nxe5 c6 d4");
    let resignations = |rating: u16, game: &Game| {
        (0..20).filter(|&seed| run(async |meter| Rung::from(rating).resigns(game, seed, meter).await)).count()
    };
    assert_eq!(resignations(1000, &hopeless), 0);
    assert!((5..=17).contains(&resignations(1200, &hopeless)));
    assert!(resignations(2000, &hopeless) > resignations(1200, &hopeless));
    assert_eq!(resignations(2000, &game(Position::start(Rules::Fide), "e4 e5 Nf3 Qh4 Nxh4")), 0);
    assert_eq!(resignations(2000, &game(position("4k3/8/8/8/8/8/8/Q3K3 w"), "Qa2 Kd7 Qa3 Ke6 Qa4 Kd5 Qa1")), 0);
}

/// The opening position, a sharp middlegame, a rook ending, a pawn ending and a mop-up.
const FIDE_POSITIONS: [&str; 5] = [
    "rnbqkbnr/pppppppp/8/8/8/8/PPPPPPPP/RNBQKBNR w KQkq - 0 1",
    "r3k2r/p1ppqpb1/bn2pnp1/3PN3/1p2P3/2N2Q1p/PPPBBPPP/R3K2R w KQkq - 0 1",
    "8/2p5/3p4/KP5r/1R3p1k/8/4P1P1/8 w - - 0 1",
    "8/5k2/8/1p6/1P4P1/8/5K2/8 b - - 0 1",
    "8/8/8/4k3/8/8/8/R3K3 w - - 0 1",
];

/// The opening position, a central cannon against screen horses, and a chariot against an adviser.
const XIANGQI_POSITIONS: [&str; 3] = [
    "rnbakabnr/9/1c5c1/p1p1p1p1p/9/9/P1P1P1P1P/1C5C1/9/RNBAKABNR w",
    "r1bakabr1/9/1cn3nc1/p1p1p1p1p/9/9/P1P1P1P1P/1C2C1N2/9/RNBAKABR1 w",
    "4k4/4a4/9/9/9/9/9/9/9/R2K5 w",
];

const MATE_PROBLEMS: [&str; 3] =
    ["kbK5/pp6/1P6/8/8/8/8/R7 w", "8/7k/8/8/8/8/R7/1R4K1 w", "4k4/4a4/9/9/9/9/9/9/9/R2K5 w"];

fn search_nodes(positions: &[&str], plan: Plan) -> u64 {
    run(async |meter| {
        for text in positions {
            think(&Game::new(position(text)), plan, meter).await.unwrap();
        }
        meter.spent()
    })
}

fn prover_nodes() -> u64 {
    run(async |meter| {
        for text in MATE_PROBLEMS {
            assert_ne!(Prover::new(meter, u64::MAX).solve(&position(text), 4).await, Solved::Unknown);
        }
        meter.spent()
    })
}

/// FNV-1a, since the standard library's hash may change with its version.
fn model_inputs_hash() -> u64 {
    let mut games: Vec<Game> = FIDE_POSITIONS.into_iter().map(|text| Game::new(position(text))).collect();
    for moves in ["e4 e5 Nf3 Nc6 Bb5 a6 Bxc6", "e4 e5 Bc4 Nc6 Qh5", "e4 d5 exd5 Qxd5 Nc3 Qe5"] {
        games.push(game(Position::start(Rules::Fide), moves));
    }
    let mut hash: u64 = 0xcbf2_9ce4_8422_2325;
    for game in &games {
        let inputs = run(async |meter| model_inputs(game, 1500, meter).await).unwrap();
        let of_moves = inputs.moves.iter().flat_map(|candidate| &candidate.inputs);
        for &input in inputs.position.iter().chain(of_moves) {
            hash = (hash ^ u64::from(input)).wrapping_mul(0x0100_0000_01b3);
        }
    }
    hash
}

#[derive(Debug, PartialEq, Eq)]
struct SearchFingerprints {
    fide_nodes: u64,
    xiangqi_nodes: u64,
    material_nodes: u64,
    prover_nodes: u64,
    model_inputs_hash: u64,
}

/// A change that is meant to alter a search updates its count of nodes here. If the hash of the model's inputs changes,
/// `assets/moves.bin` must be fitted again.
#[test]
fn the_searches_and_the_move_models_inputs_keep_their_fingerprints() {
    let positional = Plan { depth: 7, ..Plan::strongest(u64::MAX) };
    let material = Plan::material(3);
    let found = SearchFingerprints {
        fide_nodes: search_nodes(&FIDE_POSITIONS, positional),
        xiangqi_nodes: search_nodes(&XIANGQI_POSITIONS, positional),
        material_nodes: search_nodes(&FIDE_POSITIONS, material) + search_nodes(&XIANGQI_POSITIONS, material),
        prover_nodes: prover_nodes(),
        model_inputs_hash: model_inputs_hash(),
    };
    let expected = SearchFingerprints {
        fide_nodes: 51_985,
        xiangqi_nodes: 51_039,
        material_nodes: 13_179,
        prover_nodes: 5_238,
        model_inputs_hash: 7_692_496_572_089_400_790,
    };
    assert_eq!(found, expected);
}
