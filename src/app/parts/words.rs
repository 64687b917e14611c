//! Short descriptions of what the learner has chosen or played.

use crate::activity::Blind;
use crate::activity::sandbox::{Opponent, Setup};
use crate::app::kit::Cx;
use crate::content::puzzle::{Filter, Kind, Puzzle};
use crate::i18n::{key_of, say};
use crate::notation::Record;
use crate::online::{Connection, Terms};
use crate::rules::{Outcome, Rules, Side};
use crate::trainer::Listing;

pub fn dotted(parts: impl IntoIterator<Item = String>) -> String {
    parts.into_iter().filter(|part| !part.is_empty()).collect::<Vec<_>>().join(" · ")
}

pub fn opponent(cx: &Cx, opponent: Opponent) -> String {
    match opponent {
        Opponent::Person => cx.say("opponent-person"),
        Opponent::BuiltIn(level) => say!(cx.t, "level", level = u8::from(level)),
        Opponent::Rated(rung) => say!(cx.t, "opponent-rated", rating = u16::from(rung)),
        Opponent::Outside => cx.say("opponent-outside"),
        Opponent::Link => cx.say("opponent-link"),
        Opponent::Lichess => cx.say("opponent-lichess"),
    }
}

pub fn rated_name(name: &str, rating: Option<impl std::fmt::Display>) -> String {
    rating.map_or_else(|| name.to_owned(), |rating| format!("{name} ({rating})"))
}

/// A person by name, if they have given one.
pub fn other_player(cx: &Cx, record: &Record, setup: Setup) -> String {
    let rating = record.known(["BlackElo", "WhiteElo"][setup.side as usize]);
    let name = record.player(!setup.side).filter(|_| setup.opponent.is_remote());
    name.map_or_else(|| opponent(cx, setup.opponent), |name| rated_name(&name, rating))
}

pub fn online_clock(terms: Terms) -> String {
    format!("{}+{}", f64::from(terms.seconds) / 60.0, terms.increment)
}

/// Why there is no connection to Lichess, and what happens next.
pub fn trouble(cx: &Cx) -> String {
    match cx.trainer.connection() {
        Connection::Limited(seconds) => say!(cx.t, "trouble-limited", seconds = seconds),
        Connection::Expired | Connection::SignedOut => cx.say("trouble-expired"),
        Connection::Unreachable => cx.say("trouble-unreachable"),
        _ => cx.say("trouble-connecting"),
    }
}

/// A game by messages in which something is due, as a row.
pub fn letter(cx: &Cx, game: &Listing) -> (String, String) {
    let name = game.setup.map(|setup| other_player(cx, &game.record, setup)).unwrap_or_default();
    let title = if game.title.is_empty() { say!(cx.t, "letter-with", name = name) } else { game.title.clone() };
    let number = game.record.line_after(Record::ROOT).count() / 2 + 1;
    (title, game.due.map(|due| say!(cx.t, &key_of("due", due), number = number)).unwrap_or_default())
}

pub fn blind(cx: &Cx, blind: Blind, rules: Rules) -> String {
    let side = if let Blind::Side(side) = blind { cx.t.side(rules, side) } else { String::new() };
    say!(cx.t, &key_of("blind", blind), side = side)
}

pub fn clock(clock: (u16, u16)) -> String {
    format!("{}+{}", clock.0, clock.1)
}

/// All but the opponent.
pub fn terms(cx: &Cx, setup: Setup, rules: Rules) -> String {
    let side = setup.own_side().map(|side| say!(cx.t, "you-play", side = cx.t.side(rules, side)));
    let blindfold = (setup.blind != Blind::Off).then(|| cx.say("blindfold"));
    dotted([side, setup.clock.map(clock), blindfold].into_iter().flatten())
}

/// Empty while it is off.
pub fn filter(cx: &Cx, filter: Filter) -> String {
    let length = filter.mate_in.map(|moves| say!(cx.t, "mate-in", count = moves));
    let kind = (filter.kind != Kind::All && length.is_none() && filter.theme.is_none())
        .then(|| cx.say(&key_of("kind", filter.kind)));
    dotted(
        [kind, length, filter.theme.map(|it| cx.t.of(&it)), filter.difference.map(|it| cx.t.of(&it))]
            .into_iter()
            .flatten(),
    )
}

pub fn level(cx: &Cx, puzzle: &Puzzle) -> String {
    say!(cx.t, "puzzle-about", difficulty = (u32::from(puzzle.difficulty) + 25) / 50 * 50)
}

/// As the learner took it, where they had a side.
pub fn outcome(cx: &Cx, outcome: Outcome, rules: Rules, own: Option<Side>) -> String {
    match (outcome.winner(), own) {
        (None, _) => cx.say("result-draw"),
        (Some(winner), Some(own)) => cx.say(if winner == own { "result-won" } else { "result-lost" }),
        (Some(winner), None) => say!(cx.t, "result-winner", side = cx.t.side(rules, winner)),
    }
}

/// A game of the library in two lines.
pub fn listing(cx: &Cx, game: &Listing) -> (String, String) {
    let (record, rules) = (&game.record, game.record.start.rules());
    let players = Side::BOTH.map(|side| record.player(side).unwrap_or_else(|| cx.t.side(rules, side))).join(" – ");
    let state = match record.result {
        _ if game.due.is_some() => letter(cx, game).1,
        None if game.setup.is_some_and(|setup| setup.opponent == Opponent::Link) => cx.say("due-none"),
        Some(result) => outcome(cx, result, rules, game.setup.and_then(Setup::own_side)),
        None if game.in_progress => cx.say("library-in-progress"),
        None => String::new(),
    };
    let is_by_messages = game.setup.is_some_and(|setup| setup.opponent == Opponent::Link);
    let kind = if rules == Rules::Xiangqi { cx.say("game-xiangqi") } else { String::new() };
    let details = [state, record.known("Date").unwrap_or_default(), kind];
    if is_by_messages {
        (letter(cx, game).0, dotted(details))
    } else if game.title.is_empty() {
        (players, dotted(details))
    } else {
        (game.title.clone(), dotted(details.into_iter().chain([players])))
    }
}
