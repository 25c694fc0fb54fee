//! Runs one game: keeps the clocks, checks the moves and declares the result.

use std::time::{Duration, Instant};

use kaligono_chess::{Color, Eval, Game, GameResult, GameTree, Move, Position};
use kaligono_engine::Score;
use kaligono_uci::{Client, ClientError, Command, Go};

use super::time_control::TimeControl;
use crate::engine_spec::EngineSpec;

/// How long to wait for a move when there is no clock, and beyond the clock when there is.
const HANG_AFTER: Duration = Duration::from_secs(600);
const GRACE: Duration = Duration::from_secs(5);

/// Both engines must agree on a lead of this many centipawns for this many plies.
const RESIGN: (i32, usize) = (500, 6);
const DRAW: (i32, usize) = (8, 12);
const EARLIEST_DRAW_PLY: usize = 70;

#[derive(clap::Args)]
pub(crate) struct Rules {
    /// Each side's clock in seconds, as 10+0.1, or 40/60 for 40 moves in 60 seconds
    #[arg(long, value_name = "CLOCK", required_unless_present = "nodes")]
    tc: Option<TimeControl>,
    /// Nodes for each move
    #[arg(long)]
    nodes: Option<u64>,
    /// Play every game to its end, even when both engines agree on the result
    #[arg(long)]
    no_adjudication: bool,
    /// Let each engine think on the other's time. A game then keeps both busy at once
    #[arg(long, requires = "tc")]
    ponder: bool,
}

pub(crate) struct Player<'a> {
    spec: &'a EngineSpec,
    pub(crate) client: Client,
    /// The reply that it is pondering on.
    expects: Option<Move>,
}

impl<'a> Player<'a> {
    pub(crate) fn start(spec: &'a EngineSpec) -> Result<Self, ClientError> {
        Ok(Self { spec, client: spec.start()?, expects: None })
    }

    /// Sets it thinking about `game`, or tells it that it already is.
    fn think(&mut self, game: &Game, go: &Go) -> Result<(), ClientError> {
        if self.expects.take_if(|reply| game.moves().last() == Some(reply)).is_some() {
            return self.client.send(&Command::PonderHit);
        }
        self.stop_pondering()?;
        self.client.go(game, go)
    }

    fn stop_pondering(&mut self) -> Result<(), ClientError> {
        if self.expects.take().is_some() {
            self.client.send(&Command::Stop)?;
            self.client.answer(GRACE)?;
        }
        Ok(())
    }
}

pub(crate) struct Played {
    pub(crate) tree: GameTree,
    /// The first player's.
    pub(crate) half_points: usize,
    /// Who forfeited, and how.
    pub(crate) fault: Option<String>,
}

