//! Downloads an official Godot release into a cache.

use std::fs;
use std::io::Cursor;
use std::path::{Path, PathBuf};
use std::time::Duration;

use anyhow::{Context, Result, bail, ensure};
use sha2::{Digest, Sha512};
use ureq::{Agent, Proxy};
use zip::ZipArchive;

pub const VERSION: &str = "4.6.3-stable";

const CHECKSUMS: &str = "SHA512-SUMS.txt";
const MAX_DOWNLOAD_BYTES: u64 = 1 << 30;

pub struct Release {
    /// The address of the folder that holds the archive and its checksum.
    url: String,
    proxy: Option<Proxy>,
    archive: String,
    /// The engine's path in the archive.
    program: String,
}

impl Release {
    /// `os` and `architecture` are spelled as in [`std::env::consts`].
    pub fn official(os: &str, architecture: &str) -> Result<Self> {
        let platform = match (os, architecture) {
            ("linux", "x86_64") => "linux.x86_64",
            ("linux", "aarch64") => "linux.arm64",
            ("windows", "x86_64") => "win64",
            ("windows", "aarch64") => "windows_arm64",
            ("macos", _) => "macos.universal",
            _ => bail!("no Godot release is known for {os} on {architecture}"),
        };
        let name = format!("Godot_v{VERSION}_{platform}");
        let (archive, program) = match os {
            "windows" => (format!("{name}.exe.zip"), format!("{name}_console.exe")),
            "macos" => (format!("{name}.zip"), "Godot.app/Contents/MacOS/Godot".into()),
            _ => (format!("{name}.zip"), name),
        };
        let url = format!("https://github.com/godotengine/godot/releases/download/{VERSION}");
        Ok(Self { url, proxy: Proxy::try_from_env(), archive, program })
    }

    /// Returns the engine's path. `folder` appears whole or not at all, so one that exists is
    /// trusted.
    pub fn install(&self, folder: &Path) -> Result<PathBuf> {
        let program = folder.join(&self.program);
        if program.is_file() {
            return Ok(program);
        }
        eprintln!("Downloading {}/{}", self.url, self.archive);
        let archive = self.download_verified()?;

        let cache = folder.parent().context("the cache folder has no parent")?;
        fs::create_dir_all(cache)?;
        let staged = tempfile::tempdir_in(cache)?;
        ZipArchive::new(Cursor::new(archive))?.extract(staged.path())?;
        ensure!(
            staged.path().join(&self.program).is_file(),
            "{} holds no {}",
            self.archive,
            self.program
        );
        fs::rename(staged.path(), folder).with_context(|| {
            format!("cannot create {}. Remove it if it exists.", folder.display())
        })?;
        Ok(program)
    }

    fn download_verified(&self) -> Result<Vec<u8>> {
        let checksums = String::from_utf8(self.download(CHECKSUMS)?)?;
        let (expected, _) = checksums
            .lines()
            .filter_map(|line| line.split_once(' '))
            .find(|(_, name)| name.trim() == self.archive)
            .with_context(|| format!("{CHECKSUMS} does not list {}", self.archive))?;
        let archive = self.download(&self.archive)?;
        let actual = hex::encode(Sha512::digest(&archive));
        ensure!(actual == expected, "{} has checksum {actual}, not {expected}", self.archive);
        Ok(archive)
    }

