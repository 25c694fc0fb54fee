//! What a GUI says to an engine.

use std::{fmt, str::FromStr, time::Duration};

use kaligono_chess::{Color, Game};

use super::{ParseError, Words, words_until, write_field, write_list};

/// One line from the GUI. Positions and moves stay text here, since their meaning depends on the engine's state.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Command {
    /// Asks for the engine's name and options.
    Uci,
    /// Switches debugging output on or off.
    Debug(bool),
    /// Asks for `readyok`.
    IsReady,
    /// Changes an option or presses a button.
    SetOption {
        /// The option's name, in any case.
        name: String,
        /// Empty for a button.
        value: String,
    },
    /// The next position is from another game.
    NewGame,
    /// Sets the game to search.
    Position {
        /// Where it starts; `None` for the usual start.
        fen: Option<String>,
        /// The moves since.
        moves: Vec<String>,
    },
    /// Starts a search.
    Go(Go),
    /// Ends the search.
    Stop,
    /// The opponent played the move that the engine is pondering on.
    PonderHit,
    /// Ends the engine.
    Quit,
    /// `go perft N`, an extension: counts move paths.
    Perft(u32),
    /// `d`, an extension: shows the position.
    Display,
    /// `eval`, an extension: shows the static evaluation.
    Eval,
    /// `bench`, an extension: runs the fixed benchmark.
    Bench,
    /// `genfens N seed S book None|FILE`, OpenBench's extension: prints start positions for self-play.
    GenerateFens {
        /// How many.
        count: usize,
        /// The same seed gives the same positions.
        seed: u64,
        /// A file of positions to begin from.
        book: Option<String>,
    },
}

/// The limits of one search.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Go {
    /// Consider only these moves.
    pub search_moves: Vec<String>,
    /// Think on the opponent's time, until `ponderhit` or `stop`.
    pub ponder: bool,
    /// Each side's clock, White's first.
    pub time: [Option<Duration>; 2],
    /// Each side's increment, White's first.
    pub increment: [Option<Duration>; 2],
    /// Moves until the clock is refilled.
    pub moves_to_go: Option<u32>,
    /// Plies to search.
    pub depth: Option<u32>,
    /// Nodes to search.
    pub nodes: Option<u64>,
    /// Look for a mate in so many moves.
    pub mate: Option<u32>,
    /// Time to search.
    pub move_time: Option<Duration>,
    /// Give no move until `stop`.
    pub infinite: bool,
    /// Words that meant nothing, which the rest does without.
    pub ignored: Vec<String>,
}

impl Command {
    /// The `position` command for `game`.
    pub fn position(game: &Game) -> Self {
        let moves = game.moves().iter().map(|mv| mv.coordinates(game.start().variant()).to_string()).collect();
        Self::Position { fen: Some(game.start().to_string()), moves }
    }

    fn read(name: &str, words: &mut Words<'_>) -> Option<Result<Self, ParseError>> {
        Some(Ok(match name.to_ascii_lowercase().as_str() {
            "uci" => Self::Uci,
            "debug" => Self::Debug(words.next() == Some("on")),
            "isready" => Self::IsReady,
            "setoption" => return Some(read_set_option(words)),
            "ucinewgame" => Self::NewGame,
            "position" => read_position(words),
            "go" if words.next_if_eq(&"perft").is_some() => {
                let depth = words.next().and_then(|depth| depth.parse().ok());
                return Some(depth.map(Self::Perft).ok_or(ParseError::Usage("go perft DEPTH")));
            }
            "go" => Self::Go(Go::read(words)),
            "stop" => Self::Stop,
            "ponderhit" => Self::PonderHit,
            "quit" => Self::Quit,
            "d" => Self::Display,
            "eval" => Self::Eval,
            "bench" => Self::Bench,
            "genfens" => return Some(read_genfens(words).ok_or(ParseError::Usage("genfens N seed S book None|FILE"))),
            _ => return None,
        }))
    }
}

