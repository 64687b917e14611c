//! Fresh review tasks for any difference, drawn from a seed so that no answer can be learned by heart.

use super::{Aim, Drill, JudgeQuestion, MarkSubject, Scene, Step};
use crate::rules::Role::{Adviser, Chariot, Elephant, General, Horse, Soldier};
use crate::rules::{Diagram, Difference, Game, Move, Piece, Position, Role, Rules, Side, Square, Status, eyes};
use fastrand::Rng;

const RULES: Rules = Rules::Fide;
const MOST_DRAWS: u32 = 200_000;
/// The most squares that a learner is asked to mark.
const WIDEST_REACH: usize = 14;

/// `None` only if a great many draws in a row were unfit.
pub fn step(difference: Difference, random: &mut Rng) -> Option<Step> {
    // The same choice for every draw, so that the rarer kind of task comes as often as the commoner.
    let variant = random.bool();
    (0..MOST_DRAWS).find_map(|_| draw(difference, variant, random)).map(|drill| Step::practice(difference, drill))
}

/// One try at a task. Where a difference has two kinds of task, or two answers, `variant` picks between them.
fn draw(difference: Difference, variant: bool, random: &mut Rng) -> Option<Drill> {
    use Difference::*;
    match difference {
        Board => {
            let squares = random.choose_multiple(Square::all(RULES), 4);
            Some(Drill::Find { diagram: Diagram::empty(RULES), squares })
        }
        GeneralDiagonal | GeneralPalace | FacingGenerals | Castling => predict(difference, General, random),
        AdviserLines | AdviserRange | AdviserPalace => predict(difference, Adviser, random),
        ElephantRange | HorseLeg if variant => threats(difference, random),
        ElephantRange | ElephantRiver => predict(difference, Elephant, random),
        HorseLeg => predict(difference, Horse, random),
        SoldierCapture | SoldierSideways | SoldierDoubleStep | EnPassant => predict(difference, Soldier, random),
        NoCannon => predict(difference, Chariot, random),
        SoldierPromotion => {
            mate_in_one(&[Soldier, any_piece(random)], random, |start, mv| mates(start, mv) && mv.promotion.is_some())
        }
        Stalemate if variant => mate_in_one(&[Adviser], random, stalemates),
        Stalemate => mate_or_stalemate(random),
        PieceValues => material_count(random),
        DeadPosition => bare_ending(variant, random),
        MoveCount => fiftieth_move(variant, random),
        Repetition => perpetual(random),
    }
}

fn mates(position: &Position, mv: Move) -> bool {
    position.after(mv).is_some_and(|after| after.is_mated())
}

fn stalemates(position: &Position, mv: Move) -> bool {
    position.after(mv).is_some_and(|after| after.is_stalemate())
}

fn any_piece(random: &mut Rng) -> Role {
    [Adviser, Chariot, Elephant, Horse][random.usize(..4)]
}

/// Two generals and the given pieces on random free squares, soldiers off the end ranks.
fn scatter(white: &[Role], black: &[Role], random: &mut Rng) -> Diagram {
    let mut diagram = Diagram::empty(RULES);
    for (side, roles) in [(Side::White, white), (Side::Black, black)] {
        for &role in [General].iter().chain(roles) {
            let ranks = if role == Soldier { 1..7 } else { 0..8 };
            let mut squares = std::iter::repeat_with(|| Square::new(random.i8(0..8), random.i8(ranks.clone())));
            if let Some(square) = squares.find(|&square| diagram.at(square).is_none()) {
                diagram.set(square, Some(Piece::new(side, role)));
            }
        }
    }
    diagram
}

/// The game, if the diagram is a legal position in which play goes on.
fn ongoing_game(diagram: &Diagram) -> Option<Game> {
    let game = Game::new(Position::new(diagram).ok()?);
    (game.status() == Status::Ongoing).then_some(game)
}

/// A position in which some square of the piece's is right or wrong by this very difference.
fn predict(difference: Difference, role: Role, random: &mut Rng) -> Option<Drill> {
    let white: &[Role] = if role == General { &[Soldier; 2] } else { &[role, Soldier, Soldier] };
    let mut diagram = scatter(white, &[Soldier, Soldier, Soldier, any_piece(random)], random);
    if difference == Difference::Castling {
        diagram.set(diagram.general(Side::White)?, None);
        for (file, role) in [(0, Chariot), (4, General), (7, Chariot)] {
            diagram.set(Square::new(file, 0), Some(Piece::new(Side::White, role)));
        }
        diagram.castling[0] = [true; 2];
    }
    let game = if difference == Difference::EnPassant {
        diagram.turn = Side::Black;
        after_double_step(ongoing_game(&diagram)?)?
    } else {
        diagram.turn = Side::White;
        ongoing_game(&diagram)?
    };
    let scene = Scene::from(game);
    let diagram = &scene.diagram;
    let shows_difference = |&from: &Square| {
        let shows = |to| eyes::of_try(diagram, diagram.plain_move(from, to)).contains(difference);
        // A soldier that has not crossed the river could not step sideways in XiangQi either.
        let tempted = difference != Difference::SoldierSideways || from.past_river(RULES, Side::White);
        tempted && (1..=WIDEST_REACH).contains(&diagram.reach(from).len()) && Square::all(RULES).any(shows)
    };
    let from = diagram.squares_of(Piece::new(Side::White, role)).find(shows_difference)?;
    Some(Drill::Mark(scene, MarkSubject::Reach(from)))
}

