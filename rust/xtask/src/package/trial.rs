//! `cargo xtask test-package`: uses a zip as a game maker would, from unzipping to a shipped game.

use std::fs;
use std::path::{Path, PathBuf};
use std::process::Command;
use std::time::Duration;

use anyhow::{Context, Result, ensure};

use super::export_presets::{self, Preset};
use super::{Libraries, archive, manifest, notices};
use crate::addon::{self, Profile};
use crate::godot::{Godot, Process, log};
use crate::mirror;
use crate::platform::Platform;
use crate::workspace::{Project, Workspace};

const TIMEOUT: Duration = Duration::from_secs(300);

/// Plays the example, and prints lines that begin with [`REPORT`].
const CHECK_SCRIPT: &str = "support/package_check.gd";
const REPORT: &str = "package: ";
const LAST_REPORT: &str = "package: done";

const PROJECT: &str = r#"config_version=5

[application]

config/name="Package trial"
run/main_scene="res://addons/dungeon_generator/example/example.tscn"
run/flush_stdout_on_print=true

[autoload]

PackageCheck="*res://check.gd"

[debug]

file_logging/enable_file_logging.pc=false
"#;

/// Without a `zip`, makes one from the debug library.
pub fn run(workspace: &Workspace, godot: &Godot, zip: Option<&Path>) -> Result<()> {
    let scratch = tempfile::tempdir()?;
    let zip = match zip {
        Some(zip) => zip.to_owned(),
        None => super::write(workspace, &Libraries::Native(Profile::Debug), scratch.path())?,
    };
    let project = scratch.path().join("project");
    archive::extract(&zip, &project).with_context(|| format!("cannot unzip {}", zip.display()))?;
    check_files(&project.join(addon::FOLDER))?;
    fs::write(project.join("project.godot"), PROJECT)?;
    let script = workspace.project(Project::Tests).join(CHECK_SCRIPT);
    mirror::copy_file(&script, &project.join("check.gd"))?;
    addon::register(&project)?;

    let mut import = godot.command(&project);
    import.arg("--import");
    run_cleanly("Importing the package into a new project", import)?;
    let expected = play("Running the project", godot.command(&project))?;
    expected.iter().for_each(|line| println!("{line}"));

    let Some(presets) = export_presets::all(godot)? else {
        println!("The package runs. No game was exported: that takes Linux and GODOT_TEMPLATES.");
        return Ok(());
    };
    let export = |preset: Preset| -> Result<(Preset, PathBuf)> {
        fs::write(project.join("export_presets.cfg"), preset.to_config()?)?;
        let game = workspace.shell.create_dir(scratch.path().join(preset.name))?.join("game");
        let mut command = godot.command(&project);
        command.arg(format!("--export-{}", preset.build)).arg("Linux").arg(&game);
        run_cleanly(&format!("Exporting the {}", preset.name), command)?;
        Ok((preset, game))
    };
    let games: Vec<_> = presets.into_iter().map(export).collect::<Result<_>>()?;
    // The games must stand alone.
    fs::remove_dir_all(&project)?;
    for (preset, game) in games {
        let mut reports = play(&format!("Running the {}", preset.name), Command::new(game))?;
        let mut expected = expected.clone();
        for lines in [&mut reports, &mut expected] {
            lines.retain(|line| !preset.lacks.iter().any(|topic| line.contains(topic)));
        }
        ensure!(reports == expected, "the {} differs:\n{}", preset.name, reports.join("\n"));
    }
    println!("The package runs, and exported games make the same dungeons.");
    Ok(())
}

fn check_files(addon: &Path) -> Result<()> {
    for file in [manifest::FILE, "LICENSE", notices::FILE] {
        ensure!(addon.join(file).is_file(), "the zip has no {}/{file}", addon::FOLDER);
    }
    let listed: Vec<_> = manifest::library_names(addon)?.iter().map(PathBuf::from).collect();
    let present = mirror::files_in(&addon.join("bin"))?;
    ensure!(listed == present, "{} lists {listed:?}, but bin/ holds {present:?}", manifest::FILE);
    let ours = Platform::host()?.library_name();
    ensure!(present.contains(&PathBuf::from(&ours)), "the zip has no {ours} for this machine");
    Ok(())
}

/// Returns the check script's reports.
fn play(step: &str, command: Command) -> Result<Vec<String>> {
    let mut lines = run_cleanly(step, command)?;
    lines.retain(|line| line.starts_with(REPORT));
    // A release game hides script errors, and is then just cut short.
    ensure!(lines.last().is_some_and(|line| line == LAST_REPORT), "{step}: it stopped early");
    Ok(lines)
}

/// Returns the output. Even a warning is a failure, since every user would see it.
fn run_cleanly(step: &str, mut command: Command) -> Result<Vec<String>> {
    eprintln!("{step}");
    command.arg("--headless").env("GODOT_SILENCE_ROOT_WARNING", "1");
    let mut process = Process::start(command, TIMEOUT)?;
    let lines: Vec<String> = std::iter::from_fn(|| process.next_line()).collect();
    let ending = process.finish()?;
    let mut trouble = log::scan(&lines);
    trouble.retain(|entry| entry.kind != log::Kind::Print);
    trouble.iter().for_each(|entry| eprintln!("{entry}"));
    ensure!(trouble.is_empty(), "{step}: Godot logged the lines above");
    ensure!(ending.is_success(), "{step}: Godot {ending}, after\n{}", lines.join("\n"));
    Ok(lines)
}
