//! Makes `data/openings.tsv` from pgn-extract's `eco.pgn` on standard input.
//!
//! A row has the ECO code, the name, how many plies its line shares with the row above, and the moves after those.

use std::{error::Error, io};

use kaligono_chess::pgn;

fn main() -> Result<(), Box<dyn Error>> {
    println!("# Made by examples/openings.rs from eco.pgn in pgn-extract, (C) David J. Barnes, GPL-3.0-or-later.");
    println!("# That file credits Ewart Shaw, Franz Hemmer and others for the classification.");
    let mut above = Vec::new();
    for game in pgn::Reader::new(io::stdin().lock()) {
        let game = game?;
        let moves: Vec<_> = game.main_line().filter_map(|id| game.san(id)).collect();
        let shared = moves.iter().zip(&above).take_while(|(ours, theirs)| ours == theirs).count();
        let name = ["Opening", "Variation"].iter().filter_map(|tag| game.tag(tag)).collect::<Vec<_>>().join(": ");
        let eco = game.tag("ECO").ok_or("an opening has no ECO tag")?;
        println!("{eco}\t{name}\t{shared}\t{}", moves[shared..].join(" "));
        above = moves;
    }
    Ok(())
}
