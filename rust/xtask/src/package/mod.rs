//! `cargo xtask package`: the addon as users get it, in one zip.

mod archive;
mod export_presets;
pub mod manifest;
mod notices;
pub mod trial;
pub mod web_trial;

use std::fs;
use std::path::{Path, PathBuf};

use anyhow::{Context, Result, ensure};

use self::notices::Notices;
use crate::addon::{self, Profile};
use crate::cross::Cross;
use crate::emscripten::Emscripten;
use crate::mirror;
use crate::platform::Platform;
use crate::workspace::Workspace;

/// Where a package's libraries come from.
pub enum Libraries {
    /// Built for this machine, with its own linker.
    Native(Profile),
    Cross(Vec<Platform>),
    /// A folder of libraries that were built elsewhere.
    Prebuilt(PathBuf),
}

/// Returns the zip's path.
pub fn run(workspace: &Workspace, libraries: &Libraries) -> Result<PathBuf> {
    let folder = workspace.target.join("package");
    // An earlier run's zip must not pass for this one's. Other files may be the user's libraries.
    for file in workspace.shell.read_dir(workspace.shell.create_dir(&folder)?)? {
        if file.extension().is_some_and(|end| end == "zip") {
            workspace.shell.remove_path(file)?;
        }
    }
    write(workspace, libraries, &folder)
}

fn write(workspace: &Workspace, libraries: &Libraries, folder: &Path) -> Result<PathBuf> {
    let staged = tempfile::tempdir()?;
    // The Asset Library drops an archive's outermost folder, which must not be `addons`.
    let name = concat!("dungeon_generator-", env!("CARGO_PKG_VERSION"));
    stage(workspace, libraries, &staged.path().join(name).join(addon::FOLDER))?;
    let zip = folder.join(format!("{name}.zip"));
    archive::write(staged.path(), &zip)
        .with_context(|| format!("cannot write {}", zip.display()))?;
    Ok(zip)
}

/// Fills an empty folder with the addon as it is shipped.
pub fn stage(workspace: &Workspace, libraries: &Libraries, addon: &Path) -> Result<()> {
    let mut notices = Notices::of_dependencies(workspace)?;
    let bin = addon.join("bin");
    match libraries {
        Libraries::Native(profile) => addon::build_native(workspace, *profile, &bin)?,
        Libraries::Cross(platforms) => cross_build(workspace, platforms, &bin, &mut notices)?,
        Libraries::Prebuilt(folder) => copy_prebuilt(&workspace.root, folder, &bin)?,
    }
    copy_sources(&workspace.root, addon)?;
    fs::write(addon.join(notices::FILE), notices.to_string())?;
    manifest::list_present_libraries(addon)
}

fn cross_build(
    workspace: &Workspace,
    platforms: &[Platform],
    bin: &Path,
    notices: &mut Notices,
) -> Result<()> {
    let (web, native): (Vec<_>, Vec<_>) = platforms.iter().partition(|&&it| it == Platform::Web);
    let emscripten = (!web.is_empty()).then(|| Emscripten::prepare(workspace)).transpose()?;
    if !native.is_empty() {
        let cross = Cross::prepare(workspace, &native)?;
        for &platform in &native {
            eprintln!("Building for {platform}");
            cross.build_library(platform, bin)?;
        }
        if native.iter().any(|platform| platform.is_windows()) {
            notices.add("The MinGW-w64 runtime (Windows only)", &cross.mingw_licence()?);
        }
    }
    emscripten.map_or(Ok(()), |emscripten| {
        eprintln!("Building for {}", Platform::Web);
        emscripten.build_library(bin)
    })
}

fn copy_prebuilt(checkout: &Path, folder: &Path, bin: &Path) -> Result<()> {
    let known = manifest::library_names(&checkout.join(addon::FOLDER))?;
    let files = mirror::files_in(folder)?;
    ensure!(!files.is_empty(), "{} holds no library", folder.display());
    for file in files {
        ensure!(
            known.iter().any(|name| file == Path::new(name)),
            "{} is not one of the addon's libraries: {}",
            folder.join(file).display(),
            Vec::from_iter(known).join(", ")
        );
        mirror::copy_file(&folder.join(&file), &bin.join(&file))?;
    }
    Ok(())
}

fn copy_sources(checkout: &Path, addon: &Path) -> Result<()> {
    let original = checkout.join(addon::FOLDER);
    // The checkout's bin/ holds whatever was last built for development.
    for file in mirror::files_in(&original)?.iter().filter(|file| !file.starts_with("bin")) {
        mirror::copy_file(&original.join(file), &addon.join(file))?;
    }
    mirror::copy_file(&checkout.join("LICENSE"), &addon.join("LICENSE"))
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::mirror::tests::folder_with;

    #[test]
    fn the_sources_bring_the_licence_and_no_development_library() -> Result<()> {
        let checkout = folder_with(&[
            ("LICENSE", ""),
            ("addons/dungeon_generator/bin/debug.so", ""),
            ("addons/dungeon_generator/art/bin.tres", ""),
        ]);
        let addon = tempfile::tempdir()?;
        copy_sources(checkout.path(), addon.path())?;
        assert_eq!(mirror::files_in(addon.path())?, ["LICENSE", "art/bin.tres"].map(PathBuf::from));
        Ok(())
    }

    #[test]
    fn prebuilt_libraries_must_exist_and_have_the_names_that_godot_looks_for() -> Result<()> {
        let checkout = folder_with(&[(
            "addons/dungeon_generator/dungeon_generator.gdextension",
            "linux.debug = \"bin/a.so\"\nwindows.debug = \"bin/a.dll\"\n",
        )]);
        let bin = tempfile::tempdir()?;
        let copy = |files| copy_prebuilt(checkout.path(), folder_with(files).path(), bin.path());
        assert!(copy(&[]).unwrap_err().to_string().ends_with("holds no library"));
        let error = copy(&[("liba.so", "")]).unwrap_err().to_string();
        assert!(error.ends_with("liba.so is not one of the addon's libraries: a.dll, a.so"));
        copy(&[("a.dll", "")])?;
        assert_eq!(mirror::files_in(bin.path())?, [Path::new("a.dll")]);
        Ok(())
    }
}
