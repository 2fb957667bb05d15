//! `cargo xtask fingerprints`: checks, under emulators, that a seed gives the same dungeon on
//! other platforms.

use std::collections::BTreeSet;
use std::ffi::OsString;
use std::path::Path;
use std::{env, fs};

use anyhow::{Context, Result, bail, ensure};
use xshell::{Cmd, cmd};

use crate::cross::{self, Cross};
use crate::mirror;
use crate::platform::Platform;
use crate::workspace::{self, Workspace};

pub const EMULATED: [Platform; 3] = [Platform::WindowsX64, Platform::LinuxArm64, Platform::Web];

/// In the name of every test that compares with a golden file.
const GOLDEN_TESTS: &str = "a_seed_keeps";

/// The same WebAssembly as the web library's, with a way to read the golden files under Node.
const WASI: &str = "wasm32-wasip1";

/// Where Debian and Ubuntu keep arm64's C library on other machines.
const ARM64_ROOT: &str = "/usr/aarch64-linux-gnu";

pub fn run(workspace: &Workspace, platforms: &[Platform]) -> Result<()> {
    let emulators = platforms.iter().map(|&platform| emulator(workspace, platform));
    let emulators = emulators.collect::<Result<Vec<_>>>()?;
    let golden = golden_files(&workspace.root.join("rust/core"))?;
    for (&platform, emulator) in platforms.iter().zip(emulators) {
        let compared = tempfile::NamedTempFile::new()?;
        let (cargo, triple) = cargo_test(workspace, platform)?;
        let triple = triple.to_uppercase().replace('-', "_");
        let mut tests = cargo
            .args(test_programs(&golden).into_iter().flat_map(|name| ["--test", name]))
            .args(["--package", "dungeon_core", "--", "--quiet", GOLDEN_TESTS])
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

/// `cargo test` for `platform`, and the target that it builds for.
fn cargo_test(workspace: &Workspace, platform: Platform) -> Result<(Cmd<'_>, &'static str)> {
    if platform != Platform::Web {
        return Ok((
            Cross::prepare(workspace, &[platform])?.cargo("test", platform),
            platform.triple(),
        ));
    }
    cross::add_targets(workspace, [WASI])?;
    // Unlike a release build, this one stops at a sum that overflows a 32-bit `usize`.
    Ok((workspace.cargo("test").args(["--target", WASI]), WASI))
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
        Platform::Web => {
            let has_node = cmd!(shell, "node --version").ignore_stderr().read().is_ok();
            ensure!(has_node, "Node is missing. Install Node 20 or newer.");
            // Cargo splits this at spaces, and runs it in the core's folder.
            Ok("node --no-warnings ../xtask/run_wasi.mjs".into())
        }
        _ => bail!(
            "no emulator runs {platform}. Choose {}.",
            EMULATED.map(|it| it.to_string()).join(" or ")
        ),
    }
}

fn wine_major(version: &str) -> Option<u32> {
    version.strip_prefix("wine-")?.split('.').next()?.parse().ok()
}

/// Their names, which insta begins with that of their test program.
fn golden_files(core: &Path) -> Result<BTreeSet<String>> {
    let files = mirror::files_in(core)?;
    let names = files.iter().filter_map(|file| file.file_name()?.to_str());
    // Those of refusals hold error messages, and no map.
    Ok(names
        .filter(|name| name.ends_with(".snap") && !name.contains("__refusals__"))
        .map(str::to_owned)
        .collect())
}

fn test_programs(golden: &BTreeSet<String>) -> BTreeSet<&str> {
    golden.iter().filter_map(|name| name.split("__").next()).collect()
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
    fn only_programs_with_a_golden_file_are_built() {
        let golden = ["room_grid__a.snap", "room_grid__b.snap", "graph__shapes__a.snap"];
        let golden = golden.map(String::from).into();
        assert_eq!(test_programs(&golden), ["graph", "room_grid"].into());
    }

    #[test]
    fn wine_versions_are_read_as_numbers() {
        assert_eq!(wine_major("wine-10.0 (Debian 10.0~repack-6)"), Some(10));
        assert_eq!(wine_major("not found"), None);
    }
}
