//! Speed as ratios measured side by side in one run: `cargo xtask bench [FILTER]`.

mod cave;
mod connector;
mod measure;
mod scaling;

fn main() -> std::process::ExitCode {
    let mut report = measure::Report::from_arguments();
    cave::run(&mut report);
    connector::run(&mut report);
    scaling::run(&mut report);
    report.finish()
}
