//! A child process whose output is read line by line, against a clock.

use std::fmt;
use std::io::{self, BufRead, BufReader};
use std::process::{Child, Command, ExitStatus, Stdio};
use std::sync::mpsc::{self, Receiver, RecvTimeoutError};
use std::thread;
use std::time::{Duration, Instant};

use anyhow::{Context, Result};

pub struct Process {
    child: Child,
    lines: Receiver<String>,
    deadline: Instant,
    timed_out: bool,
}

pub enum Ending {
    Exited(ExitStatus),
    TimedOut,
}

impl Process {
    pub fn start(mut command: Command, timeout: Duration) -> Result<Self> {
        // One pipe for both streams keeps an error in its place among the printed lines.
        let (reader, writer) = io::pipe()?;
        command.stdin(Stdio::null()).stdout(writer.try_clone()?).stderr(writer);
        let child = command
            .spawn()
            .with_context(|| format!("cannot start {}", command.get_program().display()))?;
        let (sender, lines) = mpsc::channel();
        thread::spawn(move || {
            BufReader::new(reader)
                .split(b'\n')
                .map_while(Result::ok)
                .try_for_each(|line| sender.send(plain_text(&line)))
        });
        Ok(Self { child, lines, deadline: Instant::now() + timeout, timed_out: false })
    }

    pub fn restart_clock(&mut self, timeout: Duration) {
        self.deadline = Instant::now() + timeout;
    }

    /// `None` once the output has ended or the time is up.
    pub fn next_line(&mut self) -> Option<String> {
        // The clock comes first, or a loop that prints would never time out.
        let line = match self.deadline.checked_duration_since(Instant::now()) {
            Some(time_left) => self.lines.recv_timeout(time_left),
            None => Err(RecvTimeoutError::Timeout),
        };
        self.timed_out = line == Err(RecvTimeoutError::Timeout);
        line.ok()
    }

    /// To be called after the last line. Kills a process whose time is up.
    pub fn finish(mut self) -> Result<Ending> {
        if self.timed_out {
            self.child.kill()?;
        }
        let status = self.child.wait()?;
        Ok(if self.timed_out { Ending::TimedOut } else { Ending::Exited(status) })
    }
}

/// Godot 4.4 on macOS colours its errors even in a pipe.
fn plain_text(line: &[u8]) -> String {
    anstream::adapter::strip_str(String::from_utf8_lossy(line).trim_end()).to_string()
}

impl Ending {
    pub fn is_success(&self) -> bool {
        matches!(self, Self::Exited(status) if status.success())
    }
}

impl fmt::Display for Ending {
    fn fmt(&self, formatter: &mut fmt::Formatter) -> fmt::Result {
        match self {
            Self::Exited(status) => write!(formatter, "ended with {status}"),
            Self::TimedOut => write!(formatter, "timed out"),
        }
    }
}

#[cfg(all(test, unix))]
mod tests {
    use super::*;

    fn run(script: &str, timeout: Duration) -> Result<(Vec<String>, Ending)> {
        let mut command = Command::new("sh");
        command.args(["-c", script]);
        let mut process = Process::start(command, timeout)?;
        let lines = std::iter::from_fn(|| process.next_line()).collect();
        Ok((lines, process.finish()?))
    }

    #[test]
    fn both_streams_arrive_in_order() -> Result<()> {
        let (lines, ending) = run("echo a; echo b >&2; echo c; exit 3", Duration::from_secs(60))?;
        assert_eq!(lines, ["a", "b", "c"]);
        assert!(matches!(ending, Ending::Exited(status) if status.code() == Some(3)));
        Ok(())
    }

    #[test]
    fn colour_codes_are_dropped_and_indentation_is_kept() -> Result<()> {
        let script = r"printf '\033[1;31mERROR:\033[0;91m no room\r\n\033[0;90m \tat: f\033[0m\n'";
        assert_eq!(run(script, Duration::from_secs(60))?.0, ["ERROR: no room", " \tat: f"]);
        Ok(())
    }

    #[test]
    fn silent_and_talkative_hangs_both_time_out() -> Result<()> {
        for script in ["exec sleep 600", "while true; do echo again; done"] {
            let (_, ending) = run(script, Duration::from_millis(100))?;
            assert!(matches!(ending, Ending::TimedOut), "{script}");
        }
        Ok(())
    }
}
