//! Reads Godot's output, the only place where script errors, panics and leaks show: the exit
//! status stays 0 after all three.

use std::fmt;

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Kind {
    Print,
    Warning,
    Error,
    /// At parse time or at run time.
    ScriptError,
    Panic,
    Leak,
}

/// One printed line, or one report from the engine.
#[derive(Debug)]
pub struct Entry {
    pub kind: Kind,
    pub message: String,
    /// The lines that say where it happened.
    trace: Vec<String>,
}

/// Groups lines into entries. A report looks like this:
///
/// ```text
/// ERROR: a message,
/// perhaps of several lines
///    at: push_error (core/variant/variant_utility.cpp:1024)
///    GDScript backtrace (most recent call first):
///        [0] test_size (res://suites/test_map.gd:5)
/// ```
pub fn scan(lines: &[String]) -> Vec<Entry> {
    let mut entries: Vec<Entry> = Vec::new();
    for line in lines {
        let kind = kind_of(line);
        let report =
            entries.last_mut().filter(|last| kind == Kind::Print && last.kind != Kind::Print);
        match report {
            Some(report) if report.trace.is_empty() && !line.trim_start().starts_with("at: ") => {
                report.message.push('\n');
                report.message.push_str(line);
            }
            Some(report) if line.starts_with([' ', '\t']) => report.trace.push(line.clone()),
            _ => entries.push(Entry { kind, message: line.clone(), trace: Vec::new() }),
        }
    }
    entries
}

/// The kind of entry that this line would begin.
pub fn kind_of(line: &str) -> Kind {
    // The second form is Rust's own, on threads that gdext does not watch.
    if line.contains("[panic") || line.contains(" panicked at ") {
        return Kind::Panic;
    }
    let kind = match line.trim_start_matches("USER ").split_once(':') {
        Some(("SCRIPT ERROR", _)) => return Kind::ScriptError,
        Some(("ERROR" | "SHADER ERROR", _)) => Kind::Error,
        Some(("WARNING", _)) => Kind::Warning,
        _ => return Kind::Print,
    };
    let leaks = ["leaked at exit", "were leaked", "was leaked", "still in use at exit"];
    if leaks.iter().any(|leak| line.contains(leak)) { Kind::Leak } else { kind }
}

impl fmt::Display for Entry {
    fn fmt(&self, formatter: &mut fmt::Formatter) -> fmt::Result {
        formatter.write_str(&self.message)?;
        self.trace.iter().try_for_each(|line| write!(formatter, "\n{line}"))
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn each_kind_of_trouble_is_recognised() {
        for (line, kind) in [
            ("no ERROR: here", Kind::Print),
            ("WARNING: few rooms", Kind::Warning),
            ("ERROR: no room", Kind::Error),
            ("USER ERROR: no room", Kind::Error),
            ("SCRIPT ERROR: Assertion failed.", Kind::ScriptError),
            ("SCRIPT ERROR: Parse Error: Expected expression", Kind::ScriptError),
            ("ERROR: [panic src/lib.rs:12]", Kind::Panic),
            ("thread '<unnamed>' (7) panicked at src/lib.rs:3:5:", Kind::Panic),
            (
                "WARNING: ObjectDB instances leaked at exit (run with --verbose for details).",
                Kind::Leak,
            ),
            ("WARNING: 1 RID of type \"CanvasItem\" was leaked.", Kind::Leak),
            (
                "ERROR: 1 resources still in use at exit (run with --verbose for details).",
                Kind::Leak,
            ),
        ] {
            assert_eq!(kind_of(line), kind, "{line}");
        }
    }

    #[test]
    fn a_report_keeps_its_lines_apart_from_its_trace_and_from_prints() {
        let lines = ["before", "ERROR: one", "two", "   at: f (a.cpp:1)", "       [0] g", "after"];
        let entries = scan(&lines.map(String::from));
        let messages: Vec<&str> = entries.iter().map(|entry| entry.message.as_str()).collect();
        assert_eq!(messages, ["before", "ERROR: one\ntwo", "after"]);
        assert_eq!(entries[1].to_string(), lines[1..5].join("\n"));
    }
}
