//! Challenges in both directions.

use kaligono_stand_in::{Answer, Endpoint, Fault, Rival, Terms, Time};

use crate::{CALM, HURRIED, Site};

pub(crate) const MATCHMAKING: &str = "matchmaking.enabled = true\nmatchmaking.pause_seconds = 3\n";

#[track_caller]
fn answer(site: &Site, terms: Terms) -> Answer {
    let id = site.world().challenge(terms);
    site.wait_for(|world| world.challenges[&id].answer != Answer::None);
    site.world().challenges[&id].answer
}

#[test]
fn declines_carry_their_reasons_even_through_faults() {
    let site = Site::new(CALM);
    let _bot = site.bot("challenges.block = ['Eve']\nchallenges.rated = false");
    site.world().faults.push((Endpoint::Decline, Fault::Status(502)));
    for (terms, reason) in [
        (Terms::default().against("Eve"), "generic"),
        (Terms { rated: true, ..Terms::default() }, "casual"),
        (Terms { variant: "atomic", ..Terms::default() }, "variant"),
        (Terms { time: Time::Clock(15, 0), ..Terms::default() }, "tooFast"),
    ] {
        assert_eq!(answer(&site, terms), Answer::Declined(reason));
    }
}

#[test]
fn a_slot_is_kept_for_humans_and_correspondence_takes_none() {
    let site = Site::new(CALM);
    let _bot = site.bot("challenges.human_slots = 1");
    let slow = Terms { time: Time::Days(2), ..Terms::manual() };
    let (bot, human) = (Terms::manual().against("OneBot"), Terms::manual());
    let answers = [&slow, &bot, &bot, &human, &human, &slow].map(|terms| answer(&site, terms.clone()));
    let (yes, later) = (Answer::Accepted, Answer::Declined("later"));
    assert_eq!(answers, [yes, yes, later, yes, later, yes]);
}

#[test]
fn a_rematch_gets_the_slot_of_the_game_before() {
    let site = Site::new(CALM);
    let _bot = site.bot("challenges.concurrency = 1");
    let first = site.begin(Terms::default());
    site.expect_win(&first);
    site.expect_win(&site.begin(Terms { rematch_of: Some(first), white: false, ..Terms::default() }));
}

#[test]
fn an_acceptance_that_comes_to_nothing_frees_its_slot() {
    let site = Site::new(HURRIED);
    let _bot = site.bot("challenges.concurrency = 1");
    site.world().faults.extend([(Endpoint::Accept, Fault::NoEffect); 1000]);
    assert_eq!(answer(&site, Terms::default()), Answer::Declined("later"));
    site.world().faults.clear();
    site.expect_win(&site.begin(Terms::default()));
}

#[test]
fn matchmaking_keeps_to_its_rating_band_and_remembers_who_declined() {
    let site = Site::new(HURRIED);
    let rivals = [
        ("ShyBot", 1500, Answer::Declined("generic")),
        ("FarBot", 2500, Answer::Accepted),
        ("Sleeper", 1500, Answer::None),
    ];
    site.world().rivals.extend(rivals.map(|(name, rating, answer)| Rival { name, rating, answer }));
    let bot = site.bot(MATCHMAKING);
    bot.wait_for_log("no bot online suits");
    assert_eq!(site.world().calls_to(Endpoint::Challenge), 1);

    site.world().rivals.push(Rival { name: "KeenBot", rating: 1600, answer: Answer::Accepted });
    site.wait_for(|world| world.games.values().filter(|game| game.won == Some(true)).count() >= 2);
    assert!(
        site.world().games.values().all(|game| game.terms.opponent.as_deref() == Some("KeenBot") && game.terms.rated)
    );
    assert_eq!(site.world().offences, [""; 0]);
}

#[test]
fn an_unanswered_challenge_is_cancelled_and_played_if_it_starts_after_all() {
    let site = Site::new(HURRIED);
    site.world().rivals.push(Rival { name: "SlowBot", rating: 1500, answer: Answer::None });
    let _bot = site.bot(&format!("{MATCHMAKING}challenges.concurrency = 1"));
    site.wait_for(|world| world.challenges.values().any(|challenge| challenge.answer == Answer::Cancelled));
    let cancelled = site.world().challenges.keys().next().unwrap().clone();
    let other = site.waiting_game();
    site.world().settle(&cancelled, Answer::Accepted);
    site.expect_win(&cancelled);
    site.finish(&other);
}
