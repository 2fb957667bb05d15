//! Opens an exported page in headless Chromium, and collects what it prints.

use std::env;
use std::fs::File;
use std::path::Path;
use std::process::{Command, Stdio};
use std::time::{Duration, Instant};

use anyhow::{Context, Result, anyhow, bail};
use tiny_http::{Header, Request, Response, Server};

use crate::mirror;

/// How long a page may print nothing. Drawing without a graphics card is slow.
const PATIENCE: Duration = Duration::from_secs(300);

/// Sends each line of the console to the server, in order. A page must have it in its head.
pub const PAGE_SCRIPT: &str = "<script>
const send = (path, text) => {
  const request = new XMLHttpRequest();
  request.open('POST', path, false);
  request.send(text);
};
for (const name of ['log', 'warn', 'error']) {
  console[name] = (...parts) => send('/console', parts.join(' '));
}
onerror = (message, file, line, column, error) => send('/crash', error?.stack ?? message);
onunhandledrejection = (event) => send('/crash', event.reason?.stack ?? String(event.reason));
</script>";

const OPTIONS: [&str; 10] = [
    "--headless",
    "--window-size=1280,807",
    // WebGL on the processor.
    "--use-angle=swiftshader",
    "--enable-unsafe-swiftshader",
    "--mute-audio",
    "--no-first-run",
    "--disable-background-networking",
    "--disable-component-update",
    "--disable-quic",
    "--disable-sync",
];

/// Serves `folder` on this machine only, and returns the lines of its `index.html` up to `last_line`.
pub fn console_of(folder: &Path, last_line: &str) -> Result<Vec<String>> {
    let server = Server::http("127.0.0.1:0").map_err(|error| anyhow!(error))?;
    let profile = tempfile::tempdir()?;
    let mut chromium = Command::new(env::var_os("CHROMIUM").unwrap_or("chromium".into()))
        .args(OPTIONS)
        // Chromium's sandbox refuses to run as root.
        .args(is_root(profile.path()).then_some("--no-sandbox"))
        .arg(format!("--user-data-dir={}", profile.path().display()))
        .arg(format!("http://{}/index.html", server.server_addr()))
        .stderr(Stdio::null())
        .spawn()
        .context(
            "cannot start Chromium. Install `chromium`, or set CHROMIUM to it or to Chrome.",
        )?;
    let lines = serve(&server, folder, last_line);
    chromium.kill()?;
    chromium.wait()?;
    lines
}

/// `own_file` was made by this process.
#[cfg(unix)]
fn is_root(own_file: &Path) -> bool {
    use std::os::unix::fs::MetadataExt;
    own_file.metadata().is_ok_and(|it| it.uid() == 0)
}

#[cfg(not(unix))]
fn is_root(_: &Path) -> bool {
    false
}

fn serve(server: &Server, folder: &Path, last_line: &str) -> Result<Vec<String>> {
    let (mut lines, mut deadline) = (Vec::<String>::new(), Instant::now() + PATIENCE);
    let ending = |lines: &[String]| {
        let short = |line: &String| line.chars().take(300).collect::<String>();
        lines[lines.len().saturating_sub(20)..].iter().map(short).collect::<Vec<_>>().join("\n")
    };
    while lines.last().is_none_or(|line| line != last_line) {
        let time_left = deadline.saturating_duration_since(Instant::now());
        let Some(mut request) = server.recv_timeout(time_left)? else {
            bail!("the page stopped after these lines:\n{}", ending(&lines));
        };
        let text = std::io::read_to_string(request.as_reader())?;
        match request.url() {
            "/crash" => bail!("the page crashed:\n{}\n{text}", ending(&lines)),
            "/console" => {
                lines.extend(text.lines().map(str::to_owned));
                deadline = Instant::now() + PATIENCE;
                request.respond(Response::empty(200))?;
            }
            _ => send_file(request, folder)?,
        }
    }
    Ok(lines)
}

fn send_file(request: Request, folder: &Path) -> Result<()> {
    let name = Path::new(request.url().trim_start_matches('/'));
    if !mirror::files_in(folder)?.iter().any(|file| file == name) {
        return Ok(request.respond(Response::empty(404))?);
    }
    let kind = mime_guess::from_path(name).first_or_octet_stream();
    let kind = Header::from_bytes("Content-Type", kind.as_ref()).expect("a type is plain text");
    let file = File::open(folder.join(name))?;
    Ok(request.respond(Response::from_file(file).with_header(kind))?)
}
