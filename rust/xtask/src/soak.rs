//! `cargo xtask soak`: the contract test, for as many random requests as one likes.

use std::process::Command;
use std::sync::atomic::{AtomicU64, Ordering};
use std::thread;

use anyhow::{Context, Result, bail};

use crate::workspace::Workspace;

const CONTRACT: [&str; 6] =
    ["--profile", "soak", "--package", "dungeon_core", "--test", "contract"];

const TESTS: [&str; 7] = [
    "every_layout_keeps_the_promises",
    "graph::a_graph_that_passes_its_check_is_built_exactly",
    "modifiers::modifiers_keep_the_promises",
    "modifiers::modifiers_leave_a_graph_its_rooms_and_links",
    "roles::roles_keep_the_promises",
    "seeds::seeds_agree_on_whether_settings_work",
    "worlds::chunks_fit_together_in_any_order",
];

/// It checks less of each map, and is many times faster.
const MIXED_TEST: &str = "mixed::mixed_features_leave_a_playable_level";

/// Begins the test's line for settings that some seeds pass and others fail.
const DEPENDS_ON_SEED: &str = "Depends on the seed: ";

/// Each batch has a seed of its own, so that a failure is quick to repeat.
const BATCH: u64 = 5000;

pub fn run(workspace: &Workspace, requests: u64, first_seed: u64, is_mixed: bool) -> Result<()> {
    let (tests, option) = if is_mixed { (&[MIXED_TEST][..], " --mixed") } else { (&TESTS[..], "") };
    workspace.cargo("test").args(CONTRACT).arg("--no-run").run()?;
    let next = AtomicU64::new(0);
    let seed_dependent = AtomicU64::new(0);
    let cores = thread::available_parallelism()?.get();
    let commands = (0..cores).map(|_| {
        let options = ["--quiet", "--", "--nocapture", "--test-threads=1", "--exact"];
        Command::from(workspace.cargo("test").args(CONTRACT).args(options).args(tests))
    });
    let work = |mut command: Command| -> Result<u64> {
        let mut maps = 0;
        loop {
            let done = next.fetch_add(BATCH, Ordering::Relaxed);
            if done >= requests {
                return Ok(maps);
            }
            let (seed, cases) = (first_seed + done / BATCH, BATCH.min(requests - done));
            let batch = run_batch(&mut command, seed, cases).with_context(|| {
                format!(
                    "a batch failed. To repeat it: cargo xtask soak {cases} --seed {seed}{option}"
                )
            });
            let batch = batch.inspect_err(|_| next.store(requests, Ordering::Relaxed))?;
            maps += batch.maps;
            seed_dependent.fetch_add(batch.seed_dependent, Ordering::Relaxed);
        }
    };
    let maps: Result<u64> = thread::scope(|scope| {
        let threads: Vec<_> = commands.map(|command| scope.spawn(|| work(command))).collect();
        threads.into_iter().map(|thread| thread.join().expect("a batch does not panic")).sum()
    });
    if is_mixed {
        println!("{requests} requests gave {} maps that a player can finish.", maps?);
        return Ok(());
    }
    println!(
        "{requests} requests gave {} maps, bare and populated, that keep every promise.",
        maps?
    );
    println!(
        "{} of {requests} settings gave a map for some seeds and an error for others.",
        seed_dependent.into_inner()
    );
    Ok(())
}

struct Batch {
    /// How many requests were not refused.
    maps: u64,
    /// How many settings some seeds passed and others failed.
    seed_dependent: u64,
}

fn run_batch(command: &mut Command, seed: u64, cases: u64) -> Result<Batch> {
    command.env("PROPTEST_RNG_SEED", seed.to_string()).env("PROPTEST_CASES", cases.to_string());
    let output = command.output()?;
    let report = String::from_utf8_lossy(&output.stdout);
    if !output.status.success() {
        eprintln!("{report}{}", String::from_utf8_lossy(&output.stderr));
        bail!("a promise was broken");
    }
    let line = report.lines().find(|line| line.contains(" maps from "));
    let maps = line.and_then(|line| line.split(' ').next()?.parse().ok());
    eprintln!("seed {seed}: {}", line.unwrap_or_default());
    let mut seed_dependent = 0;
    for (_, settings) in report.lines().filter_map(|line| line.split_once(DEPENDS_ON_SEED)) {
        println!("{DEPENDS_ON_SEED}{settings}");
        seed_dependent += 1;
    }
    Ok(Batch { maps: maps.context("the contract test did not report its maps")?, seed_dependent })
}
