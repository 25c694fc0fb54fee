//! A review as text and as JSON.

use std::iter::once;

use kaligono_chess::{Color, GameTree};
use kaligono_coach::{Label, Review, ReviewedMove};
use serde::Serialize;

#[derive(Serialize)]
struct Json<'a> {
    game: u64,
    white: Option<&'a str>,
    black: Option<&'a str>,
    result: &'a str,
    accuracy: BySide,
    moves: &'a [ReviewedMove],
}

#[derive(Serialize)]
struct BySide {
    white: Option<f64>,
    black: Option<f64>,
}

pub(super) fn json(game: u64, tree: &GameTree, review: &Review) -> serde_json::Result<String> {
    serde_json::to_string(&Json {
        game,
        white: tree.tag("White"),
        black: tree.tag("Black"),
        result: tree.result.as_str(),
        accuracy: BySide { white: review.accuracy[Color::White], black: review.accuracy[Color::Black] },
        moves: &review.moves,
    })
}

/// A heading, a row for each side, and each labelled move.
pub(super) fn summary(number: u64, tree: &GameTree, review: &Review) -> String {
    let heading = format!("Game {number}: {}, {}", pairing(tree.tag("White"), tree.tag("Black")), tree.result);
    if review.moves.is_empty() {
        return format!("{heading}\nIt has no moves to review.");
    }
    let row = |side: Color| {
        let accuracy = review.accuracy[side].map_or("-".to_owned(), |accuracy| format!("{accuracy:.1}%"));
        let [inaccuracies, mistakes, blunders] = Label::ALL.map(|label| review.count(side, label));
        format!("{side}{accuracy:>10}{inaccuracies:>14}{mistakes:>10}{blunders:>10}")
    };
    let table = format!("       accuracy  inaccuracies  mistakes  blunders\n{}", Color::ALL.map(row).join("\n"));
    let chances = once(review.start_chance).chain(review.moves.iter().map(|mv| mv.chance));
    let remarks = review.moves.iter().zip(chances).filter_map(|(mv, chance)| remark(mv, chance));
    [heading, table].into_iter().chain(remarks).collect::<Vec<_>>().join("\n\n")
}

/// `chance` is White's before the move.
fn remark(mv: &ReviewedMove, chance: f64) -> Option<String> {
    let (label, reason) = (mv.label?, mv.reason.as_ref()?);
    let [before, after] = [chance, mv.chance].map(|chance| [chance, 100.0 - chance][mv.side]);
    let heading = format!("{} {label}: {}'s chances go from {before:.0}% to {after:.0}%", mv.numbered(), mv.side);
    Some(format!("{heading}\n    {reason}\n    Better: {}", mv.best_line.join(" ")))
}

/// The players' names, without any character that a terminal would obey.
pub(super) fn pairing(white: Option<&str>, black: Option<&str>) -> String {
    let known = |name: &&str| !["", "?", "-"].contains(name);
    let names = format!("{} - {}", white.filter(known).unwrap_or("White"), black.filter(known).unwrap_or("Black"));
    names.replace(char::is_control, " ")
}

/// Like `1 game` or `3 games`.
pub(super) fn counted(count: impl Into<u64>, noun: &str) -> String {
    match count.into() {
        1 => format!("1 {noun}"),
        count => format!("{count} {noun}s"),
    }
}
