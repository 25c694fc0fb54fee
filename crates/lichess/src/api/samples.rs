//! The examples in Lichess's specification must all be understood.

use std::{fs, path::Path};

use serde::de::DeserializeOwned;

use super::*;

fn read<T: DeserializeOwned>(name: &str) -> Vec<T> {
    let text = fs::read(Path::new(env!("CARGO_MANIFEST_DIR")).join("../../../shared/data/lichess").join(name)).unwrap();
    serde_json::Deserializer::from_slice(&text).into_iter().map(Result::unwrap).collect()
}

#[test]
#[ignore = "needs ../shared/data"]
fn every_sample_is_understood() {
    let (events, game) = (read::<Event>("event-stream.jsonl"), read::<GameEvent>("game-stream.jsonl"));
    assert_eq!(events.iter().filter(|event| !matches!(event, Event::Unknown)).count(), 7);
    assert_eq!(game.iter().filter(|event| !matches!(event, GameEvent::Unknown)).count(), 4);
    assert_eq!(read::<User>("account.json")[0].name(), "PlayerF");
    assert_eq!(read::<User>("bots-online.jsonl")[0].perfs["blitz"].rating, Some(1121));
    assert_eq!(read::<Playing>("account-playing.json")[0].now_playing[0].game_id, "rCRw1AuO");
    assert_eq!(read::<Challenge>("challenge-created-clock.json")[0].time_control.to_string(), "10+0");
    assert_eq!(read::<Challenge>("challenge-created-unlimited.json")[0].time_control.to_string(), "unlimited");
}
