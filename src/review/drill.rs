//! `kaligono review --drill`: practice on the mistakes in the library's games.

use std::{
    io::{Write, stderr},
    ops::ControlFlow,
    path::Path,
    time::Duration,
};

use anyhow::{Context, bail, ensure};
use kaligono_coach::{Drill, Effort, ReviewedMove};
use kaligono_engine::Control;
use kaligono_library::{Card, Deck, GameId, Library};
use kaligono_play::read_move;

use super::{
    report::{counted, pairing},
    review_with_bar,
};
use crate::play::{
    board::diagram,
    console::{Console, Input},
};

const HELP: &str = "Type a move, 'show' for the answer, or 'quit'.";

struct Sitting<'a> {
    library: Library,
    console: Console,
    player: Option<&'a str>,
    /// Reviewed one at a time, whenever the deck runs out.
    unreviewed: std::vec::IntoIter<GameId>,
    effort: Effort,
}

pub(super) fn run(file: Option<&Path>, player: Option<&str>, threads: u32) -> anyhow::Result<()> {
    let library = Library::open_default()?;
    file.map_or(Ok(()), |file| import(&library, file))?;
    // Drills judge moves with the usual effort, so the reviews that make them must too.
    let mut effort = Effort::default();
    effort.settings.threads = threads;
    let unreviewed = library.unreviewed(player)?.into_iter();
    let mut sitting = Sitting { library, console: Console::new()?, player, unreviewed, effort };
    while let Some(card) = sitting.next_card()?
        && sitting.practise(&card)?.is_continue()
    {}

    let deck = sitting.library.deck(player)?;
    match player {
        _ if deck.cards > 0 => sitting.console.say(&summary(&deck)),
        Some(player) => bail!("no mistake by '{player}' has been found in the library's games"),
        None => bail!("no mistake of yours has been found; play a game, or add some with --drill FILE --player NAME"),
    }
}

fn import(library: &Library, file: &Path) -> anyhow::Result<()> {
    ensure!(file.as_os_str() != "-", "drills read your moves from standard input, so the games must be in a file");
    let (name, input) = crate::input::open(file)?;
    let report =
        library.import(input, |_| ControlFlow::Continue(())).with_context(|| format!("cannot import {name}"))?;
    report.errors.iter().try_for_each(|error| writeln!(stderr(), "{name}: {error}"))?;
    Ok(writeln!(stderr(), "Added {} to your library.", counted(report.added, "game"))?)
}

impl Sitting<'_> {
    fn next_card(&mut self) -> anyhow::Result<Option<Card>> {
        loop {
            let card = self.library.next_card(self.player)?;
            let interrupted = matches!(self.console.next(Duration::ZERO)?, Some(Input::End));
            if card.is_some() || interrupted {
                return Ok(card.filter(|_| !interrupted));
            }
            let Some(id) = self.unreviewed.next() else { return Ok(None) };
            let review = review_with_bar(&self.library.get(id)?.tree, &self.effort, "Looking for mistakes".to_owned())?;
            self.library.save_review(id, &review)?;
        }
    }

    /// Goes on until the card is solved or shown. Only the first try counts.
    fn practise(&mut self, card: &Card) -> anyhow::Result<ControlFlow<()>> {
        self.console.say(&question(card))?;
        let (drill, mut first_try) = (&card.drill, true);
        loop {
            let Some(line) = self.read_line()? else { return Ok(ControlFlow::Break(())) };
            let verdict = match line.trim().to_lowercase().as_str() {
                "quit" | "exit" => return Ok(ControlFlow::Break(())),
                "show" | "skip" => None,
                "" | "help" | "?" => {
                    self.console.say(HELP)?;
                    continue;
                }
                _ => match read_move(drill.game.position(), line.trim()) {
                    Ok(mv) => Some(drill.attempt(mv, &Control::new())?),
                    Err(error) => {
                        self.console.complain(&error.into())?;
                        continue;
                    }
                },
            };
            if std::mem::take(&mut first_try) {
                self.library.record_attempt(card.id, verdict.as_ref().is_some_and(|mv| mv.label.is_none()))?;
            }
            self.console.say(&response(drill, verdict.as_ref()))?;
            if verdict.is_none_or(|mv| mv.label.is_none()) {
                return Ok(ControlFlow::Continue(()));
            }
        }
    }

    fn read_line(&mut self) -> anyhow::Result<Option<String>> {
        self.console.request_line("> ".to_owned());
        Ok(if let Some(Input::Line(line)) = self.console.next(Duration::MAX)? { Some(line) } else { None })
    }
}

fn question(Card { game, drill, .. }: &Card) -> String {
    let (side, players) = (drill.mistake.side, pairing(Some(&game.white), Some(&game.black)));
    let board = diagram(&drill.game, side, Console::has_color(), |_| String::new());
    format!("\n{players}\n{board}\n{side} played {} here. Find a better move.\n{HELP}", drill.mistake.numbered())
}

/// To a move, or to giving up.
fn response(Drill { mistake, .. }: &Drill, verdict: Option<&ReviewedMove>) -> String {
    let reason = |mv: &ReviewedMove| mv.reason.clone().unwrap_or_default();
    let lesson =
        format!("Best play: {}\nIn the game: {} {}", mistake.best_line.join(" "), mistake.numbered(), reason(mistake));
    match verdict {
        None => lesson,
        Some(mv) if mv.label.is_none() => format!("Right: {} is a good move.\n{lesson}", mv.san),
        Some(mv) => format!("{} {} Try again.", mv.numbered(), mv.hint()),
    }
}

fn summary(deck: &Deck) -> String {
    let heading = format!("\n{}: {} solved, {} due now.", counted(deck.cards, "card"), deck.solved, deck.due);
    let rows = deck.weaknesses.iter().map(|weakness| format!("\n{:>5}  {}", weakness.count, weakness.kind));
    format!("{heading} The commonest mistakes:{}", rows.collect::<String>())
}
