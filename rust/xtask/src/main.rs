//! The project's commands. Each one installs what it needs, so a machine with Rust is ready.

mod addon;
mod bench;
mod browser;
mod cross;
mod demo;
mod editor_copy;
mod emscripten;
mod engine_tests;
mod fingerprints;
mod fuzz;
mod godot;
mod install;
mod lint;
mod mirror;
mod package;
mod pictures;
mod platform;
mod python;
mod smoke_test;
mod soak;
mod sync;
mod type_check;
mod workspace;

use std::path::PathBuf;
use std::process::ExitCode;
use std::time::Duration;

use anyhow::Result;
use clap::Parser;

use crate::addon::Profile;
use crate::godot::Godot;
use crate::package::Libraries;
use crate::platform::Platform;
use crate::workspace::{Project, Workspace};

/// Builds, checks and installs the dungeon generator addon.
#[derive(Parser)]
#[command(bin_name = "cargo xtask")]
enum Task {
    /// Run the sample project; with no display, save a dungeon as a PNG
    Demo,
    /// Run the lints, the Rust tests, the package test, the sample's smoke test and the engine tests
    Test {
        /// Run only the engine tests, or those whose file or method name contains FILTER
        #[arg(long, value_name = "FILTER", num_args = 0..=1, default_missing_value = "")]
        engine: Option<String>,
        /// Run only the sample project's smoke test
        #[arg(long, conflicts_with = "engine")]
        sample: bool,
        /// How long one engine test may take
        #[arg(long, value_name = "SECONDS", default_value_t = 120)]
        timeout: u32,
    },
    /// Check the format, style and types of all Rust and GDScript
    Lint,
    /// Build the extension and copy the addon into godot_project/ and tests/
    Sync {
        /// Build the optimised library
        #[arg(long)]
        release: bool,
    },
    /// Build the optimised library and copy the addon into a Godot project
    Install {
        /// The folder that holds project.godot
        project_dir: PathBuf,
    },
    /// Make the addon's zip in target/package/, by default with this machine's library alone
    Package {
        /// Cross-build for Linux (x86-64, arm64), Windows (x86-64), macOS (x86-64, arm64) and the web
        #[arg(long, group = "source")]
        all_platforms: bool,
        /// Cross-build for this platform; may be repeated
        #[arg(long, group = "source")]
        platform: Vec<Platform>,
        /// Build nothing, and take the libraries in this folder
        #[arg(long, group = "source", value_name = "DIR")]
        libraries: Option<PathBuf>,
    },
    /// Unzip the addon into a new project, run it, export it and run the exported games
    TestPackage {
        /// The zip to test, in place of one made from the debug library
        zip: Option<PathBuf>,
        /// Test linux.arm64 under qemu, or web.wasm32 in Chromium, in place of this machine's library
        #[arg(long, hide_possible_values = true)]
        platform: Option<Platform>,
    },
    /// Compare the golden fingerprints on other platforms, under Wine, qemu and Node
    Fingerprints {
        /// The platform to emulate; may be repeated
        #[arg(long, default_values_t = fingerprints::EMULATED, hide_possible_values = true)]
        platform: Vec<Platform>,
    },
    /// Run the Rust and engine benchmarks
    Bench {
        /// Run only the benchmarks whose name contains this
        filter: Option<String>,
    },
    /// Check the promises over many random settings
    Soak {
        #[arg(default_value_t = 1_000_000)]
        requests: u64,
        /// The seed of the first batch of settings
        #[arg(long, default_value_t = 2)]
        seed: u64,
        /// Mix every feature in each request, and check only that the level can be played
        #[arg(long)]
        mixed: bool,
    },
    /// Fuzz the parsers of map text and map JSON
    Fuzz {
        /// How long to run each
        #[arg(long, default_value_t = 60)]
        seconds: u32,
    },
    /// Redraw the manual's pictures in docs/images/
    Pictures {
        /// Run only the picture scripts whose file name contains this
        filter: Option<String>,
    },
}

fn main() -> ExitCode {
    // Returning the error would bury it under xtask's own backtrace when RUST_BACKTRACE is set.
    run(Task::parse()).unwrap_or_else(|error| {
        eprintln!("error: {error}");
        for cause in error.chain().skip(1) {
            eprintln!("  because: {cause}");
        }
        ExitCode::FAILURE
    })
}

fn run(task: Task) -> Result<ExitCode> {
    let workspace = Workspace::open()?;
    match task {
        Task::Demo => demo::run(&workspace)?,
        Task::Test { sample: true, .. } => {
            let godot = Godot::find(&workspace)?;
            sync::run(&workspace, &godot, Profile::Debug, &[Project::Sample])?;
            smoke_test::run(&workspace, &godot)?;
        }
        Task::Test { engine, timeout, .. } => {
            let timeout = Duration::from_secs(timeout.into());
            return test(&workspace, engine.as_deref(), timeout);
        }
        Task::Lint => lint::run(&workspace, &Godot::find(&workspace)?)?,
        Task::Sync { release } => {
            let profile = if release { Profile::Release } else { Profile::Debug };
            sync::run(&workspace, &Godot::find(&workspace)?, profile, &Project::ALL)?;
        }
        Task::Install { project_dir } => install::run(&workspace, &project_dir)?,
        Task::Package { all_platforms, platform, libraries } => {
            let libraries = match libraries {
                Some(folder) => Libraries::Prebuilt(folder),
                None if all_platforms => Libraries::Cross(Platform::RELEASED.into()),
                None if platform.is_empty() => Libraries::Native(Profile::Release),
                None => Libraries::Cross(platform),
            };
            println!("{}", package::run(&workspace, &libraries)?.display());
        }
        Task::TestPackage { zip, platform: Some(Platform::Web) } => {
            package::web_trial::run(&workspace, &Godot::find(&workspace)?, zip.as_deref())?;
        }
        Task::TestPackage { zip, platform } => {
            let godot = Godot::find_for(&workspace, platform.map_or_else(Platform::host, Ok)?)?;
            package::trial::run(&workspace, &godot, zip.as_deref())?;
        }
        Task::Fingerprints { platform } => fingerprints::run(&workspace, &platform)?,
        Task::Bench { filter } => bench::run(&workspace, filter.as_deref())?,
        Task::Soak { requests, seed, mixed } => soak::run(&workspace, requests, seed, mixed)?,
        Task::Fuzz { seconds } => fuzz::run(&workspace, seconds)?,
        Task::Pictures { filter } => pictures::run(&workspace, &filter.unwrap_or_default())?,
    }
    Ok(ExitCode::SUCCESS)
}

/// Failed engine tests give an exit code, not an error, so that their summary is the last line.
fn test(workspace: &Workspace, engine_filter: Option<&str>, timeout: Duration) -> Result<ExitCode> {
    let godot = Godot::find(workspace)?;
    if engine_filter.is_some() {
        sync::run(workspace, &godot, Profile::Debug, &Project::ALL)?;
    } else {
        // The lints leave both projects synced.
        lint::run(workspace, &godot)?;
        workspace.cargo("test").args(workspace::ALL_BUT_EXTENSION).run()?;
        workspace.cargo("test").args(workspace::EXTENSION).run()?;
        package::trial::run(workspace, &godot, None)?;
        smoke_test::run(workspace, &godot)?;
    }
    engine_tests::run(workspace, &godot, engine_filter.unwrap_or_default(), timeout)
}
