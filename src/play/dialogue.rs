//! The course of a game in the terminal: show what has happened, and read a line when the engine is done.

use std::{
    collections::HashMap,
    path::PathBuf,
    sync::Arc,
    time::{Duration, Instant},
};

use anyhow::anyhow;
use kaligono_chess::{Color, Position};
use kaligono_engine::Report;
use kaligono_play::{Event, Session, State};

use super::{
    board,
    console::{Console, Input},
    words,
};
use crate::{live::Live, notation::numbered};

/// After the engine has played itself, piped commands are obeyed, but a silent pipe is not waited for.
const PIPE_PATIENCE: Duration = Duration::from_millis(200);

pub(super) struct Dialogue {
    pub(super) session: Session,
    pub(super) console: Console,
    /// As last heard from the session.
    pub(super) state: Arc<State>,
    pub(super) flipped: bool,
    /// For each file, this game's text as it was saved there or loaded from there.
    pub(super) copies: HashMap<PathBuf, String>,
    /// A pawn's move that lacks only the piece to promote to.
    pub(super) promotion: Option<String>,
    pub(super) quitting: bool,
    /// The next state belongs to a new game.
    pub(super) fresh: bool,
    /// Wait for commands even after the engine has played itself, since leaving would close the page.
    pub(super) lingers: bool,
    stats: bool,
    /// What has happened since the last state, to be shown with the next.
    news: Vec<String>,
    live: Live,
    /// When the last state was shown.
    shown: Instant,
}

impl Dialogue {
    pub(super) fn new(session: Session, console: Console, stats: bool) -> Self {
        Self {
            state: session.state(),
            session,
            console,
            flipped: false,
            copies: HashMap::new(),
            promotion: None,
            quitting: false,
            fresh: true,
            lingers: false,
            stats,
            news: Vec::new(),
            live: Live::new(),
            shown: Instant::now(),
        }
    }

    pub(super) fn run(mut self) -> anyhow::Result<()> {
        let _watcher = self.session.watch(self.console.listener());
        let outcome = self.converse();
        self.live.clear();
        let state = self.session.state();
        if let Some(id) = state.id.filter(|_| state.ending.is_none()) {
            eprintln!("The game is kept. To go on with it: kaligono play --resume {}", id.0);
        }
        outcome
    }

    fn converse(&mut self) -> anyhow::Result<()> {
        while !self.quitting {
            match self.next_input()? {
                Input::Line(line) => self.obey(line.trim())?,
                Input::Event(event) => self.hear(*event)?,
                Input::End => self.quitting = true,
            }
        }
        Ok(())
    }

    /// A line is asked for only when all is shown and the engine is done, so that it applies to the board on screen.
    fn next_input(&mut self) -> anyhow::Result<Input> {
        if let Some(input) = self.console.next(Duration::ZERO)? {
            return Ok(input);
        }
        let unattended = !self.state.thinking && self.state.human().is_none() && !self.lingers;
        if unattended && self.console.is_interactive() {
            return Ok(Input::End);
        } else if !self.state.thinking {
            self.console.request_line(words::prompt(&self.state));
        }
        Ok(self.console.next(if unattended { PIPE_PATIENCE } else { Duration::MAX })?.unwrap_or(Input::End))
    }

    fn hear(&mut self, event: Event) -> anyhow::Result<()> {
        match event {
            Event::State(state) => self.show(state)?,
            Event::Moved { position, mv, report: None } => self.news.push(words::played(&position, mv)),
            Event::Moved { position, mv, report: Some(report) } => {
                self.news.push(format!("{}  {}", words::played(&position, mv), self.verdict(&position, &report)));
                self.news.extend(self.stats.then(|| words::statistics(report.work)));
            }
            Event::Progress { position, report } => {
                self.live.show(&format!("Thinking: {} ", self.verdict(&position, &report)));
            }
            Event::Hint { position, report } => {
                let line = &report.best().moves;
                let expected = numbered(&position, &line[..line.len().min(5)]);
                self.news.push(format!("Hint: {}  {}", position.san(line[0]), self.verdict(&position, &report)));
                self.news.extend((line.len() > 1).then(|| format!("The engine expects {expected}")));
            }
            Event::DrawDeclined { by } => self.news.push(format!("{by} declines the draw.")),
            Event::Warning(warning) => {
                self.live.clear();
                self.console.complain(&anyhow!(warning))?;
            }
        }
        Ok(())
    }

    /// Tells the news, and whatever else differs from the state before.
    fn show(&mut self, state: Arc<State>) -> anyhow::Result<()> {
        let (old, fresh) = (std::mem::replace(&mut self.state, state), std::mem::take(&mut self.fresh));
        let (state, mut lines) = (&self.state, Vec::new());
        if fresh || state.game != old.game {
            lines.push(self.board());
        }
        lines.extend(if fresh { Some(words::introduction(state)) } else { words::takeback(&old, state) });
        lines.append(&mut self.news);
        let offer = state.draw_offer.filter(|&by| old.draw_offer != Some(by) && state.terms.seats[!by].is_human());
        lines.extend(offer.map(words::offer));
        if let Some(ending) = state.ending.filter(|_| fresh || old.ending.is_none()) {
            lines.push(format!("{ending}. {}", ending.result()));
            if self.console.is_interactive() && (state.human().is_some() || self.lingers) {
                lines.push("Type rematch, undo, save FILE or quit.".to_owned());
            }
        }
        self.live.clear();
        if !lines.is_empty() {
            self.console.say(&lines.join("\n"))?;
        }
        if self.state.thinking {
            self.live.show("Thinking ");
        }
        self.shown = Instant::now();
        Ok(())
    }

    fn verdict(&self, position: &Position, report: &Report) -> String {
        // Time spent pondering is not time that the user has waited.
        words::verdict(position, report, report.work.time.min(self.shown.elapsed()))
    }

    pub(super) fn board(&self) -> String {
        let plays_black_alone = self.state.terms.seats.map(|seat| seat.is_human()) == [false, true];
        let bottom = if plays_black_alone == self.flipped { Color::White } else { Color::Black };
        board::draw(&self.state, bottom, Console::has_color())
    }
}
