//! Which moves have been working lately. Moves that did are tried earlier, reduced less and pruned less.

use bytemuck::{Pod, Zeroable};
use kaligono_chess::{Bitboard, Color, Move, Position};

const LIMIT: i32 = 16_384;

/// A running score that moves towards `±LIMIT`, ever more slowly, so that old lessons fade and it cannot overflow.
#[derive(Clone, Copy, Pod, Zeroable)]
#[repr(transparent)]
pub(super) struct Tally<const LIMIT: i32>(i16);

impl<const LIMIT: i32> Tally<LIMIT> {
    #[inline(always)]
    pub(super) fn get(self) -> i32 {
        self.0.into()
    }

    #[inline(always)]
    pub(super) fn add(&mut self, bonus: i32) {
        let bonus = bonus.clamp(-LIMIT, LIMIT);
        self.0 = (self.get() + bonus - self.get() * bonus.abs() / LIMIT) as i16;
    }
}

/// A move reduced to its piece and target, which is what carries over between positions.
#[derive(Clone, Copy, Default, PartialEq, Eq)]
pub(super) struct MoveKey(u16);

impl MoveKey {
    pub(super) const COUNT: usize = 12 * 64;
    /// For a null move, or none. No real move has this key: it would be a white pawn's to a1.
    pub(super) const NONE: Self = Self(0);

    #[inline(always)]
    pub(super) fn of(position: &Position, mv: Move) -> Self {
        Self(position.mover(mv) as u16 * 64 + mv.to() as u16)
    }

    #[inline(always)]
    pub(super) fn index(self) -> usize {
        self.0.into()
    }
}

/// The setting in which quiet moves are judged.
#[derive(Clone, Copy)]
pub(super) struct Context {
    pub(super) side: Color,
    /// The squares that the opponent attacks: fleeing one, or stepping on one, makes it quite another move.
    pub(super) threats: Bitboard,
    pub(super) recent_moves: [MoveKey; 3],
}

/// The squares that the side not to move attacks.
#[inline(always)]
pub(super) fn threats(position: &Position) -> Bitboard {
    position.board().attacked_by(!position.side_to_move(), position.board().occupied())
}

impl Context {
    #[inline(always)]
    fn quiet_index(&self, mv: Move) -> usize {
        let danger = usize::from(self.threats.contains(mv.from())) << 1 | usize::from(self.threats.contains(mv.to()));
        (self.side as usize) << 14 | usize::from(mv.bits() & 0xFFF) << 2 | danger
    }
}

#[derive(Clone, Copy, Pod, Zeroable)]
#[repr(C)]
pub(super) struct Histories {
    /// By side, origin, target, and whether those two are attacked.
    quiet: [Tally<LIMIT>; 1 << 15],
    /// By an earlier move and this one.
    continuation: [[Tally<LIMIT>; MoveKey::COUNT]; MoveKey::COUNT],
    /// By the move and its victim.
    capture: [[Tally<LIMIT>; 6]; MoveKey::COUNT],
}

impl Histories {
    #[inline(always)]
    pub(super) fn quiet(&self, context: &Context, mv: Move, key: MoveKey) -> i32 {
        let [last, own, older] = context.recent_moves;
        let after = |earlier: MoveKey| self.continuation[earlier.index()][key.index()].get();
        self.quiet[context.quiet_index(mv)].get() + after(last) + after(own) + after(older) / 2
    }

    #[inline(always)]
    pub(super) fn reward_quiet(&mut self, context: &Context, mv: Move, key: MoveKey, bonus: i32) {
        self.reward_squares(context, mv, bonus);
        for earlier in context.recent_moves {
            if earlier != MoveKey::NONE {
                self.continuation[earlier.index()][key.index()].add(bonus);
            }
        }
    }

    /// Rewards a quiet move whatever came before it.
    #[inline(always)]
    pub(super) fn reward_squares(&mut self, context: &Context, mv: Move, bonus: i32) {
        self.quiet[context.quiet_index(mv)].add(bonus);
    }

    #[inline(always)]
    pub(super) fn capture(&self, position: &Position, mv: Move) -> i32 {
        self.capture[MoveKey::of(position, mv).index()][victim_index(position, mv)].get()
    }

    #[inline(always)]
    pub(super) fn reward_capture(&mut self, position: &Position, mv: Move, bonus: i32) {
        self.capture[MoveKey::of(position, mv).index()][victim_index(position, mv)].add(bonus);
    }
}

/// Kings are never taken, so their slot serves promotions that take nothing.
#[inline(always)]
fn victim_index(position: &Position, mv: Move) -> usize {
    position.captured(mv).map_or(5, |kind| kind as usize)
}
