//! `cargo xtask bench`: times the core alone, then inside the engine.

use std::time::Duration;

use anyhow::{Result, bail};

use crate::addon::Profile;
use crate::godot::Godot;
use crate::sync;
use crate::workspace::{Project, Workspace};

const TIMEOUT: Duration = Duration::from_secs(30 * 60);

/// Runs every benchmark, and fails at the end if any target was missed.
pub fn run(workspace: &Workspace, filter: Option<&str>) -> Result<()> {
    let godot = Godot::find(workspace)?;
    sync::run(workspace, &godot, Profile::Release, &[Project::Tests])?;
    let benches = ["--bench", "ratios", "--bench", "memory", "--no-fail-fast", "--"];
    let core = workspace
        .cargo("bench")
        .args(["--package", "dungeon_core"])
        .args(benches)
        .args(filter)
        .run();
    let project = workspace.project(Project::Tests);
    let engine = godot.run_script(&project, "res://benchmarks/run.gd", filter, TIMEOUT);
    match (core, engine) {
        (Err(core), Err(engine)) => bail!("{core}\n{engine:#}"),
        (core, engine) => core.map_err(Into::into).and(engine),
    }
}
