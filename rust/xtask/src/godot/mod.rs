//! Finds Godot and runs it.

mod locate;
pub mod log;
mod process;
mod release;

use std::env;
use std::ffi::OsStr;
use std::path::{Path, PathBuf};
use std::process::Command;
use std::time::Duration;

use anyhow::{Context, Result, ensure};

use self::log::Kind;
pub use self::process::{Ending, Process};
use crate::editor_copy::EditorCopy;
use crate::platform::Platform;
use crate::workspace::Workspace;

const HEADLESS: &[&str] = &["--headless"];
/// A fixed frame time makes what is drawn independent of the machine's speed.
const WINDOWED: &[&str] = &["--audio-driver", "Dummy", "--fixed-fps", "60"];
/// With dialogs and menus inside the one window, so that a picture of it has them.
const EDITOR_WINDOW: &[&str] = &["--audio-driver", "Dummy", "--single-window"];

const IMPORT_TIMEOUT: Duration = Duration::from_secs(600);

/// How long a script may go on after an error. One that failed on its way to `quit()` never ends.
const TIMEOUT_AFTER_SCRIPT_ERROR: Duration = Duration::from_secs(10);

pub struct Godot {
    program: PathBuf,
    pub platform: Platform,
}

impl Godot {
    /// Installs Godot if the machine has none.
    pub fn find(workspace: &Workspace) -> Result<Self> {
        Ok(Self { program: locate::program(workspace)?, platform: Platform::host()? })
    }

    /// As [`Self::find`]. For Linux on arm64, another machine gets Debian's Godot under qemu.
    pub fn find_for(workspace: &Workspace, platform: Platform) -> Result<Self> {
        if platform == Platform::host()? {
            return Self::find(workspace);
        }
        ensure!(platform == Platform::LinuxArm64, "no Godot for {platform} runs on this machine");
        Ok(Self { program: locate::emulated_arm64(workspace)?, platform })
    }

    /// Starts a game that was exported for this Godot's platform.
    pub fn game_command(&self, game: &Path) -> Command {
        let emulator = self.program.with_file_name("emulator");
        if Platform::host().is_ok_and(|host| host == self.platform) {
            return Command::new(game);
        }
        let mut command = Command::new(emulator);
        command.arg(game);
        command
    }

    /// Runs the project's main scene until the user closes it.
    pub fn play(&self, project: &Path) -> Result<()> {
        let status = self.command(project).status().context("cannot start Godot")?;
        ensure!(status.success(), "Godot ended with {status}");
        Ok(())
    }

    /// Imports assets and lists `class_name` scripts, which only the editor does.
    ///
    /// Errors are shown but not fatal: a broken file fails whatever goes on to use it.
    pub fn import(&self, project: &Path) -> Result<()> {
        import(self.command(project), project)
    }

    /// Starts a `SceneTree` script without a window.
    pub fn start_script(
        &self,
        project: &Path,
        script: impl AsRef<OsStr>,
        arguments: impl IntoIterator<Item: AsRef<OsStr>>,
        timeout: Duration,
    ) -> Result<Process> {
        Process::start(self.script_command(project, HEADLESS, script, arguments), timeout)
    }

    /// Runs a script to its end and shows its output. Anything worse than a warning is a failure.
    pub fn run_script(
        &self,
        project: &Path,
        script: impl AsRef<OsStr>,
        arguments: impl IntoIterator<Item: AsRef<OsStr>>,
        timeout: Duration,
    ) -> Result<()> {
        watch(self.start_script(project, &script, arguments, timeout)?, script.as_ref(), |_| false)
    }

    /// As [`Self::run_script`], in a window.
    pub fn render_script(
        &self,
        project: &Path,
        script: impl AsRef<OsStr>,
        arguments: impl IntoIterator<Item: AsRef<OsStr>>,
        timeout: Duration,
    ) -> Result<()> {
        let command = self.script_command(project, WINDOWED, &script, arguments);
        watch(Process::start(command, timeout)?, script.as_ref(), |_| false)
    }

