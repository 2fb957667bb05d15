//! How much of a frame a generator may use, and how much progress it has announced.

use std::time::{Duration, Instant};

/// The least and the most time in a frame for painting a preview.
const PREVIEW_BUDGET: [Duration; 2] = [Duration::from_millis(16), Duration::from_millis(100)];

pub const MAX_BUDGET_MS: f64 = 60_000.0;

#[derive(Default)]
pub struct Pacing {
    frame_start: Option<Instant>,
    budget: Duration,
    announced_progress: Option<f32>,
}

impl Pacing {
    pub fn begin_frame(&mut self, budget_ms: f64) {
        self.frame_start = Some(Instant::now());
        self.budget = Duration::try_from_secs_f64(budget_ms.clamp(0.0, MAX_BUDGET_MS) / 1000.0)
            .unwrap_or_default();
    }

    /// Half of the last frame keeps a slow editor usable and still gets the painting done.
    pub fn begin_preview_frame(&mut self) {
        let last_frame = self.frame_start.replace(Instant::now()).map(|start| start.elapsed());
        let [least, most] = PREVIEW_BUDGET;
        self.budget = (last_frame.unwrap_or_default() / 2).clamp(least, most);
    }

    pub fn has_budget_left(&self) -> bool {
        self.frame_start.is_some_and(|start| start.elapsed() < self.budget)
    }

    /// When the budget of the current frame ends.
    pub fn deadline(&self) -> Instant {
        self.frame_start.map_or_else(Instant::now, |start| start + self.budget)
    }

    pub fn restart_progress(&mut self) {
        self.announced_progress = None;
    }

    /// Gives `ratio` back, unless it was the last one to be announced.
    pub fn new_progress(&mut self, ratio: f32) -> Option<f32> {
        (self.announced_progress.replace(ratio) != Some(ratio)).then_some(ratio)
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_budget_that_is_no_time_counts_as_zero() {
        for budget_ms in [f64::NAN, f64::NEG_INFINITY, -1.0, 0.0] {
            let mut pacing = Pacing::default();
            pacing.begin_frame(budget_ms);
            assert_eq!(pacing.budget, Duration::ZERO, "{budget_ms}");
        }
    }
}
