//! The ways in which `cargo xtask test-package` exports its project.

use std::env;
use std::path::{self, PathBuf};

use anyhow::{Result, ensure};

use crate::godot::Godot;
use crate::platform::Platform;

pub const ALL_RESOURCES: &str = r#"export_filter="all_resources""#;
const SELECTED_SCENES: &str = r#"export_filter="scenes"
export_files=PackedStringArray("res://addons/dungeon_generator/example/example.tscn",
"res://addons/dungeon_generator/example/example.gd")"#;
const STRIP_VISUALS: &str = r#"dedicated_server=true
export_filter="customized"
customized_files={"res://": "strip"}"#;

pub struct Preset {
    pub name: &'static str,
    /// `debug` or `release`.
    pub build: &'static str,
    /// Words of the check script's reports that do not apply to this game.
    pub lacks: &'static [&'static str],
    template: PathBuf,
    files: &'static str,
}

impl Preset {
    /// The text of `export_presets.cfg`.
    pub fn to_config(&self, platform: Platform) -> String {
        let Self { build, template, files, .. } = self;
        let architecture = platform.architecture();
        format!(
            r#"[preset.0]

name="Linux"
platform="Linux"
runnable=true
{files}
include_filter=""
exclude_filter=""

[preset.0.options]

custom_template/{build}={template:?}
binary_format/architecture="{architecture}"
"#
        )
    }
}

/// `None` if there are no export templates.
pub fn all(godot: &Godot) -> Result<Option<Vec<Preset>>> {
    let Some([debug, release]) = templates(godot)? else { return Ok(None) };
    let preset = |name, build, template: &PathBuf, files, lacks| Preset {
        name,
        build,
        lacks,
        template: template.clone(),
        files,
    };
    let mut presets = vec![
        preset("debug game", "debug", &debug, ALL_RESOURCES, &[]),
        preset("release game", "release", &release, ALL_RESOURCES, &[]),
        preset("game of selected scenes", "debug", &debug, SELECTED_SCENES, &["resources load"]),
        preset("dedicated server", "release", &release, STRIP_VISUALS, &[]),
    ];
    if let Some(template) = env::var_os("GODOT_TEMPLATE_2D").filter(|value| !value.is_empty()) {
        let template = path::absolute(template)?;
        ensure!(template.is_file(), "GODOT_TEMPLATE_2D: there is no {}", template.display());
        let lacks = &["resources load", "GridMap"];
        presets.push(preset("game without 3D", "debug", &template, ALL_RESOURCES, lacks));
    }
    Ok(Some(presets))
}

/// The debug and the release template: the official ones in the folder that `GODOT_TEMPLATES`
/// names, else those that came with our own copy of Debian's Godot.
fn templates(godot: &Godot) -> Result<Option<[PathBuf; 2]>> {
    let platform = godot.platform;
    let builds = ["debug", "release"];
    match env::var_os("GODOT_TEMPLATES").filter(|value| !value.is_empty()) {
        _ if !platform.is_linux() => Ok(None),
        Some(folder) => {
            let folder = path::absolute(folder)?;
            let files =
                builds.map(|b| folder.join(format!("linux_{b}.{}", platform.architecture())));
            for file in &files {
                ensure!(file.is_file(), "GODOT_TEMPLATES: there is no {}", file.display());
            }
            Ok(Some(files))
        }
        None => Ok(godot.bundled_templates()),
    }
}
