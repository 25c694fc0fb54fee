//! Another engine's opinions, asked for once and kept in a file.

use std::{collections::HashMap, fs::File, io::Write, path::Path, process::Command, time::Duration};

use anyhow::Context;
use kaligono_chess::Game;
use kaligono_engine::Score;
use kaligono_uci::{Client, Go};

const NODES: u64 = 1_000_000;

pub(crate) struct Referee {
    client: Client,
    /// Centipawns by FEN. The file has a line for each: the FEN, a tab and the number.
    known: HashMap<String, i32>,
    cache: File,
}

impl Referee {
    pub(crate) fn start(program: &Path, cache: &Path) -> anyhow::Result<Self> {
        let mut cache = File::options().read(true).append(true).create(true).open(cache)?;
        let text = std::io::read_to_string(&mut cache)?;
        let entries = text.lines().filter_map(|line| line.split_once('\t'));
        let known = entries.map(|(fen, score)| Ok((fen.to_owned(), score.parse()?))).collect::<anyhow::Result<_>>()?;
        Ok(Self { client: Client::start(&mut Command::new(program))?, known, cache })
    }

    /// For the side to move at the end of `game`.
    pub(crate) fn score(&mut self, game: &Game) -> anyhow::Result<Score> {
        let fen = game.position().to_string();
        if !self.known.contains_key(&fen) {
            self.client.go(game, &Go { nodes: Some(NODES), ..Go::default() })?;
            let answer = self.client.answer(Duration::from_secs(600))?;
            let score = answer.lines.first().and_then(|line| line.score).context("the referee gave no score")?;
            self.cache.write_all(format!("{fen}\t{}\n", score.clamped(1000)).as_bytes())?;
            self.known.insert(fen.clone(), score.clamped(1000));
        }
        Ok(Score::Centipawns(self.known[&fen]))
    }
}
