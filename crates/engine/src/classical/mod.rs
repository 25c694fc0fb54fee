//! An evaluation that people can read: it counts features of the position, and adds up a weight for each.
//!
//! Every weight has a middlegame and an endgame value, blended by how many pieces are left.

mod features;
mod weights;

use std::fmt;

use fearless_simd::Simd;
use fearless_simd_macros::simd;
pub use features::for_each_feature;
use kaligono_chess::{Color, PieceKind, Position};

use crate::value::{PER_CENTIPAWN, Value};

/// Centipawns in the middlegame and in the endgame.
pub type Weight = (i16, i16);

/// The [`phase`] with all pieces on the board.
pub const FULL_PHASE: i32 = 24;

macro_rules! terms {
    ($(#[doc = $help:literal] $term:ident, $name:literal, $weights:ident;)*) => {
        /// A family of features.
        #[derive(Clone, Copy, Debug, PartialEq, Eq)]
        pub enum Term {
            $(#[doc = $help] $term,)*
        }

        impl Term {
            /// Every term.
            pub const ALL: &[Self] = &[$(Self::$term,)*];

            /// Its name in lower case.
            pub fn name(self) -> &'static str {
                match self { $(Self::$term => $name,)* }
            }

            /// What it counts, and what tells its weights apart.
            pub fn description(self) -> &'static str {
                match self { $(Self::$term => $help.trim_ascii(),)* }
            }

            /// The weight of each of its features.
            #[inline(always)]
            pub fn weights(self) -> &'static [Weight] {
                match self { $(Self::$term => &weights::$weights,)* }
            }
        }
    };
}

terms! {
    /// Each pawn, knight, bishop, rook and queen; then having both bishops.
    Material, "material", MATERIAL;
    /// Each kind of piece from pawn to king, by rank from its own side and by file from the edge.
    Placement, "piece placement", PIECE_PLACEMENT;
    /// Each square that a knight, bishop, rook or queen reaches and no enemy pawn guards.
    Mobility, "mobility", MOBILITY;
    /// A pawn that another defends or stands beside, by rank.
    PawnChains, "pawn chains", PAWN_CHAINS;
    /// A pawn that no enemy pawn can stop, by rank.
    PassedPawns, "passed pawns", PASSED_PAWNS;
    /// A pawn with none of its own on the files beside it.
    IsolatedPawns, "isolated pawns", ISOLATED_PAWNS;
    /// A pawn with one of its own in front.
    DoubledPawns, "doubled pawns", DOUBLED_PAWNS;
    /// Each square next to the king that an enemy knight, bishop, rook or queen attacks.
    KingSafety, "king safety", KING_SAFETY;
    /// A pawn on or beside the king's file, one or two ranks ahead of it.
    PawnShield, "pawn shield", PAWN_SHIELD;
    /// The right to castle on one wing, or on both.
    Castling, "castling", CASTLING;
    /// Having the move.
    Tempo, "tempo", TEMPO;
}

impl fmt::Display for Term {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(self.name())
    }
}

/// How much of the middlegame is left, from 0 with only kings and pawns to [`FULL_PHASE`].
#[inline(always)]
pub fn phase(position: &Position) -> i32 {
    let count = |kind| position.board().by_kind(kind).len() as i32;
    let minors = count(PieceKind::Knight) + count(PieceKind::Bishop);
    (minors + 2 * count(PieceKind::Rook) + 4 * count(PieceKind::Queen)).min(FULL_PHASE)
}

/// In centipawns times [`FULL_PHASE`].
#[inline(always)]
fn blend((middlegame, endgame): Weight, phase: i32) -> i32 {
    i32::from(middlegame) * phase + i32::from(endgame) * (FULL_PHASE - phase)
}

#[simd]
pub(crate) fn value<S: Simd>(_: S, position: &Position) -> Value {
    let (phase, mut for_white) = (phase(position), 0);
    for_each_feature(position, |color, term, index, count| {
        for_white += color.sign() * count * blend(term.weights()[index], phase);
    });
    position.side_to_move().sign() * for_white * PER_CENTIPAWN / FULL_PHASE
}

/// The classical evaluation of one position, term by term. Printing it gives a table in pawns.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Breakdown {
    /// Each term with the centipawns that it gives White and Black.
    pub terms: Vec<(Term, [i32; 2])>,
}

impl Breakdown {
    /// Evaluates `position`.
    pub fn of(position: &Position) -> Self {
        let mut terms: Vec<_> = Term::ALL.iter().map(|&term| (term, [0; 2])).collect();
        for_each_feature(position, |color, term, index, count| {
            terms[term as usize].1[color] += count * blend(term.weights()[index], phase(position));
        });
        terms.iter_mut().flat_map(|(_, sides)| sides).for_each(|sum| *sum /= FULL_PHASE);
        Self { terms }
    }

    /// White's lead in centipawns.
    pub fn total(&self) -> i32 {
        self.terms.iter().map(|(_, sides)| sides[Color::White] - sides[Color::Black]).sum()
    }
}

impl fmt::Display for Breakdown {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let pawns = crate::Score::Centipawns;
        writeln!(f, "{:<16}{:>8}{:>8}{:>8}", "term", "White", "Black", "lead")?;
        for &(term, [white, black]) in &self.terms {
            writeln!(f, "{term:<16}{:>8}{:>8}{:>8}", pawns(white), pawns(black), pawns(white - black))?;
        }
        write!(f, "{:<32}{:>8}", "classical total", pawns(self.total()))
    }
}
