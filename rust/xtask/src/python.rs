//! Installs tools from PyPI, each in a virtual environment of its own.

use std::path::PathBuf;

use anyhow::{Context, Result};
use xshell::{Shell, cmd};

use crate::workspace;

/// Installs `packages`, as names and versions, unless `program` already runs. Returns the folder
/// of their programs.
pub fn install(shell: &Shell, program: &str, packages: &[(&str, &str)]) -> Result<PathBuf> {
    let (name, version) = packages.first().context("no package was named")?;
    let venv = workspace::cache(format!("{name}-{version}"))?;
    let (python, programs) = if cfg!(windows) {
        ("python", venv.join("Scripts"))
    } else {
        ("python3", venv.join("bin"))
    };
    // Running it also notices an interrupted install, and a Python that has since been removed.
    let installed = programs.join(program);
    if cmd!(shell, "{installed} --version").ignore_stderr().read().is_err() {
        cmd!(shell, "{python} -m venv --clear {venv}").run().with_context(|| {
            format!("{program} needs Python 3 with its venv module (on Debian, python3-venv)")
        })?;
        let pip = programs.join("pip");
        let pinned = packages.iter().map(|(name, version)| format!("{name}=={version}"));
        cmd!(shell, "{pip} install --quiet --disable-pip-version-check {pinned...}").run()?;
    }
    Ok(programs)
}
