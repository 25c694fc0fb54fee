//! `kaligono play`.

pub(crate) mod board;
mod commands;
pub(crate) mod console;
mod dialogue;
mod questions;
mod save;
mod words;

use console::Console;
use dialogue::Dialogue;
use kaligono_chess::Color;
use kaligono_engine::Settings;
use kaligono_library::{GameId, Library, Source};
use kaligono_play::{Action, Pace, Seat, Session, Terms, TimeControl};
use kaligono_web::Server;

use crate::{
    search_flags::{SearchFlags, number_for},
    start,
};

#[derive(clap::Args, Default, PartialEq)]
#[command(
    after_help = "With no flags it asks what to play. The engine thinks for 2 seconds a move unless told otherwise."
)]
pub(crate) struct Options {
    /// Who plays White [default: human, or the opposite of --black]
    #[arg(long, value_name = "WHO", ignore_case = true)]
    white: Option<Who>,
    /// Who plays Black [default: the opposite of --white]
    #[arg(long, value_name = "WHO", ignore_case = true)]
    black: Option<Who>,
    #[arg(long, help = start::HELP)]
    start: Option<String>,
    /// Play on clocks: minutes, plus seconds added for each move, like 5+3
    #[arg(long)]
    clock: Option<TimeControl>,
    /// The engine's level, from 400 to 3000 [default: full strength]
    #[arg(long, value_name = "N", value_parser = number_for("elo"))]
    elo: Option<u32>,
    /// Make a level's choices repeat
    #[arg(long, value_name = "N", value_parser = number_for("seed"))]
    seed: Option<u32>,
    /// Go on with an unfinished game: the latest, or the one with this number
    #[arg(long, value_name = "NUMBER", conflicts_with_all = ["start", "clock"])]
    resume: Option<Option<i64>>,
    /// Count the nodes, evaluations, cutoffs and mates behind each engine move
    #[arg(long)]
    stats: bool,
    /// Also show the game live in your browser
    #[arg(long)]
    watch: bool,
    /// With --watch, only print the page's address
    #[arg(long, requires = "watch")]
    no_open: bool,
    #[command(flatten)]
    search: SearchFlags,
}

#[derive(Clone, Copy, PartialEq, clap::ValueEnum)]
enum Who {
    Human,
    Engine,
}

impl Who {
    fn seat(self, elo: Option<u32>) -> Seat {
        if self == Self::Human { Seat::Human } else { Seat::Engine { elo } }
    }

    fn other(self) -> Self {
        if self == Self::Human { Self::Engine } else { Self::Human }
    }
}

pub(crate) fn run(options: &Options) -> anyhow::Result<()> {
    let settings = Settings { seed: options.seed.unwrap_or_default(), ..options.search.settings()? };
    let library = Library::open_default()?;
    let mut console = Console::new()?;
    let opening = if console.is_interactive() && *options == Options::default() {
        let unfinished = library.latest_in_progress(&Source::Terminal)?;
        let Some(answer) = questions::ask(&mut console, unfinished.map(|game| game.summary))? else { return Ok(()) };
        answer
    } else {
        options.opening()?
    };
    let copy = match (&opening, &options.start) {
        (Action::Start(tree, _), Some(name)) => save::adjourned_copy(name, tree),
        _ => None,
    };

    let session = Session::new(settings, Some((library, Source::Terminal)))?;
    session.act(opening)?;
    if options.resume.is_some() {
        options.amend(&session)?;
    }
    let server = options.watch.then(|| serve_page(&session, !options.no_open)).transpose()?;
    let mut dialogue = Dialogue::new(session, console, options.stats);
    dialogue.copies.extend(copy);
    dialogue.lingers = server.is_some();
    dialogue.run()
}

fn serve_page(session: &Session, open: bool) -> anyhow::Result<Server> {
    let server = Server::spectate(session.clone())?;
    eprintln!("Watch at {}", server.url());
    if open && let Err(error) = server.open_browser() {
        eprintln!("Open that address yourself, as no browser could be started: {error}");
    }
    Ok(server)
}

impl Options {
    fn opening(&self) -> anyhow::Result<Action> {
        if let Some(number) = self.resume {
            return Ok(number.map_or(Action::ResumeLatest, |number| Action::Resume(GameId(number))));
        }
        let white = self.white.or(self.black.map(Who::other)).unwrap_or(Who::Human);
        let seats = [white, self.black.unwrap_or(white.other())].map(|who| who.seat(self.elo));
        let tree = start::read_tree(self.start.as_deref().unwrap_or_default())?;
        Ok(Action::Start(Box::new(tree), Terms { seats, pace: self.pace() }))
    }

    fn pace(&self) -> Pace {
        let limits = self.search.limits();
        Pace { clock: self.clock, move_time: limits.move_time, depth: limits.depth, nodes: limits.nodes }
    }

    /// A resumed game keeps its terms, except where a flag says otherwise.
    fn amend(&self, session: &Session) -> anyhow::Result<()> {
        for (color, who) in Color::ALL.into_iter().zip([self.white, self.black]) {
            let relevelled = self.elo.is_some() && !session.state().terms.seats[color].is_human();
            if let Some(who) = who.or(relevelled.then_some(Who::Engine)) {
                session.act(Action::Seat(color, who.seat(self.elo)))?;
            }
        }
        if self.pace() != Pace::default() {
            session.act(Action::Pace(self.pace()))?;
        }
        Ok(())
    }
}
