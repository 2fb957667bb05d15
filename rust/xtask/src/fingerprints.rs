//! `cargo xtask fingerprints`: checks, under emulators, that a seed gives the same dungeon on
//! other platforms.

use std::collections::BTreeSet;
use std::ffi::OsString;
use std::path::Path;
use std::{env, fs};

use anyhow::{Context, Result, bail, ensure};
use xshell::cmd;

use crate::cross::Cross;
use crate::mirror;
use crate::platform::Platform;
use crate::workspace::{self, Workspace};

pub const EMULATED: [Platform; 2] = [Platform::WindowsX64, Platform::LinuxArm64];

/// In the name of every test that compares with a golden file.
const GOLDEN_TESTS: &str = "a_seed_keeps";

/// Where Debian and Ubuntu keep arm64's C library on other machines.
const ARM64_ROOT: &str = "/usr/aarch64-linux-gnu";

pub fn run(workspace: &Workspace, platforms: &[Platform]) -> Result<()> {
    let emulators = platforms.iter().map(|&platform| emulator(workspace, platform));
    let emulators = emulators.collect::<Result<Vec<_>>>()?;
    let cross = Cross::prepare(workspace, platforms)?;
    let golden = golden_files(&workspace.root.join("rust/core"))?;
    for (&platform, emulator) in platforms.iter().zip(emulators) {
        let compared = tempfile::NamedTempFile::new()?;
        let triple = platform.triple().to_uppercase().replace('-', "_");
        let mut tests = cross
            .cargo("test", platform)
            .args(["--package", "dungeon_core", "--tests", "--", "--quiet", GOLDEN_TESTS])
            .env(format!("CARGO_TARGET_{triple}_RUNNER"), emulator)
            // Otherwise insta asks cargo, which an emulated program cannot start.
            .env("INSTA_WORKSPACE_ROOT", &workspace.root)
            .env("INSTA_UPDATE", "no")
            .env("INSTA_SNAPSHOT_REFERENCES_FILE", compared.path());
        if platform.is_windows() {
            let prefix = workspace.shell.create_dir(workspace::cache("wine")?)?;
            tests = tests.env("WINEPREFIX", prefix).env("WINEDEBUG", "-all,err+module");
            // Debian's Wine 10 aborts if this is set.
            tests = tests.env_remove("TMPDIR");
        }
        tests.run().with_context(|| format!("the golden tests did not pass for {platform}"))?;
        let skipped = not_compared(&golden, &fs::read_to_string(compared.path())?).join(", ");
        ensure!(skipped.is_empty(), "no test named *{GOLDEN_TESTS}* compared with {skipped}");
        println!("{platform}: all {} golden files match", golden.len());
    }
    Ok(())
}

/// The command that runs a program of `platform`.
fn emulator(workspace: &Workspace, platform: Platform) -> Result<OsString> {
    let shell = &workspace.shell;
    match platform {
        Platform::WindowsX64 => {
            let wine = env::var_os("WINE").unwrap_or("wine".into());
            let version = cmd!(shell, "{wine} --version").ignore_stderr().read();
            let version = version.context("Wine is missing. Install `wine`, or set WINE.")?;
            // Rust's standard library imports bcryptprimitives.dll, which Wine 8.0 lacks.
            ensure!(
                wine_major(&version) >= Some(9),
                "{version} cannot run Rust programs. Install Wine 9 or newer, or set WINE to one."
            );
            Ok(wine)
        }
        Platform::LinuxArm64 => {
            let has_qemu = cmd!(shell, "qemu-aarch64 --version").ignore_stderr().read().is_ok();
            ensure!(has_qemu, "qemu-aarch64 is missing. Install `qemu-user`.");
            ensure!(
                Path::new(ARM64_ROOT).join("lib/libc.so.6").is_file(),
                "{ARM64_ROOT} has no C library. Install `libc6-arm64-cross`."
            );
            Ok(format!("qemu-aarch64 -L {ARM64_ROOT}").into())
        }
        _ => bail!("no emulator runs {platform}. Choose {} or {}.", EMULATED[0], EMULATED[1]),
    }
}

fn wine_major(version: &str) -> Option<u32> {
    version.strip_prefix("wine-")?.split('.').next()?.parse().ok()
}

/// Their names, which insta begins with that of their test program.
fn golden_files(core: &Path) -> Result<BTreeSet<String>> {
    let files = mirror::files_in(core)?;
    let names = files.iter().filter_map(|file| file.file_name()?.to_str());
    Ok(names.filter(|name| name.ends_with(".snap")).map(str::to_owned).collect())
}

/// `compared` has a path on each line, with the emulated system's separators.
fn not_compared<'a>(golden: &'a BTreeSet<String>, compared: &str) -> Vec<&'a str> {
    let compared: BTreeSet<&str> = compared.split(['\n', '/', '\\']).collect();
    golden.iter().map(String::as_str).filter(|name| !compared.contains(name)).collect()
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_golden_file_that_no_test_read_is_noticed() {
        let golden = ["a.snap", "b.snap", "c.snap"].map(String::from).into();
        assert_eq!(not_compared(&golden, "/tests/a.snap\nZ:\\tests\\c.snap\n"), ["b.snap"]);
    }

    #[test]
    fn wine_versions_are_read_as_numbers() {
        assert_eq!(wine_major("wine-10.0 (Debian 10.0~repack-6)"), Some(10));
        assert_eq!(wine_major("not found"), None);
    }
}
