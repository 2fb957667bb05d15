//! Runs the suites in `tests/suites` in headless Godot.
//!
//! The GDScript runner only reports what happens. The verdicts are given here, because scripts
//! cannot see the engine's errors before Godot 4.5, nor ever a crash or a leak at exit.

mod event;
mod judge;

use std::path::Path;
use std::process::ExitCode;
use std::time::Duration;

use anyhow::Result;

use self::event::Event;
use self::judge::{Judge, Verdict};
use crate::godot::Godot;

/// `timeout` is for each test.
pub fn run(godot: &Godot, project: &Path, filter: &str, timeout: Duration) -> Result<ExitCode> {
    let arguments = (!filter.is_empty()).then_some(filter);
    let mut process = godot.start_script(project, "res://runner/run.gd", arguments, timeout)?;
    let mut judge = Judge::default();
    let mut verdicts = Vec::new();
    while let Some(line) = process.next_line() {
        let event = Event::parse(line);
        if matches!(event, Event::Begin(_) | Event::End) {
            process.restart_clock(timeout);
        }
        verdicts.extend(judge.observe(event).inspect(Verdict::print));
    }
    verdicts.extend(judge.finish(&process.finish()?).into_iter().inspect(Verdict::print));

    let (passed, failed): (Vec<_>, Vec<_>) = verdicts.iter().partition(|verdict| verdict.passed());
    println!();
    for verdict in &failed {
        println!("failed: {}", verdict.name);
    }
    println!("{} passed, {} failed", passed.len(), failed.len());
    Ok(if failed.is_empty() { ExitCode::SUCCESS } else { ExitCode::FAILURE })
}
