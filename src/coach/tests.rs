//! The coach's findings, verdicts and themes on positions whose answer is known.

use super::*;
use crate::rules::Difference::{self, *};
use crate::rules::{Game, Rules, Side};
use crate::search::run;
use crate::testing::{game, mv, position, random_game};

fn examined_by(coach: &Coach, text: &str, played: &str) -> Option<Finding> {
    let start = position(text);
    run(async |meter| appraise(&Game::new(start.clone()), mv(&start, played), coach, meter).await)?.finding
}

fn examined(text: &str, played: &str) -> Option<Finding> {
    examined_by(&Coach::default(), text, played)
}

fn finding(text: &str, played: &str) -> Option<(Lapse, Vec<Difference>)> {
    examined(text, played).map(|found| (found.lapse, found.overlooked.into()))
}

fn reviewed(game: &Game, learner: Option<Side>) -> Review {
    run(async |meter| Review::new(game.clone(), learner).finish(&Coach::default(), meter).await)
}

#[test]
fn the_coach_names_the_rule_behind_a_loss_and_invents_none() {
    for (text, played, expected) in [
        ("6k1/5ppp/2n5/2p5/8/8/5PPP/3R2K1 w", "Rd4", Some((Lapse::LosesMaterial, vec![SoldierCapture]))),
        ("6k1/5ppp/2n5/2P5/8/8/5PPP/3R2K1 w", "Rd4", Some((Lapse::LosesMaterial, vec![HorseLeg]))),
        ("6k1/b4ppp/8/8/8/8/5PPP/3R2K1 b", "h6", None),
        ("6k1/b4pp1/7p/8/8/7P/5PP1/3R2K1 w", "Rd4", Some((Lapse::LosesMaterial, vec![ElephantRange, ElephantRiver]))),
        ("3r2k1/5pp1/7p/8/8/5N1P/5PP1/6K1 w", "Nd4", Some((Lapse::LosesMaterial, vec![]))),
        ("3r2k1/5pp1/7p/2p5/8/5N1P/5PP1/6K1 w", "Nd4", Some((Lapse::LosesMaterial, vec![]))),
        ("3r2k1/5ppp/8/8/8/8/5PPP/R5K1 w", "Ra7", Some((Lapse::AllowsMate(1), vec![]))),
        ("k7/8/1K6/8/8/8/8/2Q5 w", "Qc7", Some((Lapse::Stalemates, vec![Stalemate]))),
        ("6k1/r4pp1/7p/8/8/7P/5BP1/6K1 w", "Kh2", Some((Lapse::MissesCapture, vec![ElephantRange, ElephantRiver]))),
        ("r5rk/6pp/8/6N1/8/8/5PPP/6K1 w", "h3", Some((Lapse::MissesMate(1), vec![HorseLeg]))),
        ("rnbqkbnr/pppppppp/8/8/8/8/PPPPPPPP/RNBQKBNR w KQkq", "e4", None),
    ] {
        assert_eq!(finding(text, played), expected, "{text} {played}");
    }
}

#[test]
fn a_move_in_a_puzzle_gets_the_verdict_that_is_proved() {
    let verdict = |text, played, moves| {
        let start = position(text);
        run(async |meter| judge(&start, mv(&start, played), moves, &[], meter).await)
    };
    let ladder = "7k/8/8/8/8/8/R7/1R4K1 w";
    assert_eq!([verdict(ladder, "Ra7", 2).id(), verdict(ladder, "Rb7", 2).id()], ["correct"; 2]);
    assert_eq!(verdict("7k/R7/8/8/8/8/8/1R4K1 w", "Kf2", 1), Verdict::Slower(2));
    assert_eq!(verdict("k7/8/1K6/8/8/8/8/2Q5 w", "Qc7", 1), Verdict::Stalemate);
    assert_eq!(verdict("3k5/9/9/9/9/9/9/9/R8/4K4 w", "a1a8", 1), Verdict::Mate);
    let stepped_out = verdict("6k1/5pp1/7p/8/8/8/8/R5K1 w", "Ra8", 1);
    assert!(
        matches!(stepped_out, Verdict::Wrong { escape: Escape::StepsOut, habits, .. } if habits == GeneralDiagonal.into())
    );
}

