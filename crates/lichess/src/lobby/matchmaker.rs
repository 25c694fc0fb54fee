//! Challenging other bots, one at a time.

use std::{
    collections::{HashMap, VecDeque},
    sync::Arc,
    time::Duration,
};

use tokio::time::Instant;

use crate::{
    Bot,
    api::{ApiError, Challenge, Request, TimeControl, User, Variant},
    config::Speed,
    log::log,
};

const DAY: u32 = 86_400;
const HOUR: u32 = 3600;
/// Lichess's allowance.
const CHALLENGES_A_DAY: usize = 200;
/// Lichess stops showing a challenge after this long, but would still let it be accepted.
const LAPSE_SECONDS: u32 = 20;

pub(super) struct Matchmaker {
    bot: Arc<Bot>,
    looking: bool,
    outgoing: Option<Outgoing>,
    not_before: Instant,
    /// Until when the daily limit on games between bots is spent.
    capped_until: Instant,
    /// Who is not to be challenged, and until when.
    avoided: HashMap<String, Instant>,
    /// When each challenge of the last day stops counting.
    sent: VecDeque<Instant>,
}

struct Outgoing {
    opponent: User,
    id: Option<String>,
    lapses: Instant,
}

/// The bot's own account with its present ratings, and the bots that are online.
pub(crate) type Field = (User, Vec<User>);

pub(super) async fn survey(bot: Arc<Bot>) -> Result<Field, ApiError> {
    Ok((bot.api.account().await?, bot.api.online_bots().await?))
}

impl Matchmaker {
    pub(super) fn new(bot: Arc<Bot>) -> Self {
        let (looking, outgoing, avoided, sent) = Default::default();
        // The games that are already running must be counted first.
        let not_before = Instant::now() + bot.api.waits.seconds(3);
        Self { bot, looking, outgoing, not_before, capped_until: Instant::now(), avoided, sent }
    }

    /// How many slots its challenges hold.
    pub(super) fn pending(&self) -> usize {
        self.outgoing.iter().count()
    }

    pub(super) fn is_capped(&self) -> bool {
        Instant::now() < self.capped_until
    }

    /// Whether it is time for a [`survey`], whose result must then go to [`choose`](Self::choose).
    pub(super) fn starts_looking(&mut self) -> bool {
        let now = Instant::now();
        self.avoided.retain(|_, until| *until > now);
        self.sent.retain(|until| *until > now);
        let allowed = now >= self.not_before && !self.is_capped() && self.sent.len() < CHALLENGES_A_DAY;
        let starts = self.bot.config.matchmaking.enabled && allowed && !self.looking && self.outgoing.is_none();
        self.looking |= starts;
        starts
    }

    /// Picks an opponent, if there is still `room`, and returns it with the challenge to send.
    pub(super) fn choose(&mut self, field: Result<Field, ApiError>, room: bool) -> Option<(User, Request)> {
        let wanted = &self.bot.config.matchmaking;
        self.looking = false;
        self.not_before = self.after(wanted.pause_seconds);
        let (me, bots) =
            field.inspect_err(|error| log!("cannot list the bots online: {error}")).ok().filter(|_| room)?;
        let (limit, increment) = *fastrand::choice(&wanted.clocks)?;
        let pool = match wanted.variant {
            Variant::Standard => format!("{:?}", Speed::of_clock(limit, increment)?).to_lowercase(),
            variant => variant.to_string(),
        };
        let rating = |user: &User| user.perfs.get(&pool).and_then(|perf| perf.rating);
        let suits = |other: &User| {
            let gap = rating(other).zip(rating(&me)).map_or(0, |(theirs, ours)| theirs.abs_diff(ours));
            let fresh = other.id.as_ref().is_some_and(|id| !self.avoided.contains_key(id)) && !other.is(&me);
            fresh && gap <= wanted.rating_difference && self.bot.config.challenges.admits(other, rating(other))
        };
        let Some(opponent) = fastrand::choice(bots.into_iter().filter(suits).collect::<Vec<_>>()) else {
            log!("no bot online suits a {pool} challenge");
            return None;
        };
        log!("challenging {} to {} {}", opponent.name(), wanted.variant, TimeControl::Clock { limit, increment });
        let form = vec![
            ("rated", wanted.rated.to_string()),
            ("variant", wanted.variant.to_string()),
            ("color", "random".to_owned()),
            ("clock.limit", limit.to_string()),
            ("clock.increment", increment.to_string()),
        ];
        self.sent.push_back(self.after(DAY));
        self.outgoing = Some(Outgoing { opponent: opponent.clone(), id: None, lapses: self.after(LAPSE_SECONDS) });
        Some((opponent.clone(), Request::challenge(&opponent.name(), form)))
    }

    /// Learns the id of its challenge, from the answer or the stream. Returns whether it is waiting for this one.
    pub(super) fn created(&mut self, opponent: &User, id: &str) -> bool {
        let outgoing = self.outgoing.as_mut().filter(|outgoing| outgoing.opponent.is(opponent));
        outgoing.is_some_and(|outgoing| outgoing.id.get_or_insert_with(|| id.to_owned()) == id)
    }

    /// Its challenge with this id has become a game, or is gone.
    pub(super) fn settled(&mut self, id: &str) {
        self.outgoing.take_if(|outgoing| outgoing.id.as_deref() == Some(id));
    }

    pub(super) fn declined(&mut self, challenge: &Challenge) {
        let Some(opponent) = &challenge.dest_user else { return };
        let reason = challenge.decline_reason_key.as_deref().unwrap_or("generic");
        log!("challenge {}: {} declined ({reason})", challenge.id, opponent.name());
        self.avoid(opponent, self.bot.api.waits.seconds(if reason == "later" { HOUR } else { DAY }));
        self.outgoing.take_if(|outgoing| outgoing.opponent.is(opponent));
    }

    pub(super) fn failed(&mut self, opponent: &User, error: &ApiError) {
        log!("cannot challenge {}: {error}", opponent.name());
        match error {
            // It may have gone out all the same, so it keeps its slot until it lapses.
            ApiError::Lost(_) => return,
            ApiError::RateLimited(pause) => self.not_before = self.not_before.max(Instant::now() + *pause),
            ApiError::Refused { .. } => self.avoid(opponent, self.bot.api.waits.seconds(DAY)),
            ApiError::DailyCap { .. } => self.heed_cap(opponent, error),
        }
        self.outgoing.take_if(|outgoing| outgoing.opponent.is(opponent));
    }

    pub(super) fn heed_cap(&mut self, opponent: &User, error: &ApiError) {
        match *error {
            ApiError::DailyCap { ours: true, left } => self.capped_until = Instant::now() + left,
            ApiError::DailyCap { ours: false, left } => self.avoid(opponent, left),
            _ => {}
        }
    }

    /// Gives up a challenge that has gone unanswered, or any if `closing`, and returns its id to be cancelled.
    pub(super) fn give_up(&mut self, closing: bool) -> Option<String> {
        let outgoing = self.outgoing.take_if(|outgoing| closing || outgoing.lapses <= Instant::now())?;
        log!("withdrawing the challenge to {}", outgoing.opponent.name());
        self.avoid(&outgoing.opponent, self.bot.api.waits.seconds(HOUR));
        outgoing.id
    }

    fn avoid(&mut self, opponent: &User, time: Duration) {
        self.avoided.retain(|_, until| *until > Instant::now());
        self.avoided.extend(opponent.id.clone().map(|id| (id, Instant::now() + time)));
    }

    fn after(&self, seconds: u32) -> Instant {
        Instant::now() + self.bot.api.waits.seconds(seconds)
    }
}
