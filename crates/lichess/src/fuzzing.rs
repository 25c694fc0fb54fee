//! The fuzzer's way in: all that is done with a line of either stream, short of answering it.

use crate::{
    Config,
    api::{Event, GameEvent, User},
    game::{Record, Terms},
    lobby::policy::judge,
};

/// Takes each line as an event of the account, and as one of a game played by the account `bot`.
pub fn hear(text: &str) {
    let me: User = serde_json::from_str(r#"{"id":"bot"}"#).expect("only an id is needed");
    let config = Config::parse("", "".as_ref(), Default::default()).expect("every key has a default");
    let mut game = None;
    for line in text.lines() {
        if let Ok(Event::Challenge { challenge }) = serde_json::from_str(line) {
            judge(&challenge, &config.challenges).ok();
        }
        let state = match serde_json::from_str(line) {
            Ok(GameEvent::GameFull(full)) => {
                game = Terms::read(&full, &me, String::new()).ok().map(|terms| (Record::new(terms.start), terms));
                full.state
            }
            Ok(GameEvent::GameState(state)) => state,
            _ => continue,
        };
        if let Some((record, terms)) = &mut game {
            record.follow(&state.moves, state.clocks()).ok();
            let mut tree = record.tree();
            terms.label(&mut tree, &state);
            let games = kaligono_chess::pgn::read_all(tree.to_string().as_bytes()).expect("a stored game can be read");
            assert_eq!(games.len(), 1, "names must stay text");
        }
    }
}
