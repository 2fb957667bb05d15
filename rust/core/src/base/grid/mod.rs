//! Rectangular arrays of cells, and the tools that work on them.

mod array;
mod bits;
mod flood;
mod pack;
mod regions;
mod run;
mod shared;
mod smoothing;
mod sparse;
mod union_find;
mod window;

pub use self::array::Grid;
pub use self::bits::BitGrid;
pub use self::regions::{Regions, for_each_stacked_pair};
pub use self::run::Run;
pub use self::shared::SharedGrid;
pub(crate) use self::sparse::{Place, SparseGrid};
pub use self::union_find::UnionFind;
