//! The modifier resources.

mod blend;
mod class;
mod erosion;
mod read;
mod room_shape;
mod script;
mod surface;
mod vault;

pub use self::read::read;
