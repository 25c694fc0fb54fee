//! A line of play, and how the rules end it.

use std::fmt;

use crate::{Color, Move, Position};

/// How the rules alone end a game.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Outcome {
    /// The side to move is in check and has no move.
    Checkmate {
        /// Who gave mate.
        winner: Color,
    },
    /// The side to move is not in check and has no move.
    Stalemate,
    /// Neither side has the pieces to mate.
    InsufficientMaterial,
    /// Fifty moves by each side with no capture or pawn move.
    FiftyMoves,
    /// The same position for the third time.
    Repetition,
}

impl Outcome {
    /// Who won; `None` in a draw.
    pub fn winner(self) -> Option<Color> {
        if let Self::Checkmate { winner } = self { Some(winner) } else { None }
    }
}

impl fmt::Display for Outcome {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(match self {
            Self::Checkmate { .. } => "checkmate",
            Self::Stalemate => "stalemate",
            Self::InsufficientMaterial => "insufficient material",
            Self::FiftyMoves => "the fifty-move rule",
            Self::Repetition => "threefold repetition",
        })
    }
}

/// A start position and the legal moves played from it.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Game {
    /// Always one more than there are moves.
    positions: Vec<Position>,
    moves: Vec<Move>,
}

impl Game {
    /// A game with no moves yet.
    pub fn new(start: Position) -> Self {
        Self { positions: vec![start], moves: Vec::new() }
    }

    /// The position before the first move.
    pub fn start(&self) -> &Position {
        &self.positions[0]
    }

    /// The position after the last move.
    pub fn position(&self) -> &Position {
        &self.positions[self.moves.len()]
    }

    /// Every position from the start to the present one.
    pub fn positions(&self) -> &[Position] {
        &self.positions
    }

    /// The moves played.
    pub fn moves(&self) -> &[Move] {
        &self.moves
    }

    /// Plays `mv`.
    ///
    /// # Panics
    /// If it is not legal.
    pub fn play(&mut self, mv: Move) {
        assert!(self.position().is_legal(mv), "{mv:?} is not legal in {}", self.position());
        self.positions.push(self.position().after(mv));
        self.moves.push(mv);
    }

    /// Takes back the last move and returns it.
    pub fn undo(&mut self) -> Option<Move> {
        let mv = self.moves.pop()?;
        self.positions.pop();
        Some(mv)
    }

    /// The positions since the last capture or pawn move, the present one last. Only these can occur again.
    pub fn repeatable_positions(&self) -> &[Position] {
        &self.positions[self.moves.len().saturating_sub(self.position().halfmove_clock() as usize)..]
    }

    /// How the game has ended, if it has. Draws that a player could claim count as ended; mate comes before them.
    pub fn outcome(&self) -> Option<Outcome> {
        let position = self.position();
        let occurrences = self.repeatable_positions().iter().filter(|earlier| earlier.key() == position.key());
        if position.count_legal_moves() == 0 {
            let winner = !position.side_to_move();
            Some(if position.in_check() { Outcome::Checkmate { winner } } else { Outcome::Stalemate })
        } else if position.board().has_insufficient_material() {
            Some(Outcome::InsufficientMaterial)
        } else if position.halfmove_clock() >= 100 {
            Some(Outcome::FiftyMoves)
        } else {
            (occurrences.count() >= 3).then_some(Outcome::Repetition)
        }
    }
}
