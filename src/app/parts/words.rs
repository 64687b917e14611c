//! Short descriptions of what the learner has chosen or played.

use super::names;
use crate::activity::Blind;
use crate::activity::drill::DrillSubject;
use crate::activity::sandbox::{Opponent, Sandbox, Setup};
use crate::app::kit::{Cx, Icon, Row};
use crate::content::puzzle::{Filter, Puzzle, PuzzleKind};
use crate::i18n::{Msg, say};
use crate::notation::Record;
use crate::online::{Connection, Terms};
use crate::rules::{Outcome, Rules, Side};
use crate::storage::games::Due;
use crate::storage::{Listing, ProfileSummary};

pub fn dotted(parts: impl IntoIterator<Item = String>) -> String {
    parts.into_iter().filter(|part| !part.is_empty()).collect::<Vec<_>>().join(" · ")
}

pub fn opponent(cx: &Cx, opponent: Opponent) -> String {
    match opponent {
        Opponent::Person => cx.say(Msg::OpponentPerson),
        Opponent::BuiltIn(level) => say!(cx.t, Msg::Level, level = u8::from(level)),
        Opponent::Rated(rung) => say!(cx.t, Msg::OpponentRated, rating = u16::from(rung)),
        Opponent::Outside => cx.say(Msg::OpponentOutside),
        Opponent::Link => cx.say(Msg::OpponentLink),
        Opponent::Lichess => cx.say(Msg::OpponentLichess),
    }
}

pub fn rated_name(name: &str, rating: Option<impl std::fmt::Display>) -> String {
    rating.map_or_else(|| name.to_owned(), |rating| format!("{name} ({rating})"))
}

/// A person by name, if they have given one.
pub fn other_player(cx: &Cx, record: &Record, setup: Setup) -> String {
    if setup.opponent.is_remote()
        && let Some(name) = record.player(!setup.side)
    {
        let rating_tag = if setup.side == Side::White { "BlackElo" } else { "WhiteElo" };
        rated_name(&name, record.known(rating_tag))
    } else {
        opponent(cx, setup.opponent)
    }
}

pub fn online_clock(terms: Terms) -> String {
    format!("{}+{}", f64::from(terms.seconds) / 60.0, terms.increment)
}

/// Why there is no connection to Lichess, and what happens next.
pub fn trouble(cx: &Cx) -> String {
    match cx.trainer.games().connection() {
        Connection::Limited(seconds) => say!(cx.t, Msg::TroubleLimited, seconds = seconds),
        Connection::Expired | Connection::SignedOut => cx.say(Msg::TroubleExpired),
        Connection::Elsewhere => cx.say(Msg::TroubleElsewhere),
        Connection::Unreachable => cx.say(Msg::TroubleUnreachable),
        _ => cx.say(Msg::TroubleConnecting),
    }
}

/// A game by messages in which something is due, as a row.
pub fn game_link(cx: &Cx, game: &Listing) -> (String, String) {
    let friend = game.side.and_then(|own| game.players[!own as usize].clone());
    let name = friend.unwrap_or_else(|| opponent(cx, Opponent::Link));
    let title = if game.title.is_empty() { say!(cx.t, Msg::LinkGameWith, name = name) } else { game.title.clone() };
    (title, game.due.map(|(due, number)| say!(cx.t, due_name(due), number = number)).unwrap_or_default())
}

fn due_name(due: Due) -> Msg {
    match due {
        Due::Move => Msg::DueMove,
        Due::Send => Msg::DueSend,
    }
}

/// A profile's points and last day of practice, which tell two of one name apart.
pub fn standing(cx: &Cx, profile: &ProfileSummary) -> String {
    let points = format!("{} {}", cx.say(Msg::Total), profile.points);
    dotted([points, profile.last_day.map(|day| day.tag()).unwrap_or_default()])
}

pub fn blind(cx: &Cx, blind: Blind, rules: Rules) -> String {
    let side = if let Blind::Side(side) = blind { cx.t.side(rules, side) } else { String::new() };
    say!(cx.t, blind_name(blind), side = side)
}

fn blind_name(blind: Blind) -> Msg {
    match blind {
        Blind::Off => Msg::BlindOff,
        Blind::Soldiers => Msg::BlindSoldiers,
        Blind::Side(_) => Msg::BlindSide,
        Blind::All => Msg::BlindAll,
        Blind::Empty => Msg::BlindEmpty,
    }
}

pub fn clock((minutes, increment): (u16, u16)) -> String {
    format!("{minutes}+{increment}")
}

