//! A line of play, and the material that changes hands in it.

use std::fmt;

use kaligono_chess::{Bitboard, Color, Game, Move, PieceKind, Position};

/// Further on, an engine's line is too uncertain to prove a gain, and too long to follow.
const HORIZON: usize = 11;

/// In pawns, as players count. The king outweighs everything.
pub(super) fn worth(kind: PieceKind) -> i32 {
    [1, 3, 3, 5, 9, 100][kind]
}

/// The material that `mv` wins at once, by capture and promotion.
fn immediate_gain(position: &Position, mv: Move) -> i32 {
    position.captured(mv).map_or(0, worth) + mv.promotion().map_or(0, |kind| worth(kind) - 1)
}

/// What `mv` wins if both sides then capture on its square while that pays. Unlike the engine's, this respects pins.
pub(super) fn exchange_gain(position: &Position, mv: Move) -> i32 {
    immediate_gain(position, mv) - paying_recapture(&position.after(mv), mv).map_or(0, |(_, gain)| gain)
}

/// The capture of the piece that has just moved, by the cheapest piece that can, and what it wins, if anything.
fn paying_recapture(position: &Position, last: Move) -> Option<(Move, i32)> {
    let captures = position.legal_moves_between(Bitboard::FULL, last.destination().into());
    let cheapest = captures.into_iter().min_by_key(|&mv| (position.mover(mv).kind(), -immediate_gain(position, mv)))?;
    Some((cheapest, exchange_gain(position, cheapest))).filter(|&(_, gain)| gain > 0)
}

/// Moves seen from one side, the attacker. Plies count from the first move, which may be the defender's mistake.
pub(crate) struct Line {
    game: Game,
    /// The ply of the attacker's first move: 0 or 1.
    pub(super) first: usize,
}

impl Line {
    /// Plays `moves`, and finishes any exchange that they leave half done.
    pub(crate) fn new(start: &Position, moves: &[Move], attacker: Color) -> Self {
        let mut game = Game::new(*start);
        moves.iter().for_each(|&mv| game.play(mv));
        while let Some((mv, _)) = game.moves().last().and_then(|&last| paying_recapture(game.position(), last)) {
            game.play(mv);
        }
        Self { game, first: usize::from(start.side_to_move() != attacker) }
    }

    pub(crate) fn moves(&self) -> &[Move] {
        self.game.moves()
    }

    /// The position in which the move of this ply is played.
    pub(crate) fn position(&self, ply: usize) -> &Position {
        &self.game.positions()[ply]
    }

    pub(crate) fn starts_with_attacker(&self) -> bool {
        self.first == 0
    }

    pub(super) fn attacker(&self) -> Color {
        self.position(self.first).side_to_move()
    }

    /// Whether the line ends with the attacker giving mate.
    pub(super) fn mates(&self) -> bool {
        self.game.position().is_checkmate() && self.game.position().side_to_move() != self.attacker()
    }

    /// The attacker's moves within the horizon, each with its ply.
    pub(super) fn attacks(&self) -> impl Iterator<Item = (usize, Move)> {
        self.moves().iter().copied().enumerate().take(self.first + HORIZON).skip(self.first).step_by(2)
    }

    /// The attacker's net gain from the moves before `ply`.
    pub(crate) fn gain(&self, ply: usize) -> i32 {
        let sign = |ply| if ply % 2 == self.first { 1 } else { -1 };
        (0..ply).map(|ply| sign(ply) * immediate_gain(self.position(ply), self.moves()[ply])).sum()
    }

    /// The plies from `from` at which no exchange is under way: those within the horizon, and one beyond it.
    fn lulls(&self, from: usize) -> Vec<usize> {
        let calm = |&ply: &usize| {
            let (position, next) = (self.position(ply), self.moves().get(ply));
            next.is_none_or(|&mv| position.is_quiet(mv) && !position.in_check() && !position.after(mv).in_check())
        };
        let mut lulls: Vec<_> = (from..=self.moves().len()).filter(calm).collect();
        lulls.truncate(lulls.partition_point(|&ply| ply < self.first + HORIZON) + 1);
        lulls
    }

