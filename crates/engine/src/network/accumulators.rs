//! Keeps the accumulators in step with the search, doing as little as it can.
//!
//! Playing a move only notes what changed, since many positions are never evaluated. When a king moves to another
//! viewpoint every input changes; the accumulator is then rebuilt from the last one made for that viewpoint.

use fearless_simd::Simd;
use fearless_simd_macros::simd;
use kaligono_chess::{Board, Color, Move, MoveKind, Piece, PieceKind, Position, Square};

use super::{
    CENTIPAWNS_PER_LOGIT, INPUT_SCALE, Network, OUTPUT_SCALE, Viewpoint,
    kernels::{self, Block},
};
use crate::value::{MAX_PLY, PER_CENTIPAWN, Value};

type Placed = (Piece, Square);

#[derive(Clone, Copy)]
enum Change {
    Pass,
    Move { from: Placed, to: Placed },
    Capture { from: Placed, to: Placed, victim: Placed },
    Castle { from: [Placed; 2], to: [Placed; 2] },
}

impl Change {
    #[inline(always)]
    fn of(position: &Position, mv: Move) -> Self {
        let piece = position.mover(mv);
        let from = (piece, mv.from());
        if mv.kind() == MoveKind::Castle {
            let (rook, (king_to, rook_to)) = (Piece::new(piece.color(), PieceKind::Rook), mv.castling_destinations());
            return Self::Castle { from: [from, (rook, mv.to())], to: [(piece, king_to), (rook, rook_to)] };
        }
        let to = (mv.promotion().map_or(piece, |kind| Piece::new(piece.color(), kind)), mv.to());
        let victim_square = if mv.kind() == MoveKind::EnPassant { mv.en_passant_victim() } else { mv.to() };
        match position.board().piece_on(victim_square) {
            Some(victim) => Self::Capture { from, to, victim: (victim, victim_square) },
            None => Self::Move { from, to },
        }
    }
}

/// One ply of the current line.
#[derive(Clone, Copy)]
struct Step {
    /// What led here from the ply before.
    change: Change,
    /// Where each king stood before that.
    kings_before: [Square; 2],
    up_to_date: [bool; 2],
}

/// The network's state at each ply of a line of up to 128 moves.
pub struct Accumulators {
    network: Network,
    steps: Box<[Step; MAX_PLY + 1]>,
    /// White's and then Black's accumulator for each ply.
    stack: Vec<Block>,
    /// The last accumulator rebuilt for each viewpoint, and the board that it stands for.
    cache: Vec<Block>,
    cached_boards: Vec<Board>,
}

impl Accumulators {
    /// Call [`set_root`](Self::set_root) next.
    pub fn new(network: Network) -> Self {
        let biases = network.weights().row(network.shape.inputs());
        let step = Step { change: Change::Pass, kings_before: [Square::A1; 2], up_to_date: [false; 2] };
        Self {
            steps: Box::new([step; _]),
            stack: biases.repeat(2 * (MAX_PLY + 1)),
            cache: biases.repeat(network.shape.viewpoints()),
            cached_boards: vec![Board::EMPTY; network.shape.viewpoints()],
            network,
        }
    }

    /// Begins a new line, with `root` at ply 0.
    #[inline(always)]
    pub fn set_root<S: Simd>(&mut self, simd: S, root: &Position) {
        for side in Color::ALL {
            self.rebuild(simd, root, side, 0);
        }
    }

    /// Notes that `mv`, or a null move, is played from `position` at `ply`.
    #[inline(always)]
    pub fn record(&mut self, position: &Position, mv: Option<Move>, ply: usize) {
        let change = match mv {
            Some(mv) => Change::of(position, mv),
            None => Change::Pass,
        };
        let kings_before = [position.king(Color::White), position.king(Color::Black)];
        self.steps[ply + 1] = Step { change, kings_before, up_to_date: [false; 2] };
    }

    /// The value of `position` for the side to move. It must be where the recorded moves lead at `ply`.
    #[simd]
    pub fn evaluate<S: Simd>(&mut self, simd: S, position: &Position, ply: usize) -> Value {
        self.catch_up(simd, position, Color::White, ply);
        self.catch_up(simd, position, Color::Black, ply);

        let (shape, weights, us) = (&self.network.shape, self.network.weights(), position.side_to_move());
        let accumulator =
            |side: Color| &self.stack[(2 * ply + side as usize) * weights.row_blocks..][..weights.row_blocks];
        let bucket = shape.output_bucket(position.board().occupied().len());
        let first_row = shape.inputs() + 1 + 2 * bucket;
        let output_rows = [weights.row(first_row), weights.row(first_row + 1)];
        let sum = kernels::activate(simd, [accumulator(us), accumulator(!us)], output_rows);
        let bias = weights.row(shape.inputs() + 1 + 2 * shape.output_buckets())[0].0[bucket];
        (sum / INPUT_SCALE + Value::from(bias)) / OUTPUT_SCALE * (CENTIPAWNS_PER_LOGIT * PER_CENTIPAWN) / INPUT_SCALE
    }

    #[inline(always)]
    fn catch_up<S: Simd>(&mut self, simd: S, position: &Position, side: Color, ply: usize) {
        let viewpoint = self.network.shape.viewpoint(side, position.king(side));
        let mut known = ply;
        while !self.steps[known].up_to_date[side] {
            if self.network.shape.viewpoint(side, self.steps[known].kings_before[side]) != viewpoint {
                return self.rebuild(simd, position, side, ply);
            }
            known -= 1;
        }
        for next in known + 1..ply + 1 {
            self.apply_change(simd, viewpoint, side, next);
        }
    }

