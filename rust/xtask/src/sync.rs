//! Brings the checkout's Godot projects up to date with the addon.

use std::path::Path;

use anyhow::{Result, ensure};

use crate::addon::{self, Profile};
use crate::godot::Godot;
use crate::mirror;
use crate::workspace::{Project, Workspace};

pub fn run(
    workspace: &Workspace,
    godot: &Godot,
    profile: Profile,
    projects: &[Project],
) -> Result<()> {
    addon::build(workspace, profile)?;
    let original = workspace.root.join(addon::FOLDER);
    for &project in projects {
        let project = workspace.project(project);
        ensure!(
            project.join("project.godot").is_file(),
            "{} has no project.godot",
            project.display()
        );
        let copy = project.join(addon::FOLDER);
        mirror::mirror_folder(&original, &copy)?;
        addon::register(&project)?;
        godot.import(&project)?;
        adopt_uids(&copy, &original)?;
    }
    Ok(())
}

/// Godot only ever sees copies of the addon, so the ids that it gives to new scripts must be
/// carried back to be committed.
fn adopt_uids(copy: &Path, original: &Path) -> Result<()> {
    for file in mirror::files_in(copy)? {
        if file.extension().is_some_and(|end| end == "uid") && !original.join(&file).exists() {
            mirror::copy_file(&copy.join(&file), &original.join(&file))?;
        }
    }
    Ok(())
}
