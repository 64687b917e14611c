//! The commands about one position: `moves`, `perft`, `explain` and `solve`.

use super::output::{Output, input_lines};
use super::session::may_help;
use super::text_board;
use crate::activity::BoardView;
use crate::coach::{examine, shown_by};
use crate::content::puzzle::difficulty;
use crate::i18n::say;
use crate::notation::{Limit, fen, intent, is_blank};
use crate::rules::{Game, Move, Position, Rules, Side, eyes};
use crate::search::{self, Prover, Solved, Task};
use crate::trainer::TerminalHelp;
use serde_json::json;
use std::time::Duration;

/// Answers one FEN, or for `-` each on standard input.
pub fn each(argument: &str, out: &mut Output, mut answer: impl FnMut(&Position, &mut Output)) {
    let encoding = out.encoding;
    let mut one = |text: &str| {
        match fen::position(text) {
            Ok(position) => answer(&position, out),
            Err(error) => out.bad(&out.texts.of(&error), json!({})),
        }
        out.flush();
    };
    if argument != "-" {
        return one(argument);
    }
    for line in input_lines(64 * Limit::Fen.max(), encoding).filter(|line| !line.chars().all(is_blank)) {
        one(&line);
    }
}

/// As `each`, for an answer that would help in a game.
pub fn help_with_each(
    argument: &str,
    mut help: TerminalHelp,
    out: &mut Output,
    answer: impl Fn(&Position, &mut Output),
) {
    each(argument, out, |position, out| {
        if may_help(&mut help, &Game::new(position.clone()), json!({}), out) {
            answer(position, out);
        }
    });
}

fn names(rules: Rules, moves: &[Move]) -> Vec<String> {
    moves.iter().map(|mv| mv.name(rules)).collect()
}

pub fn moves(position: &Position, out: &mut Output) {
    let (rules, game) = (position.rules(), Game::new(position.clone()));
    let (status, mut moves) = (game.status(), names(rules, &position.moves()));
    moves.sort();
    let winner = status.winner().map(|side| side.id(rules));
    out.item(
        json!({"game": rules, "fen": fen::write(position), "status": status.id(), "winner": winner, "moves": moves}),
        |t| {
            let (board, list) = (
                text_board::draw(&BoardView::of_game(&game, Side::White), t),
                say!(t, "cli-moves", count = moves.len(), moves = moves.join(" ")),
            );
            format!("{board}{}\n{}\n{list}", fen::write(position), t.of(&game))
        },
    );
}

pub fn perft(position: &Position, depth: u32, out: &mut Output) {
    let first = if depth > 3 { position.moves() } else { Vec::new() };
    let bar = out.progress_bar(first.len() as u64);
    let counts = bar.wrap_iter(first.iter()).filter_map(|&mv| position.after(mv)).map(|next| next.perft(depth - 1));
    let nodes = if depth > 3 { counts.sum() } else { position.perft(depth) };
    bar.finish_and_clear();
    out.item(json!({"nodes": nodes}), |_| nodes.to_string());
}

pub fn explain(position: &Position, text: &str, out: &mut Output) {
    use crate::notation::MoveError;
    let (diagram, t) = (position.diagram(), &out.texts);
    let none = Default::default();
    let (mut lapse, mut reply) = (None, None);
    let (legal, differences, overlooked, words) = match intent(&diagram, text).map(|mv| (mv, position.play(mv))) {
        Ok((mv, Ok(after))) => {
            let (shown, game) = (shown_by(position, mv), Game::new(after));
            let finding = search::run(async |meter| examine(position, mv, meter).await);
            lapse = finding.as_ref().map(|finding| finding.lapse.as_ref().to_owned());
            let punished = finding.as_ref().filter(|finding| finding.is_punished());
            reply = punished.map(|finding| finding.shown.name(position.rules()));
            let overlooked = punished.map_or(none, |finding| finding.habits);
            let words = [say!(t, "cli-legal", played = t.mv(position, mv))]
                .into_iter()
                .chain(game.status().is_over().then(|| t.of(&game)));
            (
                true,
                shown,
                overlooked,
                t.join(words.chain(shown.iter().map(|it| t.contrast(it))).chain(finding.map(|it| t.of(&it)))),
            )
        }
        Ok((mv, Err(refusal))) => {
            (false, eyes::of_refusal(&diagram, mv, refusal), none, t.refusal(&diagram, mv, refusal))
        }
        Err(error) => {
            let words = say!(
                t,
                "fault-at",
                place = text.chars().take(40).collect::<String>(),
                cause = t.move_error(error, None)
            );
            if error != MoveError::NoSuchMove {
                return out.bad(&words, json!({}));
            }
            (false, none, none, words)
        }
    };
    out.item(
        json!({"legal": legal, "differences": differences, "overlooked": overlooked, "lapse": lapse, "reply": reply, "text": words}),
        |_| words.clone(),
    );
}

pub fn solve(position: &Position, most: u8, time: Option<Duration>, out: &mut Output) {
    let (rules, start) = (position.rules(), position.clone());
    let task = Task::new(|meter| async move { Prover::new(&meter, u64::MAX).solve(&start, most).await });
    let unsolved =
        |result: &str| json!({"result": result, "mate_in": null, "keys": [], "complete": result == "none", "line": []});
    match task.finish_within(time.unwrap_or(Duration::MAX)) {
        Solved::None => out.item(unsolved("none"), |t| say!(t, "cli-none", moves = most)),
        Solved::Unknown => out.item(unsolved("unknown"), |t| t.get("cli-unknown")),
        Solved::Mate { moves, keys, line, complete } => {
            let estimate = (rules == Rules::Fide).then(|| difficulty(position, &line));
            let (keys, line) = (names(rules, &keys), names(rules, &line));
            let mut object =
                json!({"result": "mate", "mate_in": moves, "keys": keys, "complete": complete, "line": line});
            estimate.into_iter().for_each(|estimate| object["difficulty"] = json!(estimate));
            out.item(object, |t| say!(t, "cli-mate", moves = moves, keys = keys.join(" "), line = line.join(" ")));
        }
    }
}
