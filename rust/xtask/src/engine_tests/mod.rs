//! Runs the suites in `tests/suites` in headless Godot: as a game, then in the editor.
//!
//! The GDScript runner only reports what happens. The verdicts are given here, because scripts
//! cannot see the engine's errors before Godot 4.5, nor ever a crash or a leak at exit.

mod event;
mod judge;

use std::fs;
use std::path::Path;
use std::process::ExitCode;
use std::time::Duration;

use anyhow::Result;

use self::event::Event;
use self::judge::{Judge, Verdict};
use crate::editor_copy::EditorCopy;
use crate::godot::{Godot, Process};
use crate::mirror;
use crate::workspace::{Project, Workspace};

const EDITOR_SUITES: &str = "editor";

/// `timeout` is for each test.
pub fn run(
    workspace: &Workspace,
    godot: &Godot,
    filter: &str,
    timeout: Duration,
) -> Result<ExitCode> {
    let project = workspace.project(Project::Tests);
    let arguments = (!filter.is_empty()).then_some(filter);
    let needs_editor = may_match_editor_suite(&project.join("suites"), filter)?;
    let game = godot.start_script(&project, "res://runner/run.gd", arguments, timeout)?;
    let mut verdicts = follow(game, Judge::new(needs_editor), timeout)?;
    if needs_editor {
        let copy = EditorCopy::new(workspace, Project::Tests, "res://runner/run_in_editor.gd")?;
        let editor = godot.start_editor(&copy, arguments, timeout)?;
        verdicts.extend(follow(editor, Judge::new(!verdicts.is_empty()), timeout)?);
    }

    let (passed, failed): (Vec<_>, Vec<_>) = verdicts.iter().partition(|verdict| verdict.passed());
    println!();
    for verdict in &failed {
        println!("failed: {}", verdict.name);
    }
    println!("{} passed, {} failed", passed.len(), failed.len());
    Ok(if failed.is_empty() { ExitCode::SUCCESS } else { ExitCode::FAILURE })
}

fn follow(mut process: Process, mut judge: Judge, timeout: Duration) -> Result<Vec<Verdict>> {
    let mut verdicts = Vec::new();
    while let Some(line) = process.next_line() {
        let event = Event::parse(line);
        if matches!(event, Event::Begin(_) | Event::End) {
            process.restart_clock(timeout);
        }
        verdicts.extend(judge.observe(event).inspect(Verdict::print));
    }
    verdicts.extend(judge.finish(&process.finish()?).into_iter().inspect(Verdict::print));
    Ok(verdicts)
}

/// The editor takes seconds to start, so a filter that is in none of its suites spares it.
fn may_match_editor_suite(suites: &Path, filter: &str) -> Result<bool> {
    for file in mirror::files_in(&suites.join(EDITOR_SUITES))? {
        let name = format!("{EDITOR_SUITES}/{}", file.display());
        if name.contains(filter) || fs::read_to_string(suites.join(name))?.contains(filter) {
            return Ok(true);
        }
    }
    Ok(false)
}
