//! What an engine says to a GUI.

use std::{fmt, str::FromStr, time::Duration};

use kaligono_chess::Coordinates;
use kaligono_engine::{Bound, Score, Wdl};

use super::{Words, words_until, write_field, write_list};

/// One line from the engine.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Reply {
    /// The engine's name.
    Name(String),
    /// Who wrote it.
    Author(String),
    /// An option that it offers.
    Option {
        /// What `setoption` calls it.
        name: String,
        /// Its type, default and range, as in `spin default 1 min 1 max 8`.
        kind: String,
    },
    /// The end of the introduction.
    UciOk,
    /// The answer to `isready`.
    ReadyOk,
    /// Progress of the search.
    Info(Info),
    /// `info string`: words for the user.
    Message(String),
    /// The end of the search. A move is `None` if it is null or unreadable.
    BestMove {
        /// The move to play.
        best: Option<Coordinates>,
        /// The reply that the engine would like to ponder on.
        ponder: Option<Coordinates>,
    },
    /// Anything outside the protocol.
    Text(String),
}

/// The fields of an `info` line.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Info {
    /// Plies searched.
    pub depth: Option<u32>,
    /// The furthest ply reached.
    pub selective_depth: Option<u32>,
    /// Which of the best lines this is, from 1.
    pub rank: Option<usize>,
    /// For the side to move.
    pub score: Option<Score>,
    /// Whether the score is only a bound.
    pub bound: Bound,
    /// The chances of each result.
    pub wdl: Option<Wdl>,
    /// Nodes searched so far.
    pub nodes: Option<u64>,
    /// Nodes per second.
    pub speed: Option<u64>,
    /// How full the hash table is, in thousandths.
    pub hash_full: Option<u32>,
    /// Positions found in tablebases.
    pub tablebase_hits: Option<u64>,
    /// Time searched so far.
    pub time: Option<Duration>,
    /// The best line.
    pub line: Vec<Coordinates>,
}

impl Reply {
    /// Reads any line: what is not part of the protocol is [`Text`](Self::Text).
    pub fn parse(line: &str) -> Self {
        let mut words = line.split_whitespace().peekable();
        let rest = |words: Words<'_>| words.collect::<Vec<_>>().join(" ");
        match words.next() {
            Some("id") if words.next_if_eq(&"name").is_some() => Self::Name(rest(words)),
            Some("id") if words.next_if_eq(&"author").is_some() => Self::Author(rest(words)),
            Some("option") if words.next_if_eq(&"name").is_some() => {
                Self::Option { name: words_until(&mut words, "type"), kind: rest(words) }
            }
            Some("uciok") => Self::UciOk,
            Some("readyok") => Self::ReadyOk,
            Some("info") if words.next_if_eq(&"string").is_some() => Self::Message(rest(words)),
            Some("info") => Self::Info(Info::read(&mut words)),
            Some("bestmove") => {
                let best = value(&mut words);
                Self::BestMove { best, ponder: words.next_if_eq(&"ponder").and_then(|_| value(&mut words)) }
            }
            _ => Self::Text(line.trim_end().to_owned()),
        }
    }
}

/// Takes the next word only if it is a `T`.
fn value<T: FromStr>(words: &mut Words<'_>) -> Option<T> {
    let value = words.peek()?.parse().ok()?;
    words.next();
    Some(value)
}

impl Info {
    fn read(words: &mut Words<'_>) -> Self {
        let mut info = Self::default();
        while let Some(name) = words.next() {
            match name {
                "depth" => info.depth = value(words),
                "seldepth" => info.selective_depth = value(words),
                "multipv" => info.rank = value(words),
                "cp" => info.score = value(words).map(Score::Centipawns),
                "mate" => info.score = value(words).map(Score::Mate),
                "lowerbound" => info.bound = Bound::Lower,
                "upperbound" => info.bound = Bound::Upper,
                "wdl" => info.wdl = read_wdl(words),
                "nodes" => info.nodes = value(words),
                "nps" => info.speed = value(words),
                "hashfull" => info.hash_full = value(words),
                "tbhits" => info.tablebase_hits = value(words),
                "time" => info.time = value(words).map(Duration::from_millis),
                "pv" => info.line = std::iter::from_fn(|| value::<Coordinates>(words)).collect(),
                "string" => break,
                _ => {}
            }
        }
        info
    }
}

fn read_wdl(words: &mut Words<'_>) -> Option<Wdl> {
    Some(Wdl { win: value(words)?, draw: value(words)?, loss: value(words)? })
}

impl fmt::Display for Info {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str("info")?;
        write_field(f, "depth", self.depth)?;
        write_field(f, "seldepth", self.selective_depth)?;
        write_field(f, "multipv", self.rank)?;
        match self.score {
            Some(Score::Centipawns(centipawns)) => write!(f, " score cp {centipawns}")?,
            Some(Score::Mate(moves)) => write!(f, " score mate {moves}")?,
            None => {}
        }
        f.write_str(match self.bound {
            Bound::Exact => "",
            Bound::Lower => " lowerbound",
            Bound::Upper => " upperbound",
        })?;
        if let Some(Wdl { win, draw, loss }) = self.wdl {
            write!(f, " wdl {win} {draw} {loss}")?;
        }
        write_field(f, "nodes", self.nodes)?;
        write_field(f, "nps", self.speed)?;
        write_field(f, "hashfull", self.hash_full)?;
        write_field(f, "tbhits", self.tablebase_hits)?;
        write_field(f, "time", self.time.map(|time| time.as_millis()))?;
        write_list(f, "pv", &self.line)
    }
}

impl fmt::Display for Reply {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Name(name) => write!(f, "id name {name}"),
            Self::Author(author) => write!(f, "id author {author}"),
            Self::Option { name, kind } => write!(f, "option name {name} type {kind}"),
            Self::UciOk => f.write_str("uciok"),
            Self::ReadyOk => f.write_str("readyok"),
            Self::Info(info) => info.fmt(f),
            // A message can quote the user, whose words must not start a line of their own.
            Self::Message(message) => write!(f, "info string {}", message.replace(char::is_control, " ")),
            Self::BestMove { best: None, .. } => f.write_str("bestmove 0000"),
            Self::BestMove { best: Some(best), ponder } => {
                write!(f, "bestmove {best}")?;
                write_field(f, "ponder", *ponder)
            }
            Self::Text(text) => f.write_str(text),
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn replies_print_as_they_were_read() {
        for line in [
            "id name Some Engine 2",
            "option name Move Overhead type spin default 10 min 0 max 5000",
            "info string two words",
            "info depth 1 seldepth 2 multipv 3 score cp -4 upperbound wdl 5 6 989 nodes 7 nps 8 hashfull 9 time 10",
            "info depth 3 score mate -2 pv e2e4 a2a1q",
            "bestmove e2e4 ponder e7e5",
            "bestmove 0000",
        ] {
            let reply = Reply::parse(line);
            assert!(!matches!(reply, Reply::Text(_)), "{line}");
            assert_eq!(reply.to_string(), line);
        }
    }

    #[test]
    fn unknown_info_fields_are_passed_over() {
        assert_eq!(Reply::parse("info cpuload 5 pv e2e4 depth 2 string nodes 3"), Reply::parse("info depth 2 pv e2e4"));
    }
}
