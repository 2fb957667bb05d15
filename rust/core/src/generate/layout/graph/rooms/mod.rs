//! The sizes, pieces and doors that rooms may have, and the corridors between them.

pub mod corridor;
pub mod piece_choice;
pub mod room;
pub mod spacing;
pub mod stamp;
pub mod template;
