//! Chooses which Godot to run: `GODOT`, else one on `PATH`, else one that we install.

use std::path::{self, Path, PathBuf};
use std::{env, fs};

use anyhow::{Context, Result, ensure};
use xshell::{Shell, cmd};

use super::release::{self, Release};
use crate::workspace::{self, Workspace};

/// The oldest version that loads the extension.
const OLDEST: (u32, u32) = (4, 4);

pub fn program(workspace: &Workspace) -> Result<PathBuf> {
    let shell = &workspace.shell;
    if let Some(chosen) = env::var_os("GODOT").filter(|value| !value.is_empty()) {
        let mut chosen = PathBuf::from(chosen);
        // A bare name is for PATH to resolve.
        if chosen.components().count() > 1 {
            chosen = path::absolute(chosen)?;
        }
        check_version(shell, &chosen)
            .context("GODOT names no usable Godot. Correct it or unset it.")?;
        return Ok(chosen);
    }
    let mut on_path = ["godot", "godot4"].into_iter().map(PathBuf::from);
    if let Some(found) = on_path.find(|name| check_version(shell, name).is_ok()) {
        return Ok(found);
    }
    install(workspace).context("cannot install Godot. Set GODOT to a Godot of your own.")
}

fn install(workspace: &Workspace) -> Result<PathBuf> {
    let official = || {
        let folder = workspace::cache(format!("godot-{}", release::VERSION))?;
        Release::official(env::consts::OS, env::consts::ARCH)?.install(&folder)
    };
    if !is_debian() {
        return official();
    }
    let installer = workspace.root.join("tools/install-godot");
    let debian = || {
        let program = PathBuf::from(cmd!(workspace.shell, "bash {installer}").read()?);
        let version = parse_version(&cmd!(workspace.shell, "{program} --version").read()?);
        Ok((program, version))
    };
    choose(debian(), official)
}

pub fn emulated_arm64(workspace: &Workspace) -> Result<PathBuf> {
    let (shell, installer) = (&workspace.shell, workspace.root.join("tools/install-godot"));
    let has_qemu = cmd!(shell, "qemu-aarch64 --version").ignore_stderr().read().is_ok();
    ensure!(is_debian() && has_qemu, "Godot for arm64 needs Debian with the package `qemu-user`.");
    Ok(cmd!(shell, "bash {installer}").env("GODOT_EMULATE", "arm64").read()?.into())
}

/// Debian's testing suite may move to another version of Godot, or drop it. Its Godot comes with
/// export templates, so it is the first choice while it has the version that the tests are made for.
fn choose(
    debian: Result<(PathBuf, Option<(u32, u32)>)>,
    official: impl FnOnce() -> Result<PathBuf>,
) -> Result<PathBuf> {
    match debian {
        Ok((program, version)) if version == parse_version(release::VERSION) => Ok(program),
        Ok((program, version)) if version >= Some(OLDEST) => official().or_else(|error| {
            eprintln!("Using Debian's Godot, which is not {}: {error}", release::VERSION);
            Ok(program)
        }),
        Ok(_) => official(),
        Err(error) => official().with_context(|| format!("Debian's Godot failed too: {error}")),
    }
}

fn is_debian() -> bool {
    fs::read_to_string("/etc/os-release")
        .is_ok_and(|text| text.lines().any(|line| line == "ID=debian"))
}

fn check_version(shell: &Shell, program: &Path) -> Result<()> {
    // Godot 3 prints its version and then fails.
    let output = cmd!(shell, "{program} --version").ignore_status().ignore_stderr().read()?;
    let (major, minor) = OLDEST;
    ensure!(
        parse_version(&output) >= Some(OLDEST),
        "{} gives its version as {output:?}, and the addon needs {major}.{minor} or newer",
        program.display()
    );
    Ok(())
}

/// Launchers may print lines of their own first.
fn parse_version(output: &str) -> Option<(u32, u32)> {
    output.lines().find_map(|line| {
        let mut parts = line.split('.');
        Some((parts.next()?.parse().ok()?, parts.next()?.parse().ok()?))
    })
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_official_godot_stands_in_for_a_missing_or_another_debian_version() {
        let chosen = |debian: Option<(u32, u32)>, has_official: bool| {
            let debian = debian.map(|version| ("debian".into(), Some(version))).context("no apt");
            let program = choose(debian, || has_official.then(|| "official".into()).context("404"));
            program.map_or_else(|error| format!("{error:#}"), |it| it.display().to_string())
        };
        assert_eq!(chosen(parse_version(release::VERSION), true), "debian");
        assert_eq!(chosen(Some((4, 99)), true), "official");
        assert_eq!(chosen(Some((4, 99)), false), "debian");
        assert_eq!(chosen(Some((3, 6)), false), "404");
        assert_eq!(chosen(None, true), "official");
        assert_eq!(chosen(None, false), "Debian's Godot failed too: no apt: 404");
    }

    #[test]
    fn versions_are_read_as_numbers() {
        assert_eq!(parse_version("4.4.stable.official.4c311cbee"), Some((4, 4)));
        assert_eq!(parse_version("Starting.\n4.10.1.stable.mono"), Some((4, 10)));
        assert_eq!(parse_version("command not found"), None);
    }
}
