//! The account's event stream: answering challenges, and giving each game its player.

mod accept;
mod matchmaker;
pub(crate) mod policy;
mod slots;

use std::{mem, sync::Arc, time::Duration};

use tokio::{
    sync::mpsc::{self, UnboundedReceiver, UnboundedSender},
    task::{AbortHandle, JoinSet},
    time::{self, Instant},
};

pub(crate) use self::slots::Kind;
use self::{
    matchmaker::{Field, Matchmaker},
    slots::Slots,
};
use crate::{
    Bot,
    api::{ApiError, Challenge, DeclineReason, Event, Feed, GameSummary, Playing, Request, TimeControl, User},
    game,
    log::log,
    signals::Signals,
    waits,
};

/// How often the list of running games is fetched, in case the stream has missed one.
const ROLL_CALL_SECONDS: u32 = 15;

/// What the lobby's tasks tell it.
pub(crate) enum Note {
    Playing(Vec<GameSummary>),
    NotStarted { id: String, challenger: User, refusal: Option<ApiError> },
    Identified { id: String, kind: Kind },
    Over(String),
    Left { id: String, finished: bool },
    Surveyed(Result<Field, ApiError>),
    Challenged { opponent: User, answer: Result<Box<Challenge>, ApiError> },
}

pub(crate) struct Lobby {
    bot: Arc<Bot>,
    slots: Slots,
    matchmaker: Matchmaker,
    notes: (UnboundedSender<Note>, UnboundedReceiver<Note>),
    /// Requests whose answers nothing waits for.
    errands: JoinSet<()>,
    next_roll_call: Instant,
    /// A signal has come: the games are to be finished, and no more begun.
    closing: bool,
}

impl Lobby {
    pub(crate) fn new(bot: Arc<Bot>) -> Self {
        let (slots, errands, closing) = Default::default();
        let (matchmaker, notes) = (Matchmaker::new(bot.clone()), mpsc::unbounded_channel());
        Self { bot, slots, matchmaker, notes, errands, next_roll_call: Instant::now(), closing }
    }

    /// The `unfinished` games of an earlier run may have ended since, and still need their last moves and results.
    pub(crate) async fn run(mut self, unfinished: Vec<String>, mut signals: Signals) {
        let (api, account) = (self.bot.api.clone(), self.bot.account.name());
        log!(
            "{account} is ready for {} games at once at {}",
            self.bot.config.concurrency(),
            api.link(&format!("@/{account}"))
        );
        unfinished.into_iter().for_each(|id| self.follow(id));
        let mut feed = Feed::new(api.clone(), Request::events(), "the event stream".to_owned(), None);
        let mut next_tick = Instant::now();
        while !self.closing || self.slots.count(Kind::Human) + self.slots.count(Kind::Bot) > 0 {
            tokio::select! {
                event = feed.next() => event.into_iter().for_each(|event| self.on_event(event)),
                Some(note) = self.notes.1.recv() => self.on_note(note),
                Some(_) = self.errands.join_next() => {}
                () = waits::until(Some(next_tick)) => {
                    next_tick = Instant::now() + api.waits.seconds(1);
                    self.tick();
                }
                () = signals.next() => {
                    if mem::replace(&mut self.closing, true) {
                        return;
                    }
                    log!("finishing the games under way and taking no more; a second signal quits at once");
                    self.tick();
                }
            }
        }
        self.leave(signals).await;
    }

    /// Gives the last goodbyes and declines a moment to get out.
    async fn leave(mut self, mut signals: Signals) {
        let last_words = async {
            while self.slots.has_leavers()
                && let Some(note) = self.notes.1.recv().await
            {
                if let Note::Left { id, finished } = note {
                    self.slots.release(id, finished);
                }
            }
            self.errands.join_all().await;
        };
        tokio::select! {
            _ = time::timeout(Duration::from_secs(5), last_words) => {}
            () = signals.next() => {}
        }
    }

    fn on_event(&mut self, event: Event) {
        match event {
            Event::Challenge { challenge } if self.is_ours(&challenge) => self.on_created(&challenge),
            Event::Challenge { challenge } => self.answer(challenge),
            Event::ChallengeDeclined { challenge } if self.is_ours(&challenge) => self.matchmaker.declined(&challenge),
            Event::ChallengeCanceled { challenge } => {
                log!("challenge {}: cancelled", challenge.id);
                self.slots.withdraw(&challenge.id);
                self.matchmaker.settled(&challenge.id);
            }
            Event::GameStart { game } => self.start(game),
            Event::GameFinish { game } => {
                // It may have come and gone unseen, and is still worth saving.
                self.follow(game.game_id.clone());
                self.slots.vacate(&game.game_id);
            }
            Event::ChallengeDeclined { .. } | Event::Unknown => {}
        }
    }

