//! The distance from every cell to the nearest goal, and steps toward the goals or away from them.

mod escape;
mod field;
mod flood;
mod moves;
mod plain_flood;

pub use self::field::DistanceField;
pub use self::flood::MAX_DISTANCE;
