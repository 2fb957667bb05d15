//! Builds the library for the web. Emscripten links it as a module that Godot's page can load.

use std::env;
use std::ffi::OsString;
use std::path::{Path, PathBuf};

use anyhow::{Context, Result};
use xshell::{Shell, cmd};

use crate::addon;
use crate::platform::Platform;
use crate::workspace::{self, Workspace};

const EMSCRIPTEN: &str = "4.0.9";
/// The one that conda-forge installs with Emscripten is too old for it.
const BINARYEN: &str = "121";

/// Godot's templates have no exceptions, which Rust's own standard library for this
/// target needs. So the standard library is built too, which takes unstable options.
const CARGO_OPTIONS: [&str; 2] = ["-Zbuild-std=std,panic_abort", "-Zbuild-std-features="];
const RUST_FLAGS: [&str; 3] =
    ["-Zlink-native-libraries=no", "-Zdefault-visibility=hidden", "-Clink-arg=-sSIDE_MODULE=2"];

pub struct Emscripten<'a> {
    workspace: &'a Workspace,
    environment: Vec<(&'static str, OsString)>,
}

impl<'a> Emscripten<'a> {
    /// Takes the Emscripten that is on `PATH`, or else installs one.
    pub fn prepare(workspace: &'a Workspace) -> Result<Self> {
        let shell = &workspace.shell;
        cmd!(shell, "rustup component add rust-src").run()?;
        if cmd!(shell, "emcc --version").ignore_stderr().read().is_ok() {
            return Ok(Self { workspace, environment: Vec::new() });
        }
        let programs = install(shell, "emscripten", EMSCRIPTEN)?.join("bin");
        let binaryen = install(shell, "binaryen", BINARYEN)?;
        let others = env::var_os("PATH").unwrap_or_default();
        let path = env::join_paths([programs].into_iter().chain(env::split_paths(&others)))?;
        Ok(Self {
            workspace,
            environment: vec![("PATH", path), ("EM_BINARYEN_ROOT", binaryen.into())],
        })
    }

    /// Builds the addon's library into `bin`.
    pub fn build_library(&self, bin: &Path) -> Result<()> {
        let cargo = (self.workspace.cargo("build"))
            .args(["--profile", "web", "--target", Platform::Web.triple()])
            .args(CARGO_OPTIONS)
            .envs(self.environment.clone())
            .env("RUSTC_BOOTSTRAP", "1")
            .env("CARGO_TARGET_WASM32_UNKNOWN_EMSCRIPTEN_RUSTFLAGS", RUST_FLAGS.join(" "))
            .env("CARGO_TARGET_DIR", self.workspace.target.join("cross"));
        addon::build_with(cargo, &[], Platform::Web, bin)
    }
}

/// Installs a package of conda-forge into a folder of its own, and returns that.
fn install(shell: &Shell, package: &str, version: &str) -> Result<PathBuf> {
    let folder = workspace::cache(format!("{package}-{version}"))?;
    // An interrupted install leaves the folder without this file.
    let done = folder.join("installed");
    if !done.is_file() {
        shell.remove_path(&folder)?;
        cmd!(shell, "micromamba create --yes --quiet --prefix {folder} --channel conda-forge {package}={version}")
            .run()
            .with_context(|| {
                format!(
                    "the web build needs Emscripten {EMSCRIPTEN}. Put its emcc on PATH, or install \
                     micromamba, with which this command installs it."
                )
            })?;
        shell.write_file(done, "")?;
    }
    Ok(folder)
}
