//! `cargo xtask test-package --platform web.wasm32`: plays the package's check and the sample in a
//! browser, and compares both with this machine.

use std::path::{self, Path, PathBuf};
use std::{env, fs};

use anyhow::{Context, Result, ensure};
use base64::prelude::{BASE64_STANDARD, Engine};

use super::export_presets::ALL_RESOURCES;
use super::{Libraries, manifest, notices, trial};
use crate::addon::{self, Profile};
use crate::godot::Godot;
use crate::platform::Platform;
use crate::workspace::{Project, Workspace};
use crate::{browser, mirror};

/// Opens each entry of the sample's menu, and reports as the package's check does.
const SAMPLE_CHECK: &str = "support/sample_check.gd";
/// Begins a line with a screenshot's name, and its PNG in Base64.
const SCREENSHOT: &str = "screenshot: ";

struct WebTrial<'a> {
    workspace: &'a Workspace,
    godot: &'a Godot,
    /// `debug` or `release`, and that template.
    template: (&'static str, PathBuf),
    zip: PathBuf,
}

/// Leaves the screenshots, and the sample as a page to play, in `target/web/`.
pub fn run(workspace: &Workspace, godot: &Godot, zip: Option<&Path>) -> Result<()> {
    let (template, scratch) = (template()?, tempfile::tempdir()?);
    let libraries = Libraries::Cross(vec![Platform::Web]);
    let zip = trial::zip_or_new(workspace, zip, &libraries, scratch.path())?;
    let web = WebTrial { workspace, godot, template, zip };
    let output = workspace.target.join("web");
    workspace.shell.remove_path(&output)?;

    let project = scratch.path().join("project");
    web.add_addon(&project)?;
    trial::write_project(workspace, &project)?;
    trial::import(godot, &project)?;
    web.compare("the package's check", &project, &output)?;

    let sample = scratch.path().join("sample");
    web.copy_sample(&sample)?;
    trial::import(godot, &sample)?;
    web.export(&sample, "", &output.join("sample"))?;
    for file in ["LICENSE", notices::FILE] {
        mirror::copy_file(
            &sample.join(addon::FOLDER).join(file),
            &output.join("sample").join(file),
        )?;
    }
    let check = workspace.project(Project::Tests).join(SAMPLE_CHECK);
    mirror::copy_file(&check, &sample.join("check.gd"))?;
    let settings = sample.join("project.godot");
    let autoload = "\n[autoload]\nSampleCheck=\"*res://check.gd\"\n";
    fs::write(&settings, fs::read_to_string(&settings)? + autoload)?;
    web.compare("the sample", &sample, &output)?;
    println!("The browser makes the same dungeons. See {}.", output.display());
    Ok(())
}

/// The template with extension support and without threads. A game ships with the release one.
fn template() -> Result<(&'static str, PathBuf)> {
    let folder = env::var_os("GODOT_TEMPLATES").filter(|value| !value.is_empty());
    let folder =
        folder.context("Set GODOT_TEMPLATES to the folder of Godot's export templates.")?;
    let folder = path::absolute(folder)?;
    let file = |build| (build, folder.join(format!("web_dlink_nothreads_{build}.zip")));
    let found = ["release", "debug"].map(file).into_iter().find(|(_, file)| file.is_file());
    found.with_context(|| format!("GODOT_TEMPLATES: there is no {}", file("release").1.display()))
}

impl WebTrial<'_> {
    /// The editor that exports needs a library too. If the zip has none, it gets the debug library.
    fn add_addon(&self, project: &Path) -> Result<()> {
        trial::unzip(&self.zip, project, Platform::Web)?;
        let (addon, original) =
            (project.join(addon::FOLDER), self.workspace.root.join(addon::FOLDER));
        if !addon.join("bin").join(self.godot.platform.library_name()).is_file() {
            addon::build_native(self.workspace, Profile::Debug, &addon.join("bin"))?;
            fs::write(addon.join(manifest::FILE), manifest::read(&original)?)?;
            manifest::list_present_libraries(&addon)?;
        }
        Ok(())
    }

    fn copy_sample(&self, to: &Path) -> Result<()> {
        let from = self.workspace.project(Project::Sample);
        for file in mirror::files_in(&from)? {
            if !["addons", ".godot", "tools"].iter().any(|folder| file.starts_with(folder)) {
                mirror::copy_file(&from.join(&file), &to.join(&file))?;
            }
        }
        self.add_addon(to)
    }

    /// `head` goes into the head of the page.
    fn export(&self, project: &Path, head: &str, to: &Path) -> Result<()> {
        let (build, template) = &self.template;
        let preset = format!(
            "[preset.0]\nname=\"Web\"\nplatform=\"Web\"\nrunnable=true\n{ALL_RESOURCES}\n\
             include_filter=\"\"\nexclude_filter=\"\"\n\
             [preset.0.options]\ncustom_template/{build}={template:?}\n\
             variant/extensions_support=true\nvariant/thread_support=false\n\
             html/head_include=\"{head}\"\n"
        );
        fs::write(project.join("export_presets.cfg"), preset)?;
        let page = self.workspace.shell.create_dir(to)?.join("index.html");
        let mut command = self.godot.command(project);
        command.arg(format!("--export-{build}")).arg("Web").arg(page);
        trial::run_cleanly("Exporting for the web", command).map(drop)
    }

    /// Runs `project` here and in the browser, and saves the browser's screenshots in `output`.
    fn compare(&self, name: &str, project: &Path, output: &Path) -> Result<()> {
        let expected = trial::play(&format!("Running {name}"), self.godot.command(project))?;
        let page = tempfile::tempdir()?;
        self.export(project, browser::PAGE_SCRIPT, page.path())?;
        let step = format!("Running {name} in Chromium");
        eprintln!("{step}");
        let mut lines = browser::console_of(page.path(), trial::LAST_REPORT)?;
        for line in lines.extract_if(.., |line| line.starts_with(SCREENSHOT)) {
            let (name, png) =
                line[SCREENSHOT.len()..].split_once(' ').context("a screenshot is empty")?;
            let file = output.join("screenshots").join(name).with_extension("png");
            self.workspace.shell.write_file(file, BASE64_STANDARD.decode(png)?)?;
        }
        lines.iter().for_each(|line| println!("{line}"));
        trial::check_log(&step, &lines)?;
        let reports = trial::reports(&step, lines)?;
        ensure!(reports == expected, "{step}: this machine reported\n{}", expected.join("\n"));
        Ok(())
    }
}
