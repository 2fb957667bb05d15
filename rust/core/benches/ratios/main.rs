//! Speed as ratios measured side by side in one run: `cargo xtask bench [FILTER]`.

mod cave;
mod connector;
mod example;
mod graph;
mod maze;
mod measure;
mod modifiers;
mod population;
#[path = "../../tests/support/presets.rs"]
mod presets;
mod roles;
mod scaling;
mod search;
#[path = "../shared/mod.rs"]
mod shared;
mod sight;
mod storeys;
mod walking;

fn main() -> std::process::ExitCode {
    let mut report = measure::Report::from_arguments();
    cave::run(&mut report);
    maze::run(&mut report);
    example::run(&mut report);
    population::run(&mut report);
    roles::run(&mut report);
    modifiers::run(&mut report);
    connector::run(&mut report);
    graph::run(&mut report);
    scaling::run(&mut report);
    search::run(&mut report);
    sight::run(&mut report);
    storeys::run(&mut report);
    walking::run(&mut report);
    report.finish()
}
