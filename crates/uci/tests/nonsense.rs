//! The server under a seeded flood of nonsense.

use kaligono_engine::{Engine, Settings};

#[test]
fn every_go_gets_one_bestmove_whatever_else_is_sent() {
    let words = "position startpos fen moves e2e4 e7e5 8/8/8/8/8/8/8/K6k w - 0 setoption name value MultiPV 3 stop ponderhit \
        ucinewgame isready d eval uci depth nodes wtime ponder infinite searchmoves movestogo -1 1e99 NaN é \0";
    let (words, mut rng) = (Vec::from_iter(words.split(' ')), fastrand::Rng::with_seed(1));
    let (mut script, mut output, mut searches) = (Vec::new(), Vec::new(), 0);
    for _ in 0..400 {
        let is_search = rng.u32(0..4) == 0;
        searches += usize::from(is_search);
        script.extend(if is_search { &b"go "[..] } else { b"\xff " });
        (0..rng.u32(0..6)).for_each(|_| script.extend(format!("{} ", rng.choice(&words).unwrap()).bytes()));
        script.push(b'\n');
    }
    script.extend(format!("{}\nstop\nposition startpos\ngo perft 1", "x".repeat(3 << 20)).bytes());
    kaligono_uci::serve(Engine::new(Settings::default()).unwrap(), script.as_slice(), &mut output).unwrap();

    let output = String::from_utf8(output).unwrap();
    assert_eq!(output.matches("\nbestmove ").count(), searches);
    assert!(output.contains("a line may have at most") && output.ends_with("Nodes searched: 20\n"));
}