#[test]
fn the_coach_names_the_plainest_punishment() {
    for (text, played, reply, habit) in [
        ("r1bqkbnr/pppp1ppp/2n1p3/8/P7/R7/1PPPPPPP/1NBQKBNR w Kkq", "h4", "Bxa3", Some(ElephantRange)),
        ("r1bq1rk1/pppp1ppp/2n1p3/5n2/P6P/N5R1/1PPPPPP1/2BQKBN1 w", "f3", "Nxg3", None),
        ("r1b2rk1/pppp2pp/3qp3/8/P2n3n/NP2PpR1/1BPP1K2/3Q1BN1 w", "Rxg7+", "Kxg7", None),
    ] {
        let found = examined(text, played).unwrap();
        assert_eq!((found.lapse, found.shown), (Lapse::LosesMaterial, mv(&found.stage(), reply)), "{played}");
        assert_eq!(found.habits().chief(), habit, "{played}");
    }
}

#[test]
fn taking_a_piece_with_the_wrong_man_is_not_called_a_missed_capture() {
    let found = finding("r1b1k2r/p4ppp/1qp1p3/3pP3/3P1P2/2B2N2/PP2Q1PP/R4nK1 w", "Rxf1");
    assert!(found.is_some_and(|(lapse, _)| lapse != Lapse::MissesCapture));
}

#[test]
fn each_theme_is_found_in_its_own_line_and_no_other_is() {
    use Theme::*;
    let cases: [(&str, &str, &[Theme]); 17] = [
        ("6k1/5ppp/8/8/8/8/8/R5K1 w", "Ra8", &[BackRankMate, MateIn1]),
        ("7k/8/8/8/8/8/R7/1R4K1 w", "Ra7 Kg8 Rb8", &[MateIn2]),
        ("8/7k/8/8/8/8/R7/1R4K1 w", "Rb6 Kg7 Ra7 Kf8 Rb8", &[MateIn3]),
        ("r3k3/8/8/3N4/8/8/8/4K3 w", "Nc7 Kd7 Nxa8", &[Fork]),
        ("8/8/8/3k3q/8/8/8/R3K3 w", "Ra5 Kd4 Rxh5", &[Skewer]),
        ("4k3/8/5p2/4n3/8/8/5P2/4R1K1 w", "f4 Kd7 fxe5 fxe5", &[Pin]),
        ("3q2k1/8/8/8/8/3B4/8/3R2K1 w", "Bc4 Kg7 Rxd8", &[DiscoveredAttack]),
        ("6k1/8/8/8/8/8/bPP5/2K5 w", "b3 Kf7 Kb2 Ke6 Kxa2", &[TrappedPiece]),
        ("6k1/6p1/5n2/3b2B1/8/8/8/3R2K1 w", "Bxf6 gxf6 Rxd5", &[CapturingDefender]),
        ("3qk3/8/8/8/8/8/B7/3Q2K1 w", "Bf7 Kxf7 Qxd8", &[Deflection]),
        ("3q2k1/8/8/4N3/8/8/8/1K5R w", "Rh8 Kxh8 Nf7 Kg7 Nxd8", &[Fork, Attraction, ExposedKing, Sacrifice]),
        ("6k1/4r3/8/3N4/8/8/b7/R5K1 w", "Nxe7 Kg7 Rxa2", &[Intermezzo, HangingPiece]),
        ("8/8/8/P6k/8/8/8/K7 w", "a6 Kg6 a7", &[AdvancedPawn]),
        ("5rk1/5ppp/8/6N1/8/8/8/3Q2K1 w", "Qh5 h6 Nf3", &[ExposedKing]),
        ("8/P7/8/7k/8/8/8/K7 w", "a8=Q", &[Promotion]),
        ("6k1/8/8/3n4/8/8/8/3R2K1 w", "Rxd5", &[HangingPiece]),
        ("6k1/8/4p3/3n4/8/2N5/8/6K1 w", "Nxd5 exd5", &[]),
    ];
    for (text, moves, expected) in cases {
        let line = line::Line::new(&position(text), game(position(text), moves).moves()).unwrap();
        assert_eq!(tactics::expected_themes(&line), expected, "{moves}");
    }
    for theme in <Theme as strum::VariantArray>::VARIANTS {
        let is_covered = cases.iter().any(|(_, _, expected)| expected.contains(theme));
        assert!(is_covered || *theme == DefensiveMove, "{theme:?}");
    }
}

