//! Levels with storeys. `STOREY_SEEDS` makes the sweeps longer.

#[allow(dead_code, reason = "the tests of roles use the rest")]
#[path = "../roles/boss_floor.rs"]
mod boss_floor;

#[path = "../connector/kit.rs"]
mod kit;

mod saving;
mod settings;
#[path = "../contract/solver.rs"]
mod solver;
#[path = "../support/mod.rs"]
mod support;
mod sweeps;
mod threads;

use std::sync::Arc;

use dungeon_core::Request;
use dungeon_core::generate::layout::Layout;
use dungeon_core::generate::layout::bsp::BspLayout;
use dungeon_core::generate::layout::cave::CaveLayout;
use dungeon_core::generate::populate::Population;
use dungeon_core::generate::stack::{StackLayout, StackSettings};

fn stack(settings: StackSettings) -> StackLayout {
    StackLayout::new(settings).unwrap()
}

fn of(layouts: &[Arc<dyn Layout>]) -> StackSettings {
    StackSettings { layouts: layouts.to_vec(), ..StackSettings::default() }
}

fn keep_above_cave() -> StackSettings {
    let keep = Arc::new(BspLayout::default());
    of(&[keep.clone(), keep, Arc::new(CaveLayout::default())])
}

fn request(settings: StackSettings, seed: i64) -> Request {
    Request { population: Some(Population::default()), ..Request::new(stack(settings), seed) }
}
