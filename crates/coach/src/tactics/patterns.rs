//! The geometry of each tactic. A pattern counts only if the line goes on to capture what it threatens.

use kaligono_chess::{Bitboard, Board, Color, Move, PieceKind, Position, Rank, Square, attacks};

use super::{
    Motif,
    line::{Line, exchange_gain, worth},
};

/// A pattern that a line shows.
pub(super) struct Pattern {
    pub(super) motif: Motif,
    /// What it is, as in "a knight fork of the king and rook".
    pub(super) name: String,
    /// The ply of the capture that it leads to.
    pub(super) payoff: usize,
}

/// Looks for one pattern that the attacker's move at some ply sets up.
type Detector = fn(&Line, usize) -> Option<Pattern>;

/// Where several fit, the first is named.
pub(super) const DETECTORS: [Detector; 7] =
    [discovered_attack, fork, skewer, pinned_piece, pinned_defender, trapped, relative_pin];

fn kind_on(board: &Board, square: Square) -> PieceKind {
    board.piece_on(square).expect("the square is occupied").kind()
}

/// What the piece on `square` attacks.
fn reach(board: &Board, square: Square) -> Bitboard {
    board.piece_on(square).map_or(Bitboard::EMPTY, |piece| attacks::of(piece, square, board.occupied()))
}

/// One side's pieces other than pawns.
fn officers(board: &Board, color: Color) -> Bitboard {
    board.by_color(color).without(board.by_kind(PieceKind::Pawn))
}

/// Whether the piece on `target` has no friend that could take back, once the capturer has left `from`.
pub(super) fn is_undefended(board: &Board, target: Square, from: Square) -> bool {
    let friends = board.piece_on(target).map_or(Bitboard::EMPTY, |piece| board.by_color(piece.color()));
    (board.attackers(target, board.occupied().without(from)) & friends).is_empty()
}

/// The enemy pieces, pawns aside, that the piece on `square` attacks and could take at a profit.
fn threats(board: &Board, square: Square, defender: Color) -> Bitboard {
    let pays = |&target: &Square| {
        worth(kind_on(board, target)) > worth(kind_on(board, square)) || is_undefended(board, target, square)
    };
    (reach(board, square) & officers(board, defender)).into_iter().filter(pays).collect()
}

/// The piece that a slider would attack next if the one on `front` were gone.
fn behind(board: &Board, slider: Square, front: Square) -> Option<Square> {
    let through = attacks::of(board.piece_on(slider)?, slider, board.occupied().without(front));
    (through.without(reach(board, slider)) & board.occupied()).first()
}

/// The attacker's piece that pins the defender's on `square` to its king.
fn pinner(position: &Position, square: Square, defender: Color) -> Option<Square> {
    let board = position.board();
    let sliders = board.sliding_attackers(square, board.occupied()) & board.by_color(!defender);
    sliders.into_iter().find(|&slider| behind(board, slider, square) == Some(position.king(defender)))
}

/// The attacker's next move after `ply`, if it takes a piece at a profit.
fn follow_up(line: &Line, ply: usize) -> Option<Move> {
    let mv = *line.moves().get(ply + 2)?;
    let position = line.position(ply + 2);
    // A piece that has only just been promoted or castled into place was no target of the pattern.
    let was_there = officers(line.position(ply + 1).board(), !line.attacker()).contains(origin_of_victim(line, ply));
    (was_there && position.captured(mv).is_some() && exchange_gain(position, mv) > 0).then_some(mv)
}

/// Where the piece that the [`follow_up`] takes stood before the defender's reply.
fn origin_of_victim(line: &Line, ply: usize) -> Square {
    let (reply, capture) = (line.moves()[ply + 1], line.moves()[ply + 2]);
    if reply.to() == capture.to() { reply.from() } else { capture.to() }
}