/// Skips unknown words before the command, as the protocol asks.
impl FromStr for Command {
    type Err = ParseError;

    fn from_str(line: &str) -> Result<Self, ParseError> {
        let mut words = line.split_whitespace().peekable();
        while let Some(name) = words.next() {
            if let Some(command) = Self::read(name, &mut words) {
                // The rest can be a path, in which every space counts.
                return command.map(|command| match command {
                    Self::SetOption { name, .. } => Self::SetOption { name, value: rest_of(line, words).to_owned() },
                    Self::GenerateFens { count, seed, .. } => {
                        let book = Some(rest_of(line, words)).filter(|path| !["", "None"].contains(path));
                        Self::GenerateFens { count, seed, book: book.map(str::to_owned) }
                    }
                    other => other,
                });
            }
        }
        Err(ParseError::UnknownCommand(line.trim().to_owned()))
    }
}

/// The part of `line` from the next of its `words` on, as it was written.
fn rest_of<'a>(line: &'a str, mut words: Words<'a>) -> &'a str {
    words.next().map_or("", |word| line[word.as_ptr().addr() - line.as_ptr().addr()..].trim_end())
}

fn read_genfens(words: &mut Words<'_>) -> Option<Command> {
    let count = words.next()?.parse().ok()?;
    let seed = words.next_if_eq(&"seed").and(words.next())?.parse().ok()?;
    words.next_if_eq(&"book").and(Some(Command::GenerateFens { count, seed, book: None }))
}

fn read_set_option(words: &mut Words<'_>) -> Result<Command, ParseError> {
    words
        .next_if(|word| word.eq_ignore_ascii_case("name"))
        .ok_or(ParseError::Usage("setoption name NAME value VALUE"))?;
    Ok(Command::SetOption { name: words_until(words, "value"), value: String::new() })
}

fn read_position(words: &mut Words<'_>) -> Command {
    words.next_if(|word| word.eq_ignore_ascii_case("fen"));
    let start = words_until(words, "moves");
    Command::Position {
        fen: (!start.eq_ignore_ascii_case("startpos")).then_some(start),
        moves: words.map(str::to_owned).collect(),
    }
}

impl Go {
    const KEYWORDS: [&str; 12] = [
        "searchmoves",
        "ponder",
        "wtime",
        "btime",
        "winc",
        "binc",
        "movestogo",
        "depth",
        "nodes",
        "mate",
        "movetime",
        "infinite",
    ];

    /// Whether only `stop` will end it.
    pub(crate) fn is_endless(&self) -> bool {
        let timed = self.time != [None; 2] || self.move_time.is_some();
        self.infinite || !(timed || self.depth.is_some() || self.nodes.is_some() || self.mate.is_some())
    }

    /// Never fails, because every `go` must be answered with a move.
    fn read(words: &mut Words<'_>) -> Self {
        let mut go = Self::default();
        while let Some(word) = words.next() {
            let mut operands = std::iter::from_fn(|| words.next_if(|next| !Self::KEYWORDS.contains(next)));
            match word {
                "ponder" => go.ponder = true,
                "infinite" => go.infinite = true,
                "searchmoves" => go.search_moves = operands.map(str::to_owned).collect(),
                _ if Self::KEYWORDS.contains(&word) => {
                    let operand = operands.next().unwrap_or_default();
                    // Clocks arrive overdrawn, fractional and huge; the casts from a float saturate.
                    match operand.parse() {
                        Ok(number) => go.set(word, number),
                        Err(_) => go.ignored.push(format!("{word} {operand}")),
                    }
                }
                _ => go.ignored.push(word.to_owned()),
            }
        }
        go
    }

    fn set(&mut self, keyword: &str, number: f64) {
        let time = Some(Duration::from_millis(number as u64));
        match keyword {
            "wtime" => self.time[Color::White] = time,
            "btime" => self.time[Color::Black] = time,
            "winc" => self.increment[Color::White] = time,
            "binc" => self.increment[Color::Black] = time,
            "movetime" => self.move_time = time,
            "movestogo" => self.moves_to_go = Some(number as u32).filter(|&moves| moves > 0),
            "depth" => self.depth = Some(number as u32),
            "mate" => self.mate = Some(number as u32),
            _ => self.nodes = Some(number as u64),
        }
    }
}

