//! What Lichess says. Only ids are required, and unknown fields, types and words are let through.

use std::{collections::HashMap, fmt, time::Duration};

use kaligono_chess::{FenError, Position};
use serde::{Deserialize, Serialize, de::IgnoredAny};

/// A line of the account's event stream.
#[derive(Debug, Deserialize)]
#[serde(tag = "type", rename_all = "camelCase")]
pub(crate) enum Event {
    Challenge {
        challenge: Challenge,
    },
    ChallengeCanceled {
        challenge: Challenge,
    },
    ChallengeDeclined {
        challenge: Challenge,
    },
    GameStart {
        game: GameSummary,
    },
    GameFinish {
        game: GameSummary,
    },
    #[serde(other)]
    Unknown,
}

/// A line of a game's stream.
#[derive(Debug, Deserialize)]
#[serde(tag = "type", rename_all = "camelCase", rename_all_fields = "camelCase")]
pub(crate) enum GameEvent {
    GameFull(Box<GameFull>),
    GameState(GameState),
    ChatLine {
        room: Room,
        username: String,
        text: String,
    },
    OpponentGone {
        gone: bool,
        claim_win_in_seconds: Option<u32>,
    },
    #[serde(other)]
    Unknown,
}

/// A player or an account. The site's AI and anonymous players have no id and no name.
#[derive(Clone, Debug, Default, Deserialize)]
#[serde(rename_all = "camelCase")]
pub(crate) struct User {
    pub(crate) id: Option<String>,
    name: Option<String>,
    username: Option<String>,
    pub(crate) title: Option<String>,
    pub(crate) rating: Option<u32>,
    pub(crate) ai_level: Option<u32>,
    #[serde(default)]
    pub(crate) perfs: HashMap<String, Perf>,
}

#[derive(Clone, Copy, Debug, Deserialize)]
pub(crate) struct Perf {
    pub(crate) rating: Option<u32>,
}

#[derive(Debug, Deserialize)]
#[serde(rename_all = "camelCase")]
pub(crate) struct Challenge {
    pub(crate) id: String,
    pub(crate) challenger: Option<User>,
    pub(crate) dest_user: Option<User>,
    #[serde(default)]
    pub(crate) variant: Keyed,
    #[serde(default)]
    pub(crate) rated: bool,
    pub(crate) speed: Option<String>,
    #[serde(default)]
    pub(crate) time_control: TimeControl,
    pub(crate) initial_fen: Option<String>,
    pub(crate) rematch_of: Option<String>,
    pub(crate) decline_reason_key: Option<String>,
}

#[derive(Clone, Copy, Debug, Default, Deserialize)]
#[serde(tag = "type", rename_all = "camelCase", rename_all_fields = "camelCase")]
pub(crate) enum TimeControl {
    /// In seconds.
    Clock {
        limit: u32,
        increment: u32,
    },
    Correspondence {
        days_per_turn: u32,
    },
    Unlimited,
    #[default]
    #[serde(other)]
    Unknown,
}

#[derive(Debug, Deserialize)]
pub(crate) struct Keyed {
    pub(crate) key: String,
}

#[derive(Debug, Deserialize)]
#[serde(rename_all = "camelCase")]
pub(crate) struct GameSummary {
    pub(crate) game_id: String,
    pub(crate) speed: Option<String>,
}

#[derive(Debug, Deserialize)]
#[serde(rename_all = "camelCase")]
pub(crate) struct Playing {
    pub(crate) now_playing: Vec<GameSummary>,
}

#[derive(Debug, Deserialize)]
#[serde(rename_all = "camelCase")]
pub(crate) struct GameFull {
    #[serde(default)]
    pub(crate) variant: Keyed,
    #[serde(default)]
    pub(crate) rated: bool,
    pub(crate) speed: Option<String>,
    /// Milliseconds since 1970.
    pub(crate) created_at: Option<u64>,
    #[serde(default)]
    pub(crate) white: User,
    #[serde(default)]
    pub(crate) black: User,
    pub(crate) initial_fen: Option<String>,
    pub(crate) clock: Option<ClockTerms>,
    pub(crate) tournament_id: Option<IgnoredAny>,
    pub(crate) state: GameState,
}

/// In milliseconds.
#[derive(Clone, Copy, Debug, Deserialize)]
pub(crate) struct ClockTerms {
    pub(crate) initial: u64,
    pub(crate) increment: u64,
}