#[test]
fn a_slow_habit_is_named_only_where_the_move_was_a_free_choice() {
    let castled = "r1bq1rk1/pppp1ppp/2n2n2/2b1p3/2B1P3/3P1N2/PPP2PPP/RNBQ1RK1 w - - 0 9";
    let uncastled = "r1bq1rk1/pppp1ppp/2n2n2/2b1p3/P1B1P3/3P1N2/1PP2PPP/RNBQK2R w KQ - 0 9";
    for (text, played, best, expected) in [
        (uncastled, "Ra3", "O-O", Some(SlowHabit::EdgeChariot)),
        (uncastled, "Kd2", "Nc3", Some(SlowHabit::CentralGeneral)),
        (uncastled, "b3", "O-O", Some(SlowHabit::CentralGeneral)),
        (uncastled, "g4", "Nc3", None),
        (castled, "g4", "Nc3", Some(SlowHabit::PushedShield)),
        (castled, "h3", "Nc3", None),
        ("r1b2rk1/ppppqppp/8/8/8/3Q4/PPP2PPP/R1B1R1K1 w - - 0 14", "Qf1", "Rxe7", Some(SlowHabit::HomeAdviser)),
        ("r1bqkbnr/pppp1ppp/8/8/8/8/PPPPPPPP/RNBQKBNR w KQkq", "e4", "d4", None),
        ("r1b2rk1/pppp1ppp/8/8/8/8/PPP2PPP/R1B2RK1 w - - 0 14", "g4", "Bf4", None),
    ] {
        let start = position(text);
        assert_eq!(SlowHabit::of(&start, mv(&start, played), mv(&start, best)), expected, "{played}");
    }
}

#[test]
fn a_better_move_is_not_said_to_stop_a_mate_that_the_move_played_stops_too() {
    let start = position("r1b3k1/p4ppp/5q2/3pN3/4P3/2P5/P5PP/R2Qb2K w - - 0 19");
    for (played, expected) in [("Nf3", false), ("a3", true)] {
        let mut game = Game::new(start.clone());
        assert!(game.replay(mv(&start, played)));
        let review = reviewed(&game, None);
        assert_eq!(
            review.remarks()[0].advice.as_ref().unwrap().reason == AdviceReason::StopsMate,
            expected,
            "{played}"
        );
    }
}

#[test]
fn a_review_has_a_finding_for_each_mistake_and_for_nothing_else() {
    let mut mistakes = 0;
    for seed in 0..4 {
        let played = random_game(Rules::Fide, seed, 14);
        let review = reviewed(&played, None);
        assert_eq!(review.remarks().len(), played.moves().len());
        mistakes += review.remarks().iter().filter(|remark| remark.finding.is_some()).count();
        for (ply, remark) in review.remarks().iter().enumerate() {
            assert_eq!(remark.finding.is_some(), remark.grade >= Grade::Mistake);
            let whites_fall = review.chances(ply).unwrap() - review.chances(ply + 1).unwrap();
            let fall = if ply.is_multiple_of(2) { whites_fall } else { -whites_fall };
            assert!(
                remark.grade == Grade::of_loss(fall)
                    || book::has(&remark.before)
                    || (remark.grade == Grade::Best && fall < 5.0),
                "{seed} {ply}"
            );
        }
        assert!(review.turning_points(None).len() <= 3);
    }
    assert!(mistakes >= 5);
}

#[test]
fn a_habit_is_blamed_only_on_the_learner_who_has_not_mastered_it_and_never_for_a_miscount() {
    let text = "6k1/b4pp1/7p/8/8/7P/5PP1/3R2K1 w";
    let hanging = Some(Cause::Theme(Theme::HangingPiece));
    assert_eq!(examined(text, "Rd4").unwrap().cause(), Some(Cause::Habit(ElephantRange)));
    assert_eq!(examined(text, "Rd4").unwrap().habits(), ElephantRange.into());

    let unmastered = Difference::ALL.into_iter().filter(|&difference| difference != ElephantRange).collect();
    let by_a_master = examined_by(&Coach { unmastered, ..Coach::default() }, text, "Rd4").unwrap();
    assert_eq!(by_a_master.cause(), hanging);
    assert!(by_a_master.habits().is_empty() && by_a_master.overlooked.contains(ElephantRange));

    let played = game(position(text), "Rd4");
    let causes = [None, Some(Side::Black), Some(Side::White)].map(|side| reviewed(&played, side).remarks()[0].cause());
    assert_eq!(causes, [hanging, hanging, Some(Cause::Habit(ElephantRange))]);

    // The rook on d8 attacks the square by XiangQi's rules too.
    assert_eq!(examined("3r2k1/b4pp1/7p/8/8/5N1P/5PP1/3R2K1 w", "Rd4").unwrap().cause(), hanging);
}

