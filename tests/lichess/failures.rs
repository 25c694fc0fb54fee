//! Failures that real bots have met on Lichess.

use std::time::Duration;

use kaligono_stand_in::{Answer, Endpoint, Fault, Rival, StreamFault, Terms, Time};
use serde_json::json;

use crate::{CALM, HURRIED, Site, challenges::MATCHMAKING, from_position};

#[test]
fn a_silent_event_stream_is_reopened() {
    let site = Site::new(HURRIED);
    let _bot = site.bot("");
    site.expect_win(&site.begin(Terms::default()));
    site.world().break_events(StreamFault::Stall);
    site.expect_win(&site.begin(Terms::default()));
    assert!(site.world().calls_to(Endpoint::Events) > 1);
}

#[test]
fn a_server_restart_is_sat_out() {
    let site = Site::new(HURRIED);
    let bot = site.bot("");
    let id = site.waiting_game();
    let endpoints = [Endpoint::Events, Endpoint::GameStream, Endpoint::Move];
    site.world().faults.extend(endpoints.map(|endpoint| (endpoint, Fault::Status(502))).repeat(2));
    site.restart(Duration::from_millis(300));
    bot.wait_for_log("does not open");
    site.finish(&id);
    site.expect_win(&site.begin(Terms::default()));
    assert!(site.world().faults.is_empty());
}

#[test]
fn a_rate_limited_event_stream_is_left_for_a_minute_while_play_goes_on() {
    let site = Site::new(CALM);
    let bot = site.bot("");
    let id = site.waiting_game();
    site.world().faults.push((Endpoint::Events, Fault::RateLimit));
    site.world().break_events(StreamFault::End);
    bot.wait_for_log("trying again in 60.0 s");
    site.finish(&id);
    assert_eq!(site.world().calls_to(Endpoint::Events), 2);

    let site = Site::new(HURRIED);
    site.world().faults.push((Endpoint::Events, Fault::RateLimit));
    let _bot = site.bot("");
    site.expect_win(&site.begin(Terms::default()));
}

#[test]
fn a_game_stream_that_ends_breaks_or_stalls_is_reopened() {
    let site = Site::new(HURRIED);
    let _bot = site.bot("");
    for fault in [StreamFault::End, StreamFault::Cut, StreamFault::Stall] {
        let id = site.waiting_game();
        site.world().break_game(&id, fault);
        site.finish(&id);
    }
}

#[test]
fn a_repeated_game_start_gets_no_second_player() {
    let site = Site::new(CALM);
    let bot = site.bot("");
    let id = site.waiting_game();
    (0..3).for_each(|_| site.world().announce(&id));
    // This takes the other slot, and comes after the repeats in the stream.
    site.expect_win(&site.begin(Terms::default()));
    site.finish(&id);
    assert_eq!(bot.log().matches(&format!("game {id}: Casual")).count(), 1);
}

#[test]
fn a_move_that_lands_behind_a_504_is_not_a_reason_to_leave() {
    let site = Site::new(CALM);
    let _bot = site.bot("");
    let id = site.waiting_game();
    // The second is answered with the 400 that its own repeat gets.
    site.world().faults.extend([Fault::LandThenFail, Fault::Repeat].map(|fault| (Endpoint::Move, fault)));
    site.finish(&id);
    assert!(site.world().games[&id].repeated_moves > 0);

    // With no stream to be had the bot must retry unseeing, and the retry gets the 400.
    let id = site.begin(Terms { white: false, ..Terms::manual() });
    site.wait_for(|world| !world.games[&id].chat.is_empty());
    let mut world = site.world();
    world.faults.push((Endpoint::Move, Fault::LandThenFail));
    world.faults.extend([(Endpoint::GameStream, Fault::Status(502)); 1000]);
    world.play(&id, "e2e4");
    world.break_game(&id, StreamFault::Stall);
    drop(world);
    site.wait_for(|world| world.games[&id].repeated_moves > 0);
    site.world().faults.clear();
    site.finish(&id);
}

#[test]
fn a_rate_limited_move_is_sent_again_before_the_flag_falls() {
    let site = Site::new(CALM);
    let _bot = site.bot("");
    // Waiting the usual minute would lose.
    let id = site.begin(Terms { time: Time::Clock(45, 0), ..Terms::manual() });
    site.wait_for_plies(&id, 1);
    site.world().faults.push((Endpoint::Move, Fault::RateLimit));
    site.finish(&id);
    assert!(site.world().faults.is_empty());
}

#[test]
fn repeated_and_stale_states_do_not_make_it_move_twice() {
    let site = Site::new(CALM);
    let _bot = site.bot("");
    let id = site.begin(Terms { white: false, ..Terms::manual() });
    site.wait_for(|world| !world.games[&id].chat.is_empty());
    for (turn, mv) in ["a2a3", "h2h3", "a1a2"].into_iter().enumerate() {
        let mut world = site.world();
        world.play(&id, mv);
        (0..3).for_each(|_| world.change(&id, |_| {}));
        let stale = json!({"type": "gameState", "moves": world.games[&id].moves.join(" "), "status": "started"});
        drop(world);
        site.wait_for_plies(&id, 2 * turn + 2);
        site.world().send_line(&id, &stale);
    }
    site.finish(&id);
    assert_eq!(site.world().games[&id].repeated_moves, 0);
}