    /// Starts the editor without a window.
    pub fn start_editor(
        &self,
        copy: &EditorCopy,
        arguments: impl IntoIterator<Item: AsRef<OsStr>>,
        timeout: Duration,
    ) -> Result<Process> {
        // The first editor to run in a home folder shows no extension's help, so an import goes first.
        let mut first = self.command(&copy.project);
        first.envs(copy.environment());
        import(first, &copy.project)?;
        Process::start(self.editor_command(copy, HEADLESS, arguments), timeout)
    }

    /// As [`Self::render_script`], for the plugin that drives the editor.
    pub fn render_editor(
        &self,
        copy: &EditorCopy,
        arguments: impl IntoIterator<Item: AsRef<OsStr>>,
        timeout: Duration,
    ) -> Result<()> {
        let command = self.editor_command(copy, EDITOR_WINDOW, arguments);
        // The editor probes for Vulkan even when it draws with OpenGL, and a virtual display has none.
        let is_probe =
            |entry: &log::Entry| entry.to_string().contains("rendering_context_driver_vulkan");
        watch(Process::start(command, timeout)?, "the editor".as_ref(), is_probe)
    }

    fn editor_command(
        &self,
        copy: &EditorCopy,
        options: &[&str],
        arguments: impl IntoIterator<Item: AsRef<OsStr>>,
    ) -> Command {
        let mut command = self.command(&copy.project);
        command.envs(copy.environment()).args(options).args(["--no-header", "--editor"]);
        command.arg("--").args(arguments);
        command
    }

    fn script_command(
        &self,
        project: &Path,
        options: &[&str],
        script: impl AsRef<OsStr>,
        arguments: impl IntoIterator<Item: AsRef<OsStr>>,
    ) -> Command {
        let mut command = self.command(project);
        command.args(options).args(["--no-header", "--script"]).arg(script);
        command.arg("--").args(arguments);
        command
    }

    /// The export templates, debug and release, if this is our own copy of Debian's Godot.
    pub fn bundled_templates(&self) -> Option<[PathBuf; 2]> {
        let file =
            |build| self.program.with_file_name(format!("root/usr/bin/godot-template-{build}"));
        Some(["debug", "release"].map(file)).filter(|files| files.iter().all(|file| file.is_file()))
    }

    pub fn command(&self, project: &Path) -> Command {
        let mut command = Command::new(&self.program);
        command.arg("--path").arg(project);
        command
    }
}

fn import(mut command: Command, project: &Path) -> Result<()> {
    command.args(["--headless", "--import"]);
    let mut process = Process::start(command, IMPORT_TIMEOUT)?;
    let lines: Vec<String> = std::iter::from_fn(|| process.next_line()).collect();
    let ending = process.finish()?;
    for entry in log::scan(&lines) {
        if entry.kind != Kind::Print || !ending.is_success() {
            eprintln!("{entry}");
        }
    }
    ensure!(ending.is_success(), "importing {}: Godot {ending}", project.display());
    Ok(())
}

fn watch(mut process: Process, script: &OsStr, is_expected: fn(&log::Entry) -> bool) -> Result<()> {
    let name = script.display();
    let mut lines = Vec::new();
    while let Some(line) = process.next_line() {
        println!("{line}");
        if log::kind_of(&line) == Kind::ScriptError {
            process.restart_clock(TIMEOUT_AFTER_SCRIPT_ERROR);
        }
        lines.push(line);
    }
    let ending = process.finish()?;
    let is_harmless = |entry: &log::Entry| {
        matches!(entry.kind, Kind::Print | Kind::Warning) || is_expected(entry)
    };
    ensure!(log::scan(&lines).iter().all(is_harmless), "{name} logged the errors above");
    ensure!(ending.is_success(), "{name}: Godot {ending}");
    Ok(())
}

pub fn has_display() -> bool {
    let is_set = |name| env::var_os(name).is_some_and(|value| !value.is_empty());
    !cfg!(target_os = "linux") || is_set("DISPLAY") || is_set("WAYLAND_DISPLAY")
}
