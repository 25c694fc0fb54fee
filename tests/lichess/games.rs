//! What happens within a game, and to games when the bot stops.

use kaligono_library::{Library, Query, StoredGame};
use kaligono_stand_in::{Endpoint, Fault, Terms, Time, eventually};

use crate::{CALM, HURRIED, Site, from_position};

/// White is a queen and a rook up, and far from mating.
const WHITE_WINS: &str = "1nb1kbnr/pppppppp/8/8/8/8/PPPPPPPP/RNBQKBNR w - - 0 1";

fn saved_game(site: &Site) -> StoredGame {
    let library = Library::open(site.home.path()).unwrap();
    let finished = || library.search(&Query::default()).unwrap().games.into_iter().find(|game| !game.in_progress);
    eventually(|| finished().is_some());
    library.get(finished().unwrap().id).unwrap()
}

#[test]
fn a_game_is_greeted_and_saved_with_clocks_and_evaluations() {
    let site = Site::new(CALM);
    let _bot = site.bot("");
    let id = site.begin(Terms { plies: Some(6), ..from_position(WHITE_WINS) });
    site.expect_win(&id);
    site.wait_for(|world| world.games[&id].chat.len() == 2);
    assert!(site.world().games[&id].chat[0].1.starts_with("Hello Ann, I am Sleeper."));

    let StoredGame { summary, tree, .. } = saved_game(&site);
    assert_eq!((&*summary.white, &*summary.black, summary.result.to_string()), ("Sleeper", "Ann", "1-0".to_owned()));
    assert_eq!((tree.tag("TimeControl"), &*summary.date), (Some("600+0"), "2025.04.20"));
    let notes: Vec<_> = tree.main_line().map(|node| tree[node].notes()).collect();
    assert!(notes[2].clock.is_some() && notes[2].eval.is_some() && notes[3].clock.is_some(), "{tree}");
}

#[test]
fn the_clock_alone_bounds_the_search_with_pondering() {
    let site = Site::new(CALM);
    let _bot = site.bot("play.move_nodes = 0");
    site.expect_win(&site.begin(Terms { time: Time::Clock(30, 0), plies: Some(4), ..Terms::default() }));
}

#[test]
fn pondering_goes_on_into_the_move_when_the_reply_is_the_expected_one() {
    let site = Site::new(CALM);
    let _bot = site.bot("play.move_nodes = 50000");
    // A mate in two by a queen sacrifice, which leaves one reply.
    let id = site.begin(from_position("r1b2k1r/ppp1bppp/8/1B1Q4/5q2/2P5/PPP2PPP/R3R1K1 w - - 1 1"));
    site.wait_for_plies(&id, 1);
    site.finish(&id);
    assert_eq!(site.world().games[&id].moves, ["d5d8", "e7d8", "e1e8"]);
}

#[test]
fn the_evaluation_is_kept_from_the_opponent_of_a_rated_game() {
    let site = Site::new(CALM);
    let _bot = site.bot("chat.greeting = ''\nchallenges.concurrency = 3");
    let ask = |id: &str, room, speaker, text| {
        let said = site.world().games[id].chat.len();
        site.world().say(id, room, speaker, text);
        site.wait_for(|world| world.games[id].chat.len() > said);
        assert_eq!(site.world().games[id].chat[said].0, room);
        site.world().games[id].chat[said].1.clone()
    };
    let [casual, rated, with_bot] = [(false, "Ann"), (true, "Ann"), (true, "OneBot")].map(|(rated, name)| {
        let id = site.begin(Terms { rated, ..Terms::manual().against(name) });
        site.wait_for_plies(&id, 1);
        id
    });
    assert!(ask(&casual, "player", "Ann", "!help").contains("!eval"));
    assert!(ask(&casual, "player", "Ann", " !NAME").contains("Kaligono"));
    for (id, room, speaker, told) in [
        (&casual, "player", "Ann", true),
        (&rated, "player", "Ann", false),
        (&rated, "spectator", "Ann", false),
        (&rated, "spectator", "Bob", true),
        (&with_bot, "spectator", "Bob", false),
    ] {
        assert_eq!(ask(id, room, speaker, "!eval").contains("depth"), told, "{id} {room} {speaker}");
    }
}

#[test]
fn a_draw_is_taken_when_losing_and_refused_when_winning() {
    let site = Site::new(CALM);
    let _bot = site.bot("");
    for on_bots_turn in [false, true] {
        let id = site.begin(Terms { white: false, ..from_position(WHITE_WINS) });
        site.world().play(&id, "a2a3");
        site.wait_for_plies(&id, 2);
        let mut world = site.world();
        // The offer goes out with the move. Sent after it, it could cross the bot's reply, which would decline it.
        world.games.get_mut(&id).unwrap().opponent_offers_draw = true;
        world.play(&id, if on_bots_turn { "h2h3" } else { "" });
        world.change(&id, |_| {});
        drop(world);
        assert_eq!(site.wait_for_end(&id), "draw");
    }
    let id = site.begin(from_position(WHITE_WINS));
    site.wait_for_plies(&id, 1);
    site.world().change(&id, |game| game.opponent_offers_draw = true);
    site.wait_for(|world| !world.games[&id].opponent_offers_draw);
    site.finish(&id);
}

