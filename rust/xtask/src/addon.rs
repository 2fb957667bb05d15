//! Builds the addon's library, and makes a project load it.

use std::fs;
use std::io::ErrorKind;
use std::path::{Path, PathBuf};

use anyhow::{Context, Result};
use serde_json::Value;
use xshell::Cmd;

use crate::mirror;
use crate::platform::Platform;
use crate::workspace::{EXTENSION, Workspace};

/// The addon's place in the checkout, and in every project that uses it.
pub const FOLDER: &str = "addons/dungeon_generator";

#[derive(Clone, Copy, PartialEq)]
pub enum Profile {
    Debug,
    Release,
}

/// Builds the library into the addon's `bin/`.
///
/// Both profiles go to one file, because the editor always loads the library listed for debug
/// builds, and benchmarks and users want the optimised one there.
pub fn build(workspace: &Workspace, profile: Profile) -> Result<()> {
    build_native(workspace, profile, &workspace.root.join(FOLDER).join("bin"))
}

/// Builds this machine's library into `bin`.
pub fn build_native(workspace: &Workspace, profile: Profile, bin: &Path) -> Result<()> {
    let release = (profile == Profile::Release).then_some("--release");
    build_with(workspace.cargo("build").args(release), &[], Platform::host()?, bin)
}

/// Runs a cargo command that builds for `platform`, and copies the library into `bin`.
pub fn build_with(
    cargo: Cmd,
    last_arguments: &[String],
    platform: Platform,
    bin: &Path,
) -> Result<()> {
    let messages = cargo
        .args(EXTENSION)
        .arg("--message-format=json-render-diagnostics")
        .args(last_arguments)
        .read()?;
    let library = built_library(&messages, platform).context("cargo built no dynamic library")?;
    mirror::copy_file(&library, &bin.join(platform.library_name()))
}

fn built_library(cargo_messages: &str, platform: Platform) -> Option<PathBuf> {
    let artifact = cargo_messages
        .lines()
        .filter_map(|line| serde_json::from_str::<Value>(line).ok())
        .rfind(|message| message["target"]["name"] == "dungeon_generator")?;
    let mut files = artifact["filenames"].as_array()?.iter().filter_map(Value::as_str);
    files.find(|file| file.ends_with(platform.library_extension())).map(PathBuf::from)
}

/// Adds the extension to those that `project` loads at start-up.
///
/// Godot would find it by itself, but the headless import that does so aborts.
pub fn register(project: &Path) -> Result<()> {
    let entry = format!("res://{FOLDER}/dungeon_generator.gdextension");
    let folder = project.join(".godot");
    let path = folder.join("extension_list.cfg");
    let list = match fs::read_to_string(&path) {
        Err(error) if error.kind() == ErrorKind::NotFound => String::new(),
        read => read.with_context(|| format!("cannot read {}", path.display()))?,
    };
    if list.lines().any(|line| line == entry) {
        return Ok(());
    }
    let lines: Vec<&str> = list.lines().chain([entry.as_str()]).collect();
    fs::create_dir_all(folder)
        .and_then(|()| fs::write(&path, lines.join("\n") + "\n"))
        .with_context(|| format!("cannot write {}", path.display()))
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn registering_keeps_other_extensions_and_adds_ours_once() -> Result<()> {
        let project = tempfile::tempdir()?;
        let list = project.path().join(".godot/extension_list.cfg");
        fs::create_dir(project.path().join(".godot"))?;
        fs::write(&list, "res://other.gdextension")?;
        register(project.path())?;
        register(project.path())?;
        assert_eq!(
            fs::read_to_string(list)?,
            "res://other.gdextension\nres://addons/dungeon_generator/dungeon_generator.gdextension\n"
        );
        Ok(())
    }
}
