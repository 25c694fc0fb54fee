//! The proof search: the attacker needs one move that works, against all of the defender's.

use std::cmp::Reverse;

use arrayvec::ArrayVec;
use bytemuck::{Pod, Zeroable};
use fearless_simd::Simd;
use fearless_simd_macros::simd;
use kaligono_chess::{MAX_MOVES, Move, MoveClass, MoveList, Position};
use memmap2::MmapMut;

use super::{Problem, checks::likely_checks};
use crate::{EngineError, pages};

const POLL_INTERVAL: u64 = 4096;
/// The liberty that a move costs if it leaves the defender a free hand.
const FULL_COST: u8 = 3;

/// What an attacking move costs, given how many replies it leaves.
#[inline(always)]
fn cost(gives_check: bool, replies: usize) -> u8 {
    match replies {
        0..=2 => 0,
        _ if gives_check => 1,
        3..=5 => 1,
        6..=12 => 2,
        _ => FULL_COST,
    }
}

/// How many moves the attacker has left, and how much liberty it may still give the defender.
#[derive(Clone, Copy, Pod, Zeroable)]
#[repr(C)]
pub(super) struct Allowance {
    moves: u8,
    liberty: u8,
}

impl Allowance {
    /// More liberty than the moves could use up is no different, and must look the same in the table.
    #[inline(always)]
    pub(super) fn new(moves: u8, liberty: u8) -> Self {
        Self { moves, liberty: liberty.min(moves.saturating_sub(1) * FULL_COST) }
    }

    pub(super) fn is_unrestricted(self) -> bool {
        self.liberty == Self::new(self.moves, u8::MAX).liberty
    }

    #[inline(always)]
    fn covers(self, other: Self) -> bool {
        self.moves >= other.moves && self.liberty >= other.liberty
    }
}

/// What is known with the attacker to move. The whole key is kept, because a false match would be a false proof.
#[derive(Clone, Copy, Pod, Zeroable)]
#[repr(C)]
struct Known {
    key: u64,
    /// No mate was found with this much.
    failed: Allowance,
    /// The move that mates, and in how many; 0 if none is known.
    mating_move: u16,
    length: u32,
}

pub(super) struct Stopped;

/// The first move of a mate, and its length in moves.
type Attack = Result<Option<(Move, u8)>, Stopped>;

pub(super) struct Prover<'a> {
    table: MmapMut,
    /// Positions of the game that would be a threefold repetition.
    drawn: Vec<u64>,
    /// Whether a line could reach the fifty-move limit, so that the clock is part of a position.
    clock_matters: bool,
    /// For each number of moves left, the defence that last worked; and how often each has.
    last_refutations: [Option<Move>; 256],
    refutations: Vec<u32>,
    pub(super) nodes: u64,
    pub(super) node_limit: u64,
    next_poll: u64,
    must_stop: &'a dyn Fn(u64) -> bool,
}

impl<'a> Prover<'a> {
    pub(super) fn new(problem: &Problem<'a>) -> Result<Self, EngineError> {
        let mut keys: Vec<u64> =
            problem.game.repeatable_positions().iter().rev().take(101).map(Position::key).collect();
        keys.sort_unstable();
        Ok(Self {
            table: pages::allocate(problem.hash_bytes)?,
            drawn: keys.windows(2).filter(|pair| pair[0] == pair[1]).map(|pair| pair[0]).collect(),
            clock_matters: problem.game.position().halfmove_clock().saturating_add(problem.moves.saturating_mul(2))
                >= 100,
            last_refutations: [None; _],
            refutations: vec![0; 64 * 64],
            nodes: 0,
            node_limit: u64::MAX,
            next_poll: 0,
            must_stop: problem.must_stop,
        })
    }

    /// From now on only this limit stops it.
    pub(super) fn finish_within(&mut self, nodes: u64) {
        (self.node_limit, self.must_stop) = (self.nodes + nodes, &|_| false);
    }

    #[inline(always)]
    fn is_drawn(&self, position: &Position) -> bool {
        position.halfmove_clock() >= 100 || self.drawn.contains(&position.key())
    }

    #[inline(always)]
    fn known(&mut self, position: &Position) -> &mut Known {
        let clock = if self.clock_matters { u64::from(position.halfmove_clock()) } else { 0 };
        let (key, table) = (position.key() ^ clock, bytemuck::cast_slice_mut::<_, Known>(&mut self.table));
        let known = &mut table[pages::slot(key, table.len())];
        if known.key != key {
            *known = Known { key, ..Known::zeroed() };
        }
        known
    }

