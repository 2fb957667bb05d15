//! A copy of a project for a script to drive the editor in.
//!
//! The editor rewrites `project.godot`, remembers open scenes and reads the user's own settings, so
//! it never runs in the checkout's projects.

use std::fs;
use std::path::PathBuf;

use anyhow::Result;

use crate::mirror;
use crate::workspace::{Project, Workspace};

pub struct EditorCopy {
    pub project: PathBuf,
    /// Stands in for the user's home folder.
    home: PathBuf,
}

impl EditorCopy {
    /// Copies a synced project, imports included, and enables the EditorPlugin script `driver`.
    pub fn new(workspace: &Workspace, original: Project, driver: &str) -> Result<Self> {
        let folder = workspace.target.join("editor");
        let project = folder.join(original.folder());
        mirror::mirror_folder(&workspace.project(original), &project)?;
        // A plugin's script is named relative to its file.
        let script = driver.trim_start_matches("res://");
        let plugin = format!(
            "[plugin]\nname=\"Driver\"\ndescription=\"\"\nauthor=\"\"\nversion=\"\"\nscript=\"{script}\"\n"
        );
        fs::write(project.join("plugin.cfg"), plugin)?;
        let settings = project.join("project.godot");
        let enabled = "\n[editor_plugins]\nenabled=PackedStringArray(\"res://plugin.cfg\")\n";
        fs::write(&settings, fs::read_to_string(&settings)? + enabled)?;
        let home = folder.join("home");
        fs::create_dir_all(&home)?;
        Ok(Self { project, home })
    }

    /// The variables that say where the editor keeps its settings and caches, on any platform.
    pub fn environment(&self) -> impl Iterator<Item = (&str, &PathBuf)> {
        ["HOME", "XDG_CONFIG_HOME", "XDG_DATA_HOME", "XDG_CACHE_HOME", "APPDATA", "LOCALAPPDATA"]
            .into_iter()
            .map(|name| (name, &self.home))
    }
}
