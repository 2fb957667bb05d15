//! Where things are in the checkout, and how to call cargo there.

use std::env;
use std::path::{Path, PathBuf};

use anyhow::{Context, Result};
use xshell::{Cmd, Shell, cmd};

/// Selects the gdext crate alone.
///
/// Cargo unifies features over the packages of one call. Naming this package beside another
/// would change the features of what gdext depends on, and cost a second build of minutes.
pub const EXTENSION: [&str; 2] = ["--package", "dungeon_generator"];

/// Selects the rest of the workspace.
pub const ALL_BUT_EXTENSION: [&str; 3] = ["--workspace", "--exclude", "dungeon_generator"];

/// A Godot project of the checkout.
#[derive(Clone, Copy)]
pub enum Project {
    Sample,
    Tests,
}

impl Project {
    pub const ALL: [Self; 2] = [Self::Sample, Self::Tests];

    pub fn folder(self) -> &'static str {
        match self {
            Self::Sample => "godot_project",
            Self::Tests => "tests",
        }
    }
}

pub struct Workspace {
    pub root: PathBuf,
    pub target: PathBuf,
    /// Works in `root`. The process itself stays in the user's folder, which gives relative
    /// arguments their meaning.
    pub shell: Shell,
}

impl Workspace {
    pub fn open() -> Result<Self> {
        let shell = Shell::new()?;
        // Asked from the user's folder, against which a relative CARGO_TARGET_DIR is resolved.
        let metadata = cmd!(shell, "cargo metadata --no-deps --format-version 1").read()?;
        let metadata: serde_json::Value = serde_json::from_str(&metadata)?;
        let path = |key: &str| {
            let text = metadata[key].as_str();
            text.map(PathBuf::from).with_context(|| format!("cargo metadata gave no {key}"))
        };
        let (root, target) = (path("workspace_root")?, path("target_directory")?);
        shell.change_dir(&root);
        shell.set_var("CARGO_TARGET_DIR", &target);
        Ok(Self { root, target, shell })
    }

    pub fn project(&self, project: Project) -> PathBuf {
        self.root.join(project.folder())
    }

    pub fn cargo(&self, subcommand: &str) -> Cmd<'_> {
        as_from_a_terminal(cmd!(self.shell, "cargo {subcommand}"))
    }

    /// Every GDScript file that git does not ignore, committed or not, relative to the root.
    pub fn scripts(&self) -> Result<Vec<String>> {
        let list = cmd!(self.shell, "git ls-files -z --cached --others --exclude-standard *.gd");
        Ok(list
            .read()?
            .split_terminator('\0')
            // A deleted file is listed until its deletion is staged.
            .filter(|script| self.root.join(script).is_file())
            .map(str::to_owned)
            .collect())
    }
}

/// Removes the variables in which `cargo run` describes xtask. Build scripts that watch them would
/// run again whenever a call from here alternates with one from a terminal.
pub fn as_from_a_terminal(cargo: Cmd) -> Cmd {
    let describes_xtask =
        |name: &String| name.starts_with("CARGO_PKG_") || name.starts_with("CARGO_MANIFEST_");
    env::vars_os()
        .filter_map(|(name, _)| name.into_string().ok())
        .filter(describes_xtask)
        .fold(cargo, Cmd::env_remove)
}

/// A place for a downloaded tool, shared by all checkouts and safe from `cargo clean`.
pub fn cache(name: impl AsRef<Path>) -> Result<PathBuf> {
    let base = dirs::cache_dir().context("found no cache folder for this user")?;
    Ok(base.join("dungeon-generator").join(name))
}
