//! Copies files into projects that a running Godot may have open.
//!
//! Links would be simpler, but Windows grants them to few users.

use std::fs;
use std::path::{Path, PathBuf};

use anyhow::{Context, Result};
use walkdir::WalkDir;

/// Copies a file unless it is already there, which spares Godot a reimport or a reload.
pub fn copy_file(from: &Path, to: &Path) -> Result<()> {
    let copy = || -> Result<()> {
        let content = fs::read(from)?;
        if fs::read(to).is_ok_and(|present| present == content) {
            return Ok(());
        }
        let folder = to.parent().context("the destination has no folder")?;
        fs::create_dir_all(folder)?;
        // Writing into a loaded library crashes the process that maps it; a rename leaves that
        // process the old file.
        let staged = tempfile::NamedTempFile::new_in(folder)?.into_temp_path();
        fs::copy(from, &staged)?;
        Ok(staged.persist(to)?)
    };
    copy().with_context(|| format!("cannot copy {} to {}", from.display(), to.display()))
}

/// Copies every file of `from` into `to`, and deletes nothing.
pub fn copy_folder(from: &Path, to: &Path) -> Result<()> {
    files_in(from)?.iter().try_for_each(|file| copy_file(&from.join(file), &to.join(file)))
}

/// Makes `to` a copy of `from`, but for the notes that Godot keeps beside files that remain.
pub fn mirror_folder(from: &Path, to: &Path) -> Result<()> {
    fs::create_dir_all(to)?;
    for file in files_in(to)? {
        let original = from.join(&file);
        let is_note = file.extension().is_some_and(|end| end == "import" || end == "uid");
        let is_wanted = original.is_file() || (is_note && original.with_extension("").is_file());
        // A running editor on Windows loads a copy of the library, whose name begins with a tilde.
        let is_in_use =
            file.file_name().is_some_and(|name| name.to_string_lossy().starts_with('~'));
        if !is_wanted && !is_in_use {
            fs::remove_file(to.join(file))?;
        }
    }
    copy_folder(from, to)
}

/// The files under `folder`, relative to it.
pub fn files_in(folder: &Path) -> Result<Vec<PathBuf>> {
    let mut files = Vec::new();
    for entry in WalkDir::new(folder).sort_by_file_name() {
        let entry = entry?;
        if !entry.file_type().is_dir() {
            files.push(entry.path().strip_prefix(folder)?.to_owned());
        }
    }
    Ok(files)
}

#[cfg(test)]
pub mod tests {
    use super::*;
    use tempfile::TempDir;

    pub fn folder_with(files: &[(&str, &str)]) -> TempDir {
        let folder = tempfile::tempdir().unwrap();
        for (name, content) in files {
            let path = folder.path().join(name);
            fs::create_dir_all(path.parent().unwrap()).unwrap();
            fs::write(path, content).unwrap();
        }
        folder
    }

    #[test]
    fn a_mirror_drops_stale_files_and_keeps_godots_notes_on_the_others() -> Result<()> {
        let from = folder_with(&[("art/a.png", "new")]);
        let to = folder_with(&[
            ("art/a.png", "old"),
            ("art/a.png.import", ""),
            ("gone.gd", ""),
            ("gone.gd.uid", ""),
        ]);
        mirror_folder(from.path(), to.path())?;
        assert_eq!(files_in(to.path())?, ["art/a.png", "art/a.png.import"].map(PathBuf::from));
        assert_eq!(fs::read_to_string(to.path().join("art/a.png"))?, "new");
        Ok(())
    }

    #[test]
    fn a_mirror_keeps_the_library_that_a_windows_editor_holds() -> Result<()> {
        let (from, to) = (folder_with(&[]), folder_with(&[("bin/~a.dll", ""), ("bin/a.dll", "")]));
        mirror_folder(from.path(), to.path())?;
        assert_eq!(files_in(to.path())?, [Path::new("bin/~a.dll")]);
        Ok(())
    }

    #[test]
    fn a_file_is_replaced_and_not_written_into() -> Result<()> {
        let folder = folder_with(&[("built", "new"), ("library", "old")]);
        let path = |name| folder.path().join(name);
        fs::hard_link(path("library"), path("loaded"))?;
        copy_file(&path("built"), &path("library"))?;
        assert_eq!(fs::read_to_string(path("library"))?, "new");
        assert_eq!(fs::read_to_string(path("loaded"))?, "old");
        Ok(())
    }

    #[test]
    fn an_equal_file_is_left_alone() -> Result<()> {
        let folder = folder_with(&[("a", "same"), ("b", "same")]);
        let copy = folder.path().join("b");
        let long_ago = std::time::UNIX_EPOCH + std::time::Duration::from_secs(1_000_000_000);
        fs::File::options().write(true).open(&copy)?.set_modified(long_ago)?;
        copy_file(&folder.path().join("a"), &copy)?;
        assert_eq!(fs::metadata(copy)?.modified()?, long_ago);
        Ok(())
    }
}
