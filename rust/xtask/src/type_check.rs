//! Has Godot compile every script with missing and unsafe types as errors.
//!
//! gdlint knows nothing of types, and Godot reports a broken script only once something loads it.

use std::time::Duration;

use anyhow::{Context, Result};

use crate::godot::Godot;
use crate::mirror;
use crate::workspace::{Project, Workspace};

const TIMEOUT: Duration = Duration::from_secs(300);

/// `scripts` are relative to the checkout, whose projects must be synced.
pub fn run(workspace: &Workspace, godot: &Godot, scripts: &[String]) -> Result<()> {
    // A copy runs, since the checker is among the scripts and recompiling a running one crashes.
    let checker = workspace.target.join("check_types.gd");
    let original = workspace.project(Project::Tests).join("runner/check_types.gd");
    mirror::copy_file(&original, &checker)?;
    for project in Project::ALL {
        let paths = scripts.iter().filter_map(|script| resource_path(script, project));
        eprintln!("Checking GDScript types in {}", project.folder());
        godot
            .run_script(&workspace.project(project), &checker, paths, TIMEOUT)
            .context("the GDScript type check failed")?;
    }
    Ok(())
}

/// The script's path in `project`, if that is where it is checked.
fn resource_path(script: &str, project: Project) -> Option<String> {
    let path = match project {
        Project::Sample if script.starts_with("addons/") => script,
        // Suites pass wrong types on purpose.
        Project::Tests if script.starts_with("tests/suites/") => return None,
        _ => script.strip_prefix(project.folder())?.strip_prefix('/')?,
    };
    Some(format!("res://{path}"))
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn each_script_but_the_suites_is_checked_in_one_project() {
        let scripts =
            ["addons/a/b.gd", "godot_project/c.gd", "tests/runner/d.gd", "tests/suites/e.gd"];
        let checked_in = |project| -> Vec<String> {
            scripts.iter().filter_map(|script| resource_path(script, project)).collect()
        };
        assert_eq!(checked_in(Project::Sample), ["res://addons/a/b.gd", "res://c.gd"]);
        assert_eq!(checked_in(Project::Tests), ["res://runner/d.gd"]);
    }
}
