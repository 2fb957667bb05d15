//! `cargo xtask demo`: shows a dungeon, in a window or else in a file.

use std::time::Duration;

use anyhow::{Result, ensure};

use crate::addon::Profile;
use crate::godot::{self, Godot};
use crate::sync;
use crate::workspace::{Project, Workspace};

const TIMEOUT: Duration = Duration::from_secs(120);

pub fn run(workspace: &Workspace) -> Result<()> {
    let godot = Godot::find(workspace)?;
    sync::run(workspace, &godot, Profile::Debug, &[Project::Sample])?;
    let project = workspace.project(Project::Sample);
    if godot::has_display() {
        return godot.play(&project);
    }

    let picture = workspace.target.join("dungeon.png");
    // An earlier run's picture must not pass for this one's.
    workspace.shell.remove_path(&picture)?;
    godot.run_script(&project, "res://tools/save_png.gd", [&picture], TIMEOUT)?;
    ensure!(picture.is_file(), "the sample project did not save {}", picture.display());
    eprintln!("There is no display, so the dungeon was saved as a picture:");
    println!("{}", picture.display());
    Ok(())
}
