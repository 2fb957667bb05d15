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

const TIMEOUT: Duration = Duration::from_secs(900);

/// Plays the example, and prints lines that begin with [`REPORT`].
const CHECK_SCRIPT: &str = "support/package_check.gd";
const REPORT: &str = "package: ";
pub(super) const LAST_REPORT: &str = "package: done";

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

/// Tests the library for the platform of `godot`. Without a `zip`, it makes one: for this machine, from
/// the debug library.
pub fn run(workspace: &Workspace, godot: &Godot, zip: Option<&Path>) -> Result<()> {
    let scratch = tempfile::tempdir()?;
    let libraries = match godot.platform == Platform::host()? {
        true => Libraries::Native(Profile::Debug),
        false => Libraries::Cross(vec![godot.platform]),
    };
    let zip = zip_or_new(workspace, zip, &libraries, scratch.path())?;
    let project = scratch.path().join("project");
    unzip(&zip, &project, godot.platform)?;
    write_project(workspace, &project)?;
    import(godot, &project)?;
    let expected = play("Running the project", godot.command(&project))?;
    expected.iter().for_each(|line| println!("{line}"));

    let Some(presets) = export_presets::all(godot)? else {
        println!("The package runs. No game was exported: that takes Linux and GODOT_TEMPLATES.");
        return Ok(());
    };
    let export = |preset: Preset| -> Result<(Preset, PathBuf)> {
        fs::write(project.join("export_presets.cfg"), preset.to_config(godot.platform))?;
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
        let mut reports = play(&format!("Running the {}", preset.name), godot.game_command(&game))?;
        let mut expected = expected.clone();
        for lines in [&mut reports, &mut expected] {
            lines.retain(|line| !preset.lacks.iter().any(|topic| line.contains(topic)));
        }
        ensure!(reports == expected, "the {} differs:\n{}", preset.name, reports.join("\n"));
    }
    println!("The package runs, and exported games make the same dungeons.");
    Ok(())
}

pub(super) fn zip_or_new(
    workspace: &Workspace,
    zip: Option<&Path>,
    libraries: &Libraries,
    folder: &Path,
) -> Result<PathBuf> {
    zip.map_or_else(|| super::write(workspace, libraries, folder), |zip| Ok(zip.to_owned()))
}

/// Puts the addon into `project`, and checks that it has a library for `platform`.
pub(super) fn unzip(zip: &Path, project: &Path, platform: Platform) -> Result<()> {
    archive::extract(zip, project).with_context(|| format!("cannot unzip {}", zip.display()))?;
    check_files(&project.join(addon::FOLDER), platform)?;
    addon::register(project)
}

/// Makes `project` one that runs the check script.
pub(super) fn write_project(workspace: &Workspace, project: &Path) -> Result<()> {
    fs::write(project.join("project.godot"), PROJECT)?;
    let script = workspace.project(Project::Tests).join(CHECK_SCRIPT);
    mirror::copy_file(&script, &project.join("check.gd"))
}

pub(super) fn import(godot: &Godot, project: &Path) -> Result<()> {
    let mut import = godot.command(project);
    import.arg("--import");
    run_cleanly("Importing the package into a new project", import).map(drop)
}

fn check_files(addon: &Path, platform: Platform) -> Result<()> {
    for file in [manifest::FILE, "LICENSE", notices::FILE] {
        ensure!(addon.join(file).is_file(), "the zip has no {}/{file}", addon::FOLDER);
    }
    let listed: Vec<_> = manifest::library_names(addon)?.iter().map(PathBuf::from).collect();
    let present = mirror::files_in(&addon.join("bin"))?;
    ensure!(listed == present, "{} lists {listed:?}, but bin/ holds {present:?}", manifest::FILE);
    let ours = platform.library_name();
    ensure!(present.contains(&PathBuf::from(&ours)), "the zip has no {ours}");
    Ok(())
}

/// Returns the check script's reports.
pub(super) fn play(step: &str, command: Command) -> Result<Vec<String>> {
    reports(step, run_cleanly(step, command)?)
}

pub(super) fn reports(step: &str, mut lines: Vec<String>) -> Result<Vec<String>> {
    lines.retain(|line| line.starts_with(REPORT));
    // A release game hides script errors, and is then just cut short.
    ensure!(lines.last().is_some_and(|line| line == LAST_REPORT), "{step}: it stopped early");
    Ok(lines)
}

/// Returns the output. Even a warning is a failure, since every user would see it.
pub(super) fn run_cleanly(step: &str, mut command: Command) -> Result<Vec<String>> {
    eprintln!("{step}");
    command.arg("--headless").env("GODOT_SILENCE_ROOT_WARNING", "1");
    let mut process = Process::start(command, TIMEOUT)?;
    let lines: Vec<String> = std::iter::from_fn(|| process.next_line()).collect();
    let ending = process.finish()?;
    check_log(step, &lines)?;
    ensure!(ending.is_success(), "{step}: Godot {ending}, after\n{}", lines.join("\n"));
    Ok(lines)
}

pub(super) fn check_log(step: &str, lines: &[String]) -> Result<()> {
    let mut trouble = log::scan(lines);
    trouble.retain(|entry| entry.kind != log::Kind::Print);
    trouble.iter().for_each(|entry| eprintln!("{entry}"));
    ensure!(trouble.is_empty(), "{step}: Godot logged the lines above");
    Ok(())
}
