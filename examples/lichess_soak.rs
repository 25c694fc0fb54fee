//! Plays many short games between the real bot and the stand-in for Lichess, through random faults and delays.
//!
//! ```text
//! cargo build --release --bin kaligono --example lichess_soak && target/release/examples/lichess_soak
//! ```

use std::{
    env,
    path::PathBuf,
    thread,
    time::{Duration, Instant},
};

use anyhow::{Context, ensure};
use clap::Parser;
use kaligono_library::{Library, Query};
use kaligono_stand_in::{Answer, Bot, Chaos, Endpoint, StandIn, Terms, Time, World};

const AT_ONCE: usize = 4;
const IDLE_MEGABYTES: f64 = 50.0;
const RESTART_EVERY: usize = 100;
/// How long the bot may go without starting a game before it counts as stuck.
const STUCK: Duration = Duration::from_secs(120);

#[derive(Parser)]
struct Options {
    #[arg(long, default_value_t = 500)]
    games: usize,
    #[arg(long, default_value_t = 1)]
    seed: u64,
    /// The chance that a request fails. Each line of a stream has half of it
    #[arg(long, default_value_t = 0.04)]
    faults: f64,
    /// The longest round trip, in milliseconds
    #[arg(long, default_value_t = 300)]
    delay: u64,
    /// The opponent resigns after so many plies
    #[arg(long, default_value_t = 20)]
    plies: usize,
    /// Each side's clock, in seconds
    #[arg(long, default_value_t = 12)]
    clock: u64,
    /// The bot's limit for each move; with 0 it goes by its clock alone
    #[arg(long, default_value_t = 200)]
    nodes: u64,
    /// How many times as fast as on Lichess both sides' timers run
    #[arg(long, default_value_t = 10)]
    hurry: u32,
    /// The default is the `kaligono` built with this example
    #[arg(long)]
    binary: Option<PathBuf>,
}

fn main() -> anyhow::Result<()> {
    let options = Options::parse();
    let beside = env::current_exe()?.with_file_name(format!("../kaligono{}", env::consts::EXE_SUFFIX));
    let (site, home) = (StandIn::start(options.hurry), tempfile::tempdir()?);
    let config = format!("challenges.concurrency = {AT_ONCE}\nplay.move_nodes = {}", options.nodes);
    let bot = site.launch(options.binary.as_ref().unwrap_or(&beside), home.path(), &config);
    site.wait_for(|world| world.calls_to(Endpoint::Events) > 0);
    let (before, start) = (bot.megabytes(), Instant::now());

    site.world().chaos = Chaos::new(options.seed, options.faults, Duration::from_millis(options.delay));
    let memory = play(&site, &bot, &options).inspect_err(|_| eprintln!("{}", bot.log()))?;
    let faults = std::mem::take(&mut site.world().chaos).count;
    println!("{} games in {:.0} s, with {faults} faults", options.games, start.elapsed().as_secs_f64());

    // A minute of the site's time lets the last rate limit run out.
    thread::sleep(Duration::from_secs(70) / options.hurry);
    let saved = Library::open(home.path())?.search(&Query::default())?.total;
    let (after, free) = (bot.megabytes(), free_slots(&site));
    let world = site.world();
    let count = |test: fn(&kaligono_stand_in::Game) -> bool| world.games.values().filter(|game| test(game)).count();
    let (flagged, aborted) = (count(|game| game.bot_has_flagged()), count(|game| game.status == "aborted"));
    println!("illegal moves and other offences: {} {:?}", world.offences.len(), world.offences);
    println!("lost on time: {flagged}; aborted: {aborted}; saved: {saved}; free slots: {free} of {AT_ONCE}");
    println!("memory in MB: idle before {before:.1?}, idle after {after:.1?}, peak in each fifth {memory:.1?}");
    print_reply_times(&world);
    for (id, _) in world.games.iter().filter(|(_, game)| game.bot_has_flagged()) {
        bot.log().lines().filter(|line| line.contains(id)).for_each(|line| eprintln!("{line}"));
    }
    ensure!(world.offences.is_empty() && flagged == 0 && free == AT_ONCE, "the bot did not stand up to it");
    ensure!(after.is_none_or(|idle| idle < IDLE_MEGABYTES), "the bot holds too much memory when idle");
    Ok(())
}

/// Keeps the bot full until the games are over, and returns its peak memory in each fifth of them.
fn play(site: &StandIn, bot: &Bot, options: &Options) -> anyhow::Result<[f64; 5]> {
    let (mut memory, mut started, mut progress) = ([0.0_f64; 5], 0, Instant::now());
    let mut waiting: Vec<(String, Instant)> = Vec::new();
    while started < options.games || !site.world().running().is_empty() {
        thread::sleep(Duration::from_millis(50));
        let peak = &mut memory[(started * 5 / options.games).min(4)];
        *peak = peak.max(bot.megabytes().unwrap_or_default());
        let mut world = site.world();
        // Challengers give up in the end, as people do.
        for (id, _) in waiting.iter().filter(|(_, since)| since.elapsed() * options.hurry > Duration::from_secs(20)) {
            if world.challenges[id].answer == Answer::None {
                world.settle(id, Answer::Cancelled);
            }
        }
        waiting.retain(|(id, _)| world.challenges[id].answer == Answer::None);
        let room = AT_ONCE.saturating_sub(world.running().len()).min(options.games - world.games.len());
        if waiting.len() < room {
            let terms = terms(world.challenges.len(), options);
            waiting.push((world.challenge(terms), Instant::now()));
        }
        let earlier = std::mem::replace(&mut started, world.games.len());
        drop(world);
        if started / RESTART_EVERY > earlier / RESTART_EVERY && options.faults > 0.0 {
            eprintln!("{started} games begun; restarting the server");
            site.restart(Duration::from_secs(10) / options.hurry);
        }
        progress = if started > earlier { Instant::now() } else { progress };
        (progress.elapsed() < STUCK).then_some(()).context("the bot is stuck")?;
    }
    Ok(memory)
}

fn terms(number: usize, options: &Options) -> Terms {
    let (variant, fen) = match number % 5 {
        0 => ("chess960", Some("rkrbbnnq/pppppppp/8/8/8/8/PPPPPPPP/RKRBBNNQ w KQkq - 0 1")),
        1 => ("fromPosition", Some("r3k2r/pppq1ppp/2n2n2/3pp3/3PP3/2N2N2/PPPQ1PPP/R3K2R b KQkq - 0 9")),
        _ => ("standard", None),
    };
    let (time, plies) = (Time::Clock(options.clock, 0), Some(options.plies));
    let terms =
        Terms { variant, fen: fen.map(Into::into), time, plies, white: number.is_multiple_of(2), ..Terms::default() };
    terms.against(["Ann", "Bob", "OneBot"][number % 3])
}

/// How many of more challenges than it has slots the bot accepts.
fn free_slots(site: &StandIn) -> usize {
    let ids: Vec<String> = (0..=AT_ONCE).map(|_| site.world().challenge(Terms::manual())).collect();
    site.wait_for(|world| ids.iter().all(|id| world.challenges[id].answer != Answer::None));
    ids.iter().filter(|id| site.world().games.contains_key(*id)).count()
}

fn print_reply_times(world: &World) {
    let mut times = world.reply_times.clone();
    times.sort();
    let [median, slow] = [50, 90].map(|percent| times.get(times.len() * percent / 100).copied().unwrap_or_default());
    println!(
        "position sent to move received, search included: median {median:.2?}, 90% {slow:.2?}, {} moves",
        times.len()
    );
}
