//! Prints figures beside their targets.

use std::process::ExitCode;

pub enum Target {
    AtLeast(f64),
    AtMost(f64),
}

pub struct Report {
    filter: String,
    missed: usize,
}

impl Report {
    pub fn from_arguments() -> Self {
        let filter = std::env::args().skip(1).find(|argument| !argument.starts_with("--"));
        Self { filter: filter.unwrap_or_default(), missed: 0 }
    }

    /// Whether the row of that name was asked for.
    pub fn wants(&self, name: &str) -> bool {
        name.contains(&self.filter)
    }

    /// Prints a figure beside its target.
    pub fn figure(&mut self, name: &str, target: Target, value: f64, detail: &str) {
        let (is_met, wanted) = match target {
            Target::AtLeast(limit) => (value >= limit, format!("at least {limit}")),
            Target::AtMost(limit) => (value <= limit, format!("at most {limit}")),
        };
        self.missed += usize::from(!is_met);
        let verdict = if is_met { "ok" } else { "MISSED" };
        println!("{verdict:6} {name}: {value:.2}, {wanted} ({detail})");
    }

    pub fn finish(self) -> ExitCode {
        if self.missed == 0 { ExitCode::SUCCESS } else { ExitCode::FAILURE }
    }
}
