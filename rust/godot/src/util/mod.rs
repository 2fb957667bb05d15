//! Conversions, property types and small helpers that know nothing of dungeons' nodes.

pub mod cell_array;
pub mod cell_list;
pub mod convert;
pub mod floor_height;
pub mod hiding;
pub mod item_shape;
pub mod log;
pub mod property;
pub mod reduced_engine;
pub mod tool_script;
pub mod tree;
pub mod y_sort;
