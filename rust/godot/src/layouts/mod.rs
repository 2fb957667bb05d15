//! The layout and modifier resources. Each only holds settings and hands them to the core.

mod bsp;
mod cave;
mod connector;
mod drawn;
mod example;
mod frame;
mod graph;
mod maze;
mod modifiers;
mod read;
mod room_grid;
mod script;
mod scripts;
mod stack;
mod walker;

pub use self::bsp::DungeonBspLayout;
pub use self::modifiers::read as read_modifiers;
pub use self::read::read;
