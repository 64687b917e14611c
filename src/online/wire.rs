//! The server's JSON, and how it becomes our values. The server adds fields and events all the time, so unknown ones are
//! passed over, and a field that is missing, null or of another type takes its default.

use super::auth::Token;
use super::challenge::DeclineReason;
use super::game::{Ongoing, OnlineGame, Player, Terms};
use super::request::is_name;
use crate::notation::{fen, is_unprintable, read_move};
use crate::play::{Declared, RemoteState, ServerEnding};
use crate::rules::{Position, Rules, Side};
use serde::de::{DeserializeOwned, IgnoredAny};
use serde::{Deserialize, Deserializer};

/// In characters.
const LONGEST_TEXT: usize = 200;

pub fn parse<T: DeserializeOwned>(bytes: &[u8]) -> Option<T> {
    serde_json::from_slice(bytes).ok()
}

/// Makes the server's text safe to show.
pub fn clean(text: &str) -> String {
    text.replace(is_unprintable, " ").chars().take(LONGEST_TEXT).collect()
}

/// Reads a field so that a bad value costs only that field, and not the whole line.
fn lenient<'de, D: Deserializer<'de>, T: DeserializeOwned + Default>(deserializer: D) -> Result<T, D::Error> {
    let value = serde_json::Value::deserialize(deserializer)?;
    Ok(serde_json::from_value(value).unwrap_or_default())
}

/// Reads a field that is safe to show.
fn text<'de, D: Deserializer<'de>>(deserializer: D) -> Result<String, D::Error> {
    let raw: String = lenient(deserializer)?;
    Ok(clean(&raw))
}

/// Reads a field that is safe to put in a path.
fn id<'de, D: Deserializer<'de>>(deserializer: D) -> Result<Option<String>, D::Error> {
    let raw: Option<String> = lenient(deserializer)?;
    Ok(raw.filter(|id| is_name(id)))
}

/// The answer to any request that is no stream. Each fills in only some of the fields.
#[derive(Default, Deserialize)]
#[serde(default)]
pub struct AnswerJson {
    /// Of the account, or of a new open challenge.
    #[serde(deserialize_with = "id")]
    pub id: Option<String>,
    #[serde(deserialize_with = "text")]
    pub username: String,
    #[serde(deserialize_with = "lenient")]
    pub access_token: Option<Token>,
    /// Not yet cleaned: it may quote the token, which has to be taken out before the text is cut.
    #[serde(deserialize_with = "lenient")]
    pub error: Option<String>,
}

/// A line of the answer to the learner's own challenge.
#[derive(Default, Deserialize)]
#[serde(default)]
pub struct OwnChallengeJson {
    #[serde(deserialize_with = "id")]
    pub id: Option<String>,
    /// It is there once the challenge has been accepted, declined or cancelled.
    pub done: Option<IgnoredAny>,
}

/// A line of the account's stream of events.
#[derive(Deserialize)]
#[serde(tag = "type", rename_all = "camelCase")]
pub enum EventJson {
    GameStart {
        #[serde(default, deserialize_with = "lenient")]
        game: GameInfoJson,
    },
    GameFinish {
        #[serde(default, deserialize_with = "lenient")]
        game: GameInfoJson,
    },
    Challenge(ChallengeEventJson),
    ChallengeDeclined(ChallengeEventJson),
    ChallengeCanceled(ChallengeEventJson),
    #[serde(other)]
    Unknown,
}

/// A line of a game's stream.
#[derive(Deserialize)]
#[serde(tag = "type", rename_all = "camelCase", rename_all_fields = "camelCase")]
pub enum GameLineJson {
    GameFull(Box<GameFullJson>),
    GameState(GameStateJson),
    ChatLine {
        #[serde(default, deserialize_with = "text")]
        username: String,
    },
    OpponentGone {
        #[serde(default, deserialize_with = "lenient")]
        gone: bool,
        #[serde(default, deserialize_with = "lenient")]
        claim_win_in_seconds: Option<u32>,
    },
    #[serde(other)]
    Unknown,
}

#[derive(Default, Deserialize)]
#[serde(default, rename_all = "camelCase")]
pub struct PlayerJson {
    #[serde(deserialize_with = "id")]
    pub id: Option<String>,
    #[serde(deserialize_with = "text")]
    pub name: String,
    #[serde(deserialize_with = "lenient")]
    rating: Option<u32>,
    #[serde(deserialize_with = "lenient")]
    ai_level: Option<u32>,
}

impl PlayerJson {
    pub fn player(&self) -> Player {
        match self.ai_level {
            Some(level) => Player { id: None, name: format!("Stockfish {level}"), rating: self.rating },
            None => Player { id: self.id.clone(), name: self.name.clone(), rating: self.rating },
        }
    }
}

#[derive(Default, Deserialize)]
#[serde(default)]
struct VariantJson {
    #[serde(deserialize_with = "lenient")]
    key: Option<String>,
}

impl VariantJson {
    fn is_standard(&self) -> bool {
        self.key.as_deref().is_none_or(|key| key == "standard")
    }
}

