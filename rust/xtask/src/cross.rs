//! Calls cargo for another platform. Zig links, since it needs no SDK and can aim at an old glibc.

use std::env;
use std::path::{self, Path, PathBuf};

use anyhow::{Context, Result, ensure};
use xshell::{Cmd, cmd};

use crate::platform::Platform;
use crate::python;
use crate::workspace::{self, Workspace};

const TOOLS: [(&str, &str); 2] = [("cargo-zigbuild", "0.24.1"), ("ziglang", "0.17.1")];

/// That of Debian 10 and RHEL 8.
const OLDEST_GLIBC: &str = "2.28";

/// Names the `library` folder of Rust's sources, for toolchains that cannot add a target.
const STD_SOURCE: &str = "RUST_STD_SOURCE";

pub struct Cross<'a> {
    workspace: &'a Workspace,
    programs: PathBuf,
    std_source: Option<PathBuf>,
}

impl<'a> Cross<'a> {
    /// Installs all that `platforms` need, so that nothing turns out missing between long builds.
    pub fn prepare(workspace: &'a Workspace, platforms: &[Platform]) -> Result<Self> {
        let std_source = env::var_os(STD_SOURCE).filter(|value| !value.is_empty());
        let std_source = std_source.map(path::absolute).transpose()?;
        match &std_source {
            Some(folder) => ensure!(
                folder.join("std/Cargo.toml").is_file(),
                "{STD_SOURCE} is {}, which has no std/. Name the `library` folder of rust-src.",
                folder.display()
            ),
            None => add_targets(workspace, platforms)?,
        }
        let programs = python::install(&workspace.shell, "cargo-zigbuild", &TOOLS)?;
        Ok(Self { workspace, programs, std_source })
    }

    /// `cargo SUBCOMMAND --release` for `platform`.
    pub fn cargo(&self, subcommand: &str, platform: Platform) -> Result<Cmd<'a>> {
        let zigbuild = self.programs.join("cargo-zigbuild");
        let mut target = platform.triple().to_owned();
        if platform.is_linux() {
            target = format!("{target}.{OLDEST_GLIBC}");
        }
        let command =
            cmd!(self.workspace.shell, "{zigbuild} {subcommand} --release --target {target}");
        let mut command = workspace::as_from_a_terminal(command)
            .env("CARGO_ZIGBUILD_PYTHON_PATH", self.programs.join("python"))
            // Build scripts watch the variables set here, so a folder shared with native builds
            // would have each kind rebuild the other's gdext.
            .env("CARGO_TARGET_DIR", self.workspace.target.join("cross"));
        if let Some(source) = &self.std_source {
            command =
                command.env("RUSTC_BOOTSTRAP", "1").env("__CARGO_TESTS_ONLY_SRC_ROOT", source);
            if !has_std(self.workspace, platform)? {
                command = command.arg("-Zbuild-std");
            }
        }
        Ok(command)
    }

    /// The licence of the C runtime that Zig links into Windows libraries.
    pub fn mingw_licence(&self) -> Result<String> {
        let python = self.programs.join("python");
        let script = "import ziglang; print(ziglang.__path__[0])";
        let zig = cmd!(self.workspace.shell, "{python} -c {script}").read()?;
        Ok(self.workspace.shell.read_file(Path::new(&zig).join("lib/libc/mingw/COPYING"))?)
    }
}

fn add_targets(workspace: &Workspace, platforms: &[Platform]) -> Result<()> {
    let mut missing = Vec::new();
    for &platform in platforms {
        if !has_std(workspace, platform)? {
            missing.push(platform.triple());
        }
    }
    if missing.is_empty() {
        return Ok(());
    }
    let names = missing.join(", ");
    cmd!(workspace.shell, "rustup target add {missing...}").run().with_context(|| {
        format!(
            "Rust's standard library is missing for {names}. Install it, or set {STD_SOURCE} to \
             the `library` folder of rust-src at your compiler's version, to have it built."
        )
    })
}

fn has_std(workspace: &Workspace, platform: Platform) -> Result<bool> {
    let triple = platform.triple();
    let folder = cmd!(workspace.shell, "rustc --print target-libdir --target {triple}").read()?;
    Ok(Path::new(&folder).is_dir())
}