    /// Looks for a mate with the attacker to move, and remembers the answer.
    #[simd]
    fn attack<S: Simd>(&mut self, simd: S, position: &Position, allowance: Allowance) -> Attack {
        if self.is_drawn(position) {
            return Ok(None);
        }
        let mut moves = MoveList::new();
        if allowance.moves == 1 {
            // Quicker to work out than to look up.
            likely_checks(position, &mut moves);
            return Ok(self.mate_in_one(position, &moves));
        }
        let known = *self.known(position);
        if let Some(mv) = Move::from_bits(known.mating_move).filter(|_| known.length <= allowance.moves.into()) {
            return Ok(Some((mv, known.length as u8)));
        }
        if known.failed.covers(allowance) {
            return Ok(None);
        }
        position.generate(MoveClass::All, &mut |mv| moves.push(mv));
        let attack = self.best_attack(simd, position, &moves, allowance)?;
        let known = self.known(position);
        match attack {
            Some((mv, length)) => (known.mating_move, known.length) = (mv.bits(), length.into()),
            None => known.failed = allowance,
        }
        Ok(attack)
    }

    #[inline(always)]
    fn mate_in_one(&mut self, position: &Position, moves: &[Move]) -> Option<(Move, u8)> {
        let mut child = *position;
        for &mv in moves {
            self.nodes += 1;
            position.play_into(mv, &mut child);
            if child.in_check() && child.count_legal_moves() == 0 {
                return Some((mv, 1));
            }
        }
        None
    }

    /// Tries `moves`, those that leave the fewest replies first.
    #[simd]
    pub(super) fn best_attack<S: Simd>(
        &mut self,
        simd: S,
        position: &Position,
        moves: &[Move],
        allowance: Allowance,
    ) -> Attack {
        if self.nodes >= self.next_poll {
            if self.nodes >= self.node_limit || (self.must_stop)(self.nodes) {
                return Err(Stopped);
            }
            self.next_poll = self.nodes + POLL_INTERVAL;
        }
        let (mut candidates, mut child) = (ArrayVec::<_, MAX_MOVES>::new(), *position);
        for &mv in moves {
            self.nodes += 1;
            position.play_into(mv, &mut child);
            let replies = child.count_legal_moves();
            let liberty = allowance.liberty.checked_sub(cost(child.in_check(), replies));
            match (replies, liberty) {
                (0, _) if child.in_check() => return Ok(Some((mv, 1))),
                (1.., Some(liberty)) if allowance.moves > 1 && !self.is_drawn(&child) => {
                    candidates.push((replies as u8, liberty, mv));
                }
                _ => {}
            }
        }
        candidates.sort_unstable_by_key(|&(replies, _, mv)| u32::from(replies) << 16 | u32::from(mv.bits()));
        for &(_, liberty, mv) in &candidates {
            position.play_into(mv, &mut child);
            if let Some(length) = self.defend(simd, &child, Allowance::new(allowance.moves - 1, liberty))? {
                return Ok(Some((mv, length + 1)));
            }
        }
        Ok(None)
    }

    /// The length of the slowest mate, if every defence allows one. One that has worked before is tried first.
    #[inline(always)]
    fn defend<S: Simd>(&mut self, simd: S, position: &Position, allowance: Allowance) -> Result<Option<u8>, Stopped> {
        let (mut slowest, mut child) = (0, *position);
        let favourite = self.last_refutations[usize::from(allowance.moves)].filter(|&mv| position.is_legal(mv));
        let mut defences = MoveList::new();
        defences.extend(favourite);
        for round in 0..2 {
            if round == 1 {
                defences.clear();
                position.generate(MoveClass::All, &mut |mv| defences.extend((Some(mv) != favourite).then_some(mv)));
                defences
                    .sort_unstable_by_key(|mv| Reverse((self.refutations[usize::from(mv.bits() & 0xFFF)], mv.bits())));
            }
            for &mv in &defences {
                self.nodes += 1;
                position.play_into(mv, &mut child);
                let Some((_, length)) = self.attack(simd, &child, allowance)? else {
                    self.last_refutations[usize::from(allowance.moves)] = Some(mv);
                    let count = &mut self.refutations[usize::from(mv.bits() & 0xFFF)];
                    *count = count.saturating_add(1);
                    return Ok(None);
                };
                slowest = slowest.max(length);
            }
        }
        Ok(Some(slowest))
    }

    /// In a position that is lost within `moves`: the defence that lasts longest, the answer to it, and that length.
    pub(super) fn longest_defence<S: Simd>(
        &mut self,
        simd: S,
        position: &Position,
        moves: u8,
    ) -> Result<Option<(Move, Move, u8)>, Stopped> {
        let mut longest: Option<(Move, Move, u8)> = None;
        for defence in position.legal_moves() {
            let child = position.after(defence);
            let mut allowances = (0..=moves * FULL_COST).map(|liberty| Allowance::new(moves, liberty));
            let found =
                allowances.find_map(|allowance| self.attack(simd, &child, allowance).transpose()).transpose()?;
            if let Some((attack, length)) = found.filter(|&(_, length)| longest.is_none_or(|(.., most)| length > most))
            {
                longest = Some((defence, attack, length));
            }
        }
        Ok(longest)
    }
}
