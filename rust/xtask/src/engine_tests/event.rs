//! The lines that `tests/runner/test_events.gd` prints among Godot's own.

use crate::godot::log::Kind;

const MARKER: &str = "@test ";

pub enum Event {
    /// The test with this name starts.
    Begin(String),
    /// The test must log a message of this kind that contains this text.
    Expect(Kind, String),
    Fail(String),
    End,
    /// Every test has run.
    Done,
    /// Any other line.
    Output(String),
}

impl Event {
    pub fn parse(line: String) -> Self {
        // The marker may follow output that did not end its line.
        let fields =
            line.split_once(MARKER).map(|(_, json)| serde_json::from_str::<[String; 2]>(json));
        let Some(Ok([name, text])) = fields else {
            return Self::Output(line);
        };
        match name.as_str() {
            "begin" => Self::Begin(text),
            "expect_error" => Self::Expect(Kind::Error, text),
            "expect_warning" => Self::Expect(Kind::Warning, text),
            "fail" => Self::Fail(text),
            "end" => Self::End,
            "done" => Self::Done,
            _ => Self::Fail(format!("the runner sent an unknown event: {line}")),
        }
    }
}
