//! The modifier resources, and the draft that a script modifier works on.

mod blend;
mod class;
mod draft;
mod erosion;
mod read;
mod room_shape;
mod script;
mod script_errors;
mod surface;
mod vault;

pub use self::read::read;