/// One piece threatens two. It takes one of them, or one of them takes it and is lost.
fn fork(line: &Line, ply: usize) -> Option<Pattern> {
    let (mv, capture, after) = (line.moves()[ply], follow_up(line, ply)?, line.position(ply + 1));
    let (board, square, victim) = (after.board(), mv.destination(), origin_of_victim(line, ply));
    let targets = threats(board, square, after.side_to_move());
    let other = targets.without(victim).into_iter().map(|target| kind_on(board, target)).max()?;
    let involved = capture.from() == square || capture.to() == square;
    let safe = after.legal_moves_between(Bitboard::FULL, square.into()).iter().all(|&mv| exchange_gain(after, mv) < 0);
    (involved && safe && targets.contains(victim)).then(|| {
        let (forker, victim) = (kind_on(board, square), kind_on(board, victim));
        let name = if victim == other {
            format!("a {forker} fork of two {victim}s")
        } else {
            format!("a {forker} fork of the {} and {}", victim.max(other), victim.min(other))
        };
        Pattern { motif: Motif::Fork, name, payoff: ply + 2 }
    })
}

/// A valuable piece steps out of an attack, and the lesser one behind it falls.
fn skewer(line: &Line, ply: usize) -> Option<Pattern> {
    let (capture, board) = (follow_up(line, ply)?, line.position(ply + 1).board());
    let (slider, front) = (line.moves()[ply].destination(), line.moves()[ply + 1].from());
    (capture.from() == slider && behind(board, slider, front)? == capture.to()).then_some(())?;
    let (front, back) = (kind_on(board, front), kind_on(board, capture.to()));
    (worth(front) > worth(back)).then(|| Pattern {
        motif: Motif::Skewer,
        name: format!("a skewer of the {front} and {back}"),
        payoff: ply + 2,
    })
}

/// A move uncovers another piece's attack. Either that piece captures, or it gives check and the mover captures.
fn discovered_attack(line: &Line, ply: usize) -> Option<Pattern> {
    let (mv, after) = (line.moves()[ply], line.position(ply + 1));
    let uncovers = |slider, target| attacks::between(slider, target).contains(mv.from());
    let king = after.king(after.side_to_move());
    if after.checkers().into_iter().any(|checker| uncovers(checker, king)) {
        let takes_next = follow_up(line, ply).is_some_and(|capture| capture.from() == mv.to());
        let takes_now = line.position(ply).captured(mv).is_some_and(|kind| kind != PieceKind::Pawn);
        let name = if after.checkers().several() { "a double check" } else { "a discovered check" }.to_owned();
        let payoff = if takes_next { ply + 2 } else { takes_now.then_some(ply)? };
        return Some(Pattern { motif: Motif::DiscoveredAttack, name, payoff });
    }
    let capture = follow_up(line, ply)?;
    let stayed = capture.from() != mv.destination() && origin_of_victim(line, ply) == capture.to();
    (stayed && uncovers(capture.from(), capture.to()) && reach(after.board(), capture.from()).contains(capture.to()))
        .then(|| Pattern {
            motif: Motif::DiscoveredAttack,
            name: format!("a discovered attack on the {}", kind_on(after.board(), capture.to())),
            payoff: ply + 2,
        })
}

/// A move pins a piece to its king, or attacks one that is pinned, and it falls where it stands or takes its pinner.
fn pinned_piece(line: &Line, ply: usize) -> Option<Pattern> {
    follow_up(line, ply)?;
    let (mv, after, victim) = (line.moves()[ply], line.position(ply + 1), origin_of_victim(line, ply));
    // After a capture or a check, the pin is seldom what wins.
    let quiet = line.position(ply).is_quiet(mv) && !after.in_check();
    let pinned = quiet && (reach(after.board(), mv.destination()) & after.pinned()).contains(victim);
    pinned.then(|| Pattern {
        motif: Motif::Pin,
        name: format!("a pin of the {} to the king", kind_on(after.board(), victim)),
        payoff: ply + 2,
    })
}

