//! The resources that users edit or receive. Each holds settings and hands them to the core.

pub mod floor;
pub mod layout;
pub mod map;
pub mod modifier;
pub mod piece;
pub mod population;
pub mod query;
pub mod role;
pub mod surface;
pub mod theme;
