//! The inside of a comment: text, and the `[%clk]` and `[%eval]` commands. Other commands stay in the text.

use std::{fmt::Write, time::Duration};

use crate::{Eval, Notes};

/// Adds a comment to the notes of its move.
pub(super) fn read(comment: &str, notes: &mut Notes) {
    let (mut text_start, mut from) = (0, 0);
    while let Some(close) = comment[from..].find(']').map(|found| from + found) {
        if let Some(open) = comment[from..close].rfind('[').map(|found| from + found)
            && read_command(&comment[open + 1..close], notes).is_some()
        {
            append_text(&mut notes.comment, &comment[text_start..open]);
            text_start = close + 1;
        }
        from = close + 1;
    }
    append_text(&mut notes.comment, &comment[text_start..]);
}

/// Programs wrap comments as they please, so only a blank line is a real break.
pub(super) fn append_text(known: &mut String, text: &str) {
    let mut separator = " ";
    for line in text.trim().lines() {
        if line.trim_start().is_empty() {
            separator = "\n\n";
        }
        for word in line.split_whitespace() {
            known.extend([if known.is_empty() { "" } else { separator }, word]);
            separator = " ";
        }
    }
}

fn read_command(command: &str, notes: &mut Notes) -> Option<()> {
    let (name, value) = command.split_once(char::is_whitespace)?;
    match name {
        "%clk" if notes.clock.is_none() => notes.clock = Some(read_clock(value.trim())?),
        "%eval" if notes.eval.is_none() => {
            let (score, depth) = match value.split_once(',') {
                Some((score, depth)) => (score, Some(depth.trim().parse().ok()?)),
                None => (value, None),
            };
            (notes.eval, notes.eval_depth) = (Some(read_eval(score.trim())?), depth);
        }
        _ => return None,
    }
    Some(())
}

fn read_clock(text: &str) -> Option<Duration> {
    let (hours, rest) = text.split_once(':')?;
    let (minutes, seconds) = rest.split_once(':')?;
    let minutes = u64::from(hours.parse::<u32>().ok()?) * 60 + u64::from(minutes.parse::<u8>().ok()?);
    let seconds = seconds.parse::<f64>().ok().filter(|seconds| (0.0..100.0).contains(seconds))?;
    Some(Duration::from_millis(minutes * 60_000 + (seconds * 1000.0).round() as u64))
}

fn read_eval(text: &str) -> Option<Eval> {
    if let Some(moves) = text.strip_prefix('#') {
        return moves.parse().ok().map(Eval::Mate);
    }
    let pawns = text.parse::<f64>().ok().filter(|pawns| pawns.abs() < 1e6)?;
    Some(Eval::Centipawns((pawns * 100.0).round() as i32))
}

/// The commands for a move's evaluation and clock, or nothing.
pub(super) fn commands(notes: &Notes) -> Result<String, std::fmt::Error> {
    let mut text = String::new();
    if let Some(eval) = notes.eval {
        match eval {
            Eval::Centipawns(score) => write!(text, "[%eval {:.2}", f64::from(score) / 100.0)?,
            Eval::Mate(moves) => write!(text, "[%eval #{moves}")?,
        }
        if let Some(depth) = notes.eval_depth {
            write!(text, ",{depth}")?;
        }
        text.push(']');
    }
    if let Some(clock) = notes.clock {
        let (gap, seconds) = (if text.is_empty() { "" } else { " " }, clock.as_secs());
        write!(text, "{gap}[%clk {}:{:02}:{:02}", seconds / 3600, seconds / 60 % 60, seconds % 60)?;
        if clock.subsec_millis() > 0 {
            write!(text, ".{:03}", clock.subsec_millis())?;
            text.truncate(text.trim_end_matches('0').len());
        }
        text.push(']');
    }
    Ok(text)
}