/// Times are in milliseconds.
#[derive(Debug, Default, Deserialize)]
#[serde(default)]
pub(crate) struct GameState {
    pub(crate) moves: String,
    wtime: Option<i64>,
    btime: Option<i64>,
    pub(crate) status: Option<String>,
    pub(crate) winner: Option<String>,
    pub(crate) wdraw: bool,
    pub(crate) bdraw: bool,
    pub(crate) wtakeback: bool,
    pub(crate) btakeback: bool,
    pub(crate) expiration: Option<Expiration>,
}

/// The timer on a first move.
#[derive(Clone, Copy, Debug, Deserialize)]
#[serde(rename_all = "camelCase")]
pub(crate) struct Expiration {
    pub(crate) idle_millis: u32,
    pub(crate) millis_to_move: u32,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Deserialize)]
#[serde(rename_all = "camelCase")]
pub(crate) enum Room {
    Spectator,
    #[serde(other)]
    Player,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize)]
#[serde(rename_all = "camelCase")]
pub(crate) enum DeclineReason {
    Generic,
    Later,
    TooFast,
    TooSlow,
    TimeControl,
    /// A rated game would be welcome.
    Rated,
    /// A casual game would be welcome.
    Casual,
    Standard,
    Variant,
    NoBot,
    OnlyBot,
}

/// The variants that the engine plays.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Deserialize, Serialize)]
#[serde(rename_all = "camelCase")]
pub(crate) enum Variant {
    Standard,
    Chess960,
    FromPosition,
}

impl User {
    pub(crate) fn name(&self) -> String {
        let name = self.name.as_ref().or(self.username.as_ref()).or(self.id.as_ref()).cloned();
        name.or(self.ai_level.map(|level| format!("Lichess AI level {level}"))).unwrap_or("Anonymous".to_owned())
    }

    pub(crate) fn is_bot(&self) -> bool {
        self.title.as_deref() == Some("BOT")
    }

    /// An id is its name in lower case.
    pub(crate) fn is_called(&self, name: &str) -> bool {
        self.id.as_ref().is_some_and(|id| id.eq_ignore_ascii_case(name))
    }

    pub(crate) fn is(&self, other: &Self) -> bool {
        other.id.as_ref().is_some_and(|id| self.is_called(id))
    }
}

impl GameState {
    /// White's time, then Black's.
    pub(crate) fn clocks(&self) -> [Option<Duration>; 2] {
        [self.wtime, self.btime].map(|time| time.map(|millis| Duration::from_millis(millis.max(0).unsigned_abs())))
    }

    pub(crate) fn is_over(&self) -> bool {
        !matches!(self.status.as_deref(), None | Some("created" | "started"))
    }
}

impl Keyed {
    pub(crate) fn playable(&self) -> Option<Variant> {
        serde_json::from_value(self.key.as_str().into()).ok()
    }
}

impl Default for Keyed {
    fn default() -> Self {
        Self { key: Variant::Standard.to_string() }
    }
}

impl Variant {
    pub(crate) fn start(self, initial_fen: Option<&str>) -> Result<Position, FenError> {
        let Some(fen) = initial_fen.filter(|&fen| fen != "startpos") else { return Ok(Position::start()) };
        // Lichess reads `KQkq` as the outermost rooks wherever they stand, in any variant.
        let free = Position::from_fen(fen, kaligono_chess::Variant::Chess960)?;
        let standard = Position::from_fen(fen, kaligono_chess::Variant::Standard).ok();
        let same_rights = |standard: &Position| standard.castling_rooks() == free.castling_rooks();
        Ok(standard.filter(|standard| self != Self::Chess960 && same_rights(standard)).unwrap_or(free))
    }
}

impl fmt::Display for Variant {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.serialize(f)
    }
}

impl fmt::Display for DeclineReason {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.serialize(f)
    }
}

impl fmt::Display for TimeControl {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Clock { limit, increment } => write!(f, "{}+{increment}", f64::from(*limit) / 60.0),
            Self::Correspondence { days_per_turn } => write!(f, "{days_per_turn} days a move"),
            Self::Unlimited => f.write_str("unlimited"),
            Self::Unknown => f.write_str("unknown time control"),
        }
    }
}
