//! `cargo xtask bench`: times the core alone, then inside the engine.

use std::time::Duration;

use anyhow::Result;

use crate::addon::Profile;
use crate::godot::Godot;
use crate::sync;
use crate::workspace::{Project, Workspace};

const TIMEOUT: Duration = Duration::from_secs(30 * 60);

pub fn run(workspace: &Workspace, filter: Option<&str>) -> Result<()> {
    let godot = Godot::find(workspace)?;
    sync::run(workspace, &godot, Profile::Release, &[Project::Tests])?;
    let ratios = ["--package", "dungeon_core", "--bench", "ratios", "--"];
    workspace.cargo("bench").args(ratios).args(filter).run()?;
    godot.run_script(&workspace.project(Project::Tests), "res://benchmarks/run.gd", filter, TIMEOUT)
}
