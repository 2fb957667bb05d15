//! Rectangular arrays of cells, and the tools that work on them.

mod array;
mod bits;
mod block_table;
mod flood;
mod pack;
mod regions;
mod run;
mod run_index;
mod shared;
mod smoothing;
mod sparse;
mod union_find;
mod window;

pub use self::array::Grid;
pub use self::bits::BitGrid;
pub(crate) use self::bits::ones;
pub(crate) use self::block_table::{Block, BlockTable};
pub(crate) use self::regions::RegionIndex;
pub use self::regions::Regions;
pub use self::run::{Run, for_each_stacked_pair};
pub(crate) use self::run_index::RunIndex;
pub use self::shared::SharedGrid;
pub(crate) use self::sparse::{Place, SparseGrid};
pub use self::union_find::UnionFind;
