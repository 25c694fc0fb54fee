//! The numbers that shape the search, each declared once with its range.
//!
//! They are constants, unless the `tune` feature makes them changeable. Margins are in half centipawns, exchanges in
//! hundredths of a pawn, and reductions in 1024ths of a ply.

#[cfg(feature = "tune")]
use std::sync::atomic::{AtomicU32, Ordering::Relaxed};

/// One tunable of a `tune` build.
#[cfg(feature = "tune")]
#[derive(Debug)]
pub struct Tunable {
    /// Its name as a UCI option.
    pub name: &'static str,
    /// Its range.
    pub kind: crate::SettingKind,
    /// Its value, for every engine in this process.
    pub value: &'static AtomicU32,
}

macro_rules! tunables {
    ($($name:ident = $default:literal in $min:literal..=$max:literal;)*) => {
        #[cfg(feature = "tune")]
        #[expect(non_upper_case_globals, reason = "named after their accessors")]
        mod values {
            $(pub(super) static $name: super::AtomicU32 = super::AtomicU32::new($default);)*
        }

        /// Every tunable.
        #[cfg(feature = "tune")]
        pub static ALL: &[Tunable] = &[$(
            Tunable { name: stringify!($name), kind: crate::SettingKind::Number($min, $max), value: &values::$name },
        )*];

        $(
            #[inline(always)]
            pub(crate) fn $name() -> i32 {
                const { assert!(matches!($default, $min..=$max)) };
                #[cfg(feature = "tune")]
                return values::$name.load(Relaxed) as i32;
                #[cfg(not(feature = "tune"))]
                $default
            }
        )*
    };
}

tunables! {
    aspiration_window = 16 in 4..=50;

    tempo_discount = 10 in 0..=60;
    fifty_move_horizon = 220 in 140..=320;

    razoring_base = 330 in 100..=700;
    razoring_per_depth_squared = 260 in 80..=500;
    reverse_futility_per_depth = 70 in 25..=160;
    reverse_futility_base = 10 in 0..=80;
    reverse_futility_improving = 60 in 0..=160;
    null_move_base_margin = 120 in 0..=400;
    null_move_margin_per_depth = 12 in 0..=40;
    null_move_base_reduction = 4600 in 2500..=6500;
    null_move_reduction_per_depth = 320 in 150..=500;
    null_move_surplus_per_ply = 220 in 80..=500;
    probcut_margin = 220 in 90..=400;
    probcut_improving = 55 in 0..=130;
    stored_probcut_margin = 280 in 120..=600;
    hindsight_reduction_margin = 110 in 20..=300;

    late_move_base = 3000 in 1200..=7000;
    late_move_per_depth_squared = 1000 in 450..=1800;
    futility_base = 110 in 20..=300;
    futility_per_depth = 110 in 40..=240;
    history_pruning_per_depth = 3800 in 1200..=9000;
    history_per_pruning_ply = 7000 in 3000..=16000;
    quiet_exchange_per_depth_squared = 18 in 5..=50;
    capture_exchange_per_depth = 85 in 35..=180;
    capture_futility_base = 260 in 80..=550;
    capture_futility_per_depth = 230 in 80..=450;
    quiescence_futility = 220 in 80..=450;
    quiescence_exchange = 40 in 0..=130;

    singular_margin_per_16_plies = 16 in 6..=40;
    shallow_extension_margin = 30 in 0..=120;
    double_extension_margin = 14 in 0..=50;
    triple_extension_margin = 90 in 25..=220;

    reduction_base = 900 in 0..=1900;
    reduction_growth = 420 in 260..=620;
    reduction_capture = 950 in 0..=2200;
    reduction_pv = 700 in 0..=1800;
    reduction_former_pv = 900 in 0..=2000;
    reduction_cut_node = 1800 in 600..=3000;
    reduction_not_improving = 600 in 0..=1500;
    reduction_check = 850 in 0..=1900;
    reduction_hash_capture = 900 in 0..=1900;
    reduction_busy_child = 800 in 0..=1800;
    reduction_per_history = 110 in 40..=240;
    reduction_per_correction = 6 in 0..=20;
    deeper_margin = 55 in 15..=140;
    shallower_margin = 10 in 0..=35;

    history_bonus_per_depth = 170 in 70..=380;
    history_bonus_limit = 1700 in 800..=3200;
    history_penalty_per_depth = 220 in 70..=500;
    history_penalty_limit = 1500 in 600..=3200;
    history_refuted_per_depth = 80 in 0..=240;
    history_recalled_per_depth = 100 in 0..=260;
    history_per_evaluation_swing = 6 in 0..=16;
    ordering_pawn_threat = 9000 in 0..=24000;
    ordering_check_bonus = 8000 in 0..=18000;

    correction_pawns = 90 in 20..=190;
    correction_pieces = 90 in 20..=190;
    correction_minors = 60 in 0..=150;
    correction_majors = 50 in 0..=150;
    correction_moves = 80 in 0..=190;
}
