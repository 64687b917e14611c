//! Keeps the device's record of the games that are under way on Lichess, by which help is locked.

use crate::notation::fen;
use crate::online::{Client, OnlineGame};
use crate::play::RemoteState;
use crate::storage::live::{CorrespondenceGame, LiveGames};
use crate::trainer::context::Context;

/// With no word from the server, a game is taken to last this many milliseconds longer than both clocks could.
const MARGIN: i64 = 120_000;

fn change(cx: &mut Context, change: impl FnOnce(&mut LiveGames)) {
    let mut live = cx.policy.live_games().clone();
    change(&mut live);
    if live != *cx.policy.live_games() {
        live.save(&cx.store);
        cx.policy.set_live_games(live);
    }
}

/// `clocks` are `None` once the game has ended.
pub fn note_timed_game(clocks: Option<[i64; 2]>, cx: &mut Context) {
    let until = clocks.map_or(0, |[white, black]| cx.store.now() + white + black + MARGIN);
    if (until - cx.policy.live_games().until).abs() > MARGIN / 2 {
        change(cx, |live| live.until = until);
    }
}

pub fn forget_correspondence_game(id: &str, cx: &mut Context) {
    change(cx, |live| {
        live.correspondence.remove(id);
    });
}

pub fn note_correspondence_game(game: &OnlineGame, state: &RemoteState, user: &str, cx: &mut Context) {
    let mut position = game.start.clone();
    let mut positions = vec![fen::write(&position)];
    for &mv in &state.moves {
        position = position.after(mv).unwrap_or(position);
        positions.push(fen::write(&position));
    }
    change(cx, |live| {
        live.correspondence.insert(game.id.clone(), CorrespondenceGame { user: user.to_owned(), positions });
    });
}

/// The stream of events names the account's games by correspondence, also those that are not on the table.
pub fn note_ongoing_games(client: &Client, cx: &mut Context) {
    let Some(user) = client.user_id() else { return };
    let followed = client.game().map(|game| &game.id);
    let is_list_whole = client.knows_all_games(cx.store.now());
    let is_ongoing = |id: &String| client.ongoing().iter().any(|ongoing| ongoing.id == *id);
    change(cx, |live| {
        if is_list_whole {
            live.correspondence.retain(|id, game| game.user != user || is_ongoing(id));
        }
        for game in client.ongoing().iter().filter(|game| !game.is_timed && Some(&game.id) != followed) {
            let known = live.correspondence.entry(game.id.clone()).or_default();
            user.clone_into(&mut known.user);
            let placement = game.fen.split(' ').next().unwrap_or_default();
            if !known.positions.iter().any(|position| position.starts_with(placement)) {
                known.positions.push(game.fen.clone());
            }
        }
    });
}