/// Whether a game against a rated opponent is for the rating. Empty against any other.
pub fn stakes(cx: &Cx, setup: Setup, is_rated: bool) -> String {
    match setup.opponent {
        Opponent::Rated(_) => cx.say(if is_rated { Msg::Rated } else { Msg::Practice }),
        _ => String::new(),
    }
}

/// The opponent, and the other terms, of the game that Play leads to: the one under way, or else a new one.
pub fn next_game(cx: &Cx) -> (String, String) {
    let game = cx.trainer.games().game_under_way();
    let setup = game.map_or(cx.trainer.games().choices(Rules::Fide), Sandbox::setup);
    let rules = game.map_or(Rules::Fide, Sandbox::rules);
    let is_rated = game.map_or(setup.is_rated(), Sandbox::is_rated);
    let mut terms = vec![stakes(cx, setup, is_rated)];
    if let Some(side) = setup.own_side() {
        terms.push(say!(cx.t, Msg::YouPlay, side = cx.t.side(rules, side)));
    }
    terms.extend(setup.clock.map(clock));
    if setup.blind != Blind::Off {
        terms.push(cx.say(Msg::Blindfold));
    }
    (opponent(cx, setup.opponent), dotted(terms))
}

/// Empty while it is off.
pub fn filter(cx: &Cx, filter: Filter) -> String {
    let mut parts = Vec::new();
    // A length or a theme already implies the kind.
    if filter.kind != PuzzleKind::All && filter.mate_in.is_none() && filter.theme.is_none() {
        parts.push(cx.say(names::puzzle_kind(filter.kind)));
    }
    if let Some(moves) = filter.mate_in {
        parts.push(say!(cx.t, Msg::MateIn, count = moves));
    }
    if let Some(theme) = filter.theme {
        parts.push(cx.t.of(&theme));
    }
    if let Some(difference) = filter.difference {
        parts.push(cx.t.of(&difference));
    }
    dotted(parts)
}

/// A puzzle's difficulty, to the nearest fifty.
pub fn level(cx: &Cx, puzzle: &Puzzle) -> String {
    say!(cx.t, Msg::PuzzleAbout, difficulty = (u32::from(puzzle.difficulty) + 25) / 50 * 50)
}

/// As the learner took it, where they had a side.
pub fn outcome(cx: &Cx, outcome: Outcome, rules: Rules, own: Option<Side>) -> String {
    let Some(winner) = outcome.winner() else { return cx.say(Msg::ResultDraw) };
    match own {
        Some(own) => cx.say(if winner == own { Msg::ResultWon } else { Msg::ResultLost }),
        None => say!(cx.t, Msg::ResultWinner, side = cx.t.side(rules, winner)),
    }
}

/// A game of the library in two lines.
pub fn listing(cx: &Cx, game: &Listing) -> (String, String) {
    let rules = game.rules;
    let player = |side: Side| game.players[side as usize].clone().unwrap_or_else(|| cx.t.side(rules, side));
    let players = Side::BOTH.map(player).join(" – ");
    let is_by_messages = game.opponent == Some(Opponent::Link);
    let state = match game.result {
        _ if game.due.is_some() => game_link(cx, game).1,
        None if is_by_messages => cx.say(Msg::DueNone),
        Some(result) => outcome(cx, result, rules, game.side),
        None if game.is_in_progress() => cx.say(Msg::LibraryInProgress),
        None => String::new(),
    };
    let kind = if rules == Rules::Xiangqi { cx.say(Msg::GameXiangqi) } else { String::new() };
    let details = [state, game.date.clone().unwrap_or_default(), kind];
    if is_by_messages {
        (game_link(cx, game).0, dotted(details))
    } else if game.title.is_empty() {
        (players, dotted(details))
    } else {
        (game.title.clone(), dotted(details.into_iter().chain([players])))
    }
}

/// The drill that is under way, or else the one that is suggested.
pub fn next_drill(cx: &Cx) -> DrillSubject {
    let under_way = cx.trainer.drills().run_under_way();
    under_way.map_or_else(|| cx.trainer.outlook().suggested.clone(), |run| run.subject.clone())
}

/// With why it comes next.
pub fn next_drill_row(cx: &Cx) -> Row {
    let outlook = cx.trainer.outlook();
    let reason = match cx.trainer.drills().run_under_way() {
        Some(run) => dotted([cx.say(Msg::GoOn), cx.t.drill_count(run)]),
        None if outlook.weakest.is_some() => cx.say(Msg::DrillWeak),
        None if !outlook.refreshers.is_empty() => cx.say(Msg::DrillDue),
        None => cx.say(Msg::DrillNext),
    };
    Row::link(Icon::Flag, say!(cx.t, Msg::DrillOf, skill = cx.t.of(&next_drill(cx)))).detail(reason)
}
