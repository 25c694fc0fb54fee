//! Times our PGN reader beside `pgn-reader` with `shakmaty`, on the file named as the argument.
//!
//! Both replay every game from memory and write its final FEN, and their outputs must agree.

use std::{
    env,
    error::Error,
    fmt::Write,
    fs,
    ops::ControlFlow,
    time::{Duration, Instant},
};

use kaligono_chess::pgn;
use pgn_reader::{RawTag, SanPlus, Visitor};
use shakmaty::{CastlingMode, Chess, EnPassantMode, Position, fen::Fen};

type Result<T> = std::result::Result<T, Box<dyn Error>>;

const ROUNDS: usize = 5;

fn main() -> Result<()> {
    let text = fs::read(env::args_os().nth(1).ok_or("usage: pgn_speed FILE")?)?;
    let mut best = [Duration::MAX; 2];
    for _ in 0..ROUNDS {
        let mut outputs = [String::new(), String::new()];
        for (side, convert) in [ours, theirs].into_iter().enumerate() {
            let started = Instant::now();
            convert(&text, &mut outputs[side])?;
            best[side] = best[side].min(started.elapsed());
        }
        assert!(outputs[0] == outputs[1], "the final positions differ");
    }
    for (name, time) in ["kaligono", "pgn-reader"].into_iter().zip(best) {
        println!("{name:<12}{time:>10.0?}{:>6.0} MB/s", text.len() as f64 / 1e6 / time.as_secs_f64());
    }
    println!("ratio {:.2}", best[1].div_duration_f64(best[0]));
    Ok(())
}

fn ours(text: &[u8], output: &mut String) -> Result<()> {
    let mut reader = pgn::Reader::new(text);
    while let Some(position) = reader.next_final_position() {
        writeln!(output, "{}", position?)?;
    }
    Ok(())
}

fn theirs(text: &[u8], output: &mut String) -> Result<()> {
    let mut reader = pgn_reader::Reader::new(text);
    while let Some(position) = reader.read_game(&mut Replay)? {
        writeln!(output, "{}", Fen::from_position(&position.ok_or("a bad game")?, EnPassantMode::Legal))?;
    }
    Ok(())
}

/// Follows the main line only, where our reader checks the variations too.
struct Replay;

impl Visitor for Replay {
    type Tags = Chess;
    type Movetext = Chess;
    type Output = Option<Chess>;

    fn begin_tags(&mut self) -> ControlFlow<Option<Chess>, Chess> {
        ControlFlow::Continue(Chess::default())
    }

    fn tag(&mut self, start: &mut Chess, name: &[u8], value: RawTag<'_>) -> ControlFlow<Option<Chess>> {
        if name == b"FEN" {
            let fen = Fen::from_ascii(value.as_bytes()).ok();
            match fen.and_then(|fen| fen.into_position(CastlingMode::Chess960).ok()) {
                Some(position) => *start = position,
                None => return ControlFlow::Break(None),
            }
        }
        ControlFlow::Continue(())
    }

    fn begin_movetext(&mut self, start: Chess) -> ControlFlow<Option<Chess>, Chess> {
        ControlFlow::Continue(start)
    }

    fn san(&mut self, position: &mut Chess, written: SanPlus) -> ControlFlow<Option<Chess>> {
        let Ok(mv) = written.san.to_move(position) else { return ControlFlow::Break(None) };
        position.play_unchecked(mv);
        ControlFlow::Continue(())
    }

    fn end_game(&mut self, position: Chess) -> Option<Chess> {
        Some(position)
    }
}
