//! `cargo xtask install`: puts the addon into a user's project.

use std::path::{self, Path};

use anyhow::{Result, ensure};

use crate::addon::{self, Profile};
use crate::mirror;
use crate::workspace::Workspace;

pub fn run(workspace: &Workspace, project: &Path) -> Result<()> {
    let project = path::absolute(project)?;
    // Before the build, which takes minutes.
    ensure!(
        project.join("project.godot").is_file(),
        "{} has no project.godot. Name the folder of a Godot project.",
        project.display()
    );
    addon::build(workspace, Profile::Release)?;
    copy_addon(&workspace.root, &project)?;
    println!("Installed the addon in {}", project.join(addon::FOLDER).display());
    Ok(())
}

fn copy_addon(checkout: &Path, project: &Path) -> Result<()> {
    let destination = project.join(addon::FOLDER);
    mirror::copy_folder(&checkout.join(addon::FOLDER), &destination)?;
    mirror::copy_file(&checkout.join("LICENSE"), &destination.join("LICENSE"))?;
    addon::register(project)
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::mirror::tests::folder_with;
    use std::fs;

    #[test]
    fn an_update_replaces_our_files_and_keeps_the_users() -> Result<()> {
        let checkout =
            folder_with(&[("LICENSE", "MIT"), ("addons/dungeon_generator/bin/lib", "new")]);
        let project = folder_with(&[
            ("addons/dungeon_generator/bin/lib", "old"),
            ("addons/dungeon_generator/my_theme.tres", "mine"),
        ]);
        copy_addon(checkout.path(), project.path())?;
        let read = |name| fs::read_to_string(project.path().join(addon::FOLDER).join(name));
        assert_eq!(read("bin/lib")?, "new");
        assert_eq!(read("my_theme.tres")?, "mine");
        assert_eq!(read("LICENSE")?, "MIT");
        assert!(project.path().join(".godot/extension_list.cfg").is_file());
        Ok(())
    }
}
