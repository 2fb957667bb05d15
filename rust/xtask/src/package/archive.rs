//! Zips a folder, and unzips it as Godot's Asset Library does.

use std::fs::{self, File};
use std::io;
use std::path::Path;

use anyhow::{Context, Result};
use zip::read::root_dir_common_filter;
use zip::write::SimpleFileOptions;
use zip::{ZipArchive, ZipWriter};

use crate::mirror;

/// Entries are sorted and undated, so equal files give an equal zip.
pub fn write(folder: &Path, zip: &Path) -> Result<()> {
    fs::create_dir_all(zip.parent().context("the zip has no folder")?)?;
    let mut writer = ZipWriter::new(File::create(zip)?);
    for file in mirror::files_in(folder)? {
        writer.start_file_from_path(&file, SimpleFileOptions::DEFAULT)?;
        io::copy(&mut File::open(folder.join(file))?, &mut writer)?;
    }
    writer.finish()?;
    Ok(())
}

/// Leaves out the outermost folder.
pub fn extract(zip: &Path, project: &Path) -> Result<()> {
    let mut archive = ZipArchive::new(File::open(zip)?)?;
    Ok(archive.extract_unwrapped_root_dir(project, root_dir_common_filter)?)
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::mirror::tests::folder_with;

    #[test]
    fn a_zip_is_compressed_and_unpacks_without_its_outermost_folder() -> Result<()> {
        let content = "dungeon".repeat(1000);
        let folder = folder_with(&[("name-1.0/addons/name/a.txt", &content)]);
        let scratch = tempfile::tempdir()?;
        let (zip, project) = (scratch.path().join("new/a.zip"), scratch.path().join("project"));
        write(folder.path(), &zip)?;
        assert!(fs::metadata(&zip)?.len() < 1000);
        extract(&zip, &project)?;
        assert_eq!(fs::read_to_string(project.join("addons/name/a.txt"))?, content);
        Ok(())
    }
}
