//! The sections of the config file. `template.toml` explains each key, and gives its default.

use serde::Deserialize;

use crate::api::{User, Variant};

#[derive(Debug, Deserialize)]
#[serde(deny_unknown_fields)]
pub(crate) struct Challenges {
    pub(super) concurrency: Option<u16>,
    pub(crate) human_slots: u16,
    pub(crate) correspondence_games: u16,
    pub(crate) variants: Vec<Variant>,
    pub(crate) speeds: Vec<Speed>,
    pub(crate) rated: bool,
    pub(crate) casual: bool,
    pub(crate) humans: bool,
    pub(crate) bots: bool,
    pub(crate) base_seconds: Range,
    pub(crate) increment_seconds: Range,
    pub(crate) days_per_move: Range,
    pub(crate) rating: Range,
    allow: Vec<String>,
    block: Vec<String>,
}

#[derive(Debug, Deserialize)]
#[serde(deny_unknown_fields)]
pub(crate) struct Play {
    pub(crate) ponder: bool,
    pub(crate) move_nodes: u64,
    pub(crate) move_seconds: f64,
    pub(crate) correspondence_seconds: u32,
    pub(crate) abort_seconds: u32,
    pub(crate) takebacks: u32,
}

#[derive(Debug, Deserialize)]
#[serde(deny_unknown_fields)]
pub(crate) struct Draws {
    pub(crate) centipawns: u16,
    pub(crate) moves: u16,
    pub(crate) from_move: u32,
    pub(crate) offer: bool,
    pub(crate) accept: bool,
}

#[derive(Debug, Deserialize)]
#[serde(deny_unknown_fields)]
pub(crate) struct Resign {
    pub(crate) enabled: bool,
    pub(crate) centipawns: u16,
    pub(crate) moves: u16,
}

#[derive(Debug, Deserialize)]
#[serde(deny_unknown_fields)]
pub(crate) struct Chat {
    pub(crate) greeting: String,
    pub(crate) goodbye: String,
    pub(crate) commands: bool,
}

#[derive(Debug, Deserialize)]
#[serde(deny_unknown_fields)]
pub(crate) struct Matchmaking {
    pub(crate) enabled: bool,
    pub(crate) clocks: Vec<(u32, u32)>,
    pub(crate) variant: Variant,
    pub(crate) rated: bool,
    pub(crate) rating_difference: u32,
    pub(crate) pause_seconds: u32,
}

/// From fast to slow.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Deserialize)]
#[serde(rename_all = "camelCase")]
pub(crate) enum Speed {
    Bullet,
    Blitz,
    Rapid,
    Classical,
    Correspondence,
    Unlimited,
}

#[derive(Clone, Copy, Debug, Deserialize)]
#[serde(try_from = "Vec<u32>")]
pub(crate) struct Range {
    pub(crate) lowest: u32,
    pub(crate) highest: u32,
}

impl Challenges {
    /// Whether the lists and the rating range let the bot play `user`. No rating counts as a new player's.
    pub(crate) fn admits(&self, user: &User, rating: Option<u32>) -> bool {
        let listed = |names: &[String]| names.iter().any(|name| user.is_called(name.trim().trim_start_matches('@')));
        let in_range = (self.rating.lowest..=self.rating.highest).contains(&rating.unwrap_or(1500));
        in_range && !listed(&self.block) && (self.allow.is_empty() || listed(&self.allow))
    }
}

impl Speed {
    /// Lichess's class for a clock; `None` for ultrabullet, which bots may not play.
    pub(crate) fn of_clock(base_seconds: u32, increment_seconds: u32) -> Option<Self> {
        match base_seconds.saturating_add(increment_seconds.saturating_mul(40)) {
            ..30 => None,
            30..180 => Some(Self::Bullet),
            180..480 => Some(Self::Blitz),
            480..1500 => Some(Self::Rapid),
            1500.. => Some(Self::Classical),
        }
    }
}

impl TryFrom<Vec<u32>> for Range {
    type Error = &'static str;

    fn try_from(ends: Vec<u32>) -> Result<Self, Self::Error> {
        match ends[..] {
            [lowest, highest] if lowest <= highest => Ok(Self { lowest, highest }),
            _ => Err("a range must be [lowest, highest]"),
        }
    }
}