/// A move attacks a piece that shields a greater one from a cheaper slider, and one of the two falls.
fn relative_pin(line: &Line, ply: usize) -> Option<Pattern> {
    let (mv, capture, after) = (line.moves()[ply], follow_up(line, ply)?, line.position(ply + 1));
    let (board, defender, reply) = (after.board(), after.side_to_move(), line.moves()[ply + 1]);
    let quiet = line.position(ply).is_quiet(mv) && !after.in_check();
    let front = if reach(board, mv.destination()).contains(capture.to()) { capture.to() } else { reply.from() };
    (quiet && (reach(board, mv.destination()) & officers(board, defender)).contains(front)).then_some(())?;
    let sliders = board.sliding_attackers(front, board.occupied()) & board.by_color(!defender);
    let back = sliders.into_iter().find_map(|slider| {
        let back = behind(board, slider, front).filter(|&back| board.by_color(defender).contains(back))?;
        let greater = worth(kind_on(board, back)) > worth(kind_on(board, front)).max(worth(kind_on(board, slider)));
        let falls = capture.to() == front || (capture.from(), capture.to()) == (slider, back);
        (greater && falls && back != after.king(defender)).then_some(back)
    })?;
    let name = format!("a pin of the {} to the {}", kind_on(board, front), kind_on(board, back));
    Some(Pattern { motif: Motif::RelativePin, name, payoff: ply + 2 })
}

/// A capture works because the piece that should take back is pinned to its king.
pub(super) fn pinned_defender(line: &Line, ply: usize) -> Option<Pattern> {
    let (mv, before, after) = (line.moves()[ply], line.position(ply), line.position(ply + 1));
    let (board, defender) = (after.board(), after.side_to_move());
    let guards = board.attackers(mv.to(), board.occupied()) & board.by_color(defender);
    let held = |&guard: &Square| pinner(after, guard, defender).is_some_and(|pinner| pinner != mv.to());
    let guard = guards.into_iter().find(held)?;
    let unanswerable = after.legal_moves_between(guards, mv.to().into()).is_empty();
    let matters = !guards.several() || worth(kind_on(board, guard)) < worth(before.mover(mv).kind());
    (before.captured(mv).is_some() && unanswerable && matters).then(|| Pattern {
        motif: Motif::Pin,
        name: format!("a capture that the pinned {} cannot answer", kind_on(board, guard)),
        payoff: ply,
    })
}

/// A piece is attacked, loses material wherever it goes, and is taken.
fn trapped(line: &Line, ply: usize) -> Option<Pattern> {
    follow_up(line, ply)?;
    let (after, victim) = (line.position(ply + 1), origin_of_victim(line, ply));
    let free_turn = after.after_pass()?;
    let takers = free_turn.legal_moves_between(Bitboard::FULL, victim.into());
    let attacked = takers.into_iter().any(|mv| exchange_gain(&free_turn, mv) > 0);
    let escapes = after.legal_moves_between(victim.into(), Bitboard::FULL);
    let cornered = !after.pinned().contains(victim) && escapes.into_iter().all(|mv| exchange_gain(after, mv) < 0);
    (attacked && cornered).then(|| Pattern {
        motif: Motif::TrappedPiece,
        name: format!("a trap for the {} on {victim}", kind_on(after.board(), victim)),
        payoff: ply + 2,
    })
}

/// Which kind of mate the side to move has suffered.
pub(super) fn kind_of_mate(position: &Position) -> Motif {
    let (board, loser) = (position.board(), position.side_to_move());
    let (king, own) = (position.king(loser), board.by_color(loser));
    let rank = Bitboard::from(king.rank());
    let ahead = attacks::king(king).without(rank);
    let at_home = king.rank().relative_to(loser) == Rank::First;
    // Where the attacker covers a square ahead too, there is more to the mate than the back rank.
    let shut_in = ahead.without(own).is_empty() && (ahead & board.attacked_by(!loser, board.occupied())).is_empty();
    if at_home && shut_in && (position.checkers() & rank).any() {
        Motif::BackRankMate
    } else if attacks::king(king).without(own).is_empty() {
        Motif::SmotheredMate
    } else {
        Motif::Mate
    }
}