impl fmt::Display for Go {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(if self.ponder { "go ponder" } else { "go" })?;
        let ([wtime, btime], [winc, binc]) = (self.time, self.increment);
        let times = [("wtime", wtime), ("btime", btime), ("winc", winc), ("binc", binc), ("movetime", self.move_time)];
        for (name, time) in times {
            write_field(f, name, time.map(|time| time.as_millis()))?;
        }
        write_field(f, "movestogo", self.moves_to_go)?;
        write_field(f, "depth", self.depth)?;
        write_field(f, "nodes", self.nodes)?;
        write_field(f, "mate", self.mate)?;
        f.write_str(if self.infinite { " infinite" } else { "" })?;
        write_list(f, "searchmoves", &self.search_moves)
    }
}

impl fmt::Display for Command {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Uci => f.write_str("uci"),
            Self::Debug(on) => f.write_str(if *on { "debug on" } else { "debug off" }),
            Self::IsReady => f.write_str("isready"),
            Self::SetOption { name, value } => {
                write!(f, "setoption name {name}")?;
                write_field(f, "value", Some(value).filter(|value| !value.is_empty()))
            }
            Self::NewGame => f.write_str("ucinewgame"),
            Self::Position { fen, moves } => {
                f.write_str(if fen.is_some() { "position" } else { "position startpos" })?;
                write_field(f, "fen", fen.as_ref())?;
                write_list(f, "moves", moves)
            }
            Self::Go(go) => go.fmt(f),
            Self::Stop => f.write_str("stop"),
            Self::PonderHit => f.write_str("ponderhit"),
            Self::Quit => f.write_str("quit"),
            Self::Perft(depth) => write!(f, "go perft {depth}"),
            Self::Display => f.write_str("d"),
            Self::Eval => f.write_str("eval"),
            Self::Bench => f.write_str("bench"),
            Self::GenerateFens { count, seed, book } => {
                write!(f, "genfens {count} seed {seed} book {}", book.as_deref().unwrap_or("None"))
            }
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn commands_print_as_they_were_read() {
        for line in [
            "uci",
            "debug on",
            "setoption name Clear Hash",
            "setoption name EvalFile value /two  spaces/a value.net",
            "position startpos",
            "position startpos moves e2e4 e7e5",
            "position fen 8/8/8/8/8/8/8/K6k w - - 0 1 moves a1a2",
            "go ponder wtime 1 btime 2 winc 3 binc 4 movetime 5 movestogo 6 depth 7 nodes 8 mate 9",
            "go infinite searchmoves e2e4 d2d4",
            "go perft 3",
        ] {
            assert_eq!(line.parse::<Command>().unwrap().to_string(), line);
        }
    }

    #[test]
    fn untidy_commands_mean_the_same_as_tidy_ones() {
        for (untidy, tidy) in [
            ("joho debug on", "debug on"),
            ("go searchmoves e2e4 depth 3", "go depth 3 searchmoves e2e4"),
            ("go wtime -5 btime 1000.7 movestogo 0", "go wtime 0 btime 1000"),
            ("go nodes 99999999999999999999999", "go nodes 18446744073709551615"),
            ("position 8/8/8/8/8/8/8/K6k w moves", "position fen 8/8/8/8/8/8/8/K6k w"),
        ] {
            assert_eq!(untidy.parse::<Command>(), tidy.parse());
        }
    }

    #[test]
    fn go_keeps_the_limits_it_understands() {
        let Ok(Command::Go(go)) = "go depth movetime 9 soon nodes many".parse() else { panic!("not a go") };
        assert_eq!(go.to_string(), "go movetime 9");
        assert_eq!(go.ignored, ["depth ", "soon", "nodes many"]);
    }
}