#[test]
fn a_burst_of_challenges_fills_only_the_slots_and_an_extra_game_is_played() {
    let site = Site::new(CALM);
    let _bot = site.bot("");
    let mut world = site.world();
    let ids: Vec<String> = (0..6).map(|_| world.challenge(Terms::manual())).collect();
    drop(world);
    site.wait_for(|world| world.challenges.values().all(|challenge| challenge.answer != Answer::None));
    let answers: Vec<Answer> = site.world().challenges.values().map(|challenge| challenge.answer).collect();
    assert_eq!(
        answers,
        [[Answer::Accepted; 2], [Answer::Declined("later"); 2], [Answer::Declined("later"); 2]].concat()
    );

    let extra = site.world().pair(Terms::default());
    site.expect_win(&extra);
    ids[..2].iter().for_each(|id| site.finish(id));
}

#[test]
fn castling_is_followed_and_played_in_every_notation() {
    let site = Site::new(CALM);
    let _bot = site.bot("");
    for (fen, white, castling) in [
        ("r3k2r/pppppppp/8/8/8/8/PPPPPPPP/R3K2R w KQkq - 0 1", false, "e1h1"),
        ("r3kr2/pppppppp/8/8/8/8/PPPPPPPP/R3KR2 b KQkq - 0 1", true, "e8f8"),
    ] {
        let id = site.begin(Terms { white, ..from_position(fen) });
        site.world().play(&id, castling);
        site.finish(&id);
        assert_eq!(site.world().games[&id].moves[0], castling);
    }
    // Only castling mates.
    for variant in ["fromPosition", "chess960"] {
        let id = site.begin(Terms { variant, ..from_position("2rkr3/2p1p3/8/8/8/8/8/RK6 w Q - 0 1") });
        site.expect_win(&id);
        assert_eq!(site.world().games[&id].moves, ["b1a1"]);
    }
}

#[test]
fn a_nameless_opponent_and_no_clock_get_moves_in_bounded_time() {
    let site = Site::new(HURRIED);
    let _bot = site.bot("play.move_nodes = 0\nplay.correspondence_seconds = 2");
    for time in [Time::Unlimited, Time::Days(3)] {
        let id = site.world().pair(Terms { opponent: None, time, plies: Some(4), ..Terms::default() });
        site.expect_win(&id);
    }
}

#[test]
fn the_daily_cap_skips_the_opponent_or_pauses_games_with_bots() {
    let site = Site::new(HURRIED);
    let rivals = ["OneBot", "TwoBot"].map(|name| Rival { name, rating: 1500, answer: Answer::Accepted });
    site.world().rivals.extend(rivals);
    site.world().faults.extend([400, 429].map(|status| (Endpoint::Challenge, Fault::DailyCap(status))));
    let bot = site.bot(MATCHMAKING);
    bot.wait_for_log("this bot has reached the daily limit");
    assert_eq!(["challenging OneBot", "challenging TwoBot"].map(|line| bot.log().matches(line).count()), [1, 1]);

    let from_bot = site.world().challenge(Terms::default().against("ThirdBot"));
    site.wait_for(|world| world.challenges[&from_bot].answer == Answer::Declined("later"));
    site.expect_win(&site.begin(Terms { plies: Some(20), ..Terms::default() }));
    assert_eq!(site.world().calls_to(Endpoint::Challenge), 2);
}

#[test]
fn a_no_show_is_aborted_and_its_slot_freed() {
    let site = Site::new(HURRIED);
    let _bot = site.bot("challenges.concurrency = 1\nplay.abort_seconds = 10");
    site.world().faults.push((Endpoint::Abort, Fault::NoEffect));
    for white in [true, false, true] {
        assert_eq!(site.wait_for_end(&site.begin(Terms { white, ..Terms::manual() })), "aborted");
    }
}

#[test]
fn every_fault_of_a_move_or_an_acceptance_is_overcome() {
    let site = Site::new(HURRIED);
    let _bot = site.bot("challenges.concurrency = 1");
    for fault in
        [Fault::Status(502), Fault::Hang, Fault::Disconnect, Fault::NoEffect, Fault::LandThenHang, Fault::Repeat]
    {
        site.world().faults.extend([Endpoint::Accept, Endpoint::GameStream, Endpoint::Move].map(|at| (at, fault)));
        site.expect_win(&site.begin(Terms { plies: Some(4), ..Terms::default() }));
    }
    assert!(site.world().faults.is_empty());
}

#[test]
fn unknown_and_broken_lines_are_passed_over() {
    let site = Site::new(CALM);
    let _bot = site.bot("");
    let id = site.waiting_game();
    site.world().break_events(StreamFault::Novelty);
    site.world().break_game(&id, StreamFault::Novelty);
    for line in [json!([1]), json!({"type": "gameState", "moves": 7}), json!({"type": "gameState", "moves": "z9z9"})] {
        site.world().send_line(&id, &line);
    }
    site.finish(&id);
    site.expect_win(&site.begin(Terms::default()));
}
