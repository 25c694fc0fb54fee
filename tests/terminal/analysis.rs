//! `analyse` and `eval`.

use serde_json::{Value, json};

use crate::{BACK_RANK, Home};

const BLACK_MATES: &str = "r3k3/8/8/8/8/8/5PPP/6K1 b - - 0 7";

fn json(arguments: &[&str]) -> Value {
    serde_json::from_str(&Home::new().run(arguments, "").out).unwrap()
}

#[test]
fn lines_are_in_san_with_scores_and_chances_from_whites_side() {
    let run = Home::new().run(&["analyse", BLACK_MATES, "--depth", "4", "--lines", "3"], "");
    run.says("   #-1     0%    0%   100%  7... Ra1#\n");
    assert_eq!((run.out.matches("7... ").count(), run.err.as_str()), (3, ""));
}

#[test]
fn json_holds_the_same_lines() {
    let result = json(&["analyse", BLACK_MATES, "--nodes", "3000", "--lines", "2", "--json"]);
    let best = &result["lines"][0];
    assert_eq!((&result["best"], result["lines"].as_array().unwrap().len()), (&json!("Ra1#"), 2));
    assert_eq!(
        (&best["score"], &best["wdl"], &best["uci"]),
        (&json!({"mate": -1}), &json!([0, 0, 1000]), &json!(["a8a1"]))
    );
}

#[test]
fn a_mate_search_claims_only_what_was_asked() {
    let mate_in_two = "k7/8/2K5/8/8/8/8/7R";
    Home::new().run(&["analyse", mate_in_two, "--mate", "2"], "").says("Mate in 2: 1. K");
    Home::new().run(&["analyse", mate_in_two, "--mate", "1"], "").says("There is no mate in 1.");
    Home::new().run(&["analyse", "--mate", "9", "--nodes", "2000"], "").says("before the search ended");
}

#[test]
fn a_position_without_moves_is_named() {
    Home::new().run(&["analyse", "7k/8/6Q1/8/8/8/8/K7 b"], "").says("it is stalemate");
    assert_eq!(json(&["analyse", "R5k1/5ppp/8/8/8/8/8/4K3 b", "--json"])["best"], Value::Null);
}

#[test]
fn a_missing_book_or_tablebase_is_reported_and_the_search_goes_on() {
    let home = Home::new();
    home.run(&["analyse", "--depth", "1", "--syzygy-path", "nowhere"], "").complains(0, "nowhere").says("1. ");
    let run = home.run(&["play", "--depth", "1", "--own-book", "--book-file", "none.bin"], "e4");
    run.complains(0, "none.bin").says("1... ");
}

#[test]
#[ignore = "needs ../shared/data"]
fn saved_book_and_tablebases_are_used() {
    let (home, data) = (Home::new(), concat!(env!("CARGO_MANIFEST_DIR"), "/../shared/data"));
    let (book, tables) = (format!("{data}/polyglot/performance.bin"), format!("{data}/syzygy"));
    home.run(&["settings", "--own-book", "--book-file", &book, "--syzygy-path", &tables], "").says("true");
    home.against_engine("", "e4, hint").says("from the book").says("The engine expects");
    home.run(&["analyse", "7k/8/8/8/8/8/8/KBN5 b", "--depth", "2"], "").says("Black to move has a loss.");
}

#[test]
fn eval_shows_the_terms_beside_the_network() {
    Home::new().run(&["eval", BACK_RANK], "").says("passed pawns").says("classical total").says("network");
    let result = json(&["eval", "4k3/pp6/8/8/8/8/PP6/Q3K3 b", "--json"]);
    let lead = |term: &Value| term["white"].as_i64().unwrap() - term["black"].as_i64().unwrap();
    assert_eq!(result["terms"].as_array().unwrap().iter().map(lead).sum::<i64>(), result["classical"]);
    assert!(result["network"].as_i64().unwrap() > 100 && result["classical"].as_i64().unwrap() > 100);
}
