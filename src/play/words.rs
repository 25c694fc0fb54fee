//! What the terminal says about a game.

use std::time::Duration;

use kaligono_chess::{Color, Move, Position, Variant};
use kaligono_engine::{Report, Work};
use kaligono_play::{State, describe_move};

use crate::notation::numbered;

pub(super) const HELP: &str = "\
Type a move, like e4, Nf3, exd5, g1f3, e8=Q or O-O, or one of these:
  undo       take back your last move
  hint       show the engine's choice
  moves      list the legal moves
  board      show the board and clocks again
  flip       turn the board round
  fen        print the position
  pgn        print the game so far
  save FILE  add the game to a PGN file
  load FILE  go on from the last game in a file (FILE:3 for the third)
  draw       offer a draw, or accept one
  resign     give up
  rematch    start again with the colours swapped
  help       show this list
  quit       leave; an unfinished game is kept";

pub(super) fn introduction(state: &State) -> String {
    let ([white, black], pace) = (state.terms.seats, state.terms.pace.or_default());
    let start = state.tree.start();
    let number = || (0..960).find(|&number| Position::chess960(number).as_ref() == Some(start));
    let variant = (start.variant() == Variant::Chess960)
        .then(|| number().map_or_else(|| "Chess960".to_owned(), |number| format!("Chess960 position {number}")));
    let limits = [
        pace.move_time.map(|time| format!("{} s a move", time.as_secs_f32())),
        pace.depth.map(|depth| format!("depth {depth}")),
        pace.nodes.map(|nodes| format!("{nodes} nodes a move")),
    ];
    let limits = limits.into_iter().filter(|_| !(white.is_human() && black.is_human()));
    let facts = [Some(format!("{white} - {black}")), variant, pace.clock.map(|clock| format!("clock {clock}"))];
    let advice = if state.human().is_some() { " Type a move, or help." } else { "" };
    format!("{}.{advice}", facts.into_iter().chain(limits).flatten().collect::<Vec<_>>().join(", "))
}

pub(super) fn prompt(state: &State) -> String {
    let position = state.position();
    let check = if position.in_check() { ", in check" } else { "" };
    match state.ending {
        Some(_) => "> ".to_owned(),
        None => format!("Move {}, {}{check}> ", position.fullmove_number(), position.side_to_move()),
    }
}

/// Like `12... Nxe5 (knight takes pawn on e5)`.
pub(super) fn played(position: &Position, mv: Move) -> String {
    format!("{} ({})", numbered(position, &[mv]), describe_move(position, mv))
}

pub(super) fn verdict(position: &Position, report: &Report, time: Duration) -> String {
    if report.from_book {
        return "from the book".to_owned();
    }
    let (score, seconds) = (report.best().score.for_white(position.side_to_move()), time.as_secs_f64());
    let forced = if position.count_legal_moves() == 1 { "forced, " } else { "" };
    format!("{forced}score {score}, depth {}, {seconds:.1} s", report.best().depth)
}

pub(super) fn statistics(work: Work) -> String {
    let Work { nodes, evaluations, cutoffs, mates, .. } = work;
    format!("{nodes} nodes, {evaluations} evaluations, {cutoffs} cutoffs, {mates} mates found")
}

/// What was taken back between two states of one game, if anything.
pub(super) fn takeback(before: &State, now: &State) -> Option<String> {
    match before.game.moves().get(now.game.moves().len()..)? {
        [] => (before.ending.is_some() && now.ending.is_none()).then(|| "The game goes on.".to_owned()),
        moves => Some(format!("Taken back: {}", numbered(now.position(), moves))),
    }
}

pub(super) fn offer(by: Color) -> String {
    format!("{by} offers a draw. {} may type draw to accept it; a move declines it.", !by)
}

/// In SAN, a line for each kind of piece.
pub(super) fn legal_moves(position: &Position) -> String {
    let mut moves: Vec<_> =
        position.legal_moves().into_iter().map(|mv| (position.mover(mv).kind(), position.san(mv))).collect();
    moves.sort();
    let lines = moves.chunk_by(|left, right| left.0 == right.0).map(|group| {
        group.iter().fold(format!("{:<7}", format!("{}:", group[0].0)), |line, (_, san)| format!("{line} {san}"))
    });
    lines.collect::<Vec<_>>().join("\n")
}