#[derive(Clone, Copy, Default, PartialEq, Deserialize)]
#[serde(rename_all = "camelCase")]
enum SpeedJson {
    UltraBullet,
    Bullet,
    Correspondence,
    #[default]
    #[serde(other)]
    Other,
}

/// Which of the server's APIs may play a game.
#[derive(Default, Deserialize)]
#[serde(default)]
struct CompatJson {
    #[serde(deserialize_with = "lenient")]
    board: Option<bool>,
}

impl CompatJson {
    fn allows_board_api(&self) -> bool {
        self.board.unwrap_or(true)
    }
}

/// The position that an `initialFen` names. `None` unless it is one of FIDE chess.
fn start_position(initial_fen: Option<&str>) -> Option<Position> {
    match initial_fen {
        None | Some("startpos") => Some(Position::start(Rules::Fide)),
        Some(text) => fen::position(text).ok().filter(|position| position.rules() == Rules::Fide),
    }
}

/// A game as the stream of events describes it.
#[derive(Default, Deserialize)]
#[serde(default, rename_all = "camelCase")]
pub struct GameInfoJson {
    #[serde(deserialize_with = "id")]
    pub game_id: Option<String>,
    #[serde(deserialize_with = "lenient")]
    opponent: OpponentJson,
    #[serde(deserialize_with = "lenient")]
    speed: SpeedJson,
    #[serde(deserialize_with = "lenient")]
    variant: VariantJson,
    #[serde(deserialize_with = "lenient")]
    compat: CompatJson,
    #[serde(deserialize_with = "text")]
    fen: String,
}

#[derive(Default, Deserialize)]
#[serde(default)]
struct OpponentJson {
    #[serde(deserialize_with = "text")]
    username: String,
}

impl GameInfoJson {
    pub fn into_ongoing(self) -> Option<Ongoing> {
        Some(Ongoing {
            id: self.game_id?,
            opponent: self.opponent.username,
            is_timed: self.speed != SpeedJson::Correspondence,
            is_playable: self.variant.is_standard() && self.compat.allows_board_api(),
            fen: self.fen,
        })
    }
}

#[derive(Default, Deserialize)]
#[serde(default)]
pub struct ChallengeEventJson {
    #[serde(deserialize_with = "lenient")]
    pub challenge: ChallengeJson,
    #[serde(deserialize_with = "lenient")]
    compat: CompatJson,
}

#[derive(Default, Deserialize)]
#[serde(default, rename_all = "camelCase")]
pub struct ChallengeJson {
    #[serde(deserialize_with = "id")]
    pub id: Option<String>,
    #[serde(deserialize_with = "lenient")]
    pub challenger: PlayerJson,
    /// `None` in an open challenge.
    #[serde(deserialize_with = "lenient")]
    pub dest_user: Option<PlayerJson>,
    #[serde(deserialize_with = "lenient")]
    pub decline_reason_key: String,
    #[serde(deserialize_with = "lenient")]
    variant: VariantJson,
    #[serde(deserialize_with = "lenient")]
    initial_fen: Option<String>,
    #[serde(deserialize_with = "lenient")]
    speed: SpeedJson,
    #[serde(deserialize_with = "lenient")]
    time_control: TimeControlJson,
    #[serde(deserialize_with = "lenient")]
    rated: bool,
}

/// In seconds. Neither `correspondence` nor `unlimited` has these two.
#[derive(Default, Deserialize)]
#[serde(default)]
struct TimeControlJson {
    #[serde(deserialize_with = "lenient")]
    limit: Option<u32>,
    #[serde(deserialize_with = "lenient")]
    increment: Option<u32>,
}

impl ChallengeEventJson {
    /// The error says why the challenge cannot be played here.
    pub fn playable_terms(&self) -> Result<Terms, DeclineReason> {
        let challenge = &self.challenge;
        let start = start_position(challenge.initial_fen.as_deref());
        let is_from_the_opening = start.is_some_and(|start| start.is_opening(Rules::Fide));
        if !challenge.variant.is_standard() || !is_from_the_opening {
            return Err(DeclineReason::Standard);
        }
        let TimeControlJson { limit: Some(seconds), increment: Some(increment) } = challenge.time_control else {
            return Err(DeclineReason::TimeControl);
        };
        if !self.compat.allows_board_api() || matches!(challenge.speed, SpeedJson::Bullet | SpeedJson::UltraBullet) {
            return Err(DeclineReason::TooFast);
        }
        Ok(Terms { seconds, increment, rated: challenge.rated })
    }
}

/// The whole game, with which its stream begins.
#[derive(Default, Deserialize)]
#[serde(default, rename_all = "camelCase")]
pub struct GameFullJson {
    #[serde(deserialize_with = "lenient")]
    white: PlayerJson,
    #[serde(deserialize_with = "lenient")]
    black: PlayerJson,
    #[serde(deserialize_with = "lenient")]
    variant: VariantJson,
    #[serde(deserialize_with = "lenient")]
    initial_fen: Option<String>,
    #[serde(deserialize_with = "lenient")]
    clock: ClockJson,
    #[serde(deserialize_with = "lenient")]
    rated: bool,
    #[serde(deserialize_with = "lenient")]
    pub state: GameStateJson,
}

