//! What is fixed about a game from its start.

use std::time::{Duration, SystemTime};

use kaligono_chess::{Color, GameResult, GameTree, Position};

use crate::{
    api::{GameFull, GameState, User},
    lobby::Kind,
};

pub(crate) struct Terms {
    pub(crate) start: Position,
    /// The bot's side.
    pub(super) color: Color,
    pub(super) opponent: User,
    pub(super) rated: bool,
    pub(super) in_tournament: bool,
    /// `None` in a game without a clock.
    pub(super) increment: Option<Duration>,
    pub(super) event: String,
    tags: Vec<(&'static str, String)>,
}

impl Terms {
    /// Fails, with the reason, if the engine cannot play this game.
    pub(crate) fn read(full: &GameFull, me: &User, link: String) -> Result<Self, String> {
        let variant = full.variant.playable().ok_or(format!("the variant is {}", full.variant.key))?;
        let start = variant.start(full.initial_fen.as_deref()).map_err(|error| error.to_string())?;
        let players = [&full.white, &full.black];
        let color = Color::ALL.into_iter().find(|&color| players[color].is(me)).ok_or("the bot has no seat")?;
        let mode = if full.rated { "Rated" } else { "Casual" };
        let event = format!("{mode} {} game", full.speed.as_deref().unwrap_or("Lichess"));
        // A date past the year 9999 has no four-digit year.
        let created = full.created_at.filter(|&millis| millis < 250_000_000_000_000).map(Duration::from_millis);
        let created = created.map_or_else(SystemTime::now, |time| SystemTime::UNIX_EPOCH + time);
        let clock = full.clock.map(|clock| format!("{}+{}", clock.initial / 1000, clock.increment / 1000));
        let mut tags = vec![
            ("Event", event.clone()),
            ("Site", link),
            ("Date", humantime::format_rfc3339(created).to_string()[..10].replace('-', ".")),
            ("TimeControl", clock.unwrap_or("-".to_owned())),
        ];
        let keys = [("White", "WhiteElo", "WhiteTitle"), ("Black", "BlackElo", "BlackTitle")];
        for ((name, rating, title), player) in keys.into_iter().zip(players) {
            tags.push((name, player.name()));
            tags.extend(player.rating.map(|value| (rating, value.to_string())));
            tags.extend(player.title.clone().map(|value| (title, value)));
        }
        Ok(Self {
            start,
            color,
            opponent: players[!color].clone(),
            rated: full.rated,
            in_tournament: full.tournament_id.is_some(),
            increment: full.clock.map(|clock| Duration::from_millis(clock.increment)),
            event,
            tags,
        })
    }

    pub(super) fn has_clock(&self) -> bool {
        self.increment.is_some()
    }

    pub(super) fn kind(&self) -> Kind {
        match (self.has_clock(), self.opponent.is_bot()) {
            (false, _) => Kind::Correspondence,
            (true, false) => Kind::Human,
            (true, true) => Kind::Bot,
        }
    }

    /// Gives `tree` its tags, and the result that `state` shows.
    pub(crate) fn label(&self, tree: &mut GameTree, state: &GameState) {
        self.tags.iter().for_each(|(name, value)| tree.set_tag(name, value));
        tree.result = result(state);
        let termination = match state.status.as_deref() {
            _ if !state.is_over() => return,
            Some("outoftime") => "Time forfeit",
            Some("timeout" | "aborted" | "noStart") => "Abandoned",
            Some("cheat") => "Rules infraction",
            _ => "Normal",
        };
        tree.set_tag("Termination", termination);
    }
}

pub(super) fn result(state: &GameState) -> GameResult {
    match (state.winner.as_deref(), state.status.as_deref()) {
        (Some("white"), _) => GameResult::WhiteWins,
        (Some("black"), _) => GameResult::BlackWins,
        (_, Some("draw" | "stalemate" | "timeout" | "outoftime" | "insufficientMaterialClaim")) => GameResult::Draw,
        _ => GameResult::Unknown,
    }
}
