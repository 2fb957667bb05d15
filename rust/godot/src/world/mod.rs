//! What a world node does: it keeps the chunks around a player loaded.
//!
//! A [`Stream`] is one running world. Its work runs the game's scripts, which may edit, replace or free
//! the world. So a stream is shared, changes behind `&self`, holds no borrow while it touches a node,
//! and does nothing more once it is stopped. Other nodes read its [`LoadedWorld`].

pub mod calls;
mod chunk;
mod edits;
pub mod followers;
mod frames;
mod loaded;
mod looks;
mod maps;
mod parents;
mod properties;
pub mod queries;
mod space;
mod spawns;
pub mod state;
mod stream;
mod travel;
mod warnings;

pub use self::loaded::LoadedWorld;
pub use self::parents::Parents;
pub use self::properties::{Following, Properties};
