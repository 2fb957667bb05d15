//! `cargo xtask lint`: every check that runs no test, the quickest first.

use anyhow::{Context, Result};
use xshell::{Shell, cmd};

use crate::addon::Profile;
use crate::godot::Godot;
use crate::workspace::{ALL_BUT_EXTENSION, EXTENSION, Project, Workspace};
use crate::{python, sync, type_check};

/// Pinned, since another release may format the same code differently.
const GDTOOLKIT_VERSION: &str = "4.5.0";

pub fn run(workspace: &Workspace, godot: &Godot) -> Result<()> {
    require_component(workspace, "fmt", "rustfmt")?;
    workspace.cargo("fmt").args(["--all", "--check"]).run()?;

    let scripts = workspace.scripts()?;
    check_script_style(&workspace.shell, &scripts)?;

    require_component(workspace, "clippy", "clippy")?;
    for packages in [&ALL_BUT_EXTENSION[..], &EXTENSION] {
        let strictly = ["--all-targets", "--", "--deny", "warnings"];
        workspace.cargo("clippy").args(packages).args(strictly).run()?;
    }

    sync::run(workspace, godot, Profile::Debug, &Project::ALL)?;
    type_check::run(workspace, godot, &scripts)
}

fn require_component(workspace: &Workspace, subcommand: &str, component: &str) -> Result<()> {
    if workspace.cargo(subcommand).arg("--version").ignore_stderr().read().is_err() {
        cmd!(workspace.shell, "rustup component add {component}")
            .run()
            .with_context(|| format!("{component} is missing. Install it for your toolchain."))?;
    }
    Ok(())
}

fn check_script_style(shell: &Shell, scripts: &[String]) -> Result<()> {
    let programs = python::install(shell, "gdlint", &[("gdtoolkit", GDTOOLKIT_VERSION)])?;
    let (gdlint, gdformat) = (programs.join("gdlint"), programs.join("gdformat"));
    eprintln!("Running gdlint and gdformat on {} scripts", scripts.len());
    // `secret` keeps the long list of files out of the output.
    cmd!(shell, "{gdlint} {scripts...}").quiet().secret().run().context("gdlint failed")?;
    cmd!(shell, "{gdformat} --check {scripts...}")
        .quiet()
        .secret()
        .run()
        .with_context(|| format!("gdformat failed. To reformat: {} FILE", gdformat.display()))
}