    /// The first lull from `ply` on, or else the end of the line.
    pub(crate) fn lull_from(&self, ply: usize) -> usize {
        self.lulls(ply).first().copied().unwrap_or(self.moves().len())
    }

    /// The attacker's net gain at the horizon.
    pub(crate) fn final_gain(&self) -> i32 {
        self.lulls(0).last().map_or(0, |&ply| self.gain(ply))
    }

    /// The attacker's best net gain in the far half of the line, where a brief sacrifice may hide it at any one ply.
    pub(crate) fn best_late_gain(&self) -> i32 {
        self.lulls(HORIZON / 2).into_iter().map(|ply| self.gain(ply)).max().unwrap_or_else(|| self.final_gain())
    }

    /// The length of the shortest part of the line that includes `ply` and wins material for good, but for a pawn.
    pub(super) fn proof(&self, ply: usize) -> Option<usize> {
        let exchange_is_over = |&end: &usize| self.moves().get(end).is_none_or(|&mv| self.position(end).is_quiet(mv));
        (ply + 1..=self.moves().len().min(self.first + HORIZON + 1)).filter(exchange_is_over).find(|&end| {
            let kept = |later| self.gain(later) >= (self.gain(end) - 1).max(1);
            self.gain(end) > 0 && self.lulls(end).into_iter().all(kept)
        })
    }

    /// A [`proof`](Self::proof) that needs only the exchange that `ply` begins.
    pub(super) fn prompt_proof(&self, ply: usize) -> Option<usize> {
        self.proof(ply).filter(|&end| end <= self.lull_from(ply + 1))
    }

    /// What the moves before `end` win and cost.
    pub(super) fn trade(&self, end: usize) -> Trade {
        let mut surplus = [0; 6];
        for (ply, &mv) in self.moves()[..end].iter().enumerate() {
            if let Some(kind) = self.position(ply).captured(mv) {
                surplus[kind] += if ply % 2 == self.first { 1 } else { -1 };
            }
        }
        // A knight for a bishop is an even trade, which only clutters the account.
        let (knights, bishops): (i32, i32) = (surplus[PieceKind::Knight], surplus[PieceKind::Bishop]);
        if knights * bishops < 0 {
            let even = knights.signum() * knights.abs().min(bishops.abs());
            (surplus[PieceKind::Knight], surplus[PieceKind::Bishop]) = (knights - even, bishops + even);
        }
        Trade { surplus, promotes: self.moves()[..end].iter().any(|mv| mv.promotion().is_some()) }
    }

    /// The attacker's part of the line in SAN, up to `end`.
    pub(crate) fn san(&self, end: usize) -> Vec<String> {
        (self.first..end).map(|ply| self.position(ply).san(self.moves()[ply])).collect()
    }
}

/// A net gain of material. It prints as "a rook for a knight and two pawns".
pub(super) struct Trade {
    /// For each kind of piece, how many more the attacker has taken than lost.
    surplus: [i32; 6],
    promotes: bool,
}

impl Trade {
    /// Whether it is this one piece for nothing.
    pub(super) fn is_just(&self, piece: PieceKind) -> bool {
        !self.promotes && PieceKind::ALL.into_iter().all(|kind| self.surplus[kind] == i32::from(kind == piece))
    }

    fn list(&self, sign: i32) -> String {
        let phrase = |kind| match sign * self.surplus[kind] {
            ..=0 => None,
            1 => Some(format!("a {kind}")),
            2 => Some(format!("two {kind}s")),
            count => Some(format!("{count} {kind}s")),
        };
        PieceKind::ALL.into_iter().rev().filter_map(phrase).collect::<Vec<_>>().join(" and ")
    }
}

impl fmt::Display for Trade {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match (self.list(1), self.list(-1)) {
            // Captures alone do not add up when a pawn has become a queen.
            _ if self.promotes => f.write_str("material"),
            (won, lost) if lost.is_empty() => f.write_str(&won),
            (won, lost) => write!(f, "{won} for {lost}"),
        }
    }
}
