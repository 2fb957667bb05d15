//! `cargo xtask install`: puts the addon into a user's project.

use std::fs;
use std::path::{self, Path};

use anyhow::{Result, ensure};

use crate::addon::{self, Profile};
use crate::package::{self, Libraries, manifest};
use crate::platform::Platform;
use crate::workspace::Workspace;
use crate::{cross, mirror};

pub fn run(workspace: &Workspace, project: &Path) -> Result<()> {
    let project = path::absolute(project)?;
    // Before the build, which takes minutes.
    ensure!(
        project.join("project.godot").is_file(),
        "{} has no project.godot. Name the folder of a Godot project.",
        project.display()
    );
    let staged = tempfile::tempdir()?;
    if let Some(other) = Platform::host()?.exported_with() {
        cross::add_targets(workspace, [other.triple()])?;
        let cargo = workspace.cargo("build").args(["--release", "--target", other.triple()]);
        addon::build_with(cargo, &[], other, &staged.path().join("bin"))?;
    }
    package::stage(workspace, &Libraries::Native(Profile::Release), staged.path())?;
    copy_addon(staged.path(), &manifest::read(&workspace.root.join(addon::FOLDER))?, &project)?;
    println!("Installed the addon in {}", project.join(addon::FOLDER).display());
    println!("If the project is open in the editor, restart the editor.");
    Ok(())
}

/// `full_manifest` lists every platform's library.
fn copy_addon(staged: &Path, full_manifest: &str, project: &Path) -> Result<()> {
    let destination = project.join(addon::FOLDER);
    let bin = destination.join("bin");
    mirror::copy_folder(&staged.join("bin"), &bin)?;
    // The project may hold other platforms' libraries, from a zip or from a teammate's install.
    fs::write(staged.join(manifest::FILE), manifest::with_libraries_in(full_manifest, &bin))?;
    mirror::copy_folder(staged, &destination)?;
    addon::register(project)
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::mirror::tests::folder_with;

    #[test]
    fn an_update_replaces_our_files_and_keeps_the_users() -> Result<()> {
        let staged = folder_with(&[("LICENSE", "MIT"), ("bin/a.so", "new")]);
        let project = folder_with(&[
            ("addons/dungeon_generator/bin/a.so", "old"),
            ("addons/dungeon_generator/bin/a.dll", "a teammate's"),
            ("addons/dungeon_generator/my_theme.tres", "mine"),
        ]);
        let present = "linux = \"bin/a.so\"\nwindows = \"bin/a.dll\"\n";
        copy_addon(staged.path(), &format!("{present}macos = \"bin/a.dylib\"\n"), project.path())?;
        let read = |name| fs::read_to_string(project.path().join(addon::FOLDER).join(name));
        assert_eq!(read("bin/a.so")?, "new");
        assert_eq!(read("my_theme.tres")?, "mine");
        assert_eq!(read("LICENSE")?, "MIT");
        assert_eq!(read(manifest::FILE)?, present);
        assert!(project.path().join(".godot/extension_list.cfg").is_file());
        Ok(())
    }
}
