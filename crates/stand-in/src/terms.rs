//! What a challenge proposes, and how Lichess writes it.

use std::time::Duration;

use serde_json::{Value, json};

/// The terms of a game, and how the opponent will behave in it.
#[derive(Clone, Debug)]
pub struct Terms {
    /// A name that ends in `Bot` has the BOT title, and `None` is the site's AI.
    pub opponent: Option<String>,
    /// Whether it is rated.
    pub rated: bool,
    /// Lichess's key for the variant.
    pub variant: &'static str,
    /// The start, if it is not the usual one.
    pub fen: Option<String>,
    /// The time control.
    pub time: Time,
    /// Whether the bot under test has White.
    pub white: bool,
    /// The game of which this is a rematch.
    pub rematch_of: Option<String>,
    /// The opponent makes random moves and resigns after so many plies. With `None` it does nothing by itself.
    pub plies: Option<usize>,
}

/// A time control.
#[derive(Clone, Copy, Debug)]
pub enum Time {
    /// The base and the increment, in seconds.
    Clock(u64, u64),
    /// So many days a move.
    Days(u64),
    /// No limit.
    Unlimited,
}

impl Default for Terms {
    fn default() -> Self {
        Self {
            opponent: Some("Ann".to_owned()),
            rated: false,
            variant: "standard",
            fen: None,
            time: Time::Clock(600, 0),
            white: true,
            rematch_of: None,
            plies: Some(8),
        }
    }
}

impl Terms {
    /// The usual terms, with an opponent who does only as told.
    pub fn manual() -> Self {
        Self { plies: None, ..Self::default() }
    }

    /// The same against `name`.
    pub fn against(self, name: &str) -> Self {
        Self { opponent: Some(name.to_owned()), ..self }
    }

    pub(crate) fn opponent_json(&self) -> Value {
        self.opponent.as_deref().map_or(json!({"aiLevel": 3}), |name| user_json(name, name.ends_with("Bot")))
    }
}

impl Time {
    pub(crate) fn speed(self, hurry: u32) -> &'static str {
        let Self::Clock(base, increment) = self else { return "correspondence" };
        match (base + 40 * increment) * u64::from(hurry) {
            ..30 => "ultraBullet",
            30..180 => "bullet",
            180..480 => "blitz",
            480..1500 => "rapid",
            1500.. => "classical",
        }
    }

    pub(crate) fn initial(self) -> Duration {
        match self {
            Self::Clock(0, increment) => Duration::from_secs(increment.max(3)),
            Self::Clock(base, _) => Duration::from_secs(base),
            Self::Days(days) => Duration::from_secs(days * 86_400),
            Self::Unlimited => Duration::from_millis(i32::MAX as u64),
        }
    }

    pub(crate) fn json(self) -> Value {
        match self {
            Self::Clock(limit, increment) => json!({"type": "clock", "limit": limit, "increment": increment}),
            Self::Days(days) => json!({"type": "correspondence", "daysPerTurn": days}),
            Self::Unlimited => json!({"type": "unlimited"}),
        }
    }
}

pub(crate) fn user_json(name: &str, bot: bool) -> Value {
    json!({"id": name.to_lowercase(), "name": name, "rating": 1500, "title": bot.then_some("BOT")})
}
