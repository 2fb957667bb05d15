//! Turns the runner's events and Godot's log into verdicts.

use std::mem;

use super::event::Event;
use crate::godot::Ending;
use crate::godot::log::{self, Entry, Kind};

const OUTSIDE_TESTS: &str = "(outside any test)";

pub struct Verdict {
    pub name: String,
    prints: Vec<String>,
    failures: Vec<String>,
}

impl Verdict {
    pub fn passed(&self) -> bool {
        self.failures.is_empty()
    }

    pub fn print(&self) {
        println!("{} {}", if self.passed() { "ok  " } else { "FAIL" }, self.name);
        for line in self.prints.iter().chain(&self.failures).flat_map(|text| text.lines()) {
            println!("       {line}");
        }
    }
}

/// What happened during one test, or outside all of them.
#[derive(Default)]
struct Record {
    lines: Vec<String>,
    expected: Vec<(Kind, String)>,
    failures: Vec<String>,
}

impl Record {
    fn verdict(self, name: String) -> Verdict {
        let Self { lines, expected, mut failures } = self;
        let entries = log::scan(&lines);
        let meets = |entry: &Entry, (kind, part): &(Kind, String)| {
            entry.kind == *kind && entry.message.contains(part)
        };
        let mut prints = Vec::new();
        for entry in &entries {
            if entry.kind == Kind::Print {
                prints.push(entry.to_string());
            } else if !expected.iter().any(|expectation| meets(entry, expectation)) {
                failures.push(entry.to_string());
            }
        }
        for expectation @ (kind, part) in &expected {
            if !entries.iter().any(|entry| meets(entry, expectation)) {
                failures.push(format!("{kind:?} containing {part:?} was expected but not logged"));
            }
        }
        Verdict { name, prints, failures }
    }
}

#[derive(Default)]
pub struct Judge {
    running: Option<(String, Record)>,
    outside: Record,
    /// Whether it is no failure if no more tests come.
    has_enough_tests: bool,
    is_done: bool,
}

impl Judge {
    /// A run may find no test if the tests are in another run.
    pub fn new(may_find_none: bool) -> Self {
        Self { has_enough_tests: may_find_none, ..Self::default() }
    }

    /// Gives a verdict when a test ends.
    pub fn observe(&mut self, event: Event) -> Option<Verdict> {
        match event {
            Event::Begin(name) => {
                self.has_enough_tests = true;
                self.running = Some((name, Record::default()));
            }
            Event::Expect(kind, part) => self.record().expected.push((kind, part)),
            Event::Fail(reason) => self.record().failures.push(reason),
            Event::Output(line) => self.record().lines.push(line),
            Event::End => return self.end_test(),
            Event::Done => self.is_done = true,
        }
        None
    }

    /// Fails a test that was cut short. Trouble outside the tests counts as one more failed test,
    /// so that a failed run never closes with "0 failed".
    pub fn finish(mut self, ending: &Ending) -> Vec<Verdict> {
        if !self.is_done {
            self.record().failures.push(format!("Godot {ending} before the tests were done"));
        } else if !ending.is_success() {
            self.record().failures.push(format!("Godot {ending}"));
        } else if !self.has_enough_tests {
            self.record().failures.push("no test was found".into());
        }
        let outside = mem::take(&mut self.outside).verdict(OUTSIDE_TESTS.into());
        self.end_test().into_iter().chain((!outside.passed()).then_some(outside)).collect()
    }

    fn end_test(&mut self) -> Option<Verdict> {
        self.running.take().map(|(name, record)| record.verdict(name))
    }

    fn record(&mut self) -> &mut Record {
        self.running.as_mut().map_or(&mut self.outside, |(_, record)| record)
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use std::process::ExitStatus;

    const BEGIN: &str = r#"@test ["begin","a"]"#;
    const EXPECT: &str = r#"@test ["expect_error","no room"]"#;
    const END: &str = r#"@test ["end",""]"#;
    const DONE: &str = r#"@test ["done",""]"#;
    const AT: &str = "   at: f (no room.cpp:1)";

    fn failures_after(lines: &[&str], ending: Ending) -> Vec<String> {
        let mut judge = Judge::default();
        let events = lines.iter().map(|line| Event::parse(line.to_string()));
        let mut verdicts: Vec<_> = events.filter_map(|event| judge.observe(event)).collect();
        verdicts.extend(judge.finish(&ending));
        verdicts
            .into_iter()
            .filter(|verdict| !verdict.passed())
            .map(|verdict| verdict.name)
            .collect()
    }

    fn failures(lines: &[&str]) -> Vec<String> {
        failures_after(lines, Ending::Exited(ExitStatus::default()))
    }

    #[test]
    fn prints_and_declared_errors_pass() {
        let error = "ERROR: there is no room";
        assert!(failures(&[BEGIN, "hello", error, AT, EXPECT, error, AT, END, DONE]).is_empty());
    }

    #[test]
    fn a_failed_check_or_an_undeclared_report_fails_its_test() {
        for line in [r#"@test ["fail","1 is not 2"]"#, "ERROR: a", "WARNING: b", "SCRIPT ERROR: c"]
        {
            assert_eq!(failures(&[BEGIN, line, END, DONE]), ["a"], "{line}");
        }
    }

    #[test]
    fn only_a_plain_error_with_the_text_meets_an_expected_error() {
        for line in [
            "no room",
            "ERROR: other",
            "WARNING: no room",
            "SCRIPT ERROR: no room",
            "ERROR: [panic a.rs:1] no room",
        ] {
            assert_eq!(failures(&[BEGIN, EXPECT, line, AT, END, DONE]), ["a"], "{line}");
        }
    }

    #[test]
    fn an_expectation_ends_with_its_test() {
        let (error, next) = ("ERROR: no room", r#"@test ["begin","b"]"#);
        assert_eq!(failures(&[BEGIN, EXPECT, error, END, next, error, END, DONE]), ["b"]);
    }

    #[test]
    fn a_time_out_or_an_early_exit_fails_the_running_test() {
        assert_eq!(failures_after(&[BEGIN], Ending::TimedOut), ["a"]);
        assert_eq!(failures(&[BEGIN]), ["a"]);
    }

    #[test]
    fn trouble_outside_the_tests_fails_the_run() {
        let leak = "WARNING: ObjectDB instances leaked at exit";
        assert_eq!(failures(&[BEGIN, END, DONE, leak]), [OUTSIDE_TESTS]);
        assert_eq!(failures(&["SCRIPT ERROR: Parse Error: x", BEGIN, END, DONE]), [OUTSIDE_TESTS]);
        assert_eq!(failures_after(&[BEGIN, END, DONE], Ending::TimedOut), [OUTSIDE_TESTS]);
        assert_eq!(failures(&[BEGIN, END]), [OUTSIDE_TESTS]);
        assert_eq!(failures(&[DONE]), [OUTSIDE_TESTS]);
    }
}
