//! The systems that the addon has a library for, and what each one calls it.

use std::env::consts::{ARCH, OS};
use std::fmt;

use anyhow::{Context, Result};
use clap::ValueEnum;

/// Named as in Godot's feature tags.
#[derive(Clone, Copy, Debug, PartialEq, ValueEnum)]
pub enum Platform {
    #[value(name = "linux.x86_64")]
    LinuxX64,
    #[value(name = "linux.arm64")]
    LinuxArm64,
    #[value(name = "windows.x86_64")]
    WindowsX64,
    #[value(name = "windows.arm64")]
    WindowsArm64,
    #[value(name = "macos.x86_64")]
    MacosX64,
    #[value(name = "macos.arm64")]
    MacosArm64,
    #[value(name = "web.wasm32")]
    Web,
}

impl Platform {
    /// What `--all-platforms` builds.
    pub const RELEASED: [Self; 6] = [
        Self::LinuxX64,
        Self::WindowsX64,
        Self::LinuxArm64,
        Self::MacosArm64,
        Self::MacosX64,
        Self::Web,
    ];

    pub fn host() -> Result<Self> {
        let architecture = if ARCH == "aarch64" { "arm64" } else { ARCH };
        Self::from_str(&format!("{OS}.{architecture}"), false)
            .ok()
            .with_context(|| format!("the addon does not support {OS} on {ARCH}"))
    }

    /// The other platform that a game exported for this one runs on: a Mac game is for both kinds
    /// of processor.
    pub fn exported_with(self) -> Option<Self> {
        match self {
            Self::MacosX64 => Some(Self::MacosArm64),
            Self::MacosArm64 => Some(Self::MacosX64),
            _ => None,
        }
    }

    pub fn is_linux(self) -> bool {
        matches!(self, Self::LinuxX64 | Self::LinuxArm64)
    }

    pub fn is_windows(self) -> bool {
        matches!(self, Self::WindowsX64 | Self::WindowsArm64)
    }

    pub fn architecture(self) -> &'static str {
        match self {
            Self::LinuxX64 | Self::WindowsX64 | Self::MacosX64 => "x86_64",
            Self::LinuxArm64 | Self::WindowsArm64 | Self::MacosArm64 => "arm64",
            Self::Web => "wasm32",
        }
    }

    /// The Rust target to cross-compile for.
    pub fn triple(self) -> &'static str {
        match self {
            Self::LinuxX64 => "x86_64-unknown-linux-gnu",
            Self::LinuxArm64 => "aarch64-unknown-linux-gnu",
            Self::WindowsX64 => "x86_64-pc-windows-gnu",
            Self::WindowsArm64 => "aarch64-pc-windows-gnullvm",
            Self::MacosX64 => "x86_64-apple-darwin",
            Self::MacosArm64 => "aarch64-apple-darwin",
            Self::Web => "wasm32-unknown-emscripten",
        }
    }

    pub fn library_extension(self) -> &'static str {
        match self {
            Self::LinuxX64 | Self::LinuxArm64 => "so",
            Self::WindowsX64 | Self::WindowsArm64 => "dll",
            Self::MacosX64 | Self::MacosArm64 => "dylib",
            Self::Web => "wasm",
        }
    }

    /// The library's name in the addon's `bin/`.
    pub fn library_name(self) -> String {
        format!("dungeon_generator.{self}.{}", self.library_extension())
    }
}

impl fmt::Display for Platform {
    fn fmt(&self, formatter: &mut fmt::Formatter) -> fmt::Result {
        formatter.write_str(self.to_possible_value().ok_or(fmt::Error)?.get_name())
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_gdextension_file_lists_every_platform_for_debug_and_release() {
        let manifest =
            include_str!("../../../addons/dungeon_generator/dungeon_generator.gdextension");
        for platform in Platform::value_variants() {
            for build in [".debug.", ".release."] {
                let key = platform.to_string().replace('.', build);
                let line = format!("{key} = \"bin/{}\"", platform.library_name());
                assert!(manifest.contains(&line), "{line}");
            }
        }
    }
}
