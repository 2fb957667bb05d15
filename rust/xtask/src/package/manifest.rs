//! The libraries that an addon's `.gdextension` file lists.

use std::collections::BTreeSet;
use std::fs;
use std::path::Path;

use anyhow::{Context, Result};

pub const FILE: &str = "dungeon_generator.gdextension";

pub fn library_names(addon: &Path) -> Result<BTreeSet<String>> {
    Ok(read(addon)?.lines().filter_map(library_name).map(str::to_owned).collect())
}

/// Drops the lines whose library is not in `bin/`, so that Godot reports an unsupported platform
/// as such, and not as a lost file.
pub fn list_present_libraries(addon: &Path) -> Result<()> {
    Ok(fs::write(addon.join(FILE), with_libraries_in(&read(addon)?, &addon.join("bin")))?)
}

pub fn with_libraries_in(manifest: &str, bin: &Path) -> String {
    let stays = |line: &&str| library_name(line).is_none_or(|name| bin.join(name).is_file());
    manifest.split_inclusive('\n').filter(stays).collect()
}

pub fn read(addon: &Path) -> Result<String> {
    let path = addon.join(FILE);
    fs::read_to_string(&path).with_context(|| format!("cannot read {}", path.display()))
}

fn library_name(line: &str) -> Option<&str> {
    line.split_once("= \"bin/")?.1.trim_end().strip_suffix('"')
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::mirror::tests::folder_with;

    #[test]
    fn only_absent_libraries_are_dropped() -> Result<()> {
        let [head, linux, windows, icons] = [
            "[libraries]\n\n",
            "linux.debug = \"bin/a.so\"\nlinux.release = \"bin/a.so\"\n",
            "windows.debug = \"bin/a.dll\"\n",
            "\n[icons]\n\nA = \"icons/a.svg\"\n",
        ];
        let addon =
            folder_with(&[(FILE, &[head, linux, windows, icons].concat()), ("bin/a.so", "")]);
        list_present_libraries(addon.path())?;
        assert_eq!(read(addon.path())?, [head, linux, icons].concat());
        Ok(())
    }
}