/// In milliseconds. A game by correspondence has none.
#[derive(Default, Deserialize)]
#[serde(default)]
struct ClockJson {
    #[serde(deserialize_with = "lenient")]
    initial: Option<u32>,
    #[serde(deserialize_with = "lenient")]
    increment: Option<u32>,
}

impl GameFullJson {
    /// `None` unless it is standard chess and this user plays in it.
    pub fn game(&self, game_id: &str, user_id: &str) -> Option<OnlineGame> {
        if !self.variant.is_standard() {
            return None;
        }
        let start = start_position(self.initial_fen.as_deref())?;
        let players = [self.white.player(), self.black.player()];
        let side = Side::BOTH.into_iter().find(|&side| players[side as usize].id.as_deref() == Some(user_id))?;
        Some(OnlineGame {
            id: game_id.to_owned(),
            start,
            side,
            players,
            terms: self.terms(),
            is_over: false,
            take_back: None,
            claim_at: None,
        })
    }

    fn terms(&self) -> Option<Terms> {
        Some(Terms { seconds: self.clock.initial? / 1000, increment: self.clock.increment? / 1000, rated: self.rated })
    }
}

#[derive(Default, Deserialize)]
#[serde(default)]
pub struct GameStateJson {
    /// In UCI, with spaces between.
    #[serde(deserialize_with = "lenient")]
    moves: Option<String>,
    #[serde(deserialize_with = "lenient")]
    status: Option<GameStatusJson>,
    #[serde(deserialize_with = "lenient")]
    winner: Option<String>,
    /// The milliseconds that White and Black have left.
    #[serde(deserialize_with = "lenient")]
    wtime: Option<i64>,
    #[serde(deserialize_with = "lenient")]
    btime: Option<i64>,
    #[serde(deserialize_with = "lenient")]
    wdraw: bool,
    #[serde(deserialize_with = "lenient")]
    bdraw: bool,
    #[serde(deserialize_with = "lenient")]
    wtakeback: bool,
    #[serde(deserialize_with = "lenient")]
    btakeback: bool,
}

#[derive(Clone, Copy, Deserialize)]
#[serde(rename_all = "camelCase")]
enum GameStatusJson {
    Created,
    Started,
    Aborted,
    NoStart,
    Mate,
    Stalemate,
    Resign,
    #[serde(rename = "outoftime")]
    OutOfTime,
    /// A player has left, and the other has claimed the game.
    Timeout,
    Draw,
    #[serde(other)]
    Other,
}

impl GameStatusJson {
    fn ending(self) -> Option<ServerEnding> {
        match self {
            GameStatusJson::Created | GameStatusJson::Started => None,
            GameStatusJson::Mate | GameStatusJson::Stalemate => Some(ServerEnding::Board),
            GameStatusJson::Resign => Some(ServerEnding::Resigned),
            GameStatusJson::OutOfTime => Some(ServerEnding::Flagged),
            GameStatusJson::Timeout => Some(ServerEnding::Left),
            GameStatusJson::Draw => Some(ServerEnding::Drawn),
            GameStatusJson::Aborted | GameStatusJson::NoStart | GameStatusJson::Other => Some(ServerEnding::Other),
        }
    }
}

impl GameStateJson {
    pub fn is_aborted(&self) -> bool {
        match self.status {
            Some(GameStatusJson::Aborted) => true,
            Some(GameStatusJson::NoStart) => self.winner.is_none(),
            _ => false,
        }
    }

    /// The side that asks for one.
    pub fn take_back(&self) -> Option<Side> {
        offering_side(self.wtakeback, self.btakeback)
    }

    /// Of a state that arrived `at` this time. `None` if its moves are not a game.
    pub fn remote_state(&self, start: &Position, at: i64) -> Option<RemoteState> {
        let mut position = start.clone();
        let mut moves = Vec::new();
        for word in self.moves.as_deref()?.split_whitespace() {
            let mv = read_move(&position, word).ok()?;
            position = position.after(mv)?;
            moves.push(mv);
        }
        let ending = self.status?.ending();
        let winner = Side::BOTH.into_iter().find(|side| self.winner.as_deref() == Some(side.id(Rules::Fide)));
        Some(RemoteState {
            moves,
            clocks: self.clocks().map(|clocks| (clocks, at)),
            offer: if ending.is_none() { offering_side(self.wdraw, self.bdraw) } else { None },
            declared: ending.map(|ending| Declared::Ruled(ending, winner)),
            may_yet_arrive: true,
        })
    }

    fn clocks(&self) -> Option<[i64; 2]> {
        let longest = i64::from(u32::MAX);
        Some([self.wtime?.clamp(0, longest), self.btime?.clamp(0, longest)])
    }
}

fn offering_side(white_offers: bool, black_offers: bool) -> Option<Side> {
    if white_offers {
        Some(Side::White)
    } else if black_offers {
        Some(Side::Black)
    } else {
        None
    }
}
