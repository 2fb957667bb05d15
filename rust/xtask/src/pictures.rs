//! `cargo xtask pictures`: redraws the manual's pictures in a real renderer.

use std::env;
use std::path::PathBuf;
use std::time::Duration;

use anyhow::{Context, Result, ensure};
use xshell::cmd;

use crate::addon::Profile;
use crate::godot::{self, Godot};
use crate::workspace::{Project, Workspace};
use crate::{mirror, sync};

/// The scripts' folder in the sample project.
const SCRIPTS: &str = "tools/pictures";
const TIMEOUT: Duration = Duration::from_secs(600);

pub fn run(workspace: &Workspace, filter: &str) -> Result<()> {
    let project = workspace.project(Project::Sample);
    let scripts = matching(mirror::files_in(&project.join(SCRIPTS))?, filter);
    ensure!(!scripts.is_empty(), "no *_pictures.gd in {SCRIPTS} has \"{filter}\" in its name");
    if !godot::has_display() {
        return run_in_virtual_display(workspace, filter);
    }

    let godot = Godot::find(workspace)?;
    sync::run(workspace, &godot, Profile::Debug, &[Project::Sample])?;
    let images = workspace.root.join("docs/images");
    for script in scripts {
        godot.render_script(&project, format!("res://{SCRIPTS}/{script}"), [&images], TIMEOUT)?;
    }
    Ok(())
}

/// Wraps this program rather than Godot, which a time-out could not end through the wrapper.
fn run_in_virtual_display(workspace: &Workspace, filter: &str) -> Result<()> {
    let shell = &workspace.shell;
    cmd!(shell, "xvfb-run --help")
        .ignore_stderr()
        .read()
        .context("pictures need a display, or xvfb-run (on Debian: xvfb and xauth)")?;
    let (xtask, screen) = (env::current_exe()?, "-screen 0 1600x900x24");
    Ok(cmd!(shell, "xvfb-run -a -s {screen} {xtask} pictures -- {filter}").quiet().run()?)
}

fn matching(files: Vec<PathBuf>, filter: &str) -> Vec<String> {
    let names = files.iter().map(|file| file.display().to_string());
    names.filter(|name| name.ends_with("_pictures.gd") && name.contains(filter)).collect()
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn only_picture_scripts_that_match_the_filter_run() {
        let files = ["a_pictures.gd", "a_pictures.gd.uid", "b_pictures.gd", "pictures.gd"];
        let run = |filter| matching(files.map(PathBuf::from).into(), filter);
        assert_eq!(run(""), ["a_pictures.gd", "b_pictures.gd"]);
        assert_eq!(run("b_"), ["b_pictures.gd"]);
    }
}
