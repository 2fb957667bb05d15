//! The licences of other people's code in the library.

use std::collections::BTreeSet;
use std::path::Path;
use std::{fmt, fs};

use anyhow::{Context, Result};
use serde_json::Value;

use crate::workspace::{EXTENSION, Workspace};

pub const FILE: &str = "THIRD_PARTY_NOTICES.txt";

const PREFACE: &str = "\
The libraries in bin/ contain the software below, unmodified. The source code of each part is at
the address beside its name. Ship this file, and LICENSE, with a game that uses the addon.
";

/// Licence texts, each with the names of all that it covers.
#[derive(Default)]
pub struct Notices {
    sections: Vec<(Vec<String>, String)>,
}

impl Notices {
    /// Covers what is linked in on any platform, which leaves out macros and build scripts.
    pub fn of_dependencies(workspace: &Workspace) -> Result<Self> {
        let tree = ["--edges", "normal,no-proc-macro", "--target", "all", "--prefix", "none"];
        let tree = workspace.cargo("tree").args(EXTENSION).args(tree).read()?;
        let linked: BTreeSet<_> = tree.lines().filter_map(name_and_version).collect();
        let metadata = workspace.cargo("metadata").args(["--format-version", "1"]).read()?;
        let metadata: Value = serde_json::from_str(&metadata)?;

        let mut notices = Self::default();
        for package in metadata["packages"].as_array().context("cargo listed no packages")? {
            let field = |key: &str| package[key].as_str().unwrap_or_default();
            let (name, version, licence) = (field("name"), field("version"), field("license"));
            let is_ours = package["source"].is_null();
            if is_ours || !linked.contains(&(name, version)) {
                continue;
            }
            let title = format!("{name} {version} ({licence}), {}", field("repository"));
            let folder = Path::new(field("manifest_path")).with_file_name("");
            let texts = licence_texts(&folder, licence)
                .with_context(|| format!("found no licence text for {name} {version}"))?;
            texts.iter().for_each(|text| notices.add(&title, text));
        }
        notices.add(
            "Rust's standard library (MIT OR Apache-2.0), https://github.com/rust-lang/rust",
            standard_text("Apache-2.0")?,
        );
        Ok(notices)
    }

    pub fn add(&mut self, title: &str, text: &str) {
        let is_same = |known: &str| known.split_whitespace().eq(text.split_whitespace());
        match self.sections.iter_mut().find(|(_, known)| is_same(known)) {
            Some((titles, _)) => titles.push(title.to_owned()),
            None => self.sections.push((vec![title.to_owned()], text.to_owned())),
        }
    }
}

impl fmt::Display for Notices {
    fn fmt(&self, formatter: &mut fmt::Formatter) -> fmt::Result {
        let rule = "=".repeat(80);
        formatter.write_str(PREFACE)?;
        self.sections.iter().try_for_each(|(titles, text)| {
            write!(formatter, "\n{rule}\n{}\n{rule}\n\n{}\n", titles.join("\n"), text.trim_end())
        })
    }
}

/// From a line of `cargo tree`.
fn name_and_version(line: &str) -> Option<(&str, &str)> {
    let mut words = line.split(' ');
    Some((words.next()?, words.next()?.strip_prefix('v')?))
}

/// A crate's own files, which name its copyright holders. gdext's crates ship none.
fn licence_texts(folder: &Path, licence: &str) -> Result<Vec<String>> {
    let mut files = BTreeSet::new();
    for entry in fs::read_dir(folder)? {
        let entry = entry?;
        let name = entry.file_name().to_string_lossy().to_uppercase();
        let is_legal = ["LICEN", "UNLICEN", "COPY", "NOTICE"].iter().any(|s| name.starts_with(s));
        if is_legal && entry.path().is_file() {
            files.insert(entry.path());
        }
    }
    if files.is_empty() {
        return Ok(vec![standard_text(licence)?.to_owned()]);
    }
    files.iter().map(|file| Ok(fs::read_to_string(file)?)).collect()
}

fn standard_text(licence: &str) -> Result<&'static str> {
    let id = spdx::license_id(licence);
    Ok(id.with_context(|| format!("{licence:?} is not the name of one licence"))?.text())
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::mirror::tests::folder_with;

    #[test]
    fn the_notices_cover_what_is_linked_and_no_tool() -> Result<()> {
        let notices = Notices::of_dependencies(&Workspace::open()?)?.to_string();
        for part in ["\ngodot-core ", "\nglam ", "\nrand_pcg ", "Mozilla Public License"] {
            assert!(notices.contains(part), "{part}");
        }
        for part in ["\ndungeon_core ", "\ngodot-codegen ", "\nproptest ", "\nclap "] {
            assert!(!notices.contains(part), "{part}");
        }
        Ok(())
    }

    #[test]
    fn a_crates_own_texts_come_first_and_a_missing_one_is_an_error() -> Result<()> {
        let with = folder_with(&[("license-mit", "Copyright Ada"), ("README.md", "")]);
        assert_eq!(licence_texts(with.path(), "MIT")?, ["Copyright Ada"]);
        let without = folder_with(&[("README.md", "")]);
        assert!(licence_texts(without.path(), "MPL-2.0")?[0].starts_with("Mozilla"));
        assert!(licence_texts(without.path(), "").is_err());
        Ok(())
    }

    #[test]
    fn a_shared_text_is_printed_once() {
        let mut notices = Notices::default();
        notices.add("first", "Use it\nfreely.");
        notices.add("second", "  Use it freely.\n");
        let text = notices.to_string();
        assert!(text.contains("first\nsecond\n"));
        assert_eq!(text.matches("Use it").count(), 1);
    }
}
