//! What `kaligono play` asks when it is given no flags.

use std::time::Duration;

use anyhow::{Context, bail};
use kaligono_library::Summary;
use kaligono_play::{Action, Pace, Terms};

use super::{
    Who::{self, Engine, Human},
    console::{Console, Input},
};
use crate::{
    search_flags::{number_for, read_time},
    start,
};

/// The action that opens the game; `None` if the user leaves.
pub(super) fn ask(console: &mut Console, unfinished: Option<Summary>) -> anyhow::Result<Option<Action>> {
    macro_rules! answer {
        ($prompt:expr, $read:expr) => {
            match question(console, $prompt, $read)? {
                Some(answer) => answer,
                None => return Ok(None),
            }
        };
    }
    console.say("A new game. Press Enter to take the answer in brackets.")?;
    if let Some(Summary { white, black, date, .. }) = &unfinished {
        console.say(&format!("Or type resume to go on with {white} - {black} of {date}."))?;
    }
    let resumes = |text: &str| unfinished.is_some() && text.eq_ignore_ascii_case("resume");
    let read_start = |text: &str| (!resumes(text)).then(|| start::read_tree(text)).transpose();
    let Some(tree) = answer!("Start from a FEN, a file, or Chess960 (0-959, 960 for random) [usual]: ", read_start)
    else {
        return Ok(Some(Action::ResumeLatest));
    };
    let players = answer!("Play as white, black, both, or none to watch the engine [white]: ", read_players);
    let (pace, elo) = if players == [Human; 2] {
        (answer!("Clock, like 5+3 [none]: ", read_clock), None)
    } else {
        let pace = answer!("The engine's seconds a move, or a clock like 5+3 [2]: ", read_pace);
        (pace, answer!("The engine's level, from 400 (beginner) to 3000 [full]: ", read_level))
    };
    Ok(Some(Action::Start(Box::new(tree), Terms { seats: players.map(|who| who.seat(elo)), pace })))
}

/// Asks until the answer can be read.
fn question<T>(
    console: &mut Console,
    prompt: &str,
    read: impl Fn(&str) -> anyhow::Result<T>,
) -> anyhow::Result<Option<T>> {
    loop {
        console.request_line(prompt.to_owned());
        let Some(Input::Line(line)) = console.next(Duration::MAX)? else { return Ok(None) };
        let answer = match line.trim() {
            "quit" => return Ok(None),
            "usual" => "",
            answer => answer,
        };
        match read(answer) {
            Ok(answer) => return Ok(Some(answer)),
            Err(error) => console.complain(&error)?,
        }
    }
}

fn read_players(text: &str) -> anyhow::Result<[Who; 2]> {
    Ok(match text.to_lowercase().as_str() {
        "" | "w" | "white" => [Human, Engine],
        "b" | "black" => [Engine, Human],
        "both" => [Human; 2],
        "n" | "none" | "watch" => [Engine; 2],
        _ => bail!("answer white, black, both or none"),
    })
}

fn read_clock(text: &str) -> anyhow::Result<Pace> {
    Ok(Pace { clock: (!matches!(text, "" | "none")).then(|| text.parse()).transpose()?, ..Pace::default() })
}

fn read_pace(text: &str) -> anyhow::Result<Pace> {
    if text.is_empty() || text.contains(['+', '|']) {
        return read_clock(text);
    }
    Ok(Pace { move_time: Some(read_time(text)?), ..Pace::default() })
}

fn read_level(text: &str) -> anyhow::Result<Option<u32>> {
    let level = (!matches!(text, "" | "full")).then(|| number_for("elo")(text));
    level.transpose().context("that is no level")
}
