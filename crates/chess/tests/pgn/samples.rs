//! Files from real programs.

use std::{fs, iter, path::Path};

use kaligono_chess::pgn::Reader;

fn final_positions(text: &[u8]) -> Vec<String> {
    let mut reader = Reader::new(text);
    iter::from_fn(|| reader.next_final_position())
        .map(|end| end.map_or("error".into(), |end| end.to_string()))
        .collect()
}

#[test]
#[ignore = "needs ../shared/data"]
fn every_sample_gives_its_positions_also_when_rewritten() {
    let folder = Path::new(env!("CARGO_MANIFEST_DIR")).join("../../../shared/data/pgn");
    let paths = fs::read_dir(folder).unwrap().map(|entry| entry.unwrap().path());
    let samples: Vec<_> = paths.filter(|path| path.extension() == Some("pgn".as_ref())).collect();
    assert!(!samples.is_empty());
    for path in samples {
        let (text, expected) = (fs::read(&path).unwrap(), fs::read_to_string(path.with_extension("expected")).unwrap());
        let mut expected: Vec<_> = expected.lines().collect();
        assert_eq!(final_positions(&text), expected, "{path:?}");

        let rewrite = |text: &[u8]| Reader::new(text).flatten().map(|game| game.to_string()).collect::<String>();
        let rewritten = rewrite(&text);
        expected.retain(|line| *line != "error");
        assert_eq!(final_positions(rewritten.as_bytes()), expected, "{path:?}");
        assert_eq!(rewrite(rewritten.as_bytes()), rewritten, "{path:?}");
    }
}
