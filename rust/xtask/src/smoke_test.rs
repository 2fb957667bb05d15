//! Plays the sample project's demos in headless Godot.

use std::time::Duration;

use anyhow::Result;

use crate::godot::Godot;
use crate::workspace::{Project, Workspace};

const TIMEOUT: Duration = Duration::from_secs(300);
const NO_ARGUMENTS: [&str; 0] = [];

/// The sample project must be synced.
pub fn run(workspace: &Workspace, godot: &Godot) -> Result<()> {
    let project = workspace.project(Project::Sample);
    godot.run_script(&project, "res://tools/smoke_test.gd", NO_ARGUMENTS, TIMEOUT)
}
