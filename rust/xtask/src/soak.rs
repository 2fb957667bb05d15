//! `cargo xtask soak`: the contract test, for as many random requests as one likes.

use std::process::Command;
use std::sync::atomic::{AtomicU64, Ordering};
use std::thread;

use anyhow::{Context, Result, bail};

use crate::workspace::Workspace;

const CONTRACT: [&str; 6] =
    ["--profile", "soak", "--package", "dungeon_core", "--test", "contract"];

/// Each batch has a seed of its own, so that a failure is quick to repeat.
const BATCH: u64 = 5000;

pub fn run(workspace: &Workspace, requests: u64, first_seed: u64) -> Result<()> {
    workspace.cargo("test").args(CONTRACT).arg("--no-run").run()?;
    let next = AtomicU64::new(0);
    let cores = thread::available_parallelism()?.get();
    let commands = (0..cores).map(|_| {
        let test = ["--quiet", "--", "--nocapture", "--exact", "every_layout_keeps_the_promises"];
        Command::from(workspace.cargo("test").args(CONTRACT).args(test))
    });
    let work = |mut command: Command| -> Result<u64> {
        let mut maps = 0;
        loop {
            let done = next.fetch_add(BATCH, Ordering::Relaxed);
            if done >= requests {
                return Ok(maps);
            }
            let batch =
                run_batch(&mut command, first_seed + done / BATCH, BATCH.min(requests - done));
            maps += batch.inspect_err(|_| next.store(requests, Ordering::Relaxed))?;
        }
    };
    let maps: Result<u64> = thread::scope(|scope| {
        let threads: Vec<_> = commands.map(|command| scope.spawn(|| work(command))).collect();
        threads.into_iter().map(|thread| thread.join().expect("a batch does not panic")).sum()
    });
    println!(
        "{requests} requests gave {} maps, bare and populated, that keep every promise.",
        maps?
    );
    Ok(())
}

/// Returns how many requests were not refused.
fn run_batch(command: &mut Command, seed: u64, cases: u64) -> Result<u64> {
    command.env("PROPTEST_RNG_SEED", seed.to_string()).env("PROPTEST_CASES", cases.to_string());
    let output = command.output()?;
    let report = String::from_utf8_lossy(&output.stdout);
    if !output.status.success() {
        eprintln!("{report}{}", String::from_utf8_lossy(&output.stderr));
        bail!("a promise was broken. To repeat it: cargo xtask soak {cases} --seed {seed}");
    }
    let line = report.lines().find(|line| line.contains(" maps from "));
    let maps = line.and_then(|line| line.split(' ').next()?.parse().ok());
    eprintln!("seed {seed}: {}", line.unwrap_or_default());
    maps.context("the contract test did not report its maps")
}