    fn on_note(&mut self, note: Note) {
        match note {
            Note::Playing(games) => games.into_iter().for_each(|game| self.start(game)),
            Note::NotStarted { id, challenger, refusal } if self.slots.is_promised(&id) => {
                self.slots.withdraw(&id);
                refusal.iter().for_each(|error| self.matchmaker.heed_cap(&challenger, error));
                match refusal {
                    Some(ApiError::Refused { status: 404, .. }) => {}
                    Some(ApiError::Refused { .. }) => self.decline(&id, DeclineReason::Generic),
                    _ => self.decline(&id, DeclineReason::Later),
                }
            }
            Note::NotStarted { .. } => {}
            Note::Identified { id, kind } => self.slots.identify(&id, kind),
            Note::Over(id) => self.slots.vacate(&id),
            Note::Left { id, finished } => self.slots.release(id, finished),
            Note::Surveyed(field) => {
                if let Some((opponent, request)) = self.matchmaker.choose(field, self.has_room(Kind::Bot)) {
                    let api = self.bot.api.clone();
                    self.spawn(async move { Note::Challenged { opponent, answer: api.fetch(&request).await } });
                }
            }
            Note::Challenged { opponent, answer: Err(error) } => self.matchmaker.failed(&opponent, &error),
            Note::Challenged { opponent, answer: Ok(challenge) } => {
                let wanted = self.matchmaker.created(&opponent, &challenge.id);
                if self.slots.has_started(&challenge.id) {
                    self.matchmaker.settled(&challenge.id);
                } else if !wanted {
                    self.send(Request::cancel(&challenge.id), format!("challenge {}: cancelling", challenge.id));
                }
            }
        }
    }

    fn tick(&mut self) {
        if let Some(id) = self.matchmaker.give_up(self.closing).filter(|id| !self.slots.has_started(id)) {
            self.send(Request::cancel(&id), format!("challenge {id}: cancelling"));
        }
        if self.has_room(Kind::Bot) && self.matchmaker.starts_looking() {
            let survey = matchmaker::survey(self.bot.clone());
            self.spawn(async { Note::Surveyed(survey.await) });
        }
        if self.next_roll_call <= Instant::now() {
            let api = self.bot.api.clone();
            self.next_roll_call = Instant::now() + api.waits.seconds(ROLL_CALL_SECONDS);
            self.spawn(async move {
                let playing = api.fetch::<Playing>(&Request::playing()).await;
                Note::Playing(playing.map(|playing| playing.now_playing).unwrap_or_default())
            });
        }
    }

    fn on_created(&mut self, challenge: &Challenge) {
        if let Some(opponent) = &challenge.dest_user {
            self.matchmaker.created(opponent, &challenge.id);
        }
    }

    fn answer(&mut self, challenge: Challenge) {
        let Challenge { id, variant, time_control, .. } = &challenge;
        if self.slots.is_promised(id) || self.slots.has_started(id) {
            return;
        }
        challenge.rematch_of.iter().for_each(|earlier| self.slots.vacate(earlier));
        let challenger = challenge.challenger.clone().unwrap_or_default();
        let kind = match time_control {
            TimeControl::Clock { .. } if challenger.is_bot() => Kind::Bot,
            TimeControl::Clock { .. } => Kind::Human,
            _ => Kind::Correspondence,
        };
        let free = self.has_room(kind) && !(challenger.is_bot() && self.matchmaker.is_capped());
        let verdict = policy::judge(&challenge, &self.bot.config.challenges);
        let mode = if challenge.rated { "rated" } else { "casual" };
        let terms = format!("challenge {id} from {}, {mode} {} {time_control}", challenger.name(), variant.key);
        if let Some(reason) = verdict.err().or((!free).then_some(DeclineReason::Later)) {
            log!("{terms}: declining ({reason})");
            self.decline(id, reason);
        } else {
            log!("{terms}: accepting");
            let accepting = self.spawn(accept::accept(self.bot.api.clone(), id.clone(), challenger));
            self.slots.promise(challenge.id, kind, accepting);
        }
    }

    /// A game that has started is played, whatever the limits say.
    fn start(&mut self, game: GameSummary) {
        let guess = if game.speed.as_deref() == Some("correspondence") { Kind::Correspondence } else { Kind::Bot };
        let kind = self.slots.kind(&game.game_id).unwrap_or(guess);
        self.follow(game.game_id.clone());
        self.slots.identify(&game.game_id, kind);
    }

    fn follow(&mut self, id: String) {
        self.matchmaker.settled(&id);
        if !self.slots.has_started(&id) {
            let (nudge, nudges) = mpsc::unbounded_channel();
            tokio::spawn(game::play(self.bot.clone(), id.clone(), nudges, self.notes.0.clone()));
            self.slots.seat(id, nudge);
        }
    }

    fn has_room(&self, kind: Kind) -> bool {
        !self.closing && self.slots.has_room(kind, self.matchmaker.pending(), &self.bot.config)
    }

    fn is_ours(&self, challenge: &Challenge) -> bool {
        challenge.challenger.as_ref().is_some_and(|challenger| challenger.is(&self.bot.account))
    }

    fn decline(&mut self, id: &str, reason: DeclineReason) {
        self.send(Request::decline(id, reason), format!("challenge {id}: declining"));
    }

    fn send(&mut self, request: Request, purpose: String) {
        let api = self.bot.api.clone();
        self.errands
            .spawn(async move { api.insist(&request).await.unwrap_or_else(|error| log!("{purpose} failed: {error}")) });
    }

    fn spawn(&self, task: impl Future<Output = Note> + Send + 'static) -> AbortHandle {
        let notes = self.notes.0.clone();
        tokio::spawn(async move { drop(notes.send(task.await)) }).abort_handle()
    }
}
