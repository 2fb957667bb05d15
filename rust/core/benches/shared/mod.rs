//! What the benchmarks of time and of memory share.

mod report;
mod subjects;

pub use report::{Report, Target};
pub use subjects::{LAYOUTS, crowd, example};