#[test]
fn a_gain_is_counted_to_the_end_of_its_line_and_told_as_soon_as_it_lasts() {
    let told = |text: &str, moves: &str| {
        let line = Line::new(&position(text), game(position(text), moves).moves()).unwrap();
        line.played_out().to_its_gain(0).map(|gain| (gain.steps.len(), gain.won()))
    };
    let queens = "r1r3k1/2q2ppp/4p3/p2p4/1b6/1N2P2P/PP1Q1PP1/2R1R1K1 b";
    assert_eq!(told(queens, "Bxd2 Rxc7 Rxc7 Nxd2"), Some((4, 200)));
    assert_eq!(told("3rk3/8/8/3q4/8/8/3Q4/3RK3 w", "Qxd5 Rxd5 Kf2 Kf8 Kf3 Kf7"), None);
    assert_eq!(told("r3k3/8/8/3N4/8/8/8/4K3 w", "Nc7 Kd7 Nxa8 Kc6 Kd2 Kb7 Kd3 Kc6"), Some((3, 500)));
    assert_eq!(told("6k1/p4ppp/8/3n4/8/8/5PPP/3R2K1 w", "Rxd5 h6 Rd7 g6 Rxa7"), Some((1, 300)));
}

#[test]
fn a_thrown_ending_says_why_it_is_now_drawn() {
    let idea = |text, played| examined(text, played).map(|found| found.diagnosis);
    let ending = |idea| Some(Diagnosis::Ending(idea));
    assert_eq!(idea("8/4k3/8/3K4/8/4P3/8/8 w", "e4"), ending(EndingIdea::Opposition { is_drawn: true }));
    assert_eq!(idea("5k2/8/8/8/1P6/8/8/3K4 w", "Kd2"), ending(EndingIdea::KeySquares { is_drawn: true }));
    assert_eq!(idea("8/8/8/2k5/7P/8/4K3/8 w", "Kd3"), ending(EndingIdea::SquareOfThePawn { is_drawn: true }));
    assert_eq!(idea("8/8/8/3k4/7P/8/8/K7 b", "Kc4"), ending(EndingIdea::SquareOfThePawn { is_drawn: false }));
    assert_eq!(idea("6k1/pp3ppp/8/3n4/4B3/8/PP3PPP/6K1 w - - 72 60", "Kh1"), Some(Diagnosis::AsShown));
    assert_eq!(idea("8/8/4k3/8/4K3/8/4P3/8 w", "Kd4"), None);
    assert_eq!(idea("8/8/8/4k3/8/8/8/R3K3 w - - 72 90", "Rb1"), Some(Diagnosis::Draw(DrawRule::FiftyMoves)));
    let stalemate = examined("k7/8/1K6/8/8/8/8/2Q5 w", "Qc7").unwrap();
    assert!(stalemate.had_a_proved_win);
}

#[test]
fn taking_back_or_taking_what_hangs_is_no_find_and_a_fork_is() {
    let is_a_find = |text, moves| reviewed(&game(position(text), moves), None).remarks()[1].punishes_with_tactic;
    assert!(!is_a_find("3r2k1/5pp1/7p/8/8/5N1P/5PP1/6K1 w", "Nd4 Rxd4"));
    assert!(!is_a_find("3r2k1/5pp1/4p2p/3p4/8/7P/5PP1/3R2K1 w", "Rxd5 exd5"));
    assert!(is_a_find("r5k1/pp3ppp/8/3N4/8/7P/PP3PP1/4R1K1 b", "Rc8 Ne7+"));
}

#[test]
fn the_mistake_that_decided_the_game_is_a_turning_point_and_a_cause_s_id_reads_back() {
    let played = game(Position::start(Rules::Fide), "e4 e5 Qh5 Nc6 Bc4 Nf6 Qxf7#");
    assert!(reviewed(&played, None).turning_points(Some(Side::Black)).contains(&5));
    for &plain in <PlainCause as strum::VariantArray>::VARIANTS {
        assert_eq!(Cause::from_id(&Cause::Plain(plain).id()), Some(Cause::Plain(plain)));
    }
}
