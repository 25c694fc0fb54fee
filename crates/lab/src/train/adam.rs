//! The AdamW optimiser: each weight moves by its average gradient divided by that gradient's usual size.

const GRADIENT_MEMORY: f32 = 0.9;
const SIZE_MEMORY: f32 = 0.999;
const WARM_UP_STEPS: f32 = 200.0;

/// The settings of one step.
#[derive(Clone, Copy)]
pub(super) struct Adam {
    rate: f32,
    kept: f32,
}

impl Adam {
    /// For step number `step`, with the share `progress` of training done. The rate warms up, which stands in for
    /// Adam's correction of its first averages, and then falls in a straight line.
    pub(super) fn new(peak_rate: f32, decay: f32, step: u64, progress: f64) -> Self {
        let rate = peak_rate * ((step + 1) as f32 / WARM_UP_STEPS).min(1.0) * (1.0 - progress as f32).max(0.0);
        Self { rate, kept: 1.0 - rate * decay }
    }

    /// The same, with the rate and the decay multiplied by these.
    pub(super) fn scaled(self, rate: f32, decay: f32) -> Self {
        Self { rate: self.rate * rate, kept: (1.0 - (1.0 - self.kept) * decay).max(0.0) }
    }

    #[inline(always)]
    pub(super) fn update(self, weight: &mut f32, [mean, mean_square]: [&mut f32; 2], gradient: f32) {
        // The tiny terms keep the averages of unused weights from fading into subnormal numbers, which are slow.
        *mean = GRADIENT_MEMORY * *mean + (1.0 - GRADIENT_MEMORY) * gradient + 1e-25;
        *mean_square = SIZE_MEMORY * *mean_square + (1.0 - SIZE_MEMORY) * gradient * gradient + 1e-25;
        *weight = *weight * self.kept - self.rate * *mean / (mean_square.sqrt() + 1e-5);
    }
}