    fn download(&self, name: &str) -> Result<Vec<u8>> {
        // Fails only when an earlier download has installed it.
        #[allow(
            deprecated,
            reason = "ring lacks post-quantum secrecy, which a public file does not need"
        )]
        let _ = rustls::crypto::ring::default_provider().install_default();
        let agent: Agent = Agent::config_builder()
            .proxy(self.proxy.clone())
            .timeout_connect(Some(Duration::from_secs(30)))
            .timeout_global(Some(Duration::from_secs(30 * 60)))
            .build()
            .into();
        let url = format!("{}/{name}", self.url);
        agent
            .get(&url)
            .call()
            .and_then(|mut reply| {
                reply.body_mut().with_config().limit(MAX_DOWNLOAD_BYTES).read_to_vec()
            })
            .with_context(|| format!("cannot download {url}"))
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use std::io::Write;
    use std::thread;
    use tiny_http::{Response, Server};
    use zip::write::{SimpleFileOptions, ZipWriter};

    const ARCHIVE: &str = "Godot_v4.6.3-stable_linux.x86_64.zip";
    const PROGRAM: &str = "Godot_v4.6.3-stable_linux.x86_64";

    fn zip_holding(name: &str) -> Vec<u8> {
        let mut zip = ZipWriter::new(Cursor::new(Vec::new()));
        zip.start_file(name, SimpleFileOptions::default().unix_permissions(0o755)).unwrap();
        zip.write_all(b"engine").unwrap();
        zip.finish().unwrap().into_inner()
    }

    fn checksums_for(archive: &[u8]) -> Vec<u8> {
        let checksum = hex::encode(Sha512::digest(archive));
        format!("00ff  other.zip\n{checksum}  {ARCHIVE}\n").into_bytes()
    }

    /// A release on a local server that gives out each file once.
    fn serve(mut files: Vec<(&'static str, Vec<u8>)>) -> Release {
        let server = Server::http("127.0.0.1:0").unwrap();
        let url = format!("http://{}", server.server_addr());
        thread::spawn(move || {
            for request in server.incoming_requests() {
                let response = match files.iter().position(|(name, _)| *name == &request.url()[1..])
                {
                    Some(index) => Response::from_data(files.remove(index).1),
                    None => Response::from_data([]).with_status_code(404),
                };
                request.respond(response).unwrap();
            }
        });
        Release { url, proxy: None, ..Release::official("linux", "x86_64").unwrap() }
    }

    fn assert_refused(files: Vec<(&'static str, Vec<u8>)>, reason: &str) {
        let cache = tempfile::tempdir().unwrap();
        let error = serve(files).install(&cache.path().join("godot")).unwrap_err();
        assert!(format!("{error:#}").contains(reason), "{error:#}");
        assert_eq!(fs::read_dir(cache.path()).unwrap().count(), 0, "nothing is left behind");
    }

    #[test]
    fn a_good_archive_is_unpacked_and_downloaded_only_once() -> Result<()> {
        let zip = zip_holding(PROGRAM);
        let release = serve(vec![(CHECKSUMS, checksums_for(&zip)), (ARCHIVE, zip)]);
        let cache = tempfile::tempdir()?;
        let folder = cache.path().join("new/godot");
        let program = release.install(&folder)?;
        assert_eq!(fs::read_to_string(&program)?, "engine");
        #[cfg(unix)]
        assert_ne!(std::os::unix::fs::MetadataExt::mode(&fs::metadata(&program)?) & 0o100, 0);
        assert_eq!(release.install(&folder)?, program);
        Ok(())
    }

    #[test]
    fn a_wrong_checksum_is_refused() {
        let files = vec![(CHECKSUMS, checksums_for(b"other")), (ARCHIVE, zip_holding(PROGRAM))];
        assert_refused(files, "has checksum");
    }

    #[test]
    fn an_archive_without_a_checksum_is_refused() {
        let zip = zip_holding(PROGRAM);
        assert_refused(vec![(ARCHIVE, zip.clone())], "SHA512-SUMS.txt: http status: 404");
        assert_refused(vec![(CHECKSUMS, Vec::new()), (ARCHIVE, zip)], "does not list");
    }

    #[test]
    fn a_missing_archive_is_reported() {
        assert_refused(vec![(CHECKSUMS, checksums_for(b""))], ".zip: http status: 404");
    }

    #[test]
    fn an_archive_without_the_engine_is_refused() {
        let zip = zip_holding("README");
        assert_refused(vec![(CHECKSUMS, checksums_for(&zip)), (ARCHIVE, zip)], "holds no");
    }
}