/// Plays the first move that can be answered en passant.
fn after_double_step(mut game: Game) -> Option<Game> {
    let has_en_passant = |after: Position| after.moves().into_iter().any(|reply| after.diagram().is_en_passant(reply));
    let position = game.position();
    let double_step = position.moves().into_iter().find(|&mv| position.after(mv).is_some_and(has_en_passant))?;
    game.play(double_step).ok()?;
    Some(game)
}

/// A position in which this very difference hides an attack on some piece of White's.
fn threats(difference: Difference, random: &mut Rng) -> Option<Drill> {
    let white = [Chariot, any_piece(random), Soldier, Soldier, Soldier];
    let diagram = scatter(&white, &[Horse, Elephant, Soldier, Soldier], random);
    let game = ongoing_game(&diagram)?;
    let is_attacked_unseen =
        |square| eyes::excusing(&diagram, &diagram.attackers(square, Side::Black), square).contains(difference);
    if !diagram.army(Side::White).any(is_attacked_unseen) {
        return None;
    }
    Some(Drill::Mark(game.into(), MarkSubject::Attacked))
}

/// A mate in one from a position in which some move is `telling`.
fn mate_in_one(white: &[Role], random: &mut Rng, telling: impl Fn(&Position, Move) -> bool) -> Option<Drill> {
    let game = ongoing_game(&scatter(white, &[], random))?;
    let start = game.position();
    let moves = start.moves();
    let keys: Vec<Move> = moves.iter().copied().filter(|&mv| mates(start, mv)).collect();
    let by_one_piece = keys.iter().all(|key| key.from == keys[0].from);
    if keys.is_empty() || !by_one_piece || !moves.iter().any(|&mv| telling(start, mv)) {
        return None;
    }
    Some(Drill::Play(game, Aim::Mate { moves: 1, stored: Vec::new() }))
}

/// Black has no legal move.
fn mate_or_stalemate(random: &mut Rng) -> Option<Drill> {
    let mut diagram = scatter(&[Adviser, any_piece(random)], &[], random);
    diagram.turn = Side::Black;
    let position = Position::new(&diagram).ok().filter(Position::has_no_moves)?;
    Some(Drill::Judge(Game::new(position), JudgeQuestion::Result))
}

/// The sides are within a minor piece of each other, and nothing hangs.
fn material_count(random: &mut Rng) -> Option<Drill> {
    let white = few_pieces(random);
    let black = few_pieces(random);
    let diagram = scatter(&white, &black, random);
    let is_close = diagram.balance(Side::White).abs() <= 300;
    if !is_close || !Side::BOTH.iter().all(|&side| diagram.hanging(side).is_empty()) {
        return None;
    }
    Some(Drill::Judge(ongoing_game(&diagram)?, JudgeQuestion::Material))
}

fn few_pieces(random: &mut Rng) -> Vec<Role> {
    let mut roles = vec![any_piece(random), any_piece(random), Soldier];
    roles.truncate(random.usize(1..=3));
    roles
}

/// Each side has at most one small piece beside its general.
fn bare_ending(is_dead: bool, random: &mut Rng) -> Option<Drill> {
    let white = small_piece_or_none(random);
    let black = small_piece_or_none(random);
    let game = Game::new(Position::new(&scatter(&white, &black, random)).ok()?);
    if (game.status() == Status::DeadPosition) != is_dead {
        return None;
    }
    Some(Drill::Judge(game, JudgeQuestion::Result))
}

fn small_piece_or_none(random: &mut Rng) -> Vec<Role> {
    let role = [Horse, Elephant, Soldier][random.usize(..3)];
    let count = random.usize(..2);
    vec![role; count]
}

/// One move has been played after 99 plies without a capture or a soldier's move.
fn fiftieth_move(by_a_soldier: bool, random: &mut Rng) -> Option<Drill> {
    let mut diagram = scatter(&[Chariot, Soldier], &[Chariot, Soldier], random);
    diagram.quiet_plies = 99;
    diagram.move_number = random.u32(70..110);
    let mut game = ongoing_game(&diagram)?;
    let mv = random.choice(game.position().moves())?;
    let soldier_moves = diagram.role_at(mv.from) == Some(Soldier);
    if soldier_moves != by_a_soldier {
        return None;
    }
    game.play(mv).ok()?;
    Some(Drill::Judge(game, JudgeQuestion::Result))
}

/// White has checked to and fro, once or twice round.
fn perpetual(random: &mut Rng) -> Option<Drill> {
    let mut diagram = scatter(&[Adviser], &[Chariot, Chariot, Elephant, Soldier], random);
    diagram.turn = Side::Black;
    let start = Position::new(&diagram).ok().filter(Position::in_check)?;
    let flee = random.choice(start.moves())?;
    if Some(flee.from) != diagram.general(Side::Black) || black_can_capture(&start) {
        return None;
    }
    let fled = start.after(flee)?;
    let check = fled.moves().into_iter().find(|&mv| fled.after(mv).is_some_and(|after| after.in_check()))?;
    let round = [flee, check, Move::new(flee.to, flee.from), Move::new(check.to, check.from)];
    let start_key = start.key();
    let mut game = Game::new(start);
    for mv in round.repeat(random.usize(1..=2)) {
        game.play(mv).ok()?;
        if game.position().turn() == Side::Black && black_can_capture(game.position()) {
            return None;
        }
    }
    (game.position().key() == start_key).then_some(Drill::Judge(game, JudgeQuestion::Result))
}

/// With Black to move.
fn black_can_capture(position: &Position) -> bool {
    let diagram = position.diagram();
    position.moves().iter().any(|mv| diagram.holds(mv.to, Side::White))
}
