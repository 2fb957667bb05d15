//! Calls cargo for another platform. Zig links, since it needs no SDK and can aim at an old glibc.

use std::path::{Path, PathBuf};

use anyhow::{Context, Result, bail};
use xshell::{Cmd, cmd};

use crate::platform::Platform;
use crate::workspace::{self, Workspace};
use crate::{addon, python};

const TOOLS: [(&str, &str); 2] = [("cargo-zigbuild", "0.24.1"), ("ziglang", "0.17.1")];

/// That of Debian 10 and RHEL 8.
const OLDEST_GLIBC: &str = "2.28";

/// The first for arm64. Left to itself, Zig asks for a recent one.
const OLDEST_MACOS: &str = "11.0";

pub struct Cross<'a> {
    workspace: &'a Workspace,
    programs: PathBuf,
}

impl<'a> Cross<'a> {
    /// Installs all that `platforms` need, so that nothing turns out missing between long builds.
    pub fn prepare(workspace: &'a Workspace, platforms: &[Platform]) -> Result<Self> {
        add_targets(workspace, platforms.iter().map(|platform| platform.triple()))?;
        let programs = python::install(&workspace.shell, "cargo-zigbuild", &TOOLS)?;
        Ok(Self { workspace, programs })
    }

    /// `cargo SUBCOMMAND --release` for `platform`.
    pub fn cargo(&self, subcommand: &str, platform: Platform) -> Cmd<'a> {
        let zigbuild = self.programs.join("cargo-zigbuild");
        let mut target = platform.triple().to_owned();
        if platform.is_linux() {
            target = format!("{target}.{OLDEST_GLIBC}");
        }
        let command =
            cmd!(self.workspace.shell, "{zigbuild} {subcommand} --release --target {target}");
        workspace::as_from_a_terminal(command)
            .env("CARGO_ZIGBUILD_PYTHON_PATH", self.programs.join("python"))
            .env("MACOSX_DEPLOYMENT_TARGET", OLDEST_MACOS)
            // Its own folder has its own lock, so that daily builds need not wait for these.
            .env("CARGO_TARGET_DIR", self.workspace.target.join("cross"))
    }

    /// Builds the addon's library into `bin`.
    pub fn build_library(&self, platform: Platform, bin: &Path) -> Result<()> {
        let for_linker = match platform {
            Platform::LinuxX64 | Platform::LinuxArm64 => vec![],
            Platform::WindowsX64 | Platform::WindowsArm64 => {
                vec![self.workspace.root.join("rust/xtask/exports.def").display().to_string()]
            }
            Platform::MacosX64 | Platform::MacosArm64 => vec![
                format!("-Wl,-install_name,@rpath/{}", platform.library_name()),
                // Leaves room for the signature that exporting a game adds.
                "-Wl,-headerpad_max_install_names".to_owned(),
            ],
            Platform::Web => bail!("Zig cannot link for the web"),
        };
        let mut for_rustc = vec!["--".to_owned()];
        for_rustc.extend(for_linker.iter().map(|argument| format!("-Clink-arg={argument}")));
        addon::build_with(self.cargo("rustc", platform), &for_rustc, platform, bin)
    }

    /// The licence of the C runtime that Zig links into Windows libraries.
    pub fn mingw_licence(&self) -> Result<String> {
        let python = self.programs.join("python");
        let script = "import ziglang; print(ziglang.__path__[0])";
        let zig = cmd!(self.workspace.shell, "{python} -c {script}").read()?;
        Ok(self.workspace.shell.read_file(Path::new(&zig).join("lib/libc/mingw/COPYING"))?)
    }
}

/// Installs Rust's standard library for each of `triples`.
pub fn add_targets<'a>(
    workspace: &Workspace,
    triples: impl IntoIterator<Item = &'a str>,
) -> Result<()> {
    let mut missing = Vec::new();
    for triple in triples {
        if !has_std(workspace, triple)? {
            missing.push(triple);
        }
    }
    if missing.is_empty() {
        return Ok(());
    }
    let names = missing.join(", ");
    cmd!(workspace.shell, "rustup target add {missing...}").run().with_context(|| {
        format!("Rust's standard library is missing for {names}. Install it for your toolchain.")
    })
}

fn has_std(workspace: &Workspace, triple: &str) -> Result<bool> {
    let folder = cmd!(workspace.shell, "rustc --print target-libdir --target {triple}").read()?;
    Ok(Path::new(&folder).is_dir())
}