    #[inline(always)]
    fn apply_change<S: Simd>(&mut self, simd: S, viewpoint: Viewpoint, side: Color, ply: usize) {
        let weights = self.network.weights();
        let (length, row) = (weights.row_blocks, |(piece, square): Placed| weights.row(viewpoint.input(piece, square)));
        let (earlier, later) = self.stack[(2 * ply - 2 + side as usize) * length..].split_at_mut(2 * length);
        let (source, target) = (&earlier[..length], &mut later[..length]);
        match self.steps[ply].change {
            Change::Pass => kernels::update(simd, target, source, [], []),
            Change::Move { from, to } => kernels::update(simd, target, source, [row(to)], [row(from)]),
            Change::Capture { from, to, victim } => {
                kernels::update(simd, target, source, [row(to)], [row(from), row(victim)]);
            }
            Change::Castle { from, to } => kernels::update(simd, target, source, to.map(row), from.map(row)),
        }
        self.steps[ply].up_to_date[side] = true;
    }

    #[simd]
    fn rebuild<S: Simd>(&mut self, simd: S, position: &Position, side: Color, ply: usize) {
        let (weights, viewpoint) = (self.network.weights(), self.network.shape.viewpoint(side, position.king(side)));
        let cached = &mut self.cache[viewpoint.index() * weights.row_blocks..][..weights.row_blocks];
        let (old, new) = (&mut self.cached_boards[viewpoint.index()], position.board());
        let changed = old.differences(new);
        for (board, sign) in [(&*old, -1), (new, 1)] {
            for square in changed & board.occupied() {
                let piece = board.piece_on(square).expect("the square is occupied");
                kernels::accumulate(simd, cached, weights.row(viewpoint.input(piece, square)), sign);
            }
        }
        *old = *new;
        let target = &mut self.stack[(2 * ply + side as usize) * weights.row_blocks..];
        kernels::update(simd, target, cached, [], []);
        self.steps[ply].up_to_date[side] = true;
    }
}

#[cfg(test)]
mod tests {
    use fastrand::Rng;
    use fearless_simd::{Level, dispatch};

    use super::*;
    use crate::network::Shape;

    /// The network's definition, with nothing clever.
    fn plain_evaluation(shape: &Shape, parameters: &[i16], position: &Position) -> Value {
        let row = |index: usize| parameters[index * shape.width()..].iter().map(|&weight| i32::from(weight));
        let (us, bucket) = (position.side_to_move(), shape.output_bucket(position.board().occupied().len()));
        let mut sum = 0;
        for (half, side) in [us, !us].into_iter().enumerate() {
            let mut accumulator: Vec<i32> = row(shape.inputs()).take(shape.width()).collect();
            for (square, piece) in position.board().iter() {
                let input = shape.viewpoint(side, position.king(side)).input(piece, square);
                accumulator.iter_mut().zip(row(input)).for_each(|(value, weight)| *value += weight);
            }
            let weights = row(shape.inputs() + 1 + 2 * bucket + half);
            sum += accumulator.iter().zip(weights).map(|(value, w)| value.clamp(&0, &255).pow(2) * w).sum::<i32>();
        }
        let bias = i32::from(parameters[shape.parameters() - shape.output_buckets() + bucket]);
        (sum / 255 + bias) / 64 * CENTIPAWNS_PER_LOGIT * PER_CENTIPAWN / 255
    }

    fn wander<S: Simd>(simd: S) {
        let mut rng = Rng::with_seed(1);
        let shape = Shape::new(256, std::array::from_fn(|square| square as u8 % 3), 4).unwrap();
        let parameters: Vec<i16> = (0..shape.parameters()).map(|_| rng.i16(-60..=60)).collect();
        let mut accumulators = Accumulators::new(Network::from_bytes(&Network::encode(&shape, &parameters)).unwrap());
        for fen in ["r3k2r/1P4p1/2n5/3pP3/8/5N2/1p4P1/R3K2R w KQkq d6", "rk4r1/pp3p2/8/8/8/8/1P3PP1/1R3KR1 w GBga"] {
            let mut line = vec![fen.parse::<Position>().unwrap()];
            accumulators.set_root(simd, &line[0]);
            for _ in 0..1500 {
                if rng.u32(0..8) == 0 {
                    line.truncate(rng.usize(1..=line.len()));
                }
                let (position, ply) = (line[line.len() - 1], line.len() - 1);
                if rng.u32(0..3) == 0 {
                    let value = accumulators.evaluate(simd, &position, ply);
                    assert_eq!(value, plain_evaluation(&shape, &parameters, &position), "{position}");
                }
                let mv = rng.choice(position.legal_moves()).filter(|_| rng.u32(0..10) > 0);
                accumulators.record(&position, mv, ply);
                line.extend(mv.map(|mv| position.after(mv)).or_else(|| position.after_pass()));
            }
        }
    }

    #[test]
    fn lazy_updates_match_the_definition_on_every_instruction_set() {
        dispatch!(Level::new(), simd => wander(simd));
        dispatch!(Level::baseline(), simd => wander(simd));
        #[cfg(target_arch = "x86_64")]
        if let Some(avx2) = Level::new().as_avx2() {
            wander(avx2);
        }
    }

    #[test]
    fn colours_and_wings_are_symmetric() {
        let evaluate = |fen: &str| Network::built_in().evaluate(&fen.parse().unwrap());
        let value = evaluate("6k1/5ppp/2n5/8/3P4/8/1R3PP1/6K1 w");
        assert_eq!(value, evaluate("6k1/1r3pp1/8/3p4/8/2N5/5PPP/6K1 b"));
        assert_eq!(value, evaluate("1k6/ppp5/5n2/8/4P3/8/1PP3R1/1K6 w"));
        assert!(value > 100);
    }
}
