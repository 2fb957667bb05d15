//! Large storeys are carved on several threads, and nobody can tell.

use std::ops::ControlFlow;
use std::sync::Arc;

use dungeon_core::generate::job::{Change, Observer, Pause};
use dungeon_core::generate::layout::cave::CaveLayout;
use dungeon_core::generate::stack::StackSettings;
use dungeon_core::{Error, Map, Request, Result, Size, generate_observed};

use crate::{keep_above_cave, request};

#[derive(Default)]
struct Log {
    /// A generation that can pause stays on one thread.
    pauses: bool,
    cancels_at: Option<f32>,
    steps: Vec<(&'static str, Change)>,
    progress: Vec<f32>,
}

impl Observer for Log {
    fn wants_steps(&self) -> bool {
        true
    }

    fn step(&mut self, label: &'static str, change: Change) {
        self.steps.push((label, change));
    }

    fn progress(&mut self, ratio: f32) -> ControlFlow<()> {
        self.progress.push(ratio);
        match self.cancels_at.is_some_and(|limit| ratio >= limit) {
            true => ControlFlow::Break(()),
            false => ControlFlow::Continue(()),
        }
    }

    fn wants_pause(&self, _: Pause) -> bool {
        self.pauses
    }
}

fn large() -> StackSettings {
    StackSettings { size: Size::new(160, 140), storey_count: 6, ..keep_above_cave() }
}

fn same_either_way(request: &Request) -> Result<Map> {
    let [shared, alone] = [false, true].map(|pauses| {
        let mut log = Log { pauses, ..Log::default() };
        let result = generate_observed(request, &mut log);
        assert!(log.progress.is_sorted());
        (result, log.steps)
    });
    assert!(shared == alone, "seed {}", request.seed);
    shared.0
}

#[test]
fn the_level_and_its_steps_are_those_of_one_thread() {
    for seed in 0..3 {
        assert_eq!(same_either_way(&request(large(), seed)).unwrap().storey_count(), 6);
    }
}

#[test]
fn the_error_is_that_of_the_first_storey_that_fails() {
    let mut settings = large();
    settings.layouts[1] = Arc::new(CaveLayout { fill: 1.0, ..CaveLayout::default() });
    let error = same_either_way(&request(settings, 1)).unwrap_err().to_string();
    assert!(error.contains("storey 1: DungeonCaveLayout: fill 1 leaves no floor"), "{error}");
}

#[test]
fn it_can_be_cancelled_at_any_point() {
    for limit in [0.01, 0.2, 0.45, 0.65] {
        let mut log = Log { cancels_at: Some(limit), ..Log::default() };
        assert_eq!(generate_observed(&request(large(), 1), &mut log), Err(Error::Cancelled));
    }
}