/// Plays `start` twice, the first player having White and then Black.
pub(crate) fn play_pair(players: &mut [Player<'_>; 2], start: &Position, rules: &Rules) -> anyhow::Result<[Played; 2]> {
    Ok([play_game(players, Color::White, start, rules)?, play_game(players, Color::Black, start, rules)?])
}

fn play_game(players: &mut [Player<'_>; 2], first: Color, start: &Position, rules: &Rules) -> anyhow::Result<Played> {
    let mut referee = Referee::new(start, rules);
    let seat = |color: Color| usize::from(color != first);
    for color in Color::ALL {
        let Player { client, spec, .. } = &mut players[seat(color)];
        client.new_game(start.variant())?;
        referee.tree.set_tag(&color.to_string(), spec.label());
    }

    let mut fault = None;
    let (winner, termination) = loop {
        if let Some(ending) = referee.ending() {
            break ending;
        }
        let (position, mover) = (*referee.game.position(), referee.game.position().side_to_move());
        let player = &mut players[seat(mover)];
        if let Err(forfeit) = referee.take_turn(player) {
            fault = Some(format!("{} forfeits in {position}: {forfeit}", player.spec.label()));
            // It may be dead or still thinking.
            *player = Player::start(player.spec)?;
            let can_win = !matches!(forfeit, Forfeit::Time(_)) || !position.board().lacks_mating_material(!mover);
            break (can_win.then_some(!mover), forfeit.termination());
        }
    };
    players.iter_mut().try_for_each(Player::stop_pondering)?;
    referee.tree.result = GameResult::finished(winner);
    referee.tree.set_tag("Termination", termination);
    Ok(Played { tree: referee.tree, half_points: winner.map_or(1, |winner| 2 * usize::from(winner == first)), fault })
}

#[derive(Debug, thiserror::Error)]
enum Forfeit {
    #[error("it lost on time, by {0:.1?}")]
    Time(Duration),
    #[error("its move {0} is illegal")]
    IllegalMove(String),
    #[error(transparent)]
    Engine(#[from] ClientError),
}

impl Forfeit {
    /// PGN's word for it.
    fn termination(&self) -> &'static str {
        match self {
            Self::Time(_) => "time forfeit",
            Self::IllegalMove(_) => "rules infraction",
            Self::Engine(_) => "abandoned",
        }
    }
}

struct Referee<'a> {
    rules: &'a Rules,
    game: Game,
    tree: GameTree,
    clocks: [Duration; 2],
    /// White's lead as each move's player saw it, if it said.
    leads: Vec<Option<i32>>,
}

impl<'a> Referee<'a> {
    fn new(start: &Position, rules: &'a Rules) -> Self {
        let mut tree = GameTree::new(*start);
        rules.tc.iter().for_each(|tc| tree.set_tag("TimeControl", tc.to_string()));
        let clocks = [rules.tc.map_or(HANG_AFTER, |tc| tc.time); 2];
        Self { rules, game: Game::new(*start), tree, clocks, leads: Vec::new() }
    }

    /// The limits for the move after `game`.
    fn limits(&self, game: &Game) -> Go {
        let (tc, moves_made) = (self.rules.tc, game.moves().len() as u32 / 2);
        Go {
            time: self.clocks.map(|clock| tc.and(Some(clock))),
            increment: [tc.map(|tc| tc.increment); 2],
            moves_to_go: tc.and_then(|tc| tc.moves).map(|moves| moves - moves_made % moves),
            nodes: self.rules.nodes,
            ..Go::default()
        }
    }

    fn take_turn(&mut self, player: &mut Player<'_>) -> Result<(), Forfeit> {
        let (position, go) = (*self.game.position(), self.limits(&self.game));
        let (clock, started) = (&mut self.clocks[position.side_to_move()], Instant::now());
        player.think(&self.game, &go)?;
        let answer = player.client.answer(*clock + GRACE)?;
        if let Some(tc) = self.rules.tc {
            let used = started.elapsed();
            let refill = if go.moves_to_go == Some(1) { tc.time } else { Duration::ZERO };
            *clock = clock.checked_sub(used).ok_or_else(|| Forfeit::Time(used - *clock))? + tc.increment + refill;
        }
        let written = answer.best.ok_or(Forfeit::IllegalMove("0000".to_owned()))?;
        let mv = written.resolve(&position).map_err(|_| Forfeit::IllegalMove(written.to_string()))?;
        let score = answer.lines.first().and_then(|info| info.score);
        self.record(mv, score, answer.lines.first().and_then(|info| info.depth));
        let reply =
            answer.ponder.filter(|_| self.rules.ponder).and_then(|reply| reply.resolve(self.game.position()).ok());
        Ok(reply.map_or(Ok(()), |reply| self.let_ponder(player, reply))?)
    }

    fn let_ponder(&self, player: &mut Player<'_>, reply: Move) -> Result<(), ClientError> {
        let mut expected = self.game.clone();
        expected.play(reply);
        if expected.outcome().is_none() {
            player.client.go(&expected, &Go { ponder: true, ..self.limits(&expected) })?;
            player.expects = Some(reply);
        }
        Ok(())
    }

    fn record(&mut self, mv: Move, score: Option<Score>, depth: Option<u32>) {
        let mover = self.game.position().side_to_move();
        let score = score.map(|score| score.for_white(mover));
        self.game.play(mv);
        self.leads.push(score.map(|score| score.clamped(RESIGN.0)));
        let node = self.tree.add(self.tree.end(), mv);
        let notes = self.tree.notes_mut(node);
        notes.clock = self.rules.tc.and(Some(self.clocks[mover]));
        (notes.eval, notes.eval_depth) = (score.map(Eval::from), depth.and_then(|depth| depth.try_into().ok()));
    }

    /// The winner, if any, and PGN's word for how the game ended.
    fn ending(&self) -> Option<(Option<Color>, &'static str)> {
        if let Some(outcome) = self.game.outcome() {
            return Some((outcome.winner(), "normal"));
        }
        let agreed = |plies: usize, holds: &dyn Fn(i32) -> bool| {
            self.leads.iter().rev().take_while(|lead| lead.is_some_and(holds)).nth(plies - 1).is_some()
        };
        let winner = Color::ALL.into_iter().find(|color| agreed(RESIGN.1, &|lead| lead * color.sign() >= RESIGN.0));
        let drawn = self.leads.len() >= EARLIEST_DRAW_PLY && agreed(DRAW.1, &|lead| lead.abs() <= DRAW.0);
        (!self.rules.no_adjudication && (winner.is_some() || drawn)).then_some((winner, "adjudication"))
    }
}
