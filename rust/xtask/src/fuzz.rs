//! `cargo xtask fuzz`: libFuzzer on the parsers of map text, map JSON, room graphs and a world's changes.

use anyhow::Result;
use xshell::cmd;

use crate::workspace::{self, Workspace};

/// Each target, with the folder of the inputs that it starts from.
const TARGETS: [(&str, &str); 4] = [
    ("map_text", "rust/fuzz/seeds"),
    ("map_json", "tests/fixtures/saves"),
    ("graph_text", "rust/fuzz/graph_seeds"),
    ("world_changes", "rust/fuzz/world_seeds"),
];

pub fn run(workspace: &Workspace, seconds: u32) -> Result<()> {
    let root = workspace::cache("cargo-fuzz")?;
    let fuzzer = root.join("bin/cargo-fuzz");
    if cmd!(workspace.shell, "{fuzzer} --version").ignore_stderr().read().is_err() {
        workspace
            .cargo("install")
            .args(["cargo-fuzz", "--locked", "--debug", "--root"])
            .arg(&root)
            .run()?;
    }
    let output = workspace.target.join("fuzz");
    for (target, seeds) in TARGETS {
        let corpus = workspace.shell.create_dir(output.join("corpus").join(target))?;
        let (time, crashes) = (
            format!("-max_total_time={seconds}"),
            format!("-artifact_prefix={}/", output.display()),
        );
        // The core has no unsafe code for a sanitizer to check, and without one a stable Rust will do.
        cmd!(
            workspace.shell,
            "{fuzzer} fuzz run --fuzz-dir rust/fuzz --target-dir {output} --sanitizer none --features link
             --codegen-units 16 {target} {corpus} {seeds} -- {time} {crashes} -max_len=8192 -verbosity=0 -print_final_stats=1"
        )
        .run()?;
    }
    Ok(())
}
