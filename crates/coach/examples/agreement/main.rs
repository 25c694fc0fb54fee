//! Measures how far reviews agree with a stronger judge: `agreement ENGINE CACHE_FILE PGN_FILE...`

mod referee;

use std::{fs, path::PathBuf};

use anyhow::{Context, bail};
use kaligono_chess::{GameTree, NodeId, pgn};
use kaligono_coach::{Effort, Label, review, winning_chance};
use kaligono_engine::Control;
use referee::Referee;

/// Our label for a move, and the points of winning chance that it loses in the referee's eyes.
type Sample = (Option<Label>, f64);

fn main() -> anyhow::Result<()> {
    let arguments: Vec<_> = std::env::args_os().skip(1).map(PathBuf::from).collect();
    let [engine, cache, files @ ..] = &arguments[..] else { bail!("usage: agreement ENGINE CACHE_FILE PGN_FILE...") };
    let (mut referee, mut samples) = (Referee::start(engine, cache)?, Vec::new());
    for file in files {
        for tree in pgn::read_all(&fs::read(file).with_context(|| file.display().to_string())?)? {
            samples.extend(compare(&tree, &mut referee)?);
        }
    }
    let share = |title: &str, among: &dyn Fn(&Sample) -> bool, counts: &dyn Fn(&Sample) -> bool| {
        let total = samples.iter().filter(|sample| among(sample)).count();
        let part = samples.iter().filter(|sample| among(sample) && counts(sample)).count();
        println!("{title}: {part} of {total}, {:.1}%", 100.0 * part as f64 / total as f64);
    };
    println!("{} moves", samples.len());
    share("its blunders that we call mistake or blunder", &|s| s.1 >= 15.0, &|s| s.0 >= Some(Label::Mistake));
    share("our blunders that lose under 5 points", &|s| s.0 == Some(Label::Blunder), &|s| s.1 < 5.0);
    share("our mistakes that lose under 3 points", &|s| s.0 == Some(Label::Mistake), &|s| s.1 < 3.0);
    Ok(())
}

/// Also prints each move on which the two judges differ.
fn compare(tree: &GameTree, referee: &mut Referee) -> anyhow::Result<Vec<Sample>> {
    let review = review(tree, &Effort::default(), &Control::new(), |_| {})?;
    let (mut before, mut samples) = (referee.score(&tree.game_to(NodeId::ROOT))?, Vec::new());
    for (node, verdict) in tree.main_line().zip(&review.moves) {
        let after = referee.score(&tree.game_to(node))?;
        let loss = winning_chance(before) - winning_chance(-after);
        if if verdict.label >= Some(Label::Mistake) { loss < 5.0 } else { loss >= 15.0 } {
            println!("{}: we score {}, and it sees a loss of {loss:.0}", verdict.numbered(), verdict.score);
        }
        samples.push((verdict.label, loss));
        before = after;
    }
    Ok(samples)
}