#[test]
fn a_draw_is_offered_in_a_level_game() {
    let site = Site::new(CALM);
    let _bot = site.bot("draws = { centipawns = 5000, moves = 2, from_move = 1 }");
    let id = site.begin(Terms { white: false, ..Terms::manual() });
    for (mv, plies, offered) in [("a2a3", 2, false), ("h2h3", 4, true), ("a1a2", 6, false)] {
        site.world().play(&id, mv);
        site.wait_for_plies(&id, plies);
        assert_eq!(site.world().games[&id].bot_offers_draw, offered);
    }
}

#[test]
fn a_hopeless_game_is_resigned_if_the_owner_wishes() {
    let site = Site::new(HURRIED);
    let _bot = site.bot("resign = { enabled = true, centipawns = 200, moves = 2 }");
    site.world().faults.push((Endpoint::Resign, Fault::NoEffect));
    let id = site.begin(Terms { white: false, ..from_position(WHITE_WINS) });
    site.world().play(&id, "a2a3");
    site.wait_for_plies(&id, 2);
    site.world().play(&id, "h2h3");
    assert_eq!((site.wait_for_end(&id), site.world().games[&id].won), ("resign", Some(false)));
}

#[test]
fn takebacks_are_granted_up_to_the_limit_in_casual_games() {
    let site = Site::new(CALM);
    let _bot = site.bot("play.takebacks = 1");
    for (rated, plies_left) in [(false, [0, 2]), (true, [2, 4])] {
        let id = site.begin(Terms { white: false, rated, ..Terms::manual() });
        for (mv, left) in ["a2a3", "h2h3"].into_iter().zip(plies_left) {
            site.world().play(&id, mv);
            site.wait_for(|world| !world.games[&id].awaits_bot());
            site.world().change(&id, |game| game.wants_takeback = true);
            site.wait_for(|world| !world.games[&id].wants_takeback);
            assert_eq!(site.world().games[&id].moves.len(), left);
        }
        site.finish(&id);
    }
}

#[test]
fn a_win_is_claimed_from_a_leaver() {
    let site = Site::new(CALM);
    let _bot = site.bot("");
    let id = site.begin(Terms { white: false, ..Terms::manual() });
    site.world().play(&id, "e2e4");
    site.wait_for_plies(&id, 2);
    site.world().faults.push((Endpoint::ClaimVictory, Fault::NoEffect));
    site.world().leave(&id, 0);
    assert_eq!(site.wait_for_end(&id), "timeout");
}

#[test]
fn a_game_that_the_engine_cannot_play_is_given_up() {
    let site = Site::new(CALM);
    let _bot = site.bot("");
    let id = site.world().pair(Terms { variant: "atomic", ..Terms::default() });
    assert_eq!(site.wait_for_end(&id), "aborted");
}

#[test]
fn a_restarted_bot_resumes_every_game_past_its_limit() {
    let site = Site::new(CALM);
    let bot = site.bot("");
    let ids = [site.waiting_game(), site.waiting_game()];
    drop(bot);
    ids.iter().for_each(|id| site.world().play_on(id, 6));
    let _bot = site.bot("challenges.concurrency = 1");
    ids.iter().for_each(|id| site.expect_win(id));
}

#[cfg(unix)]
#[test]
fn the_first_signal_finishes_the_games_and_takes_no_more() {
    let site = Site::new(CALM);
    let mut bot = site.bot("");
    let id = site.waiting_game();
    site.begin(Terms { time: Time::Unlimited, ..Terms::manual() });
    bot.signal("TERM");
    bot.wait_for_log("taking no more");
    let late = site.world().challenge(Terms::default());
    site.wait_for(|world| world.challenges[&late].answer == kaligono_stand_in::Answer::Declined("later"));
    site.finish(&id);
    eventually(|| bot.status().is_some());
    assert!(bot.status().unwrap().success());
    assert_eq!(saved_game(&site).summary.white, "Sleeper");
}

#[cfg(unix)]
#[test]
fn the_second_signal_quits_and_the_next_run_completes_the_record() {
    let site = Site::new(CALM);
    let mut bot = site.bot("");
    let id = site.begin(Terms { white: false, ..from_position(WHITE_WINS) });
    site.world().play(&id, "a2a3");
    site.wait_for_plies(&id, 2);
    site.world().say(&id, "player", "Ann", "seen");
    bot.wait_for_log("says: seen");
    bot.signal("INT");
    bot.wait_for_log("taking no more");
    bot.signal("INT");
    eventually(|| bot.status().is_some());

    site.world().change(&id, |game| game.end("resign", Some(true)));
    let _bot = site.bot("");
    let StoredGame { summary, tree, .. } = saved_game(&site);
    assert_eq!(summary.result.to_string(), "0-1");
    assert!(tree[tree.end()].notes().eval.is_some(), "{tree}");
}
