//! The server's JSON as our values. Unknown fields and events are passed over, since the server adds some all the time.

use super::game::Player;
use super::{Challenge, Ongoing, Reason, Terms, is_name};
use crate::notation::{fen, is_unprintable, read_move};
use crate::play::{Declared, Ruling, Truth};
use crate::rules::{Position, Rules, Side};
use serde_json::Value;

/// Safe to show.
pub fn text(value: &Value) -> String {
    value.as_str().unwrap_or_default().replace(is_unprintable, " ").chars().take(200).collect()
}

/// Safe to put in a path.
pub fn id(value: &Value) -> Option<String> {
    value.as_str().filter(|id| is_name(id)).map(str::to_owned)
}

pub fn number(value: &Value) -> Option<u32> {
    value.as_u64()?.try_into().ok()
}

/// A `Variant`, which may be left out.
pub fn is_standard(variant: &Value) -> bool {
    variant["key"].as_str().is_none_or(|key| key == "standard")
}

/// The side whose flag of this name is set, as in `wdraw` and `bdraw`.
pub fn flagged(state: &Value, name: &str) -> Option<Side> {
    Side::BOTH.into_iter().zip(["w", "b"]).find(|(_, letter)| state[format!("{letter}{name}")] == true).map(|it| it.0)
}

pub fn player(player: &Value) -> Player {
    let name = match number(&player["aiLevel"]) {
        Some(level) => format!("Stockfish {level}"),
        None => text(&player["name"]),
    };
    Player { id: id(&player["id"]).filter(|_| player["aiLevel"].is_null()), name, rating: number(&player["rating"]) }
}

pub fn ongoing(game: &Value) -> Option<Ongoing> {
    Some(Ongoing {
        id: id(&game["gameId"])?,
        opponent: text(&game["opponent"]["username"]),
        is_timed: game["speed"] != "correspondence",
        is_playable: is_standard(&game["variant"]) && game["compat"]["board"] != false,
        fen: text(&game["fen"]),
    })
}

/// A challenge that cannot be played here.
pub struct Unplayable {
    pub id: String,
    pub from: Player,
    pub reason: Reason,
}

pub fn challenge(event: &Value) -> Option<Result<Challenge, Unplayable>> {
    let challenge = &event["challenge"];
    let id = id(&challenge["id"])?;
    let from = player(&challenge["challenger"]);
    Some(match playable_terms(event) {
        Ok(terms) => Ok(Challenge { id, from, terms }),
        Err(reason) => Err(Unplayable { id, from, reason }),
    })
}

fn playable_terms(event: &Value) -> Result<Terms, Reason> {
    let challenge = &event["challenge"];
    let is_from_the_opening = start(&challenge["initialFen"]).is_some_and(|start| start.is_opening(Rules::Fide));
    if !is_standard(&challenge["variant"]) || !is_from_the_opening {
        return Err(Reason::Standard);
    }
    // Neither `correspondence` nor `unlimited` has these two.
    let clock = &challenge["timeControl"];
    let (Some(seconds), Some(increment)) = (number(&clock["limit"]), number(&clock["increment"])) else {
        return Err(Reason::TimeControl);
    };
    if event["compat"]["board"] == false || matches!(challenge["speed"].as_str(), Some("bullet" | "ultraBullet")) {
        return Err(Reason::TooFast);
    }
    Ok(Terms { seconds, increment, rated: challenge["rated"] == true })
}

pub fn start(fen: &Value) -> Option<Position> {
    match fen.as_str() {
        None | Some("startpos") => Some(Position::start(Rules::Fide)),
        Some(text) => fen::position(text).ok().filter(|position| position.rules() == Rules::Fide),
    }
}

pub fn is_aborted(state: &Value) -> bool {
    state["status"] == "aborted" || (state["status"] == "noStart" && state["winner"].is_null())
}

/// Of a `gameState` that arrived `at` this time. `None` if its moves are not a game.
pub fn truth(state: &Value, start: &Position, at: i64) -> Option<Truth> {
    let (mut position, mut moves) = (start.clone(), Vec::new());
    for word in state["moves"].as_str()?.split_whitespace() {
        let mv = read_move(&position, word).ok()?;
        position = position.after(mv)?;
        moves.push(mv);
    }
    let ruling = match state["status"].as_str()? {
        "created" | "started" => None,
        "mate" | "stalemate" => Some(Ruling::Board),
        "resign" => Some(Ruling::Resigned),
        "outoftime" => Some(Ruling::Flagged),
        "timeout" => Some(Ruling::Left),
        "draw" => Some(Ruling::Drawn),
        _ => Some(Ruling::Other),
    };
    let winner = Side::BOTH.into_iter().find(|side| state["winner"] == side.id(Rules::Fide));
    let left = |field: &str| state[field].as_i64().map(|left| left.clamp(0, i64::from(u32::MAX)));
    Some(Truth {
        moves,
        clocks: left("wtime").zip(left("btime")).map(|(white, black)| ([white, black], at)),
        offer: flagged(state, "draw").filter(|_| ruling.is_none()),
        declared: ruling.map(|ruling| Declared::Ruled(ruling, winner)),
        may_yet_arrive: true,
    })
}
