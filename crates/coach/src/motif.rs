//! The kinds of mistake.

use std::fmt;

use kaligono_chess::PieceKind;
use serde::{Deserialize, Serialize};

/// What a move allowed or missed.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum Motif {
    /// A knight, bishop, rook or queen that nothing defends.
    HangingPiece,
    /// A pawn that nothing defends.
    HangingPawn,
    /// Captures on one square that cost one side more than the other.
    Exchange,
    /// One piece threatens two.
    Fork,
    /// A piece cannot flee or take back, because it shields its king.
    Pin,
    /// A piece dare not flee, because it shields a greater one.
    RelativePin,
    /// A piece must move, and uncovers a lesser one.
    Skewer,
    /// A move uncovers another piece's attack or check.
    DiscoveredAttack,
    /// A piece has no safe square.
    TrappedPiece,
    /// A pawn gets through.
    Promotion,
    /// Material is won in some other way.
    Combination,
    /// Mate on the first rank, behind the king's own pieces.
    BackRankMate,
    /// Mate by a knight, amid the king's own pieces.
    SmotheredMate,
    /// Any other mate.
    Mate,
    /// A draw because one side has no move.
    Stalemate,
    /// Any other draw by the rules.
    Draw,
}

impl Motif {
    pub(crate) fn hanging(victim: PieceKind) -> Self {
        if victim == PieceKind::Pawn { Self::HangingPawn } else { Self::HangingPiece }
    }
}

impl fmt::Display for Motif {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(match self {
            Self::HangingPiece => "hanging piece",
            Self::HangingPawn => "hanging pawn",
            Self::Exchange => "exchange",
            Self::Fork => "fork",
            Self::Pin => "pin",
            Self::RelativePin => "relative pin",
            Self::Skewer => "skewer",
            Self::DiscoveredAttack => "discovered attack",
            Self::TrappedPiece => "trapped piece",
            Self::Promotion => "promotion",
            Self::Combination => "combination",
            Self::BackRankMate => "back-rank mate",
            Self::SmotheredMate => "smothered mate",
            Self::Mate => "mate",
            Self::Stalemate => "stalemate",
            Self::Draw => "draw",
        })
    }
}
